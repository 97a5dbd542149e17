//! The pronoun game's part of the page.

use deixis_tasks::pronouns::Deal;
use maud::{Markup, html};

use super::{Agreement, agreement::Shortfall, page::table};
use crate::export::count;

pub fn section(figures: &Agreement) -> Markup {
    let percent = |(name, share): (&str, Option<f64>)| {
        vec![
            name.to_owned(),
            share.map_or("not available".into(), |share| format!("{:.1}%", 100.0 * share)),
        ]
    };
    let alpha = figures.alpha.map_or("not available".into(), |alpha| format!("{alpha:.2}"));
    let mut players = vec![vec!["Krippendorff’s α of the choices".into(), alpha]];
    players.extend(
        [
            ("Two players choose the same", figures.same_choice),
            ("One accepts the other’s choice", figures.choice_accepted_by_other),
            ("A player chooses as the translator did", figures.players_match_translator),
            ("The translator’s choice is accepted", figures.translator_accepted),
        ]
        .map(percent),
    );
    let model = [
        ("It matches the translator", figures.model_matches_translator),
        ("Macro-F against the translator", figures.model_macro_f),
        ("Its choice is accepted", figures.model_accepted),
        ("Of its errors, those that are accepted", figures.model_errors_accepted),
    ];
    let size = format!(
        "{} of {} by {}, with at least {} of each. Catch items are left out, and so is the work of {} who missed one.",
        count(figures.judgements, "judgement"),
        count(figures.items, "item"),
        count(figures.players, "player"),
        figures.fewest_judgements,
        count(figures.players_who_missed_a_catch, "player"),
    );
    let error = |deal: &Deal| {
        let ([start, pronoun, end], model) = (&deal.passage.english, deal.likeliest());
        let [before, filling, after] = deal.passage.filled(model.as_str());
        html! {
            p {
                (start) b { (pronoun) } (end) br;
                span lang="fr" { (before) b { (filling) } (after) } br;
                small { "Item " (deal.item) ". The model has " (model) ", and the translator " (deal.translator) "." }
            }
        }
    };
    html! {
        h1 { "French pronouns: " (figures.study) }
        p { (size) }
        @if let Some(lacking) = &figures.shortfall { (shortfall(lacking)) }
        h2 { "Agreement between players" }
        (table(&["Measure", "Value"], players))
        h2 { "The model, against the translator and against the players" }
        p {
            "The model’s choice is its likeliest class. A pronoun is accepted when more than half of "
            "an item’s judges chose or ticked it. Macro-F counts a class that never occurs as 0, so "
            "it is low on few items."
        }
        (table(&["Measure", "Value"], model.map(percent).into()))
        @if !figures.vindicated.is_empty() {
            h2 { "Errors that players accept" }
            ol { @for deal in &figures.vindicated { li { (error(deal)) } } }
        }
    }
}

fn shortfall(Shortfall { judgements_wanted, unjudged, underjudged }: &Shortfall) -> Markup {
    let wanted = count(*judgements_wanted, "judgement");
    let kinds = [
        (unjudged, "with no judgement, and so in no figure here".to_owned()),
        (underjudged, format!("with fewer than the {wanted} wanted")),
    ];
    html! {
        @if unjudged.is_empty() && underjudged.is_empty() {
            p { "Every item has the " (wanted) " wanted." }
        }
        @for (items, lack) in kinds.iter().filter(|(items, _)| !items.is_empty()) {
            details.notice { summary { (count(items.len(), "item")) " " (lack) } (items.join(", ")) }
        }
    }
}
