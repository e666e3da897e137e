"""A log that is short, and holds no token and no hidden card."""

import atexit
import logging
import re
import traceback
from functools import cache
from logging.handlers import QueueHandler, QueueListener
from queue import Queue

_TOKENS = re.compile(
    r"(?<=/)((?:webhooks|interactions)/\d+/)[^/?\s'\"]+|[\w-]{20,}\.[\w-]{5,}\.[\w-]{25,}"
)
# The text of other errors can quote a value, and so a card.
_SAFE_ERRORS = (
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    OSError,
    RuntimeError,
    TypeError,
)
_SAFE_LIBRARIES = ("sqlite3", "discord.errors")
# These warnings of discord.py's do not concern us, or we give them in plainer words.
_NOISE = ("voice will NOT be supported", "interaction endpoint URL", "Attempting a reconnect")


def _safe_traceback(error: BaseException, seen: set[int]) -> str:
    """Format an error's traceback and its causes, without any message that could name a card.

    `seen` holds the ids of the errors that are already formatted, so that none is repeated.
    """
    seen.add(id(error))
    kind = type(error)
    cause = error.__cause__ or error.__context__
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    earlier = [
        f"{_safe_traceback(e, seen)}\nwhich led to:\n"
        for e in (cause, *inner)
        if e and id(e) not in seen
    ]
    is_safe = isinstance(error, _SAFE_ERRORS) or kind.__module__ in _SAFE_LIBRARIES
    text = error if is_safe else "(text left out, in case it names a card)"
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{''.join(earlier)}Traceback (most recent call last):\n{frames}{kind.__name__}: {text}"


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str = "") -> None:
        super().__init__(datefmt="%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        error = record.exc_info and record.exc_info[1]
        if record.name == "asyncio":
            # The rest of asyncio's message quotes the arguments and the error of what failed.
            text = re.split(r"[(\n]", text)[0]
        if error:
            text += f"\n{_safe_traceback(error, set())}"
        if self._token:
            text = re.sub(rf"(?<!\w){re.escape(self._token)}(?!\w)", "[token]", text)
        text = _TOKENS.sub(r"\1[token]", text)
        return f"{self.formatTime(record, self.datefmt)} {record.levelname:<7} {text}"


@cache
def _log_queue() -> Queue[logging.LogRecord]:
    """The queue of records that a thread writes to standard error.

    Writing needs a thread because it blocks while text is selected in a Windows console.
    """
    records: Queue[logging.LogRecord] = Queue()
    QueueListener(records, logging.StreamHandler()).start()
    atexit.register(records.join)
    return records


def flush_log() -> None:
    """Wait until all that has been logged is written."""
    _log_queue().join()


def start_logging(token: str = "") -> None:
    """Send our own INFO records, and every library's warnings, to standard error.

    `token` is the bot's Discord token, which is removed from every line of the log.
    """
    handler = QueueHandler(_log_queue())
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(lambda record: not any(noise in str(record.msg) for noise in _NOISE))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # A log that cannot be written would otherwise be reported with its raw arguments.
    logging.raiseExceptions = False
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(logging.INFO)
