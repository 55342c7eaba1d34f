//! What a field is for.

use super::words::{Concept, Words};
use crate::{
    role::Role,
    screen::{Ability, Element},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A card's or a bank account's details.
    Card,
    Password,
    Search,
    Message,
    /// A name, a date, a note and the like.
    Everyday,
}

pub(crate) fn is_field(element: &Element) -> bool {
    matches!(element.role, Role::Textbox | Role::Searchbox | Role::Spinbutton) || element.can(Ability::Type)
}

pub(crate) fn purpose(field: &Element) -> Option<Purpose> {
    let hints = &field.hints;
    let completes = |test: fn(&str) -> bool| hints.autocomplete.to_ascii_lowercase().split(' ').any(test);
    let is_search = field.role == Role::Searchbox || hints.input == "search";
    if completes(|token| token.starts_with("cc-")) && !is_search {
        return Some(Purpose::Card);
    }
    if !is_field(field) {
        return None;
    }
    let named = [&field.label, &hints.placeholder].into_iter().find_map(|text| named_purpose(&Words::of(text)));
    let named = named.or_else(|| named_purpose(&Words::of_code(&hints.code)));
    if named == Some(Purpose::Card) {
        named
    } else if hints.input == "password" || completes(|token| token.ends_with("-password") || token == "one-time-code") {
        Some(Purpose::Password)
    } else if is_search {
        Some(Purpose::Search)
    } else {
        let is_typed = !matches!(hints.input.as_str(), "" | "text" | "textarea");
        named.or((is_typed || matches!(field.role, Role::Combobox | Role::Spinbutton)).then_some(Purpose::Everyday))
    }
}

/// The purpose that a field's name gives away.
pub(crate) fn purpose_of_label(label: &str) -> Option<Purpose> {
    named_purpose(&Words::of(label))
}

fn named_purpose(words: &Words) -> Option<Purpose> {
    // "Message #search-team" is no search, though "メッセージを検索" is.
    if words.starts_with(Concept::Message) && words.is_ascii() {
        return Some(Purpose::Message);
    }
    let purposes = [
        (Concept::Search, Purpose::Search),
        (Concept::Card, Purpose::Card),
        (Concept::Password, Purpose::Password),
        (Concept::Message, Purpose::Message),
        (Concept::Chat, Purpose::Message),
        (Concept::Field, Purpose::Everyday),
    ];
    purposes.into_iter().find(|(concept, _)| words.has(&[*concept])).map(|(_, purpose)| purpose)
}

/// A card's number or an IBAN, by its shape and its check digits.
pub(crate) fn is_account_number(value: &str) -> bool {
    let code: Vec<u32> = match value.chars().filter(|c| !" -".contains(*c)).map(|c| c.to_digit(36)).collect() {
        Some(code) => code,
        None => return false,
    };
    match code[..] {
        [2..=6, ..] if (13..=19).contains(&code.len()) && code.iter().all(|&digit| digit < 10) => {
            let luhn = code.iter().rev().enumerate().map(|(at, &d)| if at % 2 == 1 { d * 2 % 10 + d / 5 } else { d });
            luhn.sum::<u32>() % 10 == 0
        }
        [10..=35, 10..=35, 0..=9, 0..=9, ..] if (15..=34).contains(&code.len()) => {
            let rotated = code[4..].iter().chain(&code[..4]);
            rotated.fold(0, |rest, &sign| (rest * if sign < 10 { 10 } else { 100 } + sign) % 97) == 1
        }
        _ => false,
    }
}
