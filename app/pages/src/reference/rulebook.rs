//! What a view's rules mean for its page.

use deixis_protocol::{
    ChatRule, Company, Line, Member, Phase, Place, Referent, Role, Shares, View,
};

pub trait Rulebook {
    fn company(&self) -> Company;
    fn chat_rule(&self, role: Role) -> &ChatRule;
    fn has_pictures(&self) -> bool;
    /// A referent on its own is no target among others.
    fn is_single(&self) -> bool;
    /// By seat. Empty outside a group.
    fn members(&self) -> &[Member];
    /// Of a group.
    fn players_left(&self) -> usize;
    fn is_own(&self, line: &Line) -> bool;
    /// Whether a place is shown as the target, and as the listener's choice.
    fn marks(&self, place: Place) -> (bool, bool);
    /// The model's, where this seat may see it now.
    fn belief(&self) -> Option<Shares>;
    /// A key that speaks of colours, or its twin for pictures.
    fn worded(&self, key: &str) -> String;
}

impl Rulebook for View {
    fn company(&self) -> Company {
        self.rules.as_ref().map_or(Company::Partner, |rules| rules.company)
    }

    fn chat_rule(&self, role: Role) -> &ChatRule {
        match self.rules.as_ref().map_or(&ChatRule::Free, |rules| rules.chat.of(role)) {
            ChatRule::Free if self.company() == Company::Nobody => &ChatRule::OneMessage,
            rule => rule,
        }
    }

    fn has_pictures(&self) -> bool {
        self.referents.iter().any(|referent| matches!(referent, Referent::Picture(_)))
    }

    fn is_single(&self) -> bool {
        self.referents.len() == 1
    }

    fn members(&self) -> &[Member] {
        self.group.as_ref().map_or(&[], |group| &group.members)
    }

    fn players_left(&self) -> usize {
        self.members().iter().filter(|member| member.role.is_some()).count()
    }

    fn is_own(&self, line: &Line) -> bool {
        self.group.as_ref().map_or(line.role == self.role(), |group| line.seat == Some(group.you))
    }

    fn marks(&self, place: Place) -> (bool, bool) {
        match self.phase {
            Phase::Describing { target, .. } => (target == place && !self.is_single(), false),
            Phase::Chosen { place: chosen } => (false, chosen == place),
            Phase::Over { feedback: Some(feedback), .. } => {
                (feedback.target == Some(place), feedback.clicked == Some(place))
            }
            _ => (false, false),
        }
    }

    fn belief(&self) -> Option<Shares> {
        match self.phase {
            Phase::Describing { belief, .. } => belief,
            Phase::Over { feedback, .. } => feedback?.belief,
            Phase::Preparing { .. } | Phase::Guessing | Phase::Chosen { .. } => None,
        }
    }

    fn worded(&self, key: &str) -> String {
        format!("{key}{}", if self.has_pictures() { "-picture" } else { "" })
    }
}
