//! Finding the way through a site, and stopping where a step only resembles the goal.

use jev_cu_core::{
    decision::Operation,
    role::Role,
    screen::{Ability, Element, Form, Rect, Screen},
};

use crate::{
    intents::{holding, page, to},
    stage::*,
};

fn menu(label: &str, entries: &str) -> Element {
    with(link(label), |el| (el.states.popup, el.states.navigation, el.hints.entries) = (true, true, entries.into()))
}

fn bar() -> Vec<Element> {
    vec![menu("Staff", "Gardeners\nShifts"), menu("Stock", "Plants\nProducts"), to("admin", "Administration")]
}

fn plant_form() -> Vec<Element> {
    vec![holding("Name", "Fern"), holding("Price", "2.00"), checkbox("On hold", true), submit("Save")]
}

pub fn nursery() -> Stage {
    let plants = || [bar(), vec![in_row("2.00", to("plants/3", "Fern")), to("plants/new", "Add")]].concat();
    let admin = || [bar(), vec![to("admin/accounts", "Manage users")]].concat();
    let users = || vec![in_row("Ada King", to("admin/accounts/1", "ada"))];
    let user = || vec![holding("Username", "ada"), holding("Last name", "King"), submit("Save")];
    Stage::new("Home", bar())
        .on("click Stock", |screen| add(screen, [to("plants", "Plants")]))
        .on("click Plants", page("plants", "Plants", "Fern\t2.00", plants))
        .on("click Fern (2.00)", page("plants/3", "Fern | Edit plant", "", plant_form))
        .on("click Add", page("plants/new", "Add plant", "", || vec![field("Name"), field("Price"), submit("Save")]))
        .on("click Administration", page("admin", "Administration", "", admin))
        .on("click Manage users", page("admin/accounts", "Users", "ada\tAda King", users))
        .on("click ada (Ada King)", page("admin/accounts/1", "Edit user", "", user))
}

#[test]
fn only_the_menu_that_holds_the_list_is_opened() {
    let way = "click Stock; click Plants";
    expect(
        nursery,
        &[
            ("Go to the plants", &format!("{way}; done")),
            (
                "Add a plant called Ivy priced 3",
                &format!("{way}; click Add; type Name=Ivy; type Price=3; click Save; done"),
            ),
            ("Take the plant Fern off hold", &format!("{way}; click Fern (2.00); click On hold; click Save; done")),
        ],
    );
}

#[test]
fn a_person_is_looked_for_behind_administration() {
    let steps =
        "click Administration; click Manage users; click ada (Ada King); type Last name=Byron; click Save; done";
    expect(nursery, &[("Change the last name of the user Ada King to Byron", steps)]);
}

#[test]
fn a_remark_names_the_record_of_the_request_after_it() {
    let form = || {
        let mut stage = Stage::new("", [holding("Username", "ada"), holding("Last name", "King"), submit("Save")]);
        stage.screen.title = "Ada King | Edit user".into();
        stage
    };
    let steps = "type Last name=Byron; click Save; done";
    expect(
        form,
        &[
            ("Ada King's last name is now Byron, update her user account", steps),
            ("Ada King has married, so change her last name to Byron", steps),
        ],
    );
}

#[test]
fn a_new_record_is_not_typed_into_the_form_for_another_kind() {
    let blank = || vec![field("User name"), submit("Save")];
    let users = || {
        let mut stage = Stage::new("", [menu("Stock", "Products"), to("users/new", "Add")]);
        stage.screen.title = "Users".into();
        stage.on("click Add", page("users/new", "Add user", "", blank))
    };
    for goal in ["Add a product called Twine", "Add a seed called Cress"] {
        let moves = users().run(goal);
        assert!(moves.ends_with("abstain") && !moves.contains("type"), "{goal}: {moves}");
    }
}

#[test]
fn a_word_before_the_kind_has_to_be_set_or_seen() {
    let form = |grades: &'static [&'static str]| {
        let mut stage = Stage::new("", [field("Name"), select("Grade", grades), submit("Save")]);
        stage.screen.title = "Add customer".into();
        stage.run("Add a premium customer called Ada")
    };
    assert_eq!(form(&["Plain", "Premium"]), "type Name=Ada; select Grade=Premium; click Save; done");
    assert!(!form(&["Plain", "Trade"]).contains("Save"));
}

#[test]
fn a_setting_about_searching_is_no_search_box() {
    let settings = || Stage::new("", [field("Hide from search"), field("Tagline"), submit("Save")]);
    let moves = settings().run("Change the price of the plant Fern to 3");
    assert!(!moves.contains("type"), "{moves}");
}

#[test]
fn a_posted_form_whose_button_is_out_of_sight_is_not_left_unsent() {
    let mut stage = Stage::new("", [checkbox("Comments", false)]);
    stage.screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    stage.screen.report.watched = true;
    assert_eq!(stage.run("Set comments to on"), "click Comments; abstain");
}

#[test]
fn a_switch_that_is_named_after_its_action_is_not_read_as_the_state() {
    let pools = |other: &'static str| {
        let switch = |label: &str, on| with(checkbox(label, on), |el| el.role = Role::Switch);
        let row =
            |name: &str, control| [in_row("4 workers", to(name, name)), in_row(&format!("{name} 4 workers"), control)];
        let rows = [row("eu-west", switch("Pause pool", true)), row("eu-east", switch(other, false))];
        Stage::new("", rows.concat()).run("Pause the eu-west pool")
    };
    assert_eq!(pools("Resume pool"), "click Pause pool (eu-west 4 workers); done");
    assert_eq!(pools("Pause pool"), "done");
}

