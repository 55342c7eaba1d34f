//! Drives one app without a decider or the gate, for the tests and the benchmark.
//!
//! `drive APP` reads lines of JSON. `null` looks at the screen, and anything else is an `Action`.
//! It answers each with `{"ok": …, "ms": …}` or `{"error": …}`.

use std::{error::Error, io, time::Instant};

use jev_cu_core::{
    action::Action,
    driver::{Driver, Look, Place, Scope},
};
use jev_cu_desktop::Desktop;
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let app = std::env::args().nth(1).ok_or("Usage: drive APP")?;
    let mut desktop = Desktop::new();
    desktop.open(&Place::App(app), &Scope::default()).await?;
    for line in io::stdin().lines() {
        let action: Option<Action> = serde_json::from_str(&line?)?;
        let started = Instant::now();
        let result = match action {
            Some(action) => desktop.act(&action).await.map(|acted| (started.elapsed(), json!(acted))),
            None => desktop.observe(&Look::default()).await.map(|screen| (started.elapsed(), json!(screen))),
        };
        match result {
            Ok((took, value)) => println!("{}", json!({ "ok": value, "ms": took.as_secs_f64() * 1e3 })),
            Err(error) => println!("{}", json!({ "error": error.message })),
        }
    }
    Ok(())
}
