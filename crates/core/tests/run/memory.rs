//! A goal that was done once is repeated with no model, and never for another goal or record.

use std::collections::HashMap;

use jev_cu_core::{
    action::Action,
    decision::{Decision, Operation, TextChoice, Turn},
    driver::{Acted, Place},
    evidence::{Message, MessageKind, Write},
    gate::Class,
    role::Role,
    run::{DeciderKind, Outcome, Status, Task},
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
    vec![click(1), typing(8, 1), click(9)]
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
    let mut world = depot(screen(), HashMap::new(), vec![typing(8, 0), click(9)]);
    let mut allowed = secret();
    allowed.policy.allow.push(Class::Delete);
    world.run(allowed);
    assert!(world.memory.len() == 1 && world.memory.values().all(|entry| !entry.contains("Kettle")));
    let (outcome, world) = alone(screen(), world.memory, secret());
    assert_eq!((outcome.status, targets(&world)), (Status::Confirm, vec![8]));
}

fn typing(index: u32, value: u32) -> Value {
    json!({ "operation": "TYPE_TEXT", "type_text_target": format!("i{index}"), format!("value_for_i{index}"): format!("v{value}") })
}

fn with_values(goal: &str, values: &[(&str, &str)]) -> Task {
    Task { values: values.iter().map(|&(name, text)| (name.into(), text.into())).collect(), ..remembering(goal) }
}

fn learn(screen: Screen, steps: Vec<Value>, task: Task) -> HashMap<String, String> {
    let mut world = depot(screen, HashMap::new(), steps);
    assert_eq!((world.run(task).status, world.memory.len()), (Status::Done, 1));
    world.memory
}

#[test]
fn a_record_that_only_a_heading_named_must_be_the_new_one() {
    let issue = |heading: &str| {
        let mut close = button(9, "Close");
        close.context.section = heading.into();
        page(vec![close])
    };
    let memory = learn(issue("Add dark mode"), vec![click(9)], remembering("Close the \"dark mode\" issue"));
    let on = |heading| targets(&alone(issue(heading), memory.clone(), remembering("Close the \"footer\" issue")).1);
    assert_eq!([on("Add dark mode"), on("Fix the footer")], [vec![], vec![9]]);
}

#[test]
fn values_that_were_equal_and_now_differ_are_a_miss() {
    let form = || page(vec![field(7, "Billing"), field(8, "Delivery"), button(9, "Save")]);
    let cities = |billing, delivery| with_values("Store them", &[("billing", billing), ("delivery", delivery)]);
    let memory = learn(form(), vec![typing(7, 0), typing(8, 0), click(9)], cities("Leeds", "Leeds"));
    let with = |task| targets(&alone(form(), memory.clone(), task).1);
    assert_eq!([with(cities("York", "Leeds")), with(cities("York", "York"))], [vec![], vec![7, 8, 9]]);
}

#[test]
fn a_value_that_the_recorded_record_already_had_is_not_skipped_for_another_record() {
    let screen = || orders(&["A-1041", "A-1042"]);
    let memory = learn(screen(), vec![click(1), click(9)], remembering(GOAL));
    assert_eq!(targets(&alone(screen(), memory, remembering("Move order \"A-1042\" to \"Leeds\"")).1), [0; 0]);
}

#[test]
fn a_new_value_is_not_put_into_a_longer_value_or_a_number() {
    let books = || {
        page(vec![button(1, "Dune Messiah 2.50"), button(2, "Emma Messiah 3.50"), field(8, "Note"), button(9, "Save")])
    };
    let noting = |note| remembering(&format!("Give \"Dune Messiah\" the note \"{note}\""));
    for (old, new) in [("Dune", "Emma"), ("2", "3")] {
        let memory = learn(books(), vec![click(1), typing(8, 1), click(9)], noting(old));
        assert_eq!(targets(&alone(books(), memory, noting(new)).1), [1, 8, 9], "{old}");
    }
}

