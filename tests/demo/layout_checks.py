"""Whether the rows under a hand keep their places, and how tall its message is."""

from tests.demo.browser import PHONE

# What the page's banner, tabs and message box leave of the screen, when it has no guide.
CHAT_PANE_HEIGHT = 624
FIXED_ROWS = 4
_OTHER_HANDS = {4: ("3s4s5s6s", "3h4h5h6h"), 5: ("3s4s5s6s7s", "3h4h5h6h7h")}


class Layout:
    """Measures the player's message at each step of one hand."""

    def __init__(self, table):
        self._table, self._places = table, None
        self.faults, self.shown = [], []

    @property
    def tallest(self):
        return max(shown.height for shown in self.shown)

    async def measure(self):
        shown = await self._table.show()
        self.shown.append(shown)
        self.faults += [f"{label!r} is cut" for label in shown.cut_labels]
        if shown.height > PHONE["height"]:
            self.faults.append(f"a message is {shown.height} px tall")
        if self._table.room.table.is_live(self._table.seat.player):
            self._check_rows(shown.rows[:FIXED_ROWS])
        return shown

    def _check_rows(self, rows):
        wrapped = [row for row in rows if len({button.y for button in row}) > 1]
        self.faults += [f"{[button.label for button in row]} wraps" for row in wrapped]
        fold = rows[2][0]
        # Heights are in fractions of a pixel.
        places = [fold.x, *(row[0].y for row in rows)]
        self._places = self._places or places
        has_moved = any(abs(a - b) > 1 for a, b in zip(places, self._places, strict=True))
        if fold.label != "Fold" or (has_moved and not wrapped):
            self.faults.append(f"{fold.label} and the rows are at {places}, not {self._places}")


async def whole_hand(table, **options):
    """Everyone stays to the showdown, with a raise in each round. The last measure is of that."""
    table.room.club.rng.seed(0)  # so that the cards do not depend on which checks came before
    await table.deal(hands=(), **options)
    layout = Layout(table)
    for label in "Call", "Draw":
        await table.tap((await layout.measure()).button(label))
    await layout.measure()
    await table.play("raise")
    while table.room.table.deal:
        await table.play_others(draw="draw")
        if deal := table.room.table.deal:
            await layout.measure()
            legal = deal.hand.legal()
            await table.play("draw" if legal.drawing else "call" if legal.call else "raise")
            if not legal.drawing and table.room.table.deal:
                await layout.measure()
    assert table.room.table.last.record.result.showdown
    await layout.measure()
    return layout


async def rising_bets(table, **options):
    """The others go on raising, so that the amounts in the labels grow until one is all-in."""
    await table.deal(**options)
    layout = Layout(table)
    await layout.measure()
    while (deal := table.room.table.deal) and not deal.hand.street:
        await table.play_others("raise")
        await layout.measure()
        if deal := table.room.table.deal:
            await table.play("pat" if deal.hand.drawing else "call")
    return layout


async def ready_draw(table, cards, **options):
    """The player is dealt these cards, for the label of their ready draw."""
    await table.deal(hands=(cards, *_OTHER_HANDS[len(cards.split())]), **options)
    layout = Layout(table)
    await layout.measure()
    return layout
