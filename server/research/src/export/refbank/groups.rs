//! A group is one game to Refbank. Its games here are that game's stages, and the rooms of each.

use std::collections::{BTreeMap, HashMap};

use deixis_model::trials::Trial;

use super::Game;
use crate::turns::{Turns, people};

/// A stage's numbers depend on all the games before it, so each game is placed twice: once to
/// measure the groups, and again to be written.
#[derive(Default)]
pub struct Groups {
    /// By study and group.
    all: HashMap<(String, String), Group>,
    designs: HashMap<Cell, Design>,
}

/// A study, a treatment and its levels.
type Cell = (String, String, Vec<(String, String)>);

#[derive(Default)]
struct Group {
    id: usize,
    /// The most trials and blocks that a game of each stage has.
    lengths: BTreeMap<usize, [usize; 2]>,
    /// How many each stage has so far.
    rooms: HashMap<usize, usize>,
    turns: Turns,
}

/// What a cell's fullest group shows of it, so that a broken one is no condition of its own.
#[derive(Clone, Copy, Default)]
pub struct Design {
    /// 0 where a group plays one game.
    pub members: usize,
    pub changes_partners: bool,
}

pub struct Place {
    pub game_id: usize,
    pub room: usize,
    pub stage: usize,
    /// The trials and the blocks of the earlier stages.
    pub before: [usize; 2],
    pub design: Design,
}

impl Groups {
    /// `first` is the game's first row.
    pub fn place(&mut self, game: &Game, first: &Trial) -> Place {
        let (key, id) = ((first.study.clone(), first.group.clone()), self.all.len() + 1);
        let group = self.all.entry(key).or_insert_with(|| Group { id, ..Group::default() });
        let (record, people) = (&game.record, people(&game.trials));
        let (in_group, turn) = (record.settings.in_group.as_ref(), group.turns.take(&people));
        let is_refbanks = record.rounds[0].deal.stated().is_some_and(|it| !it.condition.is_empty());
        let stage = match in_group {
            Some(in_group) => in_group.leg + 1,
            None if is_refbanks || stage_of(first).is_some() => 1,
            None => turn,
        };
        let blocks = record.rounds.iter().filter_map(|round| round.deal.block).max().unwrap_or(1);
        let [most_trials, most_blocks] = group.lengths.entry(stage).or_default();
        (*most_trials, *most_blocks) =
            (record.length().max(*most_trials), blocks.max(*most_blocks));
        let earlier = group.lengths.range(..stage).map(|(_, length)| length);
        let before = [0, 1].map(|index| earlier.clone().map(|length| length[index]).sum());
        let room = group.rooms.entry(stage).or_default();
        *room += 1;

        let key = (first.study.clone(), first.treatment.clone(), first.factors.clone());
        let (design, members) = (self.designs.entry(key).or_default(), group.turns.members());
        if stage > 1 || *room > 1 {
            design.members = design.members.max(members);
            let is_pairing = in_group.map_or(stage > 1, |in_group| in_group.pairing.is_some());
            design.changes_partners |= is_pairing && (2..members).contains(&people.len());
        }
        Place { game_id: group.id, room: *room, stage, before, design: *design }
    }

    /// Keeps what was measured.
    pub fn start_again(&mut self) {
        for group in self.all.values_mut() {
            (group.rooms, group.turns) = Default::default();
        }
    }
}

/// An imported part that is a number is a stage, whose trials are numbered on already.
pub fn stage_of(trial: &Trial) -> Option<usize> {
    trial.part.parse().ok().filter(|&stage| stage > 0)
}
