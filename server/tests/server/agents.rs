//! Outside agents that are absent, busy, wanted twice or revoked.

use deixis_model::Language;
use deixis_protocol::{Closure, Entry, Exit, Part, ServerFrame, Stage};

use crate::support::*;

const STUDY: &str = "/admin/study/test";
const WITH_AGENT: &str = "treatment = [{ name = 'llm', speaker = 'model', agent = 'bot' }]";

pub fn issue(researcher: &Researcher, name: &str) -> String {
    let page = researcher.post("/admin/agents", &[("value", name)]).text;
    page.split("<code class=\"words\">").nth(1).unwrap()[..32].into()
}

pub async fn connect(server: &Server, token: &str) -> Client {
    let mut agent = Client::greet(server, token.into(), Entry::Agent).await;
    assert!(matches!(agent.next().await, ServerFrame::Waiting { .. }));
    agent
}

async fn held(server: &Server, name: &str) -> Client {
    let mut client = Client::new(server, link("test", name)).await;
    client.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    assert!(client.received.last().unwrap().contains(r#""name":"waiting""#));
    client
}

fn against(agent: &str) -> Entry {
    Entry::Against { language: Language::english(), part: Part::Turns, agent: agent.into() }
}

#[tokio::test]
async fn people_are_held_for_an_absent_or_busy_agent_and_the_researcher_is_told() {
    let server = serve_study(WITH_AGENT, "--demo");
    let researcher = Researcher::signed_in(&server);
    let token = issue(&researcher, "bot");
    let mut first = held(&server, "ann").await;
    assert!(researcher.get(STUDY).text.contains("bot is not connected"));
    let mut agent = connect(&server, &token).await;
    assert_eq!(first.proceed("").await, None);
    agent.round(1).await;

    let mut second = held(&server, "bo").await;
    assert!(researcher.get(STUDY).text.contains("bot has no free connection"));
    let _more = [connect(&server, &token).await, connect(&server, &token).await];
    assert_eq!(second.proceed("").await, None);
    assert!(!researcher.get(STUDY).text.contains("The agent"));
    assert!(!server.get("/").1.contains("agent=bot"), "the demo is not offered a study's agent");
    let refused = Client::new(&server, against("bot")).await.next().await;
    assert_eq!(refused, ServerFrame::Closed { reason: Closure::NotOffered });
}

#[tokio::test]
async fn revoking_or_deleting_an_agent_ends_its_games_with_pay() {
    for deletes in [false, true] {
        let server = serve_study(WITH_AGENT, "");
        let researcher = Researcher::signed_in(&server);
        let token = issue(&researcher, "bot");
        let mut agent = connect(&server, &token).await;
        let mut person = Client::enrol(&server, "test", "ann").await;
        agent.round(1).await;
        let action = if deletes { "/admin/agents/bot/delete" } else { "/admin/agents" };
        researcher.post(action, &[("value", "bot")]);
        let farewell = person.farewell().await;
        assert_eq!(
            (farewell.exit, farewell.pay.as_deref(), farewell.agent),
            (Exit::TechnicalFailure, Some("0.50 USD"), true)
        );
        let closed = ServerFrame::Closed { reason: Closure::BadHello };
        agent.find(|frame| (frame == closed).then_some(())).await;
        assert_eq!(agent.again(&server).await.next().await, closed);
        assert_eq!(researcher.get("/admin/agents").text.contains(">bot</td>"), !deletes);
    }
}

#[tokio::test]
async fn an_abandoned_demo_game_lets_its_agent_go() {
    let server = Server::start(&format!("--admin-secret {SECRET}"));
    let mut agent = connect(&server, &issue(&Researcher::signed_in(&server), "bot")).await;
    let mut visitor = Client::new(&server, against("bot")).await;
    visitor.round(1).await;
    assert_eq!(visitor.view().agent.as_deref(), Some("bot"));
    drop(visitor);
    agent.until(|view, _| view.summary.is_some()).await;
}

#[tokio::test]
async fn reloading_the_page_with_a_token_revokes_neither_it_nor_a_later_one() {
    let server = Server::start(&format!("--admin-secret {SECRET}"));
    let researcher = Researcher::signed_in(&server);
    let once = researcher.get("/admin/agents").after(r#"name="once" value=""#);
    let send = || researcher.post("/admin/agents", &[("value", "bot"), ("once", &once)]);
    let token = send().after(r#"<code class="words">"#);
    let _connected = connect(&server, &token).await;
    assert!(send().text.contains(&token) && send().text.contains("on call"));

    let later = issue(&researcher, "bot");
    assert!(!send().text.contains("The token of"));
    connect(&server, &later).await;
}

#[tokio::test]
async fn an_agent_is_told_the_language_and_the_instructions_and_can_have_each_picture_as_png() {
    let settings = format!(
        "task = 'reference'\nlanguage = 'zh'\ntext.instructions = 'Be *kind*.'\n{WITH_AGENT}
         factor.how = {{ a.text.instructions = 'Say **1 < 2**.', b.text.instructions = 'Say 1 < 2.' }}"
    );
    let study = study_file(&settings).replace("rounds = 2", "set = 2");
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("study.toml", &study)]);
    let mut agent = connect(&server, &issue(&Researcher::signed_in(&server), "bot")).await;
    let _person = Client::enrol(&server, "test", "ann").await;
    let ServerFrame::Seated { view, language, instructions, .. } = agent.next().await else {
        panic!("not seated")
    };
    assert_eq!(language, Some(Language::chinese()));
    assert_eq!(instructions.as_deref(), Some("Be *kind*.\n\nSay 1 < 2."));
    let deixis_protocol::Referent::Picture(path) = &view.referents[0] else { panic!("a colour") };
    let mut png = ureq::get(format!("http://{}{path}/png", server.address)).call().unwrap();
    assert!(png.body_mut().read_to_vec().unwrap().starts_with(b"\x89PNG"));
    assert_eq!(server.get(&format!("/pictures/{}/png", "0".repeat(64))).0, 404);
}
