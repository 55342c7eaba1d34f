//! `jev-cu batch`: many goals or replays, shared among browsers.

mod args;
mod entry;
mod grid;
mod input;
mod jobs;
mod junit;
mod ledger;
mod merged;
mod pool;
mod prepare;
mod rate;
mod summary;

use std::{collections::HashSet, path::Path, time::Instant};

use indicatif::{ProgressBar, ProgressStyle};
use jev_cu_core::{
    Error,
    run::{Outcome, Status},
    text::tidy,
};
use jev_cu_native::settings::Settings;
use tokio::sync::SetOnce;

pub use self::args::Args;
use self::{
    entry::{Defaults, Entry},
    input::{BadRow, Input},
    jobs::Jobs,
    junit::Junit,
    ledger::{Ledger, Standing, TaskResult},
    prepare::Preparer,
    rate::RateLimit,
    summary::Summary,
};
use crate::output::{self, Exit, Failure};

const BAD_ROWS_NAMED: usize = 10;

pub async fn main(args: Args) -> Exit {
    let began = Instant::now();
    let settings = Settings::load()?;
    let preparer = Preparer::new(&args, &settings)?;
    let defaults = args.defaults();
    let input = Input::read(&args.tasks, args.encoding)?.needing(defaults.needs(preparer.recorded_names()));
    if let Some(line) = input.header_below_title() {
        output::progress(format_args!("The header is on line {line}. What is above it is taken for a title."));
    }
    let keys = check_rows(&args.tasks, &input, &defaults, &preparer)?;
    let entries = || entry::entries(&input, &defaults).filter_map(Result::ok);
    if let Some(id) = args.rerun.iter().find(|id| entries().all(|entry| entry.id != **id)) {
        return Err(Failure::usage(format!("No task has the id \"{id}\". Check --rerun.")));
    }

    let folder = args.folder();
    let ledger = Ledger::open(&folder)?;
    take_stock(&args, &ledger, &keys, entries())?;
    let junit = args.junit.as_deref().map(|path| Junit::create(path, &args.name())).transpose()?;

    let due =
        || entries().filter(|entry| ledger.standing(&entry.key) == Standing::ToDo || args.rerun.contains(&entry.id));
    let count = due().count();
    let jobs = usize::from(args.jobs).min(count);
    output::progress(format_args!("{count} of {} tasks to run, {jobs} at a time", keys.len()));
    let pool = args.browsers.pool(jobs, &settings).await?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let runner = Jobs {
        preparer: &preparer,
        ledger: &ledger,
        pool: &pool,
        folder: &folder,
        rate: RateLimit::per_minute(args.rate),
        bar: ProgressBar::new(count as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
        prints: !args.json,
        failures_left: args.max_failures.unwrap_or(u32::MAX).into(),
        halt: SetOnce::new(),
        abort: SetOnce::new(),
    };
    let halt = runner.run(jobs, due()).await;
    pool.close().await;

    let data_path = merged::write(&ledger, &keys, entries(), &folder)?;
    let summary =
        Summary { elapsed_ms: began.elapsed().as_millis() as u64, data_path, ..Summary::of(&ledger, &keys, halt)? };
    if let Some(mut junit) = junit {
        junit.begin(&summary)?;
        ledger.each_result(&keys, |result| junit.ended(&result))?;
        entries().filter(|entry| !ledger.has_result(&entry.key)).try_for_each(|entry| junit.not_run(&entry.id))?;
        junit.end()?;
    }
    if args.json {
        output::print_json(&summary);
    } else {
        output::print(&summary);
        output::progress(format_args!("{:.1} s; results: {}", began.elapsed().as_secs_f64(), summary.results_path));
    }
    Ok(output::exit_code(summary.status))
}

/// The keys of all rows, if every one can be run.
fn check_rows(
    path: &Path,
    input: &Input,
    defaults: &Defaults,
    preparer: &Preparer,
) -> Result<HashSet<String>, Failure> {
    let (mut keys, mut problems, mut bad_rows) = (HashSet::new(), String::new(), 0);
    for entry in entry::entries(input, defaults) {
        let checked = entry.and_then(|entry| match preparer.task(&entry) {
            Ok(_) => Ok(entry.key),
            Err(failure) => Err(BadRow { line: entry.line, cause: failure.message }),
        });
        match checked {
            Ok(key) => _ = keys.insert(key),
            Err(BadRow { line, cause }) => {
                bad_rows += 1;
                if bad_rows <= BAD_ROWS_NAMED {
                    problems += &format!("\n  line {line}: {}.", tidy(&cause).trim_end_matches('.'));
                }
            }
        }
    }
    let name = path.display();
    match bad_rows {
        0 if keys.is_empty() => Err(Failure::error(format!("{name} holds no task. Put a row under its header."))),
        0 => Ok(keys),
        1 => Err(Failure::error(format!("Nothing was run, because {name} has a bad row:{problems}"))),
        _ => Err(Failure::error(format!("Nothing was run, because {name} has {bad_rows} bad rows:{problems}"))),
    }
}

/// Settles with an earlier batch in the same folder: nothing that it did is done again unasked.
fn take_stock(
    args: &Args,
    ledger: &Ledger,
    keys: &HashSet<String>,
    entries: impl Iterator<Item = Entry>,
) -> Result<(), Error> {
    if !args.resume {
        if ledger.has_progress() && !args.restart && !args.dry_run {
            return Err(Error(format!(
                "{} holds the results of an earlier batch. Add --resume to run only what is left, \
                 --restart to run everything again, or give another --out.",
                args.folder().display()
            )));
        }
        return ledger.clear();
    }
    let strays = ledger.committed_outside(keys);
    for entry in entries {
        match ledger.standing(&entry.key) {
            Standing::ToDo if strays > 0 && !entry.has_own_id && !ledger.has_result(&entry.key) => {
                return Err(Error(format!(
                    "Line {} may be a task that was already carried out and then edited: {strays} of those match no \
                     row now. Put the rows back as they were, or move those still to do into a new file.",
                    entry.line
                )));
            }
            Standing::CutOff => {
                let message = "The batch was cut off after this task had begun to act. Check what came of it.".into();
                let trace_path = Some(entry.trace_in(&args.folder()));
                let outcome = Outcome { status: Status::Escalate, message, trace_path, ..Outcome::default() };
                ledger.record(&TaskResult { committed: true, cut_off: true, ..TaskResult::new(&entry, outcome) })?;
            }
            _ => {}
        }
    }
    Ok(())
}
