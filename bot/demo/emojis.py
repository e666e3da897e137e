"""The custom emojis that belong to the bot's Discord application, and not to a server."""

import re
from dataclasses import dataclass, field
from typing import Self

from bot.demo import limits
from bot.demo.images import read_image
from bot.demo.protocol import Json, snowflake

EMOJI_BYTES = 256 * 1024
EMOJI_MARKUP = re.compile(r"<a?(:\w+:)\d+>")


@dataclass(frozen=True)
class Emoji:
    name: str
    content_type: str
    image: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)

    @classmethod
    def from_request(cls, body: Json) -> Self:
        name = body.get("name") or ""
        valid = re.fullmatch(r"\w{2,32}", name, re.ASCII)
        limits.require(valid, "name: Must be 2 to 32 letters, digits or underscores.")
        content_type, image = read_image(body.get("image") or "")
        limits.at_most("image", image, EMOJI_BYTES)
        return cls(name, content_type, image)

    def to_json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "roles": [],
            "require_colons": True,
            "managed": False,
            "animated": False,
            "available": True,
        }


def custom_emojis(component: Json) -> list[Json]:
    """List the custom emojis on a button, or on a menu's options."""
    emojis = [each.get("emoji") for each in (component, *component.get("options", ()))]
    return [emoji for emoji in emojis if emoji and emoji.get("id")]
