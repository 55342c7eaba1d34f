//! The readings of a clause that only change what is shown.

use super::Reader;
use crate::{
    language::{Cue, Relation, Shape, Tag, Word},
    records::{
        intent::{Aim, Intent, Record, Setting, Way},
        name::{Name, is_plural},
        nouns::{self, Chunk},
    },
};

impl Reader<'_> {
    /// The words may name a record, a page as a whole, or a part of a record.
    pub(super) fn opening(&self) -> Vec<Option<Intent>> {
        // "The category that this page is in" and "which pages link here" describe, and name nothing.
        let is_relative = |chunk: &Chunk| {
            let mut words = chunk.ids.iter().map(|&id| self.goal.word(id)).enumerate();
            words.any(|(at, word)| !word.is_specific() && (word.means("question") || at > 0 && word.has(Cue::It)))
        };
        if self.chunks.iter().any(is_relative) {
            return Vec::new();
        }
        let whole = match self.chunks {
            [chunk] if chunk.link == Relation::Object && !self.name(chunk).is_specific() => {
                Some(Intent { kind: self.name(chunk), ..self.intent(Aim::Open) })
            }
            _ => None,
        };
        let part = match self.chunks {
            [part, owner, ..] if owner.link == Relation::Of && !self.goal.word(owner.marker[0]).means("about") => {
                let (object, intent) = (self.name(part), self.about(Aim::Open, &self.chunks[1..]));
                // "The board of the Garden project" is a part of it, and "the invoice of Ada" is a record.
                let is_of_kind = intent.as_ref().is_some_and(|it| it.kind.means("record") && !it.kind.means("persons"));
                let is_page = object.words.len() > 1 && object.head().is_some_and(|it| it.means("paging"));
                let is_one = object.means("record") && !is_page && !object.head().is_some_and(is_plural) && !is_of_kind;
                let is_part = !object.is_specific() && !is_one && !object.means("listing");
                // "The rows of" a table are the table.
                let is_all = object.words.iter().all(|word| word.means("generic"));
                let object = if is_all { Name::default() } else { object };
                intent
                    .filter(|it| (is_part || is_all) && it.records.len() == 1)
                    .map(|intent| Intent { object, ..intent })
            }
            _ => None,
        };
        let is_owned = self.chunks[0].ids.iter().any(|&id| self.goal.word(id).has(Cue::Owner));
        let open = self.open().filter(|it| {
            it.kind.means("record") && !(it.kind.means("paging") && part.is_some())
                || part.is_none() && (!is_owned || it.kind.is_empty())
        });
        // "The orders of Ada" are no one record.
        let is_quality = |record: &Record| {
            record.described || self.qualifies_a_list() || record.name.means("assign") && !record.name.is_specific()
        };
        let open = open.filter(|it| !(it.kind.head().is_some_and(is_plural) && it.records.iter().any(is_quality)));
        let whole = whole.filter(|_| !is_owned && open.as_ref().is_none_or(|it| !it.records.is_empty()));
        let titled = self.open_titled().filter(|_| open.is_none() && part.is_none());
        vec![open, whole, part, titled, self.part_of_this()]
    }

    /// "The history of this page" is a page of that name, seen from here.
    fn part_of_this(&self) -> Option<Intent> {
        let [part, owner] = self.chunks else { return None };
        let is_this = owner.link == Relation::Of && self.goal.word(owner.ids[0]).text == "this";
        (is_this && part.link == Relation::Object && !self.name(part).is_specific()).then(|| Intent {
            kind: self.name(part),
            is_of_this: true,
            ..self.intent(Aim::Open)
        })
    }

    /// "Show the report Sales by Region", where all that follows the noun is a title.
    fn open_titled(&self) -> Option<Intent> {
        let (first, last) = (self.chunks.first()?, self.chunks.last()?);
        let [article, noun, start, ..] = first.ids[..] else { return None };
        let word = |id: usize| self.goal.word(id);
        let is_titled = word(article).has(Cue::The) && word(noun).means("record") && word(start).proper;
        let name = Name::of(self.goal, &[start, *last.ids.last()?]);
        let records = vec![Record { name, described: false }];
        (is_titled && word(start).quote.is_none() && self.chunks.iter().all(|chunk| !chunk.joined)).then(|| Intent {
            kind: Name::of(self.goal, &[noun]),
            records,
            ..self.intent(Aim::Open)
        })
    }

    pub(super) fn open(&self) -> Option<Intent> {
        let intent = self.about(Aim::Open, self.chunks).filter(|_| self.chunks[0].link == Relation::Object)?;
        let is_this = self.verb.means("edit") && self.goal.word(self.chunks[0].ids[0]).means("this");
        (intent.records.len() == 1 || intent.records.is_empty() && !intent.kind.is_empty() && !is_this)
            .then_some(intent)
    }

    /// "The products with stock below 10"
    pub(super) fn qualifies_a_list(&self) -> bool {
        let [list, quality, ..] = self.chunks else { return false };
        quality.link == Relation::With
            && (self.goal.word(list.ids[0]).has(Cue::The) || self.goal.word(list.ids[0]).has(Cue::All))
            && self.name(list).head().is_some_and(is_plural)
    }

    /// "Go to page 3", "open the second page of results", "go to the next page".
    pub(super) fn turn(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first()?;
        let ids: Vec<usize> = first.ids.iter().copied().filter(|&id| self.goal.word(id).weight() > 0.0).collect();
        let is_further = |word: &Word| {
            word.ordinal().is_some_and(|place| place > 1 || place == -1) || word.means("next") || word.means("previous")
        };
        let at = match ids[..] {
            [page, number] if self.goal.word(page).means("paging") && self.goal.word(number).number().is_some() => {
                number
            }
            [place, page] if self.goal.word(page).means("paging") && is_further(self.goal.word(place)) => place,
            _ => return None,
        };
        let intent = Intent { object: Name::of(self.goal, &[at]), ..self.intent(Aim::Turn) };
        rest.iter().all(|chunk| chunk.link == Relation::Of && !self.name(chunk).is_specific()).then_some(intent)
    }

    /// "Show 50 rows per page"
    pub(super) fn page_size(&self) -> Option<Intent> {
        let mut ids = self.chunks.iter().flat_map(|chunk| &chunk.ids);
        let size = ids.find(|&&id| self.goal.word(id).shape == Shape::Number)?;
        let setting = Setting::of(Name::implied("page size"), Name::of(self.goal, &[*size]));
        Some(Intent { settings: vec![setting], ..self.intent(Aim::Filter) })
    }

    /// `Search for "Dune"`, `search the books for Dune`, `search for Dune in the books`.
    pub(super) fn search(&self) -> Option<Intent> {
        let (kind, query) = match self.chunks {
            [query] if matches!(query.link, Relation::Object | Relation::For) => (None, query),
            [kind, query] if matches!(query.link, Relation::For | Relation::Named | Relation::Containing) => {
                (Some(kind), query)
            }
            [query, kind] if kind.link == Relation::In && !self.name(kind).is_specific() => (Some(kind), query),
            _ => return None,
        };
        let mut intent = Intent { object: self.name(query), ..self.intent(Aim::Search) };
        if let (noun, Some(record)) = nouns::record(self.goal, &query.ids)
            && (record.name.is_quoted()
                || noun.means("record")
                    && (self.goal.word(query.ids[0]).has(Cue::The) || record.name.text.contains(char::is_numeric)))
        {
            (intent.kind, intent.object) = (noun, record.name);
        }
        intent.kind = kind.map_or(intent.kind, |kind| self.name(kind));
        self.chunks.iter().all(|chunk| !chunk.joined).then_some(intent)
    }

    /// "Sort the trees by height, tallest first"
    pub(super) fn sort(&self) -> Option<Intent> {
        let at = self.chunks.iter().position(|chunk| chunk.link == Relation::By);
        let place = |chunk: &Chunk| {
            matches!(chunk.link, Relation::Of | Relation::In).then(|| nouns::place(self.goal, &chunk.ids))
        };
        let is_named =
            |chunk: &&Chunk| !self.goal.word(chunk.ids[0]).means("this") && !self.name(chunk).means("listing");
        let at = at.or((self.verb.words.len() > 1).then_some(0))?;
        let words = || self.chunks.iter().flat_map(|chunk| &chunk.ids).map(|&id| self.goal.word(id));
        let is_most = |word: &Word| word.tags.iter().any(|tag| matches!(tag, Tag::Most(_)));
        let falls = |word: &Word| is_most(word) || ["descending", "newest", "falling"].iter().any(|it| word.means(it));
        let rises = |word: &Word| {
            word.tags.iter().any(|tag| matches!(tag, Tag::Least(_))) || word.means("ascending") || word.means("oldest")
        };
        let is_direction = |word: &Word| falls(word) || rises(word) || word.ordinal().is_some() && word.unit.len() == 1;
        let is_slight = |word: &Word| is_direction(word) || word.weight() == 0.0 || word.means("order");
        // A direction that no list has, or a second column, is left to literal steps.
        let mut rest = self.chunks[at + 1..].iter().flat_map(|chunk| &chunk.ids);
        rest.all(|&id| is_slight(self.goal.word(id))).then_some(())?;
        let object = self.name(&self.chunks[at]).without(is_direction);
        let says_age = words().any(|word| word.means("date") || word.means("newest") || word.means("oldest"));
        Some(Intent {
            is_by_date: says_age && object.telling().all(|word| word.means("date")),
            kind: self.chunks[..at].first().map(|list| self.list_name(list).without(is_direction)).unwrap_or_default(),
            places: self.chunks[..at].iter().skip(1).filter(is_named).map(place).collect::<Option<_>>()?,
            object,
            is_falling: words().find(|word| falls(word) || rises(word)).is_some_and(falls),
            ..self.intent(Aim::Sort)
        })
    }

    /// The "trees" of "only the trees table".
    pub(super) fn list_name(&self, chunk: &Chunk) -> Name {
        let says = |id: &usize| {
            let word = self.goal.word(*id);
            word.weight() > 0.0 && !word.means("listing") && (word.text != "table" || chunk.ids.len() < 3)
        };
        Name::of(self.goal, &chunk.ids.iter().copied().filter(says).collect::<Vec<_>>())
    }

    /// The "high priority" of "high priority tasks". Before a noun, the value comes first.
    fn quality(&self, ids: &[usize]) -> Setting {
        let mut setting = nouns::setting(self.goal, ids);
        let is_participle = self.goal.word(ids[0]).text.ends_with("ed");
        if setting.ways.first().is_some_and(|way| way.field.is_empty()) {
            setting.ways.retain(|way| way.field.is_empty() || way.value.ids < way.field.ids && !is_participle);
        }
        setting
    }

    /// "Show only the pending orders", "filter the issues by the label bug", "filter by status paid".
    pub(super) fn filters(&self) -> Vec<Option<Intent>> {
        let Some((first, rest)) = self.chunks.split_first() else { return Vec::new() };
        if self.verb.words.len() > 1 && self.verb.means("filter") || first.link == Relation::By {
            return vec![Some(Intent {
                settings: nouns::settings(self.goal, self.chunks),
                ..self.intent(Aim::Filter)
            })];
        }
        // No field says which records are the user's own.
        if first.ids.iter().any(|&id| self.goal.word(id).means("mine") && !self.goal.word(id).is_specific()) {
            return Vec::new();
        }
        let mut ids = self.list_name(first).ids;
        // The "me" of "assigned to me" is a value, though it is a function word.
        if let Some((&last, &end)) =
            first.ids.last().zip(ids.last()).filter(|(last, _)| self.goal.word(**last).means("oneself"))
        {
            ids.extend(end + 1..=last);
        }
        let is_noun =
            |id: &usize| Some(self.goal.word(*id)).is_some_and(|it| is_plural(it) && !it.is_specific() && !it.glued);
        let Some(noun) = ids.iter().position(is_noun).or(ids.len().checked_sub(1)) else { return Vec::new() };
        let from = |start: usize| {
            let before = Some(&ids[..start]).filter(|ids| !ids.is_empty()).map(|ids| self.quality(ids));
            // The "placed" of "orders placed after May" belongs with what follows.
            let after = Some(Chunk { link: Relation::With, ids: ids[noun + 1..].to_vec(), ..first.clone() });
            let mut rest: Vec<Chunk> = after.filter(|it| !it.ids.is_empty()).into_iter().chain(rest.to_vec()).collect();
            // "In this folder" is where the list is already.
            rest.retain(|chunk| {
                chunk.link != Relation::In
                    || !self.goal.word(chunk.ids[0]).means("this")
                    || self.name(chunk).means("period")
            });
            // "Not in stock" is one state.
            rest.dedup_by(|next, last| {
                let is_denial =
                    self.name(last).words.iter().all(|word| word.means("lacking")) && next.link == Relation::In;
                is_denial.then(|| last.extend_to(next)).is_some()
            });
            let settings: Vec<Setting> =
                before.into_iter().chain(nouns::settings(self.goal, &rest)).map(or_as_flag).collect();
            let kind = Name::of(self.goal, &ids[start..=noun]);
            (!settings.is_empty()).then(|| Intent { kind, settings, ..self.intent(Aim::Filter) })
        };
        // "Purchase orders" may be the list's whole name.
        let is_compound =
            |at: &usize| !self.goal.word(ids[*at]).is_specific() && !self.goal.word(ids[*at]).text.ends_with("ed");
        // "Only oaks" names the rows by a value that they share.
        let is_value = rest.is_empty()
            && ids.len() == 1
            && !self.goal.word(ids[0]).is_kind()
            && first.ids.iter().any(|&id| self.goal.word(id).has(Cue::Only));
        let by_value = is_value.then(|| Intent {
            settings: vec![Setting::of(Name::default(), Name::of(self.goal, &ids))],
            ..self.intent(Aim::Filter)
        });
        vec![from(noun), noun.checked_sub(1).filter(is_compound).and_then(from), by_value]
    }
}

/// "Not in stock" may also be "No" under "In stock".
fn or_as_flag(mut setting: Setting) -> Setting {
    let state =
        setting.ways.first().filter(|way| way.field.is_empty() && !way.value.is_specific()).map(|way| &way.value);
    if let Some(state) = state.filter(|_| setting.guesses == 0) {
        let value = Name::implied(if state.means("lacking") { "no" } else { "yes" });
        setting.ways.push(Way { field: state.without(|word| word.means("lacking")), value });
    }
    setting
}
