//! `deixis study rehearse`.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs,
    process::Output,
};

use tempfile::TempDir;

use crate::support::*;

pub type Row = HashMap<String, String>;

const FIGURES: &str = "task = 'reference'\ngame.set = 3\ngame.blocks = 2\n";
const TOLD: &str = "factor.told = { yes = {}, no = { game.feedback = false } }\n";
const PAY: &str = "pay = { base = '2.00', per_correct_round = '0.10', released = '0.50' }\n";

fn run(settings: &str, flags: &str) -> Output {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("s.toml"), format!("id = 'test'\n{settings}")).unwrap();
    deixis(folder.path())
        .args(["study", "rehearse", "s.toml"])
        .args(flags.split(' '))
        .output()
        .unwrap()
}

/// The table, and what was said about it.
fn rehearse(settings: &str, flags: &str) -> (Vec<Row>, String) {
    read(run(settings, flags))
}

pub fn read(output: Output) -> (Vec<Row>, String) {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    (csv::Reader::from_reader(&output.stdout[..]).deserialize().map(Result::unwrap).collect(), said)
}

pub fn games(rows: &[Row]) -> Vec<&[Row]> {
    rows.chunk_by(|one, next| one["game"] == next["game"]).collect()
}

#[test]
fn it_prints_the_table_and_then_the_cells_length_and_cost() {
    let (rows, said) = rehearse(&format!("{FIGURES}{TOLD}{PAY}"), "--participants 12");
    let games = games(&rows);
    assert!(games.len() == 6 && games.iter().all(|game| game.len() == 6));
    assert!(games.chunks(2).all(|block| block[0][0]["told"] != block[1][0]["told"]));
    assert!(rows.iter().all(|row| row["correct"] == (row["choice"] == row["target"]).to_string()));
    assert!(rows.iter().all(|row| row["click_ms"] == "14000" && row["first_key_ms"] == "3333"));
    // Both players earn 0.10 for each right click. A game is its own page of instructions, and then
    // 10 s, 4 s and a pause of 3 s for each trial.
    let cents = 20 * rows.iter().filter(|row| row["correct"] == "true").count();
    let cost =
        format!("24.00 USD of base pay, and {}.{:02} USD of bonuses", cents / 100, cents % 100);
    for line in
        ["12 completed.", "yes  3 games of 2 min 42 s", "Length: ", &cost, "10 s to describe"]
    {
        assert!(said.contains(line), "no {line} in {said}");
    }
    assert!(!said.contains("without a game"), "{said}");
}

#[test]
fn the_seed_fixes_every_byte() {
    let limits = "limits.when_partner_lost = 'requeue'";
    for settings in [format!("{FIGURES}{TOLD}{PAY}{limits}"), format!("game.rounds = 6\n{TOLD}")] {
        let with =
            |seed| run(&settings, &format!("--participants 41 --dropouts 0.3 --seed {seed}"));
        let first = with(1);
        assert!(first.status.success() && first == with(1) && first.stdout != with(2).stdout);
    }
}

#[test]
fn dropouts_leave_in_the_midst_of_a_trial_and_their_games_are_replaced() {
    let (rows, said) =
        rehearse(&format!("quota = 40\n{FIGURES}{TOLD}"), "--participants 200 --dropouts 0.25");
    let (lost, finished): (Vec<_>, Vec<_>) =
        games(&rows).into_iter().partition(|game| game[game.len() - 1]["choice"].is_empty());
    let mut cells = BTreeMap::<_, usize>::new();
    finished.iter().for_each(|game| *cells.entry(&*game[0]["told"]).or_default() += 1);
    assert_eq!(cells, [("no", 10), ("yes", 10)].into(), "{said}");
    let left_at = |game: &&[Row]| (game.len(), game[game.len() - 1]["description"].is_empty());
    let left_at: BTreeSet<_> = lost.iter().map(left_at).collect();
    assert!(
        left_at.len() > 3 && said.contains(" lost") && said.contains("The quota of 40 left"),
        "{said}"
    );

    let (rows, said) = rehearse(FIGURES, "--participants 6 --dropouts 1");
    assert!(games(&rows).len() == 3 && said.contains("nobody completed"), "{said}");
}

