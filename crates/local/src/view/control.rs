//! One control of a screen, with its names and what surrounds it.

use std::cell::OnceCell;

use jev_cu_core::{
    role::Role,
    screen::{Ability, Element},
};

use crate::{
    language::{Act, Kind, Text},
    progress::hash,
};

pub struct Control<'a> {
    pub el: &'a Element,
    /// Its position in reading order.
    pub order: usize,
    pub name: Text,
    /// It appeared after the last action.
    pub fresh: bool,
    /// It is an option of a list that is part of the page, as the list of contacts beside an open contact is.
    pub is_standing: bool,
    /// The "Phone" of "Phone: 555-0142".
    pub(super) caption: &'a str,
    pub(super) row_source: &'a str,
    pub(super) area_source: [&'a str; 3],
    pub(super) aliases: OnceCell<Vec<Alias>>,
    pub(super) entries: OnceCell<Vec<Text>>,
    pub(super) row: OnceCell<Text>,
    pub(super) area: OnceCell<Text>,
}

/// Another name of a control.
pub struct Alias {
    pub text: Text,
    pub trust: f32,
    /// Written for machines, so its other words say nothing against a match.
    pub noisy: bool,
}

impl Control<'_> {
    pub fn aliases(&self) -> &[Alias] {
        self.aliases.get_or_init(|| {
            let hints = &self.el.hints;
            // A command beside a text is not that text's value.
            let is_value = matches!(self.el.role, Role::Link | Role::Item)
                && !self.name.words.iter().any(|word| word.verb().is_some());
            let caption = if is_value { self.caption } else { "" };
            let shown = if self.is_popup() { self.el.value.as_str() } else { "" };
            let input = if ["email", "password", "tel", "search", "date", "time", "url"].contains(&hints.input.as_str())
            {
                hints.input.as_str()
            } else {
                ""
            };
            let spoken = [
                (hints.shown.as_str(), 0.97),
                (&hints.placeholder, 0.93),
                (&hints.title, 0.88),
                (caption, 0.88),
                (shown, 0.8),
                (input, 0.8),
            ];
            let spoken = spoken.into_iter().filter(|(text, _)| !text.is_empty()).map(|(text, trust)| Alias {
                text: Text::new(text),
                trust,
                noisy: false,
            });
            // Code is trusted most where there is nothing else to go by.
            let trust = if self.name.words.iter().all(|word| word.is_mark()) { 0.95 } else { 0.72 };
            let coded =
                [&hints.code, &hints.autocomplete].into_iter().filter(|code| !code.is_empty() && *code != "off");
            spoken.chain(coded.map(|code| Alias { text: Text::code(code), trust, noisy: true })).collect()
        })
    }

    /// The labels in its closed menu, as far as the page has them.
    pub fn entries(&self) -> &[Text] {
        self.entries.get_or_init(|| self.el.hints.entries.lines().map(Text::new).collect())
    }

    /// Whether its closed menu is known to have no such entry.
    pub fn lacks_entry(&self, is_wanted: impl Fn(&Text) -> bool) -> bool {
        self.entries().last().is_some_and(|last| last.source != "…") && !self.entries().iter().any(is_wanted)
    }

    pub fn row(&self) -> &Text {
        self.row.get_or_init(|| Text::new(self.row_source))
    }

    pub fn has_row(&self) -> bool {
        !self.row_source.is_empty()
    }

    /// Its name begins with an order, as "Delete" does and "Monitor flickers" does not.
    pub fn is_command(&self) -> bool {
        self.name.words.first().is_some_and(|word| matches!(word.verb(), Some(Act::Do | Act::Submit)))
    }

    /// It stands for a member of a list: the row itself, or a link in it.
    pub fn is_entry(&self) -> bool {
        let (role, section) = (self.el.role, &self.el.context.section);
        // A link under its row's own heading leads to an author or a tag.
        let is_aside = !section.is_empty() && self.row_source.starts_with(section);
        (matches!(role, Role::Row | Role::Listitem | Role::Item) || role == Role::Link && self.has_row() && !is_aside)
            && !self.name.words.iter().all(|word| word.is_mark())
            && !(self.is_command() && self.name.words.len() <= 3)
    }

    /// Its section, form and dialog.
    pub fn area(&self) -> &Text {
        self.area.get_or_init(|| Text::new(&self.area_source.join(" ")))
    }

    /// Whether its name, or failing a name its code, says `concept`.
    pub fn means(&self, concept: &str) -> bool {
        let is_wordless = self.name.words.iter().all(|word| word.is_mark());
        self.name.means(concept) || (is_wordless && self.aliases().iter().any(|alias| alias.text.means(concept)))
    }

    /// Tells it from others, also after the page has drawn it anew.
    pub fn key(&self) -> u32 {
        let index = if self.el.label.is_empty() { self.el.index.to_string() } else { String::new() };
        hash([self.el.label.as_str(), self.row_source, &index]) ^ self.el.role as u32
    }

    pub fn is_field(&self) -> bool {
        self.el.can(Ability::Type) && !self.is_slider()
    }

    pub fn is_search(&self) -> bool {
        let hinted = || self.aliases().iter().any(|alias| alias.text.means("search"));
        // A setting may be about searching: "Hide these pages from the search".
        let invites = || Text::new(&self.el.hints.placeholder).words.first().is_some_and(|word| word.means("search"));
        let is_about_it =
            self.name.words.len() > 5 && !self.name.words[..2].iter().any(|word| word.means("search")) && !invites();
        // "Add a member…" searches too, and then adds what was found.
        let adds = self.name.words.first().is_some_and(|word| word.means("add"));
        self.is_field()
            && !adds
            && (self.el.role == Role::Searchbox || !is_about_it && (self.name.means("search") || hinted()))
    }

    /// A field that offers entries as it is typed into.
    pub fn suggests(&self) -> bool {
        let is_marked = ["autocomplete", "typeahead"].iter().any(|it| self.el.hints.code.contains(it));
        self.el.role == Role::Combobox || self.el.states.popup || is_marked
    }

    /// Its tooltip says that the page which it leads to does not exist.
    pub fn is_missing(&self) -> bool {
        Text::new(&self.el.hints.title).means("missing")
    }

    pub fn is_slider(&self) -> bool {
        self.el.role == Role::Slider || (self.el.hints.code.contains("slider") && self.el.hints.code.contains("handle"))
    }

    pub fn is_toggle(&self) -> bool {
        self.el.states.checked.is_some() || matches!(self.el.role, Role::Checkbox | Role::Radio | Role::Switch)
    }

    /// A button that opens a list of choices.
    pub fn is_popup(&self) -> bool {
        let el = self.el;
        (el.states.popup || el.role == Role::Combobox)
            && el.can(Ability::Click)
            && !el.can(Ability::Type)
            && !el.can(Ability::Select)
    }

    /// "File", "Edit", "View"
    pub fn is_in_menu_bar(&self) -> bool {
        self.el.role == Role::Menuitem && self.el.states.popup && !self.fresh && !self.has_row()
    }

    /// Whether two boxes stand in one group. Where a group has no heading, each box's row has the others' labels.
    pub fn is_grouped_with(&self, other: &Control) -> bool {
        let (own, others) = (&self.el.context, &other.el.context);
        own.section == others.section
            && (!own.section.is_empty() || !self.has_row() || own.row.contains(&other.el.label))
    }

    /// "Toggle unread" does not say which state it leaves behind.
    pub fn goes_either_way(&self) -> bool {
        !self.is_toggle() && self.name.words.first().is_some_and(|word| word.text == "toggle")
    }

    pub fn is_level_with(&self, other: &Control) -> bool {
        self.el.rect.zip(other.el.rect).is_some_and(|(a, b)| a.y < b.y + b.height && b.y < a.y + a.height)
    }

    pub fn is_on(&self) -> bool {
        self.el.states.checked.unwrap_or(self.el.states.selected)
    }

    /// Part of a form's make-up, as against something that a goal could pick.
    pub(super) fn is_furniture(&self) -> bool {
        let el = self.el;
        let is_commit = el.role == Role::Button && !self.has_row() && (el.states.submits || self.name.means("commit"));
        self.is_field()
            || self.is_slider()
            || el.can(Ability::Select)
            || el.can(Ability::Upload)
            || el.role == Role::Combobox
            || is_commit
    }

    /// How well the noun suits it: 1 is exact, and 0 rules it out.
    pub fn suits(&self, kind: Kind) -> f32 {
        let (el, role) = (self.el, self.el.role);
        let holds_text = self.is_field() || matches!(role, Role::Textbox | Role::Searchbox);
        let is_plain = !holds_text && !self.is_toggle() && !el.can(Ability::Select);
        let (exact, loose) = match kind {
            Kind::Button | Kind::Key => (role == Role::Button, !holds_text),
            Kind::Link => (role == Role::Link, is_plain),
            Kind::Checkbox => (matches!(role, Role::Checkbox | Role::Switch), !holds_text && role != Role::Radio),
            Kind::Radio => (role == Role::Radio, is_plain),
            Kind::Field => (holds_text, true),
            Kind::Line => (holds_text && !el.states.multiline, true),
            Kind::Area => (holds_text && el.states.multiline, holds_text),
            Kind::Select => (matches!(role, Role::Combobox | Role::Listbox) || self.is_popup(), true),
            Kind::Option => (matches!(role, Role::Option | Role::Radio | Role::Menuitem), !holds_text),
            Kind::Tab => (role == Role::Tab, !holds_text),
            Kind::Menu => (matches!(role, Role::Menu | Role::Menuitem) || self.is_popup(), !holds_text),
            Kind::Slider => (self.is_slider(), false),
            Kind::Section => (el.states.expanded.is_some() && role != Role::Combobox, !holds_text),
            Kind::Dialog | Kind::Row | Kind::Thing => (false, true),
        };
        if exact {
            1.0
        } else if loose {
            0.88
        } else {
            0.0
        }
    }
}
