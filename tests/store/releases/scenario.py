"""What people do in a server before its fixture is taken.

Each game has its own players, so that a person's DMs are about one table.
"""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.demo.protocol import Permission
from bot.demo.routing import Upload
from tests.soak.reading import hand_number
from tests.store.releases.server import Server
from tests.support.settings_panel import change_settings, open_form, open_with_settings

ZONE = "America/Chicago"
WEDNESDAY = datetime(2026, 3, 4, 18, tzinfo=ZoneInfo(ZONE)).timestamp()
FRIDAY = datetime(2026, 3, 6, 20, tzinfo=ZoneInfo(ZONE)).timestamp()

CHANNELS = ("league", "ring", "friday", "sunday", "tournament", "lobby", "call")
PLAYERS = (
    *("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"),
    *("Kit", "Lou", "Max", "Ned", "Pat", "Rex", "Sue", "Tom", "Uma", "Val", "Zelda"),
)
RESULTS = b"Name,Net\nAnn,700\nUncle Walt,-450\nCousin Vi,-250\n"
NO_LIMIT = {"game": "single-draw", "betting": "no-limit", "pause": 0, "reentries": 0}

# Discord fails these announcements, so they stay in the outbox, as do any queued behind them.
FAILING_TEXTS = ("could not seat you", "has moved to", " is out, ", "Miscounted")
UNSENT_KINDS = ["knocked out", "night moved", "rebuy", "seat free", *["standings edited"] * 2]


def create_server(standin):
    guild = standin.add_guild("Home")
    standin.add_role(guild, "Hosts")
    standin.add_person("Mona", guild, manager=True)
    for name in PLAYERS:
        standin.add_person(name, guild)
    for name in CHANNELS:
        standin.add_channel(guild, name)
    server = Server(standin)
    standin.disruptions.deny(server.channel("friday"), Permission.CREATE_PUBLIC_THREADS)
    return server


async def on_wednesday(server):
    await choose_settings(server)
    await play_and_end_a_season(server)
    await import_results(server)
    await schedule_nights(server)


async def on_friday(server):
    faults = server.standin.faults
    faults.rates, faults.applies_to = {"503": 1}, is_failing_announcement
    await start_the_night(server)
    await answer_and_change_dates(server)
    await play_to_a_knockout(server)
    await pause_a_tournament_in_a_thread(server)
    await open_a_lobby(server)
    await play_to_the_draw(server)
    await play_between_nights(server)
    await correct_and_link(server)


def is_failing_announcement(call):
    is_post = (call.request.method, call.route) == ("POST", "/channels/{channel_id}/messages")
    return is_post and any(text in (call.body.get("content") or "") for text in FAILING_TEXTS)


async def join(server, channel, players, text=""):
    for player in players:
        await (await server.click(player, channel, "Join", text)).reply()


async def choose_settings(server):
    (mona,), league = server.people("Mona"), server.channel("league")

    async def page(title):
        summary = await mona.slash(league, "server show").reply()
        await mona.click(summary, title)
        return server.standin.current(summary)

    chips = {"starting": "8000", "refill": "1500"}
    for title, button, values in (("Chips", "Change", chips), ("Time zone", "Type", ZONE)):
        await mona.submit(await open_form(mona, await page(title), button), values)
    await mona.select(await page("Roles"), "Hosts")
    summary = await mona.slash(league, "server show").reply()
    await change_settings(mona, summary, {"clock": 900, "pause": 600}, "Usual table")


async def play_and_end_a_season(server):
    """Tom wins a hand from Zelda, who then asks to be forgotten."""
    (mona, tom, zelda), league = server.people("Mona", "Tom", "Zelda"), server.channel("league")
    await mona.slash(league, "poker open").reply()
    await join(server, league, [tom, zelda])
    await server.click(tom, league, "Deal")
    await server.take_turn([tom], "Raise")
    await server.take_turn([zelda], "Fold")
    await mona.slash(league, "poker close").reply()
    await mona.wait_for(league, text="Table recap")
    await zelda.slash(league, "settings forget-me").reply()
    await server.click(zelda, league, "Forget me")
    await zelda.wait_for(league, text="You are forgotten")
    await mona.slash(league, "season adjust", player=tom, amount="100", reason="Side bet").reply()
    await mona.slash(league, "season end").reply()
    await server.click(mona, league, "End the season")
    await mona.wait_for(league, text="Season 1 is over")


async def import_results(server):
    (mona,), league = server.people("Mona"), server.channel("league")
    await mona.slash(league, "season import", file=Upload("results.csv", RESULTS)).reply()
    await server.click(mona, league, "Import")
    await mona.wait_for(league, button="Undo")


async def schedule_nights(server):
    (mona,), friday = server.people("Mona"), server.channel("friday")
    ring = {"name": "Friday ring", "day": "fri", "time": "8pm", "seats": 2, "pause": 0}
    await open_with_settings(mona, friday, "night schedule", **ring, timezone=ZONE)
    for player in server.people("Flo", "Gus"):
        await server.click(player, friday, "Going")
    weekly = {"name": "Sunday game", "day": "sun", "time": "7pm"}
    await mona.slash(server.channel("sunday"), "night schedule", **weekly, timezone=ZONE).reply()


