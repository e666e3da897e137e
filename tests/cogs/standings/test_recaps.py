"""Recaps as players meet them: their moments, their buttons and what they keep quiet about."""

import discord
import pytest

from bot.club.tables.options import Mix, Variant
from bot.club.tables.state import Event
from bot.poker.games import Betting
from cogs.common.text import MAX_TEXT
from cogs.standings.session_recap import night_recap
from tests.cogs.standings.playing import close_table, end_season, fold_once, open_table, posts, trio
from tests.support.discord_room import labels, said, shown

WHEEL, SEVEN, WORSE_SEVEN = "7d5h4s3c2d", "7h6h4c3d2h", "7c6d5s4h2c"
KING, PAIRS = "Kc6s4d3s2s", "QcQdJhJs9c"
ALL_IN = {"variants": (Variant("single-draw", Betting.NO_LIMIT),)}


async def showdown(room, members, *hands, channel=None, **options):
    """A session of one hand. The first hand is the last member's, and is shown first."""
    room.rng.stack(*hands)
    await open_table(room, *members, channel=channel, **options)
    await members[0].click("Deal", channel=channel or room.channel)
    await room.check_down(channel)
    await close_table(room, channel)


def recap(room):
    return posts(room, "Table recap")[-1]


async def season_recap(room, boss):
    await end_season(boss)
    return posts(room, "Season 1 is over")[-1]


async def test_a_dull_session_has_no_moments(room):
    await showdown(room, trio(room)[:2], PAIRS, KING)
    assert recap(room).content.splitlines()[1:] == [
        "🥇 Ann **+10** · in 500 · out 510",
        "🥈 Bob **−10** · in 500 · out 490",
    ]
    assert labels(recap(room)) == ["Standings", "My decisions"]


async def test_a_moment_opens_its_hand_privately_and_without_hidden_cards(room):
    ann, bob, boss = trio(room)
    await showdown(room, (ann, bob, room.member("Cy")), WORSE_SEVEN, SEVEN, PAIRS)
    assert recap(room).content.splitlines()[-3:] == [
        "",
        "**Bad beat:** Bob's 7-6-5-4-2 lost to Cy's 7-6-4-3-2",
        "-# 7♣ 6♦ 5♠ 4♥ 2♣ · Triple Draw · hand 1",
    ]
    opened = await boss.click("Bad beat", recap(room))
    assert opened.response.ephemeral and "Hand #1" in said(opened)
    assert "Q♣" not in said(opened) + shown(recap(room))


async def test_a_mix_has_one_moment_of_each_kind_and_tells_of_no_hand_twice(room):
    ann, bob, _ = trio(room)
    room.rng.stack("8c7c6d5h3s", "8d5s4s3c2d")
    room.rng.stack(KING, SEVEN)
    room.rng.stack("KcKdKh3s3c", "AdAhAsAc2d")
    games = tuple(Variant(key, Betting.LIMIT) for key in ("single-draw", "five-card-draw"))
    await open_table(room, ann, bob, mix=Mix.ROTATION, variants=games, pause=1)
    await ann.click("Deal", channel=room.channel)
    for hand in range(3):
        if hand:
            await room.wait(1)
        await room.check_down()
    await close_table(room)
    assert recap(room).content.splitlines()[-4:] == [
        "**Bad beat:** Bob's kings full lost to Ann's four aces",
        "-# K♥ K♦ K♣ 3♠ 3♣ · Five-Card Draw · hand 3",
        "**Best hand:** Bob's 7-6 low",
        "-# 7♥ 6♥ 4♣ 3♦ 2♥ · Single Draw · hand 2",
    ]


@pytest.mark.parametrize("is_shown", [True, False])
async def test_a_snow_is_a_moment_only_once_it_is_shown(room, is_shown):
    room.rng.stack(PAIRS, KING)
    _, bob = await room.seat("Ann", "Bob")
    await room.act("Call", "Check", "Stand pat", "Stand pat", "Bet", "Fold")
    if is_shown:
        await bob.click("Show cards")
    await close_table(room)
    assert ("**Snow:** Bob stood pat on nothing and won 20" in recap(room).content) == is_shown
    assert ("Q♣" in shown(recap(room))) == is_shown


