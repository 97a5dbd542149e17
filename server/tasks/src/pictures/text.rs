//! The pictures in a researcher's text.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag, TagEnd, TextMergeWithOffset};

use super::{Pictures, address, is_address};
use crate::{
    markdown::{parser, unindented},
    study_file::Folder,
};

/// Pixels: enough for the writing in a screenshot.
pub const SIDE: u32 = 1536;

pub fn read(pictures: &Pictures, markdown: &str, folder: Folder) -> Result<String, Vec<String>> {
    let text = unindented(markdown);
    let (mut placed, mut copied, mut mistakes) = (String::new(), 0, Vec::new());
    let mut events = TextMergeWithOffset::new(parser(&text).into_offset_iter());
    while let Some((event, Range { start, end })) = events.next() {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let within = events.by_ref().take_while(|(event, place)| {
                    (event, place.start) != (&Event::End(TagEnd::Image), start)
                });
                let label_end = within.map(|(_, place)| place.end).max().unwrap_or(start + 2);
                match take(pictures, &dest_url, folder) {
                    Ok(address) => placed += &format!("{}]({address})", &text[copied..label_end]),
                    Err(mistake) => mistakes.push(mistake),
                }
                copied = end;
            }
            Event::Start(Tag::CodeBlock(_)) => _ = events.find(|(e, _)| matches!(e, Event::End(_))),
            Event::Text(words) => mistakes.extend(spaced_path(&words).map(|path| {
                format!("the picture {path} has a space in its path; write ![…](<{path}>)")
            })),
            _ => {}
        }
    }
    match copied {
        _ if !mistakes.is_empty() => Err(mistakes),
        0 => Ok(markdown.into()),
        _ => Ok(placed + &text[copied..]),
    }
}

/// Markdown takes `![a cat](my cat.png)` for words.
fn spaced_path(words: &str) -> Option<&str> {
    let (path, _) = words.split_once("![")?.1.split_once("](")?.1.split_once(')')?;
    path.contains(' ').then_some(path)
}

fn take(pictures: &Pictures, path: &str, folder: Folder) -> Result<String, String> {
    if is_address(path) {
        return Ok(path.into());
    }
    if path.contains("://") || path.starts_with("//") || path.starts_with("data:") {
        let start = &path[..path.floor_char_boundary(80)];
        return Err(format!(
            "the picture {start} is not a file, and no page loads from another host; save it beside the study file, and give its path"
        ));
    }
    // As editors write paths, and Windows.
    let decoded = percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
    let file = folder.find(path).ok().filter(|file| file.exists());
    let file = file.map_or_else(|| folder.find(&decoded), Ok);
    let file = file.map_err(|error| format!("the picture {path} cannot be used, as {error}"))?;
    Ok(address(&pictures.take(&file, SIDE)?))
}
