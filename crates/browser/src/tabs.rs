//! Listing the open tabs, and choosing which one is driven.

use serde_json::json;

use crate::{Browser, transport::Transport, view::View};

impl<T: Transport> Browser<T> {
    /// The ids of the open tabs. The last is the one being driven.
    pub fn tabs(&self) -> Vec<String> {
        self.link.state.borrow().tabs.iter().map(|tab| tab.session.clone()).collect()
    }

    /// False if no open tab has that id. A look must follow before any action.
    pub fn switch_tab(&mut self, id: &str) -> bool {
        {
            let mut state = self.link.state.borrow_mut();
            let Some(at) = state.tabs.iter().position(|tab| tab.session == id) else { return false };
            state.tabs[at..].rotate_left(1);
            state.requests.forget();
        }
        self.link.tell(id, "Page.bringToFront", json!({}));
        (self.view, self.acted_in) = (View::default(), None);
        true
    }
}
