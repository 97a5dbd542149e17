use std::fs;

use deixis_tasks::pictures::{Pictures, Sources, address};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// Each file is a different drawing.
fn folder(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (radius, name) in (1..).zip(names) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="{radius}"/></svg>"#);
        fs::write(path, svg).unwrap();
    }
    folder
}

fn mistakes(folder: &TempDir, within: &str) -> Vec<String> {
    let mistakes = Pictures::default().folder(&folder.path().join(within)).unwrap_err();
    let prefix = format!("{}/", folder.path().display());
    mistakes.iter().map(|mistake| mistake.replace(&prefix, "")).collect()
}

#[test]
fn a_folder_gives_its_pictures_and_passes_over_the_rest() {
    let strays = [".DS_Store", "._a.svg", "Thumbs.db", "__MACOSX/a.svg", "list.csv", "old.png/x"];
    let folder = folder(&[&["a.svg", "B.SVG", "cafe\u{301} 1.2 .Png"], &strays[..]].concat());
    let pictures = Pictures::default();
    let pool = pictures.folder(folder.path()).unwrap();
    assert_eq!(Vec::from_iter(pool.keys()), ["B", "a", "café 1.2"]);
    fs::remove_file(folder.path().join("a.svg")).unwrap();
    assert_eq!(pictures.folder(&folder.path().join(".")).unwrap(), pool, "it is read once");

    let mut stored = Sources::new();
    for (source, digest, picture) in pictures.into_new().map(Result::unwrap) {
        assert_eq!(hex::encode(Sha256::digest(picture.bytes)), digest);
        stored.insert(source, digest);
    }
    assert!(pool.values().all(|digest| stored.values().any(|other| other == digest)));
    let restarted = Pictures::beside(stored);
    assert_eq!(restarted.folder(folder.path()).unwrap()["B"], pool["B"]);
    assert_eq!(restarted.into_new().count(), 0);
}

#[test]
fn each_mistake_names_its_file_and_its_cure() {
    let names =
        ["#1.svg", "A.svg", "a.png", "b;c.svg", "d.HEIC", "e\u{301}.svg", "é.svg", "in/a/b.svg"];
    let folder = folder(&names);
    fs::write(folder.path().join("f.jpg"), "Not found").unwrap();
    fs::File::create(folder.path().join("g.png")).unwrap().set_len(1 << 40).unwrap();
    assert_eq!(
        mistakes(&folder, ""),
        [
            "#1.svg has a name that starts with #, as a colour does; rename it",
            "A.svg and a.png both have the id a; rename or remove one",
            "b;c.svg has a ; in its name, which separates ids; rename it",
            "d.HEIC is not a PNG, JPEG, WebP or SVG file; save it as one, or move it out of the folder",
            "f.jpg does not hold a PNG, JPEG, WebP or SVG picture; open it and save it as one of those",
            "g.png is larger than 32 MiB; save it at a smaller size",
            "e\u{301}.svg and é.svg both have the id é; rename or remove one",
        ]
    );
    for (path, start) in [("in", "has no PNG"), ("out", "does not exist"), ("A.svg", "is a file")] {
        assert!(mistakes(&folder, path)[0].starts_with(&format!("{path} {start}")));
    }
}

#[test]
fn a_text_gets_its_pictures_addresses() {
    let folder = folder(&["art/my cat.svg"]);
    let pictures = Pictures::default();
    let cat = address(&pictures.folder(&folder.path().join("art")).unwrap()["my cat"]);
    let read =
        |text: &str| pictures.text(text, deixis_tasks::study_file::Folder::at(folder.path()));
    for (text, expected) in [
        ("See ![a *cat*](<art/my cat.svg> \"my cat\").", format!("See ![a *cat*]({cat}).")),
        (r"![](art/my%20cat.svg) ![b](<art\my cat.svg>)", format!("![]({cat}) ![b]({cat})")),
        ("    ![a][1]\n\n[1]: art/my%20cat.svg", format!("![a]({cat})\n\n[1]: art/my%20cat.svg")),
    ] {
        assert_eq!(read(text).unwrap(), expected);
    }
    let none = "    Only `![a](b.png)` words.\n\n```\n![a](b c.png)\n```";
    assert_eq!(read(none).unwrap(), none);
    for (text, cure) in [
        ("![a](https://a.test/a.png)", "another host"),
        ("![a](art/dog.svg)", "dog.svg does not exist"),
        ("![a](art/my cat.svg)", "write ![…](<art/my cat.svg>)"),
    ] {
        assert!(read(text).unwrap_err()[0].contains(cure), "{text}");
    }
}
