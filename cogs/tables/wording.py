"""A table's game, rules and state of play, in words."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from bot.club.tables.options import Mix, TableOptions, Variant
from bot.club.tables.rotation import DealtIn
from bot.club.tables.state import Chips, Hold, Outcome
from bot.club.tables.view import TableView
from bot.poker.cards import Cards
from bot.poker.games import GAMES, Betting, Game, HouseRules, Rules
from bot.poker.narration import street_name
from bot.poker.ranking import Ranking
from bot.poker.setup import KILL_MULTIPLE, Setup
from bot.poker.view import View
from card_images.lessons import draw_game_lesson
from cogs.common.screens import Drawing
from cogs.common.text import counted, dotted, lines, timestamp
from cogs.game_settings.table_settings import MIX_WORDS

# From a player's id to their name, made safe for a message.
Names: TypeAlias = Callable[[int], str]
_SPLIT = "The pot has two halves. Your same cards play for both, and can win both."
_DEALT_IN = {
    DealtIn.NEXT: "You play from the next hand, and owe no blind.",
    DealtIn.NEXT_IN_SMALL_BLIND: "You play from the next hand, in the small blind.",
    DealtIn.NEXT_IN_BIG_BLIND: "You play from the next hand, in the big blind.",
    DealtIn.NEXT_POSTING: "You play from the next hand, and post the big blind that you missed.",
    DealtIn.AFTER_BUTTON: "You play once the dealer button has passed you, and owe no blind.",
    DealtIn.AFTER_BUTTON_POSTING: (
        "You play once the dealer button has passed you, and post the big blind that you missed."
    ),
    DealtIn.AT_BIG_BLIND: "You play when the big blind reaches you.",
}


def variant_title(variant: Variant) -> str:
    return f"{variant.betting.capitalize()} {GAMES[variant.game].title}"


def _stakes(rules: Rules) -> str:
    """The stakes, as in "10/20": the small and big bets in a limit game, or else the blinds."""
    if rules.betting is Betting.LIMIT:
        return f"{rules.small_bet:,}/{rules.big_bet:,}"
    return f"{rules.small_blind:,}/{rules.big_blind:,}"


def stakes(options: TableOptions) -> str:
    return " and ".join(dict.fromkeys(_stakes(options.rules(each)) for each in options.variants))


def game_title(rules: Rules) -> str:
    """The betting, game and stakes, such as "Limit Triple Draw 10/20"."""
    return f"{variant_title(Variant(rules.game_key, rules.betting))} {_stakes(rules)}"


def kill_stakes(rules: Rules) -> str:
    return f"{KILL_MULTIPLE * rules.small_bet:,}/{KILL_MULTIPLE * rules.big_bet:,}"


def hand_title(setup: Setup) -> str:
    """The game's title, or for a kill pot a title such as "Kill pot: Triple Draw 20/40"."""
    if setup.killer is None:
        return game_title(setup.rules)
    return f"Kill pot: {setup.rules.game.title} {kill_stakes(setup.rules)}"


def how_to_win(game: Game) -> str:
    if not game.is_split:
        return game.main_ranking.rule_of_thumb
    return lines(_SPLIT, *(_rule(game, ranking) for ranking in game.rankings))


def half_name(game: Game, ranking: Ranking) -> str:
    return "low half" if ranking is game.main_ranking else "badugi half"


def _rule(game: Game, ranking: Ranking) -> str:
    half = f"**The {half_name(game, ranking)}:** " if game.is_split else ""
    return f"- {half}{ranking.rule_of_thumb}"


def hand_explained(ranking: Ranking, cards: Cards) -> str:
    name, warning = f"**{ranking.full_name(cards)}**", ranking.warning(cards)
    if ranking.counts_against(cards):
        return f"{name}, which counts against it"
    return f"{name} ({warning})" if warning else name


def rules_with_example(game: Game, cards: Cards) -> str:
    """The game's rule for which hand wins, with the player's own cards as an example."""
    rules = [f"📖 **{game.title}**" + (f": {_SPLIT}" if game.is_split else "")]
    for ranking in game.rankings:
        example = f" You have {hand_explained(ranking, cards)}." if cards else ""
        rules.append(_rule(game, ranking) + example)
    return lines(*rules)


def lesson_picture(game: Game) -> Drawing:
    return Drawing(draw_game_lesson, game.key)


def with_mix(mix: Mix, games: str) -> str:
    return f"{MIX_WORDS[mix].capitalize()}: {games}" if mix in MIX_WORDS else games


def game_notice(view: TableView, hand: View) -> str:
    """A line on which hand wins, in a player's first hand of a game, or else "".

    It is also given during the first betting round after the table's game has changed.
    """
    if view.mine and view.mine.is_new_to_game:
        return f"🆕 **Your first hand of {hand.rules.game.title}.** {hand.rules.game.what_wins}."
    if not view.new_game or hand.street:
        return ""
    game = hand.rules.game
    return f"🔄 **New game: {hand.rules.betting} {game.title}.** {game.what_wins}."


def reminder(view: TableView) -> str:
    """A reminder of which hand wins, for a mixed game's small print if `game_notice` is empty."""
    if not view.hand or view.options.mix is Mix.NONE or game_notice(view, view.hand):
        return ""
    return view.rules.game.what_wins


