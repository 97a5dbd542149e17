use std::{io::Write, process::Stdio};

use deixis_protocol::Part;
use serde_json::Value;

use crate::support::*;

/// Standard output, and standard error if the command failed.
pub fn pipe(arguments: &str, input: &str) -> (String, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = deixis(folder.path());
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let complaint = (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap());
    (String::from_utf8(output.stdout).unwrap(), complaint)
}

#[test]
fn what_the_model_says_it_understands() {
    let colours = "[[0,90,50],[120,90,50],[240,90,50]]";
    for language in ["en", "zh"] {
        let (spoken, _) =
            pipe("speak", &format!(r#"{{"language":"{language}","colors":{colours},"target":1}}"#));
        let text = &serde_json::from_str::<Value>(&spoken).unwrap()["text"];
        let (heard, _) = pipe(
            "listen",
            &format!(r#"{{"language":"{language}","colors":{colours},"messages":[{text}]}}"#),
        );
        assert!(
            serde_json::from_str::<Value>(&heard).unwrap()["probabilities"][1].as_f64().unwrap()
                > 0.8,
            "{text} {heard}"
        );
    }
}

#[test]
fn a_bad_line_is_named() {
    let good = r#"{"language":"en","colors":[[0,9,50],[120,9,50],[240,9,50]],"target":1,"messages":["red"]}"#;
    for command in ["listen", "speak"] {
        let (_, complaint) = pipe(command, &format!("{good}\n{{\"language\":\"en\"}}\n"));
        assert!(complaint.unwrap().contains("line 2"));
    }
}

#[test]
fn a_failed_start_gives_the_cause_and_the_cure_in_one_line() {
    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let serve = "serve --listen 127.0.0.1:0";
    for (arguments, cause, cure) in [
        (format!("serve --listen {}", busy.local_addr().unwrap()), "already in use", "--listen"),
        (format!("{serve} --database absent/deixis.db"), "absent/deixis.db", "--database"),
        (
            format!("{serve} --database mysql://127.0.0.1/deixis"),
            "mysql is not supported",
            "--database",
        ),
        (format!("{serve} --model absent"), "absent", "model"),
        (format!("{serve} --runtime absent.so"), "absent.so", "ORT_DYLIB_PATH"),
        (format!("{serve} --admin-secret short"), "too short", "--admin-secret"),
        ("export".into(), "deixis.db", "--database"),
    ] {
        let complaint = pipe(&arguments, "").1.unwrap();
        assert!(
            complaint.lines().count() == 1 && complaint.contains(cause) && complaint.contains(cure),
            "{complaint}"
        );
    }
}

#[tokio::test]
async fn the_export_accounts_for_what_it_leaves_out_and_eval_reads_it() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    let mut alone = Client::new(&server, with_model("zh", Part::Listener)).await;
    alone.lines(1).await;
    alone.click(0).await.unwrap();
    let (mut speaker, mut listener) = pair(&server).await;
    speaker.say("the \"dull\", green one").await.unwrap();
    let (rows, account) = server.export("");
    assert!(rows.is_empty() && account.contains("1 unclicked round (1 row)."), "{account}");

    listener.click(2).await.unwrap();
    speaker.say("well done").await.unwrap();
    let (rows, account) = server.export("");
    assert!(
        account.contains("1 game with the model") && account.contains("1 message sent after"),
        "{account}"
    );
    let [row] = &rows[..] else { panic!("{rows:?}") };
    let clicked = listener.view().colors.unwrap()[2].hsl().map(|part| part.to_string());
    assert_eq!(["clickColH", "clickColS", "clickColL"].map(|column| row[column].clone()), clicked);
    assert_eq!(
        ["contents", "clickLocL", "speakerKind", "listenerKind"].map(|column| row[column].as_str()),
        ["the \"dull\", green one", "3", "human", "human"]
    );

    let (rows, _) = server.export("--with-model --after-click");
    assert!(rows[0]["speakerKind"].starts_with("model:") && rows[0]["language"] == "zh");
    assert_eq!(rows.last().unwrap()["contents"], "well done");

    server.export("--output corpus.csv");
    let corpus = server.folder.path().join("corpus.csv");
    let (table, complaint) = pipe(&format!("eval {}", corpus.display()), "");
    assert!(complaint.is_none() && table.contains(&row["condition"]), "{table} {complaint:?}");
}
