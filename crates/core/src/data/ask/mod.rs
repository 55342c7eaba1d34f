//! Answering a question from what a page holds.
//!
//! One rule keeps answers right: every word of the question must be accounted for. It is a filler, an operator, or
//! something that the page has: a value, a heading, a label. While a word is left over there is no answer, because
//! that word might be the one that makes it another question.

mod conditions;
mod extremes;
pub mod facts;
mod mentions;
mod prose;
pub mod query;
mod totals;
pub mod ways;

use std::ops::Range;

use super::{date::Date, goal::quoted_spans, words};
use crate::text::{fold, is_cjk};

pub type Span = Range<usize>;

pub struct Question {
    pub text: String,
    /// Where each word stands in the text.
    places: Vec<Span>,
    pub words: Vec<String>,
    pub stems: Vec<String>,
    quoted: Vec<bool>,
    /// The word is quoted, or has a capital in mid-sentence.
    named: Vec<bool>,
    filler: Vec<bool>,
}

/// For each word of a question, whether the way to this page has accounted for it.
pub type Settled = Vec<bool>;

impl Question {
    pub fn new(text: &str) -> Self {
        let places = words::spans(text);
        let words: Vec<String> = places.iter().map(|place| fold(&text[place.clone()])).collect();
        let quotes = quoted_spans(text);
        let quoted: Vec<bool> =
            places.iter().map(|place| quotes.iter().any(|quote| quote.contains(&place.start))).collect();
        let has_capital =
            |at: usize| at > 0 && text[places[at].clone()].starts_with(char::is_uppercase) && words[at] != "i";
        let named: Vec<bool> = (0..words.len()).map(|at| quoted[at] || has_capital(at)).collect();
        let mut filler = vec![false; words.len()];
        for at in 0..words.len() {
            let length =
                words::starts("filler", &words[at..]).max(words::starts("the.list", &words[at..])).unwrap_or(0);
            (at..at + length).for_each(|word| filler[word] |= !named[word] || (words[word] == "the" && !quoted[word]));
        }
        let stems = words.iter().map(|word| words::stem(word)).collect();
        Self { text: text.to_owned(), places, words, stems, quoted, named, filler }
    }

    fn len(&self) -> usize {
        self.words.len()
    }

    /// The words as the asker wrote them.
    pub fn written(&self, span: &Span) -> &str {
        &self.text[self.places[span.start].start..self.places[span.end - 1].end]
    }

    /// Every run of words that are not yet `taken`, longest first.
    fn spans(&self, taken: &[bool]) -> Vec<Span> {
        let lengths = (1..=self.len().min(30)).rev();
        let all = lengths.flat_map(|length| (0..=self.len() - length).map(move |start| start..start + length));
        all.filter(|span| !taken[span.clone()].contains(&true)).collect()
    }

    /// The words that mean something and are not `taken`.
    pub fn left(&self, taken: &[bool]) -> Vec<usize> {
        (0..self.len()).filter(|&at| !taken[at] && !self.filler[at]).collect()
    }

    /// Whether it has a phrase of that group of words.txt.
    pub fn has(&self, group: &str) -> bool {
        (0..self.len()).any(|at| !self.named[at] && words::starts(group, &self.words[at..]).is_some())
    }

    /// Whether it asks how many.
    pub fn counts(&self) -> bool {
        let counts_from = |at: usize| {
            words::starts("count", &self.words[at..])
                .is_some_and(|length| self.words[at] != "number" || self.is_before_plural(at + length))
        };
        (0..self.len()).any(|at| !self.named[at] && counts_from(at))
    }

    /// "The number of open orders" counts. "The number of the order" and "the phone number of Misty Hills" do not.
    fn is_before_plural(&self, from: usize) -> bool {
        (from..self.len()).take(3).take_while(|&at| !self.filler[at]).any(|at| self.is_plural(at) && !self.named[at])
    }

    fn ends_with(&self, group: &str, end: usize) -> bool {
        (end.saturating_sub(3)..end).any(|start| words::is(group, &self.words[start..end]))
    }

    fn is_plural(&self, at: usize) -> bool {
        words::singular(&self.words[at]) != self.words[at]
    }

    /// Whether the word is part of what something is called, and so cannot be a property.
    pub fn is_name(&self, at: usize) -> bool {
        self.named[at] || self.words[at].contains(|c: char| c.is_ascii_digit())
    }

    /// Whether the word is like "ISBN", which may name a property though it has capitals.
    fn is_acronym(&self, at: usize) -> bool {
        let written = self.written(&(at..at + 1));
        !self.quoted[at] && written.len() > 1 && written.chars().all(|c| c.is_ascii_uppercase())
    }

    pub fn names_something(&self, settled: &[bool]) -> bool {
        self.left(settled).into_iter().any(|at| self.is_name(at))
    }

    fn is_cjk(&self, at: usize) -> bool {
        self.words[at].starts_with(is_cjk)
    }

    fn wants_yes_or_no(&self) -> bool {
        self.words.first().is_some_and(|first| words::is_word("auxiliary", first))
            || self.words.contains(&"whether".into())
    }

    /// A date's text in the form that is asked for: its year, or the text with the date that it stands for.
    fn dated(&self, text: &str, date: Option<Date>) -> String {
        match date {
            Some(date) if self.has("year") && text.contains(&date.year.to_string()) => date.year.to_string(),
            Some(date) if !text.contains(&date.to_string()) => format!("{text} ({date})"),
            _ => text.to_owned(),
        }
    }

    /// "This issue" is whatever the first page shows, so its words are settled there.
    pub fn settled_at_start(&self) -> Settled {
        let mut settled = vec![false; self.len()];
        for at in (0..self.len()).filter(|&at| !self.named[at]) {
            let Some(length) = words::starts("this", &self.words[at..]) else { continue };
            // "The current price" is asked for, and "the price of the current item" names its record.
            let is_object = at > 0 && ["of", "in", "on", "for", "to", "does"].contains(&self.words[at - 1].as_str());
            if self.words[at] == "the" && !is_object {
                continue;
            }
            let is_time = |next: &String| ["year", "month", "week", "quarter", "morning"].contains(&next.as_str());
            if self.words.get(at + length).is_some_and(|next| !is_time(next) && !self.filler[at + length]) {
                settled[at..=at + length].fill(true);
            }
        }
        settled
    }

    /// The name among the words left over, as one would search for it.
    pub fn name_in(&self, left: &[usize]) -> Option<Span> {
        let about = left.iter().position(|&at| self.ends_with("about", at + 1)).map(|cue| &left[cue + 1..]);
        let names: Vec<usize> =
            about.map_or_else(|| left.iter().copied().filter(|&at| self.is_name(at)).collect(), <[usize]>::to_vec);
        let mut span = *names.first()?..names.last()? + 1;
        while span.end < self.len() && self.named[span.end] {
            span.end += 1;
        }
        Some(span)
    }
}

#[cfg(test)]
mod tests;
