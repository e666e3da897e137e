-- Fields that release 0.1.0 did not save, and that a `Format`'s upgrade step cannot supply.
-- A row that is not JSON is left as it is, to be set aside at the start.

-- A hand that was paused with no end gets the usual five minutes, from when play can go on.
UPDATE tables SET state = json_set(
    state,
    '$.pause_ends_at', (SELECT json_extract(value, '$[0]') + 300 FROM meta WHERE name = 'last playable'),
    '$.paused_hand', json_extract(state, '$.hands_dealt')
) WHERE chips != 'tournament' AND CASE WHEN json_valid(state) THEN
    json_extract(state, '$.paused') AND json_type(state, '$.deal') = 'object'
    AND json_extract(state, '$.pause_ends_at') IS NULL
END;

-- A table's latest hand gets its number in the server's history.
UPDATE tables SET state = json_set(
    state, '$.last.id', (SELECT coalesce(max(id), 0) FROM hands WHERE table_id = tables.id)
) WHERE CASE WHEN json_valid(state) THEN json_type(state, '$.last') = 'object' END;
UPDATE tables SET state = json_remove(state, '$.last_id') WHERE json_valid(state);

-- A hand that is in play, or was void, is not in the history. It gets the next free number.
UPDATE tables SET state = json_set(state, '$.hand_number', dealt.hand_number) FROM (
    SELECT t.id, coalesce(
        h.id,
        (SELECT coalesce(max(id), 0) FROM hands) + row_number() OVER (PARTITION BY h.id ORDER BY t.id)
    ) AS hand_number
    FROM (
        SELECT id, CASE WHEN json_valid(state) THEN json_extract(state, '$.hands_dealt') END AS number
        FROM tables WHERE closed_at IS NULL
    ) t LEFT JOIN hands h ON (h.table_id, h.number) = (t.id, t.number)
    WHERE t.number
) AS dealt WHERE tables.id = dealt.id;

-- The audit reads a tournament's JSON as it is saved, so the re-entries must be in it.
UPDATE tournaments SET state = json_set(
    state,
    '$.terms.reentries', 0,
    '$.entries', json((
        SELECT json_group_array(json_set(value, '$.reentries', 0))
        FROM json_each(state, '$.entries')
    ))
) WHERE version = 1 AND closed_at IS NULL AND json_valid(state);
