//! One CSV of what all the tasks have read.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

use jev_cu_core::{
    Error,
    data::{Row, csv},
    run::Status,
};

use super::{
    entry::Entry,
    ledger::{Ledger, unwritable},
};

/// Writes the rows and answers of the tasks that are done, in the order of the batch file. Gives the file's path.
pub fn write(
    ledger: &Ledger,
    keys: &HashSet<String>,
    entries: impl Iterator<Item = Entry>,
    folder: &Path,
) -> Result<Option<String>, Error> {
    let mut by_key: HashMap<String, Vec<Row>> = HashMap::new();
    ledger.each_result(keys, |result| {
        let answer = result.outcome.answer.map(|answer| ("answer".to_owned(), answer.text.into()));
        let rows = result.outcome.data.or_else(|| answer.is_some().then(|| vec![Row::new()]));
        if let Some(rows) = rows.filter(|_| result.outcome.status == Status::Done) {
            let with_task = |row: Row| {
                let task = if row.contains_key("task") { "batch task" } else { "task" };
                [(task.to_owned(), result.id.as_str().into())].into_iter().chain(answer.clone()).chain(row).collect()
            };
            by_key.insert(result.key, rows.into_iter().map(with_task).collect());
        }
        Ok(())
    })?;
    let path = folder.join("results.csv");
    if by_key.is_empty() {
        return Ok(None);
    }
    let rows: Vec<Row> = entries.filter_map(|entry| by_key.remove(&entry.key)).flatten().collect();
    fs::write(&path, csv(&rows)).map_err(|cause| unwritable(&path, cause))?;
    Ok(Some(path.display().to_string()))
}
