//! SVG that stands alone: black on white, with its own title and legend.

use deixis_model::Condition;
use deixis_protocol::css;
use maud::{Markup, html};

use super::{
    measures::{Estimate, Measure},
    terms::{Chip, TermMap},
};

pub const XMLNS: &str = "http://www.w3.org/2000/svg";
pub const FONT: &str = "Helvetica, Arial, 'PingFang SC', 'Noto Sans CJK SC', sans-serif";
/// Okabe and Ito's, which survive colour blindness.
pub const FILLS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

/// A name, and an estimate for each condition.
pub type Series = (String, [Option<Estimate>; 3]);

pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

pub fn bars(title: &str, measure: Measure, series: &[Series]) -> Markup {
    let (left, width, base, height) = (48.0, 340.0, 232.0, 170.0);
    let scale = if measure == Measure::Tokens { 1.0 } else { 100.0 };
    let estimates = series.iter().flat_map(|(_, estimates)| estimates.iter().flatten());
    let is_empty = estimates.clone().next().is_none();
    let most = estimates
        .map(|estimate| scale * estimate.interval.map_or(estimate.value, |[_, high]| high))
        .fold(0.0, f64::max);
    let step = [0.5, 1.0, 2.0, 5.0, 10.0, 25.0]
        .into_iter()
        .find(|step| most <= 4.0 * step)
        .unwrap_or((most / 4.0).ceil());
    let y = |value: f64| rounded(base - height * value * scale / (4.0 * step));

    let (group, bar) = (width / 3.0, width / 3.0 * 0.76 / series.len() as f64);
    let fill = |index: usize| FILLS[index % FILLS.len()];
    html! {
        svg xmlns=(XMLNS) viewBox="0 0 400 260" font-family=(FONT) font-size="12" role="img" aria-label=(title) {
            rect width="400" height="260" fill="#fff" {}
            text x=(left) y="20" font-size="14" font-weight="bold" { (title) }
            @if is_empty {
                text x=(left + width / 2.0) y="140" text-anchor="middle" { "not available" }
            }
            @for (index, (name, estimates)) in series.iter().enumerate() {
                @let x = rounded(left + width * index as f64 / series.len().max(3) as f64);
                rect x=(x) y="33" width="10" height="10" fill=(fill(index)) {}
                text x=(x + 14.0) y="42" { (name) @if estimates.iter().all(Option::is_none) { " (n/a)" } }
            }
            @for tick in (0..=4).filter(|_| !is_empty) {
                @let value = f64::from(tick) * step;
                @let y = y(value / scale);
                line x1=(left) x2=(left + width) y1=(y) y2=(y) stroke=(if tick == 0 { "#000" } else { "#ddd" }) {}
                text x=(left - 6.0) y=(y + 4.0) text-anchor="end" { (value) @if scale > 1.0 { "%" } }
            }
            @for (index, (_, estimates)) in series.iter().enumerate() {
                @for (condition, estimate) in estimates.iter().enumerate() {
                    @if let Some(Estimate { value, interval, .. }) = *estimate {
                        @let x = rounded(left + group * (condition as f64 + 0.12) + bar * index as f64);
                        rect x=(x) y=(y(value)) width=(rounded(bar - 2.0))
                            height=(rounded(base - y(value))) fill=(fill(index)) {}
                        @if let Some([low, high]) = interval {
                            @let start = rounded(x + bar / 2.0 - 5.0);
                            path d={ "M" (start) " " (y(low)) "h8m-4 0V" (y(high)) "m-4 0h8" }
                                stroke="#000" fill="none" {}
                        }
                    }
                }
            }
            @for (at, condition) in Condition::ALL.into_iter().enumerate() {
                text x=(rounded(left + group * (at as f64 + 0.5))) y=(base + 18.0) text-anchor="middle" {
                    (condition.name())
                }
            }
        }
    }
}

/// The chips, with a line between terms, and each term's name beside a star on its best example.
pub fn regions(title: &str, chips: &[Chip], map: &TermMap) -> Markup {
    const CELL: usize = 22;
    const TOP: usize = 30;
    let width = CELL * chips.iter().map(|chip| chip.column + 1).max().unwrap_or(1);
    let height = TOP + CELL * chips.iter().map(|chip| chip.row + 1).max().unwrap_or(1);
    let corner = |chip: &Chip| (CELL * chip.column, TOP + CELL * chip.row);
    let winners: std::collections::HashMap<_, _> =
        chips.iter().map(|chip| (chip.row, chip.column)).zip(&map.winners).collect();

    let mut borders = String::new();
    for (chip, winner) in chips.iter().zip(&map.winners) {
        let ((x, y), differs) =
            (corner(chip), |at| winners.get(&at).is_some_and(|other| *other != winner));
        if differs((chip.row, chip.column + 1)) {
            borders += &format!("M{} {y}v{CELL}", x + CELL);
        }
        if differs((chip.row + 1, chip.column)) {
            borders += &format!("M{x} {}h{CELL}", y + CELL);
        }
    }
    let star = |term: &str, chip: &Chip| {
        let (x, y) = corner(chip);
        let label_x = (x + CELL / 2).clamp(26, width.max(52) - 26);
        let label_y = if chip.row == 0 { y + CELL + 12 } else { y - 2 };
        html! {
            text x=(x + CELL / 2) y=(y + 17) font-size="18" { "★" }
            text x=(label_x) y=(label_y) { (term) }
        }
    };
    html! {
        svg xmlns=(XMLNS) viewBox={ "0 0 " (width) " " (height) } font-family=(FONT) font-size="14"
            role="img" aria-label=(title) {
            rect width=(width) height=(height) fill="#fff" {}
            text y="18" font-weight="bold" { (title) }
            g shape-rendering="crispEdges" {
                @for chip in chips {
                    @let (x, y) = corner(chip);
                    rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(css(chip.colour)) {}
                }
            }
            path d=(borders) stroke="#000" stroke-width="2" stroke-linecap="square" fill="none" {}
            g text-anchor="middle" font-weight="bold" fill="#fff" stroke="#000" stroke-width="3"
                stroke-linejoin="round" paint-order="stroke" {
                @for (term, best) in &map.terms { (star(term, &chips[*best])) }
            }
        }
    }
}
