import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def test_data():
    """The folder of real hands and Discord's API description, which we do not ship."""
    folder = os.environ.get("TRIPLEDRAW_TEST_DATA")
    if not folder:
        pytest.skip("TRIPLEDRAW_TEST_DATA does not name a folder of outside test data")
    return Path(folder)
