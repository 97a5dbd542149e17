//! What comes of groups, round robins and parts: their exports, report, dashboard and withdrawal.

use std::{collections::BTreeSet, fs, io::read_to_string};

use deixis_protocol::{
    Action, ClientFrame, Entry, Exit, Farewell, Phase, Role, ServerFrame, Stage, Step, View,
};
use futures_util::future::join_all;
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    support::*,
    tables::{ALL, Lab, cells, refbank_in, rows},
};

const STUDY: &str = "/admin/study/test";
/// The target is always in the first place.
const LIST: &str = "block,target,context\n1,A,A;B\n1,B,B;A\n2,A,A;B\n2,B,B;A\n";
const FOUR: &str = "game.listeners = 3\ngame.roles = 'swap'";
const SCHEDULE: &str = "partners.group = 4
    part = [{ name = 'solo', listener = 'nobody' }, { name = 'pairs' }]";

fn serve(design: &str) -> Server {
    let study = study_file(design).replace(
        "game = { rounds = 2, pause_seconds = 0 }",
        "task = 'reference'\ngame.trials = 'list.csv'\ngame.places = 'listed'\ngame.pause_seconds = 0",
    );
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    Server::start_with(&flags, &[("study.toml", &study), ("list.csv", LIST)])
}

/// A game and a round, both from 1.
type Moment = (usize, usize);

struct Player {
    client: Client,
    /// All that they ever say or answer.
    says: String,
    clicks: usize,
    /// The last round in which they have moved.
    moved: Moment,
}

/// In the order of their seats, where they are a group.
async fn gather(server: &Server, size: usize) -> Vec<Player> {
    let ids = Vec::from_iter((0..size).map(|number| format!("worker-100{number}")));
    let mut clients = join_all(ids.iter().map(|id| Client::enrol(server, "test", id))).await;
    clients.sort_by_key(|client| client.view().group.as_ref().map(|group| group.you));
    clients.into_iter().enumerate().map(|(number, it)| Player::new(it, number)).collect()
}

fn moment(view: &View) -> Moment {
    (view.of.map_or(1, |of| of.game), view.round)
}

impl Player {
    fn new(client: Client, number: usize) -> Self {
        Self { client, says: format!("phrase{number}"), clicks: 0, moved: (0, 0) }
    }

    /// Plays, with `None` once `stops` takes a view.
    async fn play_until(&mut self, stops: impl Fn(&View) -> bool) -> Option<Farewell> {
        loop {
            let (view, id) = (self.client.view(), format!("{:x}", rand::random::<u64>()));
            if stops(view) {
                return None;
            }
            let (round, trace) = (view.round, None);
            let is_described = self.client.chat.iter().any(|line| line.role == Role::Speaker);
            let action = match view.phase {
                _ if moment(view) <= self.moved || view.summary.is_some() => None,
                Phase::Describing { .. } => {
                    Some(Action::Say { id, round, text: self.says.clone(), trace })
                }
                Phase::Guessing if is_described => {
                    Some(Action::Click { id, round, place: self.clicks, trace })
                }
                _ => None,
            };
            if let Some(action) = action {
                self.moved = moment(view);
                self.client.send(ClientFrame::Action(action)).await;
            }
            match self.client.next().await {
                ServerFrame::Stage { stage: Stage::Ended(farewell), .. } => return Some(farewell),
                ServerFrame::Stage { stage: Stage::Survey { questions, .. }, .. } => {
                    let answers =
                        questions.iter().map(|it| it.choices.first().unwrap_or(&self.says).clone());
                    self.client.step(Step::Survey { answers: answers.collect() }).await;
                }
                _ => {}
            }
        }
    }

    async fn leave(&mut self) {
        self.client.send(ClientFrame::Action(Action::Leave { id: "leave".into() })).await;
        assert_eq!(self.client.farewell().await.exit, Exit::LeftEarly);
    }

    fn pseudonym(&self, researcher: &Researcher) -> String {
        researcher.person(&self.client.platform_id()).rsplit('/').next().unwrap().into()
    }

    fn withdraw(&self, researcher: &Researcher) -> u16 {
        researcher
            .post(&format!("{STUDY}/people/{}/withdraw", self.pseudonym(researcher)), &[])
            .status
    }
}

async fn reach(players: &mut [Player], at: Moment) {
    join_all(players.iter_mut().map(|player| player.play_until(|view| moment(view) >= at))).await;
}

