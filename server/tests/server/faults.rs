//! A command that fails names the true cause, and leaves nothing that could pass for its result.

use std::{fs, path::Path, process::Command};

use crate::read_only::folder_with_release;

/// What a command says as it fails, under the shell's `limits`.
fn complaint(folder: &Path, limits: &str, arguments: &str) -> String {
    // Past a limit on file size, a write then fails as on a full disk.
    let script = format!("trap '' XFSZ; {limits}\nexec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_deixis")]).current_dir(folder);
    // Printing a backtrace can hang for lack of memory.
    let output = output.env("RUST_BACKTRACE", "0").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments}: {said}");
    assert!(!said.contains("can write"), "{said}");
    said
}

fn names(folder: &Path) -> Vec<String> {
    folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_damaged_database_is_named_and_never_backed_up() {
    let folder = folder_with_release();
    let (folder, file) = (folder.path(), folder.path().join("release.db"));
    let whole = fs::read(&file).unwrap();
    let refused = |bytes: &[u8], commands: &[&str]| {
        fs::write(&file, bytes).unwrap();
        for command in commands {
            let said = complaint(folder, "", &format!("{command} --database release.db"));
            assert!(said.contains("is damaged") && said.lines().count() == 1, "{said}");
        }
        assert!(names(folder).iter().all(|name| name.starts_with("release.db")));
    };
    let (backup, export) = ("backup --output copy.db", "export --format jsonl --output out.jsonl");
    let all = [backup, export, "report --json", "serve --listen 127.0.0.1:0"];
    for length in [50, whole.len() / 2, whole.len() - 4096, whole.len() - 1] {
        refused(&whole[..length], &all);
    }
    refused(&[b"not a database".as_slice(), &whole].concat(), &all);

    // One letter of a game's id, so that a table and its index no longer agree.
    let games = fs::read_to_string(crate::read_only::release().join("export.jsonl")).unwrap();
    let mut lines = games.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let id = lines.find(|line| line["type"] == "game").unwrap()["id"].as_str().unwrap().to_owned();
    let mut flipped = whole.clone();
    flipped[whole.windows(id.len()).position(|bytes| bytes == id.as_bytes()).unwrap()] ^= 1;
    refused(&flipped, &[backup]);
}

#[test]
fn a_full_disk_is_named() {
    let folder = folder_with_release();
    for (arguments, cause) in [
        ("serve --listen 127.0.0.1:0 --database new.db", "disk is full"),
        ("backup --database release.db --output out", "disk is full"),
        ("export --database release.db --format jsonl --output out", "write out: File too large"),
        ("export --database release.db --format xlsx --output out", "File too large"),
    ] {
        let said = complaint(folder.path(), "ulimit -f 1", arguments);
        assert!(said.lines().last().unwrap().contains(cause), "{said}");
        assert!(names(folder.path()).iter().all(|name| name.contains(".db")), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn lack_of_memory_is_not_blamed_on_the_model_or_its_runtime() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.data"), "\t\tit rains\tREPLACE_0 pleut\t0-0 1-1\n").unwrap();
    // The allocator takes about 4 MB. Under the first the runtime would fail, and under the second the model.
    for limit in ["ulimit -d 8500", "ulimit -d 16000"] {
        for command in ["listen", "pronouns predict one.data"] {
            let said = complaint(folder.path(), limit, command);
            assert!(said.contains("not enough memory") && !said.contains("train"), "{said}");
        }
    }
}
