"""Hand histories in PHH, the open TOML format that PokerKit reads."""

from bot.poker.phh.writer import write_phh

__all__ = ["write_phh"]
