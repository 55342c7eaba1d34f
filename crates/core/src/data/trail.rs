//! Tells which rows of a reading are new, so that going through a list loses no row and doubles none.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::List;

/// What was done since the reading before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Another page was opened.
    Turned,
    /// More rows were loaded, or scrolled into view.
    Extended,
}

#[derive(Default)]
pub struct Trail {
    seen: HashSet<u64>,
    /// The rows of the last reading.
    last: Vec<u64>,
    last_mark: Option<i32>,
    /// The columns by which rows are compared. They are fixed by the first reading.
    keys: Vec<String>,
    /// Some reading had two rows that were the same, so a row that comes again need not be the same record.
    has_twins: bool,
}

/// The new reading does not join up with the one before, so rows between them may be missing.
#[derive(Debug)]
pub struct Gap;

impl Trail {
    /// The positions of the rows that no earlier reading had.
    pub fn fresh(&mut self, list: &List, how: Move) -> Result<Vec<usize>, Gap> {
        if self.keys.is_empty() {
            // "2 minutes ago" changes while the list is read.
            let is_steady =
                |texts: &[String]| !texts.iter().take(20).any(|text| text.ends_with(" ago") || text.ends_with("now"));
            let steady = list.columns.iter().filter(|column| !column.part && is_steady(&column.texts));
            self.keys = steady.map(|column| column.key.clone()).collect();
        }
        let rows = self.hashes(list);
        self.has_twins |= rows.iter().collect::<HashSet<_>>().len() < rows.len();
        let first = match how {
            _ if self.last.is_empty() => 0,
            Move::Turned if rows == self.last => rows.len(),
            Move::Turned => 0,
            Move::Extended => self.after_overlap(list, &rows).ok_or(Gap)?,
        };
        // A pinned row is on every page, and a row moves to the next page when another is added before it.
        let is_repeat = |row: &usize| {
            how == Move::Turned && !self.has_twins && self.seen.contains(&rows[*row]) && names_its_rows(list)
        };
        let fresh: Vec<usize> = (first..rows.len()).filter(|row| !is_repeat(row)).collect();
        if !fresh.is_empty() {
            self.seen.extend(&rows[first..]);
            (self.last, self.last_mark) = (rows, list.marks.last().copied());
        }
        Ok(fresh)
    }

    /// Whether the list starts with all the rows of the last reading, and has more.
    pub fn is_continued_by(&self, list: &List) -> bool {
        list.rows.len() > self.last.len() && self.hashes(list).starts_with(&self.last)
    }

    fn hashes(&self, list: &List) -> Vec<u64> {
        let mut columns: Vec<_> =
            self.keys.iter().filter_map(|key| list.columns.iter().find(|column| column.key == *key)).collect();
        if columns.is_empty() {
            columns.extend(&list.columns);
        }
        let hash = |row| {
            let mut hasher = DefaultHasher::new();
            for cell in columns.iter().map(|column| column.cell(row)).filter(|cell| !cell.text.is_empty()) {
                (cell.text, cell.link).hash(&mut hasher);
            }
            hasher.finish()
        };
        (0..list.rows.len()).map(hash).collect()
    }

    /// The position after the row that ended the last reading.
    fn after_overlap(&self, list: &List, rows: &[u64]) -> Option<usize> {
        let overlaps =
            |end: &usize| rows[..*end].iter().rev().zip(self.last.iter().rev()).all(|(now, then)| now == then);
        let ends = (1..=rows.len()).filter(overlaps);
        let found = match self.last_mark.filter(|_| list.marks.len() == rows.len()) {
            Some(mark) => ends.min_by_key(|end| list.marks[end - 1].abs_diff(mark)),
            None if rows.starts_with(&self.last) => Some(self.last.len()),
            None => ends.min_by_key(|end| end.abs_diff(self.last.len())),
        };
        // A cell may have changed since, or the same rows may have been drawn again.
        let by_last_row =
            || rows.iter().rposition(|row| Some(row) == self.last.last()).map(|at| at + 1).filter(|_| !self.has_twins);
        found.or_else(by_last_row).or_else(|| rows.iter().all(|row| self.seen.contains(row)).then_some(rows.len()))
    }
}

/// Whether some column has another value in each row, so that a row which comes again is the same record.
fn names_its_rows(list: &List) -> bool {
    list.columns.iter().any(|column| {
        let values: HashSet<_> = column.filled().map(|cell| (cell.text, cell.link)).collect();
        values.len() == list.rows.len() && (list.rows.len() > 2 || !column.links.is_empty())
    })
}
