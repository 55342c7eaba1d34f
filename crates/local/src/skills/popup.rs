//! Choices that are not native selects: lists that have to be opened, and groups that take a named value.

use jev_cu_core::{
    decision::{KnownKind, TextChoice},
    role::Role,
    text::fold,
};

use super::{
    choose::{is_choice, toggle},
    explore,
    slots::Slot,
};
use crate::{
    ground,
    language::{Act, Kind, Overlap, Text, overlap},
    view::Control,
    work::{Next, Work, sure},
};

/// Opens the list that the clause names, so that its options can be seen.
pub fn open_list(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    if !matches!(clause.act, Act::Set | Act::Choose | Act::Sort | Act::Search | Act::Find | Act::Fill | Act::Do) {
        return None;
    }
    let words = work.open(&clause.words());
    let cues = [words.clone(), if clause.act == Act::Sort { clause.verb.clone() } else { Vec::new() }].concat();
    let lists =
        || work.view.controls.iter().filter(|control| control.is_popup() && control.el.states.expanded != Some(true));
    for list in lists() {
        let shown = overlap(&work.goal.text, &words, &Text::new(&list.el.value));
        let name = overlap(&work.goal.text, &cues, &list.name);
        if shown.precision > 0.99
            && (!name.covered.is_empty() || work.progress.here.tried.contains(&list.key()))
            && clause.act != Act::Sort
        {
            work.spend(&[shown.covered, name.covered].concat());
            return Some(Next::Again);
        }
    }
    let untried = || lists().filter(|list| !work.progress.here.tried.contains(&list.key()) && !words.is_empty());
    let named = untried().map(|list| (list, ground::named(work, &cues, list).0)).filter(|(list, name)| {
        let rest: Vec<usize> = words.iter().copied().filter(|id| !name.covered.contains(id)).collect();
        let is_verb = clause.act == Act::Sort && name.covered.iter().any(|id| clause.verb.contains(id));
        (is_verb || name.precision >= 0.5 && name.covered.iter().any(|&id| !work.word(id).is_kind()))
            && !rest.is_empty()
            && (!list.has_row() || list.el.role == Role::Combobox || !ground::placed(work, &rest, list).is_empty())
    });
    let worth = |(list, name): &(&Control, Overlap)| {
        work.goal.text.weight(&name.covered)
            + name.precision
            + work.goal.text.weight(&ground::placed(work, &words, list))
    };
    let by_kind = || {
        untried()
            .next()
            .filter(|_| untried().count() == 1 && words.iter().any(|&id| work.word(id).kind() == Some(Kind::Select)))
            .map(|list| (list, Overlap::default()))
    };
    let (list, name) =
        named.reduce(|best, other| if worth(&other) > worth(&best) { other } else { best }).or_else(by_kind)?;
    work.progress.excused.extend(name.covered.into_iter().chain(ground::placed(work, &words, list)));
    Some(explore::open(work, list, sure::CUSTOMARY))
}

/// Applies one of the caller's values to a box, a group of radio buttons or a list that opens.
pub fn known(work: &mut Work, slot: &Slot) -> Option<Next> {
    let (Some((KnownKind::Value, name)), TextChoice::Known(key)) = (&slot.known, &slot.choice) else { return None };
    let is_called =
        |text: &Text| name.weight(&overlap(name, &name.ids(), text).covered) >= name.weight(&name.ids()).max(0.1);
    let value = Text::new(&slot.text);
    let state = [("yes", true), ("on", true), ("no", false), ("off", false)]
        .into_iter()
        .find(|(word, _)| value.words.len() == 1 && value.means(word));
    let choices = || work.view.controls.iter().filter(|control| is_choice(control));
    let picked = choices().find(|control| {
        fold(&control.el.label) == fold(&slot.text)
            && (control.fresh || is_called(control.area()) || is_called(control.row()))
    });
    let ticked =
        || Some((choices().find(|control| control.el.role != Role::Radio && is_called(&control.name))?, state?.1));
    if let Some((control, wanted)) = picked.map(|control| (control, true)).or_else(ticked) {
        work.progress.used.insert(key.clone());
        work.spend(&[]);
        return Some(toggle(work, control, wanted, sure::CUSTOMARY));
    }
    let list = work.view.controls.iter().find(|control| {
        control.is_popup()
            && is_called(&control.name)
            && control.el.value != slot.text
            && !work.progress.here.tried.contains(&control.key())
    })?;
    Some(explore::open(work, list, sure::CUSTOMARY))
}
