//! `deixis listen` and `deixis speak`: JSON Lines in, JSON Lines out.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Colour, Conversation, Cue, Language, Model, ModelError, Prompt, Style, Turn, typed};

/// Far more than a round can hold; input with no line ends must not fill the memory.
const LONGEST_LINE: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LinesError {
    #[error("line {number}: {fault}")]
    Line { number: u64, fault: String },
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with language, colors and messages")]
struct ListenLine {
    language: Language,
    #[serde(alias = "colours")]
    colors: Vec<[f64; 3]>,
    messages: Vec<Turn>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with language, colors and target")]
struct SpeakLine {
    language: Language,
    #[serde(alias = "colours")]
    colors: Vec<[f64; 3]>,
    target: f64,
    #[serde(default)]
    said: Vec<String>,
    #[serde(default)]
    messages: Vec<Turn>,
}

#[derive(Serialize)]
struct Spoken {
    text: String,
}

/// Answers each line with a belief. Stops at a bad line, having answered those before it.
pub fn listen(model: &mut Model, input: impl BufRead, out: impl Write) -> Result<(), LinesError> {
    let question = |model: &Model, line: ListenLine, _| {
        model.voice(&line.language).map_err(|error| error.to_string())?;
        let colours = checked(line.colors)?;
        Ok(Conversation { language: line.language, colours, turns: line.messages })
    };
    let answer = |model: &mut Model, conversations: &[Conversation]| {
        Ok(model.hear(conversations)?.into_iter().map(|hearing| hearing.belief).collect())
    };
    answer_lines(model, input, out, question, answer)
}

/// Answers each line with the speaker's next message. Line `n` has the seed `seed + n - 1`.
pub fn speak(
    model: &mut Model,
    style: Style,
    seed: u64,
    input: impl BufRead,
    out: impl Write,
) -> Result<(), LinesError> {
    let question = |model: &Model, line: SpeakLine, number: u64| {
        let SpeakLine { language, colors, target, said, messages } = line;
        model.check_speaks(&language).map_err(|error| error.to_string())?;
        let colours = checked(colors)?;
        let target: usize = typed::exact(target)
            .ok_or_else(|| format!("the target is {target}; it must be 0, 1 or 2"))?;
        if target >= colours.len() {
            return Err(ModelError::Target(target).to_string());
        }
        let cue =
            Cue { language, colours, target, style, said, seed: seed.wrapping_add(number - 1) };
        Ok(Prompt { turns: messages, ..cue.into() })
    };
    let answer = |model: &mut Model, prompts: &[Prompt]| {
        Ok(model.reply(prompts)?.into_iter().map(|text| Spoken { text }).collect())
    };
    answer_lines(model, input, out, question, answer)
}

fn checked(colours: Vec<[f64; 3]>) -> Result<[Colour; 3], String> {
    let count = colours.len();
    let colours: Result<Vec<_>, _> = colours.into_iter().map(Colour::from_floats).collect();
    let colours = colours.map_err(|error| error.to_string())?;
    colours.try_into().map_err(|_| format!("a round has three colors, not {count}"))
}

/// A batch is whatever lines have arrived, so a file is fast and a pipe never waits.
fn answer_lines<Line: DeserializeOwned, Question, Answer: Serialize>(
    model: &mut Model,
    mut input: impl BufRead,
    mut out: impl Write,
    question: impl Fn(&Model, Line, u64) -> Result<Question, String>,
    answer: impl Fn(&mut Model, &[Question]) -> Result<Vec<Answer>, ModelError>,
) -> Result<(), LinesError> {
    let mut pending = Vec::new();
    let mut number = 0;
    while let Some(lines) = arrived(&mut input, &mut pending)? {
        let mut questions = Vec::new();
        let outcome = lines.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| {
            number += 1;
            let named = |fault| LinesError::Line { number, fault };
            if let Some(line) = parse(line).map_err(named)? {
                questions.push(question(model, line, number).map_err(named)?);
            }
            Ok::<_, LinesError>(())
        });
        for answer in answer(model, &questions)? {
            serde_json::to_writer(&mut out, &answer).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        out.flush()?;
        outcome?;
    }
    Ok(())
}

/// Waits for a line, and returns it with any others that came along. `pending` keeps the rest.
fn arrived(input: &mut impl BufRead, pending: &mut Vec<u8>) -> io::Result<Option<Vec<u8>>> {
    loop {
        let bytes = input.fill_buf()?;
        let (length, before) = (bytes.len(), pending.len());
        let last_end = bytes.iter().rposition(|&byte| byte == b'\n');
        pending.extend_from_slice(bytes);
        input.consume(length);
        if let Some(end) = last_end {
            let rest = pending.split_off(before + end + 1);
            return Ok(Some(std::mem::replace(pending, rest)));
        }
        if length == 0 || pending.len() > LONGEST_LINE {
            return Ok(Some(std::mem::take(pending)).filter(|line| !line.is_empty()));
        }
    }
}

/// `None` for a blank line.
fn parse<Line: DeserializeOwned>(line: &[u8]) -> Result<Option<Line>, String> {
    if line.len() > LONGEST_LINE {
        return Err(format!("it is longer than {} MiB", LONGEST_LINE >> 20));
    }
    let text = str::from_utf8(line).map_err(|_| "it is not UTF-8 text; save the input as UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    // serde_json sees one line at a time, so its own line number would mislead.
    serde_json::from_str(text)
        .map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))
}
