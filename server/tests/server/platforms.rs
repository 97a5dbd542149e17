//! Platforms' rules and links, through the command line, the page and the socket.

use deixis_protocol::{Entry, Exit, Stage, Step};

use crate::support::*;

const SONA: &str = "\
id = 'Test'
language = 'de'
platform.participant = 'survey_code'
pay.base = 2
exit.completed = 'https://uni.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=a&survey_code=XXXX'
exit.other = 'https://uni.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=a&survey_code=XXXX'
";

#[tokio::test]
async fn a_study_with_slips_is_served_safely_and_warned_of_as_by_its_check() {
    let german = "study-consent = Willkommen.\nstudy-consent-base = Es gibt { $betrag }.\n";
    let server = Server::start_with(
        "--study study.toml --translation de.ftl",
        &[("study.toml", SONA), ("de.ftl", german)],
    );
    let check = ["study", "check", "study.toml", "--translation", "de.ftl"];
    let checked = server.command().args(check).output().unwrap();
    assert!(checked.status.success());
    for said in [String::from_utf8(checked.stderr).unwrap(), server.log()] {
        for warning in [
            "study.toml, line 5: the link for `completed`",
            "de.ftl, line 2: `study-consent-base` has no variable $betrag; use $pay",
        ] {
            assert!(said.contains(warning), "{said}");
        }
    }

    let ids = [("survey_code", "%SURVEY_CODE%"), ("amp;Survey_Code", "4711.")];
    let ids = ids.map(|(name, value)| (name.into(), value.into())).into();
    let mut student = Client::new(&server, Entry::Study { study: "test".into(), ids }).await;
    let Stage::Consent { text } = student.stage().await else { panic!("not asked to consent") };
    assert!(text.starts_with("Willkommen.") && text.contains("pays 2,00 USD"), "{text}");
    student.step(Step::Decline).await;
    let farewell = student.farewell().await;
    assert_eq!(farewell.exit, Exit::NoConsent);
    assert!(farewell.link.unwrap().ends_with("credit_token=a&survey_code=4711"));
}

#[test]
fn a_mangled_address_leads_to_the_studys_page() {
    let server = serve_study("", "");
    for path in [
        "/study/test?PROLIFIC_PID=ann7&PROLIFIC_PID=ann7",
        "/study/TEST?PROLIFIC_PID=ann7",
        "/study/test.?PROLIFIC_PID=ann7",
        "/study/test%20/?PROLIFIC_PID=ann7",
        "/study/test&PROLIFIC_PID=ann7&STUDY_ID=s",
        "/study/test%3FPROLIFIC_PID%3Dann7",
        "/study/test&STUDY_ID=s?PROLIFIC_PID=ann7",
    ] {
        let (status, page) = server.get(path);
        assert!(
            status == 200 && page.contains(r#""study":"test","ids":[["PROLIFIC_PID","ann7"]]"#),
            "{path}: {status}"
        );
    }
}
