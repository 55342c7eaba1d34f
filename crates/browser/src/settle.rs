//! The waiting that only the driver can do: for navigations, new tabs, requests and downloads.

use serde_json::json;

use crate::{
    link::{CALL_CAP, Halt, Link},
    report::WRITE_CAP_MS,
    state::{Blocked, NAVIGATION_CAP_MS, State, World, is_blank},
    transport::Transport,
};

/// After this, a page that keeps making requests is read as it is.
pub const SETTLE_CAP_MS: f64 = 5_000.0;
const DOWNLOAD_START_CAP_MS: f64 = 3_000.0;
const DOWNLOAD_CAP_MS: f64 = 60_000.0;

/// Until when the current tab is on its way to another page, or another tab is on its way.
fn arriving_until(state: &State) -> Option<f64> {
    let frame = state.main_frame();
    let blank = frame.is_none_or(|frame| is_blank(&frame.url)) && !state.is_blocked();
    [
        frame.and_then(|frame| frame.navigation.as_ref()).map(|going| going.until),
        state.tab().filter(|_| blank).map(|tab| tab.blank_until),
        state.opening.as_ref().map(|opening| opening.until),
    ]
    .into_iter()
    .flatten()
    .reduce(f64::max)
}

impl<T: Transport> Link<T> {
    /// Waits for as long as `until` names a moment in the future, but not past `deadline`.
    pub async fn wait_out(&self, deadline: f64, until: impl Fn(&State) -> Option<f64>) -> Result<(), Halt> {
        loop {
            let end = until(&self.state.borrow());
            let left = end.map_or(0.0, |end| end.min(deadline) - self.now());
            if left <= 0.0 {
                return Ok(());
            }
            self.until(left, |state| until(state) != end).await?;
        }
    }

    /// Waits until the tab to be read has a page, and gives the reader in it.
    pub async fn arrive(&self, notes: &mut Vec<String>) -> Result<World, Halt> {
        let tab = self.current_tab()?;
        if self.state.borrow().main_frame().is_none() {
            let tree = self.send(&tab, "Page.getFrameTree", json!({}));
            let unknown = |state: &State| state.sessions.contains_key(&tab) && state.main_frame().is_none();
            let blocked = |state: &State| state.is_blocked() && state.tabs.len() > 1;
            match self.reply(tree, NAVIGATION_CAP_MS, |state| unknown(state) && !blocked(state)).await {
                Ok(tree) => self.state.borrow_mut().note_frame(&tab, &tree["frameTree"]["frame"]),
                Err(Halt::Moved) => {}
                Err(halt) => return Err(halt),
            }
        }
        let in_front = |state: &State| state.tab().is_some_and(|current| current.session == tab);
        self.wait_out(self.now() + NAVIGATION_CAP_MS, |state| arriving_until(state).filter(|_| in_front(state)))
            .await?;
        if !in_front(&self.state.borrow()) {
            return Err(Halt::Moved);
        }
        if self.close_blocked_tab(&tab) {
            return Err(Halt::Moved);
        }
        let stuck = self.state.borrow().main_frame().and_then(|frame| frame.navigation.as_ref()?.loader.clone());
        if stuck.is_some() {
            notes.push("A page did not start to load within 30 seconds, and was stopped.".into());
            self.call(&tab, "Page.stopLoading", json!({}), CALL_CAP).await?;
        }
        let world = |state: &State| state.main_frame().and_then(|frame| frame.world.clone());
        if !self.until(CALL_CAP, |state| world(state).is_some() || !state.sessions.contains_key(&tab)).await? {
            return Err(Halt::Silent);
        }
        self.keep_awake(&tab).await?;
        world(&self.state.borrow()).ok_or(Halt::Moved)
    }

    /// A new tab whose first page is out of scope has nothing to show.
    fn close_blocked_tab(&self, tab: &str) -> bool {
        let mut state = self.state.borrow_mut();
        if state.tabs.len() < 2 {
            return false;
        }
        let url = state.main_frame().map(|frame| frame.url.clone()).unwrap_or_default();
        if !state.scope.permits(&url) {
            // A host that cannot hold a new tab lets its first page load.
            state.blocked.push(Blocked { session: tab.into(), frame: None, url });
        } else if !is_blank(&url) || !state.is_blocked() {
            return false;
        }
        state.blocked.iter_mut().filter(|blocked| blocked.session == tab).for_each(|blocked| blocked.frame = None);
        state.remove_session(tab);
        drop(state);
        drop(self.transport.close_tab(tab));
        true
    }

    /// Waits for the answers to the page's requests, unless the page is left first.
    pub async fn await_answers(&self, world: &World, deadline: f64) -> Result<(), Halt> {
        let while_here = |until: Option<f64>, state: &State| until.filter(|_| state.is_live(world, self.now()));
        // A write has a longer cap of its own, since its answer tells whether the action worked.
        let write_deadline = deadline + WRITE_CAP_MS - SETTLE_CAP_MS;
        self.wait_out(write_deadline, |state| while_here(state.reporter.unanswered_until(), state)).await?;
        self.wait_out(deadline, |state| while_here(state.unanswered_until(), state)).await
    }

    /// `asked`: the page itself has started one, which the browser may not have announced yet.
    pub async fn await_downloads(&self, asked: bool) -> Result<(), Halt> {
        let start_by = if asked { self.now() + DOWNLOAD_START_CAP_MS } else { self.state.borrow().download_until };
        self.wait_out(start_by, |state| (state.downloads_started == 0).then_some(start_by)).await?;
        if !self.until(DOWNLOAD_CAP_MS, |state| state.downloading.is_empty()).await? {
            self.state.borrow_mut().downloading.clear();
        }
        Ok(())
    }

    /// Whether a request may still change what the reader saw in the call that began at `began`.
    /// `changed_at` is when its document last changed, by the browser's clock.
    pub async fn overtaken(&self, began: f64, changed_at: f64, deadline: f64) -> Result<bool, Halt> {
        let now = self.now();
        let is_ahead = |until: Option<f64>| until.is_some_and(|until| until > now);
        let echo_until = |state: &State| state.pushes.echo_until(state.reporter.last_answered);
        let (heard, awaits_body, awaits_echo) = {
            let state = self.state.borrow();
            let (requests, is_unshown) = (&state.requests, state.requests.last_answered > changed_at);
            if now >= deadline {
                return Ok(false);
            }
            let awaits_body = is_ahead(requests.bodies_until(changed_at));
            let is_open = is_ahead(state.unanswered_until()) || is_ahead(state.reporter.unanswered_until());
            let is_news = (requests.last_heard > began && is_unshown) || state.pushes.last_heard > began;
            if !awaits_body && (is_open || is_news) {
                return Ok(true);
            }
            (requests.last_heard, awaits_body, is_unshown && is_ahead(echo_until(&state)))
        };
        if awaits_body {
            self.until(12.0, |state| state.requests.last_heard > heard).await?;
        } else if awaits_echo {
            self.wait_out(deadline, echo_until).await?;
        }
        Ok(awaits_body || awaits_echo)
    }

    /// Whether the tab is being left, or another is about to take its place.
    pub fn is_leaving(&self, world: &World) -> bool {
        let (state, now) = (self.state.borrow(), self.now());
        let current = state.main_frame().is_some_and(|frame| frame.world.as_ref() == Some(world));
        !current || arriving_until(&state).is_some_and(|until| until > now)
    }
}
