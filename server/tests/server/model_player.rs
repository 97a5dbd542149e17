use deixis_protocol::{Part, Phase, Role};
use serde_json::{Value, json};

use crate::{commands::pipe, support::*};

/// Sends a message, and gives the model's answer, or `None` if it clicks.
async fn exchange(player: &mut Client, text: &str) -> Option<String> {
    let before = player.chat.len();
    player.say(text).await.unwrap();
    let is_over = |phase: &Phase| matches!(phase, Phase::Over { .. });
    player.until(|view, chat| chat.len() > before + 1 || is_over(&view.phase)).await;
    player.chat.get(before + 1).map(|line| line.text.clone())
}

async fn clicked(speaker: &mut Client) -> usize {
    speaker.until(|view, _| matches!(view.phase, Phase::Over { .. })).await;
    let Phase::Over { feedback: Some(feedback), .. } = speaker.view().phase else { unreachable!() };
    feedback.clicked.unwrap()
}

/// What `deixis listen` makes of the round so far.
fn belief(player: &Client) -> [f64; 3] {
    let messages = player.chat.iter().map(|line| json!({ "role": line.role, "text": line.text }));
    let messages = Vec::from_iter(messages);
    let line = json!({ "language": "en", "colors": player.view().colors, "messages": messages });
    let answer: Value = serde_json::from_str(&pipe("listen", &line.to_string()).0).unwrap();
    serde_json::from_value(answer["probabilities"].clone()).unwrap()
}

#[tokio::test]
async fn told_only_hi_the_model_asks_twice_and_says_so_before_it_guesses() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    for (language, greeting, question, warning) in [
        ("en", "hi", "Which colour is the target?", "I can’t tell, so I’m guessing."),
        ("zh", "你好", "目标是什么颜色？", "我分不出来，只好猜一个。"),
    ] {
        let mut speaker = Client::new(&server, with_model(language, Part::Speaker)).await;
        speaker.round(1).await;
        for answer in [question, question, warning] {
            assert_eq!(exchange(&mut speaker, greeting).await.as_deref(), Some(answer));
        }
        clicked(&mut speaker).await;
        assert_eq!(speaker.chat.last().unwrap().role, Role::Listener);
    }
}

#[tokio::test]
async fn the_model_waits_when_asked_to_and_says_that_places_differ() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    let mut speaker = Client::new(&server, with_model("en", Part::Speaker)).await;
    speaker.round(1).await;
    let places = exchange(&mut speaker, "the left one").await.unwrap();
    assert!(places.contains("different places"), "{places}");
    assert_eq!(exchange(&mut speaker, "hang on").await.as_deref(), Some("Take your time."));

    let mut listener = Client::new(&server, with_model("en", Part::Listener)).await;
    listener.lines(1).await;
    let places = exchange(&mut listener, "the left one?").await.unwrap();
    assert!(places.starts_with("our places differ"), "{places}");
    let answer = exchange(&mut listener, "is it green?").await.unwrap();
    assert!(answer.starts_with("yes") || answer.starts_with("no, "), "{answer}");
    assert_eq!(exchange(&mut listener, "thanks").await.as_deref(), Some("you're welcome"));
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
async fn torn_between_two_colours_the_model_asks_and_clicks_as_it_then_believes() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    let mut asked = 0;
    // A vague word leaves it torn in about a quarter of rounds.
    for text in ["green", "blue", "purple", "dull", "not pink"].into_iter().cycle().take(200) {
        let mut speaker = Client::new(&server, with_model("en", Part::Speaker)).await;
        speaker.round(1).await;
        let answer = exchange(&mut speaker, text).await;
        if !answer.is_some_and(|text| text.starts_with("Is it ") && text.contains(", or ")) {
            continue;
        }
        if exchange(&mut speaker, "the second").await.is_none() {
            let (place, shares) = (clicked(&mut speaker).await, belief(&speaker));
            assert!(shares[place] > 0.59, "{:?}: {place} of {shares:?}", speaker.chat);
            asked += 1;
        }
        if asked == 3 {
            return;
        }
    }
    panic!("it asked and then clicked in only {asked} rounds");
}
