//! Checks that the last action did what was expected of it.

use jev_cu_core::decision::last_action;
use jev_cu_core::screen::Ability;

use crate::{
    language::Act,
    progress::{Expect, hash},
    view::{Control, place_of},
    work::{Next, Work, quoted, sure},
};

/// How many times a screen that says it is loading is waited for.
pub const PATIENCE: u32 = 6;

/// A move that has to come before the goal goes on, or a reason why it cannot.
pub fn check(work: &mut Work) -> Option<Next> {
    let (view, history) = (work.view, work.turn.history);
    let before = work.progress.before.clone();
    let last = last_action(work.turn.history);
    let label = quoted(last.and_then(|past| past.target.as_ref()).map_or("", |target| &target.label));
    let own = history.last().filter(|past| past.memo.is_some() && !past.looked_only);
    if let Some(reason) = own.and_then(|past| past.refused.as_ref()) {
        return Some(Next::Stuck(format!(
            "stopped because its action on {label} did not take: {}",
            reason.trim_end_matches('.')
        )));
    }

    if view.screen.busy && before.waits == 0 && !view.is_frozen() {
        return Some(work.wait());
    }
    let unchanged = view.print() == before.print;
    let failure = match before.expect {
        Expect::Nothing => return None,
        Expect::Opening(_) | Expect::Change | Expect::Acceptance
            if unchanged && (before.waits == 0 || view.screen.busy && before.waits < PATIENCE) =>
        {
            return Some(work.wait());
        }
        Expect::Opening(index) => {
            // The pointer may only light up a menu that opens on a click.
            let has_opened = view.controls.iter().any(|control| control.fresh);
            let is_shut = |menu: &&Control| {
                unchanged || !has_opened && menu.el.states.popup && menu.el.states.expanded != Some(true)
            };
            let opener = view.control(index).filter(is_shut).filter(|control| control.el.can(Ability::Click))?;
            return Some(work.click(opener, sure::CUSTOMARY, Expect::Change));
        }
        Expect::Checked(index, wanted) => {
            let same =
                |label: &str| last.and_then(|past| past.target.as_ref()).is_some_and(|target| target.label == label);
            let control = view
                .control(index)
                .filter(|control| same(&control.el.label) && before.place == place_of(view.screen))?;
            control.el.states.checked.filter(|&checked| checked != wanted && work.dialog_key() == before.dialog)?;
            if before.waits == 0 {
                return Some(work.wait());
            }
            format!("clicked {label}, but its state did not change")
        }
        Expect::Change | Expect::Acceptance if unchanged => {
            // A press need not show if more follow it: a calculator that shows 0 looks the same after 0 is pressed.
            let goes_on = |at: usize| {
                work.goal
                    .clauses
                    .get(at)
                    .is_some_and(|clause| !work.open(&[clause.words(), clause.verb.clone()].concat()).is_empty())
            };
            let served = work.goal.clauses.get(before.clause)?;
            let more_follows = !work.open(&served.words()).is_empty() || goes_on(before.clause + 1);
            if matches!(served.act, Act::Click | Act::Calculate | Act::Enter | Act::Type)
                && more_follows
                && before.expect == Expect::Change
            {
                return None;
            }
            format!("acted on {label}, but nothing on the screen changed")
        }
        Expect::Change => return None,
        Expect::Acceptance => objection(work)?,
    };
    Some(Next::Stuck(failure))
}

/// What a form says against what was submitted.
fn objection(work: &Work) -> Option<String> {
    let (view, before) = (work.view, &work.progress.before);
    let served = work.goal.clauses.get(before.clause)?;
    // Search results may well talk of errors.
    let lists_results = matches!(served.act, Act::Search | Act::Find);
    let typed = |line: &str| {
        work.turn.history.iter().filter_map(|past| past.text.as_ref()).any(|text| text.len() > 4 && line.contains(text))
    };
    let is_new = |line: &&str| {
        !before.complaints.contains(&hash([*line])) && !(lists_results && (typed(line) || line.len() > 80))
    };
    let still_asks = view.controls.iter().any(|control| control.is_field())
        || view.lines.len() < 12
        || before.place == place_of(view.screen);
    if let Some(line) = view.complaints().find(is_new).filter(|_| still_asks) {
        return Some(format!("stopped because the screen now says {}", quoted(line)));
    }
    let faulty = view
        .controls
        .iter()
        .find(|c| c.el.states.invalid && !c.fresh && !c.el.value.is_empty() && before.place == place_of(view.screen))?;
    Some(format!("stopped because {} is marked as invalid", quoted(&faulty.el.label)))
}
