//! Tables of trials and Refbank's tables, in and out again. Their texts are model-written.

use std::{collections::HashMap, fs, io::Write, path::Path};

use tempfile::TempDir;

use crate::{
    support::*,
    upgrades::{IN_FLIGHT, copy_of},
};

pub type Rows = Vec<HashMap<String, String>>;

/// A folder with a database of its own.
pub struct Lab(TempDir);

impl Lab {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// Standard output and standard error, if it succeeds; else standard error.
    fn attempt(&self, arguments: &str) -> Result<(String, String), String> {
        let output = deixis(self.0.path()).args(arguments.split(' ')).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        if output.status.success() { Ok((out, err)) } else { Err(err) }
    }

    pub fn run(&self, arguments: &str) -> (String, String) {
        self.attempt(arguments).unwrap()
    }

    pub fn refbank(&self, flags: &str) -> [String; 5] {
        self.run(format!("export --format refbank --output out {flags}").trim());
        refbank_in(&self.0.path().join("out"))
    }

    pub fn with_refbank(tables: &[String; 5]) -> Self {
        let names = REFBANK.map(|name| format!("in/{name}.csv"));
        Self::with(&Vec::from_iter(names.iter().zip(tables).map(|(a, b)| (&a[..], &b[..]))))
    }
}

const REFBANK: [&str; 5] = ["conditions", "trials", "messages", "selections", "players"];

pub fn refbank_in(folder: &Path) -> [String; 5] {
    REFBANK.map(|name| fs::read_to_string(folder.join(format!("{name}.csv"))).unwrap())
}

