//! Runs on accessibility text, with the four questions.

use jev_cu_core::{
    action::Action,
    driver::Place,
    run::{Resources, Status, Task},
    screen::Screen,
};
use serde_json::{Value, json};

use crate::world::*;

const BARE: &str = "Window: \"Notes\", App: TextEdit.\n0 standard window Notes\n";

fn notes(picks: Value, extra_buttons: usize) -> World {
    let mut text = format!("{BARE}\t1 text field (settable) Title\n\t2 button Bold\n");
    (0..extra_buttons)
        .for_each(|n| text += &format!("\t{} button Style {n}\n\t{} text Line {n}\n", 10 + 2 * n, 11 + 2 * n));
    World { texts: vec![Ok(text + "\t900 button 斜体\n")], ..World::new(Screen::default(), vec![picks]) }
}

fn in_app(goal: &str) -> Task {
    Task { place: Place::App("TextEdit".into()), max_steps: 1, ..task(goal) }
}

#[test]
fn four_questions_offer_forty_candidates_ranked_by_the_goal() {
    let mut world = notes(json!({ "target": "i900", "action": "click_element" }), 100);
    world.run(in_app("把文字设为斜体"));
    let body = world.body(0);
    assert_eq!(body["questions"].as_object().unwrap().keys().collect::<Vec<_>>(), ["target", "action", "done", "risk"]);
    let offered = body["questions"]["target"]["criteria"].as_object().unwrap();
    assert_eq!((offered.len(), offered.iter().next().unwrap().1), (41, &json!("button: 斜体")));
    assert_eq!(body["state"]["context"].as_str().unwrap().matches("Line").count(), 6);
    assert_eq!(world.actions, [Action::Click { target: 900, button: None }]);
    assert!(world.trace().contains("\"clipped\":63"));
}

#[test]
fn a_bare_window_is_read_once_more_and_then_given_up() {
    let mut world = World { texts: vec![Ok(BARE.into())], ..notes(json!({}), 0) };
    let outcome = world.run(in_app("make it bold"));
    assert_eq!((outcome.status, world.looks, world.requests.len()), (Status::Escalate, 2, 0));
    assert!(outcome.message.starts_with("no_candidates") && world.trace().contains("\"event\":\"no_candidates\""));
}

#[test]
fn only_transient_faults_are_looked_past() {
    for (fault, status) in [("ScreenCaptureKit failed: -10005", Status::MaxSteps), ("The app has quit", Status::Error)]
    {
        let mut world = notes(json!({ "target": "i2", "action": "click_element" }), 0);
        world.texts.splice(0..0, [Err(fault.into()), Err(fault.into())]);
        assert_eq!(world.run(in_app("make it bold")).status, status);
    }
}

#[test]
fn coordinates_come_from_the_caller_or_nothing_happens() {
    let picks = json!({ "target": "i2", "action": "drag" });
    assert_eq!(notes(picks.clone(), 0).run(in_app("move it")).status, Status::Escalate);
    let mut world = notes(picks, 0);
    let mut task = Task {
        resources: Resources { from: Some([1.0, 2.0]), to: Some([3.0, 4.0]), ..Resources::default() },
        ..in_app("move it")
    };
    task.policy.allow.push(jev_cu_core::gate::Class::Unknown);
    world.run(task);
    assert_eq!(world.actions, [Action::DragAt { from: [1.0, 2.0], to: [3.0, 4.0] }]);
}

#[test]
fn a_quotation_is_typed() {
    let mut world = notes(json!({ "target": "i1", "action": "set_value" }), 0);
    assert_eq!(world.run(in_app("call it 「買い物」")).actions[0].text.as_deref(), Some("買い物"));
}
