//! Which field takes a date that the goal gives no field for, and how it wants the date written.

use super::fields::is_filled_by_run;
use crate::{
    language::{Date, Text},
    records::{intent::Setting, scene::Scene},
    skills::is_date_field,
    view::Control,
};

pub fn takes_a_date(field: &Control) -> bool {
    let (el, code) = (field.el, field.el.hints.code.to_ascii_lowercase());
    is_date_field(field)
        || field.means("date")
        || field.is_field()
            && (field.means("day")
                || ["date", "pick", "calendar"].iter().any(|part| code.contains(part))
                || el.hints.placeholder.to_ascii_lowercase().contains("yyyy")
                || pattern_of(&el.value).is_some()
                || Date::within(&Text::new(&el.value)).is_some())
}

/// "From 4 May to 8 May" fills a form's dates in their order. A lone date may be for any of them.
pub fn is_next_date(scene: &Scene, field: &Control) -> bool {
    let is_date = |setting: &&Setting| {
        setting.ways.iter().any(|way| way.field.is_empty() && Date::within(&Text::new(&way.value.text)).is_some())
    };
    let mut open = scene.view.controls.iter().filter(|other| {
        other.is_field() && other.el.form == field.el.form && takes_a_date(other) && !is_filled_by_run(scene, other)
    });
    let is_range = scene.intent.settings.iter().filter(is_date).count() > 1;
    takes_a_date(field) && (!is_range || open.next().is_some_and(|first| std::ptr::eq(first, field)))
}

/// The pattern of the date that a field holds, where its figures tell.
pub fn pattern_of(value: &str) -> Option<&'static str> {
    let parts: Vec<u32> = value.split(['/', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [first, second, third] = parts[..] else { return None };
    match (first, second, third) {
        (_, _, 1000..) if value.contains('.') => Some("dd.mm.yyyy"),
        (13..=31, _, 1000..) => Some("dd/mm/yyyy"),
        (_, 13..=31, 1000..) => Some("mm/dd/yyyy"),
        (1000.., _, _) if value.contains('/') => Some("yyyy/mm/dd"),
        _ => None,
    }
}
