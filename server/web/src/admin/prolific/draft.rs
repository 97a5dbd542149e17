//! The draft on Prolific. Its link, codes and reward come from the study, so the two cannot differ.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::IntoResponse,
};
use deixis_engine::{money::Money, study::exits, time::MINUTE};
use deixis_protocol::Exit;
use deixis_runtime::prolific::{Code, Draft, Posting, Project, Stage};
use deixis_store::{OnProlific, StudyWrite, Subject, Write};
use deixis_study::{BLANK, entry_path};
use deixis_tasks::Study;
use maud::html;
use serde::Deserialize;
use url::Url;

use super::{Answer, NO_TOKEN, Recruitment, review::REASON, to_tab};
use crate::admin::{Admin, Problem, User, design::check_not_archived, pages};

pub const MOST_PLACES: u32 = 1_000_000;
pub const MOST_MINUTES: u32 = 1440;

/// As typed, so that a refusal can show it again.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DraftForm {
    pub project: String,
    pub name: String,
    pub description: String,
    pub minutes: String,
    pub places: String,
}

/// Those in the study's exit links. Nothing unless each is filled in, and `completed` has one to itself.
pub fn codes(study: &Study) -> Option<Vec<Code>> {
    let code_in = |link: &String| {
        let url = Url::parse(&exits::mended(link))
            .ok()
            .filter(|url| url.as_str().contains("prolific.co"))?;
        url.query_pairs()
            .find(|(name, code)| name == "cc" && !code.is_empty())
            .map(|(_, code)| code.into_owned())
    };
    let mut codes = vec![Code::for_review(code_in(study.exits.get(&Exit::Completed)?)?)];
    let others = study.exits.iter().filter(|(exit, _)| **exit != Exit::Completed);
    for code in others.filter_map(|(_, link)| code_in(link)) {
        match codes.iter().position(|known| known.code == code) {
            Some(0) => return None,
            Some(_) => {}
            None => codes.push(Code::for_return(code, REASON)),
        }
    }
    codes.iter().all(|known| !known.code.contains(BLANK)).then_some(codes)
}

/// Where the study has been edited since, here or on Prolific.
pub fn differences(study: &Study, posting: &Posting, currency: &str) -> Vec<String> {
    let (ours, theirs) =
        (study.pay.base.in_english(&study.pay.currency), posting.reward.in_english(currency));
    let has_codes =
        codes(study).is_some_and(|codes| codes.iter().all(|ours| posting.has_code(ours)));
    let id = &study.parameters[0];
    let differences = [
        (ours != theirs, format!("The study promises {ours}, but the reward on Prolific is {theirs}.")),
        (!has_codes, "The study’s exit links do not have the completion codes that Prolific has.".into()),
        (exits::parameter(&posting.external_study_url, id).is_none(), format!("The study takes its id from {id}, which the link on Prolific does not have.")),
        (study.signed_links && !posting.signs_links(), "The study asks for signed links, but Prolific does not sign them, so nobody can get in.".into()),
    ];
    differences.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect()
}

pub async fn create(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(id): Path<String>,
    headers: HeaderMap,
    Form(form): Form<DraftForm>,
) -> Answer {
    admin.prolific.has_token().then_some(()).ok_or(NO_TOKEN)?;
    let _turn = admin.prolific.turn().await;
    if admin.store.on_prolific(&id).await?.is_some() {
        return Ok(to_tab(&id));
    }
    check_not_archived(&admin, &id).await?;
    let (study, projects) = (admin.running(&id)?.study, admin.prolific.projects().await?);
    let link = admin.base.link(&headers, &entry_path(&study)).ok_or(Problem::Forbidden)?;
    let created = match form.draft(&admin, &study, &projects, link) {
        Ok((draft, project)) => match admin.prolific.create(&draft).await {
            Ok(id) => Ok(OnProlific {
                id,
                workspace: project.workspace.clone(),
                currency: project.currency.clone(),
            }),
            Err(fault) => Err((StatusCode::BAD_GATEWAY, fault.to_string())),
        },
        Err(mistake) => Err((StatusCode::UNPROCESSABLE_ENTITY, mistake)),
    };
    match created {
        Ok(there) => {
            let entry = user.did("made a draft on Prolific", &id, Subject::Name(there.id.clone()));
            let write = Write::Study(id.clone(), StudyWrite::OnProlific(Some(there)));
            admin.commit_first(vec![entry.into(), write]).await?;
            Ok(to_tab(&id))
        }
        Err((status, text)) => Ok((
            status,
            pages::prolific::draft::page(&admin, &user, &study, &projects, &form, Some(text)),
        )
            .into_response()),
    }
}

