//! Making a study in the dashboard. Each save is a revision, which participants get only once it is published.

mod checking;
pub mod creating;
pub mod downloading;
pub mod editing;
pub mod limits;
mod paths;
pub mod publishing;
pub mod retiring;
pub mod settings;
pub mod uploading;

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
    response::Redirect,
};
use deixis_runtime::clock;
use deixis_store::{Revision, RevisionWrite, Subject};

use super::{Admin, Problem, User, pages};
pub use checking::{Checked, Checks};

const NOT_UPLOADED: Problem = Problem::Refused(
    "Only a study that was made in the dashboard can be edited there, and none while a file with its id is served. Start a new one from a copy.",
);
const ARCHIVED: &str = "This study is archived. Take it out of the archive first, under Design.";

/// A study as its researchers' pages show it. A handler asks for one as an argument.
pub struct Design {
    pub id: String,
    /// Absent unless it is edited here.
    pub latest: Option<Revision>,
    /// The revision that participants get.
    pub published: Option<i64>,
    /// Of the latest revision, or else of what a file has had served.
    pub checked: Arc<Checked>,
    pub is_archived: bool,
}

impl FromRequestParts<Arc<Admin>> for Design {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, admin: &Arc<Admin>) -> Result<Self, Problem> {
        let user = User::from_request_parts(request, admin).await?;
        let path = RawPathParams::from_request_parts(request, admin).await?;
        let (_, study) = path.iter().find(|(key, _)| *key == "study").ok_or(Problem::NotFound)?;
        Self::read(admin, &user, study).await
    }
}

impl Design {
    /// A pilot has its study's.
    pub async fn read(admin: &Arc<Admin>, user: &User, study: &str) -> Result<Self, Problem> {
        let id = study.trim_end_matches(deixis_engine::names::PILOT);
        pages::check_study(admin, id).await?;
        let latest =
            admin.store.revision(id, None).await?.filter(|_| admin.studies.file_of(id).is_none());
        let checked = match &latest {
            Some(latest) => checking::check(admin, user, id, latest).await?,
            None => {
                admin.studies.get(id).map(|served| Checked::of(&served)).unwrap_or_default().into()
            }
        };
        let (published, is_archived) =
            (admin.store.served_revision(id).await?, admin.store.archived().await?.contains(id));
        Ok(Self { id: id.into(), latest, published, checked, is_archived })
    }

    pub fn latest(&self) -> Result<&Revision, Problem> {
        self.latest.as_ref().ok_or(NOT_UPLOADED)
    }

    pub fn path(&self, page: &str) -> String {
        path(&self.id, page)
    }
}

pub fn path(study: &str, page: &str) -> String {
    pages::study_path(study, &format!("/design{page}"))
}

fn back_to(study: &str, page: &str) -> Redirect {
    Redirect::to(&path(study, page))
}

pub async fn check_not_archived(admin: &Admin, study: &str) -> Result<(), Problem> {
    if admin.store.archived().await?.contains(study) {
        Err(Problem::Refused(ARCHIVED))
    } else {
        Ok(())
    }
}

/// With no number, the latest.
pub async fn revision(
    admin: &Admin,
    study: &str,
    number: Option<i64>,
) -> Result<Revision, Problem> {
    if admin.studies.file_of(study).is_some() {
        return Err(NOT_UPLOADED);
    }
    admin.store.revision(study, number).await?.ok_or(Problem::NotFound)
}

/// A change that was not saved, with the text that it had come to, so that its author loses nothing.
pub struct Unsaved {
    pub why: String,
    pub text: String,
    /// The revision that the text builds on.
    pub base: i64,
}

/// Makes `change` to the latest revision, and again if somebody else saves first. One that changes
/// nothing, as a repeated request does, makes no revision.
async fn save(
    admin: &Admin,
    user: &User,
    study: &str,
    what: &str,
    change: impl Fn(&mut Revision) -> Result<(), String>,
) -> Result<Option<Unsaved>, Problem> {
    let mut latest = revision(admin, study, None).await?;
    let allowed = if admin.store.archived().await?.contains(study) {
        Err(ARCHIVED.to_owned())
    } else {
        Ok(())
    };
    loop {
        let (mut next, base) = (latest.clone(), latest.number);
        if let Err(why) = change(&mut next).and_then(|()| limits::check(&next)).and(allowed.clone())
        {
            return Ok(Some(Unsaved { why, text: next.text, base }));
        }
        if (&next.text, &next.files) == (&latest.text, &latest.files) {
            return Ok(None);
        }
        let (number, who, what) = (base + 1, user.name().into(), what.into());
        let next = Revision { number, made_at: clock::now(), who, what, ..next };
        let entry = user.did("edited", study, named(number));
        let Err(problem) = admin.commit(entry, vec![RevisionWrite::Save(next).of(study)]).await
        else {
            return Ok(None);
        };
        latest = revision(admin, study, None).await?;
        if latest.number == base {
            return Err(problem);
        }
    }
}

/// For a change that has no text to hand back.
fn saved(unsaved: Option<Unsaved>) -> Result<(), Problem> {
    unsaved.map_or(Ok(()), |unsaved| Err(Problem::Unfit(unsaved.why)))
}

fn named(revision: i64) -> Subject {
    Subject::Name(format!("revision {revision}"))
}
