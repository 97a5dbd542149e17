//! The report, the playground's API and outside agents.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Child, Command},
};

use deixis_protocol::{Closure, Entry, Part, Phase, ServerFrame, Stage};
use serde_json::{Value, json};

use crate::{commands::pipe, support::*};

fn value(report: &Value, language: &str, condition: &str, measure: &str) -> Option<f64> {
    let is_it = |row: &&Value| {
        row["language"] == language && row["condition"] == condition && row["measure"] == measure
    };
    report["measures"].as_array().unwrap().iter().find(is_it).unwrap()["value"].as_f64()
}

#[test]
fn the_report_finds_the_authors_figures_in_their_corpora() {
    let Some(folder) = std::env::var("DEIXIS_CORPORA").ok().filter(|folder| !folder.is_empty())
    else {
        return std::io::stderr()
            .write_all(b"skipped the report's figures: DEIXIS_CORPORA is not set\n")
            .unwrap();
    };
    let files = ["en-train", "en-dev", "zh-train", "zh-dev"]
        .map(|name| Path::new(&folder).join(format!("colors/{name}.csv")));
    let printed =
        deixis(Path::new(&folder)).args(["report", "--json"]).args(files).output().unwrap().stdout;
    let report = serde_json::from_slice(&printed).unwrap();
    for (language, measure, theirs) in [
        ("en", "tokens", [1.83, 2.81, 3.36]),
        ("zh", "tokens", [1.63, 1.93, 2.22]),
        ("en", "comparative", [0.022, 0.151, 0.133]),
        ("zh", "comparative", [0.003, 0.027, 0.031]),
        ("en", "superlative", [0.021, 0.057, 0.150]),
        ("zh", "superlative", [0.016, 0.030, 0.113]),
        ("en", "negation", [0.030, 0.100, 0.126]),
        ("zh", "negation", [0.047, 0.075, 0.093]),
    ] {
        for (condition, theirs) in ["far", "split", "close"].into_iter().zip(theirs) {
            let ours = value(&report, language, condition, measure).unwrap();
            let allowed = if measure == "tokens" { 0.1 * theirs } else { 0.02 };
            assert!((ours - theirs).abs() <= allowed, "{language} {condition} {measure}: {ours}");
        }
    }
}

#[tokio::test]
async fn an_empty_or_tiny_corpus_says_so_and_a_new_language_brings_its_markers() {
    let files = [
        ("fr.ftl", "send = Envoyer\n"),
        ("fr.toml", "[comparative]\nwords = ['Plus']\n"),
        ("chips.csv", "Chips\r\n\r\nHex;Row;Column\r\n#00ff00;A;0\r\n#0000FF;A;1\r\n"),
    ];
    let server = Server::start_with("--translation fr.ftl", &files);
    let report = |flags: &str| {
        let arguments = format!("report --json --output report.html --palette chips.csv {flags}");
        let output =
            deixis(server.folder.path()).args(arguments.split_whitespace()).output().unwrap();
        let page = fs::read_to_string(server.folder.path().join("report.html")).unwrap();
        assert!(
            !page.contains("NaN") && page.contains(">green<") && page.contains(">蓝<"),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), page)
    };
    let (figures, page) = report("");
    assert!(
        figures == json!({ "measures": [], "pronouns": [] })
            && page.contains("This corpus is empty")
    );

    let french = || Entry::Stranger { language: "fr".parse().unwrap(), figures: false };
    let mut speaker = Client::new(&server, french()).await;
    speaker.next().await;
    let mut listener = Client::new(&server, french()).await;
    win(&mut speaker, &mut listener, 1, "plus vert").await;
    let (figures, page) = report("--markers fr.toml");
    let condition = &server.export("").0[0]["condition"];
    let values = ["success", "tokens", "comparative", "negation"]
        .map(|measure| value(&figures, "fr", condition, measure));
    assert_eq!(values, [Some(1.0), Some(2.0), Some(1.0), None]);
    assert!(page.contains("too few to rely on") && page.contains("not available"));
}

