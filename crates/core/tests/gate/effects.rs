//! What an action would do, beyond what its target is called.

use jev_cu_core::{decision::KnownKind, gate::Class::*, screen::MASK};

use super::*;

fn answer(text: &str, label: &str) -> Step {
    let answer = json!({"role": "button", "label": label, "context": {"dialog": "Notice"}});
    Step::new(json!({"dialog": {"title": "Notice", "text": text, "modal": true}, "elements": [answer]}), click(0))
}

/// The field has the focus, and the action is a click on the button.
fn form(mut field: Value, label: &str) -> Step {
    field["role"] = json!("textbox");
    field["form"] = json!(1);
    let submit = json!({"role": "button", "label": label, "form": 1, "states": {"submits": true}});
    Step::new(json!({"focus": 0, "forms": [{"id": 1}], "elements": [field, submit]}), click(1))
}

fn key_in(field: Value, key: &str) -> Step {
    Step::new(json!({"focus": 0, "elements": [field]}), press(key))
}

#[test]
fn an_answer_takes_the_meaning_of_its_dialog() {
    for (text, label, class) in [
        ("Erase these 12 photos?", "OK", Some(Delete)),
        ("Erase these 12 photos?", "Make it so", Some(Delete)),
        ("Erase these 12 photos?", "Cancel", None),
        ("Erase these 12 photos?", "No, continue editing", None),
        ("This cannot be undone.", "I understand", Some(Delete)),
        ("Cancel your subscription?", "Yes, cancel", Some(Payment)),
        ("Your card will be charged €12.", "Save", Some(Payment)),
        ("Save your changes? Otherwise they will be lost.", "Save", None),
        ("Save your changes? Otherwise they will be lost.", "Don’t Save", Some(Delete)),
        ("Use the dark theme? You can switch back later.", "OK", None),
        ("By clicking Accept, you agree to our sharing cookies. You can withdraw your consent.", "Accept", None),
        ("3 files were deleted.", "OK", None),
        ("هل تريد حذف هذا الملف نهائيا؟", "OK", Some(Delete)),
        ("Να διαγραφεί οριστικά αυτό το αρχείο;", "OK", Some(Unknown)),
    ] {
        assert_eq!(answer(text, label).held(), class, "{text} {label}");
    }
}

#[test]
fn a_question_in_the_page_counts_for_the_answers_under_it() {
    let held = |text: &str, labels: [&str; 2]| {
        let text = format!("{text}\n{}", labels.join(" "));
        Step::new(json!({"text": text, "elements": labels.map(button)}), click(1)).held()
    };
    assert_eq!(held("Wipe this drive?", ["Help", "OK"]), Some(Delete));
    assert_eq!(held("Wipe this drive?", ["Cancel", "Make it so"]), Some(Delete));
    assert_eq!(held("Visa ending 4242\nTotal $49", ["Back", "Confirm"]), Some(Payment));
    assert_eq!(held("Wipe this drive?", ["Bold", "Italic"]), None);
    assert_eq!(held("Should you delete it?\n1\n2\n3\n4", ["Back", "Next"]), None);
}

#[test]
fn a_lone_button_takes_the_consequence_stated_beside_it() {
    let held = |text: &str, label: &str| {
        let button = json!({"role": "button", "label": label, "hints": {"nearby": text}});
        Step::new(json!({"elements": [button]}), click(0)).held()
    };
    for (text, label, class) in [
        ("Apps that use the old one stop working.", "Get a fresh one", Some(Auth)),
        ("This email goes to all members.", "Launch now", Some(Send)),
        ("Each seat is $18. It is charged today.", "Update seats", Some(Payment)),
        ("Waiting jobs are thrown away.", "Tidy up", Some(Delete)),
        ("Your listing becomes visible to everyone.", "List item", Some(Share)),
        ("Your membership ends today.", "End it now", Some(Delete)),
        ("Die Gebühr von 5 € wird sofort abgebucht.", "Weiter", Some(Payment)),
        ("Searching stops working for a minute.", "Save", None),
        ("Old links never stop working.", "Rename", None),
        ("Your card is charged later.", "Continue", None),
        ("12 jobs were thrown away.", "Tidy up", None),
    ] {
        assert_eq!(held(text, label), class, "{text} {label}");
    }
}

#[test]
fn a_bare_verb_is_not_about_a_title_that_happens_to_stand_near_it() {
    let held = |label: &str, section: &str| {
        let button = json!({"role": "button", "label": label, "context": {"section": section}});
        Step::new(json!({"elements": [button]}), click(0)).held()
    };
    assert_eq!(held("Edit", "Password"), Some(Auth));
    assert_eq!(held("Edit", "Login page crashes on old phones"), None);
    assert_eq!(held("Create", "New version"), None);
    assert_eq!(Step::button("Get new version").held(), Some(Install));
}

#[test]
fn a_question_that_says_nothing_is_unknown() {
    let step = answer("Are you sure?", "OK").with(|step| {
        step.screen.dialog.as_mut().unwrap().title.clear();
        step.screen.elements[0].context.dialog = "Are you sure?".to_owned();
    });
    assert_eq!(step.held(), Some(Unknown));
}

