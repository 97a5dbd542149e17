//! A researcher's texts, which are Markdown with tables. Their line breaks are kept.

use maud::html;
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, html::push_html,
};

use crate::pictures::is_address;

const SCHEMES: [&str; 4] = ["https://", "http://", "mailto:", "tel:"];

/// Safe to put in a page. HTML shows as text, and so does a link or picture that is not allowed.
pub fn html(markdown: &str) -> String {
    let text = unindented(markdown);
    // What ends each element that is open.
    let mut ends = Vec::new();
    let events = parser(&text).flat_map(|event| match event {
        Event::Start(tag) => {
            let (start, end) = element(tag).unzip();
            ends.push(end);
            [start, None]
        }
        Event::End(_) => [ends.pop().flatten(), None],
        Event::Html(line) => {
            [Event::Text(line.trim_end().to_owned().into()), Event::HardBreak].map(Some)
        }
        Event::InlineHtml(tag) => [Some(Event::Text(tag)), None],
        Event::SoftBreak => [Some(Event::HardBreak), None],
        other => [Some(other), None],
    });
    let mut page = String::new();
    push_html(&mut page, events.flatten());
    // A line's end would show twice where the style keeps white space.
    page.replace("<br />\n</p>", "</p>").replace("<br />\n", "<br>")
}

/// The words of a page that [`html`] made, in which every `<` starts a tag.
pub fn words_in(page: &str) -> String {
    let page = page.replace("<br>", "\n").replace("</p>", "\n").replace("</td>", " ");
    let words = page.split('<').map(|rest| rest.split_once('>').map_or(rest, |(_, words)| words));
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let text = String::from_iter(words).trim().to_owned();
    entities.into_iter().fold(text, |text, (entity, letter)| text.replace(entity, letter))
}

/// Whether it is nothing but paragraphs of its own literal text.
pub fn is_plain(markdown: &str) -> bool {
    let mut shown = String::new();
    for event in parser(&unindented(markdown)) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => shown += &text,
            Event::Start(Tag::Paragraph | Tag::HtmlBlock) => {}
            Event::End(_) | Event::SoftBreak | Event::HardBreak => shown.push(' '),
            _ => return false,
        }
    }
    shown.split_whitespace().eq(markdown.split_whitespace())
}

/// Its start and its end, unless only its content is to show.
fn element(tag: Tag<'_>) -> Option<(Event<'_>, Event<'_>)> {
    let tag = match tag {
        Tag::Link { link_type, dest_url, .. } => {
            let url =
                format!("{}{dest_url}", if link_type == LinkType::Email { "mailto:" } else { "" });
            let lowered = url.to_ascii_lowercase();
            SCHEMES.iter().find(|scheme| lowered.starts_with(*scheme))?;
            // In the same tab, a participant would leave the study.
            let url = html! { (url) }.into_string();
            let start = format!(r#"<a href="{url}" target="_blank" rel="noopener noreferrer">"#);
            return Some((Event::InlineHtml(start.into()), Event::InlineHtml("</a>".into())));
        }
        Tag::Image { ref dest_url, .. } if !is_address(dest_url) => return None,
        Tag::HtmlBlock => Tag::Paragraph,
        // The page has a title of its own.
        Tag::Heading { level: HeadingLevel::H1, id, classes, attrs } => {
            Tag::Heading { level: HeadingLevel::H2, id, classes, attrs }
        }
        other => other,
    };
    let end = tag.to_end();
    Some((Event::Start(tag), Event::End(end)))
}

pub(crate) fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// People indent a text to suit the study file, and Markdown would take that for a program.
pub(crate) fn unindented(markdown: &str) -> String {
    let (mut text, mut copied, mut depth) = (String::new(), 0, 0);
    for (event, place) in parser(markdown).into_offset_iter() {
        if depth == 0 && event == Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) {
            let start = markdown[..place.start].rfind('\n').map_or(0, |end| end + 1).max(copied);
            let lines = markdown[start..place.end].split_inclusive('\n');
            let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
            let written = lines.clone().filter(|line| !line.trim().is_empty());
            let least = written.map(indent).min().unwrap_or(0);
            text += &markdown[copied..start];
            text.extend(lines.map(|line| &line[least.min(indent(line))..]));
            copied = place.end;
        }
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    text + &markdown[copied..]
}
