//! Repeats a recorded run with no model. It is a decider like any other, so every step is gated again.

mod find;

use std::collections::{BTreeMap, HashSet};

use crate::{
    Error,
    decision::{Decision, KnownKind, Operation, Past, TextChoice, Turn},
    driver::Place,
    run::{Status, Task},
    screen::{Element, Identity, Screen},
    text::{fold, terms},
    trace::{Event, Record},
};
use find::{Sought, Swaps};

const NAME: &str = "replay";
/// How often to wait for a missing target before the page counts as drifted.
const WAITS: usize = 2;
const WAITS_WHILE_BUSY: usize = 8;

#[derive(Debug, Clone)]
struct Move {
    past: Past,
    /// Known for text that was written out, which `past` may mask.
    literal: Option<String>,
    target: Option<Sought>,
    drop: Option<Sought>,
}

impl Move {
    /// Scrolling only brought a later target into view.
    fn is_travel(&self) -> bool {
        matches!(self.past.kind, Operation::ScrollUp | Operation::ScrollDown)
    }
}

#[derive(Debug, Clone)]
pub struct Replay {
    moves: Vec<Move>,
    /// Whether the recorded run ended in `done`.
    complete: bool,
    /// The words that the last action brought onto the screen.
    landmarks: Vec<String>,
    swaps: Swaps,
    /// New texts for fields, by the fields' folded labels.
    by_field: BTreeMap<String, String>,
    mend: bool,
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
        let mut replay = Self::read(records, mend);
        if replay.moves.is_empty() && !replay.complete {
            return Err(Error::new(
                "The trace holds no action to repeat. Record a run that is carried out, not previewed.",
            ));
        }
        let texts = known.iter().filter(|known| matches!(known.kind, KnownKind::Value | KnownKind::Quote));
        let mut values: BTreeMap<String, String> =
            texts.map(|known| (known.name.clone(), known.text.clone())).collect();
        for (name, text) in new_values {
            replay.change_value(&mut values, name, text)?;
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

    fn read(records: &[Record], mend: bool) -> Self {
        let mut replay = Self {
            moves: Vec::new(),
            complete: false,
            landmarks: Vec::new(),
            swaps: Swaps::default(),
            by_field: BTreeMap::new(),
            mend,
        };
        let (mut step, mut before_last_move) = (None, None);
        for record in records {
            match (&record.event, step) {
                (Event::Step(record), _) => step = Some(record),
                (Event::Action { action, .. }, Some(step))
                    if action.kind != Operation::Wait && action.refused.is_none() =>
                {
                    let sought =
                        |identity: &Option<Identity>| identity.as_ref().map(|it| Sought::new(it, &step.screen));
                    let is_first_fill = step.decision.target == action.target.as_ref().map(|target| target.index);
                    let literal = match &step.decision.text {
                        Some(TextChoice::Literal(text)) if is_first_fill => Some(text.clone()),
                        _ => action.text.clone(),
                    };
                    replay.moves.push(Move {
                        past: (**action).clone(),
                        literal,
                        target: sought(&action.target),
                        drop: sought(&action.drop),
                    });
                    before_last_move = Some(&step.screen);
                }
                (Event::Start { .. }, _) => replay.complete = false,
                (Event::Finish { outcome, screen }, _) => {
                    replay.complete = outcome.status == Status::Done;
                    let before = before_last_move.map(words_on).unwrap_or_default();
                    replay.landmarks = words_on(screen).difference(&before).cloned().collect();
                }
                _ => {}
            }
        }
        replay
    }

    /// `name` is a recorded value's, or the label of a field that was filled.
    fn change_value(&mut self, values: &mut BTreeMap<String, String>, name: &str, text: &str) -> Result<(), Error> {
        let wanted = fold(name);
        let mut fills =
            self.moves.iter().filter(|step| matches!(step.past.kind, Operation::TypeText | Operation::Select));
        if let Some((_, old)) = values.iter_mut().find(|(known, _)| fold(known) == wanted) {
            self.swaps.add(&std::mem::replace(old, text.to_owned()), text);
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
            let past = &self.moves[due].past;
            stop(format!(
                "The page has drifted at step {} of the trace: nothing now fits `{}`. Replay with a decider to mend it.",
                past.step,
                self.swaps.apply(&past.summary())
            ))
        })
    }

    fn repeat(&self, at: usize, turn: &Turn) -> Option<Decision> {
        let Move { past, literal, target, drop } = &self.moves[at];
        let find = |sought: &Option<Sought>| match sought {
            Some(sought) => sought.find(turn.screen, &self.swaps).map(Some),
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
                    (None, None) => TextChoice::Literal(literal.clone()?),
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
        if found >= needed {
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

/// Numbers are left out: dates, counts and ids differ from run to run.
fn words_on(screen: &Screen) -> HashSet<String> {
    let text = fold(&format!("{} {}", screen.title, screen.text));
    terms(&text).into_iter().filter(|word| !word.contains(|c: char| c.is_ascii_digit())).map(str::to_owned).collect()
}

fn sure(operation: Operation, next: usize) -> Decision {
    let (confidence, risk, done) = (Some(1.0), Some(0.0), Some(0.0));
    Decision { operation: Some(operation), confidence, risk, done, memo: Some(next.to_string()), ..Decision::default() }
}

fn wait(turn: &Turn, next: usize) -> Option<Decision> {
    let waited = turn.history.iter().rev().take_while(|past| past.kind == Operation::Wait).count();
    (waited < if turn.screen.busy { WAITS_WHILE_BUSY } else { WAITS }).then(|| sure(Operation::Wait, next))
}

fn stop(note: String) -> Decision {
    Decision { note: Some(note), memo: None, ..sure(Operation::Blocked, 0) }
}
