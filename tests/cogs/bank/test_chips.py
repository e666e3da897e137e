import asyncio

from bot.club.servers import editing
from bot.club.tables import seating
from bot.club.tables.buy_ins import ShortOfChips
from bot.club.tables.state import Table
from bot.store import bank
from bot.store.audit.books import audit
from tests.cogs.standings.playing import wallet
from tests.support.club_play import enrolled, seated
from tests.support.discord_room import Member, labels, said

HOUR = 3_600


async def take(room, member, amount):
    boss = room.member("Boss", manager=True)
    return await boss.slash("chips take", player=member, amount=amount, reason="a test")


async def test_a_balance_counts_the_chips_on_tables_and_in_the_pot(room):
    ann, bob = await room.seat("Ann", "Bob")
    text = said(await ann.slash("chips balance"))
    assert "**4,500 chips**" in text and f"500 at the table in <#{room.channel.id}>" in text
    assert "**5,000** in all" in said(await ann.slash("chips balance", player=bob))
    assert "no wallet here yet" in said(await ann.slash("chips balance", player=room.member("Cy")))


async def test_a_refill_is_for_the_nearly_broke_once_in_each_of_the_servers_days(room):
    ann = room.member("Ann", manager=True)
    await ann.set_up_server(zone="chicago")
    assert "fewer than 500 chips. You have 5,000" in said(await ann.slash("chips refill"))
    await take(room, ann, "4,900")
    await ann.slash("chips balance")
    assert "**900 chips**" in said(await ann.click("Refill"))
    await take(room, ann, "1k")
    await room.restart(down_for=6 * HOUR - 1)
    assert "had today's refill" in said(await ann.slash("chips refill"))
    await room.wait(1)
    assert "**1,000 chips**" in said(await ann.slash("chips refill"))
    await ann.set_up_server(refill="off")
    assert "no refills" in said(await ann.slash("chips refill"))


async def test_chips_parked_at_a_table_or_in_a_tournament_earn_no_refill(room):
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    await take(room, ann, "4500")
    assert "counting 500 in play" in said(await ann.slash("chips refill"))
    lobby = room.guild.create_text_channel("lobby")
    await bob.slash("poker leave")
    await bob.slash("tournament open", lobby)
    await bob.click("Join", channel=lobby)
    await take(room, bob, "4500")
    assert "counting 500 in play" in said(await bob.slash("chips refill"))


async def test_an_empty_wallet_is_offered_a_refill_and_then_the_seat(room):
    await room.seat("Ann", deal=False)
    bob = room.member("Bob")
    await take(room, bob, "5000")
    offer = (await bob.click("Join")).response
    refilled = (await bob.click("Refill", offer)).response
    await bob.click("Join", refilled)
    assert room.table().seated(bob.player).stack == 500


async def test_the_seat_offered_after_a_refill_is_for_the_stakes_as_they_are_now(room):
    (ann,) = await room.seat("Ann", deal=False)
    await ann.change_settings((await ann.click("Settings")).response, stakes="20/40")
    assert room.table().times_raised == 1
    bob = room.member("Bob")
    await take(room, bob, "5000")
    await bob.click("Join", (await bob.slash("chips refill")).response)
    assert room.table().seat_of(bob.player)


async def test_a_rebuy_from_a_dm_leads_through_a_refill(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, game="single-draw", buy_in="10")
    await take(room, ann, "4990")
    room.rng.stack("7s5h4d3c2s", "KsKhQdQcJs")
    await ann.click("Deal")
    await room.check_down()
    assert room.table().seated(ann.player).stack == 0
    await ann.click("Rebuy")
    assert ann.find("Refill") in ann.dms()
    await ann.click("Rebuy", (await ann.click("Refill")).response)
    assert room.table().seated(ann.player).stack == 10
    assert "**990 chips**" in said(await ann.slash("chips balance"))


async def test_only_managers_correct_wallets_and_never_below_zero(room):
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    boss = room.member("Boss", manager=True)
    assert "for managers" in said(
        await ann.slash("chips grant", player=ann, amount="1", reason="x")
    )
    assert "only 4,500. Chips in play" in said(await take(room, bob, "4501"))
    for amount, reason, why in [("-5", "x", "without a sign"), ("0", "x", "at least 1")]:
        assert why in said(
            await boss.slash("chips grant", player=bob, amount=amount, reason=reason)
        )
    granted = await boss.slash("chips grant", player=bob, amount="1.5k", reason="**won** @everyone")
    assert "now holds 6,000" in said(granted) and "@everyone" not in said(granted)
    assert any("granted" in message.content for message in ann.sees())
    found = await audit(room.database)
    assert found.ok and not any(player.net for player in found.players)


