//! Secrets stay out of text, however a page echoes them.

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use jev_cu_core::{screen::MASK, secrets::Secrets};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;

fn secret(value: &str) -> Secrets {
    Secrets::new(vec![("pw".to_owned(), value.to_owned())])
}

fn echoes(value: &str) -> Vec<String> {
    let encoded = utf8_percent_encode(value, NON_ALPHANUMERIC).to_string();
    vec![
        value.to_owned(),
        value.to_uppercase(),
        value.chars().flat_map(|c| [c, ' ']).collect(),
        value.chars().map(|c| format!("&#{};", u32::from(c))).collect(),
        value.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect(),
        value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"),
        json!(value).to_string(),
        url::form_urlencoded::byte_serialize(value.as_bytes()).collect(),
        encoded.replace('%', "%25"),
        encoded,
    ]
}

#[test]
fn no_letter_of_any_echo_is_left() {
    let alphabet: Vec<char> = "abcXYZ0189 -&<\"@/+éж密".chars().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let middle: String = (0..rng.usize(4..20)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        let value = format!("kq{middle}7w");
        for echo in echoes(&value) {
            let redacted = secret(&value).redact(&format!("say {echo} now"));
            assert_eq!(redacted.replace(['"', ' '], ""), "say[secret:pw]now", "{value}: {echo}");
        }
    }
}

#[test]
fn base64_is_found_at_every_alignment() {
    let value = "tulip?>Lamp~~90";
    for before in ["", "a:", "ada:"] {
        for echo in [STANDARD.encode(format!("{before}{value}")), URL_SAFE_NO_PAD.encode(format!("{before}{value}!"))] {
            let left = secret(value).redact(&echo).replace("[secret:pw]", "");
            assert!(left.len() <= before.len() * 2 + 4, "{echo} -> {left}");
        }
    }
}

#[test]
fn other_encodings_and_capitals_hide_no_secret() {
    for (value, echo) in [
        ("déjà-Noël-41", "d%E9j%E0-No%EBl-41"),
        ("déjà-Noël-41", "d%25E9j%25E0-No%25EBl-41"),
        ("déjà-Noël-41", "dÃ©jÃ\u{a0}-NoÃ«l-41"),
        ("déjà-Noël-41", "d?j?-No\u{fffd}l-41"),
        ("déjà-Noël-41", "d&eacute;j&agrave;-No&euml;l-41"),
        ("déjà-Noël-41", r"d\xe9j\xe0-No\xebl-41"),
        ("déjà-Noël-41", "ZOlq4C1Ob+tsLTQx"),
        ("cœur-d'or-41", "c%9Cur-d%27or-41"),
        ("пароль", "%EF%E0%F0%EE%EB%FC"),
        ("пароль", "%u043F%u0430%u0440%u043E%u043B%u044C"),
        ("パス-77x", "%83p%83X-77x"),
        ("key-ж-41", "key-%26%231078%3B-41"),
        ("weiße-Soße-41", "WEISSE-SOSSE-41"),
        ("κωδικός-41", "ΚΩΔΙΚΌΣ-41"),
        ("kırmızı-41", "KIRMIZI-41"),
        ("tulip-41", "74756C69702D3431"),
    ] {
        assert_eq!(secret(value).redact(&format!("/in?p={echo}&to=7")), "/in?p=[secret:pw]&to=7", "{echo}");
    }
    assert_eq!(secret("déjà-Noël-41").redact("/find?q=caf%E9"), "/find?q=caf%E9");
}

