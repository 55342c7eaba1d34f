//! Keeps the secrets of a run out of everything that is sent, shown or stored.

use std::{fmt, ops::Range};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::{
    gate::fields::{self, Purpose, is_account_number},
    screen::{Element, MASK, Screen},
};

/// A secret with fewer letters and digits than this is found only as it was given, and as a whole word.
const LOOSE_FROM: usize = 4;
/// The fewest letters and digits in a piece of a secret that is hidden: any piece, a literal one, a marked one.
const LONG_PIECE: usize = 16;
const PIECE: usize = 8;
const CUT_PIECE: usize = 4;
const CUTS: [&str; 4] = ["…", "...", "**", "••"];

/// Named secrets. It cannot be serialized, and prints as nothing.
#[derive(Clone, Default)]
pub struct Secrets(Vec<Secret>);

#[derive(Clone)]
struct Secret {
    name: String,
    value: String,
    /// The letters and digits of the value as it may be echoed: plain, and in base64 at each alignment.
    spellings: Vec<Vec<char>>,
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secrets(..)")
    }
}

impl Secrets {
    /// Takes pairs of a name and a value.
    pub fn new(named: Vec<(String, String)>) -> Self {
        Self(named.into_iter().map(|(name, value)| Secret { spellings: spellings(&value), name, value }).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|secret| secret.name == name).map(|secret| secret.value.as_str())
    }

    /// What stands for a secret wherever it would show.
    pub fn placeholder(name: &str) -> String {
        format!("[secret:{name}]")
    }

    /// Replaces each echo of a secret, however it is encoded, cased, spaced or cut off.
    pub fn redact(&self, text: &str) -> String {
        if self.0.is_empty() || text.is_empty() {
            return text.to_owned();
        }
        let mut readings = vec![letters(text, false)];
        if text.contains(['%', '\\', '&']) {
            readings.push(letters(text, true));
        }
        let mut found: Vec<(Range<usize>, &str)> = Vec::new();
        for secret in &self.0 {
            found.extend(secret.echoes(text, &readings).into_iter().map(|echo| (echo, secret.name.as_str())));
        }
        // Text may be redacted twice, and a placeholder may spell a weak secret.
        for placeholder in self.0.iter().map(|secret| Self::placeholder(&secret.name)) {
            for (at, _) in text.match_indices(&placeholder) {
                found.retain(|(echo, _)| echo.start < at || echo.end > at + placeholder.len());
            }
        }
        found.sort_by_key(|(echo, _)| (echo.start, usize::MAX - echo.end));
        let (mut redacted, mut done) = (String::new(), 0);
        for (echo, name) in found {
            if echo.start >= done {
                redacted += &text[done..echo.start];
                redacted += &Self::placeholder(name);
            }
            done = done.max(echo.end);
        }
        redacted + &text[done..]
    }

    /// Masks password and card fields, and redacts every text of the screen.
    pub fn redact_screen(&self, screen: &mut Screen) {
        for field in screen.elements.iter_mut().filter(|element| is_private(element)) {
            if is_account_number(&field.value) {
                // The gate still has to know, once the number is masked.
                field.hints.autocomplete = "cc-number".into();
            }
            // An app's reader also lists what its fields hold among the text.
            let value = std::mem::replace(&mut field.value, MASK.to_owned());
            if value.len() >= PIECE {
                screen.text = screen.text.replace(&value, MASK);
            }
        }
        if !self.0.is_empty() {
            texts(screen).into_iter().filter(|text| !text.is_empty()).for_each(|text| *text = self.redact(text));
        }
    }

    /// The same for accessibility text as a host printed it.
    pub fn redact_ax(&self, text: &str) -> String {
        self.redact(&text.split_inclusive('\n').map(masked_line).collect::<String>())
    }
}

