//! A whole form is set from one request, and the next request can go out early without changing any decision.

use jev_cu_core::{
    action::Action,
    decision::{Decision, Operation, TextChoice, Turn},
    driver::Acted,
    role::Role,
    run::{Outcome, Status, Task},
    screen::{Ability, Element, Screen, SelectOption},
};
use serde_json::{Value, json};

use crate::world::*;

fn list(index: u32, label: &str, options: [&str; 2]) -> Element {
    let option =
        |(at, label): (usize, &str)| SelectOption { label: label.into(), selected: at == 0, ..SelectOption::default() };
    let (value, options) = (options[0].into(), options.into_iter().enumerate().map(option).collect());
    Element { role: Role::Combobox, abilities: vec![Ability::Select], value, options, ..button(index, label) }
}

fn checkbox(index: u32, label: &str) -> Element {
    let mut checkbox = Element { role: Role::Checkbox, ..button(index, label) };
    checkbox.states.checked = Some(false);
    checkbox
}

/// Controls keep what they are set to, and take the focus.
fn form_app(screen: &mut Screen, action: &Action) -> Acted {
    screen.focus = action.target();
    let target = screen.elements.iter_mut().find(|element| Some(element.index) == action.target()).unwrap();
    match (action, target.states.checked) {
        (Action::Click { .. }, Some(checked)) => target.states.checked = Some(!checked),
        (Action::Select { option, .. }, _) => {
            target.options.iter_mut().zip(0..).for_each(|(it, at)| it.selected = at == *option);
            target.value = target.options[*option as usize].label.clone();
        }
        _ => return plain_app(screen, action),
    }
    Acted::Done { reshaped: false }
}

fn hotel_form(first_answer: Value) -> World {
    let controls = vec![
        field(1, "Town"),
        list(2, "Guests", ["1", "2"]),
        checkbox(3, "Garden"),
        checkbox(4, "Pets"),
        button(5, "Find"),
    ];
    let mut world = World { app: Box::new(form_app), ..World::new(page(controls), vec![]) };
    world.server = Box::new(move |_, request| {
        let picks = match request["state"]["recent_actions"].as_array().unwrap().last() {
            None => first_answer.clone(),
            Some(last) if last["action"] == "Find" => done(),
            Some(_) => click(5),
        };
        answer(request, &picks)
    });
    world
}

fn whole_form() -> Value {
    json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0", "select_for_i2": "i2o1", "checked_for_i3": "on" })
}

fn targets(world: &World) -> Vec<u32> {
    world.actions.iter().filter_map(Action::target).collect()
}

#[test]
fn one_answer_sets_fields_lists_and_boxes() {
    let mut world = hotel_form(whole_form());
    let outcome = world.run(task("Find \"Leeds\""));
    assert_eq!((outcome.status, targets(&world), world.requests.len()), (Status::Done, vec![1, 2, 3, 5], 3));
    assert_eq!(world.body(0)["questions"]["checked_for_i4"]["criteria"], json!({ "on": null, "none": null }));
    assert_eq!(world.body(1)["state"]["recent_actions"].as_array().unwrap().len(), 3);
}

#[test]
fn boxes_that_are_all_right_pool_their_probability() {
    let split = json!({ "choice": "i3", "confidence": 0.3, "probabilities": { "i3": 0.48, "i4": 0.47, "i5": 0.05 } });
    let mut world = hotel_form(
        json!({ "operation": "CLICK", "click_target": split, "checked_for_i3": "on", "checked_for_i4": "on" }),
    );
    world.run(task("Find"));
    assert_eq!((targets(&world), world.requests.len()), (vec![3, 4, 5], 3));
}

#[test]
fn a_list_whose_options_changed_meanwhile_is_left_alone() {
    let mut world = hotel_form(
        json!({ "operation": "CLICK", "click_target": "i3", "checked_for_i3": "on", "select_for_i2": "i2o1" }),
    );
    world.app = Box::new(|screen, action| {
        screen.elements[1].options[1].label = "9".into();
        form_app(screen, action)
    });
    world.run(task("Find"));
    assert_eq!(targets(&world), [3, 5]);
}

