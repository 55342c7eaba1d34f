//! The texts that a clause gives to be entered, each with the words that say where it goes.

use jev_cu_core::decision::{Known, KnownKind, TextChoice};

use super::read;
use crate::{
    goal::{Part, Phrase},
    ground,
    language::{Act, Cue, Date, Relation, Shape, Text, Word, clock_time, overlap},
    work::Work,
};

/// One text to enter.
#[derive(Debug, Clone)]
pub struct Slot {
    /// The goal's words that stand for the text.
    pub words: Vec<usize>,
    /// Empty for a secret.
    pub text: String,
    pub choice: TextChoice,
    /// The date that the text gives.
    pub date: Option<Date>,
    /// The words that may name its field.
    pub cues: Vec<usize>,
    /// Its preposition: "from" and "to" name fields too.
    pub marker: Vec<usize>,
    pub link: Relation,
    /// A value, secret or file that the caller named, with that name.
    pub known: Option<(KnownKind, Text)>,
    /// The grammar does not mark these words as text to type. Only the screen suggests it.
    pub loose: bool,
}

impl Slot {
    fn of(work: &Work, words: &[usize], phrase: &Phrase, cues: &[usize]) -> Self {
        let quote = words
            .first()
            .and_then(|&id| work.word(id).quote.clone())
            .filter(|quote| words.iter().all(|&id| work.word(id).quote.as_ref() == Some(quote)));
        let text =
            quote.clone().map_or(work.goal.text.excerpt(words), |quote| &work.goal.text.source[quote]).to_owned();
        let listed = work
            .turn
            .known
            .iter()
            .find(|known| quote.is_some() && known.kind == KnownKind::Quote && known.text == text);
        let said: Vec<Word> = words.iter().map(|&id| work.word(id).clone()).collect();
        Self {
            date: Date::from_today(&said).or_else(|| Date::within(&Text::new(&text))),
            choice: listed.map_or(TextChoice::Literal(text.clone()), |known| TextChoice::Known(known.name.clone())),
            cues: work.open(cues).into_iter().filter(|id| !words.contains(id)).collect(),
            words: words.to_vec(),
            marker: phrase.marker.clone(),
            link: phrase.link,
            known: None,
            loose: false,
            text,
        }
    }

    pub fn named(known: &Known) -> Self {
        Self {
            words: Vec::new(),
            text: known.text.clone(),
            date: Date::within(&Text::new(&known.text)),
            choice: TextChoice::Known(known.name.clone()),
            cues: Vec::new(),
            marker: Vec::new(),
            link: Relation::Object,
            known: Some((known.kind, Text::code(&known.name))),
            loose: false,
        }
    }

    fn saying(self, text: String) -> Self {
        Self { choice: TextChoice::Literal(text.clone()), date: Date::within(&Text::new(&text)), text, ..self }
    }

    /// Whether the text is a date such as "tomorrow", which no field for dates can take as it is written.
    pub fn is_from_today(&self) -> bool {
        self.date.is_some() && Date::within(&Text::new(&self.text)).is_none()
    }
}

/// The caller's values, secrets and files that no field has taken yet.
pub fn unused<'a>(work: &Work<'a>) -> Vec<&'a Known> {
    work.turn
        .known
        .iter()
        .filter(|known| known.kind != KnownKind::Quote && !work.progress.used.contains(&known.name))
        .collect()
}

/// The words among `ids` that call a known text by its name.
pub fn mention(work: &Work, ids: &[usize], known: &Known) -> Option<Vec<usize>> {
    let ids: Vec<usize> = work.open(ids).into_iter().filter(|&id| work.word(id).quote.is_none()).collect();
    let found = overlap(&work.goal.text, &ids, &Text::code(&known.name));
    (found.precision >= if known.kind == KnownKind::Value { 0.99 } else { 0.5 }).then_some(found.covered)
}

