//! Reads the noun phrases of a clause: records with their kinds, and fields with their values.

use super::{
    intent::{Record, Setting, Way},
    name::{Name, is_plural},
};
use crate::{
    goal::{Clause, Goal},
    language::{Act, Cue, Relation, Shape, Word},
};

/// A stretch of a clause, with the preposition before it.
#[derive(Debug, Clone)]
pub struct Chunk {
    pub link: Relation,
    pub marker: Vec<usize>,
    pub ids: Vec<usize>,
    /// An "and" or a comma comes before it.
    pub joined: bool,
}

impl Chunk {
    pub fn extend_to(&mut self, other: &Chunk) {
        self.ids = (self.ids[0]..=other.ids[other.ids.len() - 1]).collect();
    }
}

pub fn chunks(goal: &Goal, clause: &Clause) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::new();
    for (place, part) in clause.parts.iter().enumerate() {
        for (at, phrase) in part.phrases.iter().enumerate() {
            let (link, marker) = (phrase.link, phrase.marker.clone());
            let mut chunk = Chunk { link, marker, ids: phrase.words.clone(), joined: place > 0 && at == 0 };
            while chunk.ids.last().is_some_and(|&id| goal.word(id).means("courtesy") && goal.word(id).has(Cue::Filler))
            {
                chunk.ids.pop();
            }
            if chunk.ids.iter().all(|&id| goal.word(id).has(Cue::Filler))
                && (link == Relation::Object || chunk.ids.is_empty())
            {
                continue;
            }
            // "Where" begins a description, as "with" does.
            let such = chunk.ids.iter().position(|&id| goal.word(id).means("such") && !goal.word(id).is_specific());
            // So does the "due" of "Rent due Friday".
            let begins_date = |at: &usize| {
                let (word, next) = (goal.word(chunk.ids[*at]), chunk.ids.get(at + 1).map(|&id| goal.word(id)));
                word.means("due")
                    && word.quote.is_none()
                    && next.is_none_or(is_literal)
                    && goal.word(chunk.ids[at - 1]).weight() > 0.0
            };
            let due =
                || (1..chunk.ids.len()).find(begins_date).filter(|_| clause.act != Act::Set && clause.act != Act::Sort);
            // So does the "owned" of `a team "Sales" owned by Ada`.
            let is_participle = |at: &usize| {
                let (word, next) = (goal.word(chunk.ids[*at]), goal.text.words.get(chunk.ids[*at] + 1));
                !word.is_specific()
                    && (word.text.ends_with("ed") || word.means("teacher") || word.means("author"))
                    && goal.word(chunk.ids[at - 1]).is_specific()
                    && next.is_some_and(|it| matches!(it.link(), Some(Relation::By | Relation::To)))
            };
            let adds = clause.verb.iter().any(|&id| goal.word(id).means("add") || goal.word(id).means("founds"));
            let participle = || (1..chunk.ids.len()).next_back().filter(|_| adds).filter(is_participle);
            let assigned = || {
                (1..chunk.ids.len()).find(|&at| {
                    adds && goal.word(chunk.ids[at]).text == "assigned" && !goal.word(chunk.ids[at]).is_specific()
                })
            };
            let rest = such
                .filter(|&at| at > 0)
                .or_else(due)
                .or_else(participle)
                .or_else(assigned)
                .map(|at| chunk.ids.split_off(at));
            match chunks.last_mut() {
                Some(last) if continues_a_name(goal, clause, last, &chunk) => last.extend_to(&chunk),
                _ => chunks.push(chunk),
            }
            let ids: Vec<usize> = rest.into_iter().flatten().skip_while(|&id| goal.word(id).means("such")).collect();
            if !ids.is_empty() {
                chunks.push(Chunk { link: Relation::With, marker: Vec::new(), ids, joined: false });
            }
        }
    }
    let mut chunks: Vec<Chunk> =
        chunks.into_iter().flat_map(|chunk| owner_last(goal, chunk)).filter(|chunk| !chunk.ids.is_empty()).collect();
    // In "find Jazz and delete it", the first clause's words stand for the pronoun.
    let is_pronoun = |chunk: &Chunk| {
        goal.word(chunk.ids[0]).has(Cue::It)
            && chunk.ids[1..].iter().all(|&id| goal.word(id).is_kind() || goal.word(id).means("generic"))
    };
    if let Some(at) =
        chunks.iter().position(|chunk| chunk.ids[0] < clause.span.start).filter(|_| is_pronoun(&chunks[0]))
    {
        let mut subject = chunks.split_off(at);
        subject[0].link = chunks[0].link;
        chunks.splice(..1, subject);
    }
    // In "find Jazz and change its price", they are the owner.
    let is_possessive =
        |chunk: &Chunk| chunk.ids.len() > 1 && [Cue::It, Cue::The].iter().all(|&cue| goal.word(chunk.ids[0]).has(cue));
    if let Some(at) = chunks
        .iter()
        .position(|chunk| chunk.ids[0] < clause.span.start)
        .filter(|&at| at > 0 && is_possessive(&chunks[0]))
    {
        let mut owner = chunks.split_off(at);
        (owner[0].link, owner[0].marker) = (Relation::Of, vec![chunks[0].ids[0]]);
        chunks.splice(1..1, owner);
    }
    chunks
}

