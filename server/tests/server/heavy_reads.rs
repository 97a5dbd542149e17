//! Searches, reports and exports: they take nothing from the games, and stop when nobody waits.

use std::{
    collections::BTreeSet,
    fs,
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use deixis_protocol::Stage;
use sqlx::Executor;
use tokio::time::sleep;

use crate::support::*;

/// Asks for a page, and reads no answer.
fn ask(researcher: &Researcher, path: &str) -> TcpStream {
    let Researcher { address, cookie, .. } = researcher;
    let mut connection = TcpStream::connect(address).unwrap();
    write!(connection, "GET {path} HTTP/1.0\r\nCookie: {cookie}\r\n\r\n").unwrap();
    connection
}

/// Imports a game for each of `texts`, which is its one message.
async fn import(server: &Server, texts: impl Iterator<Item = String>) {
    play_through(server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let mut row = server.export("").0.remove(0);
    let mut corpus = csv::Writer::from_path(server.folder.path().join("corpus.csv")).unwrap();
    corpus.write_record(row.keys()).unwrap();
    for (number, text) in texts.enumerate() {
        *row.get_mut("gameid").unwrap() = format!("game-{number:04}");
        *row.get_mut("contents").unwrap() = text;
        corpus.write_record(row.values()).unwrap();
    }
    corpus.flush().unwrap();
    assert!(server.command().args(["import", "corpus.csv"]).output().unwrap().status.success());
}

#[tokio::test]
async fn arrivals_get_in_while_searches_and_exports_hold_all_the_connections_that_they_can() {
    if !on_postgres() {
        return eprintln!("skipped: only PostgreSQL can be made to hold a reader up");
    }
    let server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    crate::growth::await_settled(&server).await;
    let (researcher, mut holder) = (Researcher::signed_in(&server), server.database().await);
    holder.execute("BEGIN; LOCK message_texts").await.unwrap();
    let pages = ["search?q=green", "export?format=cic", "download"].repeat(4).into_iter();
    let asked: Vec<_> =
        pages.map(|page| ask(&researcher, &format!("/admin/study/test/{page}"))).collect();
    let held_up = "SELECT query FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock'";
    while server.column(held_up).await.len() < 2 {
        sleep(Duration::from_millis(100)).await;
    }
    sleep(Duration::from_millis(500)).await;

    let mut newcomer = Client::new(&server, link("test", "cy")).await;
    newcomer.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    drop(holder);
    for mut connection in asked {
        let mut answer = String::new();
        connection.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.0 200"), "{answer}");
    }
}

#[tokio::test]
async fn a_search_goes_from_the_newest_game_through_all_the_others() {
    let server = serve_study("", "");
    import(&server, (0..250).map(|number| format!("Écru {number:04}"))).await;
    let researcher = Researcher::signed_in(&server);
    let found = |words: &str| {
        let page = researcher.get(&format!("/admin/study/imported/search?q={words}")).text;
        page.split("Écru ").skip(1).map(|rest| rest[..4].parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(found("%C3%A9CRU"), (150..250).rev().collect::<Vec<_>>());
    assert_eq!(found("cru&page=3"), (0..50).rev().collect::<Vec<_>>());
    assert_eq!([found("%22cru+0003%22"), found("%220003+%C3%A9cru%22")], [vec![3], vec![]]);
    let second = researcher.get("/admin/study/imported/search?q=%22cru+0%22&page=2").text;
    assert!(second.contains(">250 messages") && second.contains("?q=%22cru%200%22&amp;page=3"));
    assert_eq!(found("0003+cru"), [3]);
}

/// With this many games, the database first passes over the texts that cannot match.
#[tokio::test]
async fn a_search_of_many_games_finds_any_script_in_any_case_and_takes_marks_as_they_are() {
    let server = serve_study("", "");
    let mut cases = vec![
        ("ЗЕЛЁНЫЙ цвет", "елёны"),
        ("ΠΡΑΣΙΝΟΣ", "πρασινος"),
        ("İNCE", "İnce"),
        ("MAVİ", "mavi"),
        ("300 \u{212a}elvin", "kelv"),
        ("STRAẞE", "straße"),
        ("𐐀𐐁", "𐐨"),
        ("不是暗绿色", "暗绿"),
        ("so 🟩🟩", "🟩"),
        ("very\u{a0}\n DULL", "\"very dull\""),
        ("teal, Olive", "olive teal"),
        ("50% grey_ish", "0% y_i"),
        (r"a\d [x]* ^(?)$ {2}|.+", r"a\d [x]* ^(?)$ {2}|.+"),
    ];
    cases.extend((!on_postgres()).then_some(("\0hidden", "hidden")));
    let (long, many) = ("Ab".repeat(200), String::from_iter((0..50).map(|n| format!("w{n} "))));
    cases.extend([(&*long, &*long), (&*many, &*many)]);
    let texts = cases.iter().map(|(text, _)| text.to_string());
    import(&server, texts.chain(vec!["plain".into(); 250])).await;
    let researcher = Researcher::signed_in(&server);
    let found = |typed: &str| {
        let typed = String::from_iter(url::form_urlencoded::byte_serialize(typed.as_bytes()));
        let page = researcher.get(&format!("/admin/study/imported/search?q={typed}"));
        assert_eq!(page.status, 200, "{typed}");
        let games = page.text.split("/admin/game/game-").skip(1);
        BTreeSet::from_iter(games.map(|rest| rest[..4].parse::<usize>().unwrap()))
    };
    for (number, (_, typed)) in cases.iter().enumerate() {
        assert_eq!(found(typed), [number].into(), "{typed}");
    }
    for typed in ["pl_in", "p%n", "pl?in", "pl.in", "p*", "[p]", "olive plain"] {
        assert_eq!(found(typed), [].into(), "{typed}");
    }
}

/// Judged by the processor time that the server spends, which a busy machine does not change.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn abandoned_reports_stop_computing() {
    let server = serve_study("", "");
    let spent = || -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let (researcher, path) = (Researcher::signed_in(&server), "/admin/study/test/report");
    let start = spent();
    assert_eq!(researcher.get(path).status, 200);
    let (whole, start) = (spent() - start, spent());

    let waiting = [(); 3].map(|()| ask(&researcher, path));
    while spent() - start < whole / 8 {
        sleep(Duration::from_millis(5)).await;
    }
    drop(waiting);
    let mut last = 0;
    while spent() > last + 1 {
        last = spent();
        sleep(Duration::from_millis(500)).await;
    }
    assert!(last - start < whole * 3 / 4, "{} of {whole}", last - start);
}

#[tokio::test]
async fn text_that_is_too_long_for_a_cell_goes_on_in_the_next_free_ones() {
    let server = serve_study("", "");
    let texts = ["绿".repeat(32_767), "é".repeat(32_768), "a".to_owned() + &"🟩".repeat(40_000)];
    import(&server, texts.iter().cloned()).await;
    server.export("--study imported --format xlsx --output book.xlsx");
    let book = fs::File::open(server.folder.path().join("book.xlsx")).unwrap();
    let mut book = zip::ZipArchive::new(book).unwrap();
    let sheet = std::io::read_to_string(book.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    let cell = |name: &str| {
        let (_, rest) = sheet.split_once(&format!("<c r=\"{name}\"")).unwrap();
        rest.split_once("<t>").unwrap().1.split_once("</t>").unwrap().0.to_owned()
    };
    let (before, _) = sheet.split_once("<t>contents</t>").unwrap();
    let column = before.rsplit_once("<c r=\"").unwrap().1.split_once("1\"").unwrap().0;
    for (row, text) in (2..).zip(texts) {
        let mut read = cell(&format!("{column}{row}"));
        while let Some((start, next)) = read.split_once("[continued in ") {
            read = start.to_owned() + &cell(next.trim_end_matches(']'));
        }
        assert!(read == text, "row {row}");
    }
}
