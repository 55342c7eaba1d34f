//! Joins the fields of a page that the reader has taken for a form each.

use std::borrow::Cow;

use jev_cu_core::screen::{Ability, Element, Screen};

/// Fewer lone fields than this may well be forms of their own, as a search box is.
const LEAST: usize = 3;

/// A field beside its own buttons, such as arrows that step it, looks like a small form.
pub fn joined(mut screen: Cow<'_, Screen>) -> Cow<'_, Screen> {
    let holds_value = |el: &&Element| el.can(Ability::Type) || el.states.readonly || el.states.checked.is_some();
    let is_lone = |id: &u32| {
        let members = || screen.elements.iter().filter(|el| el.form == Some(*id));
        members().filter(holds_value).count() == 1 && members().all(|el| !el.states.submits && el.table_row.is_none())
    };
    let unmarked = screen.forms.iter().filter(|form| form.method.is_empty() && form.action.is_empty() && !form.search);
    let lone: Vec<u32> = unmarked.map(|form| form.id).filter(is_lone).collect();
    let is_typed = |id: &&u32| screen.elements.iter().any(|el| el.form == Some(**id) && el.can(Ability::Type));
    if lone.iter().filter(is_typed).count() >= LEAST {
        let members = screen.to_mut().elements.iter_mut().filter(|el| el.form.is_some_and(|id| lone.contains(&id)));
        members.for_each(|el| el.form = Some(lone[0]));
    }
    screen
}
