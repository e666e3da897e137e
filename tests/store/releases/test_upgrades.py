"""What release 0.1.0 saved in other shapes, which a later release's database can still hold."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.club.core.announcements import Announcement
from bot.club.opening import open_club
from bot.club.standings import moments
from bot.club.standings.announcements import Edited, Worded
from bot.club.standings.highlights import highlights
from bot.club.tables import pauses
from bot.club.tables.options import Blinds, TableOptions, Variant
from bot.club.tables.state import Outcome, Visit
from bot.club.tables.upgrades import complete_visits_and_waiting_list, visit_from_version_1
from bot.club.tournaments.announcements import KnockedOut
from bot.poker.games import Betting
from bot.store import history
from bot.store.audit.books import audit
from bot.store.formats import Format
from bot.store.migrate import migrate
from bot.store.standings import sessions
from cogs.tables.wording import describe_outcome
from tests.store.releases.test_releases import BEFORE_FORMAT_3, unpack
from tests.store.tampering import query
from tests.support.clock import ManualClock

NIGHT, RING, PAUSED_TOURNAMENT = 2, 4, 5  # the ids of tables in every fixture
ANNOUNCED = json.loads(Path(__file__).with_name("0.1.0-announcements.json").read_text("utf-8"))


def kinds_under(base):
    return [kind for sub in base.__subclasses__() for kind in (sub, *kinds_under(sub))]


@pytest.mark.parametrize(
    "sentence",
    [
        "Your night: **-1,250**.",
        "Your night: **+0**.",
        "You finish in place **2** of 12, and take **1,800** chips.",
        "You finish in place **7** of 12.",
        "The tournament is cancelled, and your buy-in refunded.",
    ],
)
def test_a_saved_outcome_is_worded_as_before(sentence):
    visit = {"seat": 0, "outcome": sentence}
    visit_from_version_1(visit)
    outcome = TypeAdapter(Visit).validate_python(visit).outcome
    assert isinstance(outcome, Outcome) and describe_outcome(outcome) == sentence


@pytest.fixture(params=BEFORE_FORMAT_3)
def old(request, tmp_path):
    return OldDatabase(request.param, tmp_path / "club.db")


class OldDatabase:
    """A release's fixture, into which a test can put what release 0.1.0 might have left there."""

    def __init__(self, release, path):
        self.path, self.taken_at = path, unpack(release, path)["taken_at"]
        self._outbox = "notices" if release == "0.1.0" else "announcements"
        self._state = "facts" if release == "0.1.0" else "state"

    def leave_unsent(self, kind, state):
        query(
            self.path,
            f"DELETE FROM {self._outbox}",
            f"INSERT INTO {self._outbox} (guild, channel, kind, {self._state}, made_at)"
            f" SELECT guild, 1, '{kind}', '{state}', 0 FROM players LIMIT 1",
        )

    def migrated_announcement(self):
        migrate(self.path)
        [row] = query(self.path, "SELECT kind, state, version FROM announcements")
        return row

    def edit(self, table, row_id, expression):
        query(self.path, f"UPDATE {table} SET state = {expression} WHERE id = {row_id}")

    async def opened(self):
        club = await open_club(self.path, ManualClock(self.taken_at))
        await club.close()
        assert not query(self.path, "SELECT source, id FROM unreadable_rows")
        return club


async def test_every_kind_of_announcement_has_words(room):
    assert {kind for kind, _ in room.bot.announcer.kinds.values()} == {
        kind for kind in kinds_under(Announcement) if "kind" in vars(kind)
    }


def test_every_announcement_of_the_first_release_is_read_after_the_migrations(tmp_path):
    unpack("0.1.0", path := tmp_path / "club.db")
    values = ", ".join(f"(1, 1, '{kind}', '{json.dumps(state)}', 0)" for kind, state in ANNOUNCED)
    query(
        path,
        "DELETE FROM notices",
        f"INSERT INTO notices (guild, channel, kind, facts, made_at) VALUES {values}",
    )
    migrate(path)
    known = {kind.kind: kind for kind in kinds_under(Announcement) if "kind" in vars(kind)}
    rows = query(path, "SELECT kind, state, version FROM announcements")
    assert len(rows) == len(ANNOUNCED)
    for name, state, version in rows:
        assert isinstance(known[name].format.read(state, version), known[name])


