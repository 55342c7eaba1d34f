//! Decides recorded steps again, for scripts/fit-decider.mjs.
//!
//! Each line of input is a turn as JSON. Each line of output has its decision and the candidates that were weighed.

use std::{error::Error, io};

use jev_cu_core::{
    decision::{Known, Past, Turn},
    screen::Screen,
};
use jev_cu_local::Local;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Recorded {
    goal: String,
    known: Vec<Known>,
    screen: Screen,
    history: Vec<Past>,
    today: i64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut decider = Local::new();
    for line in io::stdin().lines() {
        let Recorded { goal, known, screen, history, today } = serde_json::from_str(&line?)?;
        let turn = Turn { goal: &goal, known: &known, screen: &screen, history: &history, open: None, today };
        let (decision, candidates) = decider.weigh(&turn);
        println!("{}", json!({ "decision": decision, "candidates": candidates }));
    }
    Ok(())
}
