"""The odds in words. A line of figures fits a phone's chat, about 38 characters."""

from collections.abc import Iterator, Sequence

from bot.computer.draws import guides_for, natural_draws, without
from bot.computer.guides.badugi import BadugiGuide
from bot.computer.guides.guide import DrawGuide, Target
from bot.computer.guides.low import LowGuide
from bot.computer.odds import DrawOdds, odds, reachable, targets_of
from bot.computer.pot_shares import DEALS, pot_shares
from bot.computer.typed_hands import TypedHand, read_hand, read_hands
from bot.errors import Malformed
from bot.poker.cards import Cards, label, rank_label, rank_of
from bot.poker.five_card_hands import FiveCardHands
from bot.poker.games import Game, Rules
from cogs.common.text import counted, dotted, lines

_PHONE_LINE = 38


def odds_text(typed: str, draws: int, rules: Rules) -> str:
    game = rules.game
    hand = read_hand(typed, game)
    rows = odds(hand.cards, draws, rules, hand.has_suits)
    return lines(_named(hand, game), _stage(draws, game), *_odds_lines(hand, rows, draws, rules))


def pot_shares_text(typed: str, against: str, draws: int, rules: Rules) -> str:
    game = rules.game
    hand, opponent = read_hands([typed, against], game)
    if game.is_split and not hand.has_suits:
        raise Malformed(f"Give the suits of both hands: in {game.title} they decide half the pot.")
    theirs, rows = pot_shares(
        hand.cards, opponent.cards, draws, rules, hand.has_suits, opponent.is_pat
    )
    shares = [
        lines(_discard(thrown, hand), f"You {percent(share)} · they {percent(1 - share)}")
        for thrown, share, _ in rows
    ]
    notes = [
        "" if opponent.is_pat else "They make the usual draw that does best against your cards.",
        _later_draws(game) if draws > 1 else "",
        "Nobody folds, and a tie shares the pot.",
        "Every deal is counted."
        if all(row.is_exact for row in rows)
        else f"From {DEALS:,} deals, so within about a point.",
        "" if hand.has_suits else _without_suits(game),
    ]
    return lines(
        _named(hand, game),
        f"against {_named(opponent, game)}",
        _stage(draws, game),
        f"\nThey throw {_shown(theirs, opponent)}." if theirs else "\nThey stand pat.",
        "Each hand's share of the pot:",
        *shares,
        _small_print(notes),
    )


def _later_draws(game: Game) -> str:
    """The small print that says how the odds assume that each hand plays its later draws."""
    guide = guides_for(game)[0]
    assert isinstance(guide, LowGuide | BadugiGuide), "only lowball has a second draw"
    heights = (
        guide.usual,
        guide.highest_pat_rank(draws_left=2),
        guide.highest_pat_rank(draws_left=1),
    )
    usual, early, last = (rank_label(guide.ranking.hand_type.rank_at(h)) for h in heights)
    if isinstance(guide, BadugiGuide):
        made = "badugi"
        differing = "ranks and suits"
    else:
        made = "low"
        differing = "ranks, in as many suits as it can" if game.is_split else "ranks"
    return (
        "A hand that stands pat now stays pat. At later draws a hand stands on any "
        f"{early} {made} or better ({last} at the last draw), or else keeps its lowest cards "
        f"up to {usual}, of different {differing}."
    )


def _shown(cards: Cards, hand: TypedHand) -> str:
    """Some of a hand's cards as they were typed: with suits or without, and `x` if unnamed."""
    typed = without(cards, hand.unnamed)
    parts = [label(card) if hand.has_suits else rank_label(rank_of(card)) for card in typed]
    return (" " if hand.has_suits else "-").join(parts + ["x"] * (len(cards) - len(typed)))


def _named(hand: TypedHand, game: Game) -> str:
    if hand.unnamed:
        return f"**{_shown(hand.cards, hand)}**"
    rankings = game.rankings if hand.has_suits else game.rankings[:1]
    cards = hand.cards
    names = [
        ranking.warning(cards) if ranking.counts_against(cards) else ranking.short_name(cards)
        for ranking in rankings
    ]
    typical = "a typical pat hand with those top cards" if hand.is_pat else ""
    return dotted(f"**{_shown(hand.cards, hand)}**", *names, typical)


def _stage(draws: int, game: Game) -> str:
    return dotted(game.title, f"{counted(draws, 'draw')} left")


def _discard(thrown: Cards, hand: TypedHand) -> str:
    if not thrown:
        return "**Stand pat**"
    kept = without(hand.cards, thrown)
    throw = f"**Throw {_shown(thrown, hand)}**"
    return f"{throw}, keep {_shown(kept, hand)}" if kept else throw


def _odds_lines(hand: TypedHand, rows: list[DrawOdds], draws: int, rules: Rules) -> Iterator[str]:
    game = rules.game
    usual = [(), *natural_draws(hand.cards, rules, hand.has_suits)]
    targets = targets_of(game, hand.has_suits)
    worst = max(guides_for(game)[0].targets, key=lambda target: target.level)
    nothing = f"`{worst.label}` 0%"
    yield "\nYour chance of each hand, or better:"
    for thrown, chances in rows:
        yield _discard(thrown, hand) + (" now" if not thrown and draws > 1 else "")
        best_for = [
            f"`{target.label}`"
            for index, (_, target) in enumerate(targets)
            if all(chances[index] > row.chances[index] for row in rows if row.thrown != thrown)
        ]
        if best_for and thrown not in usual:
            yield f"-# Unusual, and best only for {', '.join(best_for)}"
        yield from _on_phone_lines(_figures(targets, chances)) or [nothing]
    halves = f"Plain numbers are lows, for the {game.main_ranking.label} half of the pot."
    yield _small_print(
        [
            halves if game.is_split else "",
            "Each figure assumes that later draws aim at that hand." if draws > 1 else "",
            "Thrown cards are dead, and nothing is reshuffled.",
            "" if hand.has_suits else _without_suits(game),
        ]
    )


def percent(chance: float) -> str:
    """A whole percentage, unless rounding would make the chance look impossible or certain."""
    if 0 < chance < 0.01:
        return f"{chance:.1%}" if chance >= 0.001 else "<0.1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _figures(targets: Sequence[tuple[DrawGuide, Target]], chances: Sequence[float]) -> list[str]:
    return [f"`{target.label}` {percent(chance)}" for target, chance in reachable(targets, chances)]


def _on_phone_lines(parts: list[str]) -> list[str]:
    """Join the parts into lines that each fit a phone's screen."""
    filled: list[str] = []
    for part in parts:
        if filled and len(dotted(filled[-1], part).replace("`", "")) <= _PHONE_LINE:
            filled[-1] = dotted(filled[-1], part)
        else:
            filled.append(part)
    return filled


def _without_suits(game: Game) -> str:
    """The small print that says what is assumed of a hand that was typed without suits."""
    hands = game.main_ranking.hand_type
    if not isinstance(hands, FiveCardHands):
        return "With no suits typed, the cards that you named are taken to be of different suits."
    left_out = ["flushes"] if hands.straights_and_flushes else []
    if game.is_split:
        left_out.append("the badugi half")
    return f"With no suits typed, this leaves out {' and '.join(left_out)}." if left_out else ""


def _small_print(notes: list[str]) -> str:
    return "-# " + " ".join(filter(None, notes))
