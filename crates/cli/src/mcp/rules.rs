//! What the server's flags say. No call changes it.

use jev_cu_core::{driver::Place, gate::Gate, run::Task, secrets::Secrets, text::fold};
use jev_cu_native::drivers::resolve_url;

use super::report::{Answer, refuse};

pub struct Rules {
    pub base: Task,
    pub acts_in_apps: bool,
    /// The apps that were named with `--allow-app`.
    pub trusted_apps: Vec<String>,
    pub takes_screenshots: bool,
}

impl Rules {
    pub fn has_private_inputs(&self) -> bool {
        !self.base.secrets.is_empty() || !self.base.files.is_empty() || self.base.http_auth.is_some()
    }

    /// The caller chooses the place, so secrets and files go only to places that the person named.
    pub fn task_at(&self, place: Place) -> Task {
        let mut task = self.base.clone();
        let (is_named, previews) = match &place {
            Place::App(app) => (self.trusted_apps.iter().any(|named| fold(named) == fold(app)), !self.acts_in_apps),
            Place::Url(url) => (url.starts_with("http") && !task.policy.allowed_sites.is_empty(), false),
            Place::Current => (false, true),
        };
        if !is_named {
            task.earlier_secrets = task.hidden();
            task.http_auth = None;
            task.secrets.clear();
            task.files.clear();
        }
        Task { place, dry_run: task.dry_run || previews, ..task }
    }

    pub fn secrets(&self) -> Secrets {
        Secrets::new(self.base.hidden())
    }

    pub fn gate(&self, start: &Place) -> Answer<Gate> {
        let name = match start {
            Place::Url(name) | Place::App(name) => name,
            Place::Current => "",
        };
        Gate::new(self.base.policy.clone(), name, 0).or_else(refuse)
    }
}

/// The place that a call names, if it names one.
pub fn named_place(url: Option<&str>, app: Option<&str>) -> Answer<Option<Place>> {
    let given = |text: &&str| !text.trim().is_empty();
    match (url.filter(given), app.filter(given)) {
        (Some(_), Some(_)) => refuse("Give either `url` or `app`, not both."),
        (Some(url), None) => Ok(Some(Place::Url(page_address(url)?))),
        (None, app) => Ok(app.map(|app| Place::App(app.to_owned()))),
    }
}

/// A browser shows any local file as text, so a caller may open only the local files that are pages.
fn page_address(given: &str) -> Answer<String> {
    let url = resolve_url(given).or_else(refuse)?;
    let path = url.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    let is_local_page = path.starts_with("file:") && [".html", ".htm", ".xhtml"].iter().any(|end| path.ends_with(end));
    if is_local_page || path.starts_with("http://") || path.starts_with("https://") {
        return Ok(url);
    }
    refuse("`url` must be an http or https address, or a local HTML file.")
}
