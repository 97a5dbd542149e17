-- Each picture that a version of a study has named, as it is served, by the SHA-256 of `bytes`.
-- None is ever deleted, since stored games name them. SQLite keeps a BYTEA as a blob.
CREATE TABLE pictures (
    digest TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    bytes BYTEA NOT NULL
);

-- What each file became, so that a restart decodes none again.
CREATE TABLE picture_sources (
    source TEXT PRIMARY KEY,
    digest TEXT NOT NULL REFERENCES pictures (digest)
);
