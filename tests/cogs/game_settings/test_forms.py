"""What a form's fields take, and what becomes of them when one is refused."""

from cogs.common.form_corrections import KEPT_SECONDS
from tests.cogs.game_settings.test_panel import change, panel_of
from tests.cogs.nights.support import change_night, dates_panel, schedule, wait
from tests.cogs.tournaments.test_commands import live, lobby_of
from tests.support.discord_room import form_fields, labels, said

CORRECT = "Correct the form"


async def test_a_clock_under_ten_seconds_is_only_for_practice(room):
    ann, refused = room.member("Ann", manager=True), "only for practice tables"
    assert refused in said(await ann.slash("poker open", clock=9))
    assert refused in said(await ann.set_usual_table(clock=9))
    assert refused in said(await ann.open("tournament open", clock=9))
    await schedule(room, ann)
    assert refused in said(await change_night(ann, clock=9))
    await change_night(ann, format="normal")
    assert refused in said(await change_night(ann, clock=9))
    room.channel = room.guild.create_text_channel("ring")
    await ann.slash("poker open", clock=10)
    assert refused in await change(ann, clock=9)
    room.channel = room.guild.create_text_channel("practice")
    await ann.slash("poker open", clock=2, practice=True)
    await change(ann, clock="1 second")
    assert room.table().options.clock == 1


async def test_late_entry_takes_a_time_or_a_level(room):
    ann = room.member("Ann")
    await ann.slash("tournament open")
    panel = await panel_of(ann)

    async def type_in(text):
        return await ann.fill_in(await ann.click("Entry", panel), late_levels=text)

    for text, promise in {
        "20 minutes": "in the first 20 minutes",
        "3": "to the end of level 3",
        "for 1h": "in the first 1 hour",
        "to level 12": "to the end of level 12",
        "none": "no late entry",
        "45": "in the first 45 minutes",
        "": "in the first 40 minutes",
    }.items():
        await type_in(text)
        assert promise in lobby_of(room).content
    assert "such as `20 minutes`" in said(await type_in("a while"))
    assert labels((await type_in("15")).response) == ["For 15 minutes", "To level 15", CORRECT]
    await ann.click("For 15")
    assert (live(room).terms.late_minutes, live(room).terms.last_late_level) == (15, None)


async def refused_and_kept(member, form, **typed):
    """Give the form that the refusal opens again."""
    refusal = (await member.fill_in(form, **typed)).response
    again = await member.click(CORRECT, refusal)
    assert form_fields(again) == form_fields(form) | typed
    return again


async def test_a_refused_form_keeps_its_text_and_its_choices(room):
    ann = room.member("Ann")
    await ann.slash("poker open")
    form = await ann.click("Stakes", await panel_of(ann))
    again = await refused_and_kept(ann, form, stakes="20/40", ante="lots", big_blind_ante="on")
    again = await refused_and_kept(ann, again, ante="more")
    assert "**Saved**" in said(await ann.fill_in(again, ante="15"))
    options = room.table().options
    assert (options.blinds.big, options.ante, options.big_blind_ante) == (20, 15, True)


async def test_a_nights_form_is_kept_through_a_question_and_for_an_hour(room):
    host, _ = await schedule(room, starting="1 march")
    form = await host.click("Edit", await dates_panel(host))
    typed = {"name": "Deuces", "time": "9", "length": "ages"}
    await host.fill_in(form, **typed)
    assert "as a length" in said(await host.click("9pm"))
    assert form_fields(await host.click(CORRECT)) == form_fields(form) | typed
    await wait(room, KEPT_SECONDS)
    assert "no longer have what you typed" in said(await host.click(CORRECT))


async def test_the_setup_form_is_kept(room):
    boss = room.member("Boss", manager=True)
    page = await boss.click("Chips", (await boss.slash("server show")).response)
    form = await boss.click("Change", page.response)
    await boss.fill_in(await refused_and_kept(boss, form, starting="8k", refill="x"), refill="1k")
    assert room.club.settings(room.guild.id).starting_chips == 8_000