/// What each is paid.
async fn finish(players: &mut [Player]) -> Vec<String> {
    let farewells = join_all(players.iter_mut().map(|player| player.play_until(|_| false))).await;
    assert!(farewells.iter().flatten().all(|farewell| farewell.exit == Exit::Completed));
    farewells.into_iter().map(|farewell| farewell.unwrap().pay.unwrap()).collect()
}

/// The third is always wrong, and the fourth leaves in the second round.
async fn group_of_four() -> (Server, Researcher, Vec<Player>) {
    let server = serve(FOUR);
    let mut players = gather(&server, 4).await;
    players[2].clicks = 1;
    reach(&mut players, (1, 2)).await;
    players[3].leave().await;
    finish(&mut players[..3]).await;
    let researcher = Researcher::signed_in(&server);
    (server, researcher, players)
}

/// With each pseudonym as `p` and its player's number.
fn numbered(text: &str, researcher: &Researcher, players: &[Player]) -> String {
    players.iter().enumerate().fold(text.into(), |text: String, (number, player)| {
        text.replace(&player.pseudonym(researcher), &format!("p{number}"))
    })
}

fn download(researcher: &Researcher, format: &str) -> String {
    researcher.get(&format!("{STUDY}/download?format={format}")).text
}

/// The first table after `heading`, with a line for each row of its body.
fn table(page: &str, heading: &str) -> Vec<String> {
    let rest = page.split_once(heading).unwrap_or_else(|| panic!("no {heading} in {page}")).1;
    let (body, tags) = (rest.split_once("</table>").unwrap().0, Regex::new("(<[^>]*>)+").unwrap());
    body.split("<tr>").skip(2).map(|row| tags.replace_all(row, " ").trim().into()).collect()
}

fn report(server: &Server) -> Value {
    let output = server.command().args(["report", "--json"]).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["studies"][0].take()
}

/// Its conversations' metadata, and each utterance.
fn convokit(server: &Server) -> (Vec<Value>, Vec<Value>) {
    server.export(&format!("--format convokit --output corpus {ALL}"));
    let read = |name| fs::read_to_string(server.folder.path().join("corpus").join(name)).unwrap();
    let [conversations, index] =
        ["conversations.json", "index.json"].map(|name| read(name).parse::<Value>().unwrap());
    let metas =
        Vec::from_iter(conversations.as_object().unwrap().values().map(|it| it["meta"].clone()));
    let mut fields = metas.iter().flat_map(|meta| meta.as_object().unwrap().keys());
    assert!(fields.all(|field| index["conversations-index"][field].is_array()));
    (metas, read("utterances.jsonl").lines().map(|line| line.parse().unwrap()).collect())
}

/// Its table of trials comes back from an import, and so do Refbank's tables, which are returned.
fn round_trip(server: &Server) -> [String; 5] {
    let output =
        server.command().args(["export", "--format", "trials"]).args(ALL.split(' ')).output();
    let trials = String::from_utf8(output.unwrap().stdout).unwrap();
    let lab = Lab::with(&[("in.csv", &trials)]);
    lab.run("import in.csv");
    assert_eq!(lab.run("export --with-model").0, trials);

    server.export(&format!("--format refbank --output out {ALL}"));
    let tables = refbank_in(&server.folder.path().join("out"));
    let places = |tables: &[String; 5]| {
        let columns = "game_id stage_num room_num trial_num round_num target_image";
        BTreeSet::from_iter(cells(&rows(&tables[1]), columns))
    };
    assert_eq!(places(&lab.refbank(ALL)), places(&tables));
    let lab = Lab::with_refbank(&tables);
    lab.run("import in");
    let again = lab.refbank("");
    assert_eq!((&again[0], places(&again)), (&tables[0], places(&tables)));
    // Trials and players are renumbered, since each room comes back as one game.
    for (table, columns) in [(2, "role text time_stamp"), (3, "selected_image time_stamp")] {
        let mut both = [&again, &tables].map(|tables| cells(&rows(&tables[table]), columns));
        both.iter_mut().for_each(|rows| rows.sort());
        assert_eq!(both[0], both[1]);
    }
    tables
}

