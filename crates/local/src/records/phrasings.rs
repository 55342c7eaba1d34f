//! Rewrites the many ways to ask for a thing into the few that the grammar reads.

use std::ops::Range;

use super::name::is_plural;
use crate::{
    goal::Goal,
    language::{Cue, Shape, Word},
};

const PHRASINGS: &str = include_str!("../../data/phrasings-en.txt");
/// A rewritten goal may fit a further line.
const MOST_REWRITES: usize = 4;
/// Matching tries every way to fill the slots, so its time grows steeply with a clause's length.
const MOST_WORDS: usize = 40;

type Slots = Vec<(&'static str, Range<usize>)>;

/// Parses the goal in its plainest wording. `has_table`: the run has come to a table that can be sorted.
pub fn plainly(goal: &str, has_table: bool, parse: impl Fn(&str) -> Goal) -> Goal {
    let mut goal = parse(goal);
    for _ in 0..MOST_REWRITES {
        let Some(plainer) = rewritten(&goal, has_table) else { break };
        goal = parse(&plainer);
    }
    goal
}

/// The goal with the first clause, or pair of clauses, that fits a line replaced.
fn rewritten(goal: &Goal, has_table: bool) -> Option<String> {
    let spans = goal.clauses.iter().map(|clause| clause.span.clone());
    let pairs = goal.clauses.windows(2).map(|two| two[0].span.start..two[1].span.end);
    let with_fewer_fillers = |span: Range<usize>| {
        let fillers = span.clone().take_while(|&id| goal.word(id).has(Cue::Filler)).count();
        (0..=fillers).map(move |skipped| span.start + skipped..span.end)
    };
    pairs.chain(spans).flat_map(with_fewer_fillers).filter(|span| (2..=MOST_WORDS).contains(&span.len())).find_map(
        |span| {
            let plainer = plainer(goal, &span, has_table)?;
            let (source, old) = (&goal.text.source, goal.written(span));
            let start = old.as_ptr().addr() - source.as_ptr().addr();
            Some(format!("{}{plainer}{}", &source[..start], &source[start + old.len()..]))
        },
    )
}

fn plainer(goal: &Goal, span: &Range<usize>, has_table: bool) -> Option<String> {
    let joint = goal.clauses.iter().map(|clause| clause.span.end).find(|&end| span.start < end && end < span.end);
    let may_join = |pattern: &str| {
        let joints =
            |at: usize| if goal.word(at).is_mark() { [" ,|"].as_slice() } else { &[" to see ", " and|", " to find|"] };
        joint.is_none_or(|at| joints(at).iter().any(|it| pattern.contains(it)))
    };
    let lines = PHRASINGS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" => "));
    let lines = lines.filter_map(|(pattern, plain)| match pattern.strip_prefix("table: ") {
        Some(pattern) => has_table.then_some((pattern, plain)),
        None => Some((pattern, plain)),
    });
    lines.filter(|(pattern, _)| may_join(pattern)).find_map(|(pattern, plain)| {
        let slots = fill(&goal.text.words, &pattern.split(' ').collect::<Vec<_>>(), span.clone())?;
        let part = |token: &str| match slots.iter().find(|(name, _)| *name == token) {
            Some((_, ids)) => wording(goal, ids.clone()),
            None => token.to_owned(),
        };
        Some(plain.split(' ').map(part).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    })
}

/// The words of each slot, if the pattern takes up exactly the span. A slot takes as few words as it can.
fn fill(words: &[Word], pattern: &[&'static str], span: Range<usize>) -> Option<Slots> {
    let Some((&token, rest)) = pattern.split_first() else { return span.is_empty().then(Vec::new) };
    if token.starts_with('{') {
        let is_inside = |end: usize| {
            let [last, next] = words
                .get(end.max(1) - 1..=end)
                .and_then(|it| it.first_chunk())
                .filter(|_| end > span.start && end < span.end)?;
            let goes_on = token == "{name}"
                && last.quote.is_none()
                && (next.proper
                    || next.glued
                        && !next.has(Cue::Owner)
                        && !matches!(next.shape, Shape::Pause | Shape::Stop)
                        && next.text != ":");
            Some(goes_on || last.quote.is_some() && last.quote == next.quote)
        };
        let ends = (span.start..=span.end).filter(|&end| is_inside(end) != Some(true));
        return ends.filter(|&end| suits(token, &words[span.start..end])).find_map(|end| {
            let mut slots = fill(words, rest, end..span.end)?;
            slots.push((token, span.start..end));
            Some(slots)
        });
    }
    let is_said =
        |word: &Word| word.quote.is_none() && token.trim_end_matches('?').split('|').any(|it| it == word.text);
    let said = words[span.clone()].first().filter(|word| is_said(word));
    let taken = said.and_then(|_| fill(words, rest, span.start + 1..span.end));
    taken.or_else(|| token.ends_with('?').then(|| fill(words, rest, span)).flatten())
}

fn suits(slot: &str, words: &[Word]) -> bool {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return slot == "{rest}" };
    let is_plain = |word: &Word| word.shape == Shape::Letters && word.quote.is_none() && word.link().is_none();
    let is_name = |word: &Word| word.proper || word.quote.is_some() || word.shape == Shape::Number || word.glued;
    match slot {
        "{number}" => last.shape == Shape::Number && words[..words.len() - 1].iter().all(|it| it.means("currency")),
        "{name}" => words.iter().all(is_name),
        "{value}" => is_name(first),
        "{noun}" => {
            words.len() <= 3 && words.iter().all(|word| is_plain(word) && (!word.proper || word.means("acronym")))
        }
        "{nouns}" => words.len() <= 4 && words.iter().all(is_plain) && is_plural(last),
        "{state}" => words.len() == 1 && is_plain(first) && (first.text.ends_with("ed") || first.means("flag")),
        "{kinded}" => {
            words.len() > 1 && is_plain(last) && !is_plural(last) && words.iter().all(|it| it.link().is_none())
        }
        "{kind}" => words.len() == 1 && is_plain(first) && first.means("record"),
        "{word}" => words.len() == 1 && is_plain(first),
        "{one}" => suits("{word}", words) && !is_plural(first),
        "{field}" => suits("{noun}", words) && !["generic", "account", "profile"].iter().any(|it| last.means(it)),
        "{verb}" => words.len() <= 3 && words.iter().all(|word| word.unit == first.unit) && first.verb().is_some(),
        "{subject}" => {
            first.verb().is_none_or(|_| first.means("record"))
                && !(first.means("question")
                    || first.has(Cue::Condition)
                    || (first.has(Cue::It) || first.means("this")) && words.len() == 1)
        }
        _ => true,
    }
}

/// The capital that only opened the sentence would make a name of its word elsewhere.
fn wording(goal: &Goal, ids: Range<usize>) -> String {
    let mut text = goal.written(ids.clone()).to_owned();
    let is_common = match &goal.text.words[ids] {
        [first, ..] if first.proper || first.quote.is_some() => false,
        [first, next, ..] if first.tags.is_empty() => next.shape == Shape::Letters && !next.proper,
        words => words.first().is_some_and(|first| !first.tags.is_empty()),
    };
    if is_common && let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    text
}
