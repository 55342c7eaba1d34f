//! Finds "if …" and "unless …" in a goal, and the clauses that each one governs.
//!
//! A condition that cannot be read keeps its `Cue::Condition`, which makes the decider abstain before its first step.

use std::ops::Range;

use super::{Branch, Clause, Comparison};
use crate::language::{Cue, Shape, Tag, Text, Word};

#[derive(Debug, Clone)]
pub struct Condition {
    /// Its words, from the "if".
    pub span: Range<usize>,
    pub comparison: Comparison,
    /// The words of the steps that it governs.
    steps: Range<usize>,
    /// The words from "otherwise" to the end of that sentence.
    otherwise: Range<usize>,
}

fn opens(word: &Word) -> bool {
    word.has(Cue::Condition) && (word.means("if") || word.means("unless"))
}

fn is_otherwise(word: &Word) -> bool {
    word.has(Cue::Condition) && word.means("otherwise")
}

pub fn find(text: &Text) -> Vec<Condition> {
    let words = &text.words;
    let until = |from: usize, ends: &dyn Fn(&Word) -> bool| {
        let is_end = |word: &Word| word.shape == Shape::Stop || opens(word) || is_otherwise(word) || ends(word);
        (from..words.len()).find(|&id| is_end(&words[id])).unwrap_or(words.len())
    };
    let read = |at: usize| {
        let end = until(words[at].unit.end, &|word| word.shape == Shape::Pause || word.has(Cue::Then));
        let comparison = Comparison::read(text, words[at].unit.end..end).filter(|it| !it.subject.is_empty())?;
        let begins_step = |word: &Word| word.shape == Shape::Stop || word.has(Cue::Then);
        let following = end..until(end, &|_| false);
        let comes_first = words[..at].last().is_none_or(|word| begins_step(word) || word.has(Cue::And));
        let steps = if comes_first && !following.is_empty() {
            following
        } else {
            words[..at].iter().rposition(begins_step).map_or(0, |id| id + 1)..at
        };
        let next = (steps.end.max(end)..words.len()).find(|&id| !words[id].is_mark());
        let otherwise = next.filter(|&id| is_otherwise(&words[id]));
        let otherwise = otherwise.map_or(0..0, |id| id..until(words[id].unit.end, &|_| false));
        Some(Condition { span: at..end, comparison, steps, otherwise })
    };
    (0..words.len()).filter(|&at| opens(&words[at]) && words[at].unit.start == at).filter_map(read).collect()
}

impl Condition {
    /// The words that belong to no clause: the condition itself, and its "otherwise".
    pub fn gaps(&self, text: &Text) -> Vec<Range<usize>> {
        let otherwise = self.otherwise.clone().next().map(|id| text.words[id].unit.clone());
        [self.span.clone()].into_iter().chain(otherwise).collect()
    }
}

/// Gives each governed clause its branch, where it is certain which clauses those are.
pub fn attach(text: &mut Text, conditions: &[Condition], clauses: &mut [Clause]) {
    for (at, condition) in conditions.iter().enumerate() {
        let within = |words: &Range<usize>| -> Vec<usize> {
            (0..clauses.len()).filter(|&place| words.contains(&clauses[place].span.start)).collect()
        };
        let (steps, others) = (within(&condition.steps), within(&condition.otherwise));
        // In "tick A and click B if …", the condition may be about one step or both.
        let is_certain = steps.len() == 1 || steps.len() > 1 && condition.steps.start > condition.span.start;
        let is_plain_step = |place: &usize| {
            let clause = &clauses[*place];
            !clause.verb.is_empty() && !clause.negated && clause.branch.is_none()
        };
        if !is_certain
            || others.is_empty() != condition.otherwise.is_empty()
            || !steps.iter().chain(&others).all(is_plain_step)
        {
            continue;
        }
        let when = !text.words[condition.span.start].means("unless");
        for (places, when) in [(steps, when), (others, !when)] {
            places.into_iter().for_each(|place| clauses[place].branch = Some(Branch { condition: at, when }));
        }
        for gap in condition.gaps(text) {
            let marker = text.words[gap.start].unit.clone();
            text.words[marker].iter_mut().for_each(|word| word.tags = vec![Tag::Cue(Cue::Filler)]);
        }
    }
}