/// Turns "the shop's orders" and "the shop's orders table" into "orders" and "of the shop".
fn owner_last(goal: &Goal, chunk: Chunk) -> Vec<Chunk> {
    let is_mark = |id: &usize| goal.word(*id).has(Cue::Owner);
    let Some(at) = chunk.ids.iter().position(is_mark).filter(|&at| at > 0) else {
        return vec![chunk];
    };
    let (marker, owned): (Vec<usize>, Vec<usize>) = chunk.ids[at..].iter().copied().partition(is_mark);
    let is_kept_there = |id: &usize| {
        let word = goal.word(*id);
        word.unit.len() == 1
            && (is_plural(word) || owned.len() > 1 && word.means("record") && goal.word(chunk.ids[0]).has(Cue::The))
    };
    if marker.len() > 2 || !owned.last().is_some_and(is_kept_there) {
        return vec![chunk];
    }
    let owner = Chunk { link: Relation::Of, marker, ids: chunk.ids[..at].to_vec(), joined: false };
    vec![Chunk { ids: owned, ..chunk }, owner]
}

/// The "of" in "Children of Dune" and in "date of birth" divides nothing.
fn continues_a_name(goal: &Goal, clause: &Clause, last: &Chunk, next: &Chunk) -> bool {
    let before = goal.word(last.ids[last.ids.len() - 1]);
    let after = next.ids.iter().map(|&id| goal.word(id)).find(|word| !word.has(Cue::The));
    let may_be_a_field = clause.act == Act::Set && last.link == Relation::Object && last.ids.len() <= 2;
    let is_title = before.proper && before.quote.is_none() && after.is_some_and(|word| word.proper);
    next.link == Relation::Of
        && !next.joined
        && is_title
        && !may_be_a_field
        && !goal.word(next.marker[0]).means("about")
}

/// A name, a number, an address or a quotation.
fn is_literal(word: &Word) -> bool {
    word.proper
        || word.quote.is_some()
        || word.text.contains(char::is_numeric)
        || word.means("currency")
        || word.means("when")
        || word.weekday().is_some()
}

fn is_noun(word: &Word) -> bool {
    !is_literal(word) && (word.means("record") || word.kind().is_some())
}

fn without_articles<'i>(goal: &Goal, ids: &'i [usize]) -> &'i [usize] {
    let is_slight = |id: &&usize| {
        let word = goal.word(**id);
        word.has(Cue::Owner) || word.shape == Shape::Letters && word.weight() == 0.0 && !word.has(Cue::Not)
    };
    &ids[ids.iter().take_while(is_slight).count()..]
}

/// The first and last position in `ids` of what is written as a name or a number.
fn literal_span(goal: &Goal, ids: &[usize]) -> Option<(usize, usize)> {
    let quoted = ids.iter().position(|&id| goal.word(id).quote.is_some());
    if let Some(first) = quoted {
        let quote = &goal.word(ids[first]).quote;
        return Some((first, ids.iter().rposition(|&id| goal.word(id).quote == *quote)?));
    }
    let mut first = ids.iter().position(|&id| is_literal(goal.word(id)))?;
    let mut last = ids.iter().rposition(|&id| is_literal(goal.word(id)))?;
    while first > 0 && (goal.word(ids[first]).glued || goal.word(ids[first - 1]).text == "+") {
        first -= 1;
    }
    while ids.get(last + 1).is_some_and(|&id| goal.word(id).glued) {
        last += 1;
    }
    Some((first, last))
}

