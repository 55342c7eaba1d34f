//! Divides a table that only lays out columns of cards, as a board does.

use std::{borrow::Cow, collections::HashMap};

use jev_cu_core::{
    role::Role,
    screen::{Element, Screen},
};

/// A record's row has each of its actions once or twice. With this many, it holds several records.
const LEAST_REPEATS: usize = 3;

/// The screen, with each card of such a row as a row of its own.
pub fn divided(mut screen: Cow<'_, Screen>) -> Cow<'_, Screen> {
    let mut cards: HashMap<(u32, &str), Vec<&str>> = HashMap::new();
    let is_action = |el: &&Element| matches!(el.role, Role::Link | Role::Button) && !el.label.is_empty();
    for el in screen.elements.iter().filter(is_action) {
        let Some(row) = el.table_row else { continue };
        let texts = cards.entry((row, &el.label)).or_default();
        if !texts.contains(&el.context.row.as_str()) {
            texts.push(&el.context.row);
        }
    }
    let boards: Vec<u32> =
        cards.into_iter().filter(|(_, it)| it.len() >= LEAST_REPEATS).map(|((row, _), _)| row).collect();
    let is_on_board = |el: &Element| el.table_row.is_some_and(|row| boards.contains(&row));
    if !boards.is_empty() {
        for el in screen.to_mut().elements.iter_mut().filter(|el| is_on_board(el)) {
            // A cell's or a card's row text is that of its neighbours.
            if matches!(el.role, Role::Cell | Role::Item) {
                el.context.row.clear();
            }
            el.table_row = None;
            el.hints.cells.clear();
            el.context.column.clear();
        }
    }
    screen
}
