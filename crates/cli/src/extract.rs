//! `jev-cu extract`: a list on a page or in an app, as data.

use std::io::Write;

use clap::ArgGroup;
use jev_cu_core::{
    data::{self, Extraction, Field, Pages, Row},
    run::{Outcome, Task},
    text::{clip, tidy},
};
use jev_cu_native::settings::Settings;

use crate::{
    options::Decider,
    output::{self, Exit},
    run::Shared,
};

const WIDEST_CELL: usize = 60;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").required(true).args(["url", "app"])))]
pub struct Args {
    /// What to do first, in plain words
    goal: Option<String>,
    /// A value to read from each row; its kind is text, number, date, link or flag [default: every column]
    #[arg(long = "field", value_name = "NAME[:KIND]")]
    fields: Vec<Field>,
    /// How many pages of the list to read
    #[arg(long, value_name = "N|all", default_value_t)]
    pages: Pages,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Who chooses each step, and each field's column [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    decider: Option<Decider>,
    #[command(flatten)]
    shared: Shared,
}

pub async fn main(args: Args) -> Exit {
    let settings = Settings::load()?;
    let extract = Some(Extraction { fields: args.fields, pages: args.pages });
    let mut task = Task { goal: args.goal.unwrap_or_default(), extract, ..Task::default() };
    args.decider.unwrap_or_default().apply(&mut task, &settings)?;
    let csv = args.csv;
    args.shared
        .carry_out_and(
            task,
            &settings,
            |outcome, json| if json { output::report(outcome, true) } else { report(outcome, csv) },
        )
        .await
}

/// Only the rows go to standard output, so that it can be saved as it is.
fn report(outcome: &Outcome, csv: bool) -> u8 {
    let rows = outcome.data.as_deref().unwrap_or_default();
    let text = if csv { data::csv(rows) } else { aligned(rows) };
    let _ = std::io::stdout().lock().write_all(text.as_bytes());
    output::progress(format_args!("{}: {}", outcome.status.word(), outcome.message));
    output::exit_code(outcome.status)
}

fn aligned(rows: &[Row]) -> String {
    let cell = |value: &serde_json::Value| match value.as_str() {
        Some(text) => clip(&tidy(text), WIDEST_CELL),
        None if value.is_null() => String::new(),
        None => value.to_string(),
    };
    let header = rows.first().map(|row| row.keys().map(|name| tidy(name)).collect());
    let lines: Vec<Vec<String>> =
        header.into_iter().chain(rows.iter().map(|row| row.values().map(cell).collect())).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    let padded = |line: &Vec<String>| {
        line.iter().zip(&widths).map(|(text, width)| format!("{text:width$}  ")).collect::<String>()
    };
    lines.iter().map(|line| padded(line).trim_end().to_owned() + "\n").collect()
}
