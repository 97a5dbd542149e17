//! The games that a group plays in a row, with changing partners or in parts.

use deixis_protocol::PlayerKind;
use serde::{Deserialize, Serialize};

use crate::game::GameId;

/// One game for each member of the group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// Absent in a study without parts.
    pub part: Option<String>,
    /// Counts a round robin's pairings from 1; absent outside one.
    pub pairing: Option<usize>,
    /// Of each of its games.
    pub seats: Vec<PlayerKind>,
    pub rounds: usize,
    /// The fewest seats that a game can start with.
    pub least_size: usize,
    /// For each game, the members who have its people's seats, in order. Members count from 0.
    pub tables: Vec<Vec<usize>>,
}

/// Where a game lies among those of a group with a schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InGroup {
    /// The id of the group's first game. The same group is dealt the same pictures.
    pub group: GameId,
    /// An index into the treatment's schedule.
    pub leg: usize,
    pub legs: usize,
    pub part: Option<String>,
    pub pairing: Option<usize>,
}

/// The pairings in which each of an even number meets each other once, and has each seat about equally.
pub fn round_robin(members: usize) -> Vec<Vec<Vec<usize>>> {
    let last = members - 1;
    let pair = |pairing: usize, step: usize| {
        let other = if step == 0 { last } else { (pairing + last - step) % last };
        let pair = [(pairing + step) % last, other];
        let is_turned = if step == 0 { pairing % 2 == 1 } else { step % 2 == 1 };
        if is_turned { vec![pair[1], pair[0]] } else { pair.into() }
    };
    (0..last).map(|pairing| (0..members / 2).map(|step| pair(pairing, step)).collect()).collect()
}

#[test]
fn everybody_meets_everybody_once_and_speaks_first_about_half_the_time() {
    for members in [2, 4, 6, 8] {
        let pairings = round_robin(members);
        for tables in &pairings {
            let mut seated = tables.concat();
            seated.sort();
            assert_eq!(seated, Vec::from_iter(0..members));
        }
        let pairs = pairings.concat();
        for (one, other) in (0..members).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert_eq!(
                pairs.iter().filter(|pair| pair.contains(&one) && pair.contains(&other)).count(),
                1
            );
        }
        let firsts =
            (0..members).map(|member| pairs.iter().filter(|pair| pair[0] == member).count());
        assert!(firsts.into_iter().all(|count| (members / 2 - 1..=members / 2).contains(&count)));
    }
}
