//! The default instructions and quiz, which follow from each cell's settings.

use deixis_engine::time::Millis;
use deixis_protocol::{Chat, ChatRule, Company};
use deixis_words::Words;

use super::cells::{ReadCell, ReadGame};
use crate::reference::{Places, Roles};

/// Paragraphs of sentences.
type Text = Vec<Vec<String>>;

/// The instructions that hold in every game, and each game's own.
pub fn write(games: &[&ReadGame], words: &Words) -> (String, Vec<String>) {
    let published: Option<Vec<_>> = games.iter().map(|game| game.published(words)).collect();
    if let Some(each) = published.filter(|each| each.iter().all(|text| *text == each[0])) {
        return (each[0].clone(), each);
    }
    let each: Vec<_> = games.iter().map(|game| game.instructions(words)).collect();
    let is_shared = |sentence: &String| {
        each.iter().all(|text| text.iter().flatten().any(|own| own == sentence))
    };
    let mut common = each[0].clone();
    common.iter_mut().for_each(|paragraph| paragraph.retain(is_shared));
    if each.iter().any(|text| *text != common) {
        common.push(vec![words.get("study-say-more")]);
    }
    // Chinese puts no space between sentences.
    let gap = if words.get("study-say-more").ends_with('。') { "" } else { " " };
    let join = |text: &Text| {
        let paragraphs = text.iter().filter(|paragraph| !paragraph.is_empty());
        Vec::from_iter(paragraphs.map(|paragraph| paragraph.join(gap))).join("\n\n")
    };
    (join(&common), each.iter().map(join).collect())
}

/// Says how many games there are, where there are several.
pub fn overview(cells: &[ReadCell], words: &Words) -> Option<String> {
    let cell = &cells[0];
    let partners = cell.treatment.schedule.iter().filter_map(|leg| leg.pairing).max();
    let counts = [("study-say-parts", Some(cell.games.len())), ("study-say-partners", partners)];
    let said = counts.into_iter().filter_map(|(key, count)| {
        Some(words.format(key, &[("count", count.filter(|&count| count > 1)?.into())]))
    });
    Some(Vec::from_iter(said).join("\n\n")).filter(|text| !text.is_empty())
}

/// The statements that are true in every game, or false in every one.
pub fn quiz(games: &[&ReadGame]) -> Vec<(&'static str, bool)> {
    if games.iter().all(|game| game.is_published()) {
        return vec![("target", true), ("places", false), ("chat", true), ("click", false)];
    }
    let mut shared = games[0].statements();
    shared.retain(|statement| games.iter().all(|game| game.statements().contains(statement)));
    if shared.len() < 2 {
        shared.push(("leave", true));
    }
    shared
}

impl ReadGame {
    /// Whether the published colour game's texts say all that is to be said.
    fn is_published(&self) -> bool {
        let game = &self.plan.game;
        self.shown.is_drawn
            && self.company() == Company::Partner
            && self.seats.len() == 2
            && self.part.is_none()
            && self.plan.dealing.places == Places::EachRound
            && game.chat == Chat::default()
            && game.roles != Roles::SwapEachBlock
            && game.round_ms.or(game.speak_ms).is_none()
            && !game.own_feedback
    }

    fn published(&self, words: &Words) -> Option<String> {
        let rules = words.format("study-instructions", &[("rounds", self.plan.rounds().into())]);
        self.is_published().then(|| format!("{rules}\n\n{}", words.get(self.roles())))
    }

    fn roles(&self) -> &'static str {
        match self.plan.game.roles {
            Roles::Fixed if self.seats.len() > 2 => "study-roles-group-fixed",
            Roles::Swap if self.seats.len() > 2 => "study-roles-group-swap",
            Roles::SwapEachBlock if self.seats.len() > 2 => "study-roles-group-swap-each-block",
            Roles::Fixed => "study-roles-fixed",
            Roles::Swap => "study-roles-swap",
            Roles::SwapEachBlock => "study-roles-swap-each-block",
        }
    }

    fn instructions(&self, words: &Words) -> Text {
        let (game, shown) = (&self.plan.game, self.shown);
        let things = match (shown.has_pictures, shown.has_colours) {
            (true, false) => "pictures",
            (false, _) => "colours",
            (true, true) => "both",
        };
        let values = |count: usize| [("things", things.into()), ("count", count.into())];
        let with = |name: &str, count| words.format(&format!("study-say-{name}"), &values(count));
        let say = |name: &str| with(name, 0);
        let clock = |name, limit: Option<Millis>| {
            limit.map(|limit| with(name, (limit as usize).div_ceil(1000)))
        };
        let rounds =
            with(if shown.varies_in_length { "rounds-most" } else { "rounds" }, self.plan.rounds());
        let mut clocks: Vec<_> = clock("clock", game.round_ms)
            .into_iter()
            .chain(clock("speak-clock", game.speak_ms))
            .collect();
        clocks.extend((!clocks.is_empty()).then(|| say("run-out")));
        let feedback = say(match (game.feedback, game.own_feedback) {
            (true, false) => "feedback",
            (true, true) => "feedback-own",
            (false, _) => "feedback-none",
        });
        let (company, roles) = match self.seats.len() {
            ..=2 => (vec![say("partner")], vec![say("roles")]),
            size => (vec![with("group", size), say("group-sees")], vec![say("group-roles")]),
        };
        match self.company() {
            Company::Partner => vec![
                [
                    vec![rounds],
                    company,
                    vec![say(if self.has_same_places() { "places-same" } else { "places-differ" })],
                ]
                .concat(),
                [roles, vec![words.get(self.roles())]].concat(),
                vec![
                    say(&format!("speaker-{}", rule_name(&game.chat.speaker))),
                    say(&format!("listener-{}", rule_name(&game.chat.listener))),
                    say("language"),
                    say("click"),
                ],
                [clocks, vec![feedback]].concat(),
            ],
            Company::Recording => {
                vec![vec![rounds, say("recording")], [clocks, vec![feedback]].concat()]
            }
            Company::Nobody => vec![
                vec![rounds, say(if shown.has_choice { "describe" } else { "name" })],
                vec![say("language"), say("alone")],
                clocks,
            ],
        }
    }

    fn has_same_places(&self) -> bool {
        self.plan.dealing.places == Places::Listed
    }

    fn statements(&self) -> Vec<(&'static str, bool)> {
        let game = &self.plan.game;
        let mut statements = match self.company() {
            Company::Partner => vec![
                ("reference-target", true),
                ("reference-places", self.has_same_places()),
                ("click", false),
            ],
            Company::Recording => vec![("one-click", true), ("ask", false)],
            Company::Nobody => vec![("message-ends", true), ("answered", false)],
        };
        if self.company() == Company::Partner {
            statements.extend(
                (game.chat.speaker == ChatRule::OneMessage).then_some(("one-message", true)),
            );
            if !matches!(game.chat.listener, ChatRule::Replies(_)) {
                statements.push(("chat", game.chat.listener != ChatRule::None));
            }
        }
        statements.extend(game.round_ms.or(game.speak_ms).map(|_| ("run-out", false)));
        statements
    }
}

fn rule_name(rule: &ChatRule) -> &'static str {
    match rule {
        ChatRule::Free => "free",
        ChatRule::OneMessage => "one",
        ChatRule::None => "none",
        ChatRule::Replies(_) => "replies",
    }
}
