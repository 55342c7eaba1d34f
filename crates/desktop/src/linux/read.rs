//! Reads an app's visible nodes. Siblings are read at once, and hidden branches not at all.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
};

use futures::{FutureExt, future::LocalBoxFuture, future::try_join_all, try_join};
use jev_cu_core::{
    role::Role,
    screen::{MASK, Rect, Scroll, SelectOption, States},
    text::tidy,
};
use tokio::time::Instant;

use super::{
    bus::{ACCESSIBLE, Bus, COMPONENT, Reference, SELECTION, TEXT, VALUE, WINDOW_COORDINATES, id_of},
    item::{DIALOG, FILLER, Item, MENU, PASSWORD_TEXT, SCROLL_BAR, SEPARATOR, State, TERMINAL},
    quirks::{self, Toolkit},
};
use crate::{
    platform::{Fault, PATIENCE, optional},
    screen::is_field,
    tree::{MAX_DEPTH, MAX_NODES, MAX_TEXT, Node, Tree, centre},
};

/// A table may claim millions of children. Of more than this, only a stretch around its view is read.
const MAX_CHILDREN: i32 = 400;
const LABELLED_BY: u32 = 2;

pub struct Reader<'a> {
    bus: &'a Bus,
    toolkit: Toolkit,
    cached: HashMap<String, Item>,
    seen: RefCell<HashSet<String>>,
    deadline: Instant,
    clipped: Cell<bool>,
}

/// What a node takes from those that hold it.
#[derive(Clone, Copy, Default)]
struct Within {
    depth: usize,
    /// What is not showing here may be only scrolled away, and still have a place.
    scrolls: bool,
    /// In a button or the like, where text is a caption and its place does not matter.
    control: bool,
    open_menu: bool,
    /// In a GTK 4 container that may show one child in place of another.
    stacked: bool,
}

/// The position of a scroll bar, and the id of the node that holds it.
pub struct Range {
    pub id: String,
    pub min: f64,
    pub now: f64,
    pub max: f64,
    /// Early GTK 4 gives the end of the content as `max`, which the position stops a page short of.
    counts_the_page: bool,
}

pub async fn extents(bus: &Bus, id: &str, coordinates: u32) -> Result<Option<Rect>, Fault> {
    let extents = optional(bus.call(id, COMPONENT, "GetExtents", &coordinates).await)?;
    // What is not on screen is put at the far end of the number range.
    let is_real = |rect: &Rect| {
        [rect.x, rect.y].iter().all(|at| at.unsigned_abs() < 1 << 28)
            && [rect.width, rect.height].iter().all(|size| (0..1 << 28).contains(size))
    };
    Ok(extents.map(|(x, y, width, height)| Rect { x, y, width, height }).filter(is_real))
}

impl<'a> Reader<'a> {
    pub fn new(bus: &'a Bus, toolkit: Toolkit, cached: HashMap<String, Item>) -> Self {
        let deadline = Instant::now() + PATIENCE;
        Self { bus, toolkit, cached, seen: RefCell::default(), deadline, clipped: Cell::new(false) }
    }

    pub async fn tree(&self, windows: Vec<String>) -> Result<Tree, Fault> {
        let mut windows = self.nodes(windows, Within::default()).await?;
        windows.retain(|window| !window.children.is_empty());
        Ok(Tree { windows, clipped: self.clipped.get(), calls: self.bus.calls.take() })
    }

    async fn item(&self, id: &str) -> Result<Item, Fault> {
        match self.cached.get(id) {
            Some(item) => Ok(item.clone()),
            None => Item::fetch_states(self.bus, id).await?.fetch_rest(self.bus, id, self.toolkit).await,
        }
    }