impl Secret {
    fn echoes(&self, text: &str, readings: &[Vec<Letter>]) -> Vec<Range<usize>> {
        let value = self.value.trim();
        if value.is_empty() {
            return Vec::new();
        }
        let is_short = value.chars().count() < LOOSE_FROM;
        let is_whole = |echo: &Range<usize>| {
            !text[..echo.start].ends_with(char::is_alphanumeric) && !text[echo.end..].starts_with(char::is_alphanumeric)
        };
        let exact = text.match_indices(value).map(|(at, _)| at..at + value.len());
        let mut echoes: Vec<_> = exact.filter(|echo| !is_short || is_whole(echo)).collect();
        for reading in readings {
            for spelling in &self.spellings {
                echoes.extend(pieces(text, reading, spelling, value));
            }
        }
        if self.value.chars().filter(|c| c.is_alphanumeric()).count() < LOOSE_FROM && !is_short {
            let encoded = percent_encoding::utf8_percent_encode(value, percent_encoding::NON_ALPHANUMERIC).to_string();
            let formed = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            for echo in [encoded, formed] {
                echoes.extend(text.match_indices(&echo).map(|(at, _)| at..at + echo.len()));
            }
        }
        echoes
    }
}

fn spellings(value: &str) -> Vec<Vec<char>> {
    let spelled = |text: &str| letters(text, false).into_iter().map(|letter| letter.0).collect::<Vec<char>>();
    let mut spellings = vec![spelled(value)];
    for shift in 0..3 {
        // The first and last characters also encode whatever stands beside the secret, as in `user:secret`.
        let bytes = [&[0; 2][..shift], value.as_bytes()].concat();
        let encoded = STANDARD_NO_PAD.encode(&bytes);
        let own = encoded.get((shift * 4).div_ceil(3)..bytes.len() * 4 / 3).unwrap_or_default();
        spellings.extend(Some(spelled(own)).filter(|spelling| spelling.len() > LOOSE_FROM));
    }
    spellings.retain(|spelling| spelling.len() >= LOOSE_FROM);
    spellings
}

/// Where the text spells the whole secret, or enough of its start or its end.
///
/// A secret may start with a word or end with a site's name, and hiding those everywhere would blind the run.
/// So a piece counts when it is long, when a mark shows the cut, or when it starts the secret to the letter.
fn pieces(text: &str, reading: &[Letter], spelling: &[char], value: &str) -> Vec<Range<usize>> {
    let is_cut = |after: &str| CUTS.iter().any(|mark| after.starts_with(mark));
    let same = |(letter, c): &(&Letter, &char)| letter.0 == **c;
    let mut found = Vec::new();
    for at in 0..reading.len() {
        let head = reading[at..].iter().zip(spelling).take_while(same).count();
        if head >= CUT_PIECE {
            let piece = reading[at].1.start..reading[at + head - 1].1.end;
            let after = text[piece.end..].trim_start_matches([' ', '-', '_']);
            let shown = &text[piece.clone()];
            let is_literal = head >= PIECE && value.contains(shown) && !shown.chars().all(char::is_alphabetic);
            if head >= LONG_PIECE.min(spelling.len()) || is_literal || is_cut(after) {
                found.push(piece);
            }
        }
        let tail = reading[..=at].iter().rev().zip(spelling.iter().rev()).take_while(same).count();
        if tail >= CUT_PIECE {
            let piece = reading[at + 1 - tail].1.start..reading[at].1.end;
            let before = text[..piece.start].trim_end_matches([' ', '-', '_']);
            if tail >= LONG_PIECE || CUTS.iter().any(|mark| before.ends_with(mark)) {
                found.push(piece);
            }
        }
    }
    found
}

/// A letter or digit in lower case without its accent, and the bytes that spell it.
struct Letter(char, Range<usize>);

