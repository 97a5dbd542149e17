use std::{fs, sync::Arc};

use deixis_pronouns::{Extractor, Item, demo_items};
use serde_json::Value;

use crate::support::{items, weights};

/// The French words of each item's antecedent.
fn antecedents(items: &[Item]) -> Vec<String> {
    let vocabulary = fs::read(weights().join("vocabulary.json")).unwrap();
    let vocabulary: Value = serde_json::from_slice(&vocabulary).unwrap();
    let features = Extractor::read(&weights()).unwrap().extract(items);
    let (_, ids) = features.words().into_iter().find(|(name, _)| *name == "antecedent").unwrap();
    let word = |&id: &i64| vocabulary["french"][(id as usize).checked_sub(3)?].as_str();
    let phrase = |row: &[i64]| row.iter().filter_map(word).collect::<Vec<_>>().join(" ");
    ids.chunks(ids.len() / items.len()).map(phrase).collect()
}

#[test]
fn the_antecedent_has_the_pronouns_number() {
    let text = "\t\tThe women saw a house .\tLes femmes ont vu une maison .\t1-1 2-3 4-5\n\
                \t\tThey liked it .\tREPLACE_0 REPLACE_2 aimaient .\t0-0 1-2 2-1";
    assert_eq!(antecedents(&items(text)), ["femmes", "maison"]);
}

#[test]
fn a_subject_beats_a_nearer_object_of_a_preposition() {
    let text = "\t\tThe car is in the garden and it is red\t\
                La voiture est dans le jardin et REPLACE_7 est rouge\t1-1 5-5 7-7";
    assert_eq!(antecedents(&items(text)), ["voiture"]);
}

#[test]
fn an_adjective_before_its_noun_is_passed_over() {
    let text = "\t\ta small town : it sleeps\tune petite ville : REPLACE_4 dort\t1-1 2-2 4-4";
    assert_eq!(antecedents(&items(text)), ["ville"]);
}

#[test]
fn a_noun_after_the_pronoun_is_no_antecedent() {
    let text = "\t\tIt is a house\tREPLACE_0 est une maison\t0-0 1-1 2-2 3-3";
    assert_eq!(antecedents(&items(text)), [""]);
}

/// An item may come from storage, and not from the reader that checks it.
#[test]
fn indices_outside_the_sentence_find_nothing() {
    let mut item = demo_items().remove(0);
    (item.pronoun, item.gap, item.previous) = (usize::MAX, usize::MAX, None);
    Arc::make_mut(&mut item.sentence).alignments = vec![(usize::MAX, 3), (0, usize::MAX)];
    assert_eq!(antecedents(&[item]), [""]);
}
