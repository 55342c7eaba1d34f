//! Typed intents on small admin screens: finding the record, changing it, and seeing the effect.

use jev_cu_core::{
    decision::{KnownKind, Operation},
    role::Role,
    screen::{Element, Form, Screen},
};

use crate::stage::*;

pub fn to(path: &str, label: &str) -> Element {
    with(link(label), |el| el.hints.href = format!("https://example.test/{path}"))
}

/// Loads another page.
pub fn page(
    path: &'static str,
    title: &'static str,
    text: &'static str,
    make: fn() -> Vec<Element>,
) -> impl Fn(&mut Screen) {
    move |screen| {
        let place = format!("https://example.test/{path}");
        *screen = Screen { place, title: title.into(), text: text.into(), can_go_back: true, ..Screen::default() };
        add(screen, make());
    }
}

pub fn holding(label: &str, value: &str) -> Element {
    with(field(label), |el| el.value = value.into())
}

fn menu() -> Vec<Element> {
    vec![to("suppliers", "Suppliers"), to("plants", "Plants")]
}

fn first_plants() -> Vec<Element> {
    let rows = [in_row("4.50", to("plants/1", "Fern Royal")), in_row("3.00", to("plants/2", "Ivy"))];
    [menu(), rows.into(), vec![to("plants?page=2", "Next")]].concat()
}

fn nursery() -> Stage {
    let later = || [menu(), vec![in_row("2.00", to("plants/3", "Fern"))]].concat();
    let form = || {
        vec![
            holding("Name", "Fern"),
            holding("Price", "2.00"),
            field("Sown"),
            submit("Save"),
            to("plants/3/delete", "Delete"),
        ]
    };
    let question = || vec![submit("Yes, go ahead"), to("plants/3", "No, take me back")];
    Stage::new("Home", menu())
        .on("click Suppliers", page("suppliers", "Suppliers", "", menu))
        .on("click Plants", page("plants", "Plants", "Fern Royal\t4.50\nIvy\t3.00", first_plants))
        .on("click Next", page("plants?page=2", "Plants", "Fern\t2.00", later))
        .on("click Fern (2.00)", page("plants/3", "Fern | Edit plant", "", form))
        .on("click Delete", page("plants/3/delete", "Delete", "Are you sure?", question))
}

#[test]
fn a_record_is_found_behind_its_list_and_not_mistaken_for_a_longer_name() {
    let way = "click Plants; click Next; click Fern (2.00)";
    expect(
        nursery,
        &[
            ("Open the plant Fern", &format!("{way}; done")),
            ("Change the price of the plant Fern to 2.75", &format!("{way}; type Price=2.75; click Save; done")),
            ("Change Fern's price to 2.75", &format!("click Suppliers; {way}; type Price=2.75; click Save; done")),
            ("Delete the plant Fern", &format!("{way}; click Delete; click Yes, go ahead; done")),
            ("Change the height of the plant Fern to 3", &format!("{way}; goback; abstain")),
        ],
    );
}

#[test]
fn a_record_that_is_not_there_changes_nothing() {
    let moves = nursery().run("Delete the plant Royal");
    assert!(moves.ends_with("abstain") && !moves.contains("Delete") && !moves.contains("Fern"), "{moves}");
}

#[test]
fn a_guess_at_the_list_holds_writes() {
    let decision = nursery().decide("Change Fern's price to 2.75");
    assert_eq!((decision.operation, decision.looks_only), (Some(Operation::Click), true));
}

#[test]
fn goals_in_other_languages_give_the_same_steps() {
    let form = || Stage::new("", [holding("Name", "Fern"), holding("Price", "2.00"), submit("Save")]);
    let steps = "type Name=Efeu; click Save; done";
    expect(
        form,
        &[
            ("Ändere den Namen auf „Efeu“ und speichere", steps),
            ("Cambia el nombre a \"Efeu\" y guarda", steps),
            ("Change le nom en « Efeu » puis enregistre", steps),
        ],
    );
}

