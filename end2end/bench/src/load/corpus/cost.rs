//! What a command uses from its start to its end. The plain load needs Python anyway, so Python measures.

use std::{env, fmt, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};

/// Every row into one table, with no index.
const PLAIN_LOAD: &str = "
import csv, sqlite3, sys
rows = csv.reader(open(sys.argv[1], newline='', encoding='utf-8'))
names, db = next(rows), sqlite3.connect('plain.db')
db.execute('CREATE TABLE corpus (%s)' % ','.join(names))
db.executemany('INSERT INTO corpus VALUES (%s)' % ','.join('?' * len(names)), rows)
db.commit()";

/// macOS counts the peak in bytes, and Linux in KiB.
const MEASURE: &str = "
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == 'darwin' else 1024))";

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time, of all threads.
    pub cpu_seconds: f64,
    /// Resident, at the peak.
    pub megabytes: f64,
    seconds: f64,
}

impl Cost {
    pub fn of(command: Command) -> Result<Self> {
        let mut measure = python(command.get_current_dir().unwrap_or(".".as_ref()), MEASURE);
        measure.arg(command.get_program()).args(command.get_args());
        measure.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let began = Instant::now();
        let output = measure.output().context("cannot run Python; name it in DEIXIS_PYTHON")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout)?;
        let (cpu, bytes) = printed.trim().split_once(' ').context("nothing was measured")?;
        let (cpu_seconds, megabytes) = (cpu.parse()?, bytes.parse::<f64>()? / 1e6);
        Ok(Self { cpu_seconds, megabytes, seconds: began.elapsed().as_secs_f64() })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cpu_seconds, megabytes, seconds } = self;
        write!(f, "{cpu_seconds:.1} s of CPU in {seconds:.1} s, {megabytes:.0} MB")
    }
}

pub fn plain_load(folder: &Path, file: &str) -> Command {
    let mut command = python(folder, PLAIN_LOAD);
    command.arg(file);
    command
}

fn python(folder: &Path, script: &str) -> Command {
    let mut command = Command::new(env::var_os("DEIXIS_PYTHON").unwrap_or("python3".into()));
    command.current_dir(folder).args(["-c", script]);
    command
}
