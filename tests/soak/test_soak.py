"""A short run of the soak."""

import os
from pathlib import Path

import pytest

from tests.soak.plan import Plan
from tests.soak.run import soak
from tests.support.loopback.schema import ApiDescription


@pytest.mark.filterwarnings("ignore:unread_data")
@pytest.mark.slow
async def test_a_short_soak_loses_nothing_and_leaks_nothing(tmp_path):
    data = os.environ.get("TRIPLEDRAW_TEST_DATA")
    description = data and ApiDescription(Path(data, "discord/openapi.json"))
    plan = Plan(hands=30, kills=1, tables=3, minutes=2, quick=True)
    figures, problems = await soak(plan, tmp_path, description)
    assert problems == []
    assert figures["tables in a roll call"]
    assert figures["acknowledged moves found"] and figures["requests with cards checked: table"]
