//! What the address of a page or a link says.

pub use jev_cu_core::address::{is_address, origin_of, path_of, query_of};

use super::name::is_plural;
use crate::language::Text;

/// The query's keys by which an application with one script says which of its pages is meant.
const ROUTING_KEYS: [&str; 11] =
    ["action", "controller", "do", "mod", "module", "op", "page", "route", "table", "task", "view"];

/// An address without its query, but for the route at its start, as in `?module=users&action=edit`.
pub fn page_of(address: &str) -> &str {
    let page = jev_cu_core::address::page_of(address);
    let query = address[page.len()..].strip_prefix('?').and_then(|query| query.split('#').next());
    let is_route = |pair: &&str| {
        pair.split_once('=').is_some_and(|(key, value)| {
            ROUTING_KEYS.contains(&key.trim_start_matches('_')) && value.contains(char::is_alphabetic)
        })
    };
    let route = query.into_iter().flat_map(|query| query.split('&')).take_while(is_route);
    &address[..page.len() + route.map(|pair| pair.len() + 1).sum::<usize>()]
}

/// The last part of the address's path or route, as words.
pub fn last_part(address: &str) -> Text {
    Text::code(page_of(address).trim_end_matches('/').rsplit(['/', '=']).next().unwrap_or_default())
}

/// Whether the words of an address name an order for a list.
pub fn says_order(query: &Text) -> bool {
    query.words.iter().any(|word| {
        ["asc", "desc"].contains(&word.text.as_str())
            || word.text.starts_with("sort")
            || word.text.starts_with("order") && !is_plural(word)
    })
}
