//! Finds what each run of a question's words refers to in a table.

use std::collections::HashMap;

use super::{Question, Span};
use crate::{
    data::{
        Kind,
        date::{self, Date},
        fields::{self, Fit},
        number,
        table::Table,
        words::{self, starts},
    },
    text::fold,
};

/// A table, with what else the page tells about it.
pub struct Scene<'a> {
    pub table: &'a Table,
    /// What the page calls the list, as stems.
    pub subject: &'a [String],
    /// Words that a model has matched with the column of that key.
    pub aliases: &'a [(Span, String)],
}

/// The rows in which a column has some value.
#[derive(Debug, Clone)]
pub struct Hit {
    pub column: usize,
    pub rows: Vec<usize>,
}

/// A number or a date of the question. A year or a month covers all the days from `low` to `high`.
#[derive(Debug, Clone, Copy)]
pub struct Literal {
    pub number: Option<f64>,
    pub days: Option<(f64, f64)>,
    pub is_money: bool,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    /// What cells hold. `whole` is false when the words are only part of them.
    Value {
        hits: Vec<Hit>,
        whole: bool,
    },
    /// The columns that the words fit equally well.
    Column(Vec<usize>),
    /// What the list is of.
    Noun,
    /// The name of a group of words.txt.
    Operator(&'static str),
    Literal(Literal),
}

#[derive(Debug, Clone)]
pub struct Mention {
    pub span: Span,
    pub meaning: Meaning,
}

const OPERATORS: [&str; 16] = [
    "count", "distinct", "sum", "average", "not", "first", "last", "between", "or.", "most.", "least.", "above.",
    "below.", "from.", "until.", "nth.",
];

/// A date as a number that keeps its order.
pub fn day_key(date: Date) -> f64 {
    f64::from(date.year * 10_000 + date.month * 100 + date.day)
}

fn literal(question: &Question, span: &Span) -> Option<Literal> {
    let (written, words) = (question.written(span), &question.words[span.clone()]);
    let year =
        |word: &String| word.parse::<u32>().ok().filter(|_| word.len() == 4).map(|year| f64::from(year) * 10_000.0);
    let is_part = |word: &String| word.starts_with(|c: char| c.is_ascii_digit()) || date::month_named(word).is_some();
    let days = match words {
        [only] => match only.strip_suffix("0s") {
            Some(decade) => year(&format!("{decade}0")).map(|start| (start, start + 99_999.0)),
            None => year(only).map(|start| (start, start + 9_999.0)),
        },
        [month, last] => date::month_named(month)
            .zip(year(last))
            .map(|(month, year)| year + f64::from(month) * 100.0)
            .map(|start| (start, start + 99.0)),
        _ => None,
    };
    let whole = || {
        date::parse(written, None)
            .filter(|_| words.len() <= 3 && words.iter().all(is_part))
            .map(|date| (day_key(date), day_key(date)))
    };
    let before = &question.text[..question.places[span.start].start];
    let is_negative = before.strip_suffix(['-', '−']).is_some_and(|rest| rest.is_empty() || rest.ends_with(' '));
    let is_number = words.len() == 1 && written.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    let number = number::parse(written, Some('.'))
        .filter(|_| is_number)
        .map(|number| if is_negative { -number.value } else { number.value });
    let days = days.or_else(whole);
    (number.is_some() || days.is_some()).then_some(Literal {
        number,
        days,
        is_money: before.ends_with(['$', '€', '£', '¥']),
    })
}

/// The cells that are short enough to stand in the question, by their words.
fn index(question: &Question, table: &Table) -> HashMap<Vec<String>, Vec<Hit>> {
    let mut found: HashMap<Vec<String>, Vec<Hit>> = HashMap::new();
    for (column, cells) in table.columns.iter().enumerate() {
        let mut rows_of: HashMap<&str, Vec<usize>> = HashMap::new();
        for (row, text) in cells.texts.iter().enumerate().filter(|(row, _)| cells.cell(*row).icon.is_empty()) {
            let items = text.split(['\t', '\n']).flat_map(|item| [item].into_iter().chain(item.split(", ")));
            for item in [text.as_str()].into_iter().chain(items).filter(|item| item.len() <= question.text.len()) {
                let rows = rows_of.entry(item).or_default();
                if rows.last() != Some(&row) {
                    rows.push(row);
                }
            }
        }
        for (words, rows) in rows_of.into_iter().map(|(text, rows)| (words::split(text), rows)) {
            let is_near = |word: &String| {
                question
                    .words
                    .iter()
                    .any(|own| own.starts_with(&word[..word.floor_char_boundary(word.len().saturating_sub(1))]))
            };
            if !words.first().is_some_and(is_near) {
                continue;
            }
            let hits = found.entry(words).or_default();
            match hits.iter_mut().find(|hit| hit.column == column) {
                Some(hit) => hit.rows.extend(rows),
                None => hits.push(Hit { column, rows }),
            }
        }
    }
    found
}

/// Reads some words of the question, given the mentions that were found before.
type Finder<'a> = dyn Fn(&Span, &[Mention]) -> Option<(Span, Meaning)> + 'a;

impl Scene<'_> {
    pub fn is_noun(&self, stems: &[String]) -> bool {
        let is_called = |name: &[String]| words::holds(self.subject, name);
        let heads_titles = || {
            fields::title_column(&self.table.columns).is_some_and(|at| {
                words::stems(&self.table.columns[at].name) == stems
                    && !words::means("same.title", stems)
                    && !words::means("same.id", stems)
            })
        };
        is_called(stems)
            || words::means("record", stems)
            || words::synonyms(stems).any(|same| is_called(same))
            || heads_titles()
            || (stems == ["person"] && self.is_of_people())
    }

