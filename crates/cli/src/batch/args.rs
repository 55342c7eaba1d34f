//! The flags of `jev-cu batch`.

use std::path::{Path, PathBuf};

use clap::value_parser;
use encoding_rs::Encoding;
use jev_cu_core::data::{Extraction, Field, Pages};
use jev_cu_native::{
    chromium, http,
    settings::{Settings, read_exact_text},
};
use url::Url;

use super::{
    entry::{Defaults, Work},
    grid::Grid,
    pool::Pool,
};
use crate::{
    options::{self, Allowances, Budgets, Decider, Inputs},
    output::Failure,
};

const CAPABILITIES_BYTES: usize = 16 * 1024 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines or CSV, a task for each row. Columns other than id, goal, replay, url and expect are values
    #[arg(value_name = "FILE")]
    pub(super) tasks: PathBuf,
    /// The goal of rows that have none; {column} stands for a row's cell
    #[arg(long, conflicts_with = "replay")]
    goal: Option<String>,
    /// The trace that rows with no goal replay
    #[arg(long, value_name = "TRACE")]
    pub(super) replay: Option<PathBuf>,
    /// The page of rows that have none; takes {column}
    #[arg(long)]
    url: Option<String>,
    /// Text that every task's final screen must show; takes {column}
    #[arg(long, value_name = "TEXT")]
    expect: Vec<String>,
    /// Extract this from each task's last page, as `extract` does; the goal may then be left out
    #[arg(long = "field", value_name = "NAME[:KIND]")]
    fields: Vec<Field>,
    /// How many pages of that list to read; with no --field, every column is read [default: 1]
    #[arg(long, value_name = "N|all")]
    pages: Option<Pages>,
    /// Who chooses each step, and mends a replay that has drifted [default: auto, and nobody for a replay]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) decider: Option<Decider>,
    /// Decide each task's first step, and carry nothing out
    #[arg(long, conflicts_with = "resume")]
    pub(super) dry_run: bool,
    /// How many tasks run at once, up to 256
    #[arg(long, short, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256))]
    pub(super) jobs: u16,
    /// The most requests to a model in a minute, for all jobs together
    #[arg(long, value_name = "N", default_value_t = 4_800, value_parser = value_parser!(u32).range(1..))]
    pub(super) rate: u32,
    /// Take no more tasks once this many have failed
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) max_failures: Option<u32>,
    /// The encoding of FILE, such as windows-1252, shift_jis or gbk [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    /// The folder for results, traces and screenshots [default: runs/ and FILE's name]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
    /// Skip what an earlier batch in that folder finished
    #[arg(long)]
    pub(super) resume: bool,
    /// With --resume: run this task again, though it finished or was cut off
    #[arg(long, value_name = "ID", requires = "resume")]
    pub(super) rerun: Vec<String>,
    /// Discard the earlier results in that folder, and run every task again
    #[arg(long, conflicts_with = "resume")]
    pub(super) restart: bool,
    /// Print only the summary, as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) inputs: Inputs,
    #[command(flatten)]
    pub(super) allowances: Allowances,
    #[command(flatten)]
    pub(super) budgets: Budgets,
    #[command(flatten)]
    pub(super) browsers: Browsers,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("use a name that browsers know, such as windows-1252, shift_jis, gbk, euc-kr or utf-16le")
}

impl Args {
    pub(super) fn defaults(&self) -> Defaults {
        let only_extracts = self.extraction().map(|_| Work::Goal(String::new()));
        Defaults {
            work: self.goal.clone().map(Work::Goal).or(self.replay.clone().map(Work::Replay)).or(only_extracts),
            url: self.url.clone(),
            expect: self.expect.clone(),
            folder: self.tasks.parent().map(Path::to_owned).unwrap_or_default(),
        }
    }

    pub(super) fn extraction(&self) -> Option<Extraction> {
        let is_asked = !self.fields.is_empty() || self.pages.is_some();
        is_asked.then(|| Extraction { fields: self.fields.clone(), pages: self.pages.unwrap_or_default() })
    }

    pub(super) fn name(&self) -> String {
        self.tasks.file_stem().unwrap_or_default().display().to_string()
    }

    /// A preview is kept apart, so that it neither replaces results nor counts as progress.
    pub(super) fn folder(&self) -> PathBuf {
        let out = self.out.clone().unwrap_or_else(|| Path::new("runs").join(self.name()));
        if self.dry_run { out.join("preview") } else { out }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Browsers")]
pub struct Browsers {
    /// Attach to a running browser (http or ws); several share the batch
    #[arg(long, value_name = "URL|auto", conflicts_with_all = ["grid", "headed"])]
    cdp: Vec<String>,
    /// Take browsers from a Selenium Grid or a chromedriver
    #[arg(long, value_name = "URL")]
    grid: Option<String>,
    /// How many browsers to take from the grid [default: its free slots, up to --jobs]
    #[arg(long, value_name = "N", requires = "grid", value_parser = value_parser!(u16).range(1..))]
    sessions: Option<u16>,
    /// A JSON object of WebDriver capabilities to ask the grid for
    #[arg(long, value_name = "FILE", requires = "grid")]
    capabilities: Option<PathBuf>,
    /// Show the browser's windows
    #[arg(long)]
    headed: bool,
    /// Start each task with the cookies and storage of this file, in Playwright's format
    #[arg(long, value_name = "FILE")]
    storage_state: Option<PathBuf>,
    /// The size of the page, such as 1280x800
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    viewport: Option<(u32, u32)>,
    /// The folder for downloads
    #[arg(long, value_name = "FOLDER")]
    downloads: Option<PathBuf>,
}

impl Browsers {
    pub(super) async fn pool(&self, jobs: usize, settings: &Settings) -> Result<Pool, Failure> {
        let shared = options::Browser {
            headed: self.headed,
            storage_state: self.storage_state.clone(),
            viewport: self.viewport,
            downloads: self.downloads.clone(),
            ..options::Browser::default()
        };
        let shared = shared.options(settings);
        let Some(address) = self.grid.as_deref().filter(|_| jobs > 0) else {
            let attached = self.cdp.iter().map(|url| chromium::Options { cdp: Some(url.clone()), ..shared.clone() });
            return Ok(Pool::new(if self.cdp.is_empty() { vec![shared.clone()] } else { attached.collect() }, None));
        };
        let grid = self.grid_at(address)?;
        let sessions = match self.sessions {
            Some(sessions) => sessions.into(),
            None => grid.free_slots().await?,
        };
        Ok(Pool::new(vec![shared; sessions.clamp(1, jobs)], Some(grid)))
    }

    fn grid_at(&self, address: &str) -> Result<Grid, Failure> {
        let address = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let address = address.ok_or_else(|| Failure::usage("--grid takes an address such as http://host:4444."))?;
        let read = |path: &PathBuf| {
            serde_json::from_str(&read_exact_text(path, CAPABILITIES_BYTES)?).map_err(|cause| {
                Failure::error(format!("{} is not a JSON object of capabilities: {cause}.", path.display()))
            })
        };
        let wanted = self.capabilities.as_ref().map(read).transpose()?.unwrap_or_default();
        let client = http::builder().build().map_err(|cause| Failure::error(http::describe(cause)))?;
        Ok(Grid::new(client, address, self.headed, wanted))
    }
}
