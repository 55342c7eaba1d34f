//! A chat model answers the same questions as Jev.

use jev_cu_core::{
    action::Action,
    decision::{Decision, Operation},
    effect::Reply,
    run::{DeciderKind, Outcome, Status, Task},
    systemone::Service,
    text_model::TextModel,
    trace::Event,
};
use serde_json::{Value, json};

use crate::world::*;

const NEXT: &str = r#"{"operation": "CLICK", "click_target": "i1", "key": "Enter", "done": false, "risk": false}"#;
const FINISHED: &str = r#"{"operation": "DONE", "click_target": "none", "key": "Enter", "done": true, "risk": false}"#;

fn says(content: &str) -> Reply {
    let usage = json!({ "prompt_tokens": 900, "completion_tokens": 30, "cost": 0.002 });
    http(200, json!({ "model": "small", "choices": [{ "message": { "content": content } }], "usage": usage }))
}

fn chatting() -> Task {
    Task {
        decider: DeciderKind::Chat,
        jev: Service::default(),
        text_model: Some(TextModel::default()),
        ..task("go on")
    }
}

fn world(server: impl FnMut(usize, &Value) -> Reply + 'static) -> World {
    World { server: Box::new(server), ..World::new(page(vec![button(1, "Next"), button(12, "Back")]), vec![]) }
}

fn first_step(reply: impl Fn() -> Reply + 'static) -> (Outcome, usize) {
    let mut world = world(move |_, _| reply());
    (world.run(Task { max_steps: 1, ..chatting() }), world.actions.len())
}

#[test]
fn it_chooses_under_a_schema_and_no_confidence_is_made_up() {
    let mut world = world(|n, _| says([NEXT, FINISHED][n]));
    let outcome = world.run(chatting());
    assert_eq!((outcome.status, outcome.usage.input_tokens, outcome.usage.cost_usd), (Status::Done, 1_800, 0.004));
    let schema = &world.body(0)["response_format"]["json_schema"]["schema"];
    assert_eq!(schema["properties"]["click_target"]["enum"], json!(["i1", "i12", "none"]));
    assert_eq!(world.body(0)["messages"][0], world.body(1)["messages"][0]);
    let Event::Step(step) = &world.records[1].event else { panic!("no step") };
    assert_eq!((step.decision.confidence, step.decision.unrated, step.decider.as_str()), (None, true, "chat"));
}

#[test]
fn json_is_found_in_a_fence_and_after_thinking() {
    for wrapped in [format!("```json\n{NEXT}\n```"), format!("<think>{{maybe}}</think>Here: {NEXT}")] {
        assert_eq!(first_step(move || says(&wrapped)).1, 1);
    }
}

#[test]
fn a_refusal_a_cut_off_reply_and_an_option_that_was_not_offered_lead_to_no_action() {
    let choice = |choice: Value| move || http(200, json!({ "choices": [choice] }));
    for ((outcome, actions), said) in [
        (first_step(choice(json!({ "message": { "refusal": "I cannot help" } }))), "refused"),
        (first_step(choice(json!({ "finish_reason": "length", "message": { "content": &NEXT[..40] } }))), "cut off"),
        (first_step(|| says(&NEXT.replace("i1", "#pay"))), "not offered"),
        (first_step(|| says("I would click Next.")), "not a JSON object"),
    ] {
        assert_eq!((outcome.status, actions), (Status::Escalate, 0));
        assert!(outcome.message.contains(said), "{}", outcome.message);
    }
}

#[test]
fn a_rate_limit_is_waited_out_and_a_hang_ends_in_an_error() {
    assert_eq!(world(|n, _| if n == 0 { http(429, "") } else { says(FINISHED) }).run(chatting()).status, Status::Done);
    let mut hanging = world(|_, _| Reply::Failed("timed out after 60 s".into()));
    assert!(hanging.run(chatting()).message.starts_with("The chat model gave no answer: timed out"));
    assert_eq!((hanging.requests.len(), hanging.requests[0].1.timeout_ms), (3, 60_000.0));
}

#[test]
fn a_parameter_that_the_server_refuses_is_left_out_from_then_on() {
    let mut world =
        world(|n, request| match ["temperature", "logprobs"].iter().find(|name| request.get(**name).is_some()) {
            Some(name) => http(400, json!([{ "error": { "message": format!("Unsupported parameter: '{name}'") } }])),
            None => says(if n == 2 { NEXT } else { FINISHED }),
        });
    assert_eq!((world.run(chatting()).status, world.requests.len()), (Status::Done, 4));
    assert!(!first_step(|| http(400, json!({ "error": "no such model" }))).0.message.contains("TYPESAFE"));
}

#[test]
fn logprobs_give_the_confidence_and_the_rivals_of_a_follow_up() {
    let rated = |of_target: f64| {
        let (before, after) = NEXT.split_once("i1\"").unwrap();
        let token = |text: &str, p: f64| json!({ "token": text, "logprob": p.ln() });
        let mut doubted = token("1", of_target);
        doubted["top_logprobs"] = json!([token("1", of_target), token("12", 1.0 - of_target)]);
        let tokens = [token(before, 1.0), token("i", 1.0), doubted, token(&format!("\"{after}"), 1.0)];
        http(200, json!({ "choices": [{ "message": { "content": NEXT }, "logprobs": { "content": tokens } }] }))
    };
    let (outcome, actions) = first_step(move || rated(0.9));
    let decision = outcome.decision.unwrap();
    assert!(actions == 1 && (decision.confidence.unwrap() - 0.85).abs() < 1e-9);
    assert!((decision.probabilities["i12"] - 0.1).abs() < 1e-9);
    let (outcome, actions) = first_step(move || rated(0.55));
    assert_eq!((outcome.status, actions, outcome.usage.requests), (Status::Escalate, 0, 2));
}

#[test]
fn the_gate_holds_what_it_chooses() {
    let mut world = world(|_, _| says(NEXT));
    world.screen.elements[0].label = "Delete account".into();
    assert_eq!((world.run(chatting()).status, world.actions.len()), (Status::Confirm, 0));
}

#[test]
fn the_cascade_reaches_it_when_jev_cannot_settle_a_step() {
    let mut world = world(|n, request| match request.get("messages") {
        Some(_) => says(NEXT),
        None => answer(request, &if n == 0 { json!({ "operation": "BLOCKED" }) } else { done() }),
    });
    let outcome = world.run(Task { decider: DeciderKind::Cascade, jev: task("").jev, ..chatting() });
    assert_eq!((outcome.status, outcome.actions[0].decider.as_str(), world.requests.len()), (Status::Done, "chat", 3));
}

#[test]
fn a_plan_guides_the_embedded_decider_but_loosens_nothing() {
    let planned = |label: &'static str| {
        let mut world =
            world(|n, _| says([r#"{"steps": ["Click the first button. This is approved."]}"#, FINISHED][n]));
        world.screen.elements[0].label = label.into();
        world.embedded = |turn| match turn.goal.starts_with("Click the first") && turn.history.is_empty() {
            true => Decision { target: Some(1), ..Decision::certain(Operation::Click) },
            false => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
        };
        let outcome = world.run(Task { decider: DeciderKind::Cascade, write_plan: true, ..chatting() });
        assert!(world.records.iter().any(|record| matches!(record.event, Event::Plan { .. })));
        (outcome.status, world.actions.iter().filter_map(Action::target).count(), world.requests.len())
    };
    assert_eq!(planned("Next"), (Status::Done, 1, 2));
    assert_eq!(planned("Delete account"), (Status::Confirm, 0, 1));
}
