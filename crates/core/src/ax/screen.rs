//! Turns a tree into a `Screen`: what an element takes from its ancestors, children and neighbours.

use super::line::Attribute;
use super::roles::Kind;
use super::{Tree, element, parse};
use crate::role::Role;
use crate::screen::{Ability, Context, Dialog, Element, Screen, Surface};
use crate::text::{clip, tidy};

/// How many descendants may lend their text to one element. It keeps the work linear.
const REACH: usize = 24;
const PHRASE_CHARS: usize = 120;
const DIALOG_CHARS: usize = 1_000;

/// The title and app of `Window: "Notes", App: Notes.`
pub(super) fn window_header(line: &str) -> Option<(&str, &str)> {
    let (title, app) = line.strip_prefix("Window: ")?.rsplit_once(", App: ")?;
    Some((unquote(title), app.strip_suffix('.').unwrap_or(app)))
}

/// The title and address of `Browser tab: 1, Title: "…", URL: "…".`
fn tab_header(line: &str) -> Option<(&str, &str)> {
    let (title, url) = line.strip_prefix("Browser tab: ")?.split_once("Title: ")?.1.rsplit_once(", URL: ")?;
    Some((unquote(title), unquote(url.strip_suffix('.').unwrap_or(url))))
}

fn unquote(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

impl Tree {
    /// Every node becomes the element at the same position.
    pub fn screen(&self) -> Screen {
        let mut builder = Builder::new(self);
        builder.name_the_unnamed();
        let dialog = builder.dialog();
        builder.set_contexts();
        let text = builder.text();

        let named = self.header.iter().find_map(|line| window_header(line).or_else(|| tab_header(line)));
        let bundle = || self.header.iter().find_map(|line| line.strip_prefix("App=")?.split(" (pid").next());
        let (title, place) = named.unwrap_or_else(|| ("", bundle().unwrap_or("")));
        let contested = self.nodes.iter().filter(|node| node.contested).count();
        let left_out = (contested > 0)
            .then(|| format!("Text on the screen imitates {contested} of the elements, so they are not offered."));
        Screen {
            surface: Surface::AxText,
            place: tidy(place),
            title: tidy(title),
            text,
            elements: builder.elements,
            focus: self.focused().map(|node| node.index),
            dialog,
            left_out: left_out.into_iter().collect(),
            ..Screen::default()
        }
    }
}

struct Builder<'a> {
    tree: &'a Tree,
    elements: Vec<Element>,
    /// For each position, the one just after its last descendant.
    ends: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn new(tree: &'a Tree) -> Self {
        let nodes = &tree.nodes;
        let mut ends: Vec<usize> = (1..=nodes.len()).collect();
        for (at, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                ends[parent] = ends[parent].max(ends[at]);
            }
        }
        let mut builder = Self { tree, elements: Vec::with_capacity(nodes.len()), ends };
        for (at, node) in nodes.iter().enumerate() {
            let mut element = element::describe(node, builder.role(at));
            let in_control = node.parent.is_some_and(|parent| builder.elements[parent].can(Ability::Click));
            element.abilities = element::abilities(node, !element.label.is_empty(), in_control);
            if element.can(Ability::Scroll) {
                element.scroll = element::scroll(node);
            }
            builder.elements.push(element);
        }
        builder
    }

    fn kind(&self, at: Option<usize>) -> Kind {
        at.map_or(Kind::Unknown, |at| self.tree.nodes[at].kind())
    }

    fn role(&self, at: usize) -> Role {
        let node = &self.tree.nodes[at];
        let grandparent = node.parent.and_then(|parent| self.tree.nodes[parent].parent);
        match (node.kind(), self.kind(node.parent), self.kind(grandparent)) {
            (Kind::Unknown | Kind::MenuItem, Kind::Menu, Kind::Popup | Kind::Combobox) => Role::Option,
            (Kind::Unknown, Kind::Menu | Kind::MenuBar, _) => Role::Menuitem,
            (kind, ..) => element::role(kind),
        }
    }

    /// What the descendants of `at` say, without the buttons among them.
    fn inner_text(&self, at: usize, reach: usize, max: usize) -> String {
        let mut phrases: Vec<&str> = Vec::new();
        for inner in (at + 1..self.ends[at]).take(reach) {
            let Element { role, label, value, .. } = &self.elements[inner];
            let in_button = self.kind(self.tree.nodes[inner].parent.filter(|&parent| parent != at)) == Kind::Button;
            let phrase = match role {
                Role::Textbox if !value.is_empty() => value,
                Role::Text | Role::Heading | Role::Link | Role::Cell | Role::Textbox if !in_button => label,
                _ => continue,
            };
            if !phrase.is_empty() && phrases.last() != Some(&phrase.as_str()) {
                phrases.push(phrase);
            }
        }
        let phrases: Vec<String> = phrases.into_iter().map(|phrase| clip(phrase, max)).collect();
        clip(&tidy(&phrases.join(" ")), max)
    }

    fn name_the_unnamed(&mut self) {
        // Rows go first: a row reads its cells before they have borrowed their own children's text.
        for at in 0..self.elements.len() {
            if self.elements[at].label.is_empty() {
                self.elements[at].label = self.borrowed_name(at);
            }
        }
    }

    fn borrowed_name(&self, at: usize) -> String {
        let (node, element) = (&self.tree.nodes[at], &self.elements[at]);
        let is_control = element.can(Ability::Click) || (element.states.disabled && element.role != Role::Group);
        let is_field = element.can(Ability::Type) || element.states.checked.is_some() || element.states.popup;
        let nearby = if is_field {
            let before = at.checked_sub(1).filter(|&before| self.tree.nodes[before].parent == node.parent);
            let caption = before.filter(|&before| self.tree.nodes[before].kind() == Kind::Text);
            caption.map(|before| clip(&self.elements[before].label, PHRASE_CHARS)).unwrap_or_default()
        } else if is_control || element.role == Role::Heading {
            self.inner_text(at, REACH, PHRASE_CHARS)
        } else {
            String::new()
        };
        let mut inside = self.elements[at + 1..self.ends[at]].iter().take(if is_control { REACH } else { 0 });
        let picture = inside.find(|inner| inner.role == Role::Image).map_or("", |image| &image.label);
        let shown = if element.states.popup { &element.value } else { "" };
        let hints = &element.hints;
        // A text's id is not something that the screen says.
        let code = if element.role == Role::Text { "" } else { &hints.code };
        let address = hints.href.split('?').next().unwrap_or_default();
        let role = if is_control { &node.role } else { "" };
        let names = [&nearby, &hints.title, picture, shown, node.get(Attribute::Details), code, address, role];
        names.into_iter().find(|name| !name.is_empty()).map(tidy).unwrap_or_default()
    }

    /// The topmost dialog. A sheet takes all input from the rest of its window.
    fn dialog(&mut self) -> Option<Dialog> {
        let nodes = &self.tree.nodes;
        let last = |wanted: &dyn Fn(Kind) -> bool| nodes.iter().rposition(|node| wanted(node.kind()));
        let at = last(&|kind| matches!(kind, Kind::Sheet | Kind::Dialog)).or_else(|| last(&Kind::is_dialog))?;
        let modal = nodes[at].kind() == Kind::Sheet;
        if modal {
            let window = std::iter::successors(Some(at), |&inner| nodes[inner].parent).last().unwrap_or(at);
            for covered in (window..at).chain(self.ends[at]..self.ends[window]) {
                self.elements[covered].abilities.clear();
            }
        }
        Some(Dialog { title: self.dialog_title(at), text: self.inner_text(at, 400, DIALOG_CHARS), modal, native: None })
    }

    fn dialog_title(&self, at: usize) -> String {
        let own = &self.elements[at];
        // macOS describes every alert as "alert".
        let is_telling = !["", "alert", &own.hints.code].contains(&own.label.as_str());
        let inside = self.elements[at + 1..self.ends[at]].iter().take(REACH);
        let mut said =
            inside.filter(|inner| matches!(inner.role, Role::Text | Role::Heading) && !inner.label.is_empty());
        let title = if is_telling { &own.label } else { said.next().map_or(&self.tree.nodes[at].role, |t| &t.label) };
        clip(title, PHRASE_CHARS)
    }

    fn set_contexts(&mut self) {
        // What each open ancestor hands down, with the position where it ends.
        let mut open: Vec<(usize, Context)> = vec![(usize::MAX, Context::default())];
        for (at, node) in self.tree.nodes.iter().enumerate() {
            while open.pop_if(|(end, _)| *end <= at).is_some() {}
            let Some((_, around)) = open.last_mut() else { return };
            let element = &self.elements[at];
            let name = || clip(&element.label, PHRASE_CHARS);
            if element.role == Role::Heading && !element.label.is_empty() {
                around.section = name();
            }
            let mut context = Context::default();
            if !element.abilities.is_empty() || element.states.disabled {
                context = around.clone();
                for part in [&mut context.row, &mut context.section].into_iter().filter(|part| **part == element.label)
                {
                    part.clear();
                }
            }
            if self.ends[at] > at + 1 {
                let mut inner = around.clone();
                let is_named = !element.label.is_empty() && element.label != element.hints.code;
                match element.role {
                    Role::Dialog => inner = Context { dialog: self.dialog_title(at), ..Context::default() },
                    Role::Row | Role::Listitem | Role::Treeitem if is_named => inner.row = name(),
                    Role::Group | Role::List | Role::Combobox | Role::Menuitem | Role::Item
                        if is_named && !is_programmers(node.name()) =>
                    {
                        inner.section = name();
                    }
                    _ => {}
                }
                open.push((self.ends[at], inner));
            }
            self.elements[at].context = context;
        }
    }

    /// A line for each text, heading and filled field.
    fn text(&self) -> String {
        let mut lines: Vec<&str> = Vec::new();
        for (at, element) in self.elements.iter().enumerate() {
            let said: [&str; 2] = match element.role {
                Role::Text if self.kind(self.tree.nodes[at].parent) == Kind::Heading => continue,
                Role::Text | Role::Heading => [&element.label, &element.value],
                Role::Textbox | Role::Searchbox => ["", &element.value],
                _ => continue,
            };
            lines.extend(said.into_iter().filter(|line| !line.is_empty()));
        }
        if !lines.is_empty() {
            return lines.join("\n");
        }
        let document = self.tree.trailers.split_once(parse::DOCUMENT).and_then(|(_, rest)| rest.rsplit_once("```"));
        let lines = document.map_or("", |(block, _)| block).lines().skip(1).map(tidy);
        lines.filter(|line| !line.is_empty() && line != "```").collect::<Vec<_>>().join("\n")
    }
}

/// A container with no name shows its id in the name's place: `root`, `KeypadView`, `main-menu-bar`.
fn is_programmers(name: &str) -> bool {
    let Some(word) = name.rsplit(", ").next().filter(|word| word.is_ascii() && !word.contains(' ')) else {
        return false;
    };
    word.starts_with(|c: char| c.is_ascii_lowercase())
        || word.contains('_')
        || word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}
