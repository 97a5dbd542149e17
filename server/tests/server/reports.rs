//! The report on any reference game. The intervals that it is held to were worked out in R.

use std::{fs, io::Write, path::Path};

use deixis_protocol::Action;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

const LEAST: &str = "game,trial,context,target,description";
const SQUARE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0h9v9z'/></svg>";

struct Reported {
    studies: Value,
    page: String,
    warnings: String,
}

fn report_in(folder: &Path, arguments: &[&str]) -> Reported {
    let mut command = deixis(folder);
    let output = command.args(["report", "--json", "--output", "r.html"]).args(arguments).output();
    let output = output.unwrap();
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let page = fs::read_to_string(folder.join("r.html")).unwrap_or_default();
    assert!(!page.contains("NaN ") && !page.contains("NaN\""));
    let warnings = String::from_utf8(output.stderr).unwrap();
    Reported { studies: figures["studies"].clone(), page, warnings }
}

fn report(table: &str) -> Reported {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("t.csv"), table).unwrap();
    report_in(folder.path(), &["t.csv"])
}

/// Each game has two trials of the same length, which are no more evidence than one.
fn table(design: &str, cells: &[(&str, &[usize])]) -> String {
    let mut table = format!("{design},part,{LEAST}\n");
    for (index, (cell, lengths)) in cells.iter().enumerate() {
        for (game, &words) in lengths.iter().enumerate() {
            for trial in 1..=2 {
                table += &format!("{cell},,{index}-{game},{trial},A;B,A,{}\n", "so ".repeat(words));
            }
        }
    }
    table
}

#[track_caller]
fn assert_near(estimate: &Value, expected: [f64; 3]) {
    let found = [&estimate["value"], &estimate["interval"][0], &estimate["interval"][1]];
    let is_near = |(found, expected): (&Value, f64)| {
        found.as_f64().is_some_and(|found| (found - expected).abs() < 5e-4)
    };
    assert!(found.into_iter().zip(expected).all(is_near), "{estimate} is not {expected:?}");
}

#[test]
fn the_published_tangram_games_shorten_and_improve() {
    let Some(corpora) = std::env::var_os("DEIXIS_CORPORA").filter(|folder| !folder.is_empty())
    else {
        let note = b"skipped the tangrams' figures: DEIXIS_CORPORA is not set\n";
        return std::io::stderr().write_all(note).unwrap();
    };
    let [table, pictures] = ["trials.csv", "pictures"]
        .map(|name| Path::new(&corpora).join("tangrams").join(name).display().to_string());
    let Reported { studies, page, warnings } =
        report_in(TempDir::new().unwrap().path(), &[&table, "--pictures", &pictures]);
    assert_eq!(warnings, "");
    assert!(page.contains("15.2 → 3.2") && page.contains("77.5% → 95.3%"));
    assert_eq!(page.matches("<img src=\"data:image/").count(), 12);
    let last = &studies[0]["cells"][0]["blocks"][5];
    assert_near(&last["words"], [3.24394, 2.76279, 3.72508]);
    assert_near(&last["accuracy"], [0.95303, 0.93060, 0.97546]);
    assert_eq!(studies[0]["attrition"][0]["finished"], 55);
}

#[test]
fn treatments_stay_apart_and_are_contrasted_as_by_welch_on_games() {
    let Reported { studies, page, .. } =
        report(&table("treatment", &[("a", &[4, 6, 11]), ("b", &[3, 4, 4, 5, 9]), ("c", &[2])]));
    let (cells, contrasts) = (&studies[0]["cells"], &studies[0]["contrasts"]);
    assert_near(&cells[0]["words"], [7.0, 0.0, 15.95669]);
    assert_near(&cells[1]["blocks"][1]["words"], [5.0, 2.08804, 7.91196]);
    assert_near(&contrasts[0]["words"], [-2.0, -9.35499, 5.35499]);
    assert_eq!(
        contrasts[1]["words"],
        json!({"value": -5.0, "interval": null, "count": 8, "games": 4})
    );
    assert!(page.contains("treatment: b − a") && page.contains("−9.4 to +5.4"));
    assert!(page.contains("too few to rely on") && !page.contains("Colours in context"));
}

#[test]
fn unequal_cells_do_not_confound_a_contrast() {
    // Pooled, `on` would seem to shorten descriptions by a word, since it was mostly `easy`.
    let cells: [(_, &[usize]); 5] = [
        ("t,off,easy", &[2, 4]),
        ("t,off,hard", &[10, 11, 12, 15]),
        ("t,on,easy", &[3, 5, 6, 6]),
        ("t,on,hard", &[12, 16]),
        ("t,on,unpaired", &[50, 60]),
    ];
    let contrast = &report(&table("treatment,feedback,set", &cells)).studies[0]["contrasts"][0];
    assert_eq!((&contrast["factor"], &contrast["pairs"]), (&json!("feedback"), &json!(2)));
    assert_near(&contrast["words"], [2.0, -2.57045, 6.57045]);
}

