//! A study's part of the page.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    Figures, InCell, Section,
    cell::Cell,
    chart::{self, Line, MOST_LINES},
    estimate::Estimate,
    measure::{Estimates, Measure},
};
use crate::{
    export::count,
    report::page::{figure, table, wide_table},
};

/// With fewer games than this in a cell, the page warns that its figures mean little.
const FEW_GAMES: usize = 5;

impl Section {
    pub fn html(&self) -> Markup {
        let is_observed =
            |measure: &_| self.cells.iter().any(|cell| cell.of.means[measure].is_some());
        let measures: Vec<_> = Measure::ALL.into_iter().filter(is_observed).collect();
        let name = self.namer();
        html! {
            h1 { "Reference game: " (self.study) }
            @if measures.is_empty() {
                p.notice { "No trial has been played yet in a game that counts." }
            } @else {
                p {
                    (count(self.trials, "trial")) " in " (count(self.games, "game")) " and "
                    (count(self.cells.len(), "cell")) ". No mean mixes cells. Lost games count as "
                    "far as they got; excluded ones do not. Intervals are 95%, with games as the unit."
                }
                @if self.cells.iter().any(|cell| games(&cell.of.means) < FEW_GAMES) {
                    p.notice { "A cell with fewer than " (FEW_GAMES) " games has too few to rely on." }
                }
                @if !self.pooled_columns.is_empty() {
                    p.notice {
                        "Each cell pools games that differ in " (self.pooled_columns.join(", ")) ". "
                        "To keep them apart, report on a table with that between treatment and part."
                    }
                }
                (self.by_cell(&measures, &name))
                @if self.cells.iter().any(|cell| cell.of.blocks.len() > 1) {
                    (self.by_block(&measures, &name))
                }
                @if !self.contrasts.is_empty() { (self.differences(&measures)) }
            }
            (self.losses(&name))
            @if !self.targets.is_empty() { (self.gallery(&name)) }
        }
    }

    /// Names a cell by no more than sets it apart.
    fn namer(&self) -> impl Fn(&Cell) -> String {
        let assigned = self.attrition.iter().filter(|row| row.cell != Cell::default());
        let cells = self.cells.iter().map(|row| &row.cell).chain(assigned.map(|row| &row.cell));
        let treatments: BTreeSet<_> = cells.map(|cell| &cell.treatment).collect();
        move |cell| cell.name(treatments.len() > 1)
    }

    fn by_cell(&self, measures: &[Measure], name: &impl Fn(&Cell) -> String) -> Markup {
        let row = |InCell { cell, of }: &InCell<Figures>| {
            let means = measures.iter().map(|measure| {
                let mut ends = of.blocks.iter().filter_map(|block| block.means[measure]);
                html! {
                    (estimate(of.means[measure], |value| measure.show(value)))
                    @if let Some((first, last)) = ends.next().zip(ends.next_back()) {
                        small { (measure.show(first.value)) " → " (measure.show(last.value)) }
                    }
                }
            });
            [html! { (name(cell)) }, html! { (games(&of.means)) }]
                .into_iter()
                .chain(means)
                .collect()
        };
        html! {
            h2 { "By cell" }
            p {
                "The mean of a trial, its interval, and the change from the first block to the "
                "last. A listener whose time ran out is wrong. Words are the speaker’s, in trials "
                "where they said something."
            }
            (wide_table("By cell", &header(&["Cell", "Games"], measures), self.cells.iter().map(row).collect()))
        }
    }

    fn by_block(&self, measures: &[Measure], name: &impl Fn(&Cell) -> String) -> Markup {
        let chart = |measure: Measure, cells: &[InCell<Figures>]| {
            let line = |InCell { cell, of }: &InCell<Figures>| -> Line {
                let points =
                    of.blocks.iter().filter_map(|at| Some((at.block, at.means[&measure]?)));
                (name(cell), points.collect())
            };
            let lines: Vec<_> = cells.iter().map(line).collect();
            let rows = lines.iter().flat_map(|(name, points)| {
                points.iter().map(move |&(block, mean)| {
                    let mean_and_interval = estimate(Some(mean), |value| measure.show(value));
                    vec![
                        html! { (name) },
                        html! { (block) },
                        mean_and_interval,
                        html! { (mean.games) },
                    ]
                })
            });
            let title = format!("{} by block", measure.title());
            let numbers = table(&["Cell", "Block", "Mean", "Games"], rows.collect());
            figure(&title, chart::lines(&title, measure, &lines), numbers)
        };
        html! {
            h2 { "By block" }
            @for cells in self.cells.chunks(MOST_LINES) {
                .figures { @for &measure in measures { (chart(measure, cells)) } }
            }
        }
    }

    fn differences(&self, measures: &[Measure]) -> Markup {
        let rows = self.contrasts.iter().map(|contrast| {
            let differences = measures.iter().map(|measure| {
                let signed = |value| format!("{:+.1}", measure.scale().0 * value).replace('-', "−");
                estimate(contrast.differences[measure], signed)
            });
            let name = html! { (contrast.factor) ": " (contrast.level) " − " (contrast.against) };
            [name, html! { (contrast.pairs) }].into_iter().chain(differences).collect()
        });
        html! {
            h2 { "Contrasts" }
            p {
                "Each is the mean difference over the pairs of cells that differ in nothing else, "
                "and every pair weighs the same. Accuracy is in percentage points. Intervals are "
                "not corrected for their number."
            }
            (wide_table("Contrasts", &header(&["Contrast", "Pairs"], measures), rows.collect()))
        }
    }
}

fn header<'a>(first: &[&'a str], measures: &[Measure]) -> Vec<&'a str> {
    first.iter().copied().chain(measures.iter().map(|measure| measure.title())).collect()
}

fn games(means: &Estimates) -> usize {
    means.values().flatten().map(|mean| mean.games).max().unwrap_or(0)
}

fn estimate(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Markup {
    let Some(Estimate { value, interval, .. }) = estimate else { return html! { "not available" } };
    let interval = interval.map_or("one game".into(), |ends| ends.map(&show).join(" to "));
    html! { b { (show(value)) } " " small { (interval) } }
}
