//! What the dashboard needs of a study's games. It reads only the games that it lists.

use std::collections::BTreeMap;

use deixis_engine::{
    game::{Breakdown, Cause, Ending, Record, Round, Tally, Task},
    player::Player,
};
use deixis_research::export::Seats;
use deixis_store::{Group, Listing, Store, Write};
use deixis_tasks::{
    results::{Results, leg_name},
    with_record,
};

/// A tally for each group and kind of round.
pub type Accuracy = BTreeMap<Group, BTreeMap<usize, Tally>>;

pub struct GameRow {
    pub listing: Listing,
    pub round: usize,
    pub rounds: usize,
    pub right: String,
    pub state: &'static str,
    pub seats: Seats,
    /// Each seat's first holder, and how many seats are still taken.
    pub players: Vec<Player>,
    pub taken: usize,
    /// Its part and pairing; empty if it has neither.
    pub leg: String,
    tallies: BTreeMap<(String, usize), Tally>,
}

impl GameRow {
    pub async fn read(store: &Store, listings: Vec<Listing>) -> sqlx::Result<Vec<Self>> {
        let mut rows = Vec::new();
        for listing in listings {
            let record = store.any_game(&listing.id).await?;
            rows.push(with_record!(&record, record => Self::of(listing, record)));
        }
        Ok(rows)
    }

    fn of<T: Results>(listing: Listing, record: &Record<T>) -> Self {
        Self {
            round: record.reached(),
            rounds: record.length(),
            right: right(record),
            state: state(record),
            players: record.tenures.iter().map(|tenures| tenures[0].player.clone()).collect(),
            taken: record.taken().count(),
            leg: T::in_group(record).map(leg_name).unwrap_or_default(),
            seats: Seats::of(&listing, record),
            tallies: record.tallies(),
            listing,
        }
    }

    fn grouped(&self) -> impl Iterator<Item = (Group, usize, Tally)> {
        let Listing { task, assignment, .. } = &self.listing;
        self.tallies.iter().map(|((players, kind), &tally)| {
            let group = Group {
                task: task.clone(),
                players: players.clone(),
                treatment: assignment.as_ref().map(|assignment| assignment.treatment.clone()),
                stand_in: self.seats == Seats::StandIn,
            };
            (group, *kind, tally)
        })
    }
}

/// How it ended, if it has.
pub fn state<T: Task>(record: &Record<T>) -> &'static str {
    match record.ending.map(|(ending, _)| ending) {
        None => "In play",
        Some(Ending::Finished) => "Finished",
        Some(Ending::Stopped { cause }) => match cause {
            None => "Stopped",
            Some(Breakdown::ChatModelDown) => "Stopped: chat model down",
            Some(Breakdown::ChatModelOutOfBudget) => "Stopped: chat model out of budget",
            Some(Breakdown::ChatModelMalformed) => "Stopped: chat model malformed",
            Some(Breakdown::ChatModelRefused) => "Stopped: chat model refused",
            Some(Breakdown::ServerFault) => "Stopped: server fault",
        },
        Some(Ending::Lost { cause, .. }) => match cause {
            Cause::Left => "Player left",
            Cause::Away => "Player away",
            Cause::Idle => "Player idle",
            Cause::Reported | Cause::Reporting => "Reported",
            Cause::ModelChanged => "Model changed",
            Cause::Unloaded => "Picture failed",
        },
    }
}

/// A group's rounds have a click from each listener, so it says of how many.
pub fn right<T: Task>(record: &Record<T>) -> String {
    let right: usize = record.begun().map(right_in).sum();
    let clicks: usize = record.begun().map(|round| round.responses.len()).sum();
    match record.is_group() {
        _ if T::responders(&record.rounds[0].deal).next().is_none() => "–".into(),
        true => format!("{right} of {clicks}"),
        false => right.to_string(),
    }
}

pub fn right_in<T: Task>(round: &Round<T>) -> usize {
    round.responses.iter().filter(|response| round.is_right(response)).count()
}

/// Adds listed games to the stored tallies. Read those first, so that no game can count twice.
pub fn accuracy<'a>(
    stored: Vec<(Group, usize, Tally)>,
    listed: impl Iterator<Item = &'a GameRow>,
) -> Accuracy {
    let unsettled = listed.filter(|game| !game.listing.settled && game.listing.exclusion.is_none());
    let mut accuracy = Accuracy::new();
    for (group, kind, tally) in stored.into_iter().chain(unsettled.flat_map(GameRow::grouped)) {
        *accuracy.entry(group).or_default().entry(kind).or_default() += tally;
    }
    accuracy
}

/// Has work to do only once, after an upgrade.
pub async fn tally_older_games(store: &Store) -> anyhow::Result<()> {
    let games = store.untallied_games().await?;
    if !games.is_empty() {
        tracing::info!("counting the rounds of {} older games", games.len());
    }
    for games in games.chunks(100) {
        let mut writes = Vec::new();
        for game in games {
            let record = store.any_game(game).await?;
            writes.push(with_record!(&record, record => Write::settled(record)));
        }
        store.commit(writes).await?;
    }
    Ok(())
}
