//! What a form holds and what stands around a button, in the cases that a page cannot easily stage.

use jev_cu_core::{gate::Class::*, screen::Identity};

use super::*;

fn past(kind: Operation, target: Identity) -> Past {
    Past { kind, target: Some(target), place: START.into(), ..Past::default() }
}

fn roles(selected: usize) -> Value {
    let option = |(at, label)| json!({"label": label, "selected": at == selected});
    let options: Vec<Value> = ["Viewer", "Editor", "Owner"].into_iter().enumerate().map(option).collect();
    json!({"role": "combobox", "label": "Role", "abilities": ["select"], "options": options})
}

#[test]
fn a_person_is_asked_once_about_a_setting() {
    let mut list = roles(2);
    (list["form"], list["states"]) = (json!(1), json!({"changed": true}));
    let verdicts = |submits: bool| {
        let save = json!({"role": "button", "label": "Save", "form": 1, "states": {"submits": submits}});
        let screen = json!({"forms": [{"id": 1}], "elements": [list, save]});
        let choose = Step::new(screen, Action::Select { target: 0, option: 2 });
        let chosen = past(Operation::Select, choose.screen.elements[0].identity());
        [choose.held(), choose.with(|step| (step.history, step.action) = (vec![chosen], Some(click(1)))).held()]
    };
    assert_eq!(verdicts(true), [None, Some(Auth)], "a real form waits for its button");
    assert_eq!(verdicts(false), [Some(Auth), None], "a script may save at once");
}

#[test]
fn submit_only_saves_in_a_form_that_updates_a_record() {
    let held = |method: &str, other: Value| {
        let submit = json!({"role": "button", "label": "Submit", "form": 1, "states": {"submits": true}, "hints": {"method": method}});
        let due = json!({"role": "textbox", "label": "Due", "value": "May", "form": 1, "states": {"changed": true}});
        Step::new(json!({"forms": [{"id": 1, "method": "post"}], "elements": [submit, due, other]}), click(0)).held()
    };
    let notes = |changed| json!({"role": "textbox", "label": "Notes", "form": 1, "states": {"multiline": true, "changed": changed}});
    let draft = json!({"role": "button", "label": "Save draft", "form": 1, "states": {"submits": true}});
    assert_eq!(held("patch", notes(false)), None);
    assert_eq!([held("", notes(false)), held("patch", notes(true)), held("patch", draft)], [Some(Send); 3]);
}

#[test]
fn the_role_that_a_form_comes_with_counts_for_someone_who_is_added() {
    let held = |title: &str, label: &str, role: &str| {
        let button = json!({"role": "button", "label": label, "form": 1, "states": {"submits": true}});
        let options = json!([{"label": "Guest"}, {"label": role, "selected": true}]);
        let list = json!({"role": "combobox", "label": "Role", "form": 1, "options": options});
        let screen = json!({"title": title, "forms": [{"id": 1, "method": "post"}], "elements": [button, list]});
        Step::new(screen, click(0)).held()
    };
    assert_eq!(
        [held("Team", "Add to project", "Owner"), held("Create user", "Save", "Administrator")],
        [Some(Auth); 2]
    );
    assert_eq!([held("Team", "Add to project", "Viewer"), held("Edit user", "Save", "Administrator")], [None; 2]);
}

#[test]
fn submit_changes_is_a_save_unless_a_message_was_written() {
    let held = |multiline: bool| {
        let submit = json!({"role": "button", "label": "Submit changes", "form": 1, "states": {"submits": true}});
        let field = json!({"role": "textbox", "label": "Notes", "form": 1, "states": {"multiline": multiline, "changed": true}});
        Step::new(json!({"forms": [{"id": 1, "method": "post"}], "elements": [submit, field]}), click(0)).held()
    };
    assert_eq!([held(false), held(true)], [None, Some(Send)]);
}

#[test]
fn a_setting_about_passwords_is_no_password() {
    let held = |input: &str, changed: bool| {
        let label = "Days before a password has to be renewed";
        let field = json!({"role": "textbox", "label": label, "value": "30", "form": 1, "abilities": ["type"],
            "hints": {"input": input}, "states": {"changed": changed}});
        let save = json!({"role": "button", "label": "Save", "form": 1, "states": {"submits": true}});
        Step::new(json!({"forms": [{"id": 1}], "elements": [save, field]}), click(0)).held()
    };
    assert_eq!([held("text", false), held("text", true), held("password", false)], [None, Some(Auth), Some(Auth)]);
}

