//! A whole document as structure: its lists, its labelled values and its text. Every string is untrusted data.
//!
//! In the text of a cell, a tab parts the items of a set and a line break parts blocks.

use serde::{Deserialize, Serialize};

use super::words;
use crate::screen::Screen;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Document {
    /// As the page declares it, such as `de` or `en-US`.
    pub language: String,
    pub title: String,
    pub lists: Vec<List>,
    pub pairs: Vec<Pair>,
    pub sections: Vec<Section>,
    /// Part of it was too large to read.
    pub cut: bool,
}

/// A table, or cards of one kind.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct List {
    /// The index of the element whose scrolling goes through the list.
    pub handle: Option<u32>,
    /// The same on each page of one list.
    pub shape: String,
    /// It has a header that names its columns.
    pub table: bool,
    /// Its caption or label.
    pub name: String,
    /// The programmer's words for it.
    pub code: String,
    pub language: String,
    /// It is in navigation, a banner, a footer or a side bar.
    pub aside: bool,
    /// A position in `Document::sections`.
    pub section: usize,
    pub place: String,
    /// How the paths of all its rows start.
    pub path: String,
    /// The rest of each row's path.
    pub rows: Vec<String>,
    /// In a list that draws only the rows in view, how far down each stands.
    pub marks: Vec<i32>,
    pub columns: Vec<Column>,
    pub paging: Paging,
    /// It has more rows than were read.
    pub cut: bool,
}

/// `texts` has an entry for each row. The other arrays have too, or are empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Column {
    /// The same on each page of one list.
    pub key: String,
    /// Its heading, or the label that its values have in each card.
    pub name: String,
    /// The programmer's words for it, with its tags written as `<h2>`.
    pub code: String,
    /// The same for the box that it shares with other values.
    pub around: String,
    /// It is a piece of the column before, or it tells which group a row is in.
    pub part: bool,
    pub texts: Vec<String>,
    pub links: Vec<String>,
    /// Values as the page gives them to programs: a `datetime`, an image's address.
    pub exacts: Vec<String>,
    /// The programmer's words for icons that stand in place of text.
    pub icons: Vec<String>,
}

/// How a list goes on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Paging {
    /// The index of the control that brings more rows. The screen may not list it yet.
    pub next: Option<u32>,
    pub next_label: String,
    /// That control adds to the rows, and does not replace them.
    pub appends: bool,
    /// The pager says that this is the last page.
    pub last: bool,
    /// The pager says that pages come after this one.
    pub later: bool,
    pub earlier: bool,
    /// How many rows the page says there are in all.
    pub total: Option<u32>,
    /// It keeps room for rows that it has not drawn, before those that it has.
    pub above: bool,
    pub below: bool,
}

/// A label and its value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Pair {
    pub label: String,
    pub text: String,
    pub link: String,
    pub exact: String,
    pub icon: String,
    /// The markup or a colon makes it a label, and not only its look.
    pub declared: bool,
    pub place: String,
    pub path: String,
}

/// A heading and the text under it, without its lists.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Section {
    pub heading: String,
    /// From 1 to 6, or 0 for what comes before any heading.
    pub level: u32,
    pub aside: bool,
    pub place: String,
    pub passages: Vec<Passage>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Passage {
    pub text: String,
    pub path: String,
    pub aside: bool,
}

/// A section as plain text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    pub heading: String,
    pub text: String,
}

/// One value of a list, or of a pair.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub link: &'a str,
    pub exact: &'a str,
    pub icon: &'a str,
}

impl Cell<'_> {
    /// The text on one line.
    pub fn shown(&self) -> String {
        self.text.replace('\t', ", ").replace('\n', " ")
    }

    /// Whether it shows nothing, or a mark that stands for nothing.
    pub fn is_missing(&self) -> bool {
        self.icon.is_empty() && matches!(self.text, "" | "-" | "–" | "—" | "--" | "NULL" | "N/A" | "n/a")
    }
}

