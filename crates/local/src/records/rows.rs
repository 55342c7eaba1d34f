//! The rows of a screen's lists, and which of them is a given record.

use std::{cell::OnceCell, collections::BTreeSet};

use jev_cu_core::{role::Role, screen::Ability, text::fold};

use super::{intent::Record, name::Name};
use crate::{
    language::{Shape, Text, Word},
    view::{Control, View},
};

/// The controls of one table row, list item or card.
#[derive(Clone)]
pub struct Row<'a> {
    pub members: Vec<&'a Control<'a>>,
    cells: OnceCell<Vec<Cell>>,
}

#[derive(Clone)]
pub struct Cell {
    pub heading: Text,
    /// Its first line.
    pub text: Text,
    pub rest: String,
}

/// How a row bears a record's name, from the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// As part of a longer text, or where the cells cannot be seen.
    Partly,
    /// As a whole cell, which may refer to another record.
    Cell,
    /// As its first text or link.
    Title,
}

fn tokens(text: &Text) -> impl Iterator<Item = &str> {
    text.words.iter().filter(|word| !word.is_mark()).map(|word| word.text.as_str())
}

pub fn of<'a>(view: &'a View<'a>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    let may_be_listed = |it: &&Control| !it.el.states.heading && (!it.el.states.navigation || it.has_row());
    for control in view.controls.iter().filter(may_be_listed) {
        match rows.last_mut() {
            Some(row)
                if share_a_row(row.members[0], control)
                    || came_up_in(row, control)
                    || are_one_line(row.members[0], control) =>
            {
                row.members.push(control)
            }
            _ if control.has_row() || is_item(control) || control.el.table_row.is_some() || is_bare_field(control) => {
                rows.push(Row { members: vec![control], cells: OnceCell::new() })
            }
            _ => {}
        }
    }
    rows.retain(|row| !is_bare_field(row.members[0]) || row.members[1..].iter().any(|it| is_bare_field(it)));
    // A table's headings are no record.
    rows.retain(|row| row.members.iter().all(|control| control.el.role != Role::Columnheader));
    rows
}

fn is_item(control: &Control) -> bool {
    (control.is_standing
        || matches!(
            control.el.role,
            Role::Link | Role::Row | Role::Listitem | Role::Treeitem | Role::Item | Role::Cell
        ))
        && control.el.can(Ability::Click)
}

/// A field with no label and no text beside it, as in a form whose rows are drawn without a table.
fn is_bare_field(control: &Control) -> bool {
    let holds_value = control.is_field() || control.el.can(Ability::Select);
    holds_value
        && control.el.label.is_empty()
        && !control.has_row()
        && control.el.table_row.is_none()
        && control.el.form.is_some()
}

fn are_one_line(a: &Control, b: &Control) -> bool {
    is_bare_field(a) && !b.has_row() && a.is_level_with(b)
}

/// An action that appears under the pointer stands in the cell of the control before it.
fn came_up_in(row: &Row, control: &Control) -> bool {
    let column = &control.el.context.column;
    control.fresh
        && control.el.table_row.is_none()
        && !row.members[0].fresh
        && !column.is_empty()
        && row.members.last().is_some_and(|last| last.el.context.column == *column)
}

