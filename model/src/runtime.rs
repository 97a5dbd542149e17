//! Loads ONNX Runtime, for the model of every task.

use std::{
    env::{self, consts},
    fmt::Display,
    hint::black_box,
    path::{Path, PathBuf},
    sync::Mutex,
};

use ort::{environment::Environment, logging::LogLevel, session::Session};

/// About what the runtime and a model take.
const MODEL_MEMORY: usize = 64 << 20;
/// No model loads in this much.
const TOO_LITTLE_MEMORY: usize = 16 << 20;

/// What this machine lacks for running any model: the library, or memory.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Missing(Lack);

#[derive(Debug, thiserror::Error)]
enum Lack {
    #[error(
        "cannot load ONNX Runtime from {} ({cause}); set ORT_DYLIB_PATH to the library, version \
         1.24 or later, or start with ./run in a checkout",
        path.display()
    )]
    Library { path: PathBuf, cause: String },
    #[error("there is not enough memory to load the model; free some, or raise the limit")]
    Memory,
}

/// Loads a model, and names lack of memory if that is why it cannot. ONNX Runtime then fails as it
/// does for a bad library or model, often with no cause, and with very little it may crash.
pub fn minding_memory<T, E>(
    load: impl FnOnce() -> Result<T, E>,
    missing: fn(Missing) -> E,
) -> Result<T, E> {
    // The optimiser would assume that an unused allocation succeeds.
    let has = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve(bytes).is_ok();
    match has(TOO_LITTLE_MEMORY).then(load) {
        Some(loaded) if loaded.is_ok() || has(MODEL_MEMORY) => loaded,
        _ => Err(missing(Missing(Lack::Memory))),
    }
}

/// The library: the one given, else the one in `ORT_DYLIB_PATH`, else the one beside this program.
pub fn locate(given: Option<&Path>) -> PathBuf {
    let named = given.map(PathBuf::from).or_else(|| env::var_os("ORT_DYLIB_PATH").map(Into::into));
    let path = named.unwrap_or_else(|| {
        let name = format!("{}onnxruntime{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        env::current_exe().unwrap_or_default().with_file_name(name)
    });
    // Through a symbolic link, the library would not find the libraries that sit beside it.
    path.canonicalize().unwrap_or(path)
}

/// ONNX Runtime allows a process one environment, so every model shares the first.
pub fn environment(runtime: &Path) -> Result<Environment, Missing> {
    static SHARED: Mutex<Option<Environment>> = Mutex::new(None);
    let failed = |cause: &dyn Display| {
        Missing(Lack::Library { path: runtime.into(), cause: one_line(cause) })
    };
    let mut shared = SHARED.lock().expect("nothing panics with this lock held");
    if let Some(environment) = &*shared {
        return Ok(environment.clone());
    }
    let builder = ort::init_from(runtime).map_err(|error| failed(&error))?;
    let environment = builder.with_telemetry(false).build().map_err(|error| failed(&error))?;
    // Its errors come back as values; logged too, they would spoil our one line.
    environment.set_log_level(LogLevel::Fatal);
    Ok(shared.insert(environment).clone())
}

/// Opens a graph that runs on the caller's thread alone.
pub fn session(environment: &Environment, onnx: &[u8]) -> ort::Result<Session> {
    // More threads would take the cores that the sockets need.
    let builder = Session::builder(environment)?.with_intra_threads(1)?;
    // Shapes change with every batch, so a memory plan would never be used twice.
    let builder = builder.with_memory_pattern(false)?;
    builder.with_log_level(LogLevel::Fatal)?.commit_from_memory(onnx)
}

/// ONNX Runtime's messages run over several lines.
pub fn one_line(cause: impl Display) -> String {
    cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
