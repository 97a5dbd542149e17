//! What a process has used: from /proc, or else from `ps`, which is coarser.

use std::{fs, process::Command, time::Duration};

use anyhow::{Context, Result};

/// The unit of /proc's times, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Usage {
    /// User and system time, of all threads.
    pub cpu: Duration,
    pub resident_kib: u64,
}

impl Usage {
    pub fn of(pid: u32) -> Result<Self> {
        let read = |name| fs::read_to_string(format!("/proc/{pid}/{name}"));
        let usage = if let (Ok(stat), Ok(status)) = (read("stat"), read("status")) {
            Self::from_proc(&stat, &status)
        } else {
            let ps = Command::new("ps").args(["-o", "time=,rss=", "-p", &pid.to_string()]).output();
            Self::from_ps(&String::from_utf8_lossy(&ps?.stdout))
        };
        usage.with_context(|| format!("process {pid} has ended"))
    }

    pub fn mib(self) -> f64 {
        self.resident_kib as f64 / 1024.0
    }

    fn from_proc(stat: &str, status: &str) -> Option<Self> {
        // The name, in brackets, may hold spaces.
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks = times.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?;
        let resident = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(Self { cpu: TICK * ticks, resident_kib: resident.parse().ok()? })
    }

    fn from_ps(line: &str) -> Option<Self> {
        let (time, resident) = line.trim().split_once(' ')?;
        let seconds =
            time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
        let resident_kib = resident.trim().parse().ok()?;
        Some(Self { cpu: Duration::from_secs_f64(seconds?), resident_kib })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sources_give_user_plus_system_time() {
        let usage = Some(Usage { cpu: Duration::from_millis(62_500), resident_kib: 2048 });
        let stat = "7 (a) b) S 1 7 7 0 -1 4194304 90 0 0 0 6000 250 3 4 20 0 1";
        assert_eq!(Usage::from_proc(stat, "VmHWM:\t 9 kB\nVmRSS:\t    2048 kB\n"), usage);
        assert_eq!(Usage::from_ps("  1:02.50   2048\n"), usage);
    }
}
