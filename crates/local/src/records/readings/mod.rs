//! Turns a clause into typed intents. A clause that fits none is carried out as literal steps.

mod additions;
mod picks;
mod preferences;
mod values;
mod variants;
mod views;

pub use self::preferences::as_label;
use self::variants::{as_own_setting, divided_otherwise, with_longer_kind, with_place_kinds, with_shorter_name};
use super::{
    intent::{Aim, Change, Intent, Record, Way},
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
    if let Some(every) = reader.every_row().filter(|_| matches!(clause.act, Act::Do | Act::Set)) {
        // A list of several pages is narrowed to those rows first.
        let filter = Intent { aim: Aim::Filter, object: Name::default(), ..every.clone() };
        return [every, filter].into_iter().filter(|it| it.aim == Aim::Invoke || !it.settings.is_empty()).collect();
    }
    if let Some(turn) = reader.turn().or_else(|| reader.nth_row()).filter(|_| clause.act == Act::Open) {
        return vec![turn];
    }
    let is_whole_list = |id: usize| {
        clause.act == Act::Open && (chunks.len() == 1 || verb.means("listing")) && goal.word(id).has(Cue::All)
    };
    // In "the price of Tea on the menu", the menu is where a record is kept.
    let is_place = |id: usize| {
        matches!(chunks, [_, record, place, ..] if record.link == Relation::Of && place.link == Relation::In
            && place.ids.last() == Some(&id) && goal.word(id).kind() == Some(Kind::Menu))
    };
    // "The last day of LR-32" is a field, and counts nothing.
    let is_in_field = |id: usize| {
        matches!(chunks, [field, owner, ..] if clause.act == Act::Set && field.ids.contains(&id) && owner.link == Relation::Of && reader.name(owner).is_specific()
            && is_selector(goal.word(id)) && !reader.name(field).words.iter().any(|it| it.is_kind() || it.means("record")))
    };
    // "Make it not public", "the books that are not in stock"
    let is_denied_state = |id: usize| {
        let is_plain = (id..clause.span.end).all(|it| !goal.word(it).is_specific()) && clause.span.end - id <= 3;
        goal.word(id).text == "not" && is_plain && (narrows || verb.means("makes"))
    };
    // "Both" is a set of rows unless the two are named.
    if words().any(|word| word.means("both") && word.quote.is_none()) && chunks.iter().all(|chunk| !chunk.joined) {
        return Vec::new();
    }
    // "The task about the broken button" names no button.
    let describes = |id: usize| chunks.iter().any(|chunk| reader.is_topic(chunk) && chunk.ids.contains(&id));
    let is_beyond = |id: usize| {
        clause.act != Act::Sort
            && !describes(id)
            && !is_in_field(id)
            && !is_whole_list(id)
            && !is_place(id)
            && !is_denied_state(id)
            && is_beyond_intents(goal, id, narrows)
    };
    if chunks.is_empty() || words().any(|word| word.shape == Shape::Cjk) || clause.span.clone().any(is_beyond) {
        return Vec::new();
    }
    let is_new = goal.word(chunks[0].ids[0]).has(Cue::Any)
        && chunks
            .iter()
            .any(|it| it.link == Relation::Named || it.link == Relation::With && reader.name(it).means("title"))
        || goal.word(chunks[0].ids[0]).has(Cue::Any)
            && chunks[0]
                .ids
                .windows(2)
                .any(|two| goal.word(two[0]).means("topical") && goal.word(two[1]).quote.is_some());
    let is_new = is_new
        || goal.word(chunks[0].ids[0]).has(Cue::Any)
            && reader.name(&chunks[0]).means("add")
            && (chunks.len() > 1 || reader.name(&chunks[0]).is_specific());
    // A limit "of" something is that record's own.
    let is_owned = chunks.iter().any(|it| it.link == Relation::Of || it.link == Relation::For);
    let sizes_pages = words().any(|word| word.means("pagesize") && (word.unit.len() > 1 || !is_owned));
    let readings = match clause.act {
        _ if sizes_pages && (shows || verb.means("sets")) && reader.page_size().is_some() => {
            vec![reader.page_size(), reader.page_size().map(|it| Intent { aim: Aim::Set, ..it })]
        }
        _ if narrows => reader.filters(),
        _ if is_new && verb.means("founds") => reader.creations(),
        Act::Open if verb.means("listing") => {
            // "The rows in the suppliers table" says where the list is, and does not narrow it.
            let is_place = |way: &Way| way.field.means("table") && way.field.words.len() == 1;
            let narrows = |it: &Intent| {
                it.kind.head().is_none_or(|noun| (is_plural(noun) || chunks.len() == 1) && !noun.is_specific())
                    && (it.kind.means("record") || chunks.get(1).is_none_or(|next| next.link != Relation::Of))
                    && !it.settings.iter().flat_map(|it| &it.ways).any(is_place)
            };
            [reader.opening(), reader.filters().into_iter().map(|it| it.filter(narrows)).collect()].concat()
        }
        Act::Open if verb.means("adopts") => match reader.adopt() {
            Some(preference) => [
                reader.opening().into_iter().map(|it| it.filter(|it| it.records.is_empty())).collect(),
                vec![Some(preference)],
            ]
            .concat(),
            None => reader.opening(),
        },
        Act::Use => vec![reader.adopt()],
        Act::Open | Act::Find => reader.opening(),
        Act::Search if verb.means("consults") => {
            vec![reader.search(), reader.open().filter(|it| it.records.iter().any(Record::is_person))]
        }
        Act::Search => vec![reader.search()],
        Act::Sort => vec![reader.sort()],
        Act::Set => vec![
            reader.rename_site().or_else(|| reader.set()),
            reader.set_whole(),
            reader.set_compound(),
            reader.state(),
            reader.make(),
            reader.appoint(),
            reader.set_listed(),
            reader.set_entry(),
            reader.make_by_command(),
        ],
        Act::On | Act::Off if verb.means("ticking") => vec![reader.switch(clause.act == Act::On)],
        Act::On | Act::Off => {
            let of_record = [reader.invoke(), reader.verb_as_state()]
                .map(|it| it.filter(|it| !it.kind.is_empty() || verb.words.len() == 1))
                // "Turn off comments for a post" is about no comment.
                .map(|it| {
                    it.filter(|it| !it.kind.head().is_some_and(is_plural) || it.records.iter().all(|it| !it.described))
                });
            [&[reader.switch(clause.act == Act::On), reader.switch_setting(clause.act == Act::On)], &of_record[..]]
                .concat()
        }
        Act::Clear => vec![reader.clear(), reader.invoke().filter(|it| it.kind.means("table"))],
        Act::Copy => {
            vec![reader.invoke().filter(|it| it.kind.means("record") && !it.records.is_empty() && it.object.is_empty())]
        }
        Act::Drag => vec![reader.invoke(), reader.state()],
        Act::Do if verb.means("appends") || verb.means("add") && reader.append().is_some() => vec![reader.append()],
        Act::Do if verb.means("add") => [
            reader.creations(),
            vec![
                reader.add_to_own(),
                reader.add_here(Change::Add).filter(|_| !verb.means("creates")),
                reader.add_text(),
                reader.add_as_verb(),
            ],
            reader.add_as(),
            if verb.means("creates") || reader.add_text().is_some() {
                Vec::new()
            } else {
                reader.membership(Change::Add)
            },
        ]
        .concat(),
        Act::Do if verb.means("delete") => {
            let from_here = reader.add_here(Change::Remove).filter(|_| verb.means("omits"));
            // "Delete Ada's phone number" must not delete Ada.
            let is_field =
                |it: &Intent| it.settings.iter().flat_map(|it| &it.ways).any(|way| way.field.means("attribute"));
            let clears = reader.clear().is_some_and(|it| is_field(&it));
            let whole = reader.invoke().filter(|it| !clears && !reader.takes_from_a_record(it));
            [vec![whole], reader.membership(Change::Remove), vec![reader.clear(), from_here]].concat()
        }
        Act::Do if verb.means("edit") => vec![reader.set(), reader.set_listed(), reader.open()],
        Act::Do if verb.means("increase") || verb.means("decrease") => vec![reader.shift()],
        Act::Do if verb.means("exports") => vec![reader.invoke()],
        Act::Do if verb.means("answers") => vec![reader.write()],
        Act::Do if verb.means("send") && reader.name(&chunks[0]).head().is_some_and(|it| it.means("letter")) => {
            reader.creations()
        }
        Act::Do if verb.means("share") => vec![reader.verb_as_label()],
        Act::Do if verb.means("composing") || verb.means("apply") => Vec::new(),
        Act::Do => vec![reader.invoke(), reader.state(), reader.verb_as_state(), reader.invoke_by_noun()],
        _ => Vec::new(),
    };
    let searched = || {
        let before = goal.clauses.iter().take_while(|it| it.span != clause.span).last()?;
        Some(of(goal, before).into_iter().find(|it| it.aim == Aim::Search)?.object)
    };
    // "Search for Jazz and open it"
    let query = || {
        let query = searched()?;
        let name = reader.name(&chunks[0]);
        let is_pronoun = goal.word(chunks[0].ids[0]).has(Cue::It) && name.words.iter().all(|word| word.weight() < 1.0);
        let is_result = name.words.iter().all(|word| word.kind() == Some(Kind::Row) && !is_plural(word));
        (chunks.len() == 1 && (is_pronoun || is_result)).then_some(Record { name: query, described: !is_pronoun })
    };
    if let Some(record) = (clause.act == Act::Open).then(query).flatten() {
        return vec![Intent { records: vec![record], ..reader.intent(Aim::Open) }];
    }
    // "… and change its price"
    let refers_back = goal.word(chunks[0].ids[0]).has(Cue::It) && clause.act == Act::Set;
    let found = refers_back.then(searched).flatten().map(|name| Record { name, described: false });
    let with_found = |it: Intent| {
        if it.records.is_empty() && it.aim != Aim::Create {
            Intent { records: found.clone().into_iter().collect(), ..it }
        } else {
            it
        }
    };
    let is_mine = words().any(|word| word.means("mine") && word.quote.is_none());
    let placed =
        |intent: Intent| fronted.iter().try_fold(Intent { is_mine, ..intent }, |it, chunk| reader.placed(it, chunk));
    // Words that the grammar could not divide are no name to search for.
    let is_name = |kind: &Name, record: &Record| {
        let name = &record.name;
        name.is_quoted()
            || !name.text.contains(": ")
                && name.words.last().is_some_and(|word| word.link().is_none() && !word.has(Cue::The))
                && name.words.iter().all(|word| word.proper || !word.means("auxiliary"))
                && (kind.means("record") && !kind.words.iter().all(Word::is_kind)
                    || name.words.iter().any(|word| !word.is_kind()))
                && kind.words.iter().all(|word| word.text != "than")
    };
    let readings: Vec<Intent> = readings
        .into_iter()
        .flatten()
        .map(with_found)
        .filter_map(placed)
        .map(|it| with_place_kinds(goal, it))
        .collect();
    let others: Vec<Intent> =
        readings.iter().flat_map(|it| [divided_otherwise(goal, it), with_longer_kind(it)]).flatten().collect();
    // A plain name more often comes before its noun than after it.
    let (likelier, others): (Vec<Intent>, Vec<Intent>) = others.into_iter().partition(|it| !it.kind.is_empty());
    let own: Vec<Intent> =
        readings.iter().filter_map(|it| as_own_setting(it).or_else(|| with_shorter_name(goal, it))).collect();
    likelier
        .into_iter()
        .chain(readings)
        .chain(others)
        .chain(own)
        .filter(|it| it.records.iter().all(|record| is_name(&it.kind, record)))
        .filter(|it| is_divided(goal, it))
        .collect()
}