@pytest.mark.parametrize(
    ("kind", "fields", "total"),
    [
        ("correction", {"adjustment": 5}, (-60, 0)),
        ("import", {"by": 1, "season": 2, "players": 3, "mark": "6710cf2e0d8919b5"}, (0, 3)),
    ],
)
def test_an_unsent_import_or_correction_announces_its_edit(old, kind, fields, total):
    [(at,)] = query(old.path, "SELECT DISTINCT made_at FROM adjustments WHERE kind = 'import'")
    old.leave_unsent(kind, json.dumps(fields | {"at": at} if kind == "import" else fields))
    name, *saved = old.migrated_announcement()
    edited = Edited.format.read(*saved)
    assert (name, edited) == (Edited.kind, Edited(edited.edit, False, False, ()))
    found = query(old.path, f"SELECT kind, net, players FROM edits WHERE id = {edited.edit}")
    assert found == [(kind, *total)]


@pytest.mark.parametrize(
    ("kind", "fields", "players", "sentence"),
    [
        (
            "import undone",
            {"by": 3, "players": 1},
            (3,),
            "took back the results imported for 1 player.",
        ),
        (
            "import undone",
            {"by": 3, "players": 4},
            (3,),
            "took back the results imported for 4 players.",
        ),
        (
            "guest linked",
            {"by": 1, "player": 5},
            (1, 5),
            "gave an imported guest's results to {}. No wallet has changed.",
        ),
    ],
)
def test_an_unsent_announcement_that_has_no_edit_keeps_its_words(
    old, kind, fields, players, sentence
):
    old.leave_unsent(kind, json.dumps(fields))
    name, *saved = old.migrated_announcement()
    assert (name, Worded.format.read(*saved)) == (Worded.kind, Worded("{} " + sentence, players))


@pytest.mark.parametrize(("saved", "tournament"), [({}, 0), ({"tournament": 1}, 1)])
def test_an_unsent_knock_out_keeps_its_tournament_if_it_has_one(old, saved, tournament):
    old.leave_unsent("knocked out", json.dumps({"placed": [[14, 3, 0]], "of": 3} | saved))
    _, *row = old.migrated_announcement()
    assert KnockedOut.format.read(*row) == KnockedOut([(14, 3, 0)], 3, tournament)


def test_rows_that_are_not_json_neither_stop_the_migrations_nor_change(old):
    old.leave_unsent("correction", "{")
    old.edit("tables", RING, "'{'")
    old.edit("tournaments", 1, "'{'")
    assert old.migrated_announcement() == ("correction", "{", 1)
    assert query(old.path, f"SELECT state FROM tables WHERE id = {RING}") == [("{",)]
    assert query(old.path, "SELECT state FROM tournaments WHERE id = 1") == [("{",)]


async def test_those_who_wait_with_no_amount_saved_ask_for_the_buy_in(old):
    old.edit("tables", RING, "json_remove(state, '$.asked.20')")
    old.edit("nights", 1, "json_set(state, '$.waiting', json_array(3))")
    club = await old.opened()
    assert club.tables[RING].asked == {20: 500}
    assert club.nights[1].asked == {3: 500}


@pytest.mark.parametrize(
    "options",
    [
        TableOptions(chosen_buy_in=730),
        TableOptions(variants=(Variant("single-draw", Betting.NO_LIMIT),)),
        TableOptions(
            variants=(Variant("badugi", Betting.LIMIT), Variant("badugi", Betting.POT_LIMIT)),
            blinds=Blinds(50, 100),
            big_bet_blinds=Blinds(10, 20),
        ),
    ],
)
def test_the_upgrade_knows_each_kind_of_buy_in_and_keeps_an_amount_that_was_saved(options):
    table = {"visits": {}, "waiting": [1, 2], "asked": {"2": 77}}
    complete_visits_and_waiting_list(table, json.loads(Format(TableOptions).dump(options)))
    assert table["asked"] == {"1": options.buy_in, "2": 77}


