use std::time::Duration;

use futures_util::{SinkExt, StreamExt, future::join_all};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async, tungstenite::client::IntoClientRequest,
};

use crate::support::*;

/// A phone or the projector.
struct Screen {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    view: Value,
    html: String,
}

impl Screen {
    /// `host` is the address that the browser believes it is on.
    async fn open(server: &Server, path: &str, host: &str, cookie: &str, number: usize) -> Self {
        let mut request =
            format!("ws://{}{path}/socket", server.address).into_client_request().unwrap();
        for (name, value) in
            [("host", host), ("origin", &format!("http://{host}")), ("cookie", cookie)]
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let mut screen = Self {
            socket: connect_async(request).await.unwrap().0,
            view: Value::Null,
            html: String::new(),
        };
        screen
            .socket
            .send(json!({ "token": format!("{number:032}") }).to_string().into())
            .await
            .unwrap();
        screen.next().await;
        screen
    }

    async fn phone(server: &Server, projector: &str, number: usize) -> Self {
        Self::open(server, projector.trim_start_matches("/admin"), &server.address, "", number)
            .await
    }

    async fn next(&mut self) -> Value {
        loop {
            let message = tokio::time::timeout(Duration::from_secs(60), self.socket.next())
                .await
                .unwrap()
                .unwrap()
                .unwrap();
            let Ok(frame) = serde_json::from_str::<Value>(message.to_text().unwrap()) else {
                continue;
            };
            if let Some(html) = frame["html"].as_str() {
                (self.view, self.html) = (frame["view"].clone(), html.into());
            }
            return frame;
        }
    }

    async fn until(&mut self, pointer: &str, wanted: impl Fn(&Value) -> bool) {
        while !self.view.pointer(pointer).is_some_and(&wanted) {
            self.next().await;
        }
    }

    /// Whether the move was taken.
    async fn play(&mut self, action: Value) -> bool {
        self.socket.send(action.to_string().into()).await.unwrap();
        loop {
            let frame = self.next().await;
            if frame["html"].is_null() {
                return frame["done"] == true;
            }
        }
    }
}

async fn open_stage(server: &Server, host: &str) -> (String, Screen) {
    let researcher = Researcher::signed_in(server);
    let path = researcher.post("/admin/stage", &[("value", "en")]).location;
    let projector = Screen::open(server, &path, host, &researcher.cookie, 0).await;
    (path, projector)
}

#[tokio::test]
async fn two_hundred_guests_finish_a_game_and_no_more_get_in() {
    let server = serve_study("", "");
    let (path, mut projector) = open_stage(&server, "hall.test:3000").await;
    assert!(
        projector.html.contains("<svg")
            && projector.html.contains(&format!("http://hall.test:3000{}", &path[6..]))
    );
    let join = async |number: usize| {
        let mut phone = Screen::phone(&server, &path, number).await;
        let joined = phone.play(json!({ "type": "join", "text": format!("guest {number}") })).await;
        (joined, phone)
    };
    let (joined, mut phones): (Vec<_>, Vec<_>) =
        join_all((0..200).map(join)).await.into_iter().unzip();
    assert!(joined.iter().all(|&joined| joined) && !join(200).await.0);

    let mut room_score = 0;
    for round in 1..=3 {
        assert!(projector.play(json!({ "type": "begin", "round": round })).await);
        let vote = async |(number, phone): (usize, &mut Screen)| {
            phone.until("/round/number", |number| number == round).await;
            assert!(phone.view["round"]["target"].is_null() && !phone.html.contains("target"));
            assert!(
                phone
                    .play(json!({ "type": "vote", "round": round, "place": number % 4 % 3 }))
                    .await
            );
        };
        join_all(phones.iter_mut().enumerate().map(vote)).await;
        projector.until("/round/number", |number| number == round).await;
        projector.until("/viewer/voted", |voted| voted == 200).await;
        assert!(
            projector.view["round"]["target"].is_null()
                && projector.view["round"]["reveal"].is_null()
                && !projector.html.contains("target")
        );
        projector.play(json!({ "type": "reveal" })).await;
        projector.until("/round/reveal/votes", |votes| *votes == json!([100, 50, 50])).await;
        room_score += usize::from(projector.view["round"]["target"] == 0);
    }
    projector.play(json!({ "type": "finish" })).await;
    for phone in &mut phones {
        phone.until("/leaders", Value::is_array).await;
        assert_eq!(phone.view["score"][0], room_score);
    }
    assert!(server.export("--seats people,model,stand-in").1.contains("0 games"));
}

#[tokio::test]
async fn only_the_volunteer_sees_the_target_and_the_stage_outlives_a_crash() {
    let mut server = serve_study("", "");
    let (path, mut projector) = open_stage(&server, &server.address).await;
    assert!(!projector.html.contains("<svg") && projector.html.contains("--listen 0.0.0.0"));
    let (mut ann, mut bo) =
        (Screen::phone(&server, &path, 1).await, Screen::phone(&server, &path, 2).await);
    assert!(ann.play(json!({ "type": "join", "text": "<Ann>" })).await);
    assert!(
        !bo.play(json!({ "type": "join", "text": "<ann>" })).await
            && bo.play(json!({ "type": "join", "text": "Bo" })).await
    );
    assert!(!bo.play(json!({ "type": "begin", "round": 1 })).await, "a guest is not the presenter");

    projector.play(json!({ "type": "begin", "round": 1, "speaker": 0 })).await;
    ann.until("/round/target", Value::is_number).await;
    let vote = json!({ "type": "vote", "round": 1, "place": ann.view["round"]["target"] });
    assert!(
        !bo.play(vote.clone()).await && !bo.play(json!({ "type": "say", "text": "red" })).await
    );
    assert!(
        ann.play(json!({ "type": "say", "text": "green" })).await && !ann.play(vote.clone()).await
    );
    projector.until("/round/messages/0", Value::is_string).await;
    assert!(projector.view["round"]["target"].is_null() && projector.html.contains("&lt;Ann&gt;"));

    server.crash();
    let mut bo = Screen::phone(&server, &path, 2).await;
    assert!(
        bo.view["viewer"]["name"] == "Bo"
            && bo.view["round"]["target"].is_null()
            && bo.play(vote).await
    );
}

