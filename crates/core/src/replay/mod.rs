//! Repeats a recorded run with no model. It is a decider like any other, so every step is gated again.

mod find;
mod record;
mod reformat;
mod swaps;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::{
    find::Sought,
    record::{Move, words_on},
    swaps::stands_in,
};
pub(crate) use self::{record::Recorder, swaps::Swaps};
use crate::{
    Error,
    decision::{Decision, Known, KnownKind, Operation, Past, TextChoice, Turn},
    driver::Place,
    evidence::Write,
    run::Task,
    screen::Element,
    text::fold,
    trace::{Event, Record},
};

pub(crate) const NAME: &str = "replay";
/// How often to wait for a missing target before the page counts as drifted.
const WAITS: usize = 2;
const WAITS_WHILE_BUSY: usize = 8;

/// What is serialized is the recording, as memory keeps it. The rest belongs to one use of it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Replay {
    moves: Vec<Move>,
    /// Whether the recorded run ended in `done`.
    complete: bool,
    /// The words that the last action brought onto the screen.
    landmarks: Vec<String>,
    /// How many moves came before the goal's question was answered, and what the answer was.
    #[serde(skip)]
    answered: Option<(usize, String)>,
    #[serde(skip)]
    swaps: Swaps,
    /// New texts for fields, by the fields' folded labels.
    #[serde(skip)]
    by_field: BTreeMap<String, String>,
    #[serde(skip)]
    mend: bool,
    /// The goal picks a record by its place in a list.
    #[serde(skip)]
    by_place: bool,
}

impl Replay {
    /// The task that repeats a trace with `new_values`, and the names of the secrets that must be added to it.
    /// With `mend`, the task's decider takes over wherever the page has drifted.
    pub fn task(
        records: &[Record],
        new_values: &BTreeMap<String, String>,
        mend: bool,
    ) -> Result<(Task, Vec<String>), Error> {
        let Some(Event::Start { goal, place, known, files, expect, .. }) = records.first().map(|record| &record.event)
        else {
            return Err(Error::new("The trace is empty. Record one with `jev-cu run`."));
        };
        let mut recorder = Recorder::default();
        records.iter().for_each(|record| recorder.push(&record.event));
        let mut replay = Self { mend, ..recorder.into_replay() };
        if replay.moves.is_empty() && !replay.complete {
            return Err(Error::new(
                "The trace holds no action to repeat. Record a run that is carried out, not previewed.",
            ));
        }
        let texts = known.iter().filter(|known| matches!(known.kind, KnownKind::Value | KnownKind::Quote));
        let mut values: BTreeMap<String, String> =
            texts.map(|known| (known.name.clone(), known.text.clone())).collect();
        for (name, text) in new_values {
            replay.change_value(&mut values, name, text, goal)?;
        }
        let first_place = || {
            records.iter().find_map(|record| match &record.event {
                Event::Step(step) => Some(Place::Url(step.screen.place.clone())),
                _ => None,
            })
        };
        let task = Task {
            goal: replay.swaps.apply(goal),
            place: if *place == Place::Current { first_place().unwrap_or(Place::Current) } else { place.clone() },
            expect: expect.iter().map(|text| replay.swaps.apply(text)).collect(),
            max_steps: (replay.moves.len() as u32 * 2 + Task::default().max_steps).min(crate::limits::STEPS),
            files: files.clone(),
            values,
            replay: Some(replay),
            ..Task::default()
        };
        Ok((
            task,
            known.iter().filter(|known| known.kind == KnownKind::Secret).map(|known| known.name.clone()).collect(),
        ))
    }

    /// A recording from memory, which the run's decider mends wherever the page has drifted.
    pub(crate) fn recalled(self, by_place: bool) -> Self {
        Self { mend: true, by_place, ..self }
    }

    /// The moves before the goal's question, or with the `answer` that it has now, those after it.
    pub(crate) fn around_question(&self, answer: Option<&Known>) -> Self {
        let mut part = self.clone();
        match (&self.answered, answer) {
            (Some((count, _)), None) if *count < part.moves.len() => {
                part.moves.truncate(*count);
                (part.landmarks, part.complete) = (Vec::new(), true);
            }
            (Some((count, old)), Some(answer)) => {
                part.moves.drain(..count);
                for step in part.moves.iter_mut().filter(|step| step.types()) {
                    if step.literal.as_ref().is_some_and(|typed| reformat::is_same_value(old, typed)) {
                        step.source = Some(answer.name.clone());
                    }
                }
                part.change(&Known { text: old.clone(), ..answer.clone() }, &answer.text);
            }
            _ => {}
        }
        part
    }