impl Pair {
    pub(crate) fn cell(&self) -> Cell<'_> {
        Cell { text: &self.text, link: &self.link, exact: &self.exact, icon: &self.icon }
    }
}

impl Column {
    pub(crate) fn cell(&self, row: usize) -> Cell<'_> {
        fn at(values: &[String], row: usize) -> &str {
            values.get(row).map_or("", String::as_str)
        }
        Cell {
            text: at(&self.texts, row),
            link: at(&self.links, row),
            exact: at(&self.exacts, row),
            icon: at(&self.icons, row),
        }
    }

    /// The cells that hold something.
    pub(crate) fn filled(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.texts.len()).map(|row| self.cell(row)).filter(|cell| !cell.is_missing())
    }

    /// Adds the cell as row number `row`, after blanks for any rows that the column lacks.
    pub(crate) fn put(&mut self, row: usize, cell: Cell) {
        self.texts.resize(row, String::new());
        self.texts.push(cell.text.to_owned());
        for (values, value) in
            [(&mut self.links, cell.link), (&mut self.exacts, cell.exact), (&mut self.icons, cell.icon)]
        {
            if !value.is_empty() {
                values.resize(row, String::new());
                values.push(value.to_owned());
            }
        }
    }

    /// The column without its rows.
    pub(crate) fn heading(&self) -> Self {
        let Self { key, name, code, around, part, .. } = self;
        Self {
            key: key.clone(),
            name: name.clone(),
            code: code.clone(),
            around: around.clone(),
            part: *part,
            ..Self::default()
        }
    }
}

impl List {
    /// How much it looks like what the page is about.
    pub(crate) fn weight(&self) -> f64 {
        let own = || self.columns.iter().filter(|column| !column.part);
        let text: usize = own().flat_map(|column| &column.texts).take(5_000).map(|text| text.len().min(80)).sum();
        let form = match (self.table, own().count()) {
            (true, _) => 3.0,
            (_, 0 | 1) => 0.4,
            _ => 1.0,
        };
        let rows = if self.table { 1.0 } else { self.rows.len().min(4) as f64 / 4.0 };
        let paged = if self.paging.next.is_some() || self.paging.last { 2.0 } else { 1.0 };
        (text as f64 + 30.0) * form * rows * paged * if self.aside { 0.02 } else { 1.0 }
    }

    /// The labels and the values, if it is one record's under headings such as "Field" and "Value".
    pub(crate) fn properties(&self) -> Option<(&Column, &Column)> {
        let [labels, values] = self.columns.iter().filter(|column| !column.part).collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_so = words::means("property", &words::stems(&labels.name))
            && words::means("property.value", &words::stems(&values.name));
        is_so.then_some((labels, values))
    }

    /// A cell often holds a value and a remark on it: a name above an address, a link beside its id. The column's
    /// heading names the value, so the column is narrowed to that. The remark stays as a column of its own.
    fn narrow_columns(&mut self) {
        let mut at = 0;
        while let Some((whole, rest)) = self.columns[at..].split_first_mut() {
            let pieces = &rest[..rest.iter().take_while(|column| column.part).count()];
            let is_mark = |piece: &Column| piece.filled().all(|cell| cell.link.is_empty() && cell.text.len() <= 3);
            let first = pieces.iter().position(|piece| piece.icons.is_empty() && !is_mark(piece));
            if let Some(first) = first.filter(|&first| is_main_piece(whole, &pieces[first], &pieces[first + 1..])) {
                let piece = self.columns.remove(at + 1 + first);
                let whole = &mut self.columns[at];
                (whole.texts, whole.links, whole.exacts) = (piece.texts, piece.links, piece.exacts);
            }
            at += 1;
        }
    }

