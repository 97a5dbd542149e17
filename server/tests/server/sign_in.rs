use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, client::IntoClientRequest},
};

use crate::{requests::status, support::*};

/// Read from the router's source, so that a new route cannot be forgotten here.
pub fn routes() -> Vec<String> {
    let source = include_str!("../../web/src/admin/mod.rs");
    let paths = source.split(".route(").skip(1).map(|rest| rest.split('"').nth(1).unwrap());
    paths
        // The first is the way in, and the second takes a bearer token; `guards` tests it.
        .filter(|path| !["/admin/sign-in", "/metrics"].contains(path))
        .map(|path| path.replace("{study}", "test").replace(['{', '}'], ""))
        .collect()
}

async fn socket_status(browser: &Researcher) -> u16 {
    let mut request = format!("ws://{}/admin/live", browser.address).into_client_request().unwrap();
    request.headers_mut().insert("origin", browser.origin.parse().unwrap());
    request.headers_mut().insert("cookie", browser.cookie.parse().unwrap());
    match connect_async(request).await {
        Ok((_, response)) => response.status().as_u16(),
        Err(Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}

#[tokio::test]
async fn every_route_and_socket_is_closed_without_a_session() {
    let server = serve_study("", "");
    let signed_out = Researcher::signed_in(&server);
    assert_eq!((signed_out.get("/admin").status, socket_status(&signed_out).await), (200, 101));
    signed_out.post("/admin/sign-out", &[]);
    let guessing =
        Researcher { cookie: format!("deixis_admin={SECRET}"), ..Researcher::stranger(&server) };

    assert!(routes().len() >= 19);
    for browser in [Researcher::stranger(&server), guessing, signed_out] {
        for path in routes() {
            assert_eq!(
                [browser.get(&path).status, browser.post(&path, &[("value", "closed")]).status],
                [401; 2],
                "{path}"
            );
        }
        assert_eq!(socket_status(&browser).await, 401);
    }
}

#[tokio::test]
async fn another_sites_page_can_change_and_watch_nothing() {
    let server = serve_study("", "");
    for origin in ["https://elsewhere.test", "null", ""] {
        let tricked = Researcher { origin: origin.into(), ..Researcher::signed_in(&server) };
        for path in routes().into_iter().chain(["/admin/sign-in".into()]) {
            assert_eq!(
                tricked.post(&path, &[("value", "closed"), ("secret", SECRET)]).status,
                403,
                "{path}"
            );
        }
        assert_eq!(socket_status(&tricked).await, 403);
    }
}

#[test]
fn the_first_start_prints_a_secret_that_lasts_and_guessing_is_slowed() {
    let mut server = Server::start("");
    let secret = server
        .printed
        .iter()
        .find_map(|line| line.strip_prefix("Its secret, shown only this once: "))
        .unwrap()
        .to_owned();
    server.crash();
    assert!(!server.printed.concat().contains("secret"));

    let browser = Researcher::stranger(&server);
    let cookie = browser.post("/admin/sign-in", &[("secret", &secret)]).cookie;
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Strict")
            && !cookie.contains(&secret),
        "{cookie}"
    );
    let statuses: Vec<_> =
        (0..30).map(|_| browser.post("/admin/sign-in", &[("secret", "")]).status).collect();
    assert!(statuses[0] == 401 && statuses.contains(&429), "{statuses:?}");
}

#[test]
fn other_programs_cookies_sign_nobody_out() {
    let server = serve_study("", "");
    let ours = Researcher::signed_in(&server).cookie;
    for others in [
        "name=Zoë; ".as_bytes(),
        b"latin=Zo\xeb; ",
        b"nameless; deixis_admin=stale; ",
        b"theme=dark\r\nCookie: ",
    ] {
        let request = [b"GET /admin HTTP/1.0\r\nCookie: ", others, ours.as_bytes(), b"\r\n\r\n"];
        assert_eq!(status(&server, &request.concat()), 200, "{}", others.escape_ascii());
    }
}

#[test]
fn a_secret_in_any_script_opens_the_metrics() {
    let secret = "正确的马和电池还有订书钉";
    let server = Server::start(&format!("--admin-secret {secret}"));
    let request = format!("GET /metrics HTTP/1.0\r\nAuthorization: Bearer {secret}\r\n\r\n");
    assert_eq!(status(&server, request.as_bytes()), 200);
}

#[test]
fn players_download_nothing_of_the_dashboard() {
    let server = Server::start("");
    let (_, page) = server.get("/play?way=model");
    let assets = format!("/assets/{}", &page.split("/assets/").nth(1).unwrap()[..16]);
    for name in ["app_bg.wasm", "app.js", "style.css"] {
        let bytes = ureq::get(format!("http://{}{assets}/{name}", server.address))
            .call()
            .unwrap()
            .body_mut()
            .read_to_vec()
            .unwrap();
        assert!(!bytes.windows(5).any(|window| window == b"admin"), "{name}");
    }
}
