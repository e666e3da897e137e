CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

-- The only place where one of our players is tied to a person on Discord.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    user INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    avatar_url TEXT,
    dm_channel INTEGER,
    by_dm INTEGER NOT NULL DEFAULT 1,
    silent INTEGER NOT NULL DEFAULT 0,
    top_up INTEGER NOT NULL DEFAULT 0,
    welcomed INTEGER NOT NULL DEFAULT 0,
    barred INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, user)
);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('issuer', 'wallet', 'seat', 'pool')),
    player INTEGER NOT NULL,  -- 0 for an issuer or a pool
    place INTEGER NOT NULL,  -- the table of a seat, the tournament of a pool, else 0
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 OR kind = 'issuer'),
    UNIQUE (guild, kind, place, player)
);
CREATE INDEX accounts_by_player ON accounts (player);

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    key TEXT NOT NULL UNIQUE,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    made_by INTEGER,
    made_at INTEGER NOT NULL
);

CREATE TABLE entries (
    account INTEGER NOT NULL REFERENCES accounts,
    transfer INTEGER NOT NULL REFERENCES transfers,
    amount INTEGER NOT NULL,
    PRIMARY KEY (account, transfer)
) WITHOUT ROWID;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    chips TEXT NOT NULL,
    event_kind TEXT,
    event_id INTEGER,
    opened_at INTEGER NOT NULL,
    closed_at INTEGER,
    state TEXT  -- JSON while the table is open
);
CREATE UNIQUE INDEX open_tables ON tables (channel) WHERE closed_at IS NULL;
CREATE INDEX tables_by_guild ON tables (guild);
CREATE INDEX tables_by_event ON tables (event_kind, event_id);

CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    chips TEXT NOT NULL,
    game TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    record BLOB NOT NULL,  -- JSON, compressed with zlib
    UNIQUE (table_id, number)
);
CREATE INDEX hands_by_guild ON hands (guild);

-- One row for each person dealt into a hand, whatever the chips; computers have none.
CREATE TABLE results (
    player INTEGER NOT NULL REFERENCES players,
    hand INTEGER NOT NULL REFERENCES hands,
    net INTEGER NOT NULL,
    PRIMARY KEY (player, hand)
) WITHOUT ROWID;

-- Announcements that are decided but that Discord has not yet accepted.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    kind TEXT NOT NULL,
    facts TEXT NOT NULL,
    made_at REAL NOT NULL
);

-- Messages that we keep up to date.
CREATE TABLE messages (
    key TEXT PRIMARY KEY,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
) WITHOUT ROWID;