pub fn rows(csv: &str) -> Rows {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Some columns of each row, joined by `|`.
pub fn cells(rows: &Rows, columns: &str) -> Vec<String> {
    let row = |row: &HashMap<_, String>| {
        Vec::from_iter(columns.split(' ').map(|name| row[name].as_str())).join("|")
    };
    rows.iter().map(row).collect()
}

/// Roles swap, a listener's time runs out, a model stands in, two listen at once, and one speaks alone.
const WHOLE: &str = "\
study,game,group,treatment,noise,part,block,trial,repetition,item,context,target,speaker,listener,speaker_kind,listener_kind,description,words,messages,choice,correct,timed_out,first_key_ms,click_ms,excluded,size
s,z,z,pairs,loud,,1,1,1,i1,A;B;C,B,ann,bo,person,person,\"'=tall, \"\"thin\"\" one\",3,2,B,true,false,120,900,false,-1
s,z,z,pairs,loud,,1,2,1,i2,A;B;C,A,bo,ann,person,person,,0,0,,false,true,,,false,
s,z,z,pairs,loud,,2,4,2,i1,C;B;A,B,ann,m1,person,model,NA,1,1,,false,false,0,7,true,007
s,z,z,pairs,loud,,2,5,2,i2,A;B;C,A,m1,ann,model,person,跳舞的人,2,1,,,false,,,false,x
s,a,team,groups,,late,1,1,1,,A;#336699,#336699,cy,di,person,person,blue,1,1,A,false,false,,10,false,
s,a,team,groups,,late,1,1,1,,A;#336699,#336699,cy,ed,person,person,blue,1,1,#336699,true,false,,20,false,
s,a,team,groups,,late,1,2,1,,A;B,A,ed,cy,person,person,bird,1,1,A,true,false,,30,false,
s,a,team,groups,,late,1,2,1,,A;B,A,ed,di,person,person,bird,1,1,,false,true,,,false,
t,n,n,naming,,,1,1,1,,A,A,fay,,person,,a bird,2,1,,,false,55,,true,
t,n,n,naming,,,1,2,1,,B,B,fay,,person,,,0,0,,,true,,,true,
t,r,r,listening,,,1,1,1,,A;B,B,recording,gus,recording,person,a dog,2,1,B,true,false,,800,false,
";
pub const ALL: &str = "--seats people,model,stand-in --with-excluded";

#[test]
fn our_own_table_comes_back_cell_for_cell() {
    let lab = Lab::with(&[("in.csv", WHOLE)]);
    assert_eq!(
        lab.run("import in.csv").1,
        "Imported 9 rounds of 4 games; 0 rounds already there.\n"
    );
    assert_eq!(
        lab.run("import in.csv").1,
        "Imported 0 rounds of 0 games; 9 rounds already there.\n"
    );
    assert_eq!(lab.run(&format!("export {ALL}")).0, WHOLE);

    let (people, account) = lab.run("export");
    assert_eq!(cells(&rows(&people), "game"), ["a", "a", "a", "a", "r"], "{account}");
    let (stand_ins, account) = lab.run("export --seats stand-in");
    assert_eq!(cells(&rows(&stand_ins), "trial"), ["1", "2", "5"]);
    assert!(
        account.contains("1 game excluded") && account.contains("1 trial excluded"),
        "{account}"
    );
    let naming = lab.run(&format!("export --treatment naming {ALL}")).0;
    assert_eq!(cells(&rows(&naming), "game"), ["n", "n"]);

    let people = rows(&lab.run(&format!("export --format participants {ALL}")).0);
    assert_eq!(
        cells(&people, "study participant noise games").join(" "),
        "s|ann|loud|z s|bo|loud|z s|cy||a s|di||a s|ed||a t|fay||n t|gus||r"
    );
    let tables = lab.refbank(ALL);
    let again = Lab::with_refbank(&tables);
    again.run("import in");
    assert_eq!(again.refbank(ALL), tables);
    assert_eq!(lab.run(&format!("export --format jsonl {ALL}")).0.lines().count(), 4);
}

#[test]
fn five_columns_are_enough_and_what_they_do_not_say_stays_unknown() {
    let table = "game,trial,context,target,description\n1,0,A;B,A,a bird\n1,1,A;B,A,bird\n";
    let lab = Lab::with(&[("in.csv", table)]);
    assert!(lab.run("import in.csv").1.contains("trial counts from 0"));
    let columns = "study trial block words choice correct timed_out first_key_ms click_ms";
    assert_eq!(
        cells(&rows(&lab.run("export").0), columns),
        ["imported|1|1|2|||false||", "imported|2|2|1|||false||"]
    );
}

#[test]
fn a_game_may_grow_but_another_under_its_id_is_not_mistaken_for_it() {
    let table =
        |study, row| format!("study,game,trial,context,target,description\n{study},1,{row}\n");
    let lab = Lab::with(&[
        ("late.csv", &table("s", "2,A;B,B,dog")),
        ("early.csv", &table("s", "1,A;B,A,bird")),
        ("clash.csv", &table("s", "1,A;B,A,swan")),
        ("other.csv", &table("t", "1,A;B,A,swan")),
    ]);
    assert!(lab.attempt("import early.csv clash.csv").unwrap_err().contains("trial 1 differs"));
    for file in ["late", "early", "other"] {
        assert!(lab.run(&format!("import {file}.csv")).1.starts_with("Imported 1 round"));
    }
    assert!(lab.attempt("import clash.csv").unwrap_err().contains("whose trial 1 is not"));
    assert!(lab.run("import other.csv late.csv early.csv").1.starts_with("Imported 0 rounds"));
    let exported = rows(&lab.run("export").0);
    assert_eq!(cells(&exported, "study game description"), ["s|1|bird", "s|1|dog", "t|t:1|swan"]);
}

#[test]
fn the_colour_games_formats_do_not_pass_over_other_games_in_silence() {
    let lab = Lab::with(&[("in.csv", WHOLE), ("kept.csv", "kept")]);
    lab.run("import in.csv");
    let refusal = lab.attempt("export --format cic --output kept.csv").unwrap_err();
    assert!(refusal.contains("--format trials"), "{refusal}");
    let account = lab.run("export --format convokit --output corpus").1;
    assert!(account.contains("Exported 3 messages from 3 rounds of 2 games"), "{account}");
    assert_eq!(fs::read_to_string(lab.0.path().join("kept.csv")).unwrap(), "kept");
    let card = lab.run("export --format card").0;
    assert!(
        card.contains("Exported 3 trials from 2 games") && card.contains("`first_key_ms`"),
        "{card}"
    );
    assert!(!card.contains("roundNum") && card.contains("not people: recording"), "{card}");
}

#[test]
fn a_released_database_gives_its_trials_and_says_what_the_colour_formats_lack() {
    let old = Lab(copy_of(IN_FLIGHT));
    let trials = old.run(&format!("export --format trials --database release.db {ALL}")).0;
    let lab = Lab::with(&[("in.csv", &trials)]);
    assert!(lab.run("import in.csv").1.starts_with("Imported 12 rounds"));
    assert_eq!(lab.run(&format!("export {ALL}")).0, trials);

    let before = old.run("export --database release.db").0;
    fs::write(old.0.path().join("in.csv"), WHOLE).unwrap();
    old.run("import in.csv --database release.db");
    let (after, account) = old.run("export --database release.db");
    assert_eq!(after, before);
    assert!(
        account.contains("4 games of pictures") && account.contains("use --format trials"),
        "{account}"
    );
}

/// Three players and two rooms, spoken aloud, with small talk and choices that are not known.
fn spoken() -> [String; 5] {
    [
        "condition_id,condition_label,dataset_id,full_cite,short_cite,group_size,language,prior_relationship,partner_constancy,role_constancy,population,confederates,modality,feedback,backchannel
1,aloud,doe2020,\"Doe, J. (2020)\",Doe (2020),3,French,yes,no,no,child,no,oral-in-person,none,full\n",
        "trial_id,condition_id,game_id,room_num,stage_num,trial_num,round_num,image_options,target_image,order_match,exclude,exclusion_reason,describer,matchers
1,1,1,1,1,1,1,A;B,A,order,FALSE,NA,1,2;3
2,1,1,1,2,2,2,A;B,A,match,TRUE,tape ran out,3,1;2
3,1,1,1,2,3,2,A;B,B,match,FALSE,NA,2,NA
4,1,1,2,1,1,1,A;B,B,match,FALSE,NA,4,1\n",
        "trial_id,player_id,role,text,message_num,message_irrelevant,time_stamp
1,1,describer,bonjour,1,TRUE,0.5
1,1,describer,un oiseau,2,FALSE,1.25
1,3,matcher,lequel ?,3,FALSE,NA
1,1,describer,le grand,4,FALSE,4
2,3,describer,oiseau,1,FALSE,NA\n",
        "trial_id,player_id,selected_image,time_stamp
1,2,A,5.001
1,3,unk,NA
2,1,timed_out,180
2,2,B,2\n",
        "player_id,age,gender,native_language,race,education
1,7,female,French,NA,NA
2,NA,NA,NA,NA,NA
3,8,NA,NA,NA,NA
4,NA,NA,NA,NA,NA\n",
    ]
    .map(String::from)
}

#[test]
fn refbanks_tables_come_back_with_every_matcher_and_room() {
    let lab = Lab::with_refbank(&spoken());
    assert_eq!(lab.run("import in").1, "Imported 4 rounds of 2 games; 0 rounds already there.\n");
    assert!(lab.run("import in/messages.csv in/trials.csv").1.starts_with("Imported 0 rounds"));
    assert_eq!(lab.refbank("--with-excluded --language fr"), spoken());
    let columns =
        "game part listener description messages choice correct timed_out first_key_ms click_ms";
    assert_eq!(
        cells(&rows(&lab.run("export").0), columns),
        [
            "doe2020-1|1|doe2020-p2|un oiseau le grand|2|A|true|false|1250|5001",
            "doe2020-1|1|doe2020-p3|un oiseau le grand|2||false|false|1250|",
            "doe2020-1|2|||0|||false||",
            "doe2020-1-room2|1|doe2020-p1||0|||false||",
        ]
    );
}

#[test]
fn refbanks_broken_rows_are_named_and_a_missing_table_imports_nothing() {
    let mut tables = spoken();
    tables[3] += "1,2,B,1\n1,9,A,1\n4,1,Z,1\n";
    let lab = Lab::with_refbank(&tables);
    let messages = lab.0.path().join("in/messages.csv");
    fs::remove_file(&messages).unwrap();
    assert!(lab.attempt("import in").unwrap_err().contains("messages.csv is missing"));
    fs::write(&messages, tables[2].replace("bonjour", "\"bonjour")).unwrap();
    assert!(lab.attempt("import in").unwrap_err().contains("line 2 opens a quotation mark"));
    fs::write(&messages, &tables[2]).unwrap();
    let said = lab.run("import in").1;
    for line in
        ["6 is skipped: its player has already", "7 is skipped", "8 is skipped", "Imported 4"]
    {
        assert!(said.contains(line), "{said}");
    }
}

#[test]
fn the_published_tangram_games_come_back_the_same() {
    let Some(folder) = std::env::var_os("DEIXIS_CORPORA").filter(|folder| !folder.is_empty())
    else {
        // Written directly, since the harness swallows `eprintln!` from a passing test.
        let skipped = b"skipped importing the tangram games: DEIXIS_CORPORA is not set\n";
        return std::io::stderr().write_all(skipped).unwrap();
    };
    let published = fs::read_to_string(Path::new(&folder).join("tangrams/trials.csv")).unwrap();
    let lab = Lab::with(&[("in.csv", &published)]);
    assert!(lab.run("import in.csv").1.starts_with("Imported 3958 rounds of 55 games"));
    let columns = "game trial block context target correct description";
    let exported = cells(&rows(&lab.run("export --verbatim").0), columns);
    assert!(exported == cells(&rows(&published), columns));

    let again = Lab::with_refbank(&lab.refbank(""));
    again.run("import in");
    let columns = "trial block context target correct words";
    let through_refbank = cells(&rows(&again.run("export").0), columns);
    assert!(through_refbank == cells(&rows(&lab.run("export").0), columns));
}
