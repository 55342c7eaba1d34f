//! Puts assigned texts into their fields, each in the way that its field takes.

use jev_cu_core::{
    decision::{Decision, Fill, Operation, TextChoice},
    role::Role,
    screen::Ability,
    text::fold,
};

use super::{
    assign::{Pair, figure},
    calendar, choose, slider,
};
use crate::{
    language::{Text, clock_time, number},
    progress::{Expect, Offer, Planned},
    work::{Next, Work, aimed, hundredths},
};

/// Enters the first pair, and with it the plain fields that follow.
pub fn enter(work: &mut Work, pairs: Vec<Pair>) -> Option<Next> {
    let first = pairs.first()?;
    let name_of = |pair: &Pair| {
        if let (TextChoice::Known(name), Some(_)) = (&pair.slot.choice, &pair.slot.known) {
            Some(name.clone())
        } else {
            None
        }
    };
    let (field, slot) = (first.field, &first.slot);
    work.touch(field);
    if field.is_slider() && !field.el.can(Ability::Type) {
        return Some(slider::step(work, first, figure(&Text::new(&slot.text))?));
    }
    if calendar::is_date_field(field) && !field.el.can(Ability::Type) {
        return Some(calendar::step(work, first, slot.date?));
    }
    let holds_it = !slot.text.is_empty() && field.el.value == slot.text && work.may_look_around();
    if holds_it || !field.el.can(Ability::Type) {
        work.spend(&first.words);
        work.progress.used.extend(name_of(first));
        work.progress.here.tried.insert(field.el.index);
        work.progress.here.typed |= holds_it && field.is_field();
        return Some(match choose::option_named(field, &slot.text) {
            _ if holds_it => Next::Again,
            Some(option) => choose::select(work, field, option, true, first.confidence),
            None => work.act(
                Decision { text: Some(slot.choice.clone()), ..aimed(Operation::Upload, field) },
                first.confidence,
                Expect::Nothing,
            ),
        });
    }
    let is_plain =
        |pair: &&Pair| pair.field.is_field() && pair.field.el.role != Role::Combobox && !pair.field.el.states.popup;
    let batch: Vec<&Pair> = if is_plain(&first) { pairs.iter().take_while(is_plain).collect() } else { vec![first] };
    for pair in &batch {
        work.progress.fills.push(Planned {
            target: pair.field.el.index,
            words: pair.words.clone(),
            known: name_of(pair),
        });
    }
    let last = batch[batch.len() - 1];
    let phrase =
        work.clause().phrases().find(|phrase| last.slot.words.first().is_some_and(|id| phrase.words.contains(id)));
    let spare = work
        .open(phrase.map_or(&[][..], |phrase| &phrase.words))
        .into_iter()
        .filter(|id| !last.words.contains(id))
        .collect();
    work.progress.offer = Some(Offer { field: last.field.el.index, typed: fold(&last.slot.text), spare });
    (work.progress.here.acted, work.progress.here.typed) = (true, true);
    let fill = |pair: &&Pair| Fill {
        target: pair.field.el.index,
        text: written(pair),
        confidence: hundredths(pair.confidence),
    };
    let decision = Decision {
        text: Some(written(first)),
        also_fill: batch[1..].iter().map(fill).collect(),
        ..aimed(Operation::TypeText, field)
    };
    Some(work.act(decision, first.confidence, Expect::Nothing))
}

/// The text in the form that its field takes.
fn written(pair: &Pair) -> TextChoice {
    let (text, hints) = (Text::new(&pair.slot.text), &pair.field.el.hints);
    let iso = || pair.slot.date?.written_as("yyyy-mm-dd");
    let reformed = match hints.input.as_str() {
        "date" => iso(),
        "time" => clock_time(&text.words).map(|(time, _)| time),
        "number" | "range" if number(&pair.slot.text).is_none() => figure(&text).map(|figure| figure.to_string()),
        _ => pair
            .slot
            .date
            .filter(|date| !date.ambiguous)
            .and_then(|date| date.written_as(&hints.placeholder))
            .or_else(|| iso().filter(|_| pair.slot.is_from_today() && calendar::asks_for_date(pair.field))),
    };
    reformed.filter(|text| *text != pair.slot.text).map_or(pair.slot.choice.clone(), TextChoice::Literal)
}
