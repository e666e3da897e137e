import re
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.club.core.errors import Refusal
from bot.club.core.listeners import Listeners
from bot.club.history.hands import masked, open_hand
from bot.club.tables import hosting
from bot.club.tables.state import Closing, Table
from bot.poker.cards import UNKNOWN
from bot.poker.phh.reader import replay_phh
from bot.store import history
from cogs.history.opened_hand import OpenedHand, review_screen
from cogs.history.replay import step_screen
from tests.support.club_play import enrolled, play_out, seated
from tests.support.discord_room import controls, labels, said

ANN, BOB = {"K♠", "Q♥", "4♦", "3♣", "2♠"}, {"J♠", "J♥", "9♦", "8♣", "6♠"}


def cards_in(text):
    return set(re.findall(r"(?:10|[2-9TJQKA])[♣♦♥♠]", text))


async def won_unseen(room):
    """Ann calls, Bob times out into a check, both stand pat, and Bob folds."""
    ann, bob = await room.seat("Ann", "Bob", deal=False, pause=600)
    room.rng.stack("JsJh9d8c6s", "KsQh4d3c2s")
    await ann.click("Deal")
    await room.act("Call")
    await room.wait(91)
    await ann.click("Stand pat")
    await room.act("Stand pat")
    await room.wait(5)
    await room.act("Check", "Bet", "Fold")
    return ann, bob


async def test_a_review_marks_each_move_and_shows_only_the_viewers_own_cards(room):
    ann, bob = await won_unseen(room)
    boss = room.member("Boss", manager=True)
    text = said(await boss.click("Review", channel=room.channel))
    for line in ("Ann calls 5\n", "Bob checks `timed out`", "Ann stands pat\n"):
        assert line in text
    assert not cards_in(text)
    assert cards_in(said(await bob.click("Review", channel=room.channel))) == BOB
    assert cards_in(said(await ann.click("Review", ann.find("Review")))) == ANN
    await ann.click("Show cards")
    assert cards_in(said(await boss.click("Review", channel=room.channel))) == ANN


async def test_only_its_player_sees_that_a_move_was_chosen_ahead(room):
    ann, bob = await won_unseen(room)
    for member in (ann, bob, room.member("Boss", manager=True)):
        review = (await member.slash("history", hand="1")).response
        assert ("Ann stands pat `Auto`" in review.content) == (member is ann)
        file = (await member.click("Download PHH", review)).response.attachments[0]
        assert b"auto" not in (await file.read()).lower()
        step = (await member.click("Step through", review)).response
        step = (await member.click("Skip", step)).response
        step = (await member.click("Next", step)).response
        assert "Ann stands pat" in step.content and ("Auto" in step.content) == (member is ann)


async def test_stepping_through_a_hand_and_its_download_hold_no_secret(room):
    _, bob = await won_unseen(room)
    listing = (await bob.slash("history", mine=True)).response
    assert "Ann won 20 · **you −10**" in listing.content
    await bob.select(listing, "1:1", custom_id="td:open-hand")
    seen = []
    while "Next" in labels(step := bob.sees()[-1]):
        seen.append(step.content + step.attachments[0].description)
        await bob.click("Next", step)
    assert step.attachments[0].description == (
        "The table. Ann (button): stack 510, drew pat. Bob: stack 490, folded, drew pat."
    )
    assert len(seen) == 8 and "wins 20 unopposed" in step.content
    assert all(cards_in(text) == BOB for text in seen)
    await bob.click("Download", step)
    text = (await bob.sees()[-1].attachments[0].read()).decode()
    assert "d dh p1 JsJh9d8c6s" in text and "d dh p2 ??????????" in text
    assert replay_phh(text).record.result.stacks == (490, 510)


async def test_pages_of_hands_meet_with_no_gap_or_repeat(room):
    people = await enrolled(room.club, "Ann", "Bob", guild=room.guild.id)
    room.club.tables.listeners = Listeners()
    table = await seated(room.club, people, room.channel.id)
    for _ in range(18):
        await play_out(room.club, table)
    cy = room.member("Cy")
    assert "finished no hand" in said(await cy.slash("history", mine=True))
    pages = []
    for label in ("Everyone's", "Older", "Older", "Newer", "Newer"):
        await cy.click(label)
        options = controls(cy.sees()[-1])[0]["options"]
        pages.append([int(option["value"].split(":")[1]) for option in options])
    assert pages[0] + pages[1] + pages[2] == list(range(18, 0, -1))
    assert pages[3:] == [pages[1], pages[0]] and "Newer" not in labels(cy.sees()[-1])


