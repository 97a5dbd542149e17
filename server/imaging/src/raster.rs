//! PNG, JPEG and WebP.

use std::io::Cursor;

use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
    RgbImage, RgbaImage,
    codecs::{
        jpeg::JpegEncoder,
        png::{self, CompressionType, PngEncoder},
    },
    imageops::{FilterType, resize},
    metadata::Orientation,
};
use moxcms::{ColorProfile, DataColorSpace, Layout};

use super::{Fault, MOST_PIXELS, Picture, damaged};

const JPEG_QUALITY: u8 = 85;
/// A drawing keeps its exact colours. An opaque one that takes more than this is a photograph.
const MOST_LOSSLESS_BYTES: usize = 150_000;

/// Reads only the header.
pub fn open(file: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Fault> {
    if !format.reading_enabled() {
        return Err(Fault::Format);
    }
    let reader = ImageReader::with_format(Cursor::new(file), format);
    let decoder = reader.into_decoder().map_err(damaged)?;
    match decoder.dimensions() {
        (width, height) if u64::from(width) * u64::from(height) > MOST_PIXELS => {
            Err(Fault::Pixels(width, height))
        }
        _ => Ok(decoder),
    }
}

pub fn prepare(file: &[u8], format: ImageFormat, side: u32) -> Result<Picture, Fault> {
    if format == ImageFormat::Jpeg && !has_end(file) {
        return Err(damaged("its end is missing"));
    }
    let mut decoder = open(file, format)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten();
    let whole = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    let mut upright = DynamicImage::from(fitted(whole, side));
    upright.apply_orientation(orientation);
    let mut pixels = upright.into_rgba8();
    profile.and_then(|profile| to_srgb(&mut pixels, &profile));
    encode(&pixels, format == ImageFormat::Jpeg).map_err(damaged)
}

/// The decoder would paint the rest of a JPEG grey. A thumbnail in its header has an end of its own.
fn has_end(jpeg: &[u8]) -> bool {
    let mut rest = &jpeg[2..];
    while let [0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

/// Colours are weighted by their opacity, or what is hidden would bleed into the edges.
pub fn fitted(mut pixels: RgbaImage, side: u32) -> RgbaImage {
    let longest = pixels.width().max(pixels.height());
    if longest <= side {
        weigh(&mut pixels, |colour, opacity| if opacity == 0 { 0 } else { colour });
        return pixels;
    }
    let scaled = |length: u32| {
        ((f64::from(length) * f64::from(side) / f64::from(longest)).round() as u32).max(1)
    };
    weigh(&mut pixels, |colour, opacity| (colour * opacity + 127) / 255);
    let (width, height) = (scaled(pixels.width()), scaled(pixels.height()));
    let mut small = resize(&pixels, width, height, FilterType::Triangle);
    weigh(&mut small, |colour, opacity| (colour * 255).checked_div(opacity).unwrap_or(0));
    small
}

fn weigh(pixels: &mut RgbaImage, by: impl Fn(u32, u32) -> u32) {
    for [colours @ .., opacity] in pixels.as_chunks_mut::<4>().0 {
        if *opacity < 255 {
            *colours = colours.map(|colour| by(colour.into(), (*opacity).into()).min(255) as u8);
        }
    }
}

/// Does what a browser would have done with the profile, and like it passes over a broken one.
fn to_srgb(pixels: &mut RgbaImage, profile: &[u8]) -> Option<()> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    (profile.color_space == DataColorSpace::Rgb).then_some(())?;
    let srgb = ColorProfile::new_srgb();
    let transform = profile
        .create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, Default::default())
        .ok()?;
    // Most profiles are sRGB already, and rounding would shift their colours.
    let probes = [200, 60, 60, 255, 60, 200, 60, 255, 60, 60, 200, 255, 30, 30, 30, 255];
    let mut seen = [0; 16];
    transform.transform(&probes, &mut seen).ok()?;
    probes.iter().zip(seen).any(|(probe, seen)| probe.abs_diff(seen) > 1).then_some(())?;
    let original = pixels.to_vec();
    transform.transform(&original, pixels).ok()
}

fn encode(pixels: &RgbaImage, was_lossy: bool) -> image::ImageResult<Picture> {
    let (width, height) = pixels.dimensions();
    let all = pixels.as_chunks::<4>().0;
    let png = |samples: &[u8], kind| {
        let mut bytes = Vec::new();
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, png::FilterType::Adaptive)
            .write_image(samples, width, height, kind)
            .map(|()| Picture { media_type: "image/png", bytes })
    };
    if all.iter().any(|&[.., opacity]| opacity < 255) {
        return png(pixels, ExtendedColorType::Rgba8);
    }
    let opaque = Vec::from_iter(all.iter().map(|&[colours @ .., _]| colours)).into_flattened();
    if !was_lossy {
        let lossless = png(&opaque, ExtendedColorType::Rgb8)?;
        if lossless.bytes.len() <= MOST_LOSSLESS_BYTES {
            return Ok(lossless);
        }
    }
    let opaque = RgbImage::from_raw(width, height, opaque).expect("it has three samples a pixel");
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&opaque)?;
    Ok(Picture { media_type: "image/jpeg", bytes })
}
