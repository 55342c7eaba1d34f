//! "Under £50", "at least 3" and "between 5 and 9": words that make a limit of the number after them.

use crate::language::{Cue, Relation, Shape, Tag, Text, Word};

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
            _ if in_range && last.has(Cue::And) => ("and", Relation::Most),
            _ if says(last, "most") => ("most", Relation::Most),
            _ if says(last, "least") => ("least", Relation::Least),
            _ => continue,
        };
        in_range = last.means("between");
        let length = words[..at].iter().rev().take_while(|word| word.means(side)).count().max(1);
        for word in &mut text.words[at - length..at] {
            word.unit = at - length..at;
            word.tags.retain(|tag| *tag == Tag::Sign("inclusive"));
            word.tags.push(Tag::Relation(link));
        }
    }
}
