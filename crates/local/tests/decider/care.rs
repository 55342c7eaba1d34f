//! No word of a goal is passed over, and nothing is typed or opened on a guess.

use jev_cu_core::{decision::Operation, role::Role};

use crate::stage::*;

#[test]
fn a_word_that_nothing_accounts_for_stops_the_run() {
    expect(
        || Stage::new("", [field(""), button("Export"), button("Plus"), submit("Submit")]),
        &[
            (r#"Type the code "ab" and submit"#, "type =ab; click Submit; done"),
            (r#"Type "ab" in capital letters and submit"#, "type =ab; abstain"),
            (r#"Type "ab", then submit once the light turns green"#, "type =ab; abstain"),
            ("Click the blue Export button", "abstain"),
            ("Click the button before Export", "abstain"),
            ("Click a button similar to Export", "abstain"),
            ("Click the button below Export", "abstain"),
            ("Click the Export button below", "click Export; done"),
            ("Type what you see and submit", "abstain"),
            ("Wait 5 seconds, then click Export", "abstain"),
            ("Reach 5 by clicking Plus", "abstain"),
        ],
    );
}

#[test]
fn a_reversed_description_does_not_match_its_opposite() {
    expect(
        || Stage::new("", ["A-1 paid, note", "A-2 open"].map(|row| in_row(row, button("Archive")))),
        &[("Archive the order that is not paid", "abstain"), ("Archive the order without a note", "abstain")],
    );
}

#[test]
fn a_page_that_shows_the_goal_in_pieces_accounts_for_none_of_it() {
    expect(
        || Stage::new("Click the blue Export button\nand then click Close", ["Export", "Close"].map(button)),
        &[("Click the blue Export button and then click Close", "abstain")],
    );
}

#[test]
fn a_value_goes_only_into_a_field_that_the_goal_names() {
    let comment = || with(field("Leave a comment"), |el| el.states.multiline = true);
    expect(
        || Stage::new("This issue was opened today", [comment(), submit("Comment")]),
        &[("Assign this issue to tom", "abstain"), ("Change the issue to urgent", "abstain")],
    );
}

#[test]
fn part_of_a_fields_text_is_not_taken_for_all_of_it() {
    let notes = || with(field("Notes"), |el| (el.value, el.states.multiline) = ("one two".into(), true));
    expect(|| Stage::new("", [notes(), field("Answer")]), &[("Type the last word of Notes into Answer", "abstain")]);
}

#[test]
fn a_page_full_of_menus_is_not_opened_one_by_one() {
    let menus = |names: &[&str]| Stage::new("", names.iter().map(|it| with(button(it), |el| el.states.popup = true)));
    assert_eq!(menus(&["One", "Two", "Three", "Four", "Five"]).run("Click Export"), "abstain");
    let look = menus(&["Tools"]).decide("Click Export");
    assert_eq!((look.operation, look.looks_only), (Some(Operation::Click), true));
    let mut tabs = Stage::new("", [control(Role::Tab, "Sound")]);
    assert!(!tabs.decide("Open Sound").looks_only);
}

#[test]
fn a_final_please_is_not_typed() {
    expect(
        || Stage::new("", [field("Name"), submit("Save")]),
        &[
            ("Set the name to Ada please", "type Name=Ada; click Save; done"),
            ("Set the name to Ada without saving", "type Name=Ada; done"),
        ],
    );
}

#[test]
fn a_search_box_takes_no_text_that_is_meant_for_the_page() {
    let search = || with(field("Search the wiki"), |el| el.role = Role::Searchbox);
    expect(|| Stage::new("", [search()]), &[(r#"Replace the text of this page with "Hello""#, "abstain")]);
}

#[test]
fn a_word_before_a_name_is_not_excused_by_the_pages_text() {
    expect(
        || Stage::new("Join the discussion", [button("Settings")]),
        &[("Click the discussion settings", "abstain"), ("Click the settings", "click Settings; done")],
    );
}

#[test]
fn ticking_a_row_does_not_carry_out_a_verb() {
    let posts = || Stage::new("", [in_row("Menu, a draft", checkbox("Select Menu", false)), link("Published")]);
    assert!(!posts().run("Publish the Menu draft").contains("Select"));
    assert_eq!(posts().run("Select Menu"), "click Select Menu (Menu, a draft); done");
}

#[test]
fn a_place_in_a_list_counts_only_the_members_that_are_described() {
    let flights = || {
        let rows = [("Dawn", "1 stop €40"), ("Noon", "direct €90"), ("Dusk", "1 stop €60")];
        Stage::new("", rows.map(|(name, row)| in_row(row, link(name))))
    };
    expect(
        flights,
        &[
            ("Open the cheapest flight", "click Dawn (1 stop €40); done"),
            ("Open the cheapest direct flight", "click Noon (direct €90); done"),
            ("Open the cheapest refundable flight", "abstain"),
            ("Open the first unread result", "abstain"),
        ],
    );
}
