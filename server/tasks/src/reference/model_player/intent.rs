//! When the model moves, given what it has seen.

use deixis_engine::time::{Millis, SECOND, Time};
use deixis_model::{Colour, Turn};
use deixis_protocol::{
    Chat, ChatRule, Line, Notice, Phase, Place, Referent, Role, ServerFrame, View,
};

use crate::reference::Pace;

/// A listener who is silent for this long gets another description.
const HESITATION: Millis = 10 * SECOND;
const MOST_UNPROMPTED: usize = 3;
const MOST_DESCRIPTIONS: usize = 20;
/// At a person's pace: before it answers, and before it acts on a description, which the speaker
/// may be about to correct.
const THOUGHT: Millis = 1200;
const TIME_TO_CORRECT: Millis = 2500;
const MOST_QUESTIONS: usize = 2;
/// How long the model waits for an answer to its question before it guesses.
const WAIT_FOR_ANSWER: Millis = 20 * SECOND;
/// A partner counts as typing for this long after each sign of it.
const TYPING_LASTS: Millis = 3 * SECOND;
/// It clicks no later than this before a round's clock runs out.
const LAST_MOMENT: Millis = SECOND;
/// A speaker's pause, and its typing, each take at most one part in this many of the clock.
const CLOCK_SHARE: Millis = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Describe {
        target: Place,
    },
    Guess {
        may_ask: bool,
    },
    /// A guess with no time to lose.
    Hurry,
}

/// The round as the model's seat sees it.
pub struct Table {
    pub view: View,
    chat: Vec<Line>,
    /// When the round began or the last message came.
    quiet_since: Time,
    partner_types_until: Time,
}

impl Table {
    pub fn new(view: View, chat: Vec<Line>, now: Time) -> Self {
        Self { view, chat, quiet_since: now, partner_types_until: 0 }
    }

    pub fn see(&mut self, frame: &ServerFrame, now: Time) {
        match frame {
            ServerFrame::View { view, .. } if view.round == self.view.round => {
                if matches!(self.view.phase, Phase::Preparing { .. }) {
                    self.quiet_since = now;
                }
                self.view = view.clone()
            }
            ServerFrame::View { view, .. } => *self = Self::new(view.clone(), Vec::new(), now),
            ServerFrame::Said(line) => {
                if !self.is_own(line) {
                    self.partner_types_until = 0;
                }
                self.chat.push(line.clone());
                self.quiet_since = now;
            }
            ServerFrame::Typing => self.partner_types_until = now + TYPING_LASTS,
            _ => {}
        }
    }

    /// The clock has skipped.
    pub fn excuse(&mut self, skipped: Millis) {
        self.quiet_since += skipped;
        self.partner_types_until += skipped;
    }

    /// The longest that it may dawdle to seem human, so that it does not use up its partner's clock.
    pub fn spare(&self) -> Millis {
        self.view.until.map_or(Millis::MAX, |until| (until - self.quiet_since).max(0) / CLOCK_SHARE)
    }

