//! The texts that a run may type, and the files that it may upload.

use super::Task;
use crate::{
    decision::{Known, KnownKind, Past},
    screen::Element,
    secrets::Secrets,
    text::{fold, is_cjk, terms},
};

const QUOTE_MARKS: [(char, &[char]); 9] = [
    ('"', &['"', '”']),
    ('“', &['”', '"']),
    ('„', &['“', '”']),
    ('「', &['」']),
    ('『', &['』']),
    ('«', &['»']),
    ('＂', &['＂']),
    ('‘', &['’']),
    ('\'', &['\'']),
];

/// What stands between quotation marks. An apostrophe in or after a word opens nothing.
pub fn quotations(goal: &str) -> Vec<&str> {
    let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_cjk(c));
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(c) = goal[at..].chars().next() {
        let follows_word = in_word(goal[..at].chars().next_back());
        at += c.len_utf8();
        let Some((_, closers)) = QUOTE_MARKS.iter().find(|(opener, _)| *opener == c) else { continue };
        let single = matches!(c, '\'' | '‘');
        // After a digit, a straight double mark means inches.
        if follows_word && (single || (c == '"' && goal[..at - 1].ends_with(|c: char| c.is_ascii_digit()))) {
            continue;
        }
        let rest = &goal[at..];
        let mut ends = rest.match_indices(*closers);
        if let Some((end, mark)) = ends.find(|(end, mark)| !single || !in_word(rest[end + mark.len()..].chars().next()))
        {
            found.push(if c == '«' { rest[..end].trim() } else { &rest[..end] });
            at += end + mark.len();
        }
    }
    found.retain(|quotation| !quotation.trim().is_empty());
    found
}

/// What deciders are told. It holds no secret.
pub(super) fn list(task: &Task, secrets: &Secrets) -> Vec<Known> {
    let entry = |kind, name: &str, text: &str| Known { kind, name: name.to_owned(), text: secrets.redact(text) };
    let mut known: Vec<Known> = task.values.iter().map(|(name, text)| entry(KnownKind::Value, name, text)).collect();
    for (at, text) in quotations(&task.goal).into_iter().enumerate() {
        let quote = entry(KnownKind::Quote, &format!("quote{}", at + 1), text);
        if quote.text == text && !known.iter().any(|other| other.text == text || other.name == quote.name) {
            known.push(quote);
        }
    }
    known.extend(task.secrets.keys().map(|name| entry(KnownKind::Secret, name, "")));
    known.extend(task.files.iter().map(|(name, path)| entry(KnownKind::File, name, file_name(path))));
    known
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The text for a field when the decider has no way to name one: the one that is named after the field, or else
/// the only text not yet typed. A secret is typed only where its name fits.
pub(super) fn fitting<'a>(known: &'a [Known], field: Option<&Element>, history: &[Past]) -> Option<&'a Known> {
    let only = |mut matching: Vec<&'a Known>| matching.pop().filter(|_| matching.is_empty());
    let label = field.map(|field| fold(&format!("{} {}", field.label, field.hints.placeholder))).unwrap_or_default();
    let label = terms(&label);
    let named_after_field = known.iter().filter(|known| {
        matches!(known.kind, KnownKind::Value | KnownKind::Secret)
            && terms(&fold(&known.name)).iter().any(|term| label.contains(term))
    });
    let unused = known.iter().filter(|known| {
        matches!(known.kind, KnownKind::Value | KnownKind::Quote)
            && !history.iter().any(|past| past.known.as_ref() == Some(&known.name))
    });
    only(named_after_field.collect()).or_else(|| only(unused.collect()))
}

#[cfg(test)]
mod tests {
    use super::quotations;

    #[test]
    fn every_kind_of_quotation_mark_is_read() {
        let goal = "a \"one\", “two”, 「三」と『四』, „fünf“, « six », ‘seven’ and 'it's eight'";
        assert_eq!(quotations(goal), ["one", "two", "三", "四", "fünf", "six", "seven", "it's eight"]);
    }

    #[test]
    fn apostrophes_inches_and_unclosed_marks_quote_nothing() {
        assert_eq!(quotations("Set Priya's and the boys' 27\" desk to \"C-42\" or “"), ["C-42"]);
    }
}
