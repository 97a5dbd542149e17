use std::collections::{BTreeMap, BTreeSet};

use deixis_engine::{intake::Participant, money::Money};
use deixis_store::{Bonus, BonusFile, Store};

use super::{
    Problem,
    ledger::{BonusState, Earnings, Filed},
};

/// A study's bonuses. Each is in exactly one place: owed, in an unpaid file, or in a paid one.
pub struct Payments {
    /// By currency, since a study's file may have changed it.
    pub owed: BTreeMap<String, Vec<Bonus>>,
    pub files: Vec<BonusFile>,
    /// Everybody, in order of consent.
    pub ledger: Vec<Earnings>,
    /// By game, those whose pay waits for a ruling on a report. They are not in `owed`.
    pub unruled: BTreeMap<String, Vec<Participant>>,
    /// Those whom a ruling has earned course credit, which is yet to be granted.
    pub credits: Vec<Participant>,
    /// Whether any version of the study gives course credit.
    pub gives_credit: bool,
    /// Those of its versions that pay.
    currencies: BTreeSet<String>,
}

impl Payments {
    pub async fn read(store: &Store, study: &str) -> sqlx::Result<Self> {
        // In this order, nobody has a version that is not among them.
        let participants = store.participants(study).await?;
        let (versions, files) = (store.versions(study).await?, store.bonus_files(study).await?);
        let filed = Filed::new(&files);
        let (mut owed, mut unruled) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        let (mut credits, mut ledger) = (Vec::new(), Vec::new());
        for participant in participants {
            let terms = &versions[&participant.version];
            let earnings = filed.earnings(&participant, terms);
            credits.extend(participant.awaits_credit(terms).then(|| participant.clone()));
            match (earnings.state, participant.summaries.last()) {
                (BonusState::AwaitsRuling, Some(last)) => {
                    unruled.entry(last.game.0.clone()).or_default().push(participant)
                }
                (BonusState::Owed, _) => {
                    let bonus = Bonus {
                        participant: participant.id,
                        amount: earnings.pay.bonus,
                        alike_before: 0,
                    };
                    owed.entry(earnings.currency.clone()).or_default().push(bonus)
                }
                _ => {}
            }
            ledger.push(earnings);
        }
        let gives_credit = versions.values().any(|terms| terms.gives_credit());
        let paying =
            versions.values().filter(|terms| terms.pay.is_offered() || !terms.gives_credit());
        let currencies = paying.map(|terms| terms.pay.currency.clone()).collect();
        Ok(Self { owed, files, ledger, unruled, credits, gives_credit, currencies })
    }

    pub fn check_rulings(&self) -> Result<(), Problem> {
        self.unruled.is_empty().then_some(()).ok_or(Problem::Refused(
            "Rule on each report first, under Payments: a ruling can change what somebody is owed.",
        ))
    }

    pub fn is_for_credit_alone(&self) -> bool {
        self.gives_credit && self.currencies.is_empty()
    }

    /// The owed, exported and paid totals, in words.
    pub fn totals(&self) -> [String; 3] {
        let owed = self.owed.iter().flat_map(|(currency, bonuses)| {
            bonuses.iter().map(move |bonus| (currency, bonus.amount))
        });
        let filed = |paid| {
            self.files
                .iter()
                .filter(move |file| file.paid_at.is_some() == paid)
                .map(|file| (&file.currency, file.total()))
        };
        let nothing = || self.currencies.iter().map(|currency| (currency, Money(0)));
        [
            total(owed.chain(nothing())),
            total(filed(false).chain(nothing())),
            total(filed(true).chain(nothing())),
        ]
    }
}

fn total<'a>(amounts: impl Iterator<Item = (&'a String, Money)>) -> String {
    let mut sums = BTreeMap::<_, Money>::new();
    for (currency, amount) in amounts {
        sums.entry(currency).and_modify(|sum| *sum = *sum + amount).or_insert(amount);
    }
    let sums: Vec<_> = sums.into_iter().map(|(currency, sum)| sum.in_english(currency)).collect();
    if sums.is_empty() { Money(0).to_string() } else { sums.join(" + ") }
}