#[test]
fn each_further_control_goes_through_the_gate() {
    let mut world = hotel_form(whole_form());
    world.screen.elements[1].options[1].label = "Delete everything".into();
    world.run(task("Find \"Leeds\""));
    assert!(!targets(&world).contains(&2));
}

fn draft(turn: &Turn, boxed: u32) -> Decision {
    let aimed = |operation, target| Decision { target: Some(target), ..Decision::certain(operation) };
    match turn.history.len() {
        0 => Decision { text: Some(TextChoice::Literal("Leeds".into())), ..aimed(Operation::TypeText, 1) },
        1 => Decision { option: Some(1), ..aimed(Operation::Select, 2) },
        2 => aimed(Operation::Click, boxed),
        _ => aimed(Operation::Click, 5),
    }
}

/// Runs with asking ahead and without, checks that the actions are the same, and gives the first outcome and the
/// time that it saved.
fn compare(embedded: fn(&Turn) -> Decision, app: fn(&mut Screen, &Action) -> Acted) -> (Outcome, f64) {
    let [(ahead, with), (plain, without)] = [true, false].map(|ask_ahead| {
        let mut world = World { embedded, app: Box::new(app), ..hotel_form(whole_form()) };
        (world.run(Task { ask_ahead: Some(ask_ahead), ..task("Find \"Leeds\"") }), world)
    });
    assert_eq!((ahead.status, &with.actions), (Status::Done, &without.actions));
    assert_eq!((ahead.usage.requests as usize, plain.usage.asked_ahead), (with.requests.len(), 0));
    let saved = plain.elapsed_ms - ahead.elapsed_ms;
    (ahead, saved)
}

#[test]
fn a_right_guess_saves_a_round_trip() {
    let (outcome, saved) = compare(|turn| draft(turn, 3), form_app);
    assert_eq!((outcome.usage.asked_ahead, outcome.usage.wasted, saved), (1, 0, LATENCY_MS));
}

#[test]
fn a_wrong_draft_or_prediction_only_wastes_a_request() {
    let surprising = |screen: &mut Screen, action: &Action| {
        screen.text += "!";
        form_app(screen, action)
    };
    for (outcome, saved) in [compare(|turn| draft(turn, 4), form_app), compare(|turn| draft(turn, 3), surprising)] {
        assert_eq!((outcome.usage.wasted, saved), (1, 0.0));
    }
}

#[test]
fn the_screen_after_picking_a_suggestion_is_asked_about_early() {
    let run = |ask_ahead| {
        let city = Element { role: Role::Combobox, form: Some(1), ..field(1, "City") };
        let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
        let mut world = World::new(page(vec![city, button(2, "Go")]), vec![]);
        world.server = by_history(vec![typing, click(3), click(2)]);
        world.embedded = |_| Decision { target: Some(3), ..Decision::certain(Operation::Click) };
        world.app = Box::new(|screen, action| {
            screen.focus = Some(1);
            if action.target() == Some(3) {
                screen.elements[0].value = screen.elements.remove(2).label;
                return Acted::Done { reshaped: false };
            }
            if action.target() == Some(1) {
                screen.elements.push(Element { role: Role::Option, ..button(3, "Leeds, England") });
                screen.elements[2].states.fresh = true;
            }
            plain_app(screen, action)
        });
        (world.run(Task { ask_ahead: Some(ask_ahead), ..task("Find \"Leeds\"") }), world.actions)
    };
    let ((ahead, with), (plain, without)) = (run(true), run(false));
    assert_eq!((ahead.status, with), (Status::Done, without));
    assert_eq!((ahead.usage.wasted, plain.elapsed_ms - ahead.elapsed_ms), (0, LATENCY_MS));
}
