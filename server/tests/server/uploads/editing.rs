//! Designs, copies, revisions, and two people at once.

use std::{fs, thread};

use super::*;

#[test]
fn every_design_starts_without_mistakes_and_has_all_its_pages() {
    let (_server, owner) = empty_server("", &[]);
    for design in deixis_tasks::templates().map(|design| design.name) {
        assert_eq!(owner.create(design, design), 303);
        for page in "/text /files /preview /preview/frame?page=5 /rehearsal?participants=2 /revisions/1 /entries /archive".split(' ').chain([""]) {
            let answer = owner.get(&format!("/admin/study/{design}/design{page}"));
            assert!(answer.status == 200 && !answer.text.contains("Mistake on"), "{design}{page}: {}", answer.text);
        }
    }
    for id in ["Colours", "demo", "a.pilot", "", "a b"] {
        assert_eq!(owner.create(id, "colours"), 409, "{id}");
    }
}

#[test]
fn two_people_editing_at_once_lose_nothing() {
    let (_server, ann) = empty_server("", &[]);
    ann.create("test", "colours");
    let (bo, _) = ann.invite("Bo", "researcher", "test");
    let (text, page) = (
        "id = 'test'\nquota = 4 # few\n\n[game]\nrounds = 5\n\n[pay]\nbase = '1'\n",
        format!("{DESIGN}/text"),
    );
    ann.write(text);
    thread::scope(|scope| {
        scope.spawn(|| ann.post(DESIGN, &[("base", "2"), ("quota", "6"), ("game.rounds", "5")]));
        scope.spawn(|| {
            bo.post(
                &page,
                &[("base", "2"), ("text", &text.replace("= 5", "= 7").replace('\n', "\r\n"))],
            )
        });
        scope.spawn(|| bo.upload(&[("a.svg", &square("red"))]));
    });
    let merged = ann.get(&page).text;
    assert!(merged.contains("quota = 6 # few") && merged.contains("rounds = 7"), "{merged}");
    assert!(ann.get(&format!("{DESIGN}/files")).text.contains("pictures/a.svg"));

    let (repeated, clash) = (
        ann.post(DESIGN, &[("base", "2"), ("quota", "6")]),
        bo.post(DESIGN, &[("base", "2"), ("quota", "8")]),
    );
    assert_eq!((repeated.status, clash.status, &*ann.latest()), (303, 409, "5"));
    for kept in ["quota = 8", "quota = 6", "rounds = 7", r#"name="base" value="5""#] {
        assert!(clash.text.contains(kept), "{kept}: {}", clash.text);
    }
    let differences = ann.get(&format!("{DESIGN}/revisions/5?against=2")).text;
    assert!(
        differences.contains("<del>− rounds = 5</del><ins>+ rounds = 7</ins>")
            && differences.contains("Added")
    );
    ann.press("restore", "2");
    assert_eq!(
        ann.get(&format!("{DESIGN}/revisions/6?against=2")).text.matches("No change.").count(),
        2
    );
}

#[tokio::test]
async fn a_study_downloads_as_a_folder_that_a_server_serves_and_a_copy_takes_only_what_it_names() {
    let (server, owner) = empty_server("", &[]);
    owner.create("test", "tangrams");
    let text = "\u{feff}id = 'other'\r\ntask = 'reference'\r\nlanguage = 'sw'\r\ntranslation = 'sw.ftl'\r\n\
                game = { pictures = 'shapes', trials = 'lists' }\r\ntext.consent = 'texts/consent.md'";
    let archive = zipped(&[
        ("mine/study.toml", text.as_bytes()),
        ("mine/sw.ftl", b"consent-agree = Nakubali"),
        ("mine/shapes/a.svg", &square("red")),
        ("mine/shapes/b.svg", &square("blue")),
        ("mine/lists/1.csv", b"target;context\r\na;\"a;b\"\r\n"),
        ("mine/texts/consent.md", b"Karibu ![](../shapes/a.svg)"),
        ("mine/notes.bin", &Vec::from_iter((0..600_000).map(|_| rand::random::<u8>()))),
        ("__MACOSX/mine/._study.toml", b"\0"),
    ]);
    assert_eq!(owner.upload(&[("mine.zip", &archive)]).status, 204);
    owner.publish();
    assert!(server.get("/study/test?PROLIFIC_PID=a").1.contains("Nakubali"));
    assert!(!server.get("/?lang=sw").1.contains(r#"lang="sw""#));
    assert_eq!(owner.create("twin", "copy:test"), 303);
    assert_eq!(owner.post("/admin/study/twin/design/publish", &[("value", "1")]).status, 303);

    let folder = tempfile::tempdir().unwrap();
    let download = Cursor::new(owner.get(&format!("{DESIGN}/folder")).bytes);
    zip::ZipArchive::new(download).unwrap().extract(folder.path()).unwrap();
    assert_eq!(fs::metadata(folder.path().join("test/notes.bin")).unwrap().len(), 600_000);
    let (other, host) =
        empty_server(&format!("--study {}/test/study.toml", folder.path().display()), &[]);
    assert!(other.get("/study/test?PROLIFIC_PID=a").1.contains("Nakubali"));
    let version = "SELECT version FROM study_versions WHERE study = 'test'";
    assert_eq!(other.column(version).await, server.column(version).await);

    assert_eq!(host.create("copy", "copy:test"), 303);
    let files = host.get("/admin/study/copy/design/files").text;
    assert!(
        files.contains("shapes/b.svg")
            && !files.contains("notes.bin")
            && !files.contains("Mistake on"),
        "{files}"
    );
}
