"""`/odds` for any hand, and `Hint` at practice tables."""

from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.club.core.errors import Refusal
from bot.club.tables.state import Chips, Stale, Table
from bot.computer.thread import work_out
from bot.computer.typed_hands import LONGEST, split_at_versus
from bot.poker.games import DEFAULT_GAME, GAMES, Rules
from cogs.coach.advice_text import hint_text
from cogs.coach.fair_play import check_may_have_help
from cogs.coach.odds_text import odds_text, pot_shares_text
from cogs.common.cog import route
from cogs.common.replies import reply
from cogs.tables.delivery import TableCog
from cogs.tables.private import Note

_MOST_DRAWS = max(game.draws for game in GAMES.values())


class Coach(TableCog):
    def start(self) -> None:
        self.club.tables.follow(self._table_changed)

    def _table_changed(self, table: Table) -> None:
        if table.shows_hints and table.deal and table.actor and table.actor.player == table.host:
            self.club.background.run(partial(self._show_hint, table.id, table.host))

    async def _show_hint(self, table_id: int, player: int) -> None:
        # The turn may be over by now, or the player may also be in a hand that counts.
        with suppress(Refusal):
            messages = self.delivery.messages_of(table_id, player)
            if not (messages.note and messages.note.stays):
                note = await self._hint(self.club.player(player).user or 0, table_id, player)
                messages.show_note(note)

    @app_commands.command(name="odds", description="Your chances with each way to draw to a hand")
    @app_commands.describe(
        hand="Your cards, such as 2347K, 7s 4h 3d 2c Kd or 2347 vs 9xxxx",
        draws="Draws left, this one included; all of the game's if you leave it out",
        game="Triple Draw if you leave it out",
        against="An opponent's cards, to get each hand's share of the pot",
    )
    @app_commands.choices(game=[Choice(name=game.title, value=game.key) for game in GAMES.values()])
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def show_odds(
        self,
        interaction: Interaction,
        hand: Range[str, 1, LONGEST],
        draws: Range[int, 1, _MOST_DRAWS] | None = None,
        game: str = DEFAULT_GAME.key,
        against: Range[str, 1, LONGEST] | None = None,
    ) -> None:
        check_may_have_help(self.club, interaction.user.id, "`/odds`")
        rules = Rules(game)
        draws = draws or rules.game.draws
        hand, *others = split_at_versus(hand)
        if others and against:
            raise Refusal("That names two opponents. Give one, after `vs` or as `against`.")
        against = others[0] if others else against
        if against is None:
            text = await work_out(odds_text, hand, draws, rules)
        else:
            text = await work_out(pot_shares_text, hand, against, draws, rules)
        await reply(interaction, text)

    @route("hint")
    async def hint(self, click: Interaction, table_id: int, player: int) -> None:
        messages = self.delivery.own_messages(click, table_id, player)
        await messages.handle(click, partial(self._hint, click.user.id, table_id, player))

    async def _hint(self, user: int, table_id: int, player: int) -> Note:
        view = self.club.view(table_id, player)
        if view.chips is not Chips.PRACTICE:
            raise Refusal("Hints are given only at practice tables.")
        if view.hand is None or view.hand.legal is None:
            raise Refusal("It is not your turn. Ask for a hint when it is.")
        check_may_have_help(self.club, user, "A hint")
        text = await work_out(hint_text, view.hand)
        if self.club.view(table_id, player).turn != view.turn:
            raise Stale("That turn ended before its hint was ready.")
        return Note(text, stays=True)
