from tests.cogs.standings.playing import (
    DAY,
    board,
    close_table,
    end_season,
    fold_once,
    open_table,
    posts,
    trio,
    undo,
    wallet,
)
from tests.support.books import holdings
from tests.support.discord_room import said


async def test_a_late_reset_keeps_its_rules_and_later_transfers_and_counts_a_lobby(room):
    ann, bob, boss = trio(room)
    cat, lobby = room.member("Cat"), room.guild.create_text_channel("lobby")
    await boss.slash("season rules", reset_wallets=True)
    await boss.slash("chips grant", player=cat, amount="45k", reason="before the end")
    await cat.slash("tournament open", lobby, buy_in="50k")
    await cat.click("Join", channel=lobby)
    await fold_once(room, ann, bob, close=False)
    await end_season(boss)
    await boss.slash("season rules", reset_wallets=False)
    await boss.set_up_server(starting="9k")
    for member in (ann, cat):
        await boss.slash("chips grant", player=member, amount="70", reason="after the end")
    await close_table(room)
    assert [await wallet(room, member) for member in (ann, bob)] == [5_070, 5_000]
    await room.restart()
    await cat.click("Leave", channel=lobby)
    assert (await holdings(room.club))["Cat"] == (5_070, 0)
    assert len(room.club.seasons) == 1


async def test_a_corrected_date_is_followed_and_the_season_that_it_ended_is_reopened(room):
    ann, bob, boss = trio(room)
    await boss.slash("season rules", reset_wallets=True)
    await fold_once(room, ann, bob)
    ends = said(await ann.slash("season show")).splitlines()[1]
    await room.restart(down_for=95 * DAY)
    for chips, days in (("5k", -95), ("1k", 0)):
        await boss.slash("chips take", player=boss, amount=chips, reason="x")
        assert "went into your wallet" in said(await boss.slash("chips refill"))
        await room.restart(down_for=days * DAY)
    await boss.slash("chips take", player=boss, amount="1k", reason="x")
    assert "had today's" in said(await boss.slash("chips refill"))
    shown = said(await ann.slash("season show"))
    assert shown.splitlines()[1] == ends
    assert "Season 1 ended on a date that is still in the future" in shown
    await fold_once(room, ann, bob)
    assert "reset is reversed" in await undo(boss)
    assert (await board(ann))[:2] == ["**Net winnings** · Season 1", "🥇 Bob **+10**"]
    assert (await holdings(room.club))["Bob"] == (5_010, 0)
    await room.restart(down_for=91 * DAY)
    assert len(posts(room, "Season 1 is over")) == 2
    assert (await holdings(room.club))["Bob"] == (5_000, 0)


async def test_a_season_outlasts_a_wrong_early_date_and_its_podium_goes_where_it_was_played(room):
    ann, bob, boss = trio(room)
    side = room.guild.create_text_channel("side")
    await open_table(room, ann, bob, channel=side)
    assert "nothing to end" in said(await boss.slash("season end"))
    await close_table(room, side)
    await fold_once(room, ann, bob)
    for days in (-400, 400):
        await room.restart(down_for=days * DAY)
    await room.wait(90 * DAY - 3 * 3_600)
    await open_table(room, ann, bob, channel=side)
    await close_table(room, side)
    await boss.set_up_server(zone="Tokyo")
    await room.wait(3 * 3_600 - 1)
    assert not posts(room, "is over")
    await room.wait(2)
    assert "1 Jan 2026 to 31 Mar 2026" in posts(room, "Season 1 is over")[0].content


async def test_ending_a_season_offers_undo_and_its_reset_is_no_sessions_movement(room):
    ann, bob, boss = trio(room)
    await boss.slash("season rules", reset_wallets=True)
    await fold_once(room, ann, bob)
    question = (await boss.slash("season end")).response
    assert "you can undo this" in question.content
    answer = (await boss.click("End the season", question)).response
    assert "▲" not in "".join(await board(ann, by="chips", period="all time"))
    assert "▼" in "".join(await board(ann, by="chips", period="season 1"))
    assert "for managers" in said(await ann.click("Undo", posts(room, "Season 1 is over")[0]))

    await boss.click("Undo it", (await boss.click("Undo", answer)).response)
    assert [await wallet(room, member) for member in (ann, bob)] == [4_995, 5_005]
    assert "**Season 1**" in said(await ann.slash("season show"))
    await end_season(boss)
    await fold_once(room, ann, bob)
    assert "▼" in "".join(await board(ann, by="chips", period="all time"))
