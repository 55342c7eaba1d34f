//! Applications that show a list beside its open record, and act on it from a toolbar.

use jev_cu_core::{
    role::Role,
    screen::{Element, Screen},
};

use crate::{
    intents::{holding, page, to},
    stage::*,
};

fn section(route: &str, label: &str) -> Element {
    with(to(&format!("?module={route}"), label), |el| el.role = Role::Button)
}

fn bar() -> Vec<Element> {
    let compose = with(section("mail&action=write", "Compose"), |el| el.hints.title = "Create a new message".into());
    vec![
        compose,
        section("people", "Members"),
        section("settings", "Settings"),
        to("help", "Help"),
        to("about", "About"),
    ]
}

fn option(label: &str) -> Element {
    control(Role::Option, label)
}

fn opener(label: &str) -> Element {
    with(control(Role::Menuitem, label), |el| (el.states.popup, el.states.expanded) = (true, Some(false)))
}

fn showing(make: fn() -> Vec<Element>) -> impl Fn(&mut Screen) {
    move |screen| add(screen, make())
}

fn club() -> Stage {
    let post = [
        control(Role::Treeitem, "Trash"),
        opener("Folder actions"),
        in_row("Ada King", to("?module=mail&id=1", "Fix login")),
        in_row("Ada King Fix login", control(Role::Item, "Not starred")),
    ];
    let members = || [bar(), vec![option("Ada King"), option("Bo Lind"), control(Role::Menuitem, "Create")]].concat();
    let settings = || [bar(), vec![option("General"), option("Display")]].concat();
    let letter = || vec![field("To"), field("Subject"), button("Send"), control(Role::Menuitem, "Save")];
    Stage::new("Ada King\tFix login", [bar(), post.into()].concat())
        .on("click Fix login (Ada King)", showing(|| vec![control(Role::Menuitem, "Delete"), opener("More")]))
        .on("click More", showing(|| vec![opener("Move to")]))
        .on("click Move to", showing(|| vec![control(Role::Menuitem, "Minutes"), control(Role::Menuitem, "Old")]))
        .on("click Compose", page("?module=mail&action=write", "Compose", "", letter))
        .on("click Members", page("?module=people", "Members", "", members))
        .on("click Bo Lind", showing(|| vec![holding("Phone", "1"), holding("Fee", "7.50"), submit("Save")]))
        .on("click Create", showing(|| vec![field("Name"), submit("Save")]))
        .on("click Settings", page("?module=settings", "Settings", "", settings))
        .on("click Display", showing(|| vec![select("Theme", &["Light", "Dark"]), submit("Save")]))
}

#[test]
fn a_record_in_a_list_of_options_is_opened_beside_it() {
    let changed = |step: &str| format!("click Members; click Bo Lind; type {step}; click Save; done");
    expect(
        club,
        &[
            ("Set the phone of the member Bo Lind to 555", &changed("Phone=555")),
            ("Increase the fee of the member Bo Lind by 2", &changed("Fee=9.50")),
            ("Lower the fee of the member Bo Lind by 0.25", &changed("Fee=7.25")),
        ],
    );
    assert!(!club().run("Increase the fee of the member Bo Lind by 10%").contains("Fee="));
}

#[test]
fn the_toolbar_acts_on_the_open_record_and_the_folders_do_not() {
    let opened = "click Fix login (Ada King)";
    expect(
        club,
        &[
            ("Delete Fix login", &format!("{opened}; click Delete; done")),
            (
                "Move Fix login into the Minutes folder",
                &format!("{opened}; click More; click Move to; click Minutes; done"),
            ),
            ("Star Fix login", "click Not starred (Ada King Fix login); done"),
        ],
    );
}

