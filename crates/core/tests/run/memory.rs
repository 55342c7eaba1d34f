//! A goal that was done once is repeated with no model, and never for another goal or record.

use std::collections::HashMap;

use jev_cu_core::{
    action::Action,
    driver::{Acted, Place},
    evidence::{Message, MessageKind},
    gate::Class,
    run::{Outcome, Status, Task},
    screen::{Element, Screen},
};
use serde_json::{Value, json};

use crate::world::*;

const GOAL: &str = "Move order \"A-1041\" to \"Leeds\"";

fn orders(numbers: &[&str]) -> Screen {
    let edit = |(index, number): (u32, &&str)| {
        let mut edit = button(index, "Edit");
        edit.context.row = format!("Order {number} Ada Example Open");
        edit
    };
    page((1..).zip(numbers).map(edit).chain([field(8, "Depot"), button(9, "Save")]).collect())
}

fn steps() -> Vec<Value> {
    vec![click(1), json!({ "operation": "TYPE_TEXT", "type_text_target": "i8", "value_for_i8": "v1" }), click(9)]
}

fn depot(screen: Screen, memory: HashMap<String, String>, steps: Vec<Value>) -> World {
    let mut world = World { memory, server: by_history(steps), ..World::new(screen, vec![]) };
    world.app = Box::new(|screen, action| {
        if action.target() == Some(9) {
            screen.text += "\nStored";
            screen.messages = vec![Message { kind: MessageKind::Success, text: "Stored".into() }];
            return Acted::Done { reshaped: false };
        }
        plain_app(screen, action)
    });
    world
}

fn remembering(goal: &str) -> Task {
    Task { memory: Some("memory".into()), ..task(goal) }
}

fn learnt() -> HashMap<String, String> {
    let mut world = depot(orders(&["A-1041", "A-1042"]), HashMap::new(), steps());
    assert_eq!((world.run(remembering(GOAL)).status, world.memory.len()), (Status::Done, 1));
    world.memory
}

/// The model gives up whenever it is asked.
fn alone(screen: Screen, memory: HashMap<String, String>, task: Task) -> (Outcome, World) {
    let mut world = depot(screen, memory, vec![json!({ "operation": "BLOCKED" }); 9]);
    (world.run(task), world)
}

fn targets(world: &World) -> Vec<u32> {
    world.actions.iter().filter_map(Action::target).collect()
}

#[test]
fn new_values_are_replayed_with_no_request_though_a_field_has_moved() {
    let mut screen = orders(&["A-1041", "A-1042"]);
    screen.elements.rotate_right(2);
    screen.elements[0].context.section = "Delivery".into();
    let (outcome, world) = alone(screen, learnt(), remembering("Move order \"A-1042\" to \"York\""));
    assert_eq!((outcome.status, targets(&world), world.requests.len()), (Status::Done, vec![2, 8, 9], 0));
    assert_eq!(world.screen.elements[0].value, "York");
}

#[test]
fn a_renamed_button_is_mended_once() {
    let renamed = || {
        let mut screen = orders(&["A-1041", "A-1042"]);
        screen.elements[3] = Element { label: "Apply".into(), ..button(9, "") };
        screen
    };
    let mut world = depot(renamed(), learnt(), steps());
    assert_eq!((world.run(remembering(GOAL)).status, world.requests.len()), (Status::Done, 2));
    let (outcome, world) = alone(renamed(), world.memory, remembering(GOAL));
    assert_eq!((outcome.status, world.requests.len()), (Status::Done, 0));
}

#[test]
fn a_missing_record_is_never_taken_for_its_neighbour() {
    for left in [&["A-1042"][..], &["A-10410", "A-1041-B"]] {
        let (outcome, world) = alone(orders(left), learnt(), remembering(GOAL));
        assert_eq!((outcome.status, targets(&world)), (Status::Escalate, vec![]), "{left:?}");
    }
}

#[test]
fn a_goal_that_differs_in_a_verb_a_negation_a_record_or_its_page_is_a_miss() {
    let elsewhere = Task { place: Place::Url("https://shop.test/archive".into()), ..remembering(GOAL) };
    let goals = [
        "Copy order \"A-1041\" to \"Leeds\"",
        "Don't move order \"A-1041\" to \"Leeds\"",
        "Move order A-1042 to \"Leeds\"",
    ];
    for task in goals.map(remembering).into_iter().chain([elsewhere]) {
        assert_eq!(targets(&alone(orders(&["A-1041", "A-1042"]), learnt(), task).1), [0; 0]);
    }
}

#[test]
fn a_changed_value_that_no_step_shows_is_a_miss() {
    let mut world = depot(orders(&["A-1041"]), HashMap::new(), vec![click(9)]);
    world.screen.elements.remove(1);
    world.run(remembering("Store it for \"Monday week\""));
    assert_eq!(world.memory.len(), 1);
    assert_eq!(targets(&alone(orders(&["A-1041"]), world.memory, remembering("Store it for \"Friday\"")).1), [0; 0]);
}

#[test]
fn the_first_record_is_not_repeated_once_another_is_first() {
    let mut world = depot(orders(&["A-1041", "A-1042"]), HashMap::new(), vec![click(1), click(9)]);
    world.run(remembering("Store the first order"));
    let again = |numbers| alone(orders(numbers), world.memory.clone(), remembering("Store the first order")).0.status;
    assert_eq!([again(&["A-1041", "A-1042"]), again(&["A-1040", "A-1041"])], [Status::Done, Status::Escalate]);
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let (key, whole) = learnt().into_iter().next().unwrap();
    let cuts = (0..whole.len()).step_by(61).map(|cut| whole[..cut].to_owned());
    for damaged in cuts.chain([whole.replace("\"format\":1", "\"format\":2"), "[]".into()]) {
        let (outcome, world) = alone(orders(&["A-1041"]), [(key.clone(), damaged)].into(), remembering(GOAL));
        assert_eq!((outcome.status, world.requests.len()), (Status::Escalate, 1));
    }
}

#[test]
fn done_on_the_deciders_word_alone_is_not_kept() {
    let mut world = depot(orders(&["A-1041"]), HashMap::new(), vec![click(1)]);
    assert_eq!((world.run(remembering("Look at the order")).status, world.memory.len()), (Status::Done, 0));
}

#[test]
fn an_entry_holds_no_secret_and_no_approval() {
    let screen = || page(vec![field(8, "Code"), button(9, "Delete all")]);
    let secret = || Task { secrets: [("code".into(), "plum Kettle".into())].into(), ..remembering("Wipe it") };
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i8", "value_for_i8": "v0" });
    let mut world = depot(screen(), HashMap::new(), vec![typing, click(9)]);
    let mut allowed = secret();
    allowed.policy.allow.push(Class::Delete);
    world.run(allowed);
    assert!(world.memory.len() == 1 && world.memory.values().all(|entry| !entry.contains("Kettle")));
    let (outcome, world) = alone(screen(), world.memory, secret());
    assert_eq!((outcome.status, targets(&world)), (Status::Confirm, vec![8]));
}
