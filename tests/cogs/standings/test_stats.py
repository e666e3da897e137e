from bot.club.tables.options import Variant
from bot.poker.games import Betting
from tests.cogs.standings.playing import end_season, fold_once, posts, trio
from tests.support.discord_room import controls, said

BADUGI = (Variant("badugi", Betting.LIMIT),)


async def test_rates_are_shown_for_one_game_at_a_time(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await fold_once(room, bob, ann, variants=BADUGI)
    card = (await ann.slash("stats")).response
    overview = [
        "**Ann** · All time · 1st of 2",
        "Net **0** · Hands **2** · Biggest pot **10**",
        "Wheels shown **0**",
        "Triple Draw **−5** (1 hand)",
        "Badugi **+5** (1 hand)",
        "-# Choose a game to see its BB/100, pots entered, showdowns won and pat rate.",
    ]
    assert card.content.splitlines() == overview and not card.ephemeral
    offered = [option["label"] for option in controls(card)[0]["options"]]
    assert offered == ["All games", "Triple Draw", "Badugi"]

    await bob.select(card, "triple-draw")
    own = bob.sees()[-1]
    assert own.content.splitlines()[:2] == [
        "**Ann** · Triple Draw · All time · 2nd of 2",
        "Net **−5** · Hands **1** · BB/100 **−50.0**",
    ]
    assert own.attachments[0].description.endswith("highest 0, lowest -5.")
    assert boss.sees()[-1].content.splitlines() == overview
    count = len(bob.sees())
    await bob.select(own, "all")
    assert bob.sees()[-1].content.splitlines()[:5] == overview[:5] and len(bob.sees()) == count

    assert "BB/100 **+50.0**" in said(await ann.slash("stats", game="badugi"))
    unplayed = (await ann.slash("stats", game="badeucy", period="this season")).response
    assert unplayed.content.startswith("You have no Badeucy results for Season 1.")
    await ann.select(unplayed, "badugi")
    assert ann.sees()[-1].content.startswith("**Ann** · Badugi · Season 1")

    await boss.slash("season edits", hide="Ann")
    assert "hidden from the standings" in said(await bob.select(card, "badugi"))


async def test_alt_text_gives_only_the_places_that_a_recap_or_a_podium_leaves_out(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await fold_once(room, ann, bob)
    await fold_once(room, room.member("Cy"), boss)
    recap = posts(room, "Table recap")[-1].attachments[0].description
    assert recap.startswith("The same recap as a picture. A graph shows net winnings")
    await end_season(boss)
    podium = posts(room, "Season 1 is over")[-1].attachments[0].description
    assert "also gives these places: 4. Ann: -10" in podium and "1. Bob" not in podium
