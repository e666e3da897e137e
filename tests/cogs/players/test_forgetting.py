import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

from bot.club.players import forgetting
from bot.club.players.registration import Person, enrol
from bot.store import players
from bot.store.audit.books import audit
from bot.store.database import snapshot
from tests.cogs.standings.playing import DAY, board, end_season, fold_once, trio, undo
from tests.support.discord_room import said


def traces(database, user, name):
    """Which forms of the id and name are anywhere in the database's files."""
    data = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    forms = (str(user).encode(), user.to_bytes(8, "big"), name.encode(), name.lower().encode())
    return [form for form in forms if form in data]


async def forget(member):
    await member.slash("settings forget-me")
    return await member.click("Forget me", channel=member.room.channel)


async def test_a_forgotten_person_is_nowhere_in_the_files_and_the_books_balance(room):
    ann, zed = await room.seat("Ann", "Zedekiah")
    boss = room.member("Boss", manager=True)
    await boss.slash("chips grant", player=zed, amount="5", reason="Zedekiah's birthday")
    await boss.slash("chips grant", player=ann, amount="5", reason=f"from @ZEDEKIAH, <@{zed.id}>")
    await boss.slash("season adjust", player=ann, amount="5", reason=f"<@{zed.id}> owed it")
    await room.act("Fold")
    await zed.slash("poker leave")
    assert traces(room.database, zed.id, "Zedekiah")
    assert "You are forgotten" in said(await forget(zed))
    assert not traces(room.database, zed.id, "Zedekiah")
    found = await audit(room.database)
    assert found.ok and [p.net for p in found.players if p.user is None] == [5]
    assert "Former player won" in said(await ann.slash("history"))
    assert "from someone, someone" in said(await ann.slash("chips log"))
    assert "nothing to forget" in said(await zed.slash("settings forget-me"))


async def test_forgetting_keeps_a_bar_and_gives_no_second_start_or_refill(room):
    zed, boss = room.member("Zedekiah"), room.member("Boss", manager=True)
    await boss.slash("chips take", player=zed, amount="5000", reason="a test")
    await zed.slash("chips refill")
    await boss.slash("server bar", player=zed)
    await forget(zed)
    await boss.slash("server unbar", player=zed)
    await boss.slash("server bar", player=zed)
    assert not traces(room.database, zed.id, "Zedekiah")
    await room.restart()
    assert "**0 chips**" in said(await zed.slash("chips balance"))
    assert "barred" in said(await zed.slash("poker open"))
    await boss.slash("server unbar", player=zed)
    assert "had today's refill" in said(await zed.slash("chips refill"))


async def test_being_forgotten_gains_no_refill_that_day_and_no_place_that_season(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    for _ in range(2):
        await forget(ann)
        assert "too many chips for one" in said(await ann.slash("chips refill"))
    await room.restart(down_for=DAY)
    assert "went into your wallet" in said(await ann.slash("chips refill"))
    await fold_once(room, boss, ann)
    for options in ({}, {"by": "hands"}, {"by": "chips"}, {"period": "all time"}):
        shown = "\n".join(await board(ann, private=True, **options))
        assert "Ann" not in shown and "you have no place here this season" in shown
    assert "Ann **+5**" in (await board(ann, period="session"))[1]

    assert "Season 1 has ended" in await end_season(boss)
    await fold_once(room, boss, ann)
    assert "Ann **+5**" in (await board(ann))[1]
    assert "Ann **+10**" in (await board(ann, period="all time"))[1]
    assert "Ann" not in "".join(await board(ann, period="season 1"))
    await undo(boss)
    assert "Ann" not in "".join(await board(ann))


async def test_someone_with_no_chips_or_results_loses_no_refill_or_place(room):
    ann, bob, boss = trio(room)
    await boss.slash("chips take", player=ann, amount="4900", reason="a test")
    await fold_once(room, boss, bob)
    await forget(ann)
    assert "went into your wallet" in said(await ann.slash("chips refill"))
    await fold_once(room, bob, ann)
    assert "Ann **+5**" in (await board(ann))[1]


async def test_a_bar_outlasts_forgetting_when_an_import_brings_the_person_back(room):
    ann, _, boss = trio(room)
    await boss.slash("server bar", player=ann)
    await forget(ann)
    async with room.club.change() as change:
        await players.add_many(change.sql, room.guild.id, [(ann.id, "Ann", "ann")])
    assert "barred" in said(await ann.slash("poker open"))


async def test_nobody_is_forgotten_while_a_game_needs_them(room):
    ann, bob, cy = await room.seat("Ann", "Bob", "Cy", deal=False, seats=2)
    assert "waiting for a seat" in said(await cy.slash("settings forget-me"))
    assert "You are seated" in said(await bob.slash("settings forget-me"))
    await ann.slash("poker leave")
    assert "the host" in said(await ann.slash("settings forget-me"))
    await bob.slash("poker leave")
    await bob.slash("settings forget-me")
    lobby = room.guild.create_text_channel("lobby")
    await ann.slash("tournament open", lobby, buy_in="0")
    await bob.click("Join", channel=lobby)
    assert "tournament" in said(await bob.click("Forget me", channel=room.channel))
    assert room.club.player(bob.player).name == "Bob"


async def test_every_server_forgets_and_no_old_copy_survives_in_a_busy_table(club):
    random = Random(1)
    people = [
        Person(1 + n % 2, 10**18 + 7_919 * (n // 2), f"Name{n // 2}x", "u") for n in range(300)
    ]
    async with club.change() as change:
        known = [await enrol(change, person) for person in people]
        # Rows that grow are moved from page to page, and leave copies behind.
        for player in random.choices(known, k=600):
            await players.save(change.sql, replace(player, avatar_url="a" * random.randrange(400)))
    with closing(sqlite3.connect(club.database.path)) as connection:
        pages = connection.serialize()
    most_copied = max(known, key=lambda player: pages.count(player.name.encode()))
    await forgetting.forget(club, most_copied.user, most_copied.id)
    assert not traces(club.database.path, most_copied.user, most_copied.name)
    assert (await audit(club.database.path)).ok


async def test_the_wipe_waits_for_a_report_that_is_still_reading(club):
    async with club.change() as change:
        zed = await enrol(change, Person(1, 10**18, "Zedekiah", "zedekiah"))
    async with snapshot(club.database.path) as report:
        assert await players.find(report, 1, zed.user)
        await forgetting.forget(club, zed.user, zed.id)
        assert traces(club.database.path, zed.user, zed.name)
    await club.clock.advance(forgetting.RETRY_SECONDS, club.background.idle)
    assert not traces(club.database.path, zed.user, zed.name)
