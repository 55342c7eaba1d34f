//! Drives a browser with no decider and no gate, for the driver's tests and benchmarks.
//!
//! Reads one JSON command a line and answers each with one line. Its argument is a JSON object of launch options.

use jev_cu_core::{
    action::Action,
    driver::{Driver, DriverError, Look, Place, Scope},
    text,
};
use jev_cu_native::chromium::{Chromium, Options, Tab};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Command {
    /// Closes the tab, and opens the address in a new one.
    Open {
        url: String,
        #[serde(default)]
        sites: Vec<String>,
        #[serde(default)]
        isolated: bool,
    },
    Observe {
        #[serde(default)]
        goal: String,
    },
    Act {
        action: Action,
    },
    Screenshot,
}

async fn carry_out(chromium: &Chromium, tab: &mut Option<Tab>, command: Command) -> Result<Value, DriverError> {
    if let Command::Open { url, sites, isolated } = command {
        if let Some(mut old) = tab.take() {
            old.close().await;
        }
        let opened = tab.insert(chromium.tab(isolated).await?);
        return opened.open(&Place::Url(url), &Scope { sites, ..Scope::default() }).await.map(|()| json!({}));
    }
    let tab = tab.as_mut().ok_or_else(|| DriverError::new("Open a page first."))?;
    Ok(match command {
        Command::Observe { goal } => {
            let terms = text::terms(&text::fold(&goal)).into_iter().map(str::to_owned).collect();
            json!(tab.observe(&Look { terms, full: false, ..Look::default() }).await?)
        }
        Command::Act { action } => json!(tab.act(&action).await?),
        _ => json!({ "bytes": tab.screenshot().await?.map(|picture| picture.len()) }),
    })
}

async fn serve() -> Result<(), Box<dyn std::error::Error>> {
    let given: Value = serde_json::from_str(&std::env::args().nth(1).unwrap_or_else(|| "{}".into()))?;
    let text = |name: &str| given[name].as_str().map(str::to_owned);
    let options = Options {
        chrome_path: std::env::var_os("CHROME_PATH").map(Into::into),
        cdp: text("cdp"),
        profile: text("profile"),
        storage_state: text("storageState").map(Into::into),
        downloads: text("downloads").map(Into::into),
        viewport: serde_json::from_value(given["viewport"].clone())?,
        ..Options::default()
    };
    let chromium = Chromium::start(&options).await?;
    let (mut tab, mut lines) = (None, BufReader::new(tokio::io::stdin()).lines());
    while let Some(line) = lines.next_line().await? {
        let answer = carry_out(&chromium, &mut tab, serde_json::from_str(&line)?).await;
        println!("{}", answer.unwrap_or_else(|error| json!({ "error": error.message })));
    }
    chromium.close().await;
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if let Err(error) = tokio::task::LocalSet::new().run_until(serve()).await {
        println!("{}", json!({ "error": error.to_string() }));
    }
}
