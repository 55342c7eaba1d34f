//! What a request about a page offers.

use jev_cu_core::{
    action::{Action, Direction},
    role::Role,
    run::{Status, Task},
    screen::{Ability, Element, Scroll, SelectOption},
};
use serde_json::{Value, json};

use crate::world::*;

fn link(index: u32, label: &str, path: &str) -> Element {
    let mut link = Element { role: Role::Link, ..button(index, label) };
    link.hints.href = format!("https://shop.test/{path}");
    link
}

fn request(elements: Vec<Element>, task: Task) -> Value {
    let mut world = World::new(page(elements), vec![done()]);
    world.run(task);
    world.body(0)
}

fn options(request: &Value, question: &str) -> Vec<String> {
    request["questions"][question]["criteria"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn only_what_the_screen_supports_is_offered() {
    let request = request(vec![button(1, "Go")], task("go"));
    assert_eq!(options(&request, "operation"), ["CLICK", "PRESS_KEY", "WAIT", "DONE", "BLOCKED"]);
    assert_eq!(options(&request, "click_target"), ["i1", "none"]);
    assert!(request["questions"].get("type_text_target").is_none());
}

#[test]
fn namesakes_are_told_apart_and_twins_merged() {
    let mut edit = button(1, "Edit");
    edit.context.row = "Priya · B-12".into();
    let elements = vec![edit, button(2, "Edit"), button(3, "Edit"), link(4, "Help", "help"), link(5, "Help", "help")];
    let offered = &request(elements, task("edit"))["questions"]["click_target"]["criteria"];
    let expected = json!({
        "i1": "button Edit · Priya - B-12", "i2": "button Edit · 1 of 2", "i3": "button Edit · 2 of 2",
        "i4": "link Help", "none": null,
    });
    assert_eq!(*offered, expected);
}

#[test]
fn links_to_one_place_pool_their_probability() {
    let split = json!({ "choice": "i1", "confidence": 0.3, "probabilities": { "i1": 0.49, "i2": 0.48, "i3": 0.03 } });
    for (second, steps) in [("lamp", 1), ("desk", 0)] {
        let elements = vec![link(1, "Lamp", "lamp"), link(2, "Photo", second), link(3, "Help", "help")];
        let mut world =
            World::new(page(elements), vec![json!({ "operation": "CLICK", "click_target": split }), done()]);
        assert_eq!(world.run(task("open the lamp")).steps, steps);
    }
}

#[test]
fn a_small_server_gets_few_options_with_the_likely_ones_among_them() {
    let mut elements: Vec<Element> = (0..500).map(|n| link(n, &format!("Entry {n}"), &n.to_string())).collect();
    elements[400].label = "Violet turnip".into();
    let options_of = |n: usize| SelectOption { label: format!("Country {n}"), ..SelectOption::default() };
    let options_list = (0..300).map(options_of).collect();
    elements.push(Element { abilities: vec![Ability::Select], options: options_list, ..button(600, "Home") });
    let mut task = task("open violet turnips for country 277");
    task.jev.max_options = 26;
    let request = request(elements, task);
    assert!(
        request["questions"]
            .as_object()
            .unwrap()
            .values()
            .all(|q| q["criteria"].as_object().is_none_or(|c| c.len() <= 26))
    );
    assert!(options(&request, "click_target").contains(&"i400".to_owned()));
    assert!(options(&request, "select_target").contains(&"i600o277".to_owned()));
}

#[test]
fn a_scroll_goes_to_an_area_that_can_move() {
    let list = Element {
        abilities: vec![Ability::Scroll],
        scroll: Scroll { down: true, ..Scroll::default() },
        ..button(7, "Stops")
    };
    let mut world = World::new(page(vec![list]), vec![json!({ "operation": "SCROLL_DOWN", "risk": 0.9 }), done()]);
    assert_eq!(world.run(task("find my stop")).status, Status::Done);
    assert_eq!(world.actions, [Action::Scroll { target: Some(7), direction: Direction::Down }]);
}

#[test]
fn a_shown_request_is_the_one_that_would_be_sent_and_is_not_sent() {
    let mut world = World::new(page(vec![button(1, "Go")]), vec![done()]);
    let shown = world.run(Task { dry_run: true, show_request: true, ..task("go") }).request.unwrap();
    assert!(world.requests.is_empty());
    world.run(task("go"));
    assert_eq!(shown, json!({ "url": "https://api.typesafe.ai/v1/systemone", "body": world.body(0) }));
}