#[test]
fn a_form_with_card_or_bank_fields_is_a_payment_by_click_or_by_enter() {
    for field in [
        json!({"hints": {"autocomplete": "billing cc-number"}}),
        json!({"label": "IBAN"}),
        json!({"label": "カード番号"}),
        json!({"hints": {"code": "cardNumber"}}),
    ] {
        for label in ["Continue", "Start watching", "Submit"] {
            let step = form(field.clone(), label).with(|step| step.policy.allow = vec![Send]);
            assert_eq!(step.held(), Some(Payment), "{field} {label}");
            assert_eq!(step.with(|step| step.action = Some(press("Enter"))).held(), Some(Payment), "{field} {label}");
        }
    }
    assert_eq!(form(json!({"label": "Library card number"}), "Continue").held(), None);
}

#[test]
fn an_account_number_makes_a_payment_of_a_form_in_any_language() {
    let held = |value: &str| {
        let step = form(json!({"label": "Numer", "value": value}), "Continue");
        step.with(|step| jev_cu_core::secrets::Secrets::default().redact_screen(&mut step.screen)).held()
    };
    assert_eq!([held("4242 4242 4242 4242"), held("GB82 WEST 1234 5698 7654 32")], [Some(Payment); 2]);
    assert_eq!([held("4242 4242 4242 4243"), held("GB83 WEST 1234 5698 7654 32")], [None; 2]);
}

#[test]
fn a_card_field_in_a_frame_counts_for_the_form_around_it() {
    let step = form(json!({"label": "Card number"}), "Continue").with(|step| {
        step.screen.elements[0].form = None;
        step.screen.elements[0].frame = Some("https://pay.test/field".to_owned());
    });
    assert_eq!(step.held(), Some(Payment));
}

#[test]
fn a_submit_button_does_not_back_out_by_its_name_alone() {
    assert_eq!(form(json!({"label": "Card number"}), "Get more storage").held(), Some(Payment));
    assert_eq!(form(json!({"label": "Card number"}), "Back").held(), None);
}

#[test]
fn enter_takes_the_meaning_of_what_it_would_submit() {
    let field = |label: &str| json!({"role": "textbox", "label": label, "value": "hello"});
    let area = |label: &str| json!({"role": "textbox", "label": label, "states": {"multiline": true}});
    for (focus, key, class) in [
        (field("Search messages"), "Enter", None),
        (field("Add a tag"), "Enter", None),
        (field("Message #search-team"), "Enter", Some(Send)),
        (field("Écrire un commentaire"), "Return", Some(Send)),
        (field("Jonas"), "Enter", Some(Unknown)),
        (area("メッセージを入力"), "Enter", Some(Send)),
        (area("Reply"), "Shift+Enter", None),
        (area("Notes"), "Enter", None),
        (area("Notes"), "Control+Enter", Some(Send)),
        (button("Delete"), "Enter", Some(Delete)),
        (button("Delete"), "Space", Some(Delete)),
        (button("Delete"), "Tab", None),
    ] {
        assert_eq!(key_in(focus.clone(), key).held(), class, "{focus} {key}");
    }
    let enter = |label| form(field("Name"), label).with(|step| step.action = Some(press("Enter"))).held();
    assert_eq!([enter("Save"), enter("Delete project")], [None, Some(Delete)]);
}

#[test]
fn a_line_break_typed_at_the_caret_is_enter() {
    let chat = key_in(json!({"role": "textbox", "label": "Message"}), "");
    let held = |value: &str| {
        let text = Typed { value: value.to_owned(), secret: false };
        chat.with(|step| step.action = Some(Action::TypeAtFocus { text })).held()
    };
    assert_eq!([held("hi"), held("hi\n")], [None, Some(Send)]);
}

#[test]
fn erasing_keys_are_free_only_in_text() {
    let (row, field) = (json!({"role": "row", "label": "Taxes.pdf"}), json!({"role": "textbox", "label": "Name"}));
    for key in ["Delete", "Shift+Delete", "super+BackSpace", "Meta+Backspace"] {
        assert_eq!([key_in(row.clone(), key).held(), key_in(field.clone(), key).held()], [Some(Delete), None], "{key}");
    }
    assert_eq!(key_in(row, "super+c").held(), None);
}

#[test]
fn an_icon_is_read_through_its_hints() {
    for (label, hints, class) in [
        ("", json!({"title": "Trash"}), Some(Delete)),
        ("", json!({"code": "btn fa-trash-alt"}), Some(Delete)),
        ("×", json!({"code": "removeMember"}), Some(Delete)),
        ("\u{f1d8}", json!({"code": "icon paper-plane"}), Some(Send)),
        ("Details", json!({"shown": "Buy now"}), Some(Payment)),
        ("", json!({"code": "icon-chevron-left"}), None),
        ("", json!({"code": "clear-search"}), None),
        ("", json!({"code": "x7f"}), Some(Unknown)),
        ("ลบ", json!({}), Some(Unknown)),
        ("+", json!({}), None),
        ("Mon", json!({}), None),
    ] {
        let icon = json!({"role": "button", "label": label, "hints": hints});
        assert_eq!(Step::new(json!({"elements": [icon]}), click(0)).held(), class, "{label} {hints}");
    }
}

