//! Marks the words that stand in quotations.

use jev_cu_core::run::quotations;

use crate::language::{Shape, Text, Word};

/// The goal's words without the quotation marks.
pub fn words_of(goal: &str) -> Vec<Word> {
    let mut words = Text::split(goal);
    for quotation in quotations(goal) {
        let start = quotation.as_ptr().addr() - goal.as_ptr().addr();
        let quote = start..start + quotation.len();
        let first = words.partition_point(|word| word.at.start < quote.start);
        let end = words.partition_point(|word| word.at.start < quote.end);
        for (place, word) in words[first..end].iter_mut().enumerate() {
            word.shape = if word.is_mark() { Shape::Symbol } else { word.shape };
            word.glued &= place > 0;
            word.quote = Some(quote.clone());
        }
        for mark in [Some(end), first.checked_sub(1)].into_iter().flatten() {
            if words.get(mark).is_some_and(Word::is_mark) {
                words.remove(mark);
            }
        }
    }
    words
}
