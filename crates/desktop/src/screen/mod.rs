//! Turns an app's tree into the `Screen` that deciders and the gate read.

mod names;
mod order;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use jev_cu_core::{
    role::Role,
    screen::{Ability, Context, Dialog, Element, Form, Hints, Rect, Screen, Surface},
    text::{clip, tidy},
};
pub use names::is_field;
use names::{inner_texts, label, said, short};
pub use order::into_reading_order;

use crate::tree::{MAX_NODES, MAX_TEXT, Node, Tree, centre, contains};

const VALUE_CHARS: usize = 2_000;

/// Gives a node the same index on every screen, so that an old number never means another control.
#[derive(Default)]
pub struct Numbering(HashMap<String, u32>);

impl Numbering {
    fn index(&mut self, id: &str) -> u32 {
        let next = self.0.len() as u32 + 1;
        *self.0.entry(id.to_owned()).or_insert(next)
    }

    pub fn id(&self, index: u32) -> Option<&str> {
        self.0.iter().find(|(_, known)| **known == index).map(|(id, _)| id.as_str())
    }
}

/// The window that input goes to.
pub fn front_window(tree: &Tree) -> Option<&Node> {
    let newest_first = || tree.windows.iter().rev();
    newest_first()
        .find(|window| window.walk().any(|node| node.modal))
        .or_else(|| newest_first().find(|window| window.active))
        .or_else(|| newest_first().find(|window| window.role != Role::Menu))
}

/// The area that scrolls when no target is named: the largest in the front window.
pub fn main_area(tree: &Tree) -> Option<&Node> {
    let areas = modal(tree).or_else(|| front_window(tree))?.walk().filter(|node| node.scroll.up || node.scroll.down);
    areas.max_by_key(|node| node.rect.map(|rect| i64::from(rect.width) * i64::from(rect.height)))
}

fn modal(tree: &Tree) -> Option<&Node> {
    tree.windows.iter().flat_map(Node::walk).filter(|node| node.modal).last()
}

pub fn build(app: &str, tree: &Tree, numbering: &mut Numbering) -> Screen {
    let screen = Screen { surface: Surface::App, place: app.to_owned(), ..Screen::default() };
    let mut builder = Builder { screen, lines: Vec::new(), numbering };
    let front = front_window(tree);
    if let Some((modal, window)) = modal(tree).zip(front) {
        builder.visit(modal, &Around::new(window));
        // A list or menu that the dialog has dropped down may be a window of its own.
        for popup in tree.windows.iter().filter(|window| window.role == Role::Menu && window.id != modal.id) {
            builder.visit(popup, &Around::new(popup));
        }
    } else {
        let several = tree.windows.iter().filter(|window| window.role == Role::Window).count() > 1;
        for window in &tree.windows {
            let mut around = Around::new(window);
            if several && window.role == Role::Window {
                around.context.form = short(&window.name);
            }
            around.behind = front.is_some_and(|front| front.id != window.id) && window.role != Role::Menu;
            builder.visit(window, &around);
        }
    }

    let Builder { mut screen, lines, .. } = builder;
    let main = front.filter(|window| window.role == Role::Window && !window.name.is_empty());
    let main = main.or_else(|| tree.windows.iter().find(|window| window.role == Role::Window)).or(front);
    screen.title = main.map(|window| short(&window.name)).unwrap_or_default();
    screen.viewport = front.and_then(|window| window.rect);
    screen.scroll = main_area(tree).map(|area| area.scroll).unwrap_or_default();
    let text = lines.join("\n");
    screen.text = clip(&text, MAX_TEXT);
    if screen.text != text {
        screen.left_out.push(format!("Text beyond {MAX_TEXT} characters was left out."));
    }
    if tree.clipped {
        screen.left_out.push(format!(
            "The app shows more than one look takes in (at most {MAX_NODES} nodes, and part of each long list). \
             Scroll, or close some of its windows."
        ));
    }
    if tree.windows.is_empty() {
        screen.left_out.push("The app has no window on screen.".into());
    }
    screen
}

/// What a node takes from those that hold it.
#[derive(Clone)]
struct Around<'a> {
    window: &'a Node,
    context: Context,
    form: Option<u32>,
    /// The part of the window that the nearest scrolling area shows.
    view: Option<Rect>,
    /// Text here is a caption or a cell that has been taken already.
    spoken: bool,
    disabled: bool,
    behind: bool,
}

impl<'a> Around<'a> {
    fn new(window: &'a Node) -> Self {
        let context = Context::default();
        Self { window, context, form: None, view: None, spoken: false, disabled: false, behind: false }
    }
}

struct Builder<'a> {
    screen: Screen,
    lines: Vec<String>,
    numbering: &'a mut Numbering,
}

