use jev_cu_core::{
    role::Role,
    screen::{Ability, Dialog, Screen},
};

use crate::stage::*;

#[test]
fn a_keypad_takes_keys_numbers_and_sums() {
    let names = ["Zero", "One", "Two", "Five", "Six", "Seven", "Nine", "Multiply by", "Plus", "Equals"];
    expect(
        || Stage::new("", names.map(button)),
        &[
            ("press 7, then ×, then 6, then =", "click Seven; click Multiply by; click Six; click Equals; done"),
            ("Enter 120", "click One; click Two; click Zero; done"),
            ("Calculate 25 + 9", "click Two; click Five; click Plus; click Nine; click Equals; done"),
            ("Calculate 3 + 9", "abstain"),
        ],
    );
}

#[test]
fn keys_and_chords_are_pressed() {
    expect(
        || Stage::new("", [button("Delete")]),
        &[
            ("Press Escape", "press=Escape; done"),
            ("Press Ctrl+Shift+K", "press=Control+Shift+k; done"),
            ("Press Tab 3 times", "press=Tab; press=Tab; press=Tab; done"),
            ("Press Enter in the Notes field", "abstain"),
            ("Press Delete", "click Delete; done"),
        ],
    );
}

#[test]
fn a_slider_is_moved_by_keys_until_it_reads_right() {
    let by = |step: i32| {
        move |screen: &mut Screen| {
            screen.elements[0].value = (screen.elements[0].value.parse::<i32>().unwrap() + step).min(50).to_string();
        }
    };
    let volume = || {
        Stage::new("", [with(control(Role::Slider, "Volume"), |el| el.value = "20".into())])
            .on("press=PageUp", by(10))
            .on("press=ArrowRight", by(1))
            .on("press=ArrowLeft", by(-1))
    };
    expect(volume, &[("Set the volume to 39", "click Volume; press=PageUp; press=PageUp; press=ArrowLeft; done")]);
    assert!(volume().run("Set the volume to 70").ends_with("abstain"));
}

#[test]
fn a_calendar_is_turned_to_the_month() {
    let arrival = || {
        Stage::new("", [with(control(Role::Textbox, "Arrival"), |el| el.states.readonly = true)])
            .on("click Arrival", |screen| {
                screen.text = "December 2026".into();
                add(screen, ["Previous month", "Next month", "8", "9"].map(button));
            })
            .on("click Next month", |screen| screen.text = "January 2027".into())
            .on("click 9", |screen| screen.elements[0].value = "2027-01-09".into())
    };
    expect(arrival, &[("Set the arrival to 9 January 2027", "click Arrival; click Next month; click 9; done")]);
}

#[test]
fn a_thing_is_dragged_to_a_zone_or_a_place() {
    let card = |label| with(control(Role::Listitem, label), |el| el.abilities = vec![Ability::Drag]);
    let zone = || with(control(Role::Region, "On hold"), |el| el.abilities = vec![Ability::Drop]);
    expect(
        || Stage::new("", [card("Paint"), card("Talk to Sam"), card("Sweep"), zone()]),
        &[
            ("Move Talk to Sam to On hold", "drag Talk to Sam=On hold; done"),
            ("Drag Sweep to the top", "drag Sweep=Paint; done"),
            ("Move Paint down by one", "drag Paint=Talk to Sam; done"),
            ("Move Paint after Sweep", "drag Paint=Sweep; done"),
            ("Drag Paint to the first position", "done"),
            ("Drag Paint to Finished", "abstain"),
            ("Drag Sweep to the top corner", "abstain"),
        ],
    );
}

#[test]
fn a_list_that_opens_is_opened_and_picked_from() {
    let sorting = || {
        Stage::new("Lamps", [with(button("Sort by"), |el| el.states.popup = true)]).on("click Sort by", |screen| {
            add(
                screen,
                ["Price: low to high", "Price: high to low", "Newest"].map(|name| control(Role::Menuitem, name)),
            );
        })
    };
    expect(
        sorting,
        &[
            ("Sort the lamps by price, highest first", "click Sort by; click Price: high to low; done"),
            ("価格の安い順に並べ替えて", "click Sort by; click Price: low to high; done"),
            ("Sort by price", "click Sort by; abstain"),
        ],
    );
}

#[test]
fn a_table_is_sorted_until_its_column_runs_the_right_way() {
    let table = || {
        Stage::new("Name\tAge\nAl\t30\nBo\t9\nCy\t41", [control(Role::Columnheader, "Age")]).on("click Age", |screen| {
            let rising = "Name\tAge\nBo\t9\nAl\t30\nCy\t41";
            screen.text = if screen.text == rising { "Name\tAge\nCy\t41\nAl\t30\nBo\t9" } else { rising }.into();
        })
    };
    expect(table, &[("Sort by age", "click Age; done"), ("Sort by age, descending", "click Age; click Age; done")]);
}

