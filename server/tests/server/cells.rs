//! A study's cells on the dashboard, and the games that are played again.

use deixis_protocol::{Action, Exit, Stage, Step};
use regex::Regex;
use serde_json::Value;

use crate::support::*;

const TWO: &str = "treatment = [{ name = 'x' }, { name = 'y', show_score = true }]";

/// The table of cells, with a line for each row.
fn cells(researcher: &Researcher) -> Vec<String> {
    let page = researcher.get("/admin/study/test").text;
    let table = page.split_once("<h2>Cells").unwrap().1.split_once("</table>").unwrap().0;
    let tags = Regex::new("(<[^>]*>)+").unwrap();
    table.split("<tr>").skip(1).map(|row| tags.replace_all(row, " ").trim().into()).collect()
}

/// Its page, and its cell.
async fn newest_game(server: &Server) -> (String, String) {
    let sql = "SELECT id || ' ' || treatment FROM game_list ORDER BY created_at DESC";
    let games = server.column(sql).await;
    let (game, cell) = games[0].split_once(' ').unwrap();
    (format!("/admin/game/{game}"), cell.into())
}

async fn has_place(server: &Server) -> bool {
    let mut client = Client::new(server, link("test", "looker")).await;
    let has_place = matches!(client.stage().await, Stage::Consent { .. });
    if has_place {
        client.step(Step::Decline).await;
        client.stage().await;
    }
    has_place
}

#[tokio::test]
async fn a_game_that_is_lost_excluded_or_withdrawn_is_played_again_in_its_cell() {
    let mut server = serve_study(&format!("quota = 4\n{TWO}"), "");
    let said = ["green", "blue"];
    play_through(&server, "test", ["ann", "bo"], said).await;
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["cy", "di"]).await;
    let (_, cell) = newest_game(&server).await;
    listener.act(|id, _| Action::Leave { id }).await.unwrap();
    tokio::join!(speaker.farewell(), listener.farewell());
    play_through(&server, "test", ["ed", "flo"], said).await;
    let (game, again) = newest_game(&server).await;
    assert!(again == cell && !has_place(&server).await);

    let researcher = Researcher::signed_in(&server);
    for (form, opens) in
        [(&[("value", "a bot")][..], true), (&[], false), (&[("value", "a bot")], true)]
    {
        assert_eq!(researcher.post(&format!("{game}/exclusion"), form).status, 303);
        assert_eq!(has_place(&server).await, opens);
    }
    server.crash();
    play_through(&server, "test", ["gus", "hal"], said).await;
    assert!(newest_game(&server).await.1 == cell && !has_place(&server).await);

    let researcher = Researcher::signed_in(&server);
    researcher.post(&format!("{}/withdraw", researcher.person("gus")), &[]);
    let _playing = enrol_pair(&server, "test", ["ivy", "jo"]).await;
    assert!(!has_place(&server).await);
    let row = |name| format!("{name} {}", if name == cell { "0 1 1 2" } else { "1 0 0 0" });
    assert_eq!(
        cells(&researcher),
        ["Treatment Finished In play Lost Excluded".into(), row("x"), row("y")]
    );
    assert!(researcher.get("/admin").text.contains("2 of 4"));
}

#[tokio::test]
async fn a_game_with_a_stand_in_is_counted_apart() {
    let limits =
        "limits = { when_partner_lost = 'model', when_unmatched = 'model', waiting_seconds = 3 }";
    let server = serve_study(limits, "");
    let (mut speaker, _listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    speaker.act(|id, _| Action::Leave { id }).await.unwrap();
    assert_eq!(speaker.farewell().await.exit, Exit::LeftEarly);
    let _alone = Client::enrol(&server, "test", "cy").await;
    assert_eq!(
        cells(&Researcher::signed_in(&server)),
        ["Treatment Finished In play Lost Excluded With a stand-in", "people 0 0 0 0 2"]
    );
}

#[tokio::test]
async fn each_factor_has_a_column() {
    let factors = "factor.told = { yes = {}, no = { game.feedback = false } }
                   factor.chat = { open = {}, mute = { game.chat.listener = 'none' } }";
    let rows = cells(&Researcher::signed_in(&serve_study(factors, "")));
    assert_eq!(rows[0], "Treatment told chat Finished In play Lost Excluded");
    let levels = ["yes open", "yes mute", "no open", "no mute"];
    assert_eq!(rows[1..], levels.map(|levels| format!("people {levels} 0 0 0 0")));
}

#[tokio::test]
async fn the_list_of_an_excluded_game_is_the_next_to_be_dealt() {
    let study = "id = 'test'
        task = 'reference'
        game.trials = '.'
        treatment = [{ name = 'naming', listener = 'nobody' }]
        quiz = { language_check = false, question = [{ text = '?', choices = ['a', 'b'], answer = 'b' }] }";
    let list = "target,context\nA,A;B\n";
    let files = [("study.toml", study), ("a.csv", list), ("b.csv", list), ("c.csv", list)];
    let server = Server::start_with(&format!("--study study.toml --admin-secret {SECRET}"), &files);
    let (researcher, mut people) = (Researcher::signed_in(&server), Vec::new());
    let mut deal = async || {
        people.push(Client::enrol(&server, "test", &people.len().to_string()).await);
        let settings = server.column("SELECT settings FROM games ORDER BY created_at DESC").await;
        let list =
            settings[0].parse::<Value>().unwrap()["origin"]["list"].as_str().unwrap().to_owned();
        (newest_game(&server).await.0 + "/exclusion", list)
    };
    let games = [deal().await, deal().await, deal().await];
    for (exclusion, list) in &games {
        researcher.post(exclusion, &[("value", "a bot")]);
        assert_eq!(deal().await.1, *list);
    }
    games[..2].iter().for_each(|(exclusion, _)| _ = researcher.post(exclusion, &[]));
    assert_eq!(deal().await.1, games[2].1);
}
