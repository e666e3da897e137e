"""Reading the games of a mix from what a host typed."""

import re

from bot.club.tables.options import Variant
from bot.errors import Malformed
from bot.poker.games import GAMES, NAMED_MIXES, Betting

MAX_VARIANTS = 12
_BETTING_WORDS = {
    Betting.NO_LIMIT: r"no ?limit|nl",
    Betting.POT_LIMIT: r"pot ?limit|pl",
    Betting.LIMIT: r"(?:fixed ?)?limit|fl",
}
_FILLER = r"\b(?:2 ?7|deuce to seven|draw|lowball)\b"


def parse_mix(text: str, betting: Betting | None = None) -> tuple[Variant, ...]:
    """Read a mix's name, or a list such as `triple draw, NL single draw, badeucy`."""
    for name, keys in NAMED_MIXES.items():
        if _name_key(name) == _name_key(text):
            return tuple(Variant(key, betting or GAMES[key].betting) for key in keys)
    # A list may come with a name before it, as the presets show it.
    listed = text.lower().rpartition(":")[2]
    parts = [part for part in re.split(r"[,;/+&]|\band\b", listed) if part.strip()]
    variants = tuple(dict.fromkeys(_parse_variant(part, betting) for part in parts))
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise Malformed(
            f"A mix is 2 to {MAX_VARIANTS} different games with commas between, "
            "such as `triple draw, no-limit single draw, badeucy`. "
            "For one game, leave the list empty."
        )
    return variants


def _name_key(text: str) -> str:
    """A mix's name without its case, punctuation or filler words, for comparing names."""
    return re.sub(r"\b(?:the|mix|games)\b|\W", "", text.lower())


def _parse_variant(text: str, betting: Betting | None) -> Variant:
    words = re.sub(r"[\W_]+", " ", text)
    for named, pattern in _BETTING_WORDS.items():
        words, found = re.subn(rf"\b(?:{pattern})\b", "", words)
        if found:
            betting = named
            break
    alias = "".join(re.sub(_FILLER, "", words).split()).removesuffix("draw")
    for game in GAMES.values():
        if alias in game.aliases:
            return Variant(game.key, betting or game.betting)
    *others, last = (game.title.lower() for game in GAMES.values())
    raise Malformed(
        f"Each game in a mix is {', '.join(others)} or {last}, with commas between. "
        "Put limit, pot-limit or no-limit before one to change its betting. "
        f"Or name a mix: {', '.join(NAMED_MIXES)}."
    )
