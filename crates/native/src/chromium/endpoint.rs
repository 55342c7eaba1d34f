//! Reaching a browser that is already running.

use std::{fs, path::Path, time::Duration};

use jev_cu_core::driver::DriverError;
use serde_json::Value;
use tokio::time::timeout;
use url::Url;

use super::{
    find::user_data_folders,
    wire::{Wire, client},
};

const CONNECT_CAP: Duration = Duration::from_secs(10);
/// The user's own browser first asks them whether to allow the connection.
const CONSENT_CAP: Duration = Duration::from_secs(60);

/// The address that a browser with this profile wrote down when it began to listen.
pub fn active_address(user_data: &Path) -> Option<String> {
    let written = fs::read_to_string(user_data.join("DevToolsActivePort")).ok()?;
    let mut lines = written.lines();
    let (port, path) = (lines.next()?.parse::<u16>().ok()?, lines.next()?);
    path.starts_with('/').then(|| format!("ws://127.0.0.1:{port}{path}"))
}

pub async fn connect(address: &str) -> Result<Wire, DriverError> {
    if address.eq_ignore_ascii_case("auto") {
        return connect_to_own().await;
    }
    let full = match address.parse::<u16>() {
        Ok(port) => format!("http://127.0.0.1:{port}"),
        Err(_) if address.contains("://") => address.to_owned(),
        Err(_) => format!("http://{address}"),
    };
    let url = Url::parse(&full).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "ws" | "wss")).ok_or_else(
        || DriverError::new("--cdp takes an http(s) or ws(s) address, such as http://127.0.0.1:9222, or auto."),
    )?;
    let connected = timeout(CONNECT_CAP, async {
        let socket = if url.scheme().starts_with("ws") { url.to_string() } else { socket_address(&url).await? };
        Wire::socket(&socket).await
    });
    connected.await.unwrap_or_else(|_| Err("no answer within 10 seconds".into())).map_err(|why| {
        // The rest of the address may hold a token.
        let place = url.origin().ascii_serialization();
        DriverError::new(format!(
            "Cannot attach to a browser at {place} ({why}). Start one with --remote-debugging-port, or leave out --cdp."
        ))
    })
}

async fn socket_address(url: &Url) -> Result<String, String> {
    let mut version = url.clone();
    version.set_path(&format!("{}/json/version", url.path().trim_end_matches('/').trim_end_matches("/json/version")));
    let response = client(url)?.get(version).send().await.map_err(crate::http::describe)?;
    let body = response.bytes().await.unwrap_or_default();
    let version: Value = serde_json::from_slice(&body).unwrap_or_default();
    version["webSocketDebuggerUrl"].as_str().map(str::to_owned).ok_or_else(|| "it is not a DevTools address".into())
}

async fn connect_to_own() -> Result<Wire, DriverError> {
    for address in user_data_folders().iter().filter_map(|folder| active_address(folder)) {
        // A browser that has since ended leaves its file behind.
        if let Ok(Ok(wire)) = timeout(CONSENT_CAP, Wire::socket(&address)).await {
            return Ok(wire);
        }
    }
    Err(DriverError::new(
        "No running browser of yours accepts a connection. Turn on remote debugging at \
         chrome://inspect/#remote-debugging and allow the connection when asked, or give --cdp an address.",
    ))
}
