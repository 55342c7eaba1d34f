//! Results go to standard output, progress to standard error, and the status into the exit code.

use std::{fmt::Display, io::Write};

use jev_cu_core::{
    Error,
    driver::DriverError,
    run::{Outcome, Status},
};
use serde::Serialize;

const USAGE: u8 = 2;

/// A command's exit code, or why it could not start.
pub type Exit = Result<u8, Failure>;

pub struct Failure {
    code: u8,
    pub message: String,
}

impl Failure {
    pub fn error(message: impl Into<String>) -> Self {
        Self { code: exit_code(Status::Error), message: message.into() }
    }

    pub fn usage(message: impl Display) -> Self {
        Self { code: USAGE, message: message.to_string() }
    }

    pub fn report(self, json: bool) -> u8 {
        progress(format_args!("error: {}", self.message));
        if json {
            print_json(&Outcome::error(self.message));
        }
        self.code
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::error(error.0)
    }
}

impl From<DriverError> for Failure {
    fn from(error: DriverError) -> Self {
        Self::error(error.message)
    }
}

pub fn report_usage(error: &clap::Error, json: bool) -> u8 {
    let _ = error.print();
    if !error.use_stderr() {
        return 0;
    }
    if json {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        print_json(&Outcome::error(format!("{}. See --help.", jev_cu_core::text::tidy(cause))));
    }
    USAGE
}

pub fn exit_code(status: Status) -> u8 {
    match status {
        Status::Done | Status::DryRun => 0,
        Status::Error => 1,
        Status::Confirm => 3,
        Status::Escalate | Status::Stop | Status::MaxSteps => 4,
    }
}

/// Unlike `println!`, it does not panic when the reader has gone, as `head` does.
pub fn print(line: impl Display) {
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

pub fn print_json(value: &impl Serialize) {
    print(serde_json::to_string(value).unwrap_or_default());
}

pub fn progress(line: impl Display) {
    let _ = writeln!(std::io::stderr().lock(), "{line}");
}

/// Prints how a run ended, and gives its exit code.
pub fn report(outcome: &Outcome, json: bool) -> u8 {
    if json {
        print_json(outcome);
        return exit_code(outcome.status);
    }
    if let Some(request) = &outcome.request {
        progress(format_args!("POST {}", request["url"].as_str().unwrap_or_default()));
        print_json(&request["body"]);
        progress(&outcome.message);
        return exit_code(outcome.status);
    }
    print(format_args!("{}: {}", outcome.status.word(), outcome.message));
    outcome.downloads.iter().for_each(|path| print(format_args!("downloaded: {path}")));
    if let Some(class) = outcome
        .gate
        .as_ref()
        .and_then(|gate| gate.class)
        .filter(|_| outcome.status == Status::Confirm && outcome.resume.is_some())
    {
        progress(format_args!("To approve it, run this in a terminal, or add --allow {class}."));
    }
    progress(summary(outcome));
    if let Some(path) = &outcome.trace_path {
        progress(format_args!("trace: {path}"));
    }
    exit_code(outcome.status)
}

fn summary(Outcome { steps, elapsed_ms, timing, usage, .. }: &Outcome) -> String {
    let mut line = format!(
        "{steps} step{} in {:.2} s (open {:.0}, settle {:.0}, observe {:.0}, decide {:.0}, act {:.0} ms; {} protocol calls)",
        if *steps == 1 { "" } else { "s" },
        elapsed_ms / 1000.0,
        timing.open_ms,
        timing.settle_ms,
        timing.observe_ms,
        timing.decide_ms,
        timing.act_ms,
        timing.calls,
    );
    if usage.requests > 0 {
        let tokens = usage.input_tokens.saturating_add(usage.output_tokens);
        line += &format!("; {} requests, {tokens} tokens, ${:.5}", usage.requests, usage.cost_usd);
    }
    if usage.asked_ahead > 0 {
        line += &format!("; {} asked ahead, {} wasted", usage.asked_ahead, usage.wasted);
    }
    line
}
