//! The numbers about a study's participants.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use deixis_engine::{
    intake::{Participant, Progress},
    money::Money,
    time::{MINUTE, Millis},
};
use deixis_protocol::Exit;
use deixis_tasks::Study;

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

/// Among those who completed: the median time from consent to exit, waiting included.
pub fn median_time(participants: &[Participant]) -> Option<Millis> {
    median(participants.iter().filter_map(completion).map(|[time, ..]| time).collect())
}

/// In each currency that those who completed were paid in: the hourly rate that their median time
/// implies for their median base pay, and for their median total.
pub fn hourly_pay<'a>(
    participants: &[Participant],
    versions: &'a HashMap<String, Arc<Study>>,
) -> BTreeMap<&'a str, [Money; 2]> {
    let mut completed = BTreeMap::<_, Vec<_>>::new();
    for participant in participants {
        let rates = &versions[&participant.version].pay;
        if let Some(row) = completion(participant).filter(|_| rates.is_offered()) {
            completed.entry(rates.currency.as_str()).or_default().push(row);
        }
    }
    let hourly = |rows: Vec<[i64; 3]>| {
        let [time, base, total] = [0, 1, 2]
            .map(|column| median(rows.iter().map(|row| row[column]).collect()).unwrap_or(0));
        [base, total].map(|pay| Money(pay * 60 * MINUTE / time.max(1)))
    };
    completed.into_iter().map(|(currency, rows)| (currency, hourly(rows))).collect()
}

/// Their time, base pay and total.
fn completion(participant: &Participant) -> Option<[i64; 3]> {
    let (_, at, pay) = participant.ending().filter(|(exit, ..)| *exit == Exit::Completed)?;
    Some([at - participant.consented_at, pay.base.0, (pay.base + pay.bonus).0])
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
