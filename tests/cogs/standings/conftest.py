import pytest

from bot.club.standings.sheets.spreadsheet import read_file


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    """The reader's own process is slow to start, and test_workbooks.py tests it."""

    async def read_here(data, answers):
        return read_file(data, answers)

    monkeypatch.setattr("cogs.standings.importing.read_in_subprocess", read_here)


@pytest.fixture
def no_members_found(monkeypatch):
    """The room cannot search its members. The stand-in can, in test_first_import.py."""

    async def nobody(*_):
        return []

    monkeypatch.setattr("cogs.standings.member_search.search_members", nobody)