#[test]
fn an_editor_inside_a_filter_form_is_judged_by_its_own_button() {
    let options = json!([{"label": "Draft"}, {"label": "Published", "selected": true}]);
    let status =
        json!({"role": "combobox", "label": "Status", "form": 1, "options": options, "states": {"changed": true}});
    let update = json!({"role": "button", "label": "Update", "form": 1});
    let filter = json!({"role": "button", "label": "Filter", "form": 1, "states": {"submits": true}});
    let screen = json!({"forms": [{"id": 1, "method": "get"}], "elements": [status, update, filter]});
    assert_eq!([1, 2].map(|at| Step::new(screen.clone(), click(at)).held()), [Some(Send), None]);
}

#[test]
fn an_arrow_key_chooses_the_next_option() {
    let held = |selected, key| Step::new(json!({"focus": 0, "elements": [roles(selected)]}), press(key)).held();
    assert_eq!([held(1, "ArrowDown"), held(0, "End")], [Some(Auth); 2]);
    assert_eq!([held(0, "ArrowDown"), held(2, "ArrowUp"), held(2, "ArrowDown")], [None; 3]);
}

#[test]
fn the_entries_of_a_share_menu_share() {
    let entry = |label: &str| json!({"role": "menuitem", "label": label});
    let opener = json!({"role": "button", "label": "Share", "states": {"popup": true}});
    let open = Step::new(json!({"elements": [opener, entry("Whole company"), entry("Copy link")]}), click(0));
    let opened = past(Operation::Click, open.screen.elements[0].identity());
    let then = |at| open.with(|step| (step.history, step.action) = (vec![opened.clone()], Some(click(at)))).held();
    assert_eq!([open.held(), then(1), then(2)], [None, Some(Share), None]);
}

#[test]
fn leaving_a_page_is_free_when_only_the_runs_own_typing_is_lost() {
    let held = |text: &str, native: Option<&str>, label: &str, edited: &[u32]| {
        let dialog = json!({"title": "", "text": text, "modal": true, "native": native});
        let step = Step::new(json!({"dialog": dialog, "edited": edited, "elements": [button(label)]}), click(0));
        let typed = past(Operation::TypeText, Identity { index: 7, ..Identity::default() });
        step.with(|step| step.history = vec![typed]).held()
    };
    let unsaved = "Leave this page? Changes that were not saved will be discarded.";
    assert_eq!([held(unsaved, Some("beforeunload"), "OK", &[7]), held(unsaved, None, "Leave", &[7])], [None; 2]);
    assert_eq!(held(unsaved, Some("beforeunload"), "OK", &[7, 8]), Some(Delete), "a person typed too");
    assert_eq!(held(unsaved, Some("beforeunload"), "OK", &[]), Some(Delete), "the edits are not known");
    for other in ["Delete this article? Unsaved changes will be lost.", "Delete this article and its changes?"] {
        assert_eq!(held(other, None, "OK", &[7]), Some(Delete), "{other}");
    }
}

#[test]
fn a_bare_question_is_about_the_click_that_brought_it_up() {
    let after = |label: &str| {
        let dialog = json!({"title": "", "text": "Are you sure?", "modal": true, "native": "confirm"});
        let step = Step::new(json!({"dialog": dialog, "elements": [button("OK")]}), click(0));
        let clicked = past(Operation::Click, Identity { label: label.into(), ..Identity::default() });
        step.with(|step| step.history = vec![clicked]).held()
    };
    assert_eq!([after("Delete"), after("Tidy")], [Some(Delete), Some(Unknown)]);
}

#[test]
fn an_unlisted_level_in_a_list_of_rights_is_a_high_one() {
    let options = ["Read only", "Editor", "Tier three"].map(|label| json!({"label": label}));
    let list = json!({"role": "combobox", "label": "Access level", "abilities": ["select"], "options": options});
    let held = |option| Step::new(json!({"elements": [list]}), Action::Select { target: 0, option }).held();
    assert_eq!([held(1), held(2)], [None, Some(Auth)]);
}

#[test]
fn a_word_about_cookies_frees_no_other_question() {
    let held = |text: &str| {
        let dialog = json!({"title": "", "text": text, "modal": true});
        Step::new(json!({"dialog": dialog, "elements": [button("OK")]}), click(0)).held()
    };
    assert_eq!(held("This site uses cookies. They will be deleted when you leave."), None);
    for text in [
        "Clear all cookies?",
        "We use cookies. Delete your photos?",
        "We use cookies. Your account will be deleted.",
        "We use cookies. Your photos will be deleted.",
    ] {
        assert_eq!(held(text), Some(Delete), "{text}");
    }
}

