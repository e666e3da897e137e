"""Why the coach advises a move, in a sentence about the player's own cards."""

from bot.computer.coach import Verdict
from bot.computer.draws import guides_for, usual_discard, without
from bot.computer.odds import chances_keeping, targets_of
from bot.poker.cards import Cards, rank_of
from bot.poker.moves import Kind, Move
from bot.poker.naming import dashed
from bot.poker.view import View
from cogs.coach.odds_text import percent

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
# How far above an even share of the pot a hand must be for a check to be called a slow play.
_WELL_AHEAD = 0.2


def reason(verdict: Verdict, move: Move) -> str:
    view = verdict.view
    if move.kind is Kind.DRAW and move.cards:
        return _reason_to_draw(view, without(view.cards, move.cards))
    hand, against = _own_hand(view, as_it_stands=move.kind is Kind.DRAW), _opponents(view)
    if move in verdict.bluffs:
        how = "you stand pat so as to look strong, and bet" if view.drawing else "you bet"
        return f"That is a bluff. {hand} can hardly win a showdown, so {how} to make them fold."
    edge = verdict.chance_to_win - 1 / len(view.live)
    return f"{hand} {_how_it_stands(verdict, move.kind, edge).format(against=against)}."


def _how_it_stands(verdict: Verdict, kind: Kind, edge: float) -> str:
    view = verdict.view
    has_price = verdict.chance_to_win >= view.pot_odds if view.to_call else False
    if kind is Kind.DRAW:
        return "does better as it is than after a draw, {against}"
    if kind is Kind.RAISE and edge > 0:
        return "is ahead {against}, so a bigger pot pays"
    if kind is Kind.RAISE:
        later = " and it can still improve" if view.draws_left else " with a better hand"
        return "is not ahead {against}, but they may fold" + later
    if kind is Kind.CHECK and edge > _WELL_AHEAD:
        return "is ahead {against}, but few worse hands would call, and a check may draw a bet"
    if kind is Kind.CHECK:
        return "is not far enough ahead {against} to bet"
    if kind is Kind.CALL and has_price:
        return "wins often enough for this price {against}, but gains too little from a raise"
    if kind is Kind.CALL and view.draws_left:
        return "is short of the price {against}, but wins more bets when it improves"
    if kind is Kind.CALL:
        return "beats only a bluff {against}, but always folding it would let every bluff win"
    if has_price and view.draws_left:
        return "has the price of this call {against}, but loses too much to the bets that follow"
    if has_price:
        return "has the price {against}, but someone yet to act may raise"
    return "wins too seldom for this price, {against}"


def _reason_to_draw(view: View, kept: Cards) -> str:
    keeping = f"Keeping {dashed(map(rank_of, kept))}" if kept else "Keeping nothing"
    best = f"{keeping} does best {_opponents(view)}"
    chances = chances_keeping(kept, view.cards, view.draws_left, view.rules, view.dead_cards)
    pairs = list(zip(targets_of(view.rules.game), chances, strict=True))
    made = []
    for guide in guides_for(view.rules.game):
        own = [(target.label, chance) for (each, target), chance in pairs if each is guide]
        # The chance that is nearest to even says the most about a draw.
        label, chance = min(own, key=lambda pair: abs(pair[1] - 0.5))
        made += [f"{_or_better(label)} {percent(chance)} of the time"] if 0 < chance < 1 else []
    return f"{best}. It makes {', and '.join(made)}." if made else f"{best}."


def _or_better(target: str) -> str:
    if target.startswith("any"):
        return target
    return f"{target} low or better" if target.isdigit() else f"{target} or better"


def _own_hand(view: View, as_it_stands: bool) -> str:
    """Such as "Your 8-6 low", or "Your one-card draw to 7-4-3-2"."""
    rules, cards = view.rules, view.cards
    may_draw = view.draws_left and not as_it_stands
    thrown = usual_discard(cards, view.draws_left, rules) if may_draw else ()
    kept = without(cards, thrown)
    if not thrown or not rules.game.main_ranking.low_wins:
        return "Your " + " with ".join(each.short_name(cards) for each in rules.game.rankings)
    to = f" to {dashed(map(rank_of, kept))}" if kept else ""
    return f"Your {_COUNTS[len(thrown)]}-card draw{to}"


def _opponents(view: View) -> str:
    """What is known of them, such as "against one opponent who stood pat"."""
    others = [player for player in view.live if player != view.me]
    who = "one opponent" if len(others) == 1 else f"{_COUNTS[len(others)]} opponents"
    drawn = [draws[-1] for player in others if (draws := view.draws_of(player))]
    if drawn:
        fewest = f"drew {_COUNTS[min(drawn)]}" if min(drawn) else "stood pat"
        return (
            f"against {who} who {fewest}"
            if len(others) == 1
            else f"against {who}, one of whom {fewest}"
        )
    raises = sum(each.kind is Kind.RAISE and each.player in others for each in view.log)
    return f"against {who}" + (
        "" if not raises else " after a raise" if raises == 1 else " after a reraise"
    )
