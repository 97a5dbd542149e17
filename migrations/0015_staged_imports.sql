-- The games that an import has written, in many commits. Nobody sees them until its last.
CREATE TABLE staged_games (
    -- What its rows are stored under: its own id, or a spare one if it is to replace a game.
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE,
    exclusion TEXT,
    -- 1 once a replacement counts. Its rows then move to the game's own id, a few games at a time.
    is_current BIGINT NOT NULL DEFAULT 0
);

DROP VIEW game_list;

-- Every game, with where it came from: a study's id, `demo` or `imported`.
-- Its tenures, rounds, messages, responses and tallies are under `stored_as`.
CREATE VIEW game_list AS
SELECT games.id, games.task, games.language, games.created_at, games.ended_at, games.settled,
       COALESCE(study, CASE WHEN imported_at IS NULL THEN 'demo' ELSE 'imported' END) AS study,
       version, treatment, unmatched, group_id, reason AS exclusion,
       COALESCE(replacement.id, games.id) AS stored_as
FROM games
LEFT JOIN study_games ON study_games.game_id = games.id
LEFT JOIN imports ON imports.game_id = games.id
LEFT JOIN exclusions ON exclusions.game_id = games.id
LEFT JOIN staged_games AS replacement ON replacement.game_id = games.id AND is_current = 1
WHERE NOT EXISTS (SELECT 1 FROM staged_games WHERE staged_games.id = games.id);
