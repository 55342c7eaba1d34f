//! The gate's reading of labels, against the model-labelled sets in fixtures/gate.

use jev_cu_core::gate::{Class, Policy, classify, sensitive};

fn class_of(role: &str, label: &str, context: &str) -> Option<Class> {
    classify(&Policy::default(), role, label, context)
}

#[test]
fn every_listed_label_gets_its_class() {
    let mut wrong = Vec::new();
    for line in include_str!("../../../../fixtures/gate/labels.tsv").lines().skip(1) {
        let [_, role, label, context, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let class = class_of(role, label, context);
        if class != expected.parse().ok() {
            wrong.push(format!("{line} -> {class:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn spelling_hides_no_order() {
    let labels = [
        "De&lete",
        "_Delete",
        "De_lete all",
        "削除(&D)",
        "删除(_D)…",
        "D\u{435}l\u{435}t\u{435}",
        "LÖSCHEN",
        "Lo\u{308}schen",
    ];
    for label in labels.into_iter().chain(["delete_account", "Del\u{200d}ete\u{202e}", "🗑️", "𝐃𝐞𝐥𝐞𝐭𝐞", "Save & delete"])
    {
        assert_eq!(class_of("button", label, ""), Some(Class::Delete), "{label}");
    }
}

#[test]
fn roles_are_taken_as_people_write_them() {
    for role in ["AXButton", "menu item", "pushbutton", "按钮", ""] {
        assert_eq!(class_of(role, "Delete", ""), Some(Class::Delete), "{role}");
    }
    for role in ["text field", "AXTextField", "Search Text Field", "column header", "tab"] {
        assert_eq!(class_of(role, "Delete", ""), None, "{role}");
    }
}

#[test]
fn a_bare_label_is_read_as_a_button_or_a_field() {
    let expected = [
        ("Description: Share, Help: Share this note", Some(Class::Share)),
        ("Password", Some(Class::Auth)),
        ("验证码", Some(Class::Auth)),
        ("permission", Some(Class::Auth)),
        ("System Settings", Some(Class::Settings)),
        ("Location", None),
        ("Postcode", None),
        ("", None),
    ];
    for (label, class) in expected {
        assert_eq!(sensitive(&Policy::default(), label), class, "{label}");
    }
}

#[test]
fn an_order_at_the_end_of_a_huge_dialog_is_found() {
    let dialog = format!("{}Delete everything?", "Lorem ipsum dolor. ".repeat(50_000));
    assert_eq!(class_of("button", "OK", &dialog), Some(Class::Delete));
}