/// The first and last position in `ids` of a name such as `max_size`, `eu-west` or `/about`.
pub fn identifier_span(goal: &Goal, ids: &[usize]) -> Option<(usize, usize)> {
    let is_glued = |at: usize| ids.get(at).is_some_and(|&id| goal.word(id).glued);
    let joins = |at: &usize| {
        let word = goal.word(ids[*at]);
        ["_", "-", "/"].contains(&word.text.as_str())
            && word.unit.len() == 1
            && word.quote.is_none()
            && is_glued(at + 1)
    };
    let joint = (0..ids.len()).find(joins)?;
    let first = (0..=joint).rfind(|&at| at == 0 || !is_glued(at))?;
    Some((first, (joint..ids.len()).find(|at| !is_glued(at + 1))?))
}

/// Divides "the customer Sam Lee" or "the Sales team" into the kind and the record. "This issue" has no record.
pub fn record(goal: &Goal, ids: &[usize]) -> (Name, Option<Record>) {
    let name = |ids: &[usize]| Name::of(goal, ids);
    let named = |ids: &[usize], described| {
        let ids = &ids[usize::from(ids.len() > 1 && goal.word(ids[0]).text == "#")..];
        Some(Record { name: name(ids), described }).filter(|it| !it.name.is_empty())
    };
    let lead = ids.first().map(|&id| goal.word(id));
    let has_article = lead.is_some_and(|word| word.has(Cue::The) || word.has(Cue::Any));
    if let Some(at) = ids.iter().position(|&id| goal.word(id).has(Cue::Owner)) {
        let (owned, owner) = (name(without_articles(goal, &ids[at..])), without_articles(goal, &ids[..at]));
        // "Ada's account" is Ada's own row among the users.
        let says_only = |concepts: &[&str]| owned.words.iter().all(|word| concepts.iter().any(|it| word.means(it)));
        return match () {
            _ if says_only(&["generic"]) => (Name::default(), named(owner, false)),
            _ if says_only(&["account", "username", "profile"]) => (Name::implied("user"), named(owner, false)),
            _ => (owned, named(owner, true)),
        };
    }
    // "My courses" is the name of a page.
    if lead.is_some_and(|word| word.means("mine") && word.proper && word.quote.is_none()) {
        return (name(ids), None);
    }
    let ids = without_articles(goal, ids);
    let Some((&last_id, but_last)) = ids.split_last() else { return (Name::default(), None) };
    // An application may write its kind with a capital: "this Dag".
    if lead.is_some_and(|word| word.text == "this")
        && but_last.is_empty()
        && goal.word(last_id).shape == Shape::Letters
        && goal.word(last_id).quote.is_none()
    {
        return (name(ids), None);
    }
    let is_plain = |ids: &[usize]| ids.len() <= 3 && literal_span(goal, ids).is_none();
    match identifier_span(goal, ids) {
        Some((0, last))
            if (is_plain(&ids[last + 1..])
                || last + 2 == ids.len()
                    && goal.word(last_id).shape == Shape::Letters
                    && goal.word(ids[1]).text == "_")
                && (has_article || last + 1 == ids.len() || is_plural(goal.word(last_id))) =>
        {
            return (name(&ids[last + 1..]), named(&ids[..=last], false));
        }
        Some((first, last)) if last + 1 == ids.len() && is_plain(&ids[..first]) => {
            return (name(&ids[..first]), named(&ids[first..], false));
        }
        _ => {}
    }
    match literal_span(goal, ids) {
        // "10 rows" says how many.
        Some((0, 0)) if !has_article && goal.word(ids[0]).shape == Shape::Number && is_plural(goal.word(last_id)) => {
            (name(ids), None)
        }
        Some((0, last)) if goal.word(ids[0]).quote.is_some() && last + 3 == ids.len() && has_article => {
            (name(&ids[last + 1..]), named(&ids[..=last], false))
        }
        Some((0, last)) if last + 1 < ids.len() && (has_article || is_noun(goal.word(last_id))) => {
            // A ticket's title is a sentence, of which "the VPN ticket" has one word.
            let is_word = |id: &usize| goal.word(*id).quote.is_none() && goal.word(*id).shape == Shape::Letters;
            let is_topic =
                has_article && goal.word(last_id).means("topical") && matches!(but_last, [id] if is_word(id));
            (name(&[last_id]), named(but_last, is_topic))
        }
        Some((first, _)) => (name(&ids[..first]), named(&ids[first..], false)),
        None if lead.is_some_and(|word| word.means("this") || word.means("mine")) => (name(ids), None),
        // "New posts" and "spam comments" are many, and no record is called "new" or "spam".
        None if is_plural(goal.word(last_id))
            && if has_article {
                ids.len() != 2 || !goal.word(ids[0]).is_kind()
            } else {
                ids.len() > 1 && !is_noun(goal.word(ids[0]))
            } =>
        {
            (name(ids), None)
        }
        None if ids.len() == 1 && (has_article || is_noun(goal.word(last_id))) => (name(ids), None),
        None if ids.len() > 1 && is_noun(goal.word(last_id)) => (name(&[last_id]), named(but_last, false)),
        None if ids.len() > 1 && (has_article || is_noun(goal.word(ids[0]))) => {
            (name(&ids[..1]), named(&ids[1..], false))
        }
        None => (Name::default(), named(ids, false)),
    }
}

