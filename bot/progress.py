"""A progress bar on standard error, for work that a person waits for at a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

# Its arguments are how many steps are done, and how many there are in all.
ShowProgress: TypeAlias = Callable[[int, int], object]


@contextmanager
def progress(label: str) -> Iterator[ShowProgress]:
    """Show a progress bar, and yield a function that takes the steps done and the steps in all.

    Until that is called, the bar shows only the time taken. It is erased at the end.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    # Imported here, since the bot's ordinary start shows no bar.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        # Rich hides the cursor, and a process that is killed could not show it again.
        console.show_cursor()
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
