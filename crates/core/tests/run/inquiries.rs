//! A goal that only may be a question is carried out by a model as any other goal is.

use jev_cu_core::run::Status;
use serde_json::json;

use crate::world::*;

#[test]
fn the_steps_are_the_models_own_and_an_answer_is_not_required() {
    for goal in ["Find out where my parcel is", "Check which tables are free", "Look up the status of my order"] {
        let mut world = World::new(page(vec![field(1, "Search"), button(2, "Track")]), vec![click(2), done()]);
        let outcome = world.run(task(goal));
        assert_eq!((outcome.status, world.actions.len(), outcome.answer), (Status::Done, 1, None), "{goal}");
    }
}

#[test]
fn the_answer_is_added_if_the_last_page_shows_it() {
    for last in [done(), json!({ "operation": "BLOCKED" })] {
        let mut world = World::new(page(vec![button(2, "Track")]), vec![click(2), last]);
        world.screen.text = "Carrier: Swift Post".into();
        let outcome = world.run(task("Find out the carrier"));
        let answer = outcome.answer.map(|answer| answer.text);
        assert_eq!((outcome.status, world.actions.len(), answer.as_deref()), (Status::Done, 1, Some("Swift Post")));
    }
}
