//! A screen as one intent sees it: what the page is about, and where the intent's record is.

use std::cell::OnceCell;

use jev_cu_core::{
    decision::{Operation, Past, Turn, last_action},
    role::Role,
    screen::Ability,
};

use super::{
    address::{is_address, is_signed, last_part, origin_of, page_of, path_of, query_of, says_order},
    intent::{Aim, Intent, Record},
    lost::has_lost,
    name::{Name, has_word, is_plural},
    pursuit::Pursuit,
    rows::{Naming, Row},
};
use crate::{
    language::{Kind, Shape, Text, Word},
    progress::{Before, hash},
    skills::unfolds,
    view::{Control, View, place_of},
};

pub struct Scene<'a> {
    /// The clause's readings.
    pub intents: &'a [Intent],
    pub intent: &'a Intent,
    /// The intent's position among the clause's readings.
    pub reading: usize,
    pub pursuit: &'a Pursuit,
    pub before: &'a Before,
    pub view: &'a View<'a>,
    pub turn: &'a Turn<'a>,
    pub rows: &'a [Row<'a>],
    /// A later clause goes on with the same form, or the goal says not to send it.
    pub keeps_form_open: bool,
    /// An earlier clause began a new record, which this one goes on with.
    pub is_adding: bool,
    /// The page's main heading, since many applications give every page the same title.
    pub heading: Text,
    /// The page's title, heading, address and current links, which say what it is about.
    pub topic: Text,
    /// The rows that bear the record's name best. More than one is a tie.
    pub found: Vec<(&'a Row<'a>, Naming)>,
    /// The record, or the form for a new one, fills the screen.
    pub is_inside: bool,
    pub elsewhere: OnceCell<bool>,
}

impl<'a> Scene<'a> {
    /// Works out where the record is.
    pub fn located(mut self) -> Self {
        self.read_topic();
        let has_same_record = |at: usize| {
            let other = self.intents.get(at).and_then(|other| other.records.get(self.pursuit.record));
            let creates = |intent: &Intent| intent.aim == Aim::Create;
            let is_same_form = creates(self.intent)
                && self.intents.get(at).is_some_and(|other| {
                    creates(other) && self.intent.kind.fit(&Text::new(&other.kind.text)).is_full()
                });
            at == self.reading
                || is_same_form
                || other.zip(self.record()).is_some_and(|(a, b)| a.name.ids == b.name.ids)
        };
        let has_no_menu = self.last_action().is_some_and(|past| past.kind == Operation::RightClick)
            && self.view.controls.iter().all(|control| !control.fresh);
        self.is_inside = self.pursuit.inside.is_some_and(has_same_record) && !has_no_menu;
        let Some(record) = self.record() else {
            self.is_inside |= self.intent.aim != Aim::Create;
            return self;
        };
        let is_lost = || self.pursuit.reading.is_none() && has_lost(record, self.view, self.turn);
        self.is_inside = self.is_inside && !is_lost() || self.is_about(record);
        if !self.is_inside && !self.is_elsewhere() {
            self.found = self.rows_of(record);
        } else if self.shows_results() {
            self.found = self.rows_of(record);
            let is_of_kind =
                |link: &&Control| self.intent.kind.fit(&Text::code(path_of(&link.el.hints.href))).is_full();
            let found = self.found.iter().filter(|(row, _)| row.link_named(record).filter(is_of_kind).is_some());
            self.found = found.copied().filter(|_| self.intent.places.is_empty()).collect();
        }
        self
    }