/// The texts that the grammar marks as such: quotations, the caller's values, and the object of "type".
pub fn stated(work: &Work) -> Vec<Slot> {
    let clause = work.clause();
    let mut slots = Vec::new();
    for part in &clause.parts {
        let quoted = quotations(work, part);
        let mentioned: Vec<Slot> = unused(work)
            .into_iter()
            .filter_map(|known| {
                let words = mention(work, &part.words(), known)?;
                let cues = work
                    .open(&part.words())
                    .into_iter()
                    .filter(|id| spells_out(clause.act) && !words.contains(id))
                    .collect();
                Some(Slot { words, cues, ..Slot::named(known) })
            })
            .collect();
        if spells_out(clause.act) && quoted.is_empty() && mentioned.is_empty() {
            slots.extend(unquoted(work, part));
        }
        slots.extend(if quoted.is_empty() || !spells_out(clause.act) { mentioned } else { Vec::new() });
        slots.extend(quoted);
    }
    slots.retain(|slot| {
        clause.act != Act::Open
            || slot.known.is_some()
            || matches!(slot.link, Relation::As | Relation::With | Relation::For)
    });
    slots
}

/// Whether the verb takes one text and the place for it, as "type" does.
fn spells_out(act: Act) -> bool {
    matches!(act, Act::Type | Act::Enter | Act::Paste | Act::Set | Act::Fill | Act::Choose | Act::Upload)
}

fn gives_value(act: Act, part: &Part, link: Relation) -> bool {
    match act {
        Act::Set | Act::Fill if part.linked(&[Relation::To, Relation::With, Relation::Named]).is_some() => {
            matches!(link, Relation::To | Relation::With | Relation::Named)
        }
        _ => matches!(link, Relation::Object | Relation::Named),
    }
}

fn quotations(work: &Work, part: &Part) -> Vec<Slot> {
    let act = work.clause().act;
    let mut found: Vec<(usize, Vec<usize>)> = Vec::new();
    let is_text = |link: Relation| {
        !matches!(link, Relation::Prefix | Relation::Suffix | Relation::Except | Relation::Without | Relation::Like)
    };
    for (place, phrase) in part.phrases.iter().enumerate().filter(|(_, phrase)| is_text(phrase.link)) {
        let quoted: Vec<usize> = phrase
            .words
            .iter()
            .copied()
            .filter(|id| work.word(*id).quote.is_some() && !work.progress.spent.contains(id))
            .collect();
        found.extend(
            quoted.chunk_by(|&a, &b| work.word(a).quote == work.word(b).quote).map(|words| (place, words.to_vec())),
        );
    }
    // In `type "x" into "Name"`, only the first quotation is a text. The second names the field.
    let is_value = |(place, _): &(usize, Vec<usize>)| gives_value(act, part, part.phrases[*place].link);
    let has_bare_value = matches!(act, Act::Type | Act::Enter | Act::Paste)
        && part.phrases.first().is_some_and(|phrase| phrase.link == Relation::Object)
        && found.iter().all(|(place, _)| part.phrases[*place].link == Relation::In);
    let has_new_value = act == Act::Set
        && part
            .linked(&[Relation::To])
            .is_some_and(|to| part.phrases[0].link == Relation::Object && !work.open(&to.words).is_empty());
    if spells_out(act) && (found.iter().any(is_value) || has_bare_value || has_new_value) {
        found.retain(is_value);
    }
    let alone = found.len() == 1 && spells_out(act);
    let slot = |(place, words): &(usize, Vec<usize>)| {
        let phrase = &part.phrases[*place];
        let is_plain = |id: &usize| work.word(*id).quote.is_none();
        // In `user "a" password "b"`, the words just before each quotation name its field.
        let start = phrase.words.iter().rposition(|&id| id < words[0] && !is_plain(&id)).map_or(0, |at| at + 1);
        let is_last = phrase.words.iter().all(|id| is_plain(id) || *id <= words[words.len() - 1]);
        let mut cues: Vec<usize> =
            phrase.words[start..].iter().copied().filter(|&id| is_last || id < words[0]).collect();
        let following = part.phrases.get(place + 1).filter(|next| {
            next.link == Relation::As
                || (spells_out(act) || act == Act::Do) && matches!(next.link, Relation::In | Relation::For)
        });
        // A following "on 3 May" or "at 9am" is another value, and does not name this one's field.
        let is_moment = |id: usize| {
            let words = &work.goal.text.words[id..];
            Date::at(words).is_some() || clock_time(words).is_some()
        };
        let following =
            following.filter(|next| !is_moment(next.words[0]) && (phrase.link != Relation::Named || act != Act::Do));
        cues.extend(following.iter().flat_map(|next| &next.words).filter(|id| is_plain(id)));
        let preceding = place
            .checked_sub(1)
            .map(|at| &part.phrases[at])
            .filter(|_| matches!(phrase.link, Relation::By | Relation::Of));
        cues.extend(preceding.and_then(|phrase| phrase.words.last()).filter(|id| is_plain(id)));
        // Chinese says "title is X" with the word for "to".
        if phrase.link == Relation::To && *place > 0 && phrase.marker.iter().any(|&id| work.word(id).means("is")) {
            cues = part.phrases[place - 1].words.clone();
        }
        if alone {
            cues = part.words();
        }
        Slot::of(work, words, phrase, &cues)
    };
    found.iter().map(slot).collect()
}

