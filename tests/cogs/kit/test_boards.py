import asyncio

from cogs.kit.pacer import Priority
from cogs.kit.screens import Screen
from tests.loopback.lounge import open_lounge


async def test_a_board_moves_changes_and_goes_while_the_limit_leaves_no_room_for_tidying(tmp_path):
    async with open_lounge(tmp_path / "club.db") as lounge:
        bot, reader, turn = lounge.bot, lounge.add("Ann"), lounge.bot.pacer.turn
        bot.pacer.turn = lambda p: asyncio.Event().wait() if p is Priority.TIDYING else turn(p)

        async def texts():
            await lounge.settle()
            return [message.content for message in reader.sees(lounge.channel)]

        board = bot.boards.show("board", lounge.channel.id, lambda: Screen("One"))
        assert await texts() == ["One"]
        reader.say(lounge.channel, "Chat")
        board.repost()
        assert await texts() == ["Chat", "One"]
        bot.boards.show("board", lounge.channel.id, lambda: Screen("Two"))
        assert await texts() == ["Chat", "Two"]
        board.remove()
        assert await texts() == ["Chat"]


async def test_a_post_whose_answer_is_lost_appears_once_and_up_to_date(tmp_path):
    async with open_lounge(tmp_path / "club.db") as lounge:
        boards, reader = lounge.bot.boards, lounge.add("Ann")
        lounge.rig.faults.fail_next("lost", "POST", "/messages")
        boards.show("board", lounge.channel.id, lambda: Screen("One"))
        await lounge.settle()
        boards.show("board", lounge.channel.id, lambda: Screen("Two"))
        await lounge.wait(1)
        assert [message.content for message in reader.sees(lounge.channel)] == ["Two"]
