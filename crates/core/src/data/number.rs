//! Numbers as pages write them: "1,299.00", "1.299,00 €", "−4", "(12.50)".

use super::words;
use crate::text::fold;

/// Languages that write a comma before the decimals.
const COMMA_LANGUAGES: &str =
    "bg ca cs da de el es et fi fr hr hu id it lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk vi";

#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    pub value: f64,
    /// Whatever else the text says, such as a currency. Numbers can be compared only if this is the same.
    pub unit: String,
}

/// The mark before the decimals in a language such as `de-AT`.
pub fn decimal_mark(language: &str) -> Option<char> {
    let language = language.to_ascii_lowercase();
    let primary = language.split(['-', '_']).next().filter(|primary| !primary.is_empty())?;
    let has_point = ["-ch", "-li", "-mx", "-us"].iter().any(|region| language.ends_with(region));
    Some(if COMMA_LANGUAGES.split(' ').any(|known| known == primary) && !has_point { ',' } else { '.' })
}

/// The text before the digits, the digits with their separators, and the text after. `None` unless it has one number.
fn cut(folded: &str) -> Option<(&str, &str, &str)> {
    let bytes = folded.as_bytes();
    let mut start = bytes.iter().position(u8::is_ascii_digit)?;
    let mut end = start;
    while let Some(byte) = bytes.get(end) {
        let digits_after = bytes[end + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match byte {
            b'0'..=b'9' => {}
            b'.' | b',' if digits_after > 0 => {}
            b' ' | b'\'' if digits_after == 3 => {}
            _ => break,
        }
        end += 1;
    }
    if folded[..start].ends_with('.') && !folded[..start - 1].ends_with(char::is_alphabetic) {
        start -= 1;
    }
    let after = &folded[end..];
    // The 2 of m² is no second number.
    let rest = after.strip_suffix("m2").or_else(|| after.strip_suffix("m3")).unwrap_or(after);
    (!rest.contains(|c: char| c.is_ascii_digit())).then_some((&folded[..start], &folded[start..end], after))
}

fn read(digits: &str, mark: char) -> Option<f64> {
    let (whole, decimals) = digits.split_once(mark).unwrap_or((digits, "0"));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'']).collect();
    let is_grouped = match &groups[..] {
        [_] => true,
        // In India the groups before the last have two digits.
        [first, middle @ .., last] => {
            let is_even = |size| middle.iter().all(|group| group.len() == size);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && (is_even(3) || (is_even(2) && mark == '.'))
        }
        [] => false,
    };
    let whole = groups.concat();
    // More digits than this would be rounded.
    let fits = whole.trim_start_matches('0').len() <= 15;
    (is_grouped && fits && decimals.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| format!("0{whole}.{decimals}").parse().ok())?
}

/// The mark before the decimals, if the text can be read in only one way and so gives it away.
pub fn mark_in(text: &str) -> Option<char> {
    let folded = text.contains(['.', ',']).then(|| fold(text))?;
    let (_, digits, _) = cut(&folded)?;
    match (read(digits, '.'), read(digits, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// `mark` settles a text such as "1,299", which has two readings. Without it, such a text is no number.
pub fn parse(text: &str, mark: Option<char>) -> Option<Number> {
    if (1..=15).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Number { value: text.parse().ok()?, unit: String::new() });
    }
    let folded = fold(text);
    let (before, digits, after) = cut(&folded)?;
    let is_millions = text
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| word.strip_suffix(['M', 'B']).is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit())));
    if is_millions
        || (after.starts_with(['m', 'b']) && before.ends_with(['$', '£', '€']))
        || words::starts("rounded", &words::split(after)).is_some()
    {
        return None;
    }
    let value = match (read(digits, '.'), read(digits, ',')) {
        (Some(point), Some(comma)) if point != comma => {
            match mark.or(before.ends_with(['$', '£', '¥']).then_some('.'))? {
                ',' => comma,
                _ => point,
            }
        }
        (point, comma) => point.or(comma)?,
    };
    let sign = before.trim_end_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '−' | '–'));
    let is_minus = sign
        .strip_suffix(['-', '−', '–'])
        .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric) && (rest.is_empty() || !before.ends_with(' ')));
    // Accounts put a loss in brackets. So do counts such as "(12)", which have neither decimals nor a currency.
    let is_loss = before.starts_with('(')
        && after.ends_with(')')
        && (value.fract() != 0.0 || digits.ends_with(".00") || before.ends_with(['$', '£', '€']));
    let unit: String = before.chars().chain(after.chars()).filter(|c| !" -−–+()".contains(*c)).collect();
    Some(Number { value: if is_minus || is_loss { -value } else { value }, unit: words::singular(&unit) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str, language: &str) -> Option<f64> {
        parse(text, decimal_mark(language)).map(|number| number.value)
    }

    #[test]
    fn a_number_is_read_by_its_own_shape_first() {
        for (text, wanted) in [
            ("1.299,00 €", 1299.0),
            ("$1,299.50", 1299.5),
            ("1\u{202f}299,5", 1299.5),
            ("CHF 1'299.50", 1299.5),
            ("12,5", 12.5),
            ("0.125", 0.125),
            (".5", 0.5),
            ("₹1,23,456", 123_456.0),
            ("−4 °C", -4.0),
            ("-$3.20", -3.2),
            ("(12.50)", -12.5),
            ("(12)", 12.0),
            ("A-1005", 1005.0),
            ("１２円", 12.0),
            ("85 m²", 85.0),
        ] {
            assert_eq!([value(text, "en"), value(text, "de"), value(text, "")], [Some(wanted); 3], "{text}");
        }
    }

    #[test]
    fn the_language_settles_only_what_has_two_readings() {
        assert_eq!(
            ["en", "de", "de-CH", ""].map(|language| value("1.299", language)),
            [Some(1.299), Some(1299.0), Some(1.299), None]
        );
    }

    #[test]
    fn ranges_dates_and_rounded_figures_are_no_numbers() {
        for text in ["3–5", "2020-01-02", "1.2.3", "1.2k", "$3M", "4 of 5", "free", "12345678901234567890", "3万"] {
            assert_eq!(value(text, "en"), None, "{text}");
        }
    }

    #[test]
    fn whatever_is_written_in_a_language_is_read_back() {
        let mut random = fastrand::Rng::with_seed(17);
        for _ in 0..2_000 {
            let size = random.u32(1..12);
            let (whole, cents) = (random.u64(0..10u64.pow(size)), random.bool().then(|| random.u64(0..100)));
            let (language, group, mark) =
                [("en", ",", '.'), ("de", ".", ','), ("fr", "\u{a0}", ',')][random.usize(..3)];
            let digits = whole.to_string();
            let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
            let text = groups.join(group) + &cents.map(|cents| format!("{mark}{cents:02}")).unwrap_or_default();
            assert_eq!(value(&text, language), format!("{whole}.{:02}", cents.unwrap_or(0)).parse().ok(), "{text}");
        }
    }
}
