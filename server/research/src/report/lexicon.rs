//! A bilingual lexicon by vector analogy (the paper's Table 2).
//!
//! The shipped model reads Chinese by characters and learns from a glossary, so the vectors are the
//! paper's bilingual speaker's, which has words and saw no parallel text.

use deixis_model::text::is_han;

const VECTORS: &str = include_str!("../../data/paper-vectors.txt");

/// The paper's words, each with the translations that count as hits, model-labelled.
const FROM_CHINESE: [(&str, &str); 10] = [
    ("绿色", "green"),
    ("紫色", "purple"),
    ("蓝色", "blue"),
    ("灰色", "grey gray"),
    ("亮", "bright"),
    ("灰", "grey gray"),
    ("蓝", "blue"),
    ("绿", "green"),
    ("紫", "purple"),
    ("草", "grass"),
];
const FROM_ENGLISH: [(&str, &str); 10] = [
    ("green", "绿 绿色"),
    ("blue", "蓝 蓝色"),
    ("purple", "紫 紫色"),
    ("bright", "亮 鲜艳"),
    ("pink", "粉 粉色 粉红 粉红色"),
    ("grey", "灰 灰色"),
    ("dark", "暗 深"),
    ("gray", "灰 灰色"),
    ("yellow", "黄 黄色"),
    ("light", "浅 淡 亮"),
];

pub struct Entry {
    pub word: &'static str,
    pub induced: &'static str,
    pub is_hit: bool,
    /// The word whose translation gave the analogy, and so is no evidence.
    pub is_given: bool,
}

/// From Chinese, then from English.
pub fn induce() -> [Vec<Entry>; 2] {
    let vectors: Vec<_> = VECTORS
        .lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(word, values)| (word, values.split(' ').flat_map(str::parse).collect()))
        .collect();
    [(FROM_CHINESE, ["蓝色", "blue"]), (FROM_ENGLISH, ["red", "红"])].map(|(words, pair)| {
        let entry = |(word, hits): (&'static str, &str)| {
            let induced = translate(&vectors, word, pair)?;
            Some(Entry {
                word,
                induced,
                is_hit: hits.split(' ').any(|hit| hit == induced),
                is_given: word == pair[0],
            })
        };
        words.into_iter().filter_map(entry).collect()
    })
}

/// The word of `to`'s language with the largest inner product with `word − from + to`.
fn translate<'a>(
    vectors: &[(&'a str, Vec<f64>)],
    word: &str,
    [from, to]: [&str; 2],
) -> Option<&'a str> {
    let vector =
        |wanted| vectors.iter().find(|(word, _)| *word == wanted).map(|(_, vector)| vector);
    let aim: Vec<_> = vector(word)?
        .iter()
        .zip(vector(from)?)
        .zip(vector(to)?)
        .map(|((word, from), to)| word - from + to)
        .collect();
    let product = |vector: &[f64]| aim.iter().zip(vector).map(|(a, b)| a * b).sum::<f64>();
    let candidates =
        vectors.iter().filter(|(word, _)| word.contains(is_han) == to.contains(is_han));
    candidates.max_by(|a, b| product(&a.1).total_cmp(&product(&b.1))).map(|(word, _)| *word)
}

#[test]
fn the_analogy_crosses_into_the_other_language() {
    let vectors = [
        ("red", [1.0, 0.0, 1.0]),
        ("green", [0.0, 1.0, 1.0]),
        ("红", [1.0, 0.0, -1.0]),
        ("绿", [0.0, 1.0, -1.0]),
    ]
    .map(|(word, vector)| (word, vector.to_vec()));
    assert_eq!(translate(&vectors, "green", ["red", "红"]), Some("绿"));
    assert_eq!(induce().map(|entries| entries.len()), [10, 10]);
    assert!(induce().iter().flatten().filter(|entry| entry.is_hit && !entry.is_given).count() >= 8);
}
