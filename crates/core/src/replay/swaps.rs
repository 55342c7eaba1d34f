//! Recorded values and the new ones that replace them.

use crate::text::{fold, is_cjk, terms};

/// Pairs of an old text and its new one, longest first. An old text is replaced wherever it stands whole: `A-10` is
/// no part of `A-104` or of `A-10-B`, and `2` is no part of `2.50`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Swaps(Vec<(String, String)>);

impl Swaps {
    pub fn add(&mut self, old: &str, new: &str) {
        if !old.is_empty() && old != new {
            self.insert(old, new);
        }
    }

    /// Keeps the old texts that were added so far from being replaced inside this longer one.
    pub fn protect(&mut self, text: &str) {
        if self.changes().any(|(old, _)| old.len() < text.len() && stands_in(text, old)) {
            self.insert(text, text);
        }
    }

    /// The sort is stable, so of two equal old texts the one that was added first counts.
    fn insert(&mut self, old: &str, new: &str) {
        self.0.push((old.to_owned(), new.to_owned()));
        self.0.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
    }

    pub fn changes(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().filter(|(old, new)| old != new)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a folded word belongs to an old text.
    pub fn replaces(&self, word: &str) -> bool {
        self.changes().any(|(old, _)| terms(&fold(old)).contains(&word))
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
pub(crate) fn stands_in(text: &str, part: &str) -> bool {
    !part.is_empty() && text.char_indices().any(|(at, _)| stands_at(text, at, part))
}

fn stands_at(text: &str, at: usize, part: &str) -> bool {
    text[at..].get(..part.len()).is_some_and(|here| here.to_lowercase() == part.to_lowercase())
        && !word_goes_on(part.chars().next(), text[..at].chars().rev())
        && !word_goes_on(part.chars().next_back(), text[at + part.len()..].chars())
}

/// `edge` is the first or last character of a part, and `beyond` the characters that lead away from it.
fn word_goes_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_cjk(c));
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    match beyond.next() {
        Some('.' | ',' | ':') => is_digit(edge) && is_digit(beyond.next()),
        Some('-' | '_') => in_word(beyond.next()),
        next => in_word(next),
    }
}
