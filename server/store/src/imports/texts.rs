//! Holds an import's texts back, to write them in the order of their key, which starts with the time.
//! Game by game, each text would dirty a page of its own wherever many games overlap in time.

use std::sync::Arc;

use deixis_engine::{
    game::{Record, Task},
    time::Time,
};

use crate::rows::{Kind, Row, Value};

const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Texts {
    held: Vec<Text>,
    bytes: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text {
    sent_at: Time,
    game: Arc<str>,
    round: usize,
    number: usize,
    text: Box<str>,
}

impl Texts {
    pub fn add<T: Task>(&mut self, record: Record<T>) {
        let game = Arc::<str>::from(record.id.0);
        for played in record.rounds {
            for (number, message) in (1..).zip(played.messages) {
                let (sent_at, round, text) = (message.sent_at, played.number, message.text);
                self.bytes += size_of::<Text>() + text.len();
                self.held.push(Text {
                    sent_at,
                    game: game.clone(),
                    round,
                    number,
                    text: text.into(),
                });
            }
        }
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MOST_BYTES
    }

    pub fn into_rows(mut self) -> impl Iterator<Item = Row> {
        self.held.sort_unstable();
        self.held.into_iter().map(|Text { sent_at, game, round, number, text }| {
            let text = text.into_string().into();
            Row(
                Kind::Text,
                vec![Value::from(&*game), round.into(), number.into(), sent_at.into(), text],
            )
        })
    }
}
