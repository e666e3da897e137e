import re

from typer.testing import CliRunner

from bot.cli.main import app
from tests.support.loopback.process import PROJECT


def test_the_version_is_the_newest_release_in_the_changelog():
    changelog = (PROJECT / "CHANGELOG.md").read_text(encoding="utf-8")
    newest = re.search(r"^## ([\d.]+)", changelog, re.MULTILINE)[1]
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.stdout) == (0, f"tripledraw {newest}\n")
