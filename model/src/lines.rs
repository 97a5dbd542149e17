//! `deixis listen` and `deixis speak`: JSON Lines in, JSON Lines out.

use std::io::{self, BufRead, Write, sink};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    Colour, Conversation, Cue, Language, Model, ModelError, Prompt, Style, Turn,
    pictures::{self, Earlier, Known, Scene},
    typed,
};

/// Forty times what a round can show.
const MOST_PICTURES: usize = 1000;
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
#[serde(expecting = "an object with language, colors or pictures, and messages")]
struct ListenLine {
    language: Language,
    #[serde(alias = "colours")]
    colors: Option<Vec<[f64; 3]>>,
    pictures: Option<Vec<String>>,
    messages: Vec<Turn>,
    #[serde(default)]
    earlier: Vec<Earlier>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with language, colors or pictures, and target")]
struct SpeakLine {
    language: Language,
    #[serde(alias = "colours")]
    colors: Option<Vec<[f64; 3]>>,
    pictures: Option<Vec<String>>,
    target: Value,
    #[serde(default)]
    said: Vec<String>,
    #[serde(default)]
    messages: Vec<Turn>,
    #[serde(default)]
    earlier: Vec<Earlier>,
}

#[derive(Serialize)]
struct Spoken {
    text: String,
}

/// Colours wait for their batch. Pictures need none.
enum Asked<Question> {
    Waiting(Question),
    Answered(Value),
}

/// Answers each line with a belief. Stops at a bad line, having answered those before it.
pub fn listen(model: &mut Model, input: impl BufRead, out: impl Write) -> Result<(), LinesError> {
    listen_with(model, &Known::Nothing, input, out, sink())
}

/// As [`listen`], with examples for lines of pictures. It warns of the first line that they have nothing for.
pub fn listen_with(
    model: &mut Model,
    known: &Known,
    input: impl BufRead,
    out: impl Write,
    warnings: impl Write,
) -> Result<(), LinesError> {
    let mut warnings = Some(warnings).filter(|_| !matches!(known, Known::Nothing));
    let question = |model: &Model, line: ListenLine, number: u64| {
        let ListenLine { language, colors, pictures, messages: turns, earlier } = line;
        if let Some(pictures) = pictures.filter(|_| colors.is_none()) {
            let examples = known.examples(&language);
            if let Some(mismatch) = examples.mismatch(&pictures)
                && let Some(mut warnings) = warnings.take()
            {
                _ = writeln!(warnings, "warning: line {number}: {mismatch}");
            }
            let scene = Scene { language, pictures: distinct(pictures)?, turns, earlier };
            let probabilities = pictures::listen(&scene, &examples).probabilities;
            return Ok(Asked::Answered(json!({ "probabilities": probabilities })));
        }
        let colours = checked(colors)?;
        model.voice(&language).map_err(|error| error.to_string())?;
        Ok(Asked::Waiting(Conversation { language, colours, turns }))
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
    speak_with(model, &Known::Figures, style, seed, input, out)
}

/// As [`speak`], with examples for lines of pictures.
pub fn speak_with(
    model: &mut Model,
    known: &Known,
    style: Style,
    seed: u64,
    input: impl BufRead,
    out: impl Write,
) -> Result<(), LinesError> {
    let question = |model: &Model, line: SpeakLine, number: u64| {
        let SpeakLine { language, colors, pictures, target, said, messages, earlier } = line;
        let seed = seed.wrapping_add(number - 1);
        let place = target.as_f64().and_then(typed::exact::<usize>);
        if let Some(pictures) = pictures.filter(|_| colors.is_none()) {
            let named = pictures.iter().position(|id| target.as_str() == Some(id));
            let place = named.or(place).filter(|&place| place < pictures.len()).ok_or_else(|| {
                format!("the target is {target}; it must be one of the pictures, or its place from 0")
            })?;
            let turns = said.into_iter().map(Turn::speaker).chain(messages).collect();
            let scene = Scene { language, pictures: distinct(pictures)?, turns, earlier };
            return described(&pictures::Cue { scene, target: place, style, seed }, known);
        }
        let colours = checked(colors)?;
        model.check_speaks(&language).map_err(|error| error.to_string())?;
        let target =
            place.ok_or_else(|| format!("the target is {target}; it must be 0, 1 or 2"))?;
        if target >= colours.len() {
            return Err(ModelError::Target(target).to_string());
        }
        let cue = Cue { language, colours, target, style, said, seed };
        Ok(Asked::Waiting(Prompt { turns: messages, ..cue.into() }))
    };
    let answer = |model: &mut Model, prompts: &[Prompt]| {
        Ok(model.reply(prompts)?.into_iter().map(|text| Spoken { text }).collect())
    };
    answer_lines(model, input, out, question, answer)
}

fn described(cue: &pictures::Cue, known: &Known) -> Result<Asked<Prompt>, String> {
    let text = pictures::speak(cue, &known.examples(&cue.scene.language)).ok_or_else(|| {
        let (id, language) = (&cue.scene.pictures[cue.target], &cue.scene.language);
        format!("the model has no words that it may say for {id:?}; give it --examples that describe that picture in {language}, or `earlier` rounds")
    })?;
    Ok(Asked::Answered(json!({ "text": text })))
}

fn distinct(pictures: Vec<String>) -> Result<Vec<String>, String> {
    if !(1..=MOST_PICTURES).contains(&pictures.len()) {
        return Err(format!("a round has 1 to {MOST_PICTURES} pictures, not {}", pictures.len()));
    }
    match (1..pictures.len()).find(|&place| pictures[..place].contains(&pictures[place])) {
        Some(place) => Err(format!("the pictures have {:?} twice; list it once", pictures[place])),
        None => Ok(pictures),
    }
}

fn checked(colours: Option<Vec<[f64; 3]>>) -> Result<[Colour; 3], String> {
    let colours = colours.ok_or("missing field `colors`, or `pictures` in its place")?;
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
    mut question: impl FnMut(&Model, Line, u64) -> Result<Asked<Question>, String>,
    answer: impl Fn(&mut Model, &[Question]) -> Result<Vec<Answer>, ModelError>,
) -> Result<(), LinesError> {
    let mut pending = Vec::new();
    let mut number = 0;
    while let Some(lines) = arrived(&mut input, &mut pending)? {
        // Each line's answer, if it has one already.
        let (mut questions, mut ready) = (Vec::new(), Vec::new());
        let outcome = lines.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| {
            number += 1;
            let named = |fault| LinesError::Line { number, fault };
            if let Some(line) = parse(line).map_err(named)? {
                match question(model, line, number).map_err(named)? {
                    Asked::Waiting(question) => {
                        questions.push(question);
                        ready.push(None);
                    }
                    Asked::Answered(answer) => ready.push(Some(answer)),
                }
            }
            Ok::<_, LinesError>(())
        });
        let mut batch = answer(model, &questions)?.into_iter();
        for ready in ready {
            match ready {
                Some(answer) => serde_json::to_writer(&mut out, &answer),
                None => serde_json::to_writer(&mut out, &batch.next()),
            }
            .map_err(io::Error::from)?;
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
