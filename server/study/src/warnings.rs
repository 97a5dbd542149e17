//! What a study may do, but probably should not: by its platform's rules, or in fairness.

use deixis_engine::{
    money::Money,
    study::{Design, Platform, WhenUnmatched, exits},
};
use deixis_protocol::{Exit, Role};
use deixis_tasks::Study;

use super::template::BLANK;

const BLAMELESS: [Exit; 3] = [Exit::PartnerLeft, Exit::NeverMatched, Exit::TechnicalFailure];

#[derive(Debug)]
pub struct Warning {
    /// The table and the key of the study file to mend.
    pub setting: [&'static str; 2],
    /// The fault and its cure. It names the setting, so it can be shown without a line.
    pub text: String,
}

pub fn warnings(study: &Study) -> Vec<Warning> {
    let mut review = Review { study, warnings: Vec::new() };
    review.everywhere();
    match study.platform() {
        Some(Platform::Prolific) => review.prolific(),
        Some(Platform::Connect) => review.connect(),
        Some(Platform::Sona) => review.sona(),
        None => {}
    }
    review.warnings
}

struct Review<'a> {
    study: &'a Study,
    warnings: Vec<Warning>,
}

impl Review<'_> {
    fn everywhere(&mut self) {
        let Study { pay, exits, exported, .. } = self.study;
        if let Some((exit, _)) = exits.iter().find(|(_, link)| link.contains(BLANK)) {
            let text =
                format!("[exit] still has placeholders; fill in each {BLANK} before you recruit");
            self.warnings.push(Warning { setting: ["exit", exit.name()], text });
        }
        if self.study.signed_links
            && self.study.platform().is_some_and(|it| it != Platform::Prolific)
        {
            self.setting(
                ["platform", "signed_links"],
                "asks for a signature that only Prolific adds, so nobody would get in; remove it",
            );
        }
        if pay.released > pay.base {
            self.setting(["pay", "released"], "is above `base`, so a game that breaks off pays better than one that is played; lower it");
        }
        if pay.per_correct_round > Money(0)
            && self.study.task.practice().is_some_and(|practice| practice.roles == [Role::Speaker])
        {
            self.setting(["pay", "per_correct_round"], "is promised in the consent, but nobody listens, so no round can be correct; remove it");
        }
        for (key, amount) in [
            ("base", pay.base),
            ("per_correct_round", pay.per_correct_round),
            ("per_waiting_minute", pay.per_waiting_minute),
            ("released", pay.released),
        ] {
            if amount.rounded_for(&pay.currency) != amount {
                let currency = &pay.currency;
                self.setting(["pay", key], &format!("is {amount}, but {currency} has no fractions, so it is shown rounded up; give a whole amount"));
            }
        }
        if !self.study.gives_credit() && pay.base > Money(0) {
            let completed = exits.get(&Exit::Completed).map(|link| exits::mended(link));
            self.links(
                |exit, link| exit != Exit::Completed && completed.as_deref() == Some(link),
                "is also that for `completed`, so leaving earns `base` and a bonus besides; give those who do not finish a link of their own",
            );
        }
        let is_traceable = |name: &&String| {
            ["PROLIFIC_PID", "SESSION_ID", "participantId", "assignmentId", "survey_code"]
                .iter()
                .any(|id| id.eq_ignore_ascii_case(name))
        };
        if let Some(name) = exported.iter().find(is_traceable) {
            self.setting(["platform", "export"], &format!("lists {name}, by which the platform can tell who a participant is; remove it before you publish"));
        }
    }

    fn prolific(&mut self) {
        let Study { pay, quiz, limits, treatments, .. } = self.study;
        if !["GBP", "USD"].contains(&pay.currency.as_str()) {
            self.setting(["pay", "currency"], &format!("is {}, but Prolific pays only in GBP or USD, and would read the bonus file so; use your workspace's currency", pay.currency));
        }
        if quiz.tries < 2 {
            self.setting(
                ["quiz", "tries"],
                "is 1, but Prolific requires at least two tries at a comprehension check; raise it",
            );
        }
        if !quiz.language_bank.is_empty() && !quiz.prescreened {
            self.setting(["quiz", "language_check"], "sends those who fail it away unpaid, which Prolific forbids unless the language was a prescreener; make it one and add `prescreened = true`, or set `language_check = false`");
        }
        let may_wait_in_vain = limits.when_unmatched == WhenUnmatched::Release
            && treatments.iter().any(|treatment| treatment.people() > 1);
        if may_wait_in_vain
            && pay.base > Money(0)
            && pay.released + pay.per_waiting_minute == Money(0)
        {
            self.setting(["pay", "released"], "and `per_waiting_minute` are both 0, so those who find no partner go unpaid, though Prolific counts waiting as work; set either");
        }
        self.links(
            |exit, link| {
                exit == Exit::Completed && link.contains("prolific.co") && !has(link, "cc")
            },
            "has no completion code; copy the whole link from Prolific, which ends in ?cc=CODE",
        );
    }

    fn connect(&mut self) {
        let Study { pay, parameters, exits, .. } = self.study;
        if Platform::of_parameter(&parameters[0]).is_some_and(|own| own != Platform::Connect) {
            self.setting(["platform", "participant"], &format!("is {}, which Connect does not send, so nobody would get in; use \"participantId\"", parameters[0]));
        }
        if pay.is_offered() {
            let completed = exits.get(&Exit::Completed).map(|link| exits::mended(link));
            let is_front_page =
                |link: &str| link.trim_end_matches('/').matches(['/', '?']).count() == 2;
            self.links(
                |_, link| completed.as_deref() != Some(link) && !is_front_page(link),
                "pays by itself if it is Connect's partial-complete redirect, and the bonus file pays for those endings too; so as not to pay twice, take the project's partial amount off their bonuses",
            );
        }
    }

    fn sona(&mut self) {
        if self.study.exits.is_empty() {
            return self.setting(["exit", "completed"], "is missing, so you would have to grant each credit yourself; add SONA's client-side completion URL under [exit]");
        }
        self.links(
            |_, link| exits::unfilled_survey_code(link).is_some(),
            &format!("does not carry the participant's survey code, without which SONA gives no credit. It is filled in for now; end the link in survey_code={{{}}}", self.study.survey_code()),
        );
        self.links(
            |exit, link| (exit == Exit::Completed || BLAMELESS.contains(&exit)) && !exits::grants_credit(link),
            "grants no credit, though the pages tell those participants that they have earned it; give each of those endings SONA's client-side completion URL",
        );
        self.links(
            |_, link| {
                exits::grants_credit(link)
                    && !(has(link, "experiment_id") && has(link, "credit_token"))
            },
            "lacks its experiment_id or its credit_token; copy the whole link from SONA",
        );
        self.links(
            |_, link| link.to_ascii_lowercase().contains("sonaapi.svc"),
            "is the server-side completion URL, which would show participants XML; use the client-side one, with webstudy_credit.aspx",
        );
        self.links(
            |exit, link| {
                [Exit::NoConsent, Exit::StudyFull].contains(&exit) && exits::grants_credit(link)
            },
            "grants the credit to those who never began; lead them to SONA's front page instead",
        );
    }

    fn setting(&mut self, setting: [&'static str; 2], fault: &str) {
        self.warnings.push(Warning { setting, text: format!("`{}` {fault}", setting[1]) });
    }

    /// One warning for all the endings whose link is faulty.
    fn links(&mut self, is_faulty: impl Fn(Exit, &str) -> bool, fault: &str) {
        let links = self.study.exits.iter();
        let faulty = links.filter(|&(&exit, link)| is_faulty(exit, &exits::mended(link)));
        let names: Vec<_> = faulty.map(|(exit, _)| exit.name()).collect();
        let endings = match names[..] {
            [] => return,
            [first, second, _, _, _, ..] => {
                format!("`{first}`, `{second}` and {} more endings", names.len() - 2)
            }
            _ => format!("`{}`", names.join("`, `")),
        };
        let text = format!("the link for {endings} {fault}");
        self.warnings.push(Warning { setting: ["exit", names[0]], text });
    }
}

fn has(link: &str, name: &str) -> bool {
    exits::parameter(link, name).is_some_and(|place| place.len() > name.len() + 1)
}
