//! Which list a caller means, and which of its columns each field is.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{
    Column, Document, Field, Kind, List,
    value::Reader,
    words::{self, holds, stems},
};
use crate::address::path_of;
use crate::text::clip;

/// How well a name fits a column. The best fit wins, and a tie is ambiguous.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The programmer's words for the box around the column have the name.
    Box,
    /// Its values look the part: they have a currency, an `@`, a link.
    Look,
    CodeSynonym,
    /// The heading ends in the name, as "Unit price" does in "price", or has the same root.
    Head,
    /// Each value has the name, as in "12 comments".
    Unit,
    /// The programmer's words for the column have the name.
    Code,
    Synonym,
    /// The same but for words such as "date", or a unit in brackets.
    Near,
    Same,
}

/// Why a field has no column.
#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    Absent,
    Ambiguous(Vec<usize>),
}

/// The words that carry a name's meaning. `subject` says what the list is of, so that "book title" is "title".
fn essence(name: &[String], subject: &[String]) -> Vec<String> {
    let own: Vec<String> = Some(name.iter().filter(|word| !subject.contains(word)).cloned().collect::<Vec<_>>())
        .filter(|own| !own.is_empty())
        .unwrap_or_else(|| name.to_vec());
    let kept: Vec<String> =
        own.iter().filter(|word| !words::means("slight", std::slice::from_ref(word))).cloned().collect();
    if kept.is_empty() { own } else { kept }
}

/// How well `wanted`, as stems, fits a heading or a label.
pub fn name_fit(wanted: &[String], heading: &str, subject: &[String]) -> Option<Fit> {
    let full = stems(heading);
    if full.is_empty() || wanted.is_empty() {
        return None;
    }
    let name = Some(stems(heading.split(['(', '[', '（']).next().unwrap_or_default()))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| full.clone());
    let (own, other) = (essence(wanted, subject), essence(&name, subject));
    // "Order date" and "order number" differ only in slight words, but each has one that the other lacks.
    let lacks = |a: &[String], b: &[String]| {
        a.iter().any(|word| {
            !b.contains(word)
                && word.len() > 3
                && !subject.contains(word)
                && words::means("slight", std::slice::from_ref(word))
        })
    };
    let is_time = |name: &[String]| name.iter().any(|word| ["date", "time", "year"].contains(&word.as_str()));
    let clash = lacks(wanted, &name) && lacks(&name, wanted) && !(is_time(wanted) && is_time(&name));
    let head = name.split(|word| word == "of" || word == "in" || word == "per").next().unwrap_or_default();
    // "Unit price" is no more the price than "Total price" is, but "Full name" is the name.
    let is_narrower = name.ends_with(wanted) && !words::means("same.name", wanted);
    if wanted.concat() == full.concat() {
        Some(Fit::Same)
    } else if own == other && !clash {
        Some(Fit::Near)
    } else if !is_narrower
        && words::synonyms(wanted).chain(words::synonyms(&own)).any(|same| *same == name || (*same == other && !clash))
    {
        Some(Fit::Synonym)
    } else {
        let is_head = head.ends_with(wanted) && !words::means("compound", head);
        let is_kin = own.iter().map(|word| words::root(word)).eq(other.iter().map(|word| words::root(word))) && !clash;
        (is_head || is_kin || holds(&full[name.len().min(full.len())..], wanted)).then_some(Fit::Head)
    }
}

/// The programmer's words without the tags.
fn code_words(code: &str) -> Vec<String> {
    code.split(' ').filter(|word| !word.starts_with('<')).flat_map(stems).collect()
}

/// How well `wanted` fits a column by any words that the page has for it.
pub fn word_fit(wanted: &[String], column: &Column, subject: &[String]) -> Option<Fit> {
    let own = essence(wanted, subject);
    let by_name = name_fit(wanted, &column.name, subject);
    // Under a heading, the programmer's words count only where they are plainly about this column.
    let is_named = !column.name.is_empty() && !column.part && column.code.contains("<t");
    let names_it = |class: &str| {
        let words = stems(class);
        words.ends_with(&own)
            && words[..words.len() - own.len()]
                .iter()
                .all(|word| ["field", "col", "column", "cell"].contains(&word.as_str()))
    };
    let code = code_words(&column.code);
    let has_unit = || {
        let is_counted = |text: &str| text.starts_with(|c: char| !c.is_alphabetic()) && stems(text).ends_with(&own);
        column.filled().next().is_some() && column.filled().take(20).all(|cell| is_counted(cell.text))
    };
    let by_code = match () {
        _ if is_named => column.code.split(' ').any(names_it).then_some(Fit::Code),
        _ if holds(&code, &own) => Some(Fit::Code),
        _ if words::synonyms(&own).any(|same| same.concat().len() > 3 && holds(&code, same)) => Some(Fit::CodeSynonym),
        _ => (column.name.is_empty() && holds(&code_words(&column.around), &own)).then_some(Fit::Box),
    };
    by_name.max(by_code).max(has_unit().then_some(Fit::Unit))
}

