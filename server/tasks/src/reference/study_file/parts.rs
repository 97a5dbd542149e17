//! `[[part]]` and `[partners]`: the games that a group plays in a row.

use std::collections::HashSet;

use deixis_engine::study::{Leg, round_robin};

use super::{cells::ReadGame, treatments::Sitters};
use crate::study_file::{Fields, Layer};

const MOST_PARTS: usize = 20;
pub const MOST_PLAYERS: usize = 8;

pub struct Part<'a> {
    /// Absent for the one game of a study without parts.
    pub name: Option<String>,
    pub sitters: Sitters,
    /// What it sets in `[game]`, `[model]` and `[text]`.
    pub sets: [Layer<'a>; 3],
    pub fields: Fields<'a>,
}

/// Never empty.
pub fn read<'a>(top: &mut Fields<'a>) -> Vec<Part<'a>> {
    let mut tables = top.tables("part");
    if tables.len() > MOST_PARTS {
        top.complain("part", format!("comes more than {MOST_PARTS} times; join some"));
        tables.truncate(MOST_PARTS);
    }
    let (mut parts, mut names) = (Vec::new(), HashSet::new());
    for mut fields in tables {
        let name = fields.name("name");
        if !names.insert(name.clone()) {
            fields.complain("name", "is also an earlier part's; give each its own");
        }
        parts.push(part(Some(name), fields));
    }
    if parts.is_empty() {
        parts.push(part(None, top.empty()));
    }
    parts
}

fn part(name: Option<String>, mut fields: Fields) -> Part {
    let sitters = Sitters::read(&mut fields);
    let [mut game, model, mut text] = ["game", "model", "text"].map(|table| fields.layer(table));
    // A part may leave out the name of the table.
    text.cover(&fields.take_where(|key| key == "instructions"));
    game.cover(&fields.take_unasked());
    Part { name, sitters, sets: [game, model, text], fields }
}

/// The size of the group in which everybody plays each of the others.
pub fn partners(fields: &mut Fields, is_given: bool) -> Option<usize> {
    if is_given && !fields.has("group") {
        fields.complain("group", "is missing; add group = 4");
    }
    let size = fields.whole("group", 2..=MOST_PLAYERS)?;
    if size % 2 == 1 {
        fields.complain("group", "must be even, so that nobody sits out; make it 2, 4, 6 or 8");
    }
    Some(size - size % 2)
}

/// One cell's group size and its legs, given its game in each part.
pub fn schedule(
    games: &[ReadGame],
    parts: &[Part],
    partners: Option<usize>,
    table: &Fields,
) -> (usize, Vec<Leg>) {
    let together = games.iter().map(ReadGame::people).max().unwrap_or(1);
    if partners.is_some() && together != 2 {
        table.complain(
            "group",
            "needs games of two people; keep `listeners` at 1, and seat people in both roles",
        );
    }
    let (members, mut legs) = (partners.unwrap_or(together), Vec::new());
    for (game, part) in games.iter().zip(parts) {
        let leg = |pairing, tables| Leg {
            part: part.name.clone(),
            pairing,
            seats: game.seats.clone(),
            rounds: game.plan.rounds(),
            least_size: game.plan.game.least_size.unwrap_or(game.seats.len()),
            tables,
        };
        match game.people() {
            ..=1 => legs.push(leg(None, (0..members).map(|member| vec![member]).collect())),
            people if people != together => {
                part.fields.complain("name", format!("is a part for {people} people, and another is for {together}; play each part alone or all together"))
            }
            _ if partners.is_some() => legs.extend((1..).zip(round_robin(members)).map(|(pairing, tables)| leg(Some(pairing), tables))),
            _ => legs.push(leg(None, vec![(0..members).collect()])),
        }
    }
    (members, legs)
}
