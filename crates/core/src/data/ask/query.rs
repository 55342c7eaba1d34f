//! Answers a question from a table: looks a value up, or counts, adds and compares rows.

use std::collections::{BTreeMap, HashSet};

pub use super::mentions::Scene;
use super::{
    Question, Settled,
    conditions::{Condition, Doubt, Parser, is_nothing},
    mentions::Meaning,
};
use crate::data::{Answer, Kind, Source, fields, words};

/// An answer names at most this many of the rows that it was computed from.
const MOST_SOURCES: usize = 1_000;
const MOST_LISTED: usize = 50;

#[derive(Debug)]
pub enum Finding {
    /// `named`: it is about one record that the question names in full, so it does not need the rest of the list.
    Answer {
        answer: Answer,
        named: bool,
    },
    /// The record is clear, but the list lacks what is asked. `column` has the link to a page that may have it.
    Open {
        row: usize,
        column: usize,
        settled: Settled,
        named: bool,
    },
    /// These words fit nothing in the table.
    Unknown(Vec<usize>),
    Doubt(Doubt),
}

/// How many of the question's words the table accounts for, not counting operators.
pub fn relevance(question: &Question, settled: &[bool], scene: &Scene) -> usize {
    let (mentions, _) = scene.mentions(question, settled);
    let own = mentions.iter().filter(|mention| !matches!(mention.meaning, Meaning::Operator(_) | Meaning::Literal(_)));
    own.map(|mention| mention.span.len()).sum()
}

/// The words that fit nothing in the table.
pub fn unknown(question: &Question, settled: &[bool], scene: &Scene) -> Vec<usize> {
    question.left(&scene.mentions(question, settled).1)
}

pub fn ask(question: &Question, settled: &[bool], scene: &Scene) -> Finding {
    let (mentions, taken) = scene.mentions(question, settled);
    let mentions = mentions.into_iter().map(Some).collect();
    let parser = Parser { question, scene, mentions, selecting: settled.to_vec(), taken };
    Query { parser, rows: Vec::new(), named: false, is_narrowed: false, given: Vec::new(), extreme: None }
        .run()
        .unwrap_or_else(Finding::Doubt)
}

struct Query<'a> {
    parser: Parser<'a>,
    /// The rows that the question is about.
    rows: Vec<usize>,
    named: bool,
    is_narrowed: bool,
    /// The columns that conditions are about, which are known and so not asked for.
    given: Vec<usize>,
    /// The column in which the rows have the highest or lowest value.
    extreme: Option<usize>,
}

