"""A private lesson in one game for someone who knows hold'em, as multiple-choice questions."""

from random import Random
from typing import NamedTuple

from discord import ButtonStyle, Interaction

from bot.club.tables.request import TableRequest
from bot.computer.lessons import Choice, Question, Showdown, questions
from bot.computer.thread import work_out
from bot.poker.cards import labels
from bot.poker.games import GAMES, Betting, Game
from bot.poker.moves import Kind
from card_images.canvas import capitalised
from card_images.hand import draw_hand, draw_two_hands
from card_images.scenes import HandScene
from cogs.coach.advice_text import move_words
from cogs.coach.reasons import reason
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import picked, reply
from cogs.common.screens import Button, Drawing, Screen, UnknownControl, control_id, rows
from cogs.common.text import counted, lines
from cogs.practice.commands import Practice
from cogs.tables.welcome import learn_menu
from cogs.tables.wording import half_name, hand_explained, how_to_win, lesson_picture

_HANDS = ("Top hand", "Bottom hand")
_BADUGI_NAMES = "In a **3-card 4**, only three cards count, and the highest is a 4."


class Asked(NamedTuple):
    """A question as it is put to the learner, with its answer."""

    text: str
    picture: Drawing
    cards: str  # in words, for when there is no picture
    options: tuple[str, ...]
    right: int  # its index among the options
    why: str
    rule: str = ""  # repeated only after a wrong answer, to keep the lesson short


def how_it_differs(game: Game) -> str:
    """A list of the ways in which the game differs from no-limit hold'em."""
    times = "once" if game.draws == 1 else "twice" if game.draws == 2 else "three times"
    betting = "Bets have a fixed size, and there" if game.betting is Betting.LIMIT else "There"
    return lines(
        f"- There are no shared cards. You get {game.hand_size} cards that only you see.",
        f"- You **draw** {times}: throw any of your cards, and get as many new ones. "
        "To keep them all is to **stand pat**.",
        f"- {betting} is a round of betting before and after each draw.",
    )


def _introduction(game: Game) -> Screen:
    text = lines(f"### {game.title}, if you know hold'em", how_it_differs(game))
    button = Button("Next: what wins", control_id("lesson-wins", game.key), ButtonStyle.primary)
    return Screen(text, rows([button]))


def _what_wins(game: Game) -> Screen:
    hand_names = _BADUGI_NAMES if game.has_badugi else ""
    text = lines(f"### What wins in {game.title}", how_to_win(game), hand_names)
    start = f"Try {counted(len(questions(game)), 'question')}"
    button = Button(start, control_id("lesson", game.key, 0, 0, False), ButtonStyle.primary)
    return Screen(text, rows([button]), lesson_picture(game))


def _ask_showdown(game: Game, question: Showdown, right: int) -> Asked:
    ranking, better, worse = question
    top, bottom = (worse, better) if right else (better, worse)
    half = f" the **{half_name(game, ranking)}** of the pot" if game.is_split else ""
    why = (
        f"The winner was {hand_explained(ranking, better)}. "
        f"The loser was {hand_explained(ranking, worse)}."
    )
    cards = f"Top: {labels(top)}\nBottom: {labels(bottom)}"
    picture = Drawing(draw_two_hands, (top, bottom))
    return Asked(
        f"Which hand wins{half}?", picture, cards, _HANDS, right, why, ranking.rule_of_thumb
    )


