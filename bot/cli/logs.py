"""A log that is short, and holds no token and no hidden card."""

import logging
import re
import traceback

_TOKENS = re.compile(
    r"(?<=/)((?:webhooks|interactions)/\d+/)[^/?\s'\"]+|[\w-]{20,}\.[\w-]{5,}\.[\w-]{25,}"
)
# The text of other errors can quote a value, and so a card.
_TELL_OF_NO_VALUE = (
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    OSError,
    RuntimeError,
    TypeError,
)
_SAFE_LIBRARIES = ("sqlite3", "discord.errors")
# What discord.py says that does not concern us, or that we say more plainly.
_NOISE = ("voice will NOT be supported", "interaction endpoint URL", "Attempting a reconnect")


def _story(error: BaseException, told: set[int]) -> str:
    """A traceback with its causes, each with its text only where that is safe."""
    told.add(id(error))
    kind, cause = type(error), error.__cause__ or error.__context__
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    earlier = [
        f"{_story(e, told)}\nwhich led to:\n" for e in (cause, *inner) if e and id(e) not in told
    ]
    is_safe = isinstance(error, _TELL_OF_NO_VALUE) or kind.__module__ in _SAFE_LIBRARIES
    text = error if is_safe else "(text left out, in case it names a card)"
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{''.join(earlier)}Traceback (most recent call last):\n{frames}{kind.__name__}: {text}"


class Discreet(logging.Formatter):
    def __init__(self, token: str = "") -> None:
        super().__init__(datefmt="%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text, error = record.getMessage(), record.exc_info and record.exc_info[1]
        if record.name == "asyncio":
            # It goes on to quote the arguments and the error of whatever failed.
            text = re.split(r"[(\n]", text)[0]
        if error:
            text += f"\n{_story(error, set())}"
        if self._token:
            text = re.sub(rf"(?<!\w){re.escape(self._token)}(?!\w)", "[token]", text)
        text = _TOKENS.sub(r"\1[token]", text)
        return f"{self.formatTime(record, self.datefmt)} {record.levelname:<7} {text}"


def start_logging(token: str = "") -> None:
    """Send our notes, and everyone's warnings, to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    handler.addFilter(lambda record: not any(noise in str(record.msg) for noise in _NOISE))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # A log that cannot be written would otherwise be reported with its raw arguments.
    logging.raiseExceptions = False
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(logging.INFO)
