//! CSV as spreadsheets save it: commas, semicolons or tabs, with a header.

use std::iter;

use csv::{ReaderBuilder, StringRecord};

use super::{BadRow, Row, Rows};

pub fn rows(text: &str) -> Rows<'_> {
    // Excel reads a first line such as `sep=;` as the separator.
    let stated = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let separator = stated.unwrap_or_else(|| separator_of(text));
    let mut records = records(text, separator)
        .filter(move |record| !matches!(record, Ok((1, _)) if stated.is_some()))
        .filter(|record| !matches!(record, Ok((_, cells)) if cells.iter().all(str::is_empty)));
    match records.next() {
        Some(Ok((line, header))) => Box::new(records.map(move |record| row(line, &header, record?))),
        Some(Err(bad)) => Box::new(iter::once(Err(bad))),
        None => Box::new(iter::empty()),
    }
}

/// The one that splits the header into the most columns. A comma wins a tie. Under a header of one column the
/// next line decides, so that a title above a table is refused and not taken for its header.
fn separator_of(text: &str) -> u8 {
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(2);
    let mut unquoted = lines.map(|line| line.split('"').step_by(2).collect::<String>());
    let unquoted = unquoted.find(|line| line.contains(['\t', ';', ','])).unwrap_or_default();
    let count = |separator: &u8| unquoted.bytes().filter(|byte| byte == separator).count();
    [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',')
}

/// Trimmed records, with the lines that they start on.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Result<(usize, StringRecord), BadRow>> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    iter::from_fn(move || {
        let (start, mut record) = (reader.position().clone(), StringRecord::new());
        let read = reader.read_record(&mut record);
        let raw = &text[start.byte() as usize..reader.position().byte() as usize];
        let line = start.line() as usize + raw.bytes().take_while(|byte| *byte == b'\n').count();
        let bad = |cause: String| Some(Err(BadRow { line, cause }));
        match read {
            Ok(false) => None,
            Err(cause) => bad(cause.to_string()),
            Ok(true) if swallowed_a_quote(raw, &record) => {
                bad("a quotation mark is never closed. Close it, and double any inside a cell".into())
            }
            Ok(true) => {
                record.trim();
                Some(Ok((line, record)))
            }
        }
    })
}

/// The reader takes the rows after an open quote into its cell. A lone mark inside a cell, as in `5" disk`, is fine.
fn swallowed_a_quote(raw: &str, record: &StringRecord) -> bool {
    let read = record.as_slice();
    raw.matches('"').count() % 2 == 1 && (read.contains('\n') || !read.contains('"'))
}

fn row(header_line: usize, header: &StringRecord, (line, record): (usize, StringRecord)) -> Result<Row, BadRow> {
    let bad = |cause| Err(BadRow { line, cause });
    let unnamed = |(column, text): &(usize, &str)| !text.is_empty() && header.get(*column).is_none_or(str::is_empty);
    if let Some((column, _)) = record.iter().enumerate().find(unnamed) {
        return bad(format!(
            "column {} has no name in the header on line {header_line}. Put the header first, name every column, \
             and quote a cell that holds the separator",
            column + 1
        ));
    }
    if header.iter().zip(&record).all(|(name, text)| name == text) {
        return bad("it repeats the header. Remove it".into());
    }
    let texts = record.iter().chain(iter::repeat(""));
    let named = header.iter().zip(texts).filter(|(name, _)| !name.is_empty());
    Ok(Row { line, cells: named.map(|(name, text)| (name.to_owned(), text.to_owned())).collect() })
}