    pub fn is_of_people(&self) -> bool {
        let is_personal = |column: &crate::data::Column| words::means("personal", &words::stems(&column.name));
        self.subject.chunks(1).any(|stem| words::means("person", stem) && stem != ["by"])
            || self.table.columns.iter().any(is_personal)
    }

    /// The columns that the words name best.
    pub fn columns_for(&self, stems: &[String]) -> Option<(Vec<usize>, Fit)> {
        let columns = &self.table.columns;
        let fit = |at: usize| {
            let by_look = fields::looks_like(stems, at, columns).then_some(if words::means("same.title", stems) {
                Fit::Synonym
            } else {
                Fit::Look
            });
            // Taking the list's noun out of the words would account for it without a check.
            let subject = if stems.iter().any(|stem| self.subject.contains(stem)) { &[] } else { self.subject };
            let fit = fields::word_fit(stems, &columns[at], subject).filter(|fit| *fit > Fit::Box).max(by_look)?;
            (!columns[at].code.starts_with("<img>")).then_some((at, fit))
        };
        match fields::best((0..columns.len()).filter_map(fit), columns, Kind::Text) {
            Ok((at, fit)) => Some((vec![at], fit)),
            Err(fields::Miss::Ambiguous(tied)) => Some((tied, Fit::Head)),
            Err(fields::Miss::Absent) => None,
        }
    }

    /// The column of those who do what a verb says: "Approver" or "Approved by" in "who approved".
    fn doer(&self, question: &Question, span: &Span) -> Option<(Vec<usize>, Fit)> {
        let [verb] = &question.stems[span.clone()] else { return None };
        let is_asked = question.ends_with("who", span.start);
        if !is_asked && question.words.get(span.end).is_none_or(|next| next != "by") {
            return None;
        }
        let is_agent = |column: &crate::data::Column| match &words::stems(&column.name)[..] {
            [name] => name
                .strip_prefix(verb.trim_end_matches(['e', 'y']))
                .is_some_and(|rest| rest == "or" || (rest.len() <= 3 && rest.ends_with("er"))),
            _ => false,
        };
        let by_name = || self.table.columns.iter().position(is_agent).map(|at| (vec![at], Fit::Near));
        let passive = is_asked.then(|| self.columns_for(&[verb.clone(), "by".into()])).flatten();
        passive.filter(|(_, fit)| *fit >= Fit::Synonym).map(|(columns, _)| (columns, Fit::Near)).or_else(by_name)
    }

    /// The column of flags that a word such as "unpaid" denies.
    fn negated_flag(&self, stems: &[String]) -> Option<(Vec<usize>, Fit)> {
        let [word] = stems else { return None };
        let found = self.columns_for(&[word.strip_prefix("un")?.to_owned()]);
        found.filter(|(columns, fit)| *fit >= Fit::Near && self.table.reader(columns[0]).holds(Kind::Flag))
    }

    /// "With Dune in the title", "starting with B".
    fn part_of_text(&self, question: &Question, span: &Span) -> Option<(Span, Meaning)> {
        let cue = starts("begins.with", &question.words[span.clone()]).unwrap_or(0);
        let part = span.start + cue..span.end;
        if part.is_empty() || !part.clone().all(|at| question.is_name(at)) {
            return None;
        }
        let named = |at: usize| self.columns_for(question.stems.get(at..=at)?).map(|(columns, _)| columns[0]);
        let (column, end) = match &question.words[span.end..] {
            _ if cue > 0 => {
                let before = (0..span.start).rfind(|&at| !question.filler[at]);
                (before.and_then(named).or_else(|| fields::title_column(&self.table.columns))?, span.end)
            }
            [within, _, name, ..] if within == "in" && question.filler[span.end + 1] => {
                let is_text = words::means("same.title", &[words::stem(name)]);
                (named(span.end + 2).filter(|_| is_text)?, span.end + 3)
            }
            _ => return None,
        };
        let (start, texts) = (fold(question.written(&part)), &self.table.columns[column].texts);
        let fits = |row: &usize| match cue {
            0 => words::holds(&words::split(&texts[*row]), &question.words[part.clone()]),
            _ => fold(&texts[*row]).starts_with(&start),
        };
        let hits = vec![Hit { column, rows: (0..texts.len()).filter(fits).collect() }];
        Some((span.start..end, Meaning::Value { hits, whole: false }))
    }

