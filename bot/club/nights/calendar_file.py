"""One night as an iCalendar file (RFC 5545)."""

import re
from datetime import UTC, datetime

_LINE_BYTES = 75


def _moment(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y%m%dT%H%M%SZ}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", r"\n")


def _folded(line: str) -> bytes:
    """The line as bytes, split so that no part is longer than iCalendar allows."""
    pieces = [b""]
    for character in map(str.encode, line):
        if len(pieces[-1]) + len(character) > _LINE_BYTES:
            pieces.append(b" ")
        pieces[-1] += character
    return b"\r\n".join(pieces) + b"\r\n"


def calendar_file(
    uid: str, revision: int, revised_at: float, span: tuple[float, float], title: str, link: str
) -> bytes:
    """The bytes of an iCalendar file for one night, whose start and end are `span`.

    A calendar that imports it replaces any entry with this `uid` and a lower `revision`.
    """
    lines = (
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//tripledraw//nights//EN",
        "BEGIN:VEVENT",
        f"UID:{uid}",
        f"SEQUENCE:{revision}",
        f"DTSTAMP:{_moment(revised_at)}",
        f"DTSTART:{_moment(span[0])}",
        f"DTEND:{_moment(span[1])}",
        f"SUMMARY:{_escaped(title)}",
        f"LOCATION:{_escaped(link)}",
        f"URL:{link}",
        "END:VEVENT",
        "END:VCALENDAR",
    )
    return b"".join(map(_folded, lines))
