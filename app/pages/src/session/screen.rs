use deixis_protocol::{Closure, Exit, Farewell, Stage, Time};

#[derive(Clone, PartialEq)]
pub enum Screen {
    Connecting,
    Waiting { model_at: Option<Time> },
    Study(Stage),
    Game,
    Closed(Closure),
}

impl Screen {
    pub fn is_game(&self) -> bool {
        matches!(self, Self::Game)
    }

    pub fn may_be_left(&self) -> bool {
        use Stage::*;
        self.is_game()
            || matches!(
                self,
                Self::Study(
                    Instructions { .. }
                        | Quiz { .. }
                        | Vision { .. }
                        | Waiting { .. }
                        | Called { .. }
                        | Between { .. }
                )
            )
    }

    /// Names what the screen asks, if anything. A step is sent only while its question stands, so
    /// that nobody agrees to a text that changed while they were offline.
    pub(super) fn question(&self) -> String {
        let stage = match self {
            Self::Study(stage) => stage,
            Self::Waiting { .. } => return "model".into(),
            _ => return String::new(),
        };
        match stage {
            Stage::Consent { text } => return format!("consent {text}"),
            Stage::Quiz { attempt, .. } => return format!("quiz {attempt}"),
            Stage::Paused => "paused",
            Stage::Recover => "recover",
            Stage::Instructions { .. } => "instructions",
            Stage::Vision { .. } => "vision",
            Stage::Waiting { missed_call: true, .. } | Stage::Called { answered: false, .. } => {
                "here"
            }
            Stage::Survey { .. } => "survey",
            Stage::Ended(Farewell { exit: Exit::NoConsent, .. }) => "reconsider",
            Stage::Waiting { .. }
            | Stage::Called { .. }
            | Stage::Between { .. }
            | Stage::Ended(_) => "",
        }
        .into()
    }
}
