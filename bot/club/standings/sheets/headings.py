"""The role that a heading suggests for its column, which is then checked against the sums."""

import re
from enum import Enum, auto

_OCCASION = "(date|day|night|week|wk|game|session|round|month|event|tournament)"
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|(nov|dec)(ember)?)"
)
_DATE = re.compile(
    rf"{_OCCASION} ?\d+|((mon|tue|wed|thu|fri|sat|sun)\w* )?\d+( [\dtz]+)+"
    rf"|(\w+ ){{0,2}}{_MONTH}( \d\w*)+"
    rf"|(\w+ )?\d\w* (of )?{_MONTH}( \d+)?|\d\d? [^\W\d]+( \d+)?|(\d+[年月日] ?)+"
)
_TOTAL_WORDS = (
    "(grand |sub ?)?totals?|totale|totaal|totalt|totaux|sum|summe|summa|suma|somme|soma"
    "|gesamt[a-z]*|insgesamt|razem|celkem|összesen|yhteensä|toplam"
    "|итого|всего|合計|合计|总计|합계"
)
_OWED_WORDS = (
    "owe|owed|owing|debt|due|iou|pay|paid|settle(ment)?|schuld(en|et)?|zahl(en|t)|doit|dette"
    "|payer|debe|deve|deuda|dívida|debito|pagare?|skuld|dług|долг"
)


class Role(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    OCCASION = auto()
    NOTES = auto()
    RATE = auto()
    COUNT = auto()
    POINTS = auto()
    OWED = auto()
    NET = auto()
    BUY_IN = auto()
    CASH_OUT = auto()
    WON = auto()
    LOST = auto()
    TOTAL = auto()
    BALANCE = auto()


def _among(wanted: str) -> str:
    return rf"(.* )?({wanted})s?( .*)?"


# The first that fits the whole heading is its role.
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        Role.NAME: "((player|full|display|discord|screen|member|user|nick) ?)*names?"
        "|players?|members?|who|user|person|discord|(player|user|member|discord) id",
        Role.FIRST_NAME: "(first|given|fore) ?name|first",
        Role.LAST_NAME: "(last|family|sur) ?name|last",
        Role.OCCASION: rf"{_OCCASION}( (no|number|#|date))?|time|year|season",
        Role.NOTES: "notes?|comments?|host|venue|location",
        Role.RATE: _among("%|avg|average|mean|roi") + "|.+ per .+|check|checksum",
        Role.POINTS: _among("point|pt"),
        Role.COUNT: "#|no|rank|place|pos|position|(.* )?id"
        "|(total |# )?(hands|games|sessions|nights|tournaments|wins|played)( played| won| lost)?",
        Role.OWED: _among(_OWED_WORDS),
        Role.NET: _among("net|profit|p l|pnl") + "|results?",
        Role.BUY_IN: _among("buy ?in|bought|re ?buy|add on|entry"),
        Role.CASH_OUT: _among("cash ?out|cashed|buy out|payout|prize|stack"),
        Role.WON: _among("won|winning"),
        Role.LOST: _among("lost|losse"),
        Role.BALANCE: _among("balance|running|cumulative|bankroll"),
        Role.TOTAL: _among(_TOTAL_WORDS),
    }.items()
}
RESULT_ROLES = {Role.NET, Role.BUY_IN, Role.CASH_OUT, Role.WON, Role.LOST, Role.POINTS}


def words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:100]).casefold()
    spaced = re.sub(r"\+ ?/ ?[-−]|±|won ?/ ?lost|win ?/ ?loss", " net ", spaced)
    return " ".join(re.findall(r"[^\W_]+|[%#]", spaced))


def role_of(heading: str) -> Role | None:
    text = words(heading)
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(text)), None)


def is_date(text: str) -> bool:
    """Whether the heading is a date, or a numbered night such as Week 3."""
    return text.isdigit() or bool(_DATE.fullmatch(words(text)))


def is_month(text: str) -> bool:
    return bool(re.fullmatch(_MONTH, words(text)))


def without_numbers(heading: str) -> str:
    """The same for each heading of a series, such as Runde 1 and Runde 2."""
    return re.sub(rf"\d+|\b{_MONTH}\b", "0", words(heading))


def only_says_total(name: str) -> bool:
    return bool(re.fullmatch("(grand |sub ?)?totals?|average|checksum", words(name)))


def may_not_be_a_player(name: str) -> bool:
    return bool(re.fullmatch("rake|bank|house|pot|kitty|tips?|players|hands", words(name)))
