//! Turns a clause into typed intents. A clause that fits none is carried out as literal steps.

use super::{
    intent::{Aim, Change, Intent, Record, Setting},
    name::Name,
    nouns::{self, Chunk},
};
use crate::{
    goal::{Clause, Goal},
    ground::is_selector,
    language::{Act, Cue, Kind, Link, Shape, Word},
};

pub fn of(goal: &Goal, clause: &Clause) -> Vec<Intent> {
    let verb = Name::of(goal, &clause.verb);
    let chunks = nouns::chunks(goal, clause);
    let reader = Reader { goal, verb: &verb, chunks: &chunks };
    if verb.is_empty() || clause.parts.iter().any(|part| part.leads_on) || !clause.asides.is_empty() {
        return Vec::new();
    }
    if verb.means("login") {
        return reader.sign_in().into_iter().collect();
    }
    let words = || clause.span.clone().map(|id| goal.word(id));
    let narrows = verb.means("filter")
        || matches!(clause.act, Act::Open | Act::Find) && words().any(|word| word.has(Cue::Only) || word.means("such"));
    let is_beyond = |word: &Word| clause.act != Act::Sort && is_beyond_intents(word, narrows);
    if chunks.is_empty() || words().any(|word| word.shape == Shape::Cjk || is_beyond(word)) {
        return Vec::new();
    }
    let readings = match clause.act {
        _ if narrows => vec![reader.filter()],
        Act::Open if verb.means("listing") => vec![reader.open(), reader.filter()],
        Act::Open | Act::Find => vec![reader.open()],
        Act::Search => vec![reader.search()],
        Act::Sort => vec![reader.sort()],
        Act::Set => vec![reader.set(), reader.state(), reader.make()],
        Act::On | Act::Off => vec![reader.switch(clause.act == Act::On), reader.invoke(), reader.verb_as_state()],
        Act::Clear => vec![reader.clear()],
        Act::Drag => vec![reader.invoke(), reader.state()],
        Act::Do if verb.means("add") => [vec![reader.create()], reader.membership(Change::Add)].concat(),
        Act::Do if verb.means("delete") => [vec![reader.invoke()], reader.membership(Change::Remove)].concat(),
        Act::Do if verb.means("edit") => vec![reader.set()],
        Act::Do => vec![reader.invoke(), reader.state(), reader.write(), reader.verb_as_state()],
        _ => Vec::new(),
    };
    readings.into_iter().flatten().collect()
}

/// Places in a list, sets, and the names of controls belong to literal steps.
fn is_beyond_intents(word: &Word, narrows: bool) -> bool {
    use Kind::{Button, Checkbox, Dialog, Menu, Radio, Slider, Tab};
    let is_control =
        matches!(word.kind(), Some(Button | Checkbox | Radio | Tab | Menu | Slider | Dialog | Kind::Option));
    let picks = is_selector(word) && word.unit.len() == 1 && !word.text.starts_with(char::is_numeric);
    word.quote.is_none()
        && !word.proper
        && (is_control && word.verb().is_none()
            || picks
            || word.has(Cue::All) && !narrows
            || word.has(Cue::Nothing)
            || word.has(Cue::Only) && !narrows
            || matches!(word.link(), Some(Link::Except | Link::Without | Link::Like)))
}

struct Reader<'a> {
    goal: &'a Goal,
    verb: &'a Name,
    chunks: &'a [Chunk],
}

