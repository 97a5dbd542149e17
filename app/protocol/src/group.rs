//! Games of more than two, and games that are one of several.

use serde::{Deserialize, Serialize};

use super::{Place, Role};

/// Who is in a game of more than two. A seat's number gives its name and its mark on every screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub you: usize,
    /// By seat.
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Absent once they have left.
    pub role: Option<Role>,
    /// Their click, as a place on the receiver's screen, once the round is over and if the feedback shows it.
    pub clicked: Option<Place>,
}

/// Which of a participant's games this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameOf {
    /// Counted from 1.
    pub game: usize,
    pub games: usize,
}
