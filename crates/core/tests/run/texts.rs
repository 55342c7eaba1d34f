//! Where typed text comes from: values, quotations, secrets and the text model.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jev_cu_core::{
    driver::Acted,
    run::{Status, Task},
    text_model::TextModel,
};
use serde_json::{Value, json};

use crate::world::*;

fn three_fields(picks: Vec<Value>) -> World {
    World::new(page(vec![field(1, "Name"), field(2, "Street"), field(3, "City")]), picks)
}

fn address() -> Task {
    let values = [("a", "Maya"), ("b", "Juniper Lane"), ("c", "Fairview")];
    Task { values: values.map(|(name, text)| (name.into(), text.into())).into(), ..task("fill in my address") }
}

fn all_equally_right() -> Value {
    json!({
        "operation": "TYPE_TEXT", "value_for_i1": "v0", "value_for_i2": "v1", "value_for_i3": "v2",
        "type_text_target": { "choice": "i1", "confidence": 0.09, "probabilities": { "i1": 0.32, "i2": 0.32, "i3": 0.32, "none": 0.04 } },
    })
}

#[test]
fn one_request_fills_every_field_that_has_a_sure_value() {
    let mut world = three_fields(vec![all_equally_right(), done()]);
    let outcome = world.run(address());
    assert_eq!((outcome.status, outcome.steps), (Status::Done, 1));
    assert_eq!(
        world.screen.elements.iter().map(|field| &field.value).collect::<Vec<_>>(),
        ["Maya", "Juniper Lane", "Fairview"]
    );
    let third = json!({ "kind": "type_text", "action": "City", "text": "Fairview", "page_changed": true });
    assert_eq!(world.body(1)["state"]["recent_actions"][2], third);
}

#[test]
fn filling_stops_when_the_page_changes_shape() {
    let mut world = three_fields(vec![all_equally_right(), done()]);
    world.app = Box::new(|_, _| Acted::Done { reshaped: true });
    assert_eq!(world.run(address()).actions.len(), 1);
}

fn with_text_model(content: &'static str) -> (World, Task) {
    let mut world = three_fields(vec![]);
    world.server = Box::new(move |_, request| match request["state"]["recent_actions"].as_array().map(Vec::len) {
        None => http(200, json!({ "choices": [{ "message": { "content": content } }] })),
        Some(0) => answer(request, &json!({ "operation": "TYPE_TEXT", "type_text_target": "i3" })),
        Some(_) => answer(request, &done()),
    });
    (world, Task { text_model: Some(TextModel::default()), ..task("enter the capital of Portugal") })
}

#[test]
fn the_text_model_writes_what_no_value_gives_and_is_not_asked_twice_for_a_stale_step() {
    let (mut world, task) = with_text_model("{\"text\": \"Lisbon\"}");
    let mut stale = true;
    world.app = Box::new(move |screen, action| match std::mem::take(&mut stale) {
        true => Acted::Stale { reason: "it was redrawn".into() },
        false => plain_app(screen, action),
    });
    assert_eq!(world.run(task).status, Status::Done);
    assert_eq!(world.screen.elements[2].value, "Lisbon");
    assert_eq!(world.requests.iter().filter(|(_, request)| request.url.ends_with("/chat/completions")).count(), 1);
}

#[test]
fn a_reply_that_is_not_the_small_object_is_never_typed() {
    for content in ["Sure! Lisbon", "\"Lisbon\"", "{\"text\": 7}", "{\"text\": null}", ""] {
        let (mut world, task) = with_text_model(content);
        let outcome = world.run(task);
        assert_eq!((outcome.status, world.actions.len()), (Status::Escalate, 0), "{content}");
        assert!(outcome.message.contains("\"City\""), "{}", outcome.message);
    }
}

#[test]
fn with_no_text_and_no_text_model_the_field_is_named() {
    let (mut world, task) = with_text_model("");
    assert!(world.run(Task { text_model: None, ..task }).message.starts_with("No text for the field \"City\""));
}

#[test]
fn a_secret_is_typed_and_reaches_no_request_trace_or_outcome() {
    const SECRET: &str = "plum Kettle/4471";
    let mut world =
        three_fields(vec![json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" })]);
    world.app = Box::new(|screen, action| {
        screen.text += &format!("You typed {SECRET}");
        screen.place += "?p=plum+Kettle%2F4471";
        plain_app(screen, action)
    });
    let secrets = [("pin".into(), SECRET.into())].into();
    let outcome = world.run(Task { secrets, max_steps: 2, ..task(&format!("enter \"{SECRET}\"")) });
    assert_eq!(world.screen.elements[0].value, SECRET);
    let resume = BASE64_URL_SAFE_NO_PAD.decode(&outcome.resume.as_ref().unwrap()["jev1.".len()..]).unwrap();
    let bodies: String = world.requests.iter().map(|(_, request)| request.body.as_str()).collect();
    for written in [bodies, world.trace(), json!(outcome).to_string(), String::from_utf8(resume).unwrap()] {
        assert!(written.contains("pin") && !written.contains("Kettle") && !written.contains(KEY), "{written}");
    }
}