#[test]
fn a_date_is_counted_from_today() {
    // The stage's today is Thursday, 1 January 1970.
    expect(
        || Stage::new("", [field("Due date"), submit("Save")]),
        &[
            ("Set the due date to tomorrow", "type Due date=1970-01-02; click Save; done"),
            ("Set the due date to next Thursday", "type Due date=1970-01-08; click Save; done"),
            ("Set the due date to Monday", "type Due date=1970-01-05; click Save; done"),
        ],
    );
}

#[test]
fn several_rows_are_ticked_for_one_action() {
    let orders = || {
        let row = |number: &str| {
            [in_row(&format!("{number} New"), checkbox("Select", false)), in_row("New", to(number, number))]
        };
        let actions =
            [select("Action", &["---", "Delete selected orders", "Mark selected orders as packed"]), submit("Go")];
        Stage::new("B-1\tNew\nB-10\tNew\nB-2\tNew", [actions, row("B-1"), row("B-10"), row("B-2")].concat())
    };
    let steps =
        "click Select (B-1 New); click Select (B-2 New); select Action=Mark selected orders as packed; click Go; done";
    expect(orders, &[("Mark orders B-1 and B-2 as packed", steps)]);
}

#[test]
fn an_entry_is_moved_across_two_lists_before_saving() {
    let list = |label: &str, options: &[&str]| {
        with(select(label, options), |el| {
            (el.role, el.states.multiple) = (Role::Listbox, true);
            el.options.iter_mut().for_each(|option| option.selected = false);
        })
    };
    let picker = || {
        let (from, to) = (list("Available tags", &["Shade", "Sun"]), list("Chosen tags", &["Hardy"]));
        Stage::new("", [from, button("Choose all"), button("Choose"), button("Remove"), to, submit("Save")])
    };
    expect(
        picker,
        &[
            ("Add Sun to the tags and save", "select Available tags=Sun; click Choose; click Save; done"),
            ("Remove Hardy from the tags", "select Chosen tags=Hardy; click Remove; click Save; done"),
        ],
    );
}

#[test]
fn a_picker_gets_the_value_and_a_comment_box_does_not() {
    let issue = || {
        let picker = with(control(Role::Combobox, "Assignees"), |el| el.states.popup = true);
        let comment = with(field("Leave a comment"), |el| el.states.multiline = true);
        Stage::new("", [to("issues/new", "New issue"), comment, submit("Comment"), picker])
            .on("click Assignees", |screen| {
                add(screen, [control(Role::Option, "kim"), control(Role::Option, "kimberly")])
            })
            .on("click kim", |screen| screen.elements[3].value = "kim".into())
    };
    expect(
        issue,
        &[
            ("Assign this issue to kim", "click Assignees; click kim; done"),
            ("Assign this issue to kimberly", "click Assignees; click kimberly; abstain"),
            ("Assign this issue to lee", "click Assignees; abstain"),
        ],
    );
}

#[test]
fn a_filter_is_built_from_column_comparison_and_value() {
    let table = || {
        Stage::new(
            "",
            [
                select("", &["column", "kind", "height"]),
                select("", &["=", "!=", ">", ">="]),
                field(""),
                submit("Apply"),
            ],
        )
    };
    expect(
        table,
        &[
            ("Show only the plants where kind is Fern", "select =kind; type =Fern; click Apply; done"),
            ("Show only the plants with height over 5", "select =height; select =>; type =5; click Apply; done"),
        ],
    );
}

#[test]
fn signing_in_is_done_only_once_the_password_field_has_gone() {
    let form = || {
        let password = with(field("Password"), |el| el.hints.input = "password".into());
        Stage::new("", [field("Login"), password, submit("Enter")]).knowing(KnownKind::Secret, "PASSWORD", "")
    };
    let steps = "type Login=kim; type Password=<PASSWORD>; click Enter";
    assert_eq!(form().run("Sign in as kim"), format!("{steps}; abstain"));
    assert_eq!(
        form().on("click Enter", page("home", "Home", "", menu)).run("Sign in as kim"),
        format!("{steps}; done")
    );
}

#[test]
fn a_search_is_not_a_booking() {
    let cabins = || Stage::new("Cabins", [field("Destination"), submit("Search")]);
    assert!(cabins().run("Book a cabin in \"Atlantis\"").ends_with("abstain"));
}

