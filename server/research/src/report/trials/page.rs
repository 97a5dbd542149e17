//! A study's part of the page.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    Figures, InCell, Section,
    cell::{Cell, PARTNER},
    chart::{self, Line, MOST_LINES},
    estimate::Estimate,
    measure::{Estimates, Measure},
};
use crate::{
    export::count,
    report::page::{figure, table, wide_table},
};

/// With fewer groups than this in a cell, the page warns that its figures mean little.
const FEW_GAMES: usize = 5;

impl Section {
    pub fn html(&self) -> Markup {
        let is_observed =
            |measure: &_| self.cells.iter().any(|cell| cell.of.means[measure].is_some());
        let measures: Vec<_> = Measure::ALL.into_iter().filter(is_observed).collect();
        let (name, unit) = (self.namer(), self.unit());
        let has_partners = self.cells.iter().any(|row| row.cell.factors.contains_key(PARTNER));
        let has_parts = self.cells.iter().any(|row| row.cell.part != self.cells[0].cell.part);
        let by = match (has_parts, has_partners) {
            (true, true) => "By cell, part and partner",
            (true, false) => "By cell and part",
            (false, true) => "By cell and partner",
            (false, false) => "By cell",
        };
        html! {
            h1 { "Reference game: " (self.study) }
            @if measures.is_empty() {
                p.notice { "No trial has been played yet in a game that counts." }
            } @else {
                p {
                    (count(self.trials, "trial")) " in " (count(self.games, "game"))
                    @if let Some(groups) = self.groups { " of " (count(groups, "group")) ", in " } @else { " and " }
                    (count(self.cells.len(), "cell")) ". Lost games count as far as they got; "
                    "excluded ones do not. Intervals are 95%, with " (unit) "s as the unit."
                }
                @if self.cells.iter().any(|cell| most(&cell.of.means, groups) < FEW_GAMES) {
                    p.notice { "A cell with fewer than " (FEW_GAMES) " " (unit) "s has too few to rely on." }
                }
                @if self.cells_pool_sizes {
                    p.notice { "Some cells pool games of different sizes. “By group size” keeps them apart." }
                }
                @if !self.pooled_columns.is_empty() {
                    p.notice {
                        "Each cell pools games that differ in " (self.pooled_columns.join(", ")) ". "
                        "To keep them apart, report on a table with that between treatment and part."
                    }
                }
                h2 { (by) }
                p {
                    "The mean of a trial, its interval, and the change from the first block to the "
                    "last. No mean mixes cells. A listener whose time ran out is wrong. Words are the "
                    "speaker’s, once in each trial where they said something."
                    @if has_partners {
                        " The partner number is a round robin’s pairing."
                        @if self.attrition_is_inferred { " A table does not give it, so it follows the order of the games." }
                    }
                }
                (self.means(by, &self.cells, &measures, &name))
                @if has_blocks(&self.cells) {
                    h2 { "By block" }
                    (self.by_block(&self.cells, "", &measures, &name))
                }
                @if !self.model.is_empty() { (self.of_model(&name)) }
                @if !self.sizes.is_empty() { (self.by_size(&measures, &name)) }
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

    fn unit(&self) -> &'static str {
        if self.groups.is_some() { "group" } else { "game" }
    }

    fn of_model(&self, name: &impl Fn(&Cell) -> String) -> Markup {
        let (title, accuracy) = ("The model as listener", [Measure::Accuracy]);
        html! {
            h2 { (title) }
            p {
                "How often its live score of a trial’s last description put the target first. It does "
                "not see pictures, and goes by earlier rounds and its examples. A tie is wrong."
            }
            (self.means(title, &self.model, &accuracy, name))
            (self.by_block(&self.model, ", for the model", &accuracy, name))
        }
    }

    fn by_size(&self, measures: &[Measure], name: &impl Fn(&Cell) -> String) -> Markup {
        html! {
            h2 { "By group size" }
            p {
                "A game’s size is the most players that one of its trials had, speaker included. "
                "It keeps that size when somebody leaves."
            }
            @if !self.sizes_pool.is_empty() {
                p.notice { "Each size pools the levels of " (Vec::from_iter(self.sizes_pool.iter().cloned()).join(", ")) "." }
            }
            (self.means("By group size", &self.sizes, measures, name))
            @if has_blocks(&self.sizes) { (self.by_block(&self.sizes, " and size", measures, name)) }
        }
    }

    fn means(
        &self,
        title: &str,
        cells: &[InCell<Figures>],
        measures: &[Measure],
        name: &impl Fn(&Cell) -> String,
    ) -> Markup {
        let row = |InCell { cell, of }: &InCell<Figures>| {
            let means = measures.iter().map(|measure| {
                let mut ends = of.blocks.iter().filter_map(|block| block.means[measure]);
                html! {
                    (self.estimate(of.means[measure], |value| measure.show(value)))
                    @if let Some((first, last)) = ends.next().zip(ends.next_back()) {
                        small { (measure.show(first.value)) " → " (measure.show(last.value)) }
                    }
                }
            });
            let games = html! {
                (most(&of.means, |mean| mean.games))
                @if self.groups.is_some() { small { (count(most(&of.means, groups), "group")) } }
            };
            [html! { (name(cell)) }, games].into_iter().chain(means).collect()
        };
        wide_table(title, &header(&["Cell", "Games"], measures), cells.iter().map(row).collect())
    }

    /// No chart has two parts, since their blocks are not the same.
    fn by_block(
        &self,
        cells: &[InCell<Figures>],
        and: &str,
        measures: &[Measure],
        name: &impl Fn(&Cell) -> String,
    ) -> Markup {
        let chart = |measure: Measure, cells: &[InCell<Figures>]| {
            let line = |InCell { cell, of }: &InCell<Figures>| -> Line {
                let points =
                    of.blocks.iter().filter_map(|at| Some((at.block, at.means[&measure]?)));
                (name(cell), points.collect())
            };
            let lines: Vec<_> = cells.iter().map(line).collect();
            let rows = lines.iter().flat_map(|(name, points)| {
                points.iter().map(move |&(block, mean)| {
                    let mean_and_interval = self.estimate(Some(mean), |value| measure.show(value));
                    vec![
                        html! { (name) },
                        html! { (block) },
                        mean_and_interval,
                        html! { (mean.games) },
                    ]
                })
            });
            let title = format!("{} by block{and}", measure.title());
            let numbers = table(&["Cell", "Block", "Mean", "Games"], rows.collect());
            figure(&title, chart::lines(&title, measure, &lines), numbers)
        };
        let parts = cells.chunk_by(|one, next| one.cell.part == next.cell.part);
        html! {
            @for cells in parts.filter(|cells| has_blocks(cells)).flat_map(|cells| cells.chunks(MOST_LINES)) {
                @let is_observed = |measure: &&Measure| cells.iter().any(|cell| cell.of.means[measure].is_some());
                .figures { @for &measure in measures.iter().filter(is_observed) { (chart(measure, cells)) } }
            }
        }
    }

    fn differences(&self, measures: &[Measure]) -> Markup {
        let rows = self.contrasts.iter().map(|contrast| {
            let differences = measures.iter().map(|measure| {
                let signed = |value| format!("{:+.1}", measure.scale().0 * value).replace('-', "−");
                self.estimate(contrast.differences[measure], signed)
            });
            let name = html! {
                (contrast.factor) ": " (contrast.level) " − " (contrast.against)
                @if !contrast.part.is_empty() { " · " (contrast.part) }
            };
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

    fn estimate(&self, estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Markup {
        let Some(Estimate { value, interval, .. }) = estimate else {
            return html! { "not available" };
        };
        let interval =
            interval.map_or(format!("one {}", self.unit()), |ends| ends.map(&show).join(" to "));
        html! { b { (show(value)) } " " small { (interval) } }
    }
}

fn header<'a>(first: &[&'a str], measures: &[Measure]) -> Vec<&'a str> {
    first.iter().copied().chain(measures.iter().map(|measure| measure.title())).collect()
}

fn has_blocks(cells: &[InCell<Figures>]) -> bool {
    cells.iter().any(|cell| cell.of.blocks.len() > 1)
}

fn most(means: &Estimates, count: fn(&Estimate) -> usize) -> usize {
    means.values().flatten().map(count).max().unwrap_or(0)
}

fn groups(mean: &Estimate) -> usize {
    mean.groups.unwrap_or(mean.games)
}
