//! A study keeps out those who took part in others.

use std::fs;

use deixis_protocol::{Device, Exit, Stage, Step};

use crate::support::*;

fn other(id: &str) -> String {
    study_file("").replace("'test'", &format!("'{id}'"))
}

async fn is_barred(server: &Server, id: &str) -> bool {
    match Client::new(server, link("test", id)).await.stage().await {
        Stage::Ended(farewell) => {
            assert_eq!((farewell.exit, farewell.barred), (Exit::StudyFull, true));
            assert_eq!(farewell.link.as_deref(), Some("https://platform.test/other"));
            true
        }
        stage => !matches!(stage, Stage::Consent { .. }),
    }
}

async fn consent(server: &Server, study: &str, id: &str) {
    let mut client = Client::new(server, link(study, id)).await;
    client.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;
}

#[tokio::test]
async fn a_bar_holds_for_named_studies_or_all_whether_they_are_served_or_not() {
    let files = [
        ("study.toml", &*study_file("bar = ['first', 'test', 'frist']")),
        ("first.toml", &other("first")),
        ("second.toml", &other("second")),
    ];
    let flags = format!("--admin-secret {SECRET} --study study.toml");
    let mut server =
        Server::start_with(&format!("{flags} --study first.toml --study second.toml"), &files);
    let researcher = Researcher::signed_in(&server);
    let pilot = researcher.link("/admin/study/first", "/study/").replace("/study/", "");
    play_through(&server, "first", ["ann", "bo"], ["green", "blue"]).await;
    consent(&server, "second", "di").await;
    consent(&server, &pilot, "ed").await;
    // One who is still taking part, and who had both consent pages open.
    let mut reader = Client::new(&server, link("test", "cy")).await;
    assert!(matches!(reader.stage().await, Stage::Consent { .. }));
    consent(&server, "first", "cy").await;
    reader.step(Step::Consent { device: Device::default() }).await;
    assert_eq!(reader.farewell().await.exit, Exit::StudyFull);
    for (id, barred) in [("ANN", true), ("di", false), ("ed", false)] {
        assert_eq!(is_barred(&server, id).await, barred, "{id}");
    }
    let page = researcher.get("/admin/study/test").text;
    assert!(page.contains("taken part in another study: 2."));
    for told in [page, server.log()] {
        assert!(told.contains("names “frist”") && !told.contains("names “first”"), "{told}");
    }

    server.stop("TERM");
    fs::write(server.folder.path().join("study.toml"), study_file("bar = 'all'")).unwrap();
    let server = server.sibling(&flags);
    for (id, barred) in [("bo", true), ("di", true), ("ed", false), ("flo", false)] {
        assert_eq!(is_barred(&server, id).await, barred, "{id}");
    }
    assert!(server.column("SELECT id FROM participants WHERE study = 'test'").await.is_empty());
    let versions = server.column("SELECT version FROM study_versions WHERE study = 'test'").await;
    assert_eq!(versions.len(), 1);
}

#[test]
fn a_bar_that_is_neither_all_nor_ids_is_a_mistake() {
    let folder = tempfile::TempDir::new().unwrap();
    for (bar, is_valid) in
        [("'All'", true), ("[]", true), ("'first'", false), ("true", false), ("['a.pilot']", false)]
    {
        fs::write(folder.path().join("s.toml"), format!("id = 'test'\nbar = {bar}")).unwrap();
        let output = deixis(folder.path()).args(["study", "check", "s.toml"]).output().unwrap();
        let is_named = String::from_utf8_lossy(&output.stderr).contains("line 2: `bar` must be");
        assert_eq!((output.status.success(), is_named), (is_valid, !is_valid), "{bar}");
    }
}