#[tokio::test]
async fn every_export_of_a_group_says_who_was_there() {
    let (server, researcher, players) = group_of_four().await;
    let read = |format| rows(&numbered(&download(&researcher, format), &researcher, &players));
    let trials = read("trials");
    assert_eq!(
        cells(&trials, "trial speaker listener correct").join(" "),
        "1|p0|p1|true 1|p0|p2|false 1|p0|p3|true 2|p1|p0|true 2|p1|p2|false \
         3|p2|p0|true 3|p2|p1|true 4|p0|p1|true 4|p0|p2|false"
    );
    let people = read("participants");
    assert!(people.iter().all(|row| row["group"] == trials[0]["group"]));
    assert_eq!(
        BTreeSet::from_iter(cells(&people, "participant ending rounds won")),
        ["p0|completed|4|3.17", "p1|completed|4|3.5", "p2|completed|4|1", "p3|left_early|1|1"]
            .map(String::from)
            .into()
    );

    let game = &researcher.exported("game")[0];
    let rounds = game["rounds"].as_array().unwrap().iter();
    let there =
        rounds.map(|round| json!([round["choices"].as_array().unwrap().len(), round["absent"]]));
    assert_eq!(Value::from_iter(there), json!([[3, []], [2, [3]], [2, [3]], [2, [3]]]));
    assert_eq!(game["seats"][3][1]["cause"], "left");

    let (metas, utterances) = convokit(&server);
    let listeners = metas.iter().map(|meta| meta["listeners"].as_array().unwrap().len());
    assert_eq!(Vec::from_iter(listeners), [3, 2, 2, 2]);
    assert_eq!(metas[0]["listeners"][1]["choice"], "B");
    assert_eq!(utterances[1]["speaker"], players[1].pseudonym(&researcher));

    server.export("--format xlsx --output book.xlsx");
    let book = fs::File::open(server.folder.path().join("book.xlsx")).unwrap();
    let mut book = zip::ZipArchive::new(book).unwrap();
    let sheet = read_to_string(book.by_name("xl/worksheets/sheet4.xml").unwrap()).unwrap();
    assert_eq!(sheet.matches(">phrase").count(), trials.len());

    let tables = round_trip(&server);
    assert_eq!(cells(&rows(&tables[0]), "group_size role_constancy confederates"), ["4|no|no"]);
    assert_eq!(
        cells(&rows(&tables[1]), "describer matchers"),
        ["1|2;3;4", "2|1;3", "3|1;2", "1|2;3"]
    );
}

#[tokio::test]
async fn the_dashboard_and_the_report_show_each_listener_of_a_group() {
    let (server, researcher, players) = group_of_four().await;
    let live = researcher.get(STUDY).text;
    assert_eq!(table(&live, "<h2>Cells"), ["people 1 0 0 0"]);
    assert!(table(&live, "<h2>Finished games")[0].contains("group of 4, 1 gone 4 of 4 6 of 9"));
    assert_eq!(researcher.rounds_counted("test"), 9);

    let game = researcher.link(STUDY, "/admin/game/");
    let round = |number| {
        let page = researcher.get(&format!("{game}?round={number}")).text;
        table(&numbered(&page, &researcher, &players), "<h2>Round")
    };
    assert_eq!(round(1)[3], "Iota listener ✓  A p3");
    assert_eq!(
        round(2),
        [
            "Alpha listener ✓  B p0",
            "Beta speaker – p1",
            "Gamma listener ✗  A p2",
            "Iota – – left p3"
        ]
    );

    let size = &report(&server)["sizes"][0];
    assert_eq!(size["factors"], json!({ "group size": "4" }));
    assert_eq!(json!([size["accuracy"]["count"], size["words"]["count"]]), json!([9, 4]));
    assert!(researcher.get(&format!("{STUDY}/report")).text.contains("<h2>By group size"));
}

