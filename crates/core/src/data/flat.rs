//! The structure of a screen whose driver reads no document, such as a desktop app's.

use super::{Column, Document, List, Paging, Pair, Passage, Section, document::Cell};
use crate::{
    role::Role,
    screen::{Ability, Element, Screen},
};

pub(super) fn read(screen: &Screen) -> Document {
    let place = || screen.place.clone();
    let mut document = Document { language: screen.language.clone(), ..Document::default() };
    let lines: Vec<&str> = screen.text.lines().collect();
    let mut passages = Vec::new();
    for block in lines.chunk_by(|a, b| a.contains('\t') && b.contains('\t')) {
        let rows: Vec<Vec<&str>> = block.iter().map(|line| line.split('\t').collect()).collect();
        for row in &rows {
            let pair = match row[..] {
                [line] => line.split_once(": ").or_else(|| line.split_once('：')),
                [label, text] => Some((label, text)),
                _ => None,
            };
            let pair = pair.map(|(label, text)| Pair {
                label: label.into(),
                text: text.into(),
                place: place(),
                ..Pair::default()
            });
            document.pairs.extend(pair);
        }
        match &rows[0][..] {
            [line] => passages.push(Passage { text: (*line).to_owned(), ..Passage::default() }),
            _ => document.lists.push(table(screen, rows)),
        }
    }
    let items = screen
        .elements
        .iter()
        .filter(|e| matches!(e.role, Role::Listitem | Role::Option | Role::Treeitem | Role::Row | Role::Cell));
    if document.lists.is_empty() {
        let rows: Vec<Vec<&str>> = items.map(|item| vec![item.label.as_str()]).collect();
        document.lists.extend((!rows.is_empty()).then(|| table(screen, rows)));
    }
    document.pairs.extend(screen.elements.iter().filter_map(|element| field(element, &screen.place)));
    document.sections.push(Section { heading: screen.title.clone(), level: 1, place: place(), passages, aside: false });
    document
}

fn field(element: &Element, place: &str) -> Option<Pair> {
    let icon = element.states.checked.map(|checked| checked.to_string()).unwrap_or_default();
    let shows = !element.label.is_empty() && (!element.value.is_empty() || !icon.is_empty());
    let label = element.label.trim_end_matches([':', '：']).to_owned();
    shows.then(|| Pair {
        label,
        text: element.value.clone(),
        icon,
        declared: true,
        place: place.into(),
        ..Pair::default()
    })
}

fn table(screen: &Screen, mut rows: Vec<Vec<&str>>) -> List {
    let headers = screen.elements.iter().filter(|e| e.role == Role::Columnheader && !e.label.is_empty());
    let mut names: Vec<&str> = headers.map(|header| header.label.as_str()).collect();
    rows.retain(|row| *row != names);
    // A toolkit may give one cell's text twice, once for each thing that draws it.
    let single = |row: &Vec<&str>| row.chunk_by(|a, b| a == b).count() == names.len();
    if rows.iter().all(|row| row.len() > names.len() && single(row)) {
        rows.iter_mut().for_each(Vec::dedup);
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(names.len());
    if names.len() != width {
        names.clear();
    }
    let column = |at: usize| {
        let name = names.get(at).copied().unwrap_or_default().to_owned();
        let mut column = Column { key: at.to_string(), name, ..Column::default() };
        rows.iter()
            .enumerate()
            .for_each(|(row, cells)| column.put(row, Cell { text: cells.get(at).unwrap_or(&""), ..Cell::default() }));
        column
    };
    let scrolls = |e: &&Element| e.can(Ability::Scroll) && (e.scroll.up || e.scroll.down);
    let area = |e: &&Element| e.rect.map(|rect| i64::from(rect.width) * i64::from(rect.height));
    let scroller = screen.elements.iter().filter(scrolls).max_by_key(area);
    let scroll = scroller.map_or(screen.scroll, |scroller| scroller.scroll);
    List {
        handle: scroller.map(|scroller| scroller.index),
        shape: format!("{width} {}", names.join("|")),
        table: !names.is_empty(),
        place: screen.place.clone(),
        columns: (0..width).map(column).collect(),
        // A short row has lost an empty cell, and nothing tells which.
        cut: rows.iter().any(|row| row.len() != width),
        rows: vec![String::new(); rows.len()],
        paging: Paging { above: scroll.up, below: scroll.down, ..Paging::default() },
        ..List::default()
    }
}
