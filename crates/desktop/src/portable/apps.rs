//! Names the running apps. xa11y lists processes, and on Windows one process frames the windows of many apps.

use xa11y_core::{ElementData, Error, Provider};

use crate::platform::App;

/// The process that owns the windows of Calculator, Settings and the other Store apps.
const FRAME_HOST: &str = "ApplicationFrameHost";

#[derive(Clone, Default)]
pub struct Running {
    pub app: App,
    pub process: ElementData,
    /// For an app in the frame host, the `stable_id` of its window. The host's other windows are other apps.
    pub frame: Option<String>,
}

impl Running {
    pub fn windows(&self, provider: &dyn Provider) -> Result<Vec<ElementData>, Error> {
        let mut windows = provider.app_windows(&self.process)?;
        if self.frame.is_some() {
            windows.retain(|window| window.stable_id == self.frame);
        }
        Ok(windows)
    }

    pub fn is_in_front(&self, provider: &dyn Provider) -> bool {
        let has_front_process =
            provider.focused_app().is_ok_and(|front| front.pid.is_some() && front.pid == self.process.pid);
        let has_front_window =
            || self.windows(provider).is_ok_and(|windows| windows.iter().any(|one| one.states.active));
        has_front_process && (self.frame.is_none() || has_front_window())
    }
}

pub fn list(provider: &dyn Provider) -> Result<Vec<Running>, Error> {
    let mut running = Vec::new();
    for process in provider.list_apps()? {
        let Some((pid, name)) = process.pid.zip(process.name.clone()) else { continue };
        if name.eq_ignore_ascii_case(FRAME_HOST) {
            let windows = provider.app_windows(&process).unwrap_or_default();
            running.extend(windows.into_iter().filter_map(|window| framed(&process, window)));
        } else {
            running.push(Running { app: App { id: pid.to_string(), name }, process, frame: None });
        }
    }
    Ok(running)
}

fn framed(host: &ElementData, window: ElementData) -> Option<Running> {
    let (title, frame) = window.name.zip(window.stable_id)?;
    // An app may put text of its own first, as in "Inbox - Mail". Windows adds the app's name after it.
    let name = title.rsplit(" - ").next()?.to_owned();
    Some(Running { app: App { id: frame.clone(), name }, process: host.clone(), frame: Some(frame) })
}
