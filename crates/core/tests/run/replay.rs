//! Traces, and repeating a run from one.

use jev_cu_core::{
    decision::{Decision, Operation, TextChoice},
    replay::Replay,
    role::Role,
    run::{DeciderKind, Outcome, Status, Task},
    screen::{Element, Screen},
    trace,
};
use serde_json::json;

use crate::world::*;

fn directory(first_index: u32, people: [&str; 2]) -> Screen {
    let edit = |at: u32| {
        let mut edit = button(first_index + at, "Edit");
        edit.context.row = format!("{} Engineering second floor", people[at as usize]);
        edit
    };
    page(vec![edit(0), edit(1), field(first_index + 2, "Desk"), button(first_index + 3, "Save")])
}

fn recorded() -> String {
    let type_desk = json!({ "operation": "TYPE_TEXT", "type_text_target": "i3", "value_for_i3": "v0" });
    let mut world =
        World::new(directory(1, ["Ada Brennan", "Priya Raman"]), vec![click(2), type_desk, click(4), done()]);
    let values = [("desk".into(), "C-42".into()), ("who".into(), "Priya Raman".into())].into();
    assert_eq!(world.run(Task { values, ..task("move her desk") }).status, Status::Done);
    world.trace()
}

fn replay_in(world: &mut World, trace: &str, values: &[(&str, &str)], mend: bool) -> Outcome {
    let values = values.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    let (task, _) = Replay::task(&trace::parse(trace).unwrap(), &values, mend).unwrap();
    let outcome = world.run(Task { dry_run: false, decider: DeciderKind::Local, ..task });
    assert!(world.requests.is_empty());
    outcome
}

fn reordered() -> World {
    World::new(directory(20, ["Priya Raman", "Ada Brennan"]), vec![])
}

fn targets(world: &World) -> Vec<u32> {
    world.actions.iter().filter_map(|action| action.target()).collect()
}

#[test]
fn targets_are_found_by_role_name_and_context() {
    let mut world = reordered();
    assert_eq!(replay_in(&mut world, &recorded(), &[], false).status, Status::Done);
    assert_eq!(targets(&world), [20, 22, 23]);
}

#[test]
fn new_values_change_what_is_typed_and_which_row_is_meant() {
    let mut world = reordered();
    assert_eq!(
        replay_in(&mut world, &recorded(), &[("Desk", "A-1"), ("who", "Ada Brennan")], false).status,
        Status::Done
    );
    assert_eq!((targets(&world)[0], world.screen.elements[2].value.as_str()), (21, "A-1"));
    let misspelt = [("dsek".into(), "A-1".into())].into();
    assert!(Replay::task(&trace::parse(&recorded()).unwrap(), &misspelt, false).err().unwrap().0.contains("desk, who"));
}

#[test]
fn a_namesake_in_another_row_is_drift() {
    let mut world = World::new(directory(1, ["Ada Brennan", "Omar Said"]), vec![]);
    world.screen.elements.remove(0);
    let outcome = replay_in(&mut world, &recorded(), &[], false);
    assert_eq!((outcome.status, targets(&world).len()), (Status::Escalate, 0));
    assert!(outcome.message.contains("step 1"), "{}", outcome.message);
}

#[test]
fn a_decider_mends_the_drifted_step_and_the_replay_goes_on() {
    let mut world = reordered();
    world.screen.elements[0] = Element { label: "Change".into(), ..world.screen.elements[0].clone() };
    world.embedded = |_| Decision {
        operation: Some(Operation::Click),
        target: Some(20),
        confidence: Some(0.9),
        risk: Some(0.0),
        done: Some(0.0),
        ..Decision::default()
    };
    let outcome = replay_in(&mut world, &recorded(), &[], true);
    let moves = outcome.actions.iter().filter(|past| past.kind != Operation::Wait);
    assert_eq!(moves.map(|past| past.decider.as_str()).collect::<Vec<_>>(), ["local", "replay", "replay"]);
    assert_eq!(outcome.status, Status::Done);
}