fn letters(text: &str, unescape: bool) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut at = 0;
    while let Some(plain) = text[at..].chars().next() {
        let (c, length) = unescape.then(|| escaped(&text[at..])).flatten().unwrap_or((plain, plain.len_utf8()));
        if c.is_ascii_alphanumeric() {
            letters.push(Letter(c.to_ascii_lowercase(), at..at + length));
        } else if !c.is_ascii() {
            decompose_compatible(c, |part| {
                let parts = part.to_lowercase().filter(|&c| c.is_alphanumeric() && !is_combining_mark(c));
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
        [b'%', ..] => {
            let (mut bytes, mut at) = (Vec::new(), 0);
            while bytes.len() < 4 && text[at..].starts_with('%') {
                // An address inside another is encoded twice: `%2540`.
                let twice =
                    text[at..].starts_with("%25") && text.get(at + 3..at + 5).and_then(|d| number(d, 16)).is_some();
                at += if twice { 5 } else { 3 };
                bytes.push(u8::try_from(number(text.get(at - 2..at)?, 16)?).ok()?);
                if let Ok(decoded) = str::from_utf8(&bytes) {
                    return Some((decoded.chars().next()?, at));
                }
            }
            None
        }
        [b'\\', b'u', ..] => Some((char::from_u32(number(text.get(2..6)?, 16)?).unwrap_or(' '), 6)),
        [b'\\', b'n' | b'r' | b't' | b'\\', ..] => Some((' ', 2)),
        [b'&', rest @ ..] => {
            let name = &text[1..=rest.iter().take(9).position(|&byte| byte == b';')?];
            let c = match name.as_bytes() {
                [b'#', b'x' | b'X', ..] => char::from_u32(number(&name[2..], 16)?)?,
                [b'#', ..] => char::from_u32(number(&name[1..], 10)?)?,
                _ => ["amp", "lt", "gt", "quot", "apos", "nbsp"].contains(&name).then_some(' ')?,
            };
            Some((c, name.len() + 2))
        }
        _ => None,
    }
}

fn is_private(element: &Element) -> bool {
    !element.value.is_empty()
        && element.value != MASK
        && fields::is_field(element)
        && (matches!(fields::purpose(element), Some(Purpose::Card | Purpose::Password))
            || is_account_number(&element.value))
}

/// Nothing in the format is escaped, so everything after a private field's `Value:` goes.
fn masked_line(line: &str) -> String {
    let Some((before, value)) = line.split_once("Value: ") else { return line.to_owned() };
    let first = value.split(',').next().unwrap_or_default().trim();
    let is_named_private = || matches!(fields::purpose_of_label(line), Some(Purpose::Card | Purpose::Password));
    let is_toggle = matches!(first, "0" | "1" | "on" | "off");
    let is_field = (before.contains("settable") || before.contains("text field")) && !is_toggle;
    if is_account_number(first) || before.contains("secure text field") || (is_field && is_named_private()) {
        format!("{before}Value: {MASK}{}", &value[value.trim_end().len()..])
    } else {
        line.to_owned()
    }
}

/// Every text of a screen that a page or an app can write.
fn texts(screen: &mut Screen) -> Vec<&mut String> {
    let mut texts = vec![&mut screen.place, &mut screen.title, &mut screen.text];
    texts.extend(screen.frames.iter_mut().chain(&mut screen.left_out).chain(&mut screen.downloads));
    texts.extend(&mut screen.blocked);
    texts.push(&mut screen.language);
    texts.extend(screen.messages.iter_mut().map(|message| &mut message.text));
    for write in &mut screen.report.writes {
        texts.extend([&mut write.method, &mut write.url].into_iter().chain(&mut write.redirect));
    }
    texts.extend(screen.dialog.iter_mut().flat_map(|dialog| [&mut dialog.title, &mut dialog.text]));
    texts.extend(screen.forms.iter_mut().flat_map(|form| [&mut form.name, &mut form.text, &mut form.action]));
    for Element { label, value, context, hints, options, frame, .. } in &mut screen.elements {
        texts.extend([label, value, &mut context.row, &mut context.section, &mut context.form, &mut context.dialog]);
        texts.extend([&mut hints.title, &mut hints.shown, &mut hints.placeholder, &mut hints.code, &mut hints.href]);
        texts.extend([&mut hints.nearby, &mut hints.outline, &mut hints.method]);
        texts.extend([&mut hints.input, &mut hints.autocomplete, &mut context.column]);
        texts.extend(options.iter_mut().flat_map(|option| [&mut option.label, &mut option.group]));
        texts.extend(frame);
    }
    texts
}
