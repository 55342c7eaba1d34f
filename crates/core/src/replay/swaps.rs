//! Recorded values and the new ones that replace them.

use crate::text::{fold, is_cjk, terms};

/// Each old text is replaced wherever it stands whole: `A-10` is no part of `A-104` or of `A-10-B`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Swaps(Vec<(String, String)>);

impl Swaps {
    pub fn add(&mut self, old: &str, new: &str) {
        if !old.is_empty() && old != new {
            self.0.push((old.to_owned(), new.to_owned()));
            self.0.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replaces(&self, word: &str) -> bool {
        self.0.iter().any(|(old, _)| terms(&fold(old)).contains(&word))
    }

    pub fn apply(&self, text: &str) -> String {
        let (mut swapped, mut at) = (String::new(), 0);
        while let Some(c) = text[at..].chars().next() {
            match self.0.iter().find(|(old, _)| stands_at(text, at, old)) {
                Some((old, new)) => {
                    swapped += new;
                    at += old.len();
                }
                None => {
                    swapped.push(c);
                    at += c.len_utf8();
                }
            }
        }
        swapped
    }
}

/// Whether `part` stands whole anywhere in `text`, in any letter case.
pub(super) fn stands_in(text: &str, part: &str) -> bool {
    !part.is_empty() && text.char_indices().any(|(at, _)| stands_at(text, at, part))
}

fn stands_at(text: &str, at: usize, part: &str) -> bool {
    text[at..].get(..part.len()).is_some_and(|here| here.to_lowercase() == part.to_lowercase())
        && !word_goes_on(text[..at].chars().rev())
        && !word_goes_on(text[at + part.len()..].chars())
}

fn word_goes_on(mut beyond: impl Iterator<Item = char>) -> bool {
    let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_cjk(c));
    match beyond.next() {
        Some('-' | '_') => in_word(beyond.next()),
        next => in_word(next),
    }
}
