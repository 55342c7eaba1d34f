//! Every run ends: by its steps, its time, a cycle, a target that stays stale, or a cancellation.

use jev_cu_core::{
    decision::{Decision, Operation},
    driver::Acted,
    run::{DeciderKind, Run, Status, Task},
    trace::Event,
};

use crate::world::*;

fn endless() -> World {
    World::new(page(vec![button(1, "More")]), vec![click(1)])
}

#[test]
fn steps_are_counted_across_a_resume() {
    let mut world = endless();
    let first = world.run(Task { max_steps: 3, ..task("see all") });
    assert_eq!((first.status, first.steps), (Status::MaxSteps, 3));
    let second = world.run(Task { max_steps: 5, resume: first.resume, ..task("see all") });
    assert_eq!((second.steps, second.actions.len(), second.usage.requests, world.actions.len()), (5, 5, 5, 5));
}

#[test]
fn time_runs_out_in_the_middle_of_a_request() {
    let mut world = endless();
    let outcome = world.run(Task { timeout_ms: Some(180.0), ..task("see all") });
    assert_eq!((outcome.status, outcome.elapsed_ms, outcome.steps), (Status::Stop, 180.0, 1));
    assert!(outcome.resume.is_some());
}

#[test]
fn cycles_of_one_two_and_three_steps_are_seen() {
    for length in 1..=3 {
        let mut world = World::new(page((0..3).map(|index| button(index, &format!("Tab {index}"))).collect()), vec![]);
        world.server = Box::new(move |n, request| answer(request, &click(n as u32 % length)));
        world.app = Box::new(|screen, action| {
            screen.text = format!("Showing {:?}", action.target());
            Acted::Done { reshaped: false }
        });
        let outcome = world.run(task("find it"));
        assert!(outcome.message.contains("in circles"), "{}", outcome.message);
        assert!(outcome.steps <= 2 * length + 1, "{} steps", outcome.steps);
    }
}

#[test]
fn a_stale_decision_is_made_again_and_costs_no_step() {
    let mut world = World::new(page(vec![button(1, "More")]), vec![click(1), click(1), done()]);
    let mut stale = true;
    world.app = Box::new(move |screen, action| match std::mem::take(&mut stale) {
        true => Acted::Stale { reason: "it moved".into() },
        false => plain_app(screen, action),
    });
    let outcome = world.run(task("see more"));
    assert_eq!((outcome.status, outcome.steps, outcome.actions.len()), (Status::Done, 1, 1));
    assert!(outcome.actions[0].page_changed);
}

#[test]
fn a_target_that_stays_covered_ends_the_run() {
    let mut world = World { app: Box::new(|_, _| Acted::Stale { reason: "a banner covers it".into() }), ..endless() };
    let outcome = world.run(task("see more"));
    assert_eq!((outcome.status, outcome.steps), (Status::Escalate, 0));
    assert!(outcome.message.contains("a banner covers it"));
}

#[test]
fn a_look_whose_target_stays_covered_is_only_a_dead_end() {
    let mut world = World::new(page(vec![button(1, "Attic"), button(2, "Cellar")]), vec![]);
    world.app = Box::new(|screen, action| match action.target() {
        Some(1) => Acted::Stale { reason: "a banner covers it".into() },
        _ => plain_app(screen, action),
    });
    world.embedded = |turn| {
        let look = |target| Decision { target: Some(target), looks_only: true, ..Decision::certain(Operation::Click) };
        match turn.history.len() {
            0 => look(1),
            1 => look(2),
            _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
        }
    };
    let outcome = world.run(Task { decider: DeciderKind::Local, ..task("find the wine") });
    let refusals: Vec<_> = outcome.actions.iter().map(|past| past.refused.as_deref()).collect();
    assert_eq!((outcome.status, refusals), (Status::Done, vec![Some("a banner covers it"), None]));
}

#[test]
fn a_cancelled_run_closes_its_trace_and_owns_up_to_an_action_under_way() {
    for (at, under_way) in [(50.0, false), (115.0, true)] {
        let mut world = World { cancel_at: Some(at), ..endless() };
        let outcome = world.run(task("see all"));
        assert_eq!((outcome.status, outcome.message.contains("may or may not")), (Status::Stop, under_way));
        assert!(matches!(world.records.last().unwrap().event, Event::Finish { .. }));
    }
}

#[test]
fn a_stepwise_run_pauses_before_each_action_off_the_clock() {
    let mut world = World::new(page(vec![button(1, "More")]), vec![click(1), click(1), done()]);
    let outcome = world.run(Task { stepwise: true, timeout_ms: Some(1_000.0), ..task("see more") });
    assert_eq!((outcome.status, world.pauses), (Status::Done, 2));
}

#[test]
fn a_dry_run_decides_once_and_does_nothing() {
    let mut world = endless();
    let outcome = world.run(Task { dry_run: true, ..task("see more") });
    assert_eq!(
        (outcome.status, outcome.planned.unwrap().target_index, world.actions.len()),
        (Status::DryRun, Some(1), 0)
    );
}

#[test]
fn input_past_a_limit_is_refused_before_any_effect() {
    let refusal = |task: Task| Run::new(task, Box::new(Embedded(endless().embedded)), START).err().unwrap().0;
    assert!(refusal(task(&"あ".repeat(8_001))).contains("8,000"));
    assert!(refusal(Task { max_steps: 1_001, ..task("go") }).contains("1,000"));
    assert!(refusal(Task { resume: Some("jev1.abc".into()), ..task("go") }).contains("resume value"));
    assert!(task(&"あ".repeat(8_000)).check().is_ok());
}
