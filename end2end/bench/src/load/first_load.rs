//! What a participant's browser downloads for a study's page.

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Result, ensure};

use crate::{
    deixis::{Deixis, Partner, Scoring, Setup, Study},
    http,
};

const BUDGET_KB: f64 = 250.0;
const KINDS: [&str; 3] = [".wasm", ".js", ".css"];

pub async fn run(setup: &Setup) -> Result<()> {
    let study = Study::new(Partner::Person, Scoring::Stored, 1, 0.0);
    let deixis = Deixis::start(setup, &[&study], None).await?;
    let agent = http::agent(Duration::from_secs(30));
    let get = |path: &str| agent.get(format!("http://{}{path}", deixis.process.address));
    let mut page = get(&format!("/study/{}?PROLIFIC_PID=first", study.id)).call()?;
    let page = page.body_mut().read_to_string()?;
    let is_asset =
        |path: &&str| path.starts_with('/') && KINDS.iter().any(|end| path.ends_with(end));
    let assets: BTreeSet<_> = page.split('"').filter(is_asset).collect();
    for kind in KINDS {
        ensure!(assets.iter().any(|path| path.ends_with(kind)), "the page names no {kind} file");
    }
    for encoding in ["br", "gzip"] {
        let (mut total, mut parts) = (0.0, Vec::new());
        for path in &assets {
            let response = get(path).header("accept-encoding", encoding).call()?;
            let is_cached = http::header(&response, "cache-control").contains("immutable");
            let kb = http::length(response)? as f64 / 1e3;
            let name = path.rsplit('/').next().unwrap_or(path);
            parts.push(format!("{name} {kb:.1}{}", if is_cached { "" } else { " (not cached)" }));
            total += kb;
        }
        let verdict = match encoding {
            "gzip" => "which browsers take over plain HTTP".into(),
            _ if total <= BUDGET_KB => format!("within {BUDGET_KB} kB"),
            _ => format!("OVER {BUDGET_KB} kB"),
        };
        println!("  {encoding}: {total:.1} kB, {verdict}: {}", parts.join(", "));
    }
    println!("  the page itself, uncompressed: {:.1} kB", page.len() as f64 / 1e3);
    Ok(())
}
