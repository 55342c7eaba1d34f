//! Counts, sums and averages.

use std::collections::HashSet;

use super::{
    conditions::Doubt,
    query::{Query, UNCLEAR_COUNT},
};
use crate::data::{Answer, Kind, words};

impl Query<'_> {
    pub fn count(&mut self, at: usize) -> Result<Answer, Doubt> {
        let table = self.parser.scene.table;
        let counted = |count: usize, sources| Ok(Answer { text: count.to_string(), sources });
        // In "how many books has the author Ann written", the verb asks for nothing more.
        let is_given = |other: &usize| {
            self.column(*other).is_ok_and(|column| {
                self.given.contains(&column) && !self.parser.is_measure(column) && !self.nouns().is_empty()
            })
        };
        let asked: Vec<usize> = self.asked().into_iter().filter(|other| !is_given(other)).collect();
        let &[asked] = &asked[..] else {
            let (title, question) = (self.title()?, self.parser.question);
            // A page called "Table: orders" may list the table's columns, and not its orders.
            let is_of_columns = words::means("property", &words::stems(&table.columns[title].name))
                && !self.parser.scene.subject.chunks(1).any(|stem| words::means("topical", stem))
                && !words::holds(&question.stems, &words::stems(&table.columns[title].name));
            // "How many items does order 5 have" is not the number of rows that are order 5.
            let counts_its_parts = self.named
                && table.len() > 1
                && (self.given.contains(&title)
                    || self.nouns().len() != 1
                    || self
                        .given
                        .iter()
                        .any(|&column| words::means("same.id", &words::stems(&table.columns[column].name))));
            let is_called_so = (0..question.len()).any(|at| self.parser.scene.is_noun(&question.stems[at..=at]));
            let is_state_lost = question.words.last().is_some_and(|last| words::is_word("light", last))
                && question.has("being")
                && !self.parser.taken[question.len() - 1]
                && !question.has("showing");
            let is_of_all = is_called_so && !is_of_columns;
            let is_clear = asked.is_empty()
                && !counts_its_parts
                && !is_state_lost
                && self.parser.find_operator(&["average"]).is_none();
            return match is_clear && (self.is_narrowed || is_of_all) {
                true => counted(self.rows.len(), self.sources(title)),
                false => Err(UNCLEAR_COUNT.into()),
            };
        };
        let column = self.column(asked)?;
        if self.parser.span(asked).start < self.parser.span(at).start
            && !self.parser.question.is_cjk(self.parser.span(at).start)
        {
            return Err(UNCLEAR_COUNT.into());
        }
        let cells = || self.rows.iter().map(|&row| table.columns[column].cell(row)).filter(|cell| !cell.is_missing());
        let items = || cells().flat_map(|cell| cell.text.split('\t'));
        if self.parser.find_operator(&["distinct"]).is_some() {
            counted(items().collect::<HashSet<_>>().len(), self.sources(column))
        } else if !self.parser.holds(column, Kind::Number) {
            match self.named && table.columns[column].texts.iter().any(|text| text.contains('\t')) {
                true => counted(items().count(), self.sources(column)),
                false => Err("it is not clear whether different values are to be counted".into()),
            }
        } else if self.nouns().iter().any(|&noun| noun < asked) && !self.named {
            Err(UNCLEAR_COUNT.into())
        } else {
            self.total()?.map_or_else(|| self.values(column, false), Ok)
        }
    }

    /// A sum or an average, if one is asked for.
    pub fn total(&mut self) -> Result<Option<Answer>, Doubt> {
        let (question, mut asked) = (self.parser.question, self.asked());
        let is_total = |&at: &usize| words::is("sum", &question.words[self.parser.span(at)]);
        let is_of_many =
            self.rows.len() > 1 && self.nouns().iter().any(|&noun| question.is_plural(self.parser.span(noun).end - 1));
        let count = self.parser.find_operator(&["count"]);
        let by_word = self.parser.find_operator(&["sum"]).is_some()
            || count.is_some_and(|at| question.words[self.parser.span(at).start] == "total")
            || (is_of_many
                && asked.iter().any(|&at| is_total(&at) || question.words[self.parser.span(at).start] == "total"))
            || (asked.iter().any(is_total) && asked.len() > 1);
        let is_average = self.parser.find_operator(&["average"]).is_some();
        if !by_word && !is_average {
            return Ok(None);
        }
        if asked.len() > 1 {
            asked.retain(|at| !is_total(at));
        }
        let &[asked] = &asked[..] else { return Err("it is not clear which column is to be added up".into()) };
        let column = self.column(asked)?;
        if !self.parser.holds(column, Kind::Number) {
            return Err("that column holds no numbers".into());
        }
        let measures = self.parser.measures(column)?;
        let values: Vec<f64> = self.rows.iter().filter_map(|&row| measures[row]).collect();
        if values.is_empty() {
            return Err("no row fits".into());
        }
        let result = values.iter().sum::<f64>() / if is_average { values.len() as f64 } else { 1.0 };
        let decimals = match is_average {
            true if result.abs() >= 1.0 => 2,
            _ => 6,
        };
        let text = format!("{result:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned();
        Ok(Some(Answer { text, sources: self.sources(column) }))
    }
}
