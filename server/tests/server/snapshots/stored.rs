//! The JSON that this build leaves in the database, key order and all.

use std::{collections::BTreeSet, time::Duration};

use deixis_model::Language;
use deixis_protocol::{Action, Entry, Part, Phase, Stage, Trace};
use futures_util::{SinkExt, StreamExt};
use regex::{Captures, Regex};
use serde_json::json;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::{connect_async, tungstenite::client::IntoClientRequest};

use super::{rounded, snapshot};
use crate::support::*;

const TRACE: Option<Trace> = Some(Trace {
    shown_at: 1000,
    first_key_at: Some(1500),
    acted_at: 2500,
    pasted: true,
    lost_focus: false,
});

/// Each column, and the keys in it whose values are random or come from a clock.
const COLUMNS: [(&str, &str); 9] = [
    ("SELECT settings FROM games", ""),
    ("SELECT ending FROM games WHERE ending IS NOT NULL", ""),
    ("SELECT stimulus FROM rounds JOIN study_games USING (game_id)", "places"),
    ("SELECT response FROM responses", ""),
    ("SELECT trace FROM responses WHERE trace IS NOT NULL", ""),
    ("SELECT trace FROM messages WHERE trace IS NOT NULL", ""),
    ("SELECT belief FROM scores", ""),
    ("SELECT settings FROM study_versions WHERE study = 'test'", ""),
    (
        "SELECT state FROM participants",
        "id|identity|browser|recovery_code|game|seed|at|consented_at|queued_at|until|paid_since\
         |waited_ms|present_ms|protan|deutan|tritan|display",
    ),
];

