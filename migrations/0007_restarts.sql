-- The browsers that are on a consent page, by the digest of a random token, so that a restart turns
-- nobody out. A row says nothing about a person, and goes when they leave that page.
CREATE TABLE consent_pages (
    browser TEXT NOT NULL,
    study TEXT NOT NULL,
    PRIMARY KEY (browser, study)
);

-- Written every second while somebody waits. After a restart, waiting is paid up to this time.
CREATE TABLE heartbeats (
    study TEXT PRIMARY KEY,
    alive_at BIGINT NOT NULL
);
