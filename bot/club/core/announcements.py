"""The base class of the announcements that a change can make in a channel."""

from typing import ClassVar

from bot.store.formats import Format, Upgrade


class Announcement:
    """A message for a channel, as a frozen dataclass of ids and numbers that the cogs word.

    It holds no names, so that none is left in it when a person asks to be forgotten.
    """

    kind: ClassVar[str]  # its name in the database, which never changes
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    format: ClassVar[Format["Announcement"]]

    def __init_subclass__(cls) -> None:
        cls.format = Format(cls, *cls.upgrades)
