//! Dialogs that the goal does not mention: confirmations, notices, and whatever is in the way.

use jev_cu_core::screen::Ability;

use super::commit::is_forbidden;
use crate::{
    goal::Clause,
    language::{Act, Kind, Text, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, quoted, sure},
};

fn buttons<'a>(work: &Work<'a>) -> impl Iterator<Item = &'a Control<'a>> + use<'a> {
    let is_modal = work.view.screen.dialog.as_ref().is_some_and(|dialog| dialog.native.is_some());
    work.view.able(Ability::Click).filter(move |control| {
        (is_modal || !control.el.context.dialog.is_empty()) && !control.is_field() && !control.is_toggle()
    })
}

/// Whether the last action opened the dialog.
pub fn is_new(work: &Work) -> bool {
    work.dialog_key().is_some() && work.dialog_key() != work.progress.before.dialog && work.progress.before.print != 0
}

/// Answers the browser's own alert, which blocks everything else.
pub fn acknowledge(work: &mut Work) -> Option<Next> {
    let dialog = work.view.screen.dialog.as_ref().filter(|dialog| dialog.native.as_deref() == Some("alert"))?;
    if Text::new(&dialog.text).means("failure") {
        return Some(Next::Stuck(format!("stopped because the screen now says {}", quoted(&dialog.text))));
    }
    let is_asked_for = work.goal.clauses.iter().skip(work.progress.clause).any(|clause| {
        work.open(&clause.words())
            .iter()
            .any(|&id| work.word(id).means("ok") || work.word(id).kind() == Some(Kind::Dialog))
    });
    let button = buttons(work).next().filter(|_| !is_asked_for)?;
    Some(work.click(button, sure::CUSTOMARY, Expect::Nothing))
}

/// The browser asks whether to leave a page with changes. Only a goal that says not to save them answers that.
pub fn leave_page(work: &mut Work) -> Option<Next> {
    work.view.screen.dialog.as_ref().filter(|dialog| dialog.native.as_deref() == Some("beforeunload"))?;
    let next = work.goal.clauses.get(work.progress.before.clause + 1);
    if next.is_some_and(|next| next.act == Act::Click) {
        return None;
    }
    let Some(button) = buttons(work).find(|button| button.means("ok")).filter(|_| is_forbidden(work)) else {
        return Some(Next::Stuck("was not told whether to leave the page without saving".into()));
    };
    let only_leaves = |next: &&Clause| {
        next.verb.iter().any(|&id| work.word(id).verb() == Some(Act::Leave))
            && work.open(&next.words()).iter().all(|&id| work.word(id).is_kind())
    };
    let words: Vec<usize> = next.filter(only_leaves).into_iter().flat_map(|next| next.span.clone()).collect();
    work.progress.spent.extend(words);
    work.progress.unsent = None;
    Some(work.click(button, sure::CUSTOMARY, Expect::Change))
}

/// Whether the dialog is a question that buttons alone answer.
fn asks(work: &Work) -> bool {
    work.view.screen.dialog.as_ref().is_some_and(|dialog| {
        let can_decline = buttons(work).any(|button| button.means("cancel") || button.name.only_means("no"));
        let has_fields =
            work.view.controls.iter().any(|control| control.is_field() && !control.el.context.dialog.is_empty());
        !has_fields
            && (can_decline
                || format!("{}{}", dialog.title, dialog.text).contains(['?', '？']) && buttons(work).count() > 1)
    })
}

