//! From the draft to approval.

use std::fs;

use deixis_protocol::{Stage, Step};

use super::*;

#[test]
fn a_draft_has_the_studys_terms_and_is_made_once_whatever_goes_wrong() {
    let mut lab = Lab::start(&file(""));
    for (field, mistake) in [
        (("project", "p-pounds"), "pays in GBP"),
        (("places", "1,5"), "whole number"),
        (("name", " "), "Give a name"),
    ] {
        let answer =
            lab.post("", &DRAFT.map(|given| if given.0 == field.0 { field } else { given }));
        assert!(
            answer.status == 422
                && answer.text.contains(mistake)
                && answer.text.contains("Be kind."),
            "{}",
            answer.text
        );
    }
    lab.fail("POST /api/v1/studies/$", 400);
    let refused = lab.post("", &DRAFT).text;
    assert!(refused.contains("request: It failed, for Token [token]."), "{refused}");
    lab.fail("POST /api/v1/studies/$", "lose-answer");
    assert_eq!(Researcher::race(&[&lab.researcher; 2], TAB, &DRAFT), [303; 2]);

    let link =
        format!("http://{}/study/test?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}", lab.server.address);
    for (field, value) in [
        ("external_study_url", json!(link)),
        ("reward", json!(200)),
        ("total_available_places", json!(3)),
        ("description", json!("<p>Play &lt;b&gt;.</p><p>Be kind.</p>")),
        ("naivety_distribution_rate", json!(0)),
    ] {
        assert_eq!(lab.each("studies", field), json!([value]), "{field}");
    }
    let codes = &lab.each("studies", "completion_codes")[0];
    let codes = codes
        .as_array()
        .unwrap()
        .iter()
        .map(|code| json!([code["code"], code["actions"][0]["action"]]));
    assert_eq!(
        Value::from_iter(codes),
        json!([["DONE", "MANUALLY_REVIEW"], ["BACK", "REQUEST_RETURN"]])
    );

    fs::write(lab.server.folder.path().join("study.toml"), file("").replace("2.00", "2.50"))
        .unwrap();
    lab.crash();
    assert!(lab.tab().contains("promises 2.50 USD, but the reward on Prolific is 2.00 USD"));
    assert_eq!(
        [
            lab.post("/publish", &[]).status,
            lab.post("/discard", &[]).status,
            lab.post("", &DRAFT).status
        ],
        [409, 303, 303]
    );
    assert_eq!(lab.each("studies", "reward"), json!([250]));
}

#[test]
fn what_a_draft_lacks_is_said() {
    let lab = Lab::start(&file("").replace("cc=DONE", "cc=REPLACE-COMPLETED"));
    assert!(
        lab.tab().contains("completed = &quot;https://app.prolific.com/submissions/complete?cc=")
    );
    assert_eq!(lab.post("", &DRAFT).status, 422);

    let wrong = serve_study("", &format!("PROLIFIC_URL={} PROLIFIC_TOKEN=wrong", lab.url));
    let answer = Researcher::signed_in(&wrong).get(TAB);
    assert!(
        answer.status == 502
            && answer.text.contains("does not accept this server’s PROLIFIC_TOKEN")
    );
    assert!(
        Researcher::signed_in(&serve_study("", "")).get(TAB).text.contains("set PROLIFIC_TOKEN")
    );
}

#[test]
fn nothing_is_spent_without_a_confirmation_of_its_total_and_nothing_twice() {
    let lab = Lab::start(&file("quota = 4"));
    lab.post("", &DRAFT);
    let quote = lab.post("/publish", &[]);
    assert_eq!(quote.tiles(), ["6.00 USD", "2.00 USD", "8.00 USD", "500.00 USD"]);
    assert!(lab.post("/publish", &[("confirmed", "yes")]).text.contains("nothing was spent"));
    assert_eq!(lab.each("studies", "status"), json!(["UNPUBLISHED"]));
    lab.fail("studies/.*/transition/", "lose-answer");
    assert_eq!([(); 2].map(|()| lab.post("/publish", &fields(&quote)).status), [502, 303]);
    assert_eq!((lab.calls_to("/transition/"), lab.post("/discard", &[]).status), (1, 409));

    assert_eq!([(); 2].map(|()| lab.post("/pause", &[]).status), [303; 2]);
    assert_eq!(lab.post("/resume", &[]).status, 200);
    assert_eq!(lab.each("studies", "status"), json!(["PAUSED"]));
    lab.confirm("/resume", &[]);
    assert_eq!(lab.each("studies", "status"), json!(["ACTIVE"]));

    let quote = lab.confirm("/places", &[("places", "9")]);
    assert!(quote.tiles()[2] == "16.00 USD" && quote.text.contains("quota is 4"));
    let more = fields(&quote)
        .into_iter()
        .map(|field| if field.0 == "places" { ("places", "90") } else { field });
    let sent = [fields(&quote), more.collect(), vec![("places", "2")]];
    assert_eq!(sent.map(|form| lab.post("/places", &form).status), [303, 200, 409]);
    assert_eq!(lab.each("studies", "total_available_places"), json!([9]));
}

