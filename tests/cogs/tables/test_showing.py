"""Showing one card, all of them, or what was thrown."""

import re

from bot.club.tables.hooks import TableHooks
from bot.poker.phh.reader import replay_phh
from bot.poker.transcript import transcript
from tests.support.discord_room import button_rows, said, shown

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
BOBS_HAND = ["9♦", "7♠", "7♥", "4♣", "2♠"]


def cards_in(*messages):
    return set(CARD.findall(" ".join(map(shown, messages))))


def choices(form):
    options = form.modal["components"][0]["component"]["options"]
    return {option["label"]: option["value"] for option in options}


async def show(member, label, message=None):
    message = message or member.find("Show some")
    form = await member.click("Show", message)
    value = next(value for text, value in choices(form).items() if label in text)
    return await member.submit(form, in_dm=message.guild is None, what=[value])


async def bob_bluffs(room, **options):
    """He throws K♣ Q♦, and wins unopposed with a pair of sevens."""
    room.rng.stack("KcQd7s4c2s", "Js8h6d5c3h", then="As7h9d")
    ann, bob = await room.seat("Ann", "Bob", **options)
    await room.act("Call", "Check", "K♣", "Q♦", "Draw 2", "Stand pat", "Bet", "Fold")
    return ann, bob


async def test_one_card_reaches_the_channel_as_a_picture_and_the_rest_stay_hidden(room):
    ann, bob = await bob_bluffs(room)
    assert list(choices(await bob.click("Show some"))) == [
        *(f"Only {card}" for card in BOBS_HAND),
        "All: 9♦ 7♠ 7♥ 4♣ 2♠",
        "What I threw: K♣ Q♦",
    ]
    before = [(m.id, button_rows(m)) for m in (*ann.dms(), *bob.dms(), room.channel.last_message)]
    await show(bob, "7♥")
    public = room.channel.last_message
    assert [(m.id, button_rows(m)) for m in (*ann.dms(), *bob.dms(), public)] == before
    assert public.attachments[0].description.endswith("Bob: won 20 unopposed, 7♥.")
    assert cards_in(public) == {"7♥"} and "Bob shows only 7♥" in ann.dms()[-1].content
    assert cards_in(*ann.dms()).isdisjoint({*BOBS_HAND, "K♣", "Q♦"} - {"7♥"})
    assert not room.table().last.record.shown


async def test_a_form_opened_before_the_next_deal_reaches_everyone_after_it(room):
    ann, bob = await bob_bluffs(room)
    form = await bob.click("Show some")
    await room.wait(3)
    rows, count = button_rows(ann.dms()[-1]), len(ann.sees())
    await bob.submit(form, in_dm=True, what=["discards"])
    record, hand = ann.dms()
    assert "In hand 1, **Bob** showed\nthe discards K♣ Q♦" in hand.content
    assert (button_rows(hand), len(ann.sees())) == (rows, count)
    for message in record, room.channel.history()[-2]:
        assert "Bob: won 20 unopposed, threw K♣ Q♦." in message.attachments[0].description
    assert cards_in(*room.channel.history()) == {"K♣", "Q♦"}


async def test_in_the_channel_cards_are_shown_after_a_restart_with_no_reply_under_the_hand(room):
    _, bob = await bob_bluffs(room)
    await room.wait(3)
    await room.restart()
    count = len(bob.sees())
    await show(bob, "All", bob.find("Show from hand 1", room.channel))
    assert len(bob.sees()) == count
    assert "pair of 7s" in room.channel.history()[-2].attachments[0].description


async def test_the_hook_is_told_once_when_the_last_card_is_shown_and_repeats_do_nothing(room):
    told = []

    class Listening(TableHooks):
        async def cards_shown(self, change, table, hand, position):
            told.append(hand.record.shown[position])

    _, bob = await bob_bluffs(room)
    room.club.hooks.extend([Listening()])
    forms = [await bob.click("Show some") for _ in range(2)]
    await show(bob, "What I threw")
    for card in BOBS_HAND:
        assert not told
        await show(bob, card)
    record = room.table().last.record
    assert told == [record.final_cards(0)] and not record.partly_shown
    for form, value in zip(forms, ["all", "discards"], strict=True):
        await bob.submit(form, in_dm=True, what=[value])
    assert len(told) == 1 and room.table().last.record == record
    assert button_rows(bob.dms()[-1])[1] == ["[Show some…]", "[Show cards]"]
    assert "⚠️" not in bob.dms()[-1].content


async def test_someone_who_has_left_sees_what_is_shown_and_can_show(room):
    ann, bob = await bob_bluffs(room)
    await ann.slash("poker leave")
    await room.settle()
    await show(bob, "7♥")
    await show(ann, "J♠")
    (record,) = ann.dms()
    assert "Bob shows only 7♥" in record.content and "Ann shows only J♠" in record.content
    assert "You cashed out" in record.content and "Ann: folded, J♠" in shown(bob.dms()[-1])


async def test_nobody_else_may_show_and_nobody_after_the_next_hand(room):
    _, bob = await bob_bluffs(room)
    cat = room.member("Cat")
    await cat.slash("poker join")
    assert "not dealt into" in said(await cat.click("Show some", channel=room.channel))
    await cat.slash("poker leave")
    form = await bob.click("Show some")
    await room.wait(3)
    await room.act("Fold")
    await bob.submit(form, in_dm=True, what=["all"])
    assert "only from their hand's end" in bob.dms()[-1].content
    assert not room.table().last.record.showing_by_choice


async def test_the_history_the_replay_and_phh_keep_what_was_shown_and_no_more(room):
    _, bob = await bob_bluffs(room)
    await show(bob, "7♥")
    await show(bob, "What I threw")
    await room.restart()
    cat, on_show = room.member("Cat"), {"7♥", "K♣", "Q♦"}
    review = (await cat.slash("history", hand="1")).response
    assert cards_in(review) == on_show
    (file,) = (await cat.click("Download PHH", review)).response.attachments
    replayed = replay_phh((await file.read()).decode())
    assert set(CARD.findall(" ".join(transcript(replayed.record, replayed.players)))) == on_show
    first_step = (await cat.click("Step through", review)).response
    assert not cards_in(first_step)
    assert cards_in((await cat.click("Result", first_step)).response) == on_show
    assert "Bob showed 7♥" in said(await cat.slash("history"))


async def test_with_many_hands_on_show_the_text_names_the_players_and_the_picture_has_the_cards(
    room,
):
    members = await room.seat("Ann", "Bob", "Cat")
    await room.act("Fold", "Fold")
    for member in members:
        await member.click("Show cards")
    record = members[0].dms()[-1]
    assert "Cards shown: Bob, Cat and 1 more" in record.content and not CARD.search(record.content)
    review = (await room.member("Dan").slash("history", hand="1")).response
    assert len(cards_in(record)) == len(cards_in(review)) == 15
