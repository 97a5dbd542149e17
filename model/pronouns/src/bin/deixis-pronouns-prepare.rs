//! A step of `./run train pronouns`: computes features, so that Python never does.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use deixis_pronouns::{Class, Extractor, read_items};

/// Writes gold.json, and each of the graph's inputs as NAME.i64 (little-endian) or NAME.u8
#[derive(Parser)]
struct Arguments {
    /// A DiscoMT file with classes
    file: PathBuf,
    /// A folder with vocabulary.json and lexicon.tsv
    #[arg(long)]
    model: PathBuf,
    /// The folder to write to
    #[arg(long)]
    output: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { file, model, output } = Arguments::parse();
    let items = read_items(&file)?;
    let gold: Option<Vec<_>> = items.iter().map(|item| item.gold.map(Class::index)).collect();
    let gold = gold.with_context(|| format!("{} has gaps without classes", file.display()))?;
    let features = Extractor::read(&model)?.extract(&items);

    fs::create_dir_all(&output)?;
    fs::write(output.join("gold.json"), serde_json::to_string(&gold)?)?;
    for (name, ids) in features.words() {
        let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
        fs::write(output.join(format!("{name}.i64")), bytes)?;
    }
    for (name, flags) in features.flags() {
        fs::write(output.join(format!("{name}.u8")), flags)?;
    }
    Ok(())
}
