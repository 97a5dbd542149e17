//! The recruiting platforms.

use super::Study;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Platform {
    #[default]
    Prolific,
    /// CloudResearch Connect
    Connect,
    Sona,
}

impl Study {
    /// A file does not name its platform, but its exit links do.
    pub fn platform(&self) -> Option<Platform> {
        let leads_to = |mark| self.exits.values().any(|link| link.contains(mark));
        [
            ("sona-systems.com", Platform::Sona),
            ("prolific.co", Platform::Prolific),
            ("cloudresearch.com", Platform::Connect),
        ]
        .into_iter()
        .find_map(|(mark, platform)| leads_to(mark).then_some(platform))
    }

    /// Whether taking part earns course credit, which the exit link grants.
    pub fn gives_credit(&self) -> bool {
        self.platform() == Some(Platform::Sona)
    }
}
