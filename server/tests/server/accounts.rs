//! Invitations, passwords, sessions and the log.

use sqlx::Executor;

use crate::support::*;

const STUDY: &str = "/admin/study/test";
const OTHER: &str = "some other password";

fn sign_in(server: &Server, name: &str, password: &str) -> Researcher {
    Researcher::stranger(server)
        .entering("/admin/sign-in", &[("name", name), ("password", password)])
}

fn is_in(browser: &Researcher) -> bool {
    browser.get("/admin").status == 200
}

#[tokio::test]
async fn an_invitation_outlasts_a_preview_a_slip_and_a_reload_and_works_once() {
    let server = serve_study("", "");
    let (owner, guest) = (Researcher::signed_in(&server), Researcher::stranger(&server));
    let once = owner.get("/admin/accounts").after(r#"name="once" value=""#);
    let form =
        [("name", " Zoë  <Li> "), ("role", "researcher"), ("study", "test"), ("once", &once)];
    let link = owner.post("/admin/accounts", &form).invitation();
    assert_eq!(owner.post("/admin/accounts", &form).invitation(), link);
    for name in ["ZOË <LI>", "admin secret", " ", &"a".repeat(101)] {
        assert_eq!(
            owner.post("/admin/accounts", &[("name", name), ("role", "owner")]).status,
            409,
            "{name}"
        );
    }
    assert!(!is_in(&sign_in(&server, "Zoë <Li>", "")));

    assert!(guest.get(&format!("{link}).")).text.contains("Zoë &lt;Li&gt;"));
    let choose =
        |password, again| guest.entering(&link, &[("password", password), ("again", again)]);
    assert!(!is_in(&choose("short", "short")) && !is_in(&choose(PASSWORD, OTHER)));
    assert!(is_in(&choose(PASSWORD, PASSWORD)));
    assert!(!is_in(&choose(OTHER, OTHER)) && guest.get(&link).status == 410);
    assert!(is_in(&sign_in(&server, "zoe\u{308} <li>", PASSWORD)));
    assert!(
        !is_in(&sign_in(&server, "Zoë <Li>", OTHER)) && !is_in(&sign_in(&server, "Bo", PASSWORD))
    );
    assert!(server.column("SELECT password FROM accounts").await[0].starts_with("$argon2id$"));

    let late = owner.post("/admin/accounts", &[("name", "Late"), ("role", "viewer")]).invitation();
    let aged = "UPDATE accounts SET link_expires_at = link_expires_at - 7 * 86400000;
                UPDATE sessions SET expires_at = expires_at - 12 * 3600000";
    server.database().await.execute(aged).await.unwrap();
    assert!(guest.get(&late).status == 410 && !is_in(&owner));
}

#[test]
fn a_new_password_ends_the_old_one_and_its_sessions() {
    let server = serve_study("", "");
    let owner = Researcher::signed_in(&server);
    let (forgetful, account) = owner.invite("Ann", "researcher", "test");
    let [lost, link] = [(); 2].map(|()| owner.post(&format!("{account}/link"), &[]).invitation());
    assert!(owner.get(&lost).status == 410 && is_in(&forgetful));
    let back = forgetful.entering(&link, &[("password", OTHER), ("again", OTHER)]);
    assert!(is_in(&back) && !is_in(&forgetful) && !is_in(&sign_in(&server, "Ann", PASSWORD)));

    let elsewhere = sign_in(&server, "Ann", OTHER);
    let change = |current| {
        back.entering(
            "/admin/account",
            &[("current", current), ("password", PASSWORD), ("again", PASSWORD)],
        )
    };
    assert!(!is_in(&change(PASSWORD)) && is_in(&elsewhere));
    assert!(is_in(&change(OTHER)) && !is_in(&elsewhere));
    assert!(is_in(&sign_in(&server, "Ann", PASSWORD)));
}

#[tokio::test]
async fn a_change_or_a_removal_reaches_pages_that_are_open() {
    let server = serve_study("", "");
    let owner = Researcher::signed_in(&server);
    let (ann, account) = owner.invite("Ann", "researcher", "test");
    let stage = ann.post("/admin/stage", &[("value", "en")]).location;
    let mut projector = ann.watch(&format!("{stage}/socket")).await.unwrap();
    let mut live = ann.watch("/admin/live?study=test").await.unwrap();
    assert!(live.next().await.unwrap().contains("an hour"));

    owner.post(&account, &[("name", "Ann Lee"), ("role", "viewer"), ("study", "test")]);
    assert!(!live.next().await.unwrap().contains("an hour"));
    assert_eq!(projector.next().await, None);
    assert!(is_in(&sign_in(&server, "Ann Lee", PASSWORD)));
    owner.post(&account, &[("name", "Ann Lee"), ("role", "viewer")]);
    assert_eq!((live.next().await, ann.get(STUDY).status), (None, 403));

    let mut overview = ann.watch("/admin/live").await.unwrap();
    assert!(overview.next().await.unwrap().contains("no study yet"));
    let link = owner.post(&format!("{account}/link"), &[]).invitation();
    owner.post(&format!("{account}/remove"), &[]);
    assert_eq!((overview.next().await, ann.get(&link).status), (None, 410));
    assert!(!is_in(&ann) && !is_in(&sign_in(&server, "Ann Lee", PASSWORD)));
}

#[tokio::test]
async fn sessions_outlast_a_restart_and_reach_a_second_server_but_end_with_their_secret() {
    let mut server = serve_study("", "");
    let owner = Researcher::signed_in(&server);
    let (ann, _) = owner.invite("Ann", "researcher", "test");
    let on = |server: &Server, browser: &Researcher| Researcher {
        cookie: browser.cookie.clone(),
        ..Researcher::stranger(server)
    };
    server.crash();
    assert!(is_in(&on(&server, &owner)) && is_in(&on(&server, &ann)));
    let stored = server.column("SELECT digest FROM sessions").await;
    assert!(
        stored.iter().all(|digest| !owner.cookie.contains(digest) && !ann.cookie.contains(digest))
    );

    if on_postgres() {
        server.await_health("ok").await;
        let standby = server.sibling(&format!("--study study.toml --admin-secret {SECRET}"));
        let pause =
            |server| on(server, &ann).post(&format!("{STUDY}/door"), &[("value", "paused")]).status;
        assert!(is_in(&on(&standby, &owner)) && is_in(&on(&standby, &ann)));
        assert_eq!([pause(&standby), pause(&server)], [503, 303]);
    }
    server.stop("KILL");
    let renewed = server.sibling("--study study.toml --admin-secret a-new-secret-altogether");
    assert!(!is_in(&on(&renewed, &owner)) && is_in(&on(&renewed, &ann)));
}

#[tokio::test]
async fn the_log_says_who_did_what_and_holds_nothing_that_a_withdrawal_erases() {
    let server = serve_study("", "");
    play_through(&server, "test", ["worker-one", "worker-two"], ["green", "blue"]).await;
    let owner = Researcher::signed_in(&server);
    let (ann, account) = owner.invite("Ann", "researcher", "test");
    let (person, payments) = (ann.person("worker-one"), format!("{STUDY}/payments"));
    ann.person("worker-unknown");
    ann.exported("game");
    ann.post(&(ann.link(STUDY, "/admin/game/") + "/exclusion"), &[("value", "worker-one asked")]);
    ann.post(&payments, &[]);
    let file = ann.link(&payments, &format!("{payments}/"));
    ann.get(&file);
    for action in [&file, &file, &format!("{person}/withdraw")] {
        assert_eq!(ann.post(action, &[]).status, 303);
    }
    let own = ann.get(&format!("{STUDY}/log")).text;
    assert!(own.contains(&format!(r#"withdrew: <a href="{person}">"#)) && !own.contains("invited"));
    owner.post(&format!("{account}/remove"), &[]);

    let acts = |query: &str| {
        let page = owner.get(&format!("/admin/log?{query}")).text;
        let rows = page.split("</b></bdi> ").skip(1);
        Vec::from_iter(rows.map(|row| row.split([':', '<']).next().unwrap().to_owned()))
    };
    assert_eq!(
        acts("who=Ann"),
        [
            "withdrew",
            "marked a bonus file as paid",
            "downloaded a bonus file",
            "made a bonus file",
            "excluded a game",
            "exported",
            "looked up an id",
            "looked up an id",
            "chose a password"
        ]
    );
    assert_eq!(acts("who=Admin+secret"), ["removed an account", "invited", "signed in"]);
    assert_eq!(acts("act=exported"), ["exported"]);
    let stored = server.column("SELECT who || act || study || subject FROM log").await.concat();
    assert!(!stored.contains("worker"), "{stored}");
}
