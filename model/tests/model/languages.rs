use std::{collections::HashSet, fs};

use deixis_model::{Colour, Cue, Heard, Knowledge, Style, survey};
use proptest::prelude::*;

use crate::support::{cases, language, likeliest, red_green_blue, round, shipped};

fn finds(tag: &str, colours: [Colour; 3], text: &str) -> usize {
    let heard = Heard { language: language(tag), colours, messages: vec![text.into()] };
    likeliest(shipped().listen(&[heard]).unwrap()[0].probabilities)
}

#[test]
fn it_says_how_much_it_has_of_each_language() {
    let repertoire = shipped().repertoire().clone();
    assert_eq!(repertoire.games.len() + repertoire.names.len(), 21);
    let known =
        ["en-gb", "zh", "pt-br", "ja"].map(|tag| repertoire.knowledge(&language(tag)).unwrap());
    assert_eq!(known, [Knowledge::Games, Knowledge::Games, Knowledge::Names, Knowledge::Nothing]);
}

#[test]
fn it_listens_to_inflections_compounds_and_scripts_with_no_spaces() {
    for (tag, names) in [
        ("es", ["es la roja", "VERDE oscuro", "azulado"]),
        ("de", ["das rote", "grasgrün", "tiefblau"]),
        ("ru", ["красная", "зелёный", "синенький"]),
        ("ko", ["빨간색이요", "초록색", "파란 거"]),
        ("ar", ["الأحمر", "اخضر", "أزرق"]),
        ("ja", ["赤いのです", "緑色", "青っぽい"]),
        ("th", ["สีแดงครับ", "อันสีเขียว", "สีน้ำเงิน"]),
        ("hu", ["piros", "zöld", "sötétkék"]),
    ] {
        assert_eq!(names.map(|name| finds(tag, red_green_blue(), name)), [0, 1, 2], "{tag}");
    }
}

#[test]
fn it_knows_other_lightnesses() {
    let greys = [5, 50, 97].map(|lightness| Colour::new(0, 0, lightness).unwrap());
    let blues = [15, 50, 85].map(|lightness| Colour::new(220, 90, lightness).unwrap());
    for (tag, colours, text, target) in [
        ("en", greys, "black", 0),
        ("en", greys, "white", 2),
        ("zh", greys, "黑色", 0),
        ("es", greys, "blanco", 2),
        ("en", blues, "navy", 0),
        ("en", blues, "light blue", 2),
        ("ko", blues, "남색", 0),
    ] {
        assert_eq!(finds(tag, colours, text), target, "{text}");
    }
}

#[test]
fn it_speaks_plain_names_that_its_listener_follows() {
    let languages = shipped().repertoire().names.clone();
    for language in languages {
        let cue = |number: u32| {
            let (colours, target) = round("en", 3 * number, |_| String::new()).listener_view();
            Cue {
                language: language.clone(),
                colours,
                target,
                style: Style::Clear,
                said: Vec::new(),
                seed: 0,
            }
        };
        let cues = Vec::from_iter((0..30).map(cue));
        let texts = shipped().speak(&cues).unwrap();
        let found = cues
            .iter()
            .zip(&texts)
            .filter(|(cue, text)| finds(language.as_str(), cue.colours, text) == cue.target);
        assert!(
            found.count() >= 28 && HashSet::<_>::from_iter(&texts).len() >= 6,
            "{language}: {texts:?}"
        );
    }
    let cue = |tag, target| Cue {
        language: language(tag),
        colours: red_green_blue(),
        target,
        style: Style::Clear,
        said: Vec::new(),
        seed: 0,
    };
    assert_eq!(
        shipped().speak(&[0, 1, 2].map(|target| cue("es", target))).unwrap(),
        ["rojo", "verde", "azul"]
    );
    assert!(
        shipped()
            .speak(&[cue("ja", 0)])
            .unwrap_err()
            .to_string()
            .contains("does not know ja, only en, zh, ar")
    );
}

#[test]
fn a_survey_is_read_as_people_save_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let read = |text: &str| {
        fs::write(folder.path().join("names.csv"), text).unwrap();
        survey::read(&folder.path().join("names.csv")).map_err(|error| error.to_string())
    };
    let clean = read("language,set,name,h,s,l,count\nes,hue,azul,220,100,50,3\n").unwrap();
    assert_eq!((clean[0].name.as_str(), clean[0].count), ("azul", 3));
    assert_eq!(
        read(
            "\u{feff}Survey\r\n\r\nName;Language;Set;H;S;L;Count\r\n Azul;ES;Hue;220,0;100;50;3\r\n;;\r\n"
        ),
        Ok(clean)
    );
    assert!(
        read("language,name,h,s,l\nes,azul,220,100,50\nes,rojo,400,100,50\n")
            .unwrap_err()
            .contains("line 3 needs")
    );
    assert!(read("a,b\n").unwrap_err().contains("no header names language"));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_text_in_any_language_gives_a_distribution(
        messages in prop::collection::vec("(?s).{0,600}|(verde|สีแดง|青|빨간|:|es:rojo|<listener>| ){0,200}", 0..4),
        tag in "es|ja|th|ko|qaa|zh-tw",
    ) {
        let heard = Heard { language: language(&tag), colours: red_green_blue(), messages };
        let shares = shipped().listen(&[heard]).unwrap()[0].probabilities;
        prop_assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
}
