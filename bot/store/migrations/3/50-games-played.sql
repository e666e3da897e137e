-- A player's first hand of a game gives them extra time. The standings show who has played what.
ALTER TABLE players ADD COLUMN games_played TEXT NOT NULL DEFAULT '';
UPDATE players SET games_played = coalesce((
    SELECT group_concat(game, ' ') FROM tallies
    WHERE span = 'all' AND span_id = players.guild AND player = players.id AND hands > 0
), '') WHERE user IS NOT NULL;
