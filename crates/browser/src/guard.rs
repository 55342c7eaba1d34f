//! Carries the checkpoint's rulings and the run's orders to the browser, and answers HTTP authentication.

use jev_cu_core::{
    driver::{Order, Scope},
    gate::request::Request,
    screen::Screen,
};
use serde_json::{Value, json};

use crate::{
    checkpoint::{CHECKED_TYPES, Command, failure},
    link::{Halt, Link},
    state::{Blocked, text},
    transport::Transport,
};

/// An approved request leaves within moments (see `checkpoint` for its detour), unless the page has given up on it.
const RELEASE_CAP_MS: f64 = 3_000.0;
const LEAVE_CAP_MS: f64 = 1_000.0;
const FRAMES_LEAVE_MS: u32 = 200;

impl<T: Transport> Link<T> {
    /// Has each request that could write, and each document, stop for a check.
    pub fn intercept(&self, session: &str) {
        let patterns = CHECKED_TYPES.map(|kind| json!({ "resourceType": kind }));
        let signs_in = self.state.borrow().scope.credentials.is_some();
        self.tell(session, "Fetch.enable", json!({ "patterns": patterns, "handleAuthRequests": signs_in }));
    }

    pub fn confine(&self, scope: &Scope) {
        self.stand_down();
        let mut state = self.state.borrow_mut();
        let signed_in = std::mem::replace(&mut state.scope, scope.clone()).credentials.is_some();
        state.checkpoint.open(scope.read_only);
        state.reporter.begin_run();
        let sessions: Vec<String> = state.sessions.keys().cloned().collect();
        drop(state);
        if signed_in != scope.credentials.is_some() {
            sessions.iter().for_each(|session| self.intercept(session));
        }
    }

    pub fn stand_down(&self) {
        let commands = self.state.borrow_mut().checkpoint.stand_down(self.now());
        self.tell_all(commands);
    }

    fn tell_all(&self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|Command { session, method, params }| self.tell(&session, method, params));
    }

    pub fn on_paused(&self, session: &str, params: &Value) {
        let command = {
            let state = &mut *self.state.borrow_mut();
            let url = text(&params["request"]["url"]);
            let is_leaving = params["responseStatusCode"].is_null() && params["responseErrorReason"].is_null();
            if is_leaving && params["resourceType"] == "Ping" {
                state.pushes.on_beacon(&text(&params["networkId"]), 0.0);
            }
            // A web page cannot reach a file, so a run that names no site and no folder needs no check.
            let is_confined = !state.scope.sites.is_empty() || state.scope.folder.is_some();
            if is_leaving && is_confined && params["resourceType"] == "Document" && !state.scope.permits(&url) {
                state.blocked.push(Blocked { session: session.into(), frame: Some(text(&params["frameId"])), url });
                Some(failure(session, &text(&params["requestId"])))
            } else {
                state.checkpoint.on_paused(session, params, &mut state.reporter, self.now())
            }
        };
        self.tell_all(command);
    }

    /// The password goes only to the run's own sites, never to a proxy, and only once a request: a second call for
    /// it means that it was wrong.
    pub fn on_challenge(&self, session: &str, params: &Value) {
        let (id, challenge) = (text(&params["requestId"]), &params["authChallenge"]);
        let mut state = self.state.borrow_mut();
        let is_first = state.challenged.insert(id.clone());
        let credentials = state.scope.credentials_for(&text(&params["request"]["url"]));
        let answer = match credentials.filter(|_| is_first) {
            _ if challenge["source"] == "Proxy" => json!({ "response": "Default" }),
            Some(own) => json!({ "response": "ProvideCredentials", "username": own.user, "password": own.password }),
            None => json!({ "response": "CancelAuth" }),
        };
        drop(state);
        self.tell(session, "Fetch.continueWithAuth", json!({ "requestId": id, "authChallengeResponse": answer }));
    }

    /// Gives the request that waits for an answer. While one does, only that answer is taken.
    pub async fn obey(&self, order: &Order) -> Result<Option<Request>, Halt> {
        let waiting = || self.state.borrow().checkpoint.waiting().cloned();
        match order {
            Order::Watch { watch } if waiting().is_none() => self.state.borrow_mut().checkpoint.watch(watch.clone()),
            Order::Watch { .. } => {}
            Order::Answer { send, watch } => {
                let commands = self.state.borrow_mut().answer_request(*send, watch, self.now());
                self.tell_all(commands);
                match self.until(RELEASE_CAP_MS, |state| !state.checkpoint.is_releasing()).await {
                    Ok(false) => self.state.borrow_mut().checkpoint.stop_releasing(),
                    Ok(true) | Err(Halt::Dialog) => {}
                    Err(halt) => return Err(halt),
                }
            }
            Order::StandDown => {
                let unanswered = waiting();
                self.stand_down();
                return Ok(unanswered);
            }
        }
        Ok(waiting())
    }

    /// A page may send a last write as its tab closes, when nothing is there any more to stop it.
    pub async fn leave_without_writing(&self) {
        self.stand_down();
        if !self.state.borrow().scope.read_only || !self.transport.closes_tabs() {
            return;
        }
        let (emptied, has_frames) = {
            let state = self.state.borrow();
            let tabs = state.tabs.iter().filter_map(|tab| Some((tab.session.clone(), tab.main_frame.clone()?)));
            (tabs.collect::<Vec<_>>(), state.frames.len() > state.tabs.len())
        };
        for (tab, frame) in emptied {
            // Rewriting a document removes its listeners without firing them.
            let _ =
                self.call(&tab, "Page.setDocumentContent", json!({ "frameId": frame, "html": "" }), LEAVE_CAP_MS).await;
        }
        if has_frames {
            // Its frames still get their unload events.
            self.transport.sleep(FRAMES_LEAVE_MS).await;
        }
    }

    /// What a look gives while a request waits. The page may be standing still for it, so it is not read.
    pub fn held_screen(&self) -> Option<Screen> {
        let state = self.state.borrow();
        let held = Some(Box::new(state.checkpoint.waiting()?.clone()));
        Some(Screen {
            place: state.main_frame().map(|frame| frame.url.clone()).unwrap_or_default(),
            held,
            ..Screen::default()
        })
    }
}
