//! `study rehearse --with-models` and `study check --connect`, against a server that fails in each way.

use std::{fs, process::Output, time::Duration};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    chat_models::KEY,
    rehearsal::{Row, games, read},
    support::*,
};

/// One round, in which the chat model is alone.
const ALONE: &str = "game.rounds = 1
    treatment = [{ name = 't', speaker = 'model', listener = 'nobody', chat_model = 'local' }]";
const REHEARSE: &str = "study rehearse s.toml --with-models --calls calls.jsonl";

fn run(settings: &str, command: &str) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("s.toml"), format!("id = 'test'\n{settings}")).unwrap();
    (deixis(folder.path()).args(command.split(' ')).env("MY_KEY", KEY).output().unwrap(), folder)
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

/// All that the command printed, whether it succeeded, and each call's outcome.
fn rehearse(service: &StandIn, settings: &str, flags: &str) -> (String, bool, String) {
    let file = format!("{ALONE}{}", service.table(&format!("key_variable = 'MY_KEY'\n{settings}")));
    let (output, folder) = run(&file, &format!("{REHEARSE}{flags}"));
    let calls = fs::read_to_string(folder.path().join("calls.jsonl")).unwrap_or_default();
    assert!(!calls.contains(KEY) && !said(&output).contains(KEY));
    let outcome =
        |line: &str| line.parse::<Value>().unwrap()["outcome"].as_str().unwrap().to_owned();
    (said(&output), output.status.success(), Vec::from_iter(calls.lines().map(outcome)).join(" "))
}

