from bot.club.standings.leaderboard import Measure, Period, ranks
from bot.club.tables.options import Blinds, Variant
from bot.poker.games import Betting
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.standings.leaderboard_page import Query, page_of
from cogs.standings.wording import ordinal
from tests.cogs.standings.playing import board, close_table, fold_once, posts
from tests.support.discord_room import controls, labels, said

WHEEL, EIGHT, KING = "7s5h4d3c2s", "8s6h4c3d2h", "KsQh9d5c3s"


async def test_a_bare_leaderboard_is_public_net_winnings_in_text_and_picture(room):
    ann, bob = room.member("Ann"), room.member("Bob_*")
    assert "No results yet" in (await board(ann))[1]
    await fold_once(room, ann, bob, close=False)
    shown = (await ann.slash("leaderboard")).response
    assert not shown.ephemeral
    assert shown.content.splitlines()[:3] == [
        "**Net winnings** · Season 1",
        "🥇 Bob\\_\\* **+5**",
        "🥈 Ann **−5**",
    ]
    assert len(shown.attachments) == 1
    assert (await board(ann, by="chips"))[1:3] == [
        "🥇 Bob\\_\\* **5,005**",
        "🥈 Ann **4,995** · ▼1",
    ]
    assert "Nobody has played 100 hands" in (await board(ann, by="rate"))[1]
    assert "**+50.0** · 1 hand" in (await board(ann, by="rate", min_hands=1))[1]
    assert [line[0] for line in (await board(ann, by="hands"))[1:3]] == ["🥇", "🥇"]


