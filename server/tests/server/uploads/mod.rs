//! Studies that are made, changed and put away in the dashboard.

mod bounds;
mod editing;
mod lifetime;

use std::io::{Cursor, Write};

use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::*;

const DESIGN: &str = "/admin/study/test/design";

/// With no study, and an owner's browser.
fn empty_server(flags: &str, files: &[(&str, &str)]) -> (Server, Researcher) {
    let server = Server::start_with(&format!("--admin-secret {SECRET} {flags}"), files);
    let owner = Researcher::signed_in(&server);
    (server, owner)
}

fn square(colour: &str) -> Vec<u8> {
    let start = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>";
    format!("{start}<rect width='9' height='9' fill='{colour}'/></svg>").into()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// All but the first are for the study `test`.
impl Researcher {
    pub fn create(&self, id: &str, start: &str) -> u16 {
        self.post(
            "/admin/new",
            &[("id", id), ("start", start), ("language", "en"), ("platform", "Prolific")],
        )
        .status
    }

    pub fn latest(&self) -> String {
        self.get(DESIGN).after("<b>Revision ")
    }

    /// Returns the page with its mistakes.
    pub fn write(&self, text: &str) -> String {
        let page = format!("{DESIGN}/text");
        assert_eq!(self.post(&page, &[("base", &self.latest()), ("text", text)]).status, 303);
        self.get(&page).text
    }

    pub fn press(&self, button: &str, value: &str) -> Answer {
        self.post(&format!("{DESIGN}/{button}"), &[("value", value)])
    }

    pub fn publish(&self) {
        let answer = self.press("publish", &self.latest());
        assert_eq!(answer.status, 303, "{}", answer.text);
    }

    fn upload(&self, files: &[(&str, &[u8])]) -> Answer {
        let send = |piece: &[u8]| {
            self.send(&format!("{DESIGN}/pieces"), "application/octet-stream", piece).text
        };
        let files = files.iter().map(|(name, bytes)| json!({ "name": name, "pieces": Vec::from_iter(bytes.chunks(deixis_store::PIECE).map(send)) }));
        let upload = json!({ "files": Vec::from_iter(files) }).to_string();
        self.send(&format!("{DESIGN}/files"), "application/json", upload.as_bytes())
    }
}
