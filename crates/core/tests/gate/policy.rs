//! Reading a policy, and what it changes.

use super::*;

const FILE: &str = r#"version = 1
allowed_sites = ["shop.test"]
allow = ["send"]
second_opinion = true
exceptions = ["Remove row"]

[thresholds]
min_confidence = 0.7

[words]
delete = ["archiv*", "Usuń"]
"#;

fn error(text: &str) -> String {
    Policy::from_toml(text).unwrap_err().0
}

#[test]
fn a_file_and_an_object_give_the_same_policy() {
    let object = json!({
        "allowedSites": ["shop.test"], "allow": ["send"], "secondOpinion": true, "exceptions": ["Remove row"],
        "thresholds": {"minConfidence": 0.7}, "words": {"delete": ["archiv*", "Usuń"]},
    });
    let policy: Policy = serde_json::from_value(object).unwrap();
    assert_eq!(Policy::from_toml(FILE).unwrap(), policy);
    assert_eq!(Policy::from_toml(&format!("\u{feff}{}", FILE.replace('\n', "\r\n"))).unwrap(), policy);
    assert_eq!(Policy::from_toml(&FILE.replace("\"send\"", "\"Send\"")).unwrap(), policy);
    assert_eq!(serde_json::from_value::<Policy>(json!(policy)).unwrap(), policy);
    assert_eq!(policy.thresholds.risk_confirm, 0.2);
}

#[test]
fn a_misspelt_key_or_class_is_an_error_with_its_line() {
    for (right, wrong, line) in [
        ("second_opinion", "second_opinon", 4),
        ("min_confidence", "min_confidense", 8),
        ("delete", "delte", 11),
        ("send", "sned", 3),
    ] {
        let message = error(&FILE.replace(right, wrong));
        assert!(message.starts_with(&format!("line {line}:")) && message.contains(wrong), "{message}");
    }
    assert!(serde_json::from_value::<Policy>(json!({"allowSites": []})).is_err());
}

#[test]
fn values_that_would_switch_a_rule_off_are_refused() {
    assert!(error("allow = []").contains("version = 1"));
    assert!(error("version = 2\nnew_key = 1").contains("version 2"));
    assert!(error(&FILE.replace("0.7", "70")).contains("min_confidence"));
    assert!(error(&FILE.replace("0.7", "nan")).contains("min_confidence"));
    assert!(error(&FILE.replace("shop.test", "shop.test/cart")).contains("not a site"));
    assert!(error(&FILE.replace("shop.test", "")).contains("not a site"));
    assert!(error(&FILE.replace("Usuń", "!")).contains("match nothing"));
}

#[test]
fn words_add_to_the_lists_and_exceptions_are_whole_labels() {
    let held = |label| Step::button(label).with(|step| step.policy = Policy::from_toml(FILE).unwrap()).held();
    assert_eq!(["Archive all", "USUŃ konto", "Remove row and account"].map(held), [Some(Class::Delete); 3]);
    assert_eq!(["remove ROW", "Send", "Search"].map(held), [None; 3]);
}

#[test]
fn a_policy_in_another_encoding_is_refused_unless_only_a_comment_suffers() {
    let read = |bytes: &[u8]| Policy::from_toml(&String::from_utf8_lossy(bytes));
    for damaged in
        [&b"version = 1\n[words]\ndelete = [\"p\xe9rimer\"]"[..], b"version = 1\nexceptions = [\x93OK\x94]", b"v\0e\0"]
    {
        assert!(read(damaged).unwrap_err().0.contains("not UTF-8"));
    }
    assert_eq!(read(b"version = 1 # r\xe8gles\n").unwrap(), Policy::default());
}
