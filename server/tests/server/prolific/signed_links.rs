//! Links that Prolific signs.

use std::fs;

use deixis_protocol::{Closure, Entry, ServerFrame, Stage};

use super::*;

const SIGNED: &str = "platform = { signed_links = true, record = ['SESSION_ID'] }";

impl Lab {
    /// The path of a new participant's link.
    fn link_of(&self, id: &str, claims: Value) -> String {
        let link = self.prolific("take", json!([id, claims]));
        link.as_str().unwrap().replace(&self.researcher.origin, "")
    }

    fn open(&self, path: &str) -> Answer {
        Researcher::stranger(&self.server).get(path)
    }
}

fn hello(path: &str) -> Entry {
    let query = path.split_once('?').unwrap().1.as_bytes();
    Entry::Study {
        study: "test".into(),
        ids: url::form_urlencoded::parse(query).into_owned().collect(),
    }
}

#[tokio::test]
async fn only_a_fresh_token_for_this_study_and_this_id_lets_a_newcomer_in() {
    let mut lab = Lab::published(SIGNED);
    let (good, other) = (lab.link_of("ann", json!({})), lab.link_of("bo", json!({})));
    let mut bad = vec![
        "/study/test?PROLIFIC_PID=ann".into(),
        "/study/test?PROLIFIC_PID=ann&prolific_token=a.b.c".into(),
        good.replace("=ann&", "=cy&"),
        good.replace("SESSION_ID=", "SESSION_ID=0"),
        format!("{}.{}", good.rsplit_once('.').unwrap().0, other.rsplit_once('.').unwrap().1),
    ];
    let changed = [
        json!({ "exp": 1_700_000_000 }),
        json!({ "iss": "https://other.test" }),
        json!({ "aud": "https://other.test/study/test" }),
        json!({ "aud": format!("{}/study/other", lab.researcher.origin) }),
        json!({ "prolific": { "PROLIFIC_PID": "ann", "workspace_id": "w-pounds" } }),
        json!({ "prolific": { "workspace_id": "w-dollars" } }),
    ];
    bad.extend(changed.map(|claims| lab.link_of("ann", claims)));
    let passed = lab.open(&good).location;
    bad.push(passed.replace("=ann&", "=cy&"));
    for path in bad {
        let page = lab.open(&path);
        assert!(page.status == 403 && page.text.contains("from Prolific"), "{path}");
        let frame = Client::new(&lab.server, hello(&path)).await.next().await;
        assert_eq!(frame, ServerFrame::Closed { reason: Closure::BadHello });
    }
    assert_eq!(lab.calls_to("jwks.json"), 1);

    // The pass needs neither the token nor Prolific.
    lab.crash();
    lab.fail("jwks", 500);
    assert!(!passed.contains("prolific_token") && lab.open(&passed).text.contains("deixis_pass"));
    assert!(matches!(
        Client::new(&lab.server, hello(&passed)).await.stage().await,
        Stage::Consent { .. }
    ));
    let unchecked = lab.open(&other);
    assert!(unchecked.status == 503 && unchecked.text.contains("not your fault"));
}

#[tokio::test]
async fn asking_for_them_shuts_out_neither_those_inside_nor_the_pilot() {
    let mut server = serve_study("", "");
    let mut inside = Client::new(&server, link("test", "ann")).await;
    inside.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;
    fs::write(server.folder.path().join("study.toml"), study_file(SIGNED)).unwrap();
    server.crash();
    assert!(matches!(inside.again(&server).await.stage().await, Stage::Instructions { .. }));
    let pilot = Researcher::signed_in(&server).link("/admin/study/test", "/study/test.pilot");
    let paths = ["/study/test?PROLIFIC_PID=ann", "/study/test?PROLIFIC_PID=bo", &pilot];
    assert_eq!(paths.map(|path| server.get(path).0), [200, 403, 200]);
}
