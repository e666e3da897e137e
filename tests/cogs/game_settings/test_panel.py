from dataclasses import fields

import pytest

from bot.club.nights.lifecycle import terms_of
from bot.club.tables.mixes import parse_mix
from bot.club.tables.options import Blinds, Mix, TableOptions
from bot.club.tables.request import TableRequest
from bot.club.tournaments.request import with_changes
from bot.club.tournaments.terms import Speed, Terms
from cogs.game_settings.forms import read_request
from cogs.game_settings.groups import groups_for, presets_for, settings_for
from cogs.game_settings.setting import OwnerKind, Values
from tests.cogs.nights.support import FRIDAY, change_night, invitations, posts, schedule, wait_until
from tests.cogs.tournaments.test_commands import forbid_threads, lobby_of
from tests.support.books import holdings
from tests.support.discord_room import form_fields, labels, said
from tests.support.settings_panel import change_settings

MIXED = TableOptions(Mix.ROTATION, parse_mix("triple draw, single draw, pot-limit badugi"))
EVERY_KIND = [
    Values(OwnerKind.TABLE, MIXED),
    Values(OwnerKind.TOURNAMENT, MIXED, Terms(MIXED)),
    Values(OwnerKind.NIGHT, MIXED, has_chosen_seats=False),
    Values(OwnerKind.NIGHT, MIXED, Terms(MIXED)),
]


async def panel_of(member):
    """The one on the channel's table or lobby."""
    return (await member.click("Settings", channel=member.room.channel)).response


async def change(member, **settings):
    return said(await member.change_settings(await panel_of(member), **settings))


def test_every_option_of_a_table_and_every_term_of_a_tournament_has_a_field():
    table, tournament, _, night = map(settings_for, EVERY_KIND)
    assert {f.name for f in fields(TableRequest)} - {*table} == {"practice", "counts", "cleared"}
    late_entry = "late_levels", "late_length"  # one field sets both
    for offered in (tournament, night):
        terms = {setting.term for setting in offered.values()}
        assert {f.name for f in fields(Terms)} - terms == {"table", "speed", *late_entry}


@pytest.mark.parametrize("values", EVERY_KIND)
def test_a_form_fits_discord_and_what_it_shows_reads_back_as_the_same(values):
    for _, group in groups_for(values).values():
        assert 1 <= len(group) <= 5
        assert all(len(each.label) <= 45 and len(each.hint) <= 100 for each in group)
        request = read_request(settings_for(values), {s.name: s.text(values) for s in group})
        assert request.table.over(values.table) == values.table
        assert with_changes(Terms(), request.terms) == Terms()
    for label, typed in presets_for(values).values():
        assert len(label) <= 100 and typed.keys() <= settings_for(values).keys()
        read_request(settings_for(values), typed).table.over(values.table)


async def test_a_change_waits_for_the_hand_and_survives_a_restart(room):
    ann, bob = await room.seat("Ann", "Bob", stakes="20/40")
    seen = await panel_of(bob)
    assert seen.ephemeral and "**Stakes:** 20/40" in seen.content and not seen.components
    form = await ann.click("Stakes", panel := await panel_of(ann))
    await room.restart()
    assert "keeps the old settings" in said(await ann.fill_in(form, stakes="10/20"))
    await ann.select(panel, "mix-2")
    await ann.change_settings(panel, seats=7)
    assert "Stakes: **10/20** (was 20/40)" in posts(room, "change after this hand")[0].content
    await room.restart()
    assert room.table().options == TableOptions(blinds=Blinds(10, 20))
    await room.act("Fold")
    await room.wait(3)
    rules = room.table().deal.hand.setup.rules
    assert (rules.game_key, rules.big_blind, room.table().options.seats) == ("badugi", 10, 7)
    assert "added but not removed" in await change(ann, seats=6)


