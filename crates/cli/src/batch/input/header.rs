//! Finds a table's header, which a title may stand above.

use jev_cu_core::text::{fold, words};

/// Words that head columns all the time, and are hardly ever what a cell holds.
const USUAL: &str = "id goal replay url expect name first last surname email mail phone address street town city country zip postcode title \
    subject description note notes date amount price quantity status role company user username";

/// What the batch will look for among the columns.
#[derive(Default)]
pub struct Needs {
    /// The `{columns}` of the flags, the columns that no flag stands in for, and the names in a replay. All are folded.
    pub names: Vec<String>,
    /// The goal that all rows share.
    pub goal: String,
}

impl Needs {
    fn is_named(&self, cell: &str) -> bool {
        let name = fold(cell);
        name.starts_with("value:") || name.starts_with("file:") || self.names.contains(&name)
    }

    fn is_likely(&self, cell: &str) -> bool {
        let (name, goal) = (fold(cell), fold(&self.goal));
        let is_known = |word: &str| {
            USUAL.split(' ').chain(words(&goal)).any(|known| known == word) || (!word.is_ascii() && goal.contains(word))
        };
        name.contains(char::is_alphabetic) && words(&name).all(is_known)
    }

    /// How many of the cells are names that are needed, and how many more look like names of columns.
    fn score(&self, cells: &[String]) -> (usize, usize) {
        let named = cells.iter().filter(|cell| self.is_named(cell)).count();
        (named, named + cells.iter().filter(|cell| !self.is_named(cell) && self.is_likely(cell)).count())
    }

    /// The position of the header among the first rows. It is the first, unless a later one plainly is.
    pub fn header_among(&self, rows: &[Vec<String>]) -> Result<usize, Unclear> {
        let Some((named, likely)) = rows.first().map(|first| self.score(first)) else { return Ok(0) };
        let width = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
        let is_better = |row: &Vec<String>| {
            let score = self.score(row);
            let is_all_names =
                score.1 * 2 > width(row) && score.1 > likely && (score.1 > 1 || likely == 0) && width(row) > 1;
            named == 0 && (score.0 > 0 || (is_all_names && likely * 2 <= width(&rows[0])))
        };
        if let Some(at) = rows.iter().skip(1).position(is_better) {
            // So many rows above it may be records, which must not be dropped.
            return if at < 4 { Ok(at + 1) } else { Err(Unclear) };
        }
        // Under a true header, the first row is of the same kind as the rest.
        let has_data_mark = |cell: &String| cell.contains(|c: char| c.is_ascii_digit() || c == '@');
        let heads_data = |(column, cell): (usize, &String)| {
            self.is_likely(cell)
                && rows.len() > 2
                && rows[2..].iter().all(|row| row.get(column).is_some_and(has_data_mark))
        };
        let is_doubtful =
            |second: &Vec<String>| !second.iter().any(has_data_mark) && second.iter().enumerate().any(heads_data);
        if likely == 0 && rows.get(1).is_some_and(is_doubtful) { Err(Unclear) } else { Ok(0) }
    }
}

/// The first row may be a title, and nothing tells for sure.
pub struct Unclear;
