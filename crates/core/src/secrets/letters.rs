//! Reduces text to its letters and digits, so that a secret is found however a page encodes or cases it.

use std::ops::Range;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::LOOSE_FROM;

/// What windows-1252 shows for the bytes from 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
/// What is left of a secret without its accented letters must be this long to be told from a word.
const REMAINDER: usize = 6;
const ACCENT_NAMES: [&str; 8] = ["acute", "grave", "circ", "uml", "tilde", "cedil", "ring", "caron"];

/// The letters and digits of each form in which a page may repeat the value.
pub fn spellings(value: &str) -> Vec<Vec<char>> {
    let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
    let mut spellings = vec![spelled(value)];
    spellings.extend((value.len() >= REMAINDER).then(|| spelled(&hex)));
    spellings.extend(in_base64(value.as_bytes()));
    if !value.is_ascii() {
        // JavaScript's `btoa` takes one byte for each character.
        let bytes: Option<Vec<u8>> = value.chars().map(|c| u8::try_from(c).ok()).collect();
        spellings.extend(bytes.iter().flat_map(|bytes| in_base64(bytes)));
        // A page with the wrong encoding shows "crÃ¨me", "cr?me" or "cr\u{fffd}me".
        spellings.push(spelled(&value.bytes().map(windows_1252).collect::<String>()));
        spellings.push(spelled(&value.bytes().map(char::from).collect::<String>()));
        let remainder = spelled(&value.replace(|c: char| !c.is_ascii(), ""));
        spellings.extend(Some(remainder).filter(|remainder| remainder.len() >= REMAINDER));
    }
    spellings.retain(|spelling| spelling.len() >= LOOSE_FROM);
    spellings.dedup();
    spellings
}

/// The value at each of the three places where it can start in a longer base64 text, such as `user:secret`.
fn in_base64(value: &[u8]) -> Vec<Vec<char>> {
    let shifted = |shift: usize| {
        let bytes = [&[0; 2][..shift], value].concat();
        // The first and last characters also encode what stands beside the value, so they are left out.
        spelled(STANDARD_NO_PAD.encode(&bytes).get((shift * 4).div_ceil(3)..bytes.len() * 4 / 3).unwrap_or_default())
    };
    (0..3).map(shifted).filter(|spelling| spelling.len() > LOOSE_FROM).collect()
}

fn windows_1252(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into())).unwrap_or(byte.into())
}

/// The values in an address that may be the secret in an older encoding, such as Shift_JIS or windows-1251.
///
/// The core has no tables for these. So a value counts when it is not UTF-8, has an escape for each of the secret's
/// other characters, and holds its ASCII words in their order.
pub fn in_older_encoding(text: &str, value: &str) -> Vec<Range<usize>> {
    let others = value.chars().filter(|c| !c.is_ascii()).count();
    if others == 0 || !text.contains('%') {
        return Vec::new();
    }
    let may_be_secret = |part: &str| {
        // A form sends a character that its encoding lacks as `&#1078;`.
        let is_older = part.contains("%26%23") || percent_encoding::percent_decode_str(part).decode_utf8().is_err();
        let mut words = value.split(|c: char| !c.is_ascii_alphanumeric());
        let in_order = words.try_fold(part, |rest, word| Some(rest.split_once(word)?.1)).is_some();
        is_older && in_order && part.matches('%').count() >= others
    };
    let (mut found, mut at) = (Vec::new(), 0);
    for part in text.split(|c: char| c.is_ascii_whitespace() || "&=?/#\"".contains(c)) {
        found.extend(may_be_secret(part).then_some(at..at + part.len()));
        at += part.len() + 1;
    }
    found
}

pub fn spelled(text: &str) -> Vec<char> {
    letters(text, false).into_iter().map(|letter| letter.0).collect()
}

/// A letter or digit in lower case without its accent, and the bytes that spell it.
pub struct Letter(pub char, pub Range<usize>);

pub fn letters(text: &str, unescape: bool) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut at = 0;
    while let Some(plain) = text[at..].chars().next() {
        let (c, length) = unescape.then(|| escaped(&text[at..])).flatten().unwrap_or((plain, plain.len_utf8()));
        if c.is_ascii_alphanumeric() {
            letters.push(Letter(c.to_ascii_lowercase(), at..at + length));
        } else if !c.is_ascii() {
            decompose_compatible(c, |part| {
                // It is upper-cased first, so that "ß" and "SS" are spelled alike.
                let parts = part
                    .to_lowercase()
                    .flat_map(char::to_uppercase)
                    .flat_map(char::to_lowercase)
                    .filter(|&c| c.is_alphanumeric() && !is_combining_mark(c));
                letters.extend(parts.map(|c| Letter(c, at..at + length)));
            });
        }
        at += length;
    }
    letters
}

/// The character that a URL, JSON or HTML escape at the start of `text` stands for, and the escape's length.
fn escaped(text: &str) -> Option<(char, usize)> {
    let number = |digits: &str, radix| u32::from_str_radix(digits, radix).ok();
    match text.as_bytes() {
        [b'%' | b'\\', b'u', ..] => Some((char::from_u32(number(text.get(2..6)?, 16)?).unwrap_or(' '), 6)),
        [b'\\', b'x', ..] => Some((char::from_u32(number(text.get(2..4)?, 16)?)?, 4)),
        [b'%', ..] => {
            let (first, length) = percent_byte(text)?;
            let (mut bytes, mut at) = (vec![first], length);
            loop {
                if let Ok(decoded) = str::from_utf8(&bytes) {
                    return Some((decoded.chars().next()?, at));
                }
                let Some((byte, more)) = percent_byte(&text[at..]).filter(|_| bytes.len() < 4) else {
                    return Some((windows_1252(first), length));
                };
                bytes.push(byte);
                at += more;
            }
        }
        [b'\\', b'n' | b'r' | b't' | b'\\', ..] => Some((' ', 2)),
        [b'&', rest @ ..] => {
            let name = &text[1..=rest.iter().take(9).position(|&byte| byte == b';')?];
            let c = match name.as_bytes() {
                [b'#', b'x' | b'X', ..] => char::from_u32(number(&name[2..], 16)?)?,
                [b'#', ..] => char::from_u32(number(&name[1..], 10)?)?,
                b"szlig" => 'ß',
                [letter, ..] if name.get(1..).is_some_and(|accent| ACCENT_NAMES.contains(&accent)) => {
                    char::from(*letter)
                }
                _ => ["amp", "lt", "gt", "quot", "apos", "nbsp"].contains(&name).then_some(' ')?,
            };
            Some((c, name.len() + 2))
        }
        _ => None,
    }
}

/// The byte of a `%E8` at the start of `text`, and its length. An address inside another has `%25E8`.
fn percent_byte(text: &str) -> Option<(u8, usize)> {
    let after = |prefix: &str| {
        let byte = u8::from_str_radix(text.strip_prefix(prefix)?.get(..2)?, 16).ok()?;
        Some((byte, prefix.len() + 2))
    };
    after("%25").or_else(|| after("%"))
}
