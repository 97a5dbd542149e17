//! Shows how far a long job has come, on standard error: as a bar, or in a log as a line now and then.

use std::{
    cell::Cell,
    io::{self, Write, stderr},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;
const BETWEEN_LINES: Duration = Duration::from_secs(5);

/// Dropping it clears the bar. What is written to it appears above the bar.
pub struct Progress {
    bar: ProgressBar,
    last_line: Cell<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("well formed"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), last_line: Instant::now().into() }
    }

    /// `share` is how much of this step is done.
    pub fn show(&self, doing: &'static str, share: f64) {
        if !self.bar.is_hidden() {
            self.bar.set_position((share * STEPS as f64) as u64);
            if self.bar.message() != doing {
                self.bar.set_message(doing);
                self.bar.force_draw();
            }
        } else if self.last_line.get().elapsed() >= BETWEEN_LINES {
            self.last_line.set(Instant::now());
            // A closed log is no reason to stop the work.
            _ = writeln!(stderr(), "{doing}: {:.0}%", 100.0 * share);
        }
    }
}

impl Write for &Progress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bar.suspend(|| stderr().write(bytes))
    }

    /// In one piece, or the bar would be drawn over half a line.
    fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.bar.suspend(|| stderr().write_fmt(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        stderr().flush()
    }
}
