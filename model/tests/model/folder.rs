use std::{fs, path::Path};

use deixis_model::{Conversation, Cue, Prompt, Style, Turn};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{first_released, language, likeliest, load, red_green_blue, shipped};

fn copy_of_shipped() -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/weights")).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn edit(path: &Path, change: impl FnOnce(&mut Value)) {
    let mut value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    change(&mut value);
    fs::write(path, value.to_string()).unwrap();
}

#[track_caller]
fn assert_refused(file: &str, damage: impl FnOnce(&Path), expected: &str) {
    let folder = copy_of_shipped();
    damage(&folder.path().join(file));
    let error = load(Some(folder.path())).err().expect("the folder is refused").to_string();
    assert!(error.contains(expected) && !error.contains('\n'), "{error}");
}

#[test]
fn the_version_follows_the_contents() {
    let folder = copy_of_shipped();
    let version = || load(Some(folder.path())).unwrap().version().to_owned();
    assert_eq!(version(), shipped().version());
    edit(&folder.path().join("vocabulary.json"), |file| {
        file["languages"][0]["spaced"] = json!(false)
    });
    assert_ne!(version(), shipped().version());
}

#[test]
fn a_missing_or_broken_file_is_named() {
    assert_refused(
        "encoder.onnx",
        |path| fs::remove_file(path).unwrap(),
        "encoder.onnx: No such file",
    );
    assert_refused(
        "listener.onnx",
        |path| fs::write(path, "text").unwrap(),
        "listener.onnx does not fit",
    );
    assert_refused(
        "model.json",
        |path| fs::write(path, r#"{"format":1,"name":"a"}"#).unwrap(),
        "missing field `games`",
    );
    assert_refused(
        "model.json",
        |path| edit(path, |file| file["format"] = json!(3)),
        "its format is 3",
    );
}

#[test]
fn a_graph_with_other_inputs_or_outputs_is_refused() {
    let swap = |other: &'static str| {
        move |path: &Path| fs::write(path, fs::read(path.with_file_name(other)).unwrap()).unwrap()
    };
    assert_refused("listener.onnx", swap("encoder.onnx"), "no output `probabilities`");
    assert_refused("encoder.onnx", swap("decoder.onnx"), "it takes `context`");
}

#[test]
fn a_vocabulary_that_does_not_fit_is_refused() {
    let refused = |change: fn(&mut Value), expected| {
        assert_refused("vocabulary.json", |path| edit(path, change), expected)
    };
    refused(|file| file["tokens"][0] = json!("red"), "`tokens` must start with <pad>");
    refused(
        |file| file["tokens"].as_array_mut().unwrap().push(json!("zz")),
        "reader.onnx does not fit",
    );
    refused(|file| file["languages"] = json!([]), "`languages` is empty");
    refused(|file| file["languages"][1]["follows"]["2"] = json!([1]), "in zh, token 1 is a marker");
    refused(
        |file| file["languages"][0]["follows"]["2"] = json!([]),
        "nothing to say after token 2",
    );
}

#[test]
fn borrowed_words_that_do_not_fit_are_refused() {
    let refused = |change: fn(&mut Value), expected| {
        assert_refused("borrowing.json", |path| edit(path, change), expected)
    };
    refused(|file| file["like"]["7"] = json!(99_999), "token 99999 is not among");
    refused(|file| file["names"][0]["plain"] = json!([]), "ar has no plain name");
    refused(|file| _ = file["spoken"].as_array_mut().unwrap().pop(), "decoder.onnx does not fit");
}

#[test]
fn the_first_released_model_keeps_its_version_and_hears_only_the_speaker() {
    let Some(mut model) = first_released() else { return };
    assert_eq!(model.version(), "colours-2098a01a");
    let (language, colours) = (language("en"), red_green_blue());
    let turns = vec![Turn::speaker("green"), Turn::listener("is it red?")];
    let mut heard = Conversation { language: language.clone(), colours, turns: turns.clone() };
    let hearing = model.hear(&[heard.clone()]).unwrap()[0];
    assert_eq!((likeliest(hearing.belief.probabilities), hearing.act), (1, None));
    let cue = Cue { language, colours, target: 1, style: Style::Clear, said: Vec::new(), seed: 0 };
    let reply = model.reply(&[Prompt { turns, ..cue.into() }]).unwrap().remove(0);
    assert!(reply != "green" && model.describes(&heard.language, &reply), "{reply}");
    heard.language = "fr".parse().unwrap();
    assert!(
        model.hear(&[heard]).unwrap_err().to_string().contains("does not know fr, only en, zh")
    );
}
