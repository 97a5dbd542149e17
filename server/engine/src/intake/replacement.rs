//! Which games count, for their cell and for the quota. One that does not is played again.

use std::collections::{HashMap, HashSet};

use super::{Intake, Participant, Progress};
use crate::{
    game::{GameId, GameSummary, SeatEnding},
    player::Pseudonym,
    study::Design,
};

/// What has come of a study's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    InPlay,
    Finished,
    /// The model has or had a person's seat. That is not the cell's game, but whoever completes
    /// it is paid in full, and so keeps their place in the quota.
    StoodIn,
    Lost,
    /// By the researcher, or by the withdrawal of one of its people. It fills no place in the quota.
    Excluded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellGame {
    pub id: GameId,
    pub cell: String,
    pub standing: Standing,
}

impl CellGame {
    pub fn excluded(games: &[Self]) -> HashSet<&GameId> {
        let excluded = games.iter().filter(|game| game.standing == Standing::Excluded);
        excluded.map(|game| &game.id).collect()
    }
}

/// What a study has to show so far, as the database has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    pub games: Vec<CellGame>,
    /// Those who have completed the study, by a game that is not excluded.
    pub completed: usize,
}

#[derive(Default)]
pub struct Counts {
    pub completed: usize,
    /// By cell, the games that are finished or in play.
    games: HashMap<String, usize>,
    /// Those of them that may yet be lost: each one's cell, and how many are still playing it.
    in_play: HashMap<GameId, (String, usize)>,
    excluded: HashSet<GameId>,
}

impl Counts {
    pub fn begin(&mut self, game: GameId, cell: String, people: usize) {
        *self.games.entry(cell.clone()).or_default() += 1;
        self.in_play.insert(game, (cell, people));
    }

    /// A game stays counted if all of its people finish it, in whatever order that is heard.
    pub fn hear(&mut self, GameSummary { game, ending, .. }: &GameSummary) {
        let Some((cell, playing)) = self.in_play.remove(game) else { return };
        if *ending != SeatEnding::Finished {
            self.games.entry(cell).and_modify(|games| *games -= 1);
        } else if playing > 1 {
            self.in_play.insert(game.clone(), (cell, playing - 1));
        }
    }

    /// Whether the game that somebody is in, or was last in, is excluded.
    pub fn excludes(&self, participant: &Participant) -> bool {
        participant.games().last().is_some_and(|game| self.excluded.contains(game))
    }
}

impl<D: Design> Intake<D> {
    /// With no reason, the game is taken back in.
    pub fn exclude(&mut self, game: GameId, reason: Option<String>) {
        self.changes.exclusions.push((game, reason));
    }

    /// Starts again from the database's counts. Call it once [`super::Changes::upset_counts`] are stored.
    pub fn count_afresh(&mut self, Completions { games, completed }: Completions) {
        let mut playing = HashMap::<_, usize>::new();
        for participant in self.participants.values() {
            if let Progress::Playing { game } = &participant.progress {
                *playing.entry(game).or_default() += 1;
            }
        }
        let mut counts = Counts { completed, ..Counts::default() };
        for CellGame { id, cell, standing } in games {
            match standing {
                Standing::InPlay => {
                    let people = playing.get(&id).copied().unwrap_or(0);
                    counts.begin(id, cell, people)
                }
                Standing::Finished => *counts.games.entry(cell).or_default() += 1,
                Standing::Excluded => _ = counts.excluded.insert(id),
                Standing::StoodIn | Standing::Lost => {}
            }
        }
        self.counts = counts;
        let in_games: Vec<Pseudonym> =
            self.those(|one| one.wait().is_none() && one.games().next().is_some());
        in_games.iter().for_each(|id| self.review_place(id));
    }

    /// Those who have completed the study, and count towards its quota.
    pub fn completed(&self) -> usize {
        self.counts.completed
    }

    /// A cell's games that are finished or in play.
    pub fn games_in(&self, cell: &str) -> usize {
        self.counts.games.get(cell).copied().unwrap_or(0)
    }
}
