"""Cards that are shown by choice, in a record and in PHH."""

import random

import pytest

from bot.poker.cards import UNKNOWN
from bot.poker.games import GAMES
from bot.poker.phh import write_phh
from bot.poker.phh.reader import replay_phh
from bot.poker.record import Record
from tests.poker.play import deal, play, random_hand, random_setup


def on_show(record):
    players = range(len(record.dealt))
    return [(record.cards_on_show(p), record.discards_on_show(p)) for p in players]


@pytest.mark.parametrize("key", GAMES)
def test_a_spectator_and_a_history_have_exactly_what_was_chosen(key):
    rng, game = random.Random(key), GAMES[key]
    for _ in range(25):
        record = Record.of(random_hand(rng, random_setup(rng, key, game.betting)))
        players = range(len(record.dealt))
        cards = [set(record.shown.get(player, ())) for player in players]
        thrown = [() for _ in players]
        for player in rng.choices(players, k=6):
            if rng.random() < 0.3:
                record = record.showing_discards(player)
                own = (swap.thrown for swap in record.swaps if swap.player == player)
                thrown[player] = tuple(game.ordered(each) for each in own if each)
            else:
                chosen = tuple(rng.sample(record.final_cards(player), rng.choice([1, 3])))
                record = record.showing(player, chosen)
                cards[player].update(chosen)
        public = record.seen_by(None)
        assert on_show(public) == list(zip(map(game.ordered, cards), thrown, strict=True))
        assert set(public.shown) == {p for p in players if len(cards[p]) == game.hand_size}
        assert {card for each in public.dealt for card in each} == {UNKNOWN}
        for written in public, record:
            replayed = replay_phh(write_phh(written, "abcdefg"[: len(players)])).record
            assert (on_show(replayed), replayed.result.stacks) == (
                on_show(public),
                record.result.stacks,
            )


@pytest.mark.parametrize("comment", ["p2 shows As", "p7 shows 7c", "p1 shows discards 7c"])
def test_a_comment_that_cannot_be_true_is_passed_over(comment):
    text = write_phh(Record.of(play(deal([500] * 2), "fold")), "ab")
    text = text.replace('"p2 f",', f'"p2 f", "# {comment}",')
    assert comment in text and not replay_phh(text).record.showing_by_choice
