//! The model's likeliest colour term for each chip of a palette (the paper's Figure 6).

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context as _, ensure};
use deixis_model::{
    Colour, Context, Cue, Language, Model, ModelError, Style,
    table::{Line, Table},
    text, typed,
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

/// As in the paper, a chip's chances are averaged over this many pairs of random distractors.
const CONTEXTS: usize = 10;
const TERMS_TRIED: usize = 30;
const MOST_CHIPS: usize = 2000;

#[derive(Clone, Copy)]
pub struct Chip {
    pub row: usize,
    pub column: usize,
    pub colour: Colour,
}

pub struct TermMap {
    /// Each term that wins a chip, with the index of its best example.
    pub terms: Vec<(String, usize)>,
    /// For each chip, an index into `terms`.
    pub winners: Vec<usize>,
}

/// The game's own colours: hue from left to right, and saturation falling from the top.
pub fn game_palette(columns: usize, rows: usize) -> Vec<Chip> {
    let chip = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let (hue, saturation) = ((360 * column + 180) / columns, 100 - (100 * row + 50) / rows);
        Chip {
            row,
            column,
            colour: Colour::new(hue as u16, saturation as u16, Colour::GAME_LIGHTNESS)
                .expect("in range"),
        }
    };
    (0..columns * rows).map(chip).collect()
}

/// Each line has a row's name, a column's number and a colour as `#rrggbb`, in any order under a header.
pub fn read_palette(path: &Path) -> anyhow::Result<Vec<Chip>> {
    let text = deixis_tasks::text_file::read(path)?.to_lowercase();
    let places = |header: &[String]| {
        let place = |name| header.iter().position(|cell| typed::same_name(cell, name));
        Some([place("row")?, place("column")?, place("hex")?])
    };
    let table = Table::find(&text, |header| places(header).is_some())
        .context("it needs the columns row, column and hex")?;
    let at = places(&table.header).expect("it was found by them");
    let read = |line: &Line| {
        let [name, column, hex] =
            at.map(|at| Some(typed::plain(line.cells.get(at)?).trim_matches('"').to_owned()));
        // R's palettes add an opacity.
        let opaque = |hex: String| {
            Colour::from_hex(hex.strip_suffix("ff").filter(|rgb| rgb.len() == 7).unwrap_or(&hex))
        };
        Some((name?, typed::whole(&column?).filter(|&at: &usize| at < MOST_CHIPS)?, opaque(hex?)?))
    };
    let (mut rows, mut chips) = (Vec::new(), Vec::new());
    for line in table.lines() {
        let number = line.number;
        ensure!(
            !table.is_left_open(&line, |line| read(line).is_some()),
            "line {number} opens a quotation mark and does not close it"
        );
        let (name, column, colour) = read(&line).with_context(|| {
            format!("line {number} needs a row, a column number and a colour such as #33aa66")
        })?;
        if !rows.contains(&name) {
            rows.push(name.clone());
        }
        chips.push(Chip {
            row: rows.iter().position(|row| *row == name).expect("just added"),
            column,
            colour,
        });
        ensure!(chips.len() <= MOST_CHIPS, "it has over {MOST_CHIPS} chips");
    }
    ensure!(!chips.is_empty(), "it has no chips");
    Ok(chips)
}

