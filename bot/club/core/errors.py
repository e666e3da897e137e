"""The error with which a user's request is refused."""

from bot.errors import UserError


class Refusal(UserError):
    """Raised to refuse a user's request. Its message tells the user why."""
