//! Every release leaves a database in `tests/releases/`, and every later version must open it whole.
//! Add this version's with `DEIXIS_KEEP_RELEASE=1 ./run test`. Never change one that is there.

use std::{fs, path::Path};

use deixis_protocol::{Action, Entry, Exit, Part, Phase, Stage};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases");
const FILES: [&str; 3] = ["release.db", "study.toml", "export.jsonl"];
pub const EVERYTHING: &str = "export --format jsonl --seats people,model,stand-in --with-excluded";
/// Their game is left in its second round.
const UNFINISHED: [&str; 2] = ["cy", "di"];

fn run(folder: &Path, arguments: &str) -> String {
    let output = deixis(folder).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn export(folder: &Path) -> String {
    run(folder, &format!("{EVERYTHING} --database release.db"))
}

async fn come(server: &Server, name: &str) -> Client {
    let mut client = Client::greet(server, name.repeat(20), link("test", name)).await;
    assert_eq!(client.proceed("").await, None);
    client
}

async fn seat(server: &Server, [first, second]: [&str; 2]) -> (Client, Client) {
    let (first, second) = tokio::join!(come(server, first), come(server, second));
    if first.view().phase == Phase::Guessing { (second, first) } else { (first, second) }
}

/// Later versions may add fields, and must keep these.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

pub fn assert_whole(release: &Path, exported: &str) {
    let lines = |text: &str| text.lines().map(|line| line.parse::<Value>().unwrap()).collect();
    let then: Value = lines(&fs::read_to_string(release.join("export.jsonl")).unwrap());
    assert!(then[6].is_object() && holds(&lines(exported), &then), "{release:?}: {exported}");
}

async fn opens_whole(release: &Path) {
    let folder = TempDir::new().unwrap();
    for name in FILES {
        fs::copy(release.join(name), folder.path().join(name)).unwrap();
    }
    assert_whole(release, &export(folder.path()));

    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::spawn(folder.into(), "release.db".into(), &flags);
    let researcher = Researcher::signed_in(&server);
    assert!(researcher.get("/admin/agents").text.contains("oracle"));
    assert_eq!(researcher.get(&researcher.link("/admin/stage", "/admin/stage/")).status, 200);
    let bonuses = researcher.link("/admin/study/test/payments", "/admin/study/test/payments/");
    assert_eq!(researcher.get(&bonuses).text, "ann,0.10\nbo,0.10\n");
    assert_eq!(researcher.rounds_counted("test"), 3);
    assert_eq!(Client::new(&server, link("test", "ann")).await.stage().await, Stage::Recover);
    let (mut speaker, mut listener) = seat(&server, UNFINISHED).await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    let farewell = speaker.farewell().await;
    assert_eq!((farewell.exit, farewell.pay.as_deref()), (Exit::Completed, Some("2.10 USD")));
}

#[tokio::test]
async fn the_database_of_every_release_opens_whole() {
    let releases: Vec<_> = fs::read_dir(RELEASES).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        opens_whole(&release.unwrap().path()).await;
    }
}

#[tokio::test]
async fn so_does_one_that_this_version_makes() {
    let server = serve_study("", "--demo --pace instant");
    let (mut speaker, mut listener) = seat(&server, ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "the \"dull\" green").await;
    win(&mut speaker, &mut listener, 2, "暗一点的蓝色").await;
    tokio::join!(speaker.proceed("fun"), listener.proceed("好玩"));
    let (mut speaker, mut listener) = seat(&server, UNFINISHED).await;
    win(&mut speaker, &mut listener, 1, "green").await;

    let mut guest = Client::new(&server, with_model("zh", Part::Listener)).await;
    guest.lines(1).await;
    guest.click(0).await.unwrap();
    let mut judge = Client::new(&server, Entry::Pronouns { language: "fr".parse().unwrap() }).await;
    let also = vec!["ça".into()];
    judge.next().await;
    judge
        .act(|id, round| Action::Judge { id, round, choice: "il".into(), also, trace: None })
        .await
        .unwrap();

    let researcher = Researcher::signed_in(&server);
    researcher.post("/admin/study/test/payments", &[]);
    researcher.post("/admin/stage", &[("value", "en")]);
    researcher.post("/admin/agents", &[("value", "oracle")]);
    let game = researcher.link("/admin/study/demo", "/admin/game/");
    researcher.post(&format!("{game}/exclusion"), &[("value", "a trial")]);

    let folder = server.folder.path();
    run(folder, "backup --output release.db");
    fs::write(folder.join("export.jsonl"), export(folder)).unwrap();
    opens_whole(folder).await;
    if std::env::var_os("DEIXIS_KEEP_RELEASE").is_some() {
        let release = Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"));
        fs::create_dir(&release).unwrap();
        FILES.iter().for_each(|name| _ = fs::copy(folder.join(name), release.join(name)).unwrap());
    }
}