#[test]
fn a_value_that_was_added_to_a_fields_own_text_is_not_kept() {
    let kept = |embedded: fn(&Turn) -> Decision| {
        let mut world = World { embedded, ..depot(orders(&[]), HashMap::new(), vec![]) };
        let outcome = world.run(Task { decider: DeciderKind::Local, ..remembering("Note \"Ring\" and \"Wait\"") });
        assert_eq!(outcome.status, Status::Done);
        world.memory.len()
    };
    fn saving(text: &str, turn: &Turn) -> Decision {
        let on = |operation, target| Decision { target: Some(target), ..Decision::certain(operation) };
        match turn.history.len() {
            0 => Decision { text: Some(TextChoice::Literal(text.into())), ..on(Operation::TypeText, 8) },
            1 => on(Operation::Click, 9),
            _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
        }
    }
    assert_eq!([kept(|turn| saving("Side gate. Ring", turn)), kept(|turn| saving("Ring, Wait", turn))], [0, 1]);
}

#[test]
fn a_search_for_a_missing_record_does_not_pass_for_choosing_it() {
    let mut screen = orders(&["A-1042"]);
    screen.elements.push(button(5, "Search"));
    let mut world = depot(screen, learnt(), vec![click(5), json!({ "operation": "BLOCKED" })]);
    assert_eq!((world.run(remembering(GOAL)).status, targets(&world)), (Status::Escalate, vec![5]));
}

#[test]
fn fields_that_were_filled_in_one_step_are_again_and_the_replay_goes_on_after_them() {
    let form = || page(vec![field(6, "Street"), field(7, "Town"), field(8, "Zone"), button(9, "Save")]);
    let address = |[street, town, zone]: [&str; 3]| {
        with_values("Store it", &[("street", street), ("town", town), ("zone", zone)])
    };
    let mut all = typing(6, 0);
    (all["value_for_i7"], all["value_for_i8"]) = (json!("v1"), json!("v2"));
    let memory = learn(form(), vec![all.clone(), all.clone(), all, click(9)], address(["Elm Row", "Leeds", "North"]));
    let (outcome, world) = alone(form(), memory.clone(), address(["Ash Way", "York", "East"]));
    assert_eq!((outcome.status, outcome.steps, targets(&world)), (Status::Done, 2, vec![6, 7, 8, 9]));

    let mut moved = form();
    moved.elements.swap(1, 2);
    let (outcome, world) = alone(moved, memory, address(["Ash Way", "York", "East"]));
    assert_eq!((outcome.status, targets(&world)), (Status::Done, vec![6, 7, 8, 9]));
    assert_eq!(world.screen.elements[1].value, "East");
}

#[test]
fn a_decider_that_takes_over_is_not_done_without_the_write_that_was_recorded() {
    let picker = |label: &str, memory, steps| {
        let mut world = depot(page(vec![button(1, "Labels"), button(2, label)]), memory, steps);
        world.screen.report.watched = true;
        world.app = Box::new(|screen, action| {
            if action.target() == Some(2) {
                screen.report.writes = vec![Write { method: "POST".into(), status: Some(200), ..Write::default() }];
            }
            plain_app(screen, action)
        });
        world
    };
    let mut first = picker("bug", HashMap::new(), vec![click(1), click(2)]);
    assert_eq!((first.run(remembering("Pick \"bug\"")).status, first.memory.len()), (Status::Done, 1));
    let outcome = picker("bug", first.memory, vec![]).run(remembering("Pick \"urgent\""));
    assert!(outcome.status == Status::Escalate && outcome.message.contains("saved something"), "{}", outcome.message);
}

#[test]
fn a_choice_that_is_not_offered_may_be_searched_for_but_not_typed_elsewhere() {
    let form = || {
        let search = Element { role: Role::Searchbox, ..field(7, "Search") };
        page(vec![button(1, "Greta"), search, field(8, "Notes"), button(9, "Save")])
    };
    let memory = learn(form(), vec![click(1), click(9)], remembering("Give it to \"Greta\""));
    let mut world = depot(form(), memory.clone(), vec![typing(7, 0), typing(8, 0), click(9)]);
    let outcome = world.run(remembering("Give it to \"Nobody\""));
    assert_eq!((outcome.status, targets(&world)), (Status::Escalate, vec![7]), "{}", outcome.message);
    assert!(outcome.message.contains("does not offer") && world.memory == memory);
}
