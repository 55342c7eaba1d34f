//! A set of boxes as a whole: all, none, all but some, only some.

use jev_cu_core::{
    decision::{Decision, Operation, last_action},
    role::Role,
    screen::SelectOption,
};

use super::{
    choose::{is_choice, is_state, toggle},
    each,
};
use crate::{
    goal::{Part, Phrase},
    ground,
    language::{Act, Cue, Relation, Text, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, sure},
};

/// Sets the next box for "select all", "select none" or "select all except …".
pub fn as_a_whole(work: &mut Work, part: &Part) -> Option<Next> {
    let act = work.clause().act;
    let quantifier = part.words().into_iter().find(|id| {
        (work.word(*id).has(Cue::All) || work.word(*id).has(Cue::Nothing)) && !work.progress.spent.contains(id)
    })?;
    if !matches!(act, Act::Choose | Act::On | Act::Off | Act::Clear | Act::Set) {
        return None;
    }
    let (exceptions, scope): (Vec<&Phrase>, Vec<&Phrase>) =
        part.phrases.iter().partition(|phrase| phrase.link == Relation::Except);
    let comparison = each::comparison(work, part);
    let is_compared = |id: usize| comparison.as_ref().is_some_and(|it| it.span.contains(&id));
    let is_limit = |phrase: &&Phrase| {
        matches!(phrase.link, Relation::Most | Relation::Least | Relation::Before | Relation::After | Relation::Without)
    };
    // Words alone cannot pick the boxes that are "not paid" or "under 5".
    if scope.iter().filter(|phrase| is_limit(phrase)).any(|phrase| !is_compared(phrase.words[0]))
        || part.words().iter().any(|&id| work.word(id).has(Cue::Not) && !is_compared(id))
    {
        return Some(work.not_found(&part.words()));
    }
    let told = |phrase: &Phrase| {
        work.open(&phrase.words)
            .into_iter()
            .filter(|&id| !work.word(id).is_kind() && !is_state(work, id) && !is_compared(id))
            .collect::<Vec<_>>()
    };
    let is_affix =
        |phrase: &&&Phrase| matches!(phrase.link, Relation::Prefix | Relation::Suffix | Relation::Containing);
    let scope_words: Vec<usize> =
        scope.iter().filter(|phrase| !is_affix(phrase)).flat_map(|phrase| told(phrase)).collect();
    let covers = |control: &Control, ids: &[usize]| {
        let found = [ground::named(work, ids, control).0.covered, ground::placed(work, ids, control)].concat();
        ids.iter().all(|id| found.contains(id))
    };
    let boxes: Vec<&Control> = work
        .view
        .controls
        .iter()
        .filter(|control| {
            is_choice(control)
                && matches!(control.el.role, Role::Checkbox | Role::Switch)
                && ground::has_affixes(work, &part.phrases, &control.el.label)
        })
        .collect();
    // A word that is in no box's name narrows nothing if it describes the page, as "notifications" may.
    let narrowing: Vec<usize> = scope_words
        .iter()
        .copied()
        .filter(|&id| boxes.iter().any(|control| covers(control, &[id])) || !work.view.is_scenery(id))
        .filter(|&id| comparison.is_none() || !work.word(id).means("record"))
        .collect();
    let boxes: Vec<&Control> = boxes.into_iter().filter(|control| covers(control, &narrowing)).collect();
    let boxes = match each::satisfying(work, comparison.as_ref(), boxes) {
        Ok(boxes) => boxes,
        Err(stuck) => return Some(stuck),
    };
    let is_excepted = |control: &Control| exceptions.iter().any(|phrase| covers(control, &told(phrase)));
    if boxes.is_empty() || exceptions.iter().any(|phrase| !boxes.iter().any(|control| covers(control, &told(phrase)))) {
        return None;
    }
    let says_off = part.words().iter().any(|&id| work.word(id).means("off") && !is_compared(id));
    let wanted = work.word(quantifier).has(Cue::All) && !matches!(act, Act::Off | Act::Clear) && !says_off;
    let is_master = |control: &Control| control.name.words.iter().any(|word| word.has(Cue::All));
    let state = |control: &Control| wanted != is_excepted(control);
    // "Untick all except A" does not tick A.
    let is_wrong = |control: &&&Control| {
        control.is_on() != state(control) && !is_master(control) && (wanted || !is_excepted(control))
    };
    Some(match boxes.iter().find(is_wrong) {
        Some(control) => toggle(work, control, state(control), sure::CUSTOMARY),
        None => {
            work.spend(&part.words());
            Next::Again
        }
    })
}

/// After "assign it to Ada only", clears the other options of the list that takes several.
pub fn clear_other_options(work: &mut Work) -> Option<Next> {
    let words = work.clause().span.clone();
    words.clone().find(|&id| work.word(id).has(Cue::Only) && work.progress.here.acted)?;
    let last = last_action(work.turn.history).filter(|past| past.kind == Operation::Select)?;
    let list = work.view.control(last.target.as_ref()?.index).filter(|it| it.el.states.multiple)?;
    let ids: Vec<usize> = words.filter(|&id| work.word(id).weight() > 0.0).collect();
    let is_stray = |option: &SelectOption| {
        option.selected && overlap(&work.goal.text, &ids, &Text::new(&option.label)).covered.is_empty()
    };
    let option = Some(list.el.options.iter().position(is_stray)? as u32);
    Some(work.act(Decision { option, ..aimed(Operation::Select, list) }, sure::CUSTOMARY, Expect::Change))
}

/// After "select only A and B", unticks the other boxes of their group.
pub fn clear_the_rest(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    clause
        .span
        .clone()
        .find(|&id| work.word(id).has(Cue::Only) && matches!(clause.act, Act::Choose | Act::On | Act::Open))?;
    let boxes = || work.view.controls.iter().filter(|control| is_choice(control) && control.el.role == Role::Checkbox);
    let is_chosen = |control: &Control| work.progress.here.tried.contains(&control.key());
    let chosen = boxes().find(|control| is_chosen(control))?;
    let other = boxes().find(|control| {
        control.is_on()
            && !is_chosen(control)
            && chosen.is_grouped_with(control)
            && (control.el.form == chosen.el.form || !chosen.el.context.section.is_empty())
    })?;
    Some(toggle(work, other, false, sure::CUSTOMARY))
}
