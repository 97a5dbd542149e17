//! What the public pages say about their language.

use deixis_model::Knowledge;
use deixis_words::Words;
use maud::{Markup, html};

/// A link to `path` in each language, under its own name.
pub fn chooser(words: &Words, languages: &[&Words], path: &str) -> Markup {
    html! {
        nav.languages aria-label=(words.get("languages")) {
            @for other in languages {
                @let tag = other.language();
                a href={ (path) "?lang=" (tag) } lang=(tag) dir=(other.get("direction"))
                    aria-current=[(tag == words.language()).then_some("page")] {
                    (other.get("language-name"))
                }
            }
        }
    }
}

/// Who translated the page, if it says.
pub fn credit(words: &Words) -> Markup {
    let note = words.get("language-note");
    html! { @if !note.is_empty() { p.quiet.translated { (note) } } }
}

/// What to say of a model that plays in a language without having games in it.
pub fn caveat(words: &Words, knowledge: Option<Knowledge>) -> Option<String> {
    match knowledge? {
        Knowledge::Games => None,
        Knowledge::Names => Some(words.get("knows-names")),
        Knowledge::Nothing => Some(words.get("knows-nothing")),
    }
}

/// What to tell those who play a chat model with no consent form.
pub fn outside_service(words: &Words, name: &str) -> String {
    words.format("way-chat-detail", &[("name", name.into())])
}
