//! Each example study is rehearsed, and its table held against the published design.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use crate::{
    rehearsal::{Row, games, read},
    support::{StandIn, deixis},
};

fn rehearse(example: &str, participants: usize) -> Vec<Row> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/examples/studies");
    let command = format!("study rehearse {example}.toml --seed 1 --participants {participants}");
    let (rows, said) = read(deixis(&folder).args(command.split(' ')).output().unwrap());
    assert!(said.contains(&format!(": {participants} completed.")), "{said}");
    assert!(rows.iter().all(|row| context(row).contains(&*row["target"])));
    rows
}

fn context(row: &Row) -> BTreeSet<&str> {
    row["context"].split(';').collect()
}

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| &*row[name]).collect()
}

fn counts<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().collect()
}

fn distinct(rows: &[Row], name: &str) -> usize {
    counts(column(rows, name)).len()
}

/// How many trials have each number of referents.
fn sizes(game: &[Row]) -> Vec<(usize, usize)> {
    counts(game.iter().map(|row| context(row).len()))
}

fn games_by_cell<'a>(rows: &'a [Row], factors: &[&str]) -> Vec<(Vec<&'a str>, usize)> {
    let cell = |game: &'a [Row]| factors.iter().map(|factor| &*game[0][*factor]).collect();
    counts(games(rows).into_iter().map(cell))
}

fn blocks(game: &[Row]) -> Vec<&[Row]> {
    game.chunk_by(|one, next| one["block"] == next["block"]).collect()
}

/// Each of one set is the target once in every block, and never twice running.
fn assert_blocks(game: &[Row], set: usize, count: usize) {
    assert_eq!((sizes(game), blocks(game).len()), (vec![(set, set * count)], count));
    for (number, block) in (1..).zip(blocks(game)) {
        assert_eq!(BTreeSet::from_iter(column(block, "target")), context(&game[0]));
        assert_eq!(counts(column(block, "repetition")), [(&*number.to_string(), set)]);
    }
    assert!(game.windows(2).all(|two| two[0]["target"] != two[1]["target"]));
}

#[test]
fn monroe_has_fifty_rounds_of_three_colours_in_three_conditions() {
    for example in ["01-colours-english", "02-colours-chinese"] {
        for game in games(&rehearse(example, 4)) {
            assert_eq!((sizes(game), distinct(game, "speaker")), (vec![(3, 50)], 1));
            let (conditions, shares): (Vec<_>, Vec<_>) =
                counts(column(game, "item")).into_iter().unzip();
            assert_eq!(conditions, ["close", "far", "split"]);
            assert!(shares.iter().all(|share| (16..=17).contains(share)));
        }
    }
}

#[test]
fn mcdowell_and_achlioptas_draw_new_trials_of_three_for_each_pair() {
    for (example, rounds, label, levels) in
        [("03-grids", 60, "condition", 3), ("04-large-pool", 70, "difficulty", 2)]
    {
        let rows = rehearse(example, 4);
        let games = games(&rows);
        for game in &games {
            assert_eq!((sizes(game), distinct(game, label)), (vec![(3, rounds)], levels));
        }
        assert_ne!(counts(column(games[0], "context")), counts(column(games[1], "context")));
    }
}

#[test]
fn degen_has_critical_trials_and_fillers_of_three_to_five_objects() {
    let rows = rehearse("05-modifiers", 4);
    let games = games(&rows);
    for game in &games {
        assert_eq!(counts(column(game, "kind")), [("critical", 36), ("filler", 36)]);
        assert_eq!(Vec::from_iter(sizes(game).into_iter().map(|(size, _)| size)), [3, 4, 5]);
        assert_eq!(distinct(game, "item"), 72);
    }
    assert_ne!(column(games[0], "item"), column(games[1], "item"));
}

#[test]
fn hawkins_has_six_blocks_of_twelve_tangrams() {
    for game in games(&rehearse("06-tangrams", 4)) {
        assert_blocks(game, 12, 6);
        assert_ne!(column(blocks(game)[0], "target"), column(blocks(game)[1], "target"));
    }
}

