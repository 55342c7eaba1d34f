//! What a batch has done, kept on disk as it happens so that it survives being killed.
//!
//! `results.jsonl` gets a line when a task ends. `journal.jsonl` gets one just before a task first does something
//! that could commit. A task that is in the journal more often than its results account for was cut off.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    fmt,
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
};

use jev_cu_core::{
    Error,
    evidence::Arrival,
    run::{Outcome, Status},
    text::tidy,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::entry::Entry;

const VERSION: u32 = 1;

/// A line of `results.jsonl`. When a task has several, the last one counts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskResult {
    pub id: String,
    pub key: String,
    /// It carried out an action that could have changed something.
    pub committed: bool,
    /// It was interrupted after such an action, so nobody knows what came of it.
    pub cut_off: bool,
    pub screenshot_path: Option<String>,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl fmt::Display for TaskResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\t{}\t{}", self.id, self.outcome.status.word(), tidy(&self.outcome.message))
    }
}

impl TaskResult {
    pub fn new(entry: &Entry, outcome: Outcome) -> Self {
        Self { id: entry.id.clone(), key: entry.key.clone(), outcome, ..Self::default() }
    }

    pub fn succeeded(&self) -> bool {
        matches!(self.outcome.status, Status::Done | Status::DryRun)
    }

    /// A task that met a fault before it could change anything is still to do.
    fn is_final(&self) -> bool {
        let met_outage = !self.succeeded() && self.outcome.arrival.as_ref().is_some_and(is_outage);
        self.committed || !(self.outcome.status == Status::Error || met_outage)
    }
}

/// Whether a page failed to arrive for a reason that may pass.
pub fn is_outage(arrival: &Arrival) -> bool {
    arrival.status.map_or(arrival.error.is_some(), |status| matches!(status, 408 | 425 | 429 | 500..))
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    entry: T,
}

#[derive(Serialize, Deserialize)]
struct Commit {
    key: String,
}

/// Where a task stands when a batch starts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    ToDo,
    CutOff,
    Finished,
}

#[derive(Default)]
struct Account {
    /// Journal lines that no result accounts for.
    open_commits: u32,
    has_committed: bool,
    finished: bool,
    /// The position of its last result.
    last: Option<usize>,
}

pub struct Ledger {
    folder: PathBuf,
    results: File,
    journal: File,
    _lock: File,
    accounts: RefCell<HashMap<String, Account>>,
    written: RefCell<usize>,
}

impl Ledger {
    /// Takes the folder for this process, and reads what earlier ones left in it.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let open = |name| File::options().read(true).append(true).create(true).open(folder.join(name));
        let opened =
            create_private(folder).and_then(|()| Ok((open("results.jsonl")?, open("journal.jsonl")?, open(".lock")?)));
        let (results, journal, lock) = opened.map_err(|cause| unwritable(folder, cause))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error(format!("Another batch is using {}. Wait for it, or give --out.", folder.display())));
        }
        let ledger = Self {
            folder: folder.to_owned(),
            results,
            journal,
            _lock: lock,
            accounts: RefCell::default(),
            written: 0.into(),
        };
        scan(&ledger.journal, &folder.join("journal.jsonl"), |commit: Commit| {
            ledger.count_commit(commit.key);
            Ok(())
        })?;
        scan(&ledger.results, &ledger.results_path(), |result| {
            ledger.count_result(&result);
            Ok(())
        })?;
        Ok(ledger)
    }

    pub fn results_path(&self) -> PathBuf {
        self.folder.join("results.jsonl")
    }

    /// Whether an earlier batch left anything that running everything would repeat.
    pub fn has_progress(&self) -> bool {
        self.accounts.borrow().values().any(|account| account.finished || account.open_commits > 0)
    }

    /// How many tasks have acted that are not among `keys`.
    pub fn committed_outside(&self, keys: &HashSet<String>) -> usize {
        self.accounts.borrow().iter().filter(|(key, account)| account.has_committed && !keys.contains(*key)).count()
    }

    pub fn has_result(&self, key: &str) -> bool {
        self.accounts.borrow().get(key).is_some_and(|account| account.last.is_some())
    }

    pub fn clear(&self) -> Result<(), Error> {
        self.accounts.take();
        self.written.take();
        let emptied = truncate(&self.folder.join("journal.jsonl"), 0).and_then(|()| truncate(&self.results_path(), 0));
        emptied.map_err(|cause| unwritable(&self.folder, cause))
    }

    pub fn standing(&self, key: &str) -> Standing {
        match self.accounts.borrow().get(key) {
            Some(account) if account.open_commits > 0 => Standing::CutOff,
            Some(account) if account.finished => Standing::Finished,
            _ => Standing::ToDo,
        }
    }

    /// Returns only once the line is on the disk: the action must not get ahead of it.
    pub fn note_commit(&self, key: &str) -> Result<(), Error> {
        let noted = append(&self.journal, Commit { key: key.to_owned() }).and_then(|()| self.journal.sync_data());
        noted.map_err(|cause| unwritable(&self.folder, cause))?;
        self.count_commit(key.to_owned());
        Ok(())
    }

    pub fn record(&self, result: &TaskResult) -> Result<(), Error> {
        append(&self.results, result).map_err(|cause| unwritable(&self.folder, cause))?;
        self.count_result(result);
        Ok(())
    }

    /// Visits the last result of each of `keys`, in the order that they ended.
    pub fn each_result(
        &self,
        keys: &HashSet<String>,
        mut visit: impl FnMut(TaskResult) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut position = 0;
        scan(&self.results, &self.results_path(), |result: TaskResult| {
            let is_last = self.accounts.borrow().get(&result.key).is_some_and(|account| account.last == Some(position));
            position += 1;
            if is_last && keys.contains(&result.key) { visit(result) } else { Ok(()) }
        })
    }

    fn count_commit(&self, key: String) {
        let mut accounts = self.accounts.borrow_mut();
        let account = accounts.entry(key).or_default();
        account.open_commits += 1;
        account.has_committed = true;
    }

    fn count_result(&self, result: &TaskResult) {
        let mut accounts = self.accounts.borrow_mut();
        let account = accounts.entry(result.key.clone()).or_default();
        account.open_commits = account.open_commits.saturating_sub(result.committed.into());
        // A task that once finished is run again only when that is asked for.
        account.finished |= result.is_final();
        account.last = Some(self.written.replace_with(|written| *written + 1));
    }
}

