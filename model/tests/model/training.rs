//! The whole loop for a language that no model has met: export, train, load, listen and speak.

use std::{env, fs, path::Path, process::Command};

use deixis_model::{
    Context, Cue, Heard, Model, Style,
    corpus::{Cells, Round},
    evaluation,
};
use tempfile::TempDir;

use crate::support::{csv, language, load, red_green_blue, round, shipped};

/// An invented language in a right-to-left script: a word for each sixth of the hues, and one
/// that marks the dullest colour.
const HUES: [&str; 6] = ["בוק", "גלם", "דפש", "זמר", "טקל", "פנז"];
const DULLEST: &str = "שוף";

fn describe(context: &Context) -> String {
    let [hue, saturation, _] = context.target.hsl();
    let name = HUES[usize::from((hue + 30) % 360 / 60)];
    let dullest = context.distractors.iter().all(|other| other.hsl()[1] > saturation);
    if dullest { format!("{name} {DULLEST}") } else { name.into() }
}

fn rounds(
    tag: &str,
    numbers: std::ops::Range<u32>,
    describe: fn(&Context) -> String,
) -> Vec<Round> {
    numbers.map(|number| round(tag, number, describe)).collect()
}

/// Runs a module of model/train in `folder`, as `./run` does. Gives its output and its progress.
fn python(folder: &Path, arguments: &str) -> Result<[String; 2], String> {
    let output = Command::new(env::var_os("DEIXIS_PYTHON").expect("./run test sets DEIXIS_PYTHON"))
        .arg("-m")
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("PYTHONPATH", concat!(env!("CARGO_MANIFEST_DIR"), "/train"))
        .env("DEIXIS_PREPARE", env!("CARGO_BIN_EXE_deixis-prepare"))
        .output()
        .unwrap();
    let [out, progress] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok([out, progress]) } else { Err(progress) }
}

fn exports() -> TempDir {
    let folder = TempDir::new().unwrap();
    let english: fn(&Context) -> String =
        |context| if context.target.hsl()[0] < 180 { "green" } else { "blue" }.into();
    let chinese: fn(&Context) -> String =
        |context| if context.target.hsl()[0] < 180 { "绿色" } else { "蓝色" }.into();
    for (tag, count, describe) in
        [("qaa", 600, describe as fn(&_) -> _), ("en", 90, english), ("zh", 90, chinese)]
    {
        let text = csv(&rounds(tag, 0..count, describe), Cells::Guarded);
        fs::write(folder.path().join(format!("{tag}.csv")), text).unwrap();
    }
    folder
}

#[test]
fn an_export_in_a_new_language_becomes_a_model_that_speaks_it() {
    let folder = exports();
    let [_, progress] =
        python(folder.path(), "deixis_train en.csv qaa.csv --output trained --members 1").unwrap();
    assert!(progress.contains("100%"), "{progress}");

    let mut model = load(Some(&folder.path().join("trained"))).unwrap();
    assert_eq!(model.languages(), [language("en"), language("qaa")]);
    assert_knows_the_invented_language(&mut model);
}

#[test]
fn the_built_in_model_learns_a_language_from_its_games_alone_and_forgets_none() {
    let folder = exports();
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/weights");
    fs::create_dir(folder.path().join("start")).unwrap();
    for name in ["model.json", "vocabulary.json", "borrowing.json", "checkpoint.pt"] {
        fs::copy(Path::new(built_in).join(name), folder.path().join("start").join(name)).unwrap();
    }
    python(folder.path(), "deixis_train qaa.csv --from start --output trained").unwrap();

    let mut model = load(Some(&folder.path().join("trained"))).unwrap();
    assert_eq!(model.languages(), ["en", "zh", "qaa"].map(language));
    assert!(model.was_trained_on("1124-1"));
    assert_knows_the_invented_language(&mut model);
    let heard =
        [("en", "not the dull one"), ("zh", "暗一点的"), ("es", "oscuro")].map(|(tag, text)| {
            Heard {
                language: language(tag),
                colours: round(tag, 2, describe).context.colours(),
                messages: vec![text.into()],
            }
        });
    for (after, before) in
        model.listen(&heard).unwrap().iter().zip(shipped().listen(&heard).unwrap())
    {
        // The checkpoint has half the precision.
        assert!(
            (after.probabilities[0] - before.probabilities[0]).abs() < 0.01,
            "{after:?} {before:?}"
        );
    }

    let error = python(folder.path(), "deixis_train qaa.csv --from start --output out --members 2")
        .unwrap_err();
    assert!(error.contains("--members needs --from-nothing"), "{error}");
}

fn assert_knows_the_invented_language(model: &mut Model) {
    assert!(model.version().starts_with("trained-"));
    assert!(model.was_trained_on("qaa-0") && !model.was_trained_on("qaa-100"));
    assert!(
        model.describes(&language("qaa"), HUES[2]) && !model.describes(&language("qaa"), "שלום")
    );

    let unseen = evaluation::evaluate(model, &rounds("qaa", 1000..1300, describe)).unwrap();
    assert!(unseen.results[0].listener.accuracy > 0.7, "{unseen}");

    let cue = |target| Cue {
        language: language("qaa"),
        colours: red_green_blue(),
        target,
        style: Style::Clear,
        said: Vec::new(),
        seed: 1,
    };
    let spoken = model.speak(&[0, 1, 2].map(cue)).unwrap();
    for (text, name) in spoken.iter().zip([HUES[0], HUES[2], HUES[4]]) {
        assert!([name, &format!("{name} {DULLEST}")].contains(&text.as_str()), "{spoken:?}");
    }
}

#[test]
fn the_papers_speaker_trains_and_loads() {
    let folder = exports();
    python(folder.path(), "deixis_train qaa.csv zh.csv --output paper --design paper --epochs 30")
        .unwrap();
    let mut model = load(Some(&folder.path().join("paper"))).unwrap();
    let unseen = evaluation::evaluate(&mut model, &rounds("qaa", 1000..1300, describe)).unwrap();
    assert!(unseen.results[0].speaker.accuracy > 0.5, "{unseen}");
}

#[test]
fn the_reproduction_prints_its_table_beside_the_papers() {
    let command =
        "deixis_train.reproduce table --train en.csv zh.csv --dev en.csv zh.csv --epochs 1";
    let [table, _] = python(exports().path(), command).unwrap();
    assert!(table.contains("| zh | en+zh | 71.81 |") && table.lines().count() == 6, "{table}");
}

#[test]
fn training_on_a_missing_file_fails_in_one_line() {
    let error =
        python(TempDir::new().unwrap().path(), "deixis_train gone.csv --output out").unwrap_err();
    assert!(
        error.starts_with("error: gone.csv: No such file") && error.lines().count() == 1,
        "{error}"
    );
}
