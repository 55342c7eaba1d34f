//! Notices that a search has left the record that it had found, so that nothing else is changed in its place.

use jev_cu_core::{decision::Turn, text::fold};

use super::{
    address::{page_of, path_of},
    intent::Record,
    name::has_word,
};
use crate::{
    language::{Text, Word},
    view::View,
};

/// Whether neither the page, nor the controls that led to it, have anything of the record.
pub fn has_lost(record: &Record, view: &View, turn: &Turn) -> bool {
    let here = &view.screen.place;
    let Some(at) = turn.history.iter().rposition(|past| page_of(&past.place) != page_of(here)) else { return false };
    let used = turn.history[at..].iter().filter_map(|past| past.target.as_ref());
    let used = Text::new(&used.map(|it| format!("{} ; {} ; ", it.label, it.context.row)).collect::<String>());
    let (way, address) = (&turn.history[at], Text::code(path_of(here)));
    let is_shown = |word: &Word| {
        view.read().iter().chain([view.frame(), &used, &address]).any(|line| has_word(line, word))
            || view.controls.iter().any(|it| fold(&it.el.value).contains(&word.text))
    };
    let is_its_editor = way.target.as_ref().is_some_and(|it| Text::new(&it.label).means("edit"));
    // A record's further form may know it only by the number in its address.
    let before = Text::code(path_of(&way.place));
    let keeps_number = address.words.iter().any(|word| word.number().is_some() && has_word(&before, word));
    !record.described
        && !keeps_number
        && !is_its_editor
        && !record.name.telling().filter(|it| !it.is_mark()).all(is_shown)
}
