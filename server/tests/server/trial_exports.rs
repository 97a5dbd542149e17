//! A study with a list and a factor, played through its sockets and then exported.

use std::{fs, io::read_to_string};

use crate::{
    support::*,
    tables::{Lab, cells, refbank_in, rows},
};

const STUDY: &str = "
id = 'test'
task = 'reference'
game = { trials = 'list.csv', places = 'listed', pause_seconds = 0 }
text.instructions = 'Play.'
factor.device = { mute = { game.chat.listener = 'none', game.feedback = 'own' } }
quiz = { language_check = false, question = [{ text = '?', choices = ['a', 'b'], answer = 'b' }] }
survey = { ask = ['understood', 'comments'], question = [{ id = 'age', text = 'Age?' }] }
";
const LIST: &str = "item,block,target,context,shift
one,1,#112233,#112233;#ffffff,-1
two,2,#112233,#ffffff;#000000;#112233,007
";
const IDS: [&str; 3] = ["worker-1001", "worker-1002", "worker-1003"];

/// A pair wins and then loses, and a third person stops at the instructions. The speaker is returned.
async fn played() -> (Server, Client) {
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("study.toml", STUDY), ("list.csv", LIST)]);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", [IDS[0], IDS[1]]).await;
    for (round, text) in [(1, "=navy, I am worker-1001"), (2, "navy")] {
        speaker.round(round).await;
        listener.round(round).await;
        speaker.say(text).await.unwrap();
        listener.click(0).await.unwrap();
    }
    speaker.proceed("34").await;
    listener.proceed("+1 for worker-1002").await;
    let mut third = Client::new(&server, link("test", IDS[2])).await;
    third.proceed_until(|stage| matches!(stage, deixis_protocol::Stage::Instructions { .. })).await;
    (server, speaker)
}

#[tokio::test]
async fn its_tables_join_and_a_withdrawal_reaches_them() {
    let (server, speaker) = played().await;
    let researcher = Researcher::signed_in(&server);
    let download = |format| researcher.get(&format!("/admin/study/test/download?format={format}"));
    let (trials, people) = (download("trials").text, download("participants").text);
    assert!(IDS.iter().all(|id| !trials.contains(id) && !people.contains(id)));
    let (trials, people) = (rows(&trials), rows(&people));
    assert_eq!(
        cells(&trials, "treatment device block repetition item shift description choice correct"),
        [
            "people|mute|1|1|one|-1|'=navy, I am [id]|#112233|true",
            "people|mute|2|2|two|007|navy|#ffffff|false"
        ]
    );
    let person =
        |id: &str| Vec::from_iter(people.iter().filter(|row| row["participant"] == id).cloned());
    let columns = "treatment factor_device device ending won survey_comments";
    let joined =
        ["speaker", "listener"].map(|role| cells(&person(&trials[0][role]), columns).concat());
    assert_eq!(
        joined,
        ["people|mute|computer|completed|1|34", "people|mute|computer|completed|1|'+1 for [id]"]
    );
    assert_eq!(cells(&people, "games"), [&trials[0]["game"][..], &trials[0]["game"], ""]);

    for (name, count) in [("people", 2), ("mute", 2), ("open", 0)] {
        assert_eq!(server.export(&format!("--treatment {name}")).0.len(), count, "{name}");
    }
    assert_eq!(download("cic").status / 100, 4);
    let page = researcher.get("/admin/study/test/export?format=participants").text;
    assert!(page.contains("Exported 3 participants") && !page.contains("Colors in Context"));

    let withdrawal = format!("{}/withdraw", researcher.person(&speaker.platform_id()));
    assert_eq!(researcher.post(&withdrawal, &[]).status, 303);
    assert_eq!(
        cells(&server.export("").0, "description correct excluded"),
        ["|true|true", "|false|true"]
    );
    let left = cells(&server.export("--format participants").0, "participant");
    assert!(left.len() == 2 && !left.contains(&trials[0]["speaker"]));
}

#[tokio::test]
async fn it_goes_out_and_in_again_as_trials_and_as_refbanks_tables() {
    let (server, _) = played().await;
    let trials =
        String::from_utf8(server.command().arg("export").output().unwrap().stdout).unwrap();
    let lab = Lab::with(&[("in.csv", &trials)]);
    lab.run("import in.csv");
    assert_eq!(lab.run("export").0, trials);
    fs::write(server.folder.path().join("own.csv"), &trials).unwrap();
    let said = server.command().args(["import", "own.csv"]).output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("2 rounds already there"));

    server.export("--format refbank --output out");
    let tables = refbank_in(&server.folder.path().join("out"));
    assert_eq!(
        tables[0].lines().nth(1).unwrap(),
        "1,mute,test,test (unpublished),test (unpublished),2,English,no,yes,yes,adult,no,written,limited,none"
    );
    assert_eq!(
        tables[1].lines().nth(2).unwrap(),
        "2,1,1,1,1,2,2,#ffffff;#000000;#112233,#112233,match,FALSE,NA,1,2"
    );
    assert_eq!(cells(&rows(&tables[4]), "player_id age"), ["1|34", "2|NA"]);
    let lab = Lab::with_refbank(&tables);
    lab.run("import in");
    assert_eq!(lab.refbank(""), tables);

    server.export("--format xlsx --output book.xlsx");
    let book = fs::File::open(server.folder.path().join("book.xlsx")).unwrap();
    let mut book = zip::ZipArchive::new(book).unwrap();
    let sheet = read_to_string(book.by_name("xl/worksheets/sheet4.xml").unwrap()).unwrap();
    assert!(sheet.contains(">shift<") && sheet.contains(">=navy, I am [id]<"), "{sheet}");
}

#[tokio::test]
async fn drawn_colours_that_are_named_alone_are_only_in_the_table_of_trials() {
    let server = serve_study("treatment = [{ name = 'naming', listener = 'nobody' }]", "");
    let mut speaker = Client::enrol(&server, "test", IDS[0]).await;
    speaker.say("teal").await.unwrap();
    speaker.round(2).await;
    let (messages, account) = server.export("");
    assert!(messages.is_empty() && account.contains("1 game of one person"), "{account}");
    let trials = server.export("--format trials").0;
    assert_eq!(
        cells(&trials, "treatment description listener correct"),
        ["naming|teal||", "naming|||"]
    );
}
