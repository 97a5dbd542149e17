//! Flags that several commands share.

use std::path::PathBuf;

use deixis_model::{Model, runtime};
use deixis_store::Database;
use deixis_study::Translations;

#[derive(Clone, Debug, clap::Args)]
pub struct DatabaseOption {
    /// An SQLite file, as a path or a sqlite: URL; or a postgres:// URL
    #[arg(
        long = "database",
        env = "DEIXIS_DATABASE",
        hide_env_values = true,
        default_value = "sqlite://deixis.db",
        value_name = "URL"
    )]
    url: String,
}

impl DatabaseOption {
    /// Not left to clap, whose errors would repeat a password.
    pub fn parse(&self) -> anyhow::Result<Database> {
        self.url.parse()
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct ModelOptions {
    /// A model folder [default: the built-in model]
    #[arg(long = "model", env = "DEIXIS_MODEL", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The ONNX Runtime library [default: the one beside this program]
    #[arg(long, env = "ORT_DYLIB_PATH", value_name = "FILE")]
    runtime: Option<PathBuf>,
}

impl ModelOptions {
    pub fn load_predictor(
        &self,
        folder: Option<&std::path::Path>,
    ) -> anyhow::Result<deixis_pronouns::Predictor> {
        Ok(deixis_pronouns::Predictor::load(self.runtime.as_deref(), folder)?)
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    pub fn load(&self) -> anyhow::Result<Model> {
        Ok(Model::load(&runtime::locate(self.runtime.as_deref()), self.folder.as_deref())?)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct TranslationOption {
    /// A translation to add, named for its language, as in ar.ftl; may be repeated
    #[arg(
        long = "translation",
        env = "DEIXIS_TRANSLATION",
        value_delimiter = ',',
        value_name = "FILE"
    )]
    files: Vec<PathBuf>,
}

impl TranslationOption {
    pub fn load(&self) -> anyhow::Result<Translations> {
        Translations::load(&self.files)
    }
}
