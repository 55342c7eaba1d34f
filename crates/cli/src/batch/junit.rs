//! Results as JUnit XML, which CI services display.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use jev_cu_core::{Error, run::Status, text::tidy};

use super::{
    ledger::{TaskResult, unwritable},
    summary::Summary,
};

/// Written a case at a time, so that a large batch is never in memory.
pub struct Junit<'a> {
    path: &'a Path,
    suite: String,
    file: BufWriter<File>,
}

impl<'a> Junit<'a> {
    pub fn create(path: &'a Path, suite: &str) -> Result<Self, Error> {
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = folder.and_then(|()| File::create(path)).map_err(|cause| unwritable(path, cause))?;
        Ok(Self { path, suite: escape(suite), file: BufWriter::new(file) })
    }

    pub fn begin(&mut self, summary: &Summary) -> Result<(), Error> {
        let Summary { tasks, failed, not_run, .. } = summary;
        let errors = summary.statuses.get(Status::Error.word()).unwrap_or(&0);
        let skipped = not_run + summary.statuses.get(Status::DryRun.word()).unwrap_or(&0);
        let (failures, seconds) = (failed - errors, summary.elapsed_ms as f64 / 1000.0);
        let counts =
            format!(r#"tests="{tasks}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{seconds}""#);
        self.write(r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        self.write(&format!("<testsuites {counts}>\n  <testsuite name=\"{}\" {counts}>", self.suite))
    }

    pub fn ended(&mut self, result: &TaskResult) -> Result<(), Error> {
        let outcome = &result.outcome;
        let (status, message) = (outcome.status.word(), escape(&outcome.message));
        let verdict = match outcome.status {
            Status::Done => String::new(),
            Status::DryRun => format!(r#"<skipped message="{message}"/>"#),
            Status::Error => format!(r#"<error type="{status}" message="{message}">{message}</error>"#),
            _ => format!(r#"<failure type="{status}" message="{message}">{message}</failure>"#),
        };
        // Jenkins and GitLab show a file that is named in this form beside its case.
        let attach = |path: &String| format!("<system-out>[[ATTACHMENT|{}]]</system-out>", escape(path));
        let attachment = result.screenshot_path.as_ref().map(attach).unwrap_or_default();
        self.case(&result.id, outcome.elapsed_ms, &(verdict + &attachment))
    }

    pub fn not_run(&mut self, id: &str) -> Result<(), Error> {
        self.case(id, 0.0, r#"<skipped message="The batch stopped before this task."/>"#)
    }

    pub fn end(mut self) -> Result<(), Error> {
        self.write("  </testsuite>\n</testsuites>")?;
        self.file.flush().map_err(|cause| unwritable(self.path, cause))
    }

    fn case(&mut self, id: &str, ms: f64, body: &str) -> Result<(), Error> {
        let attributes = format!(r#"name="{}" classname="{}" time="{}""#, escape(id), self.suite, ms / 1000.0);
        self.write(&format!("    <testcase {attributes}>{body}</testcase>"))
    }

    fn write(&mut self, line: &str) -> Result<(), Error> {
        writeln!(self.file, "{line}").map_err(|cause| unwritable(self.path, cause))
    }
}

/// XML cannot hold control characters or these two noncharacters, even escaped.
fn escape(text: &str) -> String {
    let text = tidy(text).replace(['\u{fffe}', '\u{ffff}'], "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
