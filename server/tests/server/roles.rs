//! What each role may do and see. The routes come from the table that the server is built from.

use std::io::{Cursor, read_to_string};

use deixis_protocol::{Action, Entry, Role};
use deixis_web::admin::{Access, routes};

use crate::support::*;

const STUDY: &str = "/admin/study/test";

/// Any other part of a path stays as its name, which nothing has.
fn filled(path: &str, parts: &[(&str, &str)]) -> String {
    let fill =
        |path: String, (name, value): &(&str, &str)| path.replace(&format!("{{{name}}}"), value);
    parts.iter().fold(path.into(), fill).replace(['{', '}'], "")
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

#[test]
fn the_table_opens_no_change_to_viewers_and_no_study_to_outsiders() {
    let ways_in = ["/admin/sign-in", "/admin/invitation/{token}", "/metrics"];
    for route in routes() {
        let names_a_study = route.path.contains("{study}") || route.path.contains("{game}");
        let is_sound = match route.access {
            Access::Anyone => ways_in.contains(&route.path),
            Access::SignedIn => {
                let is_their_own = ["/admin/account", "/admin/sign-out"].contains(&route.path);
                !names_a_study && (route.method == "GET" || is_their_own)
            }
            Access::ViewStudy => names_a_study && route.method == "GET",
            Access::RunStudy => names_a_study,
            Access::Researchers => !names_a_study,
            Access::Owners => true,
        };
        assert!(is_sound, "{} {} is for {:?}", route.method, route.path, route.access);
    }
}

#[tokio::test]
async fn each_role_is_refused_on_every_route_that_is_not_theirs() {
    use Access::*;
    let server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let (secret, signed_out) = (Researcher::signed_in(&server), Researcher::signed_in(&server));
    signed_out.post("/admin/sign-out", &[]);
    let (removed, account) = secret.invite("removed", "owner", "*");
    secret.post(&format!("{account}/remove"), &[]);
    let guessing =
        Researcher { cookie: format!("deixis_admin={SECRET}"), ..Researcher::stranger(&server) };
    let game = secret.link(STUDY, "/admin/game/");
    let invited = |role, study| secret.invite(&format!("{role} of {study}"), role, study).0;
    let people: [(&str, Researcher, &[Access]); 10] = [
        ("a stranger", Researcher::stranger(&server), &[]),
        ("a guess", guessing, &[]),
        ("signed out", signed_out, &[]),
        ("removed", removed, &[]),
        ("another's viewer", invited("viewer", "tes"), &[SignedIn]),
        ("its viewer", invited("viewer", "test"), &[SignedIn, ViewStudy]),
        ("all studies' viewer", invited("viewer", "*"), &[SignedIn, ViewStudy]),
        ("another's researcher", invited("researcher", "demo"), &[SignedIn, Researchers]),
        (
            "its researcher",
            invited("researcher", "test"),
            &[SignedIn, ViewStudy, RunStudy, Researchers],
        ),
        (
            "an owner",
            invited("owner", "demo"),
            &[SignedIn, ViewStudy, RunStudy, Researchers, Owners],
        ),
    ];

    for (who, browser, rights) in &people {
        let refusal = if rights.is_empty() { 401 } else { 403 };
        for route in routes().iter().filter(|route| route.access != Anyone) {
            let is_theirs = rights.contains(&route.access);
            // The one would end the session, and the other takes seconds.
            if is_theirs && ["sign-out", "report"].contains(&last_part(route.path)) {
                continue;
            }
            for study in ["test", "test.pilot", "%74est"] {
                let path = filled(route.path, &[("study", study), ("game", last_part(&game))]);
                let answer = if route.method == "GET" {
                    browser.get(&path)
                } else {
                    browser.post(&path, &[])
                };
                let refused = Some(answer.status).filter(|status| [401, 403].contains(status));
                assert_eq!(
                    refused,
                    (!is_theirs).then_some(refusal),
                    "{who}: {} {path}",
                    route.method
                );
            }
        }
        let may_view = rights.contains(&ViewStudy);
        let game = last_part(&game);
        for query in ["study=test".into(), format!("game={game}")] {
            let refused = browser.watch(&format!("/admin/live?{query}")).await.err();
            assert_eq!(refused, (!may_view).then_some(refusal), "{who}: {query}");
        }
        if !may_view {
            let beside_their_own = format!("/admin/live?study=demo&game={game}");
            assert_eq!(browser.watch(&beside_their_own).await.err(), Some(refusal), "{who}");
        }
        assert_eq!(browser.get("/admin").text.contains(STUDY), may_view, "{who}");
    }
}

/// Every page, live frame and download that a viewer can ask for, unzipped.
async fn all_seen_by(
    browser: &Researcher,
    games: &[String],
    people: &[String],
    with_report: bool,
) -> String {
    let mut paths = Vec::new();
    for route in routes()
        .into_iter()
        .filter(|route| route.method == "GET" && route.access == Access::ViewStudy)
    {
        for (game, person) in games.iter().cycle().zip(people) {
            let parts =
                [("study", "test"), ("game", last_part(game)), ("person", last_part(person))];
            paths.push(filled(route.path, &parts));
        }
    }
    paths.retain(|path| with_report || !path.ends_with("/report"));
    paths.dedup();
    paths.extend(games.iter().map(|game| format!("{game}?round=1")));
    paths.extend(["/admin".into(), format!("{STUDY}?all_games=true")]);
    for format in "cic trials participants refbank convokit jsonl xlsx card".split(' ') {
        let asked = ["export", "download"]
            .map(|page| format!("{STUDY}/{page}?format={format}&with_excluded=true"));
        paths.extend(asked);
    }
    let mut seen = String::new();
    for path in paths {
        let answer = browser.get(&path);
        assert_eq!(answer.status, 200, "{path}: {}", answer.text);
        match zip::ZipArchive::new(Cursor::new(answer.bytes)) {
            Ok(mut files) => seen.extend(
                (0..files.len()).map(|at| read_to_string(files.by_index(at).unwrap()).unwrap()),
            ),
            Err(_) => seen += &answer.text,
        }
    }
    let watched = games.iter().map(|game| format!("game={}&round=1", last_part(game)));
    for query in watched.chain(["study=test".into(), "".into()]) {
        seen +=
            &browser.watch(&format!("/admin/live?{query}")).await.unwrap().next().await.unwrap();
    }
    seen
}

#[tokio::test]
async fn a_viewer_gets_no_id_or_money_on_any_page_frame_or_download() {
    let server = serve_study("platform = { record = ['SESSION_ID'], export = ['SESSION_ID'] }", "");
    let owner = Researcher::signed_in(&server);
    let enrol = async |name: &str| {
        let ids = [("PROLIFIC_PID", "worker"), ("SESSION_ID", "session7")];
        let ids = ids.map(|(key, value)| (key.into(), format!("{value}-{name}"))).into();
        let mut client = Client::new(&server, Entry::Study { study: "test".into(), ids }).await;
        client.proceed("").await;
        client
    };
    let (mut speaker, mut listener) = tokio::join!(enrol("a"), enrol("b"));
    if speaker.view().role() != Role::Speaker {
        std::mem::swap(&mut speaker, &mut listener);
    }
    win(&mut speaker, &mut listener, 1, "hello worker-a, from ann@example.org").await;
    win(&mut speaker, &mut listener, 2, "blue, worker-b").await;
    speaker.proceed("worker-a and worker-b got on").await;
    listener.proceed("").await;
    let finished = owner.link(STUDY, "/admin/game/");
    owner.post(&format!("{finished}/exclusion"), &[("value", "worker-b asked")]);
    let (mut reporter, _partner) = enrol_pair(&server, "test", ["worker-c", "worker-d"]).await;
    reporter.act(|id, _| Action::Report { id, text: "worker-d is rude".into() }).await.unwrap();
    reporter.farewell().await;

    let games = [finished, owner.link(STUDY, "/admin/game/")];
    let people = ["a", "b", "c", "d"].map(|name| owner.person(&format!("worker-{name}")));
    let code = owner.get(&people[0]).after("Recovery code: <code>");
    let (viewer, _) = owner.invite("Vi", "viewer", "test");
    let whole = all_seen_by(&owner, &games, &people, false).await;
    let masked = all_seen_by(&viewer, &games, &people, true).await;
    for private in [
        "worker-",
        "session7",
        "ann@",
        " USD",
        "per_correct_round",
        "an hour",
        "/payments",
        "test.pilot-",
        &code,
    ] {
        assert!(whole.contains(private), "nobody is shown {private}");
        let leak = masked.find(private).map(|at| &masked[masked.floor_char_boundary(at - 200)..at]);
        assert_eq!(leak, None, "{private}");
    }
    for kept in ["hello [id], from [email]", "[id] is rude", "[id] asked", "[id] and [id] got on"] {
        assert!(masked.contains(kept), "{kept}");
    }
    let finds = |browser: &Researcher| {
        !browser.get(&format!("{STUDY}/search?q=worker-a")).text.contains("No message")
    };
    assert_eq!([finds(&owner), finds(&viewer)], [true, false]);
}