async def test_a_visit_counts_as_played_unless_it_was_saved_otherwise(old):
    [(state,)] = query(old.path, f"SELECT state FROM tables WHERE id = {RING}")
    saved = json.loads(state)["visits"]
    visits = (await old.opened()).tables[RING].visits
    assert {str(player): visit.has_played for player, visit in visits.items()} == {
        player: visit.get("has_played", True) for player, visit in saved.items()
    }


async def test_a_hand_that_was_paused_with_no_end_gets_five_minutes(old):
    old.edit("tables", RING, "json_set(state, '$.paused', json('true'))")
    club = await old.opened()
    tables = club.tables
    assert pauses.due_at(tables[RING]) == pytest.approx(club.clock.now() + 300, abs=5)
    assert tables[RING].paused_hand == tables[RING].hands_dealt
    assert tables[PAUSED_TOURNAMENT].paused and pauses.due_at(tables[PAUSED_TOURNAMENT]) is None


async def test_the_latest_hand_at_a_table_has_its_number_in_the_history(old):
    old.edit("tables", NIGHT, "json_set(state, '$.last_id', 0)")
    tables = (await old.opened()).tables
    hands = query(old.path, "SELECT id, table_id, number FROM hands")
    played = [table for table in tables.values() if table.last]
    assert len(played) > 1
    assert all((table.last.id, table.id, table.last.number) in hands for table in played)
    in_play = [table.hand_number for table in tables.values() if table.deal]
    assert len(set(in_play)) == len(in_play) > 1 and min(in_play) > max(hands)[0]


async def test_a_stack_that_was_cashed_out_must_still_come_back(old):
    visit = "'$.visits.' || json_extract(state, '$.seats[0].player') || "
    old.edit("tables", RING, f"json_set(state, {visit} '.left_with', 900, {visit} '.left_at', 50)")
    table = (await old.opened()).tables[RING]
    stacks = query(old.path, "SELECT player, channel, chips, left_at FROM last_stacks")
    assert (table.seats[0].player, table.channel, 900, 50) in stacks


async def test_the_books_are_clean_before_any_row_is_saved_again(old):
    entrants = (
        "SELECT json_extract(value, '$.player') FROM tournaments, json_each(state, '$.entries')"
    )
    before = query(old.path, entrants)
    migrate(old.path)
    assert query(old.path, entrants) == before
    assert (await audit(old.path)).problems == []


async def test_a_clock_under_ten_seconds_is_raised_and_a_tournaments_hands_are_counted(old):
    old.edit("tables", RING, "json_set(state, '$.options.clock', 1)")
    for table, options in {"schedules": "plan.options", "tournaments": "terms.table"}.items():
        query(old.path, f"UPDATE {table} SET state = json_set(state, '$.{options}.clock', 1)")
    club = await old.opened()
    assert club.tables[RING].options.clock == 10
    assert {each.plan.options.clock for each in club.schedules.values()} == {10}
    assert {each.terms.table.clock for each in club.tournaments.values()} == {10}
    paused = club.tables[PAUSED_TOURNAMENT]
    assert club.tournaments[paused.event.id].hands_played == paused.hands_dealt - bool(paused.deal)


async def test_the_highlights_of_an_older_release_are_judged_like_new_ones(old):
    before = query(old.path, "SELECT table_id, number FROM highlights")
    club = await open_club(old.path, ManualClock(old.taken_at))
    sql = club.database.reader
    kept, told, deserving = [], set(), set()
    for session_id, guild in query(old.path, "SELECT id, guild FROM sessions"):
        session = await sessions.by_id(sql, guild, session_id)
        kept += [highlight for highlight, _ in await sessions.highlights(sql, session_id)]
        told |= {moment.highlight for moment in await moments.of_session(sql, session)}
    for highlight in kept:
        hand = (await history.find(sql, highlight.table, highlight.number)).played
        deserving |= {highlight} & set(highlights(hand))
        if highlight.kind == "big pot":
            assert highlight.score == hand.record.pot // hand.record.setup.rules.big_blind
        else:
            assert highlight.kind.endswith(f":{hand.record.setup.rules.game_key}")
    await club.close()
    assert len(kept) == len(before) > len(deserving)
    assert told == deserving
