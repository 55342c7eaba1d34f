//! The requests that a look waits for: those that an action set off, without polls and streams.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use serde_json::Value;

/// A request that takes longer is left to the decider, which sees the page as busy.
const ANSWER_CAP_MS: f64 = 3_000.0;
/// Chromium never reports the end of a body that the page does not read.
const BODY_GRACE_MS: f64 = 150.0;
/// The same request this often, with no action between, is a poll.
const POLLS: u32 = 3;
const MAX_REMEMBERED: usize = 2_000;

struct Request {
    key: u64,
    started: f64,
    /// When its headers, or the last part of its body, arrived.
    heard: Option<f64>,
    /// What turns the `timestamp` of its events into the browser's time of day, in seconds.
    clock: f64,
    /// When its headers arrived, by the clock that the reader has too.
    answered: f64,
    /// A script in the page's own markup, which has run by the time that the page has loaded.
    delays_load: bool,
}

#[derive(Default)]
pub struct Requests {
    open: HashMap<String, Request>,
    counts: HashMap<u64, u32>,
    background: HashSet<u64>,
    /// When a request last got an answer.
    pub last_heard: f64,
    /// When the headers of an answer last arrived, by the browser's clock.
    pub last_answered: f64,
    /// The same, without the scripts that delay the page's loading.
    last_answered_apart: f64,
}

fn seconds(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

/// What makes two requests the same. Long numbers are time stamps.
fn key_of(request: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    for text in [&request["url"], &request["postData"]].into_iter().filter_map(Value::as_str) {
        let parts = text.split(|c: char| !c.is_ascii_alphanumeric());
        parts.filter(|part| part.len() < 8 || part.parse::<u64>().is_err()).for_each(|part| part.hash(&mut hasher));
    }
    hasher.finish()
}

impl Requests {
    pub fn on_event(&mut self, method: &str, params: &Value, now: f64) {
        let id = params["requestId"].as_str().unwrap_or_default();
        match method {
            "Network.requestWillBeSent" => self.start(id, params, now),
            "Network.responseReceived" | "Network.dataReceived" => {
                if let Some(request) = self.open.get_mut(id) {
                    if request.heard.replace(now).is_none() {
                        request.answered = ((request.clock + seconds(&params["timestamp"])) * 1000.0).floor();
                        self.last_answered = request.answered;
                        if !request.delays_load {
                            self.last_answered_apart = request.answered;
                        }
                    }
                    self.last_heard = now;
                }
            }
            "Network.loadingFinished" | "Network.loadingFailed" if self.open.remove(id).is_some() => {
                self.last_heard = now;
            }
            "Page.loadEventFired" => self.last_answered = self.last_answered_apart,
            _ => {}
        }
    }

    fn start(&mut self, id: &str, params: &Value, now: f64) {
        // A worker's script is reported to its end on the worker's own session.
        let for_worker = params["loaderId"] == "";
        if !matches!(params["type"].as_str(), Some("XHR" | "Fetch" | "Script")) || for_worker {
            return;
        }
        if self.counts.len() + self.background.len() > MAX_REMEMBERED {
            *self = Self::default();
        }
        let key = key_of(&params["request"]);
        let count = self.counts.entry(key).or_default();
        *count += 1;
        if *count >= POLLS {
            self.background.insert(key);
        }
        if !self.background.contains(&key) {
            let clock = seconds(&params["wallTime"]) - seconds(&params["timestamp"]);
            let delays_load = params["type"] == "Script" && params["initiator"]["type"] == "parser";
            self.open
                .insert(id.to_owned(), Request { key, started: now, heard: None, clock, answered: 0.0, delays_load });
        }
    }

    /// An action or a new page begins: what is still open is not its doing.
    pub fn forget(&mut self) {
        self.open.clear();
        self.counts.clear();
    }

    /// Until when to wait for the requests that have no answer yet.
    pub fn unanswered_until(&self) -> Option<f64> {
        let waiting = self.open.values().filter(|request| request.heard.is_none());
        waiting.filter(|r| !self.background.contains(&r.key)).map(|r| r.started + ANSWER_CAP_MS).reduce(f64::max)
    }

    /// Until when to wait for the bodies that have shown no effect since `changed_at`.
    pub fn bodies_until(&self, changed_at: f64) -> Option<f64> {
        let unshown = self.open.values().filter(|request| request.answered > changed_at);
        unshown.filter_map(|request| Some(request.heard? + BODY_GRACE_MS)).reduce(f64::max)
    }

    pub fn in_flight(&self) -> bool {
        self.unanswered_until().is_some()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn send(requests: &mut Requests, id: &str, kind: &str, url: &str) {
        let params = json!({ "requestId": id, "loaderId": "l", "type": kind, "request": { "url": url } });
        requests.on_event("Network.requestWillBeSent", &params, 0.0);
    }

    #[test]
    fn a_fetch_is_awaited_until_its_answer_and_its_body_only_while_the_page_shows_nothing() {
        let mut requests = Requests::default();
        send(&mut requests, "picture", "Image", "http://a/b.png");
        assert!(!requests.in_flight());
        send(&mut requests, "1", "Fetch", "http://a/search");
        assert_eq!(requests.unanswered_until(), Some(ANSWER_CAP_MS));
        requests.on_event("Network.responseReceived", &json!({ "requestId": "1", "timestamp": 0.04 }), 40.0);
        assert!(!requests.in_flight());
        assert_eq!([requests.bodies_until(10.0), requests.bodies_until(41.0)], [Some(40.0 + BODY_GRACE_MS), None]);
    }

    #[test]
    fn once_a_page_has_loaded_its_own_scripts_can_change_nothing_more_but_a_fetch_can() {
        let mut requests = Requests::default();
        send(&mut requests, "1", "Fetch", "http://a/rows");
        let script = json!({ "requestId": "2", "type": "Script", "initiator": { "type": "parser" } });
        requests.on_event("Network.requestWillBeSent", &script, 0.0);
        for (id, timestamp) in [("1", 1), ("2", 2)] {
            requests.on_event("Network.responseReceived", &json!({ "requestId": id, "timestamp": timestamp }), 0.0);
        }
        assert_eq!(requests.last_answered, 2_000.0);
        requests.on_event("Page.loadEventFired", &json!({}), 0.0);
        assert_eq!(requests.last_answered, 1_000.0);
    }

    #[test]
    fn a_poll_is_learnt_despite_its_time_stamps_and_pages_of_a_feed_are_not() {
        let mut requests = Requests::default();
        for n in 0..3 {
            send(&mut requests, &n.to_string(), "XHR", &format!("http://a/poll?_=170000000000{n}"));
        }
        assert!(!requests.in_flight());
        for n in 3..9 {
            send(&mut requests, &n.to_string(), "XHR", &format!("http://a/feed?page={n}"));
        }
        assert!(requests.in_flight());
    }
}
