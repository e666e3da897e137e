import pytest
from playwright.async_api import expect

from tests.demo.browser import PHONE, needs_chromium, open_page
from tests.demo.visitor import running_demo


@needs_chromium
@pytest.mark.slow
async def test_an_owner_on_a_phone_moves_the_bot_by_downloading_and_attaching_a_backup(tmp_path):
    async with running_demo(tmp_path) as (_, url), open_page(url, PHONE) as page:

        async def type_command(text):
            box = page.locator("form input:visible").first
            await box.fill(text)
            return box

        def button(name):
            return page.get_by_role("button", name=name, exact=True).last

        await (await type_command("/owner")).press("Enter")
        await button("Check-up").wait_for()
        await button("Back up and stop").click()
        await page.get_by_text("Back up and stop?").wait_for()
        await button("Back up and stop").click()
        await page.get_by_text("Download this backup now").wait_for()
        async with page.expect_download() as downloading:
            await page.get_by_role("link", name=".db.gz").click()
        await (await downloading.value).save_as(file := tmp_path / "backup.db.gz")

        await type_command("/owner")
        await page.locator(".commands button:visible").click()
        await page.locator("dialog input").set_input_files(file)
        await button("Submit").click()
        await page.get_by_text("Restore this backup?").wait_for()
        await button("Restore").click()
        await expect(page.get_by_text("The backup is restored")).to_be_attached(timeout=20_000)
        await (await type_command("/owner")).press("Enter")
        await button("Check-up").click()
        await page.get_by_text("Check-up: nothing to fix").wait_for()
