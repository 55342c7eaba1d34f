//! `jev-cu eval`: scores a decider on saved screens.

mod cases;
mod report;

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use jev_cu_core::{
    Error,
    ax::Tree,
    candidates::{AX_CAP, Candidates, PAGE_CAP},
    driver::Place,
    effect::Reply,
    limits,
    run::{Status, Task},
    screen::{Screen, Surface},
};
use jev_cu_native::{
    model::{self, local_decider},
    settings::{Settings, read_exact_text, read_text},
};

use self::{
    cases::Case,
    report::{Report, Scored, Verdict},
};
use crate::{
    options::Decider,
    output::{self, Exit, Failure},
};

/// Where Jev-cu keeps its cases, and where this project keeps its own.
const USUAL_FILES: [&str; 2] = ["fixtures/p0/cases.json", "fixtures/eval/cases.json"];
const CASES_BYTES: usize = 16 * 1024 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// A JSON list of cases [default: fixtures/p0/cases.json, or else fixtures/eval/cases.json]
    cases: Option<PathBuf>,
    /// Who decides
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    decider: Decider,
    /// Only the cases whose name holds this text, or that have it as a tag
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Exit with 4 unless at least this share of the cases is right
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    need: Option<f64>,
    /// Exit with 4 if more than this share is wrong
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_wrong: Option<f64>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}

pub async fn main(args: Args) -> Exit {
    let mut base = Task { goal: "any".into(), ..Task::default() };
    args.decider.apply(&mut base, &Settings::load()?)?;
    base.check()?;
    let cases = chosen_cases(&args)?;
    let load = |case| {
        Trial::load(case, &base).map_err(|Error(cause)| Failure::error(format!("Case {:?}: {cause}", case.name)))
    };
    // A broken case is found before any request is paid for.
    cases.iter().try_for_each(|case| load(case).map(drop))?;

    let bar = ProgressBar::new(cases.len() as u64);
    let mut scores = Vec::new();
    for case in bar.wrap_iter(cases.iter()) {
        scores.push(load(case)?.score().await);
    }
    bar.finish_and_clear();

    let report = Report::new(base.chosen_decider(), cfg!(feature = "model") && model::pulled().is_some(), scores);
    if args.json {
        output::print_json(&report);
    } else {
        output::print(&report);
    }
    let share = |count: usize| 100.0 * count as f64 / report.total.cases as f64;
    let falls_short = args.need.is_some_and(|need| share(report.total.right) < need)
        || args.max_wrong.is_some_and(|most| share(report.total.wrong) > most);
    Ok(output::exit_code(match falls_short {
        _ if report.total.errors > 0 => Status::Error,
        true => Status::Stop,
        false => Status::Done,
    }))
}

fn chosen_cases(args: &Args) -> Result<Vec<Case>, Failure> {
    let path = args.cases.as_deref().or_else(|| USUAL_FILES.into_iter().map(Path::new).find(|path| path.is_file()));
    let path = path.ok_or_else(|| Failure::usage("This folder has no cases. Name a file: jev-cu eval cases.json"))?;
    let mut cases = cases::parse(&read_exact_text(path, CASES_BYTES)?, path)?;
    if let Some(only) = &args.only {
        let is_tag = cases.iter().any(|case| case.tags.contains(only));
        cases.retain(|case| if is_tag { case.tags.contains(only) } else { case.name.contains(only) });
        if cases.is_empty() {
            return Err(Failure::usage(format!("No case has {only:?} as a tag or in its name. Check --only.")));
        }
    }
    Ok(cases)
}

/// A case that is ready to be put to the decider.
struct Trial<'a> {
    case: &'a Case,
    task: Task,
    saved: Reply,
    expected: Vec<u32>,
    offered: bool,
}

impl<'a> Trial<'a> {
    fn load(case: &'a Case, base: &Task) -> Result<Self, Error> {
        let (text, name) = (read_text(&case.screen_file, limits::AX_BYTES)?, case.screen_file.display());
        let is_snapshot = text.trim_start().starts_with('{');
        let tree = if is_snapshot { Tree::default() } else { Tree::parse(&text)? };
        let screen: Screen = match is_snapshot {
            true => serde_json::from_str(&text)
                .map_err(|cause| Error(format!("{name} is not what `observe --json` prints: {cause}.")))?,
            false => tree.screen(),
        };
        if screen.elements.is_empty() {
            return Err(Error(format!("{name} holds no element. Save the screen again.")));
        }
        // Jev-cu's labels are all of a line after its role.
        let whole_lines = tree.nodes.iter().map(|node| (node.index, node.label.as_str()));
        let labels = screen.elements.iter().map(|element| (element.index, element.label.as_str()));
        let expected = case.expected(&labels.chain(whole_lines).collect::<Vec<_>>())?;

        let task = Task {
            goal: case.goal.clone(),
            place: if case.app.is_empty() { Place::Current } else { Place::App(case.app.clone()) },
            candidate_max: case.max,
            constraints: case.constraints.clone(),
            ..base.clone()
        };
        task.check_input()?;
        let cap = case.max.unwrap_or(if screen.surface == Surface::AxText { AX_CAP } else { PAGE_CAP });
        let candidates = Candidates::select(&screen, &case.goal, cap);
        let offered = expected.iter().any(|index| candidates.contains(*index));
        let saved = if is_snapshot { Reply::Screen(Box::new(screen)) } else { Reply::Text(text) };
        Ok(Self { case, task, saved, expected, offered })
    }

    async fn score(self) -> Scored {
        let outcome = jev_cu_native::decide(self.task, Box::new(local_decider()), self.saved, &()).await;
        let choice = outcome.decision.unwrap_or_default();
        let result = match choice.target_index {
            _ if outcome.status == Status::Error => Verdict::Error,
            Some(index) if self.expected.contains(&index) => Verdict::Right,
            Some(_) => Verdict::Wrong,
            None if self.expected.is_empty() => Verdict::Right,
            None => Verdict::Abstained,
        };
        Scored {
            name: self.case.name.clone(),
            goal: self.case.goal.clone(),
            tags: self.case.tags.clone(),
            result,
            offered: (!self.expected.is_empty()).then_some(self.offered),
            expected: self.expected,
            target_index: choice.target_index,
            action: choice.action,
            confidence: choice.confidence,
            message: outcome.message,
            latency_ms: outcome.timing.decide_ms,
            usage: outcome.usage,
        }
    }
}
