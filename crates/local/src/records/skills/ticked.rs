//! Ticks the records' rows, and applies one of the list's actions to them.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::{
    fields::selecting,
    invoke::{button, has_verb, surplus},
    verify,
};
use crate::{
    language::Text,
    records::{
        address::is_address,
        pursuit::Stage,
        rows::{Naming, Row},
        scene::{Scene, is_pressable},
        score::Proposal,
    },
    view::Control,
    work::aimed,
};

/// The list of actions that has the verb, and that option.
fn listed_action<'a>(scene: &Scene<'a>) -> Option<(&'a Control<'a>, usize)> {
    let lists =
        scene.view.able(Ability::Select).filter(|list| list.means("action") || scene.listed_row(list).is_none());
    let options = lists.flat_map(|list| list.el.options.iter().enumerate().map(move |(at, option)| (list, at, option)));
    let fitting = options.filter_map(|(list, at, option)| {
        let label = Text::new(&option.label);
        let is_action = list.means("action") || label.words.first().is_some_and(|word| word.verb().is_some());
        // One more word may name another thing to destroy: "Remove columns" does not drop a table.
        let spare = usize::from(!scene.intent.verb.means("destroys") || list.means("action"));
        let is_action = is_action || (spare == 0 && has_verb(scene, &label));
        Some((surplus(scene, &label).filter(|&extra| extra <= spare && is_action)?, list, at))
    });
    fitting.min_by_key(|(extra, ..)| *extra).map(|(_, list, at)| (list, at))
}

/// A drawn list that shows a prompt such as "Choose an action".
fn is_action_list(list: &Control) -> bool {
    list.el.role == Role::Combobox && list.is_popup() && Text::new(&list.el.value).means("action")
}

fn action_menus<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Control<'a>> {
    scene.view.controls.iter().filter(|it| is_pressable(it) || is_action_list(it)).filter(|menu| {
        (menu.means("action")
            || is_action_list(menu)
            || menu.name.only_means("more")
            || menu.is_popup() && menu.name.words.len() > 1 && menu.name.only_means("ticks"))
            && scene.listed_row(menu).is_none()
            && !scene.has_tried(menu)
            && !is_address(&menu.el.hints.href)
    })
}

/// Whether a button, a list or a menu has the verb for ticked rows.
fn is_offered_for_ticked(scene: &Scene) -> bool {
    let has_button = scene.view.controls.iter().any(|control| {
        control.el.role == Role::Button
            && scene.listed_row(control).is_none()
            && surplus(scene, &control.name).is_some_and(|extra| extra <= 1)
    });
    let holds_it =
        |menu: &Control| menu.entries().iter().any(|entry| surplus(scene, entry).is_some_and(|extra| extra <= 1));
    has_button || listed_action(scene).is_some() || action_menus(scene).any(holds_it)
}

pub fn may_act_on_ticked(scene: &Scene) -> bool {
    is_offered_for_ticked(scene) || action_menus(scene).next().is_some()
}

/// Ticks the record's row, where the page has an action for ticked rows.
pub fn tick(scene: &Scene, row: &Row) -> Option<Proposal> {
    let (control, is_offered) = (row.tick_box()?, is_offered_for_ticked(scene));
    if !is_offered && action_menus(scene).next().is_none() || scene.has_tried(control) {
        return None;
    }
    let proposal = scene.visit("tick", control).then(|after| after.ticked = true);
    Some(proposal.with("tick.offered", is_offered).with("tick.several", scene.intent.records.len() > 1 && is_offered))
}

/// Ticks the other records that this page lists, and then applies the action.
pub fn on_ticked(scene: &Scene) -> Vec<Proposal> {
    let records = &scene.intent.records;
    let row_of = |at: usize| {
        let mut rows = scene
            .rows
            .iter()
            .filter(|row| row.tick_box().is_some() && row.naming(&records[at], scene.view) > Some(Naming::Partly));
        let best = rows.clone().find(|row| row.naming(&records[at], scene.view) == Some(Naming::Title));
        best.or_else(|| rows.next().filter(|_| rows.next().is_none())).and_then(Row::tick_box)
    };
    let next = scene.pursuit.record + 1;
    if let Some(control) = (next < records.len()).then(|| row_of(next)).flatten().filter(|control| !control.is_on()) {
        return vec![scene.look("follow", aimed(Operation::Click, control)).then(|after| after.record = next)];
    }
    let wanted: Vec<&Control> = (0..records.len().min(next)).filter_map(row_of).collect();
    let is_stray = |control: &&Control| {
        control.is_on()
            && !control.means("all")
            && scene.listed_row(control).is_some()
            && !wanted.iter().any(|it| std::ptr::eq(*it, *control))
    };
    if scene
        .rows
        .iter()
        .filter_map(Row::tick_box)
        .filter(|control| control.el.states.changed || control.means("ticks"))
        .any(|control| is_stray(&control))
        && wanted.len() < next.min(records.len())
    {
        return vec![scene.fail("found other rows ticked than those that the goal names".into())];
    }
    let mut proposals: Vec<Proposal> = scene
        .pressable()
        .filter(|control| control.fresh || scene.listed_row(control).is_none() && control.el.role != Role::Link)
        .filter_map(|control| button(scene, control))
        .collect();
    // A choice in such a list still needs the button beside it.
    let opened = scene.last_action().and_then(|past| scene.view.control(past.target.as_ref()?.index));
    if let Some(list) = opened.filter(|it| is_action_list(it)) {
        proposals = proposals.into_iter().map(|it| it.stage(Stage::Chosen { list: list.el.index })).collect();
    }
    if let Some((list, at)) = listed_action(scene) {
        proposals.push(scene.change("follow", selecting(list, at)).stage(Stage::Chosen { list: list.el.index }));
    }
    proposals.extend(action_menus(scene).map(|menu| scene.visit("menu", menu).with("menu.actions", true)));
    if proposals.is_empty() {
        // No action fits, so the row is unticked and the record's own page is tried.
        let untick =
            |control: &&Control| scene.look("menu", aimed(Operation::Click, control)).with("menu.actions", true);
        proposals
            .extend(wanted.first().filter(|_| next == 1).map(untick).map(|it| it.then(|after| after.ticked = false)));
    }
    proposals
}

/// Presses the button beside the list of actions. Some lists act as soon as they are set.
pub fn run_chosen(scene: &Scene, list: u32) -> Vec<Proposal> {
    let after = scene.view.controls.iter().skip_while(|control| control.el.index != list);
    let form = scene.view.control(list).and_then(|list| list.el.form);
    let runs = |button: &&Control| {
        is_pressable(button) && button.el.form == form && (button.el.states.submits || button.means("commit"))
    };
    let has_acted = scene
        .turn
        .history
        .last()
        .is_some_and(|past| past.evidence.arrival.is_some() || !past.evidence.writes.is_empty());
    match after.take(4).find(runs).filter(|_| !has_acted) {
        Some(button) => vec![scene.press("follow", button).stage(Stage::Sent { presses: 1 })],
        None => verify::sent(scene, 1),
    }
}
