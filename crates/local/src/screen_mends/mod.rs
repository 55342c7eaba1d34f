//! Gives a screen the structure that a person sees in it, where its markup says otherwise.

mod boards;
mod cards;
mod editors;
mod loose_fields;
mod menus;

use std::borrow::Cow;

use jev_cu_core::screen::Screen;

pub fn mended(screen: &Screen) -> Cow<'_, Screen> {
    loose_fields::joined(menus::unlinked(editors::unframed(boards::divided(cards::as_rows(screen)))))
}
