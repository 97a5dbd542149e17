//! Paying bonuses, which Prolific does again each time that it is asked.
//!
//! The intent is stored first, as a bonus file. Only the request that stored it asks Prolific to pay,
//! and only once. If its answer is lost, in a crash or on the way, the file stays unsettled until the
//! submissions show what came of it.

use std::collections::HashMap;

use axum::Form;
use deixis_engine::{
    money::Money,
    player::{Pseudonym, digest},
    time::{MINUTE, Millis},
};
use deixis_research::export::count;
use deixis_runtime::{
    clock,
    prolific::{Batch, Status, Submission},
};
use deixis_store::{Bonus, BonusFile, FileChange, StudyWrite, Write};

use super::{Answer, Quote, Recruitment, Sent};
use crate::admin::{Problem, paying::LINES_A_FILE, payments::Payments};

/// Prolific pays within minutes, so what has not arrived after this never will.
pub const ARRIVES_WITHIN: Millis = 60 * MINUTE;
const ASKED: &str = "asked Prolific to pay bonuses";

/// One account on Prolific, which may have taken part more than once.
pub struct Payee<'a> {
    submissions: Vec<&'a Submission>,
    pub bonuses: Vec<Bonus>,
}

impl Payee<'_> {
    pub fn amount(&self) -> Money {
        self.bonuses.iter().map(|bonus| bonus.amount).sum()
    }
}

/// What the submissions show of an unsettled file.
pub struct Unsettled {
    pub file: BonusFile,
    pub missing: Vec<Pseudonym>,
}

pub async fn pay(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let Recruitment { admin, study, there, .. } = &it;
    let _turn = admin.prolific.turn().await;
    let payments = Payments::read(&admin.store, study).await?;
    if payments.files.iter().any(|file| file.is_unsettled() || file.id == sent.get("batch")) {
        return it.done();
    }
    payments.check_rulings()?;
    let submissions = admin.prolific.submissions(&there.id).await?;
    let mut payees = it.owed(&payments, &submissions);
    let later = payees.split_off(payees.len().min(LINES_A_FILE)).len();
    if payees.is_empty() {
        return it.done();
    }
    let alike = it.alike(&payees).await?;
    for (payee, alike) in payees.iter_mut().zip(alike) {
        payee.bonuses.iter_mut().for_each(|bonus| bonus.alike_before = alike);
    }

    let batch =
        Batch { id: sent.get("batch").into(), cost: sent.get("cost").parse().unwrap_or_default() };
    if !it.is_confirmed(&quote(&payees, &batch, later), &sent) {
        let amounts = Vec::from_iter(
            payees
                .iter()
                .map(|payee| (payee.submissions[0].participant_id.as_str(), payee.amount())),
        );
        let batch = admin.prolific.set_up_bonuses(&there.id, &amounts).await?;
        return it.ask(quote(&payees, &batch, later), &sent).await;
    }

    let bonuses = Vec::from_iter(payees.into_iter().flat_map(|payee| payee.bonuses));
    let people = Vec::from_iter(bonuses.iter().map(|bonus| bonus.participant.clone()));
    let Batch { id, cost } = batch;
    let intent = BonusFile {
        id: id.clone(),
        currency: there.currency.clone(),
        made_at: clock::now(),
        downloaded_at: None,
        paid_at: None,
        cost: Some(cost),
        bonuses,
    };
    let entry = it.did(ASKED, format!("{id}, {} with fees", it.money(cost)));
    if !admin
        .commit_first(vec![
            entry.into(),
            Write::Study(study.clone(), StudyWrite::BonusFile(intent)),
        ])
        .await?
    {
        return it.done();
    }
    match admin.prolific.pay(&id).await {
        Ok(()) => {
            it.record("paid bonuses through Prolific", &id, vec![FileChange::Paid(clock::now())])
                .await?
        }
        // The tab settles it.
        Err(fault) if fault.may_have_acted() => {}
        Err(fault) => {
            it.record(
                "found that Prolific did not take a payment",
                &id,
                vec![FileChange::Without(people)],
            )
            .await?;
            return Err(fault.into());
        }
    }
    it.done()
}

fn quote(payees: &[Payee], batch: &Batch, later: usize) -> Quote {
    let bonuses = Vec::from_iter(payees.iter().flat_map(|payee| &payee.bonuses));
    let repeats = payees.iter().filter(|payee| payee.bonuses[0].alike_before > 0).count();
    let cautions = [
        (
            repeats,
            format!(
                "Prolific has already paid {repeats} of them a bonus of the same amount. If that was this one, paid by hand, do not pay it again."
            ),
        ),
        (
            later,
            format!(
                "One payment takes {LINES_A_FILE} people. The other {later} stay owed, for the next."
            ),
        ),
    ];
    Quote {
        act: "Pay bonuses",
        what: format!("Bonuses for {}. A payment is final.", count(payees.len(), "participant")),
        amount: payees.iter().map(Payee::amount).sum(),
        cost: batch.cost,
        cautions: cautions
            .into_iter()
            .filter(|(number, _)| *number > 0)
            .map(|(_, text)| text)
            .collect(),
        fields: vec![
            ("batch", batch.id.clone()),
            ("cost", batch.cost.to_string()),
            ("bonuses", digest(&format!("{bonuses:?}"))),
        ],
    }
}

