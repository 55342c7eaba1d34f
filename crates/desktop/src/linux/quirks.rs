//! Takes each toolkit's noise out of a node.

use jev_cu_core::role::Role;

use super::item::{ALERT, Item, MENU};
use crate::tree::Node;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Toolkit {
    Gtk3,
    Gtk4,
    #[default]
    Other,
}

impl Toolkit {
    pub fn new(name: &str, version: &str) -> Self {
        match (name.eq_ignore_ascii_case("gtk"), version.starts_with(['2', '3'])) {
            (true, true) => Self::Gtk3,
            (true, false) => Self::Gtk4,
            _ => Self::Other,
        }
    }
}

/// GTK 4 calls a widget that has no name by its class, such as `GtkButton` or `HistoryView`.
fn looks_like_a_class(name: &str) -> bool {
    let humps = name.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase());
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric())
        && humps.count() >= 2
}

pub fn says_nothing(item: &Item) -> bool {
    item.name.is_empty() || looks_like_a_class(&item.name)
}

/// Whether it may be GTK 4's menu button, which holds the real button and its pop-up.
pub fn wraps_a_button(item: &Item) -> bool {
    item.kind() == Role::Button && item.child_count > 1
}

pub fn mend(mut node: Node, item: &Item, toolkit: Toolkit) -> Node {
    if toolkit == Toolkit::Gtk4 {
        mend_gtk4(&mut node, item);
    } else if item.role == MENU {
        mend_menu_title(&mut node);
    } else if toolkit == Toolkit::Other {
        node.states.popup |= node.role == Role::Menuitem && item.child_count > 0;
        node.description = without_markup(&node.description);
    }
    match node.role {
        // An alert is named for its icon, such as "Question". Its first words say more.
        Role::Dialog if item.role == ALERT && toolkit == Toolkit::Gtk3 => node.name.clear(),
        // The only page of a notebook that shows no tabs.
        Role::Tab if node.name.is_empty() && node.rect.is_none() => node.role = Role::Group,
        Role::Window if matches!(&node.children[..], [only] if only.role == Role::Menu) => node.role = Role::Menu,
        Role::List => gather_rows(&mut node),
        // A cell that GTK 3 draws in several parts, such as an icon and a name.
        Role::Cell if node.children.iter().all(|part| part.role == Role::Cell) => {
            for part in &mut node.children {
                node.states.checked = node.states.checked.or(part.states.checked);
                part.role = Role::Text;
            }
        }
        _ => {}
    }
    node
}

fn mend_gtk4(node: &mut Node, item: &Item) {
    // A real name such as "PayPal" is taken too, and found again in the label that shows it.
    if looks_like_a_class(&node.name) && node.role != Role::Window && node.role != Role::Dialog {
        node.code = std::mem::take(&mut node.name);
    }
    if item.role == MENU || node.code == "GtkPopoverContent" {
        node.role = Role::Menu;
    }
    if node.code == "AdwTab" {
        (node.role, node.name) = (Role::Listitem, std::mem::take(&mut node.description));
    }
    if node.role == Role::Button
        && let Some(button) = node.children.iter_mut().find(|child| child.role == Role::Button)
    {
        button.states.popup = true;
        if button.description.is_empty() {
            button.description = std::mem::take(&mut node.description);
        }
        (node.role, node.name, node.focused) = (Role::Group, String::new(), false);
    }
    // A menu item's name leaves out the shortcut beside it, so its first label is the one to take.
    if node.role == Role::Menuitem && node.name.is_empty() {
        node.children.truncate(1);
    }
}

/// Qt gives a tooltip in rich text as it was written.
fn without_markup(tooltip: &str) -> String {
    if !(tooltip.starts_with('<') && tooltip.ends_with('>')) {
        return tooltip.to_owned();
    }
    tooltip.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect::<Vec<_>>().join(" ")
}

/// In GTK 3, one node is both a menu's title and its list of items.
fn mend_menu_title(node: &mut Node) {
    if node.name.is_empty() {
        node.role = Role::Menu;
        return;
    }
    node.states.popup = true;
    node.states.expanded = Some(!node.children.is_empty());
    node.states.selected = false;
    if !node.children.is_empty() {
        node.children =
            vec![Node { role: Role::Menu, children: std::mem::take(&mut node.children), ..Node::default() }];
    }
}

/// GTK 3 and Qt list a table's cells without rows. Cells at one height are one.
fn gather_rows(table: &mut Node) {
    let top = |node: &Node| node.rect.map(|rect| rect.y);
    // GTK 3 says that cells above the view are showing, but gives them no place.
    if table.children.iter().any(|child| child.rect.is_some()) {
        table.children.retain(|child| child.role != Role::Cell || child.rect.is_some());
    }
    for child in std::mem::take(&mut table.children) {
        match table.children.last_mut() {
            _ if child.role != Role::Cell || child.rect.is_none() => table.children.push(child),
            Some(row) if row.id.is_empty() && top(row) == top(&child) => row.children.push(child),
            _ => table.children.push(Node {
                role: Role::Row,
                rect: child.rect,
                children: vec![child],
                ..Node::default()
            }),
        }
    }
}
