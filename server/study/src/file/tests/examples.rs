use deixis_tasks::reference::ExampleSource;

use super::*;

const SPEAKS: &str = "[[treatment]]\nname = 't'\nspeaker = 'model'";
const LISTENS: &str = "[[treatment]]\nname = 't'\nlistener = 'model'";
const HEADER: &str = "game,trial,context,target,description\n";

/// Over pictures of its own, which have the ids of two built-in figures.
fn read(settings: &str, rows: &str) -> Result<(Study, String), String> {
    let drawing =
        |radius| format!("<svg xmlns='http://www.w3.org/2000/svg'><circle r='{radius}'/></svg>");
    let (one, other, table) = (drawing(1), drawing(2), format!("{HEADER}{rows}"));
    let files = [("own/A.svg", &*one), ("own/B.svg", &other), ("t.csv", &table)];
    warned_beside(&format!("game.pictures = 'own'\ngame.blocks = 2\n{settings}"), &files)
}

#[test]
fn the_figures_examples_are_only_for_the_figures() {
    let source = |study: Study| colours(&study).plan.game.examples;
    assert_eq!(source(beside(SPEAKS, &[]).unwrap()), Some(ExampleSource::Figures));
    let without = beside("model.examples = false", &[]).unwrap();
    assert_eq!(source(without), Some(ExampleSource::Nothing));
    assert_eq!(source(read(LISTENS, "").unwrap().0), Some(ExampleSource::Nothing));
    let named = read("model.examples = 'first.pilot'", "").unwrap().0;
    assert_eq!(source(named), Some(ExampleSource::Study("first.pilot".into())));
    assert_eq!(source(study_of("id = 's'")), None);
}

#[test]
fn a_model_that_could_not_play_is_refused_and_one_that_might_lack_words_is_warned_of() {
    let table = format!("model.examples = 't.csv'\n{SPEAKS}");
    for (settings, rows, cure) in [
        (SPEAKS, "", "has no words for these"),
        ("limits.when_unmatched = 'model'", "", "has no words for these"),
        ("model.examples = 'absent.csv'", "", "absent.csv"),
        ("model.examples = true", "", "must be false"),
        (&table, "g,1,X;Y,X,a dot", "describes none of this game's pictures"),
    ] {
        let mistakes = read(settings, rows).map(drop).unwrap_err();
        assert!(mistakes.contains(cure), "{mistakes}");
    }
    let turns = |roles| format!("game.roles = '{roles}'\n{LISTENS}");
    for (settings, rows, is_warned) in [
        (&table, "g,1,A;B,A,a dot", true),
        (&table, "g,1,A;B,A,a dot\ng,2,A;B,B,a ball", false),
        (&turns("swap"), "", true),
        (&turns("swap_each_block"), "", false),
    ] {
        let (_, warnings) = read(settings, rows).unwrap();
        assert_eq!(warnings.contains("no words for"), is_warned, "{settings}: {warnings}");
    }
    let grid = "target,context\n#111111,#111111;#222222";
    let mistakes = beside(&format!("game.trials = 'l.csv'\n{LISTENS}"), &[("l.csv", grid)]);
    assert!(mistakes.unwrap_err().contains("only pictures, or trials of three colours"));
}

#[test]
fn other_descriptions_make_another_version_which_holds_none_of_them() {
    let study = |rows| read("model.examples = 't.csv'", rows).unwrap().0;
    let first = study("g,1,A;B,A,a speck");
    assert_eq!(first.version(), study("g,1,A;B,A,\"a speck\"\r\n").version());
    assert_ne!(first.version(), study("g,1,A;B,A,a dot").version());
    assert!(!format!("{first:?}").contains("speck"));
}

#[test]
fn a_table_in_another_language_is_refused() {
    let table = "game,trial,context,target,description,language\ng,1,A;B,A,圆点,zh";
    let mistakes = beside("model.examples = 't.csv'", &[("t.csv", table)]).unwrap_err();
    assert!(mistakes.contains("has no row whose `language` is en"), "{mistakes}");
}