/// On the researcher's word, and once it is too late for them to arrive, missing bonuses are owed again.
pub async fn give_up(it: Recruitment) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    // Read first, so that what the submissions then show is from after the wait.
    let now = clock::now();
    let payments = Payments::read(&it.admin.store, &it.study).await?;
    let submissions = it.admin.prolific.submissions(&it.there.id).await?;
    let Some(Unsettled { file, missing }) = it.settle(&payments, &submissions).await? else {
        return it.done();
    };
    if now < file.made_at + ARRIVES_WITHIN {
        return Err(Problem::Refused(
            "Those bonuses may yet arrive. Wait until an hour after they were sent.",
        ));
    }
    let changes = vec![FileChange::Without(missing), FileChange::Paid(now)];
    it.record("counted bonuses that never arrived as owed", &file.id, changes).await?;
    it.done()
}

impl Recruitment {
    /// Those whom Prolific can pay. One id that it does not know would fail the payment for all.
    pub fn owed<'a>(&self, payments: &Payments, submissions: &'a [Submission]) -> Vec<Payee<'a>> {
        let owed = payments.owed.get(&self.there.currency).map_or(&[][..], Vec::as_slice);
        let mut payees = self.payees(owed, payments, submissions);
        payees.retain(|payee| payee.submissions.iter().any(|one| one.status != Status::Reserved));
        payees
    }

    /// Marks an unsettled file as paid if all of it has arrived, and otherwise returns it.
    pub async fn settle(
        &self,
        payments: &Payments,
        submissions: &[Submission],
    ) -> Result<Option<Unsettled>, Problem> {
        let Some(file) = payments.files.iter().find(|file| file.is_unsettled()) else {
            return Ok(None);
        };
        let payees = self.payees(&file.bonuses, payments, submissions);
        if payees.iter().any(|payee| payee.submissions.is_empty()) {
            return Err(Problem::Refused(
                "Prolific did not list the submissions of all who were sent a bonus, so the payment cannot be checked. Try again.",
            ));
        }
        let mut missing = Vec::new();
        for (payee, alike) in payees.iter().zip(self.alike(&payees).await?) {
            let bonuses = payee.bonuses.iter().filter(|bonus| alike <= bonus.alike_before);
            missing.extend(bonuses.map(|bonus| bonus.participant.clone()));
        }
        if !missing.is_empty() {
            return Ok(Some(Unsettled { file: file.clone(), missing }));
        }
        self.record(
            "found that Prolific had paid bonuses",
            &file.id,
            vec![FileChange::Paid(clock::now())],
        )
        .await?;
        Ok(None)
    }

    /// In order of consent.
    fn payees<'a>(
        &self,
        bonuses: &[Bonus],
        payments: &Payments,
        submissions: &'a [Submission],
    ) -> Vec<Payee<'a>> {
        let mut theirs = HashMap::<_, Vec<_>>::new();
        for submission in submissions {
            theirs
                .entry(self.admin.key.identity(&submission.participant_id))
                .or_default()
                .push(submission);
        }
        let bonuses =
            HashMap::<_, _>::from_iter(bonuses.iter().map(|bonus| (&bonus.participant, bonus)));
        let (mut payees, mut places) = (Vec::<Payee>::new(), HashMap::new());
        for earnings in &payments.ledger {
            let Some(&bonus) = bonuses.get(&earnings.participant) else { continue };
            let place = *places.entry(&earnings.identity).or_insert(payees.len());
            if place == payees.len() {
                let submissions = theirs.remove(&earnings.identity).unwrap_or_default();
                payees.push(Payee { submissions, bonuses: Vec::new() });
            }
            payees[place].bonuses.push(bonus.clone());
        }
        payees
    }

    /// For each, how many bonuses of just their amount Prolific has paid them.
    async fn alike(&self, payees: &[Payee<'_>]) -> Result<Vec<i64>, Problem> {
        let ids = Vec::from_iter(
            payees.iter().flat_map(|payee| &payee.submissions).map(|one| one.id.clone()),
        );
        let mut paid = self.admin.prolific.bonuses_paid(&ids).await?.into_iter();
        let alike = |payee: &Payee| {
            let theirs = paid.by_ref().take(payee.submissions.len()).flatten();
            theirs.filter(|&amount| amount == payee.amount()).count() as i64
        };
        Ok(payees.iter().map(alike).collect())
    }

    async fn record(
        &self,
        act: &'static str,
        file: &str,
        changes: Vec<FileChange>,
    ) -> Result<(), Problem> {
        let entry = self.admin.once(self.did(act, file.into()), "", &[ASKED]).await?;
        self.admin.change_file(entry, file, changes).await
    }
}