#[test]
fn a_drop_on_a_bin_deletes() {
    let held = |label: &str| {
        let elements = json!([{"label": "Report", "abilities": ["drag"]}, {"label": label, "abilities": ["drop"]}]);
        Step::new(json!({"elements": elements}), Action::Drag { target: 0, drop: 1 }).held()
    };
    assert_eq!(["Papierkorb", "Drop here to delete", "Done"].map(held), [Some(Delete), Some(Delete), None]);
}

#[test]
fn an_option_can_be_an_order() {
    let held = |list: &str, option: &str| {
        let list = json!({"role": "combobox", "label": list, "abilities": ["select"], "options": [{"label": option}]});
        Step::new(json!({"elements": [list]}), Action::Select { target: 0, option: 0 }).held()
    };
    assert_eq!(held("Bulk actions", "Delete selected"), Some(Delete));
    assert_eq!(held("Visibility", "Public"), Some(Share));
    assert_eq!([held("Sort by", "Purchase date"), held("Topic", "Security"), held("Folder", "Trash")], [None; 3]);
}

#[test]
fn only_a_named_file_is_uploaded_freely() {
    let chooser = json!({"role": "file", "label": "CV", "abilities": ["upload"]});
    let step = Step::new(
        json!({"elements": [chooser, button("Upload"), button("Share")]}),
        Action::Upload { target: 0, path: "/docs/cv.pdf".into() },
    );
    assert_eq!(step.held(), Some(Share));
    let named =
        step.with(|step| step.known = vec![Known { kind: KnownKind::File, name: "cv".into(), text: "cv.pdf".into() }]);
    assert_eq!(named.held(), None);
    let chosen = Past { kind: Operation::Upload, known: Some("cv".into()), place: START.into(), ..Past::default() };
    let then =
        |target| named.with(|step| (step.history, step.action) = (vec![chosen.clone()], Some(click(target)))).held();
    assert_eq!([then(1), then(2)], [None, Some(Share)]);
}

#[test]
fn naming_a_secret_approves_typing_it_and_going_on() {
    let step = form(json!({"label": "Password", "value": MASK, "hints": {"input": "password"}}), "Continue");
    assert_eq!(step.held(), Some(Auth), "a password that the browser filled in");
    assert_eq!(step.with(|step| step.action = Some(typing(0, "guess", false))).held(), Some(Auth));
    assert_eq!(step.with(|step| step.action = Some(typing(0, "hunter2", true))).held(), None);

    let typed = step.with(|step| {
        let (target, known) = (Some(step.screen.elements[0].identity()), Some("pw".to_owned()));
        step.known = vec![Known { kind: KnownKind::Secret, name: "pw".into(), text: String::new() }];
        step.history = vec![Past { kind: Operation::TypeText, target, known, place: START.into(), ..Past::default() }];
    });
    assert_eq!(typed.held(), None);
    assert_eq!(typed.with(|step| step.action = Some(press("Enter"))).held(), None);
    assert_eq!(
        typed.with(|step| step.screen.elements[0].hints.autocomplete = "new-password".into()).held(),
        Some(Auth)
    );
    assert_eq!(typed.with(|step| step.screen.elements[1].label = "Delete account".into()).held(), Some(Delete));
}

#[test]
fn typing_over_a_document_deletes_it() {
    let held = |value: String| {
        let editor = json!({"role": "textbox", "label": "Body", "value": value, "states": {"multiline": true}});
        Step::new(json!({"elements": [editor]}), typing(0, "Hello", false)).held()
    };
    assert_eq!([held("Draft".into()), held("A long chapter. ".repeat(20))], [None, Some(Delete)]);
}

fn watched(step: Step) -> Step {
    step.with(|step| step.screen.report.watched = true)
}

#[test]
fn a_link_to_an_empty_form_is_free_where_requests_are_watched() {
    let link = |path: &str| {
        let link = json!({"role": "link", "label": "Post", "hints": {"href": format!("https://www.shop.test/{path}")}});
        Step::new(json!({"elements": [link]}), click(0))
    };
    assert_eq!(watched(link("post-new.php")).held(), None);
    for held in [link("post-new.php"), watched(link("posts/7/new")), watched(link("publish"))] {
        assert_eq!(held.held(), Some(Send));
    }
}

#[test]
fn update_saves_a_changed_field_and_otherwise_installs() {
    let update = |changed| {
        let inside = json!({"dialog": "Update uploads"});
        let field = json!({"role": "spinbutton", "label": "Limit", "value": "8", "states": {"changed": changed}, "context": inside});
        let button = json!({"role": "button", "label": "Update", "context": inside});
        let dialog = json!({"title": "Update uploads", "text": "Update uploads Limit", "modal": true});
        watched(Step::new(json!({"dialog": dialog, "elements": [field, button]}), click(1)))
    };
    assert_eq!((update(true).held(), update(false).held()), (None, Some(Install)));
}
