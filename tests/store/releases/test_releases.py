"""Every release's fixture is opened and carried on. `scenario.py` says who did what in it."""

import asyncio
import gzip
import json
import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.club.opening import open_club
from bot.club.tables import turns
from bot.club.tables.state import TABLES, Table
from bot.store.audit.books import audit
from bot.store.migrate import migrate
from cogs.common.failures import UNKNOWN_MESSAGE
from tests.soak.reading import CARD, controls
from tests.store.releases.server import Server
from tests.store.tampering import query
from tests.support.clock import ManualClock
from tests.support.loopback.dates import bot_at
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.snapshot import restore_snapshot

HERE = Path(__file__).parent
RELEASES = sorted(file.name.removesuffix(".sqlite.gz") for file in HERE.glob("*.sqlite.gz"))
BEFORE_FORMAT_3 = ["0.1.0", "0.2.0"]
SCHEMA = "SELECT name, sql FROM sqlite_schema ORDER BY name"
STARTING_CHIPS = 8000
OUT_OF_DATE = "That button is out of date"
# The ids that release 0.1.0 put on live messages, and that no route takes any more.
DROPPED_ID = re.compile(r"td:(time:.*|(night-|tournament-)?join:\d+)")
MINUTES_IN_0_1_0 = {"turbo": 5, "normal": 10, "deep": 15}
# The channel of each announcement that was left in the outbox, and a pattern that only it fits.
UNSENT = [
    ("ring", "That takes 500 chips, and your wallet is empty."),
    ("ring", "Ann rebuys for 250"),
    ("sunday", "has moved to"),
    ("tournament", "is out, 3rd of 3"),
    ("league", "Reason: Miscounted"),
    ("league", "gave .*results .*to Sue"),
]


def unpack(release, database):
    """Write the release's database there, and give the JSON that goes with it."""
    database.write_bytes(gzip.decompress((HERE / f"{release}.sqlite.gz").read_bytes()))
    return json.loads((HERE / f"{release}.json").read_text("utf-8"))


def test_a_release_has_been_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES)
async def test_the_hands_left_by_a_release_are_finished_with_clean_books(release, tmp_path):
    path, fresh = tmp_path / "club.db", tmp_path / "fresh.db"
    saved = unpack(release, path)
    [(hands,)] = query(path, "SELECT count(*) FROM hands")
    states = dict(query(path, "SELECT id, state FROM tables WHERE closed_at IS NULL"))
    tournaments = dict(query(path, "SELECT id, state FROM tournaments"))
    club = await open_club(path, ManualClock(saved["taken_at"]))
    try:
        migrate(fresh)
        assert query(path, SCHEMA) == query(fresh, SCHEMA), "a released migration was edited"
        assert club.tables.keys() == states.keys()
        assert any(table.actor and table.actor.selection for table in club.tables.values())
        assert club.tournaments
        for tournament in club.tournaments.values():
            terms, before = tournament.terms, json.loads(tournaments[tournament.id])["terms"]
            if release == "0.1.0":
                assert terms.minutes == (before["minutes"] or MINUTES_IN_0_1_0[before["speed"]])
                assert (terms.reentries, terms.break_minutes, tournament.plan) == (0, 0, None)
        for table_id, state in states.items():
            assert club.tables[table_id].deal, "the hand was voided"
            assert cards_in(TABLES.format.dump(club.tables[table_id])) == cards_in(state)
            while deal := club.tables[table_id].deal:
                assert len(deal.hand.deck.burned) <= deal.hand.street
                async with club.change() as change:
                    turns.play_for_absent(change, change.draft(Table, table_id))
    finally:
        await club.close()
    books = await audit(path)
    assert books.ok and books.hands == hands + len(states)


def cards_in(state):
    return json.loads(state)["deal"]["hand"]["cards"]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.slow
