"""The demo's page behaves as Discord's app does on a phone."""

import discord
import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.demo.page import Page
from bot.demo.server import StandIn
from tests.demo.browser import PHONE, centre, double_tap, needs_chromium, open_page
from tests.demo.plain_bot import Scene, buttons, picture, plain_scene, png

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    standin = StandIn()
    scene = Scene(standin)
    Page(standin, [scene.ann], scene.guild)
    async with (
        standin,
        plain_scene(standin, scene),
        open_page(standin.url, PHONE, has_touch=True, is_mobile=True) as page,
    ):
        await scene.room.send("Chat\n" * 60)
        yield scene, page


@pytest_asyncio.fixture(loop_scope="module")
async def phone(browser):
    """The scene and the page, showing the channel."""
    await browser[1].locator("#tabs [data-pane=channel]").dispatch_event("click")
    return browser


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


async def test_buttons_stay_put_when_their_message_grows_shrinks_or_is_sent_again(phone):
    scene, page = phone
    sent = await scene.room.send("Short", view=buttons("Stay"))
    position = await centre(button(page, "Stay"))
    element = await button(page, "Stay").element_handle()
    for text, files in ("Taller\n" * 4, [picture(data=png(800, 400))]), ("Shorter", []):
        await sent.edit(content=text, attachments=files)
        await page.get_by_text(f"{text.split()[0]} (edited)").wait_for()
        assert await centre(element) == pytest.approx(position, abs=1)
    await sent.delete()
    await scene.room.send("Resent\n" * 3, view=buttons("Stay"))
    await page.get_by_text("Resent").last.wait_for()
    assert await centre(button(page, "Stay")) == pytest.approx(position, abs=1)


async def test_rows_wrap_and_pictures_emojis_and_suits_look_as_on_a_phone(phone):
    scene, page = phone
    emoji = await scene.bot.create_application_emoji(name="spade", image=png())
    view = buttons(*(f"Raise to {n},000" for n in range(1, 5)))
    view.add_item(discord.ui.Button(label="7", emoji=emoji))
    await scene.room.send(f"Look {emoji} <:gone:1> 7♠", file=picture(data=png(800, 400)), view=view)
    message = page.locator("article", has_text="Look")
    box = await message.locator(".attachments img").bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((277, 138.5), abs=1)
    inline = message.locator(".content").get_by_alt_text(":spade:")
    assert (await inline.bounding_box())["width"] == 22
    for image in inline, message.locator("button").get_by_alt_text(":spade:"):
        assert await image.evaluate("image => image.decode().then(() => image.naturalWidth)") == 128
    await expect(message).to_contain_text(":gone: 7♠")
    await expect(message.get_by_text("♠")).to_have_css("color", "rgb(49, 55, 61)")
    boxes = [await each.bounding_box() for each in await message.locator("button").all()]
    assert boxes[-1]["y"] > boxes[0]["y"]
    assert max(box["x"] + box["width"] for box in boxes) < PHONE["width"]


async def test_a_second_tap_reaches_whatever_enabled_button_is_there(phone):
    scene, page = phone
    view = buttons("Off", "Call")
    view.children[0].disabled = True
    await scene.room.send("Turn", view=view)
    await page.touchscreen.tap(*await centre(button(page, "Off")))
    position = await centre(button(page, "Call"))
    await double_tap(page, button(page, "Call"))
    first, second = [await scene.bot.next_click() for _ in range(2)]
    await first.response.edit_message(content="Draw\nnow", view=buttons("Off", "Pat"))
    await second.response.defer()
    await button(page, "Pat").wait_for()
    await page.touchscreen.tap(*position)
    third = await scene.bot.next_click()
    await third.response.defer()
    ids = [click.data["custom_id"] for click in (first, second, third)]
    assert ids == ["id:Call", "id:Call", "id:Pat"]


async def test_only_a_notifying_new_message_shows_a_banner(phone):
    scene, page = phone
    banner, mention = page.locator("#notification"), f"<@{scene.ann.id}>"
    await scene.room.send(f"{mention} **your turn**\nto act")
    await expect(banner.locator("p")).to_have_text("@Ann your turn to act")
    await expect(banner).to_be_visible()
    dm = await scene.bot.create_dm(scene.ann)
    await dm.send("Your cards")
    await expect(banner.locator("p")).to_have_text("Your cards")
    await dm.send("Quiet", silent=True)
    await (await scene.room.send("Plain")).edit(content=f"{mention} by edit")
    await page.get_by_text("by edit").wait_for(state="attached")
    assert await banner.locator("p").text_content() == "Your cards"


async def test_the_page_scrolls_to_a_reply_and_switches_to_a_dm_that_answers(phone):
    scene, page = phone
    await scene.post("Ask", "Deal")
    await scene.room.send("Later\n" * 50)
    await page.get_by_text("Later").last.wait_for()
    await button(page, "Ask").tap()
    await (await scene.bot.next_click()).response.send_message("Replied", ephemeral=True)
    await expect(page.get_by_text("Replied")).to_be_in_viewport()
    await button(page, "Deal").tap()
    await (await scene.bot.next_click()).response.defer()
    await (await scene.bot.create_dm(scene.ann)).send("Dealt", silent=True)
    await expect(page.get_by_text("Dealt")).to_be_in_viewport()
