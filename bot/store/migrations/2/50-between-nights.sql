-- A solo table, played in its one player's DM, has channel 0.
DROP INDEX open_tables;
CREATE INDEX open_tables ON tables (guild) WHERE closed_at IS NULL;
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel) WHERE closed_at IS NULL AND channel;

-- A server's deals for one day. Ids are never reused, since old buttons name them.
CREATE TABLE dailies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    day TEXT NOT NULL,
    seed TEXT NOT NULL,
    closed_at INTEGER,
    version INTEGER NOT NULL DEFAULT 1,
    state TEXT,
    UNIQUE (guild, day)
);

CREATE TABLE attempts (
    daily INTEGER NOT NULL REFERENCES dailies,
    player INTEGER NOT NULL REFERENCES players,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    share_in INTEGER,  -- a channel
    is_shared INTEGER NOT NULL DEFAULT 0,
    net INTEGER NOT NULL DEFAULT 0,  -- of the hands that were dealt
    forfeit INTEGER NOT NULL DEFAULT 0,  -- the blinds of those that never were
    streak INTEGER NOT NULL DEFAULT 0,  -- days in a row; 0 unless it was played to its end
    PRIMARY KEY (daily, player)
) WITHOUT ROWID;

-- The deals that they had seen on their last day, else 0.
ALTER TABLE forgotten ADD COLUMN daily INTEGER NOT NULL DEFAULT 0;

CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    closed_at INTEGER,
    version INTEGER NOT NULL DEFAULT 1,
    state TEXT
);
