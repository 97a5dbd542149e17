//! Where uploaded files go in a study's folder. No name leads out of it.

use std::{collections::HashSet, path::Path};

use deixis_runtime::studies::STUDY_FILE;
use deixis_tasks::pictures::is_picture;

const LONGEST: usize = 200;
/// For pictures that come with no folder.
const PICTURES: &str = "pictures";

/// A path for each of the names in one upload or archive, but none for what a system left among them.
/// With `folder` empty, a whole study's files keep their places around its study file.
pub fn place(names: &[&str], folder: &str) -> Result<Vec<Option<String>>, String> {
    let folder =
        tidy(folder.trim().trim_matches('/'))?.ok_or("A folder’s name cannot start with a dot.")?;
    let paths = names.iter().map(|name| Ok(tidy(name)?.filter(|path| !path.is_empty())));
    let paths = paths.collect::<Result<Vec<_>, String>>()?;
    let all = Vec::from_iter(paths.iter().flatten());
    let roots = all.iter().filter_map(|path| path.strip_suffix(STUDY_FILE));
    let root =
        roots.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(|root| root.len());
    let root = root.filter(|root| all.iter().all(|path| path.starts_with(root)));
    let is_loose = |path: &str| !path.contains('/');
    let place = |path: &String| match root {
        _ if !folder.is_empty() => format!("{folder}/{path}"),
        Some(root) => path[root.len()..].into(),
        None if all.len() == 1 && is_loose(path) && path.ends_with(".toml") => STUDY_FILE.into(),
        None if is_loose(path) && is_picture(Path::new(path)) => format!("{PICTURES}/{path}"),
        None => path.clone(),
    };
    Ok(paths.iter().map(|path| path.as_ref().map(place)).collect())
}

/// `None` for a hidden file, or one that Finder, Explorer or Excel made.
fn tidy(name: &str) -> Result<Option<String>, String> {
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !["", "."].contains(part)));
    let shown = name[..name.floor_char_boundary(LONGEST)].replace(char::is_control, " ");
    if name.starts_with(['/', '\\'])
        || parts.contains(&"..")
        || parts.first().is_some_and(|first| first.ends_with(':'))
    {
        return Err(format!("{shown} leads out of the study’s folder, so nothing was taken."));
    }
    if name.len() > LONGEST || name.contains(char::is_control) {
        return Err(format!(
            "{shown} has a path of more than {LONGEST} bytes, or a control character. Rename it."
        ));
    }
    let is_litter = |part: &&str| {
        part.starts_with(['.', '~']) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(part)
    };
    Ok((!parts.iter().any(is_litter)).then(|| parts.join("/")))
}

/// Whether they can all be in one folder, also where letter case does not count.
pub fn check_apart<'a>(paths: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let (mut files, mut folders) = (HashSet::new(), HashSet::new());
    for path in paths {
        let lower = path.to_lowercase();
        let above =
            Vec::from_iter(lower.match_indices('/').map(|(end, _)| lower[..end].to_owned()));
        if above.iter().any(|folder| files.contains(folder))
            || folders.contains(&lower)
            || !files.insert(lower)
        {
            return Err(format!(
                "{path} clashes with another file or folder, whatever the letter case. Rename or remove one."
            ));
        }
        folders.extend(above);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn files_go_where_their_sender_would_look_for_them() {
        for (names, folder, paths) in [
            ("a.PNG list.csv .DS_Store", "", "pictures/a.PNG list.csv"),
            ("a.png", " /texts/ ", "texts/a.png"),
            ("cats\\a.png __MACOSX/cats/._a.png", "", "cats/a.png"),
            (
                "mine/study.toml mine/logo.png mine/lists/1.csv",
                "",
                "study.toml logo.png lists/1.csv",
            ),
            ("06-tangrams.toml", "", "study.toml"),
        ] {
            let placed = place(&Vec::from_iter(names.split(' ')), folder).unwrap();
            assert_eq!(Vec::from_iter(placed.into_iter().flatten()).join(" "), paths);
        }
        for pair in [["a.png", "A.png"], ["a", "a/b"], ["a/b", "A"]] {
            assert!(check_apart(pair.into_iter()).is_err(), "{pair:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..Default::default() })]
        #[test]
        fn no_name_leads_out(name in r"(\.\.|[./\\a: ]|study\.toml){0,7}", folder in r"(\.\.|[./\\a]){0,3}") {
            for path in place(&[&name], &folder).into_iter().flatten().flatten() {
                prop_assert!(!path.is_empty());
                prop_assert!(Path::new(&path).components().all(|part| matches!(part, Component::Normal(_))));
            }
        }
    }
}
