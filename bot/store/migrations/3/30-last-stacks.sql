-- The stack that each player last took from a channel's table, which outlasts that table.
CREATE TABLE last_stacks (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    left_at REAL NOT NULL,
    UNIQUE (player, channel)
);

-- Earlier releases kept it in each open table, and in a night for those of its tables that had closed.
INSERT OR REPLACE INTO last_stacks
SELECT guild, visit.key, channel.value,
    json_extract(visit.value, '$.left_with'), json_extract(visit.value, '$.left_at') AS left_at
FROM (
    SELECT guild, state, json_array(channel, (
        SELECT channel FROM sessions WHERE (kind, ref) = (event_kind, event_id)
    )) AS channels FROM tables WHERE closed_at IS NULL AND json_valid(state)
    UNION ALL
    SELECT guild, state, json_array(json_extract(state, '$.plan.channel'))
    FROM nights WHERE closed_at IS NULL AND json_valid(state)
), json_each(state, '$.visits') AS visit, json_each(channels) AS channel
WHERE visit.type = 'object' AND channel.value AND left_at IS NOT NULL ORDER BY left_at;
