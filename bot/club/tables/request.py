"""Reading what a host typed into a table's options, on top of the server's usual ones."""

from dataclasses import dataclass, fields, replace
from typing import Any

from bot.club.tables.mixes import parse_mix
from bot.club.tables.options import LEAST_CLOCK, Blinds, Mix, TableOptions, Variant
from bot.errors import Malformed
from bot.poker.amounts import parse_amount, parse_stakes
from bot.poker.games import DEFAULT_MIX, GAMES, Betting, HouseRules


@dataclass(frozen=True, slots=True)
class TableRequest:
    """The table options that a host typed. A field is None if they left it out."""

    game: str | None = None  # a key of GAMES, or a Mix
    betting: str | None = None
    stakes: str | None = None
    seats: int | None = None
    clock: int | None = None
    pause: int | None = None
    practice: bool | None = None
    games: str | None = None
    blinds: str | None = None
    small_blind: str | None = None
    ante: str | None = None
    big_blind_ante: bool | None = None
    max_raises: int | None = None
    uncapped_heads_up: bool | None = None
    no_limp: bool | None = None
    max_draw: int | None = None
    third_blind: bool | None = None
    kill: bool | None = None
    wheel_bonus: bool | None = None
    buy_in: str | None = None
    max_rebuys: int | None = None
    counts: bool | None = None
    cleared: frozenset[str] = frozenset()  # names of the fields above that go back to their default

    def over(self, usual: TableOptions) -> TableOptions:
        """A copy of `usual` with the host's choices applied. Raises Malformed if invalid."""
        usual = self._without_cleared(usual)
        house = self._given(*(rule.name for rule in fields(HouseRules)))
        options = replace(
            usual,
            house=replace(usual.house, **house),
            marked=usual.marked if self.counts is None else self.counts,
            **self._given("seats", "clock", "pause", "practice", "big_blind_ante", "max_rebuys"),
        )
        if options.clock < LEAST_CLOCK and not options.practice:
            raise Malformed(
                f"A turn needs at least {LEAST_CLOCK} seconds. "
                "A shorter clock is only for practice tables."
            )
        if options.big_blind_ante != usual.big_blind_ante:
            # The usual amount was chosen for the other kind of ante.
            options = replace(options, ante=0)
        options = self._with_stakes(self._with_games(options))
        if self.buy_in is not None:
            options = replace(options, chosen_buy_in=parse_amount(self.buy_in))
            if not options.chosen_buy_in:
                raise Malformed("The buy-in must be more than 0.")
        if options.buy_in < options.least_buy_in:
            raise Malformed(f"The buy-in must be at least a big blind: {options.least_buy_in:,}.")
        return options

    def _without_cleared(self, options: TableOptions) -> TableOptions:
        games = (variant.game for variant in options.variants)
        own_betting = tuple(dict.fromkeys(Variant(game, GAMES[game].betting) for game in games))
        defaults: dict[str, dict[str, Any]] = {
            "betting": {"variants": own_betting},
            "games": {} if options.mix is Mix.NONE else {"variants": parse_mix(DEFAULT_MIX)},
            "blinds": {"big_bet_blinds": None},
            "small_blind": {"blinds": options.blinds._replace(small=options.blinds.big // 2)},
            "ante": {"ante": 0},
            "seats": {"seats": TableOptions().seats},
            "buy_in": {"chosen_buy_in": None},
            "max_rebuys": {"max_rebuys": None},
        }
        for name, default in defaults.items():
            options = replace(options, **default) if name in self.cleared else options
        return options

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def _with_games(self, options: TableOptions) -> TableOptions:
        betting = Betting(self.betting) if self.betting else None
        if self.game in GAMES:
            if self.games:
                raise Malformed("Choose a mix as the game, or leave the games of a mix empty.")
            variant = Variant(self.game, betting or GAMES[self.game].betting)
            return replace(options, mix=Mix.NONE, variants=(variant,))
        mix, variants = Mix(self.game or options.mix), options.variants
        if self.games:
            mix, variants = Mix.ROTATION if mix is Mix.NONE else mix, parse_mix(self.games, betting)
        else:
            if mix is not Mix.NONE and options.mix is Mix.NONE:
                variants = parse_mix(DEFAULT_MIX)
            if betting:
                variants = tuple(dict.fromkeys(Variant(v.game, betting) for v in variants))
        return replace(options, mix=mix, variants=variants)

    def _with_stakes(self, options: TableOptions) -> TableOptions:
        has_limit = any(variant.betting is Betting.LIMIT for variant in options.variants)
        if self.stakes is not None:
            small, big = parse_stakes(self.stakes)
            if has_limit and big != 2 * small:
                raise Malformed(
                    "At limit the stakes are the two bets, and the second is twice the first, "
                    "such as 10/20."
                )
            blinds = Blinds(small // 2, small) if has_limit else Blinds(small, big)
            # The usual ante and buy-in were chosen for the usual stakes.
            options = replace(
                options, blinds=blinds, big_bet_blinds=None, ante=0, chosen_buy_in=None
            )
        if self.blinds is not None:
            options = replace(options, big_bet_blinds=Blinds(*parse_stakes(self.blinds)))
        if self.small_blind is not None:
            blinds = options.blinds if has_limit else options.big_bet_blinds or options.blinds
            blinds = blinds._replace(small=parse_amount(self.small_blind))
            if blinds.small > blinds.big:
                raise Malformed(f"The small blind can be 0 to {blinds.big:,}, the big blind.")
            others = options.big_bet_blinds if has_limit else None
            options = replace(options, blinds=blinds, big_bet_blinds=others)
        if self.ante is not None:
            return replace(options, ante=parse_amount(self.ante))
        if self.big_blind_ante and not options.ante:
            return replace(options, ante=options.blinds.big)
        return options