#[tokio::test]
async fn a_schedule_is_one_group_in_every_table_and_each_member_is_paid_once() {
    let server = serve(SCHEDULE);
    let mut players = gather(&server, 4).await;
    assert_eq!(finish(&mut players).await, ["2.60 USD"; 4]);
    let researcher = Researcher::signed_in(&server);

    let (trials, people) = (server.export("").0, server.export("--format participants").0);
    let distinct = |columns| BTreeSet::from_iter(cells(&trials, columns)).len();
    assert_eq!(["group", "game", "part", "speaker listener"].map(distinct), [1, 10, 2, 10]);
    let group = &trials[0]["group"];
    assert_eq!(cells(&people, "group rounds won"), vec![format!("{group}|16|12"); 4]);
    assert!(people.iter().all(|row| row["games"].split(';').count() == 4));
    assert!(researcher.exported("participant").iter().all(|person| person["group"] == *group));
    let splits = ["train", "dev", "test"].map(|it| server.export(&format!("--split {it}")).0.len());
    assert!(splits.contains(&trials.len()));

    let legs =
        convokit(&server).0.into_iter().map(|meta| format!("{} {}", meta["part"], meta["pairing"]));
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(legs)).join(","),
        r#""pairs" 1,"pairs" 2,"pairs" 3,"solo" null"#
    );

    let tables = round_trip(&server);
    assert_eq!(
        cells(&rows(&tables[0]), "condition_label group_size partner_constancy"),
        ["people.solo|4|no", "people.pairs|4|no"]
    );
    let last = rows(&tables[1]).into_iter().filter(|row| row["trial_num"] == "16").collect();
    assert_eq!(cells(&last, "game_id stage_num room_num round_num"), ["1|4|1|8", "1|4|2|8"]);

    let stored = report(&server);
    let lab = Lab::with(&[("in.csv", &download(&researcher, "trials"))]);
    let filed = lab.run("report in.csv --json").0.parse::<Value>().unwrap();
    assert_eq!(filed["studies"][0]["cells"], stored["cells"]);
    let cell = |it: &Value| {
        json!([
            it["part"],
            it["factors"]["partner number"],
            it["words"]["games"],
            it["words"]["groups"]
        ])
    };
    assert_eq!(
        Value::from_iter(stored["cells"].as_array().unwrap().iter().map(cell)),
        json!([
            ["solo", null, 4, 1],
            ["pairs", "1", 2, 1],
            ["pairs", "2", 2, 1],
            ["pairs", "3", 2, 1]
        ])
    );

    let live = researcher.get(STUDY).text;
    assert_eq!(table(&live, "<h2>Cells"), ["people 1 0 0 0"]);
    assert_eq!(table(&researcher.get(&format!("{STUDY}/people")).text, "<main").len(), 4);
    let games = table(&researcher.get(&format!("/admin/game/{group}")).text, "<h2>Its group");
    assert!(games.len() == 10 && games[9].contains("part “pairs”, pairing 3"), "{games:?}");

    let payments = format!("{STUDY}/payments");
    researcher.post(&payments, &[]);
    let file = researcher.get(&researcher.link(&payments, &format!("{payments}/"))).text;
    let mut lines = Vec::from_iter(file.lines());
    lines.sort();
    assert_eq!(lines, Vec::from_iter((0..4).map(|number| format!("worker-100{number},0.60"))));
}

#[tokio::test]
async fn a_model_or_an_agent_in_a_group_is_named_for_each_of_its_seats() {
    for (agent, kind) in [("", "model"), (", agent = 'bot'", "agent")] {
        let seats = format!("treatment = [{{ name = 't', listener = ['model', 'model']{agent} }}]");
        let study =
            study_file(&seats).replace("rounds = 2", "rounds = 4, listeners = 3, roles = 'swap'");
        let flags = format!("--study study.toml --admin-secret {SECRET}");
        let server = Server::start_with(&flags, &[("study.toml", &study)]);
        let page = Researcher::signed_in(&server).post("/admin/agents", &[("value", "bot")]).text;
        let token = &page.split("<code class=\"words\">").nth(1).unwrap()[..32];
        let agents = (0..if agent.is_empty() { 0 } else { 2 }).map(|number| {
            let server = &server;
            async move {
                let mut client = Client::greet(server, token.into(), Entry::Agent).await;
                client.round(1).await;
                Player::new(client, number).play_until(|view| view.summary.is_some()).await
            }
        });
        tokio::join!(join_all(agents), async { finish(&mut gather(&server, 2).await).await });

        assert!(server.export("").0.is_empty());
        let trials = server.export("--with-model").0;
        assert_eq!(cells(&trials, "listener_kind")[..3], [kind, kind, "person"]);
        assert_eq!(cells(&trials, "speaker_kind")[3], kind);
        assert!(trials[0]["listener"].ends_with("#2") && trials[1]["listener"].ends_with("#3"));
        assert_eq!(convokit(&server).0[0]["listeners"][1]["kind"], kind);
        assert_eq!(cells(&rows(&round_trip(&server)[0]), "group_size confederates"), ["4|yes"]);
    }
}

async fn stored_texts(server: &Server) -> String {
    let sql = "SELECT text FROM message_texts UNION ALL SELECT answer FROM answers";
    server.column(sql).await.join("\n")
}

