use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
};

use deixis_model::{
    Colour, Condition, Context, Language, Model, ModelError, Thresholds,
    corpus::{Cells, Kind, Message, Player, Role, Round, Writer},
};
use proptest::test_runner::{Config, RngSeed};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// Property tests are seeded, so a failure comes back on every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A published corpus such as `en-dev`, or `None` with a note that the check is skipped.
pub fn published(name: &str) -> Option<PathBuf> {
    let Some(folder) = env::var_os("DEIXIS_CORPORA").filter(|folder| !folder.is_empty()) else {
        // Written directly, since the test harness swallows `eprintln!` from a passing test.
        writeln!(std::io::stderr(), "skipped a check on {name}: DEIXIS_CORPORA is not set").ok();
        return None;
    };
    Some(PathBuf::from(folder).join(format!("colors/{name}.csv")))
}

pub fn load(folder: Option<&Path>) -> Result<Model, ModelError> {
    let runtime = env::var_os("ORT_DYLIB_PATH").expect("./run test sets ORT_DYLIB_PATH");
    Model::load(Path::new(&runtime), folder)
}

/// The built-in model, loaded once.
pub fn shipped() -> MutexGuard<'static, Model> {
    static MODEL: LazyLock<Mutex<Model>> = LazyLock::new(|| Mutex::new(load(None).unwrap()));
    MODEL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The model of release 0.1.0, in format 1, or `None` with a note if the history is not at hand.
pub fn first_released() -> Option<Model> {
    let folder = tempfile::TempDir::new().unwrap();
    for name in ["model.json", "vocabulary.json", "listener.onnx", "encoder.onnx", "decoder.onnx"] {
        let mut git = std::process::Command::new("git");
        let shown = git.args(["show", &format!("ee4471e:model/weights/{name}")]).output().ok();
        let Some(shown) = shown.filter(|shown| shown.status.success()) else {
            writeln!(std::io::stderr(), "skipped a check on the first model: git lacks it").ok();
            return None;
        };
        std::fs::write(folder.path().join(name), shown.stdout).unwrap();
    }
    Some(load(Some(folder.path())).unwrap())
}

pub fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

pub fn red_green_blue() -> [Colour; 3] {
    [0, 120, 230].map(|hue| Colour::new(hue, 85, 50).unwrap())
}

/// A round between people, drawn from its number, in which the listener finds the target.
/// Games have ten rounds, and the conditions take turns.
pub fn round(tag: &str, number: u32, describe: impl FnOnce(&Context) -> String) -> Round {
    let mut rng = ChaCha8Rng::seed_from_u64(number.into());
    let condition = Condition::ALL[number as usize % 3];
    let context = Context::draw(condition, Thresholds::default(), &mut rng).unwrap();
    let mut player = |pseudonym: &str| {
        let mut places = [0, 1, 2];
        places.shuffle(&mut rng);
        Player { kind: Kind::Human, pseudonym: pseudonym.into(), places }
    };
    Round {
        game: format!("{tag}-{}", number / 10),
        number: number % 10 + 1,
        language: language(tag),
        condition,
        context,
        speaker: player("p1"),
        listener: player(""),
        clicked: 0,
        clicked_at: 1_700_000_009_000,
        messages: vec![Message {
            role: Role::Speaker,
            text: describe(&context),
            sent_at: 1_700_000_001_000,
        }],
    }
}

pub fn csv(rounds: &[Round], cells: Cells) -> String {
    let mut writer = Writer::new(Vec::new(), cells).unwrap();
    rounds.iter().for_each(|round| writer.write(round).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

pub fn likeliest(probabilities: [f64; 3]) -> usize {
    (0..3).max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b])).unwrap()
}
