//! A view as HTML. `stage.js` changes the page in place, so whatever can be pressed has a `data-key`
//! that stays with it.

mod board;
mod curve;
mod guest;
mod presenter;
mod standings;

use deixis_model::Knowledge;
use deixis_words::Words;
use maud::{Markup, html};
use serde::Serialize;

use super::{
    rules::Game,
    view::{RoundView, View, Viewer},
};
use crate::language::{caveat, credit, outside_service};
pub use presenter::invitation;

pub struct Screen<'a> {
    /// The reader's.
    pub words: &'a Words,
    /// The stage's.
    pub spoken: &'a Words,
    pub knowledge: Option<Knowledge>,
    /// The projector's QR code and link.
    pub invitation: Markup,
}

fn data(action: impl Serialize) -> String {
    serde_json::to_string(&action).expect("moves are plain data")
}

/// So that a name in another script cannot turn the sentence around it.
fn isolated(name: &str) -> String {
    if name.is_ascii() { name.into() } else { format!("\u{2068}{name}\u{2069}") }
}

impl Screen<'_> {
    pub fn render(&self, view: &View) -> String {
        let presenter = match &view.viewer {
            Viewer::Projector(presenter) => Some(presenter),
            _ => None,
        };
        let is_out = matches!(view.viewer, Viewer::Newcomer | Viewer::Removed);
        let parts = html! {
            header { (self.header(view)) }
            h1 { (self.title(view)) }
            .play data-key="play" {
                @if let Some(round) = &view.round {
                    (self.round(round, &view.viewer))
                } @else if is_out {
                } @else if let Some(leaders) = &view.leaders {
                    (self.own_rank(&view.viewer))
                    @if let Some(curve) = &view.curve { (self.curve(curve)) }
                    @if view.curve.is_none() || presenter.is_none() { (self.standings(leaders)) }
                } @else {
                    p.lead { (self.by_game(view, ["stage-colours-rules", "stage-figures-rules"])) }
                    @if let Some(presenter) = presenter { (self.lobby(presenter)) }
                }
            }
            .controls data-key="controls" {
                @match presenter {
                    Some(presenter) => (self.presenter_controls(view, presenter)),
                    None => (self.guest_controls(view)),
                }
            }
            aside {
                @if let Some(presenter) = presenter { (self.room(view, presenter)) }
                .notes data-key="notes" { (self.notes(view)) }
            }
        };
        parts.into_string()
    }

    fn header(&self, view: &View) -> Markup {
        let [room, model] = view.score;
        let score = [("room", room.into()), ("model", model.into())];
        html! {
            @if let Viewer::Guest { name, wins, .. } = &view.viewer {
                @let values = [("name", isolated(name).into()), ("wins", wins.into())];
                span.you { (self.words.format("stage-you", &values)) }
            } @else if view.round.is_none() {
                span.brand { "Deixis" }
            }
            @if let Some(round) = &view.round {
                .turn {
                    b { (self.round_name(round)) }
                    @if !round.has_lost_speaker() { " " span { (self.speaks(round.speaker.as_deref())) } }
                }
            }
            @if view.round.is_some() || view.leaders.is_some() {
                b.score { (self.words.format("stage-score", &score)) }
            }
        }
    }

    fn round_name(&self, round: &RoundView) -> String {
        match round.progress {
            Some((number, rounds)) => self
                .words
                .format("round-of", &[("round", number.into()), ("rounds", rounds.into())]),
            None => self.words.format("stage-round", &[("round", round.number.into())]),
        }
    }

    fn speaks(&self, guest: Option<&str>) -> String {
        match guest {
            Some(name) => self.naming("stage-guest-speaks", name),
            None => self.words.get("stage-model-speaks"),
        }
    }

    fn naming(&self, key: &str, name: &str) -> String {
        self.words.format(key, &[("name", isolated(name).into())])
    }

    fn by_game(&self, view: &View, [colours, figures]: [&str; 2]) -> String {
        self.words.get(if view.game == Game::Colours { colours } else { figures })
    }

    fn title(&self, view: &View) -> String {
        let [room, model] = view.score;
        let key = match (&view.viewer, &view.round) {
            (Viewer::Newcomer, _) => "stage-join",
            (Viewer::Removed, _) => "stage-removed",
            _ if view.leaders.is_some() => ["stage-model-wins", "stage-draw", "stage-room-wins"]
                [(room.cmp(&model) as i8 + 1) as usize],
            (Viewer::Projector(_), None) => "stage-welcome",
            (_, None) => "stage-wait",
            (
                Viewer::Guest { vote: Some(vote), .. },
                Some(RoundView { reveal: Some(_), target, .. }),
            ) => ["prompt-wrong", "prompt-right"][usize::from(*target == Some(*vote))],
            (_, Some(RoundView { reveal: Some(_), .. })) => "stage-reveal",
            (_, Some(round)) if round.has_lost_speaker() => "stage-speaker-gone",
            (Viewer::Guest { speaks: true, .. }, _) => {
                return self.by_game(view, ["prompt-describe", "prompt-describe-picture"]);
            }
            (_, Some(round)) if round.messages.is_empty() => "prompt-wait",
            (Viewer::Guest { .. }, _) => {
                return self.by_game(view, ["prompt-click", "prompt-click-picture"]);
            }
            _ => return self.by_game(view, ["stage-vote", "stage-vote-figure"]),
        };
        self.words.get(key)
    }

    fn notes(&self, view: &View) -> Markup {
        let about_model = match (&view.chat_model, view.game) {
            (Some(name), _) => Some(outside_service(self.words, name)),
            (None, Game::Colours) => caveat(self.words, self.knowledge),
            (None, Game::Figures) => Some(self.words.get("stage-learns")),
        };
        let spoken = [("language", isolated(&self.spoken.get("language-name")).into())];
        html! {
            @if self.words.language() != self.spoken.language() {
                p.quiet { (self.words.format("stage-spoken", &spoken)) }
            }
            @if view.gave_way { p.quiet { (self.words.get("stage-gave-way")) } }
            @if let Some(note) = about_model { p.quiet { (note) } }
            (credit(self.words))
        }
    }
}
