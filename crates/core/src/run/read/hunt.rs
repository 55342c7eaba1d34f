//! The state of one search for an answer.

use crate::data::{
    Answer,
    ask::{Question, Settled, Span},
};

/// What lasts through the whole search.
pub(super) struct Hunt {
    pub question: Question,
    pub tries: u32,
    /// Only the page of the last look is read.
    pub stays: bool,
    pub followed: Vec<String>,
    pub has_searched: bool,
    /// Words that a model has matched with columns, and the lists that it was asked about.
    pub aliases: Vec<(Span, String)>,
    pub asked_about: Vec<String>,
    /// The best account so far of why there is no answer.
    pub doubt: Option<String>,
    pub left: Vec<usize>,
}

/// What the way to a page has established.
#[derive(Clone)]
pub(super) struct Footing {
    pub settled: Settled,
    /// The parts of the address that the settled words depend on.
    pub marks: Vec<String>,
    /// The page is that of the record in question.
    pub on_record: bool,
    /// A search has narrowed the list in some unknown way, so it cannot be counted.
    pub searched: bool,
    pub reach: Reach,
}

/// How a page was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Start,
    /// By a link or a search that the question's words name.
    Led,
    /// On a guess, which is not followed any further.
    Guessed,
}

impl Hunt {
    pub fn new(question: &str, tries: u32) -> Self {
        let question = Question::new(question);
        Self {
            question,
            tries,
            stays: false,
            followed: Vec::new(),
            has_searched: false,
            aliases: Vec::new(),
            asked_about: Vec::new(),
            doubt: None,
            left: Vec::new(),
        }
    }

    pub fn gives_up(&mut self, doubt: String) -> Option<Answer> {
        self.doubt = Some(doubt);
        None
    }

    pub fn excuse(&self) -> String {
        let unknown = self.left.first().zip(self.left.last()).map(|(first, last)| {
            format!("nothing that was read matches \"{}\"", self.question.written(&(*first..last + 1)))
        });
        let why = self.doubt.clone().or(unknown).unwrap_or_else(|| "the page does not show it".into());
        format!(
            "No answer was found: {}. Start on the page that shows it, or ask in that page's words.",
            why.trim_end_matches('.')
        )
    }
}