/// A control's row text leaves out its own label, so two in one row each hold the rest of the other's.
fn share_a_row(a: &Control, b: &Control) -> bool {
    if a.el.table_row.is_some() || b.el.table_row.is_some() {
        return (a.el.table_row, &a.el.frame) == (b.el.table_row, &b.el.frame);
    }
    // A row's only text may be its link, which then has no row of its own.
    let is_all_of = |link: &Control, other: &Control| {
        link.el.role == Role::Link && !link.has_row() && link.el.label == other.el.context.row
    };
    if (is_all_of(a, b) || is_all_of(b, a)) && (a.has_row() || b.has_row()) {
        return true;
    }
    if !b.has_row() {
        return false;
    }
    let lacking = |one: &Control, other: &Control| {
        let theirs: BTreeSet<&str> = tokens(other.row()).chain(tokens(&other.name)).collect();
        tokens(one.row()).filter(|token| !theirs.contains(token)).count()
    };
    if !a.has_row() {
        return matches!(a.el.role, Role::Row | Role::Listitem | Role::Item) && lacking(b, a) == 0;
    }
    let is_level = a.is_level_with(b);
    // Rows of icons have no words to compare.
    if tokens(b.row()).next().is_none() && is_item(a) && is_item(b) {
        return false;
    }
    // Two files may have the same size and date, and then only their own names differ.
    let is_named_in =
        |one: &Control, other: &Control| tokens(&one.name).any(|own| tokens(other.row()).any(|it| it == own));
    let is_apart = a.el.rect.is_some() && !is_level && a.el.context.row == b.el.context.row;
    if is_apart && (a.el.role == Role::Item || b.el.role == Role::Item) && !is_named_in(a, b) && !is_named_in(b, a) {
        return false;
    }
    let is_repeat = a.el.role == b.el.role && a.el.label == b.el.label && !a.el.label.is_empty();
    !is_repeat && (lacking(a, b) + lacking(b, a) == 0 || is_level && lacking(b, a) * 2 <= tokens(b.row()).count())
}

impl<'a> Row<'a> {
    /// Empty unless it is a row of a table with headings.
    pub fn cells(&self) -> &[Cell] {
        self.cells.get_or_init(|| {
            let cell = |line: &str| {
                let mut parts = line.splitn(3, '\t');
                let (heading, text) = (Text::new(parts.next()?), Text::new(parts.next()?));
                Some(Cell { heading, text, rest: parts.collect() })
            };
            self.members[0].el.hints.cells.lines().filter_map(cell).collect()
        })
    }

    /// Whether the control stands in one of the first columns. A link in a later one leads to some other record.
    pub fn has_early(&self, control: &Control) -> bool {
        self.cells().iter().skip(3).all(|cell| cell.heading.source != control.el.context.column)
    }

    /// The box that marks the row for an action on several rows.
    pub fn tick_box(&self) -> Option<&'a Control<'a>> {
        let is_whole_row = |it: &&&Control| matches!(it.el.role, Role::Row | Role::Cell);
        let is_box = |it: &&Control| it.el.role == Role::Checkbox && it.el.can(Ability::Click);
        let first = self.members.iter().find(|it| !is_whole_row(it)).copied();
        // At a row's end, a box that holds a value would have a heading, as the other cells do.
        let has_heading = |it: &Control| !it.el.context.column.is_empty();
        let is_unheaded = |it: &&Control| {
            it.el.table_row.is_some() && !has_heading(it) && self.members.iter().any(|it| has_heading(it))
        };
        first.filter(is_box).or_else(|| self.members.last().copied().filter(is_box).filter(is_unheaded))
    }

    /// The control that bears the row's own name.
    pub fn title(&self) -> Option<&'a Control<'a>> {
        let is_wordy =
            |control: &Control| control.name.words.iter().any(|word| word.shape != Shape::Number && !word.is_mark());
        let is_action = |control: &Control| {
            control.el.states.icon
                || control.name.words.len() <= 2 && control.name.words.iter().all(|word| word.verb().is_some())
        };
        let mut titles = self.members.iter().copied().filter(|it| is_item(it) && is_wordy(it) && !is_action(it));
        let first = titles.next()?;
        // A row that can be dragged is a control too, and its label is all of its text.
        let leads = |link: &&Control| {
            first.el.role == Role::Row && link.el.role == Role::Link && first.el.label.starts_with(&link.el.label)
        };
        titles.next().filter(leads).or(Some(first))
    }

    /// The link or item that bears the record's name.
    pub fn link_named(&self, record: &Record) -> Option<&'a Control<'a>> {
        let items = || self.members.iter().copied().filter(|control| is_item(control));
        items().find(|control| is_called(&record.name, control)).or_else(|| {
            // An item around a link has the link's words too, and a click beside them may only select it.
            let wraps_link = |item: &Control| {
                item.el.role == Role::Item
                    && items().any(|it| {
                        it.el.role == Role::Link
                            && item.el.label.starts_with(it.el.label.trim_end_matches('…'))
                            && record.name.fit(&it.name).is_full()
                    })
            };
            items()
                .filter(|control| (control.el.role != Role::Row || self.members.len() == 1) && !wraps_link(control))
                .find(|control| {
                    let is_title = self.title().is_some_and(|title| std::ptr::eq(title, *control));
                    record.name.fit(&control.name).is_full()
                        && !control.el.states.icon
                        && (!control.el.label.contains('@') || record.name.text.contains('@'))
                        && (!control.is_command() || is_title && control.name.words.len() > 2)
                })
        })
    }

