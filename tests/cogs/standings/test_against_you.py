from bot.club.tables.options import Blinds
from bot.store.audit.books import audit
from tests.cogs.standings.playing import end_season, fold_once, trio, undo
from tests.cogs.standings.test_stats import BADUGI
from tests.cogs.standings.test_trophies import exclude
from tests.support.discord_room import said


def record_in(text):
    return [line for line in text.splitlines() if "you" in line or "contested" in line]


async def against(asker, player, **options):
    return record_in(said(await asker.slash("stats", player=player, **options)))


async def test_two_players_cards_agree_and_follow_the_period_and_the_game(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob, blinds=Blinds(10, 20))
    await end_season(boss)
    await fold_once(room, bob, ann, variants=BADUGI)
    await fold_once(room, ann, bob, practice=True)
    assert await against(ann, bob) == [
        "Bob against you (Ann): **+5**",
        "Pots contested **2**",
        "Won **10** from you · Lost **5** to you",
    ]
    assert await against(bob, ann) == [
        "Ann against you (Bob): **−5**",
        "Pots contested **2**",
        "Won **5** from you · Lost **10** to you",
    ]
    assert await against(ann, ann) == []
    first = [
        "Bob against you (Ann): **+10**",
        "Pots contested **1**",
        "Won **10** from you · Lost **0** to you",
    ]
    assert await against(ann, bob, period="season 1") == first
    assert await against(ann, bob, game="triple-draw") == first
    await exclude(room, boss)
    assert await against(ann, bob) == first
    assert "**−5**" in (await against(ann, bob, period="latest session"))[0]
    await undo(boss)
    await undo(boss)
    assert (await against(ann, bob, period="season 1"))[1] == "Pots contested **2**"


async def test_whoever_uses_a_public_cards_menu_sees_their_own_record(room):
    ann, bob, _ = trio(room)
    await fold_once(room, ann, bob)
    await fold_once(room, ann, bob, variants=BADUGI)
    card = (await ann.slash("stats", player=bob)).response
    stranger = room.member("*Cy*")
    await stranger.select(card, "badugi")
    assert record_in(stranger.sees()[-1].content) == [
        r"Bob against you (\*Cy\*): no pots contested"
    ]
    await bob.select(card, "badugi")
    assert record_in(bob.sees()[-1].content) == []
    assert "against you (Ann)" in ann.sees()[-1].content


async def test_a_hidden_or_forgotten_asker_has_no_record_on_a_card(room):
    ann, bob, boss = trio(room)
    await fold_once(room, ann, bob)
    await boss.slash("season edits", hide="Ann")
    assert await against(ann, bob) == []
    await undo(boss)
    await ann.click("Forget me", (await ann.slash("settings forget-me")).response)
    assert await against(ann, bob) == ["Bob against you (Ann): no pots contested"]
    assert (await audit(room.club.database.path)).ok
