//! The one list of tasks' screens.

use deixis_protocol::{Practice, TaskName};
use leptos::prelude::AnyView;

use crate::{pronouns, reference};

pub struct Screens {
    /// The game, from the session's latest view.
    pub game: fn() -> AnyView,
    /// What follows a study's instructions, in place of a button to go on.
    pub practice: Option<fn(Practice) -> AnyView>,
}

pub fn screens(task: TaskName) -> Screens {
    match task {
        TaskName::Colours | TaskName::Reference => reference::SCREENS,
        TaskName::Pronouns => pronouns::SCREENS,
    }
}
