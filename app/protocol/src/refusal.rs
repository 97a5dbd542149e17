use serde::{Deserialize, Serialize};

pub const MAX_MESSAGE_CHARS: usize = 500;

/// Why an action changed nothing. The game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Malformed,
    Empty,
    TooLong,
    /// The player has used up this round's messages.
    TooMany,
    /// The game's chat rules forbid this message.
    NotAllowed,
    /// Frames came faster than anybody types. The connection closes.
    TooFast,
    /// The action names a round other than the one in play.
    WrongRound,
    NotListener,
    /// A click came before any message from the speaker.
    NotDescribed,
    AlreadyClicked,
    /// The player has no seat yet, or the game is over.
    NotPlaying,
    /// The database did not take it. The same action may be sent again.
    NotStored,
    /// The step does not fit the participant's stage.
    WrongStep,
    WrongCode,
}

impl Refusal {
    /// Names its message in the translations.
    pub fn key(self) -> &'static str {
        match self {
            Self::Malformed => "refused-malformed",
            Self::Empty => "refused-empty",
            Self::TooLong => "refused-too-long",
            Self::TooMany => "refused-too-many",
            Self::NotAllowed => "refused-not-allowed",
            Self::TooFast => "refused-too-fast",
            Self::WrongRound => "refused-wrong-round",
            Self::NotListener => "refused-not-listener",
            Self::NotDescribed => "refused-not-described",
            Self::AlreadyClicked => "refused-already-clicked",
            Self::NotPlaying => "refused-not-playing",
            Self::NotStored => "refused-not-stored",
            Self::WrongStep => "refused-wrong-step",
            Self::WrongCode => "refused-wrong-code",
        }
    }
}

/// A message as it is stored: one trimmed line. The page and the server apply the same rule.
pub fn tidy_message(text: &str) -> Result<String, Refusal> {
    let is_blank = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let text = text.trim_matches(is_blank);
    if text.is_empty() {
        Err(Refusal::Empty)
    } else if text.chars().nth(MAX_MESSAGE_CHARS).is_some() {
        Err(Refusal::TooLong)
    } else {
        Ok(text.replace(char::is_control, " "))
    }
}
