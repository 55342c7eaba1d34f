//! Rows, and the forms and pages that lead from them. Most of these cases guard against a "done" that is too early.

use jev_cu_core::{role::Role, screen::Screen};

use crate::stage::*;

fn replace(screen: &mut Screen, elements: impl IntoIterator<Item = jev_cu_core::screen::Element>) {
    let old = screen.elements.len();
    add(screen, elements);
    screen.elements.drain(..old);
}

fn parcels() -> Stage {
    let rows = [("Garden hose", "#71 Ida Moen"), ("Hose reel", "#72 Raul Sanz")]
        .into_iter()
        .flat_map(|(name, rest)| [in_row(rest, link(name)), in_row(&format!("{name} {rest}"), button("Delete"))]);
    let search = with(field("Search orders"), |el| el.role = Role::Searchbox);
    Stage::new("", [search, button("New order")].into_iter().chain(rows))
}

#[test]
fn a_record_is_found_by_any_word_of_its_row() {
    expect(
        parcels,
        &[
            ("Open order 72", "click Hose reel (#72 Raul Sanz); done"),
            ("Open Ida's order", "click Garden hose (#71 Ida Moen); done"),
            ("Delete the reel order", "click Delete (Hose reel #72 Raul Sanz); done"),
            ("Open the order about tulips", "abstain"),
            ("Delete the hose order", "abstain"),
            ("Set the status of order 99 to Sent", "abstain"),
        ],
    );
}

#[test]
fn an_empty_list_has_no_first_member() {
    expect(
        || Stage::new("Nothing found.", ["Home", "Offers", "Help"].map(link)),
        &[("Open the first result", "abstain")],
    );
}

#[test]
fn a_limit_fits_only_a_control_for_that_side() {
    let number = |label| with(field(label), |el| el.hints.input = "number".into());
    expect(
        || Stage::new("Bikes", [number("Min price"), number("Max price"), submit("Search")]),
        &[
            ("Find bikes under $300", "type Max price=300; click Search; done"),
            ("Find bikes between 100 and 300", "type Min price=100; type Max price=300; click Search; done"),
        ],
    );
    expect(
        || Stage::new("Bikes", [checkbox("Over 300", false), submit("Search")]),
        &[("Find bikes under 300", "abstain"), ("Find bikes over 300", "click Over 300; click Search; done")],
    );
}

#[test]
fn a_wizard_is_followed_to_its_last_button() {
    let stage = || {
        Stage::new("Step 1 of 2", [field("Name"), submit("Continue")]).on("click Continue", |screen| {
            screen.text = "Step 2 of 2".into();
            replace(screen, [submit("Finish")]);
        })
    };
    expect(stage, &[(r#"Register as "Ida""#, "type Name=Ida; click Continue; click Finish; done")]);
}

#[test]
fn changes_left_on_another_tab_are_not_done() {
    let stage = || {
        let tab = control(Role::Tab, "Sound");
        Stage::new("", [tab, checkbox("Large text", false), submit("Save")])
            .on("click Sound", |screen| replace(screen, [checkbox("Chimes", false), submit("Save")]))
    };
    expect(
        stage,
        &[
            ("Turn on chimes", "click Sound; click Chimes; click Save; done"),
            ("Turn on large text and chimes", "click Large text; click Sound; click Chimes; click Save; abstain"),
            ("Turn on sound", "click Sound; abstain"),
        ],
    );
}

#[test]
fn a_search_never_goes_into_an_email_field() {
    let email = || with(field("Your email"), |el| el.hints.input = "email".into());
    expect(|| Stage::new("", [email(), submit("Sign up")]), &[(r#"Search for "owls""#, "abstain")]);
}
