//! Reads as much of a GraphQL document as tells what it does.

use super::Field;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The top-level fields of its mutations, such as `deleteBoard`.
    pub mutations: Vec<String>,
    /// Whether it has a mutation at all. One may name its fields only through a fragment.
    pub mutates: bool,
    /// The values that are written into the mutations' arguments.
    pub arguments: Vec<Field>,
}

/// `None` if the text is not GraphQL.
pub fn read(text: &str) -> Option<Document> {
    let tokens = tokens(text);
    let is_start = matches!(*tokens.first()?, "{" | "query" | "mutation" | "subscription" | "fragment");
    if !is_start || !tokens.contains(&"{") {
        return None;
    }
    let mut document = Document::default();
    let (mut braces, mut brackets, mut in_mutation) = (0usize, 0usize, false);
    for (at, &token) in tokens.iter().enumerate() {
        let before = |back: usize| at.checked_sub(back).map_or("", |at| tokens[at]);
        match token {
            "(" => brackets += 1,
            ")" => brackets = brackets.saturating_sub(1),
            "{" | "}" if brackets > 0 => {}
            "{" => braces += 1,
            "}" => {
                braces = braces.saturating_sub(1);
                in_mutation &= braces > 0;
            }
            "mutation" if braces == 0 && brackets == 0 => (in_mutation, document.mutates) = (true, true),
            _ if !in_mutation || braces == 0 || !token.starts_with(|c| is_name(c) || c == '"') => {}
            _ if brackets > 0 && before(1) == ":" => {
                document.arguments.push(Field { name: before(2).into(), value: token.trim_matches('"').into() });
            }
            // A name before a colon is an alias, which the client chooses freely.
            _ if brackets == 0 && braces == 1 && before(1) != "@" && tokens.get(at + 1) != Some(&":") => {
                document.mutations.push(token.into());
            }
            _ => {}
        }
    }
    Some(document)
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Names, strings with their quotes, and single signs. Comments and commas are dropped.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find(['\n', '\r']),
            '"' if rest.starts_with("\"\"\"") => string_end(rest, "\"\"\""),
            '"' => string_end(rest, "\""),
            c if is_name(c) => rest.find(|c| !is_name(c)),
            c => Some(c.len_utf8()),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        if !first.is_whitespace() && !matches!(first, '#' | ',' | '\u{feff}') {
            tokens.push(token);
        }
        rest = after;
    }
    tokens
}

fn string_end(text: &str, quote: &str) -> Option<usize> {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(quote.len()) {
        if !escaped && text[at..].starts_with(quote) {
            return Some(at + quote.len());
        }
        escaped = c == '\\' && !(escaped && quote.len() == 1);
    }
    None
}
