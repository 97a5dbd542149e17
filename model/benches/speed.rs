//! `./run measure speed`: one core's time to score a message, and to speak.

mod support;

use std::{env, path::PathBuf, time::Instant};

use deixis_model::{Conversation, Cue, Language, Model, ModelError, Style, Turn, corpus::Corpus};
use support::Outcome;

const BATCHES: [usize; 3] = [1, 16, 64];
const REPEATS: usize = 3;

fn main() -> Outcome {
    let mut model = support::model()?;
    println!("Milliseconds an item, tokenising included; the best of {REPEATS} passes.\n");
    println!("| Language | Task | Alone | In 16s | In 64s |\n|---|---|---|---|---|");
    for language in model.languages().to_vec() {
        let [clear, plain] =
            [Style::Clear, Style::Plain].map(|style| support::cues(&language, style));
        let (clear, plain) = (clear?, plain?);
        let (task, heard) = match recorded(&language)? {
            Some(heard) => ("score dev rounds", heard),
            None => ("score its own plain speech", spoken(&mut model, &plain)?),
        };
        println!("| {language} | {task} | {} |", time(&mut model, &heard, Model::hear)?);
        for (task, cues) in [("speak clearly", clear), ("speak plainly", plain)] {
            println!("| {language} | {task} | {} |", time(&mut model, &cues, Model::speak)?);
        }
    }
    Ok(())
}

/// People's rounds, if DEIXIS_CORPORA has a dev file in this language.
fn recorded(language: &Language) -> Outcome<Option<Vec<Conversation>>> {
    let file = |folder| PathBuf::from(folder).join(format!("colors/{language}-dev.csv"));
    let Some(path) = env::var_os("DEIXIS_CORPORA").map(file).filter(|path| path.exists()) else {
        return Ok(None);
    };
    Ok(Some(Corpus::read(&path, None)?.rounds.iter().take(2000).map(Conversation::from).collect()))
}

fn spoken(model: &mut Model, cues: &[Cue]) -> Outcome<Vec<Conversation>> {
    let hear = |(cue, text): (&Cue, String)| Conversation {
        language: cue.language.clone(),
        colours: cue.colours,
        turns: vec![Turn::speaker(text)],
    };
    Ok(cues.iter().zip(model.speak(cues)?).map(hear).collect())
}

/// One cell for each batch size.
fn time<T, U>(
    model: &mut Model,
    items: &[T],
    work: impl Fn(&mut Model, &[T]) -> Result<U, ModelError>,
) -> Outcome<String> {
    let mut cells = Vec::new();
    for size in BATCHES {
        let mut best = f64::MAX;
        for _ in 0..REPEATS {
            model.forget();
            let start = Instant::now();
            items.chunks(size).try_for_each(|batch| work(model, batch).map(drop))?;
            best = best.min(start.elapsed().as_secs_f64());
        }
        cells.push(format!("{:.2}", 1000.0 * best / items.len() as f64));
    }
    Ok(cells.join(" | "))
}
