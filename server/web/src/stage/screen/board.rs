//! A round: its referents, what was said of them and, at the reveal, who chose which.

use deixis_protocol::{Place, css};
use deixis_tasks::html::{bar, belief};
use maud::{Markup, html};

use super::{Screen, data};
use crate::stage::{
    rules::{GuestMove, Verdict},
    view::{Board, Reveal, RoundView, Viewer},
};

/// In characters: what the projector can show in its largest type.
const SHORT: usize = 90;

impl Screen<'_> {
    pub(super) fn round(&self, round: &RoundView, viewer: &Viewer) -> Markup {
        let (vote, may_vote) = match viewer {
            Viewer::Guest { vote, speaks, .. } => (*vote, !speaks && round.takes_votes()),
            _ => (None, false),
        };
        let (size, are_figures) = match &round.board {
            Board::Colors(colours) => (colours.len(), false),
            Board::Pictures(addresses) => (addresses.len(), true),
        };
        html! {
            .referents.figures[are_figures] style={ "--places:" (size) } data-key={ "round-" (round.id) } {
                .board.open[may_vote] {
                    @for place in 0..size { (self.swatch(round, place, vote, may_vote)) }
                }
                @if let Some((reveal, target)) = round.reveal.as_ref().zip(round.target) {
                    (self.shares(reveal, target))
                }
            }
            (self.talk(round))
        }
    }

    fn swatch(
        &self,
        round: &RoundView,
        place: Place,
        vote: Option<Place>,
        may_vote: bool,
    ) -> Markup {
        let (is_target, is_chosen) = (round.target == Some(place), vote == Some(place));
        let marks = [
            (is_target && is_chosen, "mark-found"),
            (is_target, "mark-target"),
            (is_chosen, "stage-your-vote"),
        ];
        let mark = marks.into_iter().find_map(|(holds, key)| holds.then(|| self.words.get(key)));
        let (name, paint) = match &round.board {
            Board::Colors(colours) => (
                self.words.get(["place-left", "place-middle", "place-right"][place]),
                html! { span.paint style={ "background-color:" (css(colours[place])) } {} },
            ),
            Board::Pictures(addresses) => {
                let values = [("number", (place + 1).into()), ("count", addresses.len().into())];
                let paint = html! { span.paint { img src=(addresses[place]) alt=""; } };
                (self.words.format("place-picture", &values), paint)
            }
        };
        let name = Vec::from_iter([name].into_iter().chain(mark.clone())).join(": ");
        let action = GuestMove::Vote { round: round.number, place, round_id: Some(round.id) };
        html! {
            button.swatch.target[is_target].clicked[is_chosen] aria-label=(name)
                aria-disabled=(!may_vote) data-move=[may_vote.then(|| data(action))] {
                (paint)
                span.mark data-pending=(self.words.get("mark-pending")) { span { (mark.unwrap_or_default()) } }
            }
        }
    }

    fn shares(&self, reveal: &Reveal, target: Place) -> Markup {
        let cast = reveal.votes.iter().sum::<usize>().max(1) as f64;
        let caption = |key, verdict| {
            let outcome = match verdict {
                Verdict::Point => "stage-point",
                Verdict::Tie => "stage-tie",
                Verdict::Miss => "stage-no-point",
            };
            html! { p { (self.words.get(key)) " " b { (self.words.get(outcome)) } } }
        };
        html! {
            .belief {
                (caption("stage-votes", Verdict::of_votes(&reveal.votes, target)))
                @for &votes in &reveal.votes { (bar(votes as f64 / cast, votes)) }
            }
            .belief {
                (caption("belief", Verdict::of_belief(&reveal.belief, target)))
                (belief(&reveal.belief))
            }
        }
    }

    fn talk(&self, round: &RoundView) -> Markup {
        let called = round.reveal.as_ref().map_or(&[][..], |reveal| &reveal.called);
        let length: usize = round.messages.iter().map(|text| text.chars().count()).sum();
        let is_long = length > SHORT || round.messages.len() > 2;
        html! {
            .chat.long[is_long] data-key="chat" role="log" tabindex="0" aria-label=(self.words.get("chat")) {
                div {
                    @if called.len() > 1 && !round.has_lost_speaker() {
                        table.called {
                            thead { tr { th { (self.words.get("stage-words")) } th { (self.words.get("stage-called")) } } }
                            tbody { @for name in called { tr { td { (name.words) } td { bdi { (name.text) } } } } }
                        }
                    } @else {
                        @for text in &round.messages { p.line { bdi { (text) } } }
                    }
                    @if round.has_lost_speaker() && round.reveal.is_some() {
                        p.line.removed { (self.words.get("message-removed")) }
                    }
                }
            }
        }
    }
}
