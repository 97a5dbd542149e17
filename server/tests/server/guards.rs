use deixis_protocol::{Closure, Exit, Part, Refusal, ServerFrame};
use futures_util::{SinkExt, StreamExt};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, Message, client::IntoClientRequest},
};

use crate::support::*;

/// Reads until the server has closed the connection.
async fn dropped(client: &mut Client) {
    let closed = async { while let Some(Ok(_)) = client.socket.next().await {} };
    tokio::time::timeout(std::time::Duration::from_secs(60), closed).await.unwrap();
}

fn scrape(server: &Server, secret: &str) -> Result<String, ureq::Error> {
    let request = ureq::get(format!("http://{}/metrics", server.address));
    request.header("authorization", format!("Bearer {secret}")).call()?.body_mut().read_to_string()
}

#[tokio::test]
async fn a_client_that_floods_or_sends_too_much_is_dropped_and_can_come_back() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    while listener.socket.send(Message::Pong(Default::default())).await.is_ok() {}
    speaker.say("green").await.unwrap();
    listener.resume(&server).await;
    _ = listener.socket.send(Message::text("a".repeat(300_000))).await;
    dropped(&mut listener).await;
    listener.resume(&server).await;
    assert_eq!((listener.click(0).await, listener.chat.len()), (Ok(()), 1));
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped_and_holds_up_nobody() {
    let server = Server::start("");
    let (mut speaker, mut listener) = pair(&server).await;
    // Each is refused with its own id, which fills the buffers between the two ends.
    let bulky = Message::text(json!({ "id": "a".repeat(200_000) }).to_string());
    let stuffing = async { while listener.socket.send(bulky.clone()).await.is_ok() {} };
    let playing = async {
        while speaker.view().notice.is_none() {
            speaker.say("green").await.unwrap();
            tokio::time::sleep(std::time::Duration::from_millis(500)).await;
        }
    };
    tokio::join!(stuffing, playing);
    listener.resume(&server).await;
    assert_eq!(listener.chat, speaker.chat);
}

#[tokio::test]
async fn sockets_are_limited_by_address_and_only_a_trusted_proxy_names_one() {
    rlimit::increase_nofile_limit(8192).unwrap();
    for (flags, is_believed) in [("", false), ("--trusted-proxy 127.0.0.1", true)] {
        let server = Server::start(flags);
        let open = async |address: &str| {
            let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
            request.headers_mut().insert("x-forwarded-for", address.parse().unwrap());
            let (mut socket, _) = connect_async(request).await?;
            let (token, entry) = (
                format!("{:032x}", rand::random::<u128>()),
                json!({ "way": "friend", "language": "en", "part": "turns", "invitation": format!("{}", rand::random::<u64>()) }),
            );
            socket
                .send(
                    json!({ "type": "hello", "protocol": 1, "token": token, "entry": entry })
                        .to_string()
                        .into(),
                )
                .await?;
            Ok::<_, Error>(socket)
        };
        let mut hall = Vec::new();
        for _ in 0..2000 {
            hall.push(open("192.0.2.1").await.unwrap());
        }
        assert!(
            matches!(open("192.0.2.1").await, Err(Error::Http(refusal)) if refusal.status() == 429)
        );
        assert_eq!(open("192.0.2.2").await.is_ok(), is_believed);
    }
}

#[tokio::test]
async fn a_full_server_turns_newcomers_away_politely_and_keeps_its_players() {
    let server = serve_study("", "--demo --max-players 2");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let farewell = Client::new(&server, link("test", "cy")).await.farewell().await;
    assert_eq!((farewell.exit, farewell.link.is_some()), (Exit::StudyFull, true));
    let dashboard = Researcher::signed_in(&server).get("/admin/study/test").text;
    assert!(dashboard.contains("the server was at its limit: 1."));
    let mut visitor = Client::new(&server, with_model("en", Part::Turns)).await;
    assert_eq!(visitor.next().await, ServerFrame::Closed { reason: Closure::Full });
    listener.resume(&server).await;
    win(&mut speaker, &mut listener, 1, "green").await;
}

