//! Holds ONNX Runtime to the outputs that PyTorch gave when the shipped model was exported.

use std::{env, path::Path};

use serde::Deserialize;

use super::{Model, graph::Input, listen::Query, reader::Reading};
use crate::{Colour, Stance, text::Token};

#[derive(Deserialize)]
struct Probe {
    colours: [Colour; 3],
    language: usize,
    tokens: Vec<Token>,
    /// Those that the listener was given, and those that the reader finds.
    stances: Vec<usize>,
    read: Vec<usize>,
    truths: [f64; 3],
    probabilities: [f64; 3],
    speaker_probabilities: [f64; 3],
    /// The first few, after the decoder has read all the tokens.
    logits: Vec<f64>,
}

fn shipped() -> (Model, Vec<Probe>) {
    let runtime = env::var_os("ORT_DYLIB_PATH").expect("./run test sets ORT_DYLIB_PATH");
    let probes: Vec<_> = serde_json::from_str(include_str!("../../weights/probes.json")).unwrap();
    assert!(!probes.is_empty());
    (Model::load(Path::new(&runtime), None).unwrap(), probes)
}

fn assert_close(ours: impl IntoIterator<Item = f64>, theirs: &[f64]) {
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        assert!((ours - theirs).abs() < 1e-3, "{ours} in ONNX Runtime, {theirs} in PyTorch");
    }
}

#[test]
fn beliefs_match_pytorch() {
    let (mut model, probes) = shipped();
    let query = |probe: &Probe| Query {
        flag: probe.language,
        colours: probe.colours,
        tokens: probe.tokens.clone(),
    };
    let reading = |probe: &Probe| {
        let stances = probe.stances.iter().map(|&stance| Stance::ALL[stance]);
        Reading { words: probe.tokens.iter().copied().zip(stances).collect(), last: 0, act: None }
    };
    let queries = Vec::from_iter(probes.iter().map(query));
    let hearings = model.weigh(&queries, probes.iter().map(reading).collect()).unwrap();
    for (hearing, probe) in hearings.iter().zip(&probes) {
        assert_close(hearing.belief.probabilities, &probe.probabilities);
        assert_close(hearing.belief.speaker_probabilities, &probe.speaker_probabilities);
        assert_close(hearing.truths, &probe.truths);
    }
}

#[test]
fn stances_match_pytorch() {
    let (mut model, probes) = shipped();
    let readings =
        model.follow(&Vec::from_iter(probes.iter().map(|probe| &probe.tokens[..]))).unwrap();
    for (reading, probe) in readings.iter().zip(&probes) {
        let ours = Vec::from_iter(reading.words.iter().map(|&(_, stance)| stance as usize));
        assert_eq!(ours[1..ours.len() - 1], probe.read[1..ours.len() - 1]);
    }
}

#[test]
fn logits_match_pytorch() {
    let (mut model, probes) = shipped();
    for probe in probes {
        let floats = |row: &[f32]| Input::Floats(vec![1, row.len()], row.into());
        let scenes = model.look(&[(probe.language, probe.colours)]).unwrap();
        let (mut logits, mut state) = (Vec::new(), scenes.states.row(0).to_vec());
        for token in probe.tokens {
            let token = Input::Ids(vec![1], vec![token.into()]);
            let inputs = vec![floats(scenes.contexts.row(0)), floats(&state), token];
            [logits, state] =
                model.decoder.run(1, inputs).unwrap().map(|rows| rows.row(0).to_vec());
        }
        assert_close(logits.into_iter().map(f64::from), &probe.logits);
    }
}