def _ask_choice(question: Choice, right: int) -> Asked:
    verdict, tempting = question
    view, moves = verdict.view, [verdict.advice, tempting]
    assert view.me is not None
    drawn = view.draws_of(1 - view.me)
    did = "" if not drawn else f"drew {drawn[-1]}" if drawn[-1] else "stood pat"
    if not view.drawing:
        bet = f"bets {view.to_call:,} into a pot of {view.pot - view.to_call:,}"
        text = f"The draws are over. Your opponent {did}, and now {bet}."
    else:
        which = (
            "your last draw"
            if view.draws_left == 1
            else f"draw {view.street} of {view.rules.game.draws}"
        )
        text = f"It is {which}." + (f" Your opponent {did}." if did else "")
    ask = "Which cards do you throw?" if verdict.advice.cards else "What do you do?"
    words = [move_words(move, view) for move in (moves[::-1] if right else moves)]
    options = tuple(map(capitalised, words))
    chance = f" Your chance to win was {verdict.chance_to_win:.0%}." * (
        verdict.advice.kind is Kind.FOLD
    )
    why = f"With {labels(view.cards)}, {words[right]}. {reason(verdict, verdict.advice)}{chance}"
    picture = Drawing(draw_hand, HandScene(view.cards, ""))
    return Asked(f"{text} {ask}", picture, labels(view.cards), options, right, why)


def _ask(game: Game, index: int) -> Asked:
    question: Question = questions(game)[index]()
    # The right answer comes first about half the time, and has the same place at every asking.
    right = Random(game.key).sample([0, 1] * 4, 8)[index]
    if isinstance(question, Showdown):
        return _ask_showdown(game, question, right)
    return _ask_choice(question, right)


def _step(game: Game, index: int, score: int, was_right: bool) -> Screen:
    """The screen that says if the last answer was right, then asks question `index` or ends.

    `score` is the number of right answers so far.
    """
    total, answer = len(questions(game)), ""
    if index:
        sign = "✅ **Right.**" if was_right else "❌ **Not quite.**"
        before = _ask(game, index - 1)
        answer = lines(f"{sign} {before.why}", "" if was_right else before.rule)
    if index == total:
        return _ending(game, lines(answer, f"### You got {score} of {total}"))
    asked = _ask(game, index)
    buttons = [
        Button(label, control_id("lesson", game.key, index + 1, score, number == asked.right))
        for number, label in enumerate(asked.options)
    ]
    text = lines(answer, f"### {game.title}: question {index + 1} of {total}", asked.text)
    return Screen(text, rows(buttons), asked.picture, instead_of_picture=asked.cards)


def _ending(game: Game, outcome: str) -> Screen:
    text = lines(
        outcome,
        "Now try it against the computer. Nothing counts, and each turn comes with a hint. A move "
        "that you tap early, such as a draw during the betting, waits for its turn.",
    )
    play = control_id("lesson-practice", game.key)
    again = Button("Start again", control_id("lesson", game.key, 0, 0, False))
    others = learn_menu([each for each in GAMES.values() if each is not game])
    return Screen(
        text, rows([others], [Button("Play a practice hand", play, ButtonStyle.success), again])
    )


def _game(key: str) -> Game:
    if key not in GAMES:
        raise UnknownControl
    return GAMES[key]


class Lessons(Cog):
    def __init__(self, bot: PokerBot, practice: Practice) -> None:
        super().__init__(bot)
        self._practice = practice

    @route("learn")
    async def begin(self, tap: Interaction, key: str) -> None:
        """Start a lesson in a new message, so that the message which offered it stays."""
        await reply(tap, _introduction(_game(key)))

    @route("learn-picked")
    async def begin_picked(self, choice: Interaction) -> None:
        await self.begin(choice, "".join(picked(choice)))

    @route("lesson-wins")
    async def show_what_wins(self, tap: Interaction, key: str) -> None:
        await self.show_panel(tap, _what_wins(_game(key)))

    @route("lesson")
    async def step(
        self, tap: Interaction, key: str, index: int, score: int, was_right: bool
    ) -> None:
        game = _game(key)
        if not 0 <= index <= len(questions(game)):
            raise UnknownControl
        await self.show_panel(tap, await work_out(_step, game, index, score + was_right, was_right))

    @route("lesson-practice")
    async def practise(self, tap: Interaction, key: str) -> None:
        game = _game(key)
        request = TableRequest(game=game.key, betting=game.betting)
        await self._practice.open(tap, request, shows_hints=True)
