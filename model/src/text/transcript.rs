//! A round's messages as one row of tokens.

use super::{END, NEXT, Phrasebook, START, Token, UNKNOWN, Vocabulary, words, words::is_unspaced};
use crate::{Language, Turn, corpus::Role};

/// These bound the cost of a round, whatever is typed. Real rounds all but never reach them.
const MOST_MESSAGES: usize = 64;
const MOST_CHARACTERS: usize = 500;
const MOST_TOKENS: usize = 64;
/// The last few messages of a long conversation stay whole if they are short, since an answer
/// means nothing without its question.
const SPARED_MESSAGES: usize = 3;
const SPARED_WORDS: usize = 14;

type Message = (Role, Vec<String>);

impl Vocabulary {
    /// The speaker's messages as tokens, from `<start>` to `<end>`.
    pub fn encode(&self, language: &Language, messages: &[impl AsRef<str>]) -> Vec<Token> {
        self.row(language, messages.iter().map(|text| (Role::Speaker, text.as_ref())))
    }

    /// Both players' messages, or the speaker's alone if the model follows no conversation.
    pub fn transcript<'a>(&self, language: &Language, turns: &'a [Turn]) -> Vec<Token> {
        let heard = turns.iter().filter(|turn| self.marker(turn.role).is_some());
        // The model's own fixed answer tells nothing, and would read as a denial of what follows.
        let own = Phrasebook::of(language).and_then(|phrases| phrases.get("places differ"));
        let told = |text: &'a str| own.and_then(|own| text.strip_prefix(own)).unwrap_or(text);
        self.row(language, heard.map(|turn| (turn.role, told(&turn.text))))
    }

    /// What stands before a message. `<start>` does for the speaker's, if it comes first.
    pub(crate) fn marker(&self, role: Role) -> Option<Token> {
        match role {
            Role::Speaker => Some(NEXT),
            Role::Listener => self.tokens.id(super::LISTENER),
        }
    }

    pub(crate) fn starts_a_message(&self, token: Token) -> bool {
        token == START || token == NEXT || Some(token) == self.marker(Role::Listener)
    }

    /// One message, with no marker.
    pub(crate) fn phrase(&self, language: &Language, text: &str) -> Vec<Token> {
        let language = self.nearest(language);
        self.read_all(language, &cut(language, text))
    }

    fn row<'a>(
        &self,
        language: &Language,
        turns: impl DoubleEndedIterator<Item = (Role, &'a str)>,
    ) -> Vec<Token> {
        let language = self.nearest(language);
        let latest = turns.rev().take(MOST_MESSAGES);
        let mut messages = Vec::from_iter(latest.map(|(role, text)| (role, cut(language, text))));
        messages.reverse();
        if messages.iter().map(|(_, words)| words.len()).sum::<usize>() > MOST_TOKENS {
            self.abridge(language, &mut messages);
        }
        let mut tokens = Vec::new();
        for (role, words) in messages.iter().filter(|(_, words)| !words.is_empty()) {
            if !tokens.is_empty() || *role == Role::Listener {
                tokens.extend(self.marker(*role));
            }
            tokens.extend(self.read_all(language, words));
        }
        [&[START], &tokens[tokens.len().saturating_sub(MOST_TOKENS)..], &[END]].concat()
    }

    fn read_all(&self, language: &Language, words: &[String]) -> Vec<Token> {
        let Some(borrowing) = self.borrowing_for(language) else {
            return words.iter().flat_map(|word| self.read(language, word)).collect();
        };
        // A script with no spaces was cut into letters, or as if it were Chinese.
        let is_loose =
            |word: &str| is_unspaced(word) && borrowing.own(self, language, word).is_none();
        let stretches = words.chunk_by(|a, b| is_loose(a) && is_loose(b));
        stretches.flat_map(|stretch| self.read(language, &stretch.concat())).collect()
    }

    /// Shortens a long round so that chatter cannot push a description out: keeps each telling
    /// word with the few known words before it, which may negate or modify it.
    fn abridge(&self, language: &Language, messages: &mut [Message]) {
        const LEAD: usize = 3;
        let borrowing = self.borrowing_for(language);
        let quickly = |word: &str| match borrowing {
            Some(borrowing) => borrowing.known(self, language, word).unwrap_or_default(),
            None => self.ids(word),
        };
        let spared = if self.borrowing.is_some() { SPARED_MESSAGES } else { 0 };
        for (age, (_, message)) in messages.iter_mut().rev().enumerate() {
            // The letters of such a script mean nothing one by one.
            let is_uncut = borrowing.is_some() && message.iter().any(|word| is_unspaced(word));
            if age < spared && (message.len() <= SPARED_WORDS || is_uncut) {
                continue;
            }
            message.retain(|word| quickly(word).iter().any(|&token| token != UNKNOWN));
            let tells = |word: &String| quickly(word).iter().any(|&token| self.is_telling(token));
            let telling: Vec<bool> = message.iter().map(tells).collect();
            let mut near = (0..).map(|at| telling[at..].iter().take(LEAD + 1).any(|&tells| tells));
            message.retain(|_| near.next() == Some(true));
        }
    }
}

fn cut(language: &Language, message: &str) -> Vec<String> {
    let end = message.char_indices().nth(MOST_CHARACTERS).map_or(message.len(), |(at, _)| at);
    words(language, &message[..end])
}