async def test_all_that_a_release_left_is_carried_on_through_discord(release, tmp_path):
    saved = unpack(release, tmp_path / "tripledraw.db")
    async with InstrumentedStandIn() as standin:
        restore_snapshot(standin, saved)
        # Otherwise the stand-in would hide an announcement that was sent twice.
        standin.nonce_seconds = 0
        server = Server(standin)
        assert times_announced(server) == dict.fromkeys(UNSENT, 0)
        assert is_redrawn(server) == (release != "0.1.0")
        async with bot_at(saved["taken_at"], standin, tmp_path) as bot:
            await server.standin.until(lambda: is_redrawn(server))
            await check_the_league(server, release)
            async with asyncio.TaskGroup() as games:
                games.create_task(finish_the_ring_hand(server, release))
                games.create_task(play_on_and_end_the_night(server, release))
                games.create_task(answer_the_invitation(server))
                games.create_task(join_the_lobby(server, release))
                if release != "0.1.0":
                    games.create_task(carry_on_between_nights(server))
                running = games.create_task(finish_the_running_tournament(server))
                paused = games.create_task(finish_the_paused_tournament(server))
            assert not standin.log.refusals
            # An announcement that was sent but left in the outbox would be sent again now.
            assert await bot.stop() == 0
            await bot.start()
            await check_the_forgotten_player(server)
            books = await bot.audit()

    assert times_announced(server) == dict.fromkeys(UNSENT, 1)
    assert "Traceback" not in bot.output, bot.output
    # The stop may come after a message is deleted, and before the bot has saved that.
    assert {code for *_, code in standin.log.refusals} <= {UNKNOWN_MESSAGE}
    assert books["ok"]
    before, after = (
        {standin.users[each["user"]].name: each for each in found["players"] if each["user"]}
        for found in (saved["audit"], books)
    )
    prizes = {running.result().name: 1500, paused.result().name: 1000}
    for name in ("Ivy", "Jo", "Kit", "Lou", "Max"):
        assert after[name]["wallet"] == before[name]["wallet"] + prizes.get(name, 0)
    for name in ("Ivy", "Jo", "Kit", "Lou", "Max", "Flo", "Gus", "Hal", "Ann"):
        assert after[name]["in_play"] == 0
    for name in ("Mona", "Tom", "Ned", "Ed", "Rex"):
        assert after[name] == before[name]
    assert (after["Di"]["wallet"], after["Di"]["in_play"]) == (STARTING_CHIPS - 500, 500)
    assert (after["Pat"]["wallet"], after["Pat"]["in_play"]) == (STARTING_CHIPS - 300, 300)
    assert "Zelda" not in before and after["Zelda"]["wallet"] == 0


def is_redrawn(server):
    """Whether no message that everyone sees, and no DM, still has a button that was dropped."""
    return not any(
        DROPPED_ID.fullmatch(control.get("custom_id", ""))
        for history in server.standin.history.values()
        for message in history.values()
        if not message.only_for
        for control in message.controls
    )


def times_announced(server):
    history = server.standin.history
    return {
        (channel, words): sum(
            bool(re.search(words, message.text))
            for message in history[server.channel(channel)].values()
            if not message.only_for
        )
        for channel, words in UNSENT
    }


async def leaderboard(server, period):
    (mona,) = server.people("Mona")
    return (await mona.slash(server.channel("league"), "leaderboard", period=period).reply()).text


async def check_the_league(server, release):
    (mona,), league = server.people("Mona"), server.channel("league")
    settings = (await mona.slash(league, "server show").reply()).text
    hosts = next(role for role in server.guild.roles.values() if role.name == "Hosts")
    for setting in ("8,000", "1,500", "America/Chicago", f"<@&{hosts.id}>", "900 s a turn"):
        assert setting in settings

    ended = await leaderboard(server, "Season 1")
    assert "Tom **+110**" in ended and "Former player **−10**" in ended
    podium = await server.click_old(mona, league, "Standings", "Season 1 is over").reply()
    assert "Tom **+110**" in podium.text

    current = await leaderboard(server, "Season 2")
    # Sue has a linked guest's −250 and a correction of −60.
    for result in ("Ann **+700**", "Uncle Walt **−450**", "Sue **−310**"):
        assert result in current
    question = await server.click_old(mona, league, "Undo").reply()
    if release == "0.1.0":
        assert OUT_OF_DATE in question.text
        listed = await mona.slash(league, "season edits").reply()
        (number,) = re.findall(r"\*\*(\d)\*\* · \w+ imported results", listed.text)
        question = await mona.click(listed, f"Undo {number}").reply()
    await mona.click(question, "Undo it")
    await mona.wait_for(league, text="took back the results")
    undone = await leaderboard(server, "Season 2")
    assert "Sue **−60**" in undone and "Uncle Walt" not in undone and "+700" not in undone


async def check_the_forgotten_player(server):
    (zelda,), league = server.people("Zelda"), server.channel("league")
    await zelda.slash(league, "chips balance").reply()
    standings = await leaderboard(server, "All time")
    assert "Former player **−10**" in standings and "Zelda" not in standings


async def finish_the_ring_hand(server, release):
    (ann, bob, cy, di), ring = server.people("Ann", "Bob", "Cy", "Di"), server.channel("ring")
    prompt = server.old_message(bob.dm, "Draw 1")
    (thrown,) = (card.label for card in controls(prompt, "pick") if card.is_red)
    kept = set(filter(CARD.fullmatch, prompt.labels)) - {thrown}
    tap = server.click_old(bob, bob.dm, "Draw 1")
    if release in BEFORE_FORMAT_3:
        assert OUT_OF_DATE in (await tap.reply()).text
        await bob.click(await bob.wait_for(bob.dm, button="Rules"), "Draw 1")
    drawn = await bob.wait_for(bob.dm, text="New:")
    assert kept < set(drawn.labels) and thrown not in drawn.labels
    # Cy clicks nothing, so only the draw chosen ahead can bring the turn to Ann.
    await server.take_turn([ann], "Stand pat")
    leaving = await server.click_old(ann, ring, "Leave", "Waiting for a seat: Di").reply()
    await ann.click(leaving, "Leave now")
    await server.take_turn([bob], "Bet")
    await server.take_turn([cy], "Fold")
    await bob.wait_for(bob.dm, text=": you +40")
    await di.wait_for(ring, text=f"<@{di.id}> a seat came free, and you are in it")


