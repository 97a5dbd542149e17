//! What the dashboard tells of a study as it changes.

use deixis_protocol::{Action, Stage, Step};

use crate::support::*;

const STUDY: &str = "/admin/study/test";

#[tokio::test]
async fn a_visitor_counts_once_through_restarts_and_by_their_last_outcome() {
    let mut server = serve_study("", "");
    let counts = |server: &Server| {
        let page = Researcher::signed_in(server).get(STUDY).text;
        ["Arrived", "no consent", "Consented"].map(|name| {
            let (_, rest) = page.split_once(&format!("<span>{name}</span>")).unwrap();
            rest.split_once(r#"class="figure">"#).unwrap().1[..1].to_owned()
        })
    };
    let mut visitor = Client::new(&server, link("test", "ann")).await;
    visitor.stage().await;
    for _ in 0..2 {
        visitor.step(Step::Decline).await;
        visitor.farewell().await;
        assert_eq!(counts(&server), ["1", "1", "0"]);
        server.crash();
        visitor.resume(&server).await;
    }
    let mut elsewhere = Client::new(&server, link("test", "ann")).await;
    elsewhere.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;
    assert_eq!(counts(&server), ["1", "0", "1"]);
}

#[tokio::test]
async fn open_pages_follow_the_intake_and_a_games_end() {
    let server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let (mut speaker, _listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let game = researcher.link(STUDY, "/admin/game/").replace("/admin/game/", "");
    let mut study = researcher.watch("/admin/live?study=test").await.unwrap();
    let mut game = researcher.watch(&format!("/admin/live?game={game}")).await.unwrap();
    assert!(study.next().await.unwrap().contains("Intake is open"));
    assert!(game.next().await.unwrap().contains("End this game"));

    speaker.act(|id, _| Action::Leave { id }).await.unwrap();
    researcher.post(&format!("{STUDY}/door"), &[("value", "closed")]);
    let ended = game.next().await.unwrap();
    assert!(ended.contains("Player left") && !ended.contains("End this game"));
    while !study.next().await.unwrap().contains("Intake is closed") {}
    assert!(researcher.get(STUDY).text.contains(r#"data-label="State">Player left"#));
}

#[tokio::test]
async fn a_studys_data_card_counts_no_other_study() {
    let server = serve_study("", "--demo");
    pair(&server).await;
    let card = Researcher::signed_in(&server).get(&format!("{STUDY}/download?format=card")).text;
    assert!(
        !card.contains("another study")
            && server.export("--study test").1.contains("another study")
    );
}