    fn nodes(&self, ids: Vec<String>, within: Within) -> LocalBoxFuture<'_, Result<Vec<Node>, Fault>> {
        let reads =
            ids.into_iter().map(move |id| self.node(id, within).map(|node| optional(node).map(Option::flatten)));
        try_join_all(reads).map(|nodes| Ok(nodes?.into_iter().flatten().collect())).boxed_local()
    }

    async fn node(&self, id: String, within: Within) -> Result<Option<Node>, Fault> {
        if self.seen.borrow().len() >= MAX_NODES || within.depth > MAX_DEPTH || Instant::now() > self.deadline {
            self.clipped.set(true);
            return Ok(None);
        }
        if !self.seen.borrow_mut().insert(id.clone()) {
            return Ok(None);
        }
        let gtk4 = self.toolkit == Toolkit::Gtk4;
        let is_showing = |item: &Item| item.is(State::Showing) || gtk4 || within.open_menu;
        let is_hidden = |item: &Item| {
            !item.is(State::Visible) || item.is(State::Iconified) || !(is_showing(item) || within.scrolls)
        };
        let item = match self.cached.get(&id) {
            Some(item) => item.clone(),
            None => match Item::fetch_states(self.bus, &id).await? {
                states if is_hidden(&states) => return Ok(None),
                states => states.fetch_rest(self.bus, &id, self.toolkit).await?,
            },
        };
        let (role, showing) = (item.kind(), is_showing(&item));
        if is_hidden(&item)
            || matches!(item.role, SCROLL_BAR | SEPARATOR)
            || (role == Role::Group && item.child_count == 0)
        {
            return Ok(None);
        }
        let is_caption = within.control && matches!(role, Role::Text | Role::Image | Role::Group | Role::Cell);
        let rect = if is_caption { None } else { extents(self.bus, &id, WINDOW_COORDINATES).await? };
        // What is scrolled away still has a place. What GTK 4 hides counts as visible, but has no size.
        let has_area = rect.map(|rect| rect.width > 0 && rect.height > 0);
        if (!showing && has_area != Some(true)) || (gtk4 && has_area == Some(false)) {
            return Ok(None);
        }

        // A page that was shown before keeps its size, but no longer holds any point.
        if let Some((x, y)) = rect.filter(|_| within.stacked).map(centre)
            && optional(self.bus.call(&id, COMPONENT, "Contains", &(x, y, WINDOW_COORDINATES)).await)? == Some(false)
        {
            return Ok(None);
        }

        let mut node = describe(id, &item, rect, within);
        let is_title = item.role == MENU && !gtk4;
        let inside = Within {
            depth: within.depth + 1,
            scrolls: (within.scrolls || role == Role::Region)
                && role != Role::Tab
                && !(role == Role::List && self.toolkit == Toolkit::Gtk3),
            control: is_caption
                || matches!(role, Role::Button | Role::Menuitem | Role::Checkbox | Role::Radio)
                || (role == Role::Cell && self.toolkit == Toolkit::Gtk3),
            open_menu: is_title && item.is(State::Selected),
            stacked: gtk4 && (rect.is_none() || (item.role == FILLER && item.child_count > 1)),
        };
        let is_closed = is_title && !inside.open_menu && self.toolkit == Toolkit::Gtk3 && !item.name.is_empty();
        let ids = if is_closed { Vec::new() } else { self.child_ids(&node, &item).await? };
        if role == Role::Region {
            node.scroll = self.scroll_bar(&ids, true).await?.map(|bar| bar.scroll(rect)).unwrap_or_default();
        } else if role == Role::Combobox && !gtk4 {
            self.read_options(&mut node, &ids).await?;
        }
        // A caption's place is not asked, so what GTK 4 hangs under a menu button needs a fresh start.
        let inside = Within { control: inside.control && !(gtk4 && quirks::wraps_a_button(&item)), ..inside };
        let ids = if node.options.is_empty() || node.editable { ids } else { Vec::new() };
        let (children, ()) = try_join!(self.nodes(ids, inside), self.read_content(&mut node, &item))?;
        node.children = children;
        Ok(Some(quirks::mend(node, &item, self.toolkit)))
    }

    async fn child_ids(&self, node: &Node, item: &Item) -> Result<Vec<String>, Fault> {
        if let Some(children) = &item.children {
            return Ok(children.clone());
        }
        let count = match item.child_count {
            ..0 => self.bus.get(&node.id, ACCESSIBLE, "ChildCount").await?,
            count => count,
        };
        if count == 0 {
            return Ok(Vec::new());
        } else if count <= MAX_CHILDREN {
            return self.bus.children(&node.id).await;
        }
        self.clipped.set(true);
        let first = optional(self.child_in_view(node).await)?.unwrap_or(0).saturating_sub(MAX_CHILDREN / 8);
        let first = first.clamp(0, count - MAX_CHILDREN);
        let child = async |at: i32| optional(self.bus.call(&node.id, ACCESSIBLE, "GetChildAtIndex", &at).await);
        let children: Vec<Option<Reference>> = try_join_all((first..first + MAX_CHILDREN).map(child)).await?;
        Ok(children.iter().flatten().map(id_of).collect())
    }

    /// The position of a child near the top of what a long list shows, below any header.
    async fn child_in_view(&self, list: &Node) -> Result<i32, Fault> {
        let rect = list.rect.ok_or(Fault::Missing)?;
        let point = (rect.x.max(0) + 8, rect.y.max(0) + 48.min(rect.height / 2), WINDOW_COORDINATES);
        let child: Reference = self.bus.call(&list.id, COMPONENT, "GetAccessibleAtPoint", &point).await?;
        self.bus.call(&id_of(&child), ACCESSIBLE, "GetIndexInParent", &()).await
    }

    async fn text(&self, id: &str) -> Result<Option<String>, Fault> {
        let Some(length) = optional(self.bus.get::<i32>(id, TEXT, "CharacterCount").await)? else { return Ok(None) };
        if length <= 0 {
            return Ok(Some(String::new()));
        }
        optional(self.bus.call(id, TEXT, "GetText", &(0, length.min(MAX_TEXT as i32))).await)
    }

    async fn read_content(&self, node: &mut Node, item: &Item) -> Result<(), Fault> {
        let id = node.id.as_str();
        if item.role == PASSWORD_TEXT {
            let length = optional(self.bus.get::<i32>(id, TEXT, "CharacterCount").await)?;
            node.value = if length > Some(0) { MASK.into() } else { String::new() };
        } else if node.role == Role::Slider {
            let number = optional(self.bus.get::<f64>(id, VALUE, "CurrentValue").await)?;
            node.value = number.map(|number| number.to_string()).unwrap_or_default();
        } else if matches!(node.role, Role::Textbox | Role::Spinbutton)
            || node.editable
            || (matches!(node.role, Role::Text | Role::Heading | Role::Cell) && quirks::says_nothing(item))
        {
            node.value = self.text(id).await?.unwrap_or_default();
        }
        if is_field(node.role) || (matches!(node.role, Role::Checkbox | Role::Switch) && quirks::says_nothing(item)) {
            let (relations, attributes) = try_join!(
                self.bus.call::<Vec<(u32, Vec<Reference>)>>(id, ACCESSIBLE, "GetRelationSet", &()).map(optional),
                self.bus.call::<HashMap<String, String>>(id, ACCESSIBLE, "GetAttributes", &()).map(optional),
            )?;
            let label = relations.into_iter().flatten().find(|(relation, _)| *relation == LABELLED_BY);
            node.labelled_by = label.and_then(|(_, targets)| targets.first().map(id_of));
            node.placeholder = attributes.and_then(|mut all| all.remove("placeholder-text")).unwrap_or_default();
        }
        Ok(())
    }

    /// A closed drop-down keeps its choices in a hidden menu, and goes by the name of the current one.
    async fn read_options(&self, node: &mut Node, children: &[String]) -> Result<(), Fault> {
        let Some(menu) = children.first() else { return Ok(()) };
        let item = self.item(menu).await?;
        if item.role != MENU || item.child_count > MAX_CHILDREN {
            return Ok(());
        }
        let choices = self.bus.children(menu).await?;
        let chosen = optional(self.bus.call(&node.id, SELECTION, "GetSelectedChild", &0).await)?.map(|it| id_of(&it));
        for (id, choice) in choices.iter().zip(try_join_all(choices.iter().map(|id| self.item(id))).await?) {
            let disabled = choice.role == SEPARATOR || !choice.is(State::Sensitive);
            let selected = chosen.as_ref() == Some(id);
            if selected {
                node.value.clone_from(&choice.name);
            }
            node.options.push(SelectOption { label: tidy(&choice.name), selected, disabled, ..Default::default() });
        }
        if self.toolkit == Toolkit::Gtk3 || node.name == node.value {
            node.name.clear();
        }
        Ok(())
    }

    pub async fn scroll_bar(&self, children: &[String], vertical: bool) -> Result<Option<Range>, Fault> {
        // The bars come after the content, and the upright one last.
        for id in children.iter().rev() {
            let Some(item) = optional(self.item(id).await)? else { continue };
            if item.role == SCROLL_BAR && item.is(State::Vertical) == vertical {
                // GTK 4 keeps the position in the bar's only child.
                let inner = match item.children {
                    Some(inner) => inner,
                    None if item.child_count == 0 => Vec::new(),
                    None => self.bus.children(id).await?,
                };
                let inner = inner.first().filter(|_| self.toolkit == Toolkit::Gtk4);
                let (id, counts_the_page) = (inner.unwrap_or(id), inner.is_some());
                let number = |name| self.bus.get::<f64>(id, VALUE, name);
                let range =
                    optional(try_join!(number("MinimumValue"), number("CurrentValue"), number("MaximumValue")))?;
                return Ok(range.map(|(min, now, max)| Range { id: id.clone(), min, now, max, counts_the_page }));
            }
        }
        Ok(None)
    }
}

