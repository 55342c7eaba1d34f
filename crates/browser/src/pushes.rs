//! Waits for things other than HTTP responses: for a message over a WebSocket or an event stream, and for a beacon to
//! reach the checkpoint.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::{checkpoint::Phase, state::text};

/// For the answer to something that an action sent over a socket, or the first message of one that it opened.
const REPLY_CAP_MS: f64 = 1_500.0;
/// The same for a page that has just loaded, whose sockets mostly wait for news.
const GREETING_CAP_MS: f64 = 500.0;
/// For what a server pushes after it has answered a write that showed nothing.
const ECHO_CAP_MS: f64 = 600.0;
/// A socket that goes on talking is waited for only this often between two actions.
const EXCHANGES: u32 = 3;
const BEACON_CAP_MS: f64 = 300.0;
const MOST_REMEMBERED: usize = 500;

/// A WebSocket or an event stream.
#[derive(Default)]
struct Channel {
    /// Without its query. It is empty for one that was open before the driver came.
    address: String,
    /// Until when a look waits for its next message.
    owes_until: Option<f64>,
    exchanges: u32,
}

#[derive(Default)]
pub struct Pushes {
    /// By request.
    channels: HashMap<String, Channel>,
    /// The addresses of those that opened and then said nothing. Their opening is not waited for again.
    quiet: HashSet<String>,
    /// The sockets that left what an action sent unanswered, as one that only collects statistics does.
    deaf: HashSet<String>,
    /// The beacons that were announced and have not reached the checkpoint, or the other way round.
    beacons: HashMap<String, f64>,
    /// When a message that was waited for last came.
    pub last_heard: f64,
    last_message: f64,
}

impl Pushes {
    pub fn on_event(&mut self, method: &str, params: &Value, phase: Phase, now: f64) {
        let id = params["requestId"].as_str().unwrap_or_default();
        let until = match phase {
            Phase::Acting => Some(now + REPLY_CAP_MS),
            Phase::Untouched | Phase::Arrived => Some(now + GREETING_CAP_MS),
            Phase::Idle | Phase::Off => None,
        };
        match method {
            "Network.webSocketCreated" => self.open(id, &params["url"], until),
            "Network.requestWillBeSent" if params["type"] == "EventSource" => {
                self.open(id, &params["request"]["url"], until);
            }
            "Network.requestWillBeSent" if params["type"] == "Ping" => self.on_beacon(id, now + BEACON_CAP_MS),
            "Network.webSocketFrameSent" if !self.deaf.contains(id) => {
                let channel = self.channels.entry(id.to_owned()).or_default();
                channel.exchanges += 1;
                if channel.exchanges <= EXCHANGES {
                    channel.owes_until = until.or(channel.owes_until);
                }
            }
            "Network.webSocketFrameReceived" | "Network.eventSourceMessageReceived" => {
                self.last_message = now;
                if self.channels.entry(id.to_owned()).or_default().owes_until.take().is_some() {
                    self.last_heard = now;
                }
            }
            "Network.webSocketClosed" | "Network.loadingFinished" | "Network.loadingFailed" => {
                self.channels.remove(id);
            }
            _ => {}
        }
    }

    fn open(&mut self, id: &str, url: &Value, until: Option<f64>) {
        let address = text(url).split('?').next().unwrap_or_default().to_owned();
        let owes_until = until.filter(|_| !self.quiet.contains(&address));
        self.channels.insert(id.to_owned(), Channel { address, owes_until, exchanges: 0 });
    }

    /// The announcement and the pause of a beacon come in either order.
    pub fn on_beacon(&mut self, id: &str, until: f64) {
        if self.beacons.remove(id).is_none() && self.beacons.len() < MOST_REMEMBERED {
            self.beacons.insert(id.to_owned(), until);
        }
    }

    /// `acted`: the look that ended came after an action on the same document.
    pub fn end_look(&mut self, acted: bool) {
        for (id, channel) in &mut self.channels {
            let was_silent = channel.owes_until.take().is_some();
            if was_silent && acted && channel.exchanges > 0 {
                self.deaf.insert(id.clone());
            } else if was_silent && self.quiet.len() < MOST_REMEMBERED {
                self.quiet.insert(channel.address.clone());
            }
        }
    }

    pub fn begin_action(&mut self) {
        self.channels.values_mut().for_each(|channel| channel.exchanges = 0);
        self.beacons.clear();
    }

    pub fn on_new_document(&mut self) {
        (self.channels, self.deaf) = Default::default();
    }

    pub fn owed_until(&self) -> Option<f64> {
        let channels = self.channels.values().filter_map(|channel| channel.owes_until);
        channels.chain(self.beacons.values().copied()).reduce(f64::max)
    }

    /// Until when a message may follow a write that was answered at `answered`.
    pub fn echo_until(&self, answered: f64) -> Option<f64> {
        (!self.channels.is_empty() && self.last_message < answered).then_some(answered + ECHO_CAP_MS)
    }
}