impl Query<'_> {
    fn run(mut self) -> Result<Finding, Doubt> {
        let mut conditions = self.parser.conditions()?;
        let (question, table) = (self.parser.question, self.parser.scene.table);
        let title = fields::title_column(&table.columns);
        let is_key = |condition: &Condition| {
            Some(condition.column) == title
                || (condition.exact
                    && condition.rows.iter().filter(|row| **row).count() == 1
                    && is_unique(&table.columns[condition.column].texts))
        };
        let claims = match question.wants_yes_or_no() {
            true => conditions.extract_if(.., |condition| !is_key(condition)).collect(),
            false => Vec::new(),
        };
        self.rows = (0..table.len()).filter(|&row| conditions.iter().all(|condition| condition.rows[row])).collect();
        self.is_narrowed = !conditions.is_empty();
        self.given = conditions.iter().map(|condition| condition.column).collect();
        self.named = self.rows.len() == 1 && conditions.iter().any(|condition| condition.exact && is_key(condition));
        let mut left = self.left_over();
        if left.iter().any(|&at| question.is_name(at)) {
            return Ok(Finding::Unknown(left));
        }
        if let Some(answer) = self.narrow_to_extreme(left.is_empty())? {
            return Ok(Finding::Answer { answer, named: false });
        }
        left.extend(
            self.parser
                .find_operator(&[
                    "most.", "least.", "first", "last", "not", "above.", "below.", "from.", "until.", "between", "or.",
                ])
                .into_iter()
                .flat_map(|at| self.parser.span(at)),
        );
        if !left.is_empty() {
            return Ok(self.open().filter(|_| claims.is_empty()).unwrap_or(Finding::Unknown(left)));
        }
        let answer = match self.parser.find_operator(&["count"]) {
            _ if question.wants_yes_or_no() => self.yes_or_no(&claims)?,
            // On an index, "how many books" finds a row that is called Books. The books are behind its link.
            Some(_) if self.named && self.nouns().is_empty() && self.asked().is_empty() => {
                let is_kind = conditions.iter().all(|condition| {
                    question.is_plural(condition.span.end - 1) && !question.is_name(condition.span.start)
                });
                return self.open().filter(|_| is_kind).ok_or_else(|| "it is not clear what is to be counted".into());
            }
            Some(at) => self.count(at)?,
            None => match self.total()? {
                Some(answer) => answer,
                None => return self.look_up(),
            },
        };
        Ok(Finding::Answer { answer, named: self.named })
    }

    fn left_over(&mut self) -> Vec<usize> {
        let parser = &mut self.parser;
        for at in 0..parser.mentions.len() {
            if let Some(Meaning::Literal(_)) = parser.meaning(at) {
                let span = parser.span(at);
                parser.taken[span].fill(false);
            }
        }
        // "What year" only says in which form a date is wanted.
        let question = parser.question;
        // A list's only date, called just "Year" or "Date", is when its records were made.
        let time = parser.only(|at| parser.holds(at, Kind::Date) || parser.holds_years(at));
        let is_plain_time =
            time.is_some_and(|at| words::means("slight", &words::stems(&parser.scene.table.columns[at].name)));
        let is_form = |&at: &usize| {
            question.ends_with("when", at + 1) || (is_plain_time && words::means("beginning", &question.stems[at..=at]))
        };
        parser.question.left(&parser.taken).into_iter().filter(|at| !is_form(at)).collect()
    }

    fn positions(&self, test: impl Fn(&Meaning) -> bool) -> Vec<usize> {
        (0..self.parser.mentions.len()).filter(|&at| self.parser.meaning(at).is_some_and(&test)).collect()
    }

    /// The mentions of columns that no condition has used.
    fn asked(&self) -> Vec<usize> {
        self.positions(|meaning| matches!(meaning, Meaning::Column(_)))
    }

    fn nouns(&self) -> Vec<usize> {
        self.positions(|meaning| matches!(meaning, Meaning::Noun))
    }

    fn column(&self, at: usize) -> Result<usize, Doubt> {
        match self.parser.columns(at) {
            [column] => Ok(*column),
            several => {
                let names: Vec<String> =
                    several.iter().map(|&column| fields::describe(&self.parser.scene.table.columns[column])).collect();
                Err(format!(
                    "\"{}\" could be {}",
                    self.parser.question.written(&self.parser.span(at)),
                    names.join(" or ")
                ))
            }
        }
    }

    fn sources(&self, column: usize) -> Vec<Source> {
        self.rows.iter().take(MOST_SOURCES).map(|&row| self.parser.scene.table.source(row, column)).collect()
    }

    fn title(&self) -> Result<usize, Doubt> {
        fields::title_column(&self.parser.scene.table.columns).ok_or_else(|| "no column names the records".into())
    }

    fn open(&mut self) -> Option<Finding> {
        let &[row] = &self.rows[..] else { return None };
        let columns = &self.parser.scene.table.columns;
        let own =
            fields::link_column(columns).or_else(|| fields::title_column(columns)).filter(|_| self.is_narrowed)?;
        // "The email of the author of Emma" is on the author's page.
        let is_owner = |&at: &usize| {
            let (span, words) = (self.parser.span(at), &self.parser.question.words);
            let owns = words.get(span.end).is_some_and(|next| next == "s")
                || words[..span.start].ends_with(&["of".into(), "the".into()]);
            owns && self.column(at).is_ok_and(|column| !columns[column].cell(row).link.is_empty())
        };
        let owner = self.asked().into_iter().find(is_owner);
        let column = owner.map_or(Some(own), |at| self.column(at).ok())?;
        let is_counted = |&at: &usize| self.parser.question.is_plural(self.parser.span(at).end - 1);
        let nouns: Vec<usize> = self.nouns().into_iter().filter(|at| !is_counted(at)).collect();
        nouns.into_iter().chain(owner).for_each(|at| self.parser.use_up(at));
        Some(Finding::Open { row, column, settled: self.parser.selecting.clone(), named: self.named })
    }

    /// Keeps the rows with the highest or lowest value. "Which author has the most books" is answered at once.
    fn narrow_to_extreme(&mut self, all_known: bool) -> Result<Option<Answer>, Doubt> {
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
        let counts_rows = what == "often"
            || (what.is_empty()
                && named.is_none()
                && next.is_some_and(|next| matches!(parser.meaning(next), Some(Meaning::Noun))));
        if counts_rows {
            return if all_known { self.most_frequent(way == "most").map(Some) } else { Ok(None) };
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
        match column {
            Some(column) => {
                let measures = parser.measures(column)?;
                let values = self.rows.iter().filter_map(|&row| measures[row]);
                let best = if highest { values.reduce(f64::max) } else { values.reduce(f64::min) };
                self.rows.retain(|&row| best.is_some() && measures[row] == best);
            }
            None if what == "place"
                && is_about_order
                && next.is_none_or(|next| parser.columns(next).is_empty())
                && parser.question.left(&parser.taken).first() != Some(&parser.span(at).end) =>
            {
                self.rows = if highest { self.rows.last() } else { self.rows.first() }.copied().into_iter().collect();
            }
            None => return Ok(None),
        }
        let count = self.parser.after(at).filter(|&after| self.parser.operator(after) == Some("count"));
        [at].into_iter().chain(named).chain(count).for_each(|used| self.parser.use_up(used));
        (self.extreme, self.is_narrowed, self.named) = (column, true, false);
        Ok(None)
    }

    fn most_frequent(&self, most: bool) -> Result<Answer, Doubt> {
        let &[asked] = &self.asked()[..] else { return Err("it is not clear what is to be counted".into()) };
        if self.parser.find_operator(&["not", "sum", "average"]).is_some() {
            return Err("it is not clear what is to be counted".into());
        }
        let (column, table) = (self.column(asked)?, self.parser.scene.table);
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for &row in self.rows.iter().filter(|&&row| !table.columns[column].cell(row).is_missing()) {
            table.columns[column].texts[row].split('\t').for_each(|item| groups.entry(item).or_default().push(row));
        }
        let sizes = groups.values().map(Vec::len);
        let size = if most { sizes.max() } else { sizes.min() }.ok_or("no row fits")?;
        groups.retain(|_, rows| rows.len() == size);
        let sources = groups.values().flatten().take(MOST_SOURCES).map(|&row| table.source(row, column)).collect();
        match (
            groups.len(),
            self.parser.question.has("count") && !self.parser.question.words.contains(&"number".into()),
        ) {
            (1..=3, false) => Ok(Answer { text: groups.into_keys().collect::<Vec<_>>().join(", "), sources }),
            _ => Err("no single value stands out".into()),
        }
    }

    fn yes_or_no(&self, claims: &[Condition]) -> Result<Answer, Doubt> {
        let (&[row], false, true) = (&self.rows[..], claims.is_empty(), self.is_narrowed && self.asked().is_empty())
        else {
            return Err("it is not clear which record and which of its values are meant".into());
        };
        let sources: Vec<Source> =
            claims.iter().map(|claim| self.parser.scene.table.source(row, claim.column)).collect();
        Ok(Answer { text: if claims.iter().all(|claim| claim.rows[row]) { "yes" } else { "no" }.into(), sources })
    }

    fn count(&mut self, at: usize) -> Result<Answer, Doubt> {
        let table = self.parser.scene.table;
        let counted = |count: usize, sources| Ok(Answer { text: count.to_string(), sources });
        // In "how many books were published", the verb asks for nothing more.
        let is_verb = |other: &usize| {
            !self.nouns().is_empty()
                && self.is_narrowed
                && self.parser.question.words[self.parser.span(*other)]
                    .last()
                    .is_some_and(|word| ["write", "wrote", "written"].contains(&word.as_str()))
        };
        let asked: Vec<usize> = self.asked().into_iter().filter(|other| !is_verb(other)).collect();
        let &[asked] = &asked[..] else {
            let title = self.title()?;
            let name = words::stems(&table.columns[title].name);
            let is_general = ["same.title", "same.name", "same.id", "same.user", "same.email"]
                .iter()
                .any(|group| words::means(group, &name));
            let is_noun = name.iter().all(|stem| self.parser.question.stems.contains(stem))
                || name.iter().any(|stem| self.parser.scene.subject.contains(stem) || stem == "id" || stem == "name");
            // "How many copies does Emma have" is not the number of rows that are Emma.
            let question = self.parser.question;
            let counts_its_parts =
                self.named && question.words.iter().any(|word| word == "does" || word == "in") && table.len() > 1;
            let is_called_so = (0..question.len()).any(|at| self.parser.scene.is_noun(&question.stems[at..=at]));
            let is_state_lost = question.words.last().is_some_and(|last| words::is_word("light", last))
                && question.has("being")
                && !self.parser.taken[question.len() - 1]
                && !question.has("showing");
            let is_of_all = (is_general || is_noun) && is_called_so;
            let is_clear = asked.is_empty()
                && !counts_its_parts
                && !is_state_lost
                && self.parser.find_operator(&["average"]).is_none();
            return match is_clear && (self.is_narrowed || is_of_all) {
                true => counted(self.rows.len(), self.sources(title)),
                false => Err("it is not clear what is to be counted".into()),
            };
        };
        let column = self.column(asked)?;
        if self.parser.span(asked).start < self.parser.span(at).start
            && !self.parser.question.is_cjk(self.parser.span(at).start)
        {
            return Err("it is not clear what is to be counted".into());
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
            Err("it is not clear what is to be counted".into())
        } else {
            self.total()?.map_or_else(|| self.values(column, false), Ok)
        }
    }

    /// A sum or an average, if one is asked for.
    fn total(&mut self) -> Result<Option<Answer>, Doubt> {
        let (question, mut asked) = (self.parser.question, self.asked());
        let is_total = |&at: &usize| words::is("sum", &question.words[self.parser.span(at)]);
        let is_of_many =
            self.rows.len() > 1 && self.nouns().iter().any(|&noun| question.is_plural(self.parser.span(noun).end - 1));
        let by_word = self.parser.find_operator(&["sum"]).is_some()
            || (asked.iter().any(is_total) && (asked.len() > 1 || is_of_many));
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

    /// The column that "who", "when", "where" or "how much" asks for by itself.
    fn implied(&self) -> Option<usize> {
        let (parser, question) = (&self.parser, self.parser.question);
        let is_of = |group: &str, at: usize| words::means(group, &words::stems(&parser.scene.table.columns[at].name));
        match () {
            _ if question.has("how.much") => parser.measured("price"),
            _ if question.has("when") => parser.only(|at| parser.holds(at, Kind::Date) || parser.holds_years(at)),
            _ if question.has("where") => parser.only(|at| is_of("place", at)),
            _ if !question.has("who") => None,
            // In a list of people, "who" is one of them, and not their manager.
            _ if parser.scene.is_of_people() => self.title().ok().filter(|title| !self.given.contains(title)),
            _ => parser.only(|at| is_of("person", at) && !self.given.contains(&at)),
        }
    }

    fn look_up(mut self) -> Result<Finding, Doubt> {
        let (question, title) = (self.parser.question, self.title().ok());
        let mut asked: Vec<usize> = self.asked().into_iter().map(|at| self.column(at)).collect::<Result<_, _>>()?;
        asked.dedup();
        let names_kind = ["how.much", "when", "where"].iter().any(|group| question.has(group));
        let column = match asked[..] {
            // "Who opened it" is not answered by the date in "Opened".
            [column] if question.has("who") && self.parser.is_measure(column) => {
                let next = column + 1;
                self.parser.scene.table.columns.get(next).filter(|by| by.name == "by").map(|_| next)
            }
            [column] if question.has("when") && !self.parser.is_measure(column) => None,
            [column] => Some(column),
            [] if names_kind => self.implied().or(self.extreme),
            [] if self.extreme.is_some()
                && self.nouns().iter().all(|&noun| {
                    question.is_plural(self.parser.span(noun).end - 1)
                        || question.ends_with("article", self.parser.span(noun).start)
                })
                && question.words.contains(&"what".into()) =>
            {
                self.extreme
            }
            [] if self.named
                && self.rows.len() == 1
                && title.is_some_and(|title| {
                    words::holds(
                        &question.words,
                        &words::split(&self.parser.scene.table.columns[title].texts[self.rows[0]]),
                    )
                }) =>
            {
                self.implied()
            }
            [] if question.has("who") => self.implied(),
            // "Which book" asks for a record's name. A bare "what" could ask for any of its values.
            [] => title.filter(|_| !self.nouns().is_empty() || self.extreme.is_some() || question.has("which")),
            [first, second] if self.rows.len() == 1 && self.parser.question.words.contains(&"and".into()) => {
                let (mut answer, other) = (self.values(first, false)?, self.values(second, false)?);
                answer.text = format!("{}, {}", answer.text, other.text);
                answer.sources.extend(other.sources);
                return Ok(Finding::Answer { answer, named: self.named });
            }
            _ => None,
        };
        let wants_several = self
            .nouns()
            .into_iter()
            .chain(self.asked())
            .min()
            .is_some_and(|first| question.is_plural(self.parser.span(first).end - 1));
        let is_clear = self.is_narrowed || (wants_several && !self.nouns().is_empty());
        match column.filter(|_| is_clear) {
            Some(column) => {
                let is_tie = self.extreme.is_some() && self.rows.len() <= 3 && Some(column) == title;
                Ok(Finding::Answer { answer: self.values(column, wants_several || is_tie)?, named: self.named })
            }
            None => self.open().ok_or_else(|| "it is not clear which value is asked for".into()),
        }
    }

    /// What the rows have in the column. Unless `several` are wanted, they must agree.
    fn values(&self, column: usize, several: bool) -> Result<Answer, Doubt> {
        let (table, question) = (self.parser.scene.table, self.parser.question);
        let reader = table.reader(column);
        let is_date = self.parser.holds(column, Kind::Date);
        let mut texts: Vec<String> = Vec::new();
        for &row in &self.rows {
            let cell = table.columns[column].cell(row);
            let text = match reader.value(row, Kind::Text).as_str() {
                Some(_) if question.words.contains(&"link".into()) || question.words.contains(&"url".into()) => {
                    reader.link(row).unwrap_or(cell.text).to_owned()
                }
                Some(text) if !is_nothing(text) => question.dated(text, reader.date(row).filter(|_| is_date)),
                _ if several && self.rows.len() > 1 => continue,
                _ => return Err(format!("\"{}\" is empty there", fields::label_of(&table.columns[column]))),
            };
            if texts.len() <= MOST_LISTED && !texts.contains(&text) {
                texts.push(text);
            }
        }
        match texts.len() {
            0 => Err("no row fits".into()),
            1 => Ok(()),
            2..=MOST_LISTED if several => Ok(()),
            _ => Err(format!("{} rows fit, and they differ", self.rows.len())),
        }
        .map(|()| Answer { text: texts.join(", "), sources: self.sources(column) })
    }
}

fn is_unique(texts: &[String]) -> bool {
    texts.iter().collect::<HashSet<_>>().len() == texts.len()
}
