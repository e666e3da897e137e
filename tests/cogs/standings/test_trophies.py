from bot.club.standings import exclusions
from bot.club.standings.sessions import Finish, begin_session, end_session, record_tournament
from bot.store.standings import sessions
from tests.cogs.standings.playing import (
    bring_in,
    close_table,
    end_season,
    fold_once,
    open_table,
    trio,
    undo,
)
from tests.support.discord_room import said

PAIR, WHEEL, KING = "2c2d4h5s7c", "7c5d4h3s2c", "KdQhJs9s8d"


async def trophies(member, **options):
    """The lines between a card's heading and its figures."""
    text = said(await member.slash("stats", **options))
    return text.partition("\nNet ")[0].splitlines()[1:]


async def exclude(room, boss, back=1):
    """Leave out the latest session, or an earlier one."""
    async with room.club.change() as change:
        session = (await sessions.latest(change.sql, room.guild.id, back))[-1]
        await exclusions.exclude(change, room.channel.id, session.event, boss.player)


async def tournament(room, number, *finishes):
    event = "tournament", number
    async with room.club.change() as change:
        await begin_session(change, room.guild.id, room.channel.id, event)
        await record_tournament(change, event, [Finish(m.player, *rest) for m, *rest in finishes])
        await end_session(change, event)


async def test_a_seasons_trophy_waits_for_its_podium_and_follows_corrections(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob, close=False)
    await end_season(boss)
    assert await trophies(bob) == []
    await close_table(room)
    won = ["🏆 Champion of Season 1"]
    assert await trophies(bob) == await trophies(bob, period="season 1") == won
    assert await trophies(ann) == await trophies(bob, game="triple-draw") == []

    asked = await boss.slash("season adjust", player=ann, amount="50", reason="Slip", season="1")
    await boss.click("Go ahead", asked.response)
    assert (await trophies(ann), await trophies(bob)) == (won, [])
    await undo(boss)
    assert (await trophies(ann), await trophies(bob)) == ([], won)
    await undo(boss)
    assert await trophies(bob) == []


async def test_a_hidden_players_season_goes_to_the_next_player(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await boss.slash("season edits", hide="Bob")
    await end_season(boss)
    assert await trophies(ann) == ["🏆 Champion of Season 1"]
    await undo(boss, 2)
    assert (await trophies(ann), await trophies(bob)) == ([], ["🏆 Champion of Season 1"])


async def test_an_imported_season_has_a_champion_until_the_import_is_undone(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await end_season(boss)
    await bring_in(boss, b"Name,Net\nBob,70\nAnn,-70\n", season="2019")
    assert await trophies(ann, player=bob) == ["🏆 Champion of 2 seasons"]
    await undo(boss)
    assert await trophies(bob) == ["🏆 Champion of Season 1"]


async def test_a_tournament_is_won_outright_and_only_while_it_counts(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, boss)
    await bob.slash("chips balance")
    await tournament(room, 1, (ann, 2, 40), (bob, 2, -40))
    await tournament(room, 2, (ann, 1, 100), (bob, 2, -100))
    assert (await trophies(ann), await trophies(bob)) == (["⭐ 1 tournament won"], [])
    await exclude(room, boss)
    assert await trophies(ann) == []
    assert await trophies(ann, period="latest session") == ["⭐ 1 tournament won"]


async def test_a_streak_is_three_finished_sessions_that_count(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await fold_once(room, ann, boss)
    await tournament(room, 1, (ann, 1, 0), (bob, 2, 0))
    await tournament(room, 2, (bob, 2, 40), (ann, 2, -40))
    await fold_once(room, ann, bob, close=False)
    assert await trophies(bob) == []
    await close_table(room)
    await fold_once(room, bob, ann)
    await fold_once(room, ann, bob)
    assert await trophies(bob) == ["📈 3 winning sessions in a row"]
    await exclude(room, boss, back=2)
    assert await trophies(bob) == ["📈 4 winning sessions in a row"]
    await exclude(room, boss, back=1)
    await exclude(room, boss, back=3)
    assert await trophies(bob) == []


async def test_a_wheel_or_a_snow_is_a_trophy_only_once_it_is_shown(room):
    ann, bob, boss = trio(room)
    await boss.slash("chips balance")
    for cards, trophy in (WHEEL, "🎡 1 wheel"), (PAIR, "❄️ 1 snow shown"):
        room.rng.stack(cards, KING)
        await open_table(room, ann, bob, pause=600)
        await ann.click("Deal", channel=room.channel)
        for move in ("Call", "Check", "Stand pat", "Stand pat", "Bet", "Fold"):
            await room.act(move)
        assert await trophies(ann, player=bob) == []
        await bob.click("Show cards")
        assert (
            await trophies(ann, player=bob) == await trophies(bob, game="triple-draw") == [trophy]
        )
        await close_table(room)
        await exclude(room, boss)
        assert await trophies(bob, period="latest session") == [trophy]
