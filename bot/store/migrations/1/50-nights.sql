-- "Fridays at eight". Ids are never reused, since old buttons and commands name them.
CREATE TABLE schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    live INTEGER NOT NULL DEFAULT 1,
    state TEXT  -- JSON
);

-- One date of a schedule, from its invitation or its move onward.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    live INTEGER NOT NULL DEFAULT 1,  -- something is still to be done about it
    state TEXT  -- JSON
);
CREATE INDEX live_nights ON nights (id) WHERE live;
