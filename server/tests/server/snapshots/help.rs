use std::path::Path;

use super::snapshot;
use crate::support::*;

/// A command's help, and then that of each command under it.
fn help(words: &[&str]) -> String {
    // The help shows the values of variables that are set.
    let output = deixis(Path::new(".")).env_clear().args(words).arg("--help").output().unwrap();
    assert!(output.status.success(), "{words:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let listed = text.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let below: String =
        names.filter(|&name| name != "help").map(|name| help(&[words, &[name]].concat())).collect();
    format!("$ {}\n{text}\n{below}", [&["deixis"], words, &["--help"]].concat().join(" "))
}

#[test]
fn of_every_command() {
    snapshot("help", &help(&[]));
}