/// The name in "the Sales team", or all of "the archive".
pub fn place(goal: &Goal, ids: &[usize]) -> Name {
    let (kind, record) = record(goal, ids);
    record.map_or(kind, |record| record.name)
}

/// Reads "price 9.99", "the Sales team", "species is Oak" or "bug label".
pub fn setting(goal: &Goal, ids: &[usize]) -> Setting {
    let name = |ids: &[usize]| Name::of(goal, ids);
    let ids = without_articles(goal, ids);
    let is_copula = |id: &usize| goal.word(*id).means("equal") && goal.word(*id).quote.is_none();
    if let Some(at) = ids.iter().position(is_copula).filter(|&at| at > 0) {
        let value: Vec<usize> = ids[at..].iter().copied().skip_while(is_copula).collect();
        return Setting::of(name(&ids[..at]), name(&value));
    }
    if let Some(at) = ids.iter().position(|&id| goal.word(id).text == ":").filter(|&at| at > 0 && at + 1 < ids.len())
        && !goal.word(ids[at + 1]).glued
        && goal.word(ids[at]).quote.is_none()
    {
        return Setting::of(name(&ids[..at]), name(&ids[at + 1..]));
    }
    let way = |field: &[usize], value: &[usize]| Way { field: name(field), value: name(value) };
    let ways = match literal_span(goal, ids).or_else(|| identifier_span(goal, ids)) {
        Some((0, last)) if last + 2 < ids.len() && goal.word(ids[0]).quote.is_none() => {
            (last + 1..=ids.len()).map(|at| way(&ids[at..], &ids[..at])).collect()
        }
        Some((0, last)) if last + 1 < ids.len() => vec![way(&ids[last + 1..], &ids[..=last]), way(&[], ids)],
        // "IP 192.0.2.1"
        Some((0, _)) if goal.word(ids[0]).means("acronym") && ids.get(1).is_some_and(|&id| !goal.word(id).glued) => {
            vec![way(&ids[..1], &ids[1..]), way(&[], ids)]
        }
        Some((0, _)) => vec![way(&[], ids)],
        Some((first, last)) if goal.word(ids[first]).quote.is_some() => vec![way(&ids[..first], &ids[first..=last])],
        Some((first, _)) => vec![way(&ids[..first], &ids[first..])],
        // In "assigned to tom", all that follows the preposition is the value.
        None if let Some(at) =
            ids.iter().position(|&id| goal.word(id).unit.len() > 1 && goal.word(id).text == "to")
            && at + 1 < ids.len() =>
        {
            vec![way(&ids[..=at], &ids[at + 1..])]
        }
        None => {
            // "User name" is not divided.
            let joints = (1..ids.len()).filter(|&at| goal.word(ids[at]).unit.start == ids[at] || ids.len() == 2);
            let divided = joints.flat_map(|at| [way(&ids[..at], &ids[at..]), way(&ids[at..], &ids[..at])]);
            let ways: Vec<Way> = [way(&[], ids)].into_iter().chain(divided).collect();
            // "The tag vegan" is hardly one value.
            let is_plain = |way: &&Way| {
                ids.len() == 2
                    && way.field.means("grouping")
                    && !way.value.means("grouping")
                    && way.field.ids < way.value.ids
            };
            ways.iter().find(is_plain).map_or(ways.clone(), |way| vec![way.clone()])
        }
    };
    // The "not" of "not active" belongs to the value.
    let is_denial = |way: &Way| {
        let only_denies = |name: &Name| name.words.iter().all(|word| word.means("lacking"));
        !way.field.is_empty() && (only_denies(&way.field) || only_denies(&way.value) && way.value.ids < way.field.ids)
    };
    let ways: Vec<Way> = ways.into_iter().filter(|way| !is_denial(way)).collect();
    Setting { ways: if ways.is_empty() { vec![way(&[], ids)] } else { ways }, ..Setting::default() }
}

