//! `jev-cu memory`: lists and forgets remembered runs.

use std::path::PathBuf;

use jev_cu_core::{memory::Summary, text::tidy};
use jev_cu_native::memory;
use serde_json::json;

use crate::output::{Exit, Failure, print, print_json, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that runs were given with --memory
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Forget the entry with this key
    #[arg(long, value_name = "KEY")]
    forget: Vec<String>,
    /// Forget every entry
    #[arg(long, conflicts_with = "forget")]
    forget_all: bool,
    /// Print the entries as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args) -> Exit {
    let folder = &args.folder;
    let failed = |error| Failure::error(format!("{}: {error}. Give the folder of --memory.", folder.display()));
    let mut keys = memory::keys(folder).map_err(failed)?;
    if let Some(unknown) = args.forget.iter().find(|key| !keys.contains(key)) {
        return Err(Failure::usage(format!("No entry has the key {}. List them without --forget.", tidy(unknown))));
    }
    for key in keys.extract_if(.., |key| args.forget_all || args.forget.contains(key)) {
        memory::forget(folder, &key).map_err(failed)?;
        progress(format_args!("forgot {}", tidy(&key)));
    }
    let entries = keys.iter().map(|key| (key, memory::read(folder, key).and_then(|stored| Summary::read(&stored))));
    if args.json {
        let entry = |(key, summary): (_, Option<Summary>)| match summary {
            Some(Summary { start, goal, kept_at, .. }) => {
                json!({ "key": key, "start": start, "goal": goal, "keptAt": kept_at })
            }
            None => json!({ "key": key, "damaged": true }),
        };
        print_json(&json!({ "entries": entries.map(entry).collect::<Vec<_>>() }));
        return Ok(0);
    }
    for (key, summary) in entries {
        let about =
            summary.map_or("(damaged, or from a later release)".into(), |it| format!("{} at {}", it.goal, it.start));
        print(format_args!("{}  {}", tidy(key), tidy(&about)));
    }
    Ok(0)
}
