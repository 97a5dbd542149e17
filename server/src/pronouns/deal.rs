use std::sync::{Arc, Mutex};

use anyhow::Context;
use deixis_pronouns::{Class, Item, Predictor, Side, demo_items, readable, readable_around};
use deixis_protocol::Passage;
use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{Record, Settings};
use crate::{clock::Millis, tasks::Seating};

/// One item, with the translator's answer and the model's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// Its line and gap in its file, as in `12.1` or `catch-4.1`.
    pub item: String,
    pub catch: bool,
    pub passage: Passage,
    pub translator: Class,
    /// The version that gave `distribution`.
    pub model: String,
    pub distribution: [f64; 9],
}

impl Deal {
    pub fn likeliest(&self) -> Class {
        Class::best(&self.distribution)
    }

    pub fn model_is_right(&self) -> bool {
        self.likeliest() == self.translator
    }
}

pub fn passage(item: &Item) -> Passage {
    let english = readable_around(Side::English, &item.sentence.english, item.pronoun);
    let french = readable_around(Side::French, &item.sentence.french, item.gap);
    let previous = item.previous.as_ref().map(|pair| readable(Side::English, &pair.english));
    Passage {
        previous: previous.unwrap_or_default(),
        english: [english.before, english.token, english.after],
        french: [french.before, french.after],
    }
}

/// The model. It answers as a game is dealt, which takes a few milliseconds, so play never waits for it.
#[derive(Clone)]
pub struct Oracle(Arc<Mutex<Predictor>>);

impl Oracle {
    pub fn new(predictor: Predictor) -> Self {
        Self(Arc::new(Mutex::new(predictor)))
    }

    pub fn deal(&self, items: &[Item], catch: bool) -> anyhow::Result<Vec<Deal>> {
        let mut predictor = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let distributions = predictor.predict(items)?;
        let deal = |(item, distribution): (&Item, _)| {
            Ok(Deal {
                item: format!("{}{}", if catch { "catch-" } else { "" }, item.id),
                catch,
                passage: passage(item),
                translator: item.gold.context("an item has no class")?,
                model: predictor.version().into(),
                distribution,
            })
        };
        items.iter().zip(distributions).map(deal).collect()
    }

    /// A game of the demo's items, which waits `patience` for its player.
    pub fn demo(
        &self,
        seating: Seating,
        rounds: usize,
        patience: Millis,
        rng: &mut impl Rng,
    ) -> anyhow::Result<Record> {
        let mut items = demo_items();
        items.shuffle(rng);
        items.truncate(rounds);
        let settings = Settings {
            reveal: true,
            pause_ms: patience,
            away_limit_ms: patience,
            idle_limit_ms: None,
        };
        Ok(seating.begin(settings, self.deal(&items, false)?))
    }
}
