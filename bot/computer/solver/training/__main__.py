"""`python -m bot.computer.solver.training` remakes the strategies."""

from pathlib import Path
from typing import Annotated

import typer

from bot.computer.solver.games import SOLVED_GAMES
from bot.computer.solver.strategy import FOLDER
from bot.computer.solver.training.train import train


def main(
    games: Annotated[list[str] | None, typer.Argument(help="By default, all of them.")] = None,
    seed: int = 1,
    folder: Path = FOLDER,
) -> None:
    """Train the solver's strategies, and save them over those in the folder."""
    if unknown := set(games or ()).difference(SOLVED_GAMES):
        raise typer.BadParameter(f"There is no {min(unknown)}. Use {', '.join(SOLVED_GAMES)}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in games or SOLVED_GAMES:
        train(SOLVED_GAMES[name], seed, folder)


if __name__ == "__main__":
    typer.run(main)
