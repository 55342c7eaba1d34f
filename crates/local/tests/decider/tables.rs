//! Lists whose rows the page gives cell by cell, and the forms of their records.

use jev_cu_core::{
    role::Role,
    screen::{Element, Form, Screen},
};

use crate::{
    intents::{holding, page, to},
    stage::*,
};

/// The controls of one row. `cells` has a heading and a text for each column.
pub fn row(number: u32, cells: &[(&str, &str)], controls: impl IntoIterator<Item = Element>) -> Vec<Element> {
    let texts: Vec<&str> = cells.iter().map(|(_, text)| *text).collect();
    let place = |el: &mut Element| (el.table_row, el.context.row) = (Some(number), texts.join(" "));
    let mut controls: Vec<Element> = controls.into_iter().map(|control| with(control, place)).collect();
    controls[0].hints.cells = cells.iter().map(|(heading, text)| format!("{heading}\t{text}\n")).collect();
    controls
}

pub fn site(title: &str, content: Vec<Element>) -> Stage {
    let link = |name: &str| with(to(&name.to_lowercase(), name), |el| el.states.navigation = true);
    let menu = ["Plants", "Pots", "Tools", "Seeds", "Gardeners", "Suppliers"].map(link);
    let mut stage = Stage::new("", menu.into_iter().chain(content));
    (stage.screen.title, stage.screen.place) = (title.into(), format!("https://example.test/{}", title.to_lowercase()));
    stage
}

fn plants(names: &[(&str, &str)]) -> Vec<Element> {
    let one = |((name, light), id): (&(&str, &str), u32)| {
        let controls = [with(checkbox(name, false), |el| el.form = None), to(&format!("plants/{id}"), "Edit")];
        row(id, &[("", ""), ("Name", name), ("Light", light)], controls)
    };
    names.iter().zip(1..).flat_map(one).collect()
}

fn editor() -> Vec<Element> {
    vec![holding("Name", ""), holding("Price", "2"), submit("Save")]
}

#[test]
fn a_title_that_reads_like_grammar_is_one_name() {
    let list = || {
        site("Plants", plants(&[("Lily of the valley", "shade"), ("Forget me not", "sun")]))
            .on("click Edit ( Forget me not sun)", page("plants/2", "Edit plant", "", editor))
    };
    let steps = "click Edit ( Forget me not sun); type Price=3; click Save; done";
    expect(list, &[("Change the price of Forget me not to 3", steps)]);
}

#[test]
fn two_records_of_one_name_stop_the_search() {
    let mut list =
        site("Plants", [plants(&[("Fern", "shade"), ("Fern", "sun")]), vec![to("plants?page=2", "Next")]].concat());
    assert_eq!(list.run("Change the price of Fern to 3"), "abstain");
    assert!(list.decide("Change the price of Fern to 3").note.is_some_and(|note| note.contains("2 records")));
}

#[test]
fn a_row_that_is_not_ticked_has_not_been_removed() {
    let moves = site("Plants", plants(&[("Fern", "shade"), ("Ivy", "sun")])).run("Remove Fern from the catalogue");
    assert!(moves.ends_with("abstain"), "{moves}");
}

fn filtered_by(reaction: impl Fn(&mut Screen) + 'static) -> Stage {
    let filters = vec![field("Name"), field("Light"), submit("Filter")];
    site("Plants", [filters, plants(&[("Fern", "shade"), ("Ivy", "sun")])].concat()).on("click Filter", reaction)
}

#[test]
fn a_bare_value_filters_the_column_that_shows_it() {
    let mut list = filtered_by(|screen| screen.elements.retain(|el| el.table_row != Some(2)));
    assert_eq!(list.run("Show only the shade plants"), "type Light=shade; click Filter; done");
}

#[test]
fn a_filter_that_leaves_other_rows_is_not_done() {
    let mut list = filtered_by(|screen| screen.text.push_str("2 plants"));
    assert_eq!(list.run("Show only the shade plants"), "type Light=shade; click Filter; abstain");
}

#[test]
fn a_denied_state_is_no_under_its_heading() {
    let choice = |section: &str, label: &str| {
        with(to(&format!("plants?{}={label}", section.len()), label), |el| el.context.section = section.into())
    };
    let filters = vec![choice("By hardy", "No"), choice("By in stock", "Yes"), choice("By in stock", "No")];
    let mut list = site("Plants", filters);
    let wanted = list.screen.elements.last().map(|el| el.index);
    assert_eq!(list.decide("Show the plants that are not in stock").target, wanted);
}

#[test]
fn a_search_form_takes_a_query_in_the_field_of_its_shape() {
    let list = || site("Gardeners", vec![field("Name"), field("Email"), submit("Search")]);
    expect(
        list,
        &[
            ("Search the gardeners for ada@example.com", "type Email=ada@example.com; click Search; done"),
            ("Search the gardeners for Ada", "type Name=Ada; click Search; done"),
        ],
    );
}

fn line(number: u32, plant: &'static str) -> Vec<Element> {
    let choices: Vec<&str> =
        [plant].into_iter().chain(["Fern", "Ivy", "Moss"].into_iter().filter(|it| *it != plant)).collect();
    let delete = with(checkbox("Delete?", false), |el| el.context.column = "Delete?".into());
    row(number, &[("Plant", plant), ("Delete?", "")], [select("Plant", &choices), delete])
}

