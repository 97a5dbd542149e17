-- The people who use the dashboard.
CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, by which they sign in
    login TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    -- An Argon2 hash; absent until they have taken up their invitation
    password TEXT,
    -- The digest of the one link by which they can choose a password
    link TEXT UNIQUE,
    link_expires_at BIGINT
);

-- The studies that a researcher or a viewer has been given. `*` is every study.
CREATE TABLE grants (
    account TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    study TEXT NOT NULL,
    PRIMARY KEY (account, study)
);

-- One with no account was opened with the admin secret.
CREATE TABLE sessions (
    digest TEXT PRIMARY KEY,
    account TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

-- Who did what in the dashboard. It outlasts accounts and withdrawals, so `who` is a name,
-- and `subject` never holds a platform id or anything that a participant wrote.
CREATE TABLE log (
    id TEXT PRIMARY KEY,
    made_at BIGINT NOT NULL,
    who TEXT NOT NULL,
    act TEXT NOT NULL,
    -- Empty for what concerns the whole server
    study TEXT NOT NULL,
    subject TEXT NOT NULL
);
CREATE INDEX log_by_time ON log (made_at);
