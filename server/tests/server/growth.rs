//! Finished games and participants leave memory, and are found again in the database.

use std::collections::BTreeSet;

use deixis_protocol::{Exit, Stage, Step};
use futures_util::future::join_all;

use crate::support::*;

const STUDY: &str = "/admin/study/test";

pub async fn await_settled(server: &Server) {
    for _ in 0..600 {
        if server.column("SELECT id FROM games WHERE settled = 0").await.is_empty() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    panic!("a game never settled");
}

#[tokio::test]
async fn accuracy_counts_each_round_once_whether_its_game_is_over_or_not() {
    let mut server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    await_settled(&server).await;
    let finished = Researcher::signed_in(&server).link(STUDY, "/admin/game/");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["cy", "di"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    assert_eq!(Researcher::signed_in(&server).rounds_counted("test"), 3);

    server.crash();
    let researcher = Researcher::signed_in(&server);
    assert_eq!(researcher.rounds_counted("test"), 3);
    researcher.post(&format!("{finished}/exclusion"), &[("value", "a trial")]);
    assert_eq!(researcher.rounds_counted("test"), 1);

    // Under their own ids, the games would be skipped as already there.
    let export = server.command().args(["export", "--with-excluded"]).output().unwrap().stdout;
    let ids = server.column("SELECT id FROM games").await;
    let rename = |csv: String, id: &String| csv.replace(id, &format!("{id}-copy"));
    let copy = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&copy, ids.iter().fold(String::from_utf8(export).unwrap(), rename)).unwrap();
    assert!(server.command().arg("import").arg(copy.path()).output().unwrap().status.success());
    assert_eq!(researcher.rounds_counted("imported"), 3);
}

#[tokio::test]
async fn those_who_ended_keep_their_place_in_the_quota_and_can_recover_their_exit_link() {
    let mut server = serve_study("quota = 2", "");
    let [speaker, _] = play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    server.crash();
    let newcomer = Client::new(&server, link("test", "cy")).await.farewell().await;
    assert_eq!(newcomer.exit, Exit::StudyFull);
    assert!(!Researcher::signed_in(&server).get(STUDY).text.contains("at its limit"));

    let (researcher, id) = (Researcher::signed_in(&server), speaker.platform_id());
    let person = researcher.post(&format!("{STUDY}/people"), &[("value", &id)]).location;
    researcher.post(&format!("{person}/code"), &[]);
    let page = researcher.get(&person).text;
    let code = page.split("<code").nth(1).unwrap().split(['>', '<']).nth(1).unwrap();
    let mut elsewhere = Client::new(&server, link("test", &id)).await;
    assert_eq!(elsewhere.stage().await, Stage::Recover);
    elsewhere.step(Step::Recover { code: code.into() }).await;
    assert_eq!(elsewhere.farewell().await.exit, Exit::Completed);
    assert_eq!(elsewhere.again(&server).await.farewell().await.exit, Exit::Completed);
    assert_eq!(speaker.again(&server).await.stage().await, Stage::Recover);
}

#[tokio::test]
async fn long_lists_come_in_pages_that_leave_nothing_out() {
    let server = serve_study("quota = 200\ntreatment = [{ name = 'm', listener = 'model' }]", "");
    let enrol = async |number| Client::enrol(&server, "test", &format!("w{number}")).await;
    let _seated = join_all((0..101).map(enrol)).await;
    let researcher = Researcher::signed_in(&server);
    assert!(researcher.get(STUDY).text.contains("All 101 games"));
    for (list, item) in [("?all_games=true&", "/admin/game/"), ("/people?", "/people/")] {
        let get = |page| researcher.get(&format!("{STUDY}{list}page={page}"));
        for page in ["0", "3", "-1", "abc", "4294967295", "4294967296"] {
            assert!(get(page).text.contains("There is no such"), "{page}");
        }
        let pages = ["1", "2"].map(|page| get(page).text);
        let items = pages.each_ref().map(|page| page.split(item).skip(1));
        assert_eq!(items.clone().map(Iterator::count), [100, 1]);
        let ids = items.into_iter().flatten().map(|rest| rest.split('"').next());
        assert_eq!(ids.collect::<BTreeSet<_>>().len(), 101);
        assert_eq!(pages.map(|page| page.contains("Older")), [true, false]);
    }
}

#[tokio::test]
async fn an_upgrade_fills_in_the_lookups_and_tallies_as_play_would_have() {
    let mut server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let mut reader = Client::new(&server, link("test", "cy")).await;
    reader.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;
    await_settled(&server).await;
    let sql = "SELECT browser || identity || COALESCE(treatment, '-') || COALESCE(ending, '-') FROM participants
               UNION SELECT players || kind || stand_in || answered || won || scored || model_right FROM tallies
               ORDER BY 1";
    let played = server.column(sql).await;
    assert!(played.len() > 3);

    server.stop("KILL");
    let downgrade = "DROP TABLE tallies; DROP INDEX participants_by_browser; DROP INDEX participants_by_identity;
                     ALTER TABLE participants DROP browser; ALTER TABLE participants DROP identity;
                     ALTER TABLE participants DROP treatment; ALTER TABLE participants DROP ending;
                     DELETE FROM _sqlx_migrations WHERE version = 5";
    sqlx::raw_sql(downgrade).execute(&mut server.database().await).await.unwrap();
    server.crash();
    assert_eq!(server.column(sql).await, played);
}
