//! Applications that are no admin screens: lists as links, folded menus, and editors under other names.

use jev_cu_core::{
    decision::KnownKind,
    role::Role,
    screen::{Element, Form, Screen},
};

use crate::{
    intents::{holding, page, to},
    stage::*,
    tables::{row, site},
};

pub fn posted(title: &'static str, fields: Vec<Element>) -> Stage {
    let mut stage = site(title, fields);
    stage.screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    stage
}

fn in_bar(element: Element) -> Element {
    with(element, |el| el.states.navigation = true)
}

fn menu(label: &str, entries: &str) -> Element {
    in_bar(with(link(label), |el| (el.states.popup, el.hints.entries) = (true, entries.into())))
}

fn book_form() -> Vec<Element> {
    vec![holding("Title", "Emma"), holding("Pages", "400"), submit("Save")]
}

#[test]
fn a_link_that_names_the_narrowed_list_is_its_filter() {
    let book = || {
        posted("Emma", vec![checkbox("Read", false), in_bar(to("read", "Read books")), in_bar(to("mine", "My books"))])
    };
    expect(
        book,
        &[
            ("Show only the books I have read", "click Read books; done"),
            ("Show the books that are assigned to me", "click My books; done"),
        ],
    );
}

#[test]
fn a_link_may_have_both_the_column_and_the_direction() {
    let links = ["publishing date, newest first", "publishing date, oldest first", "title, Z to A"];
    let list = || site("Books", links.map(|order| to(&format!("books/{order}"), &format!("Sort by {order}"))).into());
    expect(
        list,
        &[
            ("Sort the books by publishing date, oldest first", "click Sort by publishing date, oldest first; done"),
            ("Sort the books by title, descending", "click Sort by title, Z to A; done"),
        ],
    );
}

#[test]
fn an_editor_may_be_called_after_what_it_edits() {
    let book = || {
        site("Emma", vec![to("books/1/edit", "Edit metadata")])
            .on("click Edit metadata", page("books/1/edit", "Edit book", "", book_form))
    };
    expect(
        book,
        &[
            (
                "Change the title of this book to Persuasion",
                "click Edit metadata; type Title=Persuasion; click Save; done",
            ),
            ("Set the number of pages to 410", "click Edit metadata; type Pages=410; click Save; done"),
        ],
    );
}

#[test]
fn a_records_own_menu_may_stand_in_the_sites_bar() {
    let opened = |screen: &mut Screen| add(screen, [to("books/1/edit", "Edit"), to("books/1/history", "History")]);
    let book = || {
        site("Book 1", vec![menu("Reports", "Sales\nLoans"), menu("cogs", "Edit\nHistory")])
            .on("click cogs", opened)
            .on("click Edit", page("books/1/edit", "Edit book", "", book_form))
    };
    expect(
        book,
        &[
            ("Set the pages of this book to 410", "click cogs; click Edit; type Pages=410; click Save; done"),
            ("Show the history of this book", "click cogs; click History; done"),
        ],
    );
}

#[test]
fn the_sites_menu_may_be_behind_one_icon() {
    let home = || {
        let cards = (1..8).map(|id| to(&format!("help/{id}"), &format!("Tip {id}")));
        Stage::new("Welcome", cards.chain([with(control(Role::Item, "menu"), |el| el.states.icon = true)]))
            .on("click menu", |screen| add(screen, [to("stations", "Stations")]))
    };
    expect(home, &[("Go to the stations", "click menu; click Stations; done")]);
}

#[test]
fn the_button_of_a_menu_is_not_the_page_of_its_name() {
    let opener = |el: &mut Element| {
        (el.role, el.states.popup, el.states.expanded) = (Role::Button, true, Some(false));
        el.hints.entries = "Domain list\nNew domain".into();
    };
    let home = || {
        site("Home", vec![with(to("domains", "Domain list"), opener)]).on("click Domain list", |screen| {
            screen.elements[6].states.expanded = Some(true);
            add(screen, [to("domains", "Domain list")]);
        })
    };
    expect(home, &[("Go to the domain list", "click Domain list; click Domain list; done")]);
}

#[test]
fn a_kind_may_be_two_words_after_its_name() {
    let list =
        || site("Test plans", row(1, &[("Name", "Mobile smoke"), ("Runs", "2")], [to("plan/3", "Mobile smoke")]));
    let steps = "click Mobile smoke (Mobile smoke 2); done";
    expect(list, &[("Open the Mobile smoke test plan", steps), ("Open the \"Mobile smoke\" test plan", steps)]);
}

#[test]
fn an_entry_is_added_with_its_lists_own_button() {
    let list = || {
        let task = row(1, &[("Task", "Bread"), ("Due", "May")], [to("task/1", "Bread")]);
        site("Groceries", [vec![button("Add task")], task].concat())
            .on("click Add task", |screen| add(screen, [field("Title"), submit("Save")]))
    };
    expect(list, &[("Add \"Milk\" to Groceries", "click Add task; type Title=Milk; click Save; done")]);
}

#[test]
fn a_new_record_takes_the_callers_password_twice() {
    let password = |label| with(field(label), |el| el.hints.input = "password".into());
    let form = || {
        posted("Add user", vec![field("Name"), password("Password"), password("Again"), submit("Save")]).knowing(
            KnownKind::Secret,
            "PASSWORD",
            "",
        )
    };
    let steps = "type Name=Ada; type Password=<PASSWORD>; type Again=<PASSWORD>; click Save; done";
    expect(form, &[("Create a user called Ada with the password I gave you", steps)]);
}

#[test]
fn a_state_may_be_the_opposite_of_a_box() {
    let book = || posted("Book 1", vec![checkbox("Read", true), submit("Save")]);
    expect(book, &[("Mark this book as unread", "click Read; click Save; done")]);
}

#[test]
fn a_form_may_offer_its_submit_only_after_a_preview() {
    let form = || {
        posted("Edit ticket", vec![holding("Title", "Roof"), submit("Preview"), submit("Cancel")])
            .on("click Preview", |screen| add(screen, [submit("Submit")]))
    };
    expect(
        form,
        &[("Change the title of this ticket to Gutter", "type Title=Gutter; click Preview; click Submit; done")],
    );
}

#[test]
fn a_link_goes_by_the_word_that_it_shows() {
    let explained = with(to("groups", "List the groups of each backend"), |el| el.hints.shown = "Teams".into());
    let stage = || site("Home", vec![explained.clone()]);
    expect(stage, &[("Open the teams", "click List the groups of each backend; done")]);
}

#[test]
fn a_page_for_a_child_may_be_of_any_sort() {
    let types = || vec![to("pages/add/event/5", "Event page"), to("pages/add/plain/5", "Standard page")];
    let choice = page("pages/5/add_subpage", "Create a page in Events", "", types);
    let mut stage =
        site("Events", vec![to("pages/5/add_subpage", "Add child page")]).on("click Add child page", choice);
    let moves = stage.run("Add an event page \"Fungus foray\"");
    assert!(moves.starts_with("click Add child page; click Event page"), "{moves}");
}

#[test]
fn a_picture_that_leads_to_an_empty_form_is_its_opener() {
    let form = page("pots/create", "Create pot", "", || vec![field("Name"), submit("Save")]);
    let moves = site("Pots", vec![to("pots/create", "")]).on("click ", form).run("Add a pot called Tall");
    assert_eq!(moves, "click ; type Name=Tall; click Save; done");
}
