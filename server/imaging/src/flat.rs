//! Pictures for programs: opaque PNG, which is the one format that every chat model's server reads.

use image::{
    ExtendedColorType, ImageEncoder, RgbaImage, codecs::png::PngEncoder, load_from_memory,
};
use resvg::tiny_skia::{Pixmap, Transform};
use usvg::roxmltree::Document;

use super::{Fault, damaged, raster::fitted, svg::shapes};

const SWATCH_SIDE: u32 = 224;

/// A picture that [`super::prepare`] made, on white as the pages show it. A model would take what is
/// transparent for black.
pub fn flatten(served: &[u8], side: u32) -> Result<Vec<u8>, Fault> {
    let pixels = match image::guess_format(served) {
        Ok(_) => fitted(load_from_memory(served).map_err(damaged)?.into_rgba8(), side),
        Err(_) => drawn(&String::from_utf8_lossy(served), side)?,
    };
    let on_white = |&[colours @ .., opacity]: &[u8; 4]| {
        colours.map(|colour| 255 - ((255 - u32::from(colour)) * u32::from(opacity) / 255) as u8)
    };
    png(&Vec::from_iter(pixels.as_chunks::<4>().0.iter().map(on_white)), pixels.dimensions())
}

/// A square of one colour.
pub fn swatch(rgb: [u8; 3]) -> Result<Vec<u8>, Fault> {
    png(&vec![rgb; (SWATCH_SIDE * SWATCH_SIDE) as usize], (SWATCH_SIDE, SWATCH_SIDE))
}

fn drawn(svg: &str, side: u32) -> Result<RgbaImage, Fault> {
    let tree = shapes(&Document::parse(svg).map_err(damaged)?, side)?;
    let lengths = [tree.size().width(), tree.size().height()];
    let scale = side as f32 / lengths[0].max(lengths[1]);
    let [width, height] = lengths.map(|length| ((length * scale).round() as u32).max(1));
    let mut canvas = Pixmap::new(width, height).ok_or(Fault::Blank)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut canvas.as_mut());
    RgbaImage::from_raw(width, height, canvas.take_demultiplied()).ok_or(Fault::Blank)
}

fn png(pixels: &[[u8; 3]], (width, height): (u32, u32)) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new(&mut bytes);
    encoder
        .write_image(pixels.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .map_err(damaged)?;
    Ok(bytes)
}

#[test]
fn what_is_transparent_becomes_white_and_a_drawing_is_scaled_up() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0H2V2H0Z"/></svg>"#;
    let mut half_black = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(16, 8, |x, _| [0, 0, 0, if x < 8 { 255 } else { 0 }].into())
        .write_to(&mut half_black, image::ImageFormat::Png)
        .unwrap();
    for file in [svg.as_bytes(), half_black.get_ref()] {
        let served = super::prepare(file, 768).unwrap();
        let flat = load_from_memory(&flatten(&served.bytes, 16).unwrap()).unwrap().into_rgba8();
        let sides = [2, 13].map(|x| flat.get_pixel(x, 4).0);
        assert_eq!((flat.dimensions(), sides), ((16, 8), [[0, 0, 0, 255], [255; 4]]));
    }
}
