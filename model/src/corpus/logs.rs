//! Joins the original game's logs of clicks and of messages, by game and round.

use std::{collections::HashMap, path::Path};

use super::{ReadError, Round, Unreadable, row::Said};

/// A game's id, and a round's number in it.
pub type RoundId = (String, u32);

pub const NO_MESSAGES: &str = "it is a log of clicks, which holds no messages; name the log of \
                               messages too, and the two are joined";
pub const NO_CLICKS: &str = "it is a log of messages, which holds no colours; name the log of \
                             clicks too, and the two are joined";

/// A row of a log, with its line.
pub type Logged<T> = (u64, RoundId, T);

/// Any number of each kind, as the game wrote a pair for every game that was played.
#[derive(Default)]
pub struct Logs<'a> {
    pub clicks: Vec<(&'a Path, Vec<Logged<Round>>)>,
    pub messages: Vec<(&'a Path, Vec<Logged<Said>>)>,
}

impl<'a> Logs<'a> {
    /// The rounds that have both a click and a message, and the first log of clicks to name them by.
    pub fn join(
        self,
        mut warn: impl FnMut(&Path, String),
    ) -> Result<Option<(&'a Path, Vec<Round>)>, ReadError> {
        let refusal = |path: &Path, cause| ReadError {
            path: path.into(),
            problem: Unreadable::because(cause),
        };
        let name = match (self.clicks.first(), self.messages.first()) {
            (None, None) => return Ok(None),
            (Some((path, _)), None) => return Err(refusal(path, NO_MESSAGES)),
            (None, Some((path, _))) => return Err(refusal(path, NO_CLICKS)),
            (Some((path, _)), Some(_)) => *path,
        };
        let (mut rounds, mut indices) = (Vec::<Round>::new(), HashMap::new());
        for (path, clicks) in self.clicks {
            let mut repeats = Vec::new();
            for (line, id, click) in clicks {
                let index = *indices.entry(id).or_insert(rounds.len());
                match rounds.get_mut(index) {
                    None => rounds.push(click),
                    Some(round) if *round == click => {}
                    // The game also logged clicks on the feedback, which shows the target.
                    Some(round) => {
                        repeats.push(line);
                        if click.clicked_at < round.clicked_at {
                            *round = click;
                        }
                    }
                }
            }
            if let Some(lines) = counted(&repeats) {
                warn(path, format!("only a round's earliest click counts; another is on {lines}"));
            }
        }
        for (path, messages) in self.messages {
            let mut unclicked = Vec::new();
            for (line, id, said) in messages {
                match indices.get(&id) {
                    Some(&index) => said.add_to(&mut rounds[index]),
                    None => unclicked.push(line),
                }
            }
            if let Some(lines) = counted(&unclicked) {
                warn(path, format!("a message whose round has no click is left out, on {lines}"));
            }
        }
        let clicked = rounds.len();
        rounds.retain(|round| !round.messages.is_empty());
        if rounds.is_empty() {
            return Err(refusal(
                name,
                "none of its rounds has a message; name the same games' logs",
            ));
        } else if rounds.len() < clicked {
            let silent = clicked - rounds.len();
            warn(name, format!("rounds with no message are left out: {silent} of {clicked}"));
        }
        for round in &mut rounds {
            round.messages.sort_by_key(|message| message.sent_at);
            // A game's own log may be named beside one that gathers them all.
            round.messages.dedup();
        }
        Ok(Some((name, rounds)))
    }
}

fn counted(lines: &[u64]) -> Option<String> {
    Some(match lines.split_first()? {
        (first, []) => format!("line {first}"),
        (first, others) => format!("line {first} and {} more", others.len()),
    })
}
