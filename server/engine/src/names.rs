//! The names that things have in files, flags and columns.

use serde::{
    Serialize,
    de::{DeserializeOwned, IntoDeserializer, value},
};

/// What games outside any study are filed under. No study may take these ids.
pub const DEMO: &str = "demo";
pub const IMPORTED: &str = "imported";
/// Ends the id under which a study's pilot keeps its participants and games.
pub const PILOT: &str = ".pilot";

/// The name of a plain enum value.
pub fn to_name(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a name is plain data").trim_matches('"').into()
}

/// The inverse of [`to_name`].
pub fn by_name<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}

/// Whether a name is safe in a path, a file name and a column.
pub fn is_plain_name(name: &str) -> bool {
    name.len() <= 64
        && !name.starts_with('-')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}
