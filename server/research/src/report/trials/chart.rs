//! A measure across blocks, with a line for each cell.

use maud::{Markup, html};

use super::{descriptions::shortened, estimate::Estimate, measure::Measure};
use crate::report::charts::{FILLS, FONT, XMLNS, rounded};

/// As many as have colours of their own.
pub const MOST_LINES: usize = FILLS.len();
const MOST_TICKS: usize = 12;
const LONGEST_NAME: usize = 52;
/// So that lines can be told apart on paper.
const DASHES: [&str; MOST_LINES] = ["none", "7 3", "2 3", "9 3 2 3", "4 4", "12 3"];

/// A name, and an estimate for each block that has one.
pub type Line = (String, Vec<(u32, Estimate)>);

pub fn lines(title: &str, measure: Measure, lines: &[Line]) -> Markup {
    let (left, width, height) = (48.0, 340.0, 170.0);
    let base = 42.0 + 16.0 * lines.len() as f64 + height;
    let points = || lines.iter().flat_map(|(_, points)| points);
    let mut blocks: Vec<_> = points().map(|&(block, _)| block).collect();
    blocks.sort();
    blocks.dedup();

    // A wide interval of few games must not flatten the lines, so it may run off the top.
    let (scale, unit) = measure.scale();
    let reach = |mean: &Estimate| mean.interval.map_or(mean.value, |[_, high]| high);
    let most = points().map(|(_, mean)| reach(mean).min(2.0 * mean.value)).fold(0.0, f64::max);
    let step = if measure == Measure::Accuracy { 25.0 } else { step_for(most) };
    let y = |value: f64| rounded(base - height * (value * scale / (4.0 * step)).min(1.0));
    let slot = width / blocks.len() as f64;
    let middle =
        |block| left + slot * (blocks.partition_point(|&other| other < block) as f64 + 0.5);
    let apart = (slot / 2.0 / lines.len() as f64).min(5.0);
    let x = |line: usize, block| {
        rounded(middle(block) + apart * (line as f64 - (lines.len() - 1) as f64 / 2.0))
    };
    html! {
        svg xmlns=(XMLNS) viewBox={ "0 0 400 " (base + 42.0) } font-family=(FONT) font-size="12"
            role="img" aria-label=(title) {
            rect width="400" height=(base + 42.0) fill="#fff" {}
            text x=(left) y="20" font-size="14" font-weight="bold" { (title) }
            @for tick in 0..=4 {
                @let value = f64::from(tick) * step;
                @let y = y(value / scale);
                line x1=(left) x2=(left + width) y1=(y) y2=(y) stroke=(if tick == 0 { "#000" } else { "#ddd" }) {}
                text x=(left - 6.0) y=(y + 4.0) text-anchor="end" { (value) (unit) }
            }
            @for &block in blocks.iter().step_by(blocks.len().div_ceil(MOST_TICKS).max(1)) {
                text x=(rounded(middle(block))) y=(base + 18.0) text-anchor="middle" { (block) }
            }
            text x=(left + width / 2.0) y=(base + 36.0) text-anchor="middle" { "Block" }
            @for (index, (name, points)) in lines.iter().enumerate() {
                @let key = 36 + 16 * index;
                text x=(left + 30.0) y=(key + 4) { (shortened(name, LONGEST_NAME)) }
                g stroke=(FILLS[index]) fill=(FILLS[index]) {
                    path fill="none" stroke-width="2" stroke-dasharray=(DASHES[index]) d={
                        "M" (left) " " (key) "h24"
                        @for (at, (block, mean)) in points.iter().enumerate() {
                            (if at == 0 { "M" } else { "L" }) (x(index, *block)) " " (y(mean.value))
                        }
                    } {}
                    @for (block, mean) in points {
                        circle cx=(x(index, *block)) cy=(y(mean.value)) r="2.5" {}
                        @if let Some([low, high]) = mean.interval {
                            path d={ "M" (x(index, *block)) " " (y(low)) "V" (y(high)) } {}
                        }
                    }
                }
            }
        }
    }
}

/// The least round number of which four reach `most`.
fn step_for(most: f64) -> f64 {
    let steps = (0..).flat_map(|power| [0.5, 1.0, 2.0, 2.5].map(|step| step * 10f64.powi(power)));
    steps.into_iter().find(|step| most <= 4.0 * step).expect("the steps have no end")
}