    /// Gives a recorded value a new text. False if no move shows where the value belongs.
    pub(crate) fn change(&mut self, Known { name, text: old, .. }: &Known, new: &str) -> bool {
        self.swaps.add(old, new);
        let mut is_used = false;
        for step in &mut self.moves {
            if step.source.as_ref() == Some(name) {
                step.literal = step.literal.as_ref().and_then(|typed| reformat::rewrite(old, typed, new));
                step.past.known = step.literal.is_none().then(|| name.clone());
            }
            is_used |= [&step.source, &step.past.known].iter().any(|used| used.as_ref() == Some(name))
                || step.past.text.as_ref().is_some_and(|text| stands_in(text, old))
                || step.target.iter().chain(&step.drop).any(|sought| sought.shows(old));
        }
        is_used
    }

    /// `name` is a recorded value's, or the label of a field that was filled.
    fn change_value(
        &mut self,
        values: &mut BTreeMap<String, String>,
        name: &str,
        text: &str,
        goal: &str,
    ) -> Result<(), Error> {
        let wanted = fold(name);
        let mut fills =
            self.moves.iter().filter(|step| matches!(step.past.kind, Operation::TypeText | Operation::Select));
        if let Some((name, old)) = values.iter_mut().find(|(known, _)| fold(known) == wanted) {
            let old =
                Known { kind: KnownKind::Value, name: name.clone(), text: std::mem::replace(old, text.to_owned()) };
            // Such a value led to a choice, like a day in a calendar, and the recording does not say which.
            let mattered = stands_in(goal, &old.text) || reformat::is_date(&old.text);
            if old.text != text && !self.change(&old, text) && mattered {
                return Err(Error(format!(
                    "No step of the trace types or names the value \"{name}\", so a replay would keep the old one. Run the goal instead."
                )));
            }
        } else if let Some(fill) =
            fills.find(|step| step.past.target.as_ref().is_some_and(|field| fold(&field.label) == wanted))
        {
            self.swaps.add(fill.literal.as_deref().unwrap_or_default(), text);
            self.by_field.insert(wanted, text.to_owned());
        } else {
            let names = self.value_names(values).join(", ");
            return Err(Error(format!("The trace has no value or field named \"{name}\". It has: {names}.")));
        }
        Ok(())
    }

    fn value_names(&self, values: &BTreeMap<String, String>) -> Vec<String> {
        let fills = self.moves.iter().filter(|step| matches!(step.past.kind, Operation::TypeText | Operation::Select));
        let names =
            values.keys().cloned().chain(fills.filter_map(|step| Some(step.past.target.as_ref()?.label.clone())));
        let names: Vec<String> = names.collect();
        if names.is_empty() { vec!["none".into()] } else { names }
    }

    pub(crate) fn may_be_mended(&self, history: &[Past]) -> bool {
        self.mend && (self.complete || position(history).0 < self.moves.len())
    }

    /// Whether the recorded run ended in `done`. If not, no decider may say that the replay has.
    pub(crate) fn is_complete(&self) -> bool {
        self.complete
    }