/// Says yes to a question about what was just asked for. Whether that is safe is for the gate to say.
pub fn confirm(work: &mut Work, is_asked_for: bool) -> Option<Next> {
    let dialog = work.view.screen.dialog.as_ref().filter(|_| asks(work) && is_new(work))?;
    let clause = work.goal.clauses.get(work.progress.before.clause)?;
    let words = [
        if clause.act == Act::Click || clause.act == Act::Open { Vec::new() } else { clause.verb.clone() },
        clause.words(),
    ]
    .concat();
    let question = Text::new(&format!("{} {}", dialog.title, dialog.text));
    let is_on_topic = overlap(&work.goal.text, &words, &question).covered.iter().any(|&id| !work.word(id).is_kind())
        || question.means("sure") && question.words.len() < 8;
    let agrees = |button: &&Control| {
        let echoes = !overlap(&work.goal.text, &words, &button.name).covered.is_empty()
            && button.name.words.first().is_some_and(|word| word.verb().is_some());
        (["ok", "yes", "confirm", "continue"].iter().any(|concept| button.means(concept))
            || echoes && !button.name.only_means("cancel"))
            && !button.means("refusal")
            && !button.name.words.iter().any(|word| word.verb() == Some(Act::Leave))
    };
    let mut agreeing = buttons(work).filter(agrees);
    let button = agreeing
        .next()
        .filter(|_| agreeing.next().is_none() && (is_on_topic || is_asked_for) && clause.act != Act::Open)?;
    if is_asked_for && work.clause().verb.iter().any(|&id| work.word(id).means("confirm")) {
        work.spend(&[work.clause().verb.clone(), work.clause().words()].concat());
    }
    Some(work.click(button, sure::REMAINING, Expect::Acceptance))
}

/// At the goal's end, answers a question that is still open, or stops at a form that is still empty.
pub fn conclude(work: &mut Work) -> Option<Next> {
    let act = work.clause().act;
    if matches!(act, Act::Open | Act::Hover | Act::Expand) {
        return None;
    }
    if is_new(work) && asks(work) {
        let text =
            work.view.screen.dialog.as_ref().map(|dialog| quoted(&format!("{} {}", dialog.title, dialog.text)))?;
        return confirm(work, false).or(Some(Next::Stuck(format!("was not told how to answer {text}"))));
    }
    let is_waiting = |control: &&Control| {
        control.is_field()
            && !control.is_search()
            && control.el.value.is_empty()
            && (control.fresh || is_new(work) && !control.el.context.dialog.is_empty())
    };
    let composes = act == Act::Do
        && !work.progress.here.submitted
        && work.clause().verb.iter().any(|&id| work.word(id).means("composes"))
        && !work.turn.history.iter().any(|past| past.text.is_some());
    let field = work.view.controls.iter().find(is_waiting).filter(|_| composes)?;
    Some(Next::Stuck(format!("was not told what to enter in {}", quoted(&field.el.label))))
}

/// Answers or closes a dialog that covers what the goal needs.
pub fn get_past(work: &mut Work) -> Option<Next> {
    let dialog = work.view.screen.dialog.as_ref().filter(|_| work.may_look_around())?;
    if is_new(work)
        && work.progress.before.clause < work.progress.clause
        && let Some(next) = confirm(work, false)
    {
        return Some(next);
    }
    // A dialog that the run opened itself is part of the job, and stays open.
    let has_clicked = work.turn.history.iter().any(|past| past.target.is_some());
    let is_ours = has_clicked && (asks(work) || work.view.controls.iter().any(|control| control.is_field()));
    let declines = |button: &&Control| {
        ["close", "cancel", "reject", "necessary"]
            .iter()
            .any(|concept| button.name.only_means(concept) || button.name.is_empty() && button.means(concept))
    };
    let button = buttons(work)
        .find(declines)
        .filter(|button| dialog.modal && !is_ours && !work.progress.here.tried.contains(&button.key()))?;
    work.progress.here.tried.insert(button.key());
    Some(work.click(button, sure::PLAUSIBLE, Expect::Change))
}

/// Carries out "close the dialog" with Cancel or Escape, where the dialog has no Close.
pub fn escape(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let words = work.open(&clause.words());
    let closes = work.open(&clause.verb).iter().any(|&id| work.word(id).means("close"))
        && words.iter().all(|&id| work.word(id).is_kind() || work.view.is_scenery(id));
    work.view.screen.dialog.as_ref().filter(|_| closes)?;
    work.spend(&[words, clause.verb.clone()].concat());
    let cancel = buttons(work).find(|button| button.name.only_means("cancel"));
    let only = buttons(work).next().filter(|button| buttons(work).count() == 1 && button.name.only_means("ok"));
    Some(match cancel.or(only) {
        Some(button) => work.click(button, sure::CUSTOMARY, Expect::Change),
        None => work.press("Escape", sure::CUSTOMARY, Expect::Change),
    })
}
