import re

from tests.support.discord_room import Member, labels, said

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


async def test_the_coach_sets_each_decision_beside_the_solvers_and_picks_the_worst(room):
    ann, bob = await dealt(room)
    await room.act("Raise", "Call", "Stand pat", "Draw 1", "Bet", "Fold")
    page = await coach(room, ann)
    assert page.flags.ephemeral
    verdict, before, first_draw = page.content.split("### ")
    assert (
        "Most worth a second look:** after the first draw" in verdict
        and "You chose to fold" in verdict
    )
    assert "✅ You: raise to 20\nSolver: **raise to 20**" in before
    assert "5 to win 15: a call needs 25%" in before
    assert "You: throw K♠\n-# Makes `7` 44% · `8` 60%" in first_draw
    assert "Bob bets 10\n🔍 You: fold" in first_draw and "approximate" in first_draw
    assert cards_in(page.content) == {"K♠", "7♥", "4♦", "3♣", "2♠", "Q♦"}
    assert cards_in((await coach(room, bob)).content) == {"J♠", "J♥", "9♦", "8♣", "6♠"}


async def test_the_coach_says_when_its_advice_is_a_rule_of_thumb(room):
    ann, _ = await dealt(room, game="badeucy")
    await room.act("Raise", "Fold")
    text = (await coach(room, ann)).content
    assert "No decision here needs a second look" in text
    assert "Rule of thumb: **raise to 20**" in text and "Solver:" not in text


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


async def test_a_hint_gives_the_solvers_chances(room):
    ann, _ = await dealt(room, practice=True)
    assert re.search(r"Solver: \*\*raise to 20\*\* \d+%", said(await ann.click("Hint")))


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
