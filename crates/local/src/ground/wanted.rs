//! A description of a control, taken from a part of a clause.

use jev_cu_core::text::fold;

use crate::{
    goal::{Clause, Part, Phrase},
    language::{Act, Cue, Kind, Relation, Shape, Text},
    work::Work,
};

#[derive(Debug, Clone, Default)]
pub struct Wanted {
    /// The goal's words that describe it. The control or its surroundings have to account for each.
    pub words: Vec<usize>,
    /// The core of the description. The control's own name has to hold one of these words.
    /// The other words may say where it stands.
    pub head: Vec<usize>,
    /// Words that speak for a control whose name holds them.
    pub hints: Vec<usize>,
    /// The same words as in `words`, phrase by phrase.
    pub phrases: Vec<Vec<usize>>,
    pub kind: Option<Kind>,
    /// Those of `words` that only say what sort of thing it is.
    pub kinds: Vec<usize>,
    /// Any control that fits will do, as in "click a link".
    pub any: bool,
    /// "Starts with" and the like, and exceptions.
    pub conditions: Vec<Phrase>,
    /// A bare "Open" or "View" in the right row will do.
    pub opens: bool,
    /// It is a member of a list, such as "the ticket about …", and the screen need not use that noun.
    pub is_record: bool,
    /// The words that name a setting, and so not the control for its new value.
    pub subject: Vec<usize>,
    /// Words such as "not", "without" and "below", which point away from what the others name.
    /// The control or its row has to say them too.
    pub reversals: Vec<usize>,
}

impl Wanted {
    pub fn of(work: &Work, clause: &Clause, part: &Part) -> Self {
        let is_condition =
            |phrase: &&Phrase| matches!(phrase.link, Relation::Prefix | Relation::Suffix | Relation::Except);
        let (conditions, phrases): (Vec<_>, Vec<_>) = part.phrases.iter().partition(is_condition);
        let says_something = |ids: &Vec<usize>| ids.iter().any(|&id| !work.word(id).is_kind());
        let linked = |links: &[Relation]| -> Vec<usize> {
            phrases
                .iter()
                .filter(|phrase| links.contains(&phrase.link))
                .flat_map(|phrase| work.open(&phrase.words))
                .collect()
        };
        let mut words: Vec<usize> = phrases.iter().flat_map(|phrase| work.open(&phrase.words)).collect();
        // In "insert a table", the verb may have named a menu. Once that is open, the other words name its item.
        let is_menu_name =
            work.view.has_open_menu() && clause.verb.first().is_some_and(|id| work.progress.excused.contains(id));
        let leads_to = is_menu_name || matches!(clause.act, Act::Open | Act::Set | Act::Choose | Act::Sort | Act::Drag);
        let heads = [
            if leads_to { linked(&[Relation::To, Relation::By]) } else { Vec::new() },
            if clause.act == Act::Set { linked(&[Relation::As]) } else { Vec::new() },
            linked(&[Relation::Named]),
            linked(&[Relation::Object]),
        ];
        let mut head = heads.into_iter().find(says_something).unwrap_or_default();
        let mut hints = clause.asides.clone();
        hints.extend(part.words().into_iter().filter(|&id| work.word(id).has(Cue::All)));
        // In "add A and B to the cart", the last part's place applies to the first too.
        let shared = clause
            .parts
            .last()
            .filter(|_| part.phrases.len() == 1)
            .and_then(|last| last.linked(&[Relation::To, Relation::In, Relation::As]));
        hints.extend(shared.iter().flat_map(|phrase| &phrase.words).filter(|id| !words.contains(id)));
        let marks = clause.verb.iter().any(|&id| work.word(id).means("marks")) && !linked(&[Relation::As]).is_empty();
        if marks {
            head = linked(&[Relation::As]);
            hints.extend(&clause.verb);
        } else if matches!(clause.act, Act::Do | Act::Submit | Act::Clear | Act::Copy)
            && !clause.verb.is_empty()
            && !is_menu_name
        {
            words.extend(&clause.verb);
            head.clone_from(&clause.verb);
        } else {
            hints.extend(&clause.verb);
        }
        let described = phrases
            .iter()
            .find(|phrase| phrase.link == Relation::Object)
            .or(phrases.first())
            .map_or(&[][..], |phrase| &phrase.words);
        // "The form below" only points at the screen, but "the button below Save" is not Save.
        let is_preposition = |id: usize| {
            let follows = |phrase: &&Phrase| {
                phrase.words.contains(&id) && phrase.words.iter().any(|&it| it > id && work.word(it).weight() > 0.0)
            };
            work.word(id).means("beside") && work.word(id).has(Cue::Filler) && phrases.iter().any(follows)
        };
        let kinds = || {
            described.iter().map(|&id| work.word(id)).filter(|word| word.quote.is_none()).filter_map(|word| word.kind())
        };
        Self {
            phrases: phrases.iter().map(|phrase| work.open(&phrase.words)).filter(says_something).collect(),
            kind: kinds()
                .rfind(|kind| *kind != Kind::Thing)
                .filter(|_| !matches!(clause.act, Act::Do | Act::Submit | Act::Set | Act::Sort)),
            any: clause.act != Act::Do && described.iter().any(|&id| work.word(id).has(Cue::Any)),
            conditions: conditions.into_iter().cloned().collect(),
            opens: matches!(clause.act, Act::Open | Act::Choose | Act::Find | Act::Expand),
            is_record: described
                .iter()
                .map(|&id| work.word(id))
                .filter(|word| word.weight() > 0.0 && !word.is_specific())
                .rev()
                // In "the book written by Ada", a participle follows the noun.
                .take(1 + usize::from(part.linked(&[Relation::By]).is_some()))
                .any(|noun| noun.means("record") || noun.kind() == Some(Kind::Row)),
            subject: match clause.act {
                Act::Set if !linked(&[Relation::To]).is_empty() => linked(&[Relation::Object]),
                _ => Vec::new(),
            },
            kinds: words.iter().copied().filter(|&id| work.word(id).is_kind()).collect(),
            reversals: part
                .words()
                .into_iter()
                .filter(|&id| work.word(id).has(Cue::Not) || is_preposition(id))
                .chain(
                    part.linked(&[Relation::Without, Relation::Like])
                        .into_iter()
                        .flat_map(|phrase| phrase.marker.clone()),
                )
                .filter(|id| !work.progress.spent.contains(id) && work.word(*id).shape == Shape::Letters)
                .collect(),
            words,
            head,
            hints,
        }
    }

