-- Messages whose words a researcher has erased.
CREATE TABLE redactions (
    game_id TEXT NOT NULL REFERENCES games (id),
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, round, number)
);

-- The times after which a study's, or the demo's, data is erased, as it was last served.
-- They hold whether or not it still is. With no row, or no time, nothing is erased.
CREATE TABLE retentions (
    study TEXT PRIMARY KEY,
    ids_after_days BIGINT,
    text_after_days BIGINT
);

-- Games whose text has been erased for its age.
CREATE TABLE expired_games (
    game_id TEXT PRIMARY KEY REFERENCES games (id),
    made_at BIGINT NOT NULL
);

-- Takes over from `study_counts`, which counted a visitor at each return. `browser` is the digest of
-- a random token, so a row says nothing about a person.
CREATE TABLE visits (
    study TEXT NOT NULL,
    browser TEXT NOT NULL,
    -- Why they were last turned away, unless they were let in since
    outcome TEXT,
    PRIMARY KEY (study, browser)
);
