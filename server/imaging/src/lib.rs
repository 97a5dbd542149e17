//! Makes a picture fit to be served. It is always encoded afresh, so nothing of the file survives
//! but what it shows.
//!
//! It knows no file, name or game.

mod flat;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

pub use flat::{flatten, swatch};

pub const MOST_BYTES: u64 = 32 << 20;
const MOST_SVG_BYTES: usize = 2 << 20;
const MOST_PIXELS: u64 = 64_000_000;

pub const SVG: &str = "image/svg+xml";

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// Each follows a file's name, and gives the cure.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("is larger than {} MiB; save it at a smaller size", MOST_BYTES >> 20)]
    Bytes,
    #[error("is an SVG of more than {} MiB; save it as PNG", MOST_SVG_BYTES >> 20)]
    SvgBytes,
    #[error("has {0} × {1} pixels, which is more than {most} million; scale it down", most = MOST_PIXELS / 1_000_000)]
    Pixels(u32, u32),
    #[error("is empty; copy or download it again")]
    Empty,
    #[error("does not hold a PNG, JPEG, WebP or SVG picture; open it and save it as one of those")]
    Format,
    #[error("is damaged or cut short ({0}); copy it again, or open it and save it afresh")]
    Damaged(String),
    #[error("is not UTF-8 text; save it with the encoding UTF-8")]
    Encoding,
    #[error(
        "has text, which each player's fonts would draw differently; turn the text into paths, or save it as PNG"
    )]
    Text,
    #[error(
        "takes in a picture that is not an embedded PNG, JPEG or WebP; embed that as one, or save the whole as PNG"
    )]
    Linked,
    #[error("draws nothing; check it in a browser, and save it as PNG")]
    Blank,
}

/// Finds what shows without decoding. The format is told from the bytes, whatever the file's ending.
pub fn check(file: &[u8]) -> Result<(), Fault> {
    match image::guess_format(file) {
        _ if file.is_empty() => Err(Fault::Empty),
        _ if file.len() as u64 > MOST_BYTES => Err(Fault::Bytes),
        Ok(format) => raster::open(file, format).map(drop),
        Err(_) => svg::check(file),
    }
}

/// `side` is the most pixels across or down. Nothing is scaled up.
pub fn prepare(file: &[u8], side: u32) -> Result<Picture, Fault> {
    check(file)?;
    let prepare = || match image::guess_format(file) {
        Ok(format) => raster::prepare(file, format, side),
        Err(_) => svg::prepare(file, side),
    };
    std::panic::catch_unwind(prepare).unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string().trim().replace('\n', " "))
}
