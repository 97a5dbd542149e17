//! Putting a study away, or deleting it.

use axum::extract::State;

use super::*;
use crate::admin::{payments::Payments, prolific::Recruitment};

pub async fn page(State(admin): State<Arc<Admin>>, user: User, design: Design) -> Page {
    let recruitment = Recruitment::of(&admin, &user, &design.id).await?;
    let archive = html! {
        @if design.is_archived {
            p { "This study is archived. Taking it out lets it be edited again; intake stays closed until you open it." }
        } @else {
            p {
                "Archiving closes intake, stops edits, and moves the study off the list. Those who have begun can finish, "
                "and you can still export, pay and withdraw. A study has to be archived before it can be deleted."
                @if recruitment.is_some() { " Archiving also pauses it on Prolific." }
            }
        }
        form.actions method="post" action=(design.path("/archive")) {
            button name="value" value=(!design.is_archived) {
                @if design.is_archived { "Take it out of the archive" } @else { "Archive the study" }
            }
        }
    };
    let mut sections = vec![section("Archive", archive)];
    if design.is_archived {
        let (in_play, ended) = admin.store.game_counts(&design.id).await?;
        let people = admin.store.participants(&design.id).await?.len();
        let payments = Payments::read(&admin.store, &design.id).await?;
        let [owed, unpaid, _] = payments.totals();
        let loose_end = match recruitment {
            Some(it) => it.loose_end().await,
            None => None,
        };
        let delete = html! {
            @if let Some(why) = loose_end { p.callout role="alert" { (words(&why)) " Until then, it cannot be deleted." } }
            @if !payments.is_for_credit_alone() { (tiles([("Bonuses owed", owed), ("Exported or sent, not yet paid", unpaid)])) }
            @if !payments.unruled.is_empty() { p.callout { "Some pay or credit still awaits your ruling on a report." } }
            @if !payments.credits.is_empty() { p.callout { "Credit is owed to " (count(payments.credits.len(), "participant")) "." } }
            p {
                "This deletes its " (count(in_play + ended, "game")) " and " (count(people, "participant"))
                ", its pilot, its payments, its revisions and its files, for good. Only the log stays. "
                "Its participants can no longer be paid from here, or barred from other studies. So first "
                (link(study_path(&design.id, "/payments"), "see what is owed")) ", and "
                (link(study_path(&design.id, "/export"), "export")) " what you need."
            }
            form.questions method="post" action=(design.path("/delete")) {
                .fields { label.free { "Type the study’s id" input name="value" required autocomplete="off"; } }
                .actions { button.primary { "Delete the study" } }
            }
        };
        sections.push(section("Delete", delete));
    }
    Ok(design_frame(&admin, &user, &design, "/archive", joined(sections)))
}
