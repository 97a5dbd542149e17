//! A picture, small enough to be part of the page.

use base64::{Engine, engine::general_purpose::STANDARD};
use deixis_imaging::{Fault, Picture, prepare};

/// Pixels: twice what the page shows, for dense screens.
const SIDE: u32 = 224;
/// An SVG does not shrink with its side.
const MOST_BYTES: usize = 256 << 10;

/// As a `data:` address, or `None` if it is too large even so.
pub fn thumbnail(file: &[u8]) -> Result<Option<String>, Fault> {
    let Picture { media_type, bytes } = prepare(file, SIDE)?;
    let fits = bytes.len() <= MOST_BYTES;
    Ok(fits.then(|| format!("data:{media_type};base64,{}", STANDARD.encode(bytes))))
}
