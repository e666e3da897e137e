"""The demo's page in a real browser, with a bot that knows no poker."""

import re
import time

import discord
import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.demo.page import Guide, Page, Step
from bot.demo.server import StandIn
from tests.demo.browser import DESKTOP, PHONE, needs_chromium, open_page
from tests.demo.plain_bot import Scene, buttons, plain_scene

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def opened():
    standin = StandIn()
    scene = Scene(standin)
    steps = (Step("Manage", "For **managers**.", "manage"),)
    guide = Guide("Things to try", "", scene.channel, steps)
    Page(standin, (scene.ann, scene.bob), scene.guild, guide)
    async with standin, plain_scene(standin, scene), open_page(standin.url) as page:
        yield scene, page


async def test_markdown_is_formatted_and_markup_stays_text(opened):
    scene, page = opened
    await scene.room.send(
        "## Hand 1\n**Bold *both*** `a*b*` \\*\\*x\\*\\* snake_case_name\n-# Small\n"
        f"<@{scene.bob.id}> <t:{int(time.time()) + 7200}:R> [site](https://example.test/a)\n"
        "<img src=x onerror=alert(1)> [bad](javascript:alert(1))\n```\n**raw**\n```"
    )
    message = page.locator("article", has_text="Hand 1")
    for selector, text in {
        ".heading2": "Hand 1",
        "strong": "Bold both",
        "em": "both",
        "code": "a*b*",
        ".subtext": "Small",
        ".mention": "@Bob",
        "time": "in 2 hours",
        "a": "site",
        "pre": "**raw**",
    }.items():
        assert await message.locator(selector).text_content() == text
    shown = await message.text_content()
    assert "**x** snake_case_name" in shown
    assert "<img src=x onerror=alert(1)> [bad](javascript:alert(1))" in shown


async def test_a_click_survives_an_edit_between_press_and_release(opened):
    scene, page = opened
    sent = await scene.room.send("Turn", view=buttons("Call 10"))
    await page.get_by_role("button", name="Call 10").hover()
    await page.mouse.down()
    await sent.edit(view=buttons("Call 20"))
    # The page has the edit, but draws nothing while a button is pressed.
    state = await page.evaluate_handle("import('/static/live.js').then((live) => live.state)")
    await page.wait_for_function("(state) => JSON.stringify(state).includes('Call 20')", arg=state)
    await page.mouse.up()
    click = await scene.bot.next_click()
    await click.response.defer()
    assert click.data["custom_id"] == "id:Call 10"
    await expect(page.get_by_role("button", name="Call 20")).to_be_visible()


async def test_quick_taps_all_arrive_in_order(opened):
    scene, page = opened
    await scene.post("T1", "T2", "T3")
    row = page.locator(".row", has_text="T1")
    await row.evaluate("row => [0, 2, 1, 0].forEach(at => row.children[at].click())")
    taps = [await scene.bot.next_click() for _ in range(4)]
    for tap in taps:
        await tap.response.defer()
    assert [tap.data["custom_id"] for tap in taps] == ["id:T1", "id:T3", "id:T2", "id:T1"]


async def test_a_follow_up_quotes_the_tapped_message_until_that_is_deleted(opened):
    scene, page = opened
    scene.ann.click(await scene.post("Follow"), "Follow")
    tap = await scene.bot.next_click()
    await tap.response.defer()
    await tap.followup.send("Followed up")
    line = page.locator("article", has_text="Followed up").locator(".reply")
    await expect(line).to_have_attribute("data-quote", "tripledraw: Pick")
    await tap.delete_original_response()
    await expect(line).to_have_text("Original message was deleted")


