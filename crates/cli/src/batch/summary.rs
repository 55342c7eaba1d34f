//! How a whole batch stands, earlier calls included.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
};

use jev_cu_core::{Error, run::Status, systemone::Usage};
use serde::Serialize;

use super::{
    jobs::Halt,
    ledger::{Ledger, TaskResult},
};

/// The batch takes the first of these that any task has.
const WORST_FIRST: [Status; 6] =
    [Status::Error, Status::Escalate, Status::Stop, Status::MaxSteps, Status::Confirm, Status::DryRun];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub status: Status,
    pub message: String,
    pub tasks: usize,
    /// How many ended in each status.
    pub statuses: BTreeMap<&'static str, usize>,
    pub failed: usize,
    pub not_run: usize,
    /// The ids of the tasks that a person must check.
    pub cut_off: Vec<String>,
    /// Of this call alone.
    pub elapsed_ms: u64,
    pub usage: Usage,
    pub results_path: String,
    /// The CSV of all rows and answers, if any task read some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_path: Option<String>,
}

impl Summary {
    /// `keys` are those of the batch file's rows.
    pub fn of(ledger: &Ledger, keys: &HashSet<String>, halt: Option<Halt>) -> Result<Self, Error> {
        let results_path = ledger.results_path().display().to_string();
        let mut summary = Self { tasks: keys.len(), not_run: keys.len(), results_path, ..Self::default() };
        ledger.each_result(keys, |result| {
            summary.add(result);
            Ok(())
        })?;

        let counts = summary.statuses.iter().map(|(status, count)| format!("{count} {status}"));
        let counts: Vec<_> =
            counts.chain((summary.not_run > 0).then(|| format!("{} not run", summary.not_run))).collect();
        summary.message =
            format!("Of {} task{}: {}.", keys.len(), if keys.len() == 1 { "" } else { "s" }, counts.join(", "));
        let worst = WORST_FIRST.into_iter().find(|status| summary.statuses.contains_key(status.word()));
        summary.status = worst.unwrap_or(Status::Done);
        if let Some(Halt { status, message }) = halt.filter(|halt| summary.not_run > 0 || halt.status == Status::Error)
        {
            summary.status = if worst == Some(Status::Error) { Status::Error } else { status };
            summary.message += &format!(" {message} Go on with --resume.");
        }
        Ok(summary)
    }

    fn add(&mut self, result: TaskResult) {
        *self.statuses.entry(result.outcome.status.word()).or_default() += 1;
        self.not_run -= 1;
        self.failed += usize::from(!result.succeeded());
        self.usage += result.outcome.usage;
        self.cut_off.extend(result.cut_off.then_some(result.id));
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.status.word(), self.message)?;
        if let Some(path) = &self.data_path {
            write!(f, "\nData: {path}")?;
        }
        if !self.cut_off.is_empty() {
            let ids = self.cut_off.join(", ");
            write!(f, "\nCut off after acting: {ids}. Check each by hand; --resume --rerun ID runs one again.")?;
        }
        Ok(())
    }
}
