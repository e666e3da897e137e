"""The table in words, for those who cannot see the picture."""

from itertools import zip_longest

from bot.poker.cards import UNKNOWN, labels
from bot.poker.narration import DRAW_ORDINALS
from card_images.canvas import LONGEST_ALT, capitalised, sentences
from card_images.lettering import cut, name_in_alt, spellings
from card_images.scenes import SeatScene, TableScene
from card_images.seat import action_tag, kill_tag


def stage(scene: TableScene) -> str:
    """The point that the hand has reached, such as "after the first draw", or "" between hands."""
    if scene.pots or scene.to_act is None:
        return ""
    number = scene.draws_done + scene.drawing
    ordinal = DRAW_ORDINALS[max(number, 1) - 1]
    if scene.drawing:
        return "the draw" if scene.draw_count == 1 else f"{ordinal} draw"
    which = "the draw" if scene.draw_count == 1 else f"the {ordinal} draw"
    return f"{'after' if number else 'before'} {which}"


def describe_table(scene: TableScene) -> str:
    """The table's alt text, which always lists every player.

    If it is too long, the names are shortened, and then the amounts are rounded.
    """
    for name_length, exact in ((32, True), (12, True), (8, False)):
        text = _Description(scene, name_length, exact).text()
        if len(text) <= LONGEST_ALT:
            return text
    return _Description(scene, 8, exact=False).text(brief=True)


class _Description:
    def __init__(self, scene: TableScene, name_length: int, exact: bool) -> None:
        self.scene, self.exact = scene, exact
        self.names = {s.seat: name_in_alt(s.name, s.username, name_length) for s in scene.seats}

    def text(self, brief: bool = False) -> str:
        scene = self.scene
        parts = [
            cut(scene.title, 50) + (f", hand {scene.hand_number}" if scene.hand_number else ""),
            capitalised(cut(scene.banner, 60)),
            stage(scene).capitalize(),
            *self._pots(brief),
            self._turn(),
            *(self._seat(seat, brief) for seat in sorted(scene.seats, key=lambda s: s.seat)),
        ]
        if scene.marks_open_seats and (free := scene.seat_count - len(scene.seats)):
            parts.append(f"{free} open seat{'s' if free > 1 else ''}")
        return sentences(parts)

    def _chips(self, amount: int) -> str:
        exact, *shorter = spellings(amount)
        return exact if self.exact else min([exact, *shorter[:1]], key=len)

    def _pots(self, brief: bool) -> list[str]:
        scene = self.scene
        if not scene.pots:
            return [f"Pot {self._chips(scene.pot)}"] if scene.pot else []
        if brief:
            return ["Pots " + ", ".join(self._chips(pot.amount) for pot in scene.pots)]
        parts = []
        for index, pot in enumerate(scene.pots):
            winners = " and ".join(self.names[seat] for seat in pot.winners if seat in self.names)
            label = f"{'Side pot' if index else 'Pot'} {self._chips(pot.amount)}"
            parts.append(f"{label} to {winners}" if winners else label)
        return parts

    def _turn(self) -> str:
        scene = self.scene
        actor = next((seat for seat in scene.seats if seat.seat == scene.to_act), None)
        if actor is None:
            return ""
        if scene.drawing:
            return f"{self.names[actor.seat]} to draw"
        price = min(max(seat.bet for seat in scene.seats) - actor.bet, actor.stack)
        to_call = f", {self._chips(price)} to call" if price > 0 else ""
        return f"{self.names[actor.seat]} to act{to_call}"

    def _seat(self, seat: SeatScene, brief: bool) -> str:
        facts = [f"stack {self._chips(seat.stack)}"]
        if seat.status != "playing":
            facts.append(seat.status)
        elif not (seat.cards or seat.won) and (word := action_tag(seat, self.scene).text):
            facts.append(word.lower())
        if seat.bet:
            facts.append(f"{self._chips(seat.bet)} in")
        if seat.draws and not (brief and seat.cards):
            facts.append("drew " + "/".join(str(count or "pat") for count in seat.draws))
        if seat.cards:
            facts.append(labels(card for card in seat.cards if card != UNKNOWN))
        halves = seat.won_halves if len(seat.hand_names) > 1 and not brief else ()
        for name, has_won in zip_longest(seat.hand_names, halves):
            facts.append(f"{name} (wins)" if has_won else name)
        if seat.won:
            facts.append(f"won {self._chips(seat.won)}")
        if kill := kill_tag(seat, self.scene):
            is_coming = seat.seat == self.scene.one_win_from_kill
            facts.append(kill.text.lower() + " for a kill" * is_coming)
        button = " (button)" if seat.seat == self.scene.button else ""
        return f"{self.names[seat.seat]}{button}: {', '.join(facts)}"
