//! What a database would say of a lab's games.

use super::*;

pub struct StoredGame {
    pub id: GameId,
    pub cell: String,
    pub people: Vec<Pseudonym>,
    pub unmatched: bool,
    pub excluded: bool,
}

impl Lab {
    pub(super) fn completions(&self) -> Completions {
        let games = self.games.iter().map(|game| CellGame {
            id: game.id.clone(),
            cell: game.cell.clone(),
            standing: self.standing(game),
        });
        let games: Vec<_> = games.collect();
        let excluded = CellGame::excluded(&games);
        let counts = |one: &&Participant| {
            one.exit() == Some(Exit::Completed) && !excluded.contains(one.games().last().unwrap())
        };
        Completions { completed: self.saved.values().filter(counts).count(), games }
    }

    pub(super) fn standing(&self, game: &StoredGame) -> Standing {
        let people = game.people.iter().map(|id| &self.saved[id]);
        let summaries = people.clone().flat_map(|one| &one.summaries);
        let endings: Vec<_> =
            summaries.filter(|summary| summary.game == game.id).map(|one| one.ending).collect();
        if game.excluded || people.clone().any(|one| one.withdrawn) {
            Standing::Excluded
        } else if endings.iter().any(|&ending| ending != SeatEnding::Finished) {
            Standing::Lost
        } else if game.unmatched {
            Standing::StoodIn
        } else if endings.len() == game.people.len() {
            Standing::Finished
        } else {
            Standing::InPlay
        }
    }
}
