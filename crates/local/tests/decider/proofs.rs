//! Steps that could end in done with nothing to show for the goal.

use jev_cu_core::{role::Role, screen::Element};

use crate::{
    intents::{holding, page, to},
    shelves::posted,
    stage::*,
    tables::site,
};

/// The run abstains, and has made none of these moves.
#[track_caller]
pub fn stops_without(mut stage: Stage, goal: &str, unwanted: &str) {
    let moves = stage.run(goal);
    assert!(moves.ends_with("abstain") && !moves.contains(unwanted), "{goal}: {moves}");
}

fn under(section: &str, element: Element) -> Element {
    with(element, |el| el.context.section = section.into())
}

#[test]
fn a_filter_ticks_no_box_that_saves_at_once() {
    stops_without(posted("Books", vec![checkbox("Read", false)]), "Show only the read books", "click Read");
}

#[test]
fn a_search_form_changes_no_record() {
    let list = || site("Cases", vec![field("Name"), select("Priority", &["Any", "P1"]), submit("Search")]);
    stops_without(list(), "Change the priority of the case \"Scan\" to P1", "select");
    stops_without(list(), "Create a case named \"Scan\"", "type");
}

#[test]
fn a_field_with_no_name_takes_nothing_for_want_of_another() {
    stops_without(site("Bug 3", vec![under("Tags", field(""))]), "Assign this bug to omar", "type");
}

#[test]
fn a_sentence_about_this_record_gives_it_no_new_title() {
    let form = posted("Edit book", vec![holding("Title", "Emma"), submit("Save")]);
    stops_without(form, "This should be book 3 of the Tidewater series", "type");
}

#[test]
fn taking_a_record_from_its_holder_does_not_delete_the_holder() {
    let shelf = site("Holiday", vec![button("Delete this shelf")]);
    stops_without(shelf, "Remove this book from the Holiday shelf", "Delete");
}

#[test]
fn looking_at_something_begins_no_new_record() {
    let home = site("Home", vec![to("mailboxes/new", "Add mailbox")]);
    stops_without(home, "Bring up the mailboxes and aliases of garage.example", "Add");
}

#[test]
fn a_value_that_an_actions_form_comes_with_is_still_sent() {
    let form =
        || posted("Move topic", vec![under("Move topic", select("Forum", &["Flowers", "Herbs"])), submit("Yes")]);
    expect(form, &[("Move this topic to Flowers", "click Yes; done")]);
}

#[test]
fn text_that_only_narrows_a_list_is_no_choice() {
    let picker = with(field("Templates"), |el| el.role = Role::Combobox);
    let moves = site("Hosts", vec![picker]).run("Show only the Linux hosts");
    assert!(moves.ends_with("abstain"), "{moves}");
}

#[test]
fn a_page_that_lacks_the_goals_name_is_not_the_one_asked_for() {
    let log = || (1..8).map(|id| to(&format!("entry/{id}"), "Entry")).collect();
    let mut domain =
        site("florist.example", vec![to("log", "Log")]).on("click Log", page("log", "Log", "bakery.example", log));
    let moves = domain.run("Open the log without filters for florist.example");
    assert!(moves.ends_with("abstain"), "{moves}");
}

#[test]
fn a_forms_update_opens_no_editor() {
    let profile = site("User profile", vec![with(submit("Update"), |el| el.form = Some(2))]);
    stops_without(profile, "Set the theme in my profile to Dark", "Update");
}

#[test]
fn a_column_is_not_the_table_of_its_name() {
    let heading = with(to("trees?sort=district", "district"), |el| el.states.heading = true);
    let moves =
        site("Trees", vec![to("trees?facet=district#facets", "district"), heading]).run("Open the districts table");
    assert!(moves.ends_with("abstain"), "{moves}");
}

#[test]
fn a_new_name_goes_into_no_search_box() {
    let search = with(field("Keywords"), |el| el.role = Role::Searchbox);
    stops_without(
        site("Issues", vec![search, submit("Search")]),
        "Rename the keyword performance to \"speed\"",
        "=speed",
    );
}
