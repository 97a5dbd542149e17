//! When a study's data is erased, and what is holding that up.

use deixis_research::export::count;
use deixis_runtime::retention::Overdue;

use super::*;

pub async fn erasure(Admin { store, .. }: &Admin, study: &str) -> sqlx::Result<Markup> {
    let Some(retention) = store.retentions().await?.remove(study) else {
        return Ok(section("Erasure", note("No time is set, so nothing is erased for its age.")));
    };
    let Overdue { held_people, held_games, .. } = Overdue::read(store, study, retention).await?;
    let after = |days: Option<i64>| {
        days.map_or("Never".into(), |days| format!("After {}", count(days as usize, "day")))
    };
    let content = html! {
        (tiles([("Platform ids", after(retention.ids_after_days)), ("Text", after(retention.text_after_days))]))
        (note("The server erases every hour, for good. Export before then what you may keep."))
        @if held_people > 0 {
            p.callout {
                "Ids are kept past their time for " (count(held_people, "participant"))
                ": until they and their partners have ended, and they are marked as paid or credited."
            }
        }
        @if held_games > 0 {
            p.callout {
                "Text is kept past its time in " (count(held_games, "game"))
                ": until the players have ended, and any report has its ruling."
            }
        }
    };
    Ok(section("Erasure", content))
}
