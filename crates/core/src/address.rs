//! The parts of a page's or a link's address. A single-page application may keep its route after `#/` or `#!`.

/// Whether a link leads to another page, rather than to a place on one or to a script.
pub fn is_address(href: &str) -> bool {
    !href.is_empty() && !href.starts_with("javascript:") && (!href.contains('#') || route_start(href) > 0)
}

pub fn origin_of(address: &str) -> &str {
    address[..address.len() - path_of(address).len()].trim_end_matches('/')
}

/// An address without its scheme and host.
pub fn path_of(address: &str) -> &str {
    address.splitn(4, '/').nth(3).unwrap_or_default()
}

/// An address without its query, and without a fragment that is no route.
pub fn page_of(address: &str) -> &str {
    let route = route_start(address);
    address[route..].find(['?', '#']).map_or(address, |end| &address[..route + end])
}

pub fn query_of(address: &str) -> &str {
    address.split_once('?').map_or("", |(_, query)| query)
}

fn route_start(address: &str) -> usize {
    address.find('#').filter(|&at| address[at + 1..].starts_with(['/', '!'])).map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_in_the_fragment_is_part_of_the_page() {
        assert_eq!(page_of("https://a.test/#/orders?page=2"), "https://a.test/#/orders");
        assert_eq!(page_of("https://a.test/orders?page=2#top"), "https://a.test/orders");
        assert!(is_address("https://a.test/#!/orders") && !is_address("https://a.test/orders#"));
    }
}
