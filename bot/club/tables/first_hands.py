"""Extra time for a player's first turn in a poker variant that they have never played."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.tables.state import Table

MOST_EXTRA_SECONDS = 60


def extra_seconds(table: Table) -> int:
    """The extra seconds that the player to act gets if they are new to the game, or else 0.

    It is the length of another turn, up to `MOST_EXTRA_SECONDS`.
    """
    is_new = table.actor and table.actor.is_new_to_game
    return min(table.options.clock, MOST_EXTRA_SECONDS) if is_new else 0


async def note_after_deal(change: Change, table: Table) -> None:
    """Mark the players who are being dealt this game for the first time.

    A solo table has no clock, so their extra time is kept for a game with other people.
    """
    if table.deal is None or table.deal.marks or table.is_solo:
        return
    game = table.rules.game_key
    for player in [await change.player(each) for each in table.deal.players if each > 0]:
        if game not in (played := player.games_played.split()):
            await change.save_player(replace(player, games_played=" ".join([*played, game])))
            table.seated(player.id).is_new_to_game = True
