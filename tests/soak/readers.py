"""People who look at finished hands and at the standings, while play goes on."""

import re

from tests.soak.reading import controls

MOST_PAGES = 5
RECENT_HANDS = 30


def _reader(game):
    """Usually one of its players, and otherwise anyone who plays in the server."""
    simulation = game.simulation
    neighbours = [p for p in simulation.players.values() if p.game.guild is game.guild]
    return simulation.random.choice(simulation.random.choice([game.players, neighbours])).person


async def _turn_pages(simulation, person, page):
    for _ in range(simulation.random.randint(1, MOST_PAGES)):
        route = simulation.random.choice(["step", "step", "review-page", "coach", "phh"])
        if controls(page, route):
            answer = await simulation.press(person, page, route)
            simulation.count_if(answer, "Hand #", f"pages read: {route}")
            page = answer if answer.components else page


async def history(game):
    simulation, person, random = game.simulation, _reader(game), game.simulation.random
    asked = person.slash(game.channel, "history", mine=random.random() < 0.5)
    listed = await simulation.answer_to(asked)
    if random.random() < 0.5:
        listed = await simulation.press(person, listed, "hands")
    if controls(listed, "open-hand"):
        simulation.counts["pages read: /history"] += 1
        hand = random.choice(listed.controls[0]["options"])["value"]
        await _turn_pages(
            simulation, person, await simulation.answer_to(person.select(listed, hand))
        )


async def open_by_number(game):
    """Any recent hand, also one that they may not see, such as another's daily deal."""
    simulation, person = game.simulation, _reader(game)
    listed = await simulation.answer_to(person.slash(game.channel, "history"))
    if latest := re.search(r"Hand #(\d+)", listed.content):
        number = max(1, int(latest[1]) - simulation.random.randrange(RECENT_HANDS))
        page = await simulation.answer_to(person.slash(game.channel, "history", hand=number))
        simulation.count_if(page, "Hand #", "pages read: /history hand:")
        await _turn_pages(simulation, person, page)


async def review(game):
    simulation, person = game.simulation, _reader(game)
    where = simulation.random.choice([game.channel, person.dm])
    if record := person.find(where, button="Review"):
        page = await simulation.press(person, record, "review")
        simulation.count_if(page, "Hand #", "pages read: Review")
        await _turn_pages(simulation, person, page)


async def leaderboard(game):
    simulation = game.simulation
    asked = _reader(game).slash(
        game.channel, "leaderboard", private=simulation.random.random() < 0.8
    )
    simulation.count_if(await simulation.answer_to(asked), "Season", "pages read: /leaderboard")


READER_ACTIONS = (history, open_by_number, review, leaderboard)