#[tokio::test]
async fn a_chat_model_plays_the_room_and_gives_way_when_its_budget_is_spent() {
    let service = StandIn::start([r#"{"say":"sea"}"#, r#"{"choice":3}"#].map(Reply::Text));
    let flags = format!("--chat-models chat.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("chat.toml", &service.table("total_tokens = 220"))]);
    let researcher = Researcher::signed_in(&server);
    let open = |name| researcher.post("/admin/stage", &[("value", "en"), ("chat_model", name)]);
    assert_eq!(open("unknown").status, 409);
    let path = open("local").location;
    let mut projector = Screen::open(&server, &path, &server.address, &researcher.cookie, 0).await;
    assert!(projector.html.contains("local is a chat model"));
    assert!(projector.play(json!({ "type": "begin", "round": 1 })).await);
    projector.until("/round/messages/0", |text| text == "sea").await;
    assert!(!service.call(2).await.text().contains("target"));
    // It is refused until the model has chosen.
    while !projector.play(json!({ "type": "reveal" })).await {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    projector.until("/round/reveal/belief", |belief| *belief == json!([0.0, 0.0, 1.0])).await;

    assert!(projector.play(json!({ "type": "begin", "round": 2 })).await);
    projector.until("/gave_way", |gave_way| gave_way == true).await;
    assert!(projector.view["round"]["messages"][0].is_string() && service.calls().len() == 2);
    assert_eq!(server.column("SELECT prompt FROM chat_texts").await, [""; 0]);
}

#[tokio::test]
async fn the_model_learns_the_rooms_names_for_figures_whose_ids_no_phone_gets() {
    let mut server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let path = researcher.post("/admin/stage", &[("value", "en"), ("game", "figures")]).location;
    let mut beliefs = Vec::new();
    let mut names = std::collections::HashMap::new();
    for half in [1..=4, 5..=8] {
        let mut projector =
            Screen::open(&server, &path, &server.address, &researcher.cookie, 0).await;
        let (mut ann, mut bo) =
            (Screen::phone(&server, &path, 1).await, Screen::phone(&server, &path, 2).await);
        assert!(ann.play(json!({ "type": "join", "text": "Ann" })).await);
        assert!(bo.play(json!({ "type": "join", "text": "Bo" })).await);
        for round in half {
            assert!(projector.play(json!({ "type": "begin", "round": round, "speaker": 0 })).await);
            ann.until("/round/number", |number| number == round).await;
            let target = ann.view["round"]["target"].as_u64().unwrap() as usize;
            let picture = ann.view["round"]["pictures"][target].as_str().unwrap().to_owned();
            assert_eq!(server.get(&picture).0, 200);
            let fresh = ["zorp", "blick", "wug", "fendle"][names.len() % 4];
            let name = *names.entry(picture).or_insert(fresh);
            assert!(ann.play(json!({ "type": "say", "text": name })).await);
            assert!(bo.play(json!({ "type": "vote", "round": round, "place": target })).await);
            let sent = format!("{} {}", bo.view, bo.html);
            assert!(bo.view["round"]["target"].is_null() && !bo.html.contains("target"));
            assert!(('A'..='L').all(|id| !sent.contains(&format!("\"{id}\""))), "{sent}");
            assert!(projector.play(json!({ "type": "reveal" })).await);
            projector.until("/round/reveal", Value::is_object).await;
            beliefs.push(projector.view["round"]["reveal"]["belief"][target].as_f64().unwrap());
        }
        server.crash();
    }
    assert_eq!(beliefs[0], 0.25);
    assert!(beliefs[4..].iter().all(|&belief| belief > 0.9), "{beliefs:?}");
}

#[tokio::test]
async fn a_chat_model_that_sees_is_told_what_the_figures_were_called() {
    let service = StandIn::start(
        [r#"{"say":"the skater"}"#, r#"{"choice":4}"#, r#"{"say":"a monk"}"#, r#"{"choice":1}"#]
            .map(Reply::Text),
    );
    let flags = format!("--chat-models chat.toml --admin-secret {SECRET}");
    let server = Server::start_with(
        &flags,
        &[("chat.toml", &service.table("vision = true\ntotal_tokens = 500000"))],
    );
    let researcher = Researcher::signed_in(&server);
    let fields = [("value", "en"), ("game", "figures"), ("chat_model", "local")];
    let path = researcher.post("/admin/stage", &fields).location;
    let mut projector = Screen::open(&server, &path, &server.address, &researcher.cookie, 0).await;
    assert!(projector.play(json!({ "type": "begin", "round": 1 })).await);
    while !projector.play(json!({ "type": "reveal" })).await {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    projector.until("/round/reveal/belief", |belief| *belief == json!([0.0, 0.0, 0.0, 1.0])).await;
    assert!(projector.play(json!({ "type": "begin", "round": 2 })).await);
    assert!(service.call(3).await.text().contains("the skater"));
}
