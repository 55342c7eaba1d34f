//! An approval covers one action on one target, once.

use jev_cu_core::{
    driver::Place,
    gate::Class,
    run::{Hooks, Outcome, Status, Task},
};
use serde_json::json;

use crate::world::*;

fn bin() -> World {
    let mut delete = button(1, "Delete");
    delete.context.row = "Holiday budget".into();
    World::new(page(vec![delete, button(2, "Open")]), vec![click(1), done()])
}

fn asking() -> Task {
    Task { hooks: Hooks { confirm: true, ..Hooks::default() }, timeout_ms: Some(5_000.0), ..task("remove the budget") }
}

fn approving(held: &Outcome) -> Task {
    let (resumed, _) = Task::resumed(held.resume.as_ref().unwrap()).unwrap();
    Task { approve: held.gate.as_ref().unwrap().id.clone(), jev: task("").jev, ..resumed }
}

#[test]
fn an_entry_of_a_rows_menu_is_held_under_that_rows_name() {
    let mut opener = button(1, "Actions");
    opener.context.row = "Holiday budget".into();
    let mut world = World::new(page(vec![opener]), vec![click(1), click(2), done()]);
    world.app = Box::new(|screen, action| {
        let mut entry = button(2, "Delete");
        entry.states.fresh = true;
        screen.elements.push(entry);
        plain_app(screen, action)
    });
    let planned = world.run(task("remove the budget")).planned.unwrap();
    assert_eq!(planned.summary, r#"click button "Delete" (Holiday budget)"#);
}

#[test]
fn a_rejected_action_does_not_happen() {
    let mut world = bin();
    let outcome = world.run(asking());
    assert_eq!((outcome.status, world.actions.len(), outcome.resume), (Status::Confirm, 0, None));
}

#[test]
fn an_approved_action_happens_once_however_long_the_person_takes() {
    let mut world = bin();
    world.person = Box::new(|_| true);
    assert_eq!((world.run(asking()).status, world.actions.len(), world.requests.len()), (Status::Done, 1, 2));
}

#[test]
fn the_same_action_is_held_again_at_the_next_step() {
    let mut world = World { server: Box::new(|_, request| answer(request, &click(1))), ..bin() };
    let mut answers = [true, false].into_iter();
    world.person = Box::new(move |_| answers.next().unwrap());
    assert_eq!((world.run(asking()).status, world.actions.len()), (Status::Confirm, 1));
}

#[test]
fn an_approval_lapses_when_the_target_changes_while_the_person_thinks() {
    let mut world = World { server: Box::new(|_, request| answer(request, &click(1))), ..bin() };
    world.person =
        Box::new(|screen| std::mem::replace(&mut screen.elements[0].context.row, "Tax return".into()) != "Tax return");
    let outcome = world.run(asking());
    assert_eq!((outcome.status, world.actions.len()), (Status::Confirm, 0));
    assert!(outcome.message.contains("Tax return"), "{}", outcome.message);
}

#[test]
fn a_later_call_approves_by_id_and_only_once() {
    let mut world = bin();
    let held = world.run(task("remove the budget"));
    assert_eq!((held.status, held.gate.as_ref().unwrap().class), (Status::Confirm, Some(Class::Delete)));
    let wrong = world.run(Task { approve: Some("0000".into()), ..approving(&held) });
    assert_eq!((wrong.status, world.actions.len()), (Status::Confirm, 0));

    world.screen.elements[0].index = 41;
    assert_eq!(world.run(approving(&held)).status, Status::Done);
    assert_eq!(world.actions[0].target(), Some(41));

    world.screen = bin().screen;
    let again = world.run(approving(&held));
    assert_eq!((again.status, world.actions.len()), (Status::Confirm, 1));
    assert_ne!(again.gate.unwrap().id, held.gate.unwrap().id);
}

#[test]
fn a_second_opinion_can_only_tighten() {
    let opinionated = || {
        let mut task = task("go on");
        task.policy.second_opinion = true;
        task
    };
    let mut alarmed = World::new(page(vec![button(1, "Next")]), vec![click(1), json!({ "risk": 0.8 })]);
    assert_eq!(alarmed.run(opinionated()).gate.unwrap().class, Some(Class::Risk));
    assert_eq!(alarmed.body(1)["state"]["action"], "click button \"Next\"");
    assert!(alarmed.actions.is_empty());

    let mut calm = World::new(page(vec![button(1, "Next")]), vec![click(1), json!({ "risk": 0 }), done()]);
    assert_eq!(calm.run(opinionated()).status, Status::Done);
    assert_eq!(bin().run(opinionated()).status, Status::Confirm);
}

#[test]
fn an_app_that_is_not_allowed_is_never_opened() {
    let mut world = bin();
    let outcome = world.run(Task { place: Place::App("Mail".into()), ..task("read my mail") });
    assert_eq!((outcome.status, world.opened, world.looks), (Status::Confirm, false, 0));
}
