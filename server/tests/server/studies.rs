use deixis_protocol::{
    Action, Closure, Exit, Part, Partners, Refusal, ServerFrame, Stage, Step, Trace,
};
use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn the_exit_link_comes_only_in_the_last_frame_and_outlives_a_crash() {
    let mut server = serve_study("", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    assert_eq!((speaker.view().partner, speaker.view().shows_belief), (None, false));
    listener.step(Step::Survey { answers: Vec::new() }).await;
    assert_eq!(listener.answer().await, Err(Refusal::WrongStep));
    win(&mut speaker, &mut listener, 1, "green").await;
    speaker.round(2).await;

    server.crash();
    let (mut speaker, mut listener) = (speaker.again(&server).await, listener.again(&server).await);
    win(&mut speaker, &mut listener, 2, "blue").await;
    let farewell = listener.farewell().await;
    assert_eq!(
        (farewell.exit, farewell.pay.as_deref(), farewell.partners),
        (Exit::Completed, Some("2.10 USD"), Some(Partners::People))
    );
    let (last, earlier) = listener.received.split_last().unwrap();
    assert!(last.contains("platform.test/done") && !earlier.concat().contains("platform.test"));
    let (_, page) = server.get("/study/test?PROLIFIC_PID=ann");
    assert!(
        !page.contains("platform.test") && !page.contains("study-language"),
        "nor does the page hold links or answers"
    );

    server.crash();
    assert_eq!(listener.again(&server).await.farewell().await, farewell);
}

#[tokio::test]
async fn ninety_at_once_get_one_seat_each() {
    let server = serve_study("", "");
    let _seated = join_all(
        (0..90).map(async |number| Client::enrol(&server, "test", &format!("w{number}")).await),
    )
    .await;
    let sql = "SELECT count(*) || ' ' || count(DISTINCT player) || ' ' || count(DISTINCT game_id) FROM tenures";
    assert_eq!(server.column(sql).await, ["90 90 45"]);
}

#[tokio::test]
async fn the_model_takes_over_from_a_dropped_partner_and_the_corpus_says_so() {
    let server = serve_study("limits = { away_seconds = 5, when_partner_lost = 'model' }", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    let (token, entry) = (speaker.token.clone(), speaker.entry.clone());
    drop(speaker);
    listener.until(|view, _| view.notice.is_some()).await;
    listener.until(|view, chat| view.round == 2 && chat.len() == 1).await;
    listener.click(0).await.unwrap();
    let stayed = listener.farewell().await;
    assert_eq!((stayed.exit, stayed.partners), (Exit::Completed, Some(Partners::Both)));
    let dropped = Client::greet(&server, token, entry).await.farewell().await;
    assert_eq!((dropped.exit, dropped.pay.as_deref()), (Exit::TimedOut, Some("1.05 USD")));

    assert_eq!(
        server.column("SELECT from_round || ' ' || cause FROM tenures WHERE kind = 'model'").await,
        ["2 away"]
    );
    assert!(
        server.export("--with-model").0.is_empty(),
        "a stand-in is not pooled with the assigned model"
    );
    let (rows, _) = server.export("--seats stand-in");
    assert!(
        rows[0]["speakerKind"] == "human" && rows[1]["speakerKind"].starts_with("model:stand-in:"),
        "{rows:?}"
    );
}

#[tokio::test]
async fn a_stand_in_is_stored_apart_from_an_assigned_model() {
    let server = serve_study("limits = { waiting_seconds = 1, when_unmatched = 'model' }
        treatment = [{ name = 'people' }, { name = 'model', speaker = 'model', show_score = true }]", "");
    let sql = "SELECT DISTINCT treatment || ' ' || unmatched || ' '
                   || CAST(settings LIKE '%\"show_belief\":true%' AS INTEGER)
               FROM study_games JOIN games ON id = game_id ORDER BY 1";
    // A stand-in's game fills no cell, so until the model's cell has one, a coin decides.
    let mut seated = Vec::new();
    while server.column(sql).await.len() < 2 && seated.len() < 30 {
        seated.push(Client::enrol(&server, "test", &format!("p{}", seated.len())).await);
    }
    assert_eq!(server.column(sql).await, ["model 0 1", "people 1 0"]);
}

#[tokio::test]
async fn a_report_parts_the_players_and_traces_become_flags() {
    let server = serve_study("", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let trace = Some(Trace {
        shown_at: 10,
        first_key_at: Some(20),
        acted_at: 30,
        pasted: true,
        lost_focus: true,
    });
    speaker
        .act(|id, round| Action::Say { id, round, text: "As a language model".into(), trace })
        .await
        .unwrap();
    listener.act(|id, _| Action::Report { id, text: "a chatbot".into() }).await.unwrap();
    assert_eq!(
        [speaker.farewell().await.exit, listener.farewell().await.exit],
        [Exit::Reported; 2]
    );
    assert_eq!(server.column("SELECT text FROM reports").await, ["a chatbot"]);
    assert_eq!(
        server.column("SELECT flag FROM flags ORDER BY flag").await,
        ["lost_focus", "pasted"]
    );
    assert!(server.column("SELECT trace FROM messages").await[0].contains(r#""first_key_at":20"#));
}

#[tokio::test]
async fn an_idle_player_is_warned_and_their_partner_requeued() {
    let server = serve_study("limits = { idle_seconds = 4, when_partner_lost = 'requeue' }", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    speaker.until(|view, _| view.notice.is_some()).await;
    assert_eq!(speaker.farewell().await.exit, Exit::TimedOut);
    assert!(matches!(listener.stage().await, Stage::Waiting { requeued: true, .. }));
    let (again, newcomer) =
        tokio::join!(listener.proceed(""), Client::enrol(&server, "test", "cy"));
    assert!(again.is_none() && listener.view().role() != newcomer.view().role());
}

#[tokio::test]
async fn a_server_with_studies_explains_bad_links_and_hides_the_demo_unless_asked() {
    let server = serve_study("", "");
    for (path, status, title) in [
        ("/study/test", 400, "missing your ID"),
        ("/study/test?PROLIFIC_PID=a&PROLIFIC_PID=b", 400, "more than one ID"),
        ("/study/other?PROLIFIC_PID=a", 404, "nothing at this address"),
        ("/study/test.pilot?PROLIFIC_PID=a", 404, "nothing at this address"),
        ("/play?way=model", 404, "nothing at this address"),
        ("/", 200, "runs studies"),
    ] {
        let (got, page) = server.get(path);
        assert!(got == status && page.contains(&format!("{title}</h1>")), "{path}: {got}");
    }
    let closed = |reason| ServerFrame::Closed { reason };
    assert_eq!(
        Client::new(&server, with_model("en", Part::Turns)).await.next().await,
        closed(Closure::NotOffered)
    );
    assert_eq!(
        Client::new(&server, link("test", "")).await.next().await,
        closed(Closure::BadHello)
    );
    assert!(serve_study("", "--demo").get("/").1.contains("way=stranger"));
}

#[tokio::test]
async fn a_quiet_socket_hears_from_the_server() {
    let server = serve_study("", "");
    let mut reader = Client::new(&server, link("test", "ann")).await;
    reader.stage().await;
    assert_eq!(reader.next().await, ServerFrame::Beat);
    assert!(
        server.column("SELECT value FROM platform_ids").await.is_empty(),
        "nothing is stored before consent"
    );
}
