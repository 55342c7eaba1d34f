//! Reads an app's visible nodes through xa11y.

use std::{collections::HashMap, time::Instant};

use jev_cu_core::{
    role::Role,
    screen::{MASK, Rect, Scroll, States},
};
use xa11y_core::{ElementData, Provider, Role as Native, Toggled};

use crate::{
    platform::PATIENCE,
    screen::is_field,
    tree::{MAX_DEPTH, MAX_NODES, MAX_TEXT, Node, Tree},
};

pub struct Reader<'a> {
    provider: &'a dyn Provider,
    handles: HashMap<String, ElementData>,
    deadline: Instant,
    tree: Tree,
}

impl<'a> Reader<'a> {
    /// The tree, and xa11y's handle for each id in it.
    pub fn read(
        provider: &'a dyn Provider,
        windows: Vec<ElementData>,
        menu_bar: Option<ElementData>,
    ) -> (Tree, HashMap<String, ElementData>) {
        // The time left over is what tells a large app from one that has hung.
        let deadline = Instant::now() + PATIENCE / 2;
        let mut reader = Self { provider, handles: HashMap::new(), deadline, tree: Tree::default() };
        // The system lists the front window first.
        let mut windows = reader.nodes(windows, "", 0);
        windows.reverse();
        if let Some(mut bar) = menu_bar.and_then(|bar| reader.node(bar, "menu bar".into(), 1)) {
            // The first menu is the Apple menu, which is the system's and not the app's.
            bar.children.drain(..bar.children.len().min(1));
            match windows.last_mut() {
                Some(front) => front.children.insert(0, bar),
                None => windows.push(bar),
            }
        }
        (Tree { windows, ..reader.tree }, reader.handles)
    }

    /// xa11y's handles differ from read to read, so a node goes by its path of roles, names and counts.
    fn nodes(&mut self, siblings: Vec<ElementData>, parent: &str, depth: usize) -> Vec<Node> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        let mut read = |data: ElementData| {
            // A window's title changes as it is worked in.
            let name = data.name.as_ref().filter(|_| data.role != Native::Window);
            let step = format!("{}:{}", data.role, data.stable_id.as_ref().or(name).map_or("", String::as_str));
            let count = counts.entry(step.clone()).and_modify(|count| *count += 1).or_default();
            self.node(data, format!("{parent}/{step}:{count}"), depth)
        };
        siblings.into_iter().filter_map(&mut read).collect()
    }

    fn node(&mut self, data: ElementData, id: String, depth: usize) -> Option<Node> {
        if self.handles.len() >= MAX_NODES || depth > MAX_DEPTH || Instant::now() > self.deadline {
            self.tree.clipped = true;
            return None;
        }
        // macOS lists the items of closed menus too. Such a menu has no size.
        let is_closed = data.role == Native::Menu && data.bounds.is_none_or(|rect| rect.width == 0 || rect.height == 0);
        let is_noise = matches!(data.role, Native::ScrollBar | Native::ScrollThumb | Native::Separator);
        if !data.states.visible || data.states.minimized == Some(true) || is_closed || is_noise {
            return None;
        }
        let mut node = describe(&data, id);
        self.tree.calls += 1;
        // A node that goes while it is read has no children.
        let children = self.provider.get_children(Some(&data)).unwrap_or_default();
        if let Some(scroll) = children.iter().find_map(scroll_of) {
            node.scroll = scroll;
            if node.role == Role::Group {
                node.role = Role::Region;
            }
        }
        self.handles.insert(node.id.clone(), data);
        node.children = self.nodes(children, &node.id, depth + 1);
        Some(node)
    }
}

fn scroll_of(bar: &ElementData) -> Option<Scroll> {
    bar.bounds.filter(|rect| bar.role == Native::ScrollBar && bar.states.enabled && rect.height > rect.width)?;
    let Some(now) = bar.numeric_value.or_else(|| bar.value.as_ref()?.parse().ok()) else {
        return Some(Scroll { up: true, down: true, offset: 0 });
    };
    let (min, max) = (bar.min_value.unwrap_or(0.0), bar.max_value.unwrap_or(1.0));
    Some(Scroll { up: now > min, down: now < max, offset: ((now - min) / (max - min) * 1_000.0) as i32 })
}