impl Builder<'_> {
    fn visit(&mut self, node: &Node, around: &Around) {
        self.screen.busy |= node.busy;
        let mut inside = around.clone();
        inside.disabled |= node.states.disabled;
        match node.role {
            _ if node.role == Role::Dialog || node.modal => self.enter_dialog(node, &mut inside),
            Role::Window | Role::Image => {}
            Role::Text | Role::Heading if around.spoken => {}
            Role::Text | Role::Heading => {
                self.say(said(node));
                inside.spoken = !said(node).trim().is_empty();
            }
            Role::Group | Role::List | Role::Listbox | Role::Region | Role::Menu => {
                if !node.name.trim().is_empty() {
                    inside.context.section = short(&node.name);
                }
                if node.role == Role::Menu {
                    (inside.view, inside.spoken) = (None, false);
                }
                if node.scroll.up || node.scroll.down {
                    self.add(node, around);
                }
            }
            Role::Row | Role::Listitem | Role::Treeitem | Role::Option | Role::Cell | Role::Item => {
                let mut cells = inner_texts(node);
                if cells.is_empty() {
                    cells.push(tidy(said(node)));
                }
                if !around.spoken {
                    self.lines.extend(Some(cells.join("\t")).filter(|line| !line.is_empty()));
                }
                // A row that a reader made up from cells has no id: only its cells can be pressed.
                if !node.id.is_empty() && !names::stands_for_its_control(node, around.window) {
                    self.add(node, around);
                }
                if node.role != Role::Cell {
                    inside.context.row = short(&cells.join(" "));
                }
                inside.spoken = true;
            }
            role => {
                let label = self.add(node, around);
                if is_field(role) {
                    self.say(&node.value);
                } else if role == Role::Link && !around.spoken {
                    self.say(&label);
                } else if role == Role::Menuitem || role == Role::Tab {
                    inside.context.section = label;
                }
                // In some toolkits a tab holds its page.
                inside.spoken = role != Role::Tab;
            }
        }
        if node.role == Role::Region {
            inside.view = node.rect;
        }
        for child in &node.children {
            self.visit(child, &inside);
            if child.role == Role::Heading {
                inside.context.section = short(said(child));
            }
        }
    }

    fn say(&mut self, text: &str) {
        self.lines.extend(text.lines().map(tidy).filter(|line| !line.is_empty()));
    }

    /// A dialog is a form too, because Enter in any of its fields presses its default button.
    fn enter_dialog(&mut self, node: &Node, inside: &mut Around) {
        let texts = inner_texts(node);
        let title =
            short(if node.name.trim().is_empty() { texts.first().map_or("", String::as_str) } else { &node.name });
        let text = clip(&texts.join("\n"), VALUE_CHARS);
        let id = self.screen.forms.len() as u32 + 1;
        self.screen.forms.push(Form { id, name: title.clone(), text: text.clone(), ..Form::default() });
        if !inside.behind || self.screen.dialog.is_none() {
            self.screen.dialog = Some(Dialog { title: title.clone(), text, modal: node.modal, native: None });
        }
        inside.context = Context { dialog: title, ..Context::default() };
        (inside.form, inside.view, inside.spoken) = (Some(id), None, false);
    }

    /// Lists a node as an element, and returns its label.
    fn add(&mut self, node: &Node, around: &Around) -> String {
        let scrolls = node.scroll.up || node.scroll.down;
        let label = if node.role == Role::Region { short(&node.name) } else { label(node, around.window) };
        let mut states = node.states;
        states.disabled |= around.disabled;
        states.readonly = matches!(node.role, Role::Textbox | Role::Searchbox) && !node.editable;
        states.offscreen =
            around.view.zip(node.rect).is_some_and(|(view, rect)| !contains(view, centre(rect))) && !states.multiline;
        if states.readonly && node.value.is_empty() && label.is_empty() {
            return label;
        }
        let is_container = matches!(node.role, Role::Group | Role::List | Role::Listbox | Role::Region | Role::Menu);
        let abilities = [
            (Ability::Click, !is_container && !states.readonly && node.options.is_empty() && node.role != Role::Slider),
            (Ability::Type, node.editable || node.role == Role::Slider),
            (Ability::Select, !node.options.is_empty()),
            (Ability::Scroll, scrolls),
        ];
        let mut context = around.context.clone();
        if context.row == label {
            context.row.clear();
        }
        let differing = |text: &str| Some(short(text)).filter(|text| *text != label).unwrap_or_default();
        let index = self.numbering.index(&node.id);
        if node.focused && !around.behind {
            self.screen.focus = Some(index);
        }
        self.screen.elements.push(Element {
            index,
            role: if is_container { Role::Region } else { node.role },
            value: if is_field(node.role) { clip(&tidy(&node.value), VALUE_CHARS) } else { String::new() },
            hints: Hints {
                title: differing(&node.description),
                placeholder: short(&node.placeholder),
                code: if label.is_empty() { short(&node.code) } else { String::new() },
                input: if node.password { "password".into() } else { String::new() },
                ..Hints::default()
            },
            label: label.clone(),
            states,
            context,
            abilities: abilities.into_iter().filter(|(_, has)| *has && !states.disabled).map(|(can, _)| can).collect(),
            options: node.options.clone(),
            form: around.form,
            scroll: node.scroll,
            rect: node.rect,
            ..Element::default()
        });
        label
    }
}