/// Results and screenshots hold what was on screen, so only their owner may read them.
fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn truncate(path: &Path, bytes: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(bytes)
}

fn append(mut file: &File, entry: impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(&Versioned { version: VERSION, entry })?;
    line.push(b'\n');
    file.write_all(&line)
}

/// Reads each line, and drops a last one that a kill left half written.
fn scan<T: DeserializeOwned>(
    mut file: &File,
    path: &Path,
    mut visit: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), Error> {
    let failed = |cause| unwritable(path, cause);
    io::Seek::rewind(&mut file).map_err(failed)?;
    let (mut reader, mut line, mut whole_bytes) = (BufReader::new(file), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        if reader.read_until(b'\n', &mut line).map_err(failed)? == 0 {
            break;
        }
        if !line.ends_with(b"\n") {
            return truncate(path, whole_bytes).map_err(failed);
        }
        whole_bytes += line.len() as u64;
        match serde_json::from_slice(&line) {
            Ok(Versioned { version: VERSION, entry }) => visit(entry)?,
            _ if line.trim_ascii().is_empty() => {}
            _ => {
                return Err(Error(format!(
                    "Line {number} of {} is damaged, or is from a later jev-cu. Mend it, or give another --out.",
                    path.display()
                )));
            }
        }
    }
    Ok(())
}

pub fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error(format!("Cannot write {}: {cause}. Make room, or choose another place.", path.display()))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn ended(ledger: &Ledger, key: &str, status: &str, committed: bool) {
        if committed {
            ledger.note_commit(key).unwrap();
        }
        ledger
            .record(&TaskResult {
                key: key.into(),
                outcome: Outcome { status: serde_json::from_value(status.into()).unwrap(), ..Outcome::default() },
                committed,
                ..TaskResult::default()
            })
            .unwrap();
    }

    #[test]
    fn a_later_process_knows_where_each_task_stands() {
        let folder = TempDir::new().unwrap();
        let first = Ledger::open(folder.path()).unwrap();
        ended(&first, "fault", "error", false);
        assert!(!first.has_progress());
        ended(&first, "done", "done", true);
        ended(&first, "held", "confirm", false);
        ended(&first, "late fault", "error", true);
        ended(&first, "run again", "done", true);
        first.note_commit("run again").unwrap();
        first.note_commit("killed").unwrap();
        (&first.results).write_all(br#"{"version":1,"key":"killed","sta"#).unwrap();
        assert!(Ledger::open(folder.path()).err().unwrap().0.contains("Another batch"));
        drop(first);

        let second = Ledger::open(folder.path()).unwrap();
        for (keys, standing) in [
            (&["fault", "new"][..], Standing::ToDo),
            (&["done", "held", "late fault"], Standing::Finished),
            (&["killed", "run again"], Standing::CutOff),
        ] {
            assert!(keys.iter().all(|key| second.standing(key) == standing), "{keys:?}");
        }
        ended(&second, "fault", "done", true);
        let mut statuses = Vec::new();
        second
            .each_result(&["fault", "done", "held", "run again"].map(String::from).into(), |result| {
                statuses.push(result.outcome.status.word());
                Ok(())
            })
            .unwrap();
        assert_eq!(statuses, ["done", "confirm", "done", "done"]);
    }

    #[test]
    fn a_damaged_journal_stops_the_batch_rather_than_let_it_repeat_a_task() {
        let folder = TempDir::new().unwrap();
        fs::write(
            folder.path().join("journal.jsonl"),
            "{\"version\":1,\"key\":\"a\"}\n{\"version\":2,\"key\":\"b\"}\n",
        )
        .unwrap();
        assert!(Ledger::open(folder.path()).err().unwrap().0.starts_with("Line 2"));
    }
}