/// One of the system's own attributes, or nothing.
pub fn raw_text<'a>(data: &'a ElementData, key: &str) -> &'a str {
    data.raw.get(key).and_then(|value| value.as_str()).unwrap_or_default()
}

/// Windows calls both a web page and an editor's text a document. Only the class of the control tells them apart.
fn is_text_document(data: &ElementData) -> bool {
    let class = raw_text(data, "class_name").to_lowercase();
    // Windows Forms wraps the class, as in `WindowsForms10.RichEdit20W.app.0`.
    let is_editor = |part: &str| part == "edit" || part == "richtextbox" || part.starts_with("richedit");
    // A document with no value to set also gives none to read, so typing would replace text that nobody saw.
    data.role == Native::WebArea && class.split('.').any(is_editor) && data.actions.iter().any(|one| one == "set_value")
}

fn checked(data: &ElementData) -> Option<bool> {
    match data.states.checked {
        Some(checked) => Some(checked == Toggled::On),
        // On macOS xa11y gives a switch no state, only the value 0 or 1.
        None if data.role == Native::Switch => data.value.as_ref()?.parse::<f64>().ok().map(|value| value == 1.0),
        None => None,
    }
}

fn describe(data: &ElementData, id: String) -> Node {
    let is = |native: &str| raw_text(data, "ax_role") == native || raw_text(data, "ax_subrole") == native;
    let is_document = is_text_document(data);
    let role = match data.role {
        _ if is("AXSearchField") => Role::Searchbox,
        _ if is_document => Role::Textbox,
        native => role_of(native),
    };
    let password = is("AXSecureTextField");
    let value = match (&data.value, data.numeric_value) {
        (Some(value), _) if password && !value.is_empty() => MASK.to_owned(),
        (Some(value), _) => value.chars().take(MAX_TEXT).collect(),
        (None, number) => number.filter(|_| is_field(role)).map(|number| number.to_string()).unwrap_or_default(),
    };
    let states = &data.states;
    Node {
        id,
        role,
        name: data.name.clone().unwrap_or_default(),
        description: data.description.clone().unwrap_or_default(),
        value,
        code: data.stable_id.clone().unwrap_or_default(),
        states: States {
            checked: checked(data),
            expanded: states.expanded,
            selected: states.selected,
            disabled: !states.enabled && !matches!(role, Role::Group | Role::Window),
            required: states.required,
            multiline: is_document || data.role == Native::TextArea,
            ..States::default()
        },
        editable: is_document || (states.editable && is_field(role)),
        password,
        focused: states.focused,
        active: states.active,
        // A sheet blocks its window without saying so.
        modal: states.modal || is("AXSheet"),
        busy: states.busy,
        rect: data.bounds.map(|rect| Rect {
            x: rect.x,
            y: rect.y,
            width: rect.width as i32,
            height: rect.height as i32,
        }),
        ..Node::default()
    }
}

fn role_of(native: Native) -> Role {
    match native {
        Native::Window => Role::Window,
        Native::Dialog | Native::Alert => Role::Dialog,
        Native::Button => Role::Button,
        Native::CheckBox => Role::Checkbox,
        Native::RadioButton => Role::Radio,
        Native::Switch => Role::Switch,
        Native::TextField | Native::TextArea => Role::Textbox,
        Native::ComboBox => Role::Combobox,
        Native::SpinButton => Role::Spinbutton,
        Native::Slider => Role::Slider,
        Native::StaticText | Native::Tooltip | Native::ProgressBar => Role::Text,
        Native::Heading => Role::Heading,
        Native::Link => Role::Link,
        Native::Image => Role::Image,
        Native::List | Native::Table => Role::List,
        Native::ListItem => Role::Listitem,
        Native::TreeItem => Role::Treeitem,
        Native::TableRow => Role::Row,
        Native::TableCell => Role::Cell,
        Native::Menu => Role::Menu,
        Native::MenuItem => Role::Menuitem,
        Native::Tab => Role::Tab,
        _ => Role::Group,
    }
}
