//! Gives a setting's value to a box, a switch or a radio button.

use jev_cu_core::{role::Role, screen::Ability};

use super::{
    fields::{Wish, gives, selecting, touching},
    labels::{named, naming},
};
use crate::{
    language::{Act, Text, Word, likeness},
    records::{
        intent::Aim,
        name::{Fit, Name, has_word},
        pursuit::Stage,
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    (control.el.can(Ability::Click) && !scene.ticks_rows(control)).then_some(())?;
    if let Some(proposal) = enabler(scene, wish, control).or_else(|| row_removal(scene, wish, control)) {
        return Some(proposal);
    }
    let verb = &scene.intent.verb;
    let says_verb = wish.value.ids == verb.ids
        && control.name.words.first().zip(verb.words.first()).is_some_and(|(a, b)| a.text == b.text);
    if says_verb && control.is_on() {
        return action_switch(scene, wish, control);
    }
    let by_state =
        state_of(wish.value).zip(naming(scene, wish.field, control)).filter(|_| control.el.role != Role::Radio);
    let by_state = by_state.or_else(|| {
        is_opposite(scene, wish, control).then_some((wish.is_removal(), (Fit { recall: 1.0, precision: 1.0 }, true)))
    });
    let (on, naming, closeness) = match by_state {
        Some((on, naming)) => (on, Some(naming), 1.0),
        None => {
            let is_denial = |word: &Word| word.means("lacking") && !has_word(&control.name, word);
            let is_denied = wish.value.words.iter().any(is_denial);
            let value = wish.value.without(is_denial);
            // The box for "superuser" may be called "Superuser status".
            let is_slight = |word: &Word| word.means("state") || word.means("makes") || scene.goes_without_saying(word);
            let is_said = |word: &&Word| !is_slight(word) || value.words.iter().any(|own| own.stem == word.stem);
            let label =
                Text { source: String::new(), words: control.name.words.iter().filter(is_said).cloned().collect() };
            let fit = value.fit_beside(&label, &|word| scene.goes_without_saying(word));
            let closeness =
                gives(&value, &label).or((fit.is_full() && !value.is_specific()).then_some(0.8 * fit.precision))?;
            let group = wish.field.fit(control.area());
            let naming = naming(scene, wish.field, control).or(group.is_full().then_some((group, false)));
            // The box that ticks a list's row says nothing about its record.
            let ticks_row =
                control.has_row() && (control.means("ticks") || scene.intent.aim == Aim::Filter && closeness < 0.75);
            (!ticks_row && closeness > 0.25 && (naming.is_some() || wish.field.is_empty() || closeness > 0.99))
                .then_some(())?;
            // A box called "Disable comments" is ticked to turn comments off.
            let is_reverse = control.name.words.first().is_some_and(|word| {
                (word.means("forbids") || word.means("lowers") || word.verb() == Some(Act::Off))
                    && value.words.iter().all(|own| likeness(own, word) == 0.0)
            });
            ((is_denied == wish.is_removal()) != is_reverse, naming, closeness)
        }
    };
    let proposal = if control.is_on() == on {
        wish.held(scene, "toggle")
    } else {
        (on || control.el.role != Role::Radio).then_some(())?;
        wish.settle(scene.press("toggle", control), control).stage(Stage::Toggled { control: control.el.index, on })
    };
    Some(named(proposal, wish.field, control, naming).with("value.closeness", closeness))
}

/// "Unread" is the box "Read" when it is empty.
fn is_opposite(scene: &Scene, wish: Wish, control: &Control) -> bool {
    let ([value], [label, rest @ ..]) = (&wish.value.words[..], &control.name.words[..]) else { return false };
    let denies = ["un", "in"].iter().any(|prefix| value.text.strip_prefix(prefix) == Some(&label.text));
    denies
        && rest.iter().all(|word| scene.goes_without_saying(word))
        && label.text.len() > 2
        && wish.field.is_empty()
        && control.el.role != Role::Radio
        && scene.listed_row(control).is_none()
}

/// A list of Yes and No, or of True and False, that stands for a box.
pub fn in_list(scene: &Scene, wish: Wish, list: &Control) -> Option<Proposal> {
    let states: Vec<Option<bool>> =
        list.el.options.iter().map(|option| state_of(&Name::implied(&option.label))).collect();
    (states.iter().flatten().count() == 2 && states.len() <= 3).then_some(())?;
    let (name, on) = match state_of(wish.value) {
        Some(on) => (wish.field.clone(), on),
        None if wish.field.is_empty() => {
            (wish.value.without(|word| word.means("lacking")), wish.value.means("lacking") == wish.is_removal())
        }
        None => return None,
    };
    let naming = naming(scene, &name, list).filter(|(fit, _)| fit.precision > 0.4)?;
    let at = states.iter().position(|state| *state == Some(on))?;
    let proposal = if list.el.options[at].selected {
        wish.held(scene, "choose")
    } else {
        wish.settle(scene.change("choose", selecting(list, at)), list)
    };
    Some(named(proposal, &name, list, Some(naming)).with("value.closeness", 1.0))
}

/// A radio button or a box beside the field's name, before the control that it enables.
fn enabler(scene: &Scene, wish: Wish, toggle: &Control) -> Option<Proposal> {
    let next = scene.view.controls.get(toggle.order + 1).filter(|next| next.el.states.disabled && !toggle.is_on())?;
    let name = if toggle.el.role == Role::Radio { &toggle.name } else { &next.name };
    let is_its_box =
        toggle.el.role == Role::Radio || next.el.role == Role::Textbox && wish.field.fit(toggle.row()).is_full();
    let fit = Some(wish.field.fit(name)).filter(|fit| fit.is_exact() && is_its_box)?;
    Some(named(touching(scene.press("toggle", toggle), toggle), wish.field, toggle, Some((fit, true))))
}

/// The "Delete?" box in the row of the member that is to go.
fn row_removal(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    (wish.is_removal() && control.name.only_means("delete") && !control.is_on()).then_some(())?;
    scene.listed_row(control)?.cells().iter().find(|cell| wish.value.equals(&cell.text))?;
    let stage = Stage::Toggled { control: control.el.index, on: true };
    Some(wish.settle(scene.press("toggle", control), control).stage(stage).with("value.closeness", 1.0))
}

/// The state that a value such as "yes" or "off" gives a box.
fn state_of(value: &Name) -> Option<bool> {
    let [word] = value.words.as_slice() else { return None };
    [("yes", true), ("on", true), ("no", false), ("off", false)]
        .into_iter()
        .find(|(it, _)| word.means(it))
        .map(|(_, on)| on)
}

/// A switch that is on and says "Pause" may be paused already, or may be named after what a click does. It is the
/// latter where the switches that are off have another verb.
fn action_switch(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    let is_peer = |other: &&Control| other.el.role == control.el.role && other.has_row() && !other.is_on();
    let is_renamed = |other: &Control| {
        other.name.words.get(1..).zip(control.name.words.get(1..)).is_some_and(|(a, b)| {
            other.el.label != control.el.label && a.iter().map(|word| &word.text).eq(b.iter().map(|word| &word.text))
        })
    };
    let peers = || scene.view.controls.iter().filter(is_peer);
    let proposal = if peers().any(|other| other.el.label == control.el.label) {
        wish.held(scene, "toggle")
    } else {
        peers().find(|other| is_renamed(other))?;
        wish.settle(scene.press("toggle", control), control)
            .stage(Stage::Toggled { control: control.el.index, on: false })
    };
    Some(proposal.with("value.closeness", 1.0))
}
