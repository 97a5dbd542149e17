//! Pictures, from a researcher's folder to a player's page and the dashboard.

use std::{collections::BTreeSet, fs, thread};

use deixis_protocol::{Entry, Part, Phase, Referent, ServerFrame, View};
use serde_json::Value;

use crate::support::*;

const ANIMALS: [&str; 4] = ["penguin", "walrus", "ostrich", "badger"];

fn serve_animals(game: &str) -> Server {
    serve_beside_animals("--study study.toml", &[("study.toml", &study(game))])
}

/// The files lie beside the study's. Each says its own name in every way that an editor would.
pub fn serve_beside_animals(flags: &str, others: &[(&str, &str)]) -> Server {
    let drawing = |(radius, name)| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"><!-- {name} --><title>{name}</title>
               <circle id="{name}" class="{name}" cx="9" cy="9" r="{radius}"/></svg>"#
        );
        (format!("{name}.svg"), svg)
    };
    let drawings = Vec::from_iter((1..).zip(ANIMALS).map(drawing));
    let drawings = drawings.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let files = Vec::from_iter(drawings.chain(others.iter().copied()));
    Server::start_with(&format!("{flags} --admin-secret {SECRET}"), &files)
}

pub fn study(game: &str) -> String {
    format!("task = 'reference'\n{}", study_file("").replace("rounds = 2", game))
}

pub fn addresses(view: &View) -> Vec<String> {
    let address = |referent: &Referent| match referent {
        Referent::Picture(address) => address.clone(),
        Referent::Color(_) => panic!("not a picture"),
    };
    view.referents.iter().map(address).collect()
}

/// The target's address, once the round is open to both.
pub async fn target(speaker: &mut Client, listener: &mut Client, round: usize) -> String {
    for client in [&mut *speaker, listener] {
        let is_open = |phase| !matches!(phase, Phase::Preparing { .. });
        client.until(|view, _| view.round == round && is_open(view.phase)).await;
    }
    let Phase::Describing { target, .. } = speaker.view().phase else { panic!("not describing") };
    addresses(speaker.view()).remove(target)
}

#[tokio::test]
async fn nothing_tells_a_listener_the_target_or_a_files_name() {
    const BLOCKS: usize = 3;
    let server = serve_animals(&format!("pictures = '.', blocks = {BLOCKS}, places = 'listed'"));
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bob"]).await;
    let (mut targets, mut openings) = (BTreeSet::new(), BTreeSet::new());
    for round in 1..=BLOCKS * ANIMALS.len() {
        targets.insert(target(&mut speaker, &mut listener, round).await);
        let mut frame: Value = listener.received.last().unwrap().parse().unwrap();
        let mut view = frame["view"].take();
        (view["round"], view["score"]) = (Value::Null, Value::Null);
        openings.insert(view.to_string());
        speaker.say("the round one").await.unwrap();
        listener.click(0).await.unwrap();
    }
    // Whichever is the target, the listener gets the same view, and so fetches the same bytes.
    assert_eq!((targets.len(), openings.len()), (ANIMALS.len(), 1), "{openings:#?}");

    let mut seen = [speaker.received, listener.received].concat();
    seen.push(server.get("/study/test?PROLIFIC_PID=bob").1);
    for address in targets {
        let mut response = ureq::get(format!("http://{}{address}", server.address)).call().unwrap();
        seen.push(format!("{:?}", response.headers()));
        seen.push(response.body_mut().read_to_string().unwrap());
    }
    assert_eq!(seen.iter().find(|text| ANIMALS.iter().any(|name| text.contains(name))), None);
}

#[tokio::test]
async fn a_listeners_places_are_drawn_without_regard_to_the_target() {
    let server = serve_animals("pictures = '.', blocks = 16");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bob"]).await;
    let mut places = BTreeSet::new();
    for round in 1..=64 {
        let target = target(&mut speaker, &mut listener, round).await;
        places.insert(addresses(listener.view()).iter().position(|shown| *shown == target));
        speaker.say("the round one").await.unwrap();
        listener.click(0).await.unwrap();
    }
    // A fair shuffle fails this once in 25 million runs.
    assert_eq!(places, (0..4).map(Some).collect());
}

#[tokio::test]
async fn pictures_outlive_their_folder_and_their_study_file() {
    let mut server = serve_animals("pictures = '.', blocks = 1");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bob"]).await;
    target(&mut speaker, &mut listener, 1).await;
    speaker.say("the round one").await.unwrap();
    let shown = addresses(listener.view());
    let served = Vec::from_iter(shown.iter().map(|address| server.get(address)));
    assert!(served.iter().all(|(status, svg)| *status == 200 && svg.starts_with("<svg")));

    server.stop("KILL");
    let file = |name: &str| server.folder.path().join(name);
    ANIMALS.iter().for_each(|name| fs::remove_file(file(&format!("{name}.svg"))).unwrap());
    fs::write(file("study.toml"), study("set = 2, blocks = 1")).unwrap();
    server.crash();
    listener.resume(&server).await;
    assert_eq!(addresses(listener.view()), shown);
    let at_once = thread::scope(|scope| {
        let gets = shown.iter().cycle().take(24).map(|address| scope.spawn(|| server.get(address)));
        Vec::from_iter(Vec::from_iter(gets).into_iter().map(|get| get.join().unwrap()))
    });
    assert_eq!(at_once, [&served[..]; 6].concat());

    let researcher = Researcher::signed_in(&server);
    let replay = researcher.get(&researcher.link("/admin/study/test", "/admin/game/")).text;
    let places = Vec::from_iter(shown.iter().map(|address| replay.find(address).unwrap()));
    assert!(places.is_sorted(), "it is the listener's screen");
    assert!(ANIMALS.iter().all(|id| replay.contains(id)) && replay.contains("the round one"));

    if !on_postgres() {
        let copied = server.command().args(["backup", "--output", "copy.db"]).output().unwrap();
        assert!(copied.status.success());
        let copy = Server::spawn(server.folder.clone(), "sqlite:copy.db".into(), "");
        assert_eq!(copy.get(&shown[0]), served[0]);
    }
}

