//! What one player did and was shown.

use crate::protocol::{Line, Palette, Referent};

/// A participant's time in a study.
#[derive(Default)]
pub struct Visit {
    pub games: Vec<Witness>,
    pub exit: Option<String>,
    /// What was wrong on its face.
    pub faults: Vec<String>,
}

/// And in one game.
#[derive(Default)]
pub struct Witness {
    /// The game's first referents, and the player's seat in it.
    pub seat: Option<(Palette, usize)>,
    /// In the order in which they were first sent.
    pub actions: Vec<Action>,
    /// Every showing of a message, from any player.
    pub lines: Vec<Line>,
    /// Every showing of a round: its number, its referents and, afterwards, the one clicked.
    pub rounds: Vec<(usize, Palette, Option<Referent>)>,
    /// Where the game stood as the line broke, and where it stood on coming back.
    pub resumes: Vec<(Position, Position)>,
    /// How many actions were sent again.
    pub resent: usize,
    /// Whether they asked to leave.
    pub left: bool,
}

pub struct Action {
    pub round: usize,
    pub deed: Deed,
    pub answer: Answer,
}

#[derive(Debug)]
pub enum Deed {
    /// No two texts in a game are the same.
    Say(String),
    Click {
        place: usize,
        referent: Referent,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Awaited,
    Acknowledged,
    /// A message that came after its round had given way.
    Refused,
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub round: usize,
    pub lines: usize,
    pub clicked: bool,
}