/// The column that names each record.
pub fn title_column(columns: &[Column]) -> Option<usize> {
    let score = |(at, column): (usize, &Column)| {
        let cells: Vec<_> =
            column.filled().filter(|cell| !cell.text.is_empty() && cell.icon.is_empty()).take(50).collect();
        if cells.is_empty() || cells.len() < column.texts.len().min(50) || column.code.starts_with("<img>") {
            return None;
        }
        let is_varied = cells.iter().map(|cell| cell.text).collect::<HashSet<_>>().len() * 5 >= cells.len() * 4;
        let is_wordy = cells.iter().all(|cell| cell.text.contains(char::is_alphabetic))
            && !Reader::new(column, "").holds(Kind::Date);
        let is_titled = words::means("same.title", &stems(&column.name));
        let is_coded = column.name.is_empty()
            && code_words(&column.code).iter().any(|word| ["titl", "name", "subject"].contains(&word.as_str()));
        let signs = [
            (is_titled && !column.part, 8),
            (column.code.contains("<h") && column.name.is_empty(), 5),
            (is_coded, 3),
            (is_varied, 4),
            (is_wordy, 4),
            // A link to an owner or a customer leads away from the record.
            (cells.iter().all(|cell| !cell.link.is_empty()) && !words::means("person", &stems(&column.name)), 2),
            (!column.part, 1),
        ];
        Some((signs.iter().filter(|(is_so, _)| *is_so).map(|(_, worth)| worth).sum::<u32>(), std::cmp::Reverse(at)))
    };
    columns.iter().enumerate().filter_map(score).max().map(|(_, at)| at.0)
}

/// The column whose links open each record. Other links lead to related records, to filters, or to actions.
pub fn link_column(columns: &[Column]) -> Option<usize> {
    let opens = |&at: &usize| {
        let Column { links, texts, .. } = &columns[at];
        let distinct: HashSet<&String> =
            links.iter().filter(|link| !link.is_empty() && !link.starts_with("mailto:")).collect();
        // A link that pauses or deletes its row's record changes it with a plain GET.
        let acts = |link: &&String| words::split(path_of(link)).iter().any(|word| words::is_word("changes", word));
        !distinct.is_empty() && distinct.len() * 10 >= texts.len() * 9 && !distinct.iter().take(5).all(acts)
    };
    let is_view = |&at: &usize| {
        columns[at].filled().next().is_some()
            && columns[at].filled().take(5).all(|cell| words::is("opens", &words::split(cell.text)))
    };
    let is_own = |&at: &usize| {
        let name = stems(&columns[at].name);
        name.is_empty() || ["same.title", "same.id"].iter().any(|group| words::means(group, &name))
    };
    let title = title_column(columns).filter(opens);
    let linked = || (0..columns.len()).filter(opens);
    // A column with no heading holds the row's own buttons. A link under "Customer" leads to another record.
    let has_actions =
        |&at: &usize| columns[at].name.is_empty() || words::means("row.actions", &stems(&columns[at].name));
    let is_table = columns.iter().filter(|column| !column.name.is_empty()).count() * 2 > columns.len();
    let is_first =
        |&at: &usize| columns[..at].iter().all(|column| column.name.is_empty() || column.filled().next().is_none());
    let actions = || linked().find(has_actions).filter(|_| is_table && !title.iter().any(is_first));
    title.filter(is_own).or_else(|| linked().find(is_view)).or_else(actions).or(title).or_else(|| linked().next())
}

/// Whether the column's values look like what `wanted` names.
pub fn looks_like(wanted: &[String], at: usize, columns: &[Column]) -> bool {
    let column = &columns[at];
    let all = |test: &dyn Fn(&str) -> bool| {
        column.filled().next().is_some() && column.filled().take(40).all(|cell| test(cell.text))
    };
    let is_unnamed = column.name.is_empty() || column.part;
    let means = |group| words::means(group, wanted);
    if means("same.link") {
        link_column(columns) == Some(at)
    } else if means("same.title") {
        column.name.is_empty() && title_column(columns) == Some(at)
    } else if means("same.size") {
        words::means("extent", &stems(&column.name))
    } else if means("same.author") {
        let is_user = |word: &String| word.starts_with("user") || word == "byline";
        let varies = column.texts.len() == 1 || column.texts.iter().any(|text| *text != column.texts[0]);
        column.name.is_empty() && varies && code_words(&column.code).iter().any(is_user)
    } else if means("same.image") {
        column.code.starts_with("<img>")
    } else if means("same.email") {
        all(&|text| text.contains('@') && text.contains('.') && !text.contains([' ', '\n']))
    } else if means("same.price") {
        let is_money = column.filled().any(|cell| cell.text.contains(['$', '€', '£', '¥', '￥', '₹', '円', '元']));
        is_unnamed && is_money && Reader::new(column, "").holds(Kind::Number)
    } else if means("same.description") {
        let length: usize = column.filled().map(|cell| cell.text.len()).sum();
        is_unnamed
            && column.code.contains("<p>")
            && length > column.texts.len() * 25
            && title_column(columns) != Some(at)
    } else {
        means("same.date") && Reader::new(column, "").holds(Kind::Date)
    }
}

