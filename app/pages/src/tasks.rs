//! The one list of tasks' screens.

use deixis_protocol::TaskName;
use leptos::prelude::AnyView;

use crate::{colours, pronouns};

pub struct Screens {
    /// The game, from the session's latest view.
    pub game: fn() -> AnyView,
    /// What follows a study's instructions, in place of a button to go on.
    pub practice: Option<fn() -> AnyView>,
    /// Names the step of the task's own check, which follows the quiz.
    pub check: Option<&'static str>,
}

pub fn screens(task: TaskName) -> Screens {
    match task {
        TaskName::Colours => colours::SCREENS,
        TaskName::Pronouns => pronouns::SCREENS,
    }
}
