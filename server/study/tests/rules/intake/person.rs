//! One of the simulation's unreliable people, who keeps their own account of what they did.

use deixis_engine::{game::WHOLE_WIN, time::SECOND};
use rand::RngExt;

use super::{play::Account, *};

pub const TICK: Time = 5 * SECOND;

#[derive(Default)]
pub struct Person {
    pub identity: String,
    pub browser: String,
    /// Takes every step and every turn, though their line may fail for a moment.
    pub steady: bool,
    pub online: bool,
    pub gone: bool,
    pub playing: bool,
    pub ending: Option<Exit>,
    pub waited: Time,
    /// How often the server died while they waited.
    pub outages: Time,
    pub games: Vec<Account>,
    /// The partner who quit their last game, if that was the only game of both.
    pub quit_by: Option<String>,
}

/// What the base pay is for.
#[derive(Clone, Copy)]
pub struct Work {
    pub rounds: usize,
    pub games: usize,
}

impl Person {
    /// In cents, without their waiting, worked out from the study's terms without the product's help.
    pub fn earned(&self, work: Work) -> i64 {
        let exit = self.ending.unwrap();
        let (base, covered) = if exit == Exit::Completed { (200, work.games) } else { (0, 0) };
        let rounds: usize = self.games.iter().rev().skip(covered).map(|game| game.rounds).sum();
        let least = if matches!(exit, Exit::PartnerLeft | Exit::NeverMatched) { 50 } else { 0 };
        let won: usize = self.games.iter().map(|game| game.won).sum();
        (base + (200 * rounds).div_ceil(work.rounds).max(least) + won.div_ceil(WHOLE_WIN)) as i64
    }

    /// A server may have lived for up to a second after its last sign of life.
    pub fn owed(&self, work: Work) -> std::ops::RangeInclusive<i64> {
        let with = |waited: Time| self.earned(work) + (waited + TICK - 1) / TICK;
        with(self.waited)..=with(self.waited + self.outages * SECOND)
    }

    pub fn is_paid_to_wait(&self, lab: &Lab) -> bool {
        use Stage::{Between, Called, Waiting};
        let stage = lab.stage(&self.browser);
        self.online
            && matches!(
                stage,
                Some(Waiting { missed_call: false, .. } | Called { .. } | Between { .. })
            )
    }

    pub fn fidget(&mut self, lab: &mut Lab, luck: &mut ChaCha8Rng) {
        let now = lab.now;
        let roll = luck.random_range(0..200);
        let roll = match (self.steady, self.online, roll) {
            (false, ..) => roll,
            (true, true, 1..=20) if now % (5 * TICK) == 0 => roll,
            (true, false, _) => 0,
            (true, true, _) => 199,
        };
        let step = match (self.online, roll) {
            (false, 0..100) if !self.gone => {
                self.online = true;
                return lab.come(&self.browser, &self.identity);
            }
            (false, _) => return,
            (true, roll @ 0..10) => {
                (self.online, self.gone) = (false, roll == 0);
                return lab.intake.depart(&self.browser, now);
            }
            // A refresh, or a second tab.
            (true, roll @ 10..20) => {
                if roll < 15 {
                    lab.intake.depart(&self.browser, now);
                }
                return lab.come(&self.browser, &self.identity);
            }
            (true, 20) => {
                let Showing::Stage { recovery_code: Some(code), .. } =
                    lab.intake.showing(&self.browser)
                else {
                    return;
                };
                let older = self.browser.clone();
                self.browser += "+";
                lab.come(&self.browser, &self.identity);
                lab.take_step(&self.browser, Step::Recover { code }).unwrap();
                return lab.intake.depart(&older, now);
            }
            (true, 21) => Some(Step::Leave),
            (true, 22) => Some(Step::Decline),
            (true, 23..35) => {
                Some(Step::Quiz { attempt: luck.random_range(1..3), choices: vec![1; 6] })
            }
            (true, 35..90) => None,
            (true, _) => lab.right_step(&self.browser),
        };
        if let Some(step) = step {
            _ = lab.take_step(&self.browser, step);
        }
    }
}