#[test]
fn a_factor_that_varies_within_games_is_contrasted_in_pairs() {
    let mut table = format!("treatment,side,part,{LEAST},click_ms\n");
    for (game, [left, right]) in [[4, 3], [7, 4], [10, 9]].into_iter().enumerate() {
        table +=
            &format!("t,left,,{game},1,A,A,so,{left}000\nt,right,,{game},2,A,A,so,{right}000\n");
    }
    let contrast = &report(&table).studies[0]["contrasts"][0];
    assert_near(&contrast["click_seconds"], [-1.66667, -4.53510, 1.20177]);
}

#[test]
fn games_of_unequal_length_weigh_by_their_trials_and_a_group_hears_one_description() {
    let rows = [(1, 1, 2), (1, 2, 4), (1, 3, 6), (2, 1, 10), (3, 1, 1), (3, 2, 3)];
    let rows = rows.map(|(game, trial, words)| format!("{game},{trial},A;B,A,so,{words},p,A\n"));
    let table = format!("{LEAST},words,listener,choice\n{}2,1,A;B,A,so,10,q,B", rows.concat());
    let cell = &report(&table).studies[0]["cells"][0];
    assert_near(&cell["words"], [4.33333, 0.0, 10.84021]);
    assert_eq!((&cell["words"]["count"], &cell["accuracy"]["count"]), (&json!(6), &json!(7)));
}

#[test]
fn a_table_shows_its_attrition_and_keeps_studies_and_kinds_of_player_apart() {
    let Reported { studies, .. } = report(&format!(
        "study,{LEAST},correct,excluded,listener_kind\n\
         s,whole,1,A,A,so,1,0,person\ns,whole,2,A,A,so,0,0,person\n\
         s,bot,1,A,A,so,1,0,person\ns,bot,2,A,A,so,1,0,model\n\
         s,short,1,A,A,so,1,0,person\ns,left,1,A,A,so,1,0,person\ns,left,2,A,A,,,0,person\n\
         s,spam,1,A,A,so,0,1,person\nt,whole,1,A,A,so,0,0,person"
    ));
    let counts =
        ["started", "finished", "lost", "excluded"].map(|n| &studies[0]["attrition"][0][n]);
    assert_eq!(json!(counts), json!([5, 2, 2, 1]));
    let accuracy = |cell: &Value| json!([cell["treatment"], cell["accuracy"]["value"]]);
    assert_eq!(
        json!(
            [&studies[0]["cells"][0], &studies[0]["cells"][1], &studies[1]["cells"][0]]
                .map(accuracy)
        ),
        json!([["people", 0.75], ["with model", 1.0], ["", 0.0]])
    );
}

#[test]
fn a_large_pool_is_cut_to_its_commonest_targets_and_text_stays_text() {
    let folder = TempDir::new().unwrap();
    let once = (0..10_000).map(|n| format!("{},{n},p{n},p{n},so\n", n % 50));
    let table =
        format!("{LEAST}\ng,1,z,z,<b>a bird in flight\ng,2,z,z,bird\n{}", String::from_iter(once));
    fs::write(folder.path().join("t.csv"), table).unwrap();
    fs::write(folder.path().join("Z.svg"), SQUARE).unwrap();
    fs::write(folder.path().join("p0.png"), "not a picture").unwrap();
    let Reported { studies, page, warnings } =
        report_in(folder.path(), &["t.csv", "t.csv", "--pictures", "."]);
    let last = &studies[0]["targets"][99];
    assert_eq!(
        last["cells"][0]["examples"][0]["descriptions"],
        json!(["<b>a bird in flight", "bird"])
    );
    assert!(page.contains("the 100 of 10001 targets") && page.len() < 200_000);
    assert!(
        page.contains("&lt;b&gt;a bird") && page.contains("<img src=\"data:image/svg+xml;base64,")
    );
    assert!(warnings.contains("p0.png does not hold a") && warnings.contains("p1 is left out"));
}

