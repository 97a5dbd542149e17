use image::{
    ExtendedColorType, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder},
};
use moxcms::ColorProfile;

use super::*;

/// Says to turn it a quarter clockwise, and then names it.
const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0penguin";

fn write(mut encoder: impl ImageEncoder, pixels: &RgbImage, exif: &[u8], profile: Vec<u8>) {
    if !exif.is_empty() {
        encoder.set_exif_metadata(exif.into()).unwrap();
    }
    if !profile.is_empty() {
        encoder.set_icc_profile(profile).unwrap();
    }
    encoder.write_image(pixels, pixels.width(), pixels.height(), ExtendedColorType::Rgb8).unwrap()
}

/// As PNG, JPEG and WebP.
fn files(pixels: &RgbImage, exif: &[u8], profile: &[u8]) -> [Vec<u8>; 3] {
    let (mut png, mut jpeg, mut webp) = Default::default();
    write(PngEncoder::new(&mut png), pixels, exif, profile.into());
    write(JpegEncoder::new_with_quality(&mut jpeg, 95), pixels, exif, profile.into());
    write(WebPEncoder::new_lossless(&mut webp), pixels, exif, profile.into());
    [png, jpeg, webp]
}

fn shown(file: &[u8], side: u32) -> RgbaImage {
    image::load_from_memory(&prepare(file, side).unwrap().bytes).unwrap().into_rgba8()
}

fn noise(side: u32) -> RgbImage {
    let mut state = 1u32;
    RgbImage::from_fn(side, side, |_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Rgb([24, 16, 8].map(|shift| (state >> shift) as u8))
    })
}

fn svg(content: &str) -> Result<String, Fault> {
    let file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" onload="penguin()">{content}</svg>"#
    );
    prepare(file.as_bytes(), 64).map(|picture| String::from_utf8(picture.bytes).unwrap())
}

#[test]
fn a_picture_is_turned_upright_scaled_down_and_stripped() {
    let white_left = RgbImage::from_fn(200, 100, |x, _| Rgb([if x < 100 { 255 } else { 0 }; 3]));
    for file in files(&white_left, EXIF, &[]) {
        let names_it = |bytes: &[u8]| bytes.windows(7).any(|part| part == b"penguin");
        assert!(names_it(&file) && !names_it(&prepare(&file, 64).unwrap().bytes));
        let upright = shown(&file, 64);
        assert_eq!(upright.dimensions(), (32, 64));
        assert!(upright[(16, 8)][0] > 245 && upright[(16, 56)][0] < 10);
        assert_eq!(shown(&file, 768).dimensions(), (100, 200));
    }
}

#[test]
fn what_is_transparent_stays_so_and_does_not_tint_an_edge() {
    let (blue, hidden_red) = (Rgba([0, 0, 255, 255]), Rgba([255, 0, 0, 0]));
    let pixels = RgbaImage::from_fn(99, 99, |x, _| if x < 50 { blue } else { hidden_red });
    let mut file = Vec::new();
    pixels.write_with_encoder(PngEncoder::new(&mut file)).unwrap();
    for side in [20, 99] {
        let shown = shown(&file, side);
        assert_eq!((shown[(0, 0)], shown[(side - 1, 0)][3]), (blue, 0));
        assert!(shown.pixels().all(|&Rgba([red, _, blue, a])| red == 0 && (a == 0 || blue > 250)));
    }
}

#[test]
fn a_drawing_keeps_its_colours_and_a_photograph_is_made_small() {
    let flat = RgbImage::from_pixel(300, 300, Rgb([200, 100, 50]));
    let with = |profile: ColorProfile| shown(&files(&flat, &[], &profile.encode().unwrap())[0], 99);
    assert_eq!(with(ColorProfile::new_srgb())[(5, 5)], Rgba([200, 100, 50, 255]));
    let Rgba([red, _, blue, _]) = with(ColorProfile::new_display_p3())[(5, 5)];
    assert!(red > 210 && blue < 40, "a phone's wider colours are converted: {red}, {blue}");
    let [photograph, ..] = files(&noise(300), &[], &[]);
    assert_eq!(prepare(&photograph, 768).unwrap().media_type, "image/jpeg");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for file in files(&noise(64), b"II*\0\x08\0\0\0\0\0\xff\xd9", &[]) {
        for length in [20, file.len() / 2, file.len() * 9 / 10] {
            assert!(matches!(prepare(&file[..length], 64), Err(Fault::Damaged(_))), "{length}");
        }
    }
}

#[test]
fn limits_and_other_formats_show_in_the_header() {
    let [_, mut jpeg, _] = files(&noise(8), &[], &[]);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x23, 0x28, 0x27, 0x10]);
    assert_eq!(check(&jpeg), Err(Fault::Pixels(10_000, 9000)));
    assert_eq!(check(b""), Err(Fault::Empty));
    for other in [&b"GIF89a"[..], b"\0\0\0\x18ftypheic", b"<html><svg/></html>"] {
        assert_eq!(check(other), Err(Fault::Format));
    }
    assert_eq!(svg(&" ".repeat(MOST_SVG_BYTES)), Err(Fault::SvgBytes));
}

#[test]
fn an_svg_keeps_only_its_shapes() {
    let clean = svg(r##"<!-- penguin --><title>penguin</title><script>penguin()</script>
        <style>@import "penguin.css"; #penguin-body { stroke: #123456 }</style>
        <linearGradient id="penguin-fill"><stop stop-color="red"/><stop offset="1"/></linearGradient>
        <a href="javascript:penguin()"><g id='penguin &amp; "chick"' class="penguin">
        <rect id="penguin-body" width="9" height="9" fill="url(#penguin-fill)"/></g></a>"##)
    .unwrap();
    assert!(!clean.contains("penguin") && !clean.contains("script"), "{clean}");
    for kept in [r#"viewBox="0 0 20 10""#, r#"<linearGradient id="n0""#, "url(#n0)", "#123456"] {
        assert!(clean.contains(kept), "{kept} in {clean}");
    }
    usvg::roxmltree::Document::parse(&clean).unwrap();
}

#[test]
fn an_svg_is_refused_sooner_than_shown_in_part() {
    assert_eq!(svg("<text>A</text>"), Err(Fault::Text));
    assert_eq!(svg(r#"<image href="other.png" width="9" height="9"/>"#), Err(Fault::Linked));
    assert_eq!(svg(""), Err(Fault::Blank));
    let deep = "<g>".repeat(50_000) + &"</g>".repeat(50_000);
    for broken in ["<rect", &deep] {
        assert!(matches!(svg(broken), Err(Fault::Damaged(_))));
    }
}

#[test]
fn a_picture_within_an_svg_is_encoded_afresh() {
    let embedding = |exif| {
        let [png, ..] = files(&RgbImage::new(9, 9), exif, &[]);
        let data = String::from_iter(png.iter().map(|byte| format!("%{byte:02x}")));
        svg(&format!(r#"<image href="data:image/png,{data}" width="9" height="9"/>"#)).unwrap()
    };
    assert!(embedding(EXIF).contains("data:image/png;base64"));
    assert_eq!(embedding(EXIF), embedding(&[]));
}
