//! The readings of a clause that picks rows by their place or by a value, and names none.

use super::Reader;
use crate::{
    ground::is_selector,
    language::{Cue, Kind, Relation, Word},
    records::{
        intent::{Aim, Intent},
        name::Name,
        nouns::Chunk,
    },
};

impl Reader<'_> {
    /// "Open the second book", "open the last one in the list"
    pub(super) fn nth_row(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first()?;
        let ids: Vec<usize> = first.ids.iter().copied().filter(|&id| self.goal.word(id).weight() > 0.0).collect();
        let (&place, noun) = ids.split_first().filter(|_| first.link == Relation::Object)?;
        let nth = self
            .goal
            .word(place)
            .ordinal()
            .filter(|_| self.goal.word(place).unit.len() == 1 && !self.goal.word(place).proper)?;
        let noun = Name::of(self.goal, noun);
        let is_any = |word: &Word| word.text == "one" || word.kind() == Some(Kind::Row) && !word.means("record");
        let is_noun =
            |word: &Word| !word.is_specific() && (word.means("record") || !word.is_kind()) && !word.means("paging");
        let [word] = &noun.words[..] else { return None };
        let is_here = rest.iter().all(|chunk| {
            chunk.link == Relation::In && self.name(chunk).words.iter().all(|it| it.is_kind() || it.weight() == 0.0)
        });
        let kind = if is_any(word) { Name::default() } else { noun.clone() };
        (is_here && (is_any(word) || is_noun(word))).then(|| Intent { kind, nth: Some(nth), ..self.intent(Aim::Open) })
    }

    /// "Mark all pending orders as shipped"
    pub(super) fn every_row(&self) -> Option<Intent> {
        let is_state = |(_, value): &(_, &[Chunk])| {
            self.verb.means("sets") && !self.name(&value[0]).text.contains(char::is_numeric)
        };
        let (subject, outcome) = self
            .split(&[Relation::As])
            .or_else(|| self.split(&[Relation::To]).filter(is_state))
            .unwrap_or((self.chunks, &[]));
        let lead = self.goal.word(*subject.first()?.ids.first()?);
        // No cell says that a row is the user's own, or one of two.
        let is_unchecked =
            |word: &Word| is_selector(word) || word.has(Cue::Not) || ["mine", "both"].iter().any(|it| word.means(it));
        let is_plain = |chunk: &Chunk| !chunk.joined && chunk.ids.iter().all(|&id| !is_unchecked(self.goal.word(id)));
        (lead.has(Cue::All)
            && subject[0].link == Relation::Object
            && outcome.len() <= 1
            && self.chunks.iter().all(is_plain))
        .then_some(())?;
        let object = outcome.first().map(|it| self.name(it)).unwrap_or_default();
        (self.verb.means("puts") != object.is_empty() && !self.verb.means("composes")).then_some(())?;
        let rows = Reader { chunks: subject, ..*self };
        let whole = || {
            (self.without_here(subject).len() == 1)
                .then(|| Intent { kind: rows.list_name(&subject[0]), ..Intent::default() })
        };
        let rows = rows.filters().into_iter().flatten().next().or_else(whole)?;
        let is_bare = rows.kind.words.len() == 1 && rows.settings.iter().all(|it| it.comparison.is_none());
        is_bare.then(|| Intent { aim: Aim::Invoke, verb: self.verb.clone(), object, is_for_all: true, ..rows })
    }
}
