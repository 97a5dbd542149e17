//! What a task supplies so that its games reach the exports and the dashboard.

use deixis_engine::game::{Record, Round, Seat, Task};
use deixis_model::{corpus, trials::Trial};
use maud::Markup;
use serde_json::Value;

use crate::{reference::trials::Filing, study_file::InGroup};

pub trait Results: Task {
    const ROWS: Rows;
    /// Explains its tables in the data card, in Markdown.
    const LEGEND: &str;
    /// The kinds of round that accuracy is given for, as [`Task::verdict`] numbers them.
    const COLUMNS: &[&str];
    /// Whoever answers a round.
    const JUDGE: &str;

    /// A round in the JSON Lines export.
    fn json(record: &Record<Self>, round: &Round<Self>) -> Value;

    /// A round in the dashboard. `who` names a seat's holder.
    fn replay(record: &Record<Self>, round: &Round<Self>, who: &dyn Fn(Seat) -> Markup) -> Markup;

    /// Its rounds as Colors in Context has them, if it can. With `stand_in`, any model is labelled so.
    fn corpus(_record: &Record<Self>, _stand_in: bool) -> Vec<corpus::Round> {
        Vec::new()
    }

    /// Its rows in the table of trials, if it is a reference game.
    fn trials(_record: &Record<Self>, _filing: Filing) -> Vec<Trial> {
        Vec::new()
    }

    /// Present where its players play several games.
    fn in_group(_record: &Record<Self>) -> Option<&InGroup> {
        None
    }
}

/// A game's part and pairing, in words.
pub fn leg_name(InGroup { part, pairing, .. }: &InGroup) -> String {
    let part = part.as_ref().map(|name| format!("part “{name}”"));
    let pairing = pairing.map(|number| format!("pairing {number}"));
    Vec::from_iter(part.into_iter().chain(pairing)).join(", ")
}

/// What an export counts as one row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rows {
    Messages,
    /// With the task's words for one, and for a game.
    Responses {
        row: &'static str,
        game: &'static str,
    },
}
