//! All that a participant's browser downloads for a study's page, pictures aside.

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Context, Result, ensure};

use crate::{
    deixis::{Deixis, Setup, Study},
    http,
};

const BUDGET_KB: f64 = 180.0;
/// What a browser accepts over HTTPS or on loopback, and over plain HTTP.
const SECURE: &str = "gzip, br";
const PLAIN: &str = "gzip";

const LANGUAGES: [&str; 9] = ["ar", "de", "en", "es", "fr", "ko", "pt", "ru", "zh"];
/// Each kind of study, with how many pictures it needs.
const KINDS: [(&str, usize, &str); 4] = [
    ("colours", 0, ""),
    ("pictures", 4, "task = 'reference'\ngame = { pictures = 'ID', set = 4 }"),
    ("groups", 4, "task = 'reference'\ngame = { pictures = 'ID', set = 4, listeners = 3 }"),
    ("pronouns", 0, "task = 'pronouns'"),
];

/// Each file's name and kilobytes.
struct Load(Vec<(String, f64)>);

pub async fn run(setup: &Setup) -> Result<()> {
    let mut studies = Vec::new();
    for (kind, pool, design) in KINDS {
        for language in LANGUAGES {
            let design =
                |id: &str| format!("language = '{language}'\n{}", design.replace("ID", id));
            studies.push((format!("{kind} in {language}"), Study::of(pool, design)));
        }
    }
    let all = Vec::from_iter(studies.iter().map(|(_, study)| study));
    let deixis = Deixis::start(setup, &all, None).await?;
    let mut loads = Vec::new();
    for (name, study) in &studies {
        loads.push((name, study, Load::of(&deixis, study, SECURE)?));
    }
    let heaviest = loads.iter().max_by(|a, b| a.2.total().total_cmp(&b.2.total()));
    let (name, study, load) = heaviest.context("no study was served")?;
    println!("  the heaviest of {} studies is {name}", studies.len());
    println!("  with brotli: {}", load.describe());
    println!("  with only gzip: {}", Load::of(&deixis, study, PLAIN)?.describe());
    let total = load.total();
    ensure!(total <= BUDGET_KB, "the first load is {total:.1} kB, past its {BUDGET_KB} kB");
    Ok(())
}

impl Load {
    /// The page and every asset that it names. A browser test checks that it fetches no other.
    fn of(deixis: &Deixis, study: &Study, encodings: &str) -> Result<Self> {
        let agent = http::agent(Duration::from_secs(30));
        let get = |path: &str| agent.get(format!("http://{}{path}", deixis.process.address));
        let link = format!("/study/{}?PROLIFIC_PID=first", study.id);
        let page = get(&link).call()?.body_mut().read_to_string()?;
        let assets = BTreeSet::from_iter(page.split('"').filter(|it| it.starts_with("/assets/")));
        for kind in [".wasm", ".js", ".css"] {
            ensure!(
                assets.iter().any(|path| path.ends_with(kind)),
                "the page names no {kind} file"
            );
        }
        let fetch = |path: &str| get(path).header("accept-encoding", encodings).call();
        let mut files = vec![("the page".into(), http::length(fetch(&link)?)? as f64 / 1e3)];
        for path in assets {
            let (response, name) = (fetch(path)?, path.rsplit('/').next().unwrap_or(path));
            let is_cached = http::header(&response, "cache-control").contains("immutable");
            ensure!(is_cached, "{name} would be fetched again");
            files.push((name.into(), http::length(response)? as f64 / 1e3));
        }
        Ok(Self(files))
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|(_, kb)| kb).sum()
    }

    fn describe(&self) -> String {
        let files = Vec::from_iter(self.0.iter().map(|(name, kb)| format!("{name} {kb:.1}")));
        format!("{:.1} kB: {}", self.total(), files.join(", "))
    }
}
