//! The UI as one HTML document that loads nothing else.

use jev_cu_core::{
    Error, data,
    trace::{Event, Record},
};
use serde_json::{Value, json};

const SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/inspector.js"));
const STYLE: &str = include_str!(concat!(env!("OUT_DIR"), "/inspector.css"));
const ICON: &str = include_str!("../../../../npm/inspector/icon.svg");

/// A past run as a file that opens from disk.
pub fn export(records: &[Record]) -> Result<String, Error> {
    document(&json!({ "records": records, "csv": csv(records) }), "'none'")
}

/// A past run as the server shows it, with a link to its export.
pub fn of_past_run(records: &[Record]) -> Result<String, Error> {
    document(&json!({ "records": records, "csv": csv(records), "isServed": true }), "'none'")
}

pub fn of_live_runs(draft: &Value) -> Result<String, Error> {
    document(&json!({ "draft": draft }), "'self'")
}

/// The rows that the run extracted, if any.
pub fn csv(records: &[Record]) -> String {
    let Some(Event::Finish { outcome, .. }) = records.last().map(|record| &record.event) else { return String::new() };
    data::csv(outcome.data.as_deref().unwrap_or_default())
}

/// 128 bits from the system, in hexadecimal.
pub fn unguessable() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Error(format!("The system gave no random numbers: {error}.")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// npm/inspector/src/main.tsx reads `data`.
fn document(data: &Value, may_connect_to: &str) -> Result<String, Error> {
    let nonce = unguessable()?;
    // Escaping `<` keeps a `</script>` in a screen's text from ending the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    let icon = ICON.trim().replace('#', "%23").replace('"', "'");
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; font-src data:; connect-src {may_connect_to}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>jev-cu</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<style nonce="{nonce}">{STYLE}</style>
<body>
<script type="application/json" id="data">{data}</script>
<script nonce="{nonce}">{SCRIPT}</script>
"#
    ))
}
