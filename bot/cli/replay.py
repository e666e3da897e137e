"""`tripledraw replay`: check and narrate hand histories."""

import io
import json
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import Malformed, UserError

if TYPE_CHECKING:
    from bot.poker.phh.reader import Replay

MAX_BYTES = 1_000_000


def replay(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Hand histories in PHH, one hand each.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each file.")
    ] = False,
) -> None:
    """Check and narrate PHH hand histories. Exits with 1 if any is illegal."""
    from bot.poker.phh.reader import replay_phh

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows would otherwise have no suits.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    failed = False
    for file in files:
        try:
            replayed = replay_phh(_read(Path(file)))
        except UserError as error:
            failed = True
            report: dict[str, object] = {"file": file, "error": str(error)}
            lines: Iterator[str] = iter([f"{file}: {error}"])
        else:
            report = {"file": file, "finishing_stacks": replayed.record.result.stacks_before_bonus}
            lines = _narration(file, replayed)
        if as_json:
            lines = iter([json.dumps(report, ensure_ascii=False)])
        typer.echo("\n".join(map(_printable, lines)))
    if failed:
        raise typer.Exit(1)


def _read(path: Path) -> str:
    if path.is_dir():
        raise Malformed("This is a folder. Name the .phh files in it.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Malformed("The file is over 1 MB, far more than one hand takes.")
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise Malformed(f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Malformed("This is not a PHH file, which is text saved as UTF-8.") from None


def _narration(file: str, replayed: "Replay") -> Iterator[str]:
    from bot.poker.transcript import transcript

    yield f"{file}: a legal hand"
    yield from transcript(replayed.record, replayed.players)
    recorded = replayed.recorded_stacks
    if recorded is not None and recorded != list(replayed.record.result.stacks_before_bonus):
        yield f"The file records other finishing stacks: {'; '.join(f'{s:,}' for s in recorded)}"
    yield ""


def _printable(line: str) -> str:
    """Replace a line's control characters and line breaks with spaces.

    A player's name could otherwise break the line or send commands to the terminal.
    """
    if line.isprintable():
        return line
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in line)
