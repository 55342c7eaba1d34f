//! Keeps the secrets of a run out of everything that is sent, shown or stored.

pub mod env_file;
mod letters;
mod spread;

use std::{fmt, ops::Range};

use self::letters::{Letter, in_older_encoding, letters, spellings};
use crate::{
    gate::fields::{self, Purpose, is_account_number},
    screen::{Element, MASK, Screen},
};

/// A secret with fewer letters and digits than this is found only as it was given, and as a whole word.
const LOOSE_FROM: usize = 4;
/// The start or the end of a secret is always hidden when it has this many letters and digits.
const LONG_PIECE: usize = 16;
/// This many are enough for its start, when that is spelled exactly and is not just a word.
const PIECE: usize = 8;
/// This many are enough beside one of the `CUTS`.
const CUT_PIECE: usize = 4;
const CUTS: [&str; 4] = ["…", "...", "**", "••"];

/// Named secrets. It cannot be serialized, and prints as nothing.
#[derive(Clone, Default)]
pub struct Secrets(Vec<Secret>);

#[derive(Clone)]
struct Secret {
    name: String,
    value: String,
    /// The letters and digits of the value in each form that a page may repeat.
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

    /// Replaces each occurrence of a secret, however it is encoded, cased, spaced or cut off.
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
        // Placeholders are skipped: text may be redacted twice, and a secret such as "secret" would match inside one.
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
                // Once the number is masked, only this tells the gate that the field holds a card.
                field.hints.autocomplete = "cc-number".into();
            }
            // An app's reader also lists what its fields hold among the text.
            let value = std::mem::replace(&mut field.value, MASK.to_owned());
            if value.len() >= PIECE {
                screen.text = screen.text.replace(&value, MASK);
            }
        }
        for secret in &self.0 {
            secret.hide_parts(screen);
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
    /// Hides the secret where it is spread over several controls, none of which shows enough to be noticed alone.
    fn hide_parts(&self, screen: &mut Screen) {
        if letters::spelled(&self.value).len() < LOOSE_FROM {
            return;
        }
        let placeholder = Secrets::placeholder(&self.name);
        let mut parts: Vec<String> = Vec::new();
        let sides: [fn(&mut Element) -> &mut String; 2] = [|element| &mut element.value, |element| &mut element.label];
        for (side, are_labels) in sides.into_iter().zip([false, true]) {
            let mut shown: Vec<&mut String> =
                screen.elements.iter_mut().map(side).filter(|text| !text.is_empty()).collect();
            let found = spread::parts_among(&shown.iter().map(|text| text.as_str()).collect::<Vec<_>>(), &self.value);
            for at in found {
                // The keys of a keypad may spell a PIN, and must stay readable.
                if shown[at].len() > 1 || !are_labels {
                    parts.push(std::mem::replace(shown[at], placeholder.clone()));
                }
            }
        }
        // A row or a form repeats some of the parts, and not always all.
        parts.retain(|part| part.len() >= spread::PART && !placeholder.contains(part.as_str()));
        for text in texts(screen).into_iter().filter(|text| parts.iter().any(|part| text.contains(part))) {
            for word in spread::words(text).into_iter().rev() {
                if parts.iter().any(|part| *part == text[word.clone()]) {
                    text.replace_range(word, &placeholder);
                }
            }
        }
    }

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
        echoes.extend(in_older_encoding(text, value));
        let has_few_letters = value.chars().filter(|c| c.is_alphanumeric()).count() < LOOSE_FROM;
        if !has_few_letters {
            echoes.extend(spread::parts_in(text, value));
        } else if !is_short {
            let encoded = percent_encoding::utf8_percent_encode(value, percent_encoding::NON_ALPHANUMERIC).to_string();
            let formed = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            for echo in [encoded, formed] {
                echoes.extend(text.match_indices(&echo).map(|(at, _)| at..at + echo.len()));
            }
        }
        echoes
    }
}

/// Where the text spells the whole secret, or enough of its start or its end.
///
/// A secret may start with a word or end with a site's name, and the run needs to read those elsewhere. So a piece
/// is hidden only when it is long, when a mark such as "…" shows the cut, or when it is the secret's exact start.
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
    texts.extend(screen.document.iter_mut().flat_map(|document| document.texts()));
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
        texts.extend([&mut hints.nearby, &mut hints.outline, &mut hints.method, &mut hints.entries]);
        texts.extend([&mut hints.input, &mut hints.autocomplete, &mut hints.cells, &mut context.column]);
        texts.extend(options.iter_mut().flat_map(|option| [&mut option.label, &mut option.group]));
        texts.extend(frame);
    }
    texts
}
