//! What only the projector has: the way in, the guests, and the presenter's buttons.

use deixis_words::Words;
use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};
use url::{Host, Url};

use super::{Screen, data};
use crate::stage::{
    rules::{Game, PresenterMove, Press, Step},
    view::{Presenter, RoundView, View},
};

/// `link` is where phones join, by the address that the projector's browser used.
pub fn invitation(words: &Words, link: Option<&Url>) -> Markup {
    let reachable = link.filter(|link| !is_local(link));
    let code = reachable.and_then(|link| Some((link, QrCode::new(link.as_str()).ok()?)));
    html! {
        .invitation data-key="invitation" {
            @if let Some((link, code)) = code {
                @let picture = code.render::<svg::Color>().build();
                .qr role="img" aria-label=(link) { (PreEscaped(&picture[picture.find("<svg").unwrap_or(0)..])) }
            } @else {
                p.callout { (words.get("stage-local")) }
            }
            @if let Some(link) = link {
                code dir="ltr" { (link.origin().ascii_serialization()) wbr; (link.path()) }
            }
        }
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

impl Presenter {
    fn press(&self, action: PresenterMove) -> String {
        data(Press { action, step: Some(self.step) })
    }

    fn begin(&self, speaker: Option<usize>) -> Option<PresenterMove> {
        self.next_round.map(|round| PresenterMove::Begin { round, speaker })
    }

    /// Calls the first volunteer, or else the model.
    fn call_next(&self) -> Option<PresenterMove> {
        let speaker = self.volunteers.first().map(|(guest, _)| *guest);
        self.begin(speaker).filter(|_| speaker.is_some() || self.model_speaks)
    }

    /// The name of a speaker who has written nothing yet, and the move that calls the next instead.
    fn pass_over<'a>(&self, round: Option<&'a RoundView>) -> Option<(&'a str, PresenterMove)> {
        let silent =
            round.filter(|round| round.messages.is_empty() && !round.has_lost_speaker())?;
        silent.speaker.as_deref().zip(self.call_next())
    }

    /// With no `action` it is greyed, but keeps its place and the focus.
    fn button(&self, key: &str, label: &str, action: Option<PresenterMove>) -> Markup {
        html! {
            button.primary[key == "next"] data-key=(key) aria-disabled=(action.is_none())
                data-move=[action.map(|action| self.press(action))] { (label) }
        }
    }
}

impl Screen<'_> {
    pub(super) fn presenter_controls(&self, view: &View, presenter: &Presenter) -> Markup {
        let (round, is_over) = (view.round.as_ref(), view.leaders.is_some());
        let (label, next) = self.next(round, presenter);
        let by_model = presenter.begin(None).filter(|_| presenter.model_speaks);
        let finish = round.map(|_| PresenterMove::Finish).filter(|&finish| next != Some(finish));
        html! {
            .back { (self.undo(presenter)) }
            .forward {
                @if is_over {
                    @for &game in &presenter.games {
                        @let key = if game == Game::Colours { "stage-new-colours" } else { "stage-new-figures" };
                        (presenter.button(key, &self.words.get(key), Some(PresenterMove::Restart { game })))
                    }
                } @else if let Some((silent, pass)) = presenter.pass_over(round) {
                    button.primary data-key="next" aria-disabled="true" data-pass=(presenter.press(pass))
                        data-warning=(self.naming("stage-pass-over", silent)) { (label) }
                } @else {
                    (presenter.button("next", &label, next))
                }
            }
            .beside {
                @if round.is_some_and(RoundView::takes_votes) {
                    span.voted { (self.words.format("stage-voted", &[("voted", presenter.voted.into())])) }
                } @else if !is_over && by_model.is_some() && by_model != next {
                    (presenter.button("model", &self.speaks(None), by_model))
                }
                @if finish.is_some() { (presenter.button("finish", &self.words.get("stage-finish"), finish)) }
            }
        }
    }

    /// What the main button says and does. A clicker presses it too.
    fn next(
        &self,
        round: Option<&RoundView>,
        presenter: &Presenter,
    ) -> (String, Option<PresenterMove>) {
        let open = round.filter(|round| round.reveal.is_none() && !round.has_lost_speaker());
        match (open, presenter.volunteers.first()) {
            (Some(round), _) => {
                (self.words.get("stage-show"), round.takes_votes().then_some(PresenterMove::Reveal))
            }
            _ if presenter.next_round.is_none() => {
                (self.words.get("stage-finish"), Some(PresenterMove::Finish))
            }
            (_, Some((_, name))) => (self.speaks(Some(name)), presenter.call_next()),
            _ if presenter.model_speaks => (self.speaks(None), presenter.call_next()),
            _ => (self.words.get("stage-no-volunteer"), None),
        }
    }

    fn undo(&self, presenter: &Presenter) -> Markup {
        let Some(step) = presenter.undo else { return html! {} };
        let key = match step {
            Step::Begin => "stage-undo-begin",
            Step::Reveal => "stage-undo-reveal",
            Step::Remove => "stage-undo-remove",
            Step::Finish => "stage-undo-finish",
            Step::Restart => "stage-undo-restart",
        };
        presenter.button("undo", &self.words.get(key), Some(PresenterMove::Undo))
    }

    pub(super) fn lobby(&self, presenter: &Presenter) -> Markup {
        html! { (self.guests(presenter)) p.quiet.keys { (self.words.get("stage-keys")) } }
    }

    /// What stands beside the game.
    pub(super) fn room(&self, view: &View, presenter: &Presenter) -> Markup {
        let is_voting = view.round.as_ref().is_some_and(RoundView::takes_votes);
        let count = [("count", presenter.volunteers.len().into())];
        html! {
            (self.invitation)
            @if let Some(leaders) = &view.leaders {
                @if view.curve.is_some() { (self.standings(leaders)) }
            } @else if !presenter.volunteers.is_empty() {
                section.volunteers data-key="volunteers" {
                    h2 { (self.words.format("stage-volunteers", &count)) }
                    ul tabindex="0" {
                        @for (guest, name) in &presenter.volunteers {
                            @let action = presenter.begin(Some(*guest)).filter(|_| !is_voting);
                            li data-key=(guest) {
                                button aria-label=(self.speaks(Some(name))) aria-disabled=(action.is_none())
                                    data-move=[action.map(|action| presenter.press(action))] { bdi { (name) } }
                            }
                        }
                    }
                }
            }
            @if view.round.is_some() || view.leaders.is_some() { (self.guests(presenter)) }
        }
    }

    /// A newcomer comes last, so that no name moves from under the pointer.
    fn guests(&self, presenter: &Presenter) -> Markup {
        html! {
            section.guests data-key="guests" {
                h2 { (self.words.format("stage-guests", &[("guests", presenter.guests.len().into())])) }
                ul.names {
                    @for (guest, name, _) in &presenter.guests {
                        li data-key=(guest) {
                            bdi { (name) }
                            button.plain aria-label=(self.naming("stage-remove", name))
                                data-move=(presenter.press(PresenterMove::Remove { guest: *guest })) { "×" }
                        }
                    }
                }
            }
        }
    }
}
