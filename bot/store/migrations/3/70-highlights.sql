-- A session now keeps its best hand and its bad beat for each game rather than for each ranking,
-- and measures a pot in big blinds. A recap judges whether each of them deserves a place.
CREATE TEMP TABLE earlier_highlights AS
SELECT highlights.*, hands.game, pots.big_blinds
FROM highlights JOIN hands USING (table_id, number)
JOIN pots ON (pots.table_id, pots.game, pots.hand) = (hands.table_id, hands.game, hands.id);

DELETE FROM highlights;

INSERT INTO highlights
SELECT session,
    CASE
        WHEN kind = 'biggest pot' THEN 'big pot'
        WHEN kind LIKE 'best hand%' THEN 'best hand:' || game
        ELSE 'bad beat:' || game
    END,
    iif(kind = 'biggest pot', big_blinds, score), table_id, number, position
FROM earlier_highlights;

DROP TABLE earlier_highlights;
