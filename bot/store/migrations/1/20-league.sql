CREATE TABLE season_rules (
    guild INTEGER PRIMARY KEY,
    length TEXT NOT NULL,
    nights INTEGER NOT NULL,
    counting TEXT NOT NULL,
    reset_wallets INTEGER NOT NULL
);

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    began_at INTEGER NOT NULL,
    due_on TEXT,  -- the first day after it, in whatever time zone the server has by then
    ended_at INTEGER,
    crowned_at INTEGER,  -- when its last sitting ended, and its podium was settled
    channel INTEGER,  -- where its podium goes
    UNIQUE (guild, number)
);
CREATE UNIQUE INDEX running_seasons ON seasons (guild) WHERE ended_at IS NULL;

-- A lone table, or all the tables of a night or a tournament.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'table', or the kind of event
    ref INTEGER NOT NULL,  -- the id of that table or event
    season INTEGER NOT NULL REFERENCES seasons,
    counts INTEGER NOT NULL,
    night INTEGER NOT NULL,
    began_at INTEGER NOT NULL,
    ended_at INTEGER,
    ending INTEGER NOT NULL DEFAULT 0,  -- it ends when its last table closes
    hands INTEGER NOT NULL DEFAULT 0,
    played_at INTEGER,  -- when it last had a result
    first_hand INTEGER,
    last_hand INTEGER,
    UNIQUE (kind, ref)
);
CREATE INDEX sittings_by_guild ON sittings (guild);
CREATE INDEX sittings_by_season ON sittings (season);
CREATE INDEX open_sittings ON sittings (season) WHERE ended_at IS NULL;

-- Running totals, so that no report reads the hands.
CREATE TABLE tallies (
    span TEXT NOT NULL CHECK (span IN ('all', 'season', 'sitting')),
    span_id INTEGER NOT NULL,  -- a server, a season or a sitting
    player INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,  -- or 'tournament', or 'adjustment'
    hands INTEGER NOT NULL,
    net INTEGER NOT NULL,
    milli_blinds INTEGER NOT NULL,
    entered INTEGER NOT NULL,
    showdowns INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    pats INTEGER NOT NULL,
    wheels INTEGER NOT NULL,
    tournaments INTEGER NOT NULL,
    points INTEGER NOT NULL,
    biggest_pot INTEGER NOT NULL,
    PRIMARY KEY (span, span_id, player, game)
) WITHOUT ROWID;
CREATE INDEX sitting_tallies_by_player ON tallies (player, span_id, net) WHERE span = 'sitting';

CREATE TABLE highlights (
    sitting INTEGER NOT NULL REFERENCES sittings,
    kind TEXT NOT NULL,
    score INTEGER NOT NULL,  -- the highest is kept
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    place INTEGER NOT NULL,  -- in the hand's record
    PRIMARY KEY (sitting, kind)
) WITHOUT ROWID;

-- Results that come from no hand: tournaments, imports and corrections.
CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('tournament', 'import', 'correction')),
    season INTEGER REFERENCES seasons,  -- NULL counts for all time only
    sitting INTEGER REFERENCES sittings,
    player INTEGER NOT NULL REFERENCES players,
    net INTEGER NOT NULL,
    points INTEGER NOT NULL,
    note TEXT NOT NULL,  -- a correction's reason, or what tells one import from another
    made_by INTEGER,
    made_at INTEGER NOT NULL
);
CREATE INDEX adjustments_by_player ON adjustments (player);
CREATE INDEX adjustments_by_guild ON adjustments (guild, kind);

-- Players who are so far only a name in an imported spreadsheet.
CREATE TABLE guests (
    player INTEGER PRIMARY KEY REFERENCES players
);

CREATE TABLE final_holdings (
    season INTEGER NOT NULL REFERENCES seasons,
    player INTEGER NOT NULL REFERENCES players,
    chips INTEGER NOT NULL,
    PRIMARY KEY (season, player)
) WITHOUT ROWID;
