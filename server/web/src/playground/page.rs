use deixis_model::{Condition, Knowledge, corpus::Role};
use deixis_protocol::{MAX_MESSAGE_CHARS, css};
use deixis_tasks::html::belief;
use deixis_words::Words;
use maud::{Markup, html};

use super::{
    Answer, MAP_COLUMNS, MAP_ROWS,
    question::{COLOUR_FIELDS, Form, MOST_MESSAGES},
};
use crate::language::{caveat, chooser, credit};

pub fn body(words: &Words, others: &[&Words], form: &Form, answer: Markup) -> Markup {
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
                            a.button href={ (form.address(language)) "&draw=" (name) } {
                                (words.get(&format!("condition-{name}")))
                            }
                        }
                    }
                    input type="hidden" name="lang" value=(language);
                    .board {
                        @for (place, key) in ["place-left", "place-middle", "place-right"].iter().enumerate() {
                            input type="color" name=(COLOUR_FIELDS[place])
                                value=[&form.colours[place]] aria-label=(words.get(key));
                        }
                    }
                    .turns {
                        (turn(words, Role::Speaker, "text", &form.text))
                        @for index in 0..MOST_MESSAGES {
                            (turn(words, Form::role(index), "then", form.then.get(index).map_or("", String::as_str)))
                        }
                    }
                    button hidden {}
                }
                p #trouble .callout role="status" data-text=(words.get("playground-offline")) {}
                #answer { (answer) }
            }
        }
    }
}

/// The style sheet hides those that are not due yet.
fn turn(words: &Words, role: Role, name: &str, text: &str) -> Markup {
    let [who, hint] = match (role, name) {
        (Role::Speaker, "text") => ["playground-speaker", "playground-hint"],
        (Role::Speaker, _) => ["playground-speaker", "playground-answer"],
        (Role::Listener, _) => ["playground-listener", "playground-ask"],
    };
    html! {
        label {
            small { (words.get(who)) }
            input name=(name) dir="auto" autocomplete="off" maxlength=(MAX_MESSAGE_CHARS)
                value=(text) placeholder=(words.get(hint));
        }
    }
}

pub fn answer(words: &Words, answer: &Answer) -> Markup {
    let most = answer.map.iter().map(|cell| cell.likelihood).fold(f64::MIN_POSITIVE, f64::max);
    let is_talk = answer.steps.iter().any(|step| step.message > 0);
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
                @for (index, step) in answer.steps.iter().enumerate() {
                    @let opens = is_talk && (index == 0 || answer.steps[index - 1].message != step.message);
                    li.opens[opens] {
                        @if opens { small { (words.get(&format!("playground-{}", step.role))) } }
                        bdi { (step.word) } .belief { (belief(&step.probabilities)) }
                    }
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
