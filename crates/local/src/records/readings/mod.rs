//! Turns a clause into typed intents. A clause that fits none is carried out as literal steps.

mod values;

use super::{
    intent::{Aim, Change, Intent, Record, Setting, Way},
    name::{Name, is_plural},
    nouns::{self, Chunk},
};
use crate::{
    goal::{Clause, Goal},
    ground::is_selector,
    language::{Act, Cue, Kind, Relation, Shape, Tag, Word},
};

pub fn of(goal: &Goal, clause: &Clause) -> Vec<Intent> {
    let verb = Name::of(goal, &clause.verb);
    if verb.is_empty() || clause.parts.iter().any(|part| part.leads_on) || !clause.asides.is_empty() {
        return Vec::new();
    }
    let all = nouns::chunks(goal, clause);
    let is_fronted = |chunk: &&Chunk| chunk.ids[0] < clause.verb[0] && chunk.ids[0] >= clause.span.start;
    let (fronted, chunks) = all.split_at(all.iter().take_while(is_fronted).count());
    let reader = Reader { goal, verb: &verb, chunks };
    if verb.means("login") {
        return reader.sign_in().into_iter().collect();
    }
    let words = || clause.span.clone().map(|id| goal.word(id));
    let shows = matches!(clause.act, Act::Open | Act::Find);
    let narrows = verb.means("filter")
        || shows && (words().any(|word| word.has(Cue::Only) || word.means("such")) || reader.qualifies_a_list());
    if let Some(turn) = reader.turn().filter(|_| clause.act == Act::Open) {
        return vec![turn];
    }
    let is_whole_list = |id: usize| clause.act == Act::Open && chunks.len() == 1 && goal.word(id).has(Cue::All);
    let is_beyond = |id: usize| clause.act != Act::Sort && !is_whole_list(id) && is_beyond_intents(goal, id, narrows);
    if chunks.is_empty() || words().any(|word| word.shape == Shape::Cjk) || clause.span.clone().any(is_beyond) {
        return Vec::new();
    }
    let is_new = goal.word(chunks[0].ids[0]).has(Cue::Any)
        && chunks
            .iter()
            .any(|it| it.link == Relation::Named || it.link == Relation::With && reader.name(it).means("title"));
    let is_new =
        is_new || goal.word(chunks[0].ids[0]).has(Cue::Any) && reader.name(&chunks[0]).means("add") && chunks.len() > 1;
    let readings = match clause.act {
        _ if words().any(|word| word.means("pagesize")) && (shows || verb.means("sets")) => vec![reader.page_size()],
        _ if narrows => vec![reader.filter()],
        _ if is_new && verb.means("founds") => vec![reader.create()],
        Act::Open if verb.means("listing") => {
            // "The rows in the suppliers table" says where the list is, and does not narrow it.
            let is_place = |way: &Way| way.field.means("table") && way.field.words.len() == 1;
            let filter = reader.filter().filter(|it| !it.settings.iter().flat_map(|it| &it.ways).any(is_place));
            [reader.opening(), vec![filter]].concat()
        }
        Act::Open | Act::Find => reader.opening(),
        Act::Search => vec![reader.search()],
        Act::Sort => vec![reader.sort()],
        Act::Set => {
            vec![reader.set(), reader.set_whole(), reader.state(), reader.make(), reader.appoint(), reader.set_listed()]
        }
        Act::On | Act::Off if verb.means("ticking") => vec![reader.switch(clause.act == Act::On)],
        Act::On | Act::Off => {
            let of_record = [reader.invoke(), reader.verb_as_state()]
                .map(|it| it.filter(|it| !it.kind.is_empty() || verb.words.len() == 1));
            [&[reader.switch(clause.act == Act::On)], &of_record[..]].concat()
        }
        Act::Clear => vec![reader.clear()],
        Act::Drag => vec![reader.invoke(), reader.state()],
        Act::Do if verb.means("appends") || verb.means("add") && reader.append().is_some() => vec![reader.append()],
        Act::Do if verb.means("add") => [
            vec![reader.create(), reader.add_to_own(), reader.add_here()],
            reader.add_as(),
            reader.membership(Change::Add),
        ]
        .concat(),
        Act::Do if verb.means("delete") => {
            [vec![reader.invoke()], reader.membership(Change::Remove), vec![reader.clear()]].concat()
        }
        Act::Do if verb.means("edit") => vec![reader.set(), reader.set_listed(), reader.open()],
        Act::Do if verb.means("exports") => vec![reader.invoke()],
        Act::Do if verb.means("answers") => vec![reader.write()],
        Act::Do if verb.means("composing") || verb.means("apply") => Vec::new(),
        Act::Do => vec![reader.invoke(), reader.state(), reader.verb_as_state()],
        _ => Vec::new(),
    };
    // "Search for Jazz and open it"
    let query = || {
        let before = goal.clauses.iter().take_while(|it| it.span != clause.span).last()?;
        let query = of(goal, before).into_iter().find(|it| it.aim == Aim::Search)?.object;
        let is_pronoun = chunks.len() == 1
            && goal.word(chunks[0].ids[0]).has(Cue::It)
            && reader.name(&chunks[0]).words.iter().all(|word| word.weight() < 1.0);
        is_pronoun.then_some(query)
    };
    if let Some(name) = (clause.act == Act::Open).then(query).flatten() {
        return vec![Intent { records: vec![Record { name, described: false }], ..reader.intent(Aim::Open) }];
    }
    let is_mine = words().any(|word| word.means("mine") && word.quote.is_none());
    let placed =
        |intent: Intent| fronted.iter().try_fold(Intent { is_mine, ..intent }, |it, chunk| reader.placed(it, chunk));
    // Words that the grammar could not divide are no name to search for.
    let is_name = |record: &Record| {
        let name = &record.name;
        name.is_quoted()
            || !name.text.contains(": ")
                && name.words.last().is_some_and(|word| word.link().is_none())
                && name.words.iter().any(|word| !word.is_kind())
    };
    readings.into_iter().flatten().filter_map(placed).filter(|it| it.records.iter().all(is_name)).collect()
}

