//! Prolific's API, against the stand-in that the browser's tests use too.

mod bonuses;
mod guards;
mod recruiting;
mod signed_links;

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use regex::Regex;
use serde_json::{Value, json};

use crate::support::*;

const TAB: &str = "/admin/study/test/prolific";
const DONE: &str = "https://app.prolific.com/submissions/complete?cc=DONE";
const BACK: &str = "https://app.prolific.com/submissions/complete?cc=BACK";
const DRAFT: [(&str, &str); 5] = [
    ("project", "p-dollars"),
    ("name", "Colours"),
    ("description", "Play <b>.\n\nBe kind."),
    ("minutes", "9"),
    ("places", "3"),
];

/// A server with a study, the stand-in that it takes for Prolific, and a researcher.
struct Lab {
    server: Server,
    researcher: Researcher,
    flags: String,
    token: String,
    url: String,
    stand_in: Child,
}

fn file(settings: &str) -> String {
    study_file(settings)
        .replace("https://platform.test/done", DONE)
        .replace("https://platform.test/other", BACK)
}

/// The hidden fields of a page that asks for confirmation.
fn fields(page: &Answer) -> Vec<(&str, &str)> {
    let hidden = Regex::new(r#"type="hidden" name="(\w+)" value="([^"]*)""#).unwrap();
    let fields =
        Vec::from_iter(hidden.captures_iter(&page.text).map(|found| found.extract().1.into()));
    assert!(!fields.is_empty(), "{}", page.text);
    fields
}

impl Lab {
    fn start(study: &str) -> Self {
        let script =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../end2end/support/prolific/stand-in.ts");
        let mut node = Command::new("node");
        node.arg("--no-warnings")
            .arg(script.canonicalize().unwrap())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let (mut stand_in, mut line) =
            (node.spawn().expect("./run test installs node"), String::new());
        BufReader::new(stand_in.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (url, token) = line.trim().split_once(' ').expect("the stand-in starts");
        let flags = format!(
            "--study study.toml --admin-secret {SECRET} PROLIFIC_URL={url} PROLIFIC_TOKEN={token} DEIXIS_LOG=trace"
        );
        let server = Server::start_with(&flags, &[("study.toml", study)]);
        let researcher = Researcher::signed_in(&server);
        Self { server, researcher, flags, token: token.into(), url: url.into(), stand_in }
    }

    fn published(settings: &str) -> Self {
        let lab = Self::start(&file(settings));
        assert_eq!(lab.post("", &DRAFT).status, 303);
        lab.confirm("/publish", &[]);
        lab
    }

    /// Calls one of the stand-in's methods.
    fn prolific(&self, method: &str, arguments: Value) -> Value {
        let answer =
            ureq::post(format!("{}/stand-in/{method}", self.url)).send(arguments.to_string());
        answer.unwrap().body_mut().read_to_string().unwrap().parse().unwrap()
    }

    fn fail(&self, call: &str, how: impl Into<Value>) {
        self.prolific("fail", json!([call, how.into()]));
    }

    /// A field of each of the stand-in's `studies` or `submissions`.
    fn each(&self, kind: &str, field: &str) -> Value {
        self.prolific("state", json!([]))[kind]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one[field].clone())
            .collect()
    }

    fn calls_to(&self, ending: &str) -> usize {
        let state = self.prolific("state", json!([]));
        state["calls"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|call| call.as_str().unwrap().ends_with(ending))
            .count()
    }

    fn tab(&self) -> String {
        self.researcher.get(TAB).text
    }

    fn post(&self, action: &str, form: &[(&str, &str)]) -> Answer {
        self.researcher.post(&format!("{TAB}{action}"), form)
    }

    /// Asks for a quote, agrees to it, and returns it.
    fn confirm(&self, action: &str, form: &[(&str, &str)]) -> Answer {
        let quote = self.post(action, form);
        let answer = self.post(action, &fields(&quote));
        assert_eq!(answer.status, 303, "{}", answer.text);
        quote
    }

    /// Two people take places, complete, and hand in their code.
    async fn complete(&self, ids: [&str; 2]) {
        for id in ids {
            self.prolific("take", json!([id]));
            self.prolific("submit", json!([id, DONE]));
        }
        play_through(&self.server, "test", ids, ["green", "blue"]).await;
    }

    fn crash(&mut self) {
        self.server.crash();
        self.researcher = Researcher::signed_in(&self.server);
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        _ = self.stand_in.wait();
    }
}