def house_rules(rules: Rules) -> Iterator[str]:
    """Each rule that is not the default."""
    house, usual, is_limit = rules.house, HouseRules(), rules.betting is Betting.LIMIT
    if not rules.small_blind:
        yield "no small blind"
    elif is_limit and rules.small_blind != rules.big_blind // 2:
        yield f"small blind {rules.small_blind:,}"
    if house.third_blind:
        yield "third blind"
    if rules.ante:
        yield f"{'big-blind ante' if rules.big_blind_ante else 'ante'} {rules.ante:,}"
    if is_limit and house.max_raises != usual.max_raises:
        yield f"{house.max_raises} raises a round"
    if is_limit and house.uncapped_heads_up:
        yield "no cap heads-up"
    if house.no_limp:
        yield "first in must raise"
    if rules.max_draw < rules.game.hand_size:
        yield f"draw at most {rules.max_draw}"
    if rules.has_kill:
        yield "kill pots"
    if rules.has_wheel_bonus:
        yield "wheel bonus"


def describe_games(options: TableOptions) -> str:
    return with_mix(options.mix, ", ".join(game_title(options.rules(v)) for v in options.variants))


def describe_options(options: TableOptions, with_buy_in: bool = True) -> str:
    """The table's settings on one line: games, house rules, seats, timing, buy-in and rebuys."""
    every = [options.rules(variant) for variant in options.variants]
    return dotted(
        describe_games(options),
        *dict.fromkeys(rule for rules in every for rule in house_rules(rules)),
        f"{options.seats} seats",
        f"{options.clock} s a turn",
        f"{options.pause} s between hands",
        f"buy-in {options.buy_in:,}" if with_buy_in else "",
        _rebuy_cap(options),
    )


def _rebuy_cap(options: TableOptions) -> str:
    if options.max_rebuys is None:
        return ""
    return f"at most {counted(options.max_rebuys, 'rebuy')}" if options.max_rebuys else "no rebuys"


def small_print(view: TableView) -> str:
    mix = MIX_WORDS.get(view.options.mix)
    return dotted(
        reminder(view), *house_rules(view.rules), mix, _rebuy_cap(view.options), standing(view)
    )


def standing(view: TableView) -> str:
    if view.chips is Chips.PRACTICE:
        return "practice chips: nothing counts"
    if view.chips is Chips.TOURNAMENT:
        return "tournament chips"
    return "counts for the season" if view.counts else "does not count for the season"


def phase(hand: View) -> str:
    name = street_name(hand.street, hand.rules.game.draws)
    if hand.drawing or not hand.street:
        return name
    return "After the draw" if hand.rules.game.draws == 1 else f"After the {name.lower()}"


def describe_outcome(outcome: Outcome) -> str:
    if outcome.kind == "night":
        return f"Your night: **{outcome.chips:+,}**."
    if outcome.kind == "cancelled":
        return "The tournament is cancelled, and your buy-in refunded."
    if not outcome.finish:
        return "You are out. Your place is posted at your table when the other hands end."
    if outcome.may_reenter:
        return "You are out, but for now you can **Re-enter** in the tournament's channel."
    won = f", and take **{outcome.chips:,}** chips" if outcome.chips else ""
    return f"You finish in place **{outcome.finish}** of {outcome.entrants}{won}."


def describe_dealt_in(when: DealtIn | None) -> str:
    return _DEALT_IN[when] if when else ""


def draw_counts(draws: tuple[int, ...]) -> str:
    """A player's draws, such as "2→1→pat". With no spaces, a line never wraps inside it."""
    return "→".join(str(count) if count else "pat" for count in draws)


def _pause_in_hand(view: TableView) -> str:
    if ends_at := view.pause_ends_at:
        return f"⏸ The clock runs again {timestamp(ends_at)}, or when anyone in the hand resumes."
    if view.hand and view.held is Hold.TOURNAMENT_PAUSED:
        return (
            "⏸ The tournament is paused, so the clock is stopped. "
            f"`/tournament lobby` in <#{view.channel}> says until when, and can resume it."
        )
    return ""


def _roll_call(view: TableView, names: Names) -> str:
    if not view.roll_call:
        return ""
    awaited = view.roll_call.awaited
    who = [names(seat.player) for seat in view.seats if seat.player in awaited]
    if elsewhere := len(awaited) - len(who):
        who.append(f"{counted(elsewhere, 'player')} at other tables")
    return (
        f"⏸ After an outage, no clock runs until everyone is back. Waiting for {', '.join(who)}. "
        f"Play goes on anyway {timestamp(view.roll_call.ends_at)}."
    )


def what_follows(view: TableView, names: Names) -> str:
    """Lines on what is holding up play, and on any pause or closing that follows this hand."""
    then = "closes" if view.closing else "pauses" if view.pauses_next else ""
    return lines(
        _roll_call(view, names),
        _pause_in_hand(view),
        f"The table {then} when this hand ends." if then and not view.closed else "",
    )


def between_hands(view: TableView, names: Names) -> str:
    """What the table is waiting for when no hand is in play."""
    if view.roll_call:
        return ""
    if view.paused and not view.held:
        return "⏸ Paused by the host."
    if view.held:
        return view.held.explanation
    if view.actor is not None:
        return f"**{names(view.actor)}** is choosing the next game."
    if view.ready < 2:
        return f"Waiting for {'two players' if not view.ready else 'another player'}."
    if not view.running:
        return "" if view.is_solo else "Any seated player can **Deal**."
    if all(seat.player < 0 or seat.sitting_out or not seat.stack for seat in view.seats):
        return "Waiting for a person to play."
    return "The next hand is coming."