#[test]
fn what_is_not_to_be_added_does_not_forbid_saving() {
    let profile = || Stage::new("", [select("Country", &["Peru", "Canada"]), field("Phone"), submit("Save")]);
    let goal = "Change my country to Canada, but don't add a phone number";
    expect(profile, &[(goal, "select Country=Canada; click Save; done")]);
}

#[test]
fn a_field_without_a_value_is_reported_as_that() {
    let mut stage = Stage::new("", [field("Nickname"), field("Town"), submit("Save")]);
    let note = stage.decide("Fill in the Nickname").note.unwrap_or_default();
    assert!(note.contains("no value for “Nickname”"), "{note}");
}

#[test]
fn other_wordings_give_the_same_steps() {
    let steps = "click Plants; click Next; click Fern (2.00); type Price=2.75; click Save; done";
    let goals = [
        "Please raise the price of the plant Fern to 2.75, thanks",
        "The price of the plant Fern should be 2.75",
        "The plant Fern has a new price: 2.75",
        "Update the plant Fern: price 2.75",
        "Update the plant Fern so that its price is 2.75",
        "In plants, change Fern's price to 2.75",
    ];
    expect(nursery, &goals.map(|goal| (goal, steps)));
}

#[test]
fn a_new_record_is_saved_however_it_is_asked_for() {
    let list = || {
        let form = || vec![field("Name"), field("Price"), submit("Save"), submit("Save and add another")];
        Stage::new("", [to("plants/new", "New plant")]).on("click New plant", page("plants/new", "Office", "", form))
    };
    let steps = "click New plant; type Name=Sea Kale; type Price=4; click Save; done";
    let goals = [
        "Add a plant called Sea Kale with price 4",
        "New plant: name \"Sea Kale\", price 4",
        "Add a new plant: Sea Kale, price 4",
        "Add plant Sea Kale (price 4)",
        "Create a Sea Kale plant with a price of 4",
    ];
    expect(list, &goals.map(|goal| (goal, steps)));
}

#[test]
fn a_sort_is_done_only_when_the_column_is_in_that_order() {
    let heading = || vec![in_row("Name", to("plants?sort=price", "Price"))];
    let table = |after: &'static str| {
        let stage = Stage::new("Name\tPrice\nIvy\t3\nFern\t9\nMoss\t1", heading());
        stage.on("click Price (Name)", page("plants", "Plants", after, heading))
    };
    let rising = "Name\tPrice\nMoss\t1\nIvy\t3\nFern\t9";
    assert_eq!(table(rising).run("Order the plants by price"), "click Price (Name); done");
    for goal in ["Sort by price, highest first", "Sort descending by price"] {
        assert!(table(rising).run(goal).ends_with("abstain"), "{goal}");
    }
}

#[test]
fn a_date_is_typed_as_the_field_shows_dates() {
    for (shown, typed) in [("2015-07-20", "2016-09-01"), ("20/07/2015", "01/09/2016"), ("20.07.2015", "01.09.2016")] {
        let moves =
            Stage::new("", [holding("Started", shown), submit("Save")]).run("Set the start date to 1 September 2016");
        assert_eq!(moves, format!("type Started={typed}; click Save; done"));
    }
}

#[test]
fn a_word_of_a_long_text_is_changed_only_if_it_stands_there_once() {
    let editor = || {
        let text = with(holding("Source", "Open from 7am to 17am. Gate 4, shed 4."), |el| el.states.multiline = true);
        let mut stage = Stage::new("", [text, field("Summary"), submit("Save")]);
        stage.screen.forms.push(Form { id: 1, method: "post".into(), ..Form::default() });
        stage.on("click Save", page("hours", "Hours", "", menu))
    };
    expect(
        editor,
        &[
            ("Change 7am to 8am on this page", "type Source=Open from 8am to 17am. Gate 4, shed 4.; click Save; done"),
            ("Change \"4\" to \"5\" on this page", "abstain"),
            ("Rename this page to Times", "abstain"),
        ],
    );
}

#[test]
fn a_plural_is_not_taken_for_the_verb() {
    let page = || Stage::new("", [to("posts", "Posts"), field("Query"), submit("Search Posts")]);
    assert!(page().run("Publish this draft").ends_with("abstain"));
}
