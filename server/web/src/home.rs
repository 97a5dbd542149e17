//! The front page. It is plain links, so it needs no wasm.

use deixis_model::Repertoire;
use deixis_protocol::Part;
use deixis_runtime::{chat::ChatModels, demo::model_plays};
use deixis_tasks::pictures::{address, figures};
use deixis_words::Words;
use maud::{Markup, html};

use crate::{
    language::{caveat, chooser, credit, outside_service},
    visit::with_model,
};

pub fn home(
    words: &Words,
    languages: &[&Words],
    model: &Repertoire,
    agents: &[String],
    chat: &ChatModels,
) -> Markup {
    let (language, page) = (words.language(), Home { words, model });
    html! {
        .home {
            header {
                span.brand { "Deixis" }
                @if model.listens(language) {
                    a href={ "/playground?lang=" (language) } { (words.get("playground")) }
                }
                a href="#research" { (words.get("way-researchers")) }
            }
            main {
                (page.ways_back())
                (page.hero())
                .tongues { (chooser(words, languages, "/")) (credit(words)) }
                (page.colours(agents, chat))
                .games { (page.figures()) (page.pronouns()) }
                (page.research())
            }
            footer { (words.get("home-stored")) }
        }
    }
}

struct Home<'a> {
    words: &'a Words,
    model: &'a Repertoire,
}

impl Home<'_> {
    /// `home.js` fills it from what this browser has left open.
    fn ways_back(&self) -> Markup {
        html! {
            #ways-back hidden {}
            @for (state, key) in [("playing", "way-return-game"), ("inviting", "way-return-invitation")] {
                template id=(state) { a.button { b { (self.words.get(key)) } small {} } }
            }
        }
    }

    fn hero(&self) -> Markup {
        let (words, language) = (self.words, self.words.language());
        let (start, partner) = match with_model(self.model, language, false) {
            Some(start) => (start, "way-now-model"),
            None => (format!("/play?way=friend&lang={language}"), "way-friend"),
        };
        html! {
            .hero {
                div {
                    p.kicker { (words.get("way-about")) }
                    h1 { (words.get("home-title")) }
                    p.lead { (words.get("rules")) }
                    .actions {
                        a.button.primary href=(start) { (words.get("way-now")) }
                        span.quiet { (words.get(partner)) }
                    }
                }
                .example aria-hidden="true" {
                    .board {
                        span.swatch { span.paint {} }
                        span.swatch.target { span.paint {} span.mark { (words.get("mark-target")) } }
                        span.swatch { span.paint {} }
                    }
                    p.line { (words.get("home-example")) }
                }
            }
        }
    }

    fn colours(&self, agents: &[String], chat: &ChatModels) -> Markup {
        let (words, language) = (self.words, self.words.language());
        let programs = html! {
            (self.parts("model", false))
            @for name in agents {
                (self.play(&format!("model&agent={name}"), words.format("way-agent", &[("name", name.into())])))
            }
        };
        let of_model = match self.model.listens(language) {
            true => caveat(words, self.model.knowledge(language)),
            false => Some(words.get("way-model-absent")),
        };
        html! {
            section aria-labelledby="colours" {
                h2 #colours { (words.get("way-colours")) }
                .ways {
                    (self.way("model", of_model, programs))
                    (self.way("friend", None, self.parts("friend", false)))
                    (self.way("stranger", None, self.play("stranger", words.get("way-stranger-go"))))
                    (self.chat_models(chat))
                }
            }
        }
    }

    fn figures(&self) -> Markup {
        let words = self.words;
        html! {
            section aria-labelledby="figures" {
                h2 #figures { (words.get("way-figures")) }
                .card {
                    .sample.figures {
                        @for id in ["A", "B", "D", "H", "I", "L"] { img src=(address(&figures()[id])) alt=""; }
                    }
                    p { (words.get("way-figures-detail")) }
                    .actions {
                        @for way in ["friend", "stranger"] {
                            (self.play(&format!("{way}&figures=true"), words.get(&format!("way-figures-{way}"))))
                        }
                    }
                    (self.way("figures-model", None, self.parts("model", true)))
                }
            }
        }
    }

    fn pronouns(&self) -> Markup {
        let words = self.words;
        html! {
            section aria-labelledby="pronouns" {
                h2 #pronouns { (words.get("way-pronouns")) }
                .card {
                    dl.sample.passage aria-hidden="true" {
                        dt { (words.get("pronouns-english")) }
                        dd lang="en" { span.previous { "I found your key. " } mark { "It" } " was under the mat." }
                        dt { (words.get("pronouns-french")) }
                        dd lang="fr" { span.previous { "J’ai trouvé ta clé. " } b.gap { "?" } " était sous le paillasson." }
                    }
                    p { (words.get("way-pronouns-detail")) }
                    .actions { (self.play("pronouns", words.get("way-pronouns-go"))) }
                }
            }
        }
    }

    fn research(&self) -> Markup {
        let words = self.words;
        html! {
            section #research aria-labelledby="study" {
                div {
                    h2 #study { (words.get("way-study")) }
                    p { (words.get("way-study-detail")) }
                }
                .actions {
                    a.button href="/admin/new" { (words.get("way-study-new")) }
                    a.button href="/admin" { (words.get("way-study-dashboard")) }
                }
            }
        }
    }

    /// Those that are answering, and have some budget left.
    fn chat_models(&self, chat: &ChatModels) -> Markup {
        let words = self.words;
        html! {
            @for model in chat.available().map(|service| &service.model) {
                @let path = format!("/play?way=model&chat={}&lang={}", model.name, words.language());
                @let actions = html! {
                    @for part in Part::ALL.map(Part::name) {
                        a.button href={ (path) "&part=" (part) } { (words.get(&format!("part-{part}"))) }
                    }
                    @if model.sees() {
                        a.button href={ (path) "&figures=true" } { (words.get("way-figures")) }
                    }
                };
                @let title = words.format("way-chat", &[("name", (&model.name).into())]);
                (offer(&format!("chat-{}", model.name), title, outside_service(words, &model.name), actions))
            }
        }
    }

    /// Worded by `way-NAME` and, unless there is a `detail`, by `way-NAME-detail`.
    fn way(&self, name: &str, detail: Option<String>, actions: Markup) -> Markup {
        let detail = detail.unwrap_or_else(|| self.words.get(&format!("way-{name}-detail")));
        offer(name, self.words.get(&format!("way-{name}")), detail, actions)
    }

    fn parts(&self, way: &str, figures: bool) -> Markup {
        let language = self.words.language();
        let is_open =
            |&part: &Part| way != "model" || model_plays(self.model, language, part, figures);
        let game = if figures { "&figures=true" } else { "" };
        html! {
            @for part in Part::ALL.into_iter().filter(is_open).map(Part::name) {
                (self.play(&format!("{way}&part={part}{game}"), self.words.get(&format!("part-{part}"))))
            }
        }
    }

    fn play(&self, query: &str, label: String) -> Markup {
        html! { a.button href={ "/play?way=" (query) "&lang=" (self.words.language()) } { (label) } }
    }
}

fn offer(id: &str, title: String, detail: String, actions: Markup) -> Markup {
    html! {
        section.way aria-labelledby=(id) {
            h3 id=(id) { (title) }
            p { (detail) }
            .actions { (actions) }
        }
    }
}
