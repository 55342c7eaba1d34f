//! A screen with its texts split into words, each when it is first needed.

use std::{cell::OnceCell, collections::HashMap};

use jev_cu_core::{
    address::is_address,
    role::Role,
    screen::{Ability, Element, Screen, Surface},
    text::tidy,
};

use crate::{
    goal::Goal,
    language::{Act, Kind, Text, likeness},
    progress::{Before, hash},
};

/// A page with more links than this, or as many tabs and folders, is part of a site.
const SITE_LINKS: usize = 5;
/// Fewer menus than this may be those of a toolbar.
const MENU_BAR: usize = 5;

pub struct View<'a> {
    pub screen: &'a Screen,
    pub controls: Vec<Control<'a>>,
    /// The screen's lines. One that repeats the goal is left out, since it would account for every word.
    pub lines: Vec<&'a str>,
    goal: &'a Goal,
    /// A dialog hides the links of the site on which it was opened.
    covers_site: bool,
    site: OnceCell<bool>,
    frame: OnceCell<Text>,
    read: OnceCell<Vec<Text>>,
    scenery: Vec<OnceCell<bool>>,
    open_menu: OnceCell<bool>,
}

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
    caption: &'a str,
    row_source: &'a str,
    area_source: [&'a str; 3],
    aliases: OnceCell<Vec<Alias>>,
    entries: OnceCell<Vec<Text>>,
    row: OnceCell<Text>,
    area: OnceCell<Text>,
}

/// Another name of a control.
pub struct Alias {
    pub text: Text,
    pub trust: f32,
    /// Written for machines, so its other words say nothing against a match.
    pub noisy: bool,
}

impl<'a> View<'a> {
    pub fn new(screen: &'a Screen, given: &str, goal: &'a Goal, before: &Before) -> Self {
        let wording = tidy(given);
        let repeats = |text: &str| {
            let text = text.trim().trim_end_matches('…');
            goal.text.words.len() > 1 && (text.contains(&wording) || (text.len() >= 60 && wording.contains(text)))
        };
        let own = |text: &'a str| if repeats(text) { "" } else { text };
        let lines: Vec<&str> = screen.text.lines().filter(|line| !repeats(line)).collect();
        let mut captions: HashMap<&str, &str> = HashMap::new();
        for (key, value) in lines.iter().filter_map(|line| pair(line)) {
            captions.entry(value).and_modify(|key| *key = "").or_insert(key);
        }
        let stayed = screen.surface == Surface::Page && before.place == place_of(screen);
        // A script that draws another page makes every control new.
        let has_moved = screen.surface == Surface::Page && before.newest.is_some() && !stayed;
        let offers_choices = |el: &Element| {
            (el.states.popup || el.role == Role::Combobox) && el.states.expanded == Some(true)
                || el.role == Role::Combobox && screen.focus == Some(el.index) && el.options.is_empty()
        };
        let has_open_list = screen.elements.iter().any(offers_choices);
        let control = |(order, el): (usize, &'a Element)| Control {
            el,
            order,
            name: Text::new(if el.can(Ability::Click) && !el.can(Ability::Type) && el.label.len() < 40 {
                without_shortcut(&el.label)
            } else {
                own(&el.label)
            }),
            fresh: el.states.fresh && (!has_moved || !el.context.dialog.is_empty())
                || stayed && before.newest.is_some_and(|newest| el.index > newest),
            is_standing: el.role == Role::Option && !has_open_list && screen.surface == Surface::Page,
            caption: captions.get(el.label.as_str()).copied().unwrap_or_default(),
            row_source: own(&el.context.row),
            area_source: [own(&el.context.section), own(&el.context.form), own(&el.context.dialog)],
            aliases: OnceCell::new(),
            entries: OnceCell::new(),
            row: OnceCell::new(),
            area: OnceCell::new(),
        };
        let controls = screen.elements.iter().enumerate().map(control).collect();
        let scenery = vec![OnceCell::new(); goal.text.words.len()];
        Self {
            screen,
            controls,
            lines,
            goal,
            covers_site: before.on_site && screen.dialog.is_some(),
            site: OnceCell::new(),
            frame: OnceCell::new(),
            read: OnceCell::new(),
            scenery,
            open_menu: OnceCell::new(),
        }
    }