#[tokio::test]
async fn the_fullest_log_is_json_and_holds_no_token_text_or_platform_id() {
    let server = serve_study("", "DEIXIS_LOG=trace DEIXIS_LOG_FORMAT=json");
    server.get("/study/test?PROLIFIC_PID=annabel");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["annabel", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "viridian").await;
    assert!(scrape(&server, SECRET).unwrap().contains("deixis_messages_total 1\n"));
    assert!(matches!(scrape(&server, "a guess"), Err(ureq::Error::StatusCode(401))));

    let log = server.log();
    let (whole_lines, _) = log.rsplit_once('\n').unwrap();
    assert!(
        whole_lines
            .lines()
            .all(|line| serde_json::from_str::<Value>(line).unwrap()["level"].is_string())
    );
    for secret in [&speaker.token, "annabel", "viridian", SECRET] {
        assert!(!log.contains(secret) && !log.contains(&hex::encode(secret)), "{secret}");
    }
}

#[test]
fn every_answer_has_the_security_headers() {
    let server = Server::start("");
    for path in ["/", "/admin", "/playground", "/api/context", "/absent"] {
        let request = ureq::get(format!("http://{}{path}", server.address));
        let response = request.config().http_status_as_error(false).build().call().unwrap();
        let header = |name| response.headers()[name].to_str().unwrap();
        assert!(
            header("content-security-policy").contains("script-src 'self' 'wasm-unsafe-eval';")
        );
        assert_eq!(
            [header("x-content-type-options"), header("x-frame-options")],
            ["nosniff", "DENY"]
        );
    }
}

fn any_frame() -> impl Strategy<Value = Message> {
    let number = prop_oneof![4 => 0..4_u64, 1 => any::<u64>()];
    let kind = prop::sample::select(
        &["say", "say", "click", "click", "judge", "next", "typing", "take_model", "step", "hello"]
            [..],
    );
    let step = prop::sample::select(
        &["consent", "practised", "quiz", "vision", "here", "survey", "recover"][..],
    );
    let shaped = (kind, step, "[a-d]{0,3}", number.clone(), number, "(?s).{0,9}").prop_map(
        |(kind, step, id, round, place, text)| {
            let step = json!({ "name": step, "attempt": round, "choices": [place], "answers": [text], "code": text });
            json!({ "type": kind, "id": id, "round": round, "place": place, "choice": if place == 0 { &text } else { "il" }, "text": text, "step": step }).to_string()
        },
    );
    prop_oneof![
        8 => shaped.prop_map(Message::text),
        1 => any::<String>().prop_map(Message::text),
        1 => any::<Vec<u8>>().prop_map(Message::binary),
        1 => (0..5000_usize).prop_map(|depth| Message::text("[".repeat(depth))),
    ]
}

#[tokio::test]
async fn no_frames_or_bytes_make_the_server_panic() {
    use tokio::io::AsyncWriteExt;

    let server = serve_study("", "--demo --pace instant --feedback-ms 0");
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(7), ..Config::default() });
    let case = (prop::collection::vec(any_frame(), 60), any::<Vec<u8>>());
    for number in 0..45 {
        let (frames, bytes) = case.new_tree(&mut runner).unwrap().current();
        let entry = match number % 3 {
            0 => link("test", &format!("w{number}")),
            1 => with_model("en", Part::Turns),
            _ if number % 2 == 0 => with_model("zh", Part::Listener),
            _ => deixis_protocol::Entry::Pronouns { language: "fr".parse().unwrap() },
        };
        let mut client = Client::new(&server, entry).await;
        if number % 6 == 0 {
            client
                .proceed_until(|stage| matches!(stage, deixis_protocol::Stage::Quiz { .. }))
                .await;
        }
        for frame in frames {
            client.send_raw(frame).await;
        }
        client.send_raw(r#"{"id":"last"}"#.into()).await;
        let last = ServerFrame::Refused { id: Some("last".into()), reason: Refusal::Malformed };
        client.find(|frame| (frame == last).then_some(())).await;
        client.socket.get_mut().write_all(&bytes).await.unwrap();
    }
    assert_eq!(server.get("/healthz").0, 200);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}