impl DraftForm {
    fn draft<'a>(
        &self,
        admin: &Admin,
        study: &Study,
        projects: &'a [Project],
        link: Url,
    ) -> Result<(Draft, &'a Project), String> {
        let number = |text: &str, most| {
            text.trim().parse().ok().filter(|number| (1..=most).contains(number))
        };
        let minutes = number(&self.minutes, MOST_MINUTES)
            .ok_or("Give the time as a whole number of minutes, up to a day’s.")?;
        let places = number(&self.places, MOST_PLACES)
            .ok_or("Give the places as a whole number, from 1 to a million.")?;
        if self.name.trim().is_empty() || self.description.trim().is_empty() {
            return Err("Give a name and a description, which participants see on Prolific.".into());
        }
        let project = projects
            .iter()
            .find(|project| project.id == self.project)
            .ok_or("Choose a project.")?;
        if project.currency != study.pay.currency {
            return Err(format!(
                "That project pays in {}, but the study promises {}. Choose another, or change `currency` under [pay].",
                project.currency, study.pay.currency
            ));
        }
        let completion_codes = codes(study).filter(|_| study.pay.base > Money(0));
        let completion_codes = completion_codes.ok_or("The study is not ready for Prolific.")?;
        let paragraphs = self.description.lines().map(str::trim).filter(|line| !line.is_empty());
        // Prolific's least, and on top of it the longest wait for a partner.
        let least = 2.0 + 2.0 * f64::from(minutes) + 2.0 * f64::from(minutes).sqrt();
        let allowed = least + study.limits.waiting_ms as f64 / MINUTE as f64;
        let mut draft = Draft {
            project: project.id.clone(),
            name: self.name.trim().into(),
            internal_name: String::new(),
            description: html! { @for line in paragraphs { p { (line) } } }.into_string(),
            external_study_url: link.into(),
            is_external_study_url_secure: study.signed_links,
            total_available_places: places,
            estimated_completion_time: minutes,
            maximum_allowed_time: allowed.ceil() as u32,
            reward: study.pay.base,
            completion_codes,
            naivety_distribution_rate: study
                .treatments
                .iter()
                .any(|cell| cell.people() > 1)
                .then_some(0),
        };
        let mark = admin.key.sign(&format!("/draft/{}", serde_json::json!(draft)));
        draft.internal_name = format!("Deixis {} {}", study.id, &mark[..8]);
        Ok((draft, project))
    }
}

/// Also for a draft that has been deleted on Prolific.
pub async fn discard(it: Recruitment) -> Answer {
    const PUBLISHED: Problem =
        Problem::Refused("That study has been published, so it is no longer a draft.");
    let (prolific, id) = (&it.admin.prolific, &it.there.id);
    let _turn = prolific.turn().await;
    if it.admin.store.bonus_files(&it.study).await?.iter().any(|file| file.cost.is_some()) {
        return Err(PUBLISHED);
    }
    match prolific.posting(id).await {
        Ok(posting) if posting.stage == Stage::Unpublished => prolific.delete(id).await?,
        Ok(_) => return Err(PUBLISHED),
        Err(fault) if fault.is_not_found() => {}
        Err(fault) => return Err(fault.into()),
    }
    let write = Write::Study(it.study.clone(), StudyWrite::OnProlific(None));
    it.admin.commit(it.did("discarded a draft on Prolific", id.clone()), vec![write]).await?;
    it.done()
}
