//! From what a player typed to token ids, and back. Training and serving share all of it.

mod lexicon;
mod spelling;
mod vocabulary;
mod words;

pub use lexicon::Lexicon;
pub(crate) use vocabulary::{END, MARKERS, START, UNKNOWN};
pub use vocabulary::{Scheme, Token, Usage, Vocabulary, VocabularyFile};
pub use words::{folded, is_han, is_word, words};
pub(crate) use words::{join, script, warm_up};
