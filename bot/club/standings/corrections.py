"""Correcting one player's result, with or without their wallet."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.standings import champions
from bot.club.standings.announcements import Edited
from bot.store import bank, ledger
from bot.store.ledger import Reason
from bot.store.standings import adjustments, edits, seasons
from bot.store.standings.adjustments import Adjustment
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.seasons import Season


async def correct(change: Change, channel: int, made: Adjustment, wallet: bool = False) -> Edited:
    if not made.net and not made.points:
        raise Refusal("A correction of 0 changes nothing.")
    if wallet and not made.net:
        raise Refusal("`wallet` needs an `amount` other than 0. Points are not chips.")
    if not made.note.strip():
        raise Refusal("Give a reason, which everyone will see.")
    before = await champions.of_ended_seasons(change.sql, made.guild)
    edit = Edit(made.guild, EditKind.CORRECTION, made.made_by, made.made_at, made.season)
    edit = edit._replace(player=made.player, net=made.net, points=made.points)
    if wallet:
        await _move(change, edit, made.net, Reason.CORRECTION, made.made_by, made.note)
        edit = edit._replace(transfer=await bank.last_transfer(change.sql))
    edit = await add_results(change, channel, edit, [made])
    return await champions.announce_edit(change, channel, edit, before, wallets=wallet)


async def add_results(change: Change, channel: int, edit: Edit, made: list[Adjustment]) -> Edit:
    """Store a correction or an import as an edit, with the results `made`. Return the edit.

    An active season that gets results, and has no channel for announcements yet, is given
    `channel`.
    """
    for season_id in {one.season for one in made}:
        if season_id and change.get(Season, season_id):
            season = change.draft(Season, season_id)
            season.channel = season.channel or channel
    edit = await edits.add(change.sql, edit)
    await adjustments.add(change.sql, [one._replace(edit=edit.id) for one in made])
    return edit


async def undo(change: Change, correction: Edit, manager: int) -> bool:
    """Remove a correction, and return whether that changed the player's wallet.

    The wallet stays as it is if the correction moved no chips, or if it has since been reset.
    """
    await adjustments.drop(change.sql, correction.id)
    if correction.transfer is None or any(
        season.resets_to is not None and season.last_transfer >= correction.transfer
        for season in await seasons.of_server(change.sql, correction.guild)
    ):
        return False
    await _move(change, correction, -correction.net, Reason.CORRECTION_UNDONE, manager)
    return True


async def _move(
    change: Change, edit: Edit, chips: int, reason: Reason, manager: int | None, note: str = ""
) -> None:
    assert edit.player
    wallet = ledger.wallet(edit.player)
    if (held := await ledger.balance(change.sql, edit.guild, wallet)) + chips < 0:
        raise Refusal(
            f"That takes {-chips:,} chips, and their wallet holds only {held:,}. "
            "Chips in play cannot be taken. Nothing has changed."
        )
    key = f"correction:{await bank.last_transfer(change.sql)}"
    note = " ".join(note.split())
    await change.transfer(edit.guild, ledger.ISSUER, wallet, chips, reason, key, note, manager)
