use crate::{requests::status, support::*};

/// The path of each of the dashboard's routes, in the study `test`.
pub fn routes() -> Vec<String> {
    let paths = deixis_web::admin::routes().into_iter().map(|route| route.path);
    paths.map(|path| path.replace("{study}", "test").replace(['{', '}'], "")).collect()
}

#[test]
fn signing_in_leads_on_to_the_page_that_was_asked_for_and_nowhere_else() {
    let server = serve_study("", "");
    let browser = Researcher::stranger(&server);
    let page = "/admin/study/test/search?q=green";
    assert_eq!(browser.get(page).after(r#"name="next" value=""#), page);
    let wrong = browser.post("/admin/sign-in", &[("secret", "wrong"), ("next", page)]);
    assert_eq!(wrong.after(r#"name="next" value=""#), page);
    let onward =
        |next| browser.post("/admin/sign-in", &[("secret", SECRET), ("next", next)]).location;
    assert_eq!(onward(page), page);
    for elsewhere in ["", "//a.test/admin/", "https://a.test/", "/admin.a.test", "/admin/\r\nA: b"]
    {
        assert_eq!(onward(elsewhere), "/admin");
    }

    let by_get = browser.get("/admin/sign-in");
    assert!(by_get.status == 200 && by_get.text.contains(r#"name="secret""#));
    let signed_in = Researcher::signed_in(&server);
    assert_eq!(signed_in.get("/admin/sign-in").location, "/admin");
    assert!(signed_in.get("/admin/sign-out").text.contains("own buttons"));
}

#[tokio::test]
async fn another_sites_page_can_change_and_watch_nothing() {
    let server = serve_study("", "");
    for origin in ["https://elsewhere.test", "null", ""] {
        let tricked = Researcher { origin: origin.into(), ..Researcher::signed_in(&server) };
        for path in routes() {
            assert_eq!(
                tricked.post(&path, &[("value", "closed"), ("secret", SECRET)]).status,
                403,
                "{path}"
            );
        }
        assert_eq!(tricked.watch("/admin/live").await.err(), Some(403));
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
