//! A screen with its texts split into words, each when it is first needed.

mod control;

use std::{cell::OnceCell, collections::HashMap};

use jev_cu_core::{
    address::{is_address, page_of},
    role::Role,
    screen::{Ability, Element, Screen, Surface},
    text::tidy,
};

pub use self::control::Control;
use crate::{
    goal::Goal,
    language::{Text, likeness},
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
            name: Text::new(if is_explained(el) {
                &el.hints.shown
            } else if let Some(verb) = verb_in_address(el) {
                verb
            } else if el.can(Ability::Click) && !el.can(Ability::Type) && el.label.len() < 40 {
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
            let in_menus =
                self.controls.iter().filter(|it| it.el.states.navigation).map(|it| it.entries().len().max(1));
            // A single-page app may keep most of its pages in a few menus.
            let links = self.controls.iter().filter(|it| is_address(&it.el.hints.href)).count();
            let menus = self
                .controls
                .iter()
                .filter(|it| it.el.role == Role::Button && it.is_popup() && !it.has_row() && it.el.form.is_none());
            self.covers_site
                || links > SITE_LINKS / 2 && links + menus.count() > SITE_LINKS + 1
                || in_menus.sum::<usize>() > 2 * SITE_LINKS
                || has_many(|el| is_address(&el.hints.href))
                || has_many(|el| matches!(el.role, Role::Treeitem | Role::Tab))
        })
    }

    /// Whether the control stands in a form that goes to a server as a write.
    pub fn is_posted(&self, control: &Control) -> bool {
        self.screen.form_of(control.el).is_some_and(|form| form.method == "post")
    }

    pub fn has_save_for(&self, field: &Control) -> bool {
        let saves = |it: &Control| it.el.states.submits && it.el.form == field.el.form && it.name.only_means("save");
        field.el.form.is_some() && self.controls.iter().any(saves)
    }

    /// Whether it is a box in a posted form that has no button, and so is sent as soon as it is ticked.
    pub fn saves_at_once(&self, control: &Control) -> bool {
        let is_button = |it: &Control| it.el.form == control.el.form && matches!(it.el.role, Role::Button | Role::Link);
        control.is_toggle() && self.is_posted(control) && !self.controls.iter().any(is_button)
    }

    /// Whether the page has more controls than the reader has listed.
    pub fn is_cut_short(&self) -> bool {
        self.screen.left_out.iter().any(|line| line.contains("more controls"))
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
            // On a site, a link that is just this word leads to what the word asks for.
            let is_its_link = |it: &Control| {
                let mut words = it.name.words.iter().filter(|other| other.weight() > 0.0 && other.number().is_none());
                is_address(&it.el.hints.href)
                    && !it.el.states.selected
                    && it.el.hints.href != self.screen.place
                    && words.next().is_some_and(|other| other.stem == word.stem)
                    && words.next().is_none()
            };
            if self.is_site() && !word.means("record") && self.controls.iter().any(is_its_link) {
                return false;
            }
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

/// A link may show "Users" and be labelled with a sentence about them. A goal has the word that is shown.
fn is_explained(el: &Element) -> bool {
    let words = |text: &str| text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
    el.role == Role::Link && (1..=3).contains(&words(&el.hints.shown)) && words(&el.label) > words(&el.hints.shown) + 2
}

/// A link that is only a picture may still end in what it does.
fn verb_in_address(el: &Element) -> Option<&str> {
    let last = page_of(&el.hints.href).trim_end_matches('/').rsplit('/').next()?;
    let is_bare = el.role == Role::Link && el.label.is_empty() && is_address(&el.hints.href);
    (is_bare && ["add", "new", "create", "edit"].contains(&last)).then_some(last)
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
