"""Compares what the players did and saw with what the database stored."""

import re
from collections import Counter
from math import inf

from bot.demo.interactions import ANSWER_SECONDS
from bot.store.hands import Mark
from tests.soak.games import CLOCK
from tests.soak.kill_and_bonus import kill_and_bonus_problems
from tests.soak.reading import CARD, WHOLE_HAND
from tests.soak.stored_hands import labels

_CARD_CODES = re.compile(r"\b(?:[2-9TJQKA][cdhs]){2,}\b")


class Checks:
    """`was_disturbed(click)` says whether the soak itself kept an answer from getting through."""

    def __init__(self, stored, simulation, recorder, was_disturbed, deleted_channels):
        self.problems, self.counts = list(recorder.problems), Counter()
        self._stored, self._simulation, self._was_disturbed = stored, simulation, was_disturbed
        self._deleted_channels = deleted_channels
        self._check_moves()
        self._check_absences()
        self._check_shows()
        self.problems += kill_and_bonus_problems(stored, self.counts)
        self._check_cards_sent(recorder.cards_sent)
        for click in simulation.unanswered:
            self.counts["clicks that could not be answered"] += 1
            if not was_disturbed(click):
                self.problems.append(f"Nothing kept the bot from answering {click[:-1]}")

    def check_log(self, output):
        if found := CARD.search(output) or _CARD_CODES.search(output):
            self.problems.append(f"The log names a card: {found[0]}")
        for error in re.finditer(r"^.{20}(?:ERROR|CRITICAL).*(?:\n(?!\d{4}-).*)*", output, re.M):
            self.problems.append(f"The log has an error: {error[0][-1500:]}")

    def _check_moves(self):
        simulation, found = self._simulation, set()
        for key, move, mark, street, _ in self._stored.moves():
            found.add(key)
            self.counts[f"moves: {mark}"] += 1
            decision = simulation.decisions.get(key)
            click = decision and decision.acknowledged
            if mark is Mark.TAPPED:
                self.counts["acknowledged moves found"] += bool(click)
                if not decision or move not in decision.moves:
                    self._check_crossed(key, move, street, decision)
            elif mark is Mark.AWAY and self._solo_ended(key):
                # The tap crossed with the player's own Leave, and was answered with the record.
                self.counts["taps that crossed with a solo table's end"] += bool(click)
            elif click and not click.replies and not self._was_disturbed(click):
                self.problems.append(f"{key} was acknowledged, but played as {mark}")
            if mark is Mark.AUTO:
                self._check_auto(key, move, street)
        void = set()
        for key, decision in simulation.decisions.items():
            if decision.acknowledged and key not in found:
                if key[:2] not in self._stored.hands and self._is_in_deleted_channel(key.table):
                    void.add(key[:2])
                else:
                    self.problems.append(f"The acknowledged move at {key} is lost")
        self.counts["void hands at unreachable tables"] = len(void)

    def _as_in_buttons(self, key):
        """A button names a hand by its table's own count of hands."""
        return key.table, self._stored.hands[key[:2]].number, key.user

    def _choices_of(self, key, move, street):
        """The taps ahead of the turn that may lead to this move. A fold checks if that is free."""
        moves = (move, ("fold", 0)) if move[0] == "check" else (move,)
        choices = self._simulation.choices_ahead[self._as_in_buttons(key)]
        return [each for each in choices if each.street == street and each.move in moves]

    def _check_crossed(self, key, move, street, decision):
        if any(not choice.has_waited for choice in self._choices_of(key, move, street)):
            self.counts["taps that crossed with their turn"] += 1
        else:
            self.problems.append(f"{move} was stored at {key}, not {decision}")

    def _check_auto(self, key, move, street):
        self.counts[f"moves chosen ahead: {move[0]}"] += 1
        if not self._choices_of(key, move, street):
            self.problems.append(f"Nobody chose {move} ahead of {key}")

    def _check_absences(self):
        """Leave and Sit out wait for the hand's end, so neither gives up a turn by itself."""
        simulation, timed_out = self._simulation, set()
        # Messages cannot tell this, since after a restart a panel in the channel shows nothing new.
        banked = self._stored.time_bank_users
        self.counts["players who used a time bank"] = len(banked)
        self.counts["turns ignored until their alert"] = len(simulation.looked_away)
        for key, _, mark, _, has_paid in self._stored.moves():
            if mark is Mark.TIMED_OUT:
                timed_out.add(key[:3])
                is_going = (key.table, key.user) in simulation.departures
                self._check_time_out(key, has_paid and not is_going and key.user not in banked)
            is_blinded_off = key.table in self._stored.tournament_tables
            has_gone = key[:3] in timed_out or self._as_in_buttons(key) in simulation.left_now
            if mark is Mark.AWAY and not (is_blinded_off or has_gone or self._solo_ended(key)):
                self.problems.append(f"A player who was still playing lost their turn at {key}")

    def _solo_ended(self, key):
        """Whether it was a solo table's last hand, which its player left or midnight ended."""
        stored = self._stored
        is_last = not any(table == key.table and hand > key.hand for table, hand in stored.hands)
        if not (is_last and key.table in stored.solo_tables[key.user]):
            return False
        if key.table in stored.closed_at_midnight:
            return True
        ended_at = stored.hands[key[:2]].ended_at  # in whole seconds
        return any(
            at < ended_at + 1 and (ended_at < at + ANSWER_SECONDS or not click.answer)
            for at, click in self._simulation.left_practice[key.user]
        )

    def _check_time_out(self, key, was_owed_time_bank):
        turn = self._simulation.alerts.turns[key]
        if key not in self._simulation.intended_timeouts:
            self.problems.append(f"A player who was awake was timed out at {key}")
        if turn.alerted_at == inf:
            self.problems.append(f"A player was timed out unalerted at {key}")
        elif turn.seconds_on_the_clock < CLOCK:
            self.problems.append(f"The clock started before an alert or a tap at {key}: {turn}")
        if was_owed_time_bank:
            self.problems.append(f"The time bank did not start at {key}")

    def _is_in_deleted_channel(self, table):
        return self._stored.channels[table] in self._deleted_channels

    def _check_shows(self):
        """What is stored as shown may be sent to anyone, so its player must have chosen it."""
        for hand, user, cards, not_theirs in self._stored.shown_by_choice():
            self.counts["shows by choice"] += 1
            chosen = self._simulation.chosen_to_show[hand.table, hand.number, user]
            is_whole_hand = any(cards == labels(each) for each in hand.record.shown.values())
            if not_theirs or not (cards <= chosen or (is_whole_hand and WHOLE_HAND in chosen)):
                self.problems.append(f"Hand {hand.id} shows cards that nobody chose to show")

    def _check_cards_sent(self, cards_sent):
        stored = self._stored
        for seen in cards_sent:
            self.counts[f"requests with cards checked: {seen.kind}"] += 1
            named = stored.named_in(seen)
            if any(
                seen.cards <= stored.may_see(stored.hands[key], seen.viewer, seen.in_play)
                for key in named
                if key in stored.hands
            ):
                continue
            if seen.viewer and any(
                k not in stored.hands and self._is_in_deleted_channel(k[0]) for k in named
            ):
                self.counts["cards in void hands, which cannot be checked"] += 1
            else:
                self.problems.append(f"Cards were sent where they are hidden: {seen}")