    pub fn naming(&self, record: &Record, view: &View) -> Option<Naming> {
        let name = &record.name;
        let first = self.members[0];
        // A row's only link may stand in a later column, and lead to another record.
        let is_title = |control: &Control| {
            self.title().is_none_or(|title| std::ptr::eq(title, control))
                && (control.el.context.column.is_empty() || std::ptr::eq(first, control) || self.begins_with(name))
        };
        let is_part = |part: &str| name.equals(&Text::new(part));
        if self
            .title()
            .and_then(|it| numbered(&it.el.label))
            .is_some_and(|(number, title)| is_part(number) || is_part(title))
        {
            return Some(Naming::Title);
        }
        if let Some(naming) = self.in_own_cells(name) {
            return Some(naming);
        }
        // "Reports (8 slots) Nightly loads"
        let is_before_remark =
            first.el.context.row.split_once(" (").is_some_and(|(lead, _)| name.equals(&Text::new(lead)));
        if (name.equals(first.row()) || is_before_remark) && self.title().is_none() {
            return Some(Naming::Title);
        }
        let shows = |control: &&&Control| !control.el.value.is_empty() && name.equals(&Text::new(&control.el.value));
        if self.members.iter().find(shows).is_some_and(|control| !control.is_search()) {
            return Some(Naming::Cell);
        }
        let is_numbered = |text: &Text| text.words.windows(2).any(|two| two[0].text == "#" && two[1].text == name.text);
        // "Version 2"
        let is_counted = |link: &Control| {
            let is_it = |number: &Word| number.shape == Shape::Number && !number.glued && number.text == name.text;
            matches!(&link.name.words[..], [_, number] if is_it(number))
        };
        if is_numbered(first.row())
            || is_numbered(&first.name)
            || self.title().is_some_and(|it| it.el.role == Role::Link && is_counted(it))
        {
            return Some(Naming::Title);
        }
        let link = self.members.iter().find(|control| is_item(control) && is_called(name, control));
        // A row that is no table's may have been cut in two, just after the link with its name.
        let before = view.controls[..first.order].last().filter(|_| first.el.table_row.is_none() && link.is_none());
        if before.is_some_and(|it| it.el.role == Role::Link && is_called(name, it) && first.el.role == Role::Link) {
            return None;
        }
        let is_mentioned = link.is_some() || name.stands_in(first.row()) || name.stands_in(&first.name);
        if is_mentioned {
            if let Some(naming) = self.cells().is_empty().then(|| self.in_its_line(name, view)).flatten() {
                return Some(naming);
            }
            if let Some(link) = link {
                let is_number = name.words.iter().all(|word| word.shape == Shape::Number);
                return Some(if is_title(link) || is_number { Naming::Title } else { Naming::Cell });
            }
        }
        // "The budget spreadsheet" leaves out the file's ending.
        let is_file = |title: &Control| {
            let parts = title
                .el
                .label
                .rsplit_once('.')
                .filter(|(_, ending)| ending.len() <= 5 && ending.chars().all(|c| c.is_ascii_lowercase()));
            parts.is_some_and(|(stem, _)| name.equals(&Text::new(stem)) && !stem.contains('@'))
        };
        if self.title().is_some_and(is_file) {
            return Some(Naming::Cell);
        }
        // A search may list it as "Task #20 (Open): Fix the roof".
        let after_number = |title: &Control| {
            let parts = title.el.label.split_once(": ").filter(|(lead, _)| lead.contains(char::is_numeric));
            parts.is_some_and(|(_, rest)| name.equals(&Text::new(rest)))
        };
        if self.title().is_some_and(after_number) {
            return Some(Naming::Cell);
        }
        if record.described {
            let in_title = self.title().is_some_and(|title| name.fit(&title.name).is_full());
            let in_row = name.fit(first.row()).is_full();
            return (in_title || in_row).then_some(if in_title { Naming::Title } else { Naming::Cell });
        }
        let is_identifier = name.words.len() > 1
            && name.text.contains(|c: char| c.is_ascii_digit() || c == '@')
            && !name.text.contains(' ');
        // Plain words, as in "the printer ticket", may be a part of the title.
        let is_described = !name.is_specific() && self.title().is_some_and(|title| name.stands_in(&title.name));
        is_mentioned.then_some(if is_identifier || is_described { Naming::Cell } else { Naming::Partly })
    }

