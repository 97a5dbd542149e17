//! SVG, written out again as bare shapes: usvg knows no script, title, comment or outside reference.

use std::{collections::HashMap, sync::OnceLock};

use usvg::{
    ImageHrefResolver, ImageKind, Indent, Options, Resolvers, Tree, WriteOptions,
    roxmltree::{Document, Node, ParsingOptions},
};

use super::{Fault, MOST_SVG_BYTES, Picture, SVG, damaged, raster};

/// The converter recurses, and a thread's stack is small.
const MOST_DEPTH: u32 = 100;

pub fn check(file: &[u8]) -> Result<(), Fault> {
    let holds = |part: &[u8]| file.windows(part.len()).take(1 << 16).any(|bytes| bytes == part);
    if holds(b"s\0v\0g") {
        Err(Fault::Encoding)
    } else if !holds(b"<svg") && !holds(b":svg") || holds(b"<html") {
        Err(Fault::Format)
    } else if file.len() > MOST_SVG_BYTES {
        Err(Fault::SvgBytes)
    } else {
        Ok(())
    }
}

pub fn prepare(file: &[u8], side: u32) -> Result<Picture, Fault> {
    // In an older encoding, only names and comments are lost.
    let text = String::from_utf8_lossy(file);
    let text = text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    let lenient = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, lenient).map_err(damaged)?;
    if document.descendants().any(has_words) {
        return Err(Fault::Text);
    }
    let tree = shapes(&document, side)?;
    if !tree.root().has_children() {
        return Err(Fault::Blank);
    }
    let written = tree.to_string(&WriteOptions { indent: Indent::None, ..Default::default() });
    // Without a view box, it would not scale with its place on the page.
    let start = format!(r#"<svg viewBox="0 0 {} {}""#, tree.size().width(), tree.size().height());
    let bytes = without_names(&written).replacen("<svg", &start, 1).into();
    Ok(Picture { media_type: SVG, bytes })
}

fn has_words(node: Node) -> bool {
    let is_words = |node: Node| node.is_text() && !node.text().unwrap_or("").trim().is_empty();
    ["text", "foreignObject"].contains(&node.tag_name().name()) && node.descendants().any(is_words)
}

/// An embedded picture is encoded afresh like any other.
pub fn shapes(document: &Document, side: u32) -> Result<Tree, Fault> {
    let fault = OnceLock::new();
    let embedded = |file: &[u8]| -> Result<ImageKind, Fault> {
        let format = image::guess_format(file).ok().filter(|format| format.reading_enabled());
        let Picture { media_type, bytes } =
            raster::prepare(file, format.ok_or(Fault::Linked)?, side)?;
        Ok(if media_type == "image/png" { ImageKind::PNG } else { ImageKind::JPEG }(bytes.into()))
    };
    let note = |found: Result<ImageKind, Fault>| found.map_err(|cause| _ = fault.set(cause)).ok();
    let tree = {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, file, _, _| note(embedded(&file))),
            resolve_string: Box::new(|_, _, _| note(Err(Fault::Linked))),
        };
        let options = Options { max_depth: MOST_DEPTH, ..Default::default() };
        Tree::from_xmltree(document, &options, &Resolvers { image_href }).map_err(damaged)?
    };
    fault.into_inner().map_or(Ok(tree), Err)
}

/// Editors name a layer after what it shows, or after the file. In what usvg writes, every
/// quotation mark opens or closes an attribute's value.
fn without_names(svg: &str) -> String {
    let mut numbers = HashMap::new();
    let mut renamed = |name: &str| {
        let next = numbers.len();
        format!("n{}", numbers.entry(name.to_owned()).or_insert(next))
    };
    let mut parts = Vec::from_iter(svg.split('"').map(String::from));
    for [before, value] in parts.as_chunks_mut::<2>().0 {
        if before.ends_with(" id=") {
            *value = renamed(value);
        } else if before.ends_with("href=") && value.starts_with('#') {
            *value = format!("#{}", renamed(&value[1..]));
        } else if let Some(names) = value.strip_prefix("url(#").and_then(|v| v.strip_suffix(')')) {
            let urls = names.split(") url(#").map(|name| format!("url(#{})", renamed(name)));
            *value = Vec::from_iter(urls).join(" ");
        }
    }
    parts.join("\"")
}
