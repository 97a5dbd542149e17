//! The pronoun game, in the exports and the dashboard.

use deixis_engine::game::Seat;
use deixis_pronouns::Class;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{Pronouns, Record, Round, judgement};
use crate::{
    html::{section, table, text},
    results::{Results, Rows},
};

impl Results for Pronouns {
    const ROWS: Rows = Rows::Responses { row: "judgement", game: "pronoun game" };
    const LEGEND: &str = include_str!("columns.md");
    const COLUMNS: &[&str] = &["It", "They", "Catch items"];
    const JUDGE: &str = "the player";

    fn json(_: &Record, round: &Round) -> Value {
        let judgement = round.responses.first().map(|click| json!({ "choice": click.choice.choice, "also": click.choice.also, "made_at": click.made_at, "trace": click.trace }));
        json!({ "number": round.number, "started_at": round.started_at, "item": round.deal, "judgement": judgement })
    }

    fn replay(_: &Record, round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
        let (deal, passage) = (&round.deal, round.deal.passage.clone());
        let [start, pronoun, end] = &passage.english;
        let [before, filling, after] = passage.filled(deal.translator.as_str());
        let row = |class: Class| {
            let player = match judgement(round) {
                Some(judgement) if judgement.choice == class => "chose it",
                Some(judgement) if judgement.accepts(class) => "would also do",
                _ => "",
            };
            vec![
                text(class),
                text(player),
                text(format!("{:.0}%", 100.0 * deal.distribution[class.index()])),
            ]
        };
        let content = html! {
            p.quiet { "Player: " (who(Seat(0))) }
            dl.passage {
                dt { "English" }
                dd { span.previous { (passage.previous) } " " (start) mark { (pronoun) } (end) }
                dt { "French, with the translator’s class, " (deal.translator) }
                dd lang="fr" { (before) b.gap { (filling) } (after) }
            }
            (table(&["Pronoun", "Player", "Model"], Class::ALL.map(row), ""))
        };
        section(&format!("Round {}: item {}", round.number, deal.item), content)
    }
}
