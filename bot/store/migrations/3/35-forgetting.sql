-- The latest season in which a forgotten person had results. If they come back, their new player
-- has no place on the leaderboards until that season is over.
ALTER TABLE forgotten ADD COLUMN unranked_season INTEGER;
ALTER TABLE players ADD COLUMN unranked_season INTEGER;
