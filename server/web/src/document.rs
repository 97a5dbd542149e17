//! Whole HTML documents, for players and guests.

use deixis_engine::study::{Design, Treatment};
use deixis_model::Repertoire;
use deixis_protocol::{Boot, ClientFrame, Entry, TaskName, VERSION};
use deixis_runtime::chat::ChatModels;
use deixis_study::study_may_ask;
use deixis_tasks::Study;
use deixis_words::{ENGLISH, Words};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{assets::PATH as ASSETS, home::home};

/// What every page needs around its body.
pub struct Shell<'a> {
    pub words: &'a Words,
    /// A study's shade of page: black, grey or white.
    pub background: Option<&'a str>,
}

/// What some games' pages must word differently.
struct Wording {
    /// Each `KEY-ending` is shown in place of its `KEY`.
    endings: Vec<&'static str>,
    /// Whether the page may ask for a key. It is sent no others.
    may_ask: fn(&str) -> bool,
    /// What the demo says of a model that knows little of the language.
    caveat: Option<String>,
}

#[derive(PartialEq)]
enum Text {
    Still,
    /// Kept from a browser's translation, which would reword what players say to each other, and
    /// replace the nodes that the page goes on updating.
    Live,
}

/// What the dashboard's pages start with too. `viewport` adds to the usual settings.
pub fn head(title: &str, viewport: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content={ "width=device-width, initial-scale=1" (viewport) };
        meta name="darkreader-lock";
        title { (title) }
        // Tells the scripts and the wasm the base path.
        link rel="home" href="/";
        link rel="icon" href={ (ASSETS) "/icon.svg" };
        link rel="stylesheet" href={ (ASSETS) "/style.css" };
    }
}

/// A value for a page's scripts.
pub fn data(id: &str, value: &impl serde::Serialize) -> Markup {
    // Inside a script element only `<` can end the text early.
    let json = serde_json::to_string(value).expect("plain data").replace('<', "\\u003c");
    html! { script id=(id) type="application/json" { (PreEscaped(json)) } }
}

/// Scripts run in the order of their tags.
fn script(name: &str) -> Markup {
    html! { script type="module" src={ (ASSETS) "/" (name) ".js" } {} }
}

impl Shell<'_> {
    pub fn home(
        &self,
        languages: &[&Words],
        model: &Repertoire,
        agents: &[String],
        chat: &ChatModels,
    ) -> String {
        let head = html! {
            link rel="stylesheet" href={ (ASSETS) "/home.css" };
            link rel="prefetch" href={ (ASSETS) "/app_bg.wasm" };
            (script("presses"))
            (script("home"))
        };
        self.render("title", Text::Still, head, home(self.words, languages, model, agents, chat))
    }

    /// `templates` are the parts of the demo's screens that the server writes.
    pub fn play(
        &self,
        entry: Entry,
        task: TaskName,
        caveat: Option<String>,
        templates: Markup,
    ) -> String {
        let wording = Wording { endings: vec!["demo"], may_ask: |_| true, caveat };
        self.boot(entry, task, false, wording, html! { (templates) (script("visit")) })
    }

    /// Any script in `first` runs before the wasm.
    pub fn study(&self, study: &Study, entry: Entry, first: Markup) -> String {
        let (background, groups) =
            (study.task.background(), study.treatments.iter().any(Treatment::has_groups));
        let shell = Shell { words: self.words, background: background.as_deref() };
        let endings = [groups.then_some("groups"), study.gives_credit().then_some("credit")];
        let endings = endings.into_iter().flatten().collect();
        let wording = Wording { endings, may_ask: study_may_ask, caveat: None };
        shell.boot(entry, study.task.name(), study.task.check(0).is_some(), wording, first)
    }

    fn boot(
        &self,
        entry: Entry,
        task: TaskName,
        has_check: bool,
        wording: Wording,
        first: Markup,
    ) -> String {
        let phrasebook =
            self.words.phrasebook(wording.endings.into_iter().map(reworded), wording.may_ask);
        let participant = match &entry {
            Entry::Study { ids, .. } => Some(ids.first().map_or("", |(_, id)| id).into()),
            _ => None,
        };
        let (is_invited, caveat) = (matches!(entry, Entry::Friend { .. }), wording.caveat);
        let boot = Boot { participant, is_invited, task, has_check, phrasebook, caveat };
        let (token, confirms, groups) = (String::new(), true, true);
        let hello = ClientFrame::Hello { protocol: VERSION, token, entry, confirms, groups };
        let head = html! {
            link rel="preload" as="fetch" crossorigin="" href={ (ASSETS) "/app_bg.wasm" };
            (data("boot", &boot))
            (data("hello", &hello))
            (first)
            (script("presses"))
            (script("keyboard"))
            (script("app"))
        };
        let body = html! {
            main #connecting .panel {
                h1 { (self.words.get("connecting")) }
                p { (self.words.get(&task.key("rules"))) }
                p.status role="status" {}
            }
            noscript { p.panel { (self.words.get("needs-script")) } }
        };
        self.render(&task.key("title"), Text::Live, head, body)
    }

    /// A page that the server keeps current through the small script `name`, with no wasm.
    pub fn scripted(&self, name: &str, body: Markup) -> String {
        let head = html! {
            link rel="stylesheet" href={ (ASSETS) "/show.css" };
            (script(name))
        };
        self.render("title", Text::Live, head, body)
    }

    /// A dead end, explained by the messages `key` and `key-detail`.
    pub fn problem(&self, key: &str, link_home: bool) -> String {
        let words = self.words;
        let body = html! {
            main.panel {
                h1 { (words.get(key)) }
                p { (words.get(&format!("{key}-detail"))) }
                @if link_home {
                    .actions { a.button href={ "/?lang=" (words.language()) } { (words.get("back-home")) } }
                }
            }
        };
        self.render("title", Text::Still, html! {}, body)
    }

    fn render(&self, title: &str, text: Text, own_head: Markup, body: Markup) -> String {
        let (words, is_live) = (self.words, text == Text::Live);
        let page = html! {
            (DOCTYPE)
            html lang=(words.language()) dir=(words.get("direction")) translate=[is_live.then_some("no")] {
                head {
                    (head(&words.get(title), ", interactive-widget=resizes-content"))
                    @if is_live { meta name="google" content="notranslate"; }
                    (own_head)
                }
                body data-background=[self.background] { (body) }
            }
        };
        page.into_string()
    }
}

/// Fluent that puts each of the pages' `KEY-ending` entries in place of its `KEY`.
fn reworded(ending: &str) -> String {
    let defined = format!("-{ending} =");
    let keys = ENGLISH.lines().filter_map(|line| line.split_once(&defined).map(|(key, _)| key));
    let keys = keys.filter(|key| !key.starts_with("study-"));
    keys.map(|key| format!("{key} = {{ {key}-{ending} }}\n")).collect()
}
