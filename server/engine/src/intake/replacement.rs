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
    /// By the researcher, by a withdrawal, or for a missed catch item. It fills no place in the quota.
    Excluded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellGame {
    pub id: GameId,
    /// Present where it is one of a schedule. `standing` is then the whole group's.
    pub group: Option<GameId>,
    pub cell: String,
    pub standing: Standing,
}

impl CellGame {
    /// A group with a schedule counts once, by its first game.
    pub fn is_counted(&self) -> bool {
        self.group.as_ref().is_none_or(|group| *group == self.id)
    }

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

    /// A game stays counted if all who play it to its end finish it, in whatever order that is heard.
    pub fn hear(&mut self, GameSummary { game, ending, plays_on, .. }: &GameSummary) {
        let Some((cell, playing)) = self.in_play.remove(game) else { return };
        if *ending != SeatEnding::Finished && !plays_on {
            self.games.entry(cell).and_modify(|games| *games -= 1);
        } else if playing > 1 {
            self.in_play.insert(game.clone(), (cell, playing - 1));
        }
    }

    /// A member is done with their group's schedule. It stays counted if any of them completes it.
    pub fn hear_of_member(&mut self, group: &GameId, has_completed: bool) {
        match self.in_play.remove(group).filter(|_| !has_completed) {
            Some((cell, ..=1)) => _ = self.games.entry(cell).and_modify(|games| *games -= 1),
            Some((cell, playing)) => _ = self.in_play.insert(group.clone(), (cell, playing - 1)),
            None => {}
        }
    }

    /// Whether the game that somebody is in, or was last in, is excluded.
    pub fn excludes(&self, participant: &Participant) -> bool {
        participant.counted_game().is_some_and(|game| self.excluded.contains(game))
    }
}

impl<D: Design> Intake<D> {
    /// With no reason, the game is taken back in.
    pub fn exclude(&mut self, game: GameId, reason: Option<String>) {
        self.changes.exclusions.push((game, reason));
    }

    /// Starts again from the database's counts. Call it once [`super::Changes::upset_counts`] are stored.
    pub fn count_afresh(&mut self, Completions { games, completed }: Completions) {
        let (mut playing, mut finished) = (HashMap::<_, usize>::new(), HashSet::new());
        for participant in self.participants.values() {
            let Some(game) = participant.counted_game() else { continue };
            if let Progress::Playing { .. } | Progress::Between { .. } = participant.progress {
                *playing.entry(game).or_default() += 1;
            } else if participant.has_completed_games() {
                finished.insert(game);
            }
        }
        let mut counts = Counts { completed, ..Counts::default() };
        for CellGame { id, group, cell, standing } in games.into_iter().filter(CellGame::is_counted)
        {
            // The database takes a group to be in play until its last survey is in.
            let standing = match standing {
                Standing::InPlay if group.is_some() && finished.contains(&id) => Standing::Finished,
                Standing::InPlay if group.is_some() && !playing.contains_key(&id) => Standing::Lost,
                standing => standing,
            };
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
