//! Repeats a recorded run with no model. It is a decider like any other, so every step is gated again.
//!
//! A *move* is one recorded action. The page has *drifted* when a move's target cannot be found on it. To *mend* a
//! replay, another decider takes the steps until the recording fits again.

mod find;
mod record;
mod reformat;
mod steps;
mod swaps;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::{record::Move, steps::position};
pub(crate) use self::{
    record::Recorder,
    swaps::{Swaps, stands_in},
};
use crate::{
    Error,
    decision::{Known, KnownKind, Operation, Past},
    driver::Place,
    run::Task,
    text::fold,
    trace::{Event, Record},
};

pub(crate) const NAME: &str = "replay";

/// The serialized fields are the recording, which memory stores. The skipped ones are set for each replay of it.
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
    /// The swaps of values that were never typed or selected, and so can only have said which record was meant.
    #[serde(skip)]
    record_swaps: Swaps,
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
        known.iter().for_each(|known| replay.protect(&known.text));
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

    /// Whether the recorded run went looking for an answer, and found one.
    pub(crate) fn has_answer(&self) -> bool {
        self.answered.is_some()
    }

    /// For a goal that asks a question halfway: with no `answer`, the moves before the question. With one, the moves
    /// after it, which then use this answer in place of the recorded one.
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
        if !self.moves.iter().any(|step| step.enters(name, old)) {
            self.record_swaps.add(old, new);
        }
        let is_used = self.uses(name, old);
        for step in &mut self.moves {
            if step.source.as_ref() == Some(name) {
                step.literal = step.literal.as_ref().and_then(|typed| reformat::rewrite(old, typed, new));
                step.past.known = step.literal.is_none().then(|| name.clone());
            }
        }
        is_used
    }

    /// Whether some move enters this value, or has a target that shows it.
    pub(crate) fn uses(&self, name: &str, text: &str) -> bool {
        let shows = |step: &Move| step.target.iter().chain(&step.drop).any(|sought| sought.shows(text));
        self.moves.iter().any(|step| step.enters(name, text) || shows(step))
    }

    /// Keeps a value that has not changed whole: a new text for `Dune` must leave `Dune Messiah` alone. Call it after
    /// every `change`.
    pub(crate) fn protect(&mut self, text: &str) {
        self.swaps.protect(text);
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
            // A value that no move shows may still have decided one, as a date decides which day is clicked in a
            // calendar. The recording does not say which move that was.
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
        self.mend && (self.complete || position(history).next < self.moves.len())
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
}
