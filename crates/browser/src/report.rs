//! What a look reports of the network: the writes that the last action set off, and how the document arrived.

use std::collections::HashSet;

use jev_cu_core::evidence::{Arrival, Report, Write};
use serde_json::Value;
use url::Url;

use crate::state::text;

/// A write that takes longer is reported without an answer, and again once it has one.
pub const WRITE_CAP_MS: f64 = 10_000.0;
const MOST_WRITES: usize = 50;
const MOST_ANNOUNCED: usize = 2_000;

/// A write that was let go.
struct Sent {
    /// Its id in the `Fetch` domain, which a redirect renews.
    paused_id: String,
    /// Its id in the `Network` domain. A worker's request may have none.
    network_id: Option<String>,
    write: Write,
    /// Until when a look waits for it. It is 0 if no look waits, and `None` once the page has its answer.
    until: Option<f64>,
    reported: Option<Write>,
}

#[derive(Default)]
pub struct Reporter {
    sent: Vec<Sent>,
    /// The open requests that the tab's `Network` domain has announced. Only for these will it report an answer.
    announced: HashSet<String>,
    /// The request for the main frame's next document, and how it has gone so far.
    coming: Option<(String, Arrival)>,
    arrival: Option<Arrival>,
    /// When a write was last answered.
    pub last_answered: f64,
}

/// A header of a `Fetch.requestPaused` response.
fn response_header<'a>(params: &'a Value, name: &str) -> Option<&'a str> {
    let mut headers = params["responseHeaders"].as_array()?.iter();
    headers.find(|header| text(&header["name"]).eq_ignore_ascii_case(name))?["value"].as_str()
}

fn status(value: &Value) -> Option<u16> {
    u16::try_from(value.as_u64()?).ok().filter(|&status| status > 0)
}

impl Reporter {
    /// An action begins. Earlier writes are no longer waited for, but one that was reported as open is followed up.
    pub fn forget(&mut self) {
        self.sent.retain(|sent| sent.reported.is_some());
        self.sent.iter_mut().for_each(|sent| sent.until = sent.until.and(Some(0.0)));
    }

    pub fn begin_run(&mut self) {
        self.sent.clear();
    }

    /// `params` are those of the `Fetch.requestPaused` at which it was let go.
    pub fn add(&mut self, params: &Value, write: Write, now: f64) {
        if self.sent.len() < MOST_WRITES {
            let (paused_id, network_id) = (text(&params["requestId"]), params["networkId"].as_str().map(String::from));
            // A read by POST is waited for as any other read is.
            let until = Some(if write.reads { 0.0 } else { now + WRITE_CAP_MS });
            self.sent.push(Sent { paused_id, network_id, write, until, reported: None });
        }
    }

    /// A 307 or 308 has the same write sent to another address, whose answer is the one that counts.
    pub fn follow_redirect(&mut self, params: &Value) {
        if let Some(sent) = self.sent.iter_mut().find(|sent| params["redirectedRequestId"] == sent.paused_id) {
            sent.paused_id = text(&params["requestId"]);
            (sent.write.status, sent.write.redirect) = (None, None);
        }
    }

    /// Takes in a `Fetch.requestPaused` at the response.
    pub fn on_answer(&mut self, params: &Value, now: f64) {
        let Some(sent) = self.sent.iter_mut().find(|sent| params["requestId"] == sent.paused_id) else { return };
        let write = &mut sent.write;
        write.status = status(&params["responseStatusCode"]);
        write.error =
            params["responseErrorReason"].as_str().map(|why| format!("net::ERR_{}", why.to_ascii_uppercase()));
        let location = response_header(params, "location").filter(|_| matches!(write.status, Some(300..400)));
        write.redirect = location.and_then(|to| Url::parse(&write.url).ok()?.join(to).ok()).map(String::from);
        // A worker's request is announced on the worker's own session, which a host such as Playwright keeps to itself.
        if !sent.network_id.as_ref().is_some_and(|id| self.announced.contains(id)) {
            (sent.until, self.last_answered) = (None, now);
        }
    }

