//! What a phone can press or write.

use deixis_protocol::MAX_MESSAGE_CHARS;
use maud::{Markup, html};

use super::{Screen, data};
use crate::stage::{
    rules::{GuestMove, LONGEST_NAME},
    view::{View, Viewer},
};

impl Screen<'_> {
    pub(super) fn guest_controls(&self, view: &View) -> Markup {
        let text = String::new();
        match (&view.viewer, view.round.as_ref().filter(|round| round.reveal.is_none())) {
            (Viewer::Newcomer, _) => {
                let join = GuestMove::Join { text };
                self.form("join", join, ["stage-nickname", "stage-enter"], LONGEST_NAME)
            }
            (Viewer::Guest { speaks: true, .. }, Some(round)) => {
                let (round_id, after) = (Some(round.id), Some(round.messages.len()));
                let say = GuestMove::Say { text, round_id, after };
                let key = format!("say-{}", round.id);
                self.form(&key, say, ["hint-speaker", "send"], MAX_MESSAGE_CHARS)
            }
            (&Viewer::Guest { volunteers, .. }, _) => html! {
                button data-key="volunteer" data-move=(data(GuestMove::Volunteer { wants: !volunteers })) {
                    (self.words.get(if volunteers { "stage-volunteered" } else { "stage-volunteer" }))
                }
            },
            _ => html! {},
        }
    }

    /// The script puts what was typed into `action`.
    fn form(&self, key: &str, action: GuestMove, texts: [&str; 2], longest: usize) -> Markup {
        let [label, button] = texts.map(|key| self.words.get(key));
        html! {
            form.field-row data-key=(key) data-sends=(data(action)) {
                input name="text" required dir="auto" autocomplete="off" enterkeyhint="send"
                    maxlength=(longest) aria-label=(label) placeholder=(label);
                button.primary { (button) }
            }
        }
    }
}
