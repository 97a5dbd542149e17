use super::*;

const SEAT: &str = "[[treatment]]\nname = 't'\nspeaker = 'model'\nchat_model = 'a'\n";
const TABLE: &str = "[chat_model.a]\nmodel = 'm'\nurl = 'http://127.0.0.1:1/v1'\n";

#[test]
fn each_mistake_has_its_cure_and_none_repeats_a_key() {
    let file = format!("{SEAT}{TABLE}");
    let with = |more: &str| format!("{file}{more}");
    for (text, cure) in [
        (SEAT.into(), "add [chat_model.a]"),
        (file.replace("speaker = 'model'", ""), "takes the model's seat"),
        (file.replace("name = 't'", "name = 't'\nagent = 'b'"), "remove one"),
        (file.replace("chat_model = 'a'", "chat_model = {}"), "is empty"),
        (file.replace("model = 'm'", ""), "`model` is missing"),
        (file.replace("http://", "http://me:sk-secret@"), "with no password"),
        (file.replace("/v1", "/v1?key=sk-secret"), "nothing after a ?"),
        (file.replace("http://", ""), "must be an address"),
        (with("key_variable = 'sk-secret'"), "never goes in a file"),
        (with("key = 'sk-secret'"), "`key` is not a setting"),
        (with("vision = false"), "shows pictures"),
        (with("api = 'anthropic'\nseed = 1"), "not in Anthropic's protocol"),
        (with("history = 'some'"), "how many earlier rounds"),
        (with("extra.stream = true"), "sets `stream`"),
        (with("prompt = 'none.txt'"), "cannot be read"),
        (with("prompt = '''a\n---\nb\n{{ tagret }}'''"), "on its line 4"),
        (with("prompt = '''{{ referents[0].show }}\n---\nb'''"), "an image cannot come before"),
        (with("[[part]]\nname = 'p'\nspeaker = 'model'\nlistener = 'model'"), "both the model"),
    ] {
        let mistakes = beside(&text, &[]).unwrap_err();
        assert!(mistakes.contains(cure) && !mistakes.contains("sk-secret"), "{cure}: {mistakes}");
    }
    let (_, warnings) = warned_beside(TABLE, &[]).unwrap();
    assert!(warnings.contains("has no seat"), "{warnings}");
}

#[test]
fn only_what_bears_on_its_answers_makes_a_new_version() {
    let file = format!("{SEAT}{TABLE}");
    let version = |text: &str| beside(text, &[("p.txt", "{{ role }}")]).unwrap().version();
    let moved = format!("{}total_tokens = 5\nkey_variable = 'K'", file.replace(":1/", ":2/"));
    assert_eq!(version(&moved), version(&file));
    for setting in ["history = 2", "temperature = 1", "prompt = 'p.txt'"] {
        assert_ne!(version(&format!("{file}{setting}")), version(&file));
    }
}

#[test]
fn an_address_is_a_host_a_base_or_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chat.toml");
    for (given, api, end) in [
        ("", "openai", "/v1/chat/completions"),
        ("/api/v2/", "OpenAI", "/api/v2/chat/completions"),
        ("/v1/chat/completions", "openai", "/v1/chat/completions"),
        ("/v1", "anthropic", "/v1/messages"),
    ] {
        let table = format!("{}api = '{api}'\n", TABLE.replace("/v1", given));
        fs::write(&path, &table).unwrap();
        assert!(read_chat_models(&path).unwrap_err().to_string().contains("set a budget"));
        fs::write(&path, table + "total_tokens = 9").unwrap();
        let url = read_chat_models(&path).unwrap().remove(0).endpoint.url;
        assert_eq!(url, format!("http://127.0.0.1:1{end}"));
    }
}

#[test]
fn a_limit_that_is_shorter_than_a_call_is_warned_of() {
    let warnings = |limit: &str, more: &str| {
        warned_beside(&format!("{limit}\n{SEAT}{TABLE}{more}"), &[]).unwrap().1
    };
    for (limit, cure) in [
        ("game.round_seconds = 10", "clock has only 10 s"),
        ("game.speak_seconds = 10", "clock has only 10 s"),
        ("limits.idle_seconds = 10", "`idle_seconds` end its game after 10 s"),
    ] {
        assert!(warnings(limit, "").contains(cure), "{limit}");
        assert!(!warnings(limit, "timeout_seconds = 10").contains(cure), "{limit}");
    }
}
