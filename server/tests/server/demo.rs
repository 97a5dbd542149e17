use std::collections::HashMap;

use deixis_model::Language;
use deixis_protocol::{
    Action, ClientFrame, Closure, Entry, Notice, Outcome, Part, Phase, PlayerKind, Refusal,
    ServerFrame,
};
use futures_util::future::join_all;
use sqlx::Executor;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

fn stranger(language: &str) -> Entry {
    Entry::Stranger { language: language.parse().unwrap(), figures: false }
}

async fn closure(client: &mut Client) -> Closure {
    client
        .find(|frame| if let ServerFrame::Closed { reason } = frame { Some(reason) } else { None })
        .await
}

#[tokio::test]
async fn every_description_is_scored_and_stored_with_the_models_version() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    assert_eq!(speaker.view().rounds, 10);
    listener.say("ready").await.unwrap();
    for text in ["green", "🙂", "蓝色 zzyzx"] {
        speaker.say(text).await.unwrap();
    }
    listener.click(0).await.unwrap();
    let scored = |phase| matches!(phase, Phase::Over { feedback: Some(feedback), .. } if feedback.belief.is_some());
    listener.until(|view, _| scored(view.phase)).await;
    listener.round(2).await;

    let sql = "SELECT number, model FROM scores ORDER BY number";
    let scores: Vec<(i64, String)> =
        sqlx::query_as(sql).fetch_all(&mut server.database().await).await.unwrap();
    assert_eq!(scores.iter().map(|(number, _)| *number).collect::<Vec<_>>(), [2, 3, 4]);
    assert!(scores.iter().all(|(_, model)| !model.is_empty() && *model == scores[0].1));
}

#[tokio::test]
async fn bad_frames_are_refused_and_the_game_goes_on() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    for junk in [
        Message::text("{"),
        Message::text(r#"{"type":"say","id":"a"}"#),
        Message::binary(vec![0xff]),
    ] {
        speaker.send_raw(junk).await;
        assert_eq!(speaker.answer().await, Err(Refusal::Malformed));
    }
    assert_eq!(speaker.say(&"a".repeat(501)).await, Err(Refusal::TooLong));
    assert_eq!(speaker.say("  ").await, Err(Refusal::Empty));
    assert_eq!(listener.click(0).await, Err(Refusal::NotDescribed));
    speaker.say("green").await.unwrap();
    assert_eq!(listener.click(0).await, Ok(()));
}

#[tokio::test]
async fn a_bad_hello_is_told_why() {
    let server = Server::start("");
    let mut future = Client::connect(&server, String::new(), stranger("en")).await;
    future.send_raw(r#"{"type":"hello","protocol":2}"#.into()).await;
    assert_eq!(closure(&mut future).await, Closure::WrongProtocol);
    let mut guessable = Client::greet(&server, "1234".into(), stranger("en")).await;
    assert_eq!(closure(&mut guessable).await, Closure::BadHello);
    assert_eq!(closure(&mut Client::new(&server, stranger("sw")).await).await, Closure::NotOffered);
}

#[tokio::test]
async fn the_newest_tab_resumes_the_round_and_the_older_is_told() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    speaker.say("green").await.unwrap();
    let mut second_tab = listener.again(&server).await;
    second_tab.lines(1).await;
    assert_eq!(second_tab.view(), listener.view());
    assert_eq!(closure(&mut listener).await, Closure::Replaced);
    assert_eq!(second_tab.click(0).await, Ok(()));
}

#[tokio::test]
async fn a_player_sees_the_partner_type_drop_return_and_leave() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    listener.send(ClientFrame::Action(Action::Typing)).await;
    speaker.find(|frame| (frame == ServerFrame::Typing).then_some(())).await;
    let (token, entry) = (listener.token.clone(), listener.entry.clone());
    drop(listener);
    speaker.until(|view, _| matches!(view.notice, Some(Notice::PartnerAway { .. }))).await;
    let mut listener = Client::greet(&server, token, entry).await;
    speaker.until(|view, _| view.notice.is_none()).await;
    listener.act(|id, _| Action::Leave { id }).await.unwrap();
    speaker
        .until(|view, _| {
            view.summary.as_ref().is_some_and(|summary| summary.outcome == Outcome::PartnerLeft)
        })
        .await;
}

#[tokio::test]
async fn a_game_outlives_a_crash_and_a_resent_message_is_not_doubled() {
    let mut server = Server::start("--feedback-ms 0");
    let (mut speaker, mut listener) = pair(&server).await;
    speaker.say("green").await.unwrap();
    listener.click(1).await.unwrap();
    speaker.round(2).await;
    let blue =
        |_, round| Action::Say { id: "once".into(), round, text: "blue".into(), trace: None };
    speaker.act(blue).await.unwrap();
    speaker.until(|view, _| matches!(view.phase, Phase::Describing { belief: Some(_), .. })).await;

    server.crash();
    let mut resumed = speaker.again(&server).await;
    resumed.round(2).await;
    resumed.act(blue).await.unwrap();
    assert_eq!((resumed.view(), &resumed.chat), (speaker.view(), &speaker.chat));
}

