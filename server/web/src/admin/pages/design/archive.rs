//! Putting a study away, or deleting it.

use axum::extract::State;

use super::*;

pub async fn page(State(admin): State<Arc<Admin>>, user: User, design: Design) -> Page {
    let archive = html! {
        @if design.is_archived {
            p { "This study is archived. Taking it out lets it be edited again; intake stays closed until you open it." }
        } @else {
            p {
                "Archiving closes intake, stops edits, and moves the study off the list. Those who have begun can finish, "
                "and you can still export, pay and withdraw. A study has to be archived before it can be deleted."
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
        let delete = html! {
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
