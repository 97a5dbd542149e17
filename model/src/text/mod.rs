//! From what a player typed to token ids, and back. Training and serving share all of it.

mod borrowing;
mod lexicon;
mod phrasebook;
mod spelling;
mod transcript;
mod vocabulary;
mod words;

pub(crate) use borrowing::{Borrowing, tagged};
pub use borrowing::{BorrowingFile, Names};
pub use lexicon::Lexicon;
pub(crate) use lexicon::tally;
pub(crate) use phrasebook::Phrasebook;
pub(crate) use vocabulary::{END, LISTENER, MARKERS, NEXT, START, UNKNOWN};
pub use vocabulary::{Scheme, Token, Usage, Vocabulary, VocabularyFile};
pub use words::{folded, is_han, is_word, words};
pub(crate) use words::{join, script, warm_up};
