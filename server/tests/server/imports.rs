//! A long import beside a server: games go on, and it shows whole or not at all.

use std::{
    fs,
    ops::{Range, RangeInclusive},
    process::{Child, Stdio},
    time::Duration,
};

use tokio::time::sleep;

use crate::{erasure::is_on_disk, redaction::redact, support::*};

const STAGED: &str = "SELECT id FROM staged_games";
const GAMES: &str = "SELECT id FROM games";

/// The games take turns, a row at a time. Each round has two messages.
fn write(server: &Server, name: &str, games: Range<u32>, rounds: RangeInclusive<u32>) {
    let swatches = ["click", "alt1", "alt2"].map(|swatch| {
        ["Status", "ColH", "ColS", "ColL", "LocS", "LocL"].map(|part| format!("{swatch}{part}"))
    });
    let colours = "target,0,80,50,1,1,distr1,120,80,50,2,2,distr2,240,80,50,3,3";
    let mut text = "gameid,roundNum,condition,role,contents,msgTime,clkTime,".to_owned();
    text += &swatches.concat().join(",");
    for (round, word) in rounds.flat_map(|round| [(round, "first"), (round, "second")]) {
        for game in games.clone() {
            let said = format!("{word} of {game}:{round}.");
            text +=
                &format!("\ng{game:03},{round},far,speaker,{said},{round}000,{round}500,{colours}");
        }
    }
    fs::write(server.folder.path().join(name), text).unwrap();
}

fn start(server: &Server, files: &[&str]) -> Child {
    server.command().arg("import").args(files).stderr(Stdio::piped()).spawn().unwrap()
}

/// The last line that it printed.
fn finish(import: Child) -> String {
    let said = String::from_utf8(import.wait_with_output().unwrap().stderr).unwrap();
    said.lines().last().unwrap().into()
}

async fn await_rows(server: &Server, import: &mut Child, sql: &'static str) {
    while server.column(sql).await.is_empty() {
        assert!(import.try_wait().unwrap().is_none(), "it ended with nothing in {sql}");
        sleep(Duration::from_millis(5)).await;
    }
}

async fn kill_at(server: &Server, file: &str, sql: &'static str) {
    let mut import = start(server, &[file]);
    await_rows(server, &mut import, sql).await;
    import.kill().unwrap();
    import.wait().unwrap();
    assert!(!server.column(sql).await.is_empty(), "it was killed too late");
}

async fn restart_and_await_tidy(server: &mut Server) {
    server.crash();
    while !server.column(STAGED).await.is_empty() {
        sleep(Duration::from_millis(50)).await;
    }
}

/// All that a researcher can see of the imported games.
fn seen(server: &Server) -> Vec<String> {
    let printed = |arguments: &[&str]| {
        let output = server.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let researcher = Researcher::signed_in(server);
    let found = researcher.get("/admin/study/imported/search?q=first").after("role=\"status\">");
    let last = researcher.get("/admin/game/g001").text.matches("second of").count();
    let counts =
        (researcher.rounds_counted("imported"), last, researcher.get("/admin/game/g002").status);
    vec![
        printed(&["export", "--format", "jsonl"]),
        printed(&["report", "--json"]),
        format!("{found} {counts:?}"),
    ]
}

#[tokio::test]
async fn one_that_is_killed_or_fails_shows_nothing_and_is_cleared() {
    let mut server = serve_study("", "");
    write(&server, "few.csv", 0..2, 1..=2);
    write(&server, "many.csv", 0..200, 1..=20);
    finish(start(&server, &["few.csv"]));
    let table = |target| format!("game,trial,context,target,description\nt,1,a;b,{target},that\n");
    for target in ["a", "b"] {
        fs::write(server.folder.path().join(format!("{target}.csv")), table(target)).unwrap();
    }
    finish(start(&server, &["a.csv"]));
    let before = seen(&server);

    kill_at(&server, "many.csv", STAGED).await;
    assert_eq!(seen(&server), before);
    restart_and_await_tidy(&mut server).await;
    assert_eq!((seen(&server), server.column(GAMES).await.len()), (before.clone(), 3));

    // The table is found to contradict the database only after the colours are written.
    let refusal = finish(start(&server, &["many.csv", "b.csv"]));
    assert!(refusal.contains("nothing was imported: the database has a game `t`"), "{refusal}");
    assert_eq!((seen(&server), server.column(GAMES).await.len()), (before, 3));
    assert_eq!(server.column("SELECT text FROM message_texts").await.len(), 9);

    kill_at(&server, "many.csv", STAGED).await;
    let said = finish(start(&server, &["many.csv"]));
    assert_eq!(said, "Imported 3996 rounds of 200 games; 4 rounds already there.");
    assert_eq!(server.column(GAMES).await.len(), 201);
    assert_eq!(server.export("").0.len(), 8000);
}

#[tokio::test]
async fn one_that_is_killed_after_its_last_commit_shows_whole_and_can_be_redacted() {
    let mut server = serve_study("", "");
    write(&server, "few.csv", 0..300, 1..=1);
    write(&server, "many.csv", 0..300, 1..=3);
    finish(start(&server, &["few.csv"]));
    let researcher = Researcher::signed_in(&server);
    assert_eq!(redact(&researcher, "/admin/game/g298", "1", "1"), 303);

    kill_at(&server, "many.csv", "SELECT id FROM staged_games WHERE is_current = 1").await;
    assert_eq!(redact(&researcher, "/admin/game/g299", "1", "2"), 303);
    let texts = Vec::from_iter(server.export("").0.into_iter().map(|row| row["contents"].clone()));
    let has = |text: &str| texts.iter().any(|it| it == text);
    let asked = ["first of 298:1.", "second of 298:1.", "first of 299:1.", "second of 299:1."];
    assert_eq!((texts.len(), asked.map(has)), (1798, [false, true, true, false]));
    let whole = seen(&server);
    assert!(whole[2].starts_with("899 messages") && whole[2].contains("(900, "), "{}", whole[2]);
    if !on_postgres() {
        assert!(!is_on_disk(&server, asked[0]) && !is_on_disk(&server, asked[3]));
    }

    restart_and_await_tidy(&mut server).await;
    assert_eq!((seen(&server), server.column(GAMES).await.len()), (whole, 300));
}

#[tokio::test]
async fn people_play_meanwhile_and_a_second_import_waits_its_turn() {
    let server = serve_study("", "");
    write(&server, "many.csv", 0..400, 1..=30);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let mut first = start(&server, &["many.csv"]);
    await_rows(&server, &mut first, STAGED).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    assert!(
        server.column("SELECT id FROM game_list WHERE study = 'imported'").await.is_empty(),
        "the round waited"
    );

    let second = finish(start(&server, &["many.csv"]));
    assert_eq!(second, "Imported 0 rounds of 0 games; 12000 rounds already there.");
    assert_eq!(finish(first), "Imported 12000 rounds of 400 games; 0 rounds already there.");
    assert!(!server.log().contains("the database is down"));
}
