"""What a table, or all the tables of a night, came to."""

import re

from bot.club.club import Club
from bot.club.league.scoring import Feat
from bot.club.league.standings import Period
from bot.club.tables.state import Chips
from bot.poker.cards import labels
from bot.poker.naming import short_name
from bot.poker.ranking import deuce_to_seven
from bot.store import history
from bot.store.league import seasons, sittings, tallies
from bot.store.league.sittings import Highlight, Sitting
from cogs.kit.bot import PokerBot
from cogs.kit.screens import MAX_TEXT, Button, Screen, rows
from cogs.kit.text import counted, dotted, lines, plain, signed
from cogs.league import wording
from cogs.league.board import Query, page_of
from cogs.league.leaderboard import page_id

# Room that a caller may use for a line or two of its own.
_SPARE = 150
_SEASON_LEADERS = 5


async def recap_screen(bot: PokerBot, event: tuple[str, int], title: str) -> Screen:
    """A night's recap, with the season's standings. `title` is ready for a message."""
    sitting = await sittings.find(bot.club.database.reader, event)
    if sitting is None or sitting.played_at is None:
        return Screen(f"**{title}** is over. No hands were played for chips.")
    return await recap_of(bot, sitting, title, with_season=bool(sitting.counts))


async def recap_of(bot: PokerBot, sitting: Sitting, title: str, with_season: bool) -> Screen:
    club = bot.club
    season = await seasons.by_id(club.database.reader, sitting.season)
    own, league = Period(sitting.guild, sitting=sitting), Period(sitting.guild, season)
    page = await page_of(bot, Query(league if with_season else own))
    heading = dotted(
        f"**{title}**",
        counted(sitting.hands, "hand"),
        f"counts for season {season.number}" if sitting.counts else "does not count for the season",
    )
    found = {h.kind: h for h in await sittings.highlights(club.database.reader, sitting.id)}
    ending = [await _highlight(club, sitting, found[feat]) for feat in Feat if feat in found]
    if with_season:
        leaders = page.standings[:_SEASON_LEADERS]
        people = await club.look_up(one.player for one in leaders)
        ending += [f"\n**Season {season.number}**", *wording.standing_lines(leaders, people)]
    results = await _results(club, sitting)
    room = MAX_TEXT - _SPARE - len(lines(heading, *ending))
    listing, cut = wording.fitted(results, room, "in the file")
    buttons = [
        Button("Standings", page_id(Query(league), 1)) if sitting.counts else None,
        Button("Graph", page_id(Query(own), 1)) if with_season else None,
    ]
    return Screen(
        lines(heading, listing, "\n" + lines(*ending)),
        rows(buttons),
        page.picture,
        (("results.txt", as_file(results)),) if cut else (),
    )


def as_file(listing: list[str]) -> bytes:
    """Lines of a message, without their markup."""
    return re.sub(r"\\(.)|[*`\u200b]", r"\1", "\n".join(listing)).encode()


async def _results(club: Club, sitting: Sitting) -> list[str]:
    sql = club.database.reader
    played = await tallies.by_player(sql, tallies.of_sitting(sitting.id))
    stakes = {stake.player: stake for stake in await sittings.stakes(sql, sitting)}
    nets = dict.fromkeys(stakes, 0) | {player: tally.net for player, tally in played.items()}
    people = await club.look_up(nets)
    listing = []
    for player in sorted(nets, key=lambda player: -nets[player]):
        line = f"{plain(people[player].name)} **{signed(nets[player])}**"
        if stake := stakes.get(player):
            times = f" ({stake.buy_ins} buy-ins)" if stake.buy_ins > 1 else ""
            line = dotted(line, f"in {stake.bought:,}{times}", f"out {stake.cashed:,}")
        listing.append(line)
    return listing


async def _highlight(club: Club, sitting: Sitting, highlight: Highlight) -> str:
    stored = await history.find(club.database.reader, highlight.table, highlight.number)
    assert stored
    hand = stored.played
    people, record = await club.look_up(hand.players), hand.record
    names = [plain(people[player].name) for player in hand.players]
    winners = [place for place in range(len(names)) if record.result.won_by(place)]
    if highlight.kind == Feat.BIGGEST_POT:
        *others, last = (names[place] for place in winners or [highlight.place])
        takers = f"{', '.join(others)} and {last}" if others else last
        unit = " tournament chips" * (stored.chips == Chips.TOURNAMENT)
        told = f"{record.pot:,}{unit} to {takers}"
    else:
        cards = record.shown[highlight.place]
        told = f"{names[highlight.place]}'s {short_name(cards)}"
        if highlight.kind == Feat.BEST_HAND:
            told += f", {labels(cards)}"
        elif shown := [place for place in winners if place in record.shown]:
            victor = min(shown, key=lambda place: deuce_to_seven(record.shown[place]))
            told += f" lost to {names[victor]}'s {short_name(record.shown[victor])}"
    where = f" in <#{stored.channel}>" * (sitting.kind != sittings.LONE_TABLE)
    return f"**{highlight.kind.capitalize()}:** {told} (hand {hand.number}{where})"