pub async fn term_map(
    model: &mut Model,
    language: &Language,
    chips: &[Chip],
) -> Result<TermMap, ModelError> {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    // The same distractors for every chip, so that neighbours differ only by their own colour.
    let pairs: Vec<_> = (0..CONTEXTS).map(|_| [Colour::random(rng), Colour::random(rng)]).collect();
    let contexts = chips.iter().flat_map(|chip| {
        let [hue, saturation, _] = chip.colour.hsl();
        let target = Colour::new(hue, saturation, Colour::GAME_LIGHTNESS).expect("in range");
        pairs.iter().map(move |&distractors| Context { target, distractors })
    });
    let phrases = common_words(model, language, rng).await?;
    let likelihoods = |contexts: &[_]| model.likelihoods(language, contexts, &phrases, 0.02);
    let chances = super::in_steps(&contexts.collect::<Vec<_>>(), likelihoods).await?;

    // For each term, its chance on each chip. 绿 and 绿色 are one term, as in the paper.
    let mut by_term = BTreeMap::<&str, Vec<f64>>::new();
    for (index, phrase) in phrases.iter().enumerate() {
        let sums = by_term
            .entry(phrase.strip_suffix('色').unwrap_or(phrase))
            .or_insert_with(|| vec![0.0; chips.len()]);
        chances
            .iter()
            .enumerate()
            .for_each(|(context, chances)| sums[context / CONTEXTS] += chances[index]);
    }
    let mut map = TermMap { terms: Vec::new(), winners: Vec::new() };
    for chip in 0..chips.len() {
        let Some((&term, chances)) = by_term.iter().max_by(|a, b| a.1[chip].total_cmp(&b.1[chip]))
        else {
            break;
        };
        let index = map.terms.iter().position(|(known, _)| known == term).unwrap_or_else(|| {
            map.terms.push((term.into(), chip));
            map.terms.len() - 1
        });
        // A chip near white or black would look nothing like what the model was shown.
        let fit = |chip: usize| {
            let off = chips[chip].colour.hsl()[2].abs_diff(Colour::GAME_LIGHTNESS);
            chances[chip] * (1.0 - f64::from(off) / 50.0)
        };
        if fit(chip) > fit(map.terms[index].1) {
            map.terms[index].1 = chip;
        }
        map.winners.push(index);
    }
    Ok(map)
}

/// The one-word descriptions that the model gives most often.
async fn common_words(
    model: &mut Model,
    language: &Language,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<String>, ModelError> {
    let cue = |seed| Cue {
        language: language.clone(),
        colours: [(); 3].map(|()| Colour::random(rng)),
        target: 0,
        style: Style::Plain,
        said: Vec::new(),
        seed,
    };
    let mut counts = BTreeMap::<String, usize>::new();
    let cues: Vec<_> = (0..2000).map(cue).collect();
    for said in super::in_steps(&cues, |cues| model.speak(cues)).await? {
        *counts.entry(said).or_default() += 1;
    }
    let mut words: Vec<_> =
        counts.into_iter().filter(|(said, _)| text::words(language, said).len() == 1).collect();
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    Ok(words.into_iter().take(TERMS_TRIED).map(|(word, _)| word).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> anyhow::Result<Vec<(usize, usize, [u16; 3])>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        let chips = read_palette(file.path())?;
        Ok(chips.iter().map(|chip| (chip.row, chip.column, chip.colour.hsl())).collect())
    }

    #[test]
    fn a_palette_reads_the_same_from_pandas_r_and_a_web_page() {
        for text in [
            ",row,column,hex\n0,A,1.0,#ff0000\n1,B,2.0,#0000ff\n",
            "\"row\",\"column\",\"hex\"\n\"1\",\"A\",1,\"#FF0000FF\"\n\"2\",\"B\",2,\"#0000FFFF\"\n",
            "Row\u{a0}\tColumn\tHex\rA\t１\t\u{200b}#ff0000\rB\t2\t#0000ff\u{a0}\r",
            "rgb,row,column,hex\n\"255,0,0\",A,1,#ff0000\n\"0,0,255\",B,2,#0000ff\n",
        ] {
            assert_eq!(
                read(text).unwrap(),
                [(0, 1, [0, 100, 50]), (1, 2, [240, 100, 50])],
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_chip_is_named_by_its_line() {
        for rows in ["A,1,#a绿bc", "A,NA,#ff0000", "A,1,#ff0000,\"red\nB,2,#0000ff,blue"] {
            let error = read(&format!("row,column,hex,note\n{rows}\n")).unwrap_err().to_string();
            assert!(error.starts_with("line 2 "), "{error}");
        }
    }
}
