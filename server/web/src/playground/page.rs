use deixis_model::{Condition, Knowledge};
use deixis_protocol::{MAX_MESSAGE_CHARS, css};
use deixis_tasks::html::belief;
use deixis_words::Words;
use maud::{Markup, html};

use super::{Answer, MAP_COLUMNS, MAP_ROWS, Question};
use crate::language::{caveat, chooser, credit};

pub const COLOUR_FIELDS: [&str; 3] = ["a", "b", "c"];

pub fn body(words: &Words, others: &[&Words], question: &Question, answer: Markup) -> Markup {
    let language = words.language();
    html! {
        .playground {
            header {
                a.brand href={ "/?lang=" (language) } { "Deixis" }
                (chooser(words, others, "/playground"))
                (credit(words))
            }
            main {
                form {
                    h1 { (words.get("playground")) }
                    p { (words.get("playground-detail")) }
                    .actions {
                        @for name in Condition::ALL.map(Condition::name) {
                            a.button href={ "/playground?lang=" (language) "&draw=" (name) } {
                                (words.get(&format!("condition-{name}")))
                            }
                        }
                    }
                    input type="hidden" name="lang" value=(language);
                    .board {
                        @for (place, key) in ["place-left", "place-middle", "place-right"].iter().enumerate() {
                            input type="color" name=(COLOUR_FIELDS[place])
                                value=(question.colors[place].hex()) aria-label=(words.get(key));
                        }
                    }
                    input name="text" dir="auto" autocomplete="off" maxlength=(MAX_MESSAGE_CHARS)
                        value=(question.text) aria-label=(words.get("message"))
                        placeholder=(words.get("playground-hint"));
                }
                #answer { (answer) }
            }
        }
    }
}

/// Always three elements, so that the script can swap the ones that change.
pub fn answer(words: &Words, answer: &Answer) -> Markup {
    let most = answer.map.iter().map(|cell| cell.likelihood).fold(f64::MIN_POSITIVE, f64::max);
    let mut said = Vec::from_iter(&answer.descriptions);
    said.sort_by_key(|(language, _)| *language != words.language());
    html! {
        section {
            @if let Some(caveat) = caveat(words, answer.knowledge) { p.callout { (caveat) } }
            @if answer.knowledge == Some(Knowledge::Games) && !answer.untrained.is_empty() {
                p.callout role="alert" { (words.get("playground-untrained")) }
            }
            h2 { (words.get("playground-belief")) }
            ol.steps {
                @for step in &answer.steps {
                    li { bdi { (step.word) } .belief { (belief(&step.probabilities)) } }
                }
            }
            @if answer.steps.is_empty() { p.quiet { (words.get("playground-hint")) } }
        }
        section {
            h2 { (words.get("playground-says")) }
            .board.said {
                @for (language, texts) in said {
                    @for text in texts { bdi lang=(language) { (text) } }
                }
            }
        }
        section {
            @if !answer.map.is_empty() {
                h2 { (words.get("playground-map")) }
                svg viewBox={ "0 0 " (10 * MAP_COLUMNS) " " (10 * MAP_ROWS) } role="img"
                    aria-label=(words.get("playground-map")) {
                    @for (index, cell) in answer.map.iter().enumerate() {
                        @let radius = 0.7 + 4.3 * (cell.likelihood / most).sqrt();
                        circle cx=(10 * (index % MAP_COLUMNS) + 5) cy=(10 * (index / MAP_COLUMNS) + 5)
                            r=(format!("{radius:.1}")) fill=(css(cell.color)) {}
                    }
                }
                p.quiet { (words.get("playground-map-detail")) }
            }
        }
    }
}
