//! The files of any task's model, from disk or from the binary.

use std::{
    borrow::Cow,
    fmt::Display,
    fs, io,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::runtime::one_line;

/// Each model has an error of its own, since the cure differs.
pub trait FolderError {
    fn unreadable(path: PathBuf, cause: io::Error) -> Self;
    fn unfit(path: PathBuf, fault: String) -> Self;
}

/// An array of the named files: from the folder if there is one, else from the calling crate's
/// `weights/`, which are built in. Returns early with the error of a file that it cannot read.
#[macro_export]
macro_rules! model_files {
    ($folder:expr, [$($name:literal),+ $(,)?]) => {
        match $folder {
            Some(folder) => [$($crate::folder::File::read(folder, $name)?),+],
            None => [$($crate::folder::File::built_in(
                $name,
                include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name)),
            )),+],
        }
    };
}

pub struct File<E> {
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
    error: PhantomData<E>,
}

impl<E: FolderError> File<E> {
    pub fn built_in(name: &str, bytes: &'static [u8]) -> Self {
        Self { path: name.into(), bytes: bytes.into(), error: PhantomData }
    }

    pub fn read(folder: &Path, name: &str) -> Result<Self, E> {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(bytes) => Ok(Self { path, bytes: bytes.into(), error: PhantomData }),
            Err(cause) => Err(E::unreadable(path, cause)),
        }
    }

    pub fn unfit(&self, fault: impl Display) -> E {
        E::unfit(self.path.clone(), one_line(fault))
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, E> {
        serde_json::from_slice(&self.bytes).map_err(|error| self.unfit(error))
    }

    /// Reads `model.json`: the model's name, and the keys of its own that `T` holds. Formats count
    /// from 1, and a build reads every one up to its `latest`.
    pub fn manifest<T: DeserializeOwned>(&self, latest: u32) -> Result<(String, T), E> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        #[derive(Deserialize)]
        struct Named {
            name: String,
        }
        // Read alone, since another format may lack any other key.
        let Versioned { format } = self.json()?;
        if !(1..=latest).contains(&format) {
            let fault = format!("its format is {format}, and this build reads up to {latest}");
            return Err(self.unfit(fault));
        }
        let (Named { name }, own) = (self.json()?, self.json()?);
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err(self.unfit("`name` must be made of letters, digits, `-`, `_` and `.`"));
        }
        Ok((name, own))
    }
}

/// The name, and eight hexadecimal digits of a hash. `files` are all that the answers depend on.
pub fn version<E>(name: &str, files: &[&File<E>]) -> String {
    let mut hash = Sha256::new();
    files.iter().for_each(|file| hash.update(&file.bytes));
    let digest: String = hash.finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{name}-{digest}")
}
