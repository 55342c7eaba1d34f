//! Finds a secret that a page has cut up: over several boxes, or with other words between its parts.

use std::ops::Range;

use super::letters::spelled;

/// Shorter parts turn up by chance, so they count only when nothing stands between them.
pub const PART: usize = 3;
/// How many other words may stand between two parts, such as "Part 2" or `&code2=`.
const GAP: usize = 3;

/// The positions of those `texts` that, in their order, spell the whole of `value` between them.
///
/// The parts must keep the secret's case or be in capitals. Otherwise "Ada Brennan at shop.test" would be taken
/// for the address ada.brennan@shop.test.
pub fn parts_among(texts: &[&str], value: &str) -> Vec<usize> {
    let whole = spelled(value);
    let capitals = value.to_uppercase();
    let first = |text: &str| text.chars().find(|c| c.is_alphanumeric());
    let mut found = Vec::new();
    for start in (0..texts.len()).filter(|&at| [first(value), first(&capitals)].contains(&first(texts[at]))) {
        let (mut parts, mut rest, mut skipped) = (Vec::new(), &whole[..], 0);
        for (at, text) in texts.iter().enumerate().skip(start) {
            let part = if text.len() <= capitals.len() { spelled(text) } else { Vec::new() };
            let keeps_case =
                text.split(|c: char| !c.is_alphanumeric()).all(|word| value.contains(word) || capitals.contains(word));
            if !part.is_empty() && rest.starts_with(&part) && keeps_case && (skipped == 0 || part.len() >= PART) {
                (rest, skipped) = (&rest[part.len()..], 0);
                parts.push(at);
            } else {
                skipped += 1;
            }
            if rest.is_empty() || parts.is_empty() || skipped > GAP {
                break;
            }
        }
        if rest.is_empty() && parts.len() > 1 {
            found.extend(parts);
        }
    }
    found
}

/// The words of a text that spell the secret between them.
pub fn parts_in(text: &str, value: &str) -> Vec<Range<usize>> {
    let words = words(text);
    let texts: Vec<&str> = words.iter().map(|word| &text[word.clone()]).collect();
    parts_among(&texts, value).into_iter().map(|at| words[at].clone()).collect()
}

/// Where each run of letters and digits stands.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        match words.last_mut() {
            Some(word) if word.end == at => word.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}
