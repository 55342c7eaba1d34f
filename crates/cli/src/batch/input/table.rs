//! CSV as spreadsheets save it: commas, semicolons or tabs, with a header.

use std::iter;

use csv::{ReaderBuilder, StringRecord};

use super::{BadRow, Needs, Row, Rows, header::Unclear};

/// The header is sought among this many rows.
const FIRST_ROWS: usize = 10;

pub fn rows<'a>(text: &'a str, needs: &Needs) -> Rows<'a> {
    let (separator, titles) = match layout(text, needs) {
        Ok(layout) => layout,
        Err(Unclear) => {
            let cause =
                "the first row looks like a title, and a later one like the header. Remove what is above the header";
            return Box::new(iter::once(Err(BadRow { line: 1, cause: cause.into() })));
        }
    };
    let mut records = filled_records(text, separator).skip(titles);
    match records.next() {
        Some(Ok((line, header))) => Box::new(records.map(move |record| row(line, &header, record?))),
        Some(Err(bad)) => Box::new(iter::once(Err(bad))),
        None => Box::new(iter::empty()),
    }
}

pub fn header_below_title(text: &str, needs: &Needs) -> Option<usize> {
    let (separator, titles) = layout(text, needs).ok().filter(|(_, titles)| *titles > 0)?;
    Some(filled_records(text, separator).nth(titles)?.ok()?.0)
}

/// The separator, and how many rows stand above the header.
fn layout(text: &str, needs: &Needs) -> Result<(u8, usize), Unclear> {
    let first_rows = |separator| {
        let rows = filled_records(text, separator).take(FIRST_ROWS).map_while(Result::ok);
        rows.map(|(_, cells)| cells.iter().map(str::to_owned).collect()).collect::<Vec<Vec<String>>>()
    };
    let separator = stated_separator(text).unwrap_or_else(|| separator_of(text));
    let rows = first_rows(separator);
    let titles = needs.header_among(&rows)?;
    // A title may hold a comma, though the table below it has none.
    let is_split = rows.get(1).is_none_or(|second| second.len() > 1) || rows[0].len() == 1;
    let others =
        [b'\t', b';', b','].into_iter().filter(|_| titles == 0 && !is_split && stated_separator(text).is_none());
    let mut found = others.filter_map(|other| Some((other, needs.header_among(&first_rows(other)).ok()?)));
    Ok(found.find(|(_, titles)| *titles > 0).unwrap_or((separator, titles)))
}

/// Excel reads a first line such as `sep=;` as the separator.
fn stated_separator(text: &str) -> Option<u8> {
    text.strip_prefix("sep=")?.bytes().next()
}

fn filled_records(text: &str, separator: u8) -> impl Iterator<Item = Result<(usize, StringRecord), BadRow>> {
    let is_stated = stated_separator(text).is_some();
    records(text, separator)
        .filter(move |record| !matches!(record, Ok((1, _)) if is_stated))
        .filter(|record| !matches!(record, Ok((_, cells)) if cells.iter().all(str::is_empty)))
}

/// The one that splits the header into the most columns. A comma wins a tie. Under a header of one column the
/// next line decides, so that a title above a table is not taken for its header.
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