#[test]
fn it_says_who_is_left_without_a_game() {
    for (quota, flags, games_played, told) in [
        (4, "--participants 10", 2, "The quota of 4 left 6 without a game"),
        (9, "--participants 5", 2, "An odd number left 1 without a game"),
        (9, "--participants 1", 0, "An odd number left 1 without a game"),
        (3, "--participants 10", 2, "The quota of 3 left 6 without a game"),
    ] {
        let (rows, said) = rehearse(&format!("quota = {quota}\n{FIGURES}"), flags);
        assert!(games(&rows).len() == games_played && said.contains(told), "{said}");
    }
}

#[test]
fn every_kind_of_seat_is_played_and_labelled() {
    let settings = r#"
        task = 'reference'
        game.trials = """
target,context,description,mine
#336699,#336699;#993366;#339966,the blue,-1
"""
        survey.ask = ['partner_human']
        treatment = [
            { name = 'pair' },
            { name = 'model', listener = 'model' },
            { name = 'agent', speaker = 'model', agent = 'bot' },
            { name = 'heard', speaker = 'recording' },
            { name = 'alone', listener = 'nobody' },
        ]"#;
    let (rows, _) = rehearse(settings, "--participants 6");
    let seen = |row: &Row| {
        let columns = ["treatment", "speaker_kind", "listener_kind", "description", "mine"];
        columns.map(|column| &*row[column]).join(",")
    };
    let expected = [
        "agent,agent,person,scripted description 1,-1",
        "alone,person,,scripted description 1,-1",
        "heard,recording,person,the blue,-1",
        "model,person,model,scripted description 1,-1",
        "pair,person,person,scripted description 1,-1",
    ];
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(rows.iter().map(seen))), expected);
}

#[test]
fn a_stand_in_finishes_what_a_dropout_leaves() {
    let settings =
        "game.rounds = 6\nlimits = { when_partner_lost = 'model', when_unmatched = 'model' }";
    let (rows, said) = rehearse(settings, "--participants 21 --dropouts 0.3");
    let is_handed_over = |game: &&[Row]| {
        let kinds = |row: &Row| row["speaker_kind"].clone() + &row["listener_kind"];
        game.len() == 6 && kinds(&game[0]) == "personperson" && kinds(&game[5]).contains("model")
    };
    assert!(games(&rows).iter().any(is_handed_over) && said.contains("with a stand-in"), "{said}");
}

#[test]
fn they_act_in_time_under_the_tightest_limits() {
    let settings = "game.round_seconds = 1
        game.chat = { speaker = ['this', 'that'], listener = 'none' }
        limits = { waiting_seconds = 1, ready_seconds = 1, idle_seconds = 1, away_seconds = 1, step_minutes = 1 }";
    let (rows, said) = rehearse(&format!("{FIGURES}{settings}"), "--participants 8");
    assert!(said.contains(": 8 completed."), "{said}");
    assert!(
        rows.iter().all(|row| row["timed_out"] == "false" && row["description"].starts_with("th"))
    );
}

#[test]
fn what_cannot_be_rehearsed_is_refused_with_its_cure() {
    let pronouns = format!(
        "task = 'pronouns'\ngame.items = '{}/tests/server/snapshots/studies/items.data'\ngame.items_each = 2",
        env!("CARGO_MANIFEST_DIR")
    );
    for (settings, flags, cure) in [
        (&*pronouns, "--participants 2", "only a reference game"),
        ("", "--participants 10001", "from 1 to 10000"),
        ("", "--participants 0", "from 1 to 10000"),
        ("", "--participants 2 --dropouts 20", "such as 0.2"),
        ("", "--participants 2 --dropouts NaN", "such as 0.2"),
        ("quota = 0", "--participants 2", "line 2: `quota`"),
    ] {
        let output = run(settings, flags);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && output.stdout.is_empty() && said.contains(cure),
            "{said}"
        );
    }
}