    /// A description that is only these words.
    pub fn bare(work: &Work, ids: &[usize]) -> Self {
        let words = work.open(ids);
        let kind = words
            .iter()
            .map(|&id| work.word(id))
            .filter(|word| word.is_kind())
            .filter_map(|word| word.kind())
            .rfind(|kind| *kind != Kind::Thing);
        Self { phrases: vec![words.clone()], words, kind, ..Self::default() }
    }

    pub fn without(&self, ids: &[usize]) -> Self {
        let keep = |words: &Vec<usize>| words.iter().copied().filter(|id| !ids.contains(id)).collect::<Vec<_>>();
        let phrases = self.phrases.iter().map(keep).filter(|phrase| !phrase.is_empty()).collect();
        Self {
            words: keep(&self.words),
            reversals: keep(&self.reversals),
            head: if self.head.iter().all(|id| ids.contains(id) || self.kinds.contains(id)) {
                Vec::new()
            } else {
                keep(&self.head)
            },
            phrases,
            ..self.clone()
        }
    }
}

/// Whether one of the texts sets a limit on the same side as the phrase does: "under 50" fits "Max", and not "Min".
pub fn fits_bound(link: Relation, texts: &[&Text]) -> bool {
    match link {
        Relation::Most => texts.iter().any(|text| text.means("most")),
        Relation::Least => texts.iter().any(|text| text.means("least")),
        Relation::Before => texts.iter().any(|text| ["smaller", "most", "destination"].iter().any(|it| text.means(it))),
        Relation::After => texts.iter().any(|text| ["greater", "least", "origin"].iter().any(|it| text.means(it))),
        _ => true,
    }
}

/// Whether `label` starts and ends as the phrases say.
pub fn has_affixes(work: &Work, phrases: &[Phrase], label: &str) -> bool {
    phrases
        .iter()
        .filter(|phrase| matches!(phrase.link, Relation::Prefix | Relation::Suffix | Relation::Containing))
        .all(|phrase| {
            let quoted: Vec<usize> = phrase.words.iter().copied().filter(|&id| work.word(id).quote.is_some()).collect();
            let ids = if quoted.is_empty() { &phrase.words[phrase.words.len() - 1..] } else { &quoted };
            let (label, affix) = (fold(label), fold(work.goal.text.excerpt(ids)));
            match phrase.link {
                Relation::Prefix => label.starts_with(&affix),
                Relation::Suffix => label.ends_with(&affix),
                _ => label.contains(&affix),
            }
        })
}
