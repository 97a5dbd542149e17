//! A server under `/lab`.

use std::collections::BTreeSet;

use deixis_protocol::Referent;
use deixis_web::admin::{Access, routes};
use regex::Regex;

use crate::support::*;

fn serve_figures() -> Server {
    let study = study_file("text.consent = '![A dot](dot.svg)'");
    let study = format!(
        "task = 'reference'\n{}",
        study.replace("rounds = 2", "pictures = '.', blocks = 1")
    );
    let dot = |radius| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="{radius}"/></svg>"#
        )
    };
    let files = [("study.toml", &*study), ("dot.svg", &dot(1)), ("disc.svg", &dot(5))];
    Server::start_with(
        &format!("--study study.toml --demo --admin-secret {SECRET} --base-path lab/"),
        &files,
    )
}

#[tokio::test]
async fn no_page_frame_redirect_or_cookie_leads_out_of_the_base_path() {
    let server = serve_figures();
    let (speaker, _listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let root = server.address.strip_suffix("/lab").unwrap().to_owned();
    let owner = Researcher { address: root, ..Researcher::signed_in(&server) };
    assert!(server.printed[0].contains("/lab/study/test?"));
    let statuses = ["/healthz", "/lab/healthz", "/lab", "/", "/admin", "/ws", "/label"]
        .map(|path| owner.get(path).status);
    assert_eq!(statuses, [200, 200, 200, 404, 404, 404, 404]);
    let entered = owner.post("/lab/admin/sign-in", &[("secret", SECRET), ("next", "/admin/log")]);
    assert!(entered.cookie.contains("Path=/lab/admin") && entered.location == "/lab/admin/log");
    let Referent::Picture(picture) = &speaker.view().referents[0] else { panic!("not a picture") };
    assert_eq!(owner.get(picture).status, 200);
    assert!(speaker.received.concat().contains(r#"src=\"/lab/pictures/"#));

    // Any attribute, and not only those that the server knows to move.
    let attribute = Regex::new(r#" ([\w-]+)="(/[^"]*)""#).unwrap();
    let invited = owner.post("/lab/admin/accounts", &[("name", "Ann"), ("role", "viewer")]);
    let stage = owner.post("/lab/admin/stage", &[("value", "en")]).location;
    let mut left = vec!["/lab/".into(), "/lab/admin/".into(), stage.replace("/admin", "")];
    left.push(format!("/lab{}", invited.invitation()));
    let (mut seen, mut visited) = (BTreeSet::new(), Vec::new());
    while let Some(address) = left.pop() {
        assert!(address.starts_with("/lab/"), "{address}");
        let path = address.split('?').next().unwrap().to_owned();
        // The report is slow and has no links. A build without the pages has no wasm.
        if path.ends_with("/report") || path.contains("/app") || !seen.insert(path.clone()) {
            continue;
        }
        let page = if path == "/lab/admin/live" {
            seen.remove(&path);
            owner.watch(&address).await.unwrap().next().await.unwrap()
        } else {
            let answer = owner.get(&address);
            assert!(answer.status < 400, "{address}: {}", answer.status);
            left.extend(Some(answer.location.clone()).filter(|location| !location.is_empty()));
            answer.text
        };
        for found in attribute.captures_iter(&page) {
            assert!(found[2].starts_with("/lab/"), "{address}: {}", &found[0]);
            if ["href", "src", "data-live"].contains(&&found[1]) {
                left.push(found[2].replace("&amp;", "&"));
            }
        }
        visited.push(path);
    }
    let plain = routes().into_iter().filter(|route| {
        route.method == "GET" && route.access == Access::Owners && !route.path.contains('{')
    });
    for part in plain.map(|route| route.path).chain([
        "/playground",
        "/play/",
        "/pictures/",
        "/admin/game/",
        "/people/",
        "/admin/stage/",
        "/admin/live",
        "test.pilot-",
    ]) {
        assert!(visited.iter().any(|path| path.contains(part)), "the crawl missed {part}");
    }
}
