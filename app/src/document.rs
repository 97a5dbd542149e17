//! Whole HTML documents, rendered on the server.

use leptos::prelude::*;

use crate::{
    home::Home,
    panel::{Panel, home_link},
    play::{self, Boot},
    protocol::{Entry, TaskName},
    words::{ENGLISH, Words, t},
};

/// What every page needs around its body.
pub struct Shell<'a> {
    pub words: &'a Words,
    /// The path that the style sheet, script and wasm are served under.
    pub assets: &'a str,
    /// A study's shade of page: black, grey or white.
    pub background: Option<&'a str>,
}

#[derive(PartialEq)]
enum Text {
    Still,
    /// Kept from a browser's translation, which would reword what players say to each other, and
    /// replace the nodes that the page goes on updating.
    Live,
}

impl Shell<'_> {
    pub fn home(&self, languages: Vec<Words>, model_plays: bool, agents: Vec<String>) -> String {
        let head = view! { <link rel="prefetch" href=format!("{}/app_bg.wasm", self.assets) /> };
        self.render("title", Text::Still, head, || view! { <Home languages model_plays agents /> })
    }

    /// `credit` is for a study that gives course credit, not pay.
    pub fn play(&self, entry: Entry, task: TaskName, credit: bool) -> String {
        let mut translation = self.words.public().clone();
        translation.sources.extend(credit.then(credit_wording));
        let boot = Boot { entry: entry.clone(), task, translation };
        // Inside a script element only `<` can end the text early.
        let boot = serde_json::to_string(&boot).expect("plain data").replace('<', "\\u003c");
        let head = view! {
            <link rel="preload" r#as="fetch" crossorigin="" href=format!("{}/app_bg.wasm", self.assets) />
            <script id="boot" type="application/json" inner_html=boot></script>
            <script type="module" src=format!("{}/app.js", self.assets)></script>
        };
        self.render(task.title_key(), Text::Live, head, || {
            let page = play::page(entry, task, self.words.clone());
            view! { {page} <noscript><p class="panel">{t!("needs-script")}</p></noscript> }
        })
    }

    /// A page that the server keeps current through the small script `name`, with no wasm.
    pub fn scripted(&self, name: &str, body: AnyView) -> String {
        let head = view! {
            <link rel="stylesheet" href=format!("{}/show.css", self.assets) />
            <script type="module" src=format!("{}/{name}.js", self.assets)></script>
        };
        self.render("title", Text::Live, head, || body)
    }

    /// A dead end, explained by the messages `key` and `key-detail`.
    pub fn problem(&self, key: &'static str, link_home: bool) -> String {
        self.render("title", Text::Still, (), || {
            view! {
                <Panel title=t!(key)>
                    <p>{t!(&format!("{key}-detail"))}</p>
                    {link_home.then(|| view! { <div class="actions">{home_link()}</div> })}
                </Panel>
            }
        })
    }

    fn render<V: IntoView>(
        &self,
        title: &str,
        text: Text,
        head: impl IntoView,
        body: impl FnOnce() -> V,
    ) -> String {
        let is_live = text == Text::Live;
        Owner::new().with(|| {
            provide_context(self.words.clone());
            view! {
                <!DOCTYPE html>
                <html lang=self.words.language().to_string() dir=t!("direction") translate=is_live.then_some("no")>
                    <head>
                        <meta charset="utf-8" />
                        <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content" />
                        <meta name="darkreader-lock" />
                        {is_live.then(|| view! { <meta name="google" content="notranslate" /> })}
                        <title>{t!(title)}</title>
                        <link rel="icon" href=format!("{}/icon.svg", self.assets) />
                        <link rel="stylesheet" href=format!("{}/style.css", self.assets) />
                        {head}
                    </head>
                    <body data-background=self.background.map(String::from)>{body()}</body>
                </html>
            }
            .to_html()
        })
    }
}

/// Fluent that puts each of the pages' `KEY-credit` entries in place of its `KEY`.
fn credit_wording() -> String {
    let keys = ENGLISH.lines().filter_map(|line| line.split_once("-credit =").map(|(key, _)| key));
    let keys = keys.filter(|key| !key.starts_with("study-"));
    keys.map(|key| format!("{key} = {{ {key}-credit }}\n")).collect()
}