impl Reader<'_> {
    fn name(&self, chunk: &Chunk) -> Name {
        Name::of(self.goal, &chunk.ids)
    }

    fn intent(&self, aim: Aim) -> Intent {
        Intent { aim, verb: self.verb.clone(), ..Intent::default() }
    }

    /// The clause on both sides of its first chunk with one of these links.
    fn split(&self, links: &[Link]) -> Option<(&[Chunk], &[Chunk])> {
        let at = self.chunks.iter().position(|chunk| links.contains(&chunk.link)).filter(|&at| at > 0)?;
        Some(self.chunks.split_at(at))
    }

    /// An intent about the records that the chunks name, if they say nothing else.
    fn about(&self, aim: Aim, chunks: &[Chunk]) -> Option<Intent> {
        let mut intent = self.intent(aim);
        for (at, chunk) in chunks.iter().enumerate() {
            let (kind, record) = nouns::record(self.goal, &chunk.ids);
            let lacks_name = intent.records.is_empty() && at > 0;
            match chunk.link {
                _ if at == 0 => (intent.kind, intent.records) = (kind, record.into_iter().collect()),
                Link::Object if chunk.joined && !intent.records.is_empty() => intent.records.push(record?),
                Link::Of if lacks_name && intent.kind.means("listing") => intent.kind = self.name(chunk),
                Link::Named if lacks_name => intent.records.push(Record { name: self.name(chunk), described: false }),
                Link::With if lacks_name => {
                    let name = nouns::setting(self.goal, &chunk.ids).ways.into_iter().next()?.value;
                    intent.records.push(Record { name, described: false });
                }
                Link::Of | Link::For | Link::By if lacks_name => {
                    intent.records.push(Record { name: self.name(chunk), described: true });
                }
                Link::From if lacks_name && kind.is_empty() => {
                    intent.records.push(Record { described: true, ..record? })
                }
                Link::In | Link::From | Link::Of if !chunk.joined => match record {
                    Some(place) => intent.places.push(place.name),
                    None if self.goal.word(chunk.ids[0]).means("this") => {}
                    None => intent.places.push(kind),
                },
                _ => return None,
            }
        }
        Some(intent)
    }

    fn sign_in(&self) -> Option<Intent> {
        let object = match self.chunks {
            [] => Name::default(),
            [who] if who.link == Link::As => self.name(who),
            _ => return None,
        };
        Some(Intent { object, ..self.intent(Aim::SignIn) })
    }

    fn open(&self) -> Option<Intent> {
        let intent = self.about(Aim::Open, self.chunks).filter(|_| self.chunks[0].link == Link::Object)?;
        (intent.records.len() == 1 || intent.records.is_empty() && !intent.kind.is_empty()).then_some(intent)
    }

    /// `Search for "Dune"`, `search the books for Dune`, `search for Dune in the books`.
    fn search(&self) -> Option<Intent> {
        let (kind, query) = match self.chunks {
            [query] => (None, query),
            [kind, query] if matches!(query.link, Link::For | Link::Named | Link::Containing) => (Some(kind), query),
            [query, kind] if kind.link == Link::In && !self.name(kind).is_specific() => (Some(kind), query),
            _ => return None,
        };
        let mut intent = Intent { object: self.name(query), ..self.intent(Aim::Search) };
        if let (noun, Some(record)) = nouns::record(self.goal, &query.ids)
            && (record.name.is_quoted() || noun.means("record") && self.goal.word(query.ids[0]).has(Cue::The))
        {
            (intent.kind, intent.object) = (noun, record.name);
        }
        intent.kind = kind.map_or(intent.kind, |kind| self.name(kind));
        self.chunks.iter().all(|chunk| !chunk.joined).then_some(intent)
    }

    fn sort(&self) -> Option<Intent> {
        let (list, _) = self.split(&[Link::By])?;
        Some(Intent { kind: self.list_name(&list[0]), ..self.intent(Aim::Sort) })
    }

    /// The "trees" of "only the trees table".
    fn list_name(&self, chunk: &Chunk) -> Name {
        let says = |id: &usize| self.goal.word(*id).weight() > 0.0 && !self.goal.word(*id).means("listing");
        Name::of(self.goal, &chunk.ids.iter().copied().filter(says).collect::<Vec<_>>())
    }

    /// "Show only the pending orders", "filter the issues by the label bug", "filter by status paid".
    fn filter(&self) -> Option<Intent> {
        let mut intent = self.intent(Aim::Filter);
        let (first, rest) = self.chunks.split_first()?;
        if self.verb.words.len() > 1 && self.verb.means("filter") || first.link == Link::By {
            intent.settings = nouns::settings(self.goal, self.chunks);
            return Some(intent);
        }
        let ids = self.list_name(first).ids;
        let (noun, adjectives) = ids.split_last()?;
        intent.kind = Name::of(self.goal, &[*noun]);
        if !adjectives.is_empty() {
            intent.settings.push(nouns::setting(self.goal, adjectives));
        }
        intent.settings.extend(nouns::settings(self.goal, rest));
        (!intent.settings.is_empty()).then_some(intent)
    }

    /// "Change the price of Emma to 12", "set Omar's city to Bristol and his phone to 555".
    fn set(&self) -> Option<Intent> {
        let mut intent: Option<Intent> = None;
        let mut settings = Vec::new();
        for part in self.chunks.chunk_by(|_, next| !next.joined) {
            let Some(at) = part.iter().position(|chunk| chunk.link == Link::To).filter(|&at| at > 0) else {
                // "… to Kale and Leek" gives the same field a further value.
                let last: &mut Setting = settings.last_mut().filter(|_| part.len() == 1)?;
                last.change = Change::Add;
                let further = Setting::of(last.ways[0].field.clone(), self.name(&part[0]));
                settings.push(Setting { change: Change::Add, ..further });
                continue;
            };
            let (subject, mut value) = (&part[..at], part[at].clone());
            let is_owner = |chunk: &Chunk| {
                let (kind, record) = nouns::record(self.goal, &chunk.ids);
                matches!(chunk.link, Link::For | Link::In)
                    && record.is_some()
                    && (kind.means("record") || chunk.link == Link::For)
            };
            let after = &part[at + 1..];
            let (more, owner) = after.split_at(after.iter().position(is_owner).unwrap_or(after.len()));
            if let Some(last) = more.last() {
                // Unquoted words after a preposition may be more of the value or may say where. Only names are sure.
                (last.link == Link::Of && !self.name(&value).is_quoted()).then(|| value.extend_to(last))?;
            }
            let (field, whose) = self.field_and_owner(subject);
            let owner = [whose, owner.to_vec()].concat();
            if !owner.is_empty() {
                intent.is_none().then_some(())?;
                intent = Some(self.about(Aim::Set, &owner)?);
            }
            let is_title = field.is_empty();
            let field = if is_title { Name::implied("name") } else { field };
            settings.push(Setting { is_title, ..Setting::of(field, self.name(&value)) });
        }
        Some(Intent { settings, ..intent.unwrap_or_else(|| self.intent(Aim::Set)) })
    }

    /// Divides "the price of Emma" or "Omar's city". What is renamed has no field.
    fn field_and_owner(&self, subject: &[Chunk]) -> (Name, Vec<Chunk>) {
        let first = &subject[0];
        if self.verb.means("renames") {
            return (Name::default(), subject.to_vec());
        }
        if let Some(at) = first.ids.iter().position(|&id| self.goal.word(id).has(Cue::Owner)).filter(|&at| at > 0) {
            let field: Vec<usize> =
                first.ids[at..].iter().copied().skip_while(|&id| self.goal.word(id).has(Cue::Owner)).collect();
            let owner = Chunk { ids: first.ids[..at].to_vec(), ..first.clone() };
            return (Name::of(self.goal, &field), [&[owner], &subject[1..]].concat());
        }
        let mut field = first.clone();
        // Of "the date of birth of Ada" and "the number of seats", a lone plain noun is part of the field.
        let is_part = |chunk: &&Chunk| {
            chunk.link == Link::Of
                && chunk.ids.len() == 1
                && !self.name(chunk).is_specific()
                && (subject.len() > 2 || self.goal.word(chunk.ids[0]).unit.len() > 1 || self.name(first).means("count"))
        };
        let parts = subject.get(1).filter(is_part).inspect(|chunk| field.extend_to(chunk)).map_or(1, |_| 2);
        (self.name(&field), subject[parts..].to_vec())
    }

    /// "Mark order 17 as shipped", "assign this issue to tom": the value says which field is meant, or the verb does.
    fn state(&self) -> Option<Intent> {
        let (subject, rest) = self.split(&[Link::As, Link::To])?;
        let mut value = rest[0].clone();
        value.extend_to(rest.last().filter(|_| rest.iter().all(|chunk| !chunk.joined))?);
        let mut intent = self.about(Aim::Set, subject).filter(|_| !self.verb.means("renames"))?;
        let is_plain = self.verb.means("puts");
        let is_record =
            !intent.kind.is_empty() && intent.records.iter().all(|it| it.name.is_specific() && !it.described);
        if self.verb.means("sets") && (intent.records.is_empty() || !is_record || subject.len() > 1) {
            return None;
        }
        let mut setting = nouns::setting(self.goal, &value.ids);
        if !is_plain {
            let named = Setting::of(self.verb.clone(), self.name(&value));
            setting.ways =
                [named.ways, setting.ways.into_iter().filter(|way| !way.field.is_empty()).collect()].concat();
        }
        intent.settings.push(setting);
        Some(intent)
    }

    /// "Make tom a superuser", "make this repository private".
    fn make(&self) -> Option<Intent> {
        let [chunk] = self.chunks else { return None };
        let article = chunk.ids.iter().rposition(|&id| self.goal.word(id).has(Cue::Any));
        let at = Some(article.unwrap_or(chunk.ids.len() - 1)).filter(|&at| at > 0 && self.verb.means("makes"))?;
        let mut intent = self.about(Aim::Set, &[Chunk { ids: chunk.ids[..at].to_vec(), ..chunk.clone() }])?;
        intent.settings.push(nouns::setting(self.goal, &chunk.ids[at..]));
        Some(intent)
    }

    /// "Turn off the newsletter for Ada"
    fn switch(&self, on: bool) -> Option<Intent> {
        let change = if on { Change::Put } else { Change::Remove };
        let (field, intent) = self.owned_field()?;
        Some(Intent { settings: vec![Setting { change, ..Setting::of(Name::default(), field) }], ..intent })
    }

    /// "Clear the notes of order 17"
    fn clear(&self) -> Option<Intent> {
        let (field, intent) = self.owned_field()?;
        Some(Intent { settings: vec![Setting::of(field, Name::default())], ..intent })
    }

    /// A field of a record that the clause names.
    fn owned_field(&self) -> Option<(Name, Intent)> {
        let (field, owner) = self.field_and_owner(self.chunks);
        let intent = self.about(Aim::Set, &owner).filter(|intent| !intent.records.is_empty())?;
        let is_place = owner[0].link == Link::In && !intent.kind.means("record");
        (!is_place && !owner[0].joined).then_some((field, intent))
    }

    /// "Cancel order 17", where a list of states has "Cancelled".
    fn verb_as_state(&self) -> Option<Intent> {
        let intent = self.about(Aim::Set, self.chunks).filter(|intent| !intent.records.is_empty())?;
        let (value, change) = match self.verb {
            verb if verb.means("activates") => (Name::implied("active"), Change::Put),
            verb if verb.means("deactivates") => (Name::implied("active"), Change::Remove),
            verb => (verb.clone(), Change::Put),
        };
        Some(Intent { settings: vec![Setting { change, ..Setting::of(Name::default(), value) }], ..intent })
    }

    /// `Comment "Fixed" on the issue about the footer`: the verb names the field.
    fn write(&self) -> Option<Intent> {
        let is_text = |chunk: &&Chunk| self.name(chunk).is_quoted();
        let (text, subject) = match (self.chunks.split_first()?, self.chunks.split_last()?) {
            (_, (text, subject)) if matches!(text.link, Link::With | Link::Named) && is_text(&text) => (text, subject),
            ((text, subject), _) if text.link == Link::Object && is_text(&text) => (text, subject),
            _ => return None,
        };
        let intent = self.about(Aim::Set, subject).filter(|_| self.verb.means("comment"))?;
        Some(Intent { settings: vec![Setting::of(self.verb.clone(), self.name(text))], ..intent })
    }

    fn invoke(&self) -> Option<Intent> {
        let (subject, outcome) = self.split(&[Link::As, Link::To]).unwrap_or((self.chunks, &[]));
        let intent = self.about(Aim::Invoke, subject).filter(|_| subject[0].link == Link::Object)?;
        let object = match outcome {
            [] if self.verb.means("puts") => return None,
            [] => Name::default(),
            [outcome] => self.name(outcome),
            _ => return None,
        };
        let lead = self.goal.word(subject[0].ids[0]);
        let is_about_one = !intent.records.is_empty() || lead.means("this") || lead.has(Cue::It);
        (is_about_one && !self.verb.means("composing")).then_some(Intent { object, ..intent })
    }

    /// `Add a private repository called "notes" with …`
    fn create(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first().filter(|(first, _)| first.link == Link::Object)?;
        let word = |id: &usize| self.goal.word(*id);
        let is_lead = |id: &usize| word(id).has(Cue::Any) || word(id).has(Cue::The) || word(id).means("add");
        let ids: Vec<usize> = first.ids.iter().copied().skip_while(is_lead).collect();
        let is_new = word(&first.ids[0]).has(Cue::Any) || self.verb.words.len() > 1;
        let (nouns, title) = ids.split_at(ids.iter().position(|id| word(id).is_specific()).unwrap_or(ids.len()));
        if nouns.is_empty() || !is_new && title.is_empty() {
            return None;
        }
        let (flags, nouns) =
            nouns.split_at(nouns[..nouns.len() - 1].iter().take_while(|id| word(id).means("flag")).count());
        let mut intent = Intent { kind: Name::of(self.goal, nouns), ..self.intent(Aim::Create) };
        if !title.is_empty() {
            let setting = Setting::of(Name::implied("name"), Name::of(self.goal, title));
            intent.settings.push(Setting { is_title: true, ..setting });
        }
        intent.settings.extend(nouns::settings(self.goal, rest));
        intent.settings.extend(flags.iter().map(|&id| nouns::setting(self.goal, &[id])));
        let places = rest.iter().filter(|chunk| matches!(chunk.link, Link::In | Link::To));
        intent.places = places.filter_map(|chunk| Some(nouns::record(self.goal, &chunk.ids).1?.name)).collect();
        (!intent.settings.is_empty()).then_some(intent)
    }

    /// "Add Classics to the genres of Dune", "add the bug label to this issue", "remove tom from the Editors group".
    fn membership(&self, change: Change) -> Vec<Option<Intent>> {
        let links = if change == Change::Add { [Link::To, Link::In] } else { [Link::From, Link::From] };
        let Some((members, rest)) = self.split(&links).filter(|(_, rest)| !self.name(&rest[0]).means("cart")) else {
            return Vec::new();
        };
        let with = |intent: Option<Intent>, settings: Vec<Setting>| {
            let settings = settings.into_iter().map(|setting| Setting { change, ..setting }).collect();
            Some(Intent { settings, ..intent? })
        };
        let (field, owner) = self.field_and_owner(rest);
        let values = || members.iter().map(|member| Setting::of(field.clone(), self.name(member))).collect();
        let are_plain = members.iter().all(|member| member.link == Link::Object);
        let of_record = self.about(Aim::Set, rest).filter(|it| !it.records.is_empty() || it.kind.means("record"));
        let as_member = self.about(Aim::Set, members).filter(|intent| !intent.records.is_empty() && rest.len() == 1);
        vec![
            with(self.about(Aim::Set, &owner).filter(|_| are_plain && !field.is_specific()), values()),
            with(of_record, nouns::settings(self.goal, members)),
            with(as_member.filter(|_| field.is_specific()), vec![nouns::setting(self.goal, &rest[0].ids)]),
        ]
    }
}
