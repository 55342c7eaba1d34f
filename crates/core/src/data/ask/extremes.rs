//! The highest and the lowest, and the value that most rows have.

use std::collections::BTreeMap;

use super::{
    conditions::Doubt,
    mentions::Meaning,
    query::{MOST_SOURCES, Query, UNCLEAR_COUNT},
};
use crate::data::{Answer, Kind, words};

impl Query<'_> {
    /// Keeps the rows with the highest or lowest value. "Which author has the most books" is answered at once.
    pub fn narrow_to_extreme(&mut self, all_known: bool) -> Result<Option<Answer>, Doubt> {
        let parser = &self.parser;
        let Some(at) = parser.find_operator(&["most.", "least.", "first", "last"]) else { return Ok(None) };
        let name = parser.operator(at).unwrap_or_default();
        let (way, what) = name.split_once('.').unwrap_or((name, "place"));
        let is_time = |column: usize| parser.holds(column, Kind::Date) || parser.holds_years(column);
        let fits = |other: &usize| match (parser.columns(*other), what) {
            ([column], "date" | "place") => is_time(*column),
            ([column], "") => parser.is_measure(*column),
            ([column], _) => {
                parser.holds(*column, Kind::Number)
                    && !is_time(*column)
                    && parser.measured(what).is_none_or(|own| own == *column)
            }
            _ => false,
        };
        let next = parser.after(at).map(|after| {
            if parser.operator(after) == Some("count") { parser.after(after).unwrap_or(after) } else { after }
        });
        let by = self
            .asked()
            .into_iter()
            .find(|&other| parser.question.words[..parser.span(other).start].ends_with(&["by".into()]));
        // In "the price of the tallest", the column before the extreme is what is asked.
        let is_verb = |&before: &usize| {
            !parser.question.words[parser.span(before).end..parser.span(at).start]
                .iter()
                .any(|word| ["of", "for", "in", "is", "was", "does", "did"].contains(&word.as_str()))
        };
        let named = next.filter(fits).or(by.filter(fits)).or(parser.before(at).filter(is_verb).filter(fits));
        let nth =
            parser.before(at).filter(|&before| parser.operator(before).is_some_and(|name| name.starts_with("nth.")));
        let rank = nth.and_then(|nth| parser.operator(nth)?["nth.".len()..].parse().ok()).unwrap_or(1_usize);
        let counts_rows = what == "often"
            || (what.is_empty()
                && named.is_none()
                && next.is_some_and(|next| matches!(parser.meaning(next), Some(Meaning::Noun))));
        if counts_rows {
            return if all_known && nth.is_none() { self.most_frequent(way == "most").map(Some) } else { Ok(None) };
        }
        let by_age = || {
            parser.measured("age").filter(|_| {
                what == "date"
                    && !parser.question.words[parser.span(at)]
                        .iter()
                        .any(|word| word.starts_with("recent") || word == "latest" || word == "newest")
            })
        };
        let (column, highest) = match (named.map(|other| parser.columns(other)[0]), by_age()) {
            (None, Some(age)) => (Some(age), way != "most"),
            (column, _) => {
                (column.or_else(|| parser.measured(what).filter(|_| what != "place")), way == "most" || way == "last")
            }
        };
        let is_about_order = parser.question.has("the.list")
            || parser.question.words.contains(&"listed".into())
            || !(0..parser.scene.table.columns.len()).any(is_time);
        // Who joined last need not be the youngest.
        let fits_word = |column: &usize| {
            let name = words::stems(&parser.scene.table.columns[*column].name);
            let is_of_age = words::means("same.born", &name) || words::means("same.age", &name);
            is_of_age || !parser.scene.is_of_people() || parser.question.words[parser.span(at)] != ["youngest"]
        };
        match column.filter(fits_word) {
            Some(column) => {
                let measures = parser.measures(column)?;
                let mut values: Vec<f64> = self.rows.iter().filter_map(|&row| measures[row]).collect();
                values.sort_by(|a, b| if highest { b.total_cmp(a) } else { a.total_cmp(b) });
                if values.windows(2).take(rank - 1).any(|pair| pair[0] == pair[1]) {
                    return Err("some rows share a rank".into());
                }
                let best = values.get(rank - 1).copied();
                self.rows.retain(|&row| best.is_some() && measures[row] == best);
            }
            None if what == "place"
                && is_about_order
                && nth.is_none()
                && next.is_none_or(|next| parser.columns(next).is_empty())
                && parser.question.left(&parser.taken).first() != Some(&parser.span(at).end) =>
            {
                self.rows = if highest { self.rows.last() } else { self.rows.first() }.copied().into_iter().collect();
            }
            None => return Ok(None),
        }
        let count = self.parser.after(at).filter(|&after| self.parser.operator(after) == Some("count"));
        [at].into_iter().chain(named).chain(count).chain(nth).for_each(|used| self.parser.use_up(used));
        (self.extreme, self.is_narrowed, self.named) = (column, true, false);
        Ok(None)
    }

    fn most_frequent(&self, most: bool) -> Result<Answer, Doubt> {
        let column = match self.asked()[..] {
            [asked] => Some(self.column(asked)?),
            [] if self.parser.question.has("who") => self.implied(),
            _ => None,
        };
        let is_plain = self.parser.find_operator(&["not", "sum", "average"]).is_none();
        let (column, table) = (column.filter(|_| is_plain).ok_or(UNCLEAR_COUNT)?, self.parser.scene.table);
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for &row in self.rows.iter().filter(|&&row| !table.columns[column].cell(row).is_missing()) {
            table.columns[column].texts[row].split('\t').for_each(|item| groups.entry(item).or_default().push(row));
        }
        let sizes = groups.values().map(Vec::len);
        let size = if most { sizes.max() } else { sizes.min() }.ok_or("no row fits")?;
        groups.retain(|_, rows| rows.len() == size);
        let sources = groups.values().flatten().take(MOST_SOURCES).map(|&row| table.source(row, column)).collect();
        match (groups.len(), self.parser.question.counts() && !self.parser.question.words.contains(&"number".into())) {
            (1..=3, false) => Ok(Answer { text: groups.into_keys().collect::<Vec<_>>().join(", "), sources }),
            _ => Err("no single value stands out".into()),
        }
    }
}
