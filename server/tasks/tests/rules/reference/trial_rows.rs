//! A played game, as rows of the table of trials.

use deixis_model::trials::{Kind, Trial};
use deixis_protocol::Trace;
use deixis_tasks::reference::trials::{Filing, trials};

use super::*;

fn rows(table: &Table) -> Vec<Trial> {
    trials(table.game.record(), Filing { study: "s", treatment: "people", excluded: false })
}

#[test]
fn a_description_is_the_speakers_words_before_the_click() {
    let mut table = Table::new(Settings::default());
    table.wait(400);
    table.say(LISTENER, "ready").unwrap();
    table.say(SPEAKER, "dull green").unwrap();
    table.say(SPEAKER, "olive").unwrap();
    table.wait(600);
    table.click(LISTENER, 2).unwrap();
    table.say(SPEAKER, "it was the other").unwrap();

    let [row] = &rows(&table)[..] else { panic!("one round began") };
    assert_eq!((&row.description[..], row.words, row.messages), ("dull green olive", 3, 2));
    assert_eq!((row.first_key_ms, row.click_ms), (Some(400), Some(1000)));
    assert_eq!(row.context, table.view(LISTENER).colors.unwrap().map(|colour| colour.hex()));
    assert_eq!(row.choice.as_ref(), Some(&row.context[2]));
    assert_eq!(row.correct, Some(table.target(LISTENER) == 2));
    assert_eq!(row.item, table.game.round().deal.stimulus.condition().unwrap().name());
    assert_eq!((&row.treatment[..], row.block), ("people", 1));
}

#[test]
fn a_browsers_clock_comes_before_the_servers_unless_it_is_absurd() {
    let mut table = Table::new(Settings::default());
    table.wait(900);
    let typed = Trace { shown_at: 50, first_key_at: Some(250), acted_at: 700, ..Trace::default() };
    let absurd = Trace { shown_at: Time::MIN, acted_at: Time::MAX, ..Trace::default() };
    let say = |id, round| Action::Say { id, round, text: "red".into(), trace: Some(typed) };
    table.act(SPEAKER, say).unwrap();
    let click = |id, round| Action::Click { id, round, place: 0, trace: Some(absurd) };
    table.act(LISTENER, click).unwrap();
    assert_eq!((rows(&table)[0].first_key_ms, rows(&table)[0].click_ms), (Some(200), Some(900)));
}

#[test]
fn running_out_is_a_miss_and_an_unfinished_trial_is_neither() {
    let settings = Settings { round_ms: Some(1000), pause_ms: 0, ..Settings::default() };
    let mut table = Table::of_figures(settings, people(2)).seated();
    table.wait(5500);
    let rows = rows(&table);
    let outcomes = Vec::from_iter(rows.iter().map(|row| (row.correct, row.timed_out)));
    assert_eq!(outcomes[..5], [(Some(false), true); 5]);
    assert_eq!(outcomes[5..], [(None, false)]);
    let counts = Vec::from_iter(rows.iter().map(|row| (row.block, row.repetition)));
    assert_eq!(counts, [(1, 1), (1, 1), (1, 1), (1, 1), (2, 2), (2, 2)]);
    assert!(rows.iter().all(|row| row.click_ms.is_none() && row.choice.is_none()));
}

#[test]
fn a_speaker_alone_has_a_row_with_no_listener_and_no_outcome() {
    let settings = Settings { round_ms: Some(1000), pause_ms: 0, ..Settings::default() };
    let mut table = Table::of_figures(settings, people(1)).seated();
    table.say(SPEAKER, "a bird").unwrap();
    table.wait(1500);
    let rows = rows(&table);
    assert!(rows.iter().all(|row| row.listener_kind == Kind::Nobody && row.correct.is_none()));
    let outcomes = Vec::from_iter(rows.iter().map(|row| (row.words, row.timed_out)));
    assert_eq!(outcomes, [(2, false), (0, true), (0, false)]);
}
