use super::*;
use crate::BadLink;

/// As the page reads a query. The socket reads what the page made of it, and must agree.
fn identify(query: &str) -> Result<String, BadLink> {
    let study = study_of("id = 's'\nplatform.record = ['SESSION_ID', 'group']");
    let ids = crate::identify(
        &study,
        &Vec::from_iter(url::form_urlencoded::parse(query.as_bytes()).into_owned()),
    )?;
    assert_eq!(crate::identify(&study, &ids).as_ref(), Ok(&ids));
    Ok(Vec::from_iter(ids.into_iter().map(|(_, value)| value)).join("|"))
}

#[test]
fn any_link_is_taken_whose_id_is_beyond_doubt() {
    for query in [
        "utm=x&SESSION_ID=session1&prolific_pid=+5f3a+",
        "PROLIFIC_PID=5f3a&SESSION_ID=session1&PROLIFIC_PID=5f3a&SESSION_ID=session1",
        "PROLIFIC_PID=5f3a&prolific_pid=5F3A&SESSION_ID=session1&SESSION_ID=session2",
        "PROLIFIC_PID={{%PROLIFIC_PID%}}&SESSION_ID={{%SESSION_ID%}}&PROLIFIC_PID=5f3a&SESSION_ID=session1",
        "PROLIFIC_PID=&PROLIFIC_PID=5f3a&SESSION_ID=session1&group=…",
        "PROLIFIC_PID=5f3a&SESSION_ID=session1?PROLIFIC_PID=5f3a&SESSION_ID=session1",
        "PROLIFIC_PID={{%PROLIFIC_PID%}}?PROLIFIC_PID=5f3a&SESSION_ID=session1",
        "utm=x?PROLIFIC_PID=5f3a&SESSION_ID=session1",
        "?PROLIFIC_PID=5f3a&?SESSION_ID=session1",
        "SESSION_ID=session1&amp;PROLIFIC_PID=5f3a",
        "SESSION_ID=session1&amp;amp;PROLIFIC_PID=5f3a",
        "PROLIFIC_PID=5f3a;SESSION_ID=session1",
        "PROLIFIC_PID=5f3a%26amp%3BSESSION_ID%3Dsession1",
        "PROLIFIC_PID%253D5f3a%2526SESSION_ID%253Dsession1",
        "PROLIFIC_PID=%257B5f3a%257D&SESSION_ID=session1).",
        "SESSION_ID=session1&PROLIFIC_PID=5f3a.",
        "SESSION_ID=session1&PROLIFIC_PID=5f3a/%0D%0A",
        "SESSION_ID=session1&PROLIFIC_PID=５ｆ３ａ。",
        "PROLIFIC_PID={{5f3a}}&SESSION_ID=“session1”",
        "PROLIFIC_PID=%225f3a%22\u{200b}&SESSION_ID=session1",
        "PROLIFIC_PID=5f3a,5f3a&SESSION_ID=session1",
        "PROLIFIC\\_PID=5f3a&+session-id=session1",
        "PROLIFIC_PID=5f3a&SESSION_ID=session1&from=https://a.test/?PROLIFIC_PID=other",
    ] {
        assert_eq!(identify(query).as_deref(), Ok("5f3a|session1"), "{query}");
    }
}

#[test]
fn two_ids_or_none_are_refused() {
    for second in ["&PROLIFIC_PID=b2", "?PROLIFIC_PID=b2", "&amp;prolific_pid={b2}"] {
        assert_eq!(
            identify(&format!("PROLIFIC_PID=a1{second}")),
            Err(BadLink::Repeated),
            "{second}"
        );
    }
    let unfilled = ["{{%PROLIFIC_PID%}}", "{pid}", "[ID]", "%SURVEY_CODE%", "${e://Field/id}", "…"];
    let others =
        ["", "PROLIFIC_PID", "undefined", "a,9.99", "=1", "a+b", "%12345%", &"a".repeat(129)];
    for id in unfilled.iter().chain(&others) {
        assert_eq!(identify(&format!("PROLIFIC_PID={id}")), Err(BadLink::Missing), "{id}");
    }
}

#[test]
fn a_recorded_value_may_be_any_text() {
    let long = "é".repeat(300);
    for (given, kept) in [
        ("A+B", "A B"),
        ("对照组", "对照组"),
        ("R%26D+(50%25)?", "R&D (50%)?"),
        ("-1.5", "-1.5"),
        ("a%00b%0A", "a b"),
        (&long, &long[..400]),
    ] {
        assert_eq!(identify(&format!("PROLIFIC_PID=a&group={given}")), Ok(format!("a|{kept}")));
    }
}

#[test]
fn the_entry_link_has_the_platforms_placeholder_under_any_name() {
    for (exit, query) in [
        ("https://uni.sona-systems.com/", "id=%SURVEY_CODE%&wave=…"),
        ("https://app.prolific.com/", "id={{%PROLIFIC_PID%}}&wave=…"),
        ("https://lab.test/", "id=…&wave=…"),
    ] {
        let study = study_of(&format!(
            "id = 's'\nplatform = {{ participant = 'id', record = ['wave'] }}\nexit = {{ completed = '{exit}', other = '{exit}' }}"
        ));
        assert_eq!(crate::entry_path(&study), format!("/study/s?{query}"));
    }
}
