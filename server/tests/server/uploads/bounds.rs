//! What an uploaded study may not name, and what an upload may not be.

use super::*;

#[test]
fn it_names_no_path_outside_its_own_files() {
    let (server, owner) = empty_server("", &[("hosts.md", "target,context\nA,A;B")]);
    std::fs::write(server.folder.path().join("hosts.svg"), square("red")).unwrap();
    owner.create("test", "tangrams");
    let folder = server.folder.path();
    // A study is unpacked beside the server's folder.
    for start in
        [folder.display().to_string(), format!("../{}", folder.file_name().unwrap().display())]
    {
        for setting in [
            "game.pictures = '@'",
            "game.trials = '@/hosts.md'",
            "game.contexts = '@/hosts.md'",
            "model.examples = '@/hosts.md'",
            "text.consent = '@/hosts.md'",
            "text.debrief = '![](@/hosts.svg)'",
            "translation = '@/en.ftl'",
            "factor.f = { a = {}, b = { text.instructions = '@/hosts.md' } }",
            "game.items = '@/hosts.md'",
        ] {
            let task = if setting.contains("items") { "pronouns" } else { "reference" };
            let page = owner
                .write(&format!("id = 'test'\ntask = '{task}'\n{}", setting.replace('@', &start)));
            assert!(
                page.contains("Mistake on line 3") && page.contains("outside the study"),
                "{setting}: {page}"
            );
        }
    }
    assert_eq!(owner.press("publish", &owner.latest()).status, 422);
    assert_eq!(server.get("/study/test").0, 404);
}

#[test]
fn it_takes_examples_and_copies_only_from_studies_that_its_author_has() {
    let (_server, owner) = empty_server("", &[]);
    owner.create("theirs", "tangrams");
    let (ann, account) = owner.invite("Ann", "researcher", "demo");
    assert_eq!(
        [
            ann.create("test", "copy:theirs"),
            ann.create("theirs", "lists"),
            ann.create("test", "lists")
        ],
        [403, 409, 303]
    );
    for name in ["theirs", "theirs.pilot"] {
        let page =
            ann.write(&format!("id = 'test'\ntask = 'reference'\nmodel.examples = '{name}'"));
        assert!(
            page.contains("Mistake on line 3") && page.contains("a study that you may see"),
            "{page}"
        );
        // That an owner has found no mistake in it does not help.
        assert!(!owner.get(DESIGN).text.contains("Mistake on"));
        assert_eq!(
            ["pilot", "publish"].map(|button| ann.press(button, &ann.latest()).status),
            [422; 2]
        );
    }
    owner.post(
        &account,
        &[("name", "Ann"), ("role", "researcher"), ("study", "test"), ("study", "theirs")],
    );
    ann.publish();
}

#[tokio::test]
async fn it_seats_only_a_chat_model_that_the_host_offers() {
    let (offered, other) = (StandIn::start([]), StandIn::start([]));
    let (server, owner) = empty_server(
        "--chat-models chat.toml",
        &[("chat.toml", &offered.table("total_tokens = 5000"))],
    );
    owner.create("test", "colours");
    let seated =
        study_file("treatment = [{ name = 'llm', speaker = 'model', chat_model = 'local' }]");
    for (table, cure) in [
        (other.table(""), "<code>url</code> is for the server"),
        (
            "\nchat_model.local.key_variable = 'MY_KEY'".into(),
            "<code>key_variable</code> is for the server",
        ),
        (
            "\nchat_model.local.total_tokens = 9000".into(),
            "<code>total_tokens</code> is for the server",
        ),
        ("\nchat_model.local.prompt = '../chat.toml'".into(), "outside the study"),
        (other.table("").replace("local", "mine"), "it offers local"),
    ] {
        let page = owner.write(&format!("{seated}{table}"));
        assert!(page.contains(cure), "{table}: {page}");
    }
    owner.write(&seated);
    owner.publish();
    let _listener = Client::enrol(&server, "test", "ann").await;
    assert_eq!(offered.call(1).await.body["model"], "tiny");
    assert!(other.calls().is_empty());
}

#[test]
fn an_archive_can_neither_escape_nor_explode() {
    let (_server, owner) = empty_server("", &[]);
    owner.create("test", "tangrams");
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("a.svg", "../b.svg", SimpleFileOptions::default()).unwrap();
    let claiming = |size: u32| {
        let mut archive = zipped(&[("a.csv", &[0; 100_000])]);
        let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        archive[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        archive
    };
    let names = Vec::from_iter((0..5001).map(|number| number.to_string()));
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    names.iter().for_each(|name| many.start_file(name, stored).unwrap());
    for (archive, cause) in [
        (zipped(&[("fine.csv", b"a"), ("lists/../../a.csv", b"a")]), "leads out"),
        (zipped(&[("/a.csv", b"a")]), "leads out"),
        (link.finish().unwrap().into_inner(), "is a link"),
        (claiming(40 << 20), "larger than 32 MiB"),
        (claiming(10), "a.csv cannot be read"),
        (many.finish().unwrap().into_inner(), "5000 files"),
        (zipped(&[("a.csv", b"a"), ("A.csv", b"b")]), "clashes"),
        (zipped(&[("study.toml", b"id = '\xff'")]), "not UTF-8"),
        (b"no archive".into(), "cannot be unpacked"),
    ] {
        let answer = owner.upload(&[("mine.zip", &archive)]);
        assert!(answer.status == 422 && answer.text.contains(cause), "{cause}: {}", answer.text);
    }
    assert_eq!(owner.latest(), "1");
}