    /// The rows whose title, or else whose other text, has all the words.
    fn containing(&self, question: &Question, span: &Span) -> Option<Meaning> {
        let wanted: Vec<&String> =
            span.clone().filter(|&at| !question.filler[at]).map(|at| &question.stems[at]).collect();
        let hit = |column: usize| {
            let has_all = |text: &String| {
                Some(words::stems(text)).is_some_and(|own| wanted.iter().all(|stem| own.contains(stem)))
            };
            let rows: Vec<usize> = self.table.columns[column]
                .texts
                .iter()
                .enumerate()
                .filter(|(_, text)| has_all(text))
                .map(|(row, _)| row)
                .collect();
            (!rows.is_empty()).then_some(Hit { column, rows })
        };
        let in_title = fields::title_column(&self.table.columns).and_then(hit);
        let hits: Vec<Hit> =
            in_title.map_or_else(|| (0..self.table.columns.len()).filter_map(hit).collect(), |hit| vec![hit]);
        (!hits.is_empty() && !question.filler[span.end - 1]).then_some(Meaning::Value { hits, whole: false })
    }

    /// The rows of the one person who has this first or last name.
    fn person(&self, word: &String) -> Option<Meaning> {
        let is_of_people = self.is_of_people();
        let title = fields::title_column(&self.table.columns);
        let hit = |(column, cells): (usize, &crate::data::Column)| {
            let is_theirs = |text: &&String| {
                Some(words::split(text))
                    .is_some_and(|own| own.len() <= 4 && [own.first(), own.last()].contains(&Some(word)))
            };
            let holds_people =
                words::means("person", &words::stems(&cells.name)) || (is_of_people && title == Some(column));
            let name = cells.texts.iter().find(is_theirs).filter(|_| holds_people)?;
            let rows = (0..cells.texts.len()).filter(|&row| cells.texts[row] == *name).collect();
            cells.texts.iter().filter(is_theirs).all(|other| other == name).then_some(Hit { column, rows })
        };
        let hits: Vec<Hit> = self.table.columns.iter().enumerate().filter_map(hit).collect();
        (!hits.is_empty()).then_some(Meaning::Value { hits, whole: false })
    }

