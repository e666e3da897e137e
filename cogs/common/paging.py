"""Lists that are too long for one message, and the buttons that turn their pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from discord import Interaction

from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen
from cogs.common.text import fitting

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    index: int  # from 0
    count: int

    @property
    def label(self) -> str:
        """Text such as "Page 2 of 5", or an empty string if there is only one page."""
        return f"Page {self.index + 1} of {self.count}" if self.count > 1 else ""

    def buttons(
        self, page_id: Callable[[int], str], back: str = "Previous", onward: str = "Next"
    ) -> list[Button]:
        """A button for each neighbouring page. `page_id` makes its id from the page's index."""
        neighbours = (back, self.index - 1), (onward, self.index + 1)
        return [Button(label, page_id(to)) for label, to in neighbours if 0 <= to < self.count]


def page_of_items(items: Sequence[T], size: int, index: int) -> Page[T]:
    """The page at this index, when each page holds `size` items."""
    return _nearest([list(items[at : at + size]) for at in range(0, len(items), size)], index)


def page_of_lines(lines: Sequence[str], index: int) -> Page[str]:
    """The page at this index, when each page holds as many lines as fit in a message."""
    pages = []
    while lines:
        pages.append(fitting(lines))
        lines = lines[len(pages[-1]) :]
    return _nearest(pages, index)


def _nearest(pages: list[list[T]], index: int) -> Page[T]:
    """The page nearest to this index, since the list may have shrunk after a button was made."""
    pages = pages or [[]]
    index = min(max(0, index), len(pages) - 1)
    return Page(pages[index], index, len(pages))


async def show_own_copy(interaction: Interaction, screen: Screen) -> None:
    """Show `screen` privately: in the tapped message if it is ephemeral, or else in a new one."""
    is_own = interaction.message and interaction.message.flags.ephemeral
    await (update if is_own else reply)(interaction, screen)
