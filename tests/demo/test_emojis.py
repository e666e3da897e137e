"""Application emojis on the stand-in."""

import discord

from tests.demo.plain_bot import png, refusal


async def test_an_emoji_is_created_listed_used_and_deleted(scene):
    bot = scene.bot
    spade = await bot.create_application_emoji(name="spade", image=png())
    assert await bot.fetch_application_emojis() == [spade]
    view = discord.ui.View().add_item(discord.ui.Button(label="7", emoji=spade))
    await scene.room.send(f"7{spade} wins", view=view)
    assert scene.ann.find(scene.channel, text="7:spade:").readable_text == "7:spade: wins"
    await spade.delete()
    assert await bot.fetch_application_emojis() == []
    assert await refusal(bot.fetch_application_emoji(spade.id)) == 10014
    assert await refusal(scene.room.send(view=view)) == 50035


async def test_emojis_past_discords_limits_are_refused(scene, monkeypatch):
    def create(name, size=0):
        return scene.bot.create_application_emoji(name=name, image=png().ljust(size))

    await create("club", 256 * 1024)
    for name in "club", "c", "c" * 33, "two words":
        assert await refusal(create(name)) == 50035
    assert await refusal(create("large", 256 * 1024 + 1)) == 50035
    monkeypatch.setattr("bot.demo.emoji_routes.MOST_EMOJIS", 1)
    assert await refusal(create("heart")) == 30008


async def test_an_image_that_is_not_base64_is_refused_wherever_it_is_sent(scene):
    http, image = scene.bot.http, "data:image/png;base64,A"
    assert await refusal(http.edit_profile({"avatar": image})) == 50035
    assert await refusal(http.edit_application_info(reason=None, payload={"icon": image})) == 50035
    assert await refusal(http.create_application_emoji(scene.bot.user.id, "club", image)) == 50035