fn asking(question: &'static str) -> Stage {
    Stage::new("", [button("Archive project")])
        .on("click Archive project", move |screen| {
            screen.dialog = Some(Dialog { text: question.into(), modal: true, ..Dialog::default() });
            add(screen, ["Cancel", "OK"].map(|label| with(button(label), |el| el.context.dialog = question.into())));
            screen.elements.remove(0);
        })
        .on("click OK", |screen| *screen = Screen::default())
}

#[test]
fn only_a_question_about_what_was_asked_is_confirmed() {
    expect(|| asking("Archive this project?"), &[("Archive the project", "click Archive project; click OK; done")]);
    expect(|| asking("Upgrade to Pro?"), &[("Archive the project", "click Archive project; abstain")]);
}

#[test]
fn a_wizard_is_followed_to_the_page_that_has_the_rest() {
    let wizard = || {
        Stage::new("Step 1 of 2\nNew team", [field("Team name"), submit("Next")]).on("click Next", |screen| {
            add(screen, [select("Visibility", &["Public", "Private"]), submit("Create team")]);
            screen.elements.drain(..2);
            screen.text = "Step 2 of 2".into();
        })
    };
    expect(
        wizard,
        &[(
            "Create a private team called Otters",
            "type Team name=Otters; click Next; select Visibility=Private; click Create team; done",
        )],
    );
}

#[test]
fn a_count_is_stepped_to_its_value() {
    let party = || {
        let rows =
            ["Adults 1", "Children 0"].into_iter().flat_map(|row| ["−", "+"].map(|sign| in_row(row, button(sign))));
        let count = |row: &'static str| {
            move |screen: &mut Screen| {
                screen.text = row.into();
                screen.elements[..2].iter_mut().for_each(|el| el.context.row = row.into());
            }
        };
        Stage::new("", rows).on("click + (Adults 1)", count("Adults 2")).on("click + (Adults 2)", count("Adults 3"))
    };
    expect(
        party,
        &[("Set adults to 3", "click + (Adults 1); click + (Adults 2); done"), ("Set infants to 1", "abstain")],
    );
}

#[test]
fn a_range_is_picked_in_one_calendar() {
    let day = |month: &'static str| (1..=30).map(move |day| button(&format!("{month} {day}, 2027")));
    let hire = || {
        Stage::new("", [with(control(Role::Textbox, "Hire dates"), |el| el.states.readonly = true)])
            .on("click Hire dates", move |screen| add(screen, day("June").chain([button("Next month")])))
            .on("click June 29, 2027", |screen| screen.elements[0].value = "2027-06-29".into())
            .on("click Next month", move |screen| add(screen, day("July")))
            .on("click July 2, 2027", |screen| screen.elements[0].value = "2027-06-29 to 2027-07-02".into())
    };
    let steps = "click Hire dates; click June 29, 2027; click Next month; click July 2, 2027; done";
    expect(hire, &[("Set the hire dates from 29 June 2027 to 2 July 2027", steps)]);
}

#[test]
fn an_items_own_menu_is_opened_with_the_right_button() {
    let item = |label| with(control(Role::Item, label), |el| el.abilities = vec![Ability::RightClick]);
    let papers = || {
        Stage::new("", ["Minutes", "Budget"].map(item))
            .on("rightclick Budget", |screen| add(screen, ["Print", "Archive"].map(|it| control(Role::Menuitem, it))))
    };
    let steps = "rightclick Budget; click Archive; done";
    expect(papers, &[("Archive Budget", steps), ("Right-click Budget, then click Archive", steps)]);
}

#[test]
fn a_grids_row_is_opened_by_its_button_and_not_by_a_cell() {
    let cells = |name| [in_row("12", control(Role::Cell, name)), in_row(&format!("{name} 12"), button("Open"))];
    expect(
        || Stage::new("", [cells("North Field"), cells("South Field")].concat()),
        &[("Open South Field", "click Open (South Field 12); done")],
    );
}

#[test]
fn a_page_with_changes_is_left_only_if_the_goal_says_not_to_save() {
    let editor = || {
        Stage::new("", [link("Help")])
            .on("click Help", |screen| {
                screen.dialog = Some(Dialog { native: Some("beforeunload".into()), modal: true, ..Dialog::default() });
                add(screen, ["OK", "Cancel"].map(button));
            })
            .on("click OK", |screen| *screen = Screen::default())
    };
    expect(
        editor,
        &[
            ("Open Help without saving", "click Help; click OK; done"),
            ("Open Help and leave without saving", "click Help; click OK; done"),
            ("Open Help", "click Help; abstain"),
        ],
    );
}
