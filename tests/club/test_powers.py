"""What a host or a manager who is also playing can and cannot do."""

import pytest

from bot.club import powers
from bot.club.core.errors import Refusal
from bot.club.players.registration import Person
from bot.club.powers import Asker
from bot.club.tables import time_bank, turns
from bot.club.tables.clocks import ClockHooks
from bot.club.tables.options import Mix, Variant
from bot.club.tables.state import Table
from bot.club.tournaments import pauses, votes
from bot.club.tournaments.state import VOTE_SECONDS, Stage
from bot.poker.games import Betting
from bot.store import hands
from tests.club.tournaments.field import BEST, GUILD, WALLET, WORST, Field
from tests.support.books import holdings
from tests.support.club_play import deal, enrolled, seated

MINUTE = 60
OUTSIDE_MANAGER = Asker(None, is_manager=True)


async def wait(club, seconds):
    await club.background.idle()
    await club.clock.advance(seconds, club.background.idle)


async def as_host(club, table_id, power):
    async with club.change() as change:
        table = change.draft(Table, table_id)
        power(change, Asker(table.host), table)


async def test_a_hand_left_paused_is_played_out_and_its_table_closes(club):
    table = await seated(club, await enrolled(club, "Ann", "Bob"))
    await deal(club, table)
    club.clocks.start_clock(table, club.tables[table].turn)
    await as_host(club, table, powers.pause_table)
    await wait(club, 5 * MINUTE - 1)
    assert club.tables[table].paused and not club.clocks.runs_out_at(table)
    await wait(club, 1)
    assert club.clocks.runs_out_at(table)
    await wait(club, 32 * MINUTE)
    assert await holdings(club) == {"Ann": (4_995, 0), "Bob": (5_005, 0)}


async def test_a_pause_in_the_last_second_of_a_turn_leaves_time_to_act(club):
    table = await seated(club, await enrolled(club, "Ann", "Bob"))
    await deal(club, table)
    club.clocks.start_clock(table, club.tables[table].turn)
    await wait(club, 59)
    await as_host(club, table, powers.pause_table)
    await as_host(club, table, powers.resume_table)
    assert club.clocks.seconds_left(table) == 15


async def test_a_hand_is_not_played_out_while_discord_is_failing(club):
    table = await seated(club, await enrolled(club, "Ann", "Bob"))
    await deal(club, table)

    class Outage(ClockHooks):
        async def discord_works(self, table):
            return club.clock.now() > back_at

    back_at = club.clock.now() + 80 * MINUTE
    club.hooks.append(Outage())
    await wait(club, 80 * MINUTE)
    assert club.tables[table].deal.marks == []
    await wait(club, 12 * MINUTE)
    assert await holdings(club) == {"Ann": (4_995, 0), "Bob": (5_005, 0)}


async def test_a_game_chosen_during_a_pause_is_dealt_when_it_ends(club):
    games = Variant("triple-draw", Betting.LIMIT), Variant("badeucy", Betting.LIMIT)
    players = await enrolled(club, "Ann", "Bob")
    table = await seated(club, players, mix=Mix.DEALERS_CHOICE, variants=games)
    await deal(club, table)
    await as_host(club, table, powers.pause_table)
    async with club.change() as change:
        draft = change.draft(Table, table)
        turns.choose_game(change, draft, draft.chooser, draft.turn, 1)
    await wait(club, MINUTE)
    assert not club.tables[table].hands_dealt
    await as_host(club, table, powers.resume_table)
    await wait(club, 3)
    assert club.tables[table].deal.hand.setup.rules.game_key == "badeucy"


async def test_being_sat_out_by_a_rival_does_not_cost_a_player_their_time_bank(club):
    ann, bob = await enrolled(club, "Ann", "Bob")
    table = await seated(club, [bob, ann])
    await deal(club, table)
    async with club.change() as change:
        powers.sit_out_player(Asker(ann.id, is_manager=True), change.draft(Table, table), bob.id)
    assert time_bank.starts_by_itself(club.tables[table])


async def use(field, power, asker):
    async with field.editing() as (change, draft):
        await power(change, asker, draft)


async def answer(field, player, agrees=True):
    async with field.editing() as (change, draft):
        await votes.answer(change, draft, player, draft.votes_held, agrees)


async def test_a_manager_who_is_out_needs_everyone_left_to_cancel_and_soon(club):
    await (field := Field(club)).open(3)
    one, out, other = await field.showdown(field.tables[0].id, BEST, WORST)
    await use(field, powers.cancel_tournament, Asker(out, is_manager=True))
    await answer(field, one)
    await field.wait(VOTE_SECONDS)
    with pytest.raises(Refusal, match="closed"):
        await answer(field, other)
    await use(field, powers.cancel_tournament, Asker(out, is_manager=True))
    await answer(field, other)
    assert field.now.stage is Stage.RUNNING and field.tables[0].deal
    await answer(field, one)
    assert set((await holdings(club)).values()) == {(WALLET, 0)}
    assert await hands.latest_id(club.database.reader) == 2, "the hand in play is kept"


async def test_only_a_manager_who_did_not_enter_cancels_alone_or_bars_a_player(club):
    await (field := Field(club)).open(3)
    await field.deal(field.tables[0].id)
    rival = Person(GUILD, 2, "P2", "p2")
    with pytest.raises(Refusal, match="which you entered"):
        async with club.change() as change:
            await powers.set_barred(change, Asker(field.players[0], True), rival, True)
    async with club.change() as change:
        await powers.set_barred(change, OUTSIDE_MANAGER, rival, True)
    await field.wait(MINUTE)
    assert not field.tables[0].seated(field.players[1]).sitting_out, "until the hand ends"
    await use(field, powers.cancel_tournament, OUTSIDE_MANAGER)
    assert (await field.ended()).stage is Stage.CANCELLED


@pytest.mark.slow
async def test_pausing_again_and_again_gains_nothing_and_a_forgotten_pause_ends(club):
    await (field := Field(club)).open(2)
    host = Asker(field.now.host)
    await use(field, powers.pause_tournament, host)
    await field.wait(14 * MINUTE)
    await use(field, powers.resume_tournament, host)
    await use(field, powers.pause_tournament, host)
    assert field.now.pause.resume_from == club.clock.now() + MINUTE
    await use(field, powers.resume_tournament, host)
    with pytest.raises(Refusal, match="used up"):
        await use(field, powers.pause_tournament, host)
    await use(field, powers.pause_tournament, OUTSIDE_MANAGER)
    await field.wait(15 * MINUTE + pauses.ENDS_BY_ITSELF_SECONDS + 3)
    assert not field.now.paused and field.tables[0].deal
