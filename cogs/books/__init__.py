"""The bank, hand history, exports and settings."""

from cogs.books.chips import Bank
from cogs.books.export import Exports
from cogs.books.history import History
from cogs.books.personal import Personal
from cogs.books.server import Server
from cogs.books.setup import Setup
from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = (Bank, Server, Setup, Personal, History, Exports)