/// Keeps only the shape of these keys' values: `"…"` for a string, and `#` for each number.
fn shaped(json: &str, keys: &str) -> String {
    let field = Regex::new(&format!(r#"("(?:{keys})":)(?:("[^"]*")|[\d.e-]+|\[[^"{{}}]*\])"#));
    let number = Regex::new(r"\d[\d.e-]*").unwrap();
    let shape = |found: &Captures| match found.get(2) {
        Some(_) => format!("{}\"…\"", &found[1]),
        None => number.replace_all(&found[0], "#").into(),
    };
    field.unwrap().replace_all(json, shape).into()
}

/// The distinct values of each column.
async fn stored(server: &Server) -> String {
    let mut text = String::new();
    for (query, random) in COLUMNS {
        let values = server.column(query).await;
        let values = values.iter().map(|json| rounded(&shaped(json, random)) + "\n");
        text += &format!("--- {query}\n{}", String::from_iter(BTreeSet::from_iter(values)));
    }
    text
}

#[tokio::test]
async fn by_the_colour_game() {
    let study = study_file("model.seed = 1").replace("rounds = 2,", "rounds = 2, seed = 1,");
    let flags = format!("--study study.toml --admin-secret {SECRET} --demo --seed 1");
    let server = Server::start_with(&flags, &[("study.toml", &study)]);
    let researcher = Researcher::signed_in(&server);

    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let text = "dull green".into();
    speaker.act(|id, round| Action::Say { id, round, text, trace: TRACE }).await.unwrap();
    let Phase::Describing { target, .. } = speaker.view().phase else { panic!("not describing") };
    let target = speaker.view().colors.unwrap()[target];
    let place =
        listener.view().colors.unwrap().iter().position(|&colour| colour == target).unwrap();
    listener.act(|id, round| Action::Click { id, round, place, trace: TRACE }).await.unwrap();
    win(&mut speaker, &mut listener, 2, "blue").await;
    speaker.farewell().await;
    listener.proceed_until(|stage| matches!(stage, Stage::Survey { .. })).await;
    let scored = async {
        while server.column("SELECT id FROM games WHERE settled = 1").await.is_empty() {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(Duration::from_secs(60), scored).await.unwrap();

    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["cy", "di"]).await;
    speaker.act(|id, _| Action::Report { id, text: "rude".into() }).await.unwrap();
    tokio::join!(speaker.farewell(), listener.farewell());
    let game = server.column("SELECT game_id FROM reports").await.concat();
    let ruled = researcher.post(&format!("/admin/game/{game}/ruling"), &[("value", "reporter")]);
    assert_eq!(ruled.status, 303);

    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ed", "flo"]).await;
    listener.act(|id, _| Action::Leave { id }).await.unwrap();
    tokio::join!(speaker.farewell(), listener.farewell());
    let person = researcher.person(&listener.platform_id());
    assert_eq!(researcher.post(&format!("{person}/withdraw"), &[]).status, 303);

    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["gus", "hal"]).await;
    let game = server.column("SELECT id FROM games WHERE ending IS NULL").await.concat();
    researcher.post(&format!("/admin/game/{game}/end"), &[]);
    tokio::join!(speaker.farewell(), listener.farewell());

    let _playing = enrol_pair(&server, "test", ["ivy", "jo"]).await;
    let stops: [fn(&Stage) -> bool; 4] = [
        |stage| matches!(stage, Stage::Instructions { .. }),
        |stage| matches!(stage, Stage::Quiz { .. }),
        |stage| matches!(stage, Stage::Vision { .. }),
        |stage| matches!(stage, Stage::Waiting { .. }),
    ];
    let mut on_their_way = Vec::new();
    for (name, stop) in ["kim", "lee", "max", "ned"].into_iter().zip(stops) {
        let mut client = Client::new(&server, link("test", name)).await;
        client.proceed_until(stop).await;
        on_their_way.push(client);
    }
    Client::new(&server, with_model("en", Part::Speaker)).await.round(1).await;
    snapshot("stored-colours", &stored(&server).await);
}

#[tokio::test]
async fn by_games_that_run_out_of_time() {
    let ending = async |limit: &str, hangs_up: bool| {
        let server = serve_study(limit, "");
        let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
        if hangs_up {
            speaker.socket.close(None).await.unwrap();
        }
        listener.farewell().await;
        server.column("SELECT ending FROM games").await.concat()
    };
    let (away, idle) = tokio::join!(
        ending("limits.away_seconds = 1", true),
        ending("limits.idle_seconds = 1", false)
    );
    snapshot("stored-timeouts", &format!("{away}\n{idle}"));
}

#[tokio::test]
async fn by_the_pronoun_game() {
    // Every item and every catch item, so that only their order is random.
    let study = "id = 'test'
        task = 'pronouns'
        game = { items = 'items.data', items_each = 2, catch_items = 6 }
        pay.base = '2.00'
        quiz = { language_check = false, question = [{ text = '?', choices = ['a', 'b'], answer = 'b' }] }";
    let files = [("study.toml", study), ("items.data", include_str!("studies/items.data"))];
    let server = Server::start_with("--study study.toml --demo", &files);
    let mut judge = Client::enrol(&server, "test", "ann").await;
    for round in 1..=8 {
        while judge.item.as_ref().unwrap().round != round {
            judge.next().await;
        }
        let (choice, also) = ("il".into(), vec!["OTHER".into(), "ça".into()]);
        judge.act(|id, _| Action::Judge { id, round, choice, also, trace: TRACE }).await.unwrap();
    }
    judge.farewell().await;
    Client::new(&server, Entry::Pronouns { language: Language::english() }).await.proceed("").await;
    snapshot("stored-pronouns", &stored(&server).await);
}

#[tokio::test]
async fn by_the_stage() {
    let server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let path = researcher.post("/admin/stage", &[("value", "en")]).location;
    let open = async |path: &str| {
        let url = format!("ws://{}{path}/socket", server.address);
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("origin", researcher.origin.parse().unwrap());
        request.headers_mut().insert("cookie", researcher.cookie.parse().unwrap());
        let (mut socket, _) = connect_async(request).await.unwrap();
        socket.send(json!({ "token": "0".repeat(32) }).to_string().into()).await.unwrap();
        socket
    };
    let mut screens = [open(path.trim_start_matches("/admin")).await, open(&path).await];
    let (guest, presenter) = (0, 1);
    let state = async || server.column("SELECT state FROM stages").await.concat();
    let mut states = vec![state().await];
    for (screen, action) in [
        (guest, json!({ "type": "join", "text": "ann" })),
        (guest, json!({ "type": "volunteer", "wants": true })),
        (presenter, json!({ "type": "begin", "round": 1, "speaker": 0 })),
        (guest, json!({ "type": "say", "text": "dull green" })),
        (presenter, json!({ "type": "reveal" })),
        (presenter, json!({ "type": "finish" })),
    ] {
        screens[screen].send(action.to_string().into()).await.unwrap();
        let done = async {
            let mut frames = screens[screen].by_ref().map(|frame| frame.unwrap().to_string());
            while !frames.next().await.unwrap().contains(r#""done":true"#) {}
        };
        timeout(Duration::from_secs(60), done).await.unwrap_or_else(|_| panic!("{action} failed"));
        states.push(state().await);
    }
    snapshot("stored-stage", &shaped(&states.join("\n"), "colours|target|belief|score"));
}
