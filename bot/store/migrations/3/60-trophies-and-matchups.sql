-- Each pair of players' record against each other. It is kept only by session, so that it follows
-- a session into or out of the standings. The session comes first, so that a hand writes one page.
CREATE TABLE matchups (
    session INTEGER NOT NULL REFERENCES sessions,
    player INTEGER NOT NULL REFERENCES players,  -- the lower id of the two
    opponent INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    pots INTEGER NOT NULL,
    won INTEGER NOT NULL,  -- by the player from the opponent
    lost INTEGER NOT NULL,
    PRIMARY KEY (session, player, opponent, game)
) WITHOUT ROWID;

-- The snows that were shown at tables for wallet chips.
CREATE TABLE snows (
    player INTEGER NOT NULL REFERENCES players,
    session INTEGER NOT NULL REFERENCES sessions,
    hand INTEGER NOT NULL REFERENCES hands,
    game TEXT NOT NULL,
    PRIMARY KEY (player, session, hand)
) WITHOUT ROWID;

CREATE TEMP TABLE recounted AS
SELECT sessions.id AS session, (
    SELECT recount(id, record, version) FROM hands WHERE table_id = tables.id
) AS totals
FROM tables JOIN sessions ON sessions.kind = coalesce(event_kind, 'table')
    AND sessions.ref = coalesce(event_id, tables.id)
WHERE chips = 'wallet';

INSERT INTO matchups
SELECT session, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
    json_extract(value, '$[2]'), sum(json_extract(value, '$[3]')),
    sum(json_extract(value, '$[4]')), sum(json_extract(value, '$[5]'))
FROM recounted, json_each(totals, '$.matchups') GROUP BY 1, 2, 3, 4;

INSERT INTO snows
SELECT json_extract(value, '$[0]'), session, json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM recounted, json_each(totals, '$.snows');

DROP TABLE recounted;

-- A tournament is won by the last player left, so one that ends in a deal has no winner.
ALTER TABLE adjustments ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
UPDATE adjustments SET won = 1 WHERE kind = 'tournament' AND player = (
    SELECT iif(count(*) = 1, min(json_extract(entry.value, '$.player')), NULL)
    FROM sessions JOIN tournaments ON tournaments.id = ref AND sessions.kind = 'tournament',
        json_each(iif(json_valid(state), state, '{}'), '$.entries') AS entry
    WHERE sessions.id = session AND json_extract(entry.value, '$.out') IS NULL
);