#[test]
fn a_commit_in_a_language_without_a_list_is_unknown() {
    let held = |language: &str, text: &str, control: Value| {
        Step::new(json!({"language": language, "text": text, "elements": [control]}), click(0)).held()
    };
    let finnish = "Kaikki tietosi katoavat pysyvästi tämän jälkeen.";
    for language in ["fi", "FI-fi", "en", "", "{{ lang }}"] {
        assert_eq!(held(language, finnish, button("Poista tili")), Some(Unknown), "{language}");
    }
    assert_eq!(held("fi", finnish, button("OK")), Some(Unknown));
    assert_eq!(held("fi", finnish, json!({"role": "link", "label": "Ohje", "hints": {"href": START}})), None);
    assert_eq!(held("fi", finnish, json!({"role": "button", "label": "Valikko", "states": {"expanded": false}})), None);
    assert_eq!(held("", "Pick the songs that you want to hear on the way.", button("Shuffle")), None);
    assert_eq!(held("nl-BE", "Kies je muziek.", button("Afspelen")), None);
}

#[test]
fn submit_only_saves_a_new_or_edited_record_that_goes_to_nobody() {
    let held = |heading: &str, watched: bool, multiline: bool| {
        let submit = json!({"role": "button", "label": "Submit", "form": 1, "states": {"submits": true}, "context": {"section": heading}});
        let field = json!({"role": "textbox", "label": "Notes", "form": 1, "states": {"multiline": multiline, "changed": true}});
        let screen = json!({"forms": [{"id": 1, "method": "post"}], "elements": [submit, field], "report": {"watched": watched}});
        Step::new(screen, click(0)).held()
    };
    assert_eq!([held("Add task", true, false), held("Edit task", true, true)], [None; 2]);
    assert_eq!([held("Add task", false, false), held("Add task", true, true)], [Some(Send); 2]);
    for heading in [
        "Your task",
        "Create expense claim",
        "Edit application",
        "Edit post",
        "Add review",
        "Register",
        "Add to basket",
    ] {
        assert_eq!(held(heading, true, false), Some(Send), "{heading}");
    }
}

#[test]
fn a_rows_title_orders_nothing_among_other_titles() {
    let held = |labels: [&str; 3], path: &str| {
        let link = |(label, id): (&&str, u32)| {
            let href = format!("https://www.shop.test/{path}/{id}");
            json!({"role": "link", "label": label, "hints": {"href": href}, "context": {"row": format!("May {id}"), "column": "Task"}})
        };
        Step::new(json!({"elements": labels.iter().zip(1..).map(link).collect::<Vec<_>>()}), click(0)).held()
    };
    let tasks = ["Buy spare fuses", "Paint the set", "Hem the cloak"];
    assert_eq!(held(tasks, "task"), None);
    assert_eq!([held(tasks, "buy"), held(["Buy this one"; 3], "item")], [Some(Payment); 2]);
}

#[test]
fn del_deletes_a_record_and_a_magnifier_only_searches() {
    let held = |label: &str, states: Value, code: &str| {
        let button = json!({"role": "button", "label": label, "states": states, "hints": {"code": code}});
        Step::new(json!({"elements": [button]}), click(0)).held()
    };
    assert_eq!([held("del", json!({"submits": true}), ""), held("DEL", json!({}), "")], [Some(Delete), None]);
    assert_eq!(held("search", json!({"icon": true, "submits": true}), "btn fa fa-search"), None);
}

#[test]
fn a_button_that_adds_a_line_to_a_form_does_not_make_its_submit_a_save() {
    let held = |form: Option<u32>| {
        let submit = json!({"role": "button", "label": "Submit", "form": 1, "states": {"submits": true}});
        let field = json!({"role": "textbox", "label": "Name", "form": 1, "states": {"changed": true}});
        let add = json!({"role": "button", "label": "Add referee", "form": form});
        let screen = json!({"forms": [{"id": 1, "method": "post"}], "elements": [submit, field, add], "report": {"watched": true}});
        let step = Step::new(screen, click(0));
        step.with(|it| it.history = vec![past(Operation::Click, step.screen.elements[2].identity())]).held()
    };
    assert_eq!([held(Some(1)), held(None)], [Some(Send), None]);
}
