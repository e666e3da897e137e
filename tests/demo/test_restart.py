"""The real process, killed in the middle of a hand."""

import asyncio
import os
from pathlib import Path

import pytest

from bot.demo.protocol import Permission
from cogs.common.channel_access import PERMISSIONS
from cogs.common.failures import UNKNOWN_MESSAGE
from tests.soak.reading import MOVE_ROUTES, controls, with_plain_suits
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess
from tests.support.loopback.schema import ApiDescription

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def cards(message):
    return [label for label in message.labels if label[-1] in "♠♥♦♣" and " " not in label]


def move_of(message):
    """The check, call or draw of the marked cards, if the message says that it is their turn."""
    headline = message.content.partition("\n")[0]
    if "Your turn" not in headline:
        return None
    labels = ("Stand pat", "Draw 1") if "to draw" in headline else ("Check", "Call")
    return next(filter(None, map(message.control, labels)))


class Game:
    def __init__(self, standin):
        self.standin = standin
        guild = standin.add_guild("Home")
        # The bot gets what its invite link asks for, and nothing by way of @everyone.
        guild.roles[guild.id].permissions = Permission.VIEW_CHANNEL
        standin.disruptions.set_role_permissions(guild, PERMISSIONS.value)
        self.channel = standin.add_channel(guild, "poker")
        self.players = [standin.add_person(name, guild) for name in NAMES]
        self._used = [None]

    async def deal(self):
        host = self.players[0]
        await host.slash(self.channel, "poker open", pause=600)
        table = await host.wait_for(self.channel, button="Join")
        await asyncio.gather(*(player.click(table, "Join").reply() for player in self.players))
        return await host.click(table, "Deal")

    async def next_turn(self):
        """Wait for a prompt not yet used; give None once the hand has a result."""

        def found():
            for player in self.players:
                prompt = player.find(player.dm, where=lambda m: move_of(m) not in self._used)
                if prompt:
                    return player, prompt
            return all(player.find(player.dm, button="Review") for player in self.players)

        turn = await self.standin.until(found, 20)
        return None if turn is True else turn

    def each_has_one_message_with_moves(self):
        dms = (player.sees(player.dm) for player in self.players)
        return all(sum(bool(controls(dm, *MOVE_ROUTES)) for dm in own) == 1 for own in dms)

    async def press(self, player, prompt):
        self._used.append(move := move_of(prompt))
        await player.click(prompt, move["custom_id"])
        return move["label"]


@pytest.mark.slow
async def test_a_six_handed_hand_killed_mid_draw_is_finished_with_an_old_button(tmp_path):
    async with InstrumentedStandIn() as standin:
        game = Game(standin)
        async with BotProcess(standin, tmp_path) as bot:
            dealt_at = (await game.deal()).sent_at
            moves = []
            while moves.count("Stand pat") < 2:
                moves.append(await game.press(*await game.next_turn()))
            player, prompt = await game.next_turn()
            thrown, *kept = cards(prompt)
            await player.click(prompt, thrown)
            prompt = await player.wait_for(player.dm, text="Throwing", button="Draw 1")

            assert not standin.log.refusals
            await bot.restart()

            # The restart may prompt again, but it is the old button that is pressed.
            assert await game.press(player, prompt) == "Draw 1"
            after = await player.wait_for(player.dm, text="New:")
            assert all(card in with_plain_suits(after.text) for card in kept)
            await standin.until(game.each_has_one_message_with_moves)
            while turn := await game.next_turn():
                moves.append(await game.press(*turn))
            books = await bot.audit()

    assert moves.count("Stand pat") == 3 * len(NAMES) - 1
    result = with_plain_suits(player.find(player.dm, button="Review").text)
    assert "Hand 1" in result
    assert all(card in result for card in kept)
    assert thrown not in result
    assert (books["ok"], books["hands"]) == (True, 1)
    assert [each["wallet"] + each["in_play"] - each["net"] for each in books["players"]] == [
        5000
    ] * 6
    assert sum(each["net"] for each in books["players"]) == 0
    # The kill may come after a replaced prompt is deleted, and before the bot has saved that.
    assert {code for *_, code in standin.log.refusals} <= {UNKNOWN_MESSAGE}
    assert "Traceback" not in bot.output
    # Before the deal, cards appear only as examples in the welcome.
    later = [each for each in standin.log if each.at > dealt_at]
    naming_it = [each for each in later if thrown in with_plain_suits(each.text)]
    assert {each.only_for for each in naming_it} == {player}
    if data := os.environ.get("TRIPLEDRAW_TEST_DATA"):
        description = ApiDescription(Path(data) / "discord" / "openapi.json")
        for request in {(each.kind, bool(each.files)): each for each in standin.log}.values():
            description(request)
        assert description.problems == []