#[test]
fn a_factor_out_of_place_and_a_level_spelt_two_ways_are_pointed_out() {
    let Reported { page, warnings, .. } = report(&format!(
        "{LEAST},treatment,feedback,kind\ng,1,A,A,so,pair,full,x\ng,2,A,A,so,pair,full,y\n\
         h,1,A,A,so,pair,none,y\ni,1,A,A,so,Pair,none,y"
    ));
    assert!(page.contains("pools games that differ in feedback. "));
    assert!(warnings.contains("treatment has \"pair\" and \"Pair\", which are kept apart"));
}

#[test]
fn an_empty_table_says_so_and_a_column_of_ids_is_no_factor() {
    assert!(report(LEAST).page.contains("No trial has been played"));
    let rows = (0..1001).map(|n| format!("t,{n},,g,{n},A,A,so\n"));
    let refused = report(&format!("treatment,stamp,part,{LEAST}\n{}", String::from_iter(rows)));
    assert!(refused.warnings.contains("more than 1000 cells"), "{}", refused.warnings);
}

/// From the command line; the dashboard's page must be the same.
fn report_on(server: &Server) -> (Value, String) {
    let flags = ["report", "--json", "--study", "test", "--output", "r.html"];
    let output = server.command().args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let page = fs::read_to_string(server.folder.path().join("r.html")).unwrap();
    assert!(Researcher::signed_in(server).get("/admin/study/test/report").text == page);
    (serde_json::from_slice(&output.stdout).unwrap(), page)
}

#[tokio::test]
async fn a_stored_study_has_its_pictures_its_losses_and_nothing_that_was_withdrawn() {
    let study = study_file("factor.told = { no = { game.feedback = false }, yes = {} }").replace(
        "game = { rounds = 2,",
        "task = 'reference'\ngame = { pictures = '.', blocks = 2,",
    );
    let files =
        [("study.toml", &*study), ("a.svg", SQUARE), ("b.svg", &SQUARE.replace("h9", "h5"))];
    let server = Server::start_with(&format!("--study study.toml --admin-secret {SECRET}"), &files);
    fs::remove_file(server.folder.path().join("a.svg")).unwrap();
    let (_, page) = report_on(&server);
    assert!(page.contains("No trial has been played") && page.contains("told: yes"));

    let mut players = Vec::new();
    for ids in [["ann-1234", "bo-12345"], ["cy-12345", "di-12345"]] {
        let (mut speaker, mut listener) = enrol_pair(&server, "test", ids).await;
        for (round, said) in
            (1..).zip(["one long tall wedge", "one long flat wedge", "tall", "flat"])
        {
            speaker.round(round).await;
            listener.round(round).await;
            speaker.say(said).await.unwrap();
            listener.click(0).await.unwrap();
        }
        speaker.farewell().await;
        listener.farewell().await;
        players.push(speaker);
    }
    let (mut leaver, mut partner) = enrol_pair(&server, "test", ["ed-12345", "flo-1234"]).await;
    leaver.act(|id, _| Action::Leave { id }).await.unwrap();
    partner.farewell().await;

    let (figures, page) = report_on(&server);
    let study = &figures["studies"][0];
    let rows = study["attrition"].as_array().unwrap();
    let total = |path| rows.iter().filter_map(|row| row.pointer(path)?.as_u64()).sum::<u64>();
    let paths = ["/started", "/finished", "/lost", "/endings/completed", "/endings/partner_left"];
    assert_eq!(paths.map(total), [3, 2, 1, 4, 1]);
    assert_eq!(study["contrasts"][0]["words"]["value"], 0.0);
    assert_eq!(page.matches("4.0 → 1.0").count(), 2);
    assert_eq!(page.matches("<img src=\"data:image/svg").count(), 2);
    assert!(!page.contains("Colours in context"));

    let researcher = Researcher::signed_in(&server);
    for speaker in players {
        let person = researcher.person(&speaker.platform_id());
        assert_eq!(researcher.post(&format!("{person}/withdraw"), &[]).status, 303);
    }
    assert!(page.contains("wedge") && !report_on(&server).1.contains("wedge"));
}

#[tokio::test]
async fn the_colour_report_says_which_treatments_it_pools_and_gives_each_apart() {
    let server = serve_study("treatment = [{ name = 'one' }, { name = 'other' }]", "");
    for ids in [["ann", "bo"], ["cy", "di"]] {
        play_through(&server, "test", ids, ["dull green", "teal"]).await;
    }
    let (figures, page) = report_on(&server);
    let pooled = |treatment| json!({ "study": "test", "treatment": treatment, "games": 1 });
    assert_eq!(figures["pooled"], json!(["one", "other"].map(pooled)));
    assert_eq!(figures["studies"][0]["cells"][1]["words"]["value"], 1.5);
    assert!(page.contains("test, treatment other: 1 game") && page.contains("other − one"));
}