impl Range {
    fn scroll(&self, area: Option<Rect>) -> Scroll {
        let page = area.filter(|_| self.counts_the_page).map_or(0.0, |area| f64::from(area.height));
        Scroll {
            up: self.now >= self.min + 1.0,
            down: self.now + page + 1.0 <= self.max,
            offset: (self.now - self.min) as i32,
        }
    }
}

fn describe(id: String, item: &Item, rect: Option<Rect>, within: Within) -> Node {
    let top_level = within.depth == 0;
    let role = match item.kind() {
        Role::Window if !top_level => Role::Group,
        Role::Group if top_level => Role::Window,
        // A banner in a window is announced as an alert too, and a chooser may be only a part of a dialog.
        Role::Dialog if item.role != DIALOG && !top_level && !item.is(State::Modal) => Role::Group,
        role => role,
    };
    let editable = item.is(State::Editable) && !item.is(State::ReadOnly);
    let role = if editable && role == Role::Text && item.role != TERMINAL { Role::Textbox } else { role };
    Node {
        id,
        role,
        name: item.name.clone(),
        description: item.description.clone(),
        states: States {
            checked: item.checked(),
            expanded: item.is(State::Expandable).then(|| item.is(State::Expanded)),
            selected: item.is(State::Selected),
            disabled: !item.is(State::Sensitive) && !item.is(State::Enabled) && role != Role::Group && !top_level,
            required: item.is(State::Required),
            invalid: item.is(State::InvalidEntry),
            multiline: role == Role::Textbox && item.is(State::MultiLine),
            popup: item.is(State::HasPopup),
            submits: item.is(State::IsDefault),
            ..States::default()
        },
        editable: editable && is_field(role),
        password: item.role == PASSWORD_TEXT,
        focused: item.is(State::Focused),
        active: item.is(State::Active),
        modal: item.is(State::Modal) && matches!(role, Role::Window | Role::Dialog),
        busy: item.is(State::Busy),
        rect,
        ..Node::default()
    }
}
