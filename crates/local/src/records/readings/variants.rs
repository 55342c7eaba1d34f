//! Further readings that come of dividing an intent's nouns in another way.

use crate::{
    goal::Goal,
    language::{Cue, Shape},
    records::{
        intent::{Aim, Intent, Record},
        name::{Name, is_plural},
    },
};

pub fn with_place_kinds(goal: &Goal, intent: Intent) -> Intent {
    let is_noun = |id: &usize| {
        let word = goal.text.words.get(*id);
        word.is_some_and(|word| word.weight() > 0.0 && !word.is_specific() && word.shape == Shape::Letters)
    };
    let beside = |place: &Name| [place.ids.last()? + 1, place.ids.first()?.checked_sub(1)?].into_iter().find(is_noun);
    let place_kinds = intent.places.iter().filter_map(beside).map(|id| Name::of(goal, &[id])).collect();
    Intent { place_kinds, ..intent }
}

/// With a noun that the lists lack, "the night shift" may be a shift called "night", and "the Night watch" all name.
pub fn divided_otherwise(goal: &Goal, intent: &Intent) -> Option<Intent> {
    let ([record], [noun]) = (intent.records.as_slice(), intent.kind.words.as_slice()) else { return None };
    let (kind, name) = (*intent.kind.ids.first()?, &record.name.ids);
    // "The domain list" may list domains.
    if noun.text == "list" && record.name.words.len() == 1 && !record.name.is_specific() && intent.verb.means("exports")
    {
        return Some(Intent { kind: record.name.clone(), records: Vec::new(), ..intent.clone() });
    }
    // In "the label question", either noun may be the name.
    if let [other] = record.name.words.as_slice()
        && other.means("record")
        && (noun.means("record") && !noun.is_kind() || noun.means("site") && other.means("container"))
        && !other.is_specific()
        && !is_plural(other)
    {
        let records = vec![Record { name: intent.kind.clone(), described: false }];
        return Some(Intent { kind: record.name.clone(), records, ..intent.clone() });
    }

    // With no article, even a known noun may be a part of the name.
    let is_bare = name.first()?.checked_sub(1).is_some_and(|id| !goal.word(id).has(Cue::The)) && name.last()? < &kind;
    ((is_bare || noun.text.ends_with("ing") || !noun.means("record") && noun.kind().is_none())
        && !record.name.is_quoted())
    .then_some(())?;
    let (kind, name) = match (*name.first()?, *name.last()?) {
        (first, last) if kind + 1 == first && !record.name.is_specific() && last - first < 2 => {
            (Name::of(goal, &[last]), Name::of(goal, &[kind, last - 1]))
        }
        (first, last) if last + 1 == kind && goal.word(first).proper => {
            (Name::default(), Name::of(goal, &[first, kind]))
        }
        _ => return None,
    };
    Some(Intent { kind, records: vec![Record { name, described: false }], ..intent.clone() })
}

/// In "the default work queue", the name may be the first word and the kind the other two.
pub fn with_longer_kind(intent: &Intent) -> Option<Intent> {
    let ([record], &[first]) = (&intent.records[..], &intent.kind.ids[..]) else { return None };
    let is_unknown =
        !intent.kind.means("record") && !record.name.is_specific() && record.name.ids == [first + 1, first + 2];
    let records = vec![Record { name: intent.kind.clone(), described: false }];
    is_unknown.then(|| Intent { kind: record.name.clone(), records, ..intent.clone() })
}

/// In "the Mobile smoke test plan", the kind may begin one word earlier.
pub fn with_shorter_name(goal: &Goal, intent: &Intent) -> Option<Intent> {
    let ([record], &[noun]) = (&intent.records[..], &intent.kind.ids[..]) else { return None };
    let (&last, name) = record.name.ids.split_last().filter(|(last, name)| **last + 1 == noun && !name.is_empty())?;
    let word = goal.word(last);
    (goal.word(name[0]).proper && !word.is_specific() && !word.glued && word.shape == Shape::Letters).then(|| Intent {
        kind: Name::of(goal, &[last, noun]),
        records: vec![Record { name: Name::of(goal, name), described: false }],
        ..intent.clone()
    })
}

/// "In my profile" or "the site's" names no kind of record. It says whose setting is meant, wherever the site keeps those.
pub fn as_own_setting(intent: &Intent) -> Option<Intent> {
    let is_unnamed = intent.aim == Aim::Set && intent.records.is_empty() && !intent.kind.is_empty();
    let is_whole = intent.kind.words.iter().all(|word| intent.is_mine && word.means("own_page") || word.means("site"));
    // "The contact details" is one page of the settings.
    let is_page =
        !is_whole && intent.kind.words.len() > 1 && intent.kind.head().is_some_and(|word| word.means("own_page"));
    let places = intent.places.iter().chain(is_page.then_some(&intent.kind)).cloned().collect();
    (is_unnamed && (is_whole || is_page)).then(|| Intent { kind: Name::default(), places, ..intent.clone() })
}
