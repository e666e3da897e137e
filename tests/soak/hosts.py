"""What hosts do to a game in play. `GameChannel.run_host` resumes it, and opens the next."""

import time

from tests.soak.game_channel import CallChannel, GameChannel, NightChannel, TournamentChannel
from tests.soak.reading import controls
from tests.soak.solo import Daily, Practice

NIGHT_SECONDS = 120


async def _command(game, command, words, name, **options):
    answer = await game.simulation.answer_to(game.host.slash(game.channel, command, **options))
    game.simulation.count_if(answer, words, name)


def _anyone(game):
    return game.simulation.random.choice(game.players).person


async def pause_table(game):
    await _command(game, "poker pause", "⏸", "tables paused")


async def kick(game):
    await _command(game, "poker kick", "leaves the table", "kicks", player=_anyone(game))


async def sit_out(game):
    await _command(game, "poker sit-out", "sits out", "players sat out", player=_anyone(game))


async def close_table(game):
    await _command(game, "poker close", "The table ", "tables closed")


async def change_stakes(game):
    """To the usual stakes or to twice those, so that about one change in four is a raise."""
    if (table := game.table_message()) and not game.settings_to_choose:
        times = game.simulation.random.choice([1, 2])
        stakes = "/".join(str(times * int(each)) for each in game.options["stakes"].split("/"))
        await game.change_settings(table, {"stakes": stakes})


async def change_kill_and_bonus(game):
    """Turning one on asks the players' consent."""
    if (table := game.table_message()) and not game.settings_to_choose:
        chosen = {name: game.simulation.random.random() < 0.8 for name in ("kill", "wheel_bonus")}
        await game.change_settings(table, chosen)


async def add_or_remove_computer(game):
    if found := game.newest("uncomputer") or game.newest("computer"):
        await game.simulation.follow(game.host.click(found[0], found[1].id))


async def pause_tournament(game):
    if game.newest("tournament-pause"):
        await _command(game, "tournament pause", "⏸", "tournaments paused")


async def offer_deal(game):
    if found := game.newest("tournament-deal"):
        answer = await game.simulation.press(_anyone(game), found[0], "tournament-deal")
        game.simulation.count_if(answer, "I will post the amounts", "deals offered")


async def _manage_night(game, *steps):
    """Tap Manage, and then one of each step's routes. Give the last answer."""
    message, _ = game.newest("night-leave") or (None, None)
    for routes in [("night-manage",), *steps] if message else ():
        message = await game.simulation.press(game.host, message, *routes)
    return message


async def pause_night(game):
    if panel := await _manage_night(game, ("night-pause",)):
        game.simulation.counts["nights paused"] += "Resume" in panel.labels


async def redraw_seats(game):
    if panel := await _manage_night(game, ("night-redraw",)):
        game.simulation.count_if(panel, "Seats change", "redraws")


async def end_night(game):
    if time.time() > game.starts_at + NIGHT_SECONDS:
        panel = await _manage_night(game, ("night-ask-end",), ("night-orbit", "night-end"))
        game.simulation.counts["nights ended"] += bool(panel)


async def leave_practice(game):
    (player,) = game.players
    for message in list(player.private_messages.values()):
        for button in controls(message, "leave-practice"):
            await game.follow_leaving(player.person.click(message, button.id))


def host_actions(game):
    ring = (pause_table, kick, sit_out, change_stakes, change_stakes, close_table)
    ring += (change_kill_and_bonus,) * ("kill" in game.options)
    return {
        GameChannel: ring + (add_or_remove_computer,) * 3 * ("practice" in game.options),
        CallChannel: (*ring, close_table),
        Practice: (leave_practice,),
        Daily: (),
        TournamentChannel: (pause_tournament, pause_tournament, offer_deal),
        NightChannel: (pause_night, redraw_seats, end_night, end_night),
    }[type(game)]
