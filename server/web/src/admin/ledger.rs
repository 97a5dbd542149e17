//! What each participant has earned, and how far it is paid.

use std::collections::HashMap;

use deixis_engine::{
    intake::{Participant, Pay},
    money::Money,
    names::{PILOT, to_name},
    player::Pseudonym,
    time::Time,
};
use deixis_protocol::Exit;
use deixis_store::BonusFile;
use deixis_tasks::Study;
use serde::Serialize;

pub const COLUMNS: [&str; 9] = [
    "participant",
    "ending",
    "currency",
    "base",
    "bonus",
    "total",
    "bonus_state",
    "bonus_file",
    "bonus_paid_at",
];

#[derive(Clone)]
pub struct Earnings {
    pub participant: Pseudonym,
    /// The keyed hash of their platform id, which outlasts its erasure.
    pub identity: String,
    pub exit: Option<Exit>,
    pub currency: String,
    pub pay: Pay,
    pub state: BonusState,
    pub file: Option<String>,
    pub paid_at: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BonusState {
    NothingOwed,
    AwaitsRuling,
    Owed,
    InAFile,
    Unsettled,
    PaidByFile,
    PaidByApi,
}

/// The file that each participant's bonus is in, and its amount there.
pub struct Filed<'a>(HashMap<&'a Pseudonym, (&'a BonusFile, Money)>);

impl<'a> Filed<'a> {
    pub fn new(files: &'a [BonusFile]) -> Self {
        let lines = files.iter().flat_map(|file| {
            file.bonuses.iter().map(move |bonus| (&bonus.participant, (file, bonus.amount)))
        });
        Self(lines.collect())
    }

    pub fn earnings(&self, participant: &Participant, terms: &Study) -> Earnings {
        let nothing = Pay { base: Money(0), bonus: Money(0) };
        let earned = participant.ending().map_or(nothing, |(.., pay)| pay);
        let (file, amount) = self.0.get(&participant.id).copied().unzip();
        let state = match file.map(|file| (file.cost, file.paid_at)) {
            Some((None, None)) => BonusState::InAFile,
            Some((None, Some(_))) => BonusState::PaidByFile,
            Some((Some(_), None)) => BonusState::Unsettled,
            Some((Some(_), Some(_))) => BonusState::PaidByApi,
            None if terms.id.ends_with(PILOT) => BonusState::NothingOwed,
            None if participant.awaits_ruling() => BonusState::AwaitsRuling,
            None if earned.bonus > Money(0) => BonusState::Owed,
            None => BonusState::NothingOwed,
        };
        Earnings {
            participant: participant.id.clone(),
            identity: participant.identity.clone(),
            exit: participant.exit(),
            currency: terms.pay.currency.clone(),
            pay: Pay { bonus: amount.unwrap_or(earned.bonus), ..earned },
            state,
            file: file.map(|file| file.id.clone()),
            paid_at: file.and_then(|file| file.paid_at),
        }
    }
}

impl Earnings {
    pub fn ending(&self) -> &'static str {
        self.exit.map_or("taking_part", Exit::name)
    }

    /// Under [`COLUMNS`].
    pub fn cells(&self) -> [String; 9] {
        let Pay { base, bonus } = self.pay;
        let [base, bonus, total] =
            [base, bonus, base + bonus].map(|amount| amount.decimal(&self.currency).to_string());
        let paid_at = self.paid_at.and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
        [
            self.participant.0.clone(),
            self.ending().into(),
            self.currency.clone(),
            base,
            bonus,
            total,
            to_name(&self.state),
            self.file.clone().unwrap_or_default(),
            paid_at.map(|at| format!("{at:.0}")).unwrap_or_default(),
        ]
    }
}

/// Each identity's, in the ledger's order.
pub fn by_identity(ledger: &[Earnings]) -> HashMap<&str, Vec<&Earnings>> {
    let mut found = HashMap::<_, Vec<_>>::new();
    for earnings in ledger {
        found.entry(earnings.identity.as_str()).or_default().push(earnings);
    }
    found
}
