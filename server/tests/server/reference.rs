//! Games other than the published one, from the link to the exit.

use deixis_protocol::{Action, ClientFrame, Exit, Phase, Refusal, Role, ServerFrame, Stage};

use crate::support::*;

fn serve(settings: &str, files: &[(&str, &str)]) -> Server {
    let study = study_file(settings).replace(
        "game = { rounds = 2, pause_seconds = 0 }",
        "task = 'reference'\ngame.pause_seconds = 0",
    );
    Server::start_with("--study study.toml", &[&[("study.toml", study.as_str())], files].concat())
}

/// A participant whose client says when it is ready, as the page does.
async fn enrol_confirming(server: &Server, id: &str) -> Client {
    let (token, entry) = (format!("{id:>32}"), link("test", id));
    let mut client = Client::connect(server, token.clone(), entry.clone()).await;
    client
        .send(ClientFrame::Hello { protocol: 1, token, entry, confirms: true, groups: true })
        .await;
    assert_eq!(client.proceed("").await, None);
    client
}

const RECORDING: &str =
    "game.trials = 'list.csv'\ntreatment = [{ name = 'solo', speaker = 'recording' }]";
const LIST: (&str, &str) =
    ("list.csv", "target,context,description\nA,A;B;C,\"a bird\nflying\"\nE,D;E,a seal\n");

#[tokio::test]
async fn a_recording_speaks_once_whatever_becomes_of_the_server() {
    let mut server = serve(RECORDING, &[LIST]);
    let mut listener = Client::enrol(&server, "test", "ann").await;
    listener.lines(2).await;
    server.crash();
    listener.resume(&server).await;
    assert_eq!(listener.say("which?").await, Err(Refusal::NotAllowed));
    listener.click(2).await.unwrap();
    listener.until(|view, chat| view.round == 2 && chat.len() == 1).await;
    assert_eq!(listener.click(2).await, Err(Refusal::Malformed), "this round has two places");
    listener.click(1).await.unwrap();
    let farewell = listener.farewell().await;
    assert_eq!((farewell.exit, farewell.partners), (Exit::Completed, None));
    let said = server.column("SELECT text FROM message_texts ORDER BY round, number").await;
    assert_eq!(said, ["a bird", "flying", "a seal"]);
}

#[tokio::test]
async fn a_levels_text_is_read_before_the_game_and_its_debrief_after() {
    let level = "factor.told.yes.text = { instructions = '*Be quick.*', debrief = '**Thanks.**' }";
    let server = serve(&format!("{RECORDING}\n{level}"), &[LIST]);
    let mut listener = enrol_confirming(&server, "ann").await;
    assert!(listener.view().briefing.as_ref().unwrap().contains("<em>Be quick.</em>"));
    assert_eq!(listener.click(0).await, Err(Refusal::NotDescribed));
    for action in [Action::Loaded { round: 2 }, Action::Briefed] {
        listener.send(ClientFrame::Action(action)).await;
    }
    for round in [1, 2] {
        listener.until(|view, chat| view.round == round && !chat.is_empty()).await;
        listener.click(0).await.unwrap();
    }
    listener.farewell().await;
    let ended = serde_json::from_str(listener.received.last().unwrap()).unwrap();
    let ServerFrame::Stage { stage: Stage::Ended(_), html: Some(html), .. } = ended else {
        panic!("{ended:?}")
    };
    assert!(html.contains("<strong>Thanks.</strong>"));
}

#[tokio::test]
async fn pictures_that_never_load_end_the_game_with_pay_and_no_blame_for_either() {
    let server = serve("game.set = 3\nlimits.away_seconds = 1", &[]);
    let (mut stuck, mut partner) =
        tokio::join!(enrol_confirming(&server, "ann"), Client::enrol(&server, "test", "bo"));
    assert!(matches!(partner.view().phase, Phase::Preparing { .. }));
    for (client, exit) in [(&mut stuck, Exit::TechnicalFailure), (&mut partner, Exit::PartnerLeft)]
    {
        let farewell = client.farewell().await;
        assert_eq!((farewell.exit, farewell.pay.as_deref()), (exit, Some("0.50 USD")));
    }
}

#[tokio::test]
async fn rounds_that_run_out_are_stored_and_the_game_is_completed() {
    let server = serve("game.set = 2\ngame.round_seconds = 1", &[]);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    assert_eq!(listener.view().role(), Role::Listener);
    assert_eq!(
        [speaker.farewell().await.exit, listener.farewell().await.exit],
        [Exit::Completed; 2]
    );
    assert_eq!(server.column("SELECT response FROM responses").await, [r#"{"clicked":null}"#; 2]);
}

#[tokio::test]
async fn the_model_keeps_to_the_chat_rules_over_listed_colours() {
    let settings = "game.trials = 'list.csv'
        game.chat = { speaker = 'one_message', listener = 'none' }
        treatment = [{ name = 'model', listener = 'model' }]";
    let trial = "#2040e0,#e02020;#2040e0;#20e040\n";
    let server = serve(settings, &[("list.csv", &format!("target,context\n{trial}{trial}"))]);
    let mut speaker = Client::enrol(&server, "test", "ann").await;
    speaker.say("blue").await.unwrap();
    speaker.round(2).await;
    assert_eq!(speaker.view().score, Some(1));
    speaker.say("hello there").await.unwrap();
    assert_eq!(speaker.farewell().await.exit, Exit::Completed);
    assert_eq!(server.column("SELECT text FROM message_texts").await.len(), 2, "it asked nothing");
}
