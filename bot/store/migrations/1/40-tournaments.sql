CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    night INTEGER,
    opened_at INTEGER NOT NULL,
    ended_at INTEGER,
    state TEXT  -- JSON, kept after the end for the final standings
);
CREATE UNIQUE INDEX live_tournaments ON tournaments (channel) WHERE ended_at IS NULL;
