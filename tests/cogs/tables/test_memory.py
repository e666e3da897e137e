"""Full collections are rare, so what a hand leaves behind must be freed without one."""

import gc

import pytest

from cogs.common.live_message import LiveMessage


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


async def test_more_hands_leave_no_more_messages_in_memory(room, no_collections):
    async def play_a_hand():
        await room.act("Fold")
        await room.wait(5)
        return sum(type(each) is LiveMessage for each in gc.get_objects())

    await room.seat("Ann", "Bob")
    counts = [await play_a_hand() for _ in range(5)]
    assert room.table().hands_dealt == 6
    assert counts[-1] == counts[-3]
