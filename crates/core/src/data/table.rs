//! The rows of one list, gathered from all the pages that were read.

use serde_json::Value;

use super::{Column, Field, List, Row, RowSource, Source, value::Reader};
use crate::limits;

#[derive(Debug, Default)]
pub struct Table {
    pub language: String,
    pub columns: Vec<Column>,
    pub origins: Vec<Origin>,
    bytes: usize,
}

/// Where a row was read.
#[derive(Debug)]
pub struct Origin {
    pub place: String,
    pub path: String,
    /// How many pages were turned before it.
    pub turns: u32,
}

/// The table has reached the limit on rows or on bytes.
pub struct Full;

impl Table {
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Adds rows of the list. `picks` has, for each column of the table, the list's column that fills it.
    pub fn add(&mut self, list: &List, rows: &[usize], picks: &[Option<usize>], turns: u32) -> Result<(), Full> {
        self.columns.resize_with(self.columns.len().max(picks.len()), Column::default);
        self.language.clone_from(&list.language);
        for &row in rows {
            let cells = picks.iter().map(|pick| pick.map(|at| list.columns[at].cell(row)).unwrap_or_default());
            self.bytes += cells.clone().map(|cell| cell.text.len() + cell.link.len()).sum::<usize>();
            if self.len() >= limits::ROWS || self.bytes > limits::DATA_BYTES {
                return Err(Full);
            }
            let at = self.len();
            self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.put(at, cell));
            self.origins.push(Origin {
                place: list.place.clone(),
                path: format!("{}{}", list.path, list.rows[row]),
                turns,
            });
        }
        Ok(())
    }

    /// The picks that keep all of the list's columns. Those that the table lacks are added to it.
    pub fn take_columns(&mut self, list: &List) -> Vec<Option<usize>> {
        for column in &list.columns {
            if !self.columns.iter().any(|own| own.key == column.key) {
                self.columns.push(Column { texts: vec![String::new(); self.len()], ..column.heading() });
            }
        }
        self.columns.iter().map(|own| list.columns.iter().position(|column| column.key == own.key)).collect()
    }

    pub fn reader(&self, column: usize) -> Reader<'_> {
        Reader::new(&self.columns[column], &self.language)
    }

    pub fn source(&self, row: usize, column: usize) -> Source {
        let Origin { place, path, .. } = &self.origins[row];
        Source { place: place.clone(), path: path.clone(), text: self.columns[column].cell(row).shown() }
    }

    /// The table as values, with one field for each of its columns.
    pub fn extract(mut self, fields: &[Field]) -> (Vec<Row>, Vec<RowSource>) {
        let origins = std::mem::take(&mut self.origins);
        let readers: Vec<Reader> = (0..self.columns.len()).map(|at| self.reader(at)).collect();
        let read = |(row, Origin { place, path, .. })| {
            let values =
                fields.iter().zip(&readers).map(|(field, reader)| (field.name.clone(), reader.value(row, field.kind)));
            let texts = fields
                .iter()
                .zip(&self.columns)
                .map(|(field, column)| (field.name.clone(), Value::from(column.cell(row).shown())));
            (values.collect::<Row>(), RowSource { place, path, texts: texts.collect() })
        };
        origins.into_iter().enumerate().map(read).unzip()
    }
}
