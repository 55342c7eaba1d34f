//! Decides a goal's "if" from a value on the screen.

use jev_cu_core::{decision::Operation, screen::Ability};

use super::read;
use crate::{
    goal::{Branch, Comparison},
    ground,
    view::Control,
    work::{Next, Work, quoted},
};

/// What comes of a clause that is not to be carried out, or cannot be known to be. `None` lets it go ahead.
pub fn bars(work: &mut Work, branch: Branch) -> Option<Next> {
    if !work.progress.verdicts.contains_key(&branch.condition) {
        let condition = &work.goal.conditions[branch.condition];
        // Another decider may have taken a branch already, and so have changed the value.
        let is_own_run = work.turn.history.iter().all(|past| past.memo.is_some() || past.kind == Operation::Wait);
        let Some(verdict) = holds(work, &condition.comparison).filter(|_| is_own_run) else {
            let wording = quoted(work.goal.written(condition.comparison.span.clone()));
            return Some(Next::Stuck(format!("cannot tell from this screen whether {wording}")));
        };
        // The verdict is kept, because the steps may change the value.
        work.progress.verdicts.insert(branch.condition, verdict);
    }
    work.is_skipped(work.clause()).then_some(Next::Finished)
}

fn holds(work: &Work, comparison: &Comparison) -> Option<bool> {
    let (goal, subject) = (&work.goal.text, work.open(&comparison.subject));
    let is_subject = |control: &&Control| {
        let name = ground::named(work, &subject, control).0;
        (control.is_toggle() || control.el.can(Ability::Select))
            && name.precision > 0.99
            && subject.iter().all(|id| name.covered.contains(id) || work.word(*id).is_kind())
    };
    let says = |concept: &str| comparison.value.clone().all(|id| work.word(id).means(concept));
    match work.view.controls.iter().filter(is_subject).collect::<Vec<_>>()[..] {
        [] => {
            let is_state = subject.iter().any(|&id| work.word(id).means("status"));
            comparison.holds(goal, &read::value(work, &subject)?, is_state)
        }
        [control] if control.is_toggle() => {
            comparison.holds(goal, if control.is_on() { "on" } else { "off" }, says("on") || says("off"))
        }
        [list] => comparison.holds(goal, &list.el.value, true),
        _ => None,
    }
}