async def test_a_button_reaches_no_other_servers_data(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Fold")
    away = room.env.create_guild("Away")
    channel = away.create_text_channel("poker")
    boss = room.member("Boss", manager=True, guild=away)
    assert "No hand has been played" in said(await boss.slash("history", channel))
    assert "no wallet here" in said(
        await boss.slash("chips balance", channel, player=ann.actor.user)
    )
    await boss.slash("chips balance", channel)
    for guild in (away.id, None):
        click = SimpleNamespace(guild_id=guild, user=boss, message=None)
        for control in (
            *("review:1:1", "review-page:1:1:0", "step:1:1:0:next", "phh:1:1", "refill-at:1"),
            *(f"chips-log:{ann.player}:0", f"forget:{ann.player}"),
        ):
            handler, arguments = room.bot.router.resolve(f"td:{control}")
            with pytest.raises(Refusal, match=r"no such|only in a server|left that|out of date"):
                await handler(click, *arguments)


@pytest.mark.parametrize("style", ["random", "raiser"])
async def test_any_hand_steps_to_its_result_with_every_chip_in_view(club, style):
    names = [f"{'*' * 31}{n}" for n in range(7)]
    people = {player.id: player for player in await enrolled(club, *names)}
    table = await seated(club, list(people.values()), seats=7, ante=1, chosen_buy_in=2_000)
    for number in (1, 2):
        await play_out(club, table, style)
        stored = await history.find(club.database.reader, table, number)
        hand, record = OpenedHand(masked(stored, 1), 1, people), stored.played.record
        for step in range(len(stored.played.marks) + 1):
            scene = step_screen(hand, step, lambda player: (people[player], None)).picture.scene
            assert scene.pot + sum(seat.stack for seat in scene.seats) == sum(record.setup.stacks)
            assert [seat.name for seat in scene.seats if seat.cards] == names[:1]
        assert scene.seats[hand.position].cards == record.final_cards(hand.position)
        pages = {review_screen(hand, page).text for page in range(20)}
        assert max(map(len, pages)) <= 2_000
        assert len(
            re.findall(" (?:folds|checks|calls|bets|raises|draws|stands)", "".join(pages))
        ) == len(stored.played.marks)


async def test_from_a_dm_a_hand_opens_only_for_those_of_its_table(club):
    ann, bob, watcher, stranger = await enrolled(club, "Ann", "Bob", "Cy", "Dee")
    table = await seated(club, [ann, bob, watcher], seats=2)
    await play_out(club, table)
    played = await history.find(club.database.reader, table, 1)
    stored, _ = await open_hand(club, played, watcher.user, None, None)
    assert max(map(max, stored.played.record.dealt)) == UNKNOWN
    async with club.change() as change:
        hosting.close(change.draft(Table, table), Closing.HOST)
    assert (await open_hand(club, played, bob.user, None, None))[1] == bob.id
    with pytest.raises(Refusal, match="no such hand"):
        await open_hand(club, played, stranger.user, None, None)


async def test_a_hand_opens_by_its_number_and_only_in_its_own_server(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Fold")
    async with room.club.database.transaction() as sql:
        await sql.run("PRAGMA defer_foreign_keys = ON")
        await sql.run("UPDATE hands SET id = 1234")
        await sql.run("UPDATE results SET hand = 1234")
        await sql.run("UPDATE pots SET hand = 1234")
        await sql.run("UPDATE largest_pots SET block = 1")
    assert "Hand #1234 in" in said(await ann.slash("history"))
    for typed in ("1234", "#1,234", " Hand #1234", "1 234", "no. 1.234"):
        assert said(await ann.slash("history", hand=typed)).startswith("**Hand #1234**")
    for typed in ("12,34", "-1", "last", "9" * 30):
        assert "not a hand's number" in said(await ann.slash("history", hand=typed))
    away = room.env.create_guild("Away")
    stranger, channel = room.member("Eve", guild=away), away.create_text_channel("poker")
    assert "no such hand" in said(await stranger.slash("history", channel, hand="1234"))


async def test_no_page_of_a_log_ends_with_a_heading(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.check_down()
    with patch("cogs.common.paging.fitting", lambda listing: listing[:1]):
        page = (await ann.slash("history", hand="1")).response
        while "Later" in labels(page):
            assert not re.search(r"^\*\*[\w ]+\*\*\n-# Page", page.content, re.MULTILINE)
            page = (await ann.click("Later", page)).response