#[tokio::test]
async fn a_member_is_withdrawn_while_their_group_plays_on() {
    let mut server = serve(FOUR);
    let mut players = gather(&server, 4).await;
    reach(&mut players, (1, 2)).await;
    players[1].client.say("phrase1").await.unwrap();
    let researcher = Researcher::signed_in(&server);
    assert_eq!(players[1].withdraw(&researcher) / 100, 4);
    let mut gone = players.remove(1);
    gone.leave().await;
    assert_eq!(gone.withdraw(&researcher), 303);

    server.crash();
    for player in &mut players {
        player.client.resume(&server).await;
        player.says += &format!(" for {}", gone.client.platform_id());
    }
    finish(&mut players).await;
    let texts = stored_texts(&server).await;
    assert!(!texts.contains("phrase1") && !texts.contains(&gone.client.platform_id()), "{texts}");
    let mut said = cells(&server.export("").0, "description correct");
    said.dedup();
    assert_eq!(said, ["phrase0|true", "|true", "phrase2 for [id]|true", "phrase3 for [id]|true"]);
    assert_eq!(server.export("--format participants").0.len(), 3);
}

#[tokio::test]
async fn a_withdrawal_reaches_every_game_of_a_schedule() {
    let server = serve(SCHEDULE);
    let mut players = gather(&server, 4).await;
    let id = players[0].client.platform_id();
    players[1..].iter_mut().for_each(|player| player.says += &format!(" for {id}"));
    // They have met one of the others, and now a second. The third has only heard of them.
    reach(&mut players, (3, 1)).await;
    players[0].leave().await;
    let researcher = Researcher::signed_in(&server);
    assert!(stored_texts(&server).await.contains("phrase0"));
    assert_eq!(players[0].withdraw(&researcher), 303);
    finish(&mut players[1..]).await;

    let texts = stored_texts(&server).await;
    assert!(!texts.contains("phrase0") && !texts.contains(&id), "{texts}");
    let trials = server.export("").0;
    assert_eq!(BTreeSet::from_iter(cells(&trials, "game")).len(), 9);
    for game in BTreeSet::from_iter(cells(&trials, "game")) {
        assert_eq!(researcher.get(&format!("/admin/game/{game}")).status, 200);
    }
    assert_eq!(server.export("--format participants").0.len(), 3);
    assert_eq!(table(&researcher.get(STUDY).text, "<h2>Cells"), ["people 0 0 0 1"]);
    assert!(trials.iter().all(|row| row["excluded"] == "true"));
    assert_eq!(report(&server)["games"], 0);
    assert!(!researcher.get(STUDY).text.contains("% of "), "nor does it count towards accuracy");
}

#[tokio::test]
async fn each_report_of_a_group_has_its_own_ruling() {
    let server = serve(FOUR);
    let mut players = gather(&server, 4).await;
    for player in &mut players[2..] {
        let report = Action::Report { id: "report".into(), text: player.says.clone() };
        player.client.send(ClientFrame::Action(report)).await;
        assert_eq!(player.client.farewell().await.exit, Exit::Reported);
    }
    finish(&mut players[..2]).await;
    let researcher = Researcher::signed_in(&server);
    let ruling = researcher.link(STUDY, "/admin/game/") + "/ruling";
    for (player, side, open) in [(&players[2], "reporter", 2), (&players[3], "partner", 1)] {
        let page = researcher.get(&format!("{STUDY}/payments")).text;
        assert_eq!(page.matches("reported their group").count(), open);
        let form = [("value", side), ("reporter", &player.pseudonym(&researcher))];
        assert_eq!(researcher.post(&ruling, &form).status, 303);
    }
    let mut endings = cells(&server.export("--format participants").0, "ending ruling");
    endings.sort();
    assert_eq!(
        endings,
        ["completed|", "completed|", "partner_left|in_the_right", "reported|at_fault"]
    );
}

/// Three groups of two pairs, whose means are 4, 6 and 11: R's `t.test` gives 15.95669 for the upper end.
#[test]
fn a_groups_games_are_no_more_evidence_than_one() {
    let mut table = String::from("group,game,trial,context,target,description,speaker,listener\n");
    for (group, words) in [4, 6, 11].into_iter().enumerate() {
        for (game, words) in [words - 1, words + 1].into_iter().enumerate() {
            let (game, said) = (format!("{group}-{game}"), "so ".repeat(words));
            table += &format!("{group},{game},1,A;B,A,{said},s{game},l{game}\n");
        }
    }
    let report = Lab::with(&[("in.csv", &table)]).run("report in.csv --json").0;
    let words = &report.parse::<Value>().unwrap()["studies"][0]["cells"][0]["words"];
    assert_eq!(json!([words["value"], words["games"], words["groups"]]), json!([7.0, 6, 3]));
    assert!((words["interval"][1].as_f64().unwrap() - 15.95669).abs() < 5e-4, "{words}");
}
