//! Approving submissions, and asking for returns. Nobody is ever rejected from here.

use std::collections::HashSet;

use axum::{Form, response::IntoResponse};
use deixis_engine::money::Money;
use deixis_research::export::count;

use super::{
    Answer, Recruitment, Sent,
    cases::{Case, cases},
};
use crate::admin::{Problem, pages, payments::Payments};

/// Participants read it, on Prolific, which is in English.
pub const REASON: &str =
    "The study ended before you could complete it. Any pay that you earned comes as a bonus.";
/// The field that holds a submission's handle.
pub const TICKED: &str = "submission";
/// The button that takes all for whom it is the plain next step, in place of those ticked.
pub const PLAIN: &str = "plain";

struct Chosen {
    submissions: Vec<String>,
    fields: Vec<(&'static str, String)>,
    completed: usize,
    underpaid: usize,
    reward: Money,
}

pub async fn approve(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    let Chosen { submissions, fields, completed, underpaid, reward } =
        it.choose(&sent, |case| case.is_to_approve(), |case| case.awaits_review()).await?;
    if submissions.is_empty() {
        return it.done();
    }
    let mut quote =
        it.quote_rewards("Approve", "submission", reward, submissions.len() as u32).await?;
    quote.what +=
        " Prolific pays this from what the places have cost already. An approval is final.";
    quote.fields = fields;
    if completed < submissions.len() {
        let others = submissions.len() - completed;
        quote.cautions.push(format!("{others} of them did not complete. They get the whole reward, and stay owed any bonus for the rounds that they played."));
    }
    if underpaid > 0 {
        quote.cautions.push(format!("The reward is not all that {underpaid} of them were promised. The Prolific tab shows what to add by hand."));
    }
    if !it.is_confirmed(&quote, &sent) {
        return it.ask(quote, &sent).await;
    }
    let subject = format!("{}, {}", count(submissions.len(), "submission"), it.spending(&quote));
    it.admin.log(it.did("asked Prolific to approve", subject)).await?;
    it.admin.prolific.approve(&submissions).await?;
    it.done()
}

/// The reason is asked for first, on a page that says how many will read it.
pub async fn request_returns(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    let Chosen { submissions, fields, completed, .. } =
        it.choose(&sent, |case| case.is_to_return(), |case| case.may_be_asked_to_return()).await?;
    if submissions.is_empty() {
        return it.done();
    }
    let reason = sent.get("reason");
    if reason.is_empty() {
        return Ok(pages::prolific::reason(&it, &fields, completed).into_response());
    }
    it.admin
        .log(it.did("asked for returns on Prolific", count(submissions.len(), "submission")))
        .await?;
    it.admin.prolific.request_returns(&submissions, reason).await?;
    it.done()
}

impl Recruitment {
    /// Those that `is_plain` picks or else, of those ticked, the ones with which it `is_possible`.
    async fn choose(
        &self,
        sent: &Sent,
        is_plain: fn(&Case) -> bool,
        is_possible: fn(&Case) -> bool,
    ) -> Result<Chosen, Problem> {
        let (takes_plain, ticked) =
            (!sent.get(PLAIN).is_empty(), HashSet::<_>::from_iter(sent.all(TICKED)));
        if !takes_plain && ticked.is_empty() {
            return Err(Problem::Refused("Go back, and tick at least one submission."));
        }
        let submissions = self.admin.prolific.submissions(&self.there.id).await?;
        let Payments { ledger, .. } = Payments::read(&self.admin.store, &self.study).await?;
        let (key, reward) = (&self.admin.key, self.posting().await?.reward);
        let mut chosen = cases(&submissions, &ledger, self, reward);
        chosen.retain(|case| match takes_plain {
            true => is_plain(case),
            false => is_possible(case) && ticked.contains(case.handle(key).as_str()),
        });
        Ok(Chosen {
            submissions: chosen.iter().filter_map(|case| Some(case.theirs?.id.clone())).collect(),
            fields: chosen.iter().map(|case| (TICKED, case.handle(key))).collect(),
            completed: chosen.iter().filter(|case| case.has_completed()).count(),
            underpaid: chosen.iter().filter(|case| case.shortfall.is_some()).count(),
            reward,
        })
    }
}
