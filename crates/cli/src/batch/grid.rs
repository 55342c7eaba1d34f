//! WebDriver sessions on a Selenium Grid or a chromedriver. A session only supplies a browser: tasks drive it
//! through its DevTools address.

use std::time::Duration;

use jev_cu_core::{
    Error,
    text::{clip, tidy},
};
use jev_cu_native::http;
use reqwest::{Client, Method, header::CONTENT_TYPE};
use serde_json::{Map, Value, json};
use url::Url;

const COMMAND_CAP: Duration = Duration::from_secs(30);
/// A full Grid queues a request for 300 seconds by default, and then refuses it with its reason.
const NEW_SESSION_CAP: Duration = Duration::from_secs(330);

pub struct Grid {
    client: Client,
    address: Url,
    capabilities: Map<String, Value>,
}

pub struct Session {
    pub id: String,
    pub devtools: String,
}

impl Grid {
    /// Each of `wanted` replaces the default capability of its name.
    pub fn new(client: Client, address: Url, headed: bool, wanted: Map<String, Value>) -> Self {
        let mut capabilities = wanted;
        let browser = capabilities.entry("browserName").or_insert("chrome".into());
        let options = if browser == "MicrosoftEdge" { "ms:edgeOptions" } else { "goog:chromeOptions" };
        let args = if headed { json!([]) } else { json!(["--headless=new"]) };
        capabilities.entry(options).or_insert(json!({ "args": args }));
        // The run answers dialogs itself, through the gate.
        capabilities.insert("unhandledPromptBehavior".into(), "ignore".into());
        Self { client, address, capabilities }
    }

    /// How many more sessions of our browser it can open now. A server that does not say has none.
    pub async fn free_slots(&self) -> Result<usize, Error> {
        let status = self.command(Method::GET, &["status"], None, COMMAND_CAP).await?;
        Ok(free_slots(&status, &self.capabilities["browserName"]))
    }

    pub async fn open(&self) -> Result<Session, Error> {
        let body = json!({ "capabilities": { "alwaysMatch": self.capabilities } });
        let session = self.command(Method::POST, &["session"], Some(body), NEW_SESSION_CAP).await?;
        let id = session["sessionId"].as_str().ok_or_else(|| self.error("opened no session. Check its address."))?;
        let given = &session["capabilities"];
        let debugger = ["goog:chromeOptions", "ms:edgeOptions"].map(|options| &given[options]["debuggerAddress"]);
        let devtools = match (given["se:cdp"].as_str(), debugger.into_iter().find_map(Value::as_str)) {
            (Some(proxied), _) => Some(proxied.to_owned()),
            // This address is on the driver's own loopback. Here it would be some other program.
            (None, Some(direct)) if is_this_machine(&self.address) => Some(format!("http://{direct}")),
            _ => None,
        };
        let Some(devtools) = devtools else {
            self.close(id).await;
            return Err(self.error("gave a session with no DevTools address. Ask it for Chrome or Edge, with CDP on."));
        };
        Ok(Session { id: id.to_owned(), devtools })
    }

    /// A grid ends a session that sends no WebDriver command for a while.
    pub async fn keep_alive(&self, id: &str) {
        // A session that is gone shows in its DevTools connection.
        let _ = self.command(Method::GET, &["session", id, "timeouts"], None, COMMAND_CAP).await;
    }

    pub async fn close(&self, id: &str) {
        // If this fails, the grid ends the session at its own time-out.
        let _ = self.command(Method::DELETE, &["session", id], None, COMMAND_CAP).await;
    }

    async fn command(&self, method: Method, path: &[&str], body: Option<Value>, cap: Duration) -> Result<Value, Error> {
        let mut url = self.address.clone();
        url.path_segments_mut().map_err(|()| self.error("is not an http address."))?.pop_if_empty().extend(path);
        let mut request = self.client.request(method, url).timeout(cap);
        if let Some(body) = body {
            // Selenium refuses a body whose type does not name its character set.
            request = request.header(CONTENT_TYPE, "application/json; charset=utf-8").body(body.to_string());
        }
        let silent =
            |cause| self.error(&format!("gave no answer: {}. Check that it is running.", http::describe(cause)));
        let response = request.send().await.map_err(silent)?;
        let status = response.status();
        let mut reply: Value = serde_json::from_slice(&response.bytes().await.map_err(silent)?).unwrap_or_default();
        if status.is_success() && reply.is_object() {
            return Ok(reply["value"].take());
        }
        Err(self.error(&match reply["value"]["message"].as_str() {
            Some(said) => format!("refused: {}. Check --capabilities and its log.", clip(&tidy(said), 300)),
            None => format!("answered {status}, and not as WebDriver does. Check its address."),
        }))
    }

    /// It leaves out the user and password that hosted grids put in their address.
    fn error(&self, what: &str) -> Error {
        Error(format!("The grid at {} {what}", self.address.origin().ascii_serialization()))
    }
}

fn is_this_machine(address: &Url) -> bool {
    matches!(address.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"))
}

fn free_slots(status: &Value, browser: &Value) -> usize {
    let on_node = |node: &Value| {
        let slots = node["slots"].as_array().map_or(&[][..], Vec::as_slice);
        let busy = slots.iter().filter(|slot| !slot["session"].is_null()).count();
        let ours =
            slots.iter().filter(|slot| slot["session"].is_null() && slot["stereotype"]["browserName"] == *browser);
        let room = node["maxSessions"].as_u64().map_or(usize::MAX, |max| (max as usize).saturating_sub(busy));
        ours.count().min(room)
    };
    status["nodes"].as_array().into_iter().flatten().filter(|node| node["availability"] == "UP").map(on_node).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_slots_are_idle_ones_of_our_browser_that_a_live_node_has_room_for() {
        let slot = |browser, session: Value| json!({ "session": session, "stereotype": { "browserName": browser } });
        let idle = slot("chrome", Value::Null);
        let status = json!({ "nodes": [
            { "availability": "UP", "maxSessions": 2, "slots": [slot("firefox", json!({})), idle, idle] },
            { "availability": "UP", "maxSessions": 8, "slots": [slot("firefox", Value::Null), idle, idle] },
            { "availability": "DRAINING", "maxSessions": 8, "slots": [idle] },
        ] });
        assert_eq!(free_slots(&status, &"chrome".into()), 3);
        assert_eq!(free_slots(&json!({ "ready": true }), &"chrome".into()), 0);
    }
}
