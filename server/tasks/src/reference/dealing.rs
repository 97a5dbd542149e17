//! From a design's trials to one game's rounds: which, in what order, who speaks, and where each referent is.

use std::collections::HashMap;

use deixis_engine::game::Seat;
use deixis_model::{Condition, Context, Impossible};
use deixis_protocol::Place;
use rand::{
    Rng,
    seq::{IteratorRandom, SliceRandom, index},
};
use serde::{Deserialize, Serialize};

use super::{Deal, Labels, Roles, Settings, Stimulus};
use crate::pictures::Pool;

/// The default is the published colour game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dealing {
    pub source: Source,
    /// How often the trials are played through. Absent where a list has its own blocks, or there are none.
    pub blocks: Option<usize>,
    pub order: Order,
    pub places: Places,
    /// Gives every game the same draw from a pool or a list.
    pub seed: Option<u64>,
}

/// `pool` and `lists` are indices into the design's, which its cells share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Colours,
    Set { pool: usize, size: usize },
    Lists { lists: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Listed,
    /// Within each block.
    Shuffled,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Places {
    EachRound,
    EachGame,
    Listed,
}

/// A trial that is yet to be dealt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub stimulus: Stimulus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<Box<Labels>>,
    /// Where a contexts file has the three colours, which the stimulus holds target first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub places: Option<[Place; 3]>,
}

impl Default for Dealing {
    fn default() -> Self {
        let (order, places) = (Order::Listed, Places::EachRound);
        Self { source: Source::Colours, blocks: None, order, places, seed: None }
    }
}

impl From<Stimulus> for Item {
    fn from(stimulus: Stimulus) -> Self {
        Self { stimulus, block: None, labels: None, places: None }
    }
}

impl Item {
    pub fn colours(contexts: &[(Condition, Context)]) -> Vec<Self> {
        let item = |&(condition, context)| Stimulus::Colours { condition, context }.into();
        contexts.iter().map(item).collect()
    }

    /// Draws `size` pictures, and makes each the target once.
    pub fn set(pool: &Pool, size: usize, rng: &mut impl Rng) -> Vec<Self> {
        let referents = sample(&Vec::from_iter(pool.keys()), size, rng);
        let referents: Vec<_> = referents.into_iter().cloned().collect();
        let item = |target| Stimulus::Listed { referents: referents.clone(), target }.into();
        (0..referents.len()).map(item).collect()
    }
}

/// At most `count` of them, in their own order.
pub fn sample<T: Clone>(all: &[T], count: usize, rng: &mut impl Rng) -> Vec<T> {
    let mut drawn = index::sample(rng, all.len(), count.min(all.len())).into_vec();
    drawn.sort_unstable();
    drawn.into_iter().map(|index| all[index].clone()).collect()
}

impl Dealing {
    /// A game's trials, block by block.
    pub fn sequence(&self, mut items: Vec<Item>, rng: &mut impl Rng) -> Vec<Item> {
        if let Some(blocks) = self.blocks {
            let in_block =
                |block| items.iter().map(move |item| Item { block: Some(block), ..item.clone() });
            items = (1..=blocks).flat_map(in_block).collect();
        }
        if self.order == Order::Shuffled {
            items.sort_by_key(|item| item.block);
            let mut last = None;
            for block in items.chunk_by_mut(|one, next| one.block == next.block) {
                block.shuffle(rng);
                let is_fresh = |index: &usize| Some(block[*index].stimulus.target_name()) != last;
                if let Some(first) = (0..block.len()).filter(is_fresh).choose(rng) {
                    block.swap(0, first);
                }
                last = block.last().map(|item| item.stimulus.target_name());
            }
        }
        items
    }

    /// Gives each trial its roles and its places. The first seat speaks first.
    pub fn deal(
        &self,
        items: Vec<Item>,
        roles: Roles,
        seats: usize,
        rng: &mut impl Rng,
    ) -> Vec<Deal> {
        let mut ranks = vec![HashMap::new(); seats];
        let mut deals: Vec<Deal> = Vec::with_capacity(items.len());
        for item in items {
            let speaker = deals.last().map_or(0, |last| {
                let swaps = match roles {
                    Roles::Fixed => false,
                    Roles::Swap => true,
                    Roles::SwapEachBlock => last.block != item.block,
                };
                (last.speaker.0 + usize::from(swaps)) % seats
            });
            let size = item.stimulus.size();
            let places = match self.places {
                Places::EachRound => (0..seats).map(|_| shuffled(size, rng)).collect(),
                Places::EachGame => {
                    ranks.iter_mut().map(|ranks| ranked(&item.stimulus, ranks, rng)).collect()
                }
                Places::Listed => vec![listed(&item, rng); seats],
            };
            let Item { stimulus, block, labels, .. } = item;
            deals.push(Deal {
                stimulus,
                speaker: Seat(speaker),
                places,
                block,
                labels,
                absent: Vec::new(),
            });
        }
        deals
    }
}

fn shuffled(size: usize, rng: &mut impl Rng) -> Vec<Place> {
    let mut places = Vec::from_iter(0..size);
    places.shuffle(rng);
    places
}

/// A referent keeps the rank that it draws on its first showing, so the same ones lie the same way.
fn ranked(stimulus: &Stimulus, ranks: &mut HashMap<String, u64>, rng: &mut impl Rng) -> Vec<Place> {
    let rank = |referent| *ranks.entry(referent).or_insert_with(|| rng.next_u64());
    let ranks: Vec<_> =
        stimulus.referents().into_iter().map(rank).zip(0..).collect::<Vec<(u64, usize)>>();
    ranks.iter().map(|own| ranks.iter().filter(|other| *other < own).count()).collect()
}

fn listed(item: &Item, rng: &mut impl Rng) -> Vec<Place> {
    match (&item.stimulus, item.places) {
        (_, Some(places)) => places.into(),
        // Drawn colours have no order but the one that starts with the target.
        (Stimulus::Colours { .. }, None) => shuffled(3, rng),
        (Stimulus::Listed { referents, .. }, None) => (0..referents.len()).collect(),
    }
}

impl Deal {
    /// The published game's rounds over these contexts.
    pub fn all(contexts: &[(Condition, Context)], roles: Roles, rng: &mut impl Rng) -> Vec<Self> {
        Dealing::default().deal(Item::colours(contexts), roles, 2, rng)
    }
}

impl Settings {
    /// A game's contexts: the conditions in shares as equal as the rounds allow, shuffled.
    pub fn draw(&self, rng: &mut impl Rng) -> Result<Vec<(Condition, Context)>, Impossible> {
        let mut conditions = self.conditions.clone();
        // So that the odd rounds do not always go to the same condition.
        conditions.shuffle(rng);
        let mut plan: Vec<_> = conditions.into_iter().cycle().take(self.rounds).collect();
        plan.shuffle(rng);
        plan.into_iter()
            .map(|condition| Ok((condition, Context::draw(condition, self.thresholds, rng)?)))
            .collect()
    }

    /// Notes the pictures that these rounds show.
    pub fn show(&mut self, deals: &[Deal], pool: &Pool) {
        let shown = deals.iter().flat_map(|deal| deal.stimulus.pictures());
        self.pictures = shown.map(|id| (id.clone(), pool[id].clone())).collect();
        self.rounds = deals.len();
    }
}
