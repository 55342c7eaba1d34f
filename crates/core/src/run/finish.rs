//! What a run leaves behind: its trace, its outcome and its `resume` value.

use super::{
    Outcome, Status, Task, Timing, choose::Chosen, ending::Ending, plan::Plan, progress::Saved, session::Session,
};
use crate::{
    decision::{Decision, TextChoice},
    driver::Place,
    effect::Effect,
    gate::Judgement,
    questions::four::Choice,
    screen::{Screen, Surface},
    text::{clip, tidy},
    trace::{self, Event, Record, StepRecord},
};

const TRACED_TEXT_CHARS: usize = 6_000;

impl Session {
    pub(super) fn record(&self, event: Event) {
        if self.setup.task.memory.is_some() {
            self.recorder.borrow_mut().push(&event);
        }
        let record = Record::new(self.link.now(), &self.setup.task.run_id, event);
        self.link.tell(Effect::Record { line: record.line(), record: Box::new(record) });
    }

    pub(super) fn record_start(&self) {
        let task = self.task_without_secrets();
        self.record(Event::Start {
            format: trace::FORMAT,
            goal: task.goal,
            place: task.place,
            known: self.setup.known.clone(),
            files: task.files,
            expect: task.expect,
            decider: self.setup.task.chosen_decider(),
            dry_run: task.dry_run,
            resumed: task.resume.is_some(),
        });
    }

    pub(super) fn record_step(&mut self, chosen: &Chosen, plan: Option<&Plan>, judgement: &Judgement) {
        let decision = self.without_secrets(&chosen.decision);
        self.outcome.decision = Some(Choice::of(&decision, &self.view.screen));
        self.outcome.planned = plan.map(|plan| plan.planned.clone());
        self.outcome.gate = Some(judgement.clone());
        let (screen, clipped) = self.traced_screen(&decision);
        let timing = self.outcome.timing.since(&std::mem::replace(&mut self.timing_recorded, self.outcome.timing));
        self.record(Event::Step(Box::new(StepRecord {
            step: self.step(),
            screen,
            clipped,
            decider: chosen.decider.clone(),
            model: chosen.model.clone(),
            decision,
            planned: self.outcome.planned.clone(),
            gate: judgement.clone(),
            timing: Timing { act_ms: 0.0, ..timing },
            usage: self.progress.usage,
        })));
    }

    /// The screen with only its candidates and whatever the decision names, and how many controls that leaves out.
    fn traced_screen(&self, decision: &Decision) -> (Screen, usize) {
        let candidates = self.candidates();
        let named = |index| [decision.target, decision.drop].contains(&Some(index));
        let elements = self.view.screen.elements.iter().filter(|e| named(e.index) || candidates.contains(e.index));
        let screen = Screen {
            elements: elements.cloned().collect(),
            text: clip(&self.view.screen.text, TRACED_TEXT_CHARS),
            ..self.view.screen.clone()
        };
        (screen, candidates.clipped())
    }

    fn without_secrets(&self, decision: &Decision) -> Decision {
        let mut decision = decision.clone();
        if let Some(TextChoice::Literal(text)) = &mut decision.text {
            *text = self.setup.secrets.redact(text);
        }
        decision
    }

    fn task_without_secrets(&self) -> Task {
        let mut task = self.setup.task.clone();
        let place = match &mut task.place {
            Place::Url(url) => Some(url),
            _ => None,
        };
        let resources = &mut task.resources;
        let optional = [&mut resources.text, &mut resources.jev_goal, &mut resources.jev_plan].into_iter().flatten();
        let texts = [&mut task.goal, &mut task.constraints, &mut task.plan].into_iter().chain(place).chain(optional);
        texts
            .chain(task.values.values_mut())
            .chain(&mut task.expect)
            .for_each(|text| *text = self.setup.secrets.redact(text));
        task
    }

    fn resume_value(&self) -> Option<String> {
        let mut task = self.task_without_secrets();
        if matches!(task.place, Place::Url(_))
            && self.view.screen.surface == Surface::Page
            && !self.view.screen.place.is_empty()
        {
            task.place = Place::Url(self.view.screen.place.clone());
        }
        let mut progress = self.progress.clone();
        // A held text with a secret in it cannot be kept, so that step is decided afresh.
        progress.held.take_if(|held| self.without_secrets(&held.decision) != held.decision);
        // A step that was cut off between two fields is over.
        progress.steps = progress.history.last().map_or(progress.steps, |past| past.step.max(progress.steps));
        Saved { secret_names: self.setup.task.secrets.keys().cloned().collect(), task, progress }.encode()
    }

    pub(super) fn finish(mut self, ending: Ending) {
        let message = match self.attempt.acting.take() {
            Some(action) => {
                // A failure of the driver is on record already.
                if ending.status != Status::Error {
                    let message = "The run ended while input was on its way.".into();
                    self.record(Event::ActionError { step: self.step(), message });
                }
                format!("{} It was about to {action}, which may or may not have happened.", ending.message)
            }
            None => ending.message,
        };
        let outcome = Outcome {
            status: ending.status,
            message: tidy(&self.setup.secrets.redact(&message)),
            steps: self.progress.steps,
            step: self.step(),
            elapsed_ms: (self.link.now() - self.setup.started).round(),
            actions: self.progress.history.clone(),
            resume: if ending.resumable && self.setup.task.replay.is_none() { self.resume_value() } else { None },
            trace_path: self.setup.task.trace_path.clone(),
            usage: self.progress.usage,
            timing: self.outcome.timing.since(&Timing::default()),
            place: self.view.screen.place.clone(),
            downloads: self.view.screen.downloads.clone(),
            planned: self.outcome.planned.take().filter(|_| ending.status != Status::Done),
            ..std::mem::take(&mut self.outcome)
        };
        let screen = Box::new(self.traced_screen(&Decision::default()).0);
        self.record(Event::Finish { outcome: Box::new(Outcome { resume: None, ..outcome.clone() }), screen });
        self.link.tell(Effect::Finish { outcome: Box::new(outcome) });
    }
}
