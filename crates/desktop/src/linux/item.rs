//! The basic facts of a node, and AT-SPI's numbers for roles and states (atspi-constants.h).

use std::collections::HashMap;

use futures::try_join;
use jev_cu_core::role::Role;
use zbus::zvariant::OwnedValue;

use super::{
    bus::{ACCESSIBLE, Bus, PROPERTIES, Reference, id_of, owner_of},
    quirks::Toolkit,
};
use crate::platform::{Fault, optional};

pub const ALERT: u32 = 2;
pub const DIALOG: u32 = 16;
pub const FILLER: u32 = 20;
pub const MENU: u32 = 33;
pub const PASSWORD_TEXT: u32 = 40;
pub const SCROLL_BAR: u32 = 48;
pub const SEPARATOR: u32 = 50;
pub const TERMINAL: u32 = 60;
pub const TOGGLE_BUTTON: u32 = 62;

#[derive(Clone, Copy)]
pub enum State {
    Active = 1,
    Busy = 3,
    Checked = 4,
    Editable = 7,
    Enabled = 8,
    Expandable = 9,
    Expanded = 10,
    Focused = 12,
    Iconified = 15,
    Modal = 16,
    MultiLine = 17,
    Pressed = 20,
    Selectable = 22,
    Selected = 23,
    Sensitive = 24,
    Showing = 25,
    Vertical = 29,
    Visible = 30,
    Required = 33,
    InvalidEntry = 36,
    IsDefault = 39,
    Checkable = 41,
    HasPopup = 42,
    ReadOnly = 43,
}

#[derive(Debug, Clone, Default)]
pub struct Item {
    pub role: u32,
    pub name: String,
    pub description: String,
    states: u64,
    /// Negative when the app has not said.
    pub child_count: i32,
    /// Known when the app's cache lists every child.
    pub children: Option<Vec<String>>,
}

fn state_bits(words: &[u32]) -> u64 {
    words.iter().take(2).rev().fold(0, |bits, word| bits << 32 | u64::from(*word))
}

impl Item {
    /// The states alone, which tell whether the rest is worth asking for.
    pub async fn fetch_states(bus: &Bus, id: &str) -> Result<Self, Fault> {
        let words: Vec<u32> = bus.call(id, ACCESSIBLE, "GetState", &()).await?;
        Ok(Self { states: state_bits(&words), ..Self::default() })
    }

    pub async fn fetch_rest(self, bus: &Bus, id: &str, toolkit: Toolkit) -> Result<Self, Fault> {
        let properties = async {
            // GetAll crashes Qt apps, so only GTK is asked for all properties at once.
            if toolkit != Toolkit::Other {
                let mut all: HashMap<String, OwnedValue> = bus.call(id, PROPERTIES, "GetAll", &ACCESSIBLE).await?;
                return Ok((all.remove("Name"), all.remove("Description"), all.remove("ChildCount")));
            }
            let one = async |name| optional(bus.get::<OwnedValue>(id, ACCESSIBLE, name).await);
            try_join!(one("Name"), one("Description"), one("ChildCount"))
        };
        let (role, (name, description, count)) = try_join!(bus.call(id, ACCESSIBLE, "GetRole", &()), properties)?;
        let text = |value: Option<OwnedValue>| value.and_then(|value| value.try_into().ok()).unwrap_or_default();
        let child_count = count.and_then(|count| count.try_into().ok()).unwrap_or(0);
        Ok(Self { role, name: text(name), description: text(description), child_count, ..self })
    }

    /// The facts of many nodes in one call. The app answers from its live widgets, but may leave any of them out.
    pub async fn fetch_cached(bus: &Bus, app: &str) -> Result<HashMap<String, Self>, Fault> {
        type Row = (Reference, Reference, Reference, i32, i32, Vec<String>, String, u32, String, Vec<u32>);
        let cache = format!("{}/org/a11y/atspi/cache", owner_of(app));
        let rows: Option<Vec<Row>> = optional(bus.call(&cache, "org.a11y.atspi.Cache", "GetItems", &()).await)?;
        let mut items = HashMap::new();
        let mut families: HashMap<String, Vec<(i32, String)>> = HashMap::new();
        for (node, _, parent, position, child_count, _, name, role, description, states) in rows.unwrap_or_default() {
            families.entry(id_of(&parent)).or_default().push((position, id_of(&node)));
            let states = state_bits(&states);
            items.insert(id_of(&node), Self { role, name, description, states, child_count, children: None });
        }
        for (id, item) in &mut items {
            let mut family = families.remove(id).unwrap_or_default();
            family.retain(|(position, _)| *position >= 0);
            family.sort();
            if item.child_count >= 0 && family.iter().map(|(position, _)| *position).eq(0..item.child_count) {
                item.children = Some(family.into_iter().map(|(_, child)| child).collect());
            }
        }
        Ok(items)
    }

    pub fn is(&self, state: State) -> bool {
        self.states >> state as u8 & 1 == 1
    }

    pub fn kind(&self) -> Role {
        match self.role {
            ALERT | 9 | DIALOG | 19 | 22 => Role::Dialog, // also the colour, file and font choosers
            7 => Role::Checkbox,
            8 | MENU | 35 | 45 => Role::Menuitem,
            10 | 57 => Role::Columnheader,
            11 => Role::Combobox,
            6 | 13 | 26 if self.is(State::Selectable) => Role::Item, // an icon in a file manager
            26 | 27 => Role::Image,
            23 | 69 => Role::Window,
            29 | 42 | 47 | 58 | TERMINAL | 64 | 73 | 81 | 116 => Role::Text, // a terminal is read, never typed into
            31 | 55 | 65 | 66 | 98 => Role::List,
            32 => Role::Listitem,
            37 => Role::Tab,
            PASSWORD_TEXT | 61 | 77 | 79 => Role::Textbox,
            41 => Role::Menu,
            43 | TOGGLE_BUTTON | 129 => Role::Button,
            44 => Role::Radio,
            49 => Role::Region,
            51 => Role::Slider,
            52 => Role::Spinbutton,
            56 => Role::Cell,
            83 => Role::Heading,
            88 => Role::Link,
            90 => Role::Row,
            91 => Role::Treeitem,
            130 => Role::Switch,
            _ => Role::Group,
        }
    }

    /// Whether it is on or off, for what toggles.
    pub fn checked(&self) -> Option<bool> {
        let on = self.is(State::Checked) || (self.role == TOGGLE_BUTTON && self.is(State::Pressed));
        (on || self.is(State::Checkable) || matches!(self.role, 7 | 8 | 44 | 45 | TOGGLE_BUTTON | 130)).then_some(on)
    }
}
