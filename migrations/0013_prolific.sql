-- The study on Prolific that recruits for one of ours. Its submissions hold platform ids, so they are never stored.
CREATE TABLE prolific_studies (
    study TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    workspace TEXT NOT NULL,
    -- The workspace's, which no request to Prolific names
    currency TEXT NOT NULL
);

-- When it was first downloaded. Any earlier file may have been.
ALTER TABLE bonus_files ADD COLUMN downloaded_at BIGINT;
UPDATE bonus_files SET downloaded_at = made_at;

-- A payment through Prolific's API is a file too, so the key of `bonuses` keeps everybody to one of either.
-- Only those have a cost, with fees. The row is the intent: it is stored before Prolific is asked to pay.
ALTER TABLE bonus_files ADD COLUMN cost BIGINT;
CREATE UNIQUE INDEX one_unsettled_payment ON bonus_files (study) WHERE cost IS NOT NULL AND paid_at IS NULL;

-- How many bonuses of this amount Prolific had paid them before. One more shows that this one has arrived.
ALTER TABLE bonuses ADD COLUMN alike_before BIGINT NOT NULL DEFAULT 0;