/// The best of the fits. Columns that tie are one if they hold the same values.
pub fn best(fits: impl Iterator<Item = (usize, Fit)>, columns: &[Column], kind: Kind) -> Result<(usize, Fit), Miss> {
    // A struck-out value is an old one, and a piece of a cell ranks below the whole.
    let rank =
        |&(at, fit): &(usize, Fit)| (!columns[at].code.contains("<del>") || fit >= Fit::Near, fit, !columns[at].part);
    let fits: Vec<(usize, Fit)> = fits.collect();
    let top = fits.iter().map(rank).max().ok_or(Miss::Absent)?;
    let tied: Vec<usize> = fits.iter().filter(|fit| rank(fit) == top).map(|(at, _)| *at).collect();
    let values = |at: usize| if kind == Kind::Link { &columns[at].links } else { &columns[at].texts };
    match tied.iter().all(|&at| values(at) == values(tied[0])) {
        true => Ok((tied[0], top.1)),
        false => Err(Miss::Ambiguous(tied)),
    }
}

/// The column for a field, by words and looks alone.
pub fn column_for(field: &Field, list: &List, subject: &[String]) -> Result<(usize, Fit), Miss> {
    let (wanted, columns) = (stems(&field.name), &list.columns);
    let own = essence(&wanted, subject);
    let title = title_column(columns);
    let is_subject = own.iter().all(|word| subject.contains(word));
    let fit = |at: usize| {
        let column = &columns[at];
        let reader = Reader::new(column, &list.language);
        let is_picture = column.code.starts_with("<img>") && !words::means("same.image", &own);
        let is_record = is_subject && title == Some(at) && matches!(field.kind, Kind::Text | Kind::Link);
        let by_look = (looks_like(&own, at, columns) || is_record).then_some(Fit::Look);
        let fit = match word_fit(&wanted, column, subject) {
            // In a card, many things have "title", "name" or "link" among their classes.
            fit if by_look.is_some()
                && column.name.is_empty()
                && (words::means("same.title", &own) || words::means("same.link", &own)) =>
            {
                fit.max(Some(Fit::Synonym))
            }
            Some(fit) if fit < Fit::Synonym && is_subject && !is_record => None,
            fit => fit.max(by_look),
        }?;
        let is_fitting =
            (reader.holds(field.kind) && !is_picture) || (fit >= Fit::Near && !column.part && field.kind != Kind::Link);
        is_fitting.then_some((at, fit))
    };
    best((0..columns.len()).filter_map(fit), columns, field.kind)
}

/// What the page calls the list, as stems: its caption and heading, and for the main list the page's own names.
pub fn subject_of(list: &List, document: &Document) -> Vec<String> {
    let path = list.place.split(['?', '#']).next().unwrap_or_default();
    let is_name = |part: &&str| part.contains(char::is_alphabetic) && !["list", "index", "all"].contains(part);
    let last = path.split('/').skip(3).filter(is_name).last().unwrap_or_default();
    let title = document.title.split(" - ").next().and_then(|title| title.split(['|', '·', '–', '—', '‹']).next());
    let top = document.sections.iter().find(|section| section.level == 1 && !section.aside);
    let of_page = [last, title.unwrap_or_default(), top.map_or("", |top| &top.heading)];
    let of_page = of_page.into_iter().filter(|_| document.main_list().is_some_and(|main| main.shape == list.shape));
    let named = [&list.name, document.heading_of(list)].into_iter().chain(of_page).flat_map(stems);
    // A list of lamps may have the class "products".
    let coded = list.code.split(' ').filter(|class| words::singular(class) != *class && !class.contains(['-', '_']));
    named.chain(coded.flat_map(stems)).filter(|word| !words::means("slight", std::slice::from_ref(word))).collect()
}

const MOST_HEADINGS: usize = 8;

/// Whether a short list is only the headings of one whose rows have not come yet. Then a field's name is a value.
pub fn is_headings(list: &List, wanted: &[Field]) -> bool {
    let is_name = |text: &String| wanted.iter().any(|field| words::split(&field.name) == words::split(text));
    !list.table
        && list.rows.len() <= MOST_HEADINGS
        && list.columns.iter().any(|it| it.texts.first().is_some_and(is_name))
}

