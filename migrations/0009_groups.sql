-- Present for a game that is one of several, with parts or changing partners: the id of the group's first.
ALTER TABLE study_games ADD COLUMN group_id TEXT;

CREATE INDEX study_games_by_group ON study_games (group_id);

DROP VIEW game_list;

-- Every game, with where it came from: a study's id, `demo` or `imported`.
CREATE VIEW game_list AS
SELECT games.id, games.task, games.language, games.created_at, games.ended_at, games.settled,
       COALESCE(study, CASE WHEN imported_at IS NULL THEN 'demo' ELSE 'imported' END) AS study,
       version, treatment, unmatched, group_id, reason AS exclusion
FROM games
LEFT JOIN study_games ON study_games.game_id = games.id
LEFT JOIN imports ON imports.game_id = games.id
LEFT JOIN exclusions ON exclusions.game_id = games.id;
