"""The same five deals for everyone, secret until midnight."""

import csv
import zipfile
from io import BytesIO

import discord
import pytest

from bot.club.daily import deals
from bot.club.history.archive import Contents, write_archive
from bot.club.tables.dealers import SeededDealer
from bot.poker.cards import labels as card_text
from bot.poker.moves import CALL, CHECK, throw
from bot.store import daily as store
from bot.store import history
from bot.store.audit.books import audit
from bot.store.backup import back_up, restore
from tests.support.books import holdings
from tests.support.clock import START
from tests.support.discord_room import labels, said
from tests.support.solo_play import play_daily, play_hand, solo_table

DAY = 24 * 60 * 60


async def records(member):
    found = await history.page(
        member.room.club.database.reader, member.room.guild.id, member.player, 0, 99, newer=True
    )
    return [stored.played.record for stored in found]


async def attempt(member):
    sql = member.room.club.database.reader
    latest = await sql.value("SELECT max(id) FROM dailies")
    return await store.attempt_of(sql, latest, member.player)


async def exported(room):
    target = room.database.with_name("export.zip")
    await write_archive(room.database, room.guild.id, Contents.EVERYTHING, target)
    archive = zipfile.ZipFile(BytesIO(target.read_bytes()))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


async def test_the_same_play_meets_the_same_cards_and_replies_across_a_restart(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await play_daily(ann, "Draw 2", "Bet")
    played = await records(ann)
    await bob.slash("daily")
    await play_hand(bob, "Draw 2", "Bet")
    await room.wait(3600)
    await room.restart(down_for=60)
    await play_daily(bob, "Draw 2", "Bet")

    assert len(played) == 5 and played == await records(bob)
    total = sum(record.net(deals.position_in(n)) for n, record in enumerate(played, 1))
    assert (await attempt(bob)).result == total
    assert f"Your daily result: **{total:+}".replace("-", "−") in bob.dms()[-1].content
    assert len(bob.dms()) == 5
    assert await holdings(room.club) == {"Ann": (0, 0), "Bob": (0, 0)}
    assert "No results yet" in said(await ann.slash("leaderboard"))

    assert "1st of 2" in said(await ann.slash("daily"))
    assert not room.club.tables


@pytest.mark.parametrize("counts", [(0, 0, 0), (1, 3, 2), (5, 5, 5)])
def test_each_seat_draws_from_its_own_sequence(counts):
    dealer = SeededDealer("ab" * 32, 1)
    hand = dealer.deal(deals.SETUP)
    while not hand.is_over:
        count = counts[hand.street - 1] if hand.actor else 5
        bet = CALL if hand.price_for(hand.actor) else CHECK
        dealer.play(hand, throw(hand.cards[hand.actor][:count]) if hand.drawing else bet)
    for position, sequence in enumerate(dealer.sequences):
        served = [card for swap in hand.swaps if swap.player == position for card in swap.served]
        assert served == sequence[5 : 5 + (sum(counts) if position else 15)]


async def test_each_server_and_each_day_has_other_cards(room):
    ann = room.member("Ann")
    other = room.env.create_guild("Other")
    channel, cy = other.create_text_channel("poker"), room.member("Cy", guild=other)
    await ann.slash("daily")
    await cy.slash("daily", channel)
    first, elsewhere = solo_table(ann), solo_table(cy)
    await room.wait(DAY)
    await ann.slash("daily")
    assert len({table.deal.hand.dealt for table in (first, elsewhere, solo_table(ann))}) == 3
    assert len(bytes.fromhex(first.seed)) == 32


async def test_there_is_no_clock_and_midnight_folds_what_is_left_without_a_new_dm(room):
    ann = room.member("Ann", manager=True)
    await ann.slash("daily")
    await room.wait(4 * 3600)
    assert solo_table(ann).turn == 1 and len(ann.dms()) == 1
    await ann.set_up_server(zone="Tokyo")
    (daily,) = room.club.dailies.values()
    midnight = room.club.settings(room.guild.id).midnight(daily.day) + DAY
    assert midnight == START + DAY
    await room.wait(midnight - room.clock.now() - 1)
    assert solo_table(ann)
    await room.wait(2)

    assert not room.club.tables and not room.club.dailies
    (dm,) = ann.dms()
    assert "were folded, for a result of **−35**" in dm.content
    assert (await attempt(ann)).streak == 0
    await holdings(room.club)


async def test_there_is_no_help_until_the_attempt_is_over(room):
    ann = room.member("Ann")
    await ann.slash("daily")
    assert "Hint" not in labels(ann.dms()[-1])
    assert "finished your daily deals" in said(await ann.slash("odds", hand="2347K"))
    await ann.click("Fold", ann.dms()[-1])
    assert not solo_table(ann).deal
    assert "finished your daily deals" in said(await ann.slash("odds", hand="2347K"))
    await play_daily(ann, "Fold")
    assert "Throw K" in said(await ann.slash("odds", hand="2347K"))


async def test_nobody_sees_the_hands_until_the_day_is_over(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    owner = room.member(
        "Owner",
        roles=[
            room.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
        ],
    )
    await play_daily(ann)
    assert not any("Share" in labels(dm) for dm in ann.dms())
    await ann.click("Share result")
    assert "already shared" in said(await ann.click("Share result"))
    (shared,) = bob.sees()
    assert not set(shared.content) & set("♣♦♥♠") and "1st of 1 so far" in shared.content

    for other in (bob, owner):
        assert "No hand has been played" in said(await other.slash("history"))
        assert "no such hand" in said(await other.slash("history", hand="1"))
        assert "Others may still play" in said(await other.click("See the deals", shared))
    assert "Hand #5 by DM" in said(await ann.slash("history"))
    files = await exported(room)
    assert not [name for name in files if name.endswith(".phh")]
    assert "Ann" not in files["results.csv"] and "Ann" in files["daily.csv"]

    await room.wait(DAY)
    first = (await records(ann))[0]
    deal = (await bob.click("See the deals", shared)).response
    assert "**Solver " in deal.content and "**Ann " in deal.content
    moves = said(await bob.select(deal, str(ann.player)))
    for cards in first.dealt:
        assert card_text(first.setup.rules.game.ordered(cards)) in moves
    assert sum(name.endswith(".phh") for name in await exported(room)) == 5


async def test_a_result_can_be_shared_elsewhere_once_its_channel_is_deleted(room):
    ann, side = room.member("Ann"), room.guild.create_text_channel("side")
    await play_daily(ann, "Fold")
    await ann.slash("daily", side)
    await room.bot.get_channel(side.id).delete()
    await room.settle()
    assert "use `/daily` in a channel" in said(await ann.click("Share result"))
    await ann.slash("daily")
    await ann.click("Share result")
    assert "1st of 1" in room.member("Bob").sees()[0].content


async def test_a_streak_counts_days_in_a_row_that_were_played_to_the_end(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    for _ in range(2):
        await play_daily(ann, "Fold")
        await bob.slash("daily")
        await room.wait(DAY)
    streaks = said(await bob.slash("leaderboard", by="streak"))
    assert "Ann **2**" in streaks and "Bob" not in streaks
    day = (await bob.slash("leaderboard", by="daily")).response
    assert "Bob **−35**" in day.content
    assert "Bob (you) **−35**" in said(await bob.slash("leaderboard", by="daily", private=True))
    assert "Later day" in labels((await bob.click("Earlier day", day)).response)
    await holdings(room.club)

    await room.wait(DAY)
    assert "Nobody yet" in said(await bob.slash("leaderboard", by="streak"))
    await play_daily(ann, "Fold")
    assert (await attempt(ann)).streak == 1


async def test_being_forgotten_ends_the_attempt_and_gives_no_second_one(room):
    ann = room.member("Ann")
    await ann.slash("daily")
    for _ in range(2):
        await ann.click("Forget me", (await ann.slash("settings forget-me")).response)
        assert not room.club.tables
        assert "You have had today's deals" in said(await ann.slash("daily"))
        await ann.slash("settings show")
    assert "Former player **−35**" in said(await ann.slash("leaderboard", by="daily"))
    await room.wait(DAY)
    await ann.slash("daily")
    assert room.club.tables


async def test_deleting_a_servers_data_takes_its_deals_practice_and_calls(room):
    ann = room.member("Ann", manager=True)
    for command in ("daily", "practice", "poker call"):
        await ann.slash(command)
    await ann.click("Delete", (await ann.slash("delete-server-data")).response)
    assert not (room.club.tables or room.club.dailies or room.club.calls)
    for table in ("dailies", "attempts", "calls", "hands"):
        assert not await room.club.database.reader.value(f"SELECT count(*) FROM {table}")
    await ann.slash("daily")
    assert room.club.tables


async def test_a_restored_backup_carries_on_with_the_next_deal(room):
    ann = room.member("Ann")
    await ann.slash("daily")
    back_up(room.database, copy := room.database.with_name("copy.db"))
    await room.club.close()
    restore(room.database, copy)
    await room.restart()
    await room.wait(3)
    await play_daily(ann, "Fold")
    assert len(await records(ann)) == 4 and (await attempt(ann)).streak == 1
    await holdings(room.club)


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE attempts SET net = 500", "shows 500 chips"),
        ("UPDATE attempts SET streak = 9", "streak of 9"),
        ("UPDATE dailies SET closed_at = 1", "is open after its day"),
        ("UPDATE calls SET state = json_set(state, '$.players[0]', 99)", "no player of its server"),
    ],
)
async def test_the_audit_finds_what_was_tampered_with(room, tampering, problem):
    ann = room.member("Ann")
    await ann.slash("daily")
    await ann.slash("poker call")
    async with room.club.database.transaction() as sql:
        await sql.run(tampering)
    (found,) = (await audit(room.database)).problems
    assert problem in found


async def test_the_deals_of_a_past_day_hide_which_moves_were_chosen_ahead(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("daily")
    await ann.click("Stand pat")
    while not solo_table(ann).deal.hand.drawing:
        await ann.click("Call")
    await room.wait(DAY)
    for member in (ann, bob):
        board = (await member.slash("leaderboard", by="daily")).response
        deal = (await member.click("See the deals", board)).response
        moves = said(await member.select(deal, str(ann.player)))
        assert "Ann stands pat" in moves and ("`Auto`" in moves) == (member is ann)


async def test_an_attempt_that_is_given_up_frees_help_and_ranks_below_a_finished_one(room):
    ann, bob, cy = room.member("Ann"), room.member("Bob"), room.member("Cy")
    await ann.slash("daily")
    question = (await ann.click("Give up")).response
    assert "Give up today's deals?" in question.content and solo_table(ann).deal
    await room.restart()
    await ann.click("Give up", question)
    assert "Throw K" in said(await ann.slash("odds", hand="2347K"))
    assert "**−35** · unfinished" in said(await ann.slash("daily")) and not solo_table(ann)

    await cy.slash("daily")
    await play_daily(bob, "Fold")
    # Bob must do worse than the others, whatever the cards and the computer's replies were.
    async with room.club.database.transaction() as sql:
        await sql.run("UPDATE attempts SET forfeit = 1000 WHERE player = ?", bob.player)
    assert "1st of 2" in said(await bob.slash("daily"))
    await room.wait(DAY)
    _, first, *others, _ = said(await bob.slash("leaderboard", by="daily")).splitlines()
    assert first.startswith("🥇 Bob")
    assert others == [f"`2nd` {name} **−35** · unfinished" for name in ("Ann", "Cy")]
    rows = csv.DictReader((await exported(room))["daily.csv"].splitlines())
    assert {row["name"]: row["place"] for row in rows} == {"Bob": "1", "Ann": "2", "Cy": "2"}
    await holdings(room.club)