#[test]
fn hawkins_and_kwon_draw_four_pictures_for_a_person_or_an_adapting_model() {
    let rows = rehearse("07-adapting-partner", 6);
    games(&rows).into_iter().for_each(|game| assert_blocks(game, 4, 6));
    assert_eq!(
        games_by_cell(&rows, &["treatment", "listener_kind"]),
        [(vec!["adapting", "model"], 2), (vec!["people", "person"], 2)]
    );
    assert_eq!(counts(rows.iter().map(context)).len(), 4);
}

#[test]
fn a_chat_model_can_be_that_adapting_listener() {
    let rows = rehearse("07-adapting-chat-model", 6);
    games(&rows).into_iter().for_each(|game| assert_blocks(game, 4, 6));
    assert_eq!(column(&rows, "listener").iter().filter(|&&name| name == "chat:NAME").count(), 48);
}

#[test]
fn hua_and_artzi_have_a_chat_model_play_another_or_a_recording() {
    let (service, folder) = (StandIn::start([]), tempfile::tempdir().unwrap());
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/examples/studies");
    for name in ["pictures", "lists"] {
        std::os::unix::fs::symlink(examples.join(name), folder.path().join(name)).unwrap();
    }
    let file = std::fs::read_to_string(examples.join("14-chat-model-in-context.toml")).unwrap();
    let file = file.replace("http://127.0.0.1:8080/v1", &service.url);
    std::fs::write(folder.path().join("s.toml"), file).unwrap();
    let command = ["study", "rehearse", "s.toml", "--with-models"];
    let (rows, _) = read(deixis(folder.path()).args(command).output().unwrap());
    assert_eq!(
        Vec::from_iter(games(&rows).iter().map(|game| (&*game[0]["speaker_kind"], sizes(game)))),
        ["model", "recording", "recording"].map(|speaker| (speaker, vec![(4, 24)]))
    );
    let calls = service.calls();
    let remembered = [47, 71, 95].map(|last| calls[last].text().matches("is over.").count());
    assert_eq!((calls.len(), remembered, calls[95].images().len()), (96, [23, 23, 0], 4));
}

#[test]
fn boyces_pairs_cross_three_factors_over_the_same_twelve() {
    let rows = rehearse("08-channels", 16);
    assert_eq!(games_by_cell(&rows, &["rotation", "feedback", "backchannel"]).len(), 8);
    assert_eq!(counts(rows.iter().map(context)).len(), 1);
    for game in games(&rows) {
        assert_blocks(game, 12, 6);
        let turns = game.chunk_by(|one, next| one["speaker"] == next["speaker"]).count();
        assert_eq!(turns, if game[0]["rotation"] == "fixed" { 1 } else { 6 });
    }
}

#[test]
fn boyces_groups_cross_five_sizes_with_those_three_factors() {
    let rows = rehearse("08-groups", 160);
    let cells = games_by_cell(&rows, &["size", "rotation", "feedback", "backchannel"]);
    assert_eq!((cells.len(), games(&rows).len()), (40, 40));
    assert_eq!(counts(rows.iter().map(context)).len(), 1);
    for game in games(&rows) {
        let sizes = ["two", "three", "four", "five", "six"];
        let listeners = 1 + sizes.iter().position(|size| game[0]["size"] == *size).unwrap();
        let trials = Vec::from_iter(game.chunk_by(|one, next| one["trial"] == next["trial"]));
        assert!(trials.iter().all(|trial| distinct(trial, "listener") == listeners));
        assert_blocks(&Vec::from_iter(trials.iter().map(|trial| trial[0].clone())), 12, 6);
        let speakers = if game[0]["rotation"] == "fixed" { 1 } else { listeners + 1 };
        assert_eq!((distinct(game, "speaker"), game.len()), (speakers, 72 * listeners));
    }
}

/// The rows of each group, whose games overlap with those of others.
fn groups(rows: &[Row]) -> Vec<Vec<Row>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    rows.iter().for_each(|row| groups.entry(&row["group"]).or_default().push(row.clone()));
    groups.into_values().collect()
}

