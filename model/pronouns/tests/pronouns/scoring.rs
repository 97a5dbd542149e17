use deixis_pronouns::{Class::*, Score};

use crate::support::{DEMO, RAIN, file, published, run};

#[test]
fn macro_f_counts_every_class_even_if_it_never_occurs() {
    let score = Score::new([(Il, Il), (Il, Ce), (Ca, Cela), (On, Other)]);
    let il = &score.fine[Il.index()];
    assert_eq!((il.gold, il.predicted, il.precision, il.recall), (2, 1, 100.0, 50.0));
    assert_eq!(
        (score.items, score.accuracy, score.confusion[Il.index()][Ce.index()]),
        (4, 25.0, 1)
    );
    assert!((score.fine_macro_f - 200.0 / 3.0 / 9.0).abs() < 1e-9);
    assert!((score.coarse_macro_f - (200.0 / 3.0 + 200.0) / 7.0).abs() < 1e-9);
}

#[test]
fn nothing_scores_zero() {
    let score = Score::new([]);
    assert_eq!((score.fine_macro_f, score.coarse_macro_f, score.accuracy), (0.0, 0.0, 0.0));
}

#[test]
fn the_organisers_baseline_gets_its_official_scores() {
    let Some(gold) = published("TEDdev.data") else { return };
    let baseline = gold.with_extension("lm-baseline.predictions");
    let report = run("score", &[&gold, &baseline]).unwrap();
    assert!(report.starts_with("Fine macro-F     46.96\nCoarse macro-F   53.61\n"), "{report}");
}

#[test]
fn whatever_the_official_scorer_reads_gets_the_same_score() {
    let score =
        |gold: &str, predicted: &str| run("score", &[file(gold).path(), file(predicted).path()]);
    let predicted = DEMO.replace("elle\t", "on\t");
    let labels = || predicted.lines().map(|line| line.split('\t').next().unwrap());
    let with = |form: &str| String::from_iter(labels().map(|classes| form.replace('#', classes)));
    let expected = score(DEMO, &predicted).unwrap();
    for form in [
        predicted.to_lowercase(),
        predicted.replace(" '", " &apos;").replace(" .\t", ".\t"),
        predicted.replace("0-0", "x"),
        with("#\n"),
        with("#\r\n").trim_end().into(),
        with("#\t0.93\n"),
        with("#\t_\t_\t_\t_\n"),
        with("\"#\"\n"),
        with("7\t#\n"),
        Vec::from_iter(labels().filter(|classes| !classes.is_empty())).join("\n"),
    ] {
        assert_eq!(score(DEMO, &form).as_ref(), Ok(&expected), "{form}");
    }
    assert_eq!(score(&DEMO.to_lowercase(), &with("#\n")), Ok(expected));
    assert!(
        score(DEMO, &with("#\n")[1..]).unwrap_err().contains("line 1: its classes are out of step")
    );
    assert!(score(RAIN, "il on").unwrap_err().contains("line 1: its classes number 2"));
}

#[test]
fn files_that_do_not_match_are_refused() {
    let refusal = |gold: &str, predicted: &str| {
        run("score", &[file(gold).path(), file(predicted).path()]).unwrap_err()
    };
    assert!(refusal(RAIN, &RAIN.replace("rains", "snows")).contains("line 1: its English"));
    assert!(refusal(RAIN, &RAIN.replace("il\t", "\t")).contains("line 1: it has gaps, but no"));
    assert!(refusal(&format!("{RAIN}\n{RAIN}"), RAIN).contains("has 2 sentences"));
    assert!(refusal("", "").contains("no gaps to score"));
}
