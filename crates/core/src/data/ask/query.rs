//! Answers a question from a table: finds the rows that it is about, and looks a value up.

use std::collections::HashSet;

pub use super::mentions::Scene;
use super::{
    Question, Settled, Span,
    conditions::{Condition, Doubt, Parser, is_nothing},
    mentions::Meaning,
};
use crate::data::{Answer, Kind, Source, fields, words};

/// An answer names at most this many of the rows that it was computed from.
pub(super) const MOST_SOURCES: usize = 1_000;
const MOST_LISTED: usize = 50;
pub(super) const UNCLEAR_COUNT: &str = "it is not clear what is to be counted";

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
    let is_led = settled.contains(&true);
    Query { parser, rows: Vec::new(), named: false, is_narrowed: false, is_led, given: Vec::new(), extreme: None }
        .run()
        .unwrap_or_else(Finding::Doubt)
}

pub(super) struct Query<'a> {
    pub parser: Parser<'a>,
    /// The rows that the question is about.
    pub rows: Vec<usize>,
    pub named: bool,
    pub is_narrowed: bool,
    /// The way to the list has accounted for some words, as a filter or a record's link does.
    is_led: bool,
    /// The columns that conditions are about, which are known and so not asked for.
    pub given: Vec<usize>,
    /// The column in which the rows have the highest or lowest value.
    pub extreme: Option<usize>,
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
        // Another name may be the rest of the record's own, unless the record is known by a number.
        let is_numbered = |condition: &Condition| {
            is_key(condition) && question.written(&condition.span).contains(|c: char| c.is_ascii_digit())
        };
        let is_identified = self.named && conditions.iter().any(is_numbered);
        let selecting = &self.parser.selecting;
        let may_be_on_its_page = |at: usize| {
            let is_beside = selecting[..at].last() == Some(&true) || selecting.get(at + 1) == Some(&true);
            let is_owned = at > 0 && question.words[at - 1] == "s";
            (is_identified || (self.named && question.is_acronym(at))) && (!is_beside || is_owned)
        };
        if left.iter().any(|&at| question.is_name(at) && !may_be_on_its_page(at)) {
            return Ok(Finding::Unknown(left));
        }
        if let Some(answer) = self.narrow_to_extreme(left.is_empty())? {
            return Ok(Finding::Answer { answer, named: false });
        }
        left.extend(
            self.parser
                .find_operator(&[
                    "most.", "least.", "first", "last", "not", "above.", "below.", "from.", "until.", "between", "or.",
                    "nth.",
                ])
                .into_iter()
                .flat_map(|at| self.parser.span(at)),
        );
        left.sort_unstable();
        if !left.is_empty() {
            return Ok(self.open().filter(|_| claims.is_empty()).unwrap_or(Finding::Unknown(left)));
        }
        let computed = match self.parser.find_operator(&["count"]) {
            _ if question.wants_yes_or_no() => self.yes_or_no(&claims).map(Some),
            // On an index, "how many books" finds a row that is called Books. The books are behind its link.
            Some(_) if self.named && self.nouns().is_empty() && self.asked().is_empty() => {
                let is_kind = conditions.iter().all(|condition| {
                    question.is_plural(condition.span.end - 1) && !question.is_name(condition.span.start)
                });
                return self.open().filter(|_| is_kind).ok_or_else(|| UNCLEAR_COUNT.into());
            }
            Some(at) => self.count(at).map(Some),
            None => self.total(),
        };
        match computed {
            Ok(Some(answer)) => Ok(Finding::Answer { answer, named: self.named }),
            Ok(None) => self.look_up(),
            // A record's own total, or its own items, are on its page.
            Err(doubt) if self.named && !question.wants_yes_or_no() => self.open().ok_or(doubt),
            Err(doubt) => Err(doubt),
        }
    }

    fn left_over(&mut self) -> Vec<usize> {
        let parser = &mut self.parser;
        for at in 0..parser.mentions.len() {
            if let Some(Meaning::Literal(_)) = parser.meaning(at) {
                let span = parser.span(at);
                parser.taken[span].fill(false);
            }
        }
        let is_needed = |&at: &usize| !self.is_spare(at);
        self.parser.question.left(&self.parser.taken).into_iter().filter(is_needed).collect()
    }

    /// The list's only date, if it is called just "Year" or "Date". That is when its records were made.
    fn plain_time(&self) -> Option<usize> {
        let parser = &self.parser;
        let time = parser.only(|at| parser.holds(at, Kind::Date) || parser.holds_years(at));
        time.filter(|&at| words::means("slight", &words::stems(&parser.scene.table.columns[at].name)))
    }

    /// Whether a word that matches nothing in the table leaves the question the same, where it stands.
    fn is_spare(&self, at: usize) -> bool {
        let (parser, question, asked) = (&self.parser, self.parser.question, self.asked());
        let is = |group| words::means(group, &question.stems[at..=at]);
        let is_timed = |time: usize| {
            question.has("when")
                || self.given.contains(&time)
                || parser.find_operator(&["first", "last", "most.date", "least.date"]).is_some()
        };
        let is_number = |&other: &usize| self.column(other).is_ok_and(|column| parser.holds(column, Kind::Number));
        // "What year" only says in which form a date is wanted.
        question.ends_with("when", at + 1)
            || (words::is_word("making", &question.words[at]) && self.plain_time().is_some_and(is_timed))
            || (is("plain") && asked.iter().any(|&other| parser.span(other).start == at + 1))
            || (is("units") && self.named && question.ends_with("count", at) && asked.iter().any(is_number))
            || self.only_ties(at)
    }

    /// Whether it is a verb such as "grow" just before a condition, or the last word after what is asked.
    fn only_ties(&self, at: usize) -> bool {
        let (parser, question) = (&self.parser, self.parser.question);
        let is_verb = |span: &Span| question.stems.get(span.clone()).is_some_and(|stems| words::means("ties", stems));
        let Some(verb) = [at..at + 2, at.saturating_sub(1)..at + 1, at..at + 1].into_iter().find(is_verb) else {
            return false;
        };
        // After "the" or "which" it is a noun, as in "the rent".
        let is_noun = |word: &String| {
            words::is_word("wh", word) || ["the", "a", "an", "s", "many", "much", "total"].contains(&word.as_str())
        };
        let is_about_people = question.has("who") && parser.scene.is_of_people();
        if !self.is_narrowed || (question.words[..verb.start].last().is_none_or(is_noun) && !is_about_people) {
            return false;
        }
        let follows_asked = self.asked().first().is_some_and(|&first| parser.span(first).end <= verb.start);
        let has_subject = follows_asked || !self.nouns().is_empty() || question.wants_yes_or_no() || is_about_people;
        let is_condition = |word: usize| parser.selecting[word] && !question.words[word].starts_with(char::is_numeric);
        match (verb.end..question.len()).find(|&word| !question.filler[word]) {
            Some(next) if is_condition(next) => has_subject && !question.has("when"),
            Some(next) => follows_asked && parser.taken[next] && !question.counts(),
            None => (follows_asked || (question.has("which") && has_subject)) && !question.counts(),
        }
    }

    fn positions(&self, test: impl Fn(&Meaning) -> bool) -> Vec<usize> {
        (0..self.parser.mentions.len()).filter(|&at| self.parser.meaning(at).is_some_and(&test)).collect()
    }

    /// The mentions of columns that no condition has used.
    pub fn asked(&self) -> Vec<usize> {
        let (parser, all) = (&self.parser, self.positions(|meaning| matches!(meaning, Meaning::Column(_))));
        // "Which author wrote" names one column twice.
        let repeats = |at: usize, earlier: usize| {
            let said = |mention: usize| &parser.question.stems[parser.span(mention)];
            earlier < at && parser.columns(earlier) == parser.columns(at) && said(earlier) != said(at)
        };
        all.iter().copied().filter(|&at| !all.iter().any(|&earlier| repeats(at, earlier))).collect()
    }

    pub fn nouns(&self) -> Vec<usize> {
        self.positions(|meaning| matches!(meaning, Meaning::Noun))
    }

    pub fn column(&self, at: usize) -> Result<usize, Doubt> {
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

    pub fn sources(&self, column: usize) -> Vec<Source> {
        self.rows.iter().take(MOST_SOURCES).map(|&row| self.parser.scene.table.source(row, column)).collect()
    }

    pub fn title(&self) -> Result<usize, Doubt> {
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

    fn yes_or_no(&self, claims: &[Condition]) -> Result<Answer, Doubt> {
        let (&[row], false, true) = (&self.rows[..], claims.is_empty(), self.is_narrowed && self.asked().is_empty())
        else {
            return Err("it is not clear which record and which of its values are meant".into());
        };
        let sources: Vec<Source> =
            claims.iter().map(|claim| self.parser.scene.table.source(row, claim.column)).collect();
        let text = match claims.iter().zip(&sources).find(|(claim, _)| !claim.rows[row]) {
            None => "yes".to_owned(),
            Some((claim, source)) if self.parser.holds(claim.column, Kind::Flag) || source.text.is_empty() => {
                "no".into()
            }
            // An order that is shipped has also been paid, so the asker gets the value to judge by.
            Some((_, source)) => format!("no ({})", source.text),
        };
        Ok(Answer { text, sources })
    }

    /// The column that "who", "when", "where" or "how much" asks for by itself.
    pub fn implied(&self) -> Option<usize> {
        let (parser, question) = (&self.parser, self.parser.question);
        let is_of = |group: &str, at: usize| words::means(group, &words::stems(&parser.scene.table.columns[at].name));
        let columns = &parser.scene.table.columns;
        let title = self.title().ok().filter(|title| !self.given.contains(title));
        // "Who is the treasurer?"
        let is_by_role = title.is_some_and(|title| is_of("same.name", title))
            && question.has("who")
            && question.words.windows(3).any(|said| {
                said[0] == "who"
                    && words::is_word("auxiliary", &said[1])
                    && ["the", "our", "a", "an"].contains(&said[2].as_str())
            });
        let is_person = |at: usize| {
            let name = words::stems(&columns[at].name);
            is_of("person", at)
                || (name.last().is_some_and(|last| words::means("person", std::slice::from_ref(last)))
                    && !parser.is_measure(at))
                || fields::looks_like(&["author".into()], at, columns)
        };
        match () {
            _ if question.has("how.much") => parser.measured("price"),
            // The day on which an order is due is not the day on which it was placed.
            _ if question.has("when") => parser
                .only(|at| parser.holds(at, Kind::Date) || parser.holds_years(at))
                .filter(|&at| !question.has("making") || is_of("beginning", at) || self.plain_time().is_some())
                // Nor is its only date the day on which it became "Shipped".
                .filter(|_| !self.named || self.given.len() < 2 || question.has("making")),
            _ if question.has("where") => parser.only(|at| is_of("place", at)),
            _ if !question.has("who") => None,
            // In a list of people, "who" is one of them, and not their manager.
            _ if parser.scene.is_of_people() || is_by_role => title,
            // Whoever reported a ticket need not be its owner.
            _ if question.has("authoring") => {
                parser.only(|at| is_person(at) && !is_of("in.charge", at) && !self.given.contains(&at))
            }
            _ => parser.only(|at| is_person(at) && !self.given.contains(&at)),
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
            [column] if question.has("when") && !self.parser.is_measure(column) => {
                self.plain_time().filter(|_| question.has("making"))
            }
            [column] => Some(column),
            // "What did Sam write?"
            [] if question.words.starts_with(&["what".into(), "did".into()])
                && question.words.last().is_some_and(|last| words::is_word("says", last)) =>
            {
                let columns = &self.parser.scene.table.columns;
                let body = self
                    .parser
                    .only(|at| words::means("body", &words::stems(&columns[at].name)) && !self.parser.is_measure(at));
                body.or(title.filter(|title| !self.given.contains(title)))
            }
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
        let is_all_that_is_left = self.is_led && !asked.is_empty() && (wants_several || self.rows.len() == 1);
        let is_clear = self.is_narrowed || is_all_that_is_left || (wants_several && !self.nouns().is_empty());
        match column.filter(|_| is_clear) {
            Some(column) => {
                let is_tie = self.extreme.is_some() && self.rows.len() <= 3 && Some(column) == title;
                Ok(Finding::Answer { answer: self.values(column, wants_several || is_tie)?, named: self.named })
            }
            None => self.open().ok_or_else(|| "it is not clear which value is asked for".into()),
        }
    }

    /// What the rows have in the column. Unless `several` are wanted, they must agree.
    pub fn values(&self, column: usize, several: bool) -> Result<Answer, Doubt> {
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