@pytest.mark.parametrize(
    "dearer",
    [{"stakes": "20/40"}, {"third_blind": True}, {"kill": True}, {"wheel_bonus": True}],
)
async def test_nobody_plays_for_more_until_they_accept(room, dearer):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat", seats=2, deal=False)
    await change(ann, **dearer)
    (notice,) = posts(room, "now costs more")
    assert {user.name for user in notice.mentions} == {"Bob", "Cat"}
    assert "two players" in said(await ann.click("Deal", channel=room.channel))
    assert not room.table().waiting and (await holdings(room.club))["Bob"] == (4500, 500)
    await bob.click("I'm back", notice)
    await ann.click("Deal", channel=room.channel)
    assert room.table().deal


async def test_accepting_one_raise_does_not_accept_a_later_one(room):
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    await change(ann, stakes="20/40")
    await change(ann, stakes="100/200")
    first, second = posts(room, "now costs more")
    assert "since changed to Limit Triple Draw 100/200" in said(await bob.click("I'm back", first))
    assert room.table().seated(bob.player).sitting_out
    await bob.click("I'm back", second)
    assert not room.table().seated(bob.player).sitting_out


async def test_an_added_seat_can_be_taken_while_a_result_is_shown(room):
    ann, _ = await room.seat("Ann", "Bob", seats=2)
    await room.act("Fold")
    await change(ann, seats=3)
    await room.member("Cat").click("Join", channel=room.channel)
    assert "Cat" in ann.find("Join", room.channel).attachments[0].description


async def test_a_join_pressed_at_the_old_price_buys_nothing(loopback):
    (ann,) = await loopback.seat(1, deal=False)
    bob, before = loopback.add("Bob"), await loopback.board("Join")
    await change_settings(ann, before, {"buy_in": "4k"})
    assert "buy-in 4,000" in (await bob.click(before, "Join").reply()).text
    await loopback.settle()
    assert len(loopback.table.seats) == 1
    assert "**4,000** chips" in (await bob.click(await loopback.board("Join"), "Join").reply()).text


async def test_a_form_keeps_what_it_shows_and_an_emptied_field_has_its_default(room):
    (ann,) = await room.seat("Ann", deal=False, ante="2", small_blind="3", max_rebuys=1)
    await change(ann, stakes="20/40")
    assert (room.table().options.ante, room.table().options.blinds) == (2, (3, 20))
    assert "**Seconds a turn** is a whole number from 1 to 900" in await change(ann, clock="²")
    assert "**Ante**: That is not an amount" in await change(ann, ante="lots")
    await change(ann, ante="", small_blind="", max_rebuys="")
    assert room.table().options == TableOptions(blinds=Blinds(10, 20))
    await change(ann, max_rebuys="None")
    assert room.table().options.max_rebuys == 0
    assert "Nothing changed" in await change(ann, clock=60)
    assert not posts(room, "settings have changed")


async def test_high_stakes_leave_the_standings_only_before_the_first_hand(room):
    ann, _ = await room.seat("Ann", "Bob")
    assert "Open a new table" in await change(ann, stakes="1k/2k")
    assert room.table().counts and not room.table().next_options
    room.channel = room.guild.create_text_channel("side")
    await ann.slash("poker open")
    await change(ann, stakes="1k/2k")
    assert not room.table().counts


