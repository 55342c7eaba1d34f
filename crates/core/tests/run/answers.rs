//! No answer that is missing, out of range or not on offer becomes an action.

use jev_cu_core::{action::Action, decision::Decision, decision::Operation, run::DeciderKind, run::Status, run::Task};
use serde_json::{Value, json};

use crate::world::*;

fn outcome_of(picks: Value) -> (Status, usize) {
    let mut world = World::new(page(vec![button(1, "Next"), button(2, "Back")]), vec![picks]);
    (world.run(Task { max_steps: 1, ..task("go on") }).status, world.actions.len())
}

#[test]
fn a_sound_answer_is_carried_out() {
    assert_eq!(outcome_of(click(1)), (Status::MaxSteps, 1));
}

#[test]
fn unsound_answers_escalate() {
    for picks in [
        click(3),
        json!({ "operation": "CLICK", "click_target": "#pay" }),
        json!({ "operation": "CLICK", "click_target": "none" }),
        json!({ "operation": "CLICK", "click_target": {} }),
        json!({ "operation": "SELECT" }),
        json!({ "operation": {}, "done": 0.99 }),
        json!({ "operation": "PRESS_KEY", "key": "F12" }),
        json!({ "operation": "CLICK", "click_target": { "choice": "i1", "confidence": 1.2 } }),
        json!({ "operation": "CLICK", "click_target": { "choice": "i1", "confidence": "0.9" } }),
        json!({ "operation": "CLICK", "click_target": { "choice": "i1", "confidence": 0.9, "probabilities": { "i1": 7 } } }),
        json!({ "operation": "CLICK", "click_target": "i1", "risk": -0.1 }),
        json!({ "operation": "CLICK", "click_target": "i1", "done": 1.5 }),
        json!({ "operation": "CLICK", "click_target": "i1", "done": {} }),
    ] {
        assert_eq!(outcome_of(picks.clone()), (Status::Escalate, 0), "{picks}");
    }
}

#[test]
fn the_least_sure_head_sets_the_confidence() {
    let unsure =
        |confidence| json!({ "operation": { "choice": "CLICK", "confidence": confidence }, "click_target": "i1" });
    assert_eq!(outcome_of(unsure(0.45)), (Status::Escalate, 0));
    assert_eq!(outcome_of(unsure(0.2)), (Status::Stop, 0));
}

#[test]
fn random_replies_lead_only_to_what_was_offered() {
    let mut random = fastrand::Rng::with_seed(7);
    let numbers = [json!(0), json!(0.9), json!(0.95), json!(1), json!(2), json!(-1), json!(null), json!("1")];
    let keys = ["i1", "i1", "i9", "i", "i1o0", "none", "CLICK", "", "i-1", "i99999999999"];
    let mut acted = 0;
    for _ in 0..400 {
        let mut number = || numbers[random.usize(..numbers.len())].clone();
        let (sure_of_operation, sure_of_target) = (number(), number());
        let key = keys[random.usize(..keys.len())];
        let picks = json!({
            "operation": { "choice": "CLICK", "confidence": sure_of_operation },
            "click_target": { "choice": key, "confidence": sure_of_target },
        });
        let sure = |value: &Value| value.as_f64().is_some_and(|number| (0.5..=1.0).contains(&number));
        let actions = outcome_of(picks.clone()).1;
        assert_eq!(actions == 1, key == "i1" && sure(&sure_of_operation) && sure(&sure_of_target), "{picks}");
        acted += actions;
    }
    assert!(acted > 0);
}

#[test]
fn the_cascade_asks_jev_only_for_what_the_embedded_decider_is_unsure_of() {
    let mut world = World::new(page(vec![button(1, "First"), button(2, "Second")]), vec![click(2), done()]);
    world.embedded = |turn| Decision {
        operation: Some(Operation::Click),
        target: Some(1),
        confidence: Some(if turn.history.is_empty() { 0.9 } else { 0.6 }),
        risk: Some(0.0),
        done: Some(0.0),
        ..Decision::default()
    };
    let outcome = world.run(Task { decider: DeciderKind::Cascade, ..task("press both") });
    assert_eq!(world.actions.iter().map(Action::target).collect::<Vec<_>>(), [Some(1), Some(2)]);
    assert_eq!(outcome.actions.iter().map(|past| past.decider.as_str()).collect::<Vec<_>>(), ["local", "jev"]);
    assert_eq!((outcome.status, outcome.usage.requests), (Status::Done, 2));
}
