"""Checks stored kill pots and wheel bonuses, without the code that deals them."""

from collections import defaultdict

from bot.poker.cards import code

_WHEELS = {"2-7": "23457", "A-5": "2345A", "ace-low badugi": "234A"}


def kill_and_bonus_problems(stored, counts):
    earlier = defaultdict(list)  # by table
    for hand in sorted(stored.finished, key=lambda hand: hand.id):
        house = hand.record.setup.rules.house
        counts["kill pots"] += hand.record.setup.killer is not None
        counts["hands with the wheel bonus on"] += house.wheel_bonus
        counts["wheel bonuses"] += bool(hand.record.result.bonus)
        if hand.table in stored.tournament_tables and (house.kill or house.wheel_bonus):
            yield f"Hand {hand.id} of a tournament had a ring game's rules"
        if problem := _kill_problem(hand, earlier[hand.table]) or _bonus_problem(hand.record):
            yield f"Hand {hand.id} {problem}"
        earlier[hand.table].append(hand)


def _winners(hand):
    return {hand.players[a.player] for pot in hand.record.result.pots for a in pot.awards}


def _kill_problem(hand, earlier):
    """A kill that is missing is no problem, since its player may have sat out for a moment."""
    setup = hand.record.setup
    rules, times = setup.rules, 1 if setup.killer is None else 2
    if rules.betting == "limit":
        bets = [a for a in hand.record.log if a.kind == "bet" and not a.all_in]
        sizes = (1 if a.street < rules.game.first_big_round else 2 for a in bets)
        if [a.to for a in bets] != [times * size * rules.big_blind for size in sizes]:
            return "has a bet of the wrong size"
    if setup.killer is None:
        return None
    if setup.blinds[setup.killer] != 2 * rules.big_blind or setup.third_blind_at is not None:
        return "has the wrong blinds for a kill pot"
    killer, won_alone = hand.players[setup.killer], []
    for before in reversed(earlier):
        if killer not in _winners(before) or before.record.setup.rules.game is not rules.game:
            break
        won_alone += [before.record] * (len(_winners(before)) == 1)
    has_scooped = any(each.pot >= 10 * each.setup.rules.big_blind for each in won_alone)
    is_earned = has_scooped if rules.game.is_split else len(won_alone) >= 2
    is_allowed = rules.house.kill and rules.betting == "limit"
    return None if is_earned and is_allowed else "was killed by a player who had not earned it"


def _is_wheel(cards, ranking):
    ranks, suits = "".join(sorted(code(cards)[::2])), set(code(cards)[1::2])
    least_suits = {"2-7": 2, "ace-low badugi": 4}.get(ranking, 1)
    return ranks == _WHEELS.get(ranking) and len(suits) >= least_suits


def _bonus_problem(record):
    rules, players = record.setup.rules, range(len(record.dealt))
    folded = {action.player for action in record.log if action.kind == "fold"}
    wheels = [
        player
        for player in players
        if rules.house.wheel_bonus
        and player not in folded
        and _is_wheel(record.final_cards(player), rules.game.main_ranking.value)
    ]
    for player in players:
        spent = sum(action.chips for action in record.log if action.player == player)
        from_pots = record.result.won_by(player) - spent
        owed = min(2 * rules.big_blind, record.setup.stacks[player] + from_pots) if wheels else 0
        if player not in wheels and record.net(player) != from_pots - owed:
            return "has a wrong wheel bonus"
    return None if set(wheels) <= set(record.shown) else "has a wheel that was not shown"
