//! Requests that are too long, never finish, or hold what no database takes.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use crate::{sign_in::routes, support::*};

/// Sends `request` as it is. Returns the status, once the server has closed the connection.
pub fn status(server: &Server, request: &[u8]) -> u16 {
    let mut connection = TcpStream::connect(&server.address).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut answer = Vec::new();
    // A server that closes before it has read everything resets the connection.
    _ = connection.write_all(request);
    if let Err(error) = connection.read_to_end(&mut answer) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    str::from_utf8(&answer[9..12]).unwrap().parse().unwrap()
}

#[test]
fn a_head_past_its_limit_is_refused() {
    let server = Server::start("");
    for (length, expected) in [(65_000, 200), (65_600, 431), (100_000, 431)] {
        let padding = "a".repeat(length);
        let head = format!("GET /healthz HTTP/1.1\r\nConnection: close\r\nPad: {padding}\r\n\r\n");
        assert_eq!(status(&server, head.as_bytes()), expected, "{length}");
    }
}

#[test]
fn a_half_sent_body_is_timed_out() {
    let server = Server::start("");
    let request = "POST /admin/sign-in HTTP/1.1\r\nHost: test\r\nOrigin: http://test\r\n\
        Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\nsecret=";
    assert_eq!(status(&server, request.as_bytes()), 408);
}

#[tokio::test]
async fn a_nul_in_any_path_query_or_form_is_the_requests_fault() {
    let server = serve_study("", "--demo");
    let _playing = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let researcher = Researcher::signed_in(&server);
    let public = ["/stage/a%00", "/join/a%00", "/study/test?PROLIFIC_PID=a%00"].map(String::from);
    let private = routes().into_iter().flat_map(|path| [format!("{path}%00"), path + "?q=%00"]);
    for path in public.into_iter().chain(private) {
        assert_eq!(researcher.get(&path).status, 400, "{path}");
    }
    let exclusion = researcher.link("/admin/study/test", "/admin/game/") + "/exclusion";
    assert_eq!(researcher.post(&exclusion, &[("value", "a\0b")]).status, 400);
    assert_eq!(researcher.post(&exclusion, &[("value", "100%00")]).status, 303);
    assert!(!server.log().contains("ERROR"));
}
