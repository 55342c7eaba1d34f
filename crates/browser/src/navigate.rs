//! Opening an address, and going back.

use jev_cu_core::driver::DriverError;
use serde_json::{Value, json};

use crate::{
    link::{CALL_CAP, Halt, Link, after_input},
    state::{Frame, NAVIGATION_CAP_MS, Navigation, is_blank},
    transport::Transport,
};

const ASKS_FOR_PASSWORD: &str =
    "The site asks for a user name and a password. Give them with --http-auth USER:SECRET_NAME";
const REFUSED_PASSWORD: &str =
    "The site asks for a password, and did not take the one of --http-auth. Check the user name and the secret";

fn advice(error: &str) -> &'static str {
    match error.trim_start_matches("net::ERR_") {
        "NAME_NOT_RESOLVED" => "No such host is known. Check the address and the network",
        "CONNECTION_REFUSED" => "Nothing listens there. Check that the server is running, and its port",
        "FILE_NOT_FOUND" => "There is no such file. Check the path",
        "HTTP_RESPONSE_CODE_FAILURE" => "The server answered with an error and no page. Check the address",
        other if other.starts_with("CERT_") || other.starts_with("SSL_") => {
            "The browser does not trust the connection. Check the site's certificate"
        }
        _ => "Check the address and the network",
    }
}

impl<T: Transport> Link<T> {
    pub async fn open(&self, url: &str) -> Result<(), DriverError> {
        let tab = self.current_tab()?;
        let fail = |why: String| Err(DriverError::new(format!("Cannot open {url}{why}.")));
        if !self.state.borrow().scope.permits(url) {
            return fail(": it is not a web address within the run's sites. Check it, or allow its site".into());
        }
        after_input(self.keep_awake(&tab).await)?;
        self.rehearse();
        let challenges = || self.state.borrow().challenged.len();
        let before = challenges();
        match self.call(&tab, "Page.navigate", json!({ "url": url }), NAVIGATION_CAP_MS).await {
            Ok(reply) => match reply["errorText"].as_str() {
                // A download, or a redirect out of scope: the next look tells which.
                None | Some("" | "net::ERR_ABORTED") => Ok(()),
                Some(error)
                    if error.ends_with("INVALID_AUTH_CREDENTIALS")
                        || (error.ends_with("CODE_FAILURE") && challenges() > before) =>
                {
                    fail(format!(". {}", if challenges() > before { REFUSED_PASSWORD } else { ASKS_FOR_PASSWORD }))
                }
                Some(error) => fail(format!(" ({error}). {}", advice(error))),
            },
            Err(Halt::Dialog) => Ok(()),
            Err(Halt::Silent) => fail(": the server did not answer within 30 seconds. Check that it is up".into()),
            Err(Halt::Failed(error)) => fail(format!(" ({error}). Check the address")),
            Err(halt) => Err(halt.into()),
        }
    }

    /// Has a blank tab warm up the reader while its first page is fetched. Nothing waits for that.
    fn rehearse(&self) {
        let state = self.state.borrow();
        let in_tab = |frame: &&Frame| state.tab().is_some_and(|tab| tab.session == frame.tab);
        let world = state
            .frames
            .values()
            .filter(in_tab)
            .find(|frame| is_blank(&frame.url))
            .and_then(|frame| frame.world.clone());
        drop(state);
        if let Some(world) = world {
            let params = json!({ "expression": "jevCu.run(\"rehearse\",[])", "uniqueContextId": world.unique });
            self.tell(&world.session, "Runtime.evaluate", params);
        }
    }

    /// The id of the entry before the current one in a `Page.getNavigationHistory`, if the run may go there.
    pub fn previous_entry(&self, history: &Value) -> Option<i64> {
        let entry = &history["entries"][usize::try_from(history["currentIndex"].as_u64()?.checked_sub(1)?).ok()?];
        let url = entry["url"].as_str()?;
        entry["id"].as_i64().filter(|_| !is_blank(url) && self.state.borrow().scope.permits(url))
    }

    /// From a new tab's first page, the way back is to close that tab.
    pub async fn go_back(&self) -> Result<(), Halt> {
        let tab = self.current_tab()?;
        let history = self.call(&tab, "Page.getNavigationHistory", json!({}), CALL_CAP).await?;
        if let Some(entry) = self.previous_entry(&history) {
            self.expect_navigation(true);
            let gone = self.call(&tab, "Page.navigateToHistoryEntry", json!({ "entryId": entry }), CALL_CAP).await;
            return after_input(gone).map(drop);
        }
        if self.state.borrow().tabs.len() < 2 {
            return Err(Halt::Refused("there is no page to go back to".into()));
        }
        self.state.borrow_mut().remove_session(&tab);
        drop(self.transport.close_tab(&tab));
        Ok(())
    }

    /// Records a navigation that the driver itself starts or stops, since the events for it come late or never.
    pub fn expect_navigation(&self, expected: bool) {
        let mut state = self.state.borrow_mut();
        let main = state.tab().and_then(|tab| tab.main_frame.clone()).unwrap_or_default();
        if let Some(frame) = state.frames.get_mut(&main) {
            frame.navigation = expected.then(|| Navigation { loader: None, until: self.now() + 1_000.0 });
        }
    }
}
