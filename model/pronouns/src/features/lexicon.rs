//! French morphology, from the part of Lefff that a model folder holds.

use std::collections::HashMap;

/// Something that one of a form's readings allows. A form is not disambiguated.
#[derive(Clone, Copy)]
pub enum Tag {
    Noun,
    Name,
    Adjective,
    Determiner,
    Preposition,
    Adverb,
    Clitic,
    Conjunction,
    Infinitive,
    Participle,
    ThirdSingular,
    ThirdPlural,
    OtherPerson,
    MasculineNoun,
    FeminineNoun,
    SingularNoun,
    PluralNoun,
    // These four are for words that agree: adjectives, participles and determiners.
    Masculine,
    Feminine,
    Singular,
    Plural,
}

const NOUN_FORMS: [Tag; 4] =
    [Tag::MasculineNoun, Tag::FeminineNoun, Tag::SingularNoun, Tag::PluralNoun];
const AGREEING_FORMS: [Tag; 4] = [Tag::Masculine, Tag::Feminine, Tag::Singular, Tag::Plural];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tags(u32);

impl Tags {
    pub fn has(self, tag: Tag) -> bool {
        self.0 >> tag as u32 & 1 == 1
    }

    pub fn flags(self) -> impl Iterator<Item = bool> {
        (0..=Tag::Plural as u32).map(move |bit| self.0 >> bit & 1 == 1)
    }

    /// Masculine, feminine, singular and plural, as a noun.
    pub fn noun_forms(self) -> [bool; 4] {
        NOUN_FORMS.map(|tag| self.has(tag))
    }

    /// The same four, as a word that agrees.
    pub fn agreeing_forms(self) -> [bool; 4] {
        AGREEING_FORMS.map(|tag| self.has(tag))
    }

    fn add(&mut self, tag: Tag) {
        self.0 |= 1 << tag as u32;
    }

    /// Lefff leaves out a gender or a number when the form serves for both.
    fn add_forms(&mut self, kind: Tag, forms: [Tag; 4], code: &str) {
        self.add(kind);
        for (tag, (own, opposite)) in
            forms.into_iter().zip([('m', 'f'), ('f', 'm'), ('s', 'p'), ('p', 's')])
        {
            if code.contains(own) || !code.contains(opposite) {
                self.add(tag);
            }
        }
    }

    fn add_reading(&mut self, category: &str, code: &str) {
        match category {
            "nc" => self.add_forms(Tag::Noun, NOUN_FORMS, code),
            "np" => self.add(Tag::Name),
            "adj" => self.add_forms(Tag::Adjective, AGREEING_FORMS, code),
            // After `_` comes the owner's person and number.
            "det" => self.add_forms(
                Tag::Determiner,
                AGREEING_FORMS,
                code.split('_').next().unwrap_or(code),
            ),
            "prep" => self.add(Tag::Preposition),
            "adv" | "advneg" => self.add(Tag::Adverb),
            "cla" | "cld" | "clr" | "clg" | "cll" | "clneg" => self.add(Tag::Clitic),
            "coo" | "csu" | "prel" => self.add(Tag::Conjunction),
            "v" | "auxAvoir" | "auxEtre" => match code {
                "W" => self.add(Tag::Infinitive),
                "G" => {}
                _ if code.starts_with('K') => self.add_forms(Tag::Participle, AGREEING_FORMS, code),
                _ if code.ends_with("3s") => self.add(Tag::ThirdSingular),
                _ if code.ends_with("3p") => self.add(Tag::ThirdPlural),
                _ => self.add(Tag::OtherPerson),
            },
            _ => {}
        }
    }
}

pub struct Lexicon(HashMap<Box<str>, Tags>);

impl Lexicon {
    /// A line is a lower-case form, a tab, and readings such as `adj:fs nc:fs`. `#` starts a note.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut forms = HashMap::new();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
            let malformed = || format!("line {number} is not a form, a tab, and readings");
            let (form, readings) = line.split_once('\t').ok_or_else(malformed)?;
            let mut tags = Tags::default();
            for reading in readings.split(' ') {
                let (category, code) = reading.split_once(':').ok_or_else(malformed)?;
                tags.add_reading(category, code);
            }
            forms.insert(form.into(), tags);
        }
        Ok(Self(forms))
    }

    pub fn tags(&self, word: &str) -> Tags {
        self.0.get(word).copied().unwrap_or_default()
    }
}
