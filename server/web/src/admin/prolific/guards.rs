//! Keeps what is done under Design from stranding those whom Prolific sends.

use deixis_runtime::prolific::{Posting, Stage, Status};
use deixis_tasks::Study;

use super::{
    Recruitment,
    cases::earns_reward,
    draft::{codes, differences},
};
use crate::admin::Problem;

impl Recruitment {
    /// Before `study` is served. An edit that leaves Prolific's part alone needs no answer from there.
    pub async fn check_terms(&self, study: &Study) -> Result<(), Problem> {
        let shared = |study: &Study| {
            let reward = study.pay.base.in_english(&study.pay.currency);
            (reward, codes(study), study.signed_links, study.parameters[0].clone())
        };
        let served = self.admin.studies.get(&self.study);
        if served.is_some_and(|served| shared(&served.study) == shared(study)) {
            return Ok(());
        }
        let unfit = |why| Problem::Unfit(format!("The study stays as it was.\n{why}"));
        let posting = self.posting_or_excuse().await.map_err(unfit)?;
        let differences = differences(study, &posting, &self.there.currency);
        // These send nobody, until a step that compares the two again.
        if differences.is_empty() || [Stage::Unpublished, Stage::Completed].contains(&posting.stage)
        {
            return Ok(());
        }
        Err(unfit(format!(
            "{}\nUndo that edit, or make the same change on Prolific first. For other terms, start a new study from a copy.",
            differences.join("\n")
        )))
    }

    /// For a study that has been archived. If Prolific fails, the archive's page says so.
    pub async fn try_to_pause(&self) {
        if self.admin.prolific.has_token() {
            let _turn = self.admin.prolific.turn().await;
            _ = self.pause().await;
        }
    }

    /// Why somebody may yet come by the study's link, with the cure.
    pub async fn loose_end(&self) -> Option<String> {
        self.find_loose_end().await.map_or_else(Some, |found| found.map(String::from))
    }

    async fn find_loose_end(&self) -> Result<Option<&'static str>, String> {
        let posting = self.posting_or_excuse().await?;
        match posting.stage {
            Stage::Paused | Stage::AwaitingReview | Stage::Completed => {}
            Stage::Unpublished => {
                return Ok(Some("It has a draft on Prolific. Discard that on the Prolific tab."));
            }
            Stage::Scheduled | Stage::Publishing | Stage::Active | Stage::Unknown => {
                return Ok(Some(
                    "Prolific is still recruiting for it. Pause it on the Prolific tab, or stop it on Prolific.",
                ));
            }
        }
        let submissions = self.admin.prolific.submissions(&self.there.id).await.map_err(excuse)?;
        let filled = submissions.iter().filter(|one| earns_reward(one.status)).count();
        if submissions.iter().any(|one| matches!(one.status, Status::Reserved | Status::Active)) {
            return Ok(Some("Somebody holds a place on Prolific. Wait until they are done."));
        }
        let has_room = posting.stage == Stage::Paused && filled < posting.places as usize;
        Ok(has_room.then_some(
            "It is paused on Prolific with places to fill. To end it for good, stop it on Prolific.",
        ))
    }

    async fn posting_or_excuse(&self) -> Result<Posting, String> {
        if !self.admin.prolific.has_token() {
            return Err(excuse("This server has no PROLIFIC_TOKEN. Its host can set one."));
        }
        self.admin.prolific.posting(&self.there.id).await.map_err(excuse)
    }
}

fn excuse(cause: impl std::fmt::Display) -> String {
    format!("Prolific may be recruiting for it, and cannot be asked: see the Prolific tab. {cause}")
}
