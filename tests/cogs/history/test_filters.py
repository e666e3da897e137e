import pytest

from bot.club.core.listeners import Listeners
from bot.club.history.filters import parse_least_pot
from bot.club.players.forgetting import forget
from bot.club.players.registration import Person, enrol
from bot.club.tables import hosting
from bot.club.tables.options import Variant
from bot.club.tables.state import Closing, Table
from bot.errors import Malformed
from bot.poker.games import Betting
from bot.store.pots import PotSize
from tests.cogs.common.test_visibility import numbers, private_channel
from tests.support.club_play import play_out, seated
from tests.support.discord_room import controls, labels, said


async def play(room, members, game="triple-draw", hands=1, channel=None):
    """A table of its own, which posts nothing. Callers make a pot of one big blind each."""
    club = room.club
    club.tables.listeners = Listeners()
    async with club.change() as change:
        people = [await enrol(change, Person(room.guild.id, m.id, m.name, m.name)) for m in members]
    variants = (Variant(game, Betting.LIMIT),)
    table = await seated(club, people, (channel or room.channel).id, variants=variants)
    for _ in range(hands):
        await play_out(club, table)
    async with club.change() as change:
        hosting.close(change.draft(Table, table), Closing.HOST)
    await club.background.idle()


def heading(result):
    return said(result).splitlines()[0]


async def choose(member, message, route, value):
    menu = next(c["custom_id"] for c in controls(message) if f":{route}:" in c["custom_id"])
    return await member.select(message, value, custom_id=menu)


async def test_filters_work_alone_and_together_and_last_through_paging(room):
    ann, bob, cy = map(room.member, ("Ann", "Bob", "Cy"))
    await play(room, [ann, bob])
    await play(room, [bob, cy], "badugi")
    await play(room, [ann, cy], "badugi")
    await play(room, [ann, bob, cy], "badugi", hands=9)
    await play(room, [ann, bob], "badugi")
    assert numbers(await cy.slash("history", game="triple-draw")) == [1]
    listed = await ann.slash("history", opponent=cy)
    assert heading(listed) == "**This server's hands with Cy**, newest first"
    assert numbers(await ann.click("Older", listed.response)) == [6, 5, 4, 3, 2]

    listed = await ann.slash("history", mine=True, game="badugi", opponent=bob, pot="3bb")
    title = "**Your Badugi hands against Bob** · pots of 3 big blinds or more, newest first"
    assert heading(listed) == title and numbers(listed) == list(range(12, 6, -1))
    older = await ann.click("Older", listed.response)
    assert heading(older) == title and numbers(older) == [6, 5, 4] and "pot 3 BB" in said(older)
    assert numbers(await ann.click("Newer", older.response)) == list(range(12, 6, -1))
    assert "leave out" in said(await ann.slash("history", hand="1", game="badugi"))


async def test_menus_add_filters_and_an_empty_list_leads_back(room):
    ann, bob, cy = map(room.member, ("Ann", "Bob", "Cy"))
    await play(room, [ann, bob])
    await play(room, [ann, cy], "badugi")
    await play(room, [ann, bob], "badugi")
    listing = (await ann.slash("history", mine=True)).response
    listed = await choose(ann, listing, "hands-game", "badugi")
    assert numbers(listed) == [3, 2]
    listed = await choose(ann, listed.response, "hands-opponent", cy.actor)
    assert numbers(listed) == [2]
    listed = await choose(ann, listed.response, "hands-pot", "1000")
    assert said(listed).splitlines() == [
        f"**Your Badugi hands against <@{cy.id}>** · pots of 1,000 chips or more",
        "No hand that you can see matches. Change a filter, or clear them.",
    ]
    listed = await ann.click("Any opponent", listed.response)
    assert heading(listed) == "**Your Badugi hands** · pots of 1,000 chips or more"
    listed = await ann.click("Clear filters", listed.response)
    assert numbers(listed) == [3, 2, 1] and labels(listed.response) == ["Everyone's hands"]


async def test_a_filter_tells_nothing_of_hidden_hands_or_forgotten_players(room):
    role = room.guild.create_role("Insiders")
    ann, bob = (room.member(name, roles=[role]) for name in ("Ann", "Bob"))
    cy, dee, stranger = map(room.member, ("Cy", "Dee", "Eve"))
    await play(room, [ann, bob], channel=private_channel(room, role))
    await play(room, [cy, dee])
    assert numbers(await bob.slash("history", opponent=ann)) == [1]
    before = (await cy.slash("history", opponent=dee)).response
    await forget(room.club, dee.id, dee.player)
    assert numbers(await cy.click("My hands", before)) == []
    answers = {
        said(await cy.slash("history", opponent=other)).replace(str(other.id), "")
        for other in (ann, dee, stranger)
    }
    assert len(answers) == 1 and "No hand that you can see" in answers.pop()
    assert numbers(await cy.slash("history", game="triple-draw", pot="20")) == [2]


def test_a_pot_is_read_as_chips_or_big_blinds_and_is_never_guessed():
    for typed in ("1500", "1,500", "1.5k", "1.5K+", "at least 1 500 chips", "$1500 or more"):
        assert parse_least_pot(typed) == PotSize(chips=1_500)
    for typed in ("20bb", "20 BB", "20 big blinds", "20+ bbs", ">=20bb"):
        assert parse_least_pot(typed) == PotSize(big_blinds=20)
    for typed in ("1.500", "2.5bb", "bb", "big", "-5", "<100", "100-200", "20b", " "):
        with pytest.raises(Malformed, match="smallest pot"):
            parse_least_pot(typed)
