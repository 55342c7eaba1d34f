//! What the address of a page or a link says.

use super::name::is_plural;
use crate::language::Text;

/// Whether a link leads to another page, rather than running a script.
pub fn is_address(href: &str) -> bool {
    !href.is_empty()
        && !href.starts_with("javascript:")
        && href.split_once('#').is_none_or(|(_, rest)| rest.starts_with(['/', '!']))
}

pub fn origin_of(address: &str) -> &str {
    address[..address.len() - path_of(address).len()].trim_end_matches('/')
}

/// An address without its scheme and host.
pub fn path_of(address: &str) -> &str {
    address.splitn(4, '/').nth(3).unwrap_or_default()
}

/// An address without its query.
pub fn page_of(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

pub fn query_of(address: &str) -> &str {
    address.split_once('?').map_or("", |(_, query)| query)
}

/// Whether the words of an address name an order for a list.
pub fn says_order(query: &Text) -> bool {
    query.words.iter().any(|word| {
        ["asc", "desc"].contains(&word.text.as_str())
            || word.text.starts_with("sort")
            || word.text.starts_with("order") && !is_plural(word)
    })
}
