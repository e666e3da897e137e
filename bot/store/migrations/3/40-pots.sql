-- Each hand's pot, so that hands can be found by it without unpacking their records.
CREATE TABLE pots (
    table_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    chips INTEGER NOT NULL,
    big_blinds INTEGER NOT NULL,  -- rounded down
    PRIMARY KEY (table_id, game, hand)
) WITHOUT ROWID;

-- The largest pot that a player was dealt into, for each table and game in each block of 1,024 hand
-- numbers. A search reads these few rows, and then only the hands of those that can match.
CREATE TABLE largest_pots (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,  -- 0 stands for anyone
    block INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    chips INTEGER NOT NULL,
    big_blinds INTEGER NOT NULL,
    PRIMARY KEY (guild, player, block, table_id, game)
) WITHOUT ROWID;

-- The OFFSET keeps SQLite from decompressing a record again for each use of it. A record that cannot
-- be read is left out, and the audit reports it.
CREATE TEMP TABLE read_hands AS
SELECT id, guild, table_id, game,
    json_extract(record, '$.players') AS players,
    json_extract(record, '$.record.setup.rules.big_blind') AS big_blind,
    (
        SELECT sum(json_extract(value, '$[0]'))
        FROM json_each(json_extract(record, '$.record.result.pots'))
    ) AS chips
FROM (SELECT id, guild, table_id, game, decompressed(record) AS record FROM hands LIMIT -1 OFFSET 0)
WHERE json_valid(record);
DELETE FROM read_hands WHERE chips / big_blind IS NULL;

INSERT INTO pots SELECT table_id, game, id, chips, chips / big_blind FROM read_hands;

INSERT INTO largest_pots
SELECT guild, player.value, block, table_id, game, max(chips), max(big_blinds)
FROM (
    SELECT guild, id / 1024 AS block, table_id, game, players,
        max(chips) AS chips, max(chips / big_blind) AS big_blinds
    FROM read_hands GROUP BY 1, 2, 3, 4, 5
), json_each(json_insert(players, '$[#]', 0)) AS player
WHERE player.value >= 0 GROUP BY 1, 2, 3, 4, 5;

DROP TABLE read_hands;
