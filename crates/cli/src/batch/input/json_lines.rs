//! A row is an object. `values` and `files` hold objects, and a list repeats its name.

use serde_json::{Map, Value};

use super::{BadRow, Row, Rows};

pub fn rows(text: &str) -> Rows<'_> {
    let filled = (1..).zip(text.lines()).filter(|(_, json)| !json.trim().is_empty());
    Box::new(filled.map(|(line, json)| match cells(json) {
        Ok(cells) => Ok(Row { line, cells }),
        Err(cause) => Err(BadRow { line, cause }),
    }))
}

fn cells(json: &str) -> Result<Vec<(String, String)>, String> {
    let object: Map<String, Value> = serde_json::from_str(json).map_err(|cause| {
        let cause = cause.to_string().replace("line 1 ", "");
        format!("it is not a JSON object ({cause}). Write one whole object on each line")
    })?;
    let mut cells = Vec::new();
    for (name, value) in object {
        match (name.to_lowercase().as_str(), value) {
            (group @ ("values" | "files"), Value::Object(members)) => {
                for (name, value) in members {
                    cells.push(cell(format!("{}:{name}", group.trim_end_matches('s')), value)?);
                }
            }
            ("expect", Value::Array(texts)) => {
                for text in texts {
                    cells.push(cell(name.clone(), text)?);
                }
            }
            (_, value) => cells.push(cell(name, value)?),
        }
    }
    Ok(cells)
}

fn cell(name: String, value: Value) -> Result<(String, String), String> {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        // A float has lost its last digits by here, and a long account number must not be typed that way.
        Value::Number(number) if number.is_f64() && number.as_f64().is_some_and(|number| number.abs() >= 1e15) => {
            return Err(format!("\"{name}\" is too long a number to keep exactly. Put it in quotes"));
        }
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Array(_) | Value::Object(_) => {
            return Err(format!("\"{name}\" holds a list or an object. Make it text"));
        }
    };
    Ok((name, text))
}