#[test]
fn a_page_that_does_not_end_as_it_did_is_not_done() {
    let mut world = World { app: Box::new(|_, _| jev_cu_core::driver::Acted::Done { reshaped: false }), ..reordered() };
    assert_eq!(replay_in(&mut world, &recorded(), &[], false).status, Status::Escalate);
}

#[test]
fn every_step_is_gated_again() {
    let mut world = World::new(page(vec![button(1, "Delete account")]), vec![click(1), done()]);
    let mut allowed = task("leave");
    allowed.policy.allow.push(jev_cu_core::gate::Class::Delete);
    assert_eq!(world.run(allowed).status, Status::Done);
    let mut fresh = World::new(page(vec![button(1, "Delete account")]), vec![]);
    assert_eq!((replay_in(&mut fresh, &world.trace(), &[], false).status, fresh.actions.len()), (Status::Confirm, 0));
}

#[test]
fn a_trace_cut_off_anywhere_opens_and_never_replays_to_done() {
    let whole = recorded();
    let after_first_action = whole.find("\"event\":\"action\"").map(|at| at + whole[at..].find('\n').unwrap()).unwrap();
    for cut in (after_first_action..whole.len() - 1).step_by(97).filter(|&cut| whole.is_char_boundary(cut)) {
        assert_eq!(replay_in(&mut reordered(), &whole[..cut], &[], false).status, Status::Escalate, "cut at {cut}");
    }
}

#[test]
fn a_trace_reads_the_same_however_it_was_saved() {
    let clean = recorded();
    let records = trace::parse(&clean).unwrap();
    assert_eq!(trace::parse(&format!("\u{feff}\r\n{}", clean.replace('\n', "\r\n\r\n"))).unwrap(), records);
    assert!(trace::parse(&clean.replace("\"format\":1", "\"format\":2")).unwrap_err().0.contains("Upgrade"));
    assert!(trace::parse(&clean.replacen("\"event\":\"action\"", "\"event\"", 1)).unwrap_err().0.contains("Line 3"));
    assert!(trace::parse("goal,url\n").unwrap_err().0.contains("not a jev-cu trace"));
}

#[test]
fn a_row_may_change_its_price_but_not_its_identifier_or_name() {
    let one_row = |role, row: &str| {
        let mut open = Element { role, ..button(1, "Open") };
        open.context.row = row.into();
        page(vec![open])
    };
    for (goal, then, now, is_same) in [
        ("Open order A-1041", "Order A-1041 Ada Example Open", "Order A-1042 Ada Example Open", false),
        ("Open order A-1041", "Order A-1041 Ada Example Open", "Order A-1041 Ada Example Shipped", true),
        ("Open Ada Brennan", "Ada Brennan Engineering", "Ada Brennan-Said Engineering", false),
        ("Open Ada Brennan", "Ada Brennan Engineering", "Ada Brennan Jr Engineering", false),
        ("Open it", "Invoice 17 for the garden $20 3 hours ago", "Invoice 17 for the garden $25 2 days ago", true),
        ("Open it", "Invoice for the garden 17", "Invoice for the garden 18", false),
    ] {
        for role in [Role::Button, Role::Link] {
            let mut first = World::new(one_row(role, then), vec![click(1), done()]);
            first.run(task(goal));
            let mut second = World::new(one_row(role, now), vec![]);
            replay_in(&mut second, &first.trace(), &[], false);
            assert_eq!(targets(&second).len(), usize::from(is_same), "{then} / {now}");
        }
    }
}

