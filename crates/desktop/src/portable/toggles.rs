//! The state of Windows' toggle buttons. xa11y gives a state only to check boxes and radio buttons.

use std::collections::HashMap;

use jev_cu_core::role::Role;
use xa11y_core::ElementData;

use super::read::raw_text;
use crate::tree::Node;

/// A control that can be toggled, as UI Automation describes it.
#[derive(Clone)]
pub struct Toggle {
    pub automation_id: String,
    pub name: String,
    pub is_on: bool,
}

/// Lists the toggles that a window shows, in the order of its tree. `None` means that the system did not tell.
pub type ListToggles = fn(&ElementData) -> Option<Vec<Toggle>>;

#[cfg(windows)]
pub fn list_toggles(window: &ElementData) -> Option<Vec<Toggle>> {
    use uiautomation::{
        UIAutomation, UIElement,
        patterns::UITogglePattern,
        types::{ToggleState, TreeScope, UIProperty},
    };

    let handle = isize::from_str_radix(window.stable_id.as_ref()?.strip_prefix("hwnd:0x")?, 16).ok()?;
    let describe = |element: &UIElement| -> uiautomation::Result<Toggle> {
        let is_on = element.get_pattern::<UITogglePattern>()?.get_toggle_state()? == ToggleState::On;
        Ok(Toggle { automation_id: element.get_automation_id()?, name: element.get_name()?, is_on })
    };
    let automation = UIAutomation::new().ok()?;
    let toggles = automation.create_property_condition(UIProperty::IsTogglePatternAvailable, true.into(), None).ok()?;
    let found = automation.element_from_handle(handle.into()).ok()?.find_all(TreeScope::Subtree, &toggles).ok()?;
    found.iter().filter(|element| !element.is_offscreen().unwrap_or(true)).map(|one| describe(one).ok()).collect()
}

#[cfg(not(windows))]
pub fn list_toggles(_: &ElementData) -> Option<Vec<Toggle>> {
    None
}

/// Gives each toggle of a window the state that xa11y left out.
pub fn add_states(window: &mut Node, handles: &HashMap<String, ElementData>, list: ListToggles) {
    let toggles: Vec<(&Node, &ElementData)> = window
        .walk()
        .filter_map(|node| Some((node, handles.get(&node.id)?)))
        .filter(|(_, data)| data.actions.iter().any(|action| action == "toggle"))
        .collect();
    if toggles.iter().all(|(node, _)| node.states.checked.is_some()) {
        return;
    }
    let listed = handles.get(&window.id).and_then(list).unwrap_or_default();

    // The two readings share no handle, so namesakes are paired in order, and only where both count as many.
    let mut namesakes: HashMap<(&str, &str), Vec<&Node>> = HashMap::new();
    for (node, data) in toggles {
        namesakes.entry((raw_text(data, "automation_id"), raw_text(data, "uia_name"))).or_default().push(node);
    }
    let mut states = HashMap::new();
    for (key, nodes) in namesakes {
        let found: Vec<&Toggle> = listed.iter().filter(|one| (&*one.automation_id, &*one.name) == key).collect();
        if found.len() == nodes.len() {
            states.extend(nodes.iter().zip(found).map(|(node, toggle)| (node.id.clone(), toggle.is_on)));
        }
    }
    set_states(window, &states);
}

fn set_states(node: &mut Node, states: &HashMap<String, bool>) {
    if let Some(&is_on) = states.get(&node.id) {
        node.states.checked = Some(is_on);
        if node.role == Role::Button {
            node.role = Role::Switch;
        }
    }
    node.children.iter_mut().for_each(|child| set_states(child, states));
}
