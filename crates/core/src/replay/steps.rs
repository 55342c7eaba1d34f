//! Choosing a replay's next step on the present screen.

use super::{
    NAME, Replay,
    find::Sought,
    record::{Move, words_on},
};
use crate::{
    decision::{Decision, Fill, Operation, Past, TextChoice, Turn},
    evidence::Write,
    gate::meaning,
    role::Role,
    screen::{Ability, Element, Screen},
    text::fold,
};

/// How often to wait for a missing target before the page counts as drifted.
const WAITS: usize = 2;
const WAITS_WHILE_BUSY: usize = 8;

/// How far a replay has come.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    /// The index of the next move.
    pub next: usize,
    /// What other deciders have done since the replay's last action.
    mending: &'a [Past],
}

pub(super) fn position(history: &[Past]) -> Position<'_> {
    let Some(last) = history.iter().rposition(|past| past.decider == NAME) else {
        return Position { next: 0, mending: history };
    };
    let own = &history[last];
    // Fields that are filled in one step all have the first one's memo.
    let before_it = history[..last].iter().rev().take_while(|past| past.step == own.step && past.memo == own.memo);
    let after_first: usize = own.memo.as_ref().and_then(|memo| memo.parse().ok()).unwrap_or(0);
    Position { next: after_first + before_it.count(), mending: &history[last + 1..] }
}

impl Replay {
    pub(crate) fn decide(&self, turn: &Turn) -> Decision {
        if let Some(refused) = turn.history.last().filter(|past| past.refused.is_some()) {
            return stop(format!("Step {} of the replay did not take: {}.", refused.step, refused.summary()));
        }
        let Position { next, mending } = position(turn.history);
        let mut writes_ahead = self.moves.iter().skip(next + 1).filter(|step| step.wrote);
        // Going on from here would save a second time what the other decider has already saved.
        if writes_ahead.any(|step| mending.iter().any(|past| self.is_same_write(step, past))) {
            return stop("Another decider has gone past the replay.".into());
        }
        let Some(due) = self.due_from(next, turn.screen) else { return self.conclude(turn, next) };
        let step = &self.moves[due];
        if step.types() && self.text_for(step).is_none() {
            return stop(format!(
                "Step {} of the trace typed a text that is masked there. Record it again with a named secret.",
                step.past.step
            ));
        }
        let is_mended = mending.iter().any(|past| self.could_replace(step, past));
        let is_saved = mending.iter().any(|past| step.wrote && self.is_same_write(step, past));
        if let Some(decision) = self.repeat(due, turn.screen).filter(|_| !is_saved) {
            return decision;
        }
        if is_mended {
            let after = self.due_from(due + 1, turn.screen).and_then(|at| self.repeat(at, turn.screen));
            return after.unwrap_or_else(|| stop("The replay cannot pick up again after the mended step.".into()));
        }
        let scroll = (next..due).find(|&at| self.moves[at].is_scroll()).and_then(|at| self.repeat(at, turn.screen));
        scroll.or_else(|| self.wait(turn, next).filter(|_| mending.is_empty())).unwrap_or_else(|| {
            stop(format!(
                "The page has drifted at step {} of the trace: nothing now fits `{}`. Replay with a decider to mend it.",
                step.past.step,
                self.swaps.apply(&step.past.summary())
            ))
        })
    }

    /// The first move from `from` on that has to be made. Scrolling may not be needed, and a click on a box or a
    /// section that is already right would undo it.
    fn due_from(&self, from: usize, screen: &Screen) -> Option<usize> {
        (from..self.moves.len()).find(|&at| {
            let step = &self.moves[at];
            let toggle = step.target.as_ref().filter(|_| step.past.kind == Operation::Click);
            let is_right =
                |sought: &Sought| self.find(sought, screen).is_some_and(|now| sought.is_already_toggled(now));
            !step.is_scroll() && !toggle.is_some_and(is_right)
        })
    }

