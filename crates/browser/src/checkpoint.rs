//! The checkpoint pauses each request that could write, until the core has ruled on it.
//!
//! Chromium lets a paused request go when its debugger disconnects. So one that has to wait for a person is first sent
//! on a detour to a `blob:` address that does not exist, where it fails without touching the network, and it waits with
//! that failure. If the run is killed, the failure is all that is let go. An approval turns the failure into a
//! redirect to the real address. The detour has the same origin, so that cookies and headers survive the redirect.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use jev_cu_core::{
    evidence::Write,
    gate::request::{Request, Ruling, Source, Watch},
    text::clip,
};
use serde_json::{Value, json};
use url::Url;

use crate::{report::Reporter, state::text};

/// The kinds of request that can have a body. Pictures, scripts and styles never stop.
pub const CHECKED_TYPES: [&str; 5] = ["Document", "XHR", "Fetch", "Ping", "Other"];
/// Of a longer body, only the start is read.
const BODY_BYTES: usize = 4 << 20;
/// A page may try a failed request again. For this long after a run, those tries are failed too.
const RETRY_MS: f64 = 10_000.0;
/// A request that comes this often with no action behind it is the page's routine.
const ROUTINE: u32 = 2;
const MOST_REMEMBERED: usize = 2_000;
const MOST_NOTES: usize = 3;

/// A protocol command, and the session that it goes to.
pub struct Command {
    pub session: String,
    pub method: &'static str,
    pub params: Value,
}

struct Held {
    session: String,
    id: String,
    request: Request,
    origin: String,
    /// It has reached the end of its detour.
    waits: bool,
    /// Whether to send it, once the run has said.
    answer: Option<bool>,
}

/// Where the run stands, which tells what set a request off.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing has been done yet to the page that was opened.
    #[default]
    Untouched,
    /// From an action to the end of the look after it.
    Acting,
    /// The action has led to a new document, whose requests are its own.
    Arrived,
    /// Between a look and the next action.
    Idle,
    /// The run is over, and someone else may be working with the page.
    Off,
}

#[derive(Default)]
pub struct Checkpoint {
    /// `None` when no run is under way.
    watch: Option<Watch>,
    read_only: bool,
    pub phase: Phase,
    held: Vec<Held>,
    /// The requests that were let go, whose redirects need no second ruling.
    cleared: HashSet<String>,
    /// The approved requests that are on their way back from the detour.
    returning: HashSet<String>,
    routine: HashSet<u64>,
    /// How often each request has come with no action behind it.
    unprompted: HashMap<u64, u32>,
    /// The requests that were refused, and until when.
    refused: HashMap<u64, f64>,
    /// Sentences about the requests that were failed without a question.
    pub notes: Vec<String>,
}

/// What makes two requests the same. Numbers in a query or a body are counters and times.
fn key_of(request: &Request) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (address, query) = request.url.split_once('?').unwrap_or((&request.url, ""));
    (&request.method, address).hash(&mut hasher);
    let parts = [query, &request.body].into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let is_steady =
        |part: &&str| !part.contains(|c: char| c.is_ascii_digit()) && !part.starts_with("WebKitFormBoundary");
    parts.filter(is_steady).for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

fn header(params: &Value, name: &str) -> Option<String> {
    let mut headers = params["request"]["headers"].as_object()?.iter();
    headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| text(value))
}

fn request_of(params: &Value) -> Request {
    let sent = &params["request"];
    let entries = sent["postDataEntries"].as_array().into_iter().flatten();
    // A file's contents are an entry of their own, and leaving it out keeps the fields that follow it.
    let encoded = entries.filter_map(|entry| entry["bytes"].as_str()).filter(|bytes| bytes.len() <= BODY_BYTES);
    let mut body: Vec<u8> = encoded.filter_map(|bytes| BASE64_STANDARD.decode(bytes).ok()).flatten().collect();
    body.truncate(BODY_BYTES);
    let overrides = ["x-http-method-override", "x-http-method", "x-method-override"];
    Request {
        method: text(&sent["method"]),
        url: text(&sent["url"]),
        content_type: header(params, "content-type").unwrap_or_default(),
        override_header: overrides.into_iter().find_map(|name| header(params, name)).unwrap_or_default(),
        body: String::from_utf8_lossy(&body).into_owned(),
        document: params["resourceType"] == "Document",
        beacon: params["resourceType"] == "Ping",
    }
}

