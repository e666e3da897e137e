"""What a check has found, and the remedy for each way in which Discord refuses a request."""

from enum import StrEnum
from typing import NamedTuple

import discord

from cogs.common.failures import (
    ALREADY_ANSWERED,
    BARRED_FROM_DMS,
    UPLOADS_LIMITED,
    USER_TAKES_NO_DMS,
    code_of,
    describe_failure,
    is_transient,
)

REPORT_IT = "please report this to tripledraw's maintainers"
_APPEAL = "look for its notice in the developer portal, and appeal at https://dis.gd/contact"
DMS_ARE_BARRED = (
    "Discord has barred this bot from sending DMs to people whom it has not written to before "
    f"(error {BARRED_FROM_DMS}), so they have to play in the channel: {_APPEAL}"
)
_DMS_CLOSED = "turn on Direct Messages in that server's Privacy Settings, or play in the channel"
_REMEDIES = {
    BARRED_FROM_DMS: f"Discord has barred this bot from sending DMs to new people, so {_APPEAL}",
    10062: "the answer took over 3 seconds, so check this computer's connection",
    30008: "delete some under Emojis in the developer portal",
    30038: "the server has 100 scheduled events, so delete some",
    ALREADY_ANSWERED: "another program answered first, so stop every bot that uses this token",
    **dict.fromkeys(USER_TAKES_NO_DMS, _DMS_CLOSED),
    UPLOADS_LIMITED: (
        "Discord has limited uploads in this server, so its owner must ask Discord's support"
    ),
}


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FIX = "FIX"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


def describe_refusal(error: Exception, permissions: str) -> str:
    """A failed request's cause and remedy. `permissions` names those that the request needs."""
    if code_of(error) in _REMEDIES:
        remedy = _REMEDIES[code_of(error)]
    elif isinstance(error, discord.RateLimited):
        remedy = f"try again in {error.retry_after:.0f} seconds, and if it fails again, {REPORT_IT}"
    elif is_transient(error):
        remedy = "try again later, and see https://discordstatus.com"
    elif isinstance(error, discord.Forbidden) and permissions:
        remedy = f"allow the bot {permissions}, in its role and under Edit Channel, Permissions"
    else:
        remedy = REPORT_IT
    return f"It failed ({describe_failure(error)}): {remedy}."
