"""What a table, or all the tables of a night, came to."""

import re

from bot.club.club import Club
from bot.club.standings.highlights import HighlightKind, saved_kind
from bot.club.standings.leaderboard import Measure, Period
from bot.club.tables.state import Chips
from bot.poker.cards import labels
from bot.poker.ranking import Ranking
from bot.store import history
from bot.store.standings import seasons, sessions, tallies
from bot.store.standings.sessions import Highlight, Session
from cogs.common.bot import PokerBot
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import MAX_TEXT, counted, dotted, lines, plain, signed
from cogs.standings import wording
from cogs.standings.leaderboard import page_id
from cogs.standings.leaderboard_page import page_of, usual_query
from cogs.tables.solo import my_decisions_button

# Room that a caller may use for a line or two of its own.
_SPARE = 150
_SEASON_LEADERS = 5
_ROOM_FOR_HIGHLIGHTS = 1_000
_HIGHLIGHT_TITLES = {
    HighlightKind.BIGGEST_POT: "Biggest pot",
    HighlightKind.BEST_HAND: "Best hand",
    HighlightKind.WORST_BEAT: "Worst beat",
}


async def recap_screen(bot: PokerBot, event: tuple[str, int], title: str) -> Screen:
    """A night's recap, with the season's standings. `title` is ready for a message."""
    session = await sessions.find(bot.club.database.reader, event)
    if session is None or session.played_at is None:
        return Screen(f"**{title}** is over. No hands were played for chips.")
    # A tournament has just posted its own result.
    with_results = event[0] != "tournament"
    return await recap_of(bot, session, title, bool(session.counts), with_results)


async def recap_of(
    bot: PokerBot, session: Session, title: str, with_season: bool, with_results: bool = True
) -> Screen:
    club = bot.club
    season = await seasons.by_id(club.database.reader, session.season)
    own = await usual_query(club, Period(session.guild, session=session))
    league = await usual_query(club, Period(session.guild, season, movement_from=session))
    page = await page_of(bot, league if with_season else own)
    heading = dotted(
        f"**{title}**",
        counted(session.hands, "hand"),
        f"counts for season {season.number}" if session.counts else "does not count for the season",
    )
    ending = await _highlight_lines(club, session)
    if with_season:
        leaders = page.standings[:_SEASON_LEADERS]
        people = await club.look_up(one.player for one in leaders)
        by_points = " · tournament points" if league.measure is Measure.POINTS else ""
        ending.append(f"\n**Season {season.number}**{by_points}")
        ending += wording.standing_lines(leaders, people, league.measure)
    results = await _results(club, session) if with_results else []
    room = MAX_TEXT - _SPARE - len(lines(heading, *ending))
    listing, cut = wording.fitted(results, room, "in the file")
    if with_season:
        told = leaders
    else:
        told = page.standings if results and not cut and own.measure is Measure.NET else []
    buttons = [
        Button("Standings", page_id(league, 1)) if session.counts else None,
        Button("Graph", page_id(own, 1)) if with_season else None,
        my_decisions_button(session.event),
    ]
    return Screen(
        lines(heading, listing, "\n" + lines(*ending)),
        rows(buttons),
        page.picture_beside(told),
        (("results.txt", as_file(results)),) if cut else (),
    )


def as_file(listing: list[str]) -> bytes:
    """Lines of a message, without their markup."""
    return re.sub(r"\\(.)|[*`\u200b]", r"\1", "\n".join(listing)).encode()


async def _results(club: Club, session: Session) -> list[str]:
    sql = club.database.reader
    played = await tallies.by_player(sql, tallies.of_session(session.id))
    stakes = await sessions.stakes(sql, session)
    nets = dict.fromkeys(stakes, 0) | {player: tally.net for player, tally in played.items()}
    people = await club.look_up(nets)
    listing = []
    for player in sorted(nets, key=lambda player: -nets[player]):
        line = f"{plain(people[player].name)} **{signed(nets[player])}**"
        if stake := stakes.get(player):
            times = f" ({counted(stake.buy_ins - 1, 'rebuy')})" if stake.buy_ins > 1 else ""
            line = dotted(line, f"in {stake.bought:,}{times}", f"out {stake.cashed:,}")
        listing.append(line)
    return listing


async def _highlight_lines(club: Club, session: Session) -> list[str]:
    """The biggest pot, and the best hand and the worst beat under each ranking, as far as fit."""
    found = {h.kind: h for h in await sessions.highlights(club.database.reader, session.id)}
    kinds = {saved_kind(kind, ranking): kind for kind in HighlightKind for ranking in Ranking}
    is_mixed = sum(saved_kind(HighlightKind.BEST_HAND, r) in found for r in Ranking) > 1
    listing = [
        await _highlight(club, session, found[saved], kind, is_mixed)
        for saved, kind in kinds.items()
        if saved in found
    ]
    while len(lines(*listing)) > _ROOM_FOR_HIGHLIGHTS:
        listing.pop()
    return listing


async def _highlight(
    club: Club, session: Session, highlight: Highlight, kind: HighlightKind, is_mixed: bool
) -> str:
    stored = await history.find(club.database.reader, highlight.table, highlight.number)
    assert stored
    hand = stored.played
    people = await club.look_up(hand.players)
    record = hand.record
    names = [plain(people[player].name) for player in hand.players]
    title = _HIGHLIGHT_TITLES[kind]
    winners = [position for position in range(len(names)) if record.result.won_by(position)]
    if kind is HighlightKind.BIGGEST_POT:
        *others, last = (names[position] for position in winners or [highlight.position])
        winner_names = f"{', '.join(others)} and {last}" if others else last
        unit = " tournament chips" if stored.chips == Chips.TOURNAMENT else ""
        text = f"{record.pot:,}{unit} to {winner_names}"
    else:
        cards = record.shown[highlight.position]
        ranking = record.setup.rules.game.main_ranking
        if is_mixed:
            title += f" ({ranking.label})"
        text = f"{names[highlight.position]}'s {ranking.short_name(cards)}"
        if kind is HighlightKind.BEST_HAND:
            text += f", {labels(cards)}"
        elif shown := [position for position in winners if position in record.shown]:
            winner = min(shown, key=lambda position: ranking.of(record.shown[position]))
            better = record.shown[winner]
            text += f" lost to {names[winner]}'s {ranking.short_name(better)}"
            is_beaten = ranking.of(better) < ranking.of(cards)
            if is_beaten and ranking.short_name(better) == ranking.short_name(cards):
                text += f": {ranking.why_it_wins(better, cards)}"
    where = "" if session.kind == sessions.LONE_TABLE else f" in <#{stored.channel}>"
    return f"**{title}:** {text} (hand {hand.id}{where})"
