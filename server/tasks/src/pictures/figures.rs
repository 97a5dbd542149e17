//! The built-in figures: the seven tans, laid at random edge to edge, and model-chosen for looking
//! like people, animals and things. A line of `figures.txt` gives each tan's corners.
//!
//! Stored games name them by digest, so neither a line nor the markup below may ever change.

use std::{collections::HashMap, sync::LazyLock};

use super::{Digest, Pool, digest};

static FIGURES: LazyLock<(Pool, HashMap<Digest, String>)> = LazyLock::new(|| {
    let drawn = include_str!("figures.txt").lines().map(|line| {
        let (id, tans) = line.split_once(": ").expect("each line starts with an id");
        // The stroke closes the seams.
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 640" width="640" height="640"><path stroke="#000" stroke-width="3" stroke-linejoin="round" d="M{}Z"/></svg>"##,
            tans.replace("; ", "ZM")
        );
        let digest = digest(svg.as_bytes());
        ((id.to_owned(), digest.clone()), (digest, svg))
    });
    drawn.unzip()
});

/// `A` to `X`, and `AA` to `AX`. Every server serves them, whatever its database holds.
pub fn figures() -> &'static Pool {
    &FIGURES.0
}

/// As SVG.
pub fn figure(digest: &str) -> Option<&'static str> {
    FIGURES.1.get(digest).map(String::as_str)
}
