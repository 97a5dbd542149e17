use deixis_protocol::{Part, Phase, Role};

use crate::support::*;

#[tokio::test]
async fn told_only_hi_the_model_asks_once_and_then_clicks() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    for (language, greeting, question) in
        [("en", "hi", "Which colour is the target?"), ("zh", "你好", "目标是什么颜色？")]
    {
        let mut speaker = Client::new(&server, with_model(language, Part::Speaker)).await;
        speaker.round(1).await;
        speaker.say(greeting).await.unwrap();
        speaker.lines(2).await;
        assert_eq!(
            (speaker.chat[1].role, speaker.chat[1].text.as_str()),
            (Role::Listener, question)
        );
        speaker.say(greeting).await.unwrap();
        speaker.until(|view, _| matches!(view.phase, Phase::Over { .. })).await;
        assert_eq!(speaker.chat.len(), 3);
    }
}

#[tokio::test]
async fn asked_again_the_model_describes_the_target_differently() {
    let server = Server::start("--pace instant");
    let mut listener = Client::new(&server, with_model("en", Part::Listener)).await;
    for asked in 0..3 {
        listener.lines(2 * asked + 1).await;
        listener.say("which one?").await.unwrap();
    }
    let said = [0, 2, 4].map(|index| &listener.chat[index].text);
    assert!(said[0] != said[1] && said[0] != said[2] && said[1] != said[2], "{said:?}");
}

#[tokio::test]
async fn the_model_picks_up_its_turn_after_a_crash() {
    let mut server = Server::start("--pace instant --feedback-ms 0");
    let mut listener = Client::new(&server, with_model("zh", Part::Listener)).await;
    listener.lines(1).await;
    server.crash();
    let mut listener = listener.again(&server).await;
    listener.lines(1).await;
    listener.click(0).await.unwrap();
    listener.until(|view, chat| view.round == 2 && chat.len() == 1).await;
}

#[tokio::test]
async fn the_model_clicks_the_colour_that_it_believes_in() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    for _ in 0..5 {
        let mut speaker = Client::new(&server, with_model("en", Part::Speaker)).await;
        speaker.round(1).await;
        speaker.say("hi").await.unwrap();
        speaker.lines(2).await;
        speaker.say("the bright green one").await.unwrap();
        speaker.until(|view, _| matches!(view.phase, Phase::Over { .. })).await;
        let Phase::Over { feedback: Some(feedback), .. } = speaker.view().phase else {
            unreachable!()
        };

        let line = serde_json::json!({ "language": "en", "colors": speaker.view().colors, "messages": ["hi", "the bright green one"] });
        let answer: serde_json::Value =
            serde_json::from_str(&crate::commands::pipe("listen", &line.to_string()).0).unwrap();
        let shares = [0, 1, 2].map(|place| answer["probabilities"][place].as_f64().unwrap());
        assert!(
            shares.iter().all(|share| *share <= shares[feedback.clicked.unwrap()] + 1e-4),
            "{shares:?} {feedback:?}"
        );
    }
}
