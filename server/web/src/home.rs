//! The front page. It is plain links, so it needs no wasm.

use deixis_model::Repertoire;
use deixis_protocol::Part;
use deixis_runtime::{chat::ChatModels, demo::model_plays};
use deixis_tasks::pictures::{address, figures};
use deixis_words::Words;
use maud::{Markup, html};

use crate::language::{caveat, chooser, credit, outside_service};

pub fn home(
    words: &Words,
    languages: &[&Words],
    model: &Repertoire,
    agents: &[String],
    chat: &ChatModels,
) -> Markup {
    let language = words.language();
    let play = |query: &str, label: String| {
        html! { a.button href={ "/play?way=" (query) "&lang=" (language) } { (label) } }
    };
    let parts = |way: &str, figures: bool| {
        let is_open = |&part: &Part| way != "model" || model_plays(model, language, part, figures);
        let game = if figures { "&figures=true" } else { "" };
        html! {
            @for part in Part::ALL.into_iter().filter(is_open).map(Part::name) {
                (play(&format!("{way}&part={part}{game}"), words.get(&format!("part-{part}"))))
            }
        }
    };
    let way = |name: &str, actions: Markup| {
        let caveat = caveat(words, model.knowledge(language)).filter(|_| name == "model");
        html! {
            section aria-labelledby=(name) {
                h2 id=(name) { (words.get(&format!("way-{name}"))) }
                p { (caveat.unwrap_or_else(|| words.get(&format!("way-{name}-detail")))) }
                .actions { (actions) }
            }
        }
    };
    let programs = html! {
        @if model.listens(language) { (parts("model", false)) } @else { p { (words.get("way-model-absent")) } }
        @for name in agents {
            (play(&format!("model&agent={name}"), words.format("way-agent", &[("name", name.into())])))
        }
    };
    let with_figures = html! {
        span.figures { @for id in ["A", "D", "H"] { img src=(address(&figures()[id])) alt=""; } }
        @for way in ["friend", "stranger"] {
            (play(&format!("{way}&figures=true"), words.get(&format!("way-figures-{way}"))))
        }
    };
    html! {
        .home {
            header {
                span.brand { "Deixis" }
                @if model.listens(language) {
                    a href={ "/playground?lang=" (language) } { (words.get("playground")) }
                }
                (chooser(words, languages, "/"))
                (credit(words))
            }
            main {
                (hero(words))
                .ways {
                    (way("model", programs))
                    (way("friend", parts("friend", false)))
                    (way("stranger", play("stranger", words.get("way-stranger-go"))))
                }
                (chat_models(words, chat))
                .ways.second { (way("figures", with_figures)) }
                .ways.second { (way("figures-model", parts("model", true))) }
                .ways.second { (way("pronouns", play("pronouns", words.get("way-pronouns-go")))) }
            }
            footer { (words.get("home-stored")) }
        }
    }
}

/// Those that are answering, and have some budget left.
fn chat_models(words: &Words, chat: &ChatModels) -> Markup {
    html! {
        @for model in chat.available().map(|service| &service.model) {
            @let path = format!("/play?way=model&chat={}&lang={}", model.name, words.language());
            @let id = format!("chat-{}", model.name);
            .ways.second {
                section aria-labelledby=(id) {
                    h2 id=(id) { (words.format("way-chat", &[("name", (&model.name).into())])) }
                    p { (outside_service(words, &model.name)) }
                    .actions {
                        @for part in Part::ALL.map(Part::name) {
                            a.button href={ (path) "&part=" (part) } { (words.get(&format!("part-{part}"))) }
                        }
                        @if model.sees() {
                            a.button href={ (path) "&figures=true" } { (words.get("way-figures")) }
                        }
                    }
                }
            }
        }
    }
}

fn hero(words: &Words) -> Markup {
    html! {
        .hero {
            div { h1 { (words.get("home-title")) } p { (words.get("rules")) } }
            .example aria-hidden="true" {
                .board {
                    span.swatch { span.paint {} }
                    span.swatch.target { span.paint {} span.mark { (words.get("mark-target")) } }
                    span.swatch { span.paint {} }
                }
                p.line.mine { (words.get("home-example")) }
            }
        }
    }
}
