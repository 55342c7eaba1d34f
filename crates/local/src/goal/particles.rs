//! Joins a German verb with the particle that ends its clause: "schalte … aus" is looked up as "schalte aus".

use crate::language::{Cue, Language, Tag, Text, Word, tags_of};

pub fn join(text: &mut Text) {
    let mut verb = 0..0;
    for at in 0..text.words.len() {
        let word = &text.words[at];
        if word.verb().is_some() {
            verb = word.unit.clone();
            continue;
        }
        let ends_clause = |next: &Word| next.is_mark() || next.has(Cue::And) || next.has(Cue::Then);
        if verb.is_empty() || word.quote.is_some() || !text.words.get(at + 1).is_none_or(ends_clause) {
            continue;
        }
        let phrase = [&text.words[verb.clone()], &text.words[at..=at]].concat();
        if let Some(tags) = tags_of(&phrase, Language::German) {
            text.words[verb.clone()].iter_mut().for_each(|word| word.tags.clone_from(&tags));
            text.words[at].tags = vec![Tag::Cue(Cue::Filler), Tag::Sign("trailing")];
        }
    }
}