    pub fn control(&self, index: u32) -> Option<&Control<'a>> {
        self.controls.iter().find(|control| control.el.index == index)
    }

    /// Whether what is missing is likelier on another page.
    pub fn is_site(&self) -> bool {
        let has_many =
            |is_way: fn(&Element) -> bool| self.controls.iter().filter(|it| is_way(it.el)).count() > SITE_LINKS;
        *self.site.get_or_init(|| {
            self.covers_site
                || has_many(|el| is_address(&el.hints.href))
                || has_many(|el| matches!(el.role, Role::Treeitem | Role::Tab))
        })
    }

    pub fn able(&self, ability: Ability) -> impl Iterator<Item = &Control<'a>> {
        self.controls.iter().filter(move |control| control.el.can(ability))
    }

    /// The lines, split into words.
    pub fn read(&self) -> &[Text] {
        self.read.get_or_init(|| self.lines.iter().map(|line| Text::new(line)).collect())
    }

    /// What names the screen as a whole.
    pub fn frame(&self) -> &Text {
        self.frame.get_or_init(|| {
            let app = if self.screen.surface == Surface::Page { "" } else { &self.screen.place };
            let dialog = self.screen.dialog.as_ref().map_or("", |dialog| &dialog.title);
            Text::new(&format!("{} ; {app} ; {dialog}", self.screen.title))
        })
    }

    /// Whether a word of the goal only describes this screen: it stands in the title, or in text that is
    /// neither something to choose nor a member of a list.
    pub fn is_scenery(&self, id: usize) -> bool {
        *self.scenery[id].get_or_init(|| {
            let word = self.goal.word(id);
            let count = |text: &Text| text.words.iter().filter(|other| likeness(word, other) > 0.0).count();
            if count(self.frame()) > 0 {
                return true;
            }
            // A page may show the goal itself, broken over several lines.
            let is_echo = |line: &&Text| line.words.len() >= 5 && self.goal.text.source.contains(line.source.trim());
            let shown: usize = self.read().iter().filter(|line| !is_echo(line)).map(count).sum();
            let (plain, rivals): (Vec<_>, Vec<_>) = self.controls.iter().partition(|control| control.is_furniture());
            if plain.iter().any(|control| count(&control.name) > 0) {
                return true;
            }
            let in_view = rivals.iter().filter(|control| !control.el.states.offscreen);
            let in_options =
                || self.controls.iter().flat_map(|c| &c.el.options).any(|o| count(&Text::new(&o.label)) > 0);
            shown > 0
                && shown > in_view.map(|control| count(&control.name) + count(control.row())).sum()
                && !in_options()
        })
    }

    /// Some row has the word, so a row that lacks it is not meant.
    pub fn tells_rows_apart(&self, id: usize) -> bool {
        let word = self.goal.word(id);
        self.controls.iter().any(|control| control.row().words.iter().any(|other| other.stem == word.stem))
    }

    /// The rows of the table that has such a heading, each up to its cell under that heading.
    pub fn column(&self, is_heading: impl Fn(&str) -> bool) -> Option<Vec<Vec<&'a str>>> {
        let cells = |line: &&'a str| line.split('\t').map(str::trim).collect::<Vec<_>>();
        self.lines.iter().enumerate().filter(|(_, line)| line.contains('\t')).find_map(|(at, line)| {
            let heading = cells(line);
            let column = heading.iter().position(|cell| !cell.is_empty() && is_heading(cell))?;
            let below = self.lines[at + 1..].iter().map(cells).take_while(|row| row.len() >= heading.len().max(2));
            // Actions at the start of a row may have no heading.
            let is_action = |cell: &&&str| Text::new(cell).words.iter().all(|word| word.verb().is_some());
            let cut = |row: Vec<&'a str>| {
                let actions = row.iter().take(row.len() - heading.len()).take_while(is_action).count();
                row[actions..=actions + column].to_vec()
            };
            Some(below.map(cut).collect::<Vec<_>>()).filter(|rows| rows.len() > 1)
        })
    }

    /// It is every row's "View deal" or "Read more".
    pub fn opens_its_row(&self, control: &Control) -> bool {
        let is_twin = |other: &Control| other.el.label == control.el.label && other.el.index != control.el.index;
        let opens = |other: &Control| {
            other.name.words.len() <= 3 && other.name.words.first().is_some_and(|word| word.means("open"))
        };
        let has_rival = |other: &Control| {
            opens(other) && other.el.context == control.el.context && other.el.index != control.el.index
        };
        opens(control) && control.has_row() && self.controls.iter().any(is_twin) && !self.controls.iter().any(has_rival)
    }

    /// The page stands still while the browser's own dialog is open, so waiting would change nothing.
    pub fn is_frozen(&self) -> bool {
        self.screen.dialog.as_ref().is_some_and(|dialog| dialog.native.is_some())
    }

    pub fn has_menu_bar(&self) -> bool {
        self.controls.iter().filter(|it| it.is_in_menu_bar()).count() >= MENU_BAR
    }

    pub fn has_open_menu(&self) -> bool {
        *self
            .open_menu
            .get_or_init(|| self.controls.iter().any(|control| control.fresh && control.el.role == Role::Menuitem))
    }

    /// Changes whenever anything that a person would notice does.
    pub fn print(&self) -> u32 {
        let screen = self.screen;
        let states = |el: &'a Element| {
            let flag = |state: Option<bool>| state.map_or("", |on| if on { "1" } else { "0" });
            let s = &el.states;
            [
                el.label.as_str(),
                &el.value,
                &el.hints.code,
                flag(s.checked),
                flag(s.expanded),
                flag(Some(s.selected)),
                flag(Some(s.disabled)),
            ]
        };
        let whole = [screen.place.as_str(), &screen.title, &screen.text].into_iter();
        hash(whole.chain(screen.downloads.iter().map(String::as_str)).chain(screen.elements.iter().flat_map(states)))
    }

    /// Lines that read like a form's objection.
    pub fn complaints(&self) -> impl Iterator<Item = &str> {
        let is_label = |line: &Text| self.controls.iter().any(|control| control.el.label == line.source);
        let objects = move |line: &&Text| {
            line.words.len() <= 40 && line.means("failure") && !line.means("warning") && !is_label(line)
        };
        self.read().iter().filter(objects).map(|line| line.source.as_str())
    }
}

/// "Edit [e]" names its access key.
fn without_shortcut(label: &str) -> &str {
    let parts = label.strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["));
    parts.filter(|(_, key)| key.len() == 1 && key.starts_with(char::is_alphabetic)).map_or(label, |(name, _)| name)
}

/// The address without a fragment that is no route: indexes hold for as long as this does.
pub fn place_of(screen: &Screen) -> u32 {
    let route = screen.place.split_once('#').filter(|_| is_address(&screen.place));
    hash(screen.place.split('#').take(1).chain(route.and_then(|(_, route)| route.split('?').next())))
}

/// A line that gives one thing's value.
pub fn pair(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('\t').or(line.split_once(": ")).or(line.split_once('：'))?;
    let (key, value) = (key.trim().trim_end_matches(':'), value.trim());
    (!key.is_empty() && !value.is_empty() && !value.contains('\t')).then_some((key, value))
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
    fn is_furniture(&self) -> bool {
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