async def test_periods_games_and_movement(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await fold_once(room, ann, bob)
    badeucy = (Variant("badeucy", Betting.LIMIT),)
    await fold_once(room, bob, ann, variants=badeucy, blinds=Blinds(20, 40))
    assert (await board(bob))[1:3] == ["🥇 Ann **+15** · ▲1", "🥈 Bob **−15** · ▼1"]
    assert (await board(bob, period="Latest  SESSION"))[1] == "🥇 Ann **+20**"
    assert (await board(ann, period="all-time", game="triple-draw"))[1] == "🥇 Bob **+5**"
    assert (await board(ann, period="s1"))[0].endswith("Season 1")
    assert await board(ann, period="last season") == ["No season has ended yet."]
    assert 'no period called "Season 9"' in (await board(ann, period="Season 9"))[0]


async def test_practice_counts_nowhere(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await fold_once(room, ann, bob, practice=True)
    assert "No results yet" in (await board(ann, period="all time"))[1]
    assert "no results" in said(await ann.slash("stats"))
    assert not posts(room, "recap")


async def test_browsing_makes_a_private_copy_that_always_shows_your_place(room, no_members_found):
    boss, ann = room.member("Boss", manager=True), room.member("Ann")
    await boss.slash("season adjust", player=ann, amount="-1", reason="test")
    sheet = b"Name,Net\n" + "".join(f"Guest {n},{n}\n" for n in range(24)).encode()
    preview = await boss.slash("season import", file=("a.csv", sheet), column="Net")
    await boss.click("Import", preview.response)
    public = (await ann.slash("leaderboard")).response
    assert "`25th` Ann **−1**" in public.content
    assert labels(public) == ["Next", "My place"]
    page = await page_of(room.bot, Query(Period(room.guild.id), Measure.NET), ann.player)
    graphed = [line.name for line in page.picture.scene.lines]
    assert graphed == ["Guest 23", "Guest 22", "Guest 21", "Guest 20", "Ann"]
    own = (await ann.click("My place", public)).response
    assert own.ephemeral and "Page 3 of 3" in own.content
    await ann.click("Previous", own)
    assert "Page 2 of 3" in ann.sees()[-1].content
    menu = next(c["custom_id"] for c in controls(public) if c.get("placeholder") == "Rank by…")
    assert "Chips held" in said(await ann.select(public, "chips", custom_id=menu))


async def test_another_servers_standings_cannot_be_named(room):
    await fold_once(room, room.member("Ann"), room.member("Bob"))
    other = room.env.create_guild("Away")
    channel, eve = other.create_text_channel("poker"), room.member("Eve", guild=other)
    assert "No results yet" in said(await eve.slash("leaderboard", channel, period="all"))
    for period in ("season-1", "session-1"):
        view = Screen("x", rows([Button("Peek", control_id("standings", period, "net", "", 0, 1))]))
        await room.bot.get_channel(channel.id).send(**await view.to_send(room.bot))
        assert "not this server's" in said(await eve.click("Peek", channel=channel))


async def test_the_recap_and_stats_tell_only_of_shown_hands(room):
    room.rng.stack(EIGHT, "7h6d4s3h2d", WHEEL)
    ann, bob, _ = await room.seat("Ann", "Bob", "Cyd")
    await room.act("Fold")
    await room.check_down()
    await bob.slash("poker rebuy")
    assert "Wheels shown **0**" in said(await ann.slash("stats"))
    await close_table(room)
    assert posts(room, "Table recap")[0].content.splitlines() == [
        "**Table recap** · 1 hand · counts for season 1",
        "🥇 Cyd **+10** · in 500 · out 510",
        "🥈 Ann **0** · in 500 · out 500",
        "🥉 Bob **−10** · in 510 (1 rebuy) · out 500",
    ]
    assert said(await ann.slash("stats", player=bob)).splitlines() == [
        "**Bob** · All time · 3rd of 3",
        "Net **−10** · Hands **1** · BB/100 **−100.0**",
        "Pots entered **100%** · Showdowns won **0%** (0 of 1) · Pat rate **100%**",
        "Biggest pot **0** · Wheels shown **0**",
        "Triple Draw **−10** (1 hand)",
        "",
        "Bob against you (Ann): no pots contested",
    ]


async def test_a_wheel_counts_once_its_holder_shows_it(room):
    room.rng.stack(WHEEL, KING)
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Fold")
    await bob.click("Show cards")
    assert "Wheels shown **1**" in said(await bob.slash("stats"))
    await close_table(room)
    recap = posts(room, "Table recap")[0].content
    assert "Bob's 7-5 low" in recap and "Bad beat" not in recap


def test_ties_share_a_place_and_the_next_is_skipped():
    assert ranks({1: 5, 2: 9, 3: 5, 4: 0}) == {2: 1, 1: 2, 3: 2, 4: 4}
    assert [ordinal(n) for n in (1, 12, 22, 103, 111)] == ["1st", "12th", "22nd", "103rd", "111th"]


async def test_words_for_a_day_give_the_session_that_was_played_then(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await fold_once(room, ann, bob)
    for words in ("tonight", "last night", "Today"):
        assert (await board(ann, period=words))[1] == "🥇 Bob **+5**"
    await room.restart(down_for=86_400)
    await fold_once(room, bob, ann)
    for words, winner in [("tonight", "Ann"), ("last night", "Bob"), ("yesterday", "Bob")]:
        assert (await board(ann, period=words))[1] == f"🥇 {winner} **+5**"
    await room.restart(down_for=2 * 86_400)
    for words in ("tonight", "today", "whenever"):
        assert "Latest session" in (await board(ann, period=words))[0]


async def test_only_a_private_leaderboard_says_you(room):
    ann, bob, cyd = room.member("Ann"), room.member("Bob"), room.member("Cyd")
    await fold_once(room, ann, bob)
    assert "you" not in "".join(await board(bob) + await board(cyd))
    assert (await board(bob, private=True))[1] == "🥇 Bob (you) **+5**"
    assert (await board(cyd, private=True))[-1].endswith("you have no place here yet")
    assert "Bob (you)" in said(await bob.click("Standings", posts(room, "Table recap")[0]))


async def test_hands_played_says_that_it_leaves_out_tournaments(room):
    heading, *_ = await board(room.member("Ann"), by="hands")
    assert heading == "**Hands played** · Season 1 · tournament hands not counted"