#[test]
fn hawkins_has_four_people_play_each_other_over_the_same_four() {
    let groups = groups(&rehearse("09-round-robin", 8));
    for group in &groups {
        let pairs = games(group).into_iter().map(|game| {
            assert_blocks(game, 4, 4);
            let turns = game.chunk_by(|one, next| one["speaker"] == next["speaker"]);
            assert_eq!(Vec::from_iter(turns.map(<[_]>::len)), [4; 4]);
            BTreeSet::from_iter(column(game, "speaker"))
        });
        assert_eq!(Vec::from_iter(counts(pairs).into_iter().map(|(_, games)| games)), [1; 6]);
        assert_eq!(counts(column(group, "pairing")), [("1", 32), ("2", 32), ("3", 32)]);
        assert_eq!((distinct(group, "speaker"), counts(group.iter().map(context)).len()), (4, 1));
    }
    assert!(groups.len() == 2 && context(&groups[0][0]) != context(&groups[1][0]));
}

#[test]
fn ji_has_a_test_alone_then_a_game_and_then_single_messages_on_one_list() {
    let groups = groups(&rehearse("10-parts", 6));
    for group in &groups {
        let played = games(group).into_iter().map(|game| {
            let is_alone = game[0]["listener"].is_empty();
            (&*game[0]["part"], game.len(), is_alone, distinct(game, "speaker"))
        });
        let alone = ("before", 10, true, 1);
        assert_eq!(
            Vec::from_iter(played),
            [alone, alone, ("game", 30, false, 2), ("after", 20, false, 2)]
        );
        assert_eq!((blocks(games(group)[2]).len(), distinct(group, "speaker")), (5, 2));
        assert_eq!(sizes(group), [(10, 70)]);
    }
    let contexts = counts(groups.iter().flatten().map(|row| (context(row), &row["group"])));
    let figures = counts(contexts.iter().map(|((figures, _), _)| figures));
    assert_eq!((contexts.len(), figures.len()), (3, 3), "each pair keeps to a list of its own");
}

#[test]
fn kilogram_gives_one_listener_stored_descriptions_in_four_cells() {
    let rows = rehearse("11-whole-or-parts", 8);
    let cells = games_by_cell(&rows, &["described", "ink"]);
    assert_eq!(Vec::from_iter(cells.iter().map(|(_, games)| *games)), [2; 4]);
    assert_eq!(
        (sizes(&rows), counts(column(&rows, "speaker_kind"))),
        (vec![(10, 80)], vec![("recording", 80)])
    );
    assert!(
        rows.iter()
            .all(|row| row["description"].contains(" with ") == (row["described"] == "parts"))
    );
}

#[test]
fn boyces_readers_get_each_transcript_yoked_and_shuffled() {
    let rows = rehearse("12-transcripts", 4);
    let seen = games(&rows).into_iter().map(|game| {
        assert!(
            game.iter().all(|row| context(row).len() == 12 && row["speaker_kind"] == "recording")
        );
        (&*game[0]["order"], game.len(), column(game, "source_repetition").is_sorted())
    });
    let mut seen = Vec::from_iter(seen);
    seen.sort();
    assert_eq!(
        seen,
        [
            ("shuffled", 72, false),
            ("shuffled", 72, false),
            ("yoked", 72, true),
            ("yoked", 72, true)
        ]
    );
    let said = |game| (column(game, "order")[0], counts(column(game, "description")));
    assert_eq!(counts(games(&rows).into_iter().map(said)).len(), 4, "each cell has both lists");
}

#[test]
fn cogen_has_one_message_about_ten_figures_and_checks_of_attention() {
    let rows = rehearse("13-one-message", 2);
    assert_eq!(
        (sizes(&rows), counts(column(&rows, "messages"))),
        (vec![(10, 30)], vec![("1", 30)])
    );
    assert_eq!(counts(column(&rows, "attention_check")), [("false", 27), ("true", 3)]);
}

#[test]
fn gibson_has_one_speaker_name_eighty_chips() {
    let rows = rehearse("15-naming", 2);
    for game in games(&rows) {
        assert_eq!((sizes(game), distinct(game, "target")), (vec![(1, 80)], 80));
        assert!(game.iter().all(|row| row["listener"].is_empty() && row["words"] == "3"));
    }
    assert_eq!(distinct(&rows, "speaker"), 2);
}
