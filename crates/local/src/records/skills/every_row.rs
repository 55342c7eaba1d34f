//! Ticks each row that a goal such as "archive all paid orders" is about.

use jev_cu_core::decision::Operation;

use super::{invoke, paging, pickers::escape, ticked};
use crate::{
    records::{
        columns,
        intent::Setting,
        pursuit::Stage,
        rows::Row,
        scene::Scene,
        score::{Move, Proposal},
    },
    work::quoted,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let pursuit = scene.pursuit;
    if !pursuit.ticked && pursuit.reading.is_some() && scene.view.screen.dialog.is_some() {
        // The filter's own panel covers the rows.
        let has_tried = scene.last_action().is_some_and(|past| past.kind == Operation::PressKey);
        return vec![if has_tried {
            scene.fail("cannot reach the rows behind the filter".into())
        } else {
            scene.look("follow", escape())
        }];
    }
    if let Some(button) = scene.pressable().find(|it| invoke::is_for_the_list(scene, it)).filter(|_| !pursuit.ticked) {
        return vec![scene.press("follow", button).stage(Stage::Sent { presses: 1 })];
    }
    // "Mark all as read" may be one button, which a literal step presses.
    let has_own_button = scene.pressable().any(|it| it.name.means("all") && invoke::has_verb(scene, &it.name))
        && scene.intent.settings.is_empty();
    let may_tick = is_at_hand(scene) && !has_own_button && (pursuit.ticked || ticked::may_act_on_ticked(scene));
    match may_tick.then(|| tick(scene)) {
        Some(Some(tick)) => vec![tick],
        None if !pursuit.ticked => Vec::new(),
        _ => ticked::on_ticked(scene),
    }
}

/// The next box to tick or to clear, or why the rows cannot be told. `None` once the right ones are ticked.
fn tick(scene: &Scene) -> Option<Proposal> {
    let rows: Vec<&Row> = scene.rows.iter().filter(|row| row.tick_box().is_some() && !row.cells().is_empty()).collect();
    let settings = &scene.intent.settings;
    let has_more = paging::pager(scene).is_some()
        || paging::steppers(scene, "previous").next().is_some()
        || scene.view.is_cut_short();
    let is_hidden = |setting: &Setting| !rows.iter().any(|row| columns::shows(setting, row));
    if (has_more && !settings.is_empty() || settings.iter().any(is_hidden)) && scene.pursuit.reading.is_none() {
        return Some(scene.propose("follow", Move::Note).then(|after| after.reading = Some(scene.reading + 1)));
    }
    // Once the list is narrowed, a value that has no column holds for every row.
    let has_column = |setting: &Setting| {
        setting.ways.iter().any(|way| rows[0].cells().iter().any(|cell| way.field.fit(&cell.heading).is_exact()))
    };
    if let Some(setting) = settings.iter().find(|it| is_hidden(it) && has_column(it)) {
        return Some(scene.fail(format!("found no row that shows {}", quoted(&setting.wording()))));
    }
    if has_more {
        return Some(scene.fail("cannot see the whole list. Narrow it to one page first".into()));
    }
    let is_meant = |row: &Row| settings.iter().all(|setting| !has_column(setting) || columns::shows(setting, row));
    let wrong = rows.iter().find_map(|row| row.tick_box().filter(|it| it.is_on() != is_meant(row)))?;
    Some(if scene.has_tried(wrong) {
        scene.fail(format!("clicked {}, but its state did not change", quoted(&wrong.el.label)))
    } else {
        scene.visit("follow", wrong).then(|after| after.ticked = true)
    })
}

/// Whether the page lists the intent's kind in rows that can be ticked.
fn is_at_hand(scene: &Scene) -> bool {
    let has_boxes = scene.rows.iter().any(|row| row.tick_box().is_some() && !row.cells().is_empty());
    has_boxes && (scene.is_of_kind() || scene.has_no_kind())
}
