//! A table's own furniture: boxes that filter a column or mark a row, arrows that sort, and its list of actions.

use jev_cu_core::{
    role::Role,
    screen::{Element, Form, Screen},
};

use crate::{
    intents::{page, to},
    proofs::stops_without,
    stage::*,
    tables::{row, site},
};

fn under(column: &str, element: Element) -> Element {
    with(element, |el| el.context.column = column.into())
}

fn pump(name: &str, keeper: &str, id: u32) -> Vec<Element> {
    let links = [under("Name", to(&format!("pumps/{id}"), name)), under("Keeper", to(&format!("people/{id}"), keeper))];
    let tick = with(checkbox(name, false), |el| el.form = None);
    row(id, &[("Name", name), ("Keeper", keeper), ("", "")], links.into_iter().chain([tick]))
}

fn pumps(furniture: Vec<Element>) -> Stage {
    let mut stage = site("Pumps", [furniture, pump("east-well", "omar", 2), pump("west-well", "lena", 3)].concat());
    stage.screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    stage
}

fn filter_row() -> Vec<Element> {
    let filter = |column| with(in_row("Filter", under(column, field(column))), |el| el.table_row = Some(1));
    vec![submit("New pump"), filter("Name"), filter("Keeper"), submit("Submit")]
}

#[test]
fn a_columns_filter_takes_no_value_that_is_to_be_saved() {
    let moves = pumps(filter_row()).run("Create a pump called \"north-well\"");
    assert!(moves.starts_with("click New pump") && !moves.contains("type"), "{moves}");
}

#[test]
fn a_columns_filter_narrows_the_list() {
    let moves = pumps(filter_row()).run("Find the pumps whose keeper is Lena");
    assert!(moves.starts_with("type Keeper (Filter)=Lena"), "{moves}");
}

#[test]
fn a_rows_link_to_another_record_is_no_filter() {
    let person = page("people/3", "lena", "", || vec![link("Home")]);
    let moves =
        pumps(Vec::new()).on("click lena (west-well lena )", person).run("Show only the pumps with keeper lena");
    assert!(moves.ends_with("abstain"), "{moves}");
}

#[test]
fn an_empty_box_at_a_rows_end_says_nothing_about_its_record() {
    stops_without(pumps(Vec::new()), "Disable west-well", "done");
}

#[test]
fn a_drawn_list_of_actions_is_used_for_the_ticked_row() {
    let actions = with(control(Role::Combobox, ""), |el| {
        (el.value, el.hints.entries) = ("Choose an action".into(), "Choose an action\nEnable\nDisable".into());
        (el.states.popup, el.states.expanded, el.form) = (true, Some(false), Some(1));
    });
    let open = |screen: &mut Screen| add(screen, ["Enable", "Disable"].map(|label| control(Role::Option, label)));
    let shut = |screen: &mut Screen| screen.elements.retain(|el| el.role != Role::Option);
    let moves =
        pumps(vec![actions, submit("Go")]).on("click ", open).on("click Disable", shut).run("Disable west-well");
    assert_eq!(moves, "click west-well (west-well lena ); click ; click Disable; click Go; done");
}

#[test]
fn an_arrow_below_a_plain_heading_sorts_its_column() {
    let arrow = |column, key: &str| under(column, to(&format!("pumps?sort={key}"), ""));
    let mut stage = pumps(vec![arrow("Name", "n"), arrow("Keeper", "k")]);
    let target = stage.decide("Sort the pumps by keeper").target.and_then(|index| stage.screen.element(index));
    assert_eq!(target.map(|el| el.context.column.as_str()), Some("Keeper"));
}
