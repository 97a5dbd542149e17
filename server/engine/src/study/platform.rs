//! The recruiting platforms.

use super::{Design, Study, exits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Prolific,
    /// CloudResearch Connect
    Connect,
    Sona,
}

impl Platform {
    const ALL: [Self; 3] = [Self::Sona, Self::Prolific, Self::Connect];

    /// What it adds to a study's link. The first names the participant.
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Prolific => &["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"],
            Self::Connect => &["participantId", "assignmentId", "projectId"],
            Self::Sona => &["survey_code"],
        }
    }

    /// Its own spelling of a parameter's name, if the parameter is one of its own.
    pub fn spelling(self, name: &str) -> Option<&'static str> {
        self.parameters().iter().copied().find(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn of_parameter(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|platform| platform.spelling(name).is_some())
    }

    fn is_at(self, link: &str) -> bool {
        match self {
            Self::Prolific => link.contains("prolific.co"),
            Self::Connect => link.contains("cloudresearch.com"),
            // A university may serve it under a name of its own.
            Self::Sona => link.contains("sona-systems.") || exits::grants_credit(link),
        }
    }
}

impl<D: Design> Study<D> {
    /// A file does not name its platform, but its exit links do, or else its parameters.
    ///
    /// `PROLIFIC_PID` alone says nothing, as it is also the default for a study in a lab.
    pub fn platform(&self) -> Option<Platform> {
        let is_left_for = |platform: &Platform| {
            self.exits.values().any(|link| platform.is_at(&link.to_ascii_lowercase()))
        };
        let mut telling = self.parameters.iter().filter(|name| *name != "PROLIFIC_PID");
        let by_parameters = || telling.find_map(|name| Platform::of_parameter(name));
        Platform::ALL.into_iter().find(is_left_for).or_else(by_parameters)
    }

    /// Whether taking part earns course credit.
    pub fn gives_credit(&self) -> bool {
        self.platform() == Some(Platform::Sona)
    }
}
