//! What the address of a page or a link says.

pub use jev_cu_core::address::{is_address, origin_of, page_of, path_of, query_of};

use super::name::is_plural;
use crate::language::Text;

/// The last part of the address's path, as words.
pub fn last_part(address: &str) -> Text {
    Text::code(page_of(address).trim_end_matches('/').rsplit('/').next().unwrap_or_default())
}

/// Whether the words of an address name an order for a list.
pub fn says_order(query: &Text) -> bool {
    query.words.iter().any(|word| {
        ["asc", "desc"].contains(&word.text.as_str())
            || word.text.starts_with("sort")
            || word.text.starts_with("order") && !is_plural(word)
    })
}