/// The list that has the most of the fields, unless it is slight beside another. With no fields, the main list.
pub fn choose_list<'a>(document: &'a Document, fields: &[Field]) -> Option<&'a List> {
    let score = |list: &List| {
        let subject = subject_of(list, document);
        let worth = |field| match column_for(field, list, &subject) {
            Ok((_, fit)) if fit >= Fit::Synonym => 8.0,
            Ok(_) | Err(Miss::Ambiguous(_)) => 5.0,
            Err(Miss::Absent) => 1.0,
        };
        list.weight() * fields.iter().map(worth).product::<f64>()
    };
    let scored = document
        .lists
        .iter()
        .filter(|list| !list.aside || list.table || list.columns.len() > 2)
        .map(|list| (score(list), list));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, list)| list)
}

/// The list's columns as fields under their own names, each with its column.
pub fn own_fields(list: &List) -> Vec<(Field, usize)> {
    let title = title_column(&list.columns);
    let mut fields: Vec<(Field, usize)> = Vec::new();
    let mut add = |name: String, kind, at| {
        let names = (1..).map(|nth| if nth == 1 { name.clone() } else { format!("{name} {nth}") });
        let name =
            names.into_iter().find(|name| fields.iter().all(|(field, _)| field.name != *name)).unwrap_or_default();
        fields.push((Field { name, kind }, at));
    };
    for (at, column) in list.columns.iter().enumerate() {
        let is_flag = !column.icons.is_empty() && Reader::new(column, "").holds(Kind::Flag);
        if column.name.is_empty() && column.filled().all(|cell| !cell.icon.is_empty()) {
            continue;
        }
        let name = if title == Some(at) && column.name.is_empty() { "title".into() } else { label_of(column) };
        add(name, if is_flag { Kind::Flag } else { Kind::Text }, at);
    }
    if let Some(at) = link_column(&list.columns).filter(|_| !list.table) {
        add("link".into(), Kind::Link, at);
    }
    fields.retain(|(_, at)| !list.columns[*at].part || is_remark(&list.columns, *at));
    fields
}

/// Whether a piece of a cell has text that its whole column does not.
fn is_remark(columns: &[Column], piece: usize) -> bool {
    let whole = columns[..piece].iter().rfind(|column| !column.part);
    whole
        .is_none_or(|whole| whole.texts.iter().zip(&columns[piece].texts).any(|(all, own)| !all.contains(own.as_str())))
}

/// A column's heading, or else the programmer's first word for it.
pub fn label_of(column: &Column) -> String {
    let is_plain =
        |word: &&str| word.len() > 2 && word.chars().all(|c| c.is_ascii_alphabetic() || c == '-' || c == '_');
    let coded = || column.code.split(' ').find(is_plain).unwrap_or("text").to_owned();
    if column.name.is_empty() { coded() } else { column.name.clone() }
}

/// A column as a person or a model is told of it.
pub fn describe(column: &Column) -> String {
    let sample =
        column.filled().find(|cell| !cell.text.is_empty()).map(|cell| format!(" (\"{}\")", clip(&cell.shown(), 30)));
    clip(&label_of(column), 40) + &sample.unwrap_or_default()
}

/// The state and the questions with which a model maps all the fields at once.
pub fn questions(fields: &[&Field], list: &List, title: &str, most_options: usize) -> (Value, Value) {
    let option = |(at, column): (usize, &Column)| {
        let samples: Vec<String> = column.filled().take(3).map(|cell| clip(&cell.shown(), 60)).collect();
        let link = if column.links.is_empty() { "" } else { " · links" };
        (format!("c{at}"), Value::from(format!("{} · {}{link}", label_of(column), samples.join(" | "))))
    };
    let mut options: Map<String, Value> = list.columns.iter().enumerate().take(most_options - 1).map(option).collect();
    options.insert("none".into(), Value::Null);
    let question = |field: &&Field| {
        let instructions = format!(
            "Each option is a column of `list`, with its first values. Which one holds the {} \"{}\" of each record?",
            field.kind.word(),
            field.name
        );
        (
            format!("column_for_{}", field.name),
            json!({ "type": "choice", "instructions": instructions, "criteria": options }),
        )
    };
    let state = json!({ "page": { "url": list.place, "title": title }, "list": { "name": list.name, "rows": list.rows.len() } });
    (state, fields.iter().map(question).collect::<Map<_, _>>().into())
}

/// The position that a model's answer names with `prefix`, if the model is sure enough of it.
pub fn chosen(answer: &Value, prefix: char, count: usize) -> Option<usize> {
    let is_sure = answer["confidence"].as_f64().is_some_and(|confidence| (0.5..=1.0).contains(&confidence));
    answer["choice"].as_str()?.strip_prefix(prefix)?.parse().ok().filter(|&at| is_sure && at < count)
}
