//! Staying with the record that a goal names: its own pages, its own card and its own form.

use jev_cu_core::{
    decision::Operation,
    screen::{Element, Screen},
};

use crate::{
    intents::{holding, page, to},
    proofs::stops_without,
    shelves::posted,
    stage::*,
    tables::{row, site},
};

fn bed(links: Vec<Element>) -> Stage {
    let mut stage = site("Herb bed", links);
    stage.screen.place = "https://example.test/beds/7".into();
    stage
}

#[test]
fn a_field_is_looked_for_on_the_records_further_pages() {
    let sections = || vec![to("beds/7/settings/watering", "Watering"), to("beds/8/settings/watering", "Watering")];
    let form = || vec![holding("Watering interval", "3"), submit("Save")];
    let stage = || {
        bed(vec![to("beds/7/settings", "Settings")])
            .on("click Settings", page("beds/7/settings", "Herb bed | Settings", "", sections))
            .on("click Watering", page("beds/7/settings/watering", "Herb bed | Watering", "", form))
    };
    let steps = "click Settings; click Watering; type Watering interval=5; click Save; done";
    expect(stage, &[("Set the watering interval of this bed to 5", steps)]);
}

#[test]
fn a_link_with_a_forms_token_is_not_followed_on_a_guess() {
    let stage = bed(vec![to("beds/7/take?csrf_token=f00d", "Gardener on duty")]);
    stops_without(stage, "Set the gardener of this bed to Omar", "Gardener on duty");
}

#[test]
fn the_form_of_another_record_is_left_alone() {
    let form = || vec![holding("Title", "Mend the gate"), holding("Colour", "Red"), submit("Save")];
    let list = site("Tasks", row(1, &[("Title", "Water the ferns")], [to("tasks/2/edit", "Edit")]))
        .on("click Edit (Water the ferns)", page("tasks/2/edit", "Edit task", "", form));
    stops_without(list, "Change the colour of the task \"Water the ferns\" to Blue", "type");
}

#[test]
fn each_card_of_a_board_is_a_record() {
    let titles = ["Mend the gate", "Water the ferns", "Sweep the yard"];
    let card = |(title, id): (&str, u32)| {
        let controls = [to(&format!("tasks/{id}"), title), to(&format!("tasks/{id}/edit"), "Edit")];
        controls.map(|it| with(in_row(title, it), |el| el.table_row = Some(1)))
    };
    let form = |screen: &mut Screen| {
        page("tasks/2/edit", "Edit task", "", || {
            vec![holding("Title", "Water the ferns"), field("Colour"), submit("Save")]
        })(screen)
    };
    let board =
        || site("Tasks", titles.into_iter().zip(1..).flat_map(card).collect()).on("click Edit (Water the ferns)", form);
    let steps = "click Edit (Water the ferns); type Colour=Blue; click Save; done";
    expect(board, &[("Change the colour of the task \"Water the ferns\" to Blue", steps)]);
}

#[test]
fn a_button_for_another_sort_of_group_makes_no_user_group() {
    let groups = site("Groups", vec![to("shelves/new", "Add shelf group"), to("teams", "User groups")]);
    stops_without(groups, "Create a user group called Weekend", "Add shelf group");
}

#[test]
fn nothing_is_changed_once_the_search_has_left_its_record() {
    let own = || vec![to("settings", "Settings")];
    let settings = || vec![button("Archive")];
    let list = site("Beds", row(1, &[("Name", "Herb bed")], [to("beds/7", "Herb bed")]))
        .on("click Herb bed (Herb bed)", page("beds/7", "Herb bed", "", own));
    let mut stage = list;
    let entering = stage.decide("Archive the bed \"Herb bed\"");
    assert_eq!(stage.carry_out(&entering), ["click Herb bed (Herb bed)"]);
    // A link of the record's page leads to the site's own settings.
    let mut leaving = stage.history[0].clone();
    (leaving.step, leaving.place) = (2, stage.screen.place.clone());
    leaving.target = Some(stage.screen.elements[0].identity());
    stage.history.push(leaving);
    page("settings", "Settings", "", settings)(&mut stage.screen);
    let moves = stage.run("Archive the bed \"Herb bed\"");
    assert!(moves.ends_with("abstain") && !moves.contains("Archive"), "{moves}");
}

#[test]
fn a_verb_for_a_part_of_the_record_is_not_the_verb_for_the_record() {
    stops_without(bed(vec![button("Enable bed lighting")]), "Enable this bed", "lighting");
}

#[test]
fn a_blank_form_for_something_new_takes_no_value_of_the_record() {
    let coded = |label: &str| with(field(label), |el| el.hints.code = format!("NewReminder-{label}"));
    let ticket = || posted("Ticket 7", vec![coded("Subject"), coded("Due"), submit("Save")]);
    stops_without(ticket(), "Change the subject to \"Lamp flickers\"", "type");
    stops_without(ticket(), "Make this ticket due on 2030-03-15", "type");
    let steps = "type Subject=Call back; click Save; done";
    expect(ticket, &[("Set the subject of the new reminder to \"Call back\"", steps)]);
}

#[test]
fn a_filter_is_not_set_in_a_form_that_creates() {
    let quick =
        posted("Tickets", vec![field("Subject"), select("Queue", &["General", "Facilities"]), submit("Create")]);
    stops_without(quick, "Show only the tickets in the Facilities queue", "Create");
}

#[test]
fn a_records_editor_may_be_one_of_its_pages() {
    let form = || vec![holding("Soil", "Clay"), submit("Save")];
    let stage = || {
        bed(vec![to("beds/7/history", "History"), to("beds/7/modify", "Basics")])
            .on("click Basics", page("beds/7/modify", "Herb bed | Basics", "", form))
    };
    expect(stage, &[("Set the soil of this bed to Loam", "click Basics; type Soil=Loam; click Save; done")]);
}

#[test]
fn a_word_of_a_fields_name_is_not_replaced_by_another() {
    let form = posted("Add user", vec![field("Office name"), submit("Save")]);
    stops_without(form, "Create a user with the user name npark", "Save");
}

#[test]
fn a_state_is_not_typed_into_a_field_that_has_the_records_noun() {
    let form = posted("Edit organisation", vec![field("Date of creation of the organisation"), submit("Save")]);
    stops_without(form, "Make this organisation a prospect", "type");
}

#[test]
fn a_write_in_the_background_does_not_save_a_new_name() {
    let editor = |screen: &mut Screen| add(screen, [holding("Name", "Herb bed")]);
    let mut stage = bed(vec![button("Rename")]).on("click Rename", editor);
    stage.screen.report.watched = true;
    let goal = "Rename this bed to Mint";
    for step in ["click Rename", "type Name=Mint"] {
        let decision = stage.decide(goal);
        assert_eq!(stage.carry_out(&decision), [step]);
    }
    let layout = serde_json::json!({"method": "PUT", "url": "https://example.test/layout", "status": 204});
    stage.history[1].evidence.writes.push(serde_json::from_value(layout).expect("a write"));
    assert_ne!(stage.decide(goal).operation, Some(Operation::Done));
}
