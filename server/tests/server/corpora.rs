//! Import, and what comes back out.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use deixis_model::{
    Colour, Condition, Context,
    corpus::{Cells, Corpus, Kind, Message, Player, Role, Round, Writer},
};
use tempfile::TempDir;

use crate::support::*;

struct Shelf(TempDir);

impl Shelf {
    /// A folder with `rounds` in `in.csv`.
    fn with(rounds: &[Round]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut writer = Writer::new(Vec::new(), Cells::Guarded).unwrap();
        rounds.iter().for_each(|round| writer.write(round).unwrap());
        fs::write(folder.path().join("in.csv"), writer.finish().unwrap()).unwrap();
        Self(folder)
    }

    /// Standard output and standard error.
    fn run(&self, arguments: &[&str]) -> (Vec<u8>, String) {
        let output = deixis(self.0.path()).args(arguments).output().unwrap();
        (output.stdout, String::from_utf8(output.stderr).unwrap())
    }

    fn export(&self, flags: &[&str]) -> (Vec<Round>, String) {
        let (csv, account) = self.run(&[&["export"], flags].concat());
        let mut rounds =
            Corpus::parse(&csv, None).unwrap_or_else(|error| panic!("{error}: {account}")).rounds;
        rounds.sort_by_key(|round| (round.game.clone(), round.number));
        (rounds, account)
    }
}

/// Its two players swap roles, and both write in every round.
fn round(game: &str, number: u32, text: &str) -> Round {
    let [target, first, second] = [0, 120, 240].map(|hue| Colour::new(hue, 50, 50).unwrap());
    let player =
        |turn: u32, places| Player { kind: Kind::Human, pseudonym: (turn % 2).to_string(), places };
    let at = 1000 * i64::from(number);
    Round {
        game: game.into(),
        number,
        language: "en".parse().unwrap(),
        condition: Condition::Far,
        context: Context { target, distractors: [first, second] },
        speaker: player(number, [2, 0, 1]),
        listener: player(number + 1, [1, 2, 0]),
        clicked: number as usize % 3,
        clicked_at: at + 5,
        messages: vec![
            Message { role: Role::Speaker, text: text.into(), sent_at: at },
            Message { role: Role::Listener, text: format!("ok {number}"), sent_at: at + 1 },
        ],
    }
}

#[test]
fn our_own_export_comes_back_the_same_with_gaps_swaps_and_a_stand_in() {
    let mut rounds = vec![
        round("a", 2, "+1"),
        round("a", 3, "绿, \"really\""),
        round("a", 7, "call 555 010 4477"),
        round("b", 1, "red"),
        round("b", 2, "blue"),
    ];
    rounds[4].speaker.kind = Kind::Model("stand-in:m1".into());
    let shelf = Shelf::with(&rounds);
    assert_eq!(
        shelf.run(&["import", "in.csv"]).1,
        "Imported 5 rounds of 2 games; 0 rounds already there.\n"
    );
    assert_eq!(
        shelf.run(&["import", "in.csv"]).1,
        "Imported 0 rounds of 0 games; 5 rounds already there.\n"
    );
    assert_eq!(shelf.export(&[]).0, rounds[..3]);
    let stand_ins = shelf.export(&["--seats", "stand-in"]).0;
    assert_eq!((&stand_ins[0], &stand_ins[1].speaker.kind), (&rounds[3], &rounds[4].speaker.kind));
}

