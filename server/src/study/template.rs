//! The file that `deixis study new` prints.

use deixis_app::{protocol::TaskName, words::Words};

use super::Platform;
use crate::{store::to_name, tasks};

/// Marks what the researcher has to fill in.
pub const BLANK: &str = "REPLACE";

/// A task's part of the printed file.
pub struct TaskTemplate {
    pub tables: &'static str,
    /// The lines under `[pay]`, on a platform that pays cash.
    pub pay: &'static str,
    pub consent_key: &'static str,
    pub survey: &'static [&'static str],
}

pub fn template(words: &Words, platform: Platform, name: TaskName) -> String {
    let task = tasks::template(name);
    let (participant, record, completed, other) = match platform {
        Platform::Prolific => (
            "PROLIFIC_PID",
            r#""STUDY_ID", "SESSION_ID""#,
            "https://app.prolific.com/submissions/complete?cc=REPLACE-COMPLETED",
            "https://app.prolific.com/submissions/complete?cc=REPLACE-RETURNED",
        ),
        Platform::Connect => (
            "participantId",
            r#""assignmentId", "projectId""#,
            "https://connect.cloudresearch.com/REPLACE-WITH-THE-REDIRECT",
            "https://connect.cloudresearch.com/REPLACE-WITH-THE-PARTIAL-REDIRECT",
        ),
        Platform::Sona => (
            "survey_code",
            "",
            "https://REPLACE.sona-systems.com/webstudy_credit.aspx?experiment_id=REPLACE&credit_token=REPLACE&survey_code={survey_code}",
            "https://REPLACE.sona-systems.com/",
        ),
    };
    let (pay, blameless) = match platform {
        // SONA gives course credit, which those sent away through no fault of their own have earned too.
        Platform::Sona => (
            "# SONA's credit comes through the exit links. Cash on top of it is optional.\nbase = \"0\"".into(),
            ["partner_left", "never_matched", "technical_failure"].map(|exit| format!("{exit} = \"{completed}\"\n")).concat(),
        ),
        _ => (task.pay.trim().to_owned(), String::new()),
    };
    let consent = toml::Value::String(words.get(task.consent_key) + "\n").to_string();
    [
        ("$task", task.tables),
        ("$name", &to_name(&name)),
        ("$ask", &format!("{:?}", task.survey)),
        ("$language", words.language().as_str()),
        ("$participant", participant),
        ("$record", record),
        ("$completed", completed),
        ("$other", other),
        ("$pay", &pay),
        ("$blameless", &blameless),
        ("$consent", &consent),
    ]
    .into_iter()
    .fold(include_str!("template.toml").into(), |text: String, (blank, value)| {
        text.replace(blank, value)
    })
}
