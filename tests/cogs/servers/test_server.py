import asyncio

from bot.club.opening import open_club
from bot.club.servers import editing
from bot.club.servers.settings import ServerSettings
from bot.club.servers.zones import parse_zone, suggest_zones
from bot.store.standings import seasons
from bot.store.standings.seasons import Counting, Length, SeasonRules
from tests.store.releases.test_releases import unpack
from tests.store.tampering import query
from tests.support.discord_room import labels, said
from tests.support.loopback.in_process import open_loopback_room


async def test_the_guided_setup_sets_everything_and_it_survives_a_restart(room):
    boss, hosts = room.member("Boss", manager=True), room.guild.create_role("Hosts")
    await boss.slash("server setup")

    def page():
        return next(message for message in reversed(boss.sees()) if message.components)

    async def click(label):
        return await boss.click(label, page())

    refused = await boss.submit(await click("Change the"), starting="lots", refill="0")
    assert "not an amount" in said(refused)
    await boss.submit(await click("Correct the form"), starting="10k", refill=" 2,000 ")
    assert "**10,000**" in page().content
    await click("Next")
    await boss.select(page(), "UTC")
    await boss.submit(await click("Type a city"), zone="new york")
    await click("Next")
    await boss.select(page(), "nights", custom_id="td:setup-length")
    await boss.select(page(), "marked", custom_id="td:setup-counting")
    await boss.submit(await click("Change the number"), nights="8 nights")
    await click("Reset wallets")
    await click("Next")
    await boss.select(page(), hosts, custom_id="td:setup-role:host_role")
    await boss.select(page(), hosts, custom_id="td:setup-role:opener_role")
    await click("Let anyone")
    await click("Next")
    other = room.guild.create_text_channel("general")
    for channel in (other, room.channel, other):
        await boss.select(page(), channel)
    await click("Finish")
    assert "America/New York" in page().content and "Time zone" in labels(page())
    await room.restart()
    assert room.club.settings(room.guild.id) == ServerSettings(
        room.guild.id, 10_000, 2_000, "America/New_York", hosts.id, None, (room.channel.id,)
    )
    rules = await seasons.rules(room.club.database.reader, room.guild.id)
    assert rules == SeasonRules(Length.NIGHTS, 8, Counting.MARKED, True)
    ann = room.member("Ann")
    assert "**10,000 chips**" in said(await ann.slash("chips balance"))
    assert "tables open only in" in said(await ann.slash("poker open", other))


async def test_being_a_manager_is_checked_at_each_click(room):
    boss, role = room.member("Boss", manager=True), room.guild.create_role("Hosts")
    host = room.member("Host", roles=[role])
    assert "for managers" in said(await host.slash("server setup"))
    assert not labels((await host.slash("server show")).response)
    await boss.set_up_server(host_role=role)
    first_page = (await host.slash("server setup")).response
    assert "Manage Server" in said(await host.set_up_server(host_role=role))
    await boss.set_up_server(host_role=room.guild.create_role("Others"))
    assert "for managers" in said(await host.click("Change the amounts", first_page))


async def test_a_bare_open_gives_the_servers_usual_table_until_it_is_reset(room):
    boss = room.member("Boss", manager=True)
    assert not labels((await room.member("Ann").slash("server show")).response)
    await boss.set_usual_table(game="badeucy", stakes="20/40")
    assert "twice the first" in said(await boss.set_usual_table(stakes="20/30"))
    await boss.set_usual_table(seats=4)
    assert "Limit Badeucy 20/40 · 4 seats" in said(await boss.slash("server show"))
    await boss.slash("poker open")
    assert (room.table().rules.game_key, room.table().options.seats) == ("badeucy", 4)
    assert "less than this buy-in" in said(await boss.set_usual_table(stakes="1k/2k"))
    await boss.click("Reset")
    assert room.club.settings(room.guild.id) == ServerSettings(room.guild.id)


