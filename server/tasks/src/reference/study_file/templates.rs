//! What `deixis study new` prints for each family of designs.

use deixis_protocol::TaskName;

use super::{SURVEY, SURVEY_ALONE, consent};
use crate::study_file::TaskTemplate;

const PAIRS: &str = r#"
base = "2.00" # the papers' figure; check it against your platform's hourly minimum
per_correct_round = "0.01" # to both players
per_waiting_minute = "0.14"
released = "0.50" # at least this for somebody sent away through no fault of their own
"#;
const LONG_PAIRS: &str = r#"
base = "5.00" # check it against your platform's hourly minimum; `deixis study rehearse` gives the length
per_correct_round = "0.02" # to both players
per_waiting_minute = "0.14"
released = "0.50" # at least this for somebody sent away through no fault of their own
"#;
const ALONE: &str = r#"
base = "1.00" # check it against your platform's hourly minimum; `deixis study rehearse` gives the length
released = "0.50" # at least this for somebody sent away through no fault of their own
"#;

const TANGRAMS: TaskTemplate = TaskTemplate {
    name: "tangrams",
    task: TaskName::Reference,
    tables: concat!(include_str!("templates/tangrams.toml"), include_str!("templates/pairs.toml")),
    pay: LONG_PAIRS,
    consent: consent(false, true, false),
    survey: SURVEY,
};

pub const TEMPLATES: &[TaskTemplate] = &[
    TaskTemplate {
        name: "colours",
        task: TaskName::Colours,
        tables: include_str!("templates/colours.toml"),
        pay: PAIRS,
        consent: consent(true, true, true),
        survey: SURVEY,
    },
    TANGRAMS,
    TaskTemplate {
        name: "lists",
        tables: concat!(include_str!("templates/lists.toml"), include_str!("templates/pairs.toml")),
        pay: PAIRS,
        ..TANGRAMS
    },
    TaskTemplate {
        name: "listening",
        tables: concat!(
            include_str!("templates/listening.toml"),
            include_str!("templates/alone.toml")
        ),
        pay: ALONE,
        consent: consent(false, false, false),
        survey: SURVEY_ALONE,
        ..TANGRAMS
    },
    TaskTemplate {
        name: "naming",
        tables: concat!(
            include_str!("templates/naming.toml"),
            include_str!("templates/alone.toml")
        ),
        pay: ALONE,
        consent: consent(false, false, true),
        survey: SURVEY_ALONE,
        ..TANGRAMS
    },
];
