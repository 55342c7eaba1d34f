//! Marks the words that stand in quotations.

use crate::language::{Shape, Text, Word};

const PAIRS: [(char, char); 8] =
    [('"', '"'), ('“', '”'), ('「', '」'), ('『', '』'), ('«', '»'), ('‘', '’'), ('\'', '\''), ('`', '`')];

/// The goal's words without the quotation marks.
pub fn words_of(goal: &str) -> Vec<Word> {
    let all = Text::split(goal);
    let mark = |word: &Word| goal[word.at.clone()].chars().next();
    let mut words: Vec<Word> = Vec::with_capacity(all.len());
    let mut at = 0;
    while let Some(word) = all.get(at) {
        let touches_letters = |id: usize, other: usize| {
            all.get(id).is_some_and(|w| w.glued) && all.get(other).is_some_and(|w| w.shape == Shape::Letters)
        };
        let pair = PAIRS.iter().find(|(open, _)| mark(word) == Some(*open));
        // An apostrophe touches a letter on the side where a quotation mark has none.
        let end = pair.and_then(|&(_, close)| {
            let single = matches!(close, '\'' | '’');
            if single && at > 0 && touches_letters(at, at - 1) {
                return None;
            }
            (at + 1..all.len())
                .find(|&id| mark(&all[id]) == Some(close) && !(single && touches_letters(id + 1, id + 1)))
        });
        let Some(end) = end else {
            words.push(word.clone());
            at += 1;
            continue;
        };
        let quote = word.at.end..all[end].at.start;
        for (place, inner) in all[at + 1..end].iter().enumerate() {
            let shape = if inner.is_mark() { Shape::Symbol } else { inner.shape };
            words.push(Word { quote: Some(quote.clone()), shape, glued: inner.glued && place > 0, ..inner.clone() });
        }
        at = end + 1;
    }
    words
}
