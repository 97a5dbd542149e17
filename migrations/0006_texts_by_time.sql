-- Keyed by game, each new text dirtied a page of its own in the index; keyed by time, they share one.
-- Reach a game's texts through `messages`. A foreign key would scan this table for each deleted message.
CREATE TABLE texts_by_time (
    game_id TEXT NOT NULL,
    round BIGINT NOT NULL,
    number BIGINT NOT NULL,
    sent_at BIGINT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (sent_at, game_id, round, number)
);
INSERT INTO texts_by_time
SELECT game_id, round, number, sent_at, text
FROM message_texts JOIN messages USING (game_id, round, number);
DROP TABLE message_texts;
ALTER TABLE texts_by_time RENAME TO message_texts;