    /// The names of all targets, so that a reader of a huge page keeps them.
    pub(crate) fn labels(&self) -> String {
        let labels = self.moves.iter().filter_map(|step| Some(self.swaps.apply(&step.past.target.as_ref()?.label)));
        labels.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn decide(&self, turn: &Turn) -> Decision {
        let (next, mended) = position(turn.history);
        if let Some(refused) = turn.history.last().filter(|past| past.refused.is_some()) {
            return stop(format!("Step {} of the replay did not take: {}.", refused.step, refused.summary()));
        }
        let ahead = |from: usize| (from..self.moves.len()).find(|&at| !self.moves[at].is_travel());
        let Some(due) = ahead(next) else { return self.conclude(turn, next) };
        let Move { past, literal, .. } = &self.moves[due];
        let is_renewed = past.target.as_ref().is_some_and(|field| self.by_field.contains_key(&fold(&field.label)));
        if self.moves[due].types() && literal.is_none() && past.known.is_none() && !is_renewed {
            return stop(format!(
                "Step {} of the trace typed a text that is masked there. Record it again with a named secret.",
                past.step
            ));
        }
        if let Some(decision) = self.repeat(due, turn) {
            return decision;
        }
        // Another decider may have done the due step in its place, on a control that has changed.
        if mended.iter().any(|past| past.kind == self.moves[due].past.kind) {
            let after = ahead(due + 1).and_then(|at| self.repeat(at, turn));
            return after.unwrap_or_else(|| stop("The replay cannot pick up again after the mended step.".into()));
        }
        let travel = (next < due).then(|| self.repeat(next, turn)).flatten();
        travel.or_else(|| wait(turn, next).filter(|_| mended.is_empty())).unwrap_or_else(|| {
            stop(format!(
                "The page has drifted at step {} of the trace: nothing now fits `{}`. Replay with a decider to mend it.",
                past.step,
                self.swaps.apply(&past.summary())
            ))
        })
    }

    fn repeat(&self, at: usize, turn: &Turn) -> Option<Decision> {
        let Move { past, literal, source, target, drop, .. } = &self.moves[at];
        let find = |sought: &Option<Sought>| match sought {
            Some(sought) => sought.find(turn.screen, &self.swaps, self.by_place).map(Some),
            None => Some(None),
        };
        let (target, drop): (Option<&Element>, _) = (find(target)?, find(drop)?);
        let new_text = past.target.as_ref().and_then(|field| self.by_field.get(&fold(&field.label)));
        let mut decision =
            Decision { target: target.map(|e| e.index), drop: drop.map(|e| e.index), ..sure(past.kind, at + 1) };
        match past.kind {
            Operation::TypeText | Operation::TypeAtFocus | Operation::Upload => {
                decision.text = Some(match (new_text, &past.known) {
                    (Some(text), _) => TextChoice::Literal(text.clone()),
                    (None, Some(name)) => TextChoice::Known(name.clone()),
                    (None, None) if source.is_some() => TextChoice::Literal(literal.clone()?),
                    (None, None) => TextChoice::Literal(self.swaps.apply(literal.as_ref()?)),
                });
            }
            Operation::Select => {
                let wanted = fold(&new_text.cloned().or_else(|| Some(self.swaps.apply(past.text.as_ref()?)))?);
                let options = &target?.options;
                decision.option =
                    Some(options.iter().position(|option| !option.disabled && fold(&option.label) == wanted)? as u32);
            }
            // A key goes to the focus, so that must be where it was.
            Operation::PressKey if decision.target.is_some() && decision.target != turn.screen.focus => return None,
            Operation::PressKey => decision.key.clone_from(&past.text),
            // A click turns a box the other way, so one that is already right is left alone.
            Operation::Click
                if self.moves[at].target.as_ref().is_some_and(|sought| sought.is_already_toggled(target)) =>
            {
                return Some(sure(Operation::Wait, at + 1));
            }
            _ => {}
        }
        Some(decision)
    }

    fn conclude(&self, turn: &Turn, next: usize) -> Decision {
        if let Some(decision) = (next < self.moves.len()).then(|| self.repeat(next, turn)).flatten() {
            return decision;
        }
        if !self.complete {
            return stop(
                "The trace ends here, and its run did not reach the goal. Finish by hand, or record the run again."
                    .into(),
            );
        }
        // New values bring other results, so then any sign of the old ending will do.
        let shown = words_on(turn.screen);
        let expected: Vec<&String> = self.landmarks.iter().filter(|word| !self.swaps.replaces(word)).collect();
        let found = expected.iter().filter(|word| shown.contains(**word)).count();
        let needed = if self.swaps.is_empty() { expected.len().div_ceil(2) } else { expected.len().min(1) };
        let has_written = || turn.history.iter().flat_map(|past| &past.evidence.writes).any(Write::is_accepted);
        let lacks_its_write = turn.screen.report.watched && self.moves.iter().any(|step| step.wrote) && !has_written();
        if found >= needed && !lacks_its_write {
            return Decision { done: Some(1.0), ..sure(Operation::Done, next) };
        }
        wait(turn, next).unwrap_or_else(|| {
            let step = self.moves.last().map_or(0, |last| last.past.step);
            stop(format!("The page has drifted after step {step} of the trace: the screen does not end as it did. Check it yourself."))
        })
    }
}

/// The number of the next move, and what other deciders have done since the replay's last action.
fn position(history: &[Past]) -> (usize, &[Past]) {
    let own = history.iter().rposition(|past| past.decider == NAME);
    let next = own.and_then(|at| history[at].memo.as_ref()?.parse().ok()).unwrap_or(0);
    (next, &history[own.map_or(0, |at| at + 1)..])
}

fn sure(operation: Operation, next: usize) -> Decision {
    Decision { memo: Some(next.to_string()), ..Decision::certain(operation) }
}

fn wait(turn: &Turn, next: usize) -> Option<Decision> {
    let waited = turn.history.iter().rev().take_while(|past| past.kind == Operation::Wait).count();
    (waited < if turn.screen.busy { WAITS_WHILE_BUSY } else { WAITS }).then(|| sure(Operation::Wait, next))
}

fn stop(note: String) -> Decision {
    Decision { note: Some(note), memo: None, ..sure(Operation::Blocked, 0) }
}
