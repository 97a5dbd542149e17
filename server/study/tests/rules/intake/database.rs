//! What a database would say of a lab's games.

use super::*;

pub struct StoredGame {
    pub id: GameId,
    pub group: Option<GameId>,
    pub cell: String,
    pub people: Vec<Pseudonym>,
    pub unmatched: bool,
    pub excluded: bool,
}

impl Lab {
    pub(super) fn completions(&self) -> Completions {
        let mut groups = HashMap::<_, Vec<_>>::new();
        for game in &self.games {
            groups.entry(&game.group).or_default().push(game);
        }
        let games = self.games.iter().map(|game| CellGame {
            id: game.id.clone(),
            group: game.group.clone(),
            cell: game.cell.clone(),
            standing: match game.group {
                Some(_) => self.standing_of_group(&groups[&game.group]),
                None => self.standing(game),
            },
        });
        let games: Vec<_> = games.collect();
        let excluded = CellGame::excluded(&games);
        let counts = |one: &&Participant| {
            one.exit() == Some(Exit::Completed) && !excluded.contains(one.counted_game().unwrap())
        };
        Completions { completed: self.saved.values().filter(counts).count(), games }
    }

    fn standing_of_group(&self, games: &[&StoredGame]) -> Standing {
        let mut people = games.iter().flat_map(|game| &game.people).map(|id| &self.saved[id]);
        if games.iter().any(|game| game.excluded) || people.clone().any(|one| one.withdrawn) {
            Standing::Excluded
        } else if people.clone().any(|one| one.exit() == Some(Exit::Completed)) {
            Standing::Finished
        } else if people.any(|one| one.exit().is_none()) {
            Standing::InPlay
        } else {
            Standing::Lost
        }
    }

    pub(super) fn standing(&self, game: &StoredGame) -> Standing {
        let people = game.people.iter().map(|id| &self.saved[id]);
        let summaries = people.clone().flat_map(|one| &one.summaries);
        let summaries: Vec<_> = summaries.filter(|summary| summary.game == game.id).collect();
        if game.excluded || people.clone().any(|one| one.withdrawn) {
            Standing::Excluded
        } else if summaries.iter().any(|one| one.ending != SeatEnding::Finished && !one.plays_on) {
            Standing::Lost
        } else if game.unmatched {
            Standing::StoodIn
        } else if summaries.len() == game.people.len() {
            Standing::Finished
        } else {
            Standing::InPlay
        }
    }
}
