//! The page's tables of attrition.

use std::collections::BTreeSet;

use deixis_protocol::Exit;
use maud::{Markup, html};

use super::{InCell, Section, attrition::Attrition, cell::Cell};
use crate::report::page::wide_table;

impl Section {
    pub(super) fn losses(&self, name: &impl Fn(&Cell) -> String) -> Markup {
        let all = || self.attrition.iter();
        // Those who were never assigned have a row among the participants, but no games.
        let is_unassigned = |row: &InCell<_>| row.cell == Cell::default();
        let row = |name: String, counts: Vec<Option<&usize>>| -> Vec<String> {
            let counts = counts.into_iter().map(|count| count.unwrap_or(&0).to_string());
            [name].into_iter().chain(counts).collect()
        };

        let fates: BTreeSet<_> = all().flat_map(|row| row.of.fates.keys()).collect();
        let titles = fates.iter().map(|fate| fate.title());
        let games_header: Vec<_> = ["Cell", "Started"].into_iter().chain(titles).collect();
        // So do a cell's participants, where its games are counted by part.
        let in_parts = all().filter(|row| !row.cell.part.is_empty());
        let in_parts = BTreeSet::from_iter(
            in_parts.map(|row| Cell { part: String::new(), ..row.cell.clone() }),
        );
        let has_games = |at: &&InCell<Attrition>| {
            at.of.started > 0 || !(is_unassigned(at) || in_parts.contains(&at.cell))
        };
        let games = all().filter(has_games).map(|at| {
            let counts = fates.iter().map(|fate| at.of.fates.get(fate));
            row(name(&at.cell), [Some(&at.of.started)].into_iter().chain(counts).collect())
        });

        let exits: BTreeSet<_> = all().flat_map(|row| row.of.endings.keys()).collect();
        let titles = exits.iter().map(|&&exit| title(exit));
        let people_header: Vec<_> =
            ["Cell"].into_iter().chain(titles).chain(["Still taking part"]).collect();
        let people = all().filter(|at| at.of.participants() > 0).map(|at| {
            let counts = exits.iter().map(|exit| at.of.endings.get(exit));
            let name = if is_unassigned(at) { "never assigned".into() } else { name(&at.cell) };
            row(name, counts.chain([Some(&at.of.taking_part)]).collect())
        });
        let people: Vec<_> = people.collect();
        html! {
            h2 { "Attrition" }
            @if self.attrition_is_inferred {
                p {
                    "A table does not say how its games ended. A game counts as lost if its last "
                    "trial has no outcome, or comes earlier than is commonest in its cell. An "
                    "export holds excluded games only if it was asked to."
                }
            } @else {
                p { "Games in which the model stood in for a person are counted here alone." }
            }
            (wide_table("Games", &games_header, games.collect()))
            @if !people.is_empty() {
                h3 { "Participants" }
                (wide_table("Participants", &people_header, people))
            }
        }
    }
}

fn title(exit: Exit) -> &'static str {
    match exit {
        Exit::Completed => "Completed",
        Exit::PartnerLeft => "Partner left",
        Exit::NeverMatched => "Never matched",
        Exit::LeftEarly => "Left early",
        Exit::TimedOut => "Timed out",
        Exit::Reported => "Reported",
        Exit::FailedQuiz => "Failed the quiz",
        Exit::NoConsent => "No consent",
        Exit::StudyFull => "Study full",
        Exit::TechnicalFailure => "Technical failure",
    }
}
