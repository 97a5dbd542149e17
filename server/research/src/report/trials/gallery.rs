//! The page's pictures, each with its descriptions.

use deixis_model::Colour;
use maud::{Markup, html};

use super::{
    Section,
    cell::Cell,
    descriptions::{Course, Example, Target},
};
use crate::{export::count, report::page::table};

impl Section {
    pub(super) fn gallery(&self, name: &impl Fn(&Cell) -> String) -> Markup {
        html! {
            h2 { "Descriptions as they shorten" }
            p {
                "The mean words each time that a target came up, beside the game whose lengths "
                "are nearest to those means."
                @if self.targets.len() < self.targets_described {
                    " These are the " (self.targets.len()) " of " (self.targets_described)
                    " targets that were described most often; the table of trials has them all."
                }
            }
            .figures {
                @for target in &self.targets {
                    section.target {
                        (heading(target))
                        @for course in &target.cells {
                            @if self.cells.len() > 1 { h4 { (name(&course.cell)) } }
                            (descriptions(course))
                        }
                        @if target.cells_left_out > 0 {
                            p { "Not shown: " (count(target.cells_left_out, "more cell")) "." }
                        }
                    }
                }
            }
        }
    }
}

fn heading(Target { target, count: trials, picture, .. }: &Target) -> Markup {
    html! {
        header {
            @if let Some(picture) = picture {
                img src=(picture) alt={ "Picture " (target) };
            } @else if target.starts_with('#') && Colour::from_hex(target).is_some() {
                svg viewBox="0 0 1 1" role="img" aria-label={ "Colour " (target) } {
                    rect width="1" height="1" fill=(target) {}
                }
            }
            h3 { (target) " " small { (count(*trials, "description")) } }
        }
    }
}

fn descriptions(Course { repetitions, examples, .. }: &Course) -> Markup {
    let said =
        |text: &Option<String>| html! { span.said dir="auto" { (text.as_deref().unwrap_or("–")) } };
    let (typical, others) = examples.split_first().expect("a course comes from some game");
    let rows = repetitions.iter().zip(&typical.descriptions).map(|(at, text)| {
        vec![html! { (at.repetition) }, html! { (format!("{:.1}", at.words)) }, said(text)]
    });
    html! {
        (table(&["#", "Words", "In a typical game"], rows.collect()))
        @if !others.is_empty() {
            details {
                summary { "Other games" }
                @for Example { descriptions, .. } in others {
                    ol {
                        @for (at, text) in repetitions.iter().zip(descriptions) {
                            li value=(at.repetition) { (said(text)) }
                        }
                    }
                }
            }
        }
    }
}
