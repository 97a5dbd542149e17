//! A view as HTML: always five elements, so that `stage.js` can swap the ones that change.

use deixis_model::Knowledge;
use deixis_protocol::{MAX_MESSAGE_CHARS, css};
use deixis_tasks::html::{bar, belief};
use deixis_words::Words;
use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};
use serde::Serialize;
use url::{Host, Url};

use super::{
    rules::{GuestMove, LONGEST_NAME, PresenterMove},
    view::{RoundView, View, Viewer},
};
use crate::language::{caveat, credit, outside_service};

pub struct Screen<'a> {
    pub words: &'a Words,
    pub knowledge: Option<Knowledge>,
    /// Where phones join, by the address that the projector's browser used.
    pub link: Option<Url>,
}

fn data(action: impl Serialize) -> String {
    serde_json::to_string(&action).expect("moves are plain data")
}

impl Screen<'_> {
    pub fn render(&self, view: &View, next_round: usize) -> String {
        let [room, model] = view.score;
        let who = match &view.viewer {
            Viewer::Guest { name, wins, .. } => {
                self.words.format("stage-you", &[("name", name.into()), ("wins", wins.into())])
            }
            _ => "Deixis".into(),
        };
        let (controls, aside) = match &view.viewer {
            Viewer::Projector { guests, voted } => {
                (self.presenter(view, guests, *voted, next_round), self.invitation(guests))
            }
            _ => (self.guest(view), html! {}),
        };
        let score =
            self.words.format("stage-score", &[("room", room.into()), ("model", model.into())]);
        let about_model = match &view.chat_model {
            Some(name) => Some(outside_service(self.words, name)),
            None => caveat(self.words, self.knowledge),
        };
        let parts = html! {
            header { bdi { (who) } b.score { (score) } }
            h1 { (self.title(view)) }
            .play {
                @if let Some(round) = &view.round { (self.round(round, &view.viewer)) }
                @if let Some(leaders) = &view.leaders {
                    ol.leaders { @for (name, wins) in leaders { li { bdi { (name) } " " b { (wins) } } } }
                }
            }
            .controls { (controls) }
            aside {
                (aside)
                @if view.gave_way { p.quiet { (self.words.get("stage-gave-way")) } }
                @if let Some(note) = about_model { p.quiet { (note) } }
                (credit(self.words))
            }
        };
        parts.into_string()
    }

    fn title(&self, view: &View) -> String {
        let [room, model] = view.score;
        let key = match (&view.viewer, &view.round) {
            _ if view.leaders.is_some() => ["stage-model-wins", "stage-draw", "stage-room-wins"]
                [(room.cmp(&model) as i8 + 1) as usize],
            (Viewer::Newcomer, _) => "stage-join",
            (Viewer::Removed, _) => "stage-removed",
            (Viewer::Projector { .. }, None) => "stage-welcome",
            (_, None) => "stage-wait",
            (
                Viewer::Guest { vote: Some(vote), .. },
                Some(RoundView { reveal: Some(_), target, .. }),
            ) => {
                if *target == Some(*vote) {
                    "prompt-right"
                } else {
                    "prompt-wrong"
                }
            }
            (_, Some(RoundView { reveal: Some(_), .. })) => "stage-reveal",
            (Viewer::Guest { speaks: true, .. }, _) => "prompt-describe",
            (_, Some(round)) if round.messages.is_empty() => "prompt-wait",
            (Viewer::Guest { .. }, _) => "prompt-click",
            _ => "stage-vote",
        };
        self.words.get(key)
    }

    fn round(&self, round: &RoundView, viewer: &Viewer) -> Markup {
        let (vote, may_vote) = match viewer {
            Viewer::Guest { vote, speaks, .. } => {
                (*vote, !speaks && round.reveal.is_none() && !round.messages.is_empty())
            }
            _ => (None, false),
        };
        let swatch = |place: usize| {
            let (is_target, is_chosen) = (round.target == Some(place), vote == Some(place));
            let mark = [(is_target, "mark-target"), (is_chosen, "stage-your-vote")]
                .into_iter()
                .find_map(|(holds, key)| holds.then(|| self.words.get(key)));
            let name = [self.words.get(["place-left", "place-middle", "place-right"][place])]
                .into_iter()
                .chain(mark.clone())
                .collect::<Vec<_>>()
                .join(": ");
            let action = may_vote.then(|| data(GuestMove::Vote { round: round.number, place }));
            html! {
                button.swatch.target[is_target].clicked[is_chosen] aria-label=(name)
                    aria-disabled=(!may_vote) data-move=[action] {
                    span.paint style={ "background-color:" (css(round.colors[place])) } {}
                    span.mark { (mark.unwrap_or_default()) }
                }
            }
        };
        let speaker = round.speaker.clone().unwrap_or_else(|| self.words.get("who-model"));
        html! {
            .board.open[may_vote] { @for place in 0..3 { (swatch(place)) } }
            @if let Some(reveal) = round.reveal {
                @let cast = reveal.votes.iter().sum::<usize>().max(1) as f64;
                .belief {
                    @for votes in reveal.votes { (bar(votes as f64 / cast, votes)) }
                    p { (self.words.get("stage-votes")) }
                }
                .belief { (belief(&reveal.belief)) p { (self.words.get("belief")) } }
            }
            .chat role="log" tabindex="0" aria-label=(self.words.get("chat")) {
                div { @for text in &round.messages { p.line { small { bdi { (speaker) } } bdi { (text) } } } }
            }
        }
    }

    fn guest(&self, view: &View) -> Markup {
        let form = |kind: &str, label: &str, button: &str, longest: usize| {
            html! {
                form.field-row {
                    input type="hidden" name="type" value=(kind);
                    input name="text" required dir="auto" autocomplete="off" maxlength=(longest)
                        aria-label=(self.words.get(label)) placeholder=(self.words.get(label));
                    button.primary { (self.words.get(button)) }
                }
            }
        };
        let is_open = view.round.as_ref().is_some_and(|round| round.reveal.is_none());
        match view.viewer {
            _ if view.leaders.is_some() => html! {},
            Viewer::Newcomer => form("join", "stage-nickname", "stage-enter", LONGEST_NAME),
            Viewer::Guest { speaks: true, .. } if is_open => {
                form("say", "hint-speaker", "send", MAX_MESSAGE_CHARS)
            }
            Viewer::Guest { volunteers, .. } => self.button(
                if volunteers { "stage-volunteered" } else { "stage-volunteer" },
                false,
                GuestMove::Volunteer { wants: !volunteers },
            ),
            _ => html! {},
        }
    }

    fn presenter(
        &self,
        view: &View,
        guests: &[(usize, String, bool)],
        voted: usize,
        round: usize,
    ) -> Markup {
        let can_reveal = view
            .round
            .as_ref()
            .is_some_and(|round| round.reveal.is_none() && !round.messages.is_empty());
        if can_reveal {
            let count = self.words.format("stage-voted", &[("voted", voted.into())]);
            return html! { (self.button("stage-show", true, PresenterMove::Reveal)) span { (count) } };
        }
        html! {
            @if self.knowledge >= Some(Knowledge::Names) || view.chat_model.is_some() {
                (self.button("stage-model-speaks", true, PresenterMove::Begin { round, speaker: None }))
            }
            @for (number, name, _) in guests.iter().filter(|(.., volunteers)| *volunteers).take(4) {
                button data-move=(data(PresenterMove::Begin { round, speaker: Some(*number) })) {
                    (self.words.format("stage-guest-speaks", &[("name", name.into())]))
                }
            }
            @if view.round.is_some() { (self.button("stage-finish", false, PresenterMove::Finish)) }
        }
    }

    fn invitation(&self, guests: &[(usize, String, bool)]) -> Markup {
        let code = self
            .link
            .as_ref()
            .filter(|link| !is_local(link))
            .and_then(|link| Some((link, QrCode::new(link.as_str()).ok()?)));
        html! {
            @if let Some((link, code)) = code {
                @let picture = code.render::<svg::Color>().build();
                .qr role="img" aria-label=(link) { (PreEscaped(&picture[picture.find("<svg").unwrap_or(0)..])) }
            } @else {
                p.callout { (self.words.get("stage-local")) }
            }
            code { @if let Some(link) = &self.link { (link) } }
            h2 { (self.words.format("stage-guests", &[("guests", guests.len().into())])) }
            ul.names {
                @for (guest, name, _) in guests.iter().rev() {
                    li {
                        bdi { (name) }
                        button.plain aria-label=(self.words.format("stage-remove", &[("name", name.into())]))
                            data-move=(data(PresenterMove::Remove { guest: *guest })) { "×" }
                    }
                }
            }
        }
    }

    fn button(&self, key: &str, primary: bool, action: impl Serialize) -> Markup {
        html! { button.primary[primary] data-move=(data(action)) { (self.words.get(key)) } }
    }
}

/// Whether a phone that followed this link would look for the server on itself.
fn is_local(link: &Url) -> bool {
    match link.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Domain(name)) => name.rsplit('.').next() == Some("localhost"),
        None => true,
    }
}
