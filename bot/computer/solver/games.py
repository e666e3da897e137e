"""The games that have a strategy, and how each is simplified for training."""

from dataclasses import dataclass

from bot.poker.games import GAMES, Rules
from bot.poker.view import View

# At limit, 24 big blinds pay for every bet and raise of a hand.
LIMIT_STACKS = (2, 3, 4, 6, 24)


@dataclass(frozen=True, slots=True, eq=False)
class SolvedGame:
    name: str
    stacks: tuple[float, ...]  # in big blinds; each is trained by itself
    most_drawn: tuple[int, ...]  # at each draw; it stands for "this many or more"
    buckets: int  # before the last draw: a multiple of four, from 48 to 256
    # Otherwise a player's draw before last is remembered only if they then stood pat. Remembering
    # it always makes the strategy much harder to beat, and its file over twice as large.
    remembers_two_draws: bool = False
    parts: int = 32  # chances are saved as whole numbers of these; big bets need finer ones
    # For each round, for its first bet or raise, its second and so on: the shares of the pot
    # that are tried, beside all-in. Limit has one size.
    sizes: tuple[tuple[tuple[float, ...], ...], ...] = ()

    @property
    def rules(self) -> Rules:
        return Rules(self.name, GAMES[self.name].betting)

    def counts_meant(self, count: int, most: int) -> range:
        """The numbers of cards that a trained draw stands for, given the largest trained."""
        return range(count, (GAMES[self.name].hand_size if count == most else count) + 1)


SOLVED_GAMES = {
    game.name: game
    for game in (
        SolvedGame(
            "triple-draw", LIMIT_STACKS, most_drawn=(3, 2, 2), buckets=128, remembers_two_draws=True
        ),
        SolvedGame("a5-triple-draw", LIMIT_STACKS, most_drawn=(3, 2, 2), buckets=112),
        SolvedGame("badugi", LIMIT_STACKS, most_drawn=(3, 2, 2), buckets=96),
        SolvedGame("double-draw", LIMIT_STACKS, most_drawn=(4, 3), buckets=144, parts=16),
        SolvedGame("five-card-draw", LIMIT_STACKS, most_drawn=(4,), buckets=160),
        SolvedGame(
            "single-draw",
            stacks=(2, 3.5, 6, 10, 17, 30, 55, 100, 160, 250),
            most_drawn=(3,),
            buckets=240,
            parts=128,
            sizes=(
                # The small reraises keep the solver from losing heavily to minimum reraises.
                ((0.5, 0.9, 1.8, 4), (0.3, 0.9, 2.3), (0.3, 1.2)),
                ((0.15, 0.4, 0.9, 2, 5), (0.35, 1, 3), (0.6,)),
            ),
        ),
    )
}


def solved_game(view: View) -> SolvedGame | None:
    """The game whose strategy covers this player's decision, if there is one."""
    game = SOLVED_GAMES.get(view.rules.game_key)
    if not game or view.rules.game.betting is not view.rules.betting or len(view.live) > 2:
        return None
    return game if view.street or is_between_blinds(view) else None


def is_between_blinds(view: View) -> bool:
    """Whoever enters a pot without a blind has far better cards than a heads-up player."""
    return all(view.setup.blinds[player] for player in view.live)