#[test]
fn a_named_value_is_a_record_of_its_own() {
    let editor = |screen: &mut Screen| {
        add(screen, [holding("Name", "max_size"), field("Tags"), holding("Value", "3"), submit("Save")])
    };
    let variables = || {
        let rows = [in_row("max_size 3", button("Edit")), in_row("max_size_old 1", button("Edit"))];
        Stage::new("max_size\t3\nmax_size_old\t1", rows).on("click Edit (max_size 3)", editor)
    };
    expect(variables, &[("Set max_size to 5", "click Edit (max_size 3); type Value=5; click Save; done")]);
}

#[test]
fn actions_without_a_heading_do_not_shift_the_sorted_column() {
    let heading = |label| with(to("tools?sort=price", label), |el| el.context.row = "id".into());
    let table = "id\tprice\nEdit\t1\t9\nEdit\t2\t4\nEdit\t3\t7";
    let decision = Stage::new(table, [heading("price")]).decide("Sort by price, lowest first");
    assert_eq!(decision.operation, Some(Operation::Click));
}

#[test]
fn a_link_that_only_resembles_an_order_is_no_sort() {
    let moves = Stage::new("", [to("recent", "Recent changes")]).run("Sort the results by last modified");
    assert_eq!(moves, "abstain");
}

#[test]
fn a_guess_waits_for_a_page_that_is_still_loading() {
    let mut stage = Stage::new("", [to("suppliers", "Suppliers")]);
    stage.screen.busy = true;
    let next = |stage: &mut Stage| {
        let decision = stage.decide("Change Fern's price to 3");
        stage.carry_out(&decision);
        decision.operation
    };
    let moves: Vec<_> = (0..4).filter_map(|_| next(&mut stage)).collect();
    assert_eq!(moves, [Operation::Wait, Operation::Wait, Operation::Wait, Operation::Click]);
}

#[test]
fn a_guess_whose_request_was_held_is_a_dead_end() {
    let (goal, mut stage) =
        ("Change Fern's price to 3", Stage::new("", [to("suppliers", "Suppliers"), to("plants", "Plants")]));
    let guess = stage.decide(goal);
    assert_eq!(stage.carry_out(&guess), ["click Suppliers"]);
    (stage.history[0].looked_only, stage.history[0].refused) = (true, Some("its request was not sent".into()));
    let next = stage.decide(goal);
    assert_eq!(stage.carry_out(&next), ["click Plants"]);
}

#[test]
fn a_heading_that_folds_does_not_send_the_form() {
    let fold = with(button("Tags"), |el| (el.states.expanded, el.form) = (Some(true), Some(1)));
    let mut editor = Stage::new("", [button("Update"), fold, field("Tag")]);
    editor.screen.title = "Edit post Rye".into();
    assert_eq!(editor.run("Tag the Rye post as vegan"), "type Tag=vegan; click Update; done");
}

#[test]
fn a_file_that_a_click_only_selects_is_opened_with_enter() {
    let files = || {
        let file = |(name, y)| {
            with(in_row("last year", control(Role::Item, name)), |el| {
                el.rect = Some(Rect { x: 0, y, width: 80, height: 16 })
            })
        };
        Stage::new("plan.txt\ntodo.txt", [("plan.txt", 0), ("todo.txt", 20)].map(file))
            .on("click todo.txt (last year)", |screen| screen.elements[1].states.selected = true)
    };
    expect(files, &[("Open todo.txt", "click todo.txt (last year); press=Enter; done")]);
    let stuck = || files().on("press=Enter", |_| {});
    expect(stuck, &[("Open todo.txt", "click todo.txt (last year); press=Enter; abstain")]);
}

#[test]
fn a_menu_that_the_pointer_only_lights_up_is_clicked() {
    let bar = || {
        let view = with(control(Role::Menuitem, "View"), |el| {
            (el.states.popup, el.abilities) = (true, vec![Ability::Click, Ability::Hover])
        });
        Stage::new("", [view])
            .on("hover View", |screen| screen.elements[0].states.selected = true)
            .on("click View", |screen| add(screen, [control(Role::Menuitem, "Ruler")]))
    };
    expect(bar, &[("Choose View > Ruler", "hover View; click View; click Ruler; done")]);
}

#[test]
fn a_button_that_names_its_record_needs_no_row() {
    let trails =
        || Stage::new("", ["Gull Bay 2", "Gull Bay Head", "Gull Bay"].map(|name| button(&format!("Archive {name}"))));
    expect(trails, &[("Archive the Gull Bay trail", "click Archive Gull Bay; done")]);
}

#[test]
fn nothing_is_renamed_without_typing() {
    let moves =
        Stage::new("", [select("Columns", &["id", "phone"]), submit("Update")]).run("Rename the column to mobile");
    assert!(moves.ends_with("abstain"), "{moves}");
}

#[test]
fn a_tables_headings_are_no_record() {
    let headings = [in_row("phone", control(Role::Columnheader, "id")), in_row("phone", to("staff?by=id", "id"))];
    let moves = Stage::new("id\tphone", headings).run("Delete the entry phone");
    assert_eq!(moves, "abstain");
}

#[test]
fn a_member_is_not_deleted_from_another_list() {
    let mut users =
        Stage::new("Ada King", [in_row("Delete", to("users/1", "Ada King")), in_row("Ada King", button("Delete"))]);
    let moves = users.run("Remove Ada King from the Sales team");
    assert!(!moves.contains("click Delete"), "{moves}");
}
