"""From an invitation to a first hand, for someone who knows only hold'em."""

import re

import pytest

from bot.club.tables import first_hands
from bot.poker.games import GAMES
from tests.support.discord_room import controls, ends_in, labels, said


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
async def test_each_game_has_a_short_lesson_that_answers_every_tap_with_why(room, game):
    ann = room.member("Ann")
    await ann.select((await ann.slash("help")).response, game.key)
    await ann.click(f"Learn {game.title}", ann.sees()[-1])
    assert "no shared cards" in ann.sees()[-1].content
    await ann.click("Next", ann.sees()[-1])
    lesson = ann.sees()[-1]
    assert game.main_ranking.rule_of_thumb in lesson.content
    assert ("3-card 4" in lesson.content) == game.key.startswith("bad")
    assert game.main_ranking.rule_of_thumb not in lesson.attachments[0].description
    await ann.click("Try", lesson)
    answers = []
    while "Play a practice hand" not in labels(lesson := ann.sees()[-1]):
        assert lesson.flags.ephemeral and len(set(labels(lesson))) == 2
        assert len(re.findall("[♣♦♥♠]", lesson.attachments[0].description)) >= game.hand_size
        await ann.click(labels(lesson)[0], lesson)
        answers.append(ann.sees()[-1].content)
    assert 4 <= len(answers) <= 7 and len(ann.sees()) == 2
    assert {answer[0] for answer in answers} <= {"✅", "❌"}
    assert f"You got {sum('✅' in answer for answer in answers)} of {len(answers)}" in answers[-1]
    assert "chance to win" in answers[-1]
    assert sum(len(answer.split()) for answer in answers) < 450


async def test_a_lesson_ends_in_a_practice_hand_with_hints_showing(room):
    ann = room.member("Ann")
    await ann.click("Learn", (await ann.slash("help")).response)
    await ann.click("Next", ann.sees()[-1])
    await ann.click("Try", ann.sees()[-1])
    await ann.click("Top hand", ann.sees()[-1])
    assert ann.sees()[-1].content.startswith("✅ **Right.** The winner was **9-8-7-5-4")
    await ann.click("Top hand", ann.sees()[-1])
    assert "❌" in ann.sees()[-1].content and "(ace is high)" in ann.sees()[-1].content
    while "Play a practice hand" not in labels(lesson := ann.sees()[-1]):
        await ann.click(labels(lesson)[0], lesson)
    await ann.click("Play", lesson)
    await room.settle()
    assert "Your turn" in ann.dms()[-1].content and "chance to win" in ann.dms()[-1].content


async def test_an_invitation_to_a_mix_offers_its_games(room):
    boss, ann = room.member("Boss", manager=True), room.member("Ann")
    await boss.slash("night schedule", day="tomorrow", time="8am", timezone="UTC", game="rotation")
    await room.settle()
    invitation = ann.find("Going", room.channel)
    (menu,) = (each for each in controls(invitation) if "options" in each)
    assert [each["value"] for each in menu["options"]][-1] == "badeucy"
    await ann.select(invitation, "badeucy")
    assert "Badeucy, if you know hold'em" in ann.sees()[-1].content
    assert "Are you in?" in ann.find("Going", room.channel).content


async def test_the_welcome_and_help_open_on_the_game_that_is_being_played(room):
    ann, _ = await room.seat("Ann", "Bob", games="triple draw, badugi", pause=0)
    await room.act("Fold", "Fold")
    welcome = (await room.member("Cy").click("Join", channel=room.channel)).response
    assert "In Badugi:" in welcome.content and "Learn Badugi" in labels(welcome)
    elsewhere = room.guild.create_text_channel("general")
    assert said(await ann.slash("help", elsewhere)).startswith("**Badugi:**")


async def test_a_first_hand_of_a_game_says_so_and_has_extra_time_once(room, monkeypatch):
    monkeypatch.setattr(first_hands, "MOST_EXTRA_SECONDS", 60)
    ann, _ = await room.seat("Ann", "Bob", games="triple draw, badugi", pause=0)
    await room.restart()
    first = ann.dms()[-1].content
    assert "Your first hand of Triple Draw" in first
    assert f"extra time {ends_in(room.club, 120)}" in first
    await room.act("Raise", "Raise")
    second = ann.dms()[-1].content
    assert "first hand" not in second and ends_in(room.club, 60) in second
    await room.act("Fold")
    assert "first hand" not in ann.dms()[-1].content
    await room.act("Fold")
    assert "Your first hand of Badugi" in ann.dms()[-1].content
