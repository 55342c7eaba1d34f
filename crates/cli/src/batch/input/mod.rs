//! Reads a batch file into rows of named cells.

mod header;
mod json_lines;
mod table;

use std::{fs, path::Path};

use encoding_rs::{Encoding, UTF_8};
use jev_cu_core::Error;

pub use self::header::Needs;

const MAX_MEGABYTES: u64 = 32;

#[derive(Debug, PartialEq)]
pub struct Row {
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// Names with their texts, which may be empty. A name may repeat.
    pub cells: Vec<(String, String)>,
}

/// A line that cannot be used, and why.
#[derive(Debug, PartialEq)]
pub struct BadRow {
    pub line: usize,
    pub cause: String,
}

pub type Rows<'a> = Box<dyn Iterator<Item = Result<Row, BadRow>> + 'a>;

/// Only the text is kept. Rows are parsed as they are needed, so memory does not grow with their number.
pub struct Input {
    text: String,
    is_json: bool,
    needs: Needs,
}

impl Input {
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Error> {
        let name = path.display();
        let unreadable = |cause| Error(format!("Cannot read {name}: {cause}. Give a JSON Lines or CSV file."));
        if fs::metadata(path).map_err(unreadable)?.len() > MAX_MEGABYTES << 20 {
            return Err(Error(format!(
                "{name} is over the limit of {MAX_MEGABYTES} MB. Split it into several batches."
            )));
        }
        let bytes = fs::read(path).map_err(unreadable)?;
        let (text, used, malformed) = encoding.unwrap_or(UTF_8).decode(&bytes);
        if malformed || text.contains('\0') {
            let line = text.split(['\u{fffd}', '\0']).next().unwrap_or_default().split('\n').count();
            return Err(Error(format!(
                "Line {line} of {name} is not {} text. Save it as CSV in UTF-8, or name its encoding, \
                 as in --encoding windows-1252, shift_jis or gbk.",
                used.name()
            )));
        }
        Ok(Self::of(&text))
    }

    pub fn of(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { is_json: text.trim_start().starts_with(['{', '[']), text, needs: Needs::default() }
    }

    /// A table's header is found by these.
    pub fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    /// The line of a header that has a title above it.
    pub fn header_below_title(&self) -> Option<usize> {
        (!self.is_json).then(|| table::header_below_title(&self.text, &self.needs))?
    }

    /// Blank lines and rows with nothing in them are left out.
    pub fn rows(&self) -> Rows<'_> {
        if self.is_json { json_lines::rows(&self.text) } else { table::rows(&self.text, &self.needs) }
    }
}

#[cfg(test)]
mod tests;
