"""The base class of the announcements that a change can make in a channel."""

from typing import ClassVar

from bot.store.formats import Format, Upgrade


class Announcement:
    """A frozen dataclass of ids and numbers, which the cogs put into words.

    It holds no names, so that a person can be forgotten.
    """

    kind: ClassVar[str]  # its name in the database, which never changes
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    format: ClassVar[Format["Announcement"]]

    def __init_subclass__(cls) -> None:
        cls.format = Format(cls, *cls.upgrades)