    /// What a run of words means. Where it could mean several things, the order here settles it.
    fn meaning(&self, question: &Question, span: &Span, values: &HashMap<Vec<String>, Vec<Hit>>) -> Option<Meaning> {
        let (said, stems, last) = (&question.words[span.clone()], &question.stems[span.clone()], span.end - 1);
        let is_named = span.clone().any(|at| question.named[at]);
        let is_filler = span.clone().all(|at| question.filler[at]);
        let value = || {
            let singular = || [&said[..said.len() - 1], &[words::singular(&said[said.len() - 1])]].concat();
            let hits = values.get(said).or_else(|| values.get(&singular()).filter(|_| !question.quoted[last]));
            let is_state = words::is("light", said)
                && question.words.get(span.end).is_none_or(|next| !words::is_word("binds", next));
            hits.filter(|_| !is_filler || is_state).map(|hits| Meaning::Value { hits: hits.clone(), whole: true })
        };
        if let Some(literal) = literal(question, span).filter(|_| !question.quoted[last]) {
            return Some(Meaning::Literal(literal));
        }
        // "Open" is a state, though it has the stem of a column called "Opened".
        let is_state = (words::is("view.open", said) || words::is("view.closed", said))
            && !question.has("when")
            && !question.words.contains(&"did".into());
        let is_heading = self.table.columns.iter().any(|column| words::split(&column.name) == said);
        if is_state && !is_heading {
            return value();
        }
        if let Some(value) = value().filter(|_| is_named || is_state) {
            return Some(value);
        }
        if let Some((_, key)) = self.aliases.iter().find(|(own, _)| own == span) {
            return self.table.columns.iter().position(|column| column.key == *key).map(|at| Meaning::Column(vec![at]));
        }
        // "Value" is mostly a filler, but in "the value of" it may be a heading.
        let is_wanted = is_heading
            && span.start > 0
            && ["the", "which", "whose", "total", "highest", "lowest"]
                .contains(&question.words[span.start - 1].as_str());
        let column = (said.len() <= 5 && (!is_filler || is_wanted))
            .then(|| self.doer(question, span).or_else(|| self.columns_for(stems)))
            .flatten();
        // A near name may drop slight words, but a filler at its edge belongs to the sentence.
        let has_loose_edge =
            question.filler[span.start] || (said.len() > 1 && said[0] == "no") || question.filler[last];
        let column = column.filter(|(_, fit)| {
            !has_loose_edge || *fit == Fit::Same || (*fit == Fit::Synonym && words::synonyms(stems).next().is_some())
        });
        let operator = OPERATORS
            .iter()
            .flat_map(|prefix| words::groups(prefix))
            .find(|group| group.phrases.iter().any(|phrase| phrase == said));
        let operator = operator.map(|group| group.name).filter(|name| match *name {
            _ if is_named => false,
            "count" if said[0] == "number" => question.is_before_plural(span.end),
            // "No" also stands for "number".
            "not" if said == ["no"] => span.end < question.len() && !question.is_name(span.end),
            _ => column.as_ref().is_none_or(|(_, fit)| *fit < Fit::Synonym),
        });
        // "Published" is no noun, though it means what "posted" does and the list is of posts.
        let is_participle = words::is("making", said) && said[0].ends_with("ed");
        let is_noun = !has_loose_edge && !is_participle && said.len() <= 2 && self.is_noun(stems);
        match (operator, column) {
            (Some(name), _) => Some(Meaning::Operator(name)),
            // A list of comments may have a column called Comment too.
            _ if is_noun && question.ends_with("count", span.start) && words::holds(self.subject, stems) => {
                Some(Meaning::Noun)
            }
            (_, Some((columns, fit)))
                if fit >= Fit::Near && !(is_noun && fields::title_column(&self.table.columns) == Some(columns[0])) =>
            {
                Some(Meaning::Column(columns))
            }
            _ if is_noun && !question.quoted[last] => Some(Meaning::Noun),
            (_, Some((columns, Fit::Synonym))) => Some(Meaning::Column(columns)),
            (_, column) => value().or_else(|| {
                let (columns, _) = column.or_else(|| self.negated_flag(stems)).filter(|_| !is_named)?;
                Some(Meaning::Column(columns))
            }),
        }
    }

    /// The mentions in the order of the question, and which words they and the way here account for.
    pub fn mentions(&self, question: &Question, settled: &[bool]) -> (Vec<Mention>, Vec<bool>) {
        let values = index(question, self.table);
        let (mut mentions, mut taken) = (Vec::<Mention>::new(), settled.to_vec());
        let mut take = |taken: &mut Vec<bool>, find: &Finder| {
            for span in question.spans(taken) {
                if let Some((span, meaning)) =
                    (!taken[span.clone()].contains(&true)).then(|| find(&span, &mentions)).flatten()
                {
                    taken[span.clone()].fill(true);
                    mentions.push(Mention { span, meaning });
                }
            }
        };
        take(&mut taken, &|span, _| self.part_of_text(question, span));
        // "About dark mode" describes a record, whatever else those words might mean.
        take(&mut taken, &|span, _| {
            let cue = starts("about", &question.words[span.clone()])
                .filter(|cue| *cue < span.len() && !question.named[span.start])?;
            Some((span.clone(), self.containing(question, &(span.start + cue..span.end))?))
        });
        take(&mut taken, &|span, _| Some((span.clone(), self.meaning(question, span, &values)?)));
        take(&mut taken, &|span, mentions| {
            let is_noun = |mention: &Mention| {
                mention.span.start == span.end
                    && matches!(mention.meaning, Meaning::Noun)
                    && !question.is_plural(span.end)
            };
            let describes = mentions.iter().any(is_noun)
                && span.start > 0
                && question.words[span.start - 1] == "the"
                && !question.is_name(span.start);
            let meaning = match span.len() {
                _ if describes => self.containing(question, span),
                1 if question.named[span.start] => self.person(&question.words[span.start]).or_else(|| {
                    // "The Safari issue", "how many ThinkPads"
                    let is_topic = self.subject.chunks(1).any(|stem| words::means("topical", stem))
                        && mentions.iter().any(is_noun)
                        && question.words[..span.start].ends_with(&["the".into()]);
                    let is_kind =
                        is_topic || (question.ends_with("count", span.start) && question.is_plural(span.start));
                    self.containing(question, span).filter(|_| is_kind)
                }),
                _ => None,
            };
            Some((span.clone(), meaning?))
        });
        mentions.sort_by_key(|mention| mention.span.start);
        (mentions, taken)
    }
}
