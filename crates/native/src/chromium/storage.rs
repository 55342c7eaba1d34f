//! Playwright's storage state: cookies, and each origin's local storage.

use std::{fs, path::Path, rc::Rc};

use jev_cu_browser::Event;
use jev_cu_core::driver::DriverError;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::connection::{Connection, Owner};

#[derive(Deserialize)]
pub struct Storage {
    cookies: Option<Vec<Cookie>>,
    origins: Option<Vec<Origin>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Cookie {
    name: String,
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// -1 stands for the end of the session.
    #[serde(skip_serializing_if = "lasts_a_session")]
    expires: Option<f64>,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_site: Option<String>,
}

fn lasts_a_session(expires: &Option<f64>) -> bool {
    expires.is_none_or(|time| time < 0.0)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Origin {
    origin: String,
    #[serde(default)]
    local_storage: Vec<Item>,
}

#[derive(Deserialize, Serialize)]
struct Item {
    name: String,
    value: String,
}

impl Storage {
    pub fn read(path: &Path) -> Result<Self, DriverError> {
        let wrong = |why: String| {
            let advice = "Save it with Playwright's context.storageState({ path })";
            DriverError::new(format!("Cannot use the storage state {}: {why}. {advice}.", path.display()))
        };
        let bytes = fs::read(path).map_err(|error| wrong(error.to_string()))?;
        // The parser's own message may quote a cookie.
        let storage: Self = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| {
            wrong(format!("line {}, column {} is not in that format", error.line(), error.column()))
        })?;
        if storage.cookies.is_none() && storage.origins.is_none() {
            return Err(wrong("it has neither cookies nor origins".into()));
        }
        if let Some(cookie) =
            storage.cookies.iter().flatten().find(|cookie| cookie.url.is_none() && cookie.domain.is_none())
        {
            return Err(wrong(format!("the cookie {} has no domain", cookie.name)));
        }
        let is_web = |origin: &str| Url::parse(origin).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        match storage.origins.iter().flatten().find(|origin| !is_web(&origin.origin)) {
            Some(origin) => Err(wrong(format!("{} is not a web origin", origin.origin))),
            None => Ok(storage),
        }
    }

    pub async fn apply(&self, connection: &Rc<Connection>, context: Option<&str>) -> Result<(), DriverError> {
        if let Some(cookies) = &self.cookies {
            let mut params = json!({ "cookies": cookies });
            if let Some(context) = context {
                params["browserContextId"] = context.into();
            }
            connection.call("", "Storage.setCookies", params).await.map_err(|error| {
                DriverError::new(format!(
                    "The browser refused the storage state's cookies: {error}. Save the state again."
                ))
            })?;
        }
        let origins: Vec<&Origin> =
            self.origins.iter().flatten().filter(|origin| !origin.local_storage.is_empty()).collect();
        if origins.is_empty() {
            return Ok(());
        }
        let (owner, session) = offline_tab(connection, context).await?;
        let stored = async {
            for Origin { origin, local_storage } in origins {
                connection.command(&session, "Page.navigate", json!({ "url": origin })).await?;
                let items = json!(local_storage);
                let expression = format!("for (const {{name, value}} of {items}) localStorage.setItem(name, value)");
                let reply =
                    connection.command(&session, "Runtime.evaluate", json!({ "expression": expression })).await?;
                if reply["exceptionDetails"] != Value::Null {
                    return Err(DriverError::new(format!(
                        "The browser refused the local storage of {origin}. Save the state again."
                    )));
                }
            }
            Ok(())
        }
        .await;
        connection.release(&owner).await;
        stored
    }
}

/// Only a page of an origin can write its storage. In this tab every page is empty, and no request leaves.
async fn offline_tab(connection: &Rc<Connection>, context: Option<&str>) -> Result<(Rc<Owner>, String), DriverError> {
    let (session, target) = connection.new_tab(context).await?;
    let owner = Rc::new(Owner::default());
    let weak = Rc::downgrade(connection);
    owner.listener.replace(Some(Rc::new(move |event| {
        if let (Event::Protocol { session, method, params }, Some(connection)) = (event, weak.upgrade())
            && method == "Fetch.requestPaused"
        {
            // The policy keeps the browser from asking for the site's icon.
let headers = json!([
                { "name": "Content-Type", "value": "text/html" },
                { "name": "Content-Security-Policy", "value": "default-src 'none'" },
            ]);
            let empty = json!({ "requestId": params["requestId"], "responseCode": 200, "responseHeaders": headers, "body": "" });
            drop(connection.call(&session, "Fetch.fulfillRequest", empty));
        }
    })));
    connection.adopt(&owner, &session, &target);
    connection.command(&session, "Fetch.enable", json!({})).await?;
    Ok((owner, session))
}
