//! How far some words of a goal and a text on the screen say the same.

use super::{
    lexicon::{Cue, Tag, derives},
    literal::{Date, clock_time},
    text::{Shape, Text, Word},
};

#[derive(Debug, Clone, Default)]
pub struct Overlap {
    /// The goal's words that the text accounts for.
    pub covered: Vec<usize>,
    /// The share of the text that the goal accounts for.
    pub precision: f32,
    /// 1 when the words are the very same, less for other forms and synonyms.
    pub closeness: f32,
    /// The whole text stands in the goal, word for word.
    pub verbatim: bool,
    /// The text's words that the goal does not account for.
    pub extra: Vec<usize>,
}

/// From 1 for the same word to 0 for an unrelated one.
pub fn likeness(a: &Word, b: &Word) -> f32 {
    // "Log in" and "log out" must not match by the word that they share.
    let is_set_phrase = |word: &Word| {
        word.unit.len() > 1 && word.shape != Shape::Cjk && word.tags.iter().any(|tag| matches!(tag, Tag::Same(_)))
    };
    if is_set_phrase(a)
        && is_set_phrase(b)
        && !a.tags.iter().any(|tag| matches!(tag, Tag::Same(_)) && b.tags.contains(tag))
    {
        return 0.0;
    }
    if a.text == b.text {
        return 1.0;
    }
    // The stemmer leaves the "s" of "taxis" and "menus", since it cannot tell them from "basis" and "status".
    let is_plural_of = |many: &Word, one: &Word| one.text.len() > 3 && many.text.strip_suffix('s') == Some(&one.text);
    if a.stem == b.stem || is_plural_of(a, b) || is_plural_of(b, a) {
        return 0.93;
    }
    let names_a_thing = |tag: &&Tag| matches!(tag, Tag::Same(_) | Tag::Month(_) | Tag::Ordinal(_));
    if a.tags.iter().filter(names_a_thing).any(|tag| b.tags.contains(tag)) {
        return 0.82;
    }
    let value = |word: &Word| {
        word.number().or(word.ordinal().filter(|_| word.text.starts_with(char::is_numeric)).map(f64::from))
    };
    if a.month().is_none() && b.month().is_none() && value(a).is_some_and(|number| value(b) == Some(number)) {
        return 0.9;
    }
    let (short, long) = if a.stem.len() < b.stem.len() { (a, b) } else { (b, a) };
    let is_doer = short.stem.strip_suffix('y').is_some_and(|root| long.stem.strip_suffix("ier") == Some(root));
    if short.stem.len() > 3 && (is_doer || long.stem.strip_prefix(&short.stem).is_some_and(derives)) {
        0.8
    } else {
        0.0
    }
}

/// Compares the words `ids` of `goal` with `text`.
pub fn overlap(goal: &Text, ids: &[usize], text: &Text) -> Overlap {
    if let Some(same) = same_time(goal, ids, text).or_else(|| same_day(goal, ids, text)) {
        return same;
    }
    let mut found = Overlap::default();
    let mut best = vec![0.0_f32; text.words.len()];
    let mut closeness = 0.0;
    for &id in ids.iter().filter(|&&id| goal.words[id].weight() > 0.0 || goal.words[id].has(Cue::All)) {
        let mut closest = 0.0_f32;
        for (at, best) in best.iter_mut().enumerate() {
            let alike = likeness_in_place(goal, id, text, at);
            *best = best.max(alike);
            closest = closest.max(alike);
        }
        if closest > 0.0 {
            found.covered.push(id);
            closeness += closest * (0.6 + 0.4 * share_of_senses(&goal.words[id], text));
        }
    }
    if found.covered.is_empty() {
        return compound(goal, ids, text).unwrap_or(found);
    }
    found.closeness = closeness / found.covered.len() as f32;
    if let Some(run) = verbatim_run(goal, &found.covered, text) {
        found.covered.extend(run);
        found.covered.sort_unstable();
        found.covered.dedup();
        (found.precision, found.verbatim) = (1.0, true);
        return found;
    }
    let (mut matched, mut total, mut aside) = (0.0, 0.0, false);
    for (at, word) in text.words.iter().enumerate() {
        // A goal seldom repeats a price or what stands in brackets, so those do not count against the match.
        aside = (aside || word.text == "(") && word.text != ")";
        if best[at] > 0.0 {
            matched += word.weight().max(0.1);
            total += word.weight().max(0.1);
        } else if !aside && !word.is_mark() && !is_price(text, at) {
            total += word.weight();
            found.extra.push(at);
        }
    }
    found.precision = matched / total;
    found
}

