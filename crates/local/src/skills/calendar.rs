//! Picks a date from the calendar that a field opens.

use jev_cu_core::{role::Role, screen::Ability};

use super::assign::Pair;
use crate::{
    language::{Date, Relation, Shape, Text},
    progress::Expect,
    view::Control,
    work::{Next, Work, quoted, sure},
};

/// A date input, or a field that cannot be typed into and opens a calendar.
pub fn is_date_field(control: &Control) -> bool {
    let el = control.el;
    let says_date = || {
        control.name.means("date")
            || control.name.means("birthday")
            || el.hints.code.to_ascii_lowercase().contains("date")
    };
    let opens =
        el.states.readonly && matches!(el.role, Role::Textbox | Role::Combobox) || control.is_popup() && says_date();
    el.hints.input == "date" || opens && el.can(Ability::Click)
}

/// Whether the field is for a date, typed or picked.
pub fn asks_for_date(field: &Control) -> bool {
    is_date_field(field) || field.means("date") || Date::of_day(0).written_as(&field.el.hints.placeholder).is_some()
}

pub fn step(work: &mut Work, pair: &Pair, date: Date) -> Next {
    let field = pair.field;
    // A field for a range holds two dates.
    let shown = Text::new(&format!("{} ; {}", field.el.value, field.el.label));
    let mut held = (0..shown.words.len()).filter_map(|at| Date::at(&shown.words[at..])).map(|(date, _)| date);
    let held = if pair.slot.link == Relation::To && is_range(work, pair) {
        held.rfind(|it| it.year.is_some())
    } else {
        held.next()
    };
    let swapped = |held: Date| {
        held.ambiguous
            && date.agrees_with(Date { month: held.day, day: held.month, ..held })
            && work.progress.here.count > 0
    };
    if held.is_some_and(|held| held.agrees_with(date) || swapped(held)) {
        work.spend(&pair.words);
        work.progress.here.count = 0;
        if !(pair.slot.link == Relation::From && is_range(work, pair)) {
            work.progress.here.tried.insert(field.el.index);
        }
        return Next::Again;
    }
    let stuck =
        |work: &Work| Next::Stuck(format!("could not pick {} for {}", quoted(&pair.slot.text), work.cite_clause()));
    if work.progress.here.count > 0 {
        return stuck(work);
    }
    if work.progress.here.tried.insert(field.key()) {
        return work.click(field, pair.confidence, Expect::Change);
    }
    let clickable = || work.view.able(Ability::Click).filter(|control| control.el.index != field.el.index);
    let dated = clickable().find(|control| Date::within(&control.name).is_some_and(|day| day.agrees_with(date)));
    let months_away =
        shown_month(work).map(|(year, month)| (date.year.unwrap_or(year) - year) * 12 + date.month - month);
    let numbered = || {
        // The days of the months before and after may fill the grid's corners.
        let mut days = clickable().filter(|control| control.el.label.trim() == date.day.to_string());
        if date.day > 20 { days.last() } else { days.next() }
    };
    if let Some(day) = dated.or_else(|| numbered().filter(|_| months_away == Some(0))) {
        work.progress.here.count = 1;
        return work.click(day, sure::CUSTOMARY, Expect::Change);
    }
    let turn = months_away.filter(|&away| away != 0).and_then(|away| {
        let way = if away > 0 { "next" } else { "previous" };
        let turns = |control: &&Control| control.means(way) && !control.el.states.submits;
        let by_year = clickable().filter(turns).find(|control| control.means("year") && away.abs() >= 12);
        by_year.or(clickable()
            .filter(turns)
            .filter(|control| !control.means("year"))
            .max_by_key(|control| (control.means("month"), control.el.index)))
    });
    match turn {
        Some(turn) => work.click(turn, sure::CUSTOMARY, Expect::Change),
        None => stuck(work),
    }
}

/// Whether the clause gives a first and a last date, and the form has one field for both.
fn is_range(work: &Work, pair: &Pair) -> bool {
    let gives = |link: Relation| {
        let is_date = |id: &usize| Date::at(&work.goal.text.words[*id..]).is_some();
        work.clause().phrases().any(|phrase| phrase.link == link && phrase.words.iter().any(is_date))
    };
    let fields = work.view.controls.iter().filter(|other| is_date_field(other) && other.el.form == pair.field.el.form);
    gives(Relation::From) && gives(Relation::To) && fields.count() == 1
}

/// The year and month that the calendar shows, from the labels of its days or from a heading such as "March 2027".
fn shown_month(work: &Work) -> Option<(i32, i32)> {
    let days: Vec<Date> = work.view.able(Ability::Click).filter_map(|day| Date::within(&day.name)).collect();
    if let Some(&Date { year: Some(year), month, .. }) = days.get(days.len() / 2).filter(|_| days.len() >= 28) {
        return Some((year, month));
    }
    work.view.read().iter().filter(|line| line.words.len() <= 8 && Date::within(line).is_none()).find_map(|line| {
        let year = line
            .words
            .iter()
            .filter(|word| word.shape == Shape::Number)
            .filter_map(|word| word.number())
            .find(|year| (1000.0..3000.0).contains(year))?;
        Some((year as i32, line.words.iter().find_map(|word| word.month())?))
    })
}
