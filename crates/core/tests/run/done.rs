//! Done is a claim, and a caller's check overrules it.

use jev_cu_core::{
    driver::Acted,
    run::{Hooks, Status, Task},
};
use serde_json::{Value, json};

use crate::world::*;

fn form(picks: Vec<Value>) -> World {
    World::new(page(vec![field(1, "City"), button(2, "Finish")]), picks)
}

fn type_city() -> Value {
    json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" })
}

fn expecting(text: &str) -> Task {
    Task { expect: vec![text.into()], values: [("city".into(), "Lisbon".into())].into(), ..task("fill the form") }
}

#[test]
fn without_a_check_done_is_not_verified() {
    let outcome = form(vec![done()]).run(task("look"));
    assert_eq!((outcome.status, outcome.verified), (Status::Done, false));
}

#[test]
fn an_unsure_done_is_looked_at_again_and_then_escalates() {
    let unsure = || json!({ "operation": "DONE", "done": 0.4 });
    let mut world = form(vec![unsure()]);
    assert_eq!((world.run(task("look")).status, world.requests.len()), (Status::Escalate, 2));
    assert_eq!(form(vec![unsure(), done()]).run(task("look")).status, Status::Done);
}

#[test]
fn a_text_that_only_the_page_could_bring_saves_the_closing_request() {
    let mut world = form(vec![click(2)]);
    let outcome = world.run(expecting("PRESSED  finish"));
    assert_eq!((outcome.status, outcome.verified, world.requests.len()), (Status::Done, true, 1));
}

#[test]
fn a_text_that_was_typed_or_there_from_the_start_ends_nothing_early() {
    for text in ["Lisbon", "Welcome"] {
        let mut world = form(vec![type_city(), click(2), done()]);
        let outcome = world.run(expecting(text));
        assert_eq!((outcome.status, outcome.verified, outcome.steps), (Status::Done, true, 2), "{text}");
    }
}

#[test]
fn a_missing_text_overrules_done() {
    let outcome = form(vec![done()]).run(expecting("Thank you"));
    assert_eq!((outcome.status, outcome.verified), (Status::Escalate, false));
    assert!(outcome.message.contains("Thank you"));
}

#[test]
fn verify_overrules_the_decider_both_ways() {
    let verifying = || Task { hooks: Hooks { verify: true, ..Hooks::default() }, max_steps: 1, ..task("finish") };
    assert_eq!(form(vec![done()]).run(verifying()).status, Status::Escalate);
    let outcome = form(vec![click(2)]).run(verifying());
    assert_eq!((outcome.status, outcome.verified), (Status::Done, true));
}

#[test]
fn done_is_not_believed_after_a_field_refused_its_text() {
    let mut world = form(vec![type_city(), done()]);
    world.app = Box::new(|_, _| Acted::Refused { reason: "it reads back empty".into() });
    let outcome = world.run(task("enter \"Lisbon\""));
    assert_eq!(outcome.status, Status::Escalate);
    assert!(outcome.message.contains("\"City\" did not take"), "{}", outcome.message);
}
