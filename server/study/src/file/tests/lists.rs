use deixis_tasks::reference::{Item, Labels, Stimulus};

use super::*;

const CLEAN: &str = "item,block,target,context,kind\nc1,1,B,A;B;C,critical\nf1,2,#336699,#336699;#6699cc,\"a, b\"\n";

fn items(list: &str) -> Result<Vec<Item>, String> {
    let study = beside("game.trials = 'list.csv'", &[("list.csv", list)])?;
    Ok(colours(&study).materials.lists[0].items().cloned().collect())
}

#[test]
fn a_list_gives_its_trials_with_the_researchers_own_columns() {
    let labels = Labels {
        item: "c1".into(),
        columns: vec![("kind".into(), "critical".into())],
        ..Labels::default()
    };
    let stimulus =
        Stimulus::Listed { referents: ["A", "B", "C"].map(String::from).into(), target: 1 };
    let first = Item { block: Some(1), labels: Some(labels.into()), ..stimulus.into() };
    assert_eq!(items(CLEAN).unwrap()[0], first);
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    for saved in [
        "\u{feff}Trials of May\r\n\r\nItem;Block;TARGET;Context;kind\r\nc1;1,0;b;\"a; b; c\";critical\r\n;;;;\r\nf1;2;#336699;\"#336699;#6699CC;\";a, b\r\n",
        "context\ttarget\titem\tblock\tkind\t\nA.png;B.PNG;C\tB.png\tc1\t1.0\tcritical\t\n#336699；#6699cc\t#336699\tf1\t2\ta, b",
        "\"\",item,block,target,context,kind\n1,c1,1,B,A;B;C,critical\n2,f1,2,#336699,#336699;#6699cc,\"a, b\"\n",
    ] {
        assert_eq!(items(saved), items(CLEAN), "{saved}");
    }
}

#[test]
fn a_mistake_in_a_list_has_its_file_line_and_cure() {
    let crowd = vec!["A"; 25].join(";");
    for (list, line, cure) in [
        ("target,context\nA,A;B\n\nC,A;B", 4, "not in its context"),
        ("target,context\nA,A;horse", 2, "horse, which is no built-in figure"),
        ("target,context\nA,A;#12", 2, "#rrggbb"),
        ("target,context\nA,A;B;a", 2, "A twice"),
        ("target,context\nA,\"A,B\"", 2, "join a context's ids by ;"),
        ("target,context\n,A;B", 2, "no target"),
        (&format!("target,context\nA,{crowd}"), 2, "from 1 to 24"),
        ("target;context\nA;A;B", 2, "quotation marks"),
        ("target,context,block\nA,A;B,first", 2, "whole number"),
        ("target,context,note\nA,A;B,\"open\nB,A;B,x", 2, "does not close"),
        (
            "title\ntarget,context,Correct\nA,A;B,1",
            2,
            "`Correct`, which the table of trials has too",
        ),
        ("target,context,Target\nA,A;B,B", 1, "two columns"),
    ] {
        let mistakes = items(list).unwrap_err();
        assert!(
            mistakes.contains(&format!("line 3: `trials` names list.csv, whose line {line} "))
                && mistakes.contains(cure),
            "{mistakes}"
        );
    }
}

#[test]
fn a_list_past_its_limit_is_refused() {
    let rows = |count| items(&format!("target,context\n{}", "A,A\n".repeat(count))).unwrap_err();
    assert!(rows(1001).contains("the most is 1000"));
    assert!(rows(100_001).contains("line 100002 is past the limit"));
}

#[test]
fn a_folder_holds_a_list_in_each_table_and_nothing_else_counts() {
    let files = [
        ("l/b.CSV", CLEAN),
        ("l/a.tsv", CLEAN),
        ("l/._a.csv", "\0"),
        ("l/~$b.csv", "lock"),
        ("l/notes.txt", "mine"),
    ];
    let design = colours(&beside("game.trials = 'l/'", &files).unwrap());
    assert_eq!(
        Vec::from_iter(design.materials.lists[0].each.iter().map(|list| &list.name)),
        ["l/a.tsv", "l/b.CSV"]
    );
}

#[test]
fn the_columns_that_a_contexts_file_adds_are_kept() {
    let line = r#"{"colors":[[0,90,50],[120,90,50],[240,90,50]],"target":1,"item":"x","note":"“so”","trial":7}"#;
    let corpus = format!(
        "{},note,item,trial\ng,5,1,far,target,120,90,50,1,1,distr1,0,90,50,2,2,distr2,240,90,50,3,3,1,1,1,true,4,speaker,green,“so”,x,7",
        deixis_model::corpus::HEADER[..29].join(",")
    );
    for (name, text) in [("c.jsonl", line), ("c.csv", &corpus)] {
        let study =
            beside(&format!("game = {{ rounds = 1, contexts = '{name}' }}"), &[(name, text)])
                .unwrap();
        let labels = colours(&study).materials.lists[0].each[0].items[0].labels.clone().unwrap();
        let columns = [("note", "“so”"), ("list_trial", "7")]
            .map(|(name, value)| (name.into(), value.into()));
        assert_eq!((labels.item.as_str(), labels.columns), ("x", columns.into()), "{name}");
        assert_eq!(study.task.name(), deixis_protocol::TaskName::Colours);
    }
}
