//! Times the embedded decider on a screen of 200 controls, for benchmarks/decider.mjs.
//!
//! It prints one JSON object of medians in milliseconds.

use std::{error::Error, fs, time::Instant};

use jev_cu_core::{
    decision::{Decider, Operation, Turn},
    role::Role,
    screen::{Ability, Context, Element, Screen},
};
use jev_cu_local::Local;
use serde_json::json;

const BY_WORDS: [&str; 4] = [
    "Add the green kettle to my basket",
    "Type \"teapot\" into the search box, then click Search",
    "Open the cheapest product",
    "Tick In stock and open Delivery times",
];

/// A shop's listing: 96 products with a link and a button each, and 8 other controls.
fn shop() -> Screen {
    let control = |role, label: &str, row: String| {
        let abilities =
            if role == Role::Searchbox { vec![Ability::Click, Ability::Type] } else { vec![Ability::Click] };
        Element {
            role,
            label: label.into(),
            abilities,
            context: Context { row, ..Context::default() },
            ..Element::default()
        }
    };
    let links = ["Delivery times", "Refunds", "Careers", "Contact us", "Gift cards"].map(|label| (Role::Link, label));
    let header = [(Role::Searchbox, "Search the shop"), (Role::Button, "Search"), (Role::Checkbox, "In stock")];
    let mut elements: Vec<Element> =
        header.into_iter().chain(links).map(|(role, label)| control(role, label, String::new())).collect();
    let mut text = String::from("Kitchen");
    for colour in "Red Green Blue White Black Copper Yellow Grey".split(' ') {
        for thing in "kettle toaster bowl jug whisk ladle pan tray mug plate grater sieve".split(' ') {
            let (name, facts) = (format!("{colour} {thing}"), format!("€{} Rated 4 of 5 by 31 buyers", elements.len()));
            elements.push(control(Role::Link, &name, facts.clone()));
            elements.push(control(Role::Button, "Add to basket", format!("{name} {facts}")));
            text.push_str(&format!("\n{name}\n{facts}\nAdd to basket"));
        }
    }
    elements.iter_mut().zip(0..).for_each(|(element, index)| element.index = index);
    Screen { title: "Kitchen".into(), text, elements, ..Screen::default() }
}

/// The time of one decision, and whether it was a move.
fn time(decider: &mut Local, screen: &Screen, goal: &str) -> (f64, bool) {
    let started = Instant::now();
    let decision = decider.decide(&Turn { goal, known: &[], screen, history: &[], open: None, today: 0 });
    (started.elapsed().as_secs_f64() * 1e3, decision.operation != Some(Operation::Blocked))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Only Linux tells a process its peak without a system call.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (screen, mut decider) = (shop(), Local::new());
    let first = time(&mut decider, &screen, BY_WORDS[0]).0;
    if let Some(goal) = BY_WORDS.iter().find(|goal| !time(&mut decider, &screen, goal).1) {
        return Err(format!("The decider abstained on {goal}, so its time would mean nothing.").into());
    }
    let warm = BY_WORDS.map(|goal| median((0..51).map(|_| time(&mut decider, &screen, goal).0).collect()));
    let words = json!({ "firstMs": first, "warmMs": median(warm.to_vec()), "slowestGoalMs": warm.into_iter().fold(0.0, f64::max), "peakMb": peak_megabytes() });

    println!("{}", json!({ "controls": screen.elements.len(), "words": words }));
    Ok(())
}