fn unquoted(work: &Work, part: &Part) -> Option<Slot> {
    let act = work.clause().act;
    let is_place = |phrase: &Phrase| matches!(phrase.link, Relation::In | Relation::As | Relation::To | Relation::For);
    if act == Act::Paste {
        let place = part.phrases.iter().rfind(|phrase| is_place(phrase)).or(part.phrases.first())?;
        let slot = Slot::of(work, &[], place, &place.words)
            .saying(work.progress.copied.clone().filter(|_| !work.progress.here.typed)?);
        return Some(Slot { words: part.words().into_iter().filter(|id| !place.words.contains(id)).collect(), ..slot });
    }
    let first = part.phrases.iter().position(|phrase| gives_value(act, part, phrase.link))?;
    let end = if part.phrases[first].link == Relation::Object {
        let last = |links: &[Relation]| {
            part.phrases.iter().rposition(|phrase| links.contains(&phrase.link)).filter(|&at| at > first)
        };
        let says_where = last(&[Relation::In, Relation::As]).or(last(&[
            Relation::To,
            Relation::For,
            Relation::With,
            Relation::From,
        ])
        .filter(|_| first == 0));
        if matches!(act, Act::Set | Act::Fill) && says_where.is_none() {
            return None;
        }
        // The place may take several phrases, as "in the Name field of the second row" does. The text ends at the first.
        says_where.map_or(part.phrases.len(), |at| {
            (first + 1..=at)
                .find(|&at| {
                    part.phrases[at].words.iter().any(|&id| work.word(id).is_kind()) && is_place(&part.phrases[at])
                })
                .unwrap_or(at)
        })
    } else {
        let is_on_screen = |phrase: &Phrase| {
            work.open(&phrase.words).iter().all(|&id| {
                work.word(id).is_kind()
                    || work.view.is_scenery(id)
                    || work.progress.excused.contains(&id)
                    || work.view.controls.iter().any(|c| !ground::placed(work, &[id], c).is_empty())
            })
        };
        (first + 1..part.phrases.len())
            .find(|&at| {
                is_on_screen(&part.phrases[at]) || matches!(part.phrases[at].link, Relation::For | Relation::With)
            })
            .unwrap_or(part.phrases.len())
    };
    let phrase = &part.phrases[first];
    let said: Vec<usize> = part.phrases[first..end].iter().flat_map(|phrase| phrase.words.clone()).collect();
    if said.iter().any(|id| work.progress.spent.contains(id)) || work.open(&said).is_empty() {
        return None;
    }
    let lead = work.word(said[0]);
    let others: Vec<usize> = part.words().into_iter().filter(|id| !said.contains(id)).collect();
    let describes = lead.has(Cue::The)
        || lead.has(Cue::Any)
        || lead.has(Cue::It)
        || lead.has(Cue::All)
        || lead.means("question") && !lead.proper
        || said.iter().any(|&id| work.word(id).has(Cue::Owner) && work.word(id).shape != Shape::Cjk);
    if !describes || said.iter().all(|&id| work.word(id).day().is_some()) {
        // In "enter username bob", the first words name the field.
        let cues: Vec<usize> = said
            .iter()
            .copied()
            .take_while(|&id| others.is_empty() && names_a_field(work, id))
            .take(said.len() - 1)
            .collect();
        return Some(Slot::of(work, &said[cues.len()..], phrase, &[cues, others].concat()));
    }
    // "The number 5" gives its text; "the total" and "the price of Tea" point at the screen.
    let literal =
        tail(work, &phrase.words).filter(|_| end == first + 1 && !said.iter().any(|&id| work.word(id).has(Cue::Owner)));
    if let Some(literal) =
        literal.filter(|literal| read::value(work, &said).is_none() || literal.len() + 2 < said.len())
    {
        return Some(Slot::of(work, &literal, phrase, &part.words()));
    }
    let text = read::value(work, &said).filter(|_| {
        !lead.means("mine") && act != Act::Choose && !(act == Act::Set && phrase.link == Relation::Object)
    })?;
    Some(Slot::of(work, &said, phrase, &others).saying(text))
}

