//! "Under £50", "at least 3" and "between 5 and 9": words that make a limit of the number after them.

use crate::language::{Cue, Link, Shape, Tag, Text, Word};

pub fn mark(text: &mut Text) {
    let mut in_range = false;
    for at in 1..text.words.len() {
        let words = &text.words;
        let is_amount =
            words[at..].iter().find(|word| !word.means("currency")).is_some_and(|word| word.shape == Shape::Number);
        let last = &words[at - 1];
        if !is_amount || last.quote.is_some() || last.shape != Shape::Letters || last.proper {
            continue;
        }
        // "Max 50" may name its field, and so stays as it is.
        let says = |word: &Word, side: &str| word.means(side) && !word.means("max") && !word.means("min");
        let (side, link) = match last {
            _ if in_range && last.has(Cue::And) => ("and", Link::Most),
            _ if says(last, "most") => ("most", Link::Most),
            _ if says(last, "least") => ("least", Link::Least),
            _ => continue,
        };
        in_range = last.means("between");
        let length = words[..at].iter().rev().take_while(|word| word.means(side)).count().max(1);
        for word in &mut text.words[at - length..at] {
            (word.unit, word.tags) = (at - length..at, vec![Tag::Link(link)]);
        }
    }
}
