//! The start of a study.

use axum::extract::{Query, State};
use deixis_tasks::templates;
use serde::Deserialize;

use super::*;
use crate::admin::{
    design::creating::{COPY, PLATFORMS},
    once::Once,
};

const DESIGNS: [(&str, &str); 6] = [
    ("colours", "Pairs pick one of three colours, as in the published game"),
    ("tangrams", "Pairs name the same pictures, block after block"),
    ("lists", "Pairs play trials that you list"),
    ("listening", "One person picks by recorded descriptions"),
    ("naming", "One person names colours or pictures"),
    ("pronouns", "One person judges French pronouns"),
];

#[derive(Deserialize)]
pub struct Params {
    copy: Option<String>,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(params): Query<Params>,
) -> Page {
    let uploaded = admin.store.uploaded().await?;
    let mut originals =
        Vec::from_iter(admin.store.studies().await?.into_iter().map(|(study, ..)| study));
    originals.retain(|study| {
        let has_source = uploaded.contains_key(study) || admin.studies.file_of(study).is_some();
        has_source && !study.ends_with(PILOT) && user.may(Access::RunStudy, Some(study))
    });
    let designs = html! {
        @for (index, design) in templates().enumerate() {
            label {
                input type="radio" name="start" value=(design.name) checked[index == 0 && params.copy.is_none()];
                span {
                    b { (design.name) }
                    @if let Some((_, about)) = DESIGNS.iter().find(|(name, _)| *name == design.name) { br; small { (about) } }
                }
            }
        }
    };
    let copies = html! {
        @for study in &originals {
            label {
                input type="radio" name="start" value={ (COPY) (study) } checked[params.copy.as_ref() == Some(study)];
                (words(study))
            }
        }
    };
    let content = html! {
        (assets())
        form.questions.start method="post" action="/admin/new" {
            (Once::field())
            label.free {
                "Its id, which participants see in its link"
                input name="id" required maxlength="64" pattern=r"\w[\w\-]*" autocomplete="off"
                    title="Letters, digits, hyphens and underscores";
            }
            (choices("Start from a design", designs))
            .fields {
                label.free {
                    "Language"
                    select name="language" {
                        @for words in admin.studies.services.translations.all() {
                            option value=(words.language()) selected[words.language().as_str() == "en"] { (words.get("language-name")) }
                        }
                    }
                }
                label.free { "Platform" select name="platform" { @for (name, _) in PLATFORMS { option { (name) } } } }
            }
            @if !originals.is_empty() {
                (choices("Or from a copy of", copies))
                (note("A copy has the original’s settings and files, and none of its data. Give it exit links of its own."))
            }
            .actions { button.primary { "Create it" } }
        }
    };
    Ok(frame(&user, "New study", None, content))
}
