"""Why the coach advises a move, in a sentence about the player's own cards."""

from math import inf

from bot.computer.coach import Verdict
from bot.computer.draws import guides_for, usual_discard, without
from bot.computer.odds import chances_keeping, targets_of
from bot.poker.cards import Cards, rank_of
from bot.poker.moves import CALL, Kind, Move
from bot.poker.naming import dashed
from bot.poker.view import View
from cogs.coach.odds_text import percent

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
# How far above an even share of the pot a hand must be for a check to be called a slow play.
_WELL_AHEAD = 0.2
# How near to an even share of the pot a hand must be to be called neither ahead nor behind.
_ABOUT_EVEN = 0.02
NEGLIGIBLE_COST = 0.05  # big blinds


def reason(verdict: Verdict, move: Move) -> str:
    view = verdict.view
    if move.kind is Kind.DRAW and move.cards:
        return _reason_to_draw(view, without(view.cards, move.cards))
    hand = _own_hand(view, as_it_stands=move.kind is Kind.DRAW)
    if move in verdict.bluffs:
        how = "stand pat to look strong, and then bet" if view.drawing else "bet"
        return f"That is a bluff: {hand} can hardly win a showdown, so you {how} to make them fold."
    return f"{_opponents(view)}, {hand} {_how_it_stands(verdict, move.kind)}."


def _how_it_stands(verdict: Verdict, kind: Kind) -> str:
    """The end of a sentence about the player's hand, which says why this kind of move suits it."""
    view = verdict.view
    edge = verdict.chance_to_win - 1 / len(view.live)
    has_price = bool(view.to_call) and verdict.chance_to_win >= view.pot_odds
    if kind is Kind.DRAW:
        return "does better as it is than after a draw"
    # The chance to win counts those who are yet to act, though most of them will fold.
    if not view.street and len(view.live) > 2 and kind is not Kind.CHECK and not verdict.costs:
        strength = {Kind.RAISE: "strong enough to raise", Kind.CALL: "worth a call"}
        return f"is {strength.get(kind, 'too weak to play')} from this seat"
    standing = "is about even" if edge > -_ABOUT_EVEN else "is behind"
    if kind is Kind.RAISE and edge > _ABOUT_EVEN:
        return "is ahead of their likely hands, so a bigger pot pays"
    if kind is Kind.RAISE:
        hope = "it can improve, and a bet may win at once" if view.draws_left else "better may fold"
        return f"{standing}, but {hope}"
    if kind is Kind.CHECK and edge > _WELL_AHEAD:
        return "is ahead, but few worse hands would call, and a check may draw a bet"
    if kind is Kind.CHECK:
        ahead = f"is not far enough ahead to {'raise' if view.price else 'bet'}"
        return ahead if edge > _ABOUT_EVEN else f"{standing}, and a check is free"
    if kind is Kind.CALL and has_price:
        return "wins often enough for this price, but gains too little from a raise"
    if kind is Kind.CALL and view.draws_left:
        return "is short of the price, but wins more bets when it improves"
    if kind is Kind.CALL:
        return "beats only a bluff, but always folding it would let every bluff win"
    if verdict.costs and verdict.costs.get(CALL, inf) < NEGLIGIBLE_COST:
        return "is a close decision, and calling does about as well as folding"
    if has_price and view.draws_left:
        return "wins often enough for this price, but loses too much to the bets that follow"
    if has_price:
        return "seems to have the price, but a call would too often meet a better hand or a raise"
    return "wins too seldom for this price"


def _reason_to_draw(view: View, kept: Cards) -> str:
    keeping = f"keeping {dashed(map(rank_of, kept))}" if kept else "keeping nothing"
    best = f"{_opponents(view)}, {keeping} does best"
    chances = chances_keeping(kept, view.cards, view.draws_left, view.rules, view.dead_cards)
    pairs = list(zip(targets_of(view.rules.game), chances, strict=True))
    made = []
    for guide in guides_for(view.rules.game):
        own = [(target.label, chance) for (each, target), chance in pairs if each is guide]
        # The chance that is nearest to even says the most about a draw.
        label, chance = min(own, key=lambda pair: abs(pair[1] - 0.5))
        made += [f"{_or_better(label)} {percent(chance)} of the time"] if 0 < chance < 1 else []
    return f"{best}. It ends as {', and as '.join(made)}." if made else f"{best}."


def _or_better(target: str) -> str:
    if target == "any badugi":
        return "a four-card badugi"
    return f"{target} low or better" if target.isdigit() else f"{target} or better"


def _own_hand(view: View, as_it_stands: bool) -> str:
    """The player's hand in words, such as "your 8-6 low" or "your one-card draw to 7-4-3-2".

    With `as_it_stands`, the hand is named as it is now, and never as a draw.
    """
    rules, cards = view.rules, view.cards
    may_draw = view.draws_left and not as_it_stands
    thrown = usual_discard(cards, view.draws_left, rules) if may_draw else ()
    kept = without(cards, thrown)
    if not rules.game.main_ranking.low_wins:
        return f"your hand ({rules.game.main_ranking.short_name(cards)})"
    if not thrown:
        return "your " + " with ".join(each.short_name(cards) for each in rules.game.rankings)
    to = f" to {dashed(map(rank_of, kept))}" if kept else ""
    return f"your {_COUNTS[len(thrown)]}-card draw{to}"


def _opponents(view: View) -> str:
    """What is known of the opponents, such as "Against one opponent who stood pat"."""
    others = [player for player in view.live if player != view.me]
    who = "one opponent" if len(others) == 1 else f"{_COUNTS[len(others)]} opponents"
    drawn = [draws[-1] for player in others if (draws := view.draws_of(player))]
    if drawn:
        fewest = f"drew {_COUNTS[min(drawn)]}" if min(drawn) else "stood pat"
        return (
            f"Against {who} who {fewest}"
            if len(others) == 1
            else f"Against {who}, one of whom {fewest}"
        )
    raises = sum(each.kind is Kind.RAISE and each.player in others for each in view.log)
    return f"Against {who}" + (
        "" if not raises else " after a raise" if raises == 1 else " after a reraise"
    )
