"""A club brings its spreadsheet before anyone has played."""

import asyncio

import pytest

from bot.demo.routing import Upload
from bot.store.audit.books import audit
from cogs.standings import importing, member_search
from tests.support.loopback.faults import GLOBAL_429
from tests.support.loopback.in_process import open_loopback_room


@pytest.fixture
async def loopback(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        loopback.boss = loopback.standin.add_person("Boss", loopback.guild, manager=True)
        yield loopback


async def told(loopback, person, command, **options):
    return await person.slash(loopback.channel, command, **options).reply()


async def preview_of(loopback, **nets):
    rows = "".join(f"{name},{net}\n" for name, net in nets.items())
    file = Upload("league.csv", f"Name,Net\n{rows}".encode())
    return await told(loopback, loopback.boss, "season import", file=file)


async def test_names_are_found_among_members_who_have_never_used_the_bot(loopback):
    ann, _, _, _, cy, dee = map(loopback.add, ("Ann", "Anna", "Sam", "Sam", "Cy", "Dee"))
    preview = await preview_of(loopback, ann=50, Sam=-20, An=-10, **{f"<@{cy.id}>": -15}, Dee=-5)
    assert f"✅ ann → Ann ({ann.to_json()['username']}) **+50**" in preview.text
    assert "❔ Sam → new guest (the name fits several people)" in preview.text
    assert "❔ An → new guest **" in preview.text and "→ Cy (" in preview.text
    await told(loopback, dee, "chips balance")
    await loopback.boss.click(preview, "Import")
    assert "Net **+50**" in (await told(loopback, ann, "stats")).text
    assert "Net **−5**" in (await told(loopback, dee, "stats")).text
    found = await audit(loopback.club.database.path)
    assert found.ok and [(p.name, p.wallet) for p in found.players if p.wallet] == [("Dee", 5_000)]
    assert "no wallet" in (await told(loopback, dee, "chips balance", player=ann)).text
    form = loopback.boss.click(await told(loopback, loopback.boss, "server setup"), "Change")
    await form
    await loopback.boss.submit(form, {"starting": "800"})
    for _ in range(2):
        assert "**800 chips**" in (await told(loopback, ann, "chips balance")).text


async def test_two_spellings_of_a_member_who_has_never_played_are_both_theirs(loopback):
    jose = loopback.add("José")
    preview = await preview_of(loopback, jose=50, Joe=-70, José=20)
    assert "✅ jose → José" in preview.text
    await loopback.boss.click(preview, "Import")
    assert "Net **+70**" in (await told(loopback, jose, "stats")).text


async def test_a_spreadsheet_does_not_bring_back_someone_who_was_forgotten(loopback):
    ann = loopback.add("Ann")
    before = await preview_of(loopback, Ann=50, Joe=-50)
    await told(loopback, ann, "chips balance")
    await ann.click(await told(loopback, ann, "settings forget-me"), "Forget me")
    assert "have changed" in (await loopback.boss.click(before, "Import").reply()).text
    assert "❔ Ann → new guest" in (await preview_of(loopback, Ann=50, Joe=-50)).text


async def test_names_that_are_not_looked_up_become_guests_with_a_warning(loopback, monkeypatch):
    loopback.add("Ann"), loopback.add("Bob")
    monkeypatch.setattr(importing, "MOST_LOOK_UPS", 1)
    bounded = (await preview_of(loopback, Ann=5, Bob=-5)).text
    assert "✅ Ann" in bounded and "❔ Bob" in bounded and "could not look every name" in bounded
    loopback.standin.faults.fail_next("503", "GET", "/members/search")
    failed = await preview_of(loopback, Ann=5, Boss=-5)
    assert "❔ Ann" in failed.text and "could not look every name" in failed.text
    await loopback.boss.click(failed, "Import")
    assert "Ann **+5**" in (await told(loopback, loopback.boss, "leaderboard")).text


async def test_a_slow_look_up_does_not_hold_back_the_preview(loopback, monkeypatch):
    ann, answering, search = loopback.add("Ann"), asyncio.Event(), member_search.search_members

    async def slow_search(*arguments):
        await answering.wait()
        return await search(*arguments)

    monkeypatch.setattr(member_search, "search_members", slow_search)
    monkeypatch.setattr(importing, "FIRST_PREVIEW_SECONDS", 0)
    first = await preview_of(loopback, Ann=5, Joe=-5)
    assert "❔ Ann" in first.text and "still looking" in first.text
    answering.set()
    second = await loopback.boss.wait_for(loopback.channel, text="✅ Ann")
    assert "look" not in second.text
    await loopback.boss.click(second, "Import")
    assert "Net **+5**" in (await told(loopback, ann, "stats")).text


async def test_a_search_that_meets_the_global_limit_leaves_the_bot_able_to_send(
    loopback, monkeypatch
):
    loopback.add("Ann")
    faults = loopback.standin.faults
    monkeypatch.setattr(importing, "FIRST_PREVIEW_SECONDS", 0.5)
    faults.retry_after = 1.5
    faults.fail_next(GLOBAL_429, "GET", "/members/search")
    first = await preview_of(loopback, Ann=5, Joe=-5)
    assert "still looking" in first.text
    await loopback.boss.click(
        await loopback.boss.wait_for(loopback.channel, text="✅ Ann"), "Import"
    )
    await loopback.boss.wait_for(loopback.channel, text="imported results for 2 players")
    assert faults.injected[GLOBAL_429] == 1
