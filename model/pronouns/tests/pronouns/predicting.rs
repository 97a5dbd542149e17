use std::fs;

use deixis_pronouns::{Class, Predictor, Score, catch_items, demo_items, read_items};
use tempfile::TempDir;

use crate::support::{published, weights};

#[test]
fn probabilities_match_pytorch() {
    let expected: Vec<[f64; 9]> =
        serde_json::from_str(include_str!("../../weights/probes.json")).unwrap();
    let found = Predictor::built_in().unwrap().predict(&demo_items()).unwrap();
    assert_eq!(found.len(), expected.len());
    for (ours, theirs) in found.as_flattened().iter().zip(expected.as_flattened()) {
        assert!((ours - theirs).abs() < 2e-3, "{ours} in ONNX Runtime, {theirs} in PyTorch");
    }
}

#[test]
fn an_answer_depends_on_neither_the_gold_class_nor_the_batch() {
    let mut predictor = Predictor::built_in().unwrap();
    let mut item = demo_items().remove(0);
    let alone = predictor.predict(&[item.clone()]).unwrap()[0];
    item.gold = None;
    let many =
        std::thread::spawn(move || predictor.predict(&vec![item; 300])).join().unwrap().unwrap();
    assert_eq!(many.len(), 300);
    assert!(many.iter().all(|row| row.iter().zip(alone).all(|(a, b)| (a - b).abs() < 1e-5)));
    assert!((alone.iter().sum::<f64>() - 1.0).abs() < 1e-5);
}

/// A floor that needs no corpora.
#[test]
fn the_model_gets_three_quarters_of_the_samples() {
    let items = [demo_items(), catch_items()].concat();
    let distributions = Predictor::built_in().unwrap().predict(&items).unwrap();
    let golds = items.iter().map(|item| item.gold.unwrap());
    let score = Score::new(golds.zip(distributions.iter().map(Class::best)));
    assert!(score.accuracy >= 75.0, "{score}");
}

#[test]
fn the_model_passes_60_on_dev_and_is_calibrated() {
    let Some(dev) = published("TEDdev.data") else { return };
    let (mut predictor, items) = (Predictor::built_in().unwrap(), read_items(&dev).unwrap());
    let distributions = predictor.predict(&items).unwrap();
    let answers = || items.iter().map(|item| item.gold.unwrap()).zip(&distributions);
    let score = Score::new(answers().map(|(gold, row)| (gold, predictor.choose(row))));
    assert!(score.fine_macro_f >= 60.0, "{score}");

    let mut excess = [0.0; 10];
    for (gold, row) in answers() {
        let best = Class::best(row);
        let confidence = row[best.index()];
        excess[((confidence * 10.0) as usize).min(9)] += confidence - f64::from(best == gold);
    }
    let error = excess.map(f64::abs).iter().sum::<f64>() / items.len() as f64;
    assert!(error < 0.05, "the calibration error is {error}");
}

#[test]
fn a_folder_loads_like_the_built_in_model_and_a_broken_one_names_its_file() {
    let loaded = Predictor::load(None, Some(&weights())).unwrap();
    assert_eq!(loaded.version(), Predictor::built_in().unwrap().version());

    let names = ["model.json", "vocabulary.json", "lexicon.tsv", "predictor.onnx"];
    for broken in names {
        let folder = TempDir::new().unwrap();
        for name in names {
            fs::copy(weights().join(name), folder.path().join(name)).unwrap();
        }
        fs::write(folder.path().join(broken), "broken").unwrap();
        let error = Predictor::load(None, Some(folder.path())).err().unwrap().to_string();
        assert!(error.contains(&format!("{broken} does not fit")), "{error}");
    }
}
