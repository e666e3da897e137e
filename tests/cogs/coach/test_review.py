import re

from tests.support.discord_room import Member, labels, said
from tests.support.solo_play import play_hand

ANN, BOB = "Ks 7h 4d 3c 2s", "Js Jh 9d 8c 6s"


def cards_in(text):
    return set(re.findall(r"(?:10|[2-9TJQKA])[♣♦♥♠]", text))


async def dealt(room, **options):
    """Ann has the button."""
    ann, bob = await room.seat("Ann", "Bob", deal=False, pause=600, **options)
    room.rng.stack(BOB, ANN, then="As Qd")
    await ann.click("Deal")
    return ann, bob


async def coach(room, member):
    await member.click("Review", channel=room.channel)
    await member.click("Coach", member.sees()[-1])
    return member.sees()[-1]


async def test_the_coach_gives_each_decision_its_chance_price_reason_and_costs(room):
    ann, bob = await dealt(room)
    await room.act("Raise", "Call", "Stand pat", "Draw 1", "Bet", "Fold")
    page = await coach(room, ann)
    assert page.flags.ephemeral
    text = f"{page.content}\n{said(await ann.click('Later', page))}"
    worst, before, first_draw = text.split("### ")
    assert "Most worth a second look:** after the first draw" in worst
    assert re.search(r"You chose to fold, which cost \d\.\d big blinds", worst)
    assert "✅ You: raise to 20\nSolver: **raise to 20**" in before
    assert "your one-card draw to 7-4-3-2 is ahead of their likely hands" in before
    assert re.search(r"chance to win is \*\*[67]\d%\*\*. Calling 5 to win 15 needs 25%", before)
    assert "Big blinds lost against the best move: raise to 20 (0), call 5 (" in before
    assert "Against one opponent who stood pat, keeping 7-4-3-2 does best" in first_draw
    assert (
        "It ends as 7 low or better 44% of the time" in first_draw
        and "Bob bets 10\n🔍 You: fold" in first_draw
    )
    assert cards_in(text) == {"K♠", "7♥", "4♦", "3♣", "2♠", "Q♦"}
    assert cards_in((await coach(room, bob)).content) == {"J♠", "J♥", "9♦", "8♣", "6♠"}


async def test_the_coach_says_when_its_advice_is_a_rule_of_thumb(room):
    ann, _ = await dealt(room, game="badeucy")
    await room.act("Raise", "Fold")
    text = (await coach(room, ann)).content
    assert "No decision here was a clear mistake" in text and "chance to win" in text
    assert "Rule of thumb: **raise to 20**" in text and "Solver:" not in text


async def test_the_size_of_a_bet_is_judged(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, pause=600, game="single-draw")
    room.rng.stack(BOB, "9s 4h 2d Kc Qs")
    await ann.click("Deal")
    await room.act("All-in", "All-in", "Fold")
    assert "🔍 You: raise to 1,000" in (await coach(room, ann)).content


async def test_a_hint_is_in_the_hands_message_until_the_move_and_names_the_buttons_card(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, practice=True)
    room.rng.stack(BOB, "7s 5d 4s 4c 2h")
    await ann.click("Deal")
    await room.act("Call", "Check", "Draw")
    await ann.click("Hint")
    await ann.click("7♠")
    (message,) = ann.dms()
    (ready,) = (label for label in labels(message) if "throw" in label)
    assert f"**{ready.partition(': ')[2]}**" in message.content
    await ann.click(ready)
    assert "chance to win" not in ann.dms()[-1].content


async def test_one_tap_after_practice_gives_the_five_worst_decisions(room):
    ann = room.member("Ann")
    await ann.slash("practice")
    for _ in range(6):
        room.rng.stack("7d 5d 4h 3c 2c", "Ks Kh Qd Qc Js")
        await play_hand(ann, "Raise", "Bet")
    await ann.click("Leave")
    listing = (await ann.click("My decisions")).response
    costs = [float(cost) for cost in re.findall(r"which cost ([\d.]+) big", listing.content)]
    assert len(costs) == 5 and costs == sorted(costs, reverse=True) and listing.flags.ephemeral
    label = labels(listing)[0]
    opened = said(await ann.click(label, listing))
    assert f"#{label.split()[1]}**" in opened and f"which cost {costs[0]} big blinds" in opened


async def test_the_recap_gives_each_player_only_their_own_decisions(room):
    ann, _ = await dealt(room)
    await room.act("Fold")
    await ann.slash("poker close")
    own = said(await ann.click("My decisions", channel=room.channel))
    assert "of your 1 decision in 1 hand" in own and cards_in(own) == cards_in("K♠7♥4♦3♣2♠")
    stranger = await room.member("Cy").click("My decisions", channel=room.channel)
    assert "You were not dealt into any hand" in said(stranger)


async def test_a_time_out_is_not_coached(room):
    ann, _ = await dealt(room)
    await room.wait(200)
    assert "You made no decision in this hand." in (await coach(room, ann)).content


async def test_someone_who_was_not_dealt_in_is_offered_no_coach(room):
    await dealt(room)
    await room.act("Fold")
    await (cy := room.member("Cy")).click("Review", channel=room.channel)
    assert labels(cy.sees()[-1]) == ["Step through", "Download PHH"]


async def test_the_coach_waits_for_the_end_of_a_hand_that_counts(room):
    ann, _ = await dealt(room)
    await room.act("Fold")
    await ann.click("Review", channel=room.channel)
    review = ann.sees()[-1]
    await room.wait(601)
    assert "The coach waits until your hand is over" in said(await ann.click("Coach", review))


async def test_a_hint_at_a_practice_table_waits_for_a_hand_that_counts_elsewhere(room):
    ann, bob = await dealt(room, practice=True)
    prompt = ann.find("Hint")
    elsewhere = room.env.create_guild("Elsewhere")
    lounge = elsewhere.create_text_channel("lounge")
    abroad = [Member(room, elsewhere.add_member(member.actor.user)) for member in (ann, bob)]
    await abroad[0].slash("poker open", lounge)
    for member in abroad:
        await member.click("Join", channel=lounge)
    await abroad[0].click("Deal", channel=lounge)
    assert "A hint waits" in said(await ann.click("Hint", prompt))
