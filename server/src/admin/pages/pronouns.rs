//! The pronoun game, as the dashboard shows it.

use deixis_pronouns::Class;

use super::*;
use crate::{
    game::Seat,
    pronouns::{Pronouns, Record, Round},
};

impl Shown for Pronouns {
    const COLUMNS: &[&str] = &["It", "They", "Catch items"];
    const JUDGE: &str = "the player";

    fn replay(listing: &Listing, record: &Record, round: &Round) -> Markup {
        let (deal, passage) = (&round.deal, round.deal.passage.clone());
        let ([start, pronoun, end], [before, after]) = (passage.english, passage.french);
        let row = |class: Class| {
            let player = match round.judgement() {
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
            p.quiet { "Player: " (player_link(listing, record.holder(Seat(0)))) }
            dl.passage {
                dt { "English" }
                dd { span.previous { (passage.previous) } " " (start) mark { (pronoun) } (end) }
                dt { "French, with the translator’s class" }
                dd lang="fr" { (before) b.gap { (deal.translator) } (after) }
            }
            (table(&["Pronoun", "Player", "Model"], Class::ALL.map(row), ""))
        };
        section(&format!("Round {}: item {}", round.number, deal.item), content)
    }
}
