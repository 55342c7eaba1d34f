//! Wishes, remarks and other wordings, which take the steps of the plain order.

use crate::{intents::holding, proofs::stops_without, shelves::posted, sites::nursery, stage::*};

#[track_caller]
fn all_take(stage: impl Fn() -> Stage, steps: &str, goals: &[&str]) {
    expect(stage, &goals.iter().map(|goal| (*goal, steps)).collect::<Vec<_>>());
}

fn customer() -> Stage {
    let fields =
        vec![holding("Name", "Ada King"), holding("City", "Leeds"), checkbox("Newsletter", true), submit("Save")];
    posted("Ada King | Edit customer", fields)
}

#[test]
fn a_wish_for_a_state_is_an_order() {
    all_take(
        nursery,
        "click Stock; click Plants; click Fern (2.00); type Price=3; click Save; done",
        &[
            "Set the price of the plant Fern to 3",
            "I want the price of the plant Fern to be 3",
            "The price of the plant Fern needs to be 3 from now on",
            "The plant Fern should cost 3",
            "Could you reprice the plant Fern at 3, please?",
        ],
    );
}

#[test]
fn a_new_record_may_be_asked_for_in_many_ways() {
    all_take(
        nursery,
        "click Stock; click Plants; click Add; type Name=Silver Ivy; click Save; done",
        &[
            "I need a plant called Silver Ivy",
            "Silver Ivy is a new plant",
            "Register Silver Ivy as a plant",
            "Create a plant and name it Silver Ivy",
        ],
    );
}

#[test]
fn a_remark_says_what_the_orders_pronouns_mean() {
    all_take(
        customer,
        "type City=York; click Save; done",
        &[
            "Ada King has moved, so change her city to York",
            "Ada King has moved to York, so update her city",
            "Change Ada King's city to York, because she has moved",
        ],
    );
}

#[test]
fn a_remark_that_says_more_than_the_order_is_not_dropped() {
    for goal in [
        "Ada King has not moved to York, so update her city",
        "Omar Haddad has moved, so change the city to York",
        "Change the city to York, it should only be changed for Omar Haddad",
    ] {
        stops_without(customer(), goal, "Save");
    }
}

#[test]
fn a_proviso_is_no_remark() {
    for goal in [
        "Once it is confirmed, change the city to York",
        "Assuming she has moved, change the city to York",
        "Change the city to York, as soon as she has moved",
        "Change the city to York, as long as it is not taken",
        "If the city is Hull, change it to York",
    ] {
        let moves = customer().run(goal);
        assert!(!moves.contains("Save"), "{goal}: {moves}");
    }
}

#[test]
fn a_report_of_what_was_done_changes_no_setting() {
    stops_without(customer(), "We stopped the newsletter", "click");
}

#[test]
fn a_quoted_text_is_not_reworded() {
    let steps = "type City=It should be York, because it has moved; click Save; done";
    expect(customer, &[("Set the city to \"It should be York, because it has moved\"", steps)]);
}