#[test]
fn compose_makes_messages_and_nothing_else() {
    let written = "click Compose; type Subject=Keys; type To=bo@example.test";
    expect(
        club,
        &[
            ("Add a member called Cy Dunn", "click Members; click Create; type Name=Cy Dunn; click Save; done"),
            (r#"Send bo@example.test a message with the subject "Keys""#, &format!("{written}; click Send; done")),
            (r#"Save a draft to bo@example.test with the subject "Keys""#, &format!("{written}; click Save; done")),
        ],
    );
}

#[test]
fn the_sections_of_the_settings_are_looked_through() {
    let steps = "click Settings; click General; click Display; select Theme=Dark; click Save; done";
    expect(club, &[("Set the theme to Dark", steps), ("Use the dark theme", steps)]);
}

fn card(title: &'static str, id: u32) -> Vec<Element> {
    let under = |el: Element| with(el, |el| el.context.section = title.into());
    let outward = with(link(title), |el| el.hints.href = format!("https://elsewhere.test/{id}"));
    vec![outward, under(to(&format!("edit/{id}"), "Edit")), under(to(&format!("drop/{id}"), "Delete"))]
}

fn reading_list() -> Stage {
    let form = || vec![holding("Title", "Bee keeping"), holding("Tags", "garden, bees"), submit("Save")];
    Stage::new("", [card("Rye bread", 1), card("Bee keeping", 2), vec![field("Search")]].concat())
        .on("click Edit", page("edit/2", "Edit", "", form))
}

#[test]
fn a_card_is_edited_by_the_link_under_its_heading_and_keeps_its_other_tags() {
    let tagged = |tags: &str| format!("click Edit; type Tags={tags}; click Save; done");
    expect(
        reading_list,
        &[
            ("Tag Bee keeping with honey", &tagged("garden, bees, honey")),
            ("Remove the garden tag from Bee keeping", &tagged("bees")),
        ],
    );
    assert_eq!(reading_list().decide("Rename Bee keeping to Bees").target, Some(5));
}

#[test]
fn words_that_the_grammar_could_not_divide_are_not_typed() {
    for goal in ["Show only the links that have no tags yet", "Search for links which were the last ones"] {
        assert_eq!(reading_list().run(goal), "abstain", "{goal}");
    }
    for query in ["how to prune the roses", "gone with the wind"] {
        assert!(!reading_list().run(&format!("Search for {query}")).starts_with("abstain"), "{query}");
    }
}

#[test]
fn a_filter_that_leaves_the_list_as_it_was_is_not_done() {
    let row = |name: &'static str, at: u32| {
        with(to(name, name), |el| (el.table_row, el.hints.cells) = (Some(at), format!("Name\t{name}")))
    };
    let mut list = Stage::new("", [field("Search"), submit("Search"), row("Fern", 1), row("Ivy", 2)]);
    list.screen.report.watched = true;
    assert_eq!(list.run("Search for Fern"), "type Search=Fern; click Search; abstain");
}

#[test]
fn a_sort_is_set_in_the_form_behind_a_sort_button_and_then_checked() {
    let row =
        |fee: &str, at: u32| with(link(fee), |el| (el.table_row, el.hints.cells) = (Some(at), format!("Fee\t{fee}")));
    let form = || vec![select("Column", &["Name", "Fee"]), select("", &["Ascending", "Descending"]), submit("Apply")];
    let courses = move || Stage::new("", [button("Sort"), row("60", 1), row("95", 2)]).on("click Sort", showing(form));
    let (goal, steps) =
        ("Sort by fee, highest first", "click Sort; select Column=Fee; select =Descending; click Apply");
    let mut sorting = courses().on("click Apply", |screen| screen.elements.swap(1, 2));
    assert_eq!([sorting.run(goal), courses().run(goal)], [format!("{steps}; done"), format!("{steps}; abstain")]);
}

#[test]
fn a_new_records_name_does_not_rename_another() {
    let mut prompt = Stage::new("", [holding("Rename category to:", "Hobbies"), submit("OK")]);
    assert_eq!(prompt.run(r#"Add a category named "Sports""#), "abstain");
}

#[test]
fn an_empty_field_is_opened_by_add_and_a_new_record_is_no_field() {
    let form = || vec![field("Description"), submit("Save")];
    let file =
        || Stage::new("", [button("New folder"), button("Add description")]).on("click Add description", showing(form));
    let described = "click Add description; type Description=Maps; click Save; done";
    assert_eq!(file().run(r#"Set the description to "Maps""#), described);
    let mut site = file();
    add(&mut site.screen, [bar(), vec![to("faq", "FAQ")]].concat());
    assert!(!site.run(r#"Set the folder to "Old""#).contains("New folder"));
}

fn desk() -> Stage {
    let account =
        || with(button("Maya"), |el| (el.states.popup, el.hints.entries) = (true, "Change password\nLog out".into()));
    let tickets = [in_row("Open", to("t/2", "2. VPN drops every hour")), in_row("New", to("t/3", "3. Lift is stuck"))];
    let ticket = move |screen: &mut Screen| {
        let lists = || vec![select("Assigned to", &["Nobody", "maya", "tom"]), select("Status", &["Open", "Solved"])];
        page("t/3", "Ticket", "", lists)(screen);
        add(screen, [field("Comment"), submit("Save"), account()]);
        add(screen, bar());
        add(screen, [to("faq", "FAQ")]);
    };
    Stage::new("", [bar(), tickets.into()].concat())
        .on("click 2. VPN drops every hour (Open)", ticket)
        .on("click 3. Lift is stuck (New)", ticket)
}

#[test]
fn a_numbered_ticket_goes_by_its_number_its_title_or_its_topic() {
    let (vpn, lift) = ("click 2. VPN drops every hour (Open)", "click 3. Lift is stuck (New)");
    expect(
        desk,
        &[
            (r#"Assign "Lift is stuck" to tom"#, &format!("{lift}; select Assigned to=tom; click Save; done")),
            ("Assign the VPN ticket to me", &format!("{vpn}; select Assigned to=maya; click Save; done")),
            (
                r#"Mark ticket 3 as solved with the comment "Oiled""#,
                &format!("{lift}; select Status=Solved; type Comment=Oiled; click Save; done"),
            ),
        ],
    );
}

#[test]
fn an_option_that_only_shares_a_word_with_the_goal_is_not_chosen() {
    let views = ["All", "With note"].map(option);
    let mut reader = Stage::new("", [bar(), vec![to("faq", "FAQ")], views.into()].concat());
    let steps = reader.run(r#"Add a note to "Lift is stuck" saying "Take the stairs""#);
    assert!(!steps.contains("With note") && steps.ends_with("abstain"), "{steps}");
}