    pub fn colours(&self) -> Option<[Colour; 3]> {
        let colour = |referent: &Referent| match referent {
            Referent::Color(hex) => Colour::from_hex(hex),
            Referent::Picture(_) => None,
        };
        self.view.colors.or_else(|| {
            self.view.referents.iter().map(colour).collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }

    pub fn own_lines(&self) -> impl Iterator<Item = &Line> {
        self.chat.iter().filter(|line| self.is_own(line))
    }

    fn is_own(&self, line: &Line) -> bool {
        line.role == self.view.role()
            && line.seat == self.view.group.as_ref().map(|group| group.you)
    }

    /// Up to the speaker's last message, so that a guess agrees with the round's last score.
    pub fn heard(&self) -> Vec<Turn> {
        let last = self.chat.iter().rposition(|line| line.role == Role::Speaker);
        self.turns().into_iter().take(last.map_or(0, |last| last + 1)).collect()
    }

    pub fn turns(&self) -> Vec<Turn> {
        let turn = |line: &Line| match line.role {
            Role::Speaker => Turn::speaker(&line.text),
            Role::Listener => Turn::listener(&line.text),
        };
        self.chat.iter().map(turn).collect()
    }

    pub fn rules(&self) -> Chat {
        self.view.rules.as_ref().map(|rules| rules.chat.clone()).unwrap_or_default()
    }

    /// Whether, as listener, it may send words of its own.
    pub fn may_write(&self) -> bool {
        match self.rules().listener {
            ChatRule::Free => true,
            ChatRule::OneMessage => self.own_lines().next().is_none(),
            ChatRule::None | ChatRule::Replies(_) => false,
        }
    }

    /// The model's next move and its time, if nothing happens first. `warning` is what it says
    /// just before it guesses.
    pub fn intent(&self, pace: Pace, warning: &str) -> Option<(Intent, Time)> {
        let paced = |wait| if pace == Pace::Human { wait } else { 0 };
        let spoken = self.own_lines().count();
        let chat = self.rules();
        let may_add = chat.speaker.allows_more(spoken);
        let has_warned = self.own_lines().any(|line| line.text == warning);
        // A question is of use only if it can be answered.
        let may_ask = spoken < MOST_QUESTIONS && chat.speaker == ChatRule::Free && self.may_write();
        // A listener does not go by what other listeners say.
        let heeds = |line: &&Line| {
            self.view.role() == Role::Speaker || line.role == Role::Speaker || self.is_own(line)
        };
        let (intent, wait) =
            match (self.view.phase, self.chat.iter().rfind(heeds).map(|line| line.role)) {
                (Phase::Describing { target, .. }, None | Some(Role::Listener))
                    if may_add && spoken < MOST_DESCRIPTIONS =>
                {
                    let thought = paced(THOUGHT).min(self.spare());
                    return Some((Intent::Describe { target }, self.quiet_since + thought));
                }
                (Phase::Describing { target, .. }, _) if may_add && spoken < MOST_UNPROMPTED => {
                    (Intent::Describe { target }, HESITATION)
                }
                (Phase::Guessing, _) if has_warned => {
                    (Intent::Guess { may_ask: false }, paced(THOUGHT))
                }
                (Phase::Guessing, Some(Role::Speaker)) => {
                    (Intent::Guess { may_ask }, paced(TIME_TO_CORRECT))
                }
                (Phase::Guessing, Some(Role::Listener)) => {
                    (Intent::Guess { may_ask: false }, WAIT_FOR_ANSWER)
                }
                _ => return None,
            };
        // Were it to wait until it lost its seat, a partner could stall their way to a paid release.
        if let (Phase::Guessing, Some(Notice::YouIdle { .. })) = (self.view.phase, self.view.notice)
        {
            return Some((Intent::Hurry, self.quiet_since));
        }
        let due = (self.quiet_since + wait).max(self.partner_types_until);
        match self.view.until.map(|until| until - LAST_MOMENT) {
            Some(last) if last < due && self.view.phase == Phase::Guessing => {
                Some((Intent::Hurry, last))
            }
            _ => Some((intent, due)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WARNING: &str = "I am guessing";
    const DESCRIBE: Intent = Intent::Describe { target: 2 };

    fn table(phase: Phase) -> Table {
        let colors = [Colour::new(0, 50, 50).unwrap(); 3];
        let view = View {
            round: 1,
            rounds: 1,
            score: None,
            partner: None,
            agent: None,
            shows_belief: false,
            colors: Some(colors),
            referents: Vec::new(),
            upcoming: Vec::new(),
            rules: None,
            briefing: None,
            until: None,
            group: None,
            of: None,
            phase,
            notice: None,
            summary: None,
        };
        Table::new(view, Vec::new(), 0)
    }

    fn say(table: &mut Table, role: Role, at: Time) {
        let line =
            Line { round: 1, number: table.chat.len() + 1, role, seat: None, text: "green".into() };
        table.see(&ServerFrame::Said(line), at);
    }

    #[test]
    fn the_speaker_adds_to_its_description_while_the_listener_hesitates_but_not_for_ever() {
        let mut table = table(Phase::Describing { target: 2, belief: None });
        assert_eq!(table.intent(Pace::Instant, WARNING), Some((DESCRIBE, 0)));
        assert_eq!(table.intent(Pace::Human, WARNING), Some((DESCRIBE, 1200)));
        say(&mut table, Role::Speaker, 100);
        assert_eq!(table.intent(Pace::Instant, WARNING), Some((DESCRIBE, 100 + HESITATION)));
        say(&mut table, Role::Speaker, 200);
        say(&mut table, Role::Speaker, 300);
        assert_eq!(table.intent(Pace::Instant, WARNING), None);
        say(&mut table, Role::Listener, 400);
        assert_eq!(table.intent(Pace::Instant, WARNING), Some((DESCRIBE, 400)));
    }

    #[test]
    fn a_short_clock_shortens_the_speakers_pause() {
        let mut table = table(Phase::Preparing { role: Role::Speaker });
        let phase = Phase::Describing { target: 2, belief: None };
        let view = View { phase, until: Some(64_000), ..table.view.clone() };
        table.see(&ServerFrame::View { now: 60_000, view }, 60_000);
        assert_eq!(table.intent(Pace::Human, WARNING), Some((DESCRIBE, 60_500)));
    }

    #[test]
    fn the_listener_lets_the_speaker_finish_typing() {
        let mut table = table(Phase::Guessing);
        assert_eq!(table.intent(Pace::Human, WARNING), None);
        say(&mut table, Role::Speaker, 100);
        table.see(&ServerFrame::Typing, 500);
        assert_eq!(
            table.intent(Pace::Human, WARNING),
            Some((Intent::Guess { may_ask: true }, 500 + TYPING_LASTS))
        );
    }

    #[test]
    fn the_listener_guesses_before_it_would_lose_its_seat() {
        let mut table = table(Phase::Guessing);
        say(&mut table, Role::Speaker, 100);
        say(&mut table, Role::Listener, 200);
        table.see(&ServerFrame::Typing, 900);
        table.view.notice = Some(Notice::YouIdle { until: 2000 });
        assert_eq!(table.intent(Pace::Human, WARNING), Some((Intent::Hurry, 200)));
    }

    #[test]
    fn the_listener_asks_twice_at_most_and_guesses_if_no_answer_comes() {
        let mut table = table(Phase::Guessing);
        say(&mut table, Role::Speaker, 100);
        say(&mut table, Role::Listener, 200);
        let guess = Intent::Guess { may_ask: false };
        assert_eq!(table.intent(Pace::Instant, WARNING), Some((guess, 200 + WAIT_FOR_ANSWER)));
        say(&mut table, Role::Speaker, 300);
        assert_eq!(
            table.intent(Pace::Instant, WARNING),
            Some((Intent::Guess { may_ask: true }, 300))
        );
        say(&mut table, Role::Listener, 400);
        say(&mut table, Role::Speaker, 500);
        assert_eq!(table.intent(Pace::Instant, WARNING), Some((guess, 500)));
    }

    #[test]
    fn the_listener_leaves_time_for_a_correction_and_waits_for_no_answer_to_its_warning() {
        let mut table = table(Phase::Guessing);
        say(&mut table, Role::Speaker, 100);
        assert_eq!(table.intent(Pace::Human, WARNING).unwrap().1, 100 + TIME_TO_CORRECT);
        say(&mut table, Role::Listener, 200);
        table.chat[1].text = WARNING.into();
        assert_eq!(
            table.intent(Pace::Human, WARNING),
            Some((Intent::Guess { may_ask: false }, 200 + THOUGHT))
        );
    }
}
