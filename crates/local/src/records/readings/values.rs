//! The readings of a clause that give a record's fields new values.

use super::Reader;
use crate::{
    language::{Cue, Relation},
    records::{
        intent::{Aim, Change, Intent, Record, Setting, Way},
        name::{Name, is_plural},
        nouns::{self, Chunk},
    },
};

impl Reader<'_> {
    /// "Change the price of Emma to 12", "set Omar's city to Bristol and his phone to 555".
    pub(super) fn set(&self) -> Option<Intent> {
        let mut intent: Option<Intent> = None;
        let mut settings = Vec::new();
        // The "and" of "the status of A and B" comes before any value.
        let first_value = self.chunks.iter().find(|chunk| chunk.link == Relation::To)?.ids[0];
        let mut places = Vec::new();
        for part in self.chunks.chunk_by(|_, next| !next.joined || next.ids[0] < first_value) {
            let Some(at) = part.iter().position(|chunk| chunk.link == Relation::To).filter(|&at| at > 0) else {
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
                chunk.link == Relation::In && self.goal.word(chunk.ids[0]).means("this")
                    || matches!(chunk.link, Relation::For | Relation::In)
                        && record.is_some()
                        && (kind.means("record") || chunk.link == Relation::For)
            };
            let is_place = |chunk: &Chunk| {
                let name = self.name(chunk);
                let is_list = name.head().is_some_and(|noun| is_plural(noun) && !noun.proper || noun.means("generic"))
                    && self.name(&value).is_specific();
                chunk.link == Relation::In
                    && !is_owner(chunk)
                    && (is_list || ["settings", "profile", "account"].iter().any(|it| name.means(it)))
            };
            let mut after = &part[at + 1..];
            if let Some(first) = after.iter().position(is_place) {
                after[first + 1..].iter().all(|chunk| chunk.link == Relation::Of).then_some(())?;
                let owners = after[first + 1..].iter().map(|chunk| nouns::place(self.goal, &chunk.ids));
                places.extend([self.name(&after[first])].into_iter().chain(owners));
                after = &after[..first];
            }
            let (more, owner) = after.split_at(after.iter().position(is_owner).unwrap_or(after.len()));
            if let Some(last) = more.last() {
                // Unquoted words after a preposition may be more of the value or may say where. Only names are sure.
                let is_prose = last.ids.iter().all(|&id| self.goal.word(id).weight() > 0.0)
                    && !self.name(last).is_specific()
                    && self.goal.word(value.ids[0]).proper;
                let goes_on = (last.link == Relation::Of || is_prose) && !self.name(&value).is_quoted();
                goes_on.then(|| value.extend_to(last))?;
            }
            let (field, whose) = self.field_and_owner(subject);
            // "Assign this order to Ada" sets no field called "order".
            if self.goal.word(subject[0].ids[0]).means("this") && field.means("record") && field.words.len() == 1 {
                return None;
            }
            let is_pronoun = subject[0].ids.iter().all(|&id| self.goal.word(id).has(Cue::It));
            if self.verb.means("assign")
                && whose.is_empty()
                && (is_pronoun || field.is_specific() || field.head().is_some_and(|it| it.means("record")))
            {
                return None;
            }
            // "Set Emma and Jazz to sold out" names no field.
            whose.first().is_none_or(|it| !it.joined).then_some(())?;
            let owner = [whose, owner.to_vec()].concat();
            if !owner.is_empty() {
                intent.is_none().then_some(())?;
                intent = Some(self.about(Aim::Set, &owner)?);
            }
            // "Set this to 3" gives no new name.
            (!field.is_empty() || self.verb.means("renames")).then_some(())?;
            let is_title = field.is_empty() || field.text == "name" && !owner.is_empty();
            let field = if is_title { Name::implied("name") } else { field };
            let mut setting = Setting { is_title, ..Setting::of(field.clone(), self.name(&value)) };
            let dates = [("due", "deadline"), ("deadline", "due"), ("beginning", "first day"), ("ending", "last day")];
            let is_date =
                field.words.iter().all(|word| word.means("date") || dates.iter().any(|(it, _)| word.means(it)));
            dates.iter().filter(|(it, _)| is_date && field.means(it)).for_each(|(_, other)| setting.guess(other));
            // "The number of seats" may be labelled "Seats".
            if let [count, of, counted] = &field.words[..]
                && count.means("count")
                && of.link() == Some(Relation::Of)
            {
                setting.guess(&counted.text);
            }
            settings.push(setting);
        }
        let mut intent = intent.unwrap_or_else(|| self.intent(Aim::Set));
        intent.places.extend(places);
        Some(Intent { settings, ..intent })
    }

    /// "Rename the site to Harbour" means its title in the settings.
    pub(super) fn rename_site(&self) -> Option<Intent> {
        let intent = self.set().filter(|it| it.records.is_empty() && it.kind.means("site"))?;
        let value = &intent.settings.first().filter(|it| it.is_title)?.ways.first()?.value;
        let way = |field| Way { field: Name::implied(&format!("{} {field}", intent.kind.text)), value: value.clone() };
        let setting = Setting { ways: ["title", "name"].map(way).into(), ..Setting::default() };
        Some(Intent { settings: vec![setting], ..self.intent(Aim::Set) })
    }

    /// "Set max_size to 20", where each row of a list is a name with its value.
    pub(super) fn set_entry(&self) -> Option<Intent> {
        let mut intent = self.set().filter(|it| it.records.is_empty() && it.settings.len() == 1)?;
        let way = intent.settings.first_mut()?.ways.first_mut()?;
        nouns::identifier_span(self.goal, &way.field.ids).filter(|_| way.field.text.contains(['_', '-']))?;
        let (kind, record) = nouns::record(self.goal, &self.chunks[0].ids);
        way.field = Name::implied("value");
        Some(Intent { kind, records: vec![record?], ..intent })
    }

    /// `Add a note saying "Call back"`, to whatever is open.
    pub(super) fn add_text(&self) -> Option<Intent> {
        let [field, text, owner @ ..] = self.chunks else { return None };
        let is_text = text.link == Relation::Named && self.name(text).is_quoted() && self.name(field).means("remark");
        let intent = self.about(Aim::Set, owner).filter(|_| is_text)?;
        let setting = Setting { change: Change::Add, ..Setting::of(self.name(field), self.name(text)) };
        Some(Intent { settings: vec![setting], ..intent })
    }

    /// "Change the title to Salt & Pepper", where "and" belongs to the one value.
    pub(super) fn set_whole(&self) -> Option<Intent> {
        let [subject @ .., value, more] = self.chunks else { return None };
        let is_name = |chunk: &Chunk| self.goal.word(chunk.ids[0]).proper && !self.name(chunk).is_quoted();
        (value.link == Relation::To && more.joined && more.link == Relation::Object && is_name(value) && is_name(more))
            .then_some(())?;
        let mut value = value.clone();
        value.extend_to(more);
        let chunks = [subject, &[value]].concat();
        Reader { goal: self.goal, verb: self.verb, chunks: &chunks }.set()
    }

    /// "The number in stock" may be one field, and "the Pottery fee" a record with its field.
    pub(super) fn set_compound(&self) -> Option<Intent> {
        let (subject, [value]) = self.split(&[Relation::To])? else { return None };
        let setting = |field: &[usize]| vec![Setting::of(Name::of(self.goal, field), self.name(value))];
        let is_plain = |ids: &[usize]| {
            ids.iter().all(|&id| self.goal.word(id).weight() > 0.0 && !self.goal.word(id).is_specific())
        };
        match subject {
            [first, rest] if rest.link == Relation::In && is_plain(&rest.ids) && !self.name(first).is_specific() => {
                Some(Intent { settings: setting(&[first.ids[0], *rest.ids.last()?]), ..self.intent(Aim::Set) })
            }
            [only]
                if self.goal.word(only.ids[0]).has(Cue::The)
                    && !self.goal.word(only.ids[0]).means("mine")
                    && !self.verb.means("renames")
                    && !self.verb.means("assign") =>
            {
                let (owner, field) =
                    only.ids.split_at(only.ids.iter().rposition(|&id| self.goal.word(id).is_specific())? + 1);
                let intent = self.about(Aim::Set, &[Chunk { ids: owner.to_vec(), ..only.clone() }])?;
                (!field.is_empty() && is_plain(field) && !Name::of(self.goal, field).means("record"))
                    .then(|| Intent { settings: setting(field), ..intent })
            }
            _ => None,
        }
    }

    /// "Set first name Ada and last name King", "update order 17 with status paid".
    pub(super) fn set_listed(&self) -> Option<Intent> {
        let (intent, listed) = match self.split(&[Relation::With]) {
            Some((subject, listed)) if self.verb.means("edit") => {
                (self.about(Aim::Set, subject).filter(|it| !it.records.is_empty())?, listed)
            }
            None if self
                .chunks
                .iter()
                .all(|chunk| !matches!(chunk.link, Relation::To | Relation::As | Relation::In)) =>
            {
                (self.intent(Aim::Set), self.chunks)
            }
            _ => return None,
        };
        let settings = nouns::settings(self.goal, listed);
        let is_clear = |setting: &Setting| {
            let is_field_first = |way: &Way| !way.field.is_empty() && way.field.ids < way.value.ids;
            setting
                .ways
                .iter()
                .any(|way| is_field_first(way) && (way.value.is_specific() || !intent.records.is_empty()))
        };
        // "Edit the page About" names a record.
        let is_record = intent.records.is_empty()
            && !self.verb.means("sets")
            && matches!(&settings[..], [only] if only.ways[0].field.means("record"));
        (settings.iter().all(is_clear) && !is_record).then_some(Intent { settings, ..intent })
    }

    /// Divides "the price of Emma" or "Omar's city". What is renamed has no field.
    pub(super) fn field_and_owner(&self, subject: &[Chunk]) -> (Name, Vec<Chunk>) {
        let first = &subject[0];
        // "Rename the site title" names the field itself.
        let is_field = self.name(first).head().is_some_and(|it| !it.proper && (it.means("name") || it.means("title")));
        if self.verb.means("renames") && (!is_field || self.name(first).is_specific()) {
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
            chunk.link == Relation::Of
                && chunk.ids.len() == 1
                && !self.name(chunk).is_specific()
                && (subject.len() > 2 || self.goal.word(chunk.ids[0]).unit.len() > 1 || self.name(first).means("count"))
        };
        let parts = subject.get(1).filter(is_part).inspect(|chunk| field.extend_to(chunk)).map_or(1, |_| 2);
        (self.name(&field), subject[parts..].to_vec())
    }

    /// "Mark order 17 as shipped", "assign this issue to tom": the value says which field is meant, or the verb does.
    pub(super) fn state(&self) -> Option<Intent> {
        let marked = || self.split(&[Relation::With, Relation::Named]).filter(|_| self.verb.means("grouping"));
        let (subject, rest) = self.split(&[Relation::As, Relation::To]).or_else(marked)?;
        let rest = self.without_here(rest);
        // `… as solved with the comment "Fixed"`
        let is_further = |chunk: &Chunk| chunk.link == Relation::With && self.name(chunk).is_specific();
        let (rest, further) = rest.split_at(rest.iter().skip(1).position(is_further).map_or(rest.len(), |at| at + 1));
        let mut value = rest[0].clone();
        value.extend_to(rest.last().filter(|_| rest.iter().all(|chunk| !chunk.joined))?);
        let mut intent = self.about(Aim::Set, subject).filter(|_| !self.verb.means("renames"))?;
        let is_plain = self.verb.means("puts");
        let is_numbered = |record: &Record| record.name.words.len() > 1 && record.name.text.contains(char::is_numeric);
        let is_record = (!intent.kind.is_empty() || intent.records.iter().all(is_numbered))
            && intent.records.iter().all(|it| it.name.is_specific() && !it.described);
        // No field is called "the printer ticket", and a value such as "closed" needs none.
        let is_state = matches!(&self.name(&value).words[..], [it] if it.text.ends_with("ed") || it.means("flag"));
        let is_record = is_record || is_state && (intent.kind.means("record") || intent.records.len() > 1);
        let is_own_field = self.goal.word(subject[0].ids[0]).means("mine")
            && self.name(&subject[0]).head().is_some_and(|it| it.means("attribute") || it.means("personal"));
        if self.verb.means("sets")
            && (intent.records.is_empty() || !is_record || subject.iter().skip(1).any(|it| !it.joined) || is_own_field)
        {
            return None;
        }
        let mut setting = nouns::setting(self.goal, &value.ids);
        if is_plain && value.link == Relation::As && !self.name(&value).means("lacking") {
            setting.ways.push(Way { field: Name::implied("status"), value: self.name(&value) });
        } else if !is_plain {
            let named = Setting::of(self.verb.clone(), self.name(&value));
            // A further tag takes no other's place.
            setting.change = if self.verb.means("grouping") { Change::Add } else { Change::Put };
            setting.ways =
                [named.ways, setting.ways.into_iter().filter(|way| !way.field.is_empty()).collect()].concat();
        }
        intent.settings.push(setting);
        intent.settings.extend(nouns::settings(self.goal, further));
        Some(intent)
    }

    /// "Make tom a superuser", "make this repository private".
    pub(super) fn make(&self) -> Option<Intent> {
        let [chunk] = self.without_here(self.chunks) else { return None };
        let article = chunk.ids.iter().rposition(|&id| self.goal.word(id).has(Cue::Any));
        let denial = chunk.ids.iter().position(|&id| self.goal.word(id).has(Cue::Not));
        let at =
            Some(denial.or(article).unwrap_or(chunk.ids.len() - 1)).filter(|&at| at > 0 && self.verb.means("makes"))?;
        let mut intent = self.about(Aim::Set, &[Chunk { ids: chunk.ids[..at].to_vec(), ..chunk.clone() }])?;
        let mut setting = nouns::setting(self.goal, &chunk.ids[at..]);
        let role = Way { field: Name::implied("role"), value: Name::of(self.goal, &chunk.ids[at..]) };
        setting.ways.extend(article.map(|_| role));
        intent.settings.push(setting);
        Some(intent)
    }

    /// "Make this page private" may be a command of that name.
    pub(super) fn make_by_command(&self) -> Option<Intent> {
        let intent = self.make()?;
        let object = intent.settings.first()?.ways.first()?.value.clone();
        object.means("flag").then(|| Intent { aim: Aim::Invoke, object, settings: Vec::new(), ..intent })
    }

    /// "Increase the stock of Tea by 5"
    pub(super) fn shift(&self) -> Option<Intent> {
        let (subject, [amount]) = self.split(&[Relation::By])? else { return None };
        let (field, owner) = self.field_and_owner(subject);
        let change = if self.verb.means("increase") { Change::Raise } else { Change::Lower };
        let intent = self.about(Aim::Set, &owner).filter(|it| !it.records.is_empty())?;
        Some(Intent { settings: vec![Setting { change, ..Setting::of(field, self.name(amount)) }], ..intent })
    }

    /// "Switch to the dark theme" sets a preference.
    pub(super) fn adopt(&self) -> Option<Intent> {
        let [chunk] = self.chunks else { return None };
        let (&field, value) = chunk
            .ids
            .split_last()
            .filter(|(field, _)| self.goal.word(**field).means("preference") || self.name(chunk).means("shade"))?;
        let mut setting = Setting::of(Name::of(self.goal, &[field]), Name::of(self.goal, value));
        // "Dark mode" may be a switch of that name, or one of the themes.
        if self.name(chunk).means("shade") {
            setting.ways.push(Way { field: Name::default(), value: self.name(chunk) });
            setting.guess("theme");
        }
        (!setting.ways[0].value.is_empty()).then(|| Intent { settings: vec![setting], ..self.intent(Aim::Set) })
    }

    /// "Make Ada the owner"
    pub(super) fn appoint(&self) -> Option<Intent> {
        let [chunk] = self.chunks else { return None };
        let at = chunk.ids.iter().rposition(|&id| self.goal.word(id).has(Cue::The));
        let (value, field) = chunk.ids.split_at(at.filter(|&at| at > 0 && self.verb.means("makes"))?);
        let setting = Setting::of(Name::of(self.goal, field), Name::of(self.goal, value));
        Some(Intent { settings: vec![setting], ..self.intent(Aim::Set) })
    }

    /// "Turn off the newsletter for Ada"
    pub(super) fn switch(&self, on: bool) -> Option<Intent> {
        let change = if on { Change::Put } else { Change::Remove };
        let (field, intent) = self.owned_field()?;
        Some(Intent { settings: vec![Setting { change, ..Setting::of(Name::default(), field) }], ..intent })
    }

    /// "Turn on comments in the settings"
    pub(super) fn switch_setting(&self, on: bool) -> Option<Intent> {
        let (setting, places) = self.chunks.split_first()?;
        let is_settings = |place: &Chunk| {
            let name = self.name(place);
            place.link == Relation::In
                && !name.is_specific()
                && ["settings", "profile", "account"].iter().any(|it| name.means(it))
        };
        let change = if on { Change::Put } else { Change::Remove };
        let settings = vec![Setting { change, ..Setting::of(Name::default(), self.name(setting)) }];
        let intent =
            Intent { settings, places: places.iter().map(|it| self.name(it)).collect(), ..self.intent(Aim::Set) };
        let is_plain = !self.name(setting).is_specific() || self.name(setting).is_quoted();
        let is_plain = is_plain && !(self.goal.word(setting.ids[0]).text == "this" && self.verb.words.len() == 1);
        (places.iter().all(is_settings) && is_plain && setting.link == Relation::Object).then_some(intent)
    }

    /// `Add "Thanks" to the end of this page`, `append "Fragile" to the notes of order 17`.
    pub(super) fn append(&self) -> Option<Intent> {
        let (text, rest) = self.split(&[Relation::To, Relation::In])?;
        let says_end = self.name(&rest[0]).means("bottom") && rest.len() > 1;
        let rest = &rest[usize::from(says_end)..];
        let value = nouns::setting(self.goal, &text[0].ids).ways.into_iter().next()?.value;
        (text.len() == 1 && value.is_quoted() && (says_end || self.verb.means("appends"))).then_some(())?;
        let is_record = self.name(&rest[0]).means("record") || self.name(&rest[0]).is_specific();
        let (field, owner) =
            if is_record && rest.len() == 1 { (Name::default(), rest.to_vec()) } else { self.field_and_owner(rest) };
        let setting = Setting { change: Change::Append, ..Setting::of(field, value) };
        Some(Intent { settings: vec![setting], ..self.about(Aim::Set, &owner)? })
    }

    /// "Clear the notes of order 17"
    pub(super) fn clear(&self) -> Option<Intent> {
        let of_this = || {
            let [field] = self.chunks else { return None };
            Some(self.name(field))
                .filter(|it| {
                    it.head().is_some_and(|it| it.means("attribute")) && !it.is_specific() && !self.verb.means("delete")
                })
                .zip(Some(self.intent(Aim::Set)))
        };
        let (field, intent) = self.owned_field().or_else(of_this)?;
        Some(Intent { settings: vec![Setting::of(field, Name::default())], ..intent })
    }

    /// A field of a record that the clause names.
    fn owned_field(&self) -> Option<(Name, Intent)> {
        let (field, owner) = self.field_and_owner(self.chunks);
        let is_this =
            owner.first().is_some_and(|it| self.goal.word(it.ids[0]).means("this") && it.link == Relation::For);
        let intent = self.about(Aim::Set, &owner).filter(|intent| is_this || !intent.records.is_empty())?;
        let is_numbered = intent.records.iter().any(|it| it.name.text.contains(char::is_numeric));
        let is_place = owner[0].link == Relation::In && !intent.kind.means("record") && !is_numbered;
        (!is_place && !owner[0].joined).then_some((field, intent))
    }

    /// "Cancel order 17", where a list of states has "Cancelled".
    pub(super) fn verb_as_state(&self) -> Option<Intent> {
        let switches = self.verb.means("activates") || self.verb.means("deactivates");
        let is_this = self.goal.word(self.chunks[0].ids[0]).means("this")
            && (switches || self.name(&self.chunks[0]).means("record"));
        // "Close this ticket with the resolution Fixed"
        let is_further = |it: &Chunk| it.link == Relation::With && self.name(it).is_specific();
        let with = self
            .chunks
            .iter()
            .skip(1)
            .position(is_further)
            .filter(|_| is_this || self.name(&self.chunks[0]).is_specific());
        let (subject, further) = self.chunks.split_at(with.map_or(self.chunks.len(), |at| at + 1));
        let intent = self.about(Aim::Set, subject).filter(|intent| is_this || !intent.records.is_empty())?;
        let (value, change) = match self.verb {
            verb if verb.means("unpublishes") => (Name::implied("draft"), Change::Put),
            verb if verb.means("activates") => (Name::implied("active"), Change::Put),
            verb if verb.means("deactivates") => (Name::implied("active"), Change::Remove),
            verb => (verb.clone(), Change::Put),
        };
        let state = Setting { change, ..Setting::of(Name::default(), value) };
        Some(Intent { settings: [vec![state], nouns::settings(self.goal, further)].concat(), ..intent })
    }

    /// "Share the list with everyone", where the list's form has a box "Share with everyone".
    pub(super) fn verb_as_label(&self) -> Option<Intent> {
        let [subject, rest] = self.chunks else { return None };
        let is_plain = !rest.joined && !rest.marker.is_empty() && !self.name(rest).is_specific();
        let intent =
            self.about(Aim::Set, std::slice::from_ref(subject)).filter(|it| is_plain && !it.records.is_empty())?;
        let label = format!("{} {}", self.verb.text, self.goal.written(rest.marker[0]..rest.ids.last()? + 1));
        Some(Intent {
            settings: vec![Setting { is_label: true, ..Setting::of(Name::default(), Name::implied(&label)) }],
            ..intent
        })
    }

    /// `Comment "Fixed" on the issue about the footer`: the verb names the field.
    pub(super) fn write(&self) -> Option<Intent> {
        let is_text = |chunk: &&Chunk| self.name(chunk).is_quoted();
        let (text, subject) = match (self.chunks.split_first()?, self.chunks.split_last()?) {
            (_, (text, subject)) if matches!(text.link, Relation::With | Relation::Named) && is_text(&text) => {
                (text, subject)
            }
            ((text, subject), _) if text.link == Relation::Object && is_text(&text) => (text, subject),
            _ => return None,
        };
        let intent = self.about(Aim::Set, subject)?;
        Some(Intent { settings: vec![Setting::of(self.verb.clone(), self.name(text))], ..intent })
    }
}
