//! Reads the cells of one column as numbers, dates or flags.

use std::cell::OnceCell;

use serde_json::Value;

use super::{
    Column, Kind,
    date::{self, Date},
    document::Cell,
    number::{self, Number},
    words,
};

/// How many cells are looked at to tell what a column holds.
const SAMPLE: usize = 40;

/// A column's own cells tell how it writes numbers and dates. Where none does, the page's language tells.
pub struct Reader<'a> {
    column: &'a Column,
    language: &'a str,
    mark: OnceCell<Option<char>>,
    day_first: OnceCell<Option<bool>>,
    has_only_ticks: OnceCell<bool>,
}

/// What all the signs agree on. With no sign it is `otherwise`, and when they disagree it is nothing.
fn agreed<T: PartialEq>(mut signs: impl Iterator<Item = T>, otherwise: Option<T>) -> Option<T> {
    signs.next().map_or(otherwise, |first| signs.all(|sign| sign == first).then_some(first))
}

impl<'a> Reader<'a> {
    pub fn new(column: &'a Column, language: &'a str) -> Self {
        Self { column, language, mark: OnceCell::new(), day_first: OnceCell::new(), has_only_ticks: OnceCell::new() }
    }

    pub fn number(&self, row: usize) -> Option<Number> {
        let signs = self.column.texts.iter().filter_map(|text| number::mark_in(text)).take(SAMPLE * 10);
        number::parse(
            self.column.cell(row).text,
            *self.mark.get_or_init(|| agreed(signs, number::decimal_mark(self.language))),
        )
    }

    pub fn date(&self, row: usize) -> Option<Date> {
        let signs = self.column.texts.iter().filter_map(|text| date::order_in(text)).take(SAMPLE * 10);
        let day_first = *self.day_first.get_or_init(|| agreed(signs, date::day_first(self.language)));
        let cell = self.column.cell(row);
        let exact = date::parse(cell.exact, None).filter(|_| !cell.exact.contains("://"));
        match (date::parse(cell.text, None), exact) {
            // The exact one may be in another time zone, so the day is the one that is shown.
            (Some(shown), Some(exact)) if shown.seconds == 0 => Some(Date { seconds: exact.seconds, ..shown }),
            (shown, exact) => shown.or(exact).or_else(|| date::parse(cell.text, day_first)),
        }
    }

    pub fn flag(&self, row: usize) -> Option<bool> {
        let cell = self.column.cell(row);
        let has_only_ticks =
            || self.column.filled().next().is_some() && self.column.filled().all(|cell| flag(cell) == Some(true));
        match cell.is_missing() {
            true => self.has_only_ticks.get_or_init(has_only_ticks).then_some(false),
            false => flag(cell),
        }
    }

    pub fn link(&self, row: usize) -> Option<&'a str> {
        let cell = self.column.cell(row);
        let is_address = |text: &&str| {
            (text.starts_with("https://") || text.starts_with("http://")) && !text.contains(char::is_whitespace)
        };
        Some(cell.exact)
            .filter(is_address)
            .or(Some(cell.link).filter(|link| !link.is_empty()))
            .or(Some(cell.text).filter(is_address))
    }

    /// Null where the cell is empty, or cannot be read as that kind in just one way.
    pub fn value(&self, row: usize, kind: Kind) -> Value {
        let cell = self.column.cell(row);
        match kind {
            Kind::Text if cell.text.is_empty() && !cell.icon.is_empty() => {
                flag(cell).map(|set| if set { "yes" } else { "no" }).into()
            }
            Kind::Text => (!cell.is_missing()).then(|| cell.shown()).into(),
            Kind::Number => match self.number(row) {
                Some(Number { value, .. }) if value.fract() == 0.0 => (value as i64).into(),
                other => other.map(|number| number.value).into(),
            },
            Kind::Date => self.date(row).map(|date| date.to_string()).into(),
            Kind::Link => self.link(row).into(),
            Kind::Flag => self.flag(row).into(),
        }
    }

    /// Whether most of what the column holds is of that kind.
    pub fn holds(&self, kind: Kind) -> bool {
        let is_filled =
            |row: &usize| !self.column.cell(*row).is_missing() || (kind == Kind::Link && self.link(*row).is_some());
        let rows: Vec<usize> = (0..self.column.texts.len()).filter(is_filled).take(SAMPLE).collect();
        let is_of_kind = |&&row: &&usize| {
            let cell = self.column.cell(row);
            let is_date =
                || date::looks_like(cell.text) || (!cell.exact.contains("://") && date::looks_like(cell.exact));
            match kind {
                Kind::Text => !cell.text.is_empty(),
                Kind::Number => number::parse(cell.text, Some('.')).is_some() && !is_date(),
                Kind::Date => is_date(),
                Kind::Link => self.link(row).is_some(),
                Kind::Flag => flag(cell).is_some(),
            }
        };
        let count = rows.iter().filter(is_of_kind).count();
        // Among numbers, a range or a word such as "free" is common.
        count * 2 > rows.len() || (kind == Kind::Number && count > 0 && count * 2 == rows.len())
    }
}

pub fn flag(cell: Cell) -> Option<bool> {
    let (said, icon) = (words::split(cell.text), words::stems(cell.icon));
    let shows = |group| icon.iter().any(|word| words::means(group, std::slice::from_ref(word)));
    let mark = cell.text.trim_end_matches('\u{fe0f}');
    if words::is("yes", &said) || ["✓", "✔", "✅", "☑", "○", "◯", "●"].contains(&mark) {
        Some(true)
    } else if words::is("no", &said) || ["✗", "✘", "✕", "✖", "×", "❌", "☐"].contains(&mark) {
        Some(false)
    } else {
        (shows("icon.yes") != shows("icon.no")).then(|| shows("icon.yes"))
    }
}
