//! A corpus of any size, made of copies of a small one.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};
use csv::{Reader, StringRecord, Writer};

use crate::texts::Texts;

/// Each copy has games of its own, and so has each run, as a database may hold earlier ones.
pub fn write(corpora: Option<&Path>, messages: usize, to: &Path) -> Result<()> {
    let (header, rows) = corpora.map_or_else(|| Ok(made_up()), published)?;
    ensure!(header.get(0) == Some("gameid") && !rows.is_empty(), "the corpus is not as published");
    let (mut file, run) = (Writer::from_writer(File::create(to)?), rand::random::<u16>());
    file.write_record(&header)?;
    let copies = (0..).flat_map(|copy: usize| rows.iter().map(move |row| (copy, row)));
    for (copy, row) in copies.take(messages) {
        file.write_field(format!("{run:04x}{copy:02}-{}", &row[0]))?;
        file.write_record(row.iter().skip(1))?;
    }
    // Otherwise a job's first sync would wait for it.
    Ok(file.into_inner()?.sync_all()?)
}

fn published(corpora: &Path) -> Result<(StringRecord, Vec<StringRecord>)> {
    let path = corpora.join("colors/en-train.csv");
    let read = || {
        let mut file = Reader::from_path(&path)?;
        csv::Result::Ok((file.headers()?.clone(), file.records().collect::<Result<_, _>>()?))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// One game.
fn made_up() -> (StringRecord, Vec<StringRecord>) {
    let swatches = ["click", "alt1", "alt2"].map(|swatch| {
        ["Status", "ColH", "ColS", "ColL", "LocS", "LocL"].map(|part| format!("{swatch}{part}"))
    });
    let header = "gameid,roundNum,condition,role,contents,msgTime,clkTime,".to_owned()
        + &swatches.concat().join(",");
    let row = |round: u64| {
        let at = 1_500_000_000_001 + 10_000 * round;
        let said =
            if round == 1 { "green".into() } else { Texts::made_up().choose(&mut rand::rng()) };
        let colours = "target,120,80,50,1,1,distr1,0,80,50,2,2,distr2,240,80,50,3,3";
        format!("game,{round},far,speaker,{said},{at},{},{colours}", at + 2000).split(',').collect()
    };
    (header.split(',').collect(), (1..=50).map(row).collect())
}
