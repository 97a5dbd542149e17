//! Streams rounds as a Colors in Context CSV.

use std::io;

use super::{Kind, Role, Round, STATUSES, guard};

/// The published English columns in their order, then our three.
#[rustfmt::skip]
pub const HEADER: [&str; 39] = [
    "gameid", "clkTime", "roundNum", "condition",
    "clickStatus", "clickColH", "clickColS", "clickColL", "clickLocS", "clickLocL",
    "alt1Status", "alt1ColH", "alt1ColS", "alt1ColL", "alt1LocS", "alt1LocL",
    "alt2Status", "alt2ColH", "alt2ColS", "alt2ColL", "alt2LocS", "alt2LocL",
    "targetD1Diff", "targetD2Diff", "D1D2Diff", "outcome",
    "msgTime", "role", "contents", "workerid_uniq",
    "numOutcome", "numRawWords", "numRawChars", "numCleanChars", "numCleanWords", "source",
    "language", "speakerKind", "listenerKind",
];

const CONTENTS: usize = 28;

/// How messages are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cells {
    /// With an apostrophe before any that a spreadsheet would take for a formula.
    #[default]
    Guarded,
    Verbatim,
}

impl Cells {
    pub fn write(self, text: &str) -> String {
        if self == Self::Guarded { guard::add(text).into() } else { text.into() }
    }

    /// The inverse of [`Self::write`].
    pub fn read(self, cell: &str) -> &str {
        if self == Self::Guarded { guard::remove(cell) } else { cell }
    }
}

pub struct Writer<W: io::Write> {
    csv: csv::Writer<W>,
    cells: Cells,
}

impl<W: io::Write> Writer<W> {
    /// Writes the header at once, so an empty corpus is still a valid file.
    pub fn new(out: W, cells: Cells) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(HEADER).map_err(io_error)?;
        Ok(Self { csv, cells })
    }

    /// Writes one row for each message.
    pub fn write(&mut self, round: &Round) -> io::Result<()> {
        for mut row in rows(round) {
            row[CONTENTS] = self.cells.write(&row[CONTENTS]);
            self.csv.write_record(row).map_err(io_error)?;
        }
        Ok(())
    }

    /// Flushes, and hands the output back.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// One row of cells for each message, in the order of [`HEADER`], with no guard.
pub fn rows(round: &Round) -> impl Iterator<Item = Vec<String>> {
    let leading = leading_cells(round);
    let source = match round.speaker.kind {
        Kind::Human => "human",
        Kind::Model(_) | Kind::Agent(_) => "model",
    };
    round.messages.iter().map(move |message| {
        let (role, sender) = match message.role {
            Role::Speaker => ("speaker", &round.speaker),
            Role::Listener => ("listener", &round.listener),
        };
        let mut row = leading.clone();
        row.extend([message.sent_at.to_string(), role.into(), message.text.clone()]);
        row.extend([sender.pseudonym.clone(), u8::from(round.succeeded()).to_string()]);
        row.extend(counts(&message.text));
        row.extend([source.into(), round.language.to_string()]);
        row.extend([&round.speaker, &round.listener].map(|player| player.kind.to_string()));
        row
    })
}

/// Keeps the error's kind, so that a caller can tell a closed pipe from a full disk.
pub fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

/// The cells from `gameid` to `outcome`.
fn leading_cells(round: &Round) -> Vec<String> {
    let mut cells = vec![
        round.game.clone(),
        round.clicked_at.to_string(),
        round.number.to_string(),
        round.condition.name().into(),
    ];
    let mut order = [0, 1, 2];
    order.sort_by_key(|&index| (index != round.clicked, round.listener.places[index]));
    for index in order {
        cells.push(STATUSES[index].into());
        cells.extend(round.context.colours()[index].hsl().map(|part| part.to_string()));
        cells.extend([&round.speaker, &round.listener].map(|p| (p.places[index] + 1).to_string()));
    }
    cells.extend(round.context.distances().map(|distance| format!("{distance:.0}")));
    cells.push(round.succeeded().to_string());
    cells
}

/// Words and characters as typed, then characters and words without punctuation.
fn counts(text: &str) -> [String; 4] {
    let clean: String = text.chars().filter(|c| c.is_alphanumeric() || c.is_whitespace()).collect();
    let words = |text: &str| text.split_whitespace().count();
    [words(text), text.chars().count(), clean.chars().count(), words(&clean)].map(|n| n.to_string())
}
