//! All that leaves the server as a file, made from a release's database.

use std::{fs, io::read_to_string, path::Path};

use regex::Regex;
use zip::ZipArchive;

use super::{rounded, snapshot};
use crate::{
    support::*,
    upgrades::{IN_FLIGHT, copy_of, serve_in_flight},
};

const EVERYTHING: &str = "--seats people,model,stand-in --with-excluded --after-click";

/// What a command prints, and then its account on standard error.
fn printed(folder: &Path, arguments: &str) -> String {
    let mut command = deixis(folder);
    command.args(arguments.split(' ')).args(["--database", "release.db"]);
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{err}");
    format!("{out}--- standard error\n{err}")
}

/// Snapshots ignore the kind of line ending, so a carriage return is spelt out.
fn export_snapshot(name: &str, text: &str) {
    let text = text.replace(concat!("Deixis ", env!("CARGO_PKG_VERSION")), "Deixis [version]");
    snapshot(&format!("export-{name}"), &text.replace('\r', "␍"));
}

#[test]
fn as_text() {
    let folder = copy_of(IN_FLIGHT);
    for format in ["cic", "judgements", "jsonl", "card"] {
        let arguments = format!("export --format {format} {EVERYTHING}");
        export_snapshot(format, &printed(folder.path(), &arguments));
    }
    export_snapshot("default", &printed(folder.path(), "export"));
    export_snapshot("paper", &printed(folder.path(), "export --paper-exclusions --study test"));
}

#[test]
fn as_a_convokit_folder() {
    let folder = copy_of(IN_FLIGHT);
    let arguments = format!("export --format convokit --output corpus {EVERYTHING}");
    let mut text = printed(folder.path(), &arguments);
    let files = fs::read_dir(folder.path().join("corpus")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap().display();
        text += &format!("--- {name}\n{}\n", fs::read_to_string(&path).unwrap());
    }
    export_snapshot("convokit", &text);
}

#[test]
fn as_a_workbook() {
    let folder = copy_of(IN_FLIGHT);
    let arguments = format!("export --format xlsx --output book.xlsx {EVERYTHING}");
    let mut text = printed(folder.path(), &arguments);
    let book = fs::File::open(folder.path().join("book.xlsx")).unwrap();
    let mut book = ZipArchive::new(book).unwrap();
    let mut part = |name: &str| read_to_string(book.by_name(name).unwrap()).unwrap();
    let (contents, sheet) =
        (part("xl/workbook.xml"), Regex::new(r#"<sheet name="(.*?)""#).unwrap());
    // Only a cell of text loses its markup, so a number or a formula would show.
    let cell = r#"<c r="(\w+)"[^>]*?(?:/>|t="inlineStr"><is><t[^>]*>(?s:(.*?))</t></is></c>)"#;
    let (cell, row) = (Regex::new(cell).unwrap(), Regex::new("(?s)<row .*?>(.*?)</row>").unwrap());
    for (number, name) in (1..).zip(sheet.captures_iter(&contents)) {
        text += &format!("--- {}\n", &name[1]);
        for cells in row.captures_iter(&part(&format!("xl/worksheets/sheet{number}.xml"))) {
            text += &format!("{}\n", cell.replace_all(&cells[1], "[$1 $2]"));
        }
    }
    export_snapshot("xlsx", &text);
}

#[test]
fn as_a_report() {
    let report = printed(copy_of(IN_FLIGHT).path(), "report --json");
    snapshot("report", &rounded(&report).replace("},", "},\n"));
}

#[tokio::test]
async fn as_a_bonus_file() {
    let server = serve_in_flight().await;
    let (researcher, payments) = (Researcher::signed_in(&server), "/admin/study/stand-in/payments");
    researcher.post(payments, &[]);
    let files = ["/admin/study/test/payments", payments].map(|page| {
        format!("--- {page}\n{}", researcher.get(&researcher.link(page, &format!("{page}/"))).text)
    });
    export_snapshot("bonuses", &files.concat());
}
