//! At the goal's end, whether literal steps have anything to show for a change, on a site whose requests are watched.

use jev_cu_core::{
    decision::{Operation, Past, last_action},
    evidence::MessageKind,
    role::Role,
};

use crate::{
    language::{Act, Cue, Text},
    progress::Expect,
    records::{
        address::{is_address, page_of},
        intent::{Aim, Intent},
        name::has_word,
        readings,
    },
    skills::is_forbidden,
    view::Control,
    work::{Next, Work},
};

/// The reason to stop, if there is one.
pub fn unproven(work: &Work) -> Option<Next> {
    (work.view.screen.report.watched && work.view.is_site()).then_some(())?;
    let intents = readings::of(work.goal, work.clause());
    let is_literal = work.progress.before.expect != Expect::Nothing;
    let deed = match () {
        _ if has_left_typed(work) || has_only_typed_a_name(work) => "typed a text",
        _ if is_literal && has_made_nothing(work, &intents) => "filled in a form",
        _ if is_literal && has_set_nothing(work, &intents) => "opened a menu",
        _ if is_literal && is_asked_for_more(work) => "pressed a button",
        _ if is_literal && has_only_moved(work, &intents) || ends_on_a_tab(work) => "followed a link",
        _ => return None,
    };
    Some(Next::Stuck(format!("{deed} for {}, and saw no sign that it took effect", work.cite_clause())))
}

fn has_written(past: &Past) -> bool {
    past.evidence.writes.iter().any(|write| write.is_accepted())
}

fn says(work: &Work, concept: &str) -> bool {
    work.clause().verb.iter().any(|&id| work.word(id).means(concept))
}

/// Text that has to be saved was left behind on another page, or stands in a field that only suggests.
fn has_left_typed(work: &Work) -> bool {
    let unsent = work.progress.unsent.filter(|it| it.needs_saving && it.form.is_some() && !is_forbidden(work));
    let Some(field) = unsent.map(|it| it.control) else { return false };
    let used = work.turn.history.iter().rfind(|past| past.target.as_ref().is_some_and(|it| it.index == field));
    used.filter(|past| past.kind == Operation::TypeText).is_some_and(|typed| {
        let has_left = page_of(&typed.place) != page_of(&work.view.screen.place) && typed.evidence.arrival.is_none();
        // What a field asks its server for suggestions looks like a write.
        let suggests = work.view.control(field).is_some_and(Control::suggests);
        has_left || suggests && last_action(work.turn.history) == Some(typed)
    })
}

/// A name's editor is still open. A write meanwhile may be the application's own, such as that of its layout.
fn has_only_typed_a_name(work: &Work) -> bool {
    let has_typed = last_action(work.turn.history).is_some_and(|past| past.kind == Operation::TypeText);
    says(work, "renames") && has_typed && !is_forbidden(work)
}

/// A record was to be made, the server has taken nothing, and its name is not in sight.
fn has_made_nothing(work: &Work, intents: &[Intent]) -> bool {
    let is_unseen = |intent: &Intent| {
        let title = intent.settings.iter().find(|it| it.is_title).and_then(|it| it.ways.first());
        intent.aim == Aim::Create
            && title.is_some_and(|way| !work.view.read().iter().any(|line| way.value.stands_in(line)))
    };
    let has_effect = |past: &Past| {
        past.kind != Operation::TypeText && has_written(past)
            || past.evidence.messages.iter().any(|it| it.kind == MessageKind::Success)
    };
    !intents.is_empty()
        && intents.iter().all(is_unseen)
        && !work.turn.history.iter().any(has_effect)
        && !is_forbidden(work)
}

/// A record's field was to be set, and buttons that sent nothing have only brought up further commands.
fn has_set_nothing(work: &Work, intents: &[Intent]) -> bool {
    let is_idle = |past: &Past| {
        let is_press = past.target.as_ref().is_none_or(|it| matches!(it.role, Role::Button | Role::Link | Role::Row));
        is_press && past.evidence.messages.is_empty() && !has_written(past)
    };
    !intents.is_empty()
        && intents.iter().all(|it| it.aim == Aim::Set && !it.records.is_empty())
        && work.view.controls.iter().filter(|it| it.fresh && it.is_command()).count() > 1
        && work.turn.history.iter().all(is_idle)
}

/// A click for a change has sent nothing, and has only brought up further buttons or fields.
fn is_asked_for_more(work: &Work) -> bool {
    let is_idle =
        |past: &Past| !has_written(past) && past.evidence.messages.is_empty() && past.kind != Operation::TypeText;
    let only_opens = ["composes", "fetches", "lowers", "search", "close"].iter().any(|it| says(work, it));
    matches!(work.clause().act, Act::Do | Act::Set)
        && !work.clause().verb.is_empty()
        && !only_opens
        && work.turn.history.iter().all(is_idle)
        && work.view.screen.downloads.is_empty()
        && work.view.controls.iter().any(|it| it.fresh && (it.is_field() || it.el.role == Role::Button))
}

/// The clause asks for a change, and the last step has only led to a page, a tab or a menu.
fn has_only_moved(work: &Work, intents: &[Intent]) -> bool {
    let last = last_action(work.turn.history);
    let Some((last, target)) = last.zip(last.and_then(|past| past.target.as_ref())) else { return false };
    // A link that only has the value's word may be a filter, which comes back to its list.
    let is_unread_setting = intents.is_empty() && work.clause().act == Act::Set;
    let has_other_address = is_address(&work.view.screen.place) && last.place != work.view.screen.place;
    let has_arrived =
        last.evidence.arrival.as_ref().map_or(has_other_address, |it| !it.redirected || is_unread_setting);
    let is_open = |it: &Control| it.is_popup() && it.el.states.expanded != Some(false);
    let has_unfolded = work.view.control(target.index).is_some_and(is_open) && work.view.has_open_menu();
    // A button may carry out a verb with a form that is not posted, but it stores no value that way.
    let stores = !intents.is_empty() && intents.iter().all(|it| it.aim != Aim::Invoke);
    let is_link = target.role == Role::Link || target.role == Role::Button && stores && last.evidence.arrival.is_some();
    let changes = |it: &Intent| matches!(it.aim, Aim::Set | Aim::Create | Aim::Invoke) && !it.verb.means("fetches");
    // "Add the keyword" needs a change, where "add a post" may be met by its empty form.
    let has_article = work.clause().words().first().is_some_and(|&id| work.word(id).has(Cue::The));
    let wants_change = if intents.is_empty() {
        is_unread_setting || says(work, "delete") || says(work, "add") && has_article
    } else {
        intents.iter().all(changes)
    };
    (wants_change || has_unfolded && work.clause().act == Act::Do)
        && (is_link && has_arrived || matches!(target.role, Role::Tab | Role::Treeitem) || has_unfolded)
        && (last.evidence.messages.iter().all(|it| it.kind == MessageKind::Empty) || is_unread_setting)
        && !work.turn.history.iter().any(has_written)
}

/// An application may save its layout whenever a tab is chosen, so such a write shows nothing.
fn ends_on_a_tab(work: &Work) -> bool {
    let tab = last_action(work.turn.history).and_then(|past| past.target.as_ref()).filter(|it| it.role == Role::Tab);
    let has_verb = |label: &str| work.clause().verb.iter().any(|&id| has_word(&Text::new(label), work.word(id)));
    work.clause().act == Act::Do && says(work, "add") && tab.is_some_and(|it| !has_verb(&it.label))
}
