//! Editing, archiving and deleting a study that is on Prolific.

use std::fs;

use super::*;

const POSTING: &str = "GET /api/v1/studies/";
const ARCHIVE: &str = "/admin/study/test/design/archive";

/// With `test` made in the dashboard, and its draft on Prolific.
fn uploaded() -> Lab {
    let lab = Lab::start(&file("").replace("id = 'test'", "id = 'other'"));
    lab.researcher.create("test", "colours");
    lab.researcher.write(&file(""));
    let early = lab.researcher.get(TAB);
    assert!(early.status == 200 && early.text.contains("Open it under Design first"));
    lab.researcher.publish();
    assert_eq!(lab.post("", &DRAFT).status, 303);
    lab
}

#[test]
fn terms_that_prolific_does_not_have_can_be_piloted_but_not_published() {
    let lab = uploaded();
    lab.confirm("/publish", &[]);
    let owner = &lab.researcher;
    let publish = || owner.press("publish", &owner.latest());
    let swapped = file("").replace("=DONE", "=X").replace("=BACK", "=DONE").replace("=X", "=BACK");
    for (text, why) in [
        (file("").replace("2.00", "4.00"), "promises 4.00 USD"),
        (file("").replace("=DONE", "=NEW"), "completion codes"),
        (swapped, "completion codes"),
        (file("platform.signed_links = true"), "signed links"),
    ] {
        owner.write(&text);
        let refusal = publish().text;
        assert!(refusal.contains(why) && refusal.contains("Undo that edit"), "{refusal}");
    }
    assert_eq!(owner.press("pilot", &owner.latest()).status, 303);
    lab.fail(POSTING, 403);
    assert!(publish().text.contains("cannot be asked"));
    lab.fail(POSTING, 403);
    owner.write(&file("quota = 9"));
    owner.publish();
}

#[tokio::test]
async fn whoever_a_restart_promises_more_than_the_reward_is_flagged_with_the_difference() {
    let mut lab = Lab::published("");
    lab.complete(["worker-a", "worker-b"]).await;
    fs::write(lab.server.folder.path().join("study.toml"), file("").replace("2.00", "3.25"))
        .unwrap();
    assert!(lab.researcher.press("reload", "").text.contains("promises 3.25 USD"));
    lab.crash();
    lab.complete(["worker-c", "worker-d"]).await;
    assert_eq!(lab.post("/places", &[("places", "9")]).status, 409);
    assert!(lab.confirm("/approve", &[("plain", "true")]).text.contains("2 of them were promised"));
    let tab = lab.tab();
    assert_eq!(tab.matches("Pay 1.25 USD by hand").count(), 2, "{tab}");
    assert!(tab.contains("worker-c") && !tab.contains("worker-a"));
}

#[tokio::test]
async fn an_archived_study_recruits_nobody_and_is_deleted_only_once_nobody_can_come() {
    let lab = uploaded();
    let owner = &lab.researcher;
    let refusal = || owner.press("delete", "test").text;
    owner.press("archive", "true");
    assert!(lab.post("/publish", &[]).text.contains("is archived"));
    assert!(refusal().contains("has a draft"));
    owner.press("archive", "false");
    owner.post("/admin/study/test/door", &[("value", "open")]);
    lab.confirm("/publish", &[]);
    lab.complete(["worker-a", "worker-b"]).await;
    lab.prolific("take", json!(["worker-c"]));

    lab.fail("/transition/", 403);
    owner.press("archive", "true");
    let page = owner.get(ARCHIVE);
    assert!(page.text.contains("still recruiting") && refusal().contains("still recruiting"));
    assert_eq!(page.tiles(), ["0.20 USD", "0.00 USD"]);
    owner.press("archive", "true");
    assert_eq!(lab.each("studies", "status"), json!(["PAUSED"]));
    for action in ["/resume", "/places"] {
        assert!(lab.post(action, &[("places", "9")]).text.contains("is archived"));
    }

    assert!(refusal().contains("holds a place"));
    lab.prolific("change", json!(["worker-c", { "status": "RETURNED" }]));
    assert!(refusal().contains("places to fill"));
    lab.prolific("change", json!(["worker-c", { "status": "APPROVED" }]));
    lab.fail(POSTING, 403);
    assert!(refusal().contains("cannot be asked"));
    assert_eq!(owner.press("delete", "test").status, 303);
}