#[tokio::test]
async fn a_restart_decodes_and_writes_no_picture_again() {
    let mut server = serve_animals("pictures = '.', blocks = 1");
    // As though an earlier release had made something else of each file.
    let older = "UPDATE pictures SET media_type = 'older';
                 INSERT INTO pictures SELECT '0' || substr(digest, 1, 63), media_type, bytes FROM pictures;
                 UPDATE picture_sources SET digest = '0' || substr(digest, 1, 63)";
    sqlx::raw_sql(older).execute(&mut server.database().await).await.unwrap();
    server.crash();
    assert_eq!(server.column("SELECT media_type FROM pictures").await, ["older"; 8]);
    let (speaker, _listener) = enrol_pair(&server, "test", ["ann", "bob"]).await;
    assert!(addresses(speaker.view()).iter().all(|address| address.starts_with("/pictures/0")));
}

#[tokio::test]
async fn a_round_that_ran_out_is_replayed_and_accuracy_is_by_block() {
    let server = serve_animals("pictures = '.', set = 2, blocks = 2, round_seconds = 5");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bob"]).await;
    for round in 2..=4 {
        let target = target(&mut speaker, &mut listener, round).await;
        speaker.say("the round one").await.unwrap();
        let place = addresses(listener.view()).iter().position(|shown| *shown == target);
        listener.click(place.unwrap()).await.unwrap();
    }
    let researcher = Researcher::signed_in(&server);
    let game = researcher.link("/admin/study/test", "/admin/game/");
    let [first, last] = [1, 4].map(|round| researcher.get(&format!("{game}?round={round}")).text);
    assert!(first.contains("The time ran out.") && !first.contains("✓ Target"));
    assert!(last.contains("Round 4: block 2") && last.contains("✓ Target"));
    let page = researcher.get("/admin/study/test").text;
    for cell in [r#""Block 1"><b>50%"#, r#""Block 2"><b>100%"#] {
        assert!(page.contains(cell), "{cell} in {page}");
    }
    assert!(!page.contains(">Far<"));
}

#[tokio::test]
async fn visitors_play_the_figures_with_those_who_chose_them() {
    let server = Server::start("--feedback-ms 0");
    let stranger = |figures| Entry::Stranger { language: "zh".parse().unwrap(), figures };
    let mut for_colours = Client::new(&server, stranger(false)).await;
    for_colours.next().await;
    let mut first = Client::new(&server, stranger(true)).await;
    assert!(matches!(first.next().await, ServerFrame::Waiting { model_at: Some(_), .. }));
    let mut second = Client::new(&server, stranger(true)).await;
    for round in 1..=24 {
        let (speaker, listener) = match (round - 1) / 6 % 2 {
            0 => (&mut first, &mut second),
            _ => (&mut second, &mut first),
        };
        target(speaker, listener, round).await;
        speaker.say("跪着的人").await.unwrap();
        listener.click(5).await.unwrap();
    }
    first.until(|view, _| view.summary.is_some()).await;
    assert_eq!(first.view().summary.as_ref().unwrap().blocks.len(), 4);

    let figure = format!("http://{}{}", server.address, addresses(first.view())[0]);
    let response = ureq::get(figure).call().unwrap();
    for (name, part) in [
        ("content-type", "image/svg+xml"),
        ("cache-control", "immutable"),
        ("x-content-type-options", "nosniff"),
        ("content-security-policy", "default-src 'none'"),
    ] {
        assert!(response.headers()[name].to_str().unwrap().contains(part), "{name}");
    }
    for missing in ["A", &"0".repeat(64)] {
        assert_eq!(server.get(&format!("/pictures/{missing}")).0, 404);
    }

    let invitation = "0123456789abcdef0123456789abcdef";
    let page = server.get(&format!("/join/{invitation}?figures=true")).1;
    assert!(page.contains(r#""task":"reference""#) && page.contains(r#""figures":true"#));
    let friend = |figures| Entry::Friend {
        language: "en".parse().unwrap(),
        part: Part::Turns,
        invitation: invitation.into(),
        figures,
    };
    let mut host = Client::new(&server, friend(true)).await;
    host.next().await;
    let mut guest = Client::new(&server, friend(false)).await;
    guest.round(1).await;
    assert_eq!(addresses(guest.view()).len(), 6, "the host's wishes hold");
}