/// Matches "tomorrow" with a text that gives that date.
fn same_day(goal: &Text, ids: &[usize], text: &Text) -> Option<Overlap> {
    let day = ids.iter().find_map(|&id| goal.words[id].day())?;
    Date::within(text).filter(|shown| !shown.ambiguous && shown.agrees_with(day) && text.words.len() <= 7)?;
    let covered = ids.iter().copied().filter(|&id| goal.words[id].day() == Some(day)).collect();
    Some(Overlap { covered, precision: 1.0, closeness: 1.0, ..Overlap::default() })
}

/// Matches the ways to write one time, such as "2pm", "14:00" and "2:00 PM".
fn same_time(goal: &Text, ids: &[usize], text: &Text) -> Option<Overlap> {
    let (time, _) = clock_time(&text.words).filter(|(_, length)| *length == text.words.len())?;
    let said = |&id: &usize| {
        clock_time(&goal.words[id..]).filter(|(said, _)| *said == time).map(|(_, length)| id..id + length)
    };
    let covered = ids.iter().find_map(said)?.collect();
    Some(Overlap { covered, precision: 1.0, closeness: 1.0, verbatim: true, extra: Vec::new() })
}

fn is_price(text: &Text, at: usize) -> bool {
    text.words[at].shape == Shape::Number
        && at > 0
        && text.words[at - 1].is_mark()
        && text.words[at - 1].means("currency")
}

/// One CJK word may say two things, as 来月 says "next" and "month". A text with both is the closer one.
fn share_of_senses(word: &Word, text: &Text) -> f32 {
    let senses = || word.tags.iter().filter(|tag| matches!(tag, Tag::Same(_)));
    if word.shape != Shape::Cjk || senses().count() < 2 || text.words.iter().any(|other| other.text == word.text) {
        return 1.0;
    }
    senses().filter(|tag| text.words.iter().any(|other| other.tags.contains(tag))).count() as f32
        / senses().count() as f32
}

/// One CJK character says little: it counts beside a neighbour that matches too, or where it stands alone.
fn likeness_in_place(goal: &Text, id: usize, text: &Text, at: usize) -> f32 {
    let (a, b) = (&goal.words[id], &text.words[at]);
    if a.shape != Shape::Cjk || a.text != b.text {
        return likeness(a, b);
    }
    let neighbours = |step: isize| {
        let (a, b) = (goal.words.get(id.checked_add_signed(step)?)?, text.words.get(at.checked_add_signed(step)?)?);
        Some(a.text == b.text && !a.is_mark())
    };
    if text.words.len() == 1 || neighbours(-1) == Some(true) || neighbours(1) == Some(true) {
        return 1.0;
    }
    if a.tags.iter().any(|tag| matches!(tag, Tag::Same(_)) && b.tags.contains(tag)) { 0.82 } else { 0.0 }
}

/// Where the goal repeats the text around one of the `anchors`. It may reach beyond the words that were
/// compared, as "Terms and Conditions" does.
fn verbatim_run(goal: &Text, anchors: &[usize], text: &Text) -> Option<Vec<usize>> {
    let only_marks = text.words.iter().all(Word::is_mark);
    let counts = |word: &Word| only_marks || !word.is_mark();
    let wanted: Vec<&Word> = text.words.iter().filter(|word| counts(word)).collect();
    let lead = wanted.iter().take_while(|word| word.weight() == 0.0).count();
    anchors.iter().flat_map(|&anchor| anchor.saturating_sub(lead)..=anchor).find_map(|start| {
        let run = (start..goal.words.len()).filter(|&id| counts(&goal.words[id])).take(wanted.len());
        let same = run.clone().zip(&wanted).take_while(|(id, word)| goal.words[*id].text == word.text).count();
        (same == wanted.len() && run.clone().any(|id| anchors.contains(&id))).then(|| run.collect())
    })
}

/// Matches words that differ only in where they are divided, such as "Wi-Fi" and "wifi".
fn compound(goal: &Text, ids: &[usize], text: &Text) -> Option<Overlap> {
    let letters = |word: &&Word| word.shape == Shape::Letters;
    if text.words.len() > 3 || !text.words.iter().all(|word| word.shape == Shape::Letters || word.is_mark()) {
        return None;
    }
    let joined: String = text.words.iter().filter(letters).map(|word| word.text.as_str()).collect();
    ids.iter().filter(|&&id| goal.words[id].weight() > 0.0 && joined.starts_with(&goal.words[id].text)).find_map(
        |&start| {
            let (mut rest, mut covered) = (joined.as_str(), Vec::new());
            for id in (start..goal.words.len()).filter(|&id| !goal.words[id].is_mark()) {
                rest = rest.strip_prefix(&goal.words[id].text)?;
                covered.push(id);
                if rest.is_empty() {
                    return Some(Overlap { covered, precision: 1.0, closeness: 0.95, ..Overlap::default() });
                }
            }
            None
        },
    )
}
