"""The audit's checks of the daily deals and of calls for players.

Each is a message, and a query for the rows that fail the check.
"""

CHECKS = (
    (
        "The daily attempt at table {} shows {} chips, but its hands come to {}.",
        """
        SELECT table_id, net, (
            SELECT coalesce(sum(r.net), 0) FROM hands h
            CROSS JOIN results r ON (r.player, r.hand) = (a.player, h.id)
            WHERE h.table_id = a.table_id
        ) AS played FROM attempts a WHERE net != played
        """,
    ),
    (
        "The daily attempt at table {} has a streak of {}, which the day before does not explain.",
        """
        SELECT table_id, streak FROM attempts a JOIN dailies d ON d.id = a.daily
        WHERE streak > 1 + coalesce((
            SELECT streak FROM dailies earlier CROSS JOIN attempts ON daily = earlier.id
            WHERE (guild, day, player) = (d.guild, date(d.day, '-1 day'), a.player)
        ), 0)
        """,
    ),
    (
        "Table {} has daily deals, but it is nobody's attempt, or is open after its day.",
        """
        SELECT t.id FROM tables t
        LEFT JOIN attempts a ON (a.table_id, a.daily) = (t.id, t.event_id)
        LEFT JOIN dailies d ON d.id = a.daily
        WHERE t.event_kind = 'daily' AND (d.id IS NULL OR (d.closed_at AND t.closed_at IS NULL))
        """,
    ),
    (
        "Call {} cannot be read, or names someone who is no player of its server.",
        """
        SELECT id FROM calls c WHERE closed_at IS NULL AND CASE WHEN json_valid(state) THEN EXISTS (
            SELECT 1 FROM json_each(state, '$.players') LEFT JOIN players p ON p.id = value
            WHERE p.guild IS NOT c.guild OR p.user IS NULL
        ) ELSE 1 END
        """,
    ),
)