#[test]
fn a_member_of_a_form_gets_a_row_of_its_own_and_leaves_with_it() {
    let order = || {
        site("Order", [line(1, "Fern"), line(2, "Ivy"), vec![link("Add another line"), submit("Save")]].concat())
            .on("click Add another line", |screen| add(screen, line(3, "---")))
    };
    expect(
        order,
        &[
            ("Add Moss to this order", "click Add another line; select Plant (--- )=Moss; click Save; done"),
            ("Remove Ivy from this order", "click Delete? (Ivy ); click Save; done"),
        ],
    );
}

#[test]
fn a_list_of_new_states_does_not_show_the_present_one() {
    let mut order = site("Order", vec![select("New status", &["Shipped", "Cancelled"]), submit("Change status")]);
    assert_eq!(order.run("Mark this order as shipped"), "click Change status; done");
}

#[test]
fn a_place_name_with_no_field_goes_to_a_list_that_has_it_or_else_to_the_city() {
    let form = || {
        let mut stage =
            Stage::new("", [field("Name"), field("City"), select("Team", &["None", "Sales"]), submit("Save")]);
        stage.screen.title = "Add gardener".into();
        stage
    };
    let steps = |goal: &str| form().run(goal);
    assert!(steps("Add a gardener called Ada in Leeds").contains("type City=Leeds"));
    assert_eq!(steps("Add a gardener called Ada in Sales"), "type Name=Ada; select Team=Sales; click Save; done");
}

#[test]
fn a_route_in_the_fragment_leads_to_another_list() {
    let entry = |name: &str| with(to(&format!("#/{}", name.to_lowercase()), name), |el| el.role = Role::Menuitem);
    let mut app = Stage::new("", [entry("Plants"), entry("Gardeners")]);
    app.screen.place = "https://example.test/#/plants".into();
    assert!(app.run("Open the gardener Ada King").starts_with("click Gardeners"));
}

#[test]
fn a_searchticked_in_a_record_that_the_goal_opened_is_saved() {
    let record = |screen: &mut Screen| {
        page("plants/1", "Fern | Edit plant", "", || vec![checkbox("In stock", true), submit("Save")])(screen);
        screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    };
    let mut list = site("Plants", vec![in_row("shade", to("plants/1", "Fern"))]).on("click Fern (shade)", record);
    assert_eq!(list.run("Open Fern and untick In stock"), "click Fern (shade); click In stock; click Save; done");
}

#[test]
fn an_address_that_runs_a_label_together_leads_to_another_list() {
    let hub = || {
        let list = || plants(&[("Fern", "shade")]);
        site_without_menu(vec![to("index?page=plantmanager", "Plant Manager")])
            .on("click Plant Manager", page("index?page=plantmanager", "Plant Manager", "", list))
            .on("click Edit ( Fern shade)", page("plants/1", "Edit plant", "", editor))
    };
    let steps = "click Plant Manager; click Edit ( Fern shade); type Price=3; click Save; done";
    expect(hub, &[("Change the price of the plant Fern to 3", steps)]);
}

fn site_without_menu(content: Vec<Element>) -> Stage {
    let mut stage = Stage::new("", content);
    (stage.screen.title, stage.screen.place) = ("Home".into(), "https://example.test/index".into());
    stage
}

#[test]
fn my_details_are_wherever_the_site_keeps_the_users_own_settings() {
    let home = || {
        let form = || vec![holding("Phone", "1"), holding("Town", "York"), submit("Save")];
        site("Home", vec![to("people/3", "Your Details")])
            .on("click Your Details", page("people/3", "Profile", "", form))
    };
    let steps = "click Your Details; type Town=Leeds; click Save; done";
    expect(home, &[("Set the town in my details to Leeds", steps), ("Change the town on my account to Leeds", steps)]);
}

#[test]
fn a_state_with_no_field_is_not_typed_over_the_records_name() {
    let form = || vec![holding("Column", "code"), holding("Length", "2"), submit("Save")];
    let rows = [
        row(1, &[("Name", "code"), ("Type", "text")], [to("c/1", "Change")]),
        row(2, &[("Name", "day"), ("Type", "date")], [to("c/2", "Change")]),
    ];
    let mut list = site("Structure", rows.concat()).on("click Change (code text)", page("c/1", "Structure", "", form));
    let steps = list.run("Make the code column required");
    assert!(!steps.contains("type") && steps.ends_with("abstain"), "{steps}");
}

#[test]
fn a_records_value_is_not_typed_into_the_search_box() {
    let record = || site("", vec![with(button("Workers"), |el| el.role = Role::Tab)]).screen.elements;
    let search = |el: &mut Element| (el.form, el.hints.placeholder) = (None, "Search workers...".into());
    let mut list = site(
        "Work pools",
        vec![in_row("idle", to("pools/1", "night-shift")), in_row("busy", to("pools/2", "day-shift"))],
    )
    .on("click night-shift (idle)", page("pools/1", "Work pool: night-shift", "", record))
    .on("click Workers", move |screen| add(screen, [with(field("0 workers (Search workers...)"), search)]));
    let steps = list.run("Raise the concurrency limit of the work pool night-shift to 6");
    assert!(!steps.contains("=6") && steps.ends_with("abstain"), "{steps}");
}