/// The name, number or address that a phrase ends with.
fn tail(work: &Work, ids: &[usize]) -> Option<Vec<usize>> {
    let start = (0..ids.len()).find(|&at| is_literal(work, ids[at]))?;
    let is_joined = |id: usize| work.word(id).glued || work.word(id).weight() == 0.0;
    ids[start..].iter().all(|&id| is_literal(work, id) || is_joined(id)).then(|| ids[start..].to_vec())
}

fn is_literal(work: &Work, id: usize) -> bool {
    let words = &work.goal.text.words;
    let chunk = words[id + 1..].iter().take_while(|word| word.glued && word.shape != Shape::Cjk);
    let is_address = chunk.take(8).any(|word| word.text == "@" || word.text == "/");
    work.word(id).is_specific()
        || is_address
        || work.word(id).text.contains(char::is_numeric) && work.word(id).ordinal().is_none()
        || Date::at(&words[id..]).is_some()
        || clock_time(&words[id..]).is_some()
}

fn names_a_field(work: &Work, id: usize) -> bool {
    let around = work.word(id).shape == Shape::Cjk;
    let fields = work
        .view
        .controls
        .iter()
        .filter(|control| control.is_field() || control.is_slider() || control.el.states.readonly);
    let is_named = |control| {
        let name = ground::named(work, &[id], control).0;
        name.covered.contains(&id) && (name.closeness > 0.9 || name.precision > 0.45)
    };
    (around || work.word(id).shape == Shape::Letters)
        && !work.word(id).means("search")
        && fields.into_iter().any(is_named)
}

