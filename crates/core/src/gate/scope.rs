//! Which addresses a run may load, and which count as its own.

use url::Url;

use super::verdict::quoted;
use crate::{
    Error,
    driver::{Credentials, Scope},
};

/// A host with its subdomains, on one port or on any.
#[derive(Debug, Clone)]
pub(super) struct Site {
    host: String,
    port: Option<u16>,
}

impl Site {
    /// Takes a host as people write it: `example.com`, `*.example.com`, `localhost:3000`, `https://example.com/`.
    pub fn parse(written: &str) -> Result<Self, Error> {
        let bare = written.trim().split_once("://").map_or(written.trim(), |(_, rest)| rest);
        let bare = bare.trim_start_matches("*.").trim_start_matches('.').trim_end_matches('/');
        let is_plain = |host: &str| host.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c));
        let url = Url::parse(&format!("http://{bare}")).ok().filter(|_| !bare.contains(['/', '?', '#', '@', '\\']));
        match url.as_ref().and_then(host_of).filter(|host| is_plain(host)) {
            Some(host) => {
                Ok(Self { host: host.to_owned(), port: bare.rsplit_once(':').and_then(|(_, port)| port.parse().ok()) })
            }
            None => Err(Error(format!(
                "{} is not a site. Give one host with no path, such as example.com.",
                quoted(written)
            ))),
        }
    }

    /// The site of the page that a run started on. `www.` is no part of a site's name.
    fn of(url: &Url) -> Option<Self> {
        let host = host_of(url)?;
        let host = host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host);
        Some(Self { host: host.to_owned(), port: url.port() })
    }

    fn holds(&self, url: &Url) -> bool {
        let front = host_of(url).and_then(|host| host.strip_suffix(&self.host));
        front.is_some_and(|front| front.is_empty() || front.ends_with('.'))
            && (self.port.is_none() || self.port == url.port_or_known_default())
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

fn host_of(url: &Url) -> Option<&str> {
    url.host_str().map(|host| host.trim_end_matches('.')).filter(|host| !host.is_empty())
}

/// A place's address, or `None` for an app's name.
pub(super) fn address(place: &str) -> Option<Url> {
    let is_page = |url: &Url| {
        place.contains("://")
            || matches!(url.scheme(), "about" | "blob" | "data" | "file" | "javascript" | "view-source")
    };
    Url::parse(place).ok().filter(is_page)
}

impl Scope {
    pub(super) fn around(start: Option<&Url>, sites: &[String]) -> Result<Self, Error> {
        let sites = sites.iter().map(|site| Ok(Site::parse(site)?.to_string())).collect::<Result<_, Error>>()?;
        let folder = start.filter(|url| url.scheme() == "file").and_then(|url| url.join("./").ok());
        Ok(Self { sites, folder: folder.map(String::from), ..Self::default() })
    }

    /// Whether a tab or a frame may load this address.
    ///
    /// Blank, `srcdoc` and `data:` documents come from the page that made them and from no server, so they
    /// pass. A `blob:` belongs to the origin in its address. `javascript:` and the browser's own pages never pass.
    pub fn permits(&self, url: &str) -> bool {
        // A frame that has not navigated yet has no address.
        url.is_empty() || Url::parse(url).is_ok_and(|url| self.permits_parsed(&url))
    }

    fn permits_parsed(&self, url: &Url) -> bool {
        match url.scheme() {
            "http" | "https" => self.sites.is_empty() || self.names(url),
            "file" => self.holds_file(url),
            "about" => matches!(url.path(), "blank" | "srcdoc"),
            "data" => true,
            "blob" => match Url::parse(url.path()) {
                Ok(origin) if origin.scheme() == "file" => self.folder.is_some(),
                Ok(origin) => origin.has_host() && self.permits_parsed(&origin),
                Err(_) => url.path().starts_with("null/"),
            },
            _ => false,
        }
    }

    fn names(&self, url: &Url) -> bool {
        self.sites.iter().any(|site| Site::parse(site).is_ok_and(|site| site.holds(url)))
    }

    fn holds_file(&self, url: &Url) -> bool {
        // Parsing resolves `..`, but not one that hides behind an encoded slash.
        let path = url.path().to_ascii_lowercase();
        let is_plain = !path.contains("%2f") && !path.contains("%5c");
        is_plain && self.folder.as_ref().is_some_and(|folder| url.as_str().starts_with(folder))
    }

    /// The credentials, if the site at this address may be told them.
    pub fn credentials_for(&self, url: &str) -> Option<&Credentials> {
        let url = Url::parse(url).ok()?;
        self.credentials.as_ref().filter(|credentials| self.owns(address(&credentials.start).as_ref(), &url))
    }

    /// Whether a secret may be typed into a document at this address: the first site, or one that the user named.
    pub(super) fn owns(&self, start: Option<&Url>, url: &Url) -> bool {
        match url.scheme() {
            "http" if start.is_some_and(|start| start.scheme() == "https") => false,
            "http" | "https" => self.names(url) || start.and_then(Site::of).is_some_and(|site| site.holds(url)),
            "file" => self.holds_file(url),
            _ => false,
        }
    }
}

/// Whether a `javascript:` address does nothing, as on a link that only serves as a button.
pub(super) fn is_inert_script(url: &Url) -> bool {
    let script: String = url.path().replace("%20", "").chars().filter(|c| !" ();".contains(*c)).collect();
    matches!(script.as_str(), "" | "void" | "void0" | "voidnull" | "undefined" | "null" | "false" | "returnfalse" | "0")
}