    pub fn on_event(&mut self, method: &str, params: &Value, main_frame: Option<&str>, now: f64) {
        let id = params["requestId"].as_str();
        self.note_announcement(method, params);
        if matches!(method, "Network.responseReceived" | "Network.loadingFailed")
            && let Some(sent) = self.sent.iter_mut().find(|sent| sent.network_id.as_deref() == id)
        {
            if method == "Network.loadingFailed" && sent.write.status.is_none() {
                sent.write.error = Some(text(&params["errorText"]));
            }
            if sent.until.take().is_some() {
                self.last_answered = now;
            }
        }
        let coming = self.coming.as_mut().filter(|(request, _)| Some(request.as_str()) == id).map(|(_, how)| how);
        match (method, coming) {
            ("Network.requestWillBeSent", Some(arrival)) => {
                // The detour of a held request ends in a redirect to its own address, which no server gave.
                let is_detour = params["redirectResponse"]["url"].as_str().is_some_and(|url| url.starts_with("blob:"))
                    || (params["redirectResponse"]["status"] == 307
                        && params["redirectResponse"]["url"] == params["request"]["url"]);
                arrival.redirected |= !is_detour;
            }
            ("Network.requestWillBeSent", None)
                if params["type"] == "Document" && main_frame.is_none_or(|main| params["frameId"] == main) =>
            {
                self.coming = Some((text(&params["requestId"]), Arrival::default()));
            }
            ("Network.responseReceived", Some(arrival)) if text(&params["response"]["url"]).starts_with("http") => {
                arrival.status = status(&params["response"]["status"]);
            }
            ("Network.loadingFailed", Some(arrival)) => arrival.error = Some(text(&params["errorText"])),
            ("Page.frameNavigated", _) if params["frame"]["parentId"].is_null() => self.on_arrival(&params["frame"]),
            _ => {}
        }
    }

    fn note_announcement(&mut self, method: &str, params: &Value) {
        match method {
            "Network.requestWillBeSent" if params["request"]["method"] != "GET" => {
                if self.announced.len() > MOST_ANNOUNCED {
                    self.announced.clear();
                }
                self.announced.insert(text(&params["requestId"]));
            }
            "Network.responseReceived" | "Network.loadingFailed" => {
                self.announced.remove(params["requestId"].as_str().unwrap_or_default());
            }
            _ => {}
        }
    }

    fn on_arrival(&mut self, frame: &Value) {
        // A page from the back-forward cache, and one that a host announced late, comes with no request.
        let coming = self.coming.take_if(|(request, _)| frame["loaderId"] == *request);
        let mut arrival = coming.map(|(_, arrival)| arrival).unwrap_or_default();
        let error = arrival.error.take().unwrap_or_else(|| "net::ERR_FAILED".into());
        arrival.error = frame["unreachableUrl"].is_string().then_some(error);
        self.arrival = Some(arrival);
        // The old document will hear no more answers.
        for Sent { write, until, .. } in &mut self.sent {
            *until = None;
            if write.is_pending() {
                write.error = Some("net::ERR_ABORTED".into());
            }
        }
    }

    /// Until when to wait for the writes that have no answer yet.
    pub fn unanswered_until(&self) -> Option<f64> {
        self.sent.iter().filter_map(|sent| sent.until).filter(|&until| until > 0.0).reduce(f64::max)
    }

    /// What has happened since the last report.
    pub fn take(&mut self) -> Report {
        let news = self.sent.iter_mut().filter(|sent| sent.reported.as_ref() != Some(&sent.write));
        let writes = news.map(|sent| sent.reported.insert(sent.write.clone()).clone()).collect();
        self.sent.retain(|sent| sent.until.is_some());
        Report { watched: true, writes, arrival: self.arrival.take() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_answered_write_is_awaited_further_only_if_the_tab_announced_it() {
        for is_announced in [true, false] {
            let mut reporter = Reporter::default();
            let event = json!({ "requestId": "n", "request": { "method": "POST" } });
            if is_announced {
                reporter.on_event("Network.requestWillBeSent", &event, None, 0.0);
            }
            reporter.add(&json!({ "requestId": "p", "networkId": "n" }), Write::default(), 0.0);
            reporter.on_answer(&json!({ "requestId": "p", "responseStatusCode": 200 }), 5.0);
            assert_eq!(reporter.unanswered_until().is_some(), is_announced);
            reporter.on_event("Network.responseReceived", &event, None, 6.0);
            assert_eq!(reporter.unanswered_until(), None);
        }
    }
}