#[test]
fn a_secret_that_is_spread_out_is_hidden_part_by_part() {
    let key = secret("TB4N-8WQE-ZZ2C");
    assert_eq!(key.redact("?a=TB4N&b=8WQE&c=ZZ2C"), "?a=[secret:pw]&b=[secret:pw]&c=[secret:pw]");
    let redacted = |secrets: &Secrets, elements: Vec<Value>| {
        let mut screen = Step::new(json!({"elements": elements}), Action::Wait).screen;
        secrets.redact_screen(&mut screen);
        screen
    };
    let field = |value: &str| json!({"role": "textbox", "label": "Box", "value": value});
    let copy = json!({"role": "button", "label": "Copy", "context": {"row": "8WQE ZZ2C"}});
    for spread in [["TB4N", "8WQE", "ZZ2C"].map(field), ["TB4N", "8WQE", "ZZ2C"].map(button)] {
        let shown = json!(redacted(&key, [&spread[..], std::slice::from_ref(&copy)].concat())).to_string();
        assert!(!["TB4N", "8WQE", "ZZ2C"].iter().any(|part| shown.contains(part)), "{shown}");
    }
    let digits = ["1", "2", "3", "4"];
    let screen = redacted(&secret("1234"), [digits.map(field), digits.map(button)].concat());
    assert!(screen.elements[..4].iter().all(|field| field.value == "[secret:pw]"));
    assert_eq!(screen.elements[4..].iter().map(|key| &key.label).collect::<Vec<_>>(), digits);
}

#[test]
fn a_cut_off_echo_is_hidden() {
    for echo in ["tulip…", "tulip-La...", "tulip-Lamp", "••••9042", "…Lamp-9042"] {
        let redacted = secret("tulip-Lamp-9042").redact(echo);
        assert!(
            redacted.contains("[secret:pw]") && !["tulip", "Lamp", "9042"].iter().any(|part| redacted.contains(part)),
            "{redacted}"
        );
    }
}

#[test]
fn the_words_that_a_secret_is_made_of_stay_readable() {
    for (value, text) in [
        ("Password123", "Password"),
        ("ada.brennan@shop.test", "Ada Brennan at https://shop.test/"),
        ("42", "1420 results"),
        ("", "any"),
    ] {
        assert_eq!(secret(value).redact(text), text);
    }
    assert_eq!(secret("42").redact("pin=42&"), "pin=[secret:pw]&");
}

#[test]
fn redacting_twice_changes_nothing() {
    let secrets = Secrets::new(vec![("a".into(), "secret".into()), ("b".into(), "secret-two".into())]);
    let once = secrets.redact("secret-two, secret");
    assert_eq!([&once, &secrets.redact(&once)], ["[secret:b], [secret:a]"; 2]);
    assert_eq!(format!("{secrets:?}"), "Secrets(..)");
}

#[test]
fn every_text_of_a_screen_is_redacted() {
    let s = "tulip-9042";
    let hints = json!({"title": s, "shown": s, "placeholder": s, "code": s, "input": s, "autocomplete": s, "href": s, "nearby": s, "outline": s, "method": s, "entries": s, "cells": s});
    let element = json!({"label": s, "value": s, "frame": s, "hints": hints, "options": [{"label": s, "group": s}], "context": {"row": s, "section": s, "form": s, "dialog": s}});
    let screen = json!({
        "place": s, "title": s, "text": s, "blocked": s, "frames": [s], "leftOut": [s], "downloads": [s], "elements": [element],
        "dialog": {"title": s, "text": s}, "forms": [{"name": s, "text": s, "action": s}],
    });
    let mut screen = Step::new(screen, Action::Wait).screen;
    secret(s).redact_screen(&mut screen);
    assert!(!json!(screen).to_string().contains("tulip"));
}

#[test]
fn password_and_card_fields_are_masked_with_no_secret_named() {
    let field = |label: &str, value: &str| json!({"role": "textbox", "label": label, "value": value});
    let fields = [
        field("Kennwort", "hunter2"),
        field("CVC", "123"),
        field("Nr.", "4242 4242 4242 4242"),
        field("Order", "4242 4242 4242 4243"),
    ];
    let mut screen = Step::new(json!({"elements": fields}), Action::Wait).screen;
    Secrets::default().redact_screen(&mut screen);
    assert_eq!(
        screen.elements.iter().map(|field| &field.value).collect::<Vec<_>>(),
        [MASK, MASK, MASK, "4242 4242 4242 4243"]
    );

    let text = "1 text field (settable) Password, Value: a, b\r\n2 text field (settable) Name, Value: tulip-9042\n3 checkbox (settable, integer) Show password, Value: 0";
    let masked = text.replace("a, b", MASK).replace("tulip-9042", "[secret:pw]");
    assert_eq!(secret("tulip-9042").redact_ax(text), masked);
}
