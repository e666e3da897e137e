import sys

import pytest

from bot.cli.simulate import simulate
from bot.store import backup
from bot.store.migrate import migrate
from tests.store.releases.test_releases import unpack


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_progress_only_at_a_terminal(is_terminal, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    unpack("0.1.0", path := tmp_path / "club.db")
    migrate(path)
    assert ("Updating the database" in capsys.readouterr().err) == is_terminal
    backup.back_up(path, tmp_path / "copy.db")
    printed = capsys.readouterr()
    assert ("100%" in printed.err) == is_terminal and not printed.out
    migrate(path)
    assert not capsys.readouterr().err
    simulate("caller,raiser", hands="5")
    printed = capsys.readouterr()
    assert ("Playing" in printed.err) == is_terminal and "Playing" not in printed.out
