//! How a game of figures went, block by block, and what each figure came to be called.

use deixis_tasks::html::percent;
use maud::{Markup, html};

use super::Screen;
use crate::stage::results::{Block, Curve};

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 176.0;
/// Where the highest value and zero are drawn, with room for a label above the one and below the other.
const TOP: f64 = 26.0;
const FLOOR: f64 = 134.0;

/// One block's value in a line.
struct Point {
    /// From 0 to 1.
    height: f64,
    label: String,
    is_lower: bool,
}

struct Line {
    class: &'static str,
    name: String,
    points: Vec<Option<Point>>,
}

impl Screen<'_> {
    pub(super) fn curve(&self, Curve { blocks, names }: &Curve) -> Markup {
        if blocks.is_empty() {
            return html! {};
        }
        let most = blocks.iter().map(|block| block.words).fold(1.0, f64::max);
        let line = |class, key, point: &dyn Fn(&Block) -> Option<Point>| Line {
            class,
            name: self.words.get(key),
            points: blocks.iter().map(point).collect(),
        };
        let share = |height, is_lower| Point { height, label: percent(height), is_lower };
        let words = line("room", "summary-words", &|block| {
            let label = self.decimal(block.words);
            Some(Point { height: block.words / most, label, is_lower: false })
        });
        let room = line("room", "stage-room", &|block| {
            block.room.map(|room| share(room, room < block.model))
        });
        let model = line("model", "who-model", &|block| {
            Some(share(block.model, block.room.is_some_and(|room| room >= block.model)))
        });
        html! {
            .curves {
                (self.chart("summary-words", &[words]))
                (self.chart("stage-on-target", &[room, model]))
            }
            ul.named {
                @for figure in names {
                    @if let [first, later @ ..] = &figure.called[..] {
                        li {
                            span.paint { img src=(figure.picture) alt=""; }
                            p.quiet { bdi { (first.text) } }
                            @if let Some(last) = later.last() { p.last { bdi { (last.text) } } }
                        }
                    }
                }
            }
        }
    }

    fn decimal(&self, value: f64) -> String {
        let tenths = (10.0 * value).round() as usize;
        let values = [("whole", (tenths / 10).into()), ("tenth", (tenths % 10).into())];
        self.words.format("summary-decimal", &values)
    }

    fn chart(&self, title: &str, lines: &[Line]) -> Markup {
        let blocks = lines[0].points.len();
        let x = |block: usize| (WIDTH * (block as f64 + 0.5) / blocks as f64).round();
        let y = |point: &Point| (FLOOR - (FLOOR - TOP) * point.height).round();
        let spoken = |line: &Line| {
            let labels = line.points.iter().map(|it| it.as_ref().map_or("–", |it| &it.label));
            format!("{}: {}", line.name, Vec::from_iter(labels).join("; "))
        };
        html! {
            figure {
                figcaption {
                    b { (self.words.get(title)) }
                    @if lines.len() > 1 { @for line in lines { span class={ "key " (line.class) } { (line.name) } } }
                }
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img"
                    aria-label=(Vec::from_iter(lines.iter().map(spoken)).join(". ")) {
                    path.axis d={ "M0 " (FLOOR) "H" (WIDTH) } {}
                    @for block in 0..blocks {
                        text.block x=(x(block)) y=(HEIGHT - 6.0) {
                            (self.words.format("stage-block", &[("block", (block + 1).into())]))
                        }
                    }
                    @for line in lines {
                        @let points = line.points.iter().enumerate().filter_map(|(block, it)| Some((x(block), it.as_ref()?)));
                        g class=(line.class) {
                            polyline points={ @for (x, point) in points.clone() { (x) "," (y(point)) " " } } {}
                            @for (x, point) in points {
                                circle cx=(x) cy=(y(point)) r=(if line.class == "model" { 6 } else { 3 }) {}
                                text x=(x) y=(y(point) + if point.is_lower { 20.0 } else { -11.0 }) { (point.label) }
                            }
                        }
                    }
                }
            }
        }
    }
}