#[test]
fn a_value_that_was_reformatted_keeps_its_name() {
    let form = || World::new(page(vec![field(1, "Day")]), vec![]);
    let mut first = form();
    first.embedded = |turn| match turn.history {
        [] => Decision {
            target: Some(1),
            text: Some(TextChoice::Literal("14.03.2031".into())),
            ..Decision::certain(Operation::TypeText)
        },
        _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
    };
    let values = [("when".into(), "14 March 2031".into()), ("until".into(), "1 May 2031".into())].into();
    first.run(Task { values, decider: DeciderKind::Local, ..task("enter the dates") });
    let mut second = form();
    replay_in(&mut second, &first.trace(), &[("when", "2 June 2031")], false);
    assert_eq!(second.screen.elements[0].value, "02.06.2031");
    let untraceable = [("until".into(), "9 May 2031".into())].into();
    assert!(
        Replay::task(&trace::parse(&first.trace()).unwrap(), &untraceable, false).err().unwrap().0.contains("until")
    );
}

#[test]
fn a_masked_text_is_never_typed() {
    let trace = recorded()
        .replace("\"known\":\"desk\",", "")
        .replace("\"text\":\"C-42\",\"place\"", "\"text\":\"••••••\",\"place\"");
    let mut world = reordered();
    assert!(replay_in(&mut world, &trace, &[], false).message.contains("masked"));
    assert_eq!(world.screen.elements[2].value, "");
}

#[test]
fn a_box_or_a_section_that_is_already_right_is_left_alone_with_no_wait() {
    let form = |is_set: bool| {
        let (mut section, mut tick) = (button(1, "More"), Element { role: Role::Checkbox, ..button(2, "Gift") });
        (section.states.expanded, tick.states.checked) = (Some(is_set), Some(is_set));
        page(vec![section, tick, button(3, "Save")])
    };
    let mut first = World::new(form(false), vec![click(1), click(2), click(3), done()]);
    first.run(task("click More, Gift and Save"));
    let mut second = World::new(form(true), vec![]);
    let outcome = replay_in(&mut second, &first.trace(), &[], false);
    assert_eq!((outcome.status, outcome.actions.len(), targets(&second)), (Status::Done, 1, vec![3]));
}

#[test]
fn looking_around_is_repeated_with_writes_held_and_without_its_dead_ends() {
    let site = || {
        let shelves = Screen { can_go_back: true, ..page(vec![button(1, "Attic"), button(2, "Cellar")]) };
        let mut world = World::new(shelves, vec![]);
        world.app = Box::new(|screen, action| {
            screen.place =
                format!("https://shop.test/{}", action.target().map(|it| it.to_string()).unwrap_or_default());
            plain_app(screen, action)
        });
        world
    };
    let mut first = site();
    first.embedded = |turn| {
        let look = |target| Decision { target: Some(target), looks_only: true, ..Decision::certain(Operation::Click) };
        match turn.history.len() {
            0 => look(1),
            1 => Decision::certain(Operation::GoBack),
            2 => look(2),
            _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
        }
    };
    assert_eq!(first.run(Task { decider: DeciderKind::Local, ..task("find the wine") }).actions.len(), 3);
    let mut second = site();
    let outcome = replay_in(&mut second, &first.trace(), &[], false);
    assert_eq!((outcome.status, outcome.actions.len(), targets(&second)), (Status::Done, 1, vec![2]));
    assert!(outcome.actions[0].looked_only);
}

#[test]
fn a_selected_choice_is_left_alone_only_in_a_list_that_stays_open() {
    let list = |stays_open: bool, selected: bool| {
        let mut choice = button(1, "bug");
        choice.states.selected = selected;
        let mut world = World::new(page(vec![choice, button(2, "Save")]), vec![click(1), click(2), done()]);
        world.app = Box::new(move |screen, action| {
            if action.target() == Some(1) {
                screen.elements[0].states.selected ^= true;
                screen.elements.retain(|element| stays_open || element.index != 1);
                return jev_cu_core::driver::Acted::Done { reshaped: true };
            }
            plain_app(screen, action)
        });
        world
    };
    for (stays_open, clicked) in [(true, vec![2]), (false, vec![1, 2])] {
        let (mut first, mut second) = (list(stays_open, false), list(stays_open, true));
        first.run(task("pick bug and save"));
        assert_eq!(
            (replay_in(&mut second, &first.trace(), &[], false).status, targets(&second)),
            (Status::Done, clicked)
        );
    }
}
