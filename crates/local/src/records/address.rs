//! What the address of a page or a link says.

pub use jev_cu_core::address::{is_address, origin_of, path_of, query_of};

use super::name::{has_word, is_plural};
use crate::language::{Text, Word};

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

/// The part of an address that says which record its page is about: a pair such as `task_id=7`, or the path as far as
/// its last number or name. `shown` is what names the page on the screen.
pub fn subject_of<'a>(address: &'a str, shown: &Text) -> Option<&'a str> {
    let is_id = |pair: &&str| {
        pair.split_once('=')
            .is_some_and(|(key, value)| key.to_lowercase().ends_with("id") && value.parse::<u64>().is_ok())
    };
    let names_it = |part: &&str| {
        let words = Text::code(part).words;
        let is_name = |word: &Word| word.tags.is_empty() && !is_plural(word) && has_word(shown, word);
        let is_file = part.rsplit_once('.').is_some_and(|(_, ending)| ["php", "html", "cgi", "aspx"].contains(&ending));
        !is_file
            && (part.contains(char::is_numeric)
                || words.iter().any(is_name) && words.iter().all(|it| has_word(shown, it)))
    };
    let page = jev_cu_core::address::page_of(address);
    let in_path = || {
        let part = path_of(page).split('/').rfind(names_it)?;
        Some(&page[..part.as_ptr().addr() - page.as_ptr().addr() + part.len()])
    };
    query_of(address).split(['&', '#']).find(is_id).or_else(in_path)
}

/// Whether the address is of a page about that subject.
pub fn belongs_to(address: &str, subject: &str) -> bool {
    let goes_on = |rest: &str| rest.is_empty() || rest.starts_with(['/', '?']);
    address.strip_prefix(subject).is_some_and(goes_on)
        || query_of(address).split(['&', '#']).any(|pair| pair == subject)
}

/// An address that proves who sent it is one that changes something.
pub fn is_signed(address: &str) -> bool {
    let keys = query_of(address).split('&').filter_map(|pair| Some(pair.split_once('=')?.0.to_lowercase()));
    keys.into_iter().any(|key| ["csrf", "xsrf", "nonce", "sesskey"].iter().any(|sign| key.contains(sign)))
}
