//! What Jev is asked, and how its answers become a `Decision`.
//!
//! The model never sees a question's name, so each question's instructions say everything.

mod describe;
pub(crate) mod follow_up;
mod form;
pub mod four;
pub mod heads;
mod read_heads;

pub use describe::describe_in_full;
use serde_json::{Map, Value, json};

use crate::{decision::Past, run::Planned, screen::Identity, text::clip};

const NONE: &str = "none";
const RECENT_ACTIONS: usize = 10;

fn key_of(index: u32) -> String {
    format!("i{index}")
}

fn index_of(key: &str) -> Option<u32> {
    key.strip_prefix('i')?.split('o').next()?.parse().ok()
}

fn choice(instructions: &str, criteria: Map<String, Value>) -> Value {
    json!({ "type": "choice", "instructions": instructions, "criteria": criteria })
}

/// A choice that the model may decline.
fn target_choice(instructions: &str, options: impl IntoIterator<Item = (String, String)>) -> Value {
    let options = options.into_iter().map(|(key, description)| (key, description.into()));
    choice(instructions, options.chain([(NONE.to_owned(), Value::Null)]).collect())
}

fn noul(instructions: &str) -> Value {
    json!({ "type": "noul", "instructions": instructions })
}

const RISK: &str = "Would the next step toward `goal` delete data, send or publish something, pay, sign in or \
grant access, share, install, or change system settings?";

/// A number from 0 to 1, or nothing.
pub(crate) fn unit(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| (0.0..=1.0).contains(number))
}

fn name_of(target: &Identity) -> String {
    if target.label.is_empty() { format!("(unnamed {})", target.role.word()) } else { target.label.clone() }
}

pub(crate) fn recent_actions(history: &[Past]) -> Vec<Value> {
    let entry = |past: &Past| {
        let mut entry = json!({
            "kind": past.kind,
            "action": past.target.as_ref().map(name_of).unwrap_or_default(),
            "text": past.text.as_deref().map(|text| clip(text, 120)),
            "page_changed": past.page_changed,
        });
        if let Some(reason) = &past.refused {
            entry["failed"] = reason.as_str().into();
        }
        if let phrases @ [_, ..] = &past.evidence.phrases()[..] {
            entry["result"] = phrases.join("; ").into();
        }
        entry
    };
    history[history.len().saturating_sub(RECENT_ACTIONS)..].iter().map(entry).collect()
}

/// The state and the one question of a second opinion. Unlike `risk`, it knows which action was chosen.
pub(crate) fn second_opinion(goal: &str, screen_text: &str, planned: &Planned) -> (Value, Value) {
    let state =
        json!({ "goal": goal, "place": planned.place, "screen": clip(screen_text, 2_000), "action": planned.summary });
    let risk = noul(
        "Would carrying out `action` on this `screen` delete data, send or publish something, pay, sign in or \
         grant access, share, install, or change system settings?",
    );
    (state, json!({ "risk": risk }))
}
