//! Recovers the progress from the history, and credits what other deciders did to the words that asked for it.

use jev_cu_core::{
    decision::{Operation, Past, Turn},
    text::fold,
};

use crate::{
    goal::{Clause, Goal},
    language::{Act, Text, overlap},
    progress::{Expect, Offer, Progress, Unsent},
};

pub fn recall(goal: &Goal, turn: &Turn) -> Progress {
    let is_sound = |progress: &Progress| {
        let planned = progress.fills.iter().flat_map(|fill| &fill.words);
        let spare = progress.offer.iter().flat_map(|offer| &offer.spare);
        planned.chain(spare).all(|&id| id < goal.text.words.len())
    };
    // A look whose request was held is a dead end, and is not tried again.
    let took = |past: &&Past| past.refused.is_none() || past.looked_only;
    let own = turn
        .history
        .iter()
        .rev()
        .filter(took)
        .find_map(|past| Some((past.step, Progress::from_memo(past.memo.as_deref()?).filter(is_sound)?)));
    let (step, mut progress) = own.map_or((None, Progress::default()), |(step, progress)| (Some(step), progress));
    for fill in std::mem::take(&mut progress.fills) {
        let is_it =
            |past: &Past| Some(past.step) == step && past.target.as_ref().is_some_and(|t| t.index == fill.target);
        if turn.history.iter().filter(took).any(is_it) {
            progress.here.tried.insert(fill.target);
            progress.spent.extend(fill.words);
            progress.used.extend(fill.known);
        }
    }
    for past in turn.history.iter().filter(took).filter(|past| step.is_none_or(|step| past.step > step)) {
        credit(goal, past, &mut progress);
    }
    progress
}

fn credit(goal: &Goal, past: &Past, progress: &mut Progress) {
    use Operation::*;
    (progress.before.expect, progress.before.waits, progress.offer) = (Expect::Nothing, 0, None);
    if matches!(past.kind, Wait | ScrollUp | ScrollDown) {
        return;
    }
    progress.used.extend(past.known.clone());
    let label = Text::new(past.target.as_ref().map_or("", |target| &target.label));
    let enters = matches!(past.kind, TypeText | Select | Upload);
    let is_submission = (past.kind == Click && label.means("commit"))
        || (past.kind == PressKey && past.text.as_deref() == Some("Enter"));
    let was_unsent = is_submission && progress.unsent.take().is_some();
    if let Some(target) = past.target.as_ref().filter(|_| enters) {
        progress.unsent = Some(Unsent { form: None, control: target.index, needs_saving: false });
    }
    // The action is credited to a later clause only if the words of this one are all accounted for.
    while let Some(clause) = goal.clauses.get(progress.clause) {
        let open = |ids: Vec<usize>| ids.into_iter().filter(|id| !progress.spent.contains(id)).collect::<Vec<_>>();
        let words = open(clause.words());
        let verb = open(if matches!(clause.act, Act::Do | Act::Submit) { clause.verb.clone() } else { Vec::new() });
        let all = [words.clone(), verb.clone()].concat();
        let named = overlap(&goal.text, &all, &label);
        let entered = overlap(&goal.text, &words, &Text::new(past.text.as_deref().unwrap_or_default()));
        let fits = if enters {
            entered.precision > 0.99 || past.known.is_some()
        } else {
            past.kind == Click && named.precision > 0.99 && !named.covered.is_empty()
        };
        if fits {
            let around = past.target.iter().flat_map(|target| target.context.parts()).collect::<Vec<_>>().join(" ");
            progress.excused.extend(overlap(&goal.text, &words, &Text::new(&around)).covered);
            progress.spent.extend(named.covered.iter().chain(&entered.covered));
            progress.here.acted = true;
            progress.here.typed |= past.kind == TypeText;
            progress.here.submitted |= is_submission;
            progress.offer = offer_after(past, clause, &entered.covered);
            return;
        }
        if was_unsent && matches!(clause.act, Act::Search | Act::Find) && !progress.here.submitted {
            progress.here.submitted = true;
            return;
        }
        let is_open =
            |&id: &usize| goal.word(id).weight() > 0.0 && !goal.word(id).is_kind() && !progress.excused.contains(&id);
        let is_skipped = clause.branch.is_some_and(|it| progress.verdicts.get(&it.condition) == Some(&!it.when));
        if !(clause.negated || is_skipped || progress.here.acted && !all.iter().any(is_open)) {
            break;
        }
        progress.next_clause();
    }
    progress.doubt |= past.kind != Hover;
}

/// A field may answer typing with suggestions. The rest of the typed text's phrase can tell them apart.
fn offer_after(past: &Past, clause: &Clause, entered: &[usize]) -> Option<Offer> {
    let field = past.target.as_ref().filter(|_| past.kind == Operation::TypeText)?.index;
    let phrase = clause.phrases().find(|phrase| entered.iter().any(|id| phrase.words.contains(id)))?;
    let spare = phrase.words.iter().copied().filter(|id| !entered.contains(id)).collect();
    Some(Offer { field, typed: fold(past.text.as_deref()?), spare })
}
