//! The readings of a clause that add a record, or add a member to one.

use super::Reader;
use crate::{
    language::{Cue, Relation, Shape},
    records::{
        intent::{Aim, Change, Intent, Record, Setting},
        name::{Name, is_plural},
        nouns::{self, Chunk},
    },
};

impl Reader<'_> {
    /// "Add the bug label", to whatever is open.
    pub(super) fn add_here(&self, change: Change) -> Option<Intent> {
        let (chunk, more) = self.chunks.split_first()?;
        more.iter().all(|it| it.joined && it.link == Relation::Object && it.ids.len() <= 2).then_some(())?;
        let mut setting = Setting { change, ..nouns::setting(self.goal, &chunk.ids) };
        setting.ways.retain(|way| way.field.means("grouping"));
        // "The labels bug and question"
        let field = setting.ways.iter().map(|way| &way.field).find(|field| field.head().is_some_and(is_plural));
        let further = more.iter().map(|it| Some(Setting { change, ..Setting::of(field?.clone(), self.name(it)) }));
        let further: Vec<Setting> = further.collect::<Option<_>>()?;
        let is_known =
            !setting.ways.is_empty() && !self.goal.word(chunk.ids[0]).has(Cue::Any) && self.verb.words.len() == 1;
        is_known.then(|| Intent { settings: [vec![setting], further].concat(), ..self.intent(Aim::Set) })
    }

    /// "Add Ada as an author" fills a field of that name, or makes a record of that kind.
    pub(super) fn add_as(&self) -> Vec<Option<Intent>> {
        let [value, role] = self.chunks else { return Vec::new() };
        if role.link != Relation::As || self.name(role).is_specific() || value.link != Relation::Object {
            return Vec::new();
        }
        let member = Setting { change: Change::Add, ..Setting::of(self.name(role), self.name(value)) };
        let title = Setting { is_title: true, ..Setting::of(Name::implied("name"), self.name(value)) };
        vec![
            Some(Intent { settings: vec![member], ..self.intent(Aim::Set) }),
            Some(Intent { kind: self.name(role), settings: vec![title], ..self.intent(Aim::Create) }),
        ]
    }

    /// "Remove the genre Romance from Emma" changes Emma, and deletes no genre.
    pub(super) fn takes_from_a_record(&self, deletion: &Intent) -> bool {
        let Some((_, [owner])) = self.split(&[Relation::From]) else { return false };
        let (kind, record) = nouns::record(self.goal, &owner.ids);
        let is_of_person =
            record.as_ref().is_some_and(Record::is_person) && kind.is_empty() && !deletion.kind.is_empty();
        let is_value = deletion.kind.means("grouping") && record.is_some() && !kind.means("container");
        self.verb.means("omits") && (is_value || is_of_person && !deletion.kind.means("authored"))
    }

    /// "Add this page to my watchlist" is one action of the application.
    pub(super) fn add_to_own(&self) -> Option<Intent> {
        let list =
            self.chunks.last().filter(|list| list.link == Relation::To && self.goal.word(list.ids[0]).means("mine"))?;
        self.invoke().filter(|_| !self.name(list).means("cart"))
    }

    /// "Add it to my favourites" may be a button called "Favourite".
    pub(super) fn add_as_verb(&self) -> Option<Intent> {
        let intent = self.add_to_own().filter(|it| it.object.means("star") && it.records.len() < 2)?;
        Some(Intent { verb: Name::implied("favorite"), object: Name::default(), ..intent })
    }

    /// `Add a private repository called "notes" with …`
    pub(super) fn creations(&self) -> Vec<Option<Intent>> {
        let intent = self.create();
        let others = intent.as_ref().map(|it| [as_issue(it), self.as_qualified(it)]);
        [intent].into_iter().chain(others.into_iter().flatten()).collect()
    }

    /// Where no list is called "premium customers", a field has to say "premium". In "a user ada" it is the name.
    fn as_qualified(&self, intent: &Intent) -> Option<Intent> {
        let (&last, before) = intent.kind.ids.split_last().filter(|(_, before)| !before.is_empty())?;
        let (head, lead) = (Name::of(self.goal, &[last]), Name::of(self.goal, before));
        let is_named = intent.settings.iter().any(|it| it.is_title);
        let (kind, setting) = if lead.means("persons") && self.goal.word(last).tags.is_empty() && !is_named {
            (lead, Setting { is_title: true, ..Setting::of(Name::implied("name"), head) })
        } else {
            (head, nouns::setting(self.goal, before))
        };
        Some(Intent { kind, settings: [&intent.settings[..], &[setting]].concat(), ..intent.clone() })
    }

    fn create(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first().filter(|(first, _)| first.link == Relation::Object)?;
        let word = |id: &usize| self.goal.word(*id);
        let is_lead = |id: &usize| word(id).has(Cue::Any) || word(id).has(Cue::The) || word(id).means("add");
        let ids: Vec<usize> = first.ids.iter().copied().skip_while(is_lead).collect();
        let is_new = word(&first.ids[0]).has(Cue::Any) || self.verb.words.len() > 1;
        let is_noun = |id: &usize| !word(id).is_specific() && word(id).shape == Shape::Letters && !word(id).glued;
        let (nouns, title) = match ids
            .iter()
            .position(|id| word(id).quote.is_some())
            .or_else(|| ids.iter().position(|id| word(id).is_specific()))
        {
            // "A Marketing department"
            Some(0) if is_new && ids.last().is_some_and(is_noun) => (&ids[ids.len() - 1..], &ids[..ids.len() - 1]),
            at => ids.split_at(at.unwrap_or(ids.len())),
        };
        // The "here" of `a page "Welcome" here` is no part of the title.
        let is_after =
            |id: &&usize| word(&title[0]).quote.is_some() && word(id).quote.is_none() && word(id).weight() == 0.0;
        let title = &title[..title.len() - title.iter().rev().take_while(is_after).count()];
        // "Add the genre History to Emma" makes no genre.
        let is_bare_name =
            |chunk: &Chunk| nouns::record(self.goal, &chunk.ids).0.is_empty() && word(&chunk.ids[0]).proper;
        let groups = nouns.iter().any(|id| word(id).means("grouping"));
        let is_membership =
            !is_new && matches!(rest, [only] if only.link == Relation::To && (groups || is_bare_name(only)));
        // `Add "Milk" to Groceries` leaves it to the list what is made.
        let is_entry = nouns.is_empty()
            && title.first().is_some_and(|id| word(id).quote.is_some())
            && rest.first().is_some_and(|it| it.link == Relation::To && self.name(it).is_specific())
            && rest.iter().all(|it| it.link != Relation::Of);
        let exists = nouns.iter().any(|id| word(id).text == "existing");
        if exists || !is_entry && (nouns.is_empty() || !is_new && title.is_empty() || is_membership) {
            return None;
        }
        let (flags, nouns) = nouns.split_at(but_last(nouns).iter().take_while(|id| word(id).means("flag")).count());
        // "A high priority task"
        let graded = but_last(nouns).iter().position(|id| word(id).means("status")).filter(|&at| at > 0);
        let (grade, nouns) = nouns.split_at(graded.map_or(0, |at| at + 1));
        let nouns =
            &nouns[..nouns.len() - usize::from(nouns.len() > 1 && word(&nouns[nouns.len() - 1]).means("generic"))];
        let kind = if is_entry { Name::implied("item") } else { Name::of(self.goal, nouns) };
        let mut intent = Intent { kind, ..self.intent(Aim::Create) };
        if !title.is_empty() {
            // In "a Generic connection called shipping", the first name is only a value.
            let is_called = |it: &Chunk| it.link == Relation::Named && Name::of(self.goal, &it.marker).means("name");
            let is_title = word(&title[0]).quote.is_some() || !rest.first().is_some_and(is_called);
            let field = if is_title { Name::implied("name") } else { Name::default() };
            intent.settings.push(Setting { is_title, ..Setting::of(field, Name::of(self.goal, title)) });
        }
        // "To this project" holds where the run stands.
        let is_here = |it: &&Chunk| {
            matches!(it.link, Relation::In | Relation::To)
                && word(&it.ids[0]).text == "this"
                && !self.name(it).means("period")
        };
        let values: Vec<Chunk> = rest.iter().filter(|it| !is_here(it)).cloned().collect();
        intent.settings.extend(nouns::settings(self.goal, &values));
        // In "a contact for Mia Wong", the name is the record's own unless a list offers it.
        if let Some(setting) = intent
            .settings
            .first_mut()
            .filter(|_| title.is_empty() && rest.first().is_some_and(|it| it.link == Relation::For))
            && rest.iter().all(|chunk| chunk.link != Relation::Named)
        {
            setting.is_title = setting.ways[0].field.is_empty();
        }
        intent.settings.extend(flags.iter().map(|&id| nouns::setting(self.goal, &[id])));
        intent.settings.extend(
            grade
                .split_last()
                .map(|(field, value)| Setting::of(Name::of(self.goal, &[*field]), Name::of(self.goal, value))),
        );
        let places = rest.iter().filter(|chunk| {
            matches!(chunk.link, Relation::In | Relation::To)
                || chunk.link == Relation::For && nouns::record(self.goal, &chunk.ids).0.means("record")
        });
        // With no article, even a known noun is a name: "in website".
        let place = |chunk: &Chunk| match nouns::record(self.goal, &chunk.ids).1 {
            Some(record) => Some(record.name),
            None => (chunk.ids.len() == 1 && chunk.link == Relation::In && word(&chunk.ids[0]).is_kind())
                .then(|| self.name(chunk)),
        };
        let places = places.filter_map(place).filter(|place| !place.text.contains("://"));
        intent.places = places
            .filter(|place| place.words.iter().all(|word| word.shape != Shape::Number && word.day().is_none()))
            .collect();
        let is_of_this = rest.iter().any(|chunk| chunk.link == Relation::Of && word(&chunk.ids[0]).means("this"));
        (!intent.settings.is_empty() && !is_of_this).then_some(intent)
    }

    /// "Add Classics to the genres of Dune", "add the bug label to this issue", "remove tom from the Editors group".
    pub(super) fn membership(&self, change: Change) -> Vec<Option<Intent>> {
        let links = if change == Change::Add { [Relation::To, Relation::In] } else { [Relation::From, Relation::From] };
        let Some((members, rest)) = self.split(&links).filter(|(_, rest)| !self.name(&rest[0]).means("cart")) else {
            return Vec::new();
        };
        // "… to the Sales team as a manager"
        let role = rest.last().filter(|last| last.link == Relation::As && change == Change::Add);
        let rest = &rest[..rest.len() - usize::from(role.is_some())];
        let role = role.map(|role| Setting::of(Name::implied("role"), self.name(role)));
        let with = |intent: Option<Intent>, settings: Vec<Setting>| {
            let settings =
                settings.into_iter().map(|setting| Setting { change, ..setting }).chain(role.clone()).collect();
            Some(Intent { settings, ..intent? })
        };
        let (field, owner) = self.field_and_owner(rest);
        let values = || members.iter().map(|member| Setting::of(field.clone(), self.name(member))).collect();
        let is_plain = |member: &Chunk| {
            let lead = self.goal.word(member.ids[0]);
            member.link == Relation::Object && !lead.means("this") && !lead.has(Cue::It)
        };
        let are_plain = members.iter().all(is_plain);
        let of_record = self.about(Aim::Set, rest).filter(|it| !it.records.is_empty() || it.kind.means("record"));
        let is_this = self.goal.word(rest[0].ids[0]).means("this") && field.means("record") && field.words.len() == 1;
        let is_to_person =
            of_record.as_ref().is_some_and(|it| it.kind.is_empty() && it.records.iter().all(Record::is_person));
        // In "add the skill Spanish to Ada King", the skill is a value of her record.
        let is_value =
            |kind: &Name| kind.means("grouping") || is_to_person && !(kind.is_empty() || kind.means("persons"));
        let is_at_hand = self.goal.word(members[0].ids[0]).text == "this";
        let is_member = |it: &Intent| (is_at_hand || !it.records.is_empty()) && rest.len() == 1 && !is_value(&it.kind);
        let as_member = self.about(Aim::Set, members).filter(is_member);
        // A post is put into a category on the post's own form.
        let of_record =
            of_record.filter(|it| !(it.kind.means("grouping") && as_member.is_some() && field.is_specific()));
        let has_own_field =
            self.name(&members[0]).means("grouping") && of_record.as_ref().is_some_and(|it| !it.records.is_empty());
        vec![
            with(
                self.about(Aim::Set, &owner)
                    .filter(|_| are_plain && !field.is_specific() && !is_this && !has_own_field),
                values(),
            ),
            with(
                of_record.filter(|_| !is_at_hand && !self.goal.word(members[0].ids[0]).has(Cue::It)),
                nouns::settings(self.goal, members),
            ),
            with(as_member.filter(|_| field.is_specific()), vec![nouns::setting(self.goal, &rest[0].ids)]),
        ]
    }
}

fn but_last(ids: &[usize]) -> &[usize] {
    ids.split_last().map_or(ids, |(_, rest)| rest)
}

/// A tracker has one form for all issues, where a list says whether it is a bug or a feature.
fn as_issue(intent: &Intent) -> Option<Intent> {
    intent.kind.head().filter(|noun| noun.means("issuetype"))?;
    let settings = [&intent.settings[..], &[Setting::of(Name::default(), intent.kind.clone())]].concat();
    Some(Intent { kind: Name::implied("issue"), settings, ..intent.clone() })
}
