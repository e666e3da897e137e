"""The computer players' names and ids. The ids are negative, so none is taken for a person's."""

from bot.club.tables.options import TableOptions
from bot.computer.players import load_strong_player
from bot.computer.thread import work_out
from bot.store.players import Player

LEVELS = ("easy", "strong")
# None may read as a hand, as "Strong Ten" would.
_NAMES = ("Fox", "Owl", "Elk", "Cat", "Jay", "Ram", "Bee")


def computer_id(seat: int, level: str) -> int:
    return -1 - (seat * len(LEVELS) + LEVELS.index(level))


def level_of(player_id: int) -> str:
    return LEVELS[(-1 - player_id) % len(LEVELS)]


def computer_player(player_id: int) -> Player:
    name = f"{level_of(player_id).capitalize()} {_NAMES[(-1 - player_id) // len(LEVELS)]}"
    return Player(player_id, 0, None, name, name)


async def load_strong(options: TableOptions) -> None:
    """Load the strong computer player for each of the table's games.

    A game's first decisions are slow, and would hold up every table if made within a change.
    """
    for variant in options.variants:
        await work_out(load_strong_player, variant.game)
