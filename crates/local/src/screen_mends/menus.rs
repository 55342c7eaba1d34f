//! Makes plain menus of the buttons and links that open one.

use std::borrow::Cow;

use jev_cu_core::{
    address::is_address,
    role::Role,
    screen::{Ability, Element, Screen},
};

/// Such a button keeps an address for browsers without scripts, and a click only opens its menu.
pub fn unlinked(mut screen: Cow<'_, Screen>) -> Cow<'_, Screen> {
    for at in 0..screen.elements.len() {
        let el = &screen.elements[at];
        if el.role == Role::Button && el.states.popup && el.states.expanded.is_some() && !el.hints.href.is_empty() {
            let el = &mut screen.to_mut().elements[at];
            el.states.navigation |= is_address(&el.hints.href) && el.context.row.is_empty();
            el.hints.href.clear();
        } else if el.role == Role::Link && is_closed_menu(el) {
            screen.to_mut().elements[at].states.popup = true;
        } else if el.role == Role::Listitem && is_closed_menu(el) && el.context.row.is_empty() && el.can(Ability::Hover)
        {
            // List items that open under the pointer make up a site's bar.
            let states = &mut screen.to_mut().elements[at].states;
            (states.popup, states.navigation) = (true, true);
        }
    }
    screen
}

/// A control that hides links. In a side bar, it is a section that stays open.
fn is_closed_menu(el: &Element) -> bool {
    el.states.expanded.is_some() && !el.hints.entries.is_empty() && !el.states.navigation
}
