//! `./run measure names`: how often the model finds the colour from a held-out answer of the survey.
//!
//! It holds out a quarter of the answers, and writes the rest as `names-train.csv`. The figures are
//! honest only for a model that was trained on that file, or not on the language at all.

mod support;

use std::{env, path::Path};

use deixis_model::{
    Heard, Model,
    survey::{self, Answers, Panel},
};
use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use support::Outcome;

const HELD_OUT: f64 = 0.25;
const ROUNDS: usize = 2000;

fn main() -> Outcome {
    let corpora = env::var_os("DEIXIS_CORPORA").ok_or("set DEIXIS_CORPORA")?;
    let all = survey::read(&Path::new(&corpora).join("colors/names.csv"))?;
    let rng = &mut ChaCha8Rng::seed_from_u64(2019);
    let split = |row: &Answers| {
        let count = (0..row.count).filter(|_| rng.random_bool(HELD_OUT)).count() as u32;
        (Answers { count: row.count - count, ..row.clone() }, Answers { count, ..row.clone() })
    };
    let (kept, held_out): (Vec<_>, Vec<_>) = all.iter().map(split).unzip();
    write(&kept)?;

    let mut model = support::model()?;
    println!(
        "| Language | Colours | The model has | Held-out answers | Right, % |\n|---|---|---|---|---|"
    );
    for panel in survey::panels(&all) {
        let Panel { language, set, .. } = &panel;
        let Some(knowledge) = model.repertoire().knowledge(language) else { continue };
        let own = Vec::from_iter(
            held_out.iter().filter(|row| (&row.language, &row.set) == (language, set)),
        );
        let answers: u32 = own.iter().map(|row| row.count).sum();
        let right = 100.0 * accuracy(&mut model, &panel, &own, rng)?;
        println!("| {language} | {set} | {knowledge:?} | {answers} | {right:.1} |");
    }
    Ok(())
}

/// A round is an answer, its colour, and two colours that hardly anybody gave that name.
fn accuracy(
    model: &mut Model,
    panel: &Panel,
    answers: &[&Answers],
    rng: &mut impl Rng,
) -> Outcome<f64> {
    let round = |_| {
        let answer = answers.choose_weighted(rng, |row| row.count).ok()?;
        let [first, second] = panel.distractors(&answer.name, rng)?;
        let (language, messages) = (panel.language.clone(), vec![answer.name.clone()]);
        Some(Heard { language, colours: [answer.colour, first, second], messages })
    };
    let beliefs = model.listen(&Vec::from_iter((0..ROUNDS).filter_map(round)))?;
    let shares = beliefs.iter().map(|belief| belief.probabilities);
    let right = shares.filter(|[target, first, second]| target > first && target > second);
    Ok(right.count() as f64 / beliefs.len() as f64)
}

fn write(answers: &[Answers]) -> Outcome {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("names-train.csv");
    let mut writer = csv::Writer::from_path(&path)?;
    writer.write_record(["language", "set", "name", "h", "s", "l", "count"])?;
    for Answers { language, set, name, colour, count } in answers.iter().filter(|row| row.count > 0)
    {
        let [hue, saturation, lightness] = colour.hsl();
        writer.serialize((language, set, name, hue, saturation, lightness, count))?;
    }
    eprintln!("Wrote {}", path.display());
    Ok(writer.flush()?)
}