/// Places in a list, sets, denials and the names of controls belong to literal steps.
fn is_beyond_intents(goal: &Goal, id: usize, narrows: bool) -> bool {
    use Kind::{Button, Checkbox, Dialog, Menu, Radio, Slider, Tab};
    let word = goal.word(id);
    let names_a_record = goal.text.words.get(id + 1).is_some_and(|next| next.means("record"));
    let is_control = !names_a_record
        && matches!(word.kind(), Some(Button | Checkbox | Radio | Tab | Menu | Slider | Dialog | Kind::Option));
    let picks = is_selector(word) && word.unit.len() == 1 && !word.text.starts_with(char::is_numeric);
    let follows_as = id > 0 && goal.word(id - 1).link() == Some(Relation::As);
    word.quote.is_none()
        && !word.proper
        && (is_control && word.verb().is_none()
            || picks
            || word.has(Cue::All) && !narrows && !word.means("both")
            || word.has(Cue::Nothing)
            || word.has(Cue::Not) && !follows_as
            || word.has(Cue::Only) && !narrows
            || matches!(word.link(), Some(Relation::Except | Relation::Without | Relation::Like)))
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
    fn split(&self, links: &[Relation]) -> Option<(&[Chunk], &[Chunk])> {
        let at = self.chunks.iter().position(|chunk| links.contains(&chunk.link)).filter(|&at| at > 0)?;
        Some(self.chunks.split_at(at))
    }

    /// An intent about the records that the chunks name, if they say nothing else.
    fn about(&self, aim: Aim, chunks: &[Chunk]) -> Option<Intent> {
        let mut intent = self.intent(aim);
        // "A page break" is no record that exists.
        chunks.first().is_none_or(|first| !self.goal.word(first.ids[0]).has(Cue::Any)).then_some(())?;
        for (at, chunk) in chunks.iter().enumerate() {
            let (kind, record) = nouns::record(self.goal, &chunk.ids);
            let lacks_name = intent.records.is_empty() && at > 0;
            match chunk.link {
                _ if at == 0 => (intent.kind, intent.records) = (kind, record.into_iter().collect()),
                Relation::Object if chunk.joined && !intent.records.is_empty() => intent.records.push(record?),
                Relation::Of if lacks_name && intent.kind.means("listing") => intent.kind = self.name(chunk),
                Relation::Of if self.goal.word(chunk.ids[0]).means("this") => return None,
                Relation::Named if lacks_name => {
                    intent.records.push(Record { name: self.name(chunk), described: false })
                }
                Relation::With | Relation::Named if self.goal.word(chunks[0].ids[0]).means("this") => return None,
                Relation::With if lacks_name => {
                    let name = nouns::setting(self.goal, &chunk.ids).ways.into_iter().next()?.value;
                    intent.records.push(Record { name, described: false });
                }
                Relation::Of | Relation::For | Relation::By if lacks_name => {
                    intent.records.push(Record { name: self.name(chunk), described: true });
                }
                Relation::From if lacks_name && kind.is_empty() => {
                    intent.records.push(Record { described: true, ..record? })
                }
                Relation::In | Relation::From | Relation::Of if !chunk.joined => match record {
                    Some(place) => intent.places.push(place.name),
                    None if self.goal.word(chunk.ids[0]).means("this") => {}
                    None => intent.places.push(kind),
                },
                _ => return None,
            }
        }
        Some(intent)
    }

    /// Adds what comes before the verb: "in deliveries, …" or "for order 17, …".
    fn placed(&self, mut intent: Intent, chunk: &Chunk) -> Option<Intent> {
        matches!(chunk.link, Relation::In | Relation::For).then_some(())?;
        let takes_one = intent.records.is_empty() && intent.kind.is_empty() && intent.aim == Aim::Set;
        match nouns::record(self.goal, &chunk.ids) {
            (kind, Some(record)) if takes_one && (chunk.link == Relation::For || kind.means("record")) => {
                (intent.kind, intent.records) = (kind, vec![record]);
            }
            (_, Some(place)) => intent.places.push(place.name),
            (_, None) if self.goal.word(chunk.ids[0]).means("this") => {}
            (kind, None) => intent.places.push(kind),
        }
        Some(intent)
    }

    /// "Sign in as maya", "log in to the database shop with the username maya".
    fn sign_in(&self) -> Option<Intent> {
        let mut intent = self.intent(Aim::SignIn);
        for chunk in self.chunks {
            let setting = nouns::setting(self.goal, &chunk.ids);
            let is_user = |way: &&Way| ["username", "email", "login", "account"].iter().any(|it| way.field.means(it));
            match (chunk.link, setting.ways.iter().find(is_user)) {
                _ if self.name(chunk).telling().all(|word| word.means("password")) => {}
                _ if self.name(chunk).means("password") => return None,
                (_, Some(way))
                    if !way.value.is_empty() && !self.name(chunk).is_quoted() && way.field.ids < way.value.ids =>
                {
                    intent.object = way.value.clone();
                }
                (Relation::As, _) => intent.object = self.name(chunk),
                (Relation::To | Relation::In, _) if setting.ways[0].field.is_empty() => {}
                (Relation::To | Relation::In | Relation::With, _) => intent.settings.push(setting),
                _ => return None,
            }
        }
        Some(intent)
    }

    /// The words may name a record, a page as a whole, or a part of a record.
    fn opening(&self) -> Vec<Option<Intent>> {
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
                let is_part = !object.is_specific() && !object.means("record") && !object.means("listing");
                intent.filter(|it| is_part && it.records.len() == 1).map(|intent| Intent { object, ..intent })
            }
            _ => None,
        };
        let is_owned = self.chunks[0].ids.iter().any(|&id| self.goal.word(id).has(Cue::Owner));
        let open = self.open().filter(|it| part.is_none() && (!is_owned || it.kind.means("record")));
        let whole = whole.filter(|_| !is_owned && open.as_ref().is_none_or(|it| !it.records.is_empty()));
        vec![open, whole, part]
    }

    fn open(&self) -> Option<Intent> {
        let intent = self.about(Aim::Open, self.chunks).filter(|_| self.chunks[0].link == Relation::Object)?;
        (intent.records.len() == 1 || intent.records.is_empty() && !intent.kind.is_empty()).then_some(intent)
    }

    /// "The products with stock below 10"
    fn qualifies_a_list(&self) -> bool {
        let [list, quality, ..] = self.chunks else { return false };
        quality.link == Relation::With
            && (self.goal.word(list.ids[0]).has(Cue::The) || self.goal.word(list.ids[0]).has(Cue::All))
            && self.name(list).head().is_some_and(is_plural)
    }

    /// "Go to page 3", "open the second page of results".
    fn turn(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first()?;
        let ids: Vec<usize> = first.ids.iter().copied().filter(|&id| self.goal.word(id).weight() > 0.0).collect();
        let at = match ids[..] {
            [page, number] if self.goal.word(page).means("paging") && self.goal.word(number).number().is_some() => {
                number
            }
            [place, page] if self.goal.word(page).means("paging") && self.goal.word(place).ordinal() > Some(1) => place,
            _ => return None,
        };
        let intent = Intent { object: Name::of(self.goal, &[at]), ..self.intent(Aim::Turn) };
        rest.iter().all(|chunk| chunk.link == Relation::Of && !self.name(chunk).is_specific()).then_some(intent)
    }

    /// "Show 50 rows per page"
    fn page_size(&self) -> Option<Intent> {
        let mut ids = self.chunks.iter().flat_map(|chunk| &chunk.ids);
        let size = ids.find(|&&id| self.goal.word(id).shape == Shape::Number)?;
        let setting = Setting::of(Name::implied("page size"), Name::of(self.goal, &[*size]));
        Some(Intent { settings: vec![setting], ..self.intent(Aim::Filter) })
    }

    /// `Search for "Dune"`, `search the books for Dune`, `search for Dune in the books`.
    fn search(&self) -> Option<Intent> {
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
            && (record.name.is_quoted() || noun.means("record") && self.goal.word(query.ids[0]).has(Cue::The))
        {
            (intent.kind, intent.object) = (noun, record.name);
        }
        intent.kind = kind.map_or(intent.kind, |kind| self.name(kind));
        self.chunks.iter().all(|chunk| !chunk.joined).then_some(intent)
    }

    /// "Sort the trees by height, tallest first"
    fn sort(&self) -> Option<Intent> {
        let at = self.chunks.iter().position(|chunk| chunk.link == Relation::By);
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
        Some(Intent {
            kind: self.chunks[..at].first().map(|list| self.list_name(list).without(is_direction)).unwrap_or_default(),
            object: self.name(&self.chunks[at]).without(is_direction),
            is_falling: words().find(|word| falls(word) || rises(word)).is_some_and(falls),
            ..self.intent(Aim::Sort)
        })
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
        if self.verb.words.len() > 1 && self.verb.means("filter") || first.link == Relation::By {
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

    fn invoke(&self) -> Option<Intent> {
        let (subject, outcome) = self.split(&[Relation::As, Relation::To]).unwrap_or((self.chunks, &[]));
        let intent = self.about(Aim::Invoke, subject).filter(|_| subject[0].link == Relation::Object)?;
        let object = match outcome {
            [] if self.verb.means("puts") => return None,
            [] => Name::default(),
            [outcome] => self.name(outcome).without(|word| self.verb.means("exports") && word.means("format")),
            _ => return None,
        };
        let lead = self.goal.word(subject[0].ids[0]);
        let is_about_one =
            !intent.records.is_empty() || lead.means("this") || lead.has(Cue::It) || self.verb.means("exports");
        (is_about_one && !self.verb.means("composing")).then_some(Intent { object, ..intent })
    }

    /// "Add the bug label", to whatever is open.
    fn add_here(&self) -> Option<Intent> {
        let [chunk] = self.chunks else { return None };
        let mut setting = Setting { change: Change::Add, ..nouns::setting(self.goal, &chunk.ids) };
        setting.ways.retain(|way| way.field.means("grouping"));
        let is_known =
            !setting.ways.is_empty() && !self.goal.word(chunk.ids[0]).has(Cue::Any) && self.verb.words.len() == 1;
        is_known.then(|| Intent { settings: vec![setting], ..self.intent(Aim::Set) })
    }

    /// "Add Ada as an author" fills a field of that name, or makes a record of that kind.
    fn add_as(&self) -> Vec<Option<Intent>> {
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

    /// "Add this page to my watchlist" is one action of the application.
    fn add_to_own(&self) -> Option<Intent> {
        let list =
            self.chunks.last().filter(|list| list.link == Relation::To && self.goal.word(list.ids[0]).means("mine"))?;
        self.invoke().filter(|_| !self.name(list).means("cart"))
    }

    /// `Add a private repository called "notes" with …`
    fn create(&self) -> Option<Intent> {
        let (first, rest) = self.chunks.split_first().filter(|(first, _)| first.link == Relation::Object)?;
        let word = |id: &usize| self.goal.word(*id);
        let is_lead = |id: &usize| word(id).has(Cue::Any) || word(id).has(Cue::The) || word(id).means("add");
        let ids: Vec<usize> = first.ids.iter().copied().skip_while(is_lead).collect();
        let is_new = word(&first.ids[0]).has(Cue::Any) || self.verb.words.len() > 1;
        let is_noun = |id: &usize| !word(id).is_specific() && word(id).shape == Shape::Letters && !word(id).glued;
        let (nouns, title) = match ids.iter().position(|id| word(id).is_specific()) {
            // "A Marketing department"
            Some(0) if is_new && ids.last().is_some_and(is_noun) => (&ids[ids.len() - 1..], &ids[..ids.len() - 1]),
            at => ids.split_at(at.unwrap_or(ids.len())),
        };
        if nouns.is_empty() || !is_new && title.is_empty() {
            return None;
        }
        let (flags, nouns) =
            nouns.split_at(nouns[..nouns.len() - 1].iter().take_while(|id| word(id).means("flag")).count());
        let nouns =
            &nouns[..nouns.len() - usize::from(nouns.len() > 1 && word(&nouns[nouns.len() - 1]).means("generic"))];
        let mut intent = Intent { kind: Name::of(self.goal, nouns), ..self.intent(Aim::Create) };
        if !title.is_empty() {
            let setting = Setting::of(Name::implied("name"), Name::of(self.goal, title));
            intent.settings.push(Setting { is_title: true, ..setting });
        }
        intent.settings.extend(nouns::settings(self.goal, rest));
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
        let places = rest.iter().filter(|chunk| matches!(chunk.link, Relation::In | Relation::To));
        let places = places.filter_map(|chunk| Some(nouns::record(self.goal, &chunk.ids).1?.name));
        intent.places = places.filter(|place| place.words.iter().all(|word| word.shape != Shape::Number)).collect();
        let is_of_this = rest.iter().any(|chunk| chunk.link == Relation::Of && word(&chunk.ids[0]).means("this"));
        (!intent.settings.is_empty() && !is_of_this).then_some(intent)
    }

    /// "Add Classics to the genres of Dune", "add the bug label to this issue", "remove tom from the Editors group".
    fn membership(&self, change: Change) -> Vec<Option<Intent>> {
        let links = if change == Change::Add { [Relation::To, Relation::In] } else { [Relation::From, Relation::From] };
        let Some((members, rest)) = self.split(&links).filter(|(_, rest)| !self.name(&rest[0]).means("cart")) else {
            return Vec::new();
        };
        let with = |intent: Option<Intent>, settings: Vec<Setting>| {
            let settings = settings.into_iter().map(|setting| Setting { change, ..setting }).collect();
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
        let as_member = self.about(Aim::Set, members).filter(|intent| !intent.records.is_empty() && rest.len() == 1);
        vec![
            with(self.about(Aim::Set, &owner).filter(|_| are_plain && !field.is_specific()), values()),
            with(of_record, nouns::settings(self.goal, members)),
            with(as_member.filter(|_| field.is_specific()), vec![nouns::setting(self.goal, &rest[0].ids)]),
        ]
    }
}