    pub fn record(&self) -> Option<&'a Record> {
        self.intent.records.get(self.pursuit.record)
    }

    pub fn last_action(&self) -> Option<&'a Past> {
        last_action(self.turn.history)
    }

    pub fn rows_of(&self, record: &Record) -> Vec<(&'a Row<'a>, Naming)> {
        let mut found: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row, row.naming(record, self.view)?))).collect();
        found.retain(|(row, _)| !row.link_named(record).is_some_and(|link| self.offers_to_make(link)));
        // A lone link to another site is no record of this one.
        found.retain(|(row, _)| {
            self.intent.aim == Aim::Open || !row.members.iter().all(|it| leaves_site(self.view, it))
        });
        // On a list that the goal did not lead to, another record's row may merely refer to this one.
        let is_among_people = self.has_no_kind() && record.is_person() && self.topic.means("persons");
        if self.has_moved() && !self.is_of_kind() && !self.has_reached_a_place() && !is_among_people {
            let is_hit =
                |row: &Row| self.shows_results() && row.title().is_some_and(|it| record.name.stands_in(&it.name));
            found.retain(|(row, naming)| *naming != Naming::Cell || is_hit(row));
        }
        let rank = |(row, naming): &(&Row, Naming)| {
            let is_in_table = row.members.iter().any(|member| !member.el.context.column.is_empty());
            let is_listed = row.members[0].has_row() || row.members[0].el.table_row.is_some();
            let leads_away =
                row.link_named(record).is_none_or(|it| it.el.hints.href.is_empty() || is_address(&it.el.hints.href));
            (*naming > Naming::Partly, is_listed, leads_away || is_in_table, *naming, is_in_table)
        };
        let best = found.iter().map(rank).max();
        found.retain(|it| Some(rank(it)) == best);
        let address =
            |row: &Row| row.link_named(record).map(|link| link.el.hints.href.clone()).filter(|href| is_address(href));
        // A search may list a page twice, once with the words to highlight.
        let is_same = |a: &Row, b: &Row| {
            address(a)
                .zip(address(b))
                .is_some_and(|(a, b)| a.strip_prefix(&b).is_some_and(|it| it.is_empty() || it.starts_with('&')))
        };
        if found.iter().all(|(row, _)| is_same(row, found[0].0)) {
            found.sort_by_key(|(row, _)| std::cmp::Reverse(row.members.len()));
            found.truncate(1);
        }
        found
    }

    /// Whether the search has come to another page than the one on which the run began.
    fn has_moved(&self) -> bool {
        let is_here = |past: &Past| past.place == self.view.screen.place;
        self.pursuit.looks > 0 && !self.turn.history.iter().all(is_here)
    }

    /// Whether the page is the site's answer to a search for the record.
    pub fn shows_results(&self) -> bool {
        self.pursuit.looks > 0 && !self.is_inside && self.record().is_some_and(|it| self.shows_query(&it.name.text))
    }

    /// Whether the page's address holds what was searched for.
    pub fn shows_query(&self, text: &str) -> bool {
        let query = Text::code(query_of(&self.view.screen.place));
        Text::code(text).words.first().is_some_and(|word| has_word(&query, word))
    }

    /// Whether the link would make the record that it names, as a wiki's search offers to when it finds none.
    pub fn offers_to_make(&self, link: &Control) -> bool {
        let query = Text::code(query_of(&link.el.hints.href));
        let edits_it =
            query.means("edit") && link.name.words.iter().all(|word| word.is_mark() || has_word(&query, word));
        link.is_missing() || edits_it && !link.has_row() && self.view.frame().means("search")
    }

    /// The record's one row.
    pub fn row(&self) -> Option<&'a Row<'a>> {
        match self.found.as_slice() {
            [(row, naming)] if *naming > Naming::Partly => Some(row),
            _ => None,
        }
    }

    /// Whether the page is the record's own: its title or its form's first field has the name.
    fn is_about(&self, record: &Record) -> bool {
        let name = &record.name;
        let mut boxes = self.view.controls.iter().filter(|control| control.is_field() && !control.el.value.is_empty());
        let is_query = |field: &Control| self.is_search(field) && name.stands_in(&Text::new(&field.el.value));
        if boxes.clone().any(is_query) || self.view.frame().means("search") {
            return false;
        }
        let frame = self.view.frame();
        let is_titled = if record.described { name.fit(frame).is_full() } else { name.heads(frame) };
        // An application that gives every page one title has the name in its heading and its address.
        let is_current = self.links().any(|link| link.el.states.selected && name.equals(&link.name));
        let is_headed =
            (is_current || name.stands_in(&self.heading)) && name.fit(&last_part(&self.view.screen.place)).is_exact();
        let is_held = boxes
            .find(|field| !field.has_row() && !self.is_search(field) && !self.view.is_criterion(field))
            .is_some_and(|field| {
                name.equals(&Text::new(&field.el.value)) && !field.el.states.changed && self.pursuit.changed.is_none()
            });
        (is_titled || is_headed || is_held) && !self.is_elsewhere()
    }

    pub fn is_of_kind(&self) -> bool {
        self.intent.kind.head().is_some_and(|noun| has_word(&self.topic, noun))
    }

    /// Whether each place that the goal names is the page at hand.
    pub fn is_in_place(&self) -> bool {
        self.intent.places.iter().all(|place| self.is_at(place))
    }

    /// Whether the goal's noun, as "row" does, fits any list.
    pub fn has_no_kind(&self) -> bool {
        self.intent
            .kind
            .head()
            .is_none_or(|noun| noun.means("generic") || noun.kind() == Some(Kind::Row) && !noun.means("record"))
    }

    pub fn is_in_settings(&self) -> bool {
        self.topic.means("settings") || self.topic.means("profile")
    }

    pub fn is_users_own(&self) -> bool {
        is_users_own(&self.topic)
    }

    /// Whether the control came up with the editor or the menu that was opened last.
    pub fn is_recent(&self, control: &Control) -> bool {
        let is_later = |(place, newest)| place == place_of(self.view.screen) && control.el.index > newest;
        control.fresh || self.pursuit.opened.is_some_and(is_later)
    }

    pub fn newest(&self) -> u32 {
        self.view.controls.iter().map(|control| control.el.index).max().unwrap_or_default()
    }

    /// A link that only leads to another page of this site.
    pub fn is_safe(&self, link: &Control) -> bool {
        let acts =
            ["delete", "logout", "buy", "download", "export", "add", "send"].iter().any(|concept| link.means(concept));
        // "Purchase orders" buys nothing, where that is the list that the goal names.
        let kind = &self.intent.kind;
        let is_its_list = kind.words.len() > 1
            && link.el.states.navigation
            && link.name.words.last().is_some_and(is_plural)
            && kind.fit(&link.name).is_exact();
        (!acts || is_its_list) && link.el.hints.method.is_empty() && !leaves_site(self.view, link)
    }

    /// A link that may be followed on a guess, since neither its words nor its address give an order.
    pub fn only_leads(&self, link: &Control) -> bool {
        let is_order = link.name.words.first().is_some_and(|word| word.verb().is_some() && !word.means("edit"))
            && link.name.words.last().is_none_or(|word| word.text != "list");
        self.is_safe(link) && !is_order && !is_signed(&link.el.hints.href)
    }

    fn has_reached_a_place(&self) -> bool {
        self.intent.places.iter().any(|place| self.is_at(place))
    }

    pub fn is_at(&self, place: &Name) -> bool {
        place.fit(&self.topic).is_full()
    }

    /// Whether the page links to the intent's kind or place, and is about something else.
    pub fn is_elsewhere(&self) -> bool {
        *self.elsewhere.get_or_init(|| self.links_elsewhere())
    }

    fn links_elsewhere(&self) -> bool {
        let leads_away = |link: &Control| !self.has_tried(link) && !link.el.states.selected && !self.only_refines(link);
        let is_linked = |name: &Name| {
            self.links().any(|link| (name.fit(&link.name).is_exact() || ends_path(name, link)) && leads_away(link))
        };
        let is_order = |link: &Control| {
            link.name.words.len() > 1 && link.name.words[0].verb().is_some() && !link.name.words.iter().any(is_plural)
        };
        let intent = self.intent;
        let is_about_this = intent.records.is_empty()
            && !intent.is_for_all
            && matches!(intent.aim, Aim::Set | Aim::Invoke)
            && !intent.verb.means("exports");
        // On the list of bookings, "on the Yoga course" is a value for the new booking's form.
        let is_value = |place: &Name| self.is_of_kind() && !intent.is_only_place(place);
        intent.places.iter().any(|place| !self.is_at(place) && !is_value(place) && is_linked(place))
            || !is_about_this
                && !self.is_of_kind()
                && !self.has_reached_a_place()
                && (self.links().any(|link| {
                    intent.kind.fit(&link.name).is_exact()
                        && self.may_list_kind(link)
                        && !is_order(link)
                        && leads_away(link)
                }) || self.pressable().any(|menu| self.holds_list(menu) && !self.has_tried(menu)))
    }

    /// Whether a closed menu of the site has an entry for the intent's kind, such as "Orders" or "List orders".
    pub fn holds_list(&self, menu: &Control) -> bool {
        let is_it = |entry: &Text| {
            let words =
                entry.words.iter().filter(|word| !word.means("lists") && !word.means("search")).cloned().collect();
            entry.words.iter().any(|word| is_plural(word) || word.text == "list")
                && self.intent.kind.fit(&Text { source: String::new(), words }).is_exact()
        };
        !menu.has_row() && menu.entries().iter().any(is_it)
    }

    /// "Pages" may list pages, but a link called "Page" leads to the one at hand.
    pub fn may_list_kind(&self, link: &Control) -> bool {
        !self.intent.kind.means("whole")
            || self.intent.kind.words.len() > 1
            || self.intent.kind.means("persons")
            || link.name.words.iter().any(|word| is_plural(word) || word.text == "list")
    }

    /// Whether the link shows the same list in another order or narrowed, as a column's heading does.
    pub fn only_refines(&self, link: &Control) -> bool {
        let (href, place) = (&link.el.hints.href, &self.view.screen.place);
        // An address may run the label's words together, as `?page=usermanager` does.
        let joined: String = link.name.words.iter().map(|word| word.text.as_str()).collect();
        let says_label = |query: &Text| {
            link.name.words.iter().any(|word| has_word(query, word))
                || query.words.iter().any(|word| word.text == joined)
        };
        let keeps_subject = |query: Text| says_order(&query) || !says_label(&query);
        is_address(href)
            && page_of(href) == page_of(place)
            && !link.el.states.navigation
            && keeps_subject(Text::code(query_of(href)))
    }

    /// Whether the word only repeats what the page or the intent is about, as "order" does in "order number".
    pub fn goes_without_saying(&self, word: &Word) -> bool {
        // "The site title" is no title on any page of the site.
        if word.means("site") && !self.is_in_settings() && !self.intent.kind.means("site") {
            return false;
        }
        has_word(self.view.frame(), word)
            || word.means("record") && has_word(&self.heading, word)
            || self.intent.kind.words.iter().any(|own| own.stem == word.stem)
            || word.is_kind() && !word.means("record") && !word.means("count") && !word.means("whole")
    }

    /// What can be clicked, and holds no value.
    pub fn pressable(&self) -> impl Iterator<Item = &'a Control<'a>> + use<'a> {
        self.view.controls.iter().filter(|control| is_pressable(control))
    }

    pub fn links(&self) -> impl Iterator<Item = &'a Control<'a>> + use<'a> {
        self.pressable().filter(|control| {
            control.el.is_link() || matches!(control.el.role, Role::Tab | Role::Treeitem | Role::Menuitem)
        })
    }

    /// The row of a list that holds the control. A toolbar or a field with its links is no such row.
    pub fn listed_row(&self, control: &Control) -> Option<&'a Row<'a>> {
        let row = self.rows.iter().find(|row| row.members.iter().any(|member| std::ptr::eq(*member, control)))?;
        let is_twin = |other: &&Control| {
            other.el.label == control.el.label
                && other.el.role == control.el.role
                && other.has_row()
                && other.el.states.heading == control.el.states.heading
                && (control.el.hints.href.is_empty() || other.el.context.column == control.el.context.column)
        };
        let is_member = |other: &Control| row.members.iter().any(|member| std::ptr::eq(*member, other));
        // A toolbar may stand both above and below what it is for.
        let is_copy =
            |twin: &Control| twin.el.context == control.el.context && twin.el.hints.href == control.el.hints.href;
        let twins: Vec<&Control> = self.view.controls.iter().filter(is_twin).filter(|twin| !is_member(twin)).collect();
        let is_repeated = !twins.is_empty()
            && !matches!(twins[..], [twin] if is_copy(twin) && row.members.iter().all(|it| it.is_command() || it.el.states.popup || it.name.words.iter().all(|word| word.shape != Shape::Letters)));
        let is_in_table = control.el.table_row.is_some() && row.cells().len() != 1
            || control.has_row() && !control.el.context.column.is_empty();
        (is_in_table || control.has_row() && is_repeated).then_some(row)
    }

    /// Whether it is a box that marks one row of a table, or all of them.
    pub fn ticks_rows(&self, control: &Control) -> bool {
        let is_it = |it: &Control| std::ptr::eq(it, control);
        let marks_row =
            || control.el.table_row.is_some() && self.rows.iter().any(|row| row.tick_box().is_some_and(is_it));
        control.is_toggle() && (control.el.states.heading || marks_row())
    }

    /// A link is the same wherever it stands. Other controls are told apart by their page.
    pub fn key(&self, control: &Control) -> u32 {
        let href = &control.el.hints.href;
        // A script may give every row's "Edit" the same address.
        if is_address(href) && !control.is_command() { hash([href.as_str()]) } else { control.key() ^ self.page_key() }
    }

    pub fn page_key(&self) -> u32 {
        place_of(self.view.screen) ^ hash([self.view.screen.title.as_str()])
    }

    /// Changes with the rows of the page's tables, if it has any.
    pub fn rows_key(&self) -> Option<u32> {
        let cells = || self.rows.iter().map(|row| row.members[0].el.hints.cells.as_str()).filter(|it| !it.is_empty());
        cells().next().map(|_| hash(cells()))
    }

    /// Changes with the rows of the page's tables, and with its address.
    pub fn list_key(&self) -> Option<u32> {
        Some(self.rows_key()? ^ hash([self.view.screen.place.as_str()]))
    }

    /// Stays the same when an item is only selected.
    pub fn text_key(&self) -> u32 {
        hash([self.view.screen.place.as_str(), &self.view.screen.title, &self.view.screen.text])
    }

    pub fn has_tried(&self, control: &Control) -> bool {
        let is_hovered = |past: &Past| {
            past.kind == Operation::Hover && past.target.as_ref().is_some_and(|it| it.index == control.el.index)
        };
        let is_entry =
            |it: &Control| it.fresh && (control.el.role != Role::Item || it.el.context.section == control.el.label);
        let is_menu =
            control.el.states.popup || matches!(control.el.role, Role::Item | Role::Listitem | Role::Menuitem);
        let has_opened =
            is_menu && self.last_action().is_some_and(is_hovered) && self.view.controls.iter().any(is_entry);
        has_opened
            || self.pursuit.tried.contains(&self.key(control))
            || is_address(&control.el.hints.href)
                && control.el.hints.href == self.view.screen.place
                && !(control.is_command() && control.has_row())
    }
}

pub fn leaves_site(view: &View, link: &Control) -> bool {
    is_address(&link.el.hints.href) && origin_of(&link.el.hints.href) != origin_of(&view.screen.place)
}

pub fn is_users_own(topic: &Text) -> bool {
    ["profile", "account", "preferences", "username", "identity", "mine"].iter().any(|it| topic.means(it))
}

/// Whether the link is called by a path that ends in the name, as "maya/website" is.
pub fn ends_path(name: &Name, link: &Control) -> bool {
    link.el.label.rsplit_once('/').is_some_and(|(owner, last)| !owner.contains(' ') && name.equals(&Text::new(last)))
}

pub fn is_pressable(control: &Control) -> bool {
    let el = control.el;
    el.can(Ability::Click)
        && !control.is_field()
        && !control.is_toggle()
        && !el.can(Ability::Select)
        && !matches!(el.role, Role::Region | Role::Group | Role::Dialog)
}

/// Whether a click shows more of this page, and leads to no other.
pub fn only_unfolds(control: &Control) -> bool {
    unfolds(control) && !is_address(&control.el.hints.href)
}