/// Fails a paused request as `Aborted`. With any other error, a form's page would give way to an error page.
pub fn failure(session: &str, id: &str) -> Command {
    let params = json!({ "requestId": id, "errorReason": "Aborted" });
    Command { session: session.into(), method: "Fetch.failRequest", params }
}

fn continuation(session: &str, params: Value) -> Command {
    Command { session: session.into(), method: "Fetch.continueRequest", params }
}

impl Checkpoint {
    /// A run, or a caller, opens a page or takes over the one that is open.
    pub fn open(&mut self, read_only: bool) {
        (self.watch, self.read_only, self.phase) = (None, read_only, Phase::Untouched);
        self.refused.clear();
    }

    pub fn watch(&mut self, watch: Watch) {
        self.watch = Some(watch);
        self.refused.clear();
    }

    /// Ends the checks when a run is over, so that whoever uses the page next is not held up.
    pub fn stand_down(&mut self, now: f64) -> Vec<Command> {
        (self.watch, self.phase) = (None, Phase::Off);
        let commands = (0..self.held.len()).filter_map(|_| self.answer_oldest(false)).collect();
        self.refused.values_mut().for_each(|until| *until = until.min(now + RETRY_MS));
        commands
    }

    pub fn on_new_document(&mut self) {
        if self.phase == Phase::Acting {
            self.phase = Phase::Arrived;
        }
    }

    pub fn end_look(&mut self) {
        if matches!(self.phase, Phase::Acting | Phase::Arrived) {
            self.phase = Phase::Idle;
        }
    }

    /// The oldest request that waits for the run's answer.
    pub fn waiting(&self) -> Option<&Request> {
        self.held.iter().find(|held| held.answer.is_none()).map(|held| &held.request)
    }

    /// Answers for the request that `waiting` gives. Others that `watch` no longer holds follow it.
    pub fn answer(&mut self, send: bool, watch: &Watch) -> Vec<Command> {
        let mut commands = Vec::from_iter(self.answer_oldest(send));
        while self.waiting().is_some_and(|request| send && watch.rule_on(request, Source::Action) != Ruling::Hold) {
            commands.extend(self.answer_oldest(true));
        }
        self.watch = Some(watch.clone());
        commands
    }

    fn answer_oldest(&mut self, send: bool) -> Option<Command> {
        let at = self.held.iter().position(|held| held.answer.is_none())?;
        self.held[at].answer = Some(send);
        if !send {
            self.refused.insert(key_of(&self.held[at].request), f64::INFINITY);
        }
        self.end_detour(at)
    }

    /// Whether an approved request has yet to leave.
    pub fn is_releasing(&self) -> bool {
        !self.returning.is_empty() || self.held.iter().any(|held| held.answer == Some(true))
    }

    /// The page may have given up on an approved request, or may follow no redirect.
    pub fn stop_releasing(&mut self) {
        self.returning.clear();
        self.held.retain(|held| held.answer != Some(true));
    }

    fn end_detour(&mut self, at: usize) -> Option<Command> {
        let send = self.held[at].answer.filter(|_| self.held[at].waits)?;
        let Held { session, id, request, origin, .. } = self.held.remove(at);
        if !send {
            return Some(failure(&session, &id));
        }
        // A request to another origin follows only a redirect that allows it.
        let headers = [
            ("Location", request.url.as_str()),
            ("Access-Control-Allow-Origin", &origin),
            ("Access-Control-Allow-Credentials", "true"),
        ];
        let headers = headers.map(|(name, value)| json!({ "name": name, "value": value }));
        let params = json!({ "requestId": id, "responseCode": 307, "responseHeaders": headers, "body": "" });
        self.returning.insert(id);
        Some(Command { session, method: "Fetch.fulfillRequest", params })
    }