/// Unquoted words that may be values, in a clause such as "search for drama from year 2001".
pub fn implied(work: &Work) -> Vec<Slot> {
    let clause = work.clause();
    let searches = matches!(clause.act, Act::Search | Act::Find);
    let composes = clause.act == Act::Do && clause.verb.iter().all(|&id| work.word(id).means("composes"));
    if !searches && !composes && !matches!(clause.act, Act::Fill | Act::Set | Act::Open | Act::Choose | Act::On) {
        return Vec::new();
    }
    let mut slots = Vec::new();
    let mut handed_on: Vec<usize> = Vec::new();
    for phrase in clause.phrases() {
        let mut cues = std::mem::take(&mut handed_on);
        let open = work.open(&phrase.words);
        let is_value = |id: usize| {
            !phrase.words.iter().any(|&id| work.word(id).shape == Shape::Cjk)
                && (work.word(id).is_specific() || !names_a_field(work, id))
        };
        let is_used = |id: &usize| work.progress.spent.contains(id) && is_value(*id);
        let has_day = open.iter().any(|&id| work.word(id).day().is_some());
        if open.is_empty() || has_day || phrase.words.iter().any(|id| work.word(*id).quote.is_some() || is_used(id)) {
            slots.extend(date_among(work, phrase, &open));
            continue;
        }
        let is_cue = |id: usize| {
            let word = work.word(id);
            names_a_field(work, id)
                && !(word.is_specific() && word.month().is_some())
                && !(word.means("record") && work.progress.excused.contains(&id))
        };
        let is_trim = |id: &usize| {
            work.word(*id).means("currency")
                || work.word(*id).means("when")
                || is_cue(*id)
                || work.word(*id).is_kind()
                || (!is_literal(work, *id) && (work.progress.excused.contains(id) || work.view.is_scenery(*id)))
        };
        let (Some(&start), Some(&end)) = (open.iter().find(|id| !is_trim(id)), open.iter().rfind(|id| !is_trim(id)))
        else {
            handed_on = open.into_iter().filter(|&id| is_cue(id)).collect();
            continue;
        };
        let words: Vec<usize> = phrase.words.iter().copied().filter(|id| (start..=end).contains(id)).collect();
        if words.iter().any(|id| work.progress.spent.contains(id)) {
            continue;
        }
        let is_count = work.word(end).number().is_some();
        // A plural or a unit names the value before it, as in "analyst jobs". Any other word names the next phrase's.
        let looks_back = |id: usize| is_count || work.word(id).text.ends_with('s');
        cues.extend(open.iter().filter(|&&id| is_cue(id) && (id < start || id > end && looks_back(id))));
        handed_on = open.iter().copied().filter(|&id| id > end && !looks_back(id) && is_cue(id)).collect();
        // In "hotels in Lisbon" the plural says what is searched for, and is not typed.
        let is_topic = phrase.link == Relation::Object
            && clause.phrases().count() > 1
            && words.len() == 1
            && work.word(end).text.ends_with('s')
            && !work.word(end).proper;
        let is_given = clause.act == Act::Search && !is_topic
            || !cues.is_empty()
            || phrase.link == Relation::Named
            || is_literal(work, start);
        if is_given
            && (clause.act != Act::Open || phrase.link == Relation::As)
            && (!matches!(clause.act, Act::Choose | Act::On) || is_count && !cues.is_empty())
            && !matches!(phrase.link, Relation::Without | Relation::Except)
        {
            slots.push(Slot { loose: true, ..Slot::of(work, &words, phrase, &cues) });
        }
    }
    slots
}

/// A date that shares its phrase with other values.
fn date_among(work: &Work, phrase: &Phrase, open: &[usize]) -> Option<Slot> {
    let words = &work.goal.text.words;
    let plain: Vec<usize> = open.iter().copied().filter(|&id| words[id].quote.is_none()).collect();
    let date: Vec<usize> = plain.iter().find_map(|&id| Some(id..id + Date::at(&words[id..])?.1))?.collect();
    let cues: Vec<usize> = plain.into_iter().filter(|&id| names_a_field(work, id)).collect();
    Some(Slot { loose: true, ..Slot::of(work, &date, phrase, &cues) })
}

/// Everything after "search for", for a lone search box.
pub fn query(work: &Work) -> Option<Slot> {
    let clause = work.clause();
    let is_place = |phrase: &&Phrase| {
        matches!(phrase.link, Relation::In | Relation::With)
            && work
                .open(&phrase.words)
                .iter()
                .all(|&id| work.word(id).is_kind() || work.word(id).means("search") || work.view.is_scenery(id))
    };
    let mut phrases: Vec<&Phrase> =
        clause.phrases().filter(|phrase| !is_place(phrase) && !work.open(&phrase.words).is_empty()).collect();
    // In "search the catalogue for owls", the first phrase says where to search.
    if phrases.len() > 1
        && phrases[1].link == Relation::For
        && !clause.verb.iter().any(|&id| work.word(id).text == "for" || work.word(id).text == "up")
    {
        phrases.remove(0);
    }
    let words: Vec<usize> = phrases
        .iter()
        .flat_map(|phrase| phrase.words.clone())
        .skip_while(|&id| work.word(id).weight() == 0.0)
        .collect();
    let span = *words.first()?..=*words.last()?;
    let is_plain = span
        .clone()
        .all(|id| work.word(id).quote.is_none() && !work.progress.spent.contains(&id) && !clause.verb.contains(&id));
    is_plain.then(|| Slot::of(work, &clause.words(), phrases[0], &[]).saying(work.goal.text.excerpt(&words).to_owned()))
}