fn is_divided(goal: &Goal, intent: &Intent) -> bool {
    // A box may be labelled with a whole sentence.
    let is_label = |way: &Way| way.field.is_empty() && intent.aim == Aim::Set;
    intent.settings.iter().flat_map(|it| it.ways.first()).all(|way| is_label(way) || !way.value.is_undivided(goal))
        && !intent.object.is_undivided(goal)
        && intent.records.iter().all(|record| record.described || !record.name.is_undivided(goal))
}

/// Places in a list, sets, denials and the names of controls belong to literal steps.
fn is_beyond_intents(goal: &Goal, id: usize, narrows: bool) -> bool {
    use Kind::{Button, Checkbox, Dialog, Menu, Radio, Slider, Tab};
    let word = goal.word(id);
    let names_a_record = goal.text.words.get(id + 1).is_some_and(|next| next.means("record"));
    let is_control = !names_a_record
        && matches!(word.kind(), Some(Button | Checkbox | Radio | Tab | Menu | Slider | Dialog | Kind::Option));
    let is_superlative = word.tags.iter().any(|tag| matches!(tag, Tag::Most(_) | Tag::Least(_)));
    let picks =
        is_selector(word) && (word.unit.len() == 1 || is_superlative) && !word.text.starts_with(char::is_numeric);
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

    fn is_topic(&self, chunk: &Chunk) -> bool {
        chunk.marker.first().is_some_and(|&id| self.goal.word(id).means("about"))
    }

    fn intent(&self, aim: Aim) -> Intent {
        Intent { aim, verb: self.verb.clone(), ..Intent::default() }
    }

    /// The clause on both sides of its first chunk with one of these links.
    fn split(&self, links: &[Relation]) -> Option<(&[Chunk], &[Chunk])> {
        let at = self.chunks.iter().position(|chunk| links.contains(&chunk.link)).filter(|&at| at > 0)?;
        Some(self.chunks.split_at(at))
    }

    /// The chunks without a last one such as "in this list", which holds where the run stands.
    fn without_here<'c>(&self, chunks: &'c [Chunk]) -> &'c [Chunk] {
        let is_here = |it: &Chunk| {
            it.link == Relation::In && self.goal.word(it.ids[0]).text == "this" && !self.name(it).means("period")
        };
        &chunks[..chunks.len() - usize::from(chunks.len() > 1 && chunks.last().is_some_and(is_here))]
    }

    /// An intent about the records that the chunks name, if they say nothing else.
    fn about(&self, aim: Aim, chunks: &[Chunk]) -> Option<Intent> {
        let mut intent = self.intent(aim);
        // "A page break" is no record that exists.
        chunks.first().is_none_or(|first| !self.goal.word(first.ids[0]).has(Cue::Any)).then_some(())?;
        for (at, chunk) in chunks.iter().enumerate() {
            let (kind, record) = nouns::record(self.goal, &chunk.ids);
            let lacks_name = intent.records.is_empty() && at > 0;
            let is_their_list = !lacks_name && kind.head().is_some_and(|it| is_plural(it) && it.means("record"));
            let is_about = |chunk: &Chunk| self.is_topic(chunk);
            let is_described = chunks.get(1).is_some_and(|next| next.link == Relation::Named || is_about(next));
            let is_their_place = intent.kind.head().is_some_and(is_plural) && kind.means("record") && !is_about(chunk);
            match chunk.link {
                // All of "the pull request about dark mode" before "about" is its kind.
                _ if at == 0
                    && is_described
                    && chunk.ids.len() <= 3
                    && !self.name(chunk).is_specific()
                    && record.is_some() =>
                {
                    intent.kind = self.name(chunk)
                }
                // In "Ada's request about the roof", the topic tells the record.
                _ if at == 0
                    && chunks.get(1).is_some_and(is_about)
                    && !kind.is_empty()
                    && record.as_ref().is_some_and(|it| it.described) =>
                {
                    intent.kind = kind
                }
                _ if at == 0 => (intent.kind, intent.records) = (kind, record.into_iter().collect()),
                Relation::Object if chunk.joined && !intent.records.is_empty() => {
                    intent.records.push(record?);
                    intent.kind = if intent.kind.is_empty() { kind } else { intent.kind };
                }
                Relation::Of if lacks_name && intent.kind.means("listing") => intent.kind = self.name(chunk),
                Relation::Of | Relation::For if self.goal.word(chunk.ids[0]).means("this") => return None,
                Relation::Of if lacks_name && is_their_place && record.is_some() => intent.places.push(record?.name),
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
                    None if is_their_list && intent.kind.is_empty() => intent.kind = kind,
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
                // "With maya as the email"
                (Relation::As, _) if self.name(chunk).telling().all(|it| it.means("email") || it.means("username")) => {
                    intent.object = intent.settings.pop()?.ways.into_iter().next()?.value;
                }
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

    /// "Start a dry run of Payroll": the noun is what the button says.
    fn invoke_by_noun(&self) -> Option<Intent> {
        let (action, owner) = self.chunks.split_first().filter(|_| self.verb.means("starts"))?;
        let is_action = self.goal.word(action.ids[0]).has(Cue::Any) && !self.name(action).is_specific();
        let intent = self.about(Aim::Invoke, owner).filter(|it| is_action && !it.records.is_empty())?;
        Some(Intent { verb: self.name(action), ..intent })
    }

    fn invoke(&self) -> Option<Intent> {
        let (subject, outcome) = self.split(&[Relation::As, Relation::To]).unwrap_or((self.chunks, &[]));
        let intent = self
            .about(Aim::Invoke, subject)
            .filter(|_| subject[0].link == Relation::Object || self.verb.means("subscribes"))?;
        let object = match self.without_here(outcome) {
            [] if self.verb.means("puts") && !self.verb.means("flags") => return None,
            [] => Name::default(),
            [outcome] => self.name(outcome).without(|word| self.verb.means("exports") && word.means("format")),
            _ => return None,
        };
        let lead = self.goal.word(subject[0].ids[0]);
        let is_about_one =
            !intent.records.is_empty() || lead.means("this") || lead.has(Cue::It) || self.verb.means("exports");
        (is_about_one && !self.verb.means("composing")).then_some(Intent { object, ..intent })
    }
}