fn raw(status: u16, header: (&'static str, &str), body: &str) -> Reply {
    Reply::Raw(status, vec![(header.0, header.1.into())], body.into())
}

#[test]
fn what_may_pass_is_tried_again_and_what_will_not_is_not() {
    let elsewhere = StandIn::start([]);
    let page = raw(200, ("content-type", "text/html"), "<h1>Sign in</h1>");
    let busy = Reply::error(529, "overloaded_error", "Overloaded");
    let cases = [
        (vec![busy.clone()], "failed answered", "the one I mean"),
        (vec![Reply::Never], "failed answered", "the one I mean"),
        (vec![busy.clone(), busy], "failed failed", "answered 529"),
        (vec![Reply::Never, Reply::Never], "failed failed", "did not answer in time"),
        (vec![page.clone(), page], "failed failed", "not in its protocol (<h1>Sign in</h1>)"),
        (vec![Reply::error(401, "", KEY)], "failed", "answered 401 Unauthorized ([key])"),
        (vec![Reply::error(429, "insufficient_quota", "Pay up")], "failed", "(Pay up)"),
        (vec![raw(503, ("x-should-retry", "false"), "")], "failed", "answered 503"),
        (vec![raw(429, ("retry-after", "3600"), "")], "failed", "answered 429"),
        (vec![raw(307, ("location", &elsewhere.url), "")], "failed", "answered 307"),
    ];
    // They mostly wait, so they do it together.
    std::thread::scope(|scope| {
        for (index, (script, outcomes, printed)) in cases.into_iter().enumerate() {
            scope.spawn(move || {
                let api = ["openai", "anthropic"][index % 2];
                let seconds = if matches!(script[0], Reply::Never) { 2 } else { 60 };
                let settings = format!("api = '{api}'\nretries = 1\ntimeout_seconds = {seconds}");
                let (said, succeeded, recorded) = rehearse(&StandIn::start(script), &settings, "");
                assert!(said.contains(printed), "no {printed} in {said}");
                assert_eq!((&*recorded, succeeded), (outcomes, outcomes.ends_with("answered")));
            });
        }
    });
    assert!(elsewhere.calls().is_empty());
}

#[test]
fn it_waits_as_long_as_it_is_asked_to() {
    let service = StandIn::start([raw(429, ("retry-after", "1.5"), "")]);
    assert_eq!(rehearse(&service, "", "").2, "failed answered");
    let calls = service.calls();
    assert!(calls[1].at - calls[0].at >= Duration::from_millis(1500));
}

#[test]
fn a_malformed_reply_is_asked_for_again_once_and_three_such_games_end_the_run() {
    let service = StandIn::start([Reply::Text("The blue one!")]);
    assert_eq!(rehearse(&service, "", "").2, "malformed answered");
    assert!(service.calls()[1].text().ends_with(r#"it has to be {"say":"…"}. Answer again."#));

    let (said, succeeded, outcomes) =
        rehearse(&StandIn::start([r#"{"choice":1}"#, ""].map(Reply::Text)), "", " --games 2");
    assert!(succeeded && said.contains("and 1 lost"), "{said}");
    assert_eq!(outcomes, "malformed malformed answered");

    let (said, succeeded, _) = rehearse(&StandIn::start(vec![Reply::Text("No."); 2]), "", "");
    assert!(!succeeded && said.contains("no game of t was finished"), "{said}");

    let (said, succeeded, outcomes) =
        rehearse(&StandIn::start(vec![Reply::Text("No."); 9]), "", " --games 4");
    assert!(!succeeded && said.contains("deixis: the chat model local gave no usable answer"));
    assert_eq!(outcomes, ["malformed"; 6].join(" "));
}

#[test]
fn it_uses_the_length_field_that_the_server_asks_for_and_estimates_usage_that_is_not_given() {
    let refusal = Reply::error(400, "", "Use 'max_completion_tokens' instead.");
    let bare = r#"{"choices":[{"message":{"content":"{\"say\":\"hi\"}"}}]}"#;
    let service = StandIn::start([refusal, Reply::Raw(200, Vec::new(), bare.into())]);
    let settings = "max_tokens = 50\ntotal_tokens = 100\nschema = false\nextra.top_p = 0.5";
    let (said, succeeded, outcomes) = rehearse(&service, settings, " --games 2");
    assert!(!succeeded && said.contains("has used up its 100 tokens"), "{said}");
    assert_eq!(outcomes, "failed answered");
    let mut body = service.calls().remove(1).body;
    body.as_object_mut().unwrap().remove("messages");
    assert_eq!(body, json!({ "model": "tiny", "max_completion_tokens": 50, "top_p": 0.5 }));
}

#[test]
fn the_check_calls_once_and_only_if_asked() {
    let service = StandIn::start([Reply::error(503, "", "Loading model")]);
    let file = format!("{ALONE}{}", service.table(""));
    let connect = |file: &str| run(file, "study check s.toml --connect").0;
    assert!(run(&file, "study check s.toml").0.status.success() && service.calls().is_empty());
    for (calls, printed) in [(1, "(Loading model)"), (2, "Connected:  local made a move")] {
        let output = connect(&file);
        assert!(said(&output).contains(printed), "{}", said(&output));
        assert_eq!((output.status.success(), service.calls().len()), (calls == 2, calls));
    }
    let keyless = connect(&format!("{file}key_variable = 'DEIXIS_UNSET'"));
    assert!(said(&keyless).contains("needs its key in the environment variable DEIXIS_UNSET"));
    let served = run(&file, "serve --listen 127.0.0.1:0 --study s.toml").0;
    assert!(said(&served).contains("has a treatment with no person in it"));

    // Its socket is bound, so that nothing else can have the port, but it does not listen.
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let file = file.replace(&service.url, &format!("http://{}", deaf.local_addr().unwrap()));
    assert!(said(&connect(&file)).contains("cannot be reached"));
}

#[test]
fn the_built_in_model_plays_itself_a_chat_model_and_scripted_people() {
    let service = StandIn::start([]);
    let prompt = r#"prompt = 'As {{ role }} {% if may_choose %}{"choice":N}{% endif %}'"#;
    let file = format!(
        "game.rounds = 3
         treatment = [
             {{ name = 'itself', speaker = 'model', listener = 'model' }},
             {{ name = 'mixed', speaker = 'model', listener = 'model', chat_model.listener = 'local' }},
             {{ name = 'person', speaker = 'model', chat_model = 'local' }},
         ]{}",
        service.table(prompt)
    );
    let (rows, _) = read(run(&file, &format!("{REHEARSE} --games 2")).0);
    let kind = |row: &Row, role: &str| match &*row[role] {
        "chat:tiny" => "chat".to_owned(),
        _ => row[&format!("{role}_kind")].clone(),
    };
    let seats = |game: &[Row]| ["speaker", "listener"].map(|role| kind(&game[0], role)).join(" ");
    assert_eq!(
        Vec::from_iter(games(&rows).into_iter().map(seats)),
        ["chat person", "model model", "model chat", "model model", "model chat"]
    );
    assert!(rows.len() == 15 && rows.iter().all(|row| !row["choice"].is_empty()));
    assert!(rows.iter().all(|row| !row["description"].contains("scripted")));
    let last = service.calls().pop().unwrap().body;
    assert_eq!(
        last["messages"],
        json!([{ "role": "user", "content": r#"As listener {"choice":N}"# }])
    );
}

#[test]
fn the_built_in_model_describes_pictures_to_a_chat_model() {
    let service = StandIn::start([]);
    let file = format!(
        "task = 'reference'\ngame.set = 3
         treatment = [{{ name = 't', speaker = 'model', listener = 'model', chat_model.listener = 'local' }}]{}",
        service.table("")
    );
    let (rows, _) = read(run(&file, REHEARSE).0);
    assert_eq!(
        [&rows[2]["speaker"], &rows[2]["listener"]],
        [deixis_model::pictures::VERSION, "chat:tiny"]
    );
    assert!(service.calls()[2].text().contains(&format!("speaker: \"{}", rows[2]["description"])));
}
