//! What a platform reads from an app: its visible nodes, in one vocabulary.

use jev_cu_core::{
    role::Role,
    screen::{MASK, Rect, Scroll, SelectOption, States},
};

/// A reader stops here and says what it left out.
pub const MAX_NODES: usize = 5_000;
pub const MAX_DEPTH: usize = 100;
/// The most characters read from one field or document.
pub const MAX_TEXT: usize = 20_000;

#[derive(Debug, Clone, Default)]
pub struct Tree {
    /// Oldest first.
    pub windows: Vec<Node>,
    /// The reader ran into one of its limits.
    pub clipped: bool,
    pub calls: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Node {
    /// The same in every read, for as long as the node lives.
    pub id: String,
    /// `Group` is any container, `Region` one that scrolls, and `Menu` an open pop-up.
    pub role: Role,
    pub name: String,
    pub description: String,
    pub value: String,
    pub placeholder: String,
    /// The programmer's name for it.
    pub code: String,
    /// The id of the text that names it.
    pub labelled_by: Option<String>,
    pub states: States,
    pub editable: bool,
    pub password: bool,
    pub focused: bool,
    /// The window that has the keyboard.
    pub active: bool,
    pub modal: bool,
    pub busy: bool,
    /// In coordinates that all nodes of its window share.
    pub rect: Option<Rect>,
    pub scroll: Scroll,
    pub options: Vec<SelectOption>,
    pub children: Vec<Node>,
}

impl Node {
    /// This node and everything in it, parents first.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Masks a secret wherever the app shows it.
    pub fn hide(&mut self, secret: &str) {
        let own = [&mut self.name, &mut self.description, &mut self.value, &mut self.placeholder, &mut self.code];
        for text in own.into_iter().chain(self.options.iter_mut().map(|option| &mut option.label)) {
            if text.contains(secret) {
                *text = text.replace(secret, MASK);
            }
        }
        self.children.iter_mut().for_each(|child| child.hide(secret));
    }
}

impl Tree {
    /// The node with this id and the window that holds it.
    pub fn find(&self, id: &str) -> Option<Target<'_>> {
        self.windows.iter().find_map(|window| {
            let node = window.walk().find(|node| node.id == id)?;
            let mut menus = window.walk().filter(|node| node.role == Role::Menu);
            Some(Target { node, window, in_popup: menus.any(|menu| menu.walk().any(|node| node.id == id)) })
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Target<'a> {
    pub node: &'a Node,
    pub window: &'a Node,
    pub in_popup: bool,
}

pub fn centre(rect: Rect) -> (i32, i32) {
    (rect.x.saturating_add(rect.width / 2), rect.y.saturating_add(rect.height / 2))
}

pub fn contains(rect: Rect, (x, y): (i32, i32)) -> bool {
    (rect.x..rect.x.saturating_add(rect.width)).contains(&x)
        && (rect.y..rect.y.saturating_add(rect.height)).contains(&y)
}

#[cfg(test)]
impl Node {
    pub fn named(role: Role, name: &str) -> Self {
        Self { id: format!("{role:?} {name}"), role, name: name.into(), ..Self::default() }
    }

    pub fn holding(self, children: impl IntoIterator<Item = Node>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }

    pub fn at(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { rect: Some(Rect { x, y, width, height }), ..self }
    }
}
