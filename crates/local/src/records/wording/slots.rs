//! What each slot of a pattern takes, and how its words are written in the plain wording.

use std::ops::Range;

use super::patterns::leads;
use crate::{
    goal::Goal,
    language::{Cue, Shape, Word},
    records::name::is_plural,
};

/// Whether the second word belongs with the first, so that the slot may not end between them.
pub fn goes_on(slot: &str, words: &[Word]) -> bool {
    let [last, next, ..] = words else { return false };
    let is_attached =
        next.glued && !next.has(Cue::Owner) && !matches!(next.shape, Shape::Pause | Shape::Stop) && next.text != ":";
    let is_hyphened = is_attached && (last.text == "-" || next.text == "-");
    let is_of_name = last.quote.is_none() && (next.proper || is_attached);
    is_hyphened || slot == "{name}" && is_of_name || last.quote.is_some() && last.quote == next.quote
}

/// A capital, a figure, a quotation, or an identifier such as `eu-west`.
pub fn begins_a_name(words: &[Word]) -> bool {
    let is_joined = matches!(words, [_, joint, next, ..] if joint.text == "-" && joint.glued && next.glued);
    words.first().is_some_and(|word| word.is_specific() || is_joined && word.shape == Shape::Letters)
}

fn is_of_a_noun_phrase(word: &Word) -> bool {
    word.is_specific() || leads("<finite>", std::slice::from_ref(word)).is_none() && word.text != "to"
}

/// The slot's words as the plain wording has them.
pub fn plain(goal: &Goal, slot: &str, ids: Range<usize>) -> String {
    let verb = (slot == "{deed}").then(|| goal.word(ids.start).base_verb()).flatten();
    verb.map_or_else(|| wording(goal, ids), str::to_owned)
}

pub fn suits(slot: &str, words: &[Word]) -> bool {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return slot == "{rest}" };
    let is_plain = |word: &Word| word.shape == Shape::Letters && word.quote.is_none() && word.link().is_none();
    let is_name = |word: &Word| word.proper || word.quote.is_some() || word.shape == Shape::Number || word.glued;
    match slot {
        "{number}" => last.shape == Shape::Number && words[..words.len() - 1].iter().all(|it| it.means("currency")),
        "{name}" => words[1..].iter().all(is_name) && (is_name(first) || begins_a_name(words)),
        "{value}" => is_name(first) || begins_a_name(words),
        "{noun}" => {
            let is_common = |word: &Word| {
                is_plain(word) && (!word.proper || word.means("acronym")) || word.unit.len() > 1 && word.is_mark()
            };
            words.iter().filter(|word| !word.glued).count() <= 3 && words.iter().all(is_common)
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
        "{deed}" => words.len() == 1 && first.base_verb().is_some(),
        "{thing}" => suits("{subject}", words) && words.iter().all(is_of_a_noun_phrase),
        "{named}" => suits("{thing}", words) && (0..words.len()).any(|at| begins_a_name(&words[at..])),
        "{label}" => words.len() <= 4 && words.iter().all(is_plain),
        "{subject}" => {
            first.verb().is_none_or(|_| first.means("record") && words.get(1).is_none_or(|it| it.weight() > 0.0))
                && !(first.means("question")
                    || leads("<speaker>", words).is_some()
                    || first.has(Cue::Condition)
                    || (first.has(Cue::It) || first.means("this")) && words.len() == 1)
        }
        _ => true,
    }
}

/// The capital that only opened the sentence would make a name of its word elsewhere.
pub fn wording(goal: &Goal, ids: Range<usize>) -> String {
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