    /// Takes in a `Fetch.requestPaused`, and gives what to do with it.
    pub fn on_paused(&mut self, session: &str, params: &Value, reporter: &mut Reporter, now: f64) -> Option<Command> {
        let id = text(&params["requestId"]);
        if !params["responseStatusCode"].is_null() || !params["responseErrorReason"].is_null() {
            if let Some(at) = self.held.iter().position(|held| held.id == id) {
                self.held[at].waits = true;
                return self.end_detour(at);
            }
            reporter.on_answer(params, now);
            return Some(continuation(session, json!({ "requestId": id })));
        }
        let field = |name: &str| params["request"][name].as_str().unwrap_or_default();
        if Request::is_plain_read(field("method")) || !field("url").starts_with("http") {
            return Some(continuation(session, json!({ "requestId": id })));
        }
        let before = params["redirectedRequestId"].as_str().unwrap_or_default();
        if self.cleared.remove(before) {
            reporter.follow_redirect(params);
            return Some(self.clear(session, id));
        }
        let request = request_of(params);
        let (ruling, source) = match self.returning.remove(before) {
            true => (Ruling::Write, Source::Action),
            false => self.rule_on(&request, now),
        };
        Some(match ruling {
            Ruling::Noise => continuation(session, json!({ "requestId": id })),
            Ruling::Fail => failure(session, &id),
            Ruling::Hold => {
                let own_origin = Url::parse(&request.url).map(|url| url.origin().ascii_serialization());
                let detour = format!("blob:{}/held", own_origin.unwrap_or_default());
                let origin = header(params, "origin").unwrap_or_else(|| "null".into());
                let command =
                    continuation(session, json!({ "requestId": id, "url": detour, "interceptResponse": true }));
                self.held.push(Held { session: session.into(), id, request, origin, waits: false, answer: None });
                command
            }
            Ruling::Read | Ruling::Write => {
                let reads = ruling == Ruling::Read;
                // A late write, such as an autosave, is told of if the next step only waits for it.
                let is_late = source == Source::Aftermath && !reads && (self.phase == Phase::Idle || request.document);
                if source == Source::Action || is_late {
                    let Request { method, url, document, .. } = request;
                    reporter.add(params, Write { method, url, document, reads, ..Write::default() }, now);
                }
                self.clear(session, id)
            }
        })
    }

    fn clear(&mut self, session: &str, id: String) -> Command {
        if self.cleared.len() > MOST_REMEMBERED {
            self.cleared.clear();
        }
        let command = continuation(session, json!({ "requestId": id, "interceptResponse": true }));
        self.cleared.insert(id);
        command
    }

    fn rule_on(&mut self, request: &Request, now: f64) -> (Ruling, Source) {
        let key = key_of(request);
        let source = match self.phase {
            Phase::Untouched | Phase::Off => Source::Routine,
            _ if self.routine.contains(&key) && !request.document => Source::Routine,
            Phase::Acting => Source::Action,
            Phase::Arrived | Phase::Idle => Source::Aftermath,
        };
        if self.refused.get(&key).is_some_and(|&until| until > now) {
            return (Ruling::Fail, source);
        }
        let unwatched = Watch { read_only: self.read_only, ..Watch::default() };
        let ruling = match self.watch.as_ref().unwrap_or(&unwatched).rule_on(request, source) {
            // With no run to answer, nothing can wait.
            Ruling::Hold if self.watch.is_none() && self.read_only => Ruling::Fail,
            Ruling::Hold if self.watch.is_none() => Ruling::Write,
            ruling => ruling,
        };
        if ruling == Ruling::Fail && !request.beacon && self.notes.len() < MOST_NOTES {
            let address = clip(request.url.split('?').next().unwrap_or_default(), 300);
            self.notes.push(format!("The page's {} to {address} could write, so it was not sent.", request.method));
        }
        if source != Source::Action && ruling != Ruling::Hold && self.phase != Phase::Off {
            self.learn(key, source);
        }
        (ruling, source)
    }

    fn learn(&mut self, key: u64, source: Source) {
        if self.routine.len() + self.unprompted.len() > MOST_REMEMBERED {
            (self.routine, self.unprompted) = Default::default();
        }
        let count = self.unprompted.entry(key).or_default();
        *count += 1;
        if source == Source::Routine || *count >= ROUTINE {
            self.routine.insert(key);
        }
    }
}
