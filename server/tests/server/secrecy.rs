//! Nothing that a listener receives before the click may depend on the target.

use deixis_protocol::{Action, ClientFrame, Part, Phase};
use serde_json::{Value, json};

use crate::support::*;

/// Each frame must equal, field for field, one built from what the listener may know.
#[tokio::test]
async fn a_listeners_frames_hold_no_trace_of_the_target() {
    const ROUNDS: usize = 45;
    let server = Server::start(&format!("--rounds {ROUNDS} --feedback-ms 0"));
    let (mut speaker, mut listener) = pair(&server).await;
    let (mut score, mut targets) = (0, Vec::new());
    for round in 1..=ROUNDS {
        speaker.round(round).await;
        listener.round(round).await;
        let opening = listener.received.len() - 1;
        speaker.send(ClientFrame::Action(Action::Typing)).await;
        speaker.say("green").await.unwrap();
        speaker
            .until(|view, _| matches!(view.phase, Phase::Describing { belief: Some(_), .. }))
            .await;
        let refused = listener
            .act(|_, round| Action::Click { id: "no".into(), round, place: 7, trace: None })
            .await;
        assert!(refused.is_err());
        let mut received = listener.received[opening..].to_vec();
        listener = listener.again(&server).await;
        listener.lines(1).await;
        received.extend(listener.received.clone());

        let view = json!({
            "round": round, "rounds": ROUNDS, "score": score, "partner": "person", "agent": null, "shows_belief": true,
            "colors": listener.view().colors, "phase": { "name": "guessing" }, "notice": null, "summary": null,
        });
        let allowed = [
            json!({ "type": "seated", "view": view, "chat": [] }),
            json!({ "type": "view", "view": view }),
            json!({ "type": "typing" }),
            json!({ "type": "beat" }),
            json!({ "type": "said", "round": round, "number": 1, "role": "speaker", "text": "green" }),
            json!({ "type": "refused", "id": "no", "reason": "malformed" }),
            json!({ "type": "seated", "view": view, "chat": [{ "round": round, "number": 1, "role": "speaker", "text": "green" }] }),
        ];
        assert!(received.len() >= 5);
        for text in received {
            let mut frame: Value = serde_json::from_str(&text).unwrap();
            frame.as_object_mut().unwrap().remove("now");
            assert!(allowed.contains(&frame), "{text}");
        }

        let Phase::Describing { target, .. } = speaker.view().phase else { unreachable!() };
        let place = listener
            .view()
            .colors
            .unwrap()
            .iter()
            .position(|&colour| colour == speaker.view().colors.unwrap()[target])
            .unwrap();
        targets.push(place);
        score += usize::from(place == 0);
        listener.click(0).await.unwrap();
    }
    // The one free field is the order of the colours. A fair shuffle fails this once in 27 million runs.
    assert!((0..3).all(|place| targets.contains(&place)), "{targets:?}");
}

#[tokio::test]
async fn a_listeners_page_is_the_same_with_or_without_a_game() {
    let server = Server::start("");
    let invitation = "0123456789abcdef0123456789abcdef";
    let paths = [
        "/".into(),
        format!("/join/{invitation}?lang=en&part=listener"),
        format!("/play/{invitation}?way=friend"),
    ];
    let before = paths.each_ref().map(|path: &String| server.get(path));
    assert!(before.iter().all(|(status, _)| *status == 200));

    let entry = |part| deixis_protocol::Entry::Friend {
        language: "en".parse().unwrap(),
        part,
        invitation: invitation.into(),
        figures: false,
    };
    let mut speaker = Client::new(&server, entry(Part::Speaker)).await;
    speaker.next().await;
    let _listener = Client::new(&server, entry(Part::Listener)).await;
    speaker.round(1).await;
    speaker.say("green").await.unwrap();
    assert_eq!(paths.map(|path| server.get(&path)), before);
}
