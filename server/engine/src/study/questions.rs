//! The quiz and the survey.

use deixis_model::Language;
use deixis_protocol::Question;
use rand::{
    SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use crate::game::Flag;

const LANGUAGE_QUESTIONS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quiz {
    pub tries: usize,
    pub questions: Vec<QuizQuestion>,
    /// The language check draws a few of these for each attempt.
    pub language_bank: Vec<QuizQuestion>,
    /// Whether the platform lets in only those who claim the language.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prescreened: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuizQuestion {
    pub text: String,
    pub choices: Vec<String>,
    pub answer: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyQuestion {
    pub id: String,
    pub text: String,
    /// None for free text.
    pub choices: Vec<String>,
    /// Raised by any choice but the first.
    pub flag: Option<Flag>,
    /// Whether all its choices may be passed over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// Present if the choices are the points of a scale: the words at its two ends, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<[String; 2]>,
}

impl Quiz {
    /// One attempt's questions, each with the index of its right choice.
    pub fn paper(&self, seed: u64, attempt: usize) -> Vec<(Question, usize)> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(attempt as u64);
        let language: Vec<_> = self.language_bank.sample(&mut rng, LANGUAGE_QUESTIONS).collect();
        let set = |(question, pictured): (&QuizQuestion, bool)| {
            let mut choices = question.choices.clone();
            if pictured {
                choices.shuffle(&mut rng);
            }
            let right = choices
                .iter()
                .position(|choice| *choice == question.answer)
                .expect("checked on reading");
            (
                Question { text: question.text.clone(), choices, pictured, ..Question::default() },
                right,
            )
        };
        let plain = self.questions.iter().map(|question| (question, false));
        plain.chain(language.into_iter().map(|question| (question, true))).map(set).collect()
    }
}

impl SurveyQuestion {
    /// No point of a scale is further from 0.
    pub const FURTHEST_POINT: i32 = 10;

    pub fn asked(&self) -> Question {
        let Self { text, choices, optional, scale, .. } = self.clone();
        Question { text, choices, pictured: false, optional, scale }
    }

    pub fn is_free_text(&self) -> bool {
        self.choices.is_empty()
    }

    pub fn takes(&self, answer: &String) -> bool {
        self.is_free_text() || self.choices.contains(answer) || (self.optional && answer.is_empty())
    }

    /// Whether a text could be a point of some scale, and so is no id and no formula.
    pub fn is_point(text: &str) -> bool {
        let points = -Self::FURTHEST_POINT..=Self::FURTHEST_POINT;
        text.parse::<i32>().is_ok_and(|point| points.contains(&point) && point.to_string() == text)
    }

    /// Outside English `flag` does not say so, since storing it would give each such study a new version.
    pub fn asks_if_native(&self, language: &Language) -> bool {
        self.id == "native" && self.choices.len() == 2 && *language != Language::english()
    }

    /// `language` is the study's.
    pub fn flag_for(&self, answer: &str, language: &Language) -> Option<Flag> {
        let flag = self.flag.or(self.asks_if_native(language).then_some(Flag::NotNative));
        flag.filter(|_| self.choices.first().is_some_and(|first| first != answer))
    }
}
