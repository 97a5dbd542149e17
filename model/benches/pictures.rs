//! `./run measure pictures`: the model for pictures in self-play. Its two seats share no examples.

#[path = "../tests/model/self_play.rs"]
mod self_play;
mod support;

use std::{collections::BTreeSet, env, io::stderr, path::PathBuf};

use deixis_model::{
    Language,
    pictures::{Example, Examples, Provenance},
};

const GAMES: u64 = 20;

fn main() -> support::Outcome {
    println!(
        "| Speaker's examples | Listener's | Words, block 1 to 6 | Right, % |\n|---|---|---|---|"
    );
    for language in [Language::english(), Language::chinese()] {
        let figures = Examples::of_figures(&language).ok_or("no built-in examples")?;
        row(&format!("Built-in, {language} | None"), &language, [&figures, &Examples::default()]);
    }
    let corpora = PathBuf::from(env::var_os("DEIXIS_CORPORA").ok_or("set DEIXIS_CORPORA")?);
    let all = Example::read(&corpora.join("tangrams/trials.csv"), stderr())?;
    let games = BTreeSet::from_iter(all.iter().map(|example| example.game.clone()));
    let odd = BTreeSet::from_iter(games.iter().step_by(2));
    let halves: (Vec<_>, _) = all.into_iter().partition(|example| odd.contains(&example.game));
    let halves = [halves.0, halves.1].map(|half| Examples::new(&half, Provenance::Table));
    row("Half of the games | The other half", &Language::english(), halves.each_ref());
    Ok(())
}

fn row(name: &str, language: &Language, examples: [&Examples; 2]) {
    let blocks = self_play::play(language, examples, GAMES);
    let words = blocks.map(|[words, _]| format!("{words:.1}")).join(", ");
    let found = blocks.map(|[_, found]| format!("{:.0}", 100.0 * found)).join(", ");
    println!("| {name} | {words} | {found} |");
}