async def test_the_log_explains_every_change_over_pages_that_fit(room):
    ann, bob = await room.seat("Ann", "Bob", deal=False)
    boss = room.member("Boss", manager=True)
    for _ in range(10):
        await boss.slash("chips grant", player=ann, amount="1", reason="*" * 200)
    assert "for managers" in said(await bob.slash("chips log", player=ann))
    page, told = (await ann.slash("chips log")).response, []
    while True:
        told += [line for line in page.content.splitlines() if "→" in line]
        if "Older" not in labels(page):
            break
        await ann.click("Older", page)
        page = ann.find("Newer", room.channel)
    assert [line.split("→ ")[1] for line in told] == [
        *(f"{4_510 - n:,}" for n in range(11)),
        "5,000",
    ]
    back = []
    while True:
        back = [line for line in page.content.splitlines() if "→" in line] + back
        if "Newer" not in labels(page):
            break
        await ann.click("Newer", page)
        page = ann.find("Older", room.channel)
    assert set(back) == set(told)
    assert "granted by Boss" in told[0] and f"**−500** buy-in in <#{room.channel.id}>" in told[-2]


async def test_joining_many_tables_at_once_cannot_overdraw_a_wallet(club):
    host, ann = await enrolled(club, "Host", "Ann")
    tables = [await seated(club, [host], channel, chosen_buy_in=200) for channel in range(12)]

    async def join(table):
        async with club.change() as change:
            await seating.join(change, change.draft(Table, table), ann, 2_000)

    outcomes = await asyncio.gather(*map(join, tables), return_exceptions=True)
    assert sum(isinstance(outcome, ShortOfChips) for outcome in outcomes) == 10
    held = await bank.holdings(club.database.reader, ann)
    assert (held.wallet, held.total) == (1_000, 5_000)


async def test_a_refill_from_a_dm_asks_which_server_and_fills_only_that_wallet(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False, game="single-draw", buy_in="10")
    away = room.env.create_guild("Away")
    there, channel = (
        Member(room, away.add_member(ann.actor.user)),
        away.create_text_channel("poker"),
    )
    await there.slash("poker open", channel)
    await there.slash("poker join", channel)
    await take(room, ann, "4990")
    room.rng.stack("7s5h4d3c2s", "KsKhQdQcJs")
    await ann.click("Deal", channel=room.channel)
    await room.check_down()
    await ann.click("Rebuy")
    question = (await ann.click("Refill")).response
    assert labels(question) == ["Away", "Home"]
    assert "You have 5,000" in said(await ann.click("Away", question))
    assert "**1,000 chips**" in said(await ann.click("Home", question))


async def test_no_refill_is_offered_where_there_are_none(room):
    boss = room.member("Boss", manager=True)
    await boss.slash("poker open", buy_in="9000")
    await take(room, boss, "5000")
    for refill_to, offered in ((1000, True), (0, False)):
        async with room.club.change() as change:
            await editing.choose(change, room.guild.id, refill_to=refill_to)
        refusal = (await boss.slash("poker join", buy_in="9000")).response
        assert "That takes 9,000" in refusal.content and bool(refusal.components) == offered


async def test_a_correction_says_what_to_type_and_that_the_standings_stay(room):
    ann = room.member("Ann")
    assert "without a sign, such as 1000" in said(await take(room, ann, "-1000"))
    taken = said(await take(room, ann, "1000"))
    assert "now holds 4,000" in taken and "`/season adjust`" in taken


async def test_a_refill_is_offered_only_when_it_would_be_given(room):
    (ann,) = await room.seat("Ann", deal=False, game="single-draw")
    await take(room, ann, f"{await wallet(room, ann)}")
    refused = await ann.slash("poker rebuy", amount="100")
    assert "your wallet is empty" in said(refused) and not labels(refused.response)
    bob = room.member("Bob")
    await take(room, bob, "5000")
    await bob.click("Refill", (await bob.click("Join")).response)
    await take(room, bob, "1000")
    refused = await bob.click("Join")
    assert "your wallet is empty" in said(refused) and not labels(refused.response)