async def test_a_barred_player_finishes_the_hand_and_then_cannot_come_back(room):
    ann, bob = await room.seat("Ann", "Bob")
    boss = room.member("Boss", manager=True)
    assert "for managers" in said(await ann.slash("server bar", player=bob))
    await boss.slash("server bar", player=bob)
    assert room.table().is_live(bob.player)
    await room.act("Fold")
    assert not room.table().seat_of(bob.player)
    assert "**5,005 chips**" in said(await bob.slash("chips balance"))
    assert "barred" in said(await bob.slash("poker join"))
    assert "Barred: Bob." in said(await boss.slash("server show"))
    await boss.slash("server unbar", player=bob)
    assert "not barred" in said(await boss.slash("server unbar", player=bob))
    assert "You are seated" in said(await bob.slash("poker join"))


async def test_personal_settings_change_where_a_seated_player_is_prompted(room):
    ann, _ = await room.seat("Ann", "Bob", deal=False)
    await ann.slash("settings show")
    await ann.click("Play in the channel")
    await ann.click("Turn top-up on")
    assert "**silent**" in said(await ann.slash("settings set", silent=True))
    await room.restart()
    player = room.club.player(ann.player)
    assert (player.by_dm, player.silent, player.top_up) == (False, True, True)
    await ann.click("Deal", channel=room.channel)
    assert ann.find("Call") in ann.sees() and ann.find("Call") not in ann.dms()


async def test_a_doubled_pick_of_a_channel_does_not_undo_itself(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        boss = loopback.standin.add_person("Boss", loopback.guild, manager=True)
        summary = await boss.slash(loopback.channel, "server show").reply()
        await boss.click(summary, "Channels")
        page = loopback.standin.current(summary)
        await asyncio.gather(*(boss.select(page, loopback.channel) for _ in range(2)))
        assert loopback.club.settings(loopback.guild.id).table_channels == (loopback.channel.id,)


def test_the_menu_of_zones_goes_round_the_world():
    offered = list(suggest_zones(""))
    assert {"Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland", "UTC"} < set(offered)
    assert list(map(parse_zone, offered)) == offered


async def test_everyone_cannot_be_the_host_role(room):
    boss, everyone = room.member("Boss", manager=True), room.guild.default_role
    await boss.slash("server show")
    await boss.click("Roles")
    picked = await boss.select(boss.find("Next"), everyone, custom_id="td:setup-role:host_role")
    assert "cannot be the host role" in said(picked)
    assert room.club.settings(room.guild.id).host_role is None


async def test_everyone_saved_as_the_host_role_by_an_old_release_is_dropped(tmp_path):
    unpack("0.1.0", path := tmp_path / "club.db")
    query(path, "UPDATE servers SET settings = json_set(settings, '$.host_role', guild)")
    club = await open_club(path)
    await club.close()
    (settings,) = club.servers.values()
    assert (settings.host_role, settings.starting_chips) == (None, 8000)


async def test_a_server_is_told_once_that_its_settings_cannot_be_read(room):
    boss, side = room.member("Boss", manager=True), room.guild.create_text_channel("side")
    await boss.slash("poker open", side)
    await boss.set_up_server(opener_role=room.guild.create_role("Dealers"))
    query(room.database, "UPDATE servers SET state = '{broken'")
    for _ in range(2):
        await room.restart()
    room.errors.clear()
    (notice,) = (message for message in boss.sees(side) if "could not be read" in message.content)
    assert notice.content.startswith("<@") and "Anyone can open a table" in notice.content
    assert "could not be read" in said(await boss.slash("server show"))
    assert query(room.database, "SELECT state FROM servers") == [("{broken",)]
    await boss.set_up_server(starting="900")
    assert "could not be read" not in said(await boss.slash("server show"))
    assert query(room.database, "SELECT state FROM unreadable_rows") == [("{broken",)]


async def test_a_deleted_channel_leaves_the_list_of_those_where_tables_open(room):
    first, second = (room.guild.create_text_channel(name) for name in ("first", "second"))
    async with room.club.change() as change:
        await editing.choose(change, room.guild.id, table_channels=(first.id, second.id, 12345))
    await room.restart()
    room.env.backend.delete_channel(first.id)
    await room.settle()
    ann = room.member("Ann")
    assert said(await ann.slash("poker open")).endswith(f"only in <#{second.id}>.")
    room.env.backend.delete_channel(second.id)
    await room.settle()
    assert "table is open" in said(await ann.slash("poker open"))