    /// Whether the name is the row's first text, but for a number or an action before it.
    fn begins_with(&self, name: &Name) -> bool {
        let words: Vec<&str> = tokens(self.members[0].row()).collect();
        let own: Vec<&str> = name.words.iter().map(|word| word.text.as_str()).collect();
        let is_slight = |token: &&&str| token.contains(char::is_numeric) || Text::new(token).means("edit");
        (0..=words.iter().take(2).take_while(is_slight).count()).any(|at| words[at..].starts_with(&own))
    }

    /// Reads the row's line on the screen, where the cells are told apart.
    fn in_its_line(&self, name: &Name, view: &View) -> Option<Naming> {
        let own: BTreeSet<&str> =
            self.members.iter().flat_map(|control| tokens(control.row()).chain(tokens(&control.name))).collect();
        let is_its_line = |line: &&Text| {
            let shown: BTreeSet<&str> = tokens(line).collect();
            (line.source.contains('\t') || name.equals(line) && self.begins_with(name))
                && self.members[0].has_row()
                && name.stands_in(line)
                && (shown.is_subset(&own) || tokens(self.members[0].row()).all(|token| shown.contains(token)))
        };
        let line = view.read().iter().find(is_its_line)?;
        among_cells(name, &line.source.split('\t').map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<_>>())
    }

    fn in_own_cells(&self, name: &Name) -> Option<Naming> {
        let first_word = name.words.first()?;
        // Most rows lack the name, and are spared being split into words.
        fold(&self.members[0].el.hints.cells).contains(&first_word.text).then_some(())?;
        let is_title = |cell: &Cell| {
            ["name", "title", "username"].iter().any(|it| cell.heading.only_means(it)) && name.equals(&cell.text)
        };
        let texts: Vec<&str> =
            self.cells().iter().map(|it| it.text.source.as_str()).filter(|it| !it.is_empty()).collect();
        if self.cells().iter().any(is_title) { Some(Naming::Title) } else { among_cells(name, &texts) }
    }
}

fn among_cells(name: &Name, cells: &[&str]) -> Option<Naming> {
    // A person's name may fill two cells.
    let holds =
        |at: &usize| (at + 1..=cells.len().min(at + 2)).any(|end| name.equals(&Text::new(&cells[*at..end].join(" "))));
    let at = (0..cells.len()).find(holds)?;
    let is_slight = |cell: &&str| {
        let is_code = cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(' ');
        is_code && at < 3 && !cell.contains('-')
            || Text::new(cell).words.iter().all(|word| word.is_mark() || word.verb().is_some())
    };
    let is_number = name.words.iter().all(|word| word.shape == Shape::Number);
    let follows_number = cells[..at].iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    Some(match cells[..at].iter().all(is_slight) {
        _ if is_number && follows_number => Naming::Partly,
        true => Naming::Title,
        false => Naming::Cell,
    })
}

/// The number and the title in a label such as "3. Fix the roof", "#3 Fix the roof" or "[OPS-3] Fix the roof".
fn numbered(label: &str) -> Option<(&str, &str)> {
    let (lead, title) = label.split_once(' ')?;
    let number = lead.trim_start_matches(['#', '[']).trim_end_matches(['.', ':', ']']);
    let is_marked = number.len() < lead.len() || number.contains('-');
    (is_marked && number.ends_with(|c: char| c.is_ascii_digit())).then_some((number, title))
}

fn is_called(name: &Name, control: &Control) -> bool {
    name.equals(&control.name) || !control.el.hints.shown.is_empty() && name.equals(&Text::new(&control.el.hints.shown))
}
