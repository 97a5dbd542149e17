//! Whole HTML documents, rendered on the server.

use leptos::prelude::*;

use crate::{
    home::Home,
    panel::{Panel, home_link},
    play::{self, Boot},
    protocol::{Entry, TaskName},
    words::{Words, t},
};

/// What every page needs around its body.
pub struct Shell<'a> {
    pub words: &'a Words,
    /// The path that the style sheet, script and wasm are served under.
    pub assets: &'a str,
    /// A study's shade of page: black, grey or white.
    pub background: Option<&'a str>,
}

impl Shell<'_> {
    pub fn home(&self, languages: Vec<Words>, model_plays: bool, agents: Vec<String>) -> String {
        let head = view! { <link rel="prefetch" href=format!("{}/app_bg.wasm", self.assets) /> };
        self.render("title", head, || view! { <Home languages model_plays agents /> })
    }

    pub fn play(&self, entry: Entry, task: TaskName, _credit: bool) -> String {
        let boot = Boot { entry: entry.clone(), task, translation: self.words.public().clone() };
        // Inside a script element only `<` can end the text early.
        let boot = serde_json::to_string(&boot).expect("plain data").replace('<', "\\u003c");
        let head = view! {
            <link rel="preload" r#as="fetch" crossorigin="" href=format!("{}/app_bg.wasm", self.assets) />
            <script id="boot" type="application/json" inner_html=boot></script>
            <script type="module" src=format!("{}/app.js", self.assets)></script>
        };
        self.render(task.title_key(), head, || {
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
        self.render("title", head, || body)
    }

    /// A dead end, explained by the messages `key` and `key-detail`.
    pub fn problem(&self, key: &'static str, link_home: bool) -> String {
        self.render("title", (), || {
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
        head: impl IntoView,
        body: impl FnOnce() -> V,
    ) -> String {
        Owner::new().with(|| {
            provide_context(self.words.clone());
            view! {
                <!DOCTYPE html>
                <html lang=self.words.language().to_string() dir=t!("direction")>
                    <head>
                        <meta charset="utf-8" />
                        <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content" />
                        <meta name="darkreader-lock" />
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
