//! Controls that have a word of the goal, and would do something else than it asks.

use jev_cu_core::{
    role::Role,
    screen::{Element, Form},
};

use crate::{
    intents::{holding, page, to},
    stage::*,
    tables::site,
};

#[test]
fn a_control_with_only_the_goals_verb_or_one_of_its_nouns_opens_nothing() {
    let home = || site("Home", vec![to("read", "Read"), button("Quick draft"), button("Compose")]);
    for goal in ["Open the list of bulbs", "Show the drafts"] {
        let moves = home().run(goal);
        assert!(moves.ends_with("abstain") && !moves.contains("Read") && !moves.contains("Quick"), "{goal}: {moves}");
    }
}

fn form(title: &'static str, fields: Vec<Element>) -> Stage {
    let mut stage = site(title, [fields, vec![submit("Save")]].concat());
    stage.screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    stage
}

#[test]
fn a_verb_for_this_record_may_be_one_of_its_states() {
    let order = || form("Order 7", vec![to("orders", "Orders"), select("Status", &["Open", "Cancelled"])]);
    expect(order, &[("Cancel this order", "select Status=Cancelled; click Save; done")]);
}

#[test]
fn taking_a_value_from_a_record_deletes_no_record() {
    let genre = || form("Romance | Edit genre", vec![holding("Name", "Romance"), button("Delete")]);
    let person =
        || form("Ada King | Edit user", vec![holding("Name", "Ada King"), holding("Phone", "555"), button("Delete")]);
    assert!(!genre().run("Remove the genre Romance from Emma").contains("Delete"));
    expect(person, &[("Delete the phone number of Ada King", "type Phone=; click Save; done")]);
}

#[test]
fn a_field_with_another_word_in_its_name_is_another_field() {
    let moves = form("Settings", vec![holding("Default wiki branch", "main")]).run("Change the default branch to next");
    assert!(moves.ends_with("abstain") && !moves.contains("type"), "{moves}");
}

#[test]
fn the_sites_title_is_no_new_posts() {
    let moves = form("Site administration", vec![field("Title")]).run("Change the site title to Harbour");
    assert!(moves.ends_with("abstain") && !moves.contains("type"), "{moves}");
}

#[test]
fn a_folder_marks_nothing() {
    let mail =
        || site("Inbox", vec![control(Role::Treeitem, "Junk"), in_row("Ben", control(Role::Item, "Quiz night"))]);
    assert!(!mail().run("Mark Quiz night as junk").contains("click Junk"));
}

#[test]
fn a_command_that_toggles_sets_no_state() {
    expect(|| site("Message", vec![button("Toggle unread")]), &[("Mark this message as unread", "abstain")]);
}

#[test]
fn a_sign_in_form_takes_no_query() {
    let password = with(field("Password"), |el| el.hints.input = "password".into());
    let signed_out = || Stage::new("", [field("Username"), password.clone(), submit("Log in")]);
    expect(signed_out, &[("Search for Thyme", "abstain")]);
}

#[test]
fn what_holds_already_is_not_undone() {
    expect(|| site("Repository", vec![button("Unwatch")]), &[("Watch this repository", "done")]);
}

#[test]
fn a_sentence_may_be_the_label_of_a_setting() {
    let boxes = || {
        let labels =
            [("Anyone can register", false), ("Allow comments on new posts", true), ("Disable avatars", false)];
        labels.map(|(label, on)| checkbox(label, on)).into_iter().chain([submit("Save")]).collect()
    };
    let home =
        || site("Home", vec![to("settings", "Settings")]).on("click Settings", page("settings", "Settings", "", boxes));
    expect(
        home,
        &[
            ("Allow anyone to register", "click Settings; click Anyone can register; click Save; done"),
            ("Turn off comments on new posts", "click Settings; click Allow comments on new posts; click Save; done"),
            ("Turn off avatars", "click Settings; click Disable avatars; click Save; done"),
        ],
    );
}
