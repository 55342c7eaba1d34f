//! A real model is often unsure. Its doubts lead to better questions, and never to a guess.

use jev_cu_core::{
    action::Action,
    gate::Policy,
    run::{Status, Task},
    screen::{Screen, Scroll, Surface},
};
use serde_json::{Value, json};

use crate::world::*;

fn six_buttons() -> Screen {
    page((1..=6).map(|n| button(n, &format!("Shelf {n}"))).collect())
}

fn unsure() -> Value {
    let probabilities = json!({ "i1": 0.05, "i2": 0.4, "i3": 0.02, "i4": 0.35, "i5": 0.15 });
    json!({ "operation": "CLICK", "click_target": { "choice": "i2", "confidence": 0.3, "probabilities": probabilities } })
}

fn with_policy(toml: &str) -> Task {
    Task { policy: Policy::from_toml(&format!("version = 1\n[thresholds]\n{toml}")).unwrap(), ..task("open it") }
}

#[test]
fn an_unsure_wrong_choice_is_put_right_by_a_follow_up_among_the_leaders() {
    let mut world = World::new(six_buttons(), vec![unsure(), click(4), done()]);
    assert_eq!(world.run(task("open it")).status, Status::Done);
    assert_eq!(world.actions.iter().map(Action::target).collect::<Vec<_>>(), [Some(4)]);
    let offered = json!({ "i2": "button Shelf 2", "i4": "button Shelf 4", "i5": "button Shelf 5", "none": null });
    assert_eq!(world.body(1)["questions"]["click_target"]["criteria"], offered);
}

#[test]
fn a_step_that_stays_unsure_is_not_carried_out_and_can_be_resumed() {
    let mut world = World::new(six_buttons(), vec![unsure(), unsure(), click(4), done()]);
    let outcome = world.run(task("open it"));
    assert_eq!((outcome.status, world.actions.len(), world.requests.len()), (Status::Escalate, 0, 2));
    let outcome = world.run(Task { resume: outcome.resume, ..task("open it") });
    assert_eq!((outcome.status, outcome.steps), (Status::Done, 1));
}

#[test]
fn an_unsure_scroll_needs_no_follow_up_unless_the_policy_sets_the_bar() {
    let scroll = json!({ "operation": { "choice": "SCROLL_DOWN", "confidence": 0.2 } });
    let long_page = || Screen { scroll: Scroll { down: true, ..Scroll::default() }, ..six_buttons() };
    let mut world = World::new(long_page(), vec![scroll.clone(), done()]);
    assert_eq!((world.run(task("open it")).steps, world.requests.len()), (1, 2));
    assert_eq!(World::new(long_page(), vec![scroll]).run(with_policy("min_confidence = 0.5")).steps, 0);
}

#[test]
fn a_sure_done_counts_from_one_half_and_another_operation_from_nine_tenths() {
    let status =
        |picks: Value, task: Task| World::new(six_buttons(), vec![picks]).run(Task { max_steps: 1, ..task }).status;
    let finished = || json!({ "operation": "DONE", "done": 0.57 });
    assert_eq!(status(finished(), task("open it")), Status::Done);
    assert_eq!(status(finished(), with_policy("done_probability = 0.9")), Status::Escalate);
    let unsure_of_it = json!({ "operation": { "choice": "DONE", "confidence": 0.4 }, "done": 0.57 });
    assert_eq!(status(unsure_of_it, task("open it")), Status::Escalate);
    assert_eq!(
        status(json!({ "operation": "CLICK", "click_target": "i1", "done": 0.75 }), task("open it")),
        Status::MaxSteps
    );
}

#[test]
fn a_doubtful_risk_is_settled_by_a_question_about_that_action() {
    let outcome = |risk: f64, second: f64, surface, task: Task| {
        let picks =
            vec![json!({ "operation": "CLICK", "click_target": "i1", "risk": risk }), json!({ "risk": second })];
        let mut world = World::new(Screen { surface, ..six_buttons() }, picks);
        (world.run(Task { max_steps: 1, ..task }).status, world.requests.len())
    };
    assert_eq!(outcome(0.23, 0.4, Surface::Page, task("open it")), (Status::MaxSteps, 2));
    assert_eq!(outcome(0.23, 0.5, Surface::Page, task("open it")), (Status::Confirm, 2));
    assert_eq!(outcome(0.66, 0.0, Surface::Page, task("open it")), (Status::Confirm, 1));
    assert_eq!(outcome(0.23, 0.0, Surface::App, task("open it")), (Status::Confirm, 1));
    assert_eq!(outcome(0.23, 0.0, Surface::Page, with_policy("risk_confirm = 0.2")), (Status::Confirm, 1));
}

#[test]
fn a_submit_with_a_value_left_out_is_pointed_out_first() {
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
    let mut world =
        World::new(page(vec![field(1, "Town"), button(2, "Save")]), vec![click(2), typing, click(2), done()]);
    let outcome = world.run(Task { values: [("city".into(), "Leeds".into())].into(), ..task("fill it in") });
    assert_eq!(outcome.status, Status::Done);
    assert_eq!(world.actions.iter().map(Action::target).collect::<Vec<_>>(), [Some(1), Some(2)]);
    assert!(world.body(1)["state"]["still_open"].as_str().unwrap().contains("\"city\""));
}

#[test]
fn a_request_that_is_too_large_is_halved_until_it_fits() {
    let mut screen = page((0..200).map(|n| button(n, &format!("Shelf {n}"))).collect());
    screen.text = "word ".repeat(2_000);
    let mut world = World::new(screen, vec![]);
    world.server = Box::new(|_, request| match request.to_string().len() > 6_000 {
        true => http(400, json!({ "detail": { "error_type": "max_tokens_exceeded" } })),
        false => answer(request, &click(150)),
    });
    world.run(Task { max_steps: 1, ..task("open shelf 150") });
    assert_eq!(world.actions.iter().map(Action::target).collect::<Vec<_>>(), [Some(150)]);
    assert!(world.requests.len() > 2);
}
