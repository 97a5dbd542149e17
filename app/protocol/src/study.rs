//! A participant's path around the game.

use serde::{Deserialize, Serialize};

use super::{Practice, Time};

pub const MAX_ANSWER_CHARS: usize = 5000;

/// What a participant does outside the game. A step that does not fit the stage is refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Step {
    Recover {
        code: String,
    },
    Consent {
        device: Device,
    },
    /// Refuses consent, or gives up on a paused study.
    Decline,
    /// Takes back a refusal of consent.
    Reconsider,
    Practised,
    /// Naming the attempt keeps a repeated frame from using up another.
    Quiz {
        attempt: usize,
        choices: Vec<usize>,
    },
    Vision {
        choices: Vec<usize>,
    },
    /// Answers the waiting room's call.
    Here,
    /// One answer for each question: the text of a choice, or free text.
    Survey {
        answers: Vec<String>,
    },
    Leave,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub kind: DeviceKind,
    /// The window, in CSS pixels.
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceKind {
    #[default]
    Computer,
    Tablet,
    Phone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), serde(tag = "name"))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Intake is paused; the page goes on by itself when it opens.
    Paused,
    /// This platform id has already started in another browser.
    Recover,
    Consent {
        text: String,
    },
    Instructions {
        text: String,
        /// Absent where it is the task's usual one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        practice: Option<Practice>,
    },
    Quiz {
        instructions: String,
        questions: Vec<Question>,
        attempt: usize,
        tries: usize,
    },
    /// Each trial is a set of sRGB patches, of which one differs.
    Vision {
        trials: Vec<Vec<[u8; 3]>>,
    },
    /// Somebody who has missed a call is not paired until they say that they are here.
    Waiting {
        until: Time,
        missed_call: bool,
        requeued: bool,
        /// How many more people the group needs, in a study that has groups.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        missing: Option<usize>,
    },
    /// The next game starts by itself, once its other players have finished theirs. The wait is paid.
    Between {
        is_new_partner: bool,
    },
    Called {
        until: Time,
        answered: bool,
    },
    Survey {
        questions: Vec<Question>,
        partner_left: bool,
    },
    Ended(Farewell),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// None for free text.
    pub choices: Vec<String>,
    /// Drawn as a picture, so that it cannot be pasted into a translator.
    pub pictured: bool,
    /// The empty answer is taken in place of a choice. Free text always takes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// Present if the choices are the points of a scale: the words at its two ends, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Farewell {
    pub exit: Exit,
    pub link: Option<String>,
    /// An amount with its currency, if anything is owed.
    pub pay: Option<String>,
    /// Who the partner was; absent for somebody who never played.
    pub partners: Option<Partners>,
    /// Whether the program among them was an outside agent or a chat model.
    #[serde(default)]
    pub agent: bool,
    /// Present if the exit is `reported`.
    pub report: Option<ReportState>,
    pub debrief: String,
    pub may_repeat: bool,
    /// The exit is `study_full` because they took part in another study, so no place will come free.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub barred: bool,
}

/// Where the report that ended somebody's game stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportState {
    /// Their own, and yet to be reviewed.
    Made,
    /// Their partner's, and yet to be reviewed.
    Received,
    /// The researcher has reviewed it, and this ending stands.
    Ruled,
    /// The researcher has found them to be in the right.
    Upheld,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Partners {
    People,
    Model,
    Both,
}

/// The ways in which taking part can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    Completed,
    PartnerLeft,
    NeverMatched,
    LeftEarly,
    TimedOut,
    Reported,
    FailedQuiz,
    NoConsent,
    StudyFull,
    TechnicalFailure,
}

impl Exit {
    pub const ALL: [Self; 10] = [
        Self::Completed,
        Self::PartnerLeft,
        Self::NeverMatched,
        Self::LeftEarly,
        Self::TimedOut,
        Self::Reported,
        Self::FailedQuiz,
        Self::NoConsent,
        Self::StudyFull,
        Self::TechnicalFailure,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::PartnerLeft => "partner_left",
            Self::NeverMatched => "never_matched",
            Self::LeftEarly => "left_early",
            Self::TimedOut => "timed_out",
            Self::Reported => "reported",
            Self::FailedQuiz => "failed_quiz",
            Self::NoConsent => "no_consent",
            Self::StudyFull => "study_full",
            Self::TechnicalFailure => "technical_failure",
        }
    }
}