async def test_a_menu_opens_a_form_whose_answer_reaches_the_bot(opened):
    scene, page = opened

    class Amount(discord.ui.Modal, title="How much?"):
        amount = discord.ui.Label(text="Amount", component=discord.ui.TextInput())

        async def on_submit(self, interaction):
            await interaction.response.send_message(f"Raised {self.amount.component.value}")

    menu = discord.ui.Select(placeholder="Size", options=[discord.SelectOption(label="Other")])
    await scene.room.send(view=discord.ui.View().add_item(menu))
    await page.get_by_label("Size").select_option("Other")
    await (await scene.bot.next_click()).response.send_modal(Amount())
    await page.get_by_label("Amount").fill("40")
    await page.keyboard.press("Enter")
    await page.get_by_text("Raised 40").wait_for()
    assert (await scene.bot.next_click()).type is discord.InteractionType.modal_submit


async def test_a_mistyped_command_opens_its_form_with_nothing_lost(opened):
    _, page = opened
    await page.get_by_label("Message the channel").fill("/Echo options hi there count:12 who:bob")
    await page.keyboard.press("Enter")
    await expect(page.locator("#toast")).to_have_text("count is from 1 to 9.")
    await page.get_by_label("count").fill("2")
    file = {"name": "n.txt", "mimeType": "text/plain", "buffer": b"note"}
    await page.get_by_label("file").set_input_files(file)
    await page.keyboard.press("Enter")
    reply = page.locator("article.private", has_text="hi there hi there Bob note")
    await reply.get_by_text("Dismiss message").click()
    await reply.wait_for(state="detached")


async def test_enter_on_part_of_a_name_runs_nothing_unless_only_one_command_fits(opened):
    scene, page = opened
    sent = len(scene.standin.interactions)
    await page.get_by_label("Message the channel").fill("/e")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("button", name="/echo options")).to_be_focused()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await page.get_by_text("Ann used /manage").wait_for()
    assert len(scene.standin.interactions) == sent + 1


async def test_a_step_of_the_guide_runs_its_command(opened):
    _, page = opened
    used = page.get_by_text("Ann used /manage")
    before = await used.count()
    await page.get_by_role("button", name="Things to try").click()
    await page.locator("dialog").get_by_role("button", name="/manage").click()
    await expect(used).to_have_count(before + 1, timeout=20_000)
    await expect(page.locator("dialog")).to_have_count(0)


async def test_each_person_has_their_own_dms_private_replies_and_commands(opened):
    scene, page = opened
    await page.set_viewport_size(PHONE)
    for person in scene.ann, scene.bob:
        await (await scene.bot.create_dm(person)).send(f"Cards for {person.name}")
    await scene.ann.slash(scene.channel, "echo options", word="Secret of Ann's")
    await scene.post("Who")
    await page.get_by_text("Secret of Ann's").wait_for()

    await page.get_by_label("Who you are").select_option("As Bob")
    await expect(page.locator("#dm .messages")).to_contain_text("Cards for Bob", timeout=20_000)
    assert await page.locator("article", has_text=re.compile("for Ann|of Ann's")).count() == 0
    await expect(page.locator("#guide")).to_be_hidden()
    await page.get_by_label("Message the channel").fill("/")
    await expect(page.locator("#channel .commands b")).to_have_text(["/echo options"])
    await page.get_by_label("Message the channel").fill("")
    await page.get_by_role("button", name="Who").click()
    click = await scene.bot.next_click()
    await click.response.send_message("Secret of Bob's", ephemeral=True)
    assert click.user.id == scene.bob.id
    await page.get_by_text("Secret of Bob's").wait_for()

    await page.get_by_label("Who you are").select_option("As Ann")
    await page.get_by_text("Secret of Ann's").wait_for()
    assert await page.locator("article", has_text=re.compile("for Bob|of Bob's")).count() == 0
    await page.locator("#tabs [data-pane=dm]").click()
    await page.locator("#tabs [data-pane=channel]").click()
    await page.set_viewport_size(DESKTOP)


async def test_on_a_phone_a_new_dm_marks_its_tab(opened):
    scene, page = opened
    await page.set_viewport_size(PHONE)
    await (await scene.bot.create_dm(scene.ann)).send("Your turn " + "w" * 80)
    await page.locator("#tabs .unread").click()
    await expect(page.locator("#dm").get_by_text("Your turn")).to_be_visible()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    await page.set_viewport_size(DESKTOP)
