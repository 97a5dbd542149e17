//! Joins the original game's logs of clicks and of messages, by game and round.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use super::{Place, Placed, ReadError, Unreadable, row::Said};

pub const NO_MESSAGES: &str = "it is a log of clicks, which holds no messages; name the log of \
                               messages too, and the two are joined";
pub const NO_CLICKS: &str = "it is a log of messages, which holds no colours; name the log of \
                             clicks too, and the two are joined";

/// What joining has left out. There may be any number of logs, as the game wrote a pair for every
/// game that was played.
#[derive(Default)]
pub struct Logs {
    repeats: Lines,
    unclicked: Lines,
    clicked: usize,
    silent: usize,
}

/// By file: the first of some lines, and how many they are.
#[derive(Default)]
struct Lines(BTreeMap<usize, (u64, usize)>);

impl Logs {
    /// Those rounds of one game that have both a click and a message.
    pub fn join(&mut self, clicks: Vec<Placed>, messages: Vec<(Place, u32, Said)>) -> Vec<Placed> {
        let (mut rounds, mut indices) = (Vec::<Placed>::new(), HashMap::new());
        for (place, click) in clicks {
            let index = *indices.entry(click.number).or_insert(rounds.len());
            match rounds.get_mut(index) {
                None => rounds.push((place, click)),
                Some((_, round)) if *round == click => {}
                // The game also logged clicks on the feedback, which shows the target.
                Some((_, round)) => {
                    self.repeats.add(place);
                    if click.clicked_at < round.clicked_at {
                        *round = click;
                    }
                }
            }
        }
        for (place, number, said) in messages {
            match indices.get(&number) {
                Some(&index) => said.add_to(&mut rounds[index].1),
                None => self.unclicked.add(place),
            }
        }
        rounds.retain(|(_, round)| !round.messages.is_empty());
        self.clicked += indices.len();
        self.silent += indices.len() - rounds.len();
        for (_, round) in &mut rounds {
            round.messages.sort_by_key(|message| message.sent_at);
            // A game's own log may be named beside one that gathers them all.
            round.messages.dedup();
        }
        rounds
    }

    /// Once every game is joined. `firsts` are the first log of clicks and the first of messages.
    pub fn judge(
        &self,
        paths: &[PathBuf],
        firsts: [Option<usize>; 2],
        mut warn: impl FnMut(&Path, String),
    ) -> Result<(), ReadError> {
        let refuse = |file: usize, cause| {
            Err(ReadError { path: paths[file].clone(), problem: Unreadable::because(cause) })
        };
        let first = match firsts {
            [None, None] => return Ok(()),
            [Some(clicks), None] => return refuse(clicks, NO_MESSAGES),
            [None, Some(messages)] => return refuse(messages, NO_CLICKS),
            [Some(clicks), Some(_)] => clicks,
        };
        for (lines, fault) in [
            (&self.repeats, "only a round's earliest click counts; another is on"),
            (&self.unclicked, "a message whose round has no click is left out, on"),
        ] {
            for (&file, &(line, count)) in &lines.0 {
                let more = if count > 1 { format!(" and {} more", count - 1) } else { "".into() };
                warn(&paths[file], format!("{fault} line {line}{more}"));
            }
        }
        let Self { clicked, silent, .. } = self;
        if silent == clicked {
            return refuse(first, "none of its rounds has a message; name the same games' logs");
        } else if *silent > 0 {
            warn(
                &paths[first],
                format!("rounds with no message are left out: {silent} of {clicked}"),
            );
        }
        Ok(())
    }
}

impl Lines {
    fn add(&mut self, place: Place) {
        let (first, count) = self.0.entry(place.file).or_insert((place.line, 0));
        (*first, *count) = (place.line.min(*first), *count + 1);
    }
}