async def play_on_and_end_the_night(server, release):
    (mona, *players), friday = server.people("Mona", "Flo", "Gus"), server.channel("friday")
    await server.take_turn(players, "Fold")
    await mona.wait_for(friday, text="Flo won 10", button="Review")
    await mona.slash(friday, "night show").reply()
    first_button = "Last orbit" if release == "0.1.0" else "Manage"
    await mona.wait_for(
        friday,
        text="one table and a waiting list, because I lack **Create Public Threads** here",
        where=lambda message: message.id != server.old_message(friday, first_button).id,
    )
    answer = await server.click_old(mona, friday, first_button).reply()
    if first_button == "Manage":
        await mona.click(answer, "End the night")
        await server.click(mona, friday, "Last orbit")
    await mona.wait_for(friday, text="**Last orbit:** 2 more hands")
    recap = await server.play_until(
        lambda: mona.find(friday, text="**Friday ring** · 5 hands"), players, "Fold"
    )
    assert "Flo" in recap.text and "Gus" in recap.text


async def answer_the_invitation(server):
    (mona, bob, tom), sunday = server.people("Mona", "Bob", "Tom"), server.channel("sunday")
    await server.click_old(bob, sunday, "Going").reply()
    await server.click_old(tom, sunday, "Maybe").reply()
    answers = "**Going (2):** Ann, Bob\n**Maybe (1):** Tom\n**Can't (1):** Cy"
    invitation = await mona.wait_for(sunday, text=answers)
    assert invitation.id == server.old_message(sunday, "Going").id

    listed = (await mona.slash(sunday, "night list").reply()).text
    for day, hour in (8, 18), (16, 19), (29, 19):
        assert f"<t:{in_march(day, hour)}:" in listed
    for moved_or_skipped in 8, 15, 22:
        assert f"<t:{in_march(moved_or_skipped, 19)}:" not in listed

    (event,) = (key for key, each in server.guild.events.items() if each["name"] == "Sunday game")
    await mona.slash(sunday, "night edit", night="Sunday game", name="Sunday draw").reply()
    await server.standin.until(lambda: server.guild.events[event]["name"] == "Sunday draw")


def in_march(day, hour):
    return int(datetime(2026, 3, day, hour, tzinfo=ZoneInfo("America/Chicago")).timestamp())


async def join_the_lobby(server, release):
    (pat,), lobby = server.people("Pat"), server.channel("lobby")
    answer = await server.click_old(pat, lobby, "Join").reply()
    if release == "0.1.0":
        assert OUT_OF_DATE in answer.text
        redrawn = server.standin.current(server.old_message(lobby, "Join"))
        answer = await pat.click(redrawn, "Join").reply()
    assert "You are in, for 300" in answer.text
    entered = await pat.wait_for(lobby, text="Ned, Pat")
    assert entered.id == server.old_message(lobby, "Join").id


async def carry_on_between_nights(server):
    (uma, val, sue), channel = server.people("Uma", "Val", "Sue"), server.channel("call")
    await server.take_turn([val], "Fold")
    await val.wait_for(val.dm, text=": you folded, −5")
    await server.click_old(sue, channel, "I'm in").reply()
    await sue.wait_for(channel, text=f"<@{uma.id}> <@{val.id}> <@{sue.id}> the game is on")
    assert "Your cards are" in (await uma.slash(channel, "daily").reply()).text
    await uma.wait_for(uma.dm, text="of 5", button=("Check", "Call"))


async def finish_the_running_tournament(server):
    players, channel = server.people("Ivy", "Jo", "Kit"), server.channel("tournament")
    (out,) = (player for player in players if player.find(player.dm, text="You finish in place"))
    winner = await play_to_a_winner(server, players)
    await winner.wait_for(channel, text=f"🥉 **{out.name}**")
    return winner


async def finish_the_paused_tournament(server):
    (mona, *players), ring = server.people("Mona", "Lou", "Max"), server.channel("ring")
    await server.click_old(mona, ring, "Resume").reply()
    return await play_to_a_winner(server, players)


async def play_to_a_winner(server, players):
    def winner():
        return next((p for p in players if p.find(p.dm, text="You finish in place **1**")), None)

    await server.take_turn(players, "Call")
    return await server.play_until(winner, players, "All-in", "Call", "Check", "Stand pat")
