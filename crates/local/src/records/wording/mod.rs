//! Rewrites the many ways to ask for a thing into the few that the grammar reads.

mod patterns;
mod remarks;
mod slots;

use std::ops::Range;

use crate::{
    goal::Goal,
    language::{Cue, Shape},
};

/// A rewritten goal may be rewritten further.
const MOST_REWRITES: usize = 6;
/// Matching tries every way to fill the slots, so its time grows steeply with a clause's length.
const MOST_WORDS: usize = 40;

/// Parses the goal in its plainest wording. `has_table`: the run has come to a table that can be sorted.
pub fn plainly(goal: &str, has_table: bool, parse: impl Fn(&str) -> Goal) -> Goal {
    let is_request = |remark: &str| rewritten(&parse(remark), has_table).is_some();
    let mut goal = parse(goal);
    for _ in 0..MOST_REWRITES {
        let Some(plainer) = remarks::resolved(&goal, is_request).or_else(|| rewritten(&goal, has_table)) else { break };
        let plainer = parse(&plainer);
        if conditions_of(&plainer) != conditions_of(&goal) {
            break;
        }
        goal = plainer;
    }
    goal
}

/// No rewriting may drop or alter these.
fn conditions_of(goal: &Goal) -> Vec<&str> {
    goal.conditions.iter().map(|condition| goal.written(condition.span.clone())).collect()
}

/// The goal with the first clause, or pair of clauses, that fits a pattern replaced.
fn rewritten(goal: &Goal, has_table: bool) -> Option<String> {
    let clauses = goal.clauses.iter().map(|clause| clause.span.clone());
    let pairs = goal.clauses.windows(2).map(|two| two[0].span.start..two[1].span.end);
    let spans = pairs.chain(clauses).flat_map(|span| [Some(span.clone()), after_its_place(goal, span)]).flatten();
    let mut spans = spans.flat_map(|span| with_fewer_fillers(goal, span));
    spans.find_map(|span| {
        let plainer = (2..=MOST_WORDS).contains(&span.len()).then(|| patterns::plainer(goal, &span, has_table))??;
        let (source, old) = (&goal.text.source, goal.written(span));
        let start = old.as_ptr().addr() - source.as_ptr().addr();
        Some(format!("{}{plainer}{}", &source[..start], &source[start + old.len()..]))
    })
}

/// What follows "In the settings,".
fn after_its_place(goal: &Goal, span: Range<usize>) -> Option<Range<usize>> {
    goal.word(span.start).link()?;
    Some(span.clone().find(|&id| goal.word(id).shape == Shape::Pause && goal.word(id).quote.is_none())? + 1..span.end)
}

/// The span with and without its closing "please", and with ever less of its opening "can you".
fn with_fewer_fillers(goal: &Goal, span: Range<usize>) -> Vec<Range<usize>> {
    let is_filler = |id: &usize| goal.word(*id).has(Cue::Filler);
    let opening = span.clone().take_while(is_filler).count();
    let closing = span.clone().rev().take_while(|id| is_filler(id) && goal.word(*id).means("courtesy")).count();
    let mut ends = vec![span.end - closing, span.end];
    ends.dedup();
    (span.start..=span.start + opening).flat_map(|start| ends.iter().map(move |&end| start..end)).collect()
}
