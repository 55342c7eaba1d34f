//! Makes a run's task from a row and the options that all rows share.

use std::{cell::RefCell, path::PathBuf};

use jev_cu_core::{
    driver::Place,
    gate::{Gate, Policy},
    replay::Replay,
    run::Task,
    trace::{Event, Record},
};
use jev_cu_native::{drivers::resolve_url, settings::Settings};

use super::{
    Args,
    entry::{Entry, Work},
};
use crate::{
    options::{self, Decider, Inputs},
    output::Failure,
    replay::read_trace,
};

pub struct Preparer<'a> {
    args: &'a Args,
    settings: &'a Settings,
    policy: Policy,
    /// Rows mostly share one trace, so the last one read is kept.
    trace: RefCell<Option<(PathBuf, Vec<Record>)>>,
}

impl<'a> Preparer<'a> {
    /// Refuses what is wrong with the shared options, so that it is not laid to every row.
    pub fn new(args: &'a Args, settings: &'a Settings) -> Result<Self, Failure> {
        let mut sample = Task { goal: "any".into(), extract: args.extraction(), ..Task::default() };
        args.allowances.apply(&mut sample.policy)?;
        args.inputs.apply(&mut sample, settings)?;
        args.decider.unwrap_or_default().apply(&mut sample, settings)?;
        args.budgets.apply(&mut sample);
        sample.check_input().map_err(Failure::usage)?;
        sample.check()?;
        let trace = args.replay.as_ref().map(|path| read_trace(path).map(|records| (path.clone(), records)));
        Ok(Self { args, settings, policy: sample.policy, trace: RefCell::new(trace.transpose()?) })
    }

    /// The names of the values and fields of the trace that rows share.
    pub fn recorded_names(&self) -> Vec<String> {
        let trace = self.trace.borrow();
        let names = trace.iter().flat_map(|(_, records)| records).flat_map(|record| match &record.event {
            Event::Start { known, .. } => known.iter().map(|known| known.name.clone()).collect(),
            Event::Action { action, .. } if action.text.is_some() => {
                action.target.iter().map(|field| field.label.clone()).collect()
            }
            _ => Vec::new(),
        });
        names.collect()
    }

    pub fn task(&self, entry: &Entry) -> Result<Task, Failure> {
        let Self { args, settings, .. } = self;
        let mut values = args.inputs.value_map()?;
        let (mut task, decider) = match &entry.work {
            Work::Goal(goal) => {
                values.extend(entry.values.iter().filter(|(_, text)| !text.is_empty()).cloned());
                (Task { goal: goal.clone(), values, ..Task::default() }, Decider::Auto)
            }
            Work::Replay(path) => {
                let mut last = self.trace.borrow_mut();
                let (_, records) = match last.take().filter(|(read, _)| read == path) {
                    Some(same) => last.insert(same),
                    None => last.insert((path.clone(), read_trace(path)?)),
                };
                for (name, text) in &entry.values {
                    let is_recorded = || Replay::task(records, &[(name.clone(), "x".into())].into(), false).is_ok();
                    if !text.is_empty() {
                        values.insert(name.clone(), text.clone());
                    } else if !values.contains_key(name) && is_recorded() {
                        let message = format!("\"{name}\" is empty, so the recorded text would be typed. Fill it in.");
                        return Err(Failure::usage(message));
                    }
                }
                let (mut task, secret_names) = Replay::task(records, &values, args.decider.is_some())?;
                options::add_secrets(&mut task, &secret_names, settings)?;
                (task, Decider::Local)
            }
        };

        let own_files = entry.files.iter().map(|(name, path)| (name.clone(), path.display().to_string()));
        let files = args.inputs.files.iter().cloned().chain(own_files).collect();
        Inputs { values: Vec::new(), files, ..args.inputs.clone() }.apply(&mut task, settings)?;
        args.decider.unwrap_or(decider).apply(&mut task, settings)?;
        args.budgets.apply(&mut task);
        if let Some(url) = &entry.url {
            task.place = Place::Url(resolve_url(url)?);
        }
        task.expect.extend_from_slice(&entry.expect);
        task.policy = self.policy.clone();
        task.dry_run = args.dry_run;
        task.extract = args.extraction();

        task.check()?;
        if !matches!(task.place, Place::Url(_)) {
            return Err(Failure::usage("Its trace is of a desktop app, and a batch runs in browsers. Use `replay`."));
        }
        match Gate::admit(&task.policy, &task.place) {
            Some(refusal) => Err(Failure::usage(refusal.reasons.join(" "))),
            None => Ok(task),
        }
    }
}
