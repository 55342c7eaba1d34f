//! Splits a clause into parts at "and" and commas, and each part into phrases at its links.

use super::{Part, Phrase};
use crate::language::{Act, Cue, Date, Relation, Shape, Text};

pub fn parts(text: &Text, ids: &[usize], verb: &[usize], act: Act) -> Vec<Part> {
    let mut parts = vec![Part::default()];
    let mut phrase = bare();
    let mut date_end = 0;
    for &id in ids {
        let word = &text.words[id];
        date_end = date_end.max(Date::at(&text.words[id..]).map_or(0, |(_, length)| id + length));
        let is_joint = (word.shape == Shape::Pause || word.has(Cue::And)) && id >= date_end;
        if verb.get(1..).is_some_and(|rest| rest.contains(&id))
            || word.has(Cue::Ending) && verb.last().is_some_and(|&verb| verb < id)
        {
            continue;
        }
        if verb.contains(&id) || word.shape == Shape::Stop {
            let follows_object = !phrase.words.is_empty() && word.shape == Shape::Cjk;
            close(&mut parts, &mut phrase);
            // Chinese puts the thing before "change to", and its new value after.
            if follows_object && act == Act::Set {
                phrase.link = Relation::To;
            }
        } else if is_joint {
            close(&mut parts, &mut phrase);
            // What stands before the verb, and the order that a sort is given, belong with the rest.
            let ends_a_value =
                |verb: usize| text.words[verb].shape == Shape::Cjk && id > 0 && text.words[id - 1].quote.is_some();
            if act != Act::Sort
                && verb.first().is_none_or(|&verb| verb < id || word.shape == Shape::Cjk || ends_a_value(verb))
            {
                parts.push(Part::default());
            }
        } else if phrase.link == Relation::As && phrase.words.is_empty() && word.link() == Some(Relation::In) {
            // The "in" of "mark it as in stock" is a part of the state.
            phrase.words.push(id);
        } else if let Some(link) = word.link().filter(|_| id >= date_end) {
            if id != word.unit.start {
                continue;
            }
            if word.has(Cue::Postposition) {
                if phrase.link == Relation::Object {
                    (phrase.link, phrase.marker) = (link, word.unit.clone().collect());
                }
                close(&mut parts, &mut phrase);
            } else {
                close(&mut parts, &mut phrase);
                (phrase.link, phrase.marker) = (link, word.unit.clone().collect());
            }
        } else if word.has(Cue::Path) && !phrase.words.is_empty() && ids.last() != Some(&id) {
            close(&mut parts, &mut phrase);
            parts.iter_mut().rev().take(1).for_each(|part| part.leads_on = true);
            parts.push(Part::default());
        } else {
            // In "to York tomorrow", the date is no part of the name before it.
            let begins_day =
                word.day().is_some() && phrase.words.last().is_some_and(|&last| text.words[last].day().is_none());
            let follows_name = phrase.words.iter().any(|&id| text.words[id].is_specific());
            if begins_day && follows_name && !word.proper && !matches!(act, Act::Type | Act::Enter | Act::Set) {
                close(&mut parts, &mut phrase);
                phrase.link = Relation::In;
            }
            phrase.words.push(id);
        }
    }
    close(&mut parts, &mut phrase);
    parts.retain(|part| !part.phrases.is_empty());
    join_qualifiers(parts)
}

fn bare() -> Phrase {
    Phrase { link: Relation::Object, marker: Vec::new(), words: Vec::new() }
}

fn close(parts: &mut [Part], phrase: &mut Phrase) {
    let phrase = std::mem::replace(phrase, bare());
    if let Some(part) = parts.last_mut().filter(|_| !phrase.words.is_empty()) {
        part.phrases.push(phrase);
    }
}

/// Joins "…, except A and B" and "… and ends with C" to the part that they go on describing.
fn join_qualifiers(parts: Vec<Part>) -> Vec<Part> {
    let mut joined: Vec<Part> = Vec::new();
    for mut part in parts {
        let excepting =
            joined.last().and_then(|last| last.phrases.last()).is_some_and(|last| last.link == Relation::Except);
        if excepting && part.phrases[0].link == Relation::Object {
            part.phrases[0].link = Relation::Except;
        }
        let qualifies = matches!(
            part.phrases[0].link,
            Relation::Except | Relation::Prefix | Relation::Suffix | Relation::Containing
        );
        match joined.last_mut() {
            Some(last) if qualifies => last.phrases.extend(part.phrases),
            _ => joined.push(part),
        }
    }
    joined
}
