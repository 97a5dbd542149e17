//! Says why a file could not be read.

use std::io::{self, ErrorKind::*};

/// The cause, and its cure where one is known. `wrong_path` is the cure for a fault of the path.
pub fn explain(cause: &io::Error, wrong_path: &str) -> String {
    match cause.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory => {
            format!("{cause}; {wrong_path}")
        }
        OutOfMemory => "there is not enough memory; free some, or raise the limit".into(),
        _ => cause.to_string(),
    }
}