    fn find<'a>(&self, sought: &Sought, screen: &'a Screen) -> Option<&'a Element> {
        let found = sought.find(screen, &self.swaps, self.by_place)?;
        sought.has_new_values(&found.identity(), &self.record_swaps).then_some(found)
    }

    /// Whether another decider's action can have been this move, on a control that has been renamed or moved. It
    /// must be the same kind of action, with the same text, on the same record.
    fn could_replace(&self, step: &Move, past: &Past) -> bool {
        let is_on_its_record = match (&step.target, &past.target) {
            (Some(sought), Some(target)) => {
                sought.could_be(target, &self.swaps) && sought.has_new_values(target, &self.record_swaps)
            }
            (sought, target) => sought.is_none() && target.is_none(),
        };
        let has_its_text = match self.text_for(step).filter(|_| step.types()) {
            Some(TextChoice::Known(name)) => {
                past.known == Some(name) || past.text == step.past.text.as_ref().map(|text| self.swaps.apply(text))
            }
            Some(TextChoice::Literal(text)) => past.text == Some(text),
            None => true,
        };
        past.kind == step.past.kind && past.refused.is_none() && is_on_its_record && has_its_text
    }

    fn is_same_write(&self, step: &Move, past: &Past) -> bool {
        let label = |past: &Past| past.target.as_ref().map(|target| target.label.clone()).unwrap_or_default();
        past.kind == step.past.kind
            && past.evidence.writes.iter().any(Write::is_accepted)
            && fold(&label(past)) == fold(&self.swaps.apply(&label(&step.past)))
    }

    /// What a move types or uploads now. `None` if the recording only has it masked.
    fn text_for(&self, step: &Move) -> Option<TextChoice> {
        Some(match (self.new_text_for(step), &step.past.known) {
            (Some(text), _) => TextChoice::Literal(text.clone()),
            (None, Some(name)) => TextChoice::Known(name.clone()),
            (None, None) if step.source.is_some() => TextChoice::Literal(step.literal.clone()?),
            (None, None) => TextChoice::Literal(self.swaps.apply(step.literal.as_ref()?)),
        })
    }

    fn new_text_for(&self, step: &Move) -> Option<&String> {
        self.by_field.get(&fold(&step.past.target.as_ref()?.label))
    }

    /// The decision that repeats a move, if its targets are on the screen.
    fn repeat(&self, at: usize, screen: &Screen) -> Option<Decision> {
        let step = &self.moves[at];
        let find = |sought: &Option<Sought>| match sought {
            Some(sought) => self.find(sought, screen).map(Some),
            None => Some(None),
        };
        let (target, drop) = (find(&step.target)?, find(&step.drop)?);
        let mut decision = Decision {
            target: target.map(|element| element.index),
            drop: drop.map(|element| element.index),
            looks_only: step.past.looked_only,
            ..sure(step.past.kind, at + 1)
        };
        match step.past.kind {
            Operation::TypeText => {
                decision.text = Some(self.text_for(step)?);
                decision.also_fill = self.fills_after(at, screen);
            }
            Operation::TypeAtFocus | Operation::Upload => decision.text = Some(self.text_for(step)?),
            Operation::Select => {
                let recorded = || Some(self.swaps.apply(step.past.text.as_ref()?));
                let wanted = fold(&self.new_text_for(step).cloned().or_else(recorded)?);
                let options = &target?.options;
                decision.option =
                    Some(options.iter().position(|option| !option.disabled && fold(&option.label) == wanted)? as u32);
            }
            // A key goes to the focus, so the focus must be where it was.
            Operation::PressKey if decision.target.is_some() && decision.target != screen.focus => return None,
            Operation::PressKey if decision.target.is_none() && would_submit(step, screen) => return None,
            Operation::PressKey => decision.key.clone_from(&step.past.text),
            _ => {}
        }
        Some(decision)
    }

    /// The fields that were filled in the same step as move `at`, which saves a look at the screen for each. A run
    /// fills them in reading order, so the list ends at the first field that is now out of that order.
    fn fills_after(&self, at: usize, screen: &Screen) -> Vec<Fill> {
        let (first, mut last_place) = (&self.moves[at].past, None);
        let fill = |step: &Move| {
            let is_in_step = step.past.step == first.step && step.past.kind == Operation::TypeText;
            let field = self.find(step.target.as_ref().filter(|_| is_in_step)?, screen)?;
            let place = screen.elements.iter().position(|element| element.index == field.index);
            let is_in_order = std::mem::replace(&mut last_place, place) < place;
            Some(Fill { target: field.index, text: self.text_for(step).filter(|_| is_in_order)?, confidence: 1.0 })
        };
        self.moves[at + 1..].iter().map_while(fill).collect()
    }

    fn wait(&self, turn: &Turn, next: usize) -> Option<Decision> {
        let waited = turn.history.iter().rev().take_while(|past| past.kind == Operation::Wait).count();
        let is_still = turn.history.last().is_some_and(|past| !past.page_changed);
        let most = match turn.screen.busy {
            true => WAITS_WHILE_BUSY,
            // A decider is at hand, and one wait has shown that the page is at rest.
            false if self.mend && is_still => 1,
            false => WAITS,
        };
        (waited < most).then(|| sure(Operation::Wait, next))
    }

    fn lacks_its_write(&self, turn: &Turn) -> bool {
        let has_written = turn.history.iter().flat_map(|past| &past.evidence.writes).any(Write::is_accepted);
        turn.screen.report.watched && self.moves.iter().any(|step| step.wrote) && !has_written
    }

    /// Whether the replay has begun a job that took a write when it was recorded, and none has been accepted. A decider
    /// that took over halfway may mistake the replay's steps for the whole job.
    pub(crate) fn is_left_unsaved(&self, turn: &Turn) -> bool {
        self.lacks_its_write(turn) && turn.history.iter().any(|past| past.decider == NAME && !past.kind.only_looks())
    }

    /// Stops another decider from typing a value into an ordinary field, if the recorded run picked that value from
    /// what the page offered. The page then offers no such choice, and the text would be saved in the wrong place.
    pub(crate) fn objection_to(&self, decision: &Decision, turn: &Turn) -> Option<Decision> {
        let first = decision.target.zip(decision.text.as_ref());
        let mut typed = first.into_iter().chain(decision.also_fill.iter().map(|fill| (fill.target, &fill.text)));
        typed.find_map(|(target, choice)| {
            let field = turn.screen.element(target).filter(|field| field.can(Ability::Type))?;
            let text = match choice {
                TextChoice::Known(name) => &turn.known.iter().find(|known| known.name == *name)?.text,
                TextChoice::Literal(text) => text,
            };
            let (old, _) = self.record_swaps.changes().find(|(_, new)| fold(new) == fold(text))?;
            let was_picked = self.moves.iter().filter_map(|step| step.target.as_ref()).any(|sought| sought.shows(old));
            let finds_choices = meaning::is_search_field(field)
                || field.role == Role::Combobox
                || field.states.popup
                || field.states.fresh;
            (was_picked && !finds_choices).then(|| {
                stop(format!(
                    "The recorded run picked \"{old}\" from the page, and the page does not offer \"{text}\". It was not typed into \"{}\" instead.",
                    field.label
                ))
            })
        })
    }

    /// With no move left but scrolling: scrolls, and then says whether the run has ended as the recorded one did.
    fn conclude(&self, turn: &Turn, next: usize) -> Decision {
        let scroll = (next..self.moves.len()).find(|&at| self.moves[at].is_scroll());
        if let Some(decision) = scroll.and_then(|at| self.repeat(at, turn.screen)) {
            return decision;
        }
        if !self.complete {
            return stop(
                "The trace ends here, and its run did not reach the goal. Finish by hand, or record the run again."
                    .into(),
            );
        }
        let shown = words_on(turn.screen);
        let expected: Vec<&String> = self.landmarks.iter().filter(|word| !self.swaps.replaces(word)).collect();
        let found = expected.iter().filter(|word| shown.contains(**word)).count();
        // New values bring other results, so then one word of the recorded ending is enough.
        let needed = if self.swaps.is_empty() { expected.len().div_ceil(2) } else { expected.len().min(1) };
        if found >= needed && !self.lacks_its_write(turn) {
            return Decision { done: Some(1.0), ..sure(Operation::Done, next) };
        }
        self.wait(turn, next).unwrap_or_else(|| {
            let step = self.moves.last().map_or(0, |last| last.past.step);
            stop(format!("The page has drifted after step {step} of the trace: the screen does not end as it did. Check it yourself."))
        })
    }
}

fn would_submit(key: &Move, screen: &Screen) -> bool {
    key.past.text.as_deref() == Some("Enter") && screen.focused().is_some_and(|field| field.can(Ability::Type))
}

/// `next` is the index of the move that comes after this decision.
fn sure(operation: Operation, next: usize) -> Decision {
    Decision { memo: Some(next.to_string()), ..Decision::certain(operation) }
}

fn stop(note: String) -> Decision {
    Decision { note: Some(note), memo: None, ..sure(Operation::Blocked, 0) }
}
