use anyhow::Context;
use deixis_engine::time::Millis;
use deixis_pronouns::{Class, Item, Side, demo_items, readable, readable_around};
use deixis_protocol::Passage;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Record, Settings};
use crate::{
    models::{Models, Prediction},
    study_file::Seating,
};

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

/// The model answers as a game is dealt, so that play never waits for it.
pub async fn deal(items: Vec<Item>, catch: bool, models: &dyn Models) -> anyhow::Result<Vec<Deal>> {
    let Prediction { model, distributions } =
        models.predict(items.clone()).await.context("the pronoun model failed")?;
    let deal = |(item, distribution): (&Item, _)| {
        Ok(Deal {
            item: format!("{}{}", if catch { "catch-" } else { "" }, item.id),
            catch,
            passage: passage(item),
            translator: item.gold.context("an item has no class")?,
            model: model.clone(),
            distribution,
        })
    };
    items.iter().zip(distributions).map(deal).collect()
}

/// A game of the demo's items, which waits `patience` for its player.
pub async fn demo(
    seating: Seating,
    rounds: usize,
    patience: Millis,
    models: &dyn Models,
) -> anyhow::Result<Record> {
    let mut items = demo_items();
    items.shuffle(&mut rand::rng());
    items.truncate(rounds);
    let settings =
        Settings { reveal: true, pause_ms: patience, away_limit_ms: patience, idle_limit_ms: None };
    Ok(seating.begin(settings, deal(items, false, models).await?))
}
