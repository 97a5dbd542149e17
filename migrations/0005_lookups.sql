-- Copies of what `state` holds, by which a participant is looked up and counted.
ALTER TABLE participants ADD COLUMN browser TEXT;
ALTER TABLE participants ADD COLUMN identity TEXT;
ALTER TABLE participants ADD COLUMN treatment TEXT;
-- NULL while they are taking part.
ALTER TABLE participants ADD COLUMN ending TEXT;
UPDATE participants SET
    browser = json(state) ->> 'browser',
    identity = json(state) ->> 'identity',
    treatment = json(state) ->> 'treatment',
    ending = CASE json(state) -> 'progress' ->> 'name'
        WHEN 'ended' THEN json(state) -> 'progress' ->> 'exit'
    END;
CREATE INDEX participants_by_browser ON participants (study, browser);
CREATE INDEX participants_by_identity ON participants (study, identity);

-- A settled game's answered rounds, counted so that accuracy needs no game to be read.
-- A server fills in at its start any that are missing.
CREATE TABLE tallies (
    game_id TEXT NOT NULL REFERENCES games (id),
    -- Who played, in words, and the task's own number for the kind of round.
    players TEXT NOT NULL,
    kind BIGINT NOT NULL,
    -- 1 if the model took over a person's seat in this game
    stand_in BIGINT NOT NULL,
    answered BIGINT NOT NULL,
    won BIGINT NOT NULL,
    scored BIGINT NOT NULL,
    model_right BIGINT NOT NULL,
    PRIMARY KEY (game_id, players, kind)
);