async def start_the_night(server):
    """Flo and Gus are in their second hand. Hal waits, since a second table needs a thread."""
    (flo, gus, hal), friday = server.people("Flo", "Gus", "Hal"), server.channel("friday")
    await join(server, friday, [flo, gus, hal], text="**Friday ring** is open")
    await server.click(flo, friday, "Deal")
    await server.take_turn([flo, gus], "Fold")
    await hal.wait_for(friday, text="There is one table and a waiting list")


async def answer_and_change_dates(server):
    (mona,), sunday = server.people("Mona"), server.channel("sunday")
    answers = {"Ann": "Going", "Bob": "Maybe", "Cy": "Can't"}
    for player in server.people(*answers):
        await server.click(player, sunday, answers[player.name])
    night = {"night": "Sunday game"}
    await mona.slash(sunday, "night move", **night, time="6pm").reply()
    await mona.slash(sunday, "night move", **night, date="15 March", day="16 March").reply()
    await mona.slash(sunday, "night skip", **night, date="22 March").reply()


async def start_tournament(server, channel, players):
    (mona,) = server.people("Mona")
    await open_with_settings(mona, channel, "tournament open", **NO_LIMIT)
    await join(server, channel, players, text="Tournament")
    await server.click(mona, channel, "Start")


async def play_to_a_knockout(server):
    """One of three folds, and the others go all-in with equal stacks."""
    players = server.people("Ivy", "Jo", "Kit")
    await start_tournament(server, server.channel("tournament"), players)
    dealt = await players[0].wait_for(players[0].dm, text="Hand ")
    first_hand = f"Hand {hand_number(dealt)}"
    await server.take_turn(players, "Fold")

    def someone_is_out():
        return any(player.find(player.dm, text="You finish in place") for player in players)

    await server.play_until(someone_is_out, players, "All-in", "Call", "Stand pat", text=first_hand)


async def pause_a_tournament_in_a_thread(server):
    """Its table is in a thread because the channel has a table already."""
    (mona, lou, max_), ring = server.people("Mona", "Lou", "Max"), server.channel("ring")
    await open_with_settings(mona, ring, "poker open", seats=3, max_rebuys=3)
    await start_tournament(server, ring, [lou, max_])
    await asyncio.gather(*(player.wait_for(player.dm, text="Hand ") for player in (lou, max_)))
    await server.click(mona, ring, "Pause")
    await mona.wait_for(ring, button="Resume")


async def open_a_lobby(server):
    (ned,), lobby = server.people("Ned"), server.channel("lobby")
    await ned.slash(lobby, "tournament open", buy_in="300").reply()
    await join(server, lobby, [ned])


async def play_to_the_draw(server):
    """Ann, Bob and Cy fill the table, and Di waits. One marks a card, and the next draws ahead."""
    ring, table = server.channel("ring"), "Table opened by"
    mona, ann, bob, cy, di, ed, rex = server.people("Mona", "Ann", "Bob", "Cy", "Di", "Ed", "Rex")
    await join(server, ring, [ann, bob, ed], table)
    await bob.slash(ring, "poker rebuy", amount="100").reply()
    await bob.wait_for(ring, text="rebuys for 100")
    # Rex's wallet is emptied while he waits, so he is refused Ed's seat, and the reason is saved.
    await join(server, ring, [rex], table)
    await mona.slash(ring, "chips take", player=rex, amount="8000", reason="A debt").reply()
    await ed.slash(ring, "poker leave").reply()
    await join(server, ring, [cy, di], table)
    await ann.slash(ring, "poker rebuy", amount="250").reply()
    await server.click(ann, ring, "Deal")
    for button in ("Raise", "Call", "Call"):
        await server.take_turn([ann, bob, cy], button)
    prompt = await bob.wait_for(bob.dm, text="Your turn to draw")
    await bob.click(prompt, prompt.labels[-1])  # the cards are the last buttons
    await bob.wait_for(bob.dm, text="Throwing", button="Draw 1")
    await cy.slash(ring, "poker hand").reply()
    await server.click(cy, ring, "Stand pat")
    await cy.wait_for(ring, button="Take back")


async def play_between_nights(server):
    """Uma has folded one daily deal, Val is practising, and the two of them are up for a game."""
    (uma, val), channel = server.people("Uma", "Val"), server.channel("call")
    await uma.slash(channel, "daily").reply()
    await server.take_turn([uma], "Fold")
    await uma.wait_for(uma.dm, button=("Check", "Call"))
    await val.slash(channel, "practice").reply()
    await uma.slash(channel, "poker call").reply()
    await server.click(val, channel, "I'm in")


async def correct_and_link(server):
    (mona, sue), league = server.people("Mona", "Sue"), server.channel("league")
    await mona.slash(league, "season adjust", player=sue, amount="-60", reason="Miscounted").reply()
    await mona.slash(league, "season link", guest="Cousin Vi", player=sue).reply()
