//! Makes rows of cards that the page marks only by their headings.

use std::{borrow::Cow, collections::HashMap};

use jev_cu_core::{
    role::Role,
    screen::{Ability, Element, Screen, Surface},
};

use crate::language::Text;

/// The screen, with each card's heading as the row of its controls. A card is a linked heading with an Edit or a
/// Delete under it, and nothing to fill in.
pub fn as_rows(screen: &Screen) -> Cow<'_, Screen> {
    let is_free = |el: &Element| el.table_row.is_none() && !el.states.navigation;
    let mut cards: HashMap<usize, &str> = HashMap::new();
    for (at, title) in screen.elements.iter().enumerate().filter(|_| screen.surface == Surface::Page) {
        let is_under = |el: &&Element| !title.label.is_empty() && el.context.section == title.label;
        let members = || screen.elements[at + 1..].iter().take_while(is_under);
        let acts = |el: &Element| ["edit", "delete"].iter().any(|it| Text::new(&el.label).only_means(it));
        let is_form = |el: &Element| el.can(Ability::Type) || el.can(Ability::Select);
        if title.role == Role::Link
            && title.context.section != title.label
            && is_free(title)
            && members().all(|el| is_free(el) && !is_form(el))
            && members().any(|el| el.context.row.is_empty() && acts(el))
        {
            cards.extend((at..=at + members().count()).map(|member| (member, title.label.as_str())));
        }
    }
    let mut screen = Cow::Borrowed(screen);
    for (at, title) in cards {
        screen.to_mut().elements[at].context.row = title.into();
    }
    screen
}