#[tokio::test]
async fn submissions_stand_beside_endings_and_are_approved_or_sent_back() {
    let lab = Lab::published("");
    lab.prolific("take", json!(["worker-a"]));
    lab.prolific("change", json!(["worker-a", { "status": "RETURNED" }]));
    lab.complete(["worker-a", "worker-b"]).await;
    lab.complete(["worker-c", "worker-d"]).await;
    lab.prolific("change", json!(["worker-d", { "status": "TIMED-OUT" }]));
    for id in ["worker-left", "worker-absent"] {
        lab.prolific("take", json!([id]));
        lab.prolific("submit", json!([id, DONE]));
    }
    for id in ["worker-left", "worker-outsider"] {
        let mut client = Client::new(&lab.server, link("test", id)).await;
        client.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;
        client.step(Step::Leave).await;
        client.farewell().await;
    }
    let withdrawn = lab.researcher.person("worker-left");
    lab.researcher.post(&format!("{withdrawn}/withdraw"), &[]);

    lab.fail("GET /api/v1/submissions/$", 503);
    lab.fail("GET /api/v1/submissions/$", 429);
    let tab = lab.tab();
    for (text, times) in [
        ("They did not complete. Unless", 2),
        ("They completed, but", 1),
        ("Prolific has no submission", 1),
        ("Approve the 3 who completed", 1),
        ("Ask the 2 who did not", 1),
        (&withdrawn, 1),
        ("worker-absent", 1),
        ("worker-d", 1),
        ("worker-outsider", 1),
        ("worker-", 3),
    ] {
        assert_eq!(tab.matches(text).count(), times, "{text} in {tab}");
    }
    assert!(
        lab.each("submissions", "id")
            .as_array()
            .unwrap()
            .iter()
            .all(|id| !tab.contains(id.as_str().unwrap()))
    );

    let quote = lab.post("/approve", &[("plain", "true")]);
    assert_eq!((quote.tiles()[2], lab.calls_to("/transition/")), ("8.00 USD", 1));
    assert_eq!([(); 2].map(|()| lab.post("/approve", &fields(&quote)).status), [303; 2]);
    let asked = lab.post("/returns", &[("plain", "true")]);
    let form = [fields(&asked), vec![("reason", "Sorry")]].concat();
    assert_eq!(Researcher::race(&[&lab.researcher; 2], &format!("{TAB}/returns"), &form), [303; 2]);
    assert_eq!(
        lab.each("submissions", "return_reasons"),
        json!([[], [], [], [], [], ["Sorry"], ["Sorry"]])
    );
    assert!(lab.confirm("/approve", &form[..1]).text.contains("1 of them did not complete"));
    assert_eq!(
        lab.each("submissions", "status"),
        json!([
            "RETURNED",
            "APPROVED",
            "APPROVED",
            "APPROVED",
            "TIMED-OUT",
            "AWAITING REVIEW",
            "APPROVED"
        ])
    );

    lab.fail("GET /api/v1/submissions/$", 403);
    let broken = lab.tab();
    assert!(
        broken.contains("cannot be read")
            && broken.contains(">Pause<")
            && !broken.contains(&lab.token)
    );
    let stored = ["deixis.db", "deixis.db-wal", "log"]
        .map(|name| fs::read(lab.server.folder.path().join(name)).unwrap_or_default());
    let stored = String::from_utf8_lossy(&stored.concat()).into_owned();
    assert!(!stored.contains(&lab.token) && !stored.contains("worker-absent"));
}
