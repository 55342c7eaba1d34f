//! Turns a question's mentions into conditions on rows. Each condition uses up the mentions that it is made of.

use super::{
    Question, Span,
    mentions::{Hit, Literal, Meaning, Mention, Scene, day_key},
};
use crate::data::{Kind, fields, words};

/// Why the question cannot be answered from this table, as the end of a sentence.
pub type Doubt = String;

pub struct Condition {
    pub column: usize,
    pub rows: Vec<bool>,
    /// It names one value in full, and is not negated.
    pub exact: bool,
    pub span: Span,
}

pub struct Parser<'a> {
    pub question: &'a Question,
    pub scene: &'a Scene<'a>,
    /// Those that are used up are `None`.
    pub mentions: Vec<Option<Mention>>,
    /// The words that say which records are meant, as against what is asked about them.
    pub selecting: Vec<bool>,
    /// The words that are accounted for.
    pub taken: Vec<bool>,
}

impl Parser<'_> {
    pub fn meaning(&self, at: usize) -> Option<&Meaning> {
        Some(&self.mentions.get(at)?.as_ref()?.meaning)
    }

    pub fn span(&self, at: usize) -> Span {
        self.mentions[at].as_ref().map_or(0..0, |mention| mention.span.clone())
    }

    pub fn use_up(&mut self, at: usize) {
        let span = self.span(at);
        self.selecting[span].fill(true);
        self.mentions[at] = None;
    }

    pub fn operator(&self, at: usize) -> Option<&'static str> {
        match self.meaning(at)? {
            Meaning::Operator(name) => Some(name),
            _ => None,
        }
    }

    pub fn find_operator(&self, prefixes: &[&str]) -> Option<usize> {
        (0..self.mentions.len())
            .find(|&at| self.operator(at).is_some_and(|name| prefixes.iter().any(|prefix| name.starts_with(prefix))))
    }

    pub fn columns(&self, at: usize) -> &[usize] {
        match self.meaning(at) {
            Some(Meaning::Column(columns)) => columns,
            _ => &[],
        }
    }

    pub fn holds(&self, column: usize, kind: Kind) -> bool {
        self.scene.table.reader(column).holds(kind)
    }

    pub fn holds_years(&self, column: usize) -> bool {
        let cells = &self.scene.table.columns[column];
        let is_year =
            |text: &str| text.len() == 4 && text.parse().is_ok_and(|year: u32| (1_000..=2_200).contains(&year));
        let name = words::stems(&cells.name);
        let is_named_so = name.iter().any(|stem| stem == "year") || words::means("beginning", &name);
        is_named_so && cells.filled().next().is_some() && cells.filled().all(|cell| is_year(cell.text))
    }

    pub fn is_measure(&self, column: usize) -> bool {
        self.holds(column, Kind::Number) || self.holds(column, Kind::Date)
    }

    /// The one column that passes the test. The pieces of cells count only if no whole column does.
    pub fn only(&self, test: impl Fn(usize) -> bool) -> Option<usize> {
        let columns = &self.scene.table.columns;
        let passing = (0..columns.len()).filter(|&at| test(at)).map(|at| (at, fields::Fit::Look));
        fields::best(passing, columns, Kind::Text).ok().map(|(at, _)| at)
    }

    /// The column for what a word such as "cheapest" measures.
    pub fn measured(&self, what: &str) -> Option<usize> {
        let named = |name: &str| {
            Some(self.scene.columns_for(&words::stems(name))?.0)
                .filter(|found| found.len() == 1 && self.is_measure(found[0]))
                .map(|found| found[0])
        };
        let is_time = |at: usize| self.holds(at, Kind::Date) || self.holds_years(at);
        let is_start = |at: usize| {
            is_time(at)
                && words::stems(&self.scene.table.columns[at].name)
                    .chunks(1)
                    .any(|stem| words::means("beginning", stem))
        };
        match what {
            "" => None,
            "date" => self.only(is_time).or_else(|| self.only(is_start)),
            "price" => named("price").or_else(|| named("amount")),
            "size" => named("size")
                .or_else(|| self.only(|at| words::means("extent", &words::stems(&self.scene.table.columns[at].name))))
                .or_else(|| named("amount")),
            other => named(other),
        }
    }

    /// Each row's number or date. A value that cannot be read, or has another unit, makes every comparison unsafe.
    pub fn measures(&self, column: usize) -> Result<Vec<Option<f64>>, Doubt> {
        let (table, is_date) = (self.scene.table, self.holds(column, Kind::Date));
        let (reader, mut unit) = (table.reader(column), None);
        let mut read = |row: usize| match is_date {
            true => reader.date(row).map(|date| day_key(date) + f64::from(date.seconds) / 400_000.0),
            false => reader
                .number(row)
                .filter(|number| *unit.get_or_insert_with(|| number.unit.clone()) == number.unit)
                .map(|number| number.value),
        };
        let measure = |row| match table.columns[column].cell(row) {
            cell if cell.is_missing() => Ok(None),
            cell => read(row)
                .map(Some)
                .ok_or_else(|| format!("\"{}\" cannot be compared with the other values of its column", cell.shown())),
        };
        (0..table.len()).map(measure).collect()
    }

    /// The words between two mentions.
    fn gap(&self, before: usize, after: usize) -> &[String] {
        self.question.words.get(self.span(before).end..self.span(after).start).unwrap_or_default()
    }

    /// The unused mention before this one, if nothing but fillers and used words stand between them.
    pub fn before(&self, at: usize) -> Option<usize> {
        let before = (0..at).rfind(|&other| self.mentions[other].is_some())?;
        (self.span(before).end..self.span(at).start).all(|word| self.question.filler[word]).then_some(before)
    }

    pub fn after(&self, at: usize) -> Option<usize> {
        (at + 1..self.mentions.len())
            .find(|&other| self.mentions[other].is_some())
            .filter(|&after| self.before(after) == Some(at))
    }

    /// Uses up the mentions from `first` on, and a "not" before them.
    fn condition(&mut self, used: &[usize], column: usize, mut rows: Vec<bool>, exact: bool) -> Condition {
        let (first, last) = (used.iter().copied().min().unwrap_or(0), used.iter().copied().max().unwrap_or(0));
        let not = self.before(first).filter(|&before| self.operator(before) == Some("not"));
        let span = self.span(first).start..self.span(last).end;
        if not.is_some() {
            rows.iter_mut().for_each(|row| *row = !*row);
        }
        used.iter().copied().chain(not).for_each(|at| self.use_up(at));
        Condition { column, rows, exact: exact && not.is_none(), span }
    }

    fn of_value(&mut self, at: usize, hits: &[Hit], whole: bool) -> Result<Condition, Doubt> {
        // In "status is not paid", the negation stands between the column and its value.
        let not = self.before(at).filter(|&before| self.operator(before) == Some("not"));
        let near = not.unwrap_or(at);
        let is_bound = |&before: &usize| self.gap(before, near).iter().all(|word| words::is_word("binds", word));
        let neighbours = self
            .before(near)
            .filter(is_bound)
            .into_iter()
            .chain(self.after(at).filter(|&after| self.gap(at, after).is_empty()));
        let named = neighbours
            .into_iter()
            .find_map(|other| Some((other, hits.iter().find(|hit| self.columns(other).contains(&hit.column))?)));
        let columns = &self.scene.table.columns;
        let preposition = self.span(at).start.checked_sub(1).and_then(|word| {
            self.scene.columns_for(&self.question.stems[word..=word]).filter(|_| self.question.filler[word])
        });
        let by_preposition =
            || hits.iter().find(|hit| preposition.as_ref().is_some_and(|(found, _)| *found == [hit.column]));
        let in_title = || {
            hits.iter().find(|hit| {
                Some(hit.column) == fields::title_column(columns) && self.find_operator(&["count"]).is_none()
            })
        };
        let agree = || {
            hits.iter().min_by_key(|hit| columns[hit.column].part).filter(|first| {
                hits.iter().all(|hit| {
                    hit.rows.len() == first.rows.len() && hit.rows.iter().all(|row| first.rows.contains(row))
                })
            })
        };
        let only = || if hits.len() == 1 { hits.first() } else { None };
        let hit = named.map(|(_, hit)| hit).or_else(only).or_else(by_preposition).or_else(in_title).or_else(agree);
        let hit =
            hit.ok_or_else(|| format!("\"{}\" stands in several columns", self.question.written(&self.span(at))))?;
        // "Assigned to Ann" is not answered by rows that have Ann as their author.
        let is_about_another = |&before: &usize| {
            let is_joined = self
                .gap(before, near)
                .iter()
                .chain(self.question.words[self.span(before)].last())
                .any(|word| word == "to" || word == "by");
            !self.columns(before).is_empty()
                && is_joined
                && is_bound(&before)
                && Some(hit.column) != fields::title_column(columns)
        };
        if named.is_none() && self.before(near).as_ref().is_some_and(is_about_another) {
            return Err(format!(
                "\"{}\" is not in the column that the question names",
                self.question.written(&self.span(at))
            ));
        }
        let mut rows = vec![not.is_some(); self.scene.table.len()];
        hit.rows.iter().for_each(|&row| rows[row] = not.is_none());
        let used: Vec<usize> = [at].into_iter().chain(not).chain(named.map(|(other, _)| other)).collect();
        Ok(self.condition(&used, hit.column, rows, whole && not.is_none()))
    }

    /// "Order 1005", "issue #4": the number that the list knows a record by.
    fn of_identifier(&mut self, at: usize) -> Option<Condition> {
        let (span, columns) = (self.span(at), &self.scene.table.columns);
        let is_marked = self.question.text[..self.question.places[span.start].start].ends_with('#');
        let follows_noun = self.before(at).is_some_and(|before| {
            matches!(self.meaning(before), Some(Meaning::Noun)) && self.gap(before, at).is_empty()
        });
        let follows_settled = span.start > 0 && self.taken[span.start - 1] && self.before(at).is_none();
        let is_id = |column: usize| {
            words::means("same.id", &words::stems(&columns[column].name))
                || (columns[column].filled().count() > 0
                    && columns[column].filled().all(|cell| cell.text.starts_with('#')))
        };
        let title = fields::title_column(columns);
        let column = self.only(is_id).filter(|_| is_marked || follows_noun || follows_settled).or(title)?;
        let is_it = |text: &String| match &words::split(text)[..] {
            [prefix, number] if is_id(column) && !prefix.starts_with(|c: char| c.is_ascii_digit()) => {
                std::slice::from_ref(number) == &self.question.words[span.clone()]
            }
            own => own == &self.question.words[span.clone()],
        };
        let rows: Vec<bool> = columns[column].texts.iter().map(is_it).collect();
        rows.contains(&true).then(|| self.condition(&[at], column, rows, true))
    }

    /// `None` if nothing tells which column the number or date belongs to.
    fn of_literal(&mut self, at: usize, literal: Literal) -> Result<Option<Condition>, Doubt> {
        let is_comparison = |name: &&str| {
            ["above.", "below.", "from.", "until.", "between"].iter().any(|prefix| name.starts_with(prefix))
        };
        let leading = self.before(at).and_then(|before| Some((before, self.operator(before).filter(is_comparison)?)));
        let mut used: Vec<usize> = [at].into_iter().chain(leading.map(|(before, _)| before)).collect();
        let (mut relation, what) = leading.map_or(("", ""), |(_, name)| name.split_once('.').unwrap_or((name, "")));
        // In "when was tree 12 planted", the number is the tree's and no year.
        let is_its_noun = |before: usize| {
            matches!(self.meaning(before), Some(Meaning::Noun))
                && self.gap(before, at).is_empty()
                && !self.question.is_plural(self.span(before).end - 1)
        };
        if self.before(at).is_some_and(is_its_noun) {
            return Ok(self.of_identifier(at));
        }
        let (mut end, mut upper) = (at, literal);
        if relation == "between" {
            let Some((after, Meaning::Literal(second))) =
                self.after(at).and_then(|after| Some((after, self.meaning(after)?)))
            else {
                return Ok(None);
            };
            (end, upper) = (after, *second);
            used.push(after);
        }
        let fits = |column: &usize| {
            if self.holds(*column, Kind::Date) {
                literal.days.is_some()
            } else {
                let is_decade = literal.days.is_some_and(|(first, last)| last - first > 10_000.0);
                (literal.number.is_some() && self.holds(*column, Kind::Number))
                    || (is_decade && self.holds_years(*column))
            }
        };
        let named = |other: usize| {
            Some(self.columns(other).iter().copied().filter(fits).collect::<Vec<_>>())
                .filter(|found| found.len() == 1)
                .map(|found| (other, found[0]))
        };
        let unit = self.after(end).filter(|&after| self.gap(end, after).is_empty()).and_then(named);
        let first = leading.map_or(at, |(before, _)| before);
        // In "the price of 1984", a number without a comparison may be a title.
        let is_owner = |before: &usize| {
            leading.is_none()
                && self.gap(*before, at) == ["of"]
                && !self.question.ends_with("article", self.span(*before).start)
        };
        let named = unit.or_else(|| self.before(first).filter(|before| !is_owner(before)).and_then(named));
        let next_word = self.span(end).end;
        let has_currency =
            next_word < self.question.len() && words::means("currency", &self.question.stems[next_word..=next_word]);
        let is_time = literal.days.is_some()
            && (literal.number.is_none() || self.question.ends_with("during", self.span(at).start));
        let implied = || match what {
            "" if literal.is_money || has_currency => self.measured("price"),
            "" if is_time => self.measured("date"),
            what => self.measured(what),
        };
        let Some(column) = named.map(|(_, column)| column).or_else(implied).filter(fits) else {
            return Ok(if leading.is_none() { self.of_identifier(at) } else { None });
        };
        used.extend(named.map(|(other, _)| other));
        let last = used.iter().copied().max().unwrap_or(end);
        if let Some((after, name)) = self.after(last).and_then(|after| {
            Some((after, self.operator(after).filter(|name| name.starts_with("or.") && leading.is_none())?))
        }) {
            relation = if name == "or.more" { "from" } else { "until" };
            used.push(after);
        }
        // A unit that the column's own values or heading have is accounted for.
        let cells = &self.scene.table.columns[column];
        let is_unit = |stem: &String| {
            [cells.name.as_str()]
                .into_iter()
                .chain(cells.filled().take(1).map(|cell| cell.text))
                .any(|text| words::stems(text).contains(stem))
        };
        if has_currency || self.question.stems.get(next_word).is_some_and(is_unit) {
            (self.taken[next_word], self.selecting[next_word]) = (true, true);
        }
        let is_date = self.holds(column, Kind::Date);
        let years = |(first, last): (f64, f64)| ((first / 10_000.0).floor(), (last / 10_000.0).floor());
        let bounds = |literal: Literal| match is_date {
            true => literal.days,
            false => literal.number.map(|number| (number, number)).or(literal.days.map(years)),
        };
        let Some(((low, _), (_, high))) = bounds(literal).zip(bounds(upper)) else { return Ok(None) };
        let passes = |value: f64| match (relation, if is_date { value.floor() } else { value }) {
            ("above", value) => value > high,
            ("below", value) => value < low,
            ("from", value) => value >= low,
            ("until", value) => value <= high,
            (_, value) => (low..=high).contains(&value),
        };
        let rows = self.measures(column)?.into_iter().map(|value| value.is_some_and(passes)).collect();
        let is_id = relation.is_empty() && words::means("same.id", &words::stems(&cells.name));
        Ok(Some(self.condition(&used, column, rows, is_id)))
    }

    /// "In stock" for a column of flags, "without an email" for any other.
    fn of_column(&mut self, at: usize) -> Option<Condition> {
        let &[column] = self.columns(at) else { return None };
        let (table, span) = (self.scene.table, self.span(at));
        let is_negated = self.before(at).is_some_and(|before| self.operator(before) == Some("not"));
        let is_asked = self.question.words.get(span.end).is_some_and(|next| next == "of")
            || self.question.words[span.clone()].last().is_some_and(|last| last == "status");
        let cells = &table.columns[column];
        let is_flag = self.holds(column, Kind::Flag)
            && !(self.holds(column, Kind::Number) && self.question.is_plural(span.end - 1));
        let is_had = span.start > 1
            && self.question.ends_with("having", span.start)
            && self.after(at).is_none()
            && self.find_operator(&["count"]).is_some();
        let is_denied = self.question.words[span.start]
            .strip_prefix("un")
            .is_some_and(|rest| words::stems(&cells.name).contains(&words::stem(rest)));
        let reader = table.reader(column);
        let rows: Vec<bool> = match () {
            _ if is_flag && !is_asked => (0..table.len()).map(|row| reader.flag(row) == Some(!is_denied)).collect(),
            _ if is_negated || is_had => (0..table.len())
                .map(|row| {
                    !cells.cell(row).is_missing() && !is_nothing(cells.cell(row).text) && cells.texts[row] != "0"
                })
                .collect(),
            _ => return None,
        };
        Some(self.condition(&[at], column, rows, false))
    }

    pub fn conditions(&mut self) -> Result<Vec<Condition>, Doubt> {
        let mut conditions: Vec<Condition> = Vec::new();
        for at in 0..self.mentions.len() {
            let found = match self.meaning(at).cloned() {
                Some(Meaning::Value { hits, whole }) => Some(self.of_value(at, &hits, whole)?),
                Some(Meaning::Literal(literal)) => self.of_literal(at, literal)?,
                _ => None,
            };
            conditions.extend(found);
        }
        conditions.extend((0..self.mentions.len()).filter_map(|at| self.of_column(at)));
        conditions.sort_by_key(|condition| condition.span.start);
        self.join_alternatives(conditions)
    }

    /// "Paid or shipped", and "Emma and Dune", each mean the rows that have either.
    fn join_alternatives(&self, conditions: Vec<Condition>) -> Result<Vec<Condition>, Doubt> {
        let mut joined: Vec<Condition> = Vec::new();
        for next in conditions {
            let Some(last) = joined.last_mut() else {
                joined.push(next);
                continue;
            };
            let has_or =
                self.question.words.get(last.span.end..next.span.start).is_some_and(|gap| gap.contains(&"or".into()));
            let is_set = self.scene.table.columns[next.column]
                .texts
                .iter()
                .any(|text| text.contains('\t') || text.contains(", "));
            if last.column == next.column && last.exact && next.exact && (has_or || !is_set) {
                last.rows.iter_mut().zip(next.rows).for_each(|(row, other)| *row |= other);
                last.span.end = next.span.end;
            } else if has_or {
                return Err("it is not clear what \"or\" joins".into());
            } else {
                joined.push(next);
            }
        }
        Ok(joined)
    }
}

/// Whether a text says that there is no value, as "None" and "No milestone" do.
pub fn is_nothing(text: &str) -> bool {
    let said = words::split(text);
    match &said[..] {
        [no] if no == "no" => false,
        [no, _] if no == "no" => !text.trim_end_matches('.').contains('.'),
        [no, .., last] if no == "no" => said.len() <= 5 && words::is_word("unset", last),
        _ => words::is("nothing", &said),
    }
}
