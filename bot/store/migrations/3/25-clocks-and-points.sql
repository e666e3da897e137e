-- A clock of under 10 seconds is now only for practice.
UPDATE servers SET state = json_set(state, '$.table.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.table.clock') < 10
END;
UPDATE schedules SET state = json_set(state, '$.plan.options.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.plan.options.clock') < 10
END;
UPDATE nights SET state = json_set(state, '$.plan.options.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.plan.options.clock') < 10
END;
UPDATE calls SET state = json_set(state, '$.options.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.options.clock') < 10
END;
UPDATE tournaments SET state = json_set(state, '$.terms.table.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.terms.table.clock') < 10
END;
UPDATE tables SET state = json_set(state, '$.options.clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.options.clock') < 10 AND chips IN ('wallet', 'tournament')
END;
UPDATE tables SET state = json_set(state, '$.next_options[0].clock', 10)
WHERE CASE WHEN json_valid(state) THEN
    json_extract(state, '$.next_options[0].clock') < 10 AND chips IN ('wallet', 'tournament')
END;

-- Points now depend on a tournament's number of hands, which it did not count.
UPDATE tournaments SET state = json_set(state, '$.hands_played', (
    SELECT count(*) FROM hands JOIN tables ON tables.id = table_id
    WHERE event_kind = 'tournament' AND event_id = tournaments.id
)) WHERE json_valid(state);
