//! Tells that a typed text was a value written another way, and writes a new value that way too.

use crate::text::{fold, words};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether `typed` is `value`, but for its case, its punctuation or the way that a date is written.
pub(super) fn is_same_value(value: &str, typed: &str) -> bool {
    let letters = |text: &str| words(&fold(text)).collect::<String>();
    let sorted = |text: &str| date_parts(text).map(|mut parts| (parts.sort_unstable(), parts).1);
    (!letters(value).is_empty() && letters(value) == letters(typed))
        || sorted(value).is_some_and(|it| Some(it) == sorted(typed))
}

pub(super) fn is_date(text: &str) -> bool {
    date_parts(text).is_some()
}

/// `old` was typed as `typed`: this writes `new` the same way. `None` if the way is not clear, as when `03/03/2031`
/// does not show whether the day or the month comes first.
pub(super) fn rewrite(old: &str, typed: &str, new: &str) -> Option<String> {
    let is_in_figures = !typed.contains(char::is_alphabetic);
    let Some(written) = date_parts(typed).filter(|_| is_in_figures && old != typed) else {
        let is_bare = typed.chars().all(char::is_alphanumeric) && !old.chars().all(char::is_alphanumeric);
        return Some(new.chars().filter(|c| !is_bare || c.is_alphanumeric()).collect());
    };
    let (old, new) = (date(old)?, date(new)?);
    let is_iso = written[0] > 31;
    if old[1] == old[2] && !is_iso {
        return None;
    }
    let part = |at: usize| if is_iso { Some(at) } else { old.iter().position(|&part| part == written[at]) };
    let parts = [part(0)?, part(1)?, part(2)?].map(|at| format!("{:02}", new[at]));
    Some(parts.join(&typed.chars().find(|c| !c.is_ascii_digit())?.to_string()))
}

/// The year, month and day, where their order is beyond doubt.
fn date(text: &str) -> Option<[u32; 3]> {
    let folded = fold(text);
    let named = words(&folded).position(|word| month(word).is_some());
    match (date_parts(text)?, named) {
        ([year, month, day], _) if year > 31 => Some([year, month, day]),
        ([month, day, year], Some(0)) => Some([year, month, day]),
        ([day, month, year], named) if named.is_some() || day > 12 || day == month => Some([year, month, day]),
        ([month, day, year], _) if day > 12 => Some([year, month, day]),
        _ => None,
    }
}

/// The three numbers of a date, in the order in which they are written.
fn date_parts(text: &str) -> Option<[u32; 3]> {
    let folded = fold(text);
    let number = |word: &str| word.trim_end_matches(char::is_alphabetic).parse().ok().or_else(|| month(word));
    let parts: [u32; 3] = words(&folded).filter_map(number).collect::<Vec<_>>().try_into().ok()?;
    let years = parts.iter().filter(|part| (1000..3000).contains(*part)).count();
    (years == 1 && parts.iter().filter(|&&part| part <= 31).count() == 2).then_some(parts)
}

fn month(word: &str) -> Option<u32> {
    MONTHS.iter().zip(1..).find(|(name, _)| word.starts_with(**name)).map(|(_, number)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_value_is_written_as_the_old_one_was() {
        for (old, typed, new, expected) in [
            ("14 March 2031", "2031-03-14", "2 June 2031", Some("2031-06-02")),
            ("2031-03-14", "03/14/2031", "June 2nd, 2031", Some("06/02/2031")),
            ("March 14, 2031", "14.03.2031", "2031-06-02", Some("02.06.2031")),
            ("3 March 2031", "03/03/2031", "2 June 2031", None),
            ("14 March 2031", "2031-03-14", "02/06/2031", None),
            ("(202) 555-0143", "2025550143", "(303) 555-0199", Some("3035550199")),
            ("leeds", "Leeds", "York", Some("York")),
        ] {
            assert!(is_same_value(old, typed), "{old}");
            assert_eq!(rewrite(old, typed, new).as_deref(), expected, "{old} as {typed}");
        }
        assert!(!is_same_value("14 March 2031", "2031-03-15"));
    }
}
