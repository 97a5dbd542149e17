//! Lets the database pass over the texts that cannot match, in one quick scan. Unlike an index,
//! that costs a message's write nothing, and keeps no trace of words that are erased.

use std::{collections::HashMap, sync::LazyLock};

use crate::Database;

/// More would hardly pass over more, and both databases limit their patterns.
const MOST_WORDS: usize = 8;
const MOST_LETTERS: usize = 32;
/// In lower case, `İ` is `i` and then this.
const DOT_ABOVE: char = '\u{307}';

/// For each letter, the others whose lower case starts with it. Neither database knows them all.
static CAPITALS: LazyLock<HashMap<char, String>> = LazyLock::new(|| {
    // Only at the end of a word.
    let mut capitals = HashMap::from([('ς', "Σ".to_owned())]);
    for capital in '\0'..='\u{1ffff}' {
        if let Some(small) = capital.to_lowercase().next().filter(|&small| small != capital) {
            capitals.entry(small).or_default().push(capital);
        }
    }
    capitals
});

/// A condition on `text`, which holds at least wherever all of some terms are found.
pub struct Sieve {
    pub sql: String,
    /// For its parameters, from `$2`.
    pub patterns: Vec<String>,
}

impl Sieve {
    /// `terms` are in lower case. `None` if they rule nothing out.
    pub fn new(database: &Database, terms: &[String]) -> Option<Self> {
        let words = terms.iter().flat_map(|term| term.split([' ', '\0', DOT_ABOVE]));
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let (mut tests, mut patterns) = (Vec::new(), Vec::new());
        for word in words.into_iter().take(MOST_WORDS) {
            let spelt = |letter: fn(char) -> String| {
                String::from_iter(word.chars().take(MOST_LETTERS).map(letter))
            };
            let mut test = |operator: &str, pattern| {
                patterns.push(pattern);
                tests.push(format!("text {operator} ${}", patterns.len() + 1));
            };
            match database {
                Database::Postgres(_) => test("~", spelt(for_regex)),
                // `LIKE` is the quicker, and `GLOB` the more exact.
                Database::Sqlite(_) => {
                    test("LIKE", format!("%{}%", spelt(for_like)));
                    test("GLOB", format!("*{}*", spelt(for_glob)));
                }
            }
        }
        let mut sql = Some(tests.join(" AND ")).filter(|sql| !sql.is_empty())?;
        if let Database::Sqlite(_) = database {
            // Its patterns stop at a NUL, which an imported text may have.
            sql += " OR instr(text, char(0))";
        }
        Some(Self { sql, patterns })
    }
}

/// It knows the case of ASCII letters only.
fn for_like(letter: char) -> String {
    let is_beyond_it = CAPITALS.get(&letter).is_some_and(|capitals| !capitals.is_ascii());
    if is_beyond_it || letter == '%' { '_' } else { letter }.into()
}

fn for_glob(letter: char) -> String {
    if "*?[".contains(letter) { format!("[{letter}]") } else { in_any_case(letter) }
}

fn for_regex(letter: char) -> String {
    if letter.is_ascii_punctuation() { format!("\\{letter}") } else { in_any_case(letter) }
}

fn in_any_case(letter: char) -> String {
    CAPITALS.get(&letter).map_or(letter.into(), |capitals| format!("[{letter}{capitals}]"))
}
