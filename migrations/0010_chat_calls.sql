-- Each request to a chat model. It is written before it is sent, and again when it has an outcome.
CREATE TABLE chat_calls (
    id TEXT PRIMARY KEY,
    -- Whose budget pays: a study's id, for its pilot too, or `demo`, for the stage too.
    study TEXT NOT NULL,
    -- As in [chat_model.NAME].
    name TEXT NOT NULL,
    -- Absent on a stage, and for a call that tries whether the endpoint is back.
    game_id TEXT,
    round BIGINT,
    seat BIGINT,
    model TEXT NOT NULL,
    -- The request's fields, less its messages.
    settings TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    -- unanswered, answered, malformed or failed
    outcome TEXT NOT NULL,
    took_ms BIGINT,
    status BIGINT,
    -- The model and the fingerprint that the server named.
    answered_by TEXT,
    input_tokens BIGINT,
    output_tokens BIGINT,
    -- Their sum or, where the server gave none, an estimate.
    charged_tokens BIGINT NOT NULL
);
CREATE INDEX chat_calls_by_study ON chat_calls (study, name, started_at);
CREATE INDEX chat_calls_by_game ON chat_calls (game_id, round);

-- Apart from `chat_calls`, so that people's words can be erased and the budget still adds up.
CREATE TABLE chat_texts (
    call_id TEXT PRIMARY KEY REFERENCES chat_calls (id),
    prompt TEXT NOT NULL,
    reply TEXT,
    problem TEXT
);
