//! What participants read: Markdown in the study file or beside it, and the defaults.

use deixis_protocol::Stage;
use deixis_words::Words;

use super::{Fields, Folder};
use crate::{markdown, pictures::Pictures, text_file};

/// The files that a study file names.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub folder: Folder<'a>,
    pub pictures: &'a Pictures,
}

/// A default text: its key in the translations, and what chooses among its variants.
#[derive(Clone, Copy)]
pub struct Wording {
    pub key: &'static str,
    pub variants: [(&'static str, &'static str); 2],
}

impl Files<'_> {
    /// The key's own text or, if that is one line that ends in `.md` or `.txt`, that file's.
    pub fn markdown(&self, fields: &mut Fields, key: &'static str) -> Option<String> {
        let given = fields.text(key)?;
        let path = self.folder.find(&given);
        let is_text = [".md", ".txt"].iter().any(|end| given.to_lowercase().ends_with(end));
        let (text, folder) = if given.contains('\n') || !is_text {
            if path.as_ref().is_ok_and(|path| path.is_file()) {
                fields.complain(
                    key,
                    format!("names {given}, which is not text; save it as Markdown, ending in .md"),
                );
            }
            (given, self.folder)
        } else {
            let path = path.as_ref().map_err(|error| error.to_string());
            let text = path
                .clone()
                .and_then(|path| text_file::read(path).map_err(|error| error.to_string()));
            let text = text.and_then(|text| {
                Some(text.trim().to_owned())
                    .filter(|text| !text.is_empty())
                    .ok_or("it is empty".into())
            });
            let complain = |cause: &String| {
                fields.complain(key, format!("names {given}, which cannot be used ({cause}); give the path of a Markdown file from the study file's folder"))
            };
            (text.inspect_err(complain).ok()?, Folder { path: path.ok()?.parent()?, ..self.folder })
        };
        let complain = |mistakes: &Vec<String>| {
            mistakes.iter().for_each(|mistake| {
                fields.complain(key, format!("has a picture that cannot be shown: {mistake}"))
            })
        };
        self.pictures.text(&text, folder).inspect_err(complain).ok()
    }
}

impl Wording {
    pub const fn plain(key: &'static str) -> Self {
        Self { key, variants: [("", ""); 2] }
    }

    /// On a platform for course credit, it does not speak of pay.
    pub fn text(&self, gives_credit: bool, words: &Words) -> String {
        let key = format!("{}{}", self.key, if gives_credit { "-credit" } else { "" });
        words.format(&key, &self.variants.map(|(name, value)| (name, value.into())))
    }
}

/// The stage's own text, where Markdown makes more of it than paragraphs.
pub fn stage_html(stage: &Stage) -> Option<String> {
    let text = match stage {
        Stage::Consent { text } | Stage::Instructions { text, .. } => text,
        Stage::Quiz { instructions, .. } => instructions,
        Stage::Ended(farewell) => &farewell.debrief,
        _ => return None,
    };
    (!markdown::is_plain(text)).then(|| markdown::html(text))
}
