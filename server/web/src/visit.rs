//! What the demo says before and after a game. The wasm shows these templates, and `visit.js` works
//! them, so a study's participants download neither.

use deixis_model::{Language, Repertoire};
use deixis_protocol::{Entry, Part};
use deixis_runtime::{demo::model_plays, room::Services};
use deixis_tasks::models::Models;
use deixis_words::Words;
use maud::{Markup, html};
use url::form_urlencoded::byte_serialize;

/// Which end of an invitation. Whoever has none is a host.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Host,
    Guest,
}

pub struct Visit<'a> {
    pub words: &'a Words,
    pub services: &'a Services,
    pub entry: &'a Entry,
    pub side: Side,
}

/// Names the place where strangers meet, as the end of a link's query.
pub fn queue(language: &Language, figures: bool) -> String {
    format!("lang={language}{}", if figures { "&figures=true" } else { "" })
}

/// A game with the model, in the fullest part that it can partner.
pub fn with_model(model: &Repertoire, language: &Language, figures: bool) -> Option<String> {
    let mut parts = [Part::Turns, Part::Speaker].into_iter();
    let part = parts.find(|&part| model_plays(model, language, part, figures))?;
    Some(format!("/play?part={}&{}", part.name(), queue(language, figures)))
}

impl Visit<'_> {
    pub fn templates(&self) -> Markup {
        let words = self.words;
        let game = match self.entry {
            Entry::Pronouns { .. } => "way-pronouns",
            _ => game_key(self.has_figures()),
        };
        html! {
            template #again data-game=(words.get(game)) { (self.again()) }
            @match self.entry {
                Entry::Stranger { .. } => template #waiting { (self.queueing()) },
                Entry::Friend { invitation, part, .. } => {
                    template #waiting { (self.invitation(invitation, *part)) }
                    template #taken { (self.taken()) }
                    @if self.side == Side::Guest {
                        template #own-link { (self.own_link(invitation, *part)) }
                    }
                }
                _ => {}
            }
        }
    }

    fn invitation(&self, invitation: &str, part: Part) -> Markup {
        let words = self.words;
        html! {
            @if self.side == Side::Host {
                p.invitation { (words.get("invite-detail")) }
                .field-row {
                    input readonly dir="ltr" aria-label=(words.get("invite-link"))
                        data-path=(self.address(Side::Guest, invitation, part.opposite()));
                    button.primary #copy data-done=(words.get("invite-copied")) { (words.get("invite-copy")) }
                }
                p.callout #uncopied role="alert" hidden { (words.get("way-uncopied")) }
                p.quiet #local hidden { (words.get("invite-local")) }
            } @else {
                p.invitation { (words.get("way-host-away")) }
            }
            (dots())
            .actions { (self.model_link(self.has_figures(), "queue-take-model")) (self.home()) }
        }
    }

    /// Where the model can take turns, the wasm offers it in good time.
    fn queueing(&self) -> Markup {
        let (words, figures) = (self.words, self.has_figures());
        let own = queue(words.language(), figures);
        html! {
            (dots())
            .actions {
                @if !model_plays(self.model(), words.language(), Part::Turns, figures) {
                    (self.model_link(figures, "queue-take-model"))
                }
                a.button href={ "/play?way=friend&" (own) } { (words.get("way-friend")) }
                (self.home())
            }
            .callout #elsewhere data-path="/strangers" role="status" hidden {
                p { (words.get("way-elsewhere")) }
                .actions {
                    @for other in self.services.translations.all() {
                        @for figures in [false, true] {
                            @let queue = queue(other.language(), figures);
                            @if queue != own {
                                a.button href={ "/play?way=stranger&" (queue) } data-queue=(queue) hidden {
                                    span {
                                        bdi lang=(other.language()) { (other.get("language-name")) }
                                        " · " (words.get(game_key(figures)))
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// Under a summary.
    fn again(&self) -> Markup {
        let (words, figures) = (self.words, self.has_figures());
        let is_friend = matches!(self.entry, Entry::Friend { .. });
        let other_figures = !figures && !matches!(self.entry, Entry::Pronouns { .. });
        html! {
            .actions.again {
                a.button.primary href=(self.next_game()) { (words.get("way-again")) }
                @if is_friend || matches!(self.entry, Entry::Stranger { .. }) {
                    (self.model_link(figures, "way-model"))
                } @else {
                    (self.model_link(other_figures, game_key(other_figures)))
                }
                (self.home())
            }
            @if is_friend { p.quiet { (words.get("way-again-friend")) } }
        }
    }

    /// A link that was used, perhaps by the host on another device, still leads to the host's next game.
    fn taken(&self) -> Markup {
        html! { a.button href=(self.next_game()) { (self.words.get("way-next-game")) } }
    }

    /// For a host who opens the link that they were to send.
    fn own_link(&self, invitation: &str, part: Part) -> Markup {
        let words = self.words;
        html! {
            main.panel {
                h1 { (words.get("way-own-link")) }
                p { (words.get("way-own-link-detail")) }
                .actions {
                    a.button.primary href=(self.address(Side::Host, invitation, part.opposite())) {
                        (words.get("way-return-invitation"))
                    }
                    button { (words.get("way-own-link-play")) }
                }
            }
        }
    }

    /// Another game on the same terms. Friends count on from their invitation, and so meet again.
    fn next_game(&self) -> String {
        let encoded = |name: &str| byte_serialize(name.as_bytes()).collect::<String>();
        let way = match self.entry {
            Entry::Friend { invitation, part, .. } => {
                let next = u128::from_str_radix(invitation, 16).unwrap_or_default().wrapping_add(1);
                return self.address(self.side, &format!("{next:032x}"), *part);
            }
            Entry::Model { part, .. } => format!("model&part={}", part.name()),
            Entry::Against { part, agent, .. } => {
                format!("model&agent={}&part={}", encoded(agent), part.name())
            }
            Entry::ChatModel { part, name, .. } => {
                format!("model&chat={}&part={}", encoded(name), part.name())
            }
            Entry::Stranger { .. } => "stranger".into(),
            Entry::Pronouns { .. } => "pronouns".into(),
            Entry::Agent | Entry::Study { .. } => unreachable!("these are not ways into the demo"),
        };
        format!("/play?way={way}&{}", queue(self.words.language(), self.has_figures()))
    }

    fn address(&self, side: Side, invitation: &str, part: Part) -> String {
        let (part, queue) = (part.name(), queue(self.words.language(), self.has_figures()));
        match side {
            Side::Host => format!("/play/{invitation}?way=friend&part={part}&{queue}"),
            Side::Guest => format!("/join/{invitation}?part={part}&{queue}"),
        }
    }

    fn model_link(&self, figures: bool, key: &str) -> Markup {
        let address = with_model(self.model(), self.words.language(), figures);
        html! { @if let Some(address) = address { a.button href=(address) { (self.words.get(key)) } } }
    }

    fn home(&self) -> Markup {
        html! { a.button href={ "/?lang=" (self.words.language()) } { (self.words.get("back-home")) } }
    }

    fn model(&self) -> &Repertoire {
        self.services.inference.repertoire()
    }

    fn has_figures(&self) -> bool {
        match *self.entry {
            Entry::Model { figures, .. }
            | Entry::Friend { figures, .. }
            | Entry::Stranger { figures, .. }
            | Entry::ChatModel { figures, .. } => figures,
            _ => false,
        }
    }
}

fn game_key(figures: bool) -> &'static str {
    if figures { "way-figures" } else { "way-colours" }
}

fn dots() -> Markup {
    html! { span.dots aria-hidden="true" { i {} i {} i {} } }
}
