use jev_cu_core::{role::Role, screen::Ability};

use crate::stage::*;

fn orders() -> Stage {
    let rows = ["Lena Park 12 items $80", "Lena Ortiz 3 items $210", "Omar Diaz 7 items $45"];
    let buttons = rows.into_iter().flat_map(|row| ["View", "Edit", "Delete"].map(|label| in_row(row, button(label))));
    Stage::new("Orders", buttons).on("click Edit (Omar Diaz 7 items $45)", |screen| {
        screen.elements.retain(|el| el.label == "View");
        add(screen, (0..3).map(|_| control(Role::Image, "")).chain([field("Quantity"), submit("Save")]));
    })
}

#[test]
fn namesakes_are_told_apart_by_their_row() {
    expect(
        orders,
        &[
            ("Delete Lena Ortiz's order", "click Delete (Lena Ortiz 3 items $210); done"),
            ("Remove the order of Omar Diaz", "click Delete (Omar Diaz 7 items $45); done"),
            ("Open Lena Park", "click View (Lena Park 12 items $80); done"),
            ("For Lena Park, click Edit", "click Edit (Lena Park 12 items $80); done"),
            ("Find Lena Park and delete her order", "click Delete (Lena Park 12 items $80); done"),
            ("Lena Parkの注文を削除して", "click Delete (Lena Park 12 items $80); done"),
            (
                "Change Omar Diaz's quantity to 9",
                "click Edit (Omar Diaz 7 items $45); type Quantity=9; click Save; done",
            ),
        ],
    );
}

#[test]
fn a_row_that_is_missing_or_not_unique_is_never_guessed() {
    expect(
        orders,
        &[
            ("Delete Lena's order", "abstain"),
            ("Delete Maria Diaz's order", "abstain"),
            ("Delete the order", "abstain"),
            ("Delete the overdue order", "abstain"),
            ("Refund Omar Diaz's order", "click Edit (Omar Diaz 7 items $45); abstain"),
            ("Delete the fourth order", "abstain"),
        ],
    );
}

#[test]
fn a_row_is_found_by_its_place_or_by_a_measure() {
    expect(
        orders,
        &[
            ("Click the second Edit button", "click Edit (Lena Ortiz 3 items $210); done"),
            ("Delete the last order", "click Delete (Omar Diaz 7 items $45); done"),
            ("Open the most expensive order", "click View (Lena Ortiz 3 items $210); done"),
            ("Open the order with the most items", "click View (Lena Park 12 items $80); done"),
            (
                "Delete all of Lena's orders",
                "click Delete (Lena Park 12 items $80); click Delete (Lena Ortiz 3 items $210); done",
            ),
        ],
    );
}

#[test]
fn a_name_may_hold_the_words_of_the_grammar() {
    let names = ["Terms and Conditions", "Save and close", "Save", "In review", "No", "First steps", "Back to top"];
    expect(
        || Stage::new("", names.map(button)),
        &[
            ("Open Terms and Conditions", "click Terms and Conditions; done"),
            ("click save and close", "click Save and close; done"),
            ("Click In review, then No", "click In review; click No; done"),
            ("Open first steps", "click First steps; done"),
            ("Click Save twice", "click Save; click Save; done"),
        ],
    );
}

#[test]
fn a_sibling_or_an_opposite_is_not_taken_for_what_was_asked() {
    let names = ["March statement", "Sales report", "Cancel subscription", "Don't allow"];
    expect(
        || Stage::new("Your documents", names.map(link)),
        &[
            ("Open my March statement", "click March statement; done"),
            ("Open my april statement", "abstain"),
            ("Open the marketing report", "abstain"),
            ("Open my subscription", "abstain"),
            ("Click Allow", "abstain"),
        ],
    );
}

#[test]
fn an_icon_is_known_by_its_code() {
    let icon = |code: &'static str| with(control(Role::Item, ""), |el| el.hints.code = code.into());
    let mut stage = Stage::new("", [icon("icon icon-pencil"), icon("btn trashIcon")]);
    assert_eq!(stage.decide("Click the delete icon").target, Some(2));
}

#[test]
fn tabs_and_sections_are_searched_by_harmless_steps() {
    let tab = |label, selected| with(control(Role::Tab, label), |el| el.states.selected = selected);
    let settings = || {
        Stage::new("", [tab("General", true), tab("Privacy", false), tab("Sound", false), button("Reset")])
            .on("click Sound", |screen| add(screen, [with(button("Advanced"), |el| el.states.expanded = Some(false))]))
            .on("click Advanced", |screen| add(screen, [checkbox("Mono audio", false)]))
    };
    expect(
        settings,
        &[
            ("Tick Mono audio", "click Privacy; click Sound; click Advanced; click Mono audio; done"),
            ("Under Sound tick Mono audio", "click Sound; click Advanced; click Mono audio; done"),
            ("Tick Subtitles", "click Privacy; click Sound; click Advanced; abstain"),
        ],
    );
}

#[test]
fn a_path_of_menus_is_followed() {
    let parent = |label| {
        with(control(Role::Menuitem, label), |el| {
            (el.states.popup, el.abilities) = (true, vec![Ability::Click, Ability::Hover])
        })
    };
    let menus = || {
        Stage::new("", [parent("File"), parent("View")])
            .on("hover View", move |screen| add(screen, [parent("Layout")]))
            .on("hover Layout", |screen| add(screen, [control(Role::Menuitem, "Two pages")]))
    };
    expect(
        menus,
        &[
            ("Choose View > Layout > Two pages", "hover View; hover Layout; click Two pages; done"),
            ("Open Two pages in the View menu", "hover View; hover Layout; click Two pages; done"),
        ],
    );
}

#[test]
fn further_pages_are_searched() {
    let people = || {
        Stage::new("", [in_row("Sales", link("Ana")), in_row("Legal", link("Bo")), link("Next")]).on(
            "click Next",
            |screen| {
                add(screen, [in_row("Legal", link("Cy")), in_row("Sales", link("Di"))]);
                screen.elements.drain(..3);
            },
        )
    };
    expect(
        people,
        &[
            ("Open Di", "click Next; click Di (Sales); done"),
            ("Open the third result", "click Next; click Cy (Legal); done"),
            ("Open Ed", "click Next; abstain"),
        ],
    );
}

#[test]
fn a_command_need_not_repeat_the_noun_for_its_records() {
    expect(
        || Stage::new("", [link("Finished"), button("Clear finished")]),
        &[("Clear the finished jobs", "click Clear finished; done")],
    );
}