/// Reads a list such as `called "Lunch", with a price of 9 and city Derby`.
pub fn settings(goal: &Goal, chunks: &[Chunk]) -> Vec<Setting> {
    let mut settings = Vec::new();
    let mut rest = chunks.iter().peekable();
    while let Some(chunk) = rest.next() {
        let mut chunk = chunk.clone();
        let is_bare = |chunk: &Chunk| {
            literal_span(goal, &chunk.ids).is_none() && chunk.ids.first().is_none_or(|&id| goal.word(id).text != "/")
        };
        let goes_on = |next: &&Chunk| !next.joined && next.link == Relation::Of && is_bare(next);
        if is_bare(&chunk)
            && let Some(next) = rest.next_if(goes_on)
        {
            chunk.extend_to(next);
        }
        let gives_value = |next: &&Chunk| {
            use Relation::*;
            !next.joined
                && matches!(
                    next.link,
                    Of | To | As | In | By | Most | Least | Containing | Prefix | Suffix | Before | After
                )
        };
        // "With Recipes as its parent"
        let gives_field =
            |next: &&Chunk| !next.joined && next.link == Relation::As && goal.word(next.ids[0]).has(Cue::The);
        if let Some(field) = rest.next_if(|next| chunk.link == Relation::With && gives_field(next) && is_bare(next)) {
            settings.push(Setting::of(Name::of(goal, &field.ids), Name::of(goal, &chunk.ids)));
            continue;
        }
        let names_a_field = chunk.link != Relation::Named && is_bare(&chunk);
        let (mut found, last) = match rest.next_if(|next| names_a_field && gives_value(next)) {
            Some(next) => {
                let is_said = |id: &usize| !goal.word(*id).means("equal") && goal.word(*id).text != "set";
                let field: Vec<usize> = chunk.ids.iter().copied().take_while(is_said).collect();
                (Setting::of(Name::of(goal, &field), Name::of(goal, &next.ids)), next)
            }
            None if chunk.link == Relation::Named => {
                let (field, value) = (Name::of(goal, &chunk.marker), Name::of(goal, &chunk.ids));
                let is_title = field.means("name") || field.means("title");
                let is_label = field.words.iter().any(|word| word.text.starts_with("label"));
                let field = if is_title { field } else { Name::implied(if is_label { "label" } else { "text" }) };
                (Setting { is_title, ..Setting::of(field, value) }, &chunk)
            }
            None => (setting(goal, &chunk.ids), &chunk),
        };
        if let [Way { field, value }] = &found.ways[..]
            && field.is_empty()
        {
            let is_name =
                value.words.iter().all(|word| word.proper && word.month().is_none() && word.weekday().is_none());
            let is_path = value.text.starts_with('/') || value.text.contains("://");
            let is_money = value.means("currency")
                || matches!(&value.words[..], [it] if it.shape == Shape::Number && it.text.contains('.'));
            match chunk.link {
                Relation::In if chunk.marker.iter().any(|&id| goal.word(id).means("beneath")) => found.guess("parent"),
                Relation::In | Relation::From if is_name => {
                    ["city", "country", "location"].into_iter().for_each(|field| found.guess(field))
                }
                Relation::To if value.text.contains('@') => found.guess("recipient"),
                Relation::From if is_path => found.guess("from"),
                Relation::To if is_path => found.guess("to"),
                Relation::In | Relation::For if is_money => found.guess("price"),
                _ => {}
            }
        }
        found.is_inclusive = last.marker.iter().any(|&id| goal.word(id).means("inclusive"));
        found.comparison = match last.link {
            Relation::Most | Relation::Before => Some("smaller"),
            Relation::Least | Relation::After => Some("greater"),
            Relation::Containing => Some("contains"),
            Relation::Prefix => Some("begins"),
            Relation::Suffix => Some("ends"),
            _ => None,
        };
        // The second bound of "planted between 1990 and 2000" is for the same field.
        if let (Some(first), [second]) =
            (settings.last().filter(|it: &&Setting| it.comparison == Some("greater")), &mut found.ways[..])
            && second.field.is_empty()
            && second.value.is_specific()
            && found.comparison == Some("smaller")
        {
            second.field = first.ways[0].field.clone();
            found.is_inclusive |= first.is_inclusive && chunk.marker.iter().any(|&id| goal.word(id).text == "and");
        }
        settings.push(found);
    }
    settings
}
