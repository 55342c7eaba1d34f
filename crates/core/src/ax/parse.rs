//! Splits printed text into its header, elements and trailers.
//!
//! A value of several lines continues raw, so a line of it can imitate an element or a trailer.

use std::collections::BTreeMap;

use super::line::role_of;
use super::roles::Kind;
use crate::{Error, limits};

/// One element's text, before it is taken apart.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub index: u32,
    pub depth: u32,
    /// From the index on, with the lines that continue it.
    pub raw: &'a str,
    /// Another line claims the same index, and either could be the real one.
    pub contested: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Full,
    Diff,
    Unchanged,
}

#[derive(Debug, Default)]
pub(super) struct Printed<'a> {
    pub form: Form,
    /// The lines above the tree that name the window or tab.
    pub header: Vec<&'a str>,
    /// The window that a diff names.
    pub window: Option<&'a str>,
    /// Inclusive ranges of indices.
    pub removed: Vec<(u32, u32)>,
    pub entries: Vec<Entry<'a>>,
    pub trailers: &'a str,
}

pub(super) const FOCUS: &str = "The focused UI element is ";
pub(super) const DOCUMENT: &str = "Document text:";
const FENCE: &str = "```";

fn starts_trailer(line: &str) -> bool {
    [FOCUS, DOCUMENT, "Selected:", "Selected text:", "</app_state>"].iter().any(|start| line.starts_with(start))
}

/// A line that has the shape of an element.
struct Shape {
    index: u32,
    depth: u32,
    /// Where the index starts in the line.
    start: usize,
    kind: Kind,
}

impl Shape {
    fn of(line: &str, form: Form) -> Option<Self> {
        let unmarked = if form == Form::Diff { line.strip_prefix(['~', '+'])? } else { line };
        let body = unmarked.trim_ascii_start();
        let (index, rest) = split_index(body)?;
        let indent = unmarked[..unmarked.len() - body.len()].bytes();
        let depth = indent.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum();
        Some(Self { index, depth, start: line.len() - body.len(), kind: role_of(rest, false).1 })
    }
}

/// The index that `text` starts with, and what follows it.
pub(super) fn split_index(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let ends = rest.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace());
    Some((digits.parse().ok().filter(|_| ends)?, rest.trim_start_matches(' ')))
}

/// The element being read.
struct Open {
    start: usize,
    /// It shows text, which may go on in the next line.
    has_text: bool,
}

struct Reader<'a> {
    text: &'a str,
    printed: Printed<'a>,
    /// Positions in `entries`, by index.
    seen: BTreeMap<u32, usize>,
    open: Option<Open>,
    /// The position of the first entry that could be a line of someone's text.
    first_doubtful: usize,
    /// Where the trailers start, unless more elements follow.
    trailers: Option<usize>,
}

/// `text` has plain line feeds.
pub(super) fn read(text: &str) -> Result<Printed<'_>, Error> {
    let (printed, seen) = Default::default();
    let mut reader = Reader { text, printed, seen, open: None, first_doubtful: usize::MAX, trailers: None };
    // A fenced block may hold anything, fences too, so only the last fence surely closes it.
    let last_fence = text.trim_ascii_end().trim_end_matches("</app_state>").trim_ascii_end().rfind(FENCE);
    let mut at = 0;
    let mut fenced_until = 0;
    for line in text.split('\n') {
        if at > fenced_until || fenced_until == 0 {
            reader.line(line, at)?;
            if reader.trailers.is_some() && (line.starts_with(DOCUMENT) || line.starts_with("Selected text:")) {
                fenced_until = last_fence.unwrap_or(0);
            }
        }
        at += line.len() + 1;
    }
    let end = reader.trailers.unwrap_or(text.len());
    reader.close(end);
    reader.printed.trailers = &text[end..];
    Ok(reader.printed)
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str, at: usize) -> Result<(), Error> {
        match Shape::of(line, self.printed.form) {
            Some(shape) if self.fits(&shape) => return self.element(&shape, line, at),
            _ if starts_trailer(line) => self.trailers = self.trailers.or(Some(at)),
            _ if self.open.is_none() && self.trailers.is_none() => self.heading(line.trim_ascii()),
            _ => {}
        }
        Ok(())
    }

    fn heading(&mut self, line: &'a str) {
        let printed = &mut self.printed;
        if line.starts_with("The following is a diff") {
            printed.form = Form::Diff;
            printed.window = line.split_once("for Window: \"").and_then(|(_, rest)| Some(rest.rsplit_once('"')?.0));
        } else if line.starts_with("There has been no change") {
            printed.form = Form::Unchanged;
        } else if let Some(ranges) = line.strip_prefix("Removed element IDs:") {
            printed.removed.extend(ranges.split(',').filter_map(|range| {
                let (from, to) = range.split_once(['-', '–']).unwrap_or((range, range));
                Some((from.trim().parse().ok()?, to.trim().trim_end_matches('.').parse().ok()?))
            }));
        } else if !line.is_empty() && line != "<app_state>" {
            printed.header.push(line);
        }
    }

    /// Whether an element could stand here, or the line must be part of the text above it.
    fn fits(&self, shape: &Shape) -> bool {
        let entries = &self.printed.entries;
        let (Some(open), Some(root), Some(last)) = (&self.open, entries.first(), entries.last()) else {
            return self.trailers.is_none();
        };
        if self.trailers.is_some() && !open.has_text {
            return false;
        }
        if self.printed.form == Form::Diff {
            return true;
        }
        let known = shape.kind != Kind::Unknown;
        if shape.depth > root.depth {
            shape.depth <= last.depth + 4 || (known && !open.has_text)
        } else if open.has_text {
            (shape.kind.is_root() && shape.depth == root.depth) || (known && last.depth <= shape.depth)
        } else {
            known || last.depth <= shape.depth
        }
    }

    fn element(&mut self, shape: &Shape, line: &str, at: usize) -> Result<(), Error> {
        if let Some(&earlier) = self.seen.get(&shape.index) {
            if self.trailers.is_none() && earlier >= self.first_doubtful {
                self.printed.entries[earlier].contested = true;
            }
            return Ok(());
        }
        let position = self.printed.entries.len();
        if position == limits::AX_ELEMENTS {
            return Err(super::too_many_elements());
        }
        self.close(at);
        self.trailers = None;
        let has_text = shape.kind.takes_text() || shape.kind == Kind::Text || line.contains("Value: ");
        if has_text {
            self.first_doubtful = self.first_doubtful.min(position + 1);
        }
        self.open = Some(Open { start: at + shape.start, has_text });
        self.seen.insert(shape.index, position);
        self.printed.entries.push(Entry { index: shape.index, depth: shape.depth, raw: "", contested: false });
        Ok(())
    }

    fn close(&mut self, end: usize) {
        if let (Some(open), Some(entry)) = (&self.open, self.printed.entries.last_mut()) {
            entry.raw = self.text[open.start..end].trim_ascii_end();
        }
    }
}