async def test_a_lobby_changes_until_the_start_and_never_costs_more(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("tournament open")
    for member in (ann, bob):
        await member.click("Join", lobby_of(room))
    panel = await panel_of(ann)
    assert "counts" not in form_fields(await ann.click("Table", panel))
    assert "cannot be raised" in await change(ann, buy_in="600")
    await change(ann, buy_in="300", minutes=7)
    assert "has 200 back" in posts(room, "Buy-in: **300** (was 500)")[0].content
    assert "Levels of 7 minutes" in lobby_of(room).content
    await ann.select(panel, "turbo")
    assert room.club.tournaments[1].terms == Terms(buy_in=300, speed=Speed.TURBO)
    form = await ann.click("Entry", panel)
    await bob.click("Agree")
    await ann.click("Start", lobby_of(room))
    assert "has started" in said(await ann.fill_in(form, payouts="60/40"))


async def test_an_empty_lobby_can_raise_its_buy_in_and_an_older_join_pays_nothing(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.slash("tournament open")
    before = (await bob.slash("tournament lobby")).response
    await change(ann, buy_in="1k")
    assert "has changed to 1,000" in said(await bob.click("Join", before))
    assert "You are in, for 1,000" in said(await bob.click("Join", lobby_of(room)))


async def test_a_tournament_night_is_fitted_to_its_length(room):
    await schedule(room, format="normal", length="90 min")
    assert "Tournament, about 1 hour 30 minutes" in invitations(room)[0].content


async def test_without_threads_the_field_follows_the_seats(room):
    forbid_threads(room)
    await (ann := room.member("Ann")).open("tournament open", seats=7)
    assert "one table of 7" in await change(ann, players=20)
    assert "(0 of 7)" in lobby_of(room).content


async def test_a_nights_tournament_has_all_that_was_set_and_those_going_are_told(room):
    host, _ = await schedule(room, format="deep")
    assert "Deep tournament, about 3 hours" in invitations(room)[0].content
    assert "re-entry" in said((await schedule(room, host, format="deep", stakes="1/2"))[1])
    await room.member("Bob").click("Going")
    await change_night(host, third_blind=True, minutes=9, reentries=3, payouts="70/30", breaks=0)
    assert posts(room, "Third blind: **On** (was Off)")
    await room.restart()
    await wait_until(room, FRIDAY)
    terms = room.club.tournaments[1].terms
    assert terms == terms_of(room.club.schedules[1].plan) and terms.table.house.third_blind
    assert (terms.minutes, terms.reentries, terms.payouts, terms.break_minutes) == (
        9,
        3,
        (70, 30),
        0,
    )


@pytest.mark.parametrize(
    ("second_change", "sitting_out"),
    [({"clock": 30}, [False, True]), ({"third_blind": True}, [True, True])],
)
async def test_making_a_change_does_not_accept_anothers_in_the_same_hand(
    room, second_change, sitting_out
):
    ann, boss = room.member("Ann"), room.member("Boss", manager=True)
    await ann.slash("poker open")
    for member in (ann, boss):
        await member.slash("poker join")
    await ann.click("Deal", channel=room.channel)
    await change(ann, stakes="20/40")
    await change(boss, **second_change)
    await room.act("Fold")
    assert [room.table().seated(each.player).sitting_out for each in (ann, boss)] == sitting_out


async def test_every_button_that_accepts_new_stakes_names_them(room):
    ann, bob = await room.seat("Ann", "Bob", pause=600)
    await change(ann, stakes="50/100")
    await room.act("Fold")
    record = bob.dms()[-1]
    assert "I'm back at 50/100" in labels(record) and "10/20" not in record.content
    assert {"Join at 50/100", "Rebuy to 2,500"} <= set(labels(bob.find("My hand", room.channel)))


async def test_a_change_that_resets_practice_stacks_says_so_first(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, practice=True)
    assert "A new buy-in resets every stack" in (await panel_of(ann)).content
    await change(ann, buy_in="2000")
    assert any("Every stack is reset to 2,000." in each.content for each in room.channel.history())


async def test_a_table_that_costs_more_says_why(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False)
    await change(ann, betting="no-limit")
    assert posts(room, "costs more (bets can be bigger, a bigger buy-in): No-limit")


async def test_a_player_who_has_accepted_new_stakes_is_not_asked_again(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat", pause=600)
    await change(ann, stakes="50/100")
    await room.act("Fold", "Fold")
    await room.restart()
    assert "The table is now" in bob.dms()[-1].content
    await bob.click("I'm back at 50/100", bob.dms()[-1])
    await bob.click("Sit out", bob.dms()[-1])
    assert "The table is now" not in bob.dms()[-1].content
    assert "I'm back" in labels(bob.dms()[-1])
