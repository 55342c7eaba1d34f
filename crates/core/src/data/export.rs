//! Rows as CSV.

use serde_json::Value;

use super::Row;

/// A header and a line for each row. A text that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn csv(rows: &[Row]) -> String {
    let mut names: Vec<&String> = Vec::new();
    for name in rows.iter().flat_map(Row::keys) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let header = names.iter().map(|name| text_cell(name)).collect();
    let lines = rows.iter().map(|row| names.iter().map(|name| cell(row.get(*name))).collect());
    // A line with nothing on it would be skipped by whoever reads the file.
    let line = |cells: Vec<String>| if cells == [""] { "\"\"\r\n".into() } else { cells.join(",") + "\r\n" };
    (!names.is_empty()).then_some(header).into_iter().chain(lines).map(line).collect()
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text_cell(text),
        Some(plain @ (Value::Number(_) | Value::Bool(_))) => plain.to_string(),
        Some(nested) => text_cell(&nested.to_string()),
    }
}

fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula { "'" } else { "" };
    // Spreadsheets in some languages split a line at semicolons.
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() -> Result<(), serde_json::Error> {
        let rows = json!([{ "=a": "=1+1", "b": -4, "c": null }, { "=a": "@x, \"y\"", "b": "-4", "d": true }]);
        let written = super::csv(&serde_json::from_value::<Vec<_>>(rows)?);
        assert_eq!(written, "'=a,b,c,d\r\n'=1+1,-4,,\r\n\"'@x, \"\"y\"\"\",'-4,,true\r\n");
        Ok(())
    }
}