#[test]
fn the_api_agrees_with_the_command_line_and_is_rate_limited() {
    let server = Server::start("");
    let ask = |body: Value| {
        let request = ureq::post(format!("http://{}/api/playground", server.address))
            .content_type("application/json");
        let mut response =
            request.config().http_status_as_error(false).build().send(body.to_string()).unwrap();
        (
            response.status().as_u16(),
            serde_json::from_str::<Value>(&response.body_mut().read_to_string().unwrap()).unwrap(),
        )
    };
    let colours = json!([[120, 80, 50], [125, 25, 50], [280, 50, 80]]);
    let (_, answer) = ask(json!({ "language": "en", "colors": colours, "text": "dull green" }));
    let heard = pipe(
        "listen",
        &json!({ "language": "en", "colors": colours, "messages": ["dull green"] }).to_string(),
    )
    .0;
    let belief =
        serde_json::from_str::<Value>(&heard).unwrap()["probabilities"][1].as_f64().unwrap();
    assert!((answer["steps"][1]["probabilities"][1].as_f64().unwrap() - belief).abs() < 1e-3);
    assert_eq!(
        (&answer["untrained"], answer["descriptions"]["zh"].as_array().unwrap().len()),
        (&json!([2]), 3)
    );
    let likeliest = answer["map"]
        .as_array()
        .unwrap()
        .iter()
        .max_by_key(|cell| (cell["likelihood"].as_f64().unwrap() * 1e9) as u64)
        .unwrap();
    let [hue, saturation] = [0, 1].map(|part| likeliest["color"][part].as_u64().unwrap());
    assert!((60..180).contains(&hue) && saturation < 55, "{likeliest}");

    let messages = json!(["green", { "role": "listener", "text": "the bright one?" }, "no"]);
    let talk = json!({ "language": "en", "colors": colours, "messages": messages });
    let heard: Value = pipe("listen", &talk.to_string()).0.parse().unwrap();
    let steps = &ask(talk).1["steps"];
    assert_eq!((&steps[1]["role"], &steps[2]["message"]), (&json!("listener"), &json!(2)));
    let [own, other] = [&steps[2], &heard].map(|it| it["probabilities"][1].as_f64().unwrap());
    assert!((own - other).abs() < 1e-3);

    for (body, cause) in [
        (json!({ "language": "french", "colors": colours }), "not a language tag"),
        (json!({ "language": "en" }), "colors is needed"),
        (json!("green"), "send one object"),
        (json!({ "language": "en", "colors": [[0, 0, 0], [0, 101, 0], 1] }), "colors[1]: a colour"),
        (json!({ "language": "en", "colors": colours, "text": 3 }), "text is a string"),
        (json!({ "language": "en", "colors": colours, "messages": [3] }), "messages[0]: a message"),
        (json!({ "language": "en", "colors": colours, "messages": vec!["a"; 9] }), "at most 8"),
    ] {
        let (status, answer) = ask(body);
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert!(server.get("/api/context?condition=close").1.contains("target"));
    assert!((0..2000).any(|_| server.get("/api/context").0 == 429));
}

struct Agent(Child);

impl Drop for Agent {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[tokio::test]
async fn the_example_agent_plays_a_study_and_the_demo_and_is_named_in_the_corpus() {
    let mut server = serve_study(
        "treatment = [{ name = 'llm', speaker = 'model', agent = 'hue-bot' }]",
        "--demo",
    );
    let mut impostor = Client::new(&server, Entry::Agent).await;
    assert_eq!(impostor.next().await, ServerFrame::Closed { reason: Closure::BadHello });
    let researcher = Researcher::signed_in(&server);
    let page = researcher.post("/admin/agents", &[("value", "hue-bot")]).text;
    let token = &page.split("<code class=\"words\">").nth(1).unwrap()[..32];

    let start_agent = |server: &Server| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let mut python = Command::new(root.join(".tools/readers/bin/python"));
        python
            .arg(root.join("docs/examples/agent.py"))
            .arg(format!("ws://{}/ws", server.address))
            .env("DEIXIS_AGENT_TOKEN", token);
        Agent(python.spawn().expect("./run test installs this Python"))
    };

    // The participant comes first, and so waits for the agent.
    let mut listener = Client::new(&server, link("test", "ann")).await;
    listener.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    let agent = start_agent(&server);
    assert_eq!(listener.proceed("").await, None);
    for round in 1..=2 {
        listener.until(|view, chat| view.round == round && !chat.is_empty()).await;
        listener.click(0).await.unwrap();
    }
    listener.farewell().await;
    let kinds: Vec<_> =
        server.export("--with-model").0.iter().map(|row| row["speakerKind"].clone()).collect();
    assert_eq!(kinds, ["agent:hue-bot"; 2]);

    // The demo gets only an agent that no study needs.
    drop(agent);
    server.stop("TERM");
    let server = server.sibling("");
    let _agent = start_agent(&server);
    let is_on_call = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.get("/").1.contains("agent=hue-bot")
    };
    assert!((0..600).any(is_on_call));
    let mut speaker = Client::new(
        &server,
        Entry::Against {
            language: "en".parse().unwrap(),
            part: Part::Speaker,
            agent: "hue-bot".into(),
        },
    )
    .await;
    speaker.say("green").await.unwrap();
    speaker.until(|view, _| matches!(view.phase, Phase::Over { .. })).await;
}