#[tokio::test]
async fn what_the_database_refuses_is_shown_to_nobody() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    let mut database = server.database().await;
    let [refuse, allow] = if on_postgres() {
        [
            "ALTER TABLE message_texts ADD CONSTRAINT no CHECK (false)",
            "ALTER TABLE message_texts DROP CONSTRAINT no",
        ]
    } else {
        [
            "CREATE TRIGGER no BEFORE INSERT ON message_texts BEGIN SELECT RAISE(ABORT, 'no'); END",
            "DROP TRIGGER no",
        ]
    };
    database.execute(refuse).await.unwrap();
    assert_eq!(speaker.say("lost").await, Err(Refusal::NotStored));
    database.execute(allow).await.unwrap();
    speaker.say("kept").await.unwrap();
    listener.lines(1).await;
    assert_eq!((listener.chat[0].number, listener.chat[0].text.as_str()), (1, "kept"));
}

#[tokio::test]
async fn a_game_rebuilds_after_its_text_is_erased() {
    let mut server = Server::start("");
    let (mut speaker, listener) = pair(&server).await;
    speaker.say("green").await.unwrap();
    server.database().await.execute("DELETE FROM message_texts").await.unwrap();
    server.crash();
    let mut listener = listener.again(&server).await;
    listener.lines(1).await;
    assert_eq!((listener.click(0).await, listener.chat[0].text.as_str()), (Ok(()), ""));
}

#[tokio::test]
async fn an_invitation_seats_two() {
    let server = Server::start("");
    let _playing = pair(&server).await;
    assert_eq!(
        closure(&mut Client::new(&server, with_friend(Part::Listener)).await).await,
        Closure::Taken
    );
}

#[tokio::test]
async fn a_crowd_of_strangers_is_paired_off_within_each_language() {
    let server = Server::start("");
    let arrive = async |index: usize| {
        let language = ["en", "zh"][index % 2];
        let mut client = Client::new(&server, stranger(language)).await;
        client.round(1).await;
        let mut colours = client.view().colors.unwrap().map(|colour| colour.hsl());
        colours.sort();
        (language, colours, client)
    };
    let mut games = HashMap::<_, usize>::new();
    for (language, colours, _) in join_all((0..40).map(arrive)).await {
        *games.entry((language, colours)).or_default() += 1;
    }
    assert_eq!(games.into_values().collect::<Vec<_>>(), [2; 20]);
}

#[tokio::test]
async fn a_stranger_who_waits_alone_can_take_the_model() {
    let server = Server::start("");
    let mut first_tab =
        Client::new(&server, Entry::Stranger { language: Language::chinese(), figures: false })
            .await;
    assert!(matches!(first_tab.next().await, ServerFrame::Waiting { model_at: Some(_), .. }));
    let mut second_tab = first_tab.again(&server).await;
    assert!(
        matches!(second_tab.next().await, ServerFrame::Waiting { .. }),
        "nobody is their own partner"
    );
    second_tab.send(ClientFrame::TakeModel).await;
    second_tab.round(1).await;
    assert_eq!(second_tab.view().partner, Some(PlayerKind::Model));
}

#[tokio::test]
async fn people_play_an_added_language_that_the_model_cannot_speak() {
    let server = Server::start_with(
        "--translation ur.ftl",
        &[("ur.ftl", "direction = rtl\ntitle = </script>کھیل\n")],
    );
    let (_, page) = server.get("/play?way=stranger&lang=ur");
    assert!(
        page.contains(r#"<html lang="ur" dir="rtl""#) && !page.contains("</script>کھیل"),
        "{page}"
    );
    assert!(server.log().contains("in ur, the demo shows"));
    assert_eq!(
        closure(&mut Client::new(&server, with_model("ur", Part::Turns)).await).await,
        Closure::NotOffered
    );

    let mut speaker = Client::new(&server, stranger("ur")).await;
    assert!(matches!(speaker.next().await, ServerFrame::Waiting { model_at: None, .. }));
    let mut listener = Client::new(&server, stranger("ur")).await;
    speaker.round(1).await;
    speaker.say("سبز").await.unwrap();
    listener.click(0).await.unwrap();
    let (rows, _) = server.export("");
    assert_eq!((rows[0]["language"].as_str(), rows[0]["contents"].as_str()), ("ur", "سبز"));
}
