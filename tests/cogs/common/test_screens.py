from unittest.mock import Mock

from card_images.scenes import Picture
from cogs.common.screens import Button, Drawing, Screen, rows


def drawing_function():
    return Mock(side_effect=lambda scene: Picture(scene.encode(), "table.jpg", scene))


async def test_an_edit_leaves_out_the_buttons_and_the_picture_that_are_shown():
    client, draw, buttons = Mock(), drawing_function(), rows([Button("Fold", "td:fold")])
    shown = Screen("One", buttons, Drawing(draw, "one"))

    async def parts(screen, shown):
        return (await screen.to_edit(client, shown)).keys() & {"view", "attachments"}

    assert await parts(Screen("Two", buttons, shown.picture), shown) == set()
    assert await parts(Screen("One", (), shown.picture), shown) == {"view"}
    assert await parts(Screen("One", buttons), shown) == {"attachments"}
    assert await parts(shown, None) == {"view", "attachments"}


async def test_a_picture_that_goes_to_several_players_is_drawn_once():
    draw, scenes = drawing_function(), ["showdown", "hand", "showdown"]
    sent = [await Screen("", picture=Drawing(draw, scene)).to_send(Mock()) for scene in scenes]
    assert [parts["files"][0].fp.read().decode() for parts in sent] == scenes
    assert draw.call_count == 2
