"""`python -m bot.cli` is the `tripledraw` command."""

from bot.cli.main import app

app(prog_name="tripledraw")
