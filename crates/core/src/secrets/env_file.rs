//! The one reader of `.env` files, which hold keys and secrets.
//!
//! The dotenv libraries follow the shell, which refuses `C:\Program Files\…` and expands a `$` inside a key, and
//! their errors quote the line. Other programs' lines in the same file must not matter either.

use std::collections::BTreeMap;

use crate::Error;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The values that are not empty, by name in capitals. `text` was decoded with U+FFFD for whatever was not UTF-8,
/// and `file` names it in an error.
pub fn parse(text: &str, file: &str) -> Result<BTreeMap<String, String>, Error> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut settings = BTreeMap::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (setting, after) = assignment(rest);
        let is_damaged = setting.is_some_and(|(name, value)| name.contains('\u{fffd}') || value.contains('\u{fffd}'));
        if is_damaged || rest[..rest.len() - after.len()].contains('\0') {
            let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
            return Err(Error(format!(
                "Line {line} of {file} is not UTF-8 text. Save the file with the encoding UTF-8."
            )));
        }
        let setting = setting.filter(|(_, value)| !value.is_empty());
        settings.extend(setting.map(|(name, value)| (name.to_uppercase(), value.to_owned())));
        rest = after;
    }
    Ok(settings)
}

/// The `NAME=value` that `text` starts with, if it does, and the lines after it.
fn assignment(text: &str) -> (Option<(&str, &str)>, &str) {
    let (line, next) = text.split_once('\n').unwrap_or((text, ""));
    let Some((name, value)) = line.split_once('=').filter(|(name, _)| !name.contains('#')) else { return (None, next) };
    let from_value = &text[line.len() - value.trim_start().len()..];
    let (value, next) = quoted(from_value).unwrap_or((bare(value.trim()), next));
    // The last word, after any `export`.
    (name.split_whitespace().next_back().map(|name| (name, value)), next)
}

fn quoted(text: &str) -> Option<(&str, &str)> {
    let (inner, close) = QUOTES.into_iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let closed_at = |(end, mark): (usize, &str)| {
        let after = &inner[end + mark.len()..];
        let (tail, next) = after.split_once('\n').unwrap_or((after, ""));
        tail.trim_start().chars().next().is_none_or(|c| c == '#').then_some((&inner[..end], next))
    };
    let on_its_line = inner.split('\n').next()?.match_indices(close).find_map(closed_at);
    // A value of several lines, such as a private key, ends at the very next quote.
    on_its_line.or_else(|| inner.match_indices(close).next().and_then(closed_at))
}

fn bare(value: &str) -> &str {
    let comment = [" #", "\t#"].into_iter().filter_map(|mark| value.find(mark)).min();
    if value.starts_with("# ") { "" } else { value[..comment.unwrap_or(value.len())].trim_end() }
}