#[test]
fn a_file_that_is_refused_imports_nothing_from_the_others() {
    let shelf = Shelf::with(&[round("a", 1, "red")]);
    fs::write(shelf.0.path().join("bad.csv"), b"gameid,contents\n\xc2\xcc\xc9\xab\xff").unwrap();
    assert!(shelf.run(&["import", "in.csv", "bad.csv"]).1.contains("UTF-8"));
    let sound = fs::read_to_string(shelf.0.path().join("in.csv")).unwrap();
    for (damaged, cause) in [
        (sound.replace(",1005,", ",1.47649E+12,"), "lost digits"),
        (sound.replace(",red,", ",\"red,"), "line 2 opens a quotation mark"),
        (sound.replace(",red,", ",,").replace(",ok 1,", ", ,"), "line 3"),
    ] {
        fs::write(shelf.0.path().join("bad.csv"), damaged).unwrap();
        let output = deixis(shelf.0.path()).args(["import", "in.csv", "bad.csv"]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
    assert!(shelf.run(&["import", "in.csv"]).1.starts_with("Imported 1 round"));
}

#[test]
fn players_whose_worker_is_missing_stay_apart() {
    let mut rounds = [round("a", 1, "red"), round("b", 1, "blue")];
    for round in &mut rounds {
        (round.speaker.pseudonym, round.listener.pseudonym) = ("NA".into(), "NA".into());
    }
    let shelf = Shelf::with(&rounds);
    shelf.run(&["import", "in.csv"]);
    let players = shelf.export(&[]).0.into_iter().flat_map(|round| [round.speaker, round.listener]);
    assert_eq!(players.map(|player| player.pseudonym).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn import_eval_and_report_join_the_original_games_logs() {
    let shelf = Shelf::with(&[round("a", 1, "red")]);
    let csv = fs::read_to_string(shelf.0.path().join("in.csv")).unwrap();
    let clicks =
        csv.lines().take(2).map(|line| Vec::from_iter(line.split(',').take(26)).join(",") + "\n");
    let messages =
        "gameid,time,roundNum,sender,contents\na,1000,1,speaker,red\na,1001,1,listener,ok 1\n";
    fs::write(
        shelf.0.path().join("clicks.csv"),
        String::from_iter(clicks).replace("clkTime", "time"),
    )
    .unwrap();
    fs::write(shelf.0.path().join("messages.csv"), messages).unwrap();
    for command in ["eval", "report"] {
        let (joined, said) = shelf.run(&[command, "--json", "messages.csv", "clicks.csv"]);
        assert!(
            !joined.is_empty() && joined == shelf.run(&[command, "--json", "in.csv"]).0,
            "{said}"
        );
    }
    assert!(shelf.run(&["import", "clicks.csv"]).1.contains("name the log of messages too"));
    shelf.run(&["import", "clicks.csv", "messages.csv"]);
    assert_eq!(shelf.export(&[]).0[0].messages, round("a", 1, "red").messages);
}

#[test]
fn a_broken_row_among_a_studys_contexts_is_warned_of() {
    let shelf = Shelf::with(&[round("a", 1, " "), round("a", 2, "red")]);
    fs::write(
        shelf.0.path().join("s.toml"),
        "id = 's'\ngame = { rounds = 1, contexts = 'in.csv' }",
    )
    .unwrap();
    let (outline, said) = shelf.run(&["study", "check", "s.toml"]);
    assert!(
        !outline.is_empty()
            && said.contains("line 2: `contexts` names in.csv, whose line 2 is skipped"),
        "{said}"
    );
}

#[test]
fn a_slip_on_the_command_line_overwrites_nothing() {
    let shelf = Shelf::with(&[round("a", 1, "red")]);
    shelf.run(&["import", "in.csv"]);
    assert!(shelf.run(&["export", "--output", "deixis.db"]).1.contains("it is a database"));
    assert!(
        shelf
            .run(&["export", "--output", "in.csv", "--study", "typo"])
            .1
            .contains("it has: imported")
    );
    assert!(shelf.run(&["import", "in.csv"]).1.contains("1 round already there"));
}

#[test]
fn filters_say_what_they_removed_and_splits_part_the_games() {
    let mut rounds: Vec<_> =
        (0..30).map(|game| round(&format!("g{game:02}"), 1, "dull green")).collect();
    rounds.extend((1..=25).map(|number| round("spam", number, "x")));
    rounds.push(round("wordy", 1, &"very ".repeat(60)));
    rounds.push(Round { language: "zh".parse().unwrap(), ..round("zh", 1, "绿") });
    let shelf = Shelf::with(&rounds);
    shelf.run(&["import", "in.csv"]);

    let (_, account) = shelf.export(&["--paper-exclusions", "--language", "en"]);
    for line in [
        "Exported 61 messages",
        "1 game in another language (2 rows)",
        "1 game of spam (50 rows)",
        "1 message longer than",
    ] {
        assert!(account.contains(line), "{account}");
    }
    let games = |split| {
        shelf
            .export(&["--split", split])
            .0
            .into_iter()
            .map(|round| round.game)
            .collect::<HashSet<_>>()
    };
    let thirds = ["train", "dev", "test"].map(games);
    assert_eq!(
        (
            thirds.iter().map(HashSet::len).sum::<usize>(),
            thirds.iter().flatten().collect::<HashSet<_>>().len()
        ),
        (33, 33)
    );
    assert!(thirds.iter().all(|third| third.len() > 4));
}

/// The rules of `ColorsCorpusReader`, from Stanford's CS224u.
#[tokio::test]
async fn a_played_game_meets_each_rule_of_the_cs224u_reader() {
    let server = Server::start("--feedback-ms 0");
    let (mut speaker, mut listener) = pair(&server).await;
    listener.say("ready?").await.unwrap();
    speaker.say("a long, \"quoted\" first try").await.unwrap();
    win(&mut speaker, &mut listener, 1, "绿").await;
    speaker.round(2).await;
    speaker.say("unclicked").await.unwrap();

    let csv = deixis(server.folder.path()).arg("export").output().unwrap().stdout;
    assert!(csv.starts_with(b"gameid,"), "no byte-order mark");
    let (rows, _) = server.export("");
    assert_eq!(
        rows.iter().map(|row| row["role"].as_str()).collect::<Vec<_>>(),
        ["listener", "speaker", "speaker"],
        "and no unclicked round"
    );
    assert!(rows.iter().all(|row| row["outcome"] == "true"));
    let shared = |row: &HashMap<String, String>| {
        let own =
            ["contents", "msgTime", "numRawWords", "numRawChars", "numCleanChars", "numCleanWords"];
        row.clone()
            .into_iter()
            .filter(|(column, _)| !own.contains(&column.as_str()))
            .collect::<BTreeMap<_, _>>()
    };
    assert_eq!(shared(&rows[1]), shared(&rows[2]));
}

#[test]
fn the_published_corpora_come_back_the_same_and_hold_no_spam() {
    let Some(folder) = std::env::var_os("DEIXIS_CORPORA").filter(|folder| !folder.is_empty())
    else {
        // Written directly, since the harness swallows `eprintln!` from a passing test.
        return std::io::stderr()
            .write_all(b"skipped importing the published corpora: DEIXIS_CORPORA is not set\n")
            .unwrap();
    };
    // Two Chinese games straddle the cut between these files.
    let files: Vec<PathBuf> = ["zh-dev", "zh-train", "en-dev", "en-train"]
        .map(|name| Path::new(&folder).join(format!("colors/{name}.csv")))
        .into();
    let shelf = Shelf::with(&[]);
    let said: Vec<_> =
        files.iter().map(|file| shelf.run(&["import", file.to_str().unwrap()]).1).collect();
    assert!(
        ["483", "484", "1512"].iter().all(|line| said[0].contains(&format!("line {line}"))),
        "{said:?}"
    );

    let (_, account) = shelf.export(&["--paper-exclusions"]);
    assert!(account.contains("Left out 0 games of spam"), "{account}");

    let mut published = Corpus::read_all(&files, None, std::io::sink()).unwrap();
    published.sort_by_key(|round| (round.game.clone(), round.number));
    let exported = shelf.export(&[]).0;
    assert_eq!(exported.len(), published.len());
    for (mut exported, published) in exported.into_iter().zip(published) {
        // Where the file named nobody, the export does.
        for (ours, theirs) in [
            (&mut exported.speaker, &published.speaker),
            (&mut exported.listener, &published.listener),
        ] {
            if theirs.pseudonym.is_empty() {
                ours.pseudonym.clear();
            }
        }
        assert_eq!(exported, published);
    }
}
