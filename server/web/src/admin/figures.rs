//! The numbers about a study's participants.

use std::collections::HashMap;

use deixis_engine::{
    intake::{Participant, Progress},
    money::Money,
    time::{MINUTE, Millis},
};
use deixis_protocol::Exit;

/// How many got as far as each step.
pub fn funnel(
    participants: &[Participant],
    counts: &HashMap<String, i64>,
) -> [(&'static str, usize); 6] {
    let how_many = |reached: fn(&Participant) -> bool| {
        participants.iter().filter(|participant| reached(participant)).count()
    };
    [
        ("Arrived", counts.get("arrived").map_or(0, |&count| count as usize)),
        ("Consented", participants.len()),
        ("Took the quiz", how_many(|participant| participant.quiz_attempts > 0)),
        ("Queued", how_many(Participant::has_queued)),
        (
            "Played",
            how_many(|participant| {
                !participant.summaries.is_empty()
                    || matches!(participant.progress, Progress::Playing { .. })
            }),
        ),
        ("Completed", how_many(|participant| participant.exit() == Some(Exit::Completed))),
    ]
}

/// Counts those who left before consenting too.
pub fn endings(participants: &[Participant], counts: &HashMap<String, i64>) -> [(Exit, usize); 10] {
    Exit::ALL.map(|exit| {
        let anonymous = counts.get(exit.name()).map_or(0, |&count| count as usize);
        (
            exit,
            anonymous
                + participants
                    .iter()
                    .filter(|participant| participant.exit() == Some(exit))
                    .count(),
        )
    })
}

/// Among those who completed: the median time from consent to exit, waiting included, and the
/// hourly rate that it implies for the median base pay and for the median total.
pub fn time_and_pay(participants: &[Participant]) -> Option<(Millis, [Money; 2])> {
    let completed = participants.iter().filter_map(|participant| match participant.ending()? {
        (Exit::Completed, at, pay) => {
            Some([at - participant.consented_at, pay.base.0, (pay.base + pay.bonus).0])
        }
        _ => None,
    });
    let completed: Vec<_> = completed.collect();
    let median_of = |column: usize| median(completed.iter().map(|row| row[column]).collect());
    let time = median_of(0)?.max(1);
    Some((time, [median_of(1)?, median_of(2)?].map(|pay| Money(pay * 60 * MINUTE / time))))
}

fn median(mut values: Vec<i64>) -> Option<i64> {
    values.sort();
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2)
}

#[test]
fn the_median_of_an_even_number_is_between_the_middle_two() {
    assert_eq!(
        [vec![], vec![5], vec![9, 1, 3], vec![9, 1, 3, 5]].map(median),
        [None, Some(5), Some(3), Some(4)]
    );
}
