//! Publishing, pausing and adding places. The log has each request before Prolific does.

use axum::Form;
use deixis_engine::{intake::Admission, money::Money};
use deixis_research::export::count;
use deixis_runtime::prolific::{Posting, Stage, Transition};
use deixis_study::warnings;

use super::{
    Answer, Quote, Recruitment, Sent,
    draft::{MOST_PLACES, differences},
};
use crate::admin::{Problem, design::check_not_archived};

/// Prolific's least pay for an hour.
const LEAST_HOURLY: [(&str, Money); 2] = [("GBP", Money(600)), ("USD", Money(800))];

pub async fn publish(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    let (study, posting) = (it.admin.running(&it.study)?.study, it.posting().await?);
    if posting.stage != Stage::Unpublished {
        return it.done();
    }
    if !differences(&study, &posting, &it.there.currency).is_empty() {
        return Err(Problem::Refused(
            "The draft and the study differ, as the Prolific tab shows, and publishing would fix that for good. Discard the draft, and make another.",
        ));
    }
    let mut quote = it.quote_places("Publish", &posting, posting.places, posting.places).await?;
    quote.cautions.extend(warnings(&study).into_iter().map(|warning| warning.text));
    if !posting.external_study_url.starts_with("https:") {
        quote.cautions.push("Its link is not HTTPS. Unless participants can reach that address, make the draft again from the dashboard’s public one.".into());
    }
    if !it.is_confirmed(&quote, &sent) {
        return it.ask(quote, &sent).await;
    }
    it.transition("asked Prolific to publish", it.spending(&quote), Transition::Publish).await
}

/// It waits for no turn, since it may be urgent.
pub async fn pause(it: Recruitment) -> Answer {
    it.pause().await
}

/// From awaiting review, this fills the places that returns have freed.
pub async fn resume(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    let posting = it.posting().await?;
    if ![Stage::Paused, Stage::AwaitingReview].contains(&posting.stage) {
        return it.done();
    }
    let mut quote = it.quote_places("Resume", &posting, posting.places, posting.places).await?;
    quote.what += " That counts those that are filled already; resuming adds none.";
    if !it.is_confirmed(&quote, &sent) {
        return it.ask(quote, &sent).await;
    }
    it.transition("asked Prolific to resume", it.spending(&quote), Transition::Start).await
}

/// The form gives the new total, so sending it twice adds them once.
pub async fn add_places(it: Recruitment, Form(sent): Form<Sent>) -> Answer {
    let _turn = it.admin.prolific.turn().await;
    let posting = it.posting().await?;
    let total = sent
        .get("places")
        .parse()
        .ok()
        .filter(|total| (posting.places..=MOST_PLACES).contains(total));
    let total: u32 = total.ok_or(Problem::Refused(
        "Give the new total of places, as a whole number. It can only rise.",
    ))?;
    if total == posting.places {
        return it.done();
    }
    let mut quote = it.quote_places("Add places", &posting, total - posting.places, total).await?;
    quote.what += &format!(" That makes {total} in all.");
    quote.fields.push(("places", total.to_string()));
    if !it.is_confirmed(&quote, &sent) {
        return it.ask(quote, &sent).await;
    }
    it.admin.log(it.did("asked Prolific to add places", it.spending(&quote))).await?;
    it.admin.prolific.set_places(&it.there.id, total).await?;
    it.done()
}

impl Recruitment {
    pub(super) async fn pause(&self) -> Answer {
        if self.posting().await?.stage != Stage::Active {
            return self.done();
        }
        self.transition("asked Prolific to pause", self.there.id.clone(), Transition::Pause).await
    }

    /// For paying the reward so many times.
    pub(super) async fn quote_rewards(
        &self,
        act: &'static str,
        noun: &str,
        reward: Money,
        number: u32,
    ) -> Result<Quote, Problem> {
        Ok(Quote {
            act,
            what: format!("{} at {}.", count(number as usize, noun), self.money(reward)),
            amount: reward.times(number.into(), 1),
            cost: self.admin.prolific.cost(reward, number).await?,
            cautions: Vec::new(),
            fields: Vec::new(),
        })
    }

    /// Whatever brings people asks this first, so it refuses where the study cannot take them.
    async fn quote_places(
        &self,
        act: &'static str,
        posting: &Posting,
        places: u32,
        total: u32,
    ) -> Result<Quote, Problem> {
        check_not_archived(&self.admin, &self.study).await?;
        let study = self.admin.running(&self.study)?.study;
        if !differences(&study, posting, &self.there.currency).is_empty() {
            return Err(Problem::Refused(
                "The study differs from that on Prolific, as the Prolific tab shows. Make them agree first.",
            ));
        }
        let mut quote = self.quote_rewards(act, "place", posting.reward, places).await?;
        quote.what += " Bonuses come on top, with fees of their own.";
        if total as usize > study.quota {
            quote.cautions.push(format!(
                "The study’s quota is {}. Whoever comes once it is filled is sent away unpaid.",
                study.quota
            ));
        }
        if self.admin.store.admission(&self.study).await? != Admission::Open {
            quote
                .cautions
                .push("Intake is not open. Open it under Live, or newcomers cannot begin.".into());
        }
        let hourly = Money((posting.reward.0 as f64 * 60.0 / posting.minutes) as i64);
        if LEAST_HOURLY
            .iter()
            .any(|&(currency, least)| currency == self.there.currency && hourly < least)
        {
            quote.cautions.push(format!(
                "The reward is {} an hour, which is below Prolific’s minimum.",
                self.money(hourly)
            ));
        }
        Ok(quote)
    }

    /// For the log.
    pub(super) fn spending(&self, quote: &Quote) -> String {
        format!("{} with fees", self.money(quote.cost))
    }

    async fn transition(&self, act: &'static str, subject: String, to: Transition) -> Answer {
        self.admin.log(self.did(act, subject)).await?;
        self.admin.prolific.transition(&self.there.id, to).await?;
        self.done()
    }
}
