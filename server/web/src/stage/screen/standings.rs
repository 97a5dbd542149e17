//! The best guests, with a row for each rank.

use maud::{Markup, html};

use super::Screen;
use crate::stage::view::Viewer;

/// Beyond this, the names of one rank are set small.
const FEW: usize = 6;

impl Screen<'_> {
    pub(super) fn standings(&self, leaders: &[(String, usize)]) -> Markup {
        let scorers = &leaders[..leaders.partition_point(|(_, wins)| *wins > 0)];
        let rank = |wins: usize| 1 + scorers.partition_point(|(_, more)| *more > wins);
        html! {
            @if !scorers.is_empty() {
                section.standings data-key="standings" {
                    h2 { (self.words.get("stage-leaders")) }
                    ol.leaders tabindex="0" {
                        @for equals in scorers.chunk_by(|one, next| one.1 == next.1) {
                            @let wins = equals[0].1;
                            li.many[equals.len() > FEW] value=(rank(wins)) {
                                b.rank { (rank(wins)) }
                                .who { @for (name, _) in equals { bdi { (name) } " " } }
                                .wins {
                                    b { (self.words.format("stage-wins", &[("wins", wins.into())])) }
                                    @if equals.len() > 1 { " " small { (self.shared(equals.len())) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// Nobody is told that they came last with nothing.
    pub(super) fn own_rank(&self, viewer: &Viewer) -> Markup {
        html! {
            @if let &Viewer::Guest { rank: Some((rank, equals)), wins: 1.., .. } = viewer {
                p.own-rank {
                    b { (self.words.format("stage-rank", &[("rank", rank.into())])) }
                    @if equals > 1 { " " small { (self.shared(equals)) } }
                }
            }
        }
    }

    fn shared(&self, count: usize) -> String {
        self.words.format("stage-shared", &[("count", count.into())])
    }
}
