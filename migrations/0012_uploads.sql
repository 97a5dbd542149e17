-- Each save of a study that was made in the dashboard. The key keeps two saves from building on the same one.
CREATE TABLE revisions (
    study TEXT NOT NULL,
    number BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    who TEXT NOT NULL,
    what TEXT NOT NULL,
    -- The study file
    text TEXT NOT NULL,
    -- The other files by their paths, each with its size, its digest and its pieces
    files TEXT NOT NULL,
    PRIMARY KEY (study, number)
);

-- Uploaded files, in pieces small enough for a request and for a commit that games share.
CREATE TABLE pieces (
    study TEXT NOT NULL,
    digest TEXT NOT NULL,
    size BIGINT NOT NULL,
    sent_at BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (study, digest)
);

-- What every server is to serve as a study or as its pilot. One that has the study from a file
-- reads that again whenever `made_at` changes.
CREATE TABLE serving (
    study TEXT PRIMARY KEY,
    -- 0 if it has none
    revision BIGINT NOT NULL,
    made_at BIGINT NOT NULL
);

CREATE TABLE archives (study TEXT PRIMARY KEY);

-- A study's own pictures are deleted with it.
CREATE INDEX picture_sources_by_digest ON picture_sources (digest);
