//! Carries out a clause as literal steps. Each skill knows one kind of interface, and gives the next move in it.
//!
//! A clause is finished when each of its words is accounted for, in one of these ways:
//!
//! - It is *spent*: it named a control that was used, or a text that was entered.
//! - It is *excused*: it named a tab, row or page on the way there.
//! - It is *scenery*: it only describes the screen, as "settings" does on the page of that name.

mod assign;
mod calendar;
mod choose;
mod commit;
mod condition;
mod dialog;
mod drag;
mod each;
mod enter;
mod explore;
mod fill;
mod form;
mod keys;
mod opener;
mod popup;
mod press;
mod proposal;
mod read;
mod scroll;
mod sets;
mod slider;
mod slots;
mod stepper;
mod suggest;
mod way;
mod wizard;

use jev_cu_core::decision::{Decision, Operation};

pub use self::{calendar::is_date_field, commit::is_forbidden, explore::unfolds, wizard::is_wizard};
use crate::{
    effect,
    ground::is_selector,
    language::{Act, Cue, Word},
    records,
    work::{Next, Work, plain, rated, sure},
};

const GUESS_WAITS: u32 = 3;

pub fn decide(work: &mut Work) -> Decision {
    let recalled = work.progress.clone();
    let is_busy = (work.view.screen.busy || is_starting(work)) && work.may_look_around() && !work.view.is_frozen();
    let next = if work.goal.clauses.iter().all(|clause| clause.negated) {
        Next::Stuck("found nothing to do in the goal".into())
    } else {
        effect::check(work).unwrap_or_else(|| advance(work))
    };
    let reason = match next {
        // A page that is still loading may be about to show what a guess would look for elsewhere.
        Next::Act(decision) if decision.looks_only && is_busy && recalled.before.waits < GUESS_WAITS => {
            "found the page still loading".into()
        }
        Next::Act(decision) => return *decision,
        Next::Finished => {
            let done = if work.progress.doubt { sure::PLAUSIBLE } else { sure::NAMED };
            return rated(Decision { done: Some(crate::work::hundredths(done)), ..plain(Operation::Done) }, done);
        }
        Next::Again => "made no progress".into(),
        Next::Stuck(reason) => reason,
    };
    // What is missing may still be on its way.
    let is_loading = is_busy || work.view.read().iter().any(|line| line.words.len() < 8 && line.means("loading"));
    let has_just_acted = work.turn.history.last().is_some_and(|past| past.memo.is_some() && past.refused.is_none());
    let patience = if is_loading { effect::PATIENCE } else { u32::from(has_just_acted) };
    if recalled.before.waits < patience && work.may_look_around() && !work.view.is_frozen() {
        work.progress = recalled;
        if let Next::Act(decision) = work.wait() {
            return *decision;
        }
    }
    rated(Decision { note: Some(format!("The embedded decider {reason}.")), ..plain(Operation::Blocked) }, 0.0)
}

/// An application may show a list's headings or its menu bar for some time before its rows, and give no other sign of loading.
fn is_starting(work: &Work) -> bool {
    let has_only_headings = work.view.lines.iter().filter(|line| line.contains('\t')).count() == 1;
    let is_changing = work.turn.history.iter().all(|past| past.kind == Operation::Wait && past.page_changed);
    let has_only_menus = work.view.has_menu_bar() && !work.view.controls.iter().any(|it| it.has_row());
    work.view.screen.report.watched && (has_only_headings || has_only_menus) && is_changing
}

/// Works through the clauses until one needs an action.
fn advance(work: &mut Work) -> Next {
    // A condition that was not understood may govern any step, so none is taken.
    if let Some(word) = work.goal.text.words.iter().find(|word| word.has(Cue::Condition)) {
        return Next::Stuck(format!(
            "cannot weigh the “{}” in this goal",
            work.goal.text.excerpt(&word.unit.clone().collect::<Vec<_>>())
        ));
    }
    if let Some(clause) = work.goal.clauses.iter().find(|clause| work.goal.is_question(clause)) {
        return Next::Stuck(format!(
            "carries out steps, and cannot answer {}",
            crate::work::quoted(work.goal.wording(clause))
        ));
    }
    if let Some(next) = dialog::acknowledge(work).or_else(|| dialog::leave_page(work)).or_else(|| suggest::take(work)) {
        return next;
    }
    // Each turn of the loop spends a word or ends a clause.
    for _ in 0..2 * (work.goal.text.words.len() + work.goal.clauses.len() + work.turn.known.len()) {
        if let Some(next) = commit::owed(work) {
            return next;
        }
        if work.progress.clause >= work.goal.clauses.len() {
            return dialog::conclude(work)
                .or_else(|| records::confirm(work))
                .or_else(|| commit::save(work))
                .or_else(|| commit::lost(work))
                .or_else(|| commit::overruled(work))
                .or_else(|| records::unproven(work))
                .unwrap_or(Next::Finished);
        }
        match step(work) {
            Next::Again => {}
            Next::Finished => work.progress.next_clause(),
            Next::Stuck(reason) => return dialog::get_past(work).unwrap_or(Next::Stuck(reason)),
            act => return act,
        }
    }
    Next::Again
}

fn step(work: &mut Work) -> Next {
    let clause = work.clause();
    let everything = [clause.words(), clause.verb.clone()].concat();
    // A label such as "Save and close" answers two clauses at once.
    let is_answered = !work.progress.here.acted
        && everything.iter().any(|id| work.progress.spent.contains(id))
        && work.open(&everything).is_empty();
    if clause.negated || is_answered {
        return Next::Finished;
    }
    if let Some(next) = clause.branch.and_then(|branch| condition::bars(work, branch)) {
        return next;
    }
    // "Reach 5 by clicking Plus" asks for more than the click, and nothing here can check the rest.
    let is_demand = |word: &Word| word.number().is_some() && !word.is_kind() || is_selector(word);
    if clause.asides.iter().any(|&id| is_demand(work.word(id))) && clause.act != Act::Drag {
        return Next::Stuck(format!("cannot check {}", work.cite(&clause.asides)));
    }
    records::step(work, literal_step)
}

fn literal_step(work: &mut Work) -> Next {
    match work.clause().act {
        Act::Click => keys::press(work).unwrap_or_else(|| press::each_part(work)),
        Act::RightClick | Act::Hover | Act::Focus | Act::Expand | Act::Collapse => press::each_part(work),
        Act::Drag => drag::step(work),
        Act::Scroll => scroll::step(work),
        Act::Copy => read::copy(work),
        Act::Clear => fill::clear(work).unwrap_or_else(|| form::step(work)),
        Act::Back => press::go_back(work),
        Act::Wait => read::wait_for(work),
        Act::Submit => commit::asked(work),
        Act::Calculate => keys::keypad(work).unwrap_or_else(|| form::step(work)),
        _ => form::step(work),
    }
}
