#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
};

use deixis_model::{Condition, Context, Cue, Language, Model, Style, Thresholds};
use rand::{SeedableRng, rngs::ChaCha8Rng};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The folder that DEIXIS_MODEL names, or else the built-in model.
pub fn model() -> Outcome<Model> {
    let runtime = env::var_os("ORT_DYLIB_PATH").ok_or("start this with ./run measure")?;
    let folder = env::var_os("DEIXIS_MODEL").map(PathBuf::from);
    Ok(Model::load(Path::new(&runtime), folder.as_deref()).map_err(|error| error.to_string())?)
}

/// 1,000 fresh contexts with the target first: far, split and close in turn.
pub fn cues(language: &Language, style: Style) -> Outcome<Vec<Cue>> {
    let mut rng = ChaCha8Rng::seed_from_u64(2018);
    let cue = |(seed, condition)| {
        let colours = Context::draw(condition, Thresholds::default(), &mut rng)?.colours();
        Ok(Cue { language: language.clone(), colours, target: 0, style, said: Vec::new(), seed })
    };
    (0..1000).zip(Condition::ALL.into_iter().cycle()).map(cue).collect()
}
