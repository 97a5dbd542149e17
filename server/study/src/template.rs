//! The file that `deixis study new` prints.

use deixis_engine::study::Platform;
use deixis_tasks::study_file::TaskTemplate;
use deixis_words::Words;

/// Marks what the researcher has to fill in.
pub const BLANK: &str = "REPLACE";

const PRESCREEN: &str = "\
# Prolific allows it only if the language is one of your study's prescreeners. If so, set both to true.
language_check = false
prescreened = false";

const SIGNED: &str =
    "\nsigned_links = false # lets in only links that Prolific has signed; some workspaces can";

pub fn template(words: &Words, platform: Platform, task: &TaskTemplate) -> String {
    let (completed, other) = match platform {
        Platform::Prolific => (
            "https://app.prolific.com/submissions/complete?cc=REPLACE-COMPLETED",
            "https://app.prolific.com/submissions/complete?cc=REPLACE-RETURNED",
        ),
        Platform::Connect => (
            "https://connect.cloudresearch.com/REPLACE-WITH-THE-REDIRECT",
            "https://connect.cloudresearch.com/REPLACE-WITH-THE-PARTIAL-REDIRECT",
        ),
        Platform::Sona => (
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
    let note = match platform {
        Platform::Prolific => {
            "Set the code for `other` to ask for a return. The bonus file pays for those endings."
        }
        Platform::Connect => {
            "The partial-complete redirect pays by itself; take its amount off those people's bonuses."
        }
        Platform::Sona => {
            "Use the client-side completion URL, with {survey_code} where SONA shows XXXX."
        }
    };
    let language_check = match platform {
        Platform::Prolific => PRESCREEN,
        _ => "language_check = true",
    };
    let consent = task.consent.text(platform == Platform::Sona, words);
    let consent = toml::Value::String(consent + "\n").to_string();
    [
        ("$task", task.tables),
        ("$name", task.name),
        ("$ask", &format!("{:?}", task.survey)),
        ("$language", words.language().as_str()),
        ("$participant", platform.parameters()[0]),
        ("$record", &format!("{:?}", &platform.parameters()[1..])),
        ("$signed", if platform == Platform::Prolific { SIGNED } else { "" }),
        ("$note", note),
        ("$check", language_check),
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