async def test_a_nights_big_pot_names_those_who_shared_it_and_keeps_names_as_text(room):
    event, people = Event("night", 99), [room.member(name) for name in ("Ann", "*Bob*", "Cy")]
    room.rng.stack("9c5d4h3s2c", "9d5h4s3c2d", "9h5s4c3d2h")
    await open_table(room, *people, event=event, **ALL_IN)
    await people[0].click("Deal", channel=room.channel)
    await room.act("All-in", ("Call", "All-in"), ("Call", "All-in"))
    await room.check_down()
    screen = await night_recap(room.bot, event, "@everyone _x_")
    assert screen.text.startswith("**@\u200beveryone \\_x\\_** · 1 hand")
    assert "**Big pot:** \\*Bob\\*, Cy and Ann shared 3,000 (300 big blinds)" in screen.text
    assert [place.rank for place in screen.picture.scene.places] == [1, 1, 1]
    assert not screen.pings


async def test_a_long_list_goes_in_a_file_and_leaves_the_moments_and_the_season(room):
    event = Event("night", 99)
    for table in range(3):
        channel = room.guild.create_text_channel(f"table-{table}")
        people = [room.member(f"{table}{seat}" + "_" * 30) for seat in range(6)]
        room.rng.stack(WHEEL, SEVEN, WORSE_SEVEN, KING, PAIRS, "AcAdAhTsTc")
        await open_table(room, *people, event=event, channel=channel)
        await people[0].click("Deal", channel=channel)
        await room.act(*["Fold"] * 4, channel=channel)
        await (room.act("Fold", channel=channel) if table else room.check_down(channel))
    screen = await night_recap(room.bot, event, "Friday")
    assert len(screen.text) <= MAX_TEXT and "more in the file" in screen.text
    assert "**Best hand:**" in screen.text and "**Season 1**" in screen.text
    assert len(dict(screen.files)["results.txt"].splitlines()) == 18


async def test_a_season_takes_its_best_moment_from_the_sessions_that_count(room):
    ann, bob, boss = trio(room)
    await showdown(room, (ann, bob), WORSE_SEVEN, SEVEN)
    await showdown(room, (ann, bob), "7c6d5s3h2c", SEVEN)
    await showdown(room, (ann, bob), SEVEN, WHEEL)
    await boss.slash("season edits", exclude="session-3")
    message = await season_recap(room, boss)
    assert "Bob's 7-6-5-3-2 lost to Ann's 7-6-4-3-2" in message.content
    assert labels(message) == ["Bad beat", "Standings", "Undo"]
    assert "Hand #2" in said(await boss.click("Bad beat", message))


async def test_a_seasons_moments_name_no_hidden_or_forgotten_player(room):
    ann, bob, boss = trio(room)
    cy = room.member("Cy")
    await showdown(room, (cy, bob), SEVEN, WHEEL)
    await showdown(room, (ann, bob), WORSE_SEVEN, SEVEN)
    await boss.slash("season edits", hide=f"player#{cy.player}")
    await bob.click("Forget", (await bob.slash("settings forget-me")).response)
    text = shown(await season_recap(room, boss))
    assert "Former player's 7-6-5-4-2 lost to Ann's" in text
    assert "Cy" not in text and "Bob" not in text and "Best hand" not in text


@pytest.mark.parametrize(
    ("played_in", "posted_in", "is_told"),
    [
        ("open", "poker", True),
        ("thread", "poker", True),
        ("private", "private too", True),
        ("private", "poker", False),
        ("private thread", "poker", False),
        ("all but some", "poker", False),
    ],
)
async def test_a_season_tells_only_of_channels_that_all_its_readers_can_see(
    room, played_in, posted_in, is_told
):
    guild, backend = room.guild, room.env.backend
    role, others = guild.create_role("Insiders"), guild.create_role("Others")
    ann, bob = (room.member(name, roles=[role]) for name in ("Ann", "Bob"))
    boss = room.member("Boss", manager=True, roles=[role])
    allow, deny = (discord.PermissionOverwrite(view_channel=each) for each in (True, False))
    private = {guild.default_role: deny, role: allow}
    backend.add_member_role(guild.id, backend.bot_user.id, role.id)

    def channel(name):
        if name == "poker":
            return room.channel
        if "thread" in name:
            kind = discord.ChannelType["private_thread" if "private" in name else "public_thread"]
            made = backend.create_thread(room.channel.id, "t", backend.bot_user.id, type=kind.value)
            for member in (ann, bob):
                backend.add_thread_member(made.id, member.id)
            return room.channel.threads[-1]
        rules = {"open": {}, "all but some": {others: deny}}.get(name, private)
        return guild.create_text_channel(name.replace(" ", "-"), overwrites=rules)

    there, here = channel(played_in), channel(posted_in)
    await room.settle()
    await showdown(room, (ann, bob), KING, WHEEL, channel=there)
    room.channel = here
    await fold_once(room, ann, bob)
    message = await season_recap(room, boss)
    assert ("Best hand" in message.content) == ("Best hand" in labels(message)) == is_told