    fn append(&mut self, other: List) {
        let before = self.rows.len();
        let start = std::mem::take(&mut self.path);
        self.rows.iter_mut().for_each(|row| row.insert_str(0, &start));
        self.rows.extend(other.rows.iter().map(|row| format!("{}{row}", other.path)));
        for column in &other.columns {
            let at = self.columns.iter().position(|own| own.key == column.key).unwrap_or_else(|| {
                self.columns.push(column.heading());
                self.columns.len() - 1
            });
            (0..other.rows.len()).for_each(|row| self.columns[at].put(before + row, column.cell(row)));
        }
        self.columns.iter_mut().for_each(|column| column.texts.resize(self.rows.len(), String::new()));
        if self.paging.next.is_none() && !self.paging.last {
            self.paging = other.paging;
        }
        (self.handle, self.cut) = (other.handle, self.cut || other.cut);
        self.marks.clear();
    }
}

fn is_main_piece(whole: &Column, piece: &Column, later: &[Column]) -> bool {
    let is_always_there = piece.filled().count() == whole.filled().count() && piece.name == whole.name;
    let is_one_link = piece.filled().all(|cell| !cell.link.is_empty() && !cell.text.contains('\t'));
    let are_remarks = later.iter().all(|other| other.filled().all(|cell| cell.link.is_empty() && cell.text.len() < 40));
    let starts_line = |(all, own): (&String, &String)| all.lines().any(|line| line == own) || all.is_empty();
    let is_own_line =
        whole.texts.iter().zip(&piece.texts).all(starts_line) && later.iter().all(|other| other.code != piece.code);
    is_always_there && ((is_one_link && are_remarks) || is_own_line)
}

impl Document {
    /// The document that the driver read with the screen. If it read none, as in an app, the screen's text is used.
    pub fn take_from(screen: &mut Screen) -> Self {
        let mut document = screen.document.take().map_or_else(|| super::flat::read(screen), |document| *document);
        document.title.clone_from(&screen.title);
        document.lists.iter_mut().for_each(List::narrow_columns);
        for list in &document.lists {
            let Some((labels, values)) = list.properties() else { continue };
            let pair = |(row, path): (usize, &String)| {
                let Cell { text, link, exact, icon } = values.cell(row);
                Pair {
                    label: labels.cell(row).shown(),
                    text: text.into(),
                    link: link.into(),
                    exact: exact.into(),
                    icon: icon.into(),
                    declared: true,
                    place: list.place.clone(),
                    path: format!("{}{path}", list.path),
                }
            };
            document.pairs.extend(list.rows.iter().enumerate().map(pair));
        }
        document
    }

    /// The list that the page is about, if it has one. A few buttons or links in a row are none.
    pub(crate) fn main_list(&self) -> Option<&List> {
        let is_of_records = |list: &&List| {
            let text: usize =
                list.columns.iter().flat_map(|column| column.texts.iter().take(10)).map(String::len).sum();
            let is_plain_list =
                list.shape.rsplit('>').next().is_some_and(|item| item.starts_with("li.")) && list.rows.len() > 2;
            list.table || is_plain_list || (list.columns.len() > 1 && text >= list.rows.len().min(10) * 10)
        };
        self.lists
            .iter()
            .filter(|list| !list.aside)
            .filter(is_of_records)
            .max_by(|a, b| a.weight().total_cmp(&b.weight()))
    }

    /// Takes a remark such as "250 rows" for the length of the main list, so that a missed page is noticed.
    pub(crate) fn note_stated_total(&mut self) {
        let Some(main) = self.main_list().filter(|list| list.paging.total.is_none()) else { return };
        let subject = super::fields::subject_of(main, self);
        let texts = self.sections.iter().flat_map(|section| {
            [&section.heading]
                .into_iter()
                .chain(section.passages.iter().filter(|passage| !passage.aside).map(|passage| &passage.text))
        });
        let counted = |pair: &[String]| {
            let stem = [words::stem(&pair[1])];
            let is_noun = pair[1] != stem[0] && (words::means("record", &stem) || subject.contains(&stem[0]));
            pair[0].replace([',', '.'], "").parse::<u32>().ok().filter(|_| is_noun)
        };
        let stated = |text: &String| {
            let said = words::split(text);
            let is_about_part =
                said.iter().any(|word| ["per", "of", "last", "first", "show", "top", "next"].contains(&word.as_str()));
            let mut ends = said.windows(2).take(1).chain(said.windows(2).last());
            ends.find_map(counted).filter(|_| !is_about_part)
        };
        let mut totals = texts.filter(|text| text.len() < 60).filter_map(stated);
        let total =
            totals.next().filter(|first| totals.all(|other| other == *first) && *first as usize > main.rows.len());
        let shape = main.shape.clone();
        self.lists.iter_mut().filter(|list| list.shape == shape).for_each(|list| list.paging.total = total);
    }

    /// Makes one list of those that differ only in the heading above them, as messages grouped by day do.
    pub(crate) fn join_alike(&mut self) {
        let mut joined: Vec<List> = Vec::new();
        let is_alike = |a: &List, b: &List| a.shape == b.shape && a.place == b.place && a.aside == b.aside;
        let lists = std::mem::take(&mut self.lists);
        let several: Vec<bool> =
            lists.iter().map(|list| lists.iter().filter(|other| is_alike(list, other)).nth(1).is_some()).collect();
        for (mut list, several) in lists.into_iter().zip(several) {
            if several {
                let group = if list.name.is_empty() {
                    self.heading_of(&list).to_owned()
                } else {
                    std::mem::take(&mut list.name)
                };
                let texts = vec![group; list.rows.len()];
                list.columns.push(Column {
                    key: "group".into(),
                    code: "group section".into(),
                    part: true,
                    texts,
                    ..Column::default()
                });
            }
            match joined.iter_mut().find(|earlier| is_alike(earlier, &list)) {
                Some(earlier) => earlier.append(list),
                None => joined.push(list),
            }
        }
        self.lists = joined;
    }

    pub(crate) fn heading_of(&self, list: &List) -> &str {
        self.sections.get(list.section).map_or("", |section| &section.heading)
    }

    /// The whole document as text by section. A list is a line for each row, with tabs between its cells.
    pub fn outline(&self) -> Vec<Part> {
        let part = |(at, section): (usize, &Section)| {
            let mut lines: Vec<String> = section.passages.iter().map(|passage| passage.text.clone()).collect();
            // The text of other lists is among the passages.
            let is_apart = |list: &&List| list.table || (list.columns.len() > 1 && list.rows.len() > 2);
            for list in self.lists.iter().filter(|list| list.section == at).filter(is_apart) {
                let line =
                    |cell: &dyn Fn(&Column) -> String| list.columns.iter().map(cell).collect::<Vec<_>>().join("\t");
                lines.extend(
                    list.columns
                        .iter()
                        .any(|column| !column.name.is_empty())
                        .then(|| line(&|column| column.name.clone())),
                );
                lines.extend((0..list.rows.len()).map(|row| line(&|column| column.cell(row).shown())));
            }
            Part { heading: section.heading.clone(), text: lines.join("\n") }
        };
        self.sections
            .iter()
            .enumerate()
            .map(part)
            .filter(|part| !part.heading.is_empty() || !part.text.is_empty())
            .collect()
    }

    /// Every text that a page can write, so that secrets can be hidden in it.
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = Vec::new();
        for List { shape, name, code, place, columns, paging, .. } in &mut self.lists {
            texts.extend([shape, name, code, place, &mut paging.next_label]);
            for column in columns {
                texts.extend([&mut column.key, &mut column.name, &mut column.code, &mut column.around]);
                texts.extend(
                    [&mut column.texts, &mut column.links, &mut column.exacts, &mut column.icons].into_iter().flatten(),
                );
            }
        }
        for Pair { label, text, link, exact, icon, place, .. } in &mut self.pairs {
            texts.extend([label, text, link, exact, icon, place]);
        }
        for Section { heading, place, passages, .. } in &mut self.sections {
            texts.extend([heading, place].into_iter().chain(passages.iter_mut().map(|passage| &mut passage.text)));
        }
        texts
    }
}
