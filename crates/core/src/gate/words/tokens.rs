//! Cuts text into clauses and tokens. The build script shares it, so lists and labels are cut alike.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::text::{fold, is_cjk};

/// The tokens between two marks of punctuation. A CJK character, a currency sign and a pictogram are one each.
#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<String>,
    /// The indexes of the CJK characters that follow another with no space between.
    pub joined: Vec<usize>,
    /// The number of the sentence that holds them.
    pub sentence: usize,
    /// A question mark follows.
    pub asks: bool,
}

pub fn cut(text: &str) -> Vec<Tokens> {
    let mut clauses = Vec::new();
    let mut clause = Tokens::default();
    for line in text.lines() {
        let chars: Vec<char> = fold(&with_vowel_marks(line)).replace('ß', "ss").chars().chain(['\n']).collect();
        let mut word = String::new();
        for (at, &c) in chars.iter().enumerate() {
            let (before, after) =
                (at.checked_sub(1).map_or(' ', |at| chars[at]), chars.get(at + 1).map_or(' ', |c| *c));
            let stands_alone = is_cjk(c) || is_symbol(c);
            if c.is_alphanumeric() && !stands_alone {
                if !word.is_empty() && c.is_ascii_digit() != before.is_ascii_digit() {
                    clause.tokens.push(plainly_spelled(std::mem::take(&mut word)));
                }
                word.push(c);
                continue;
            }
            if !word.is_empty() {
                clause.tokens.push(plainly_spelled(std::mem::take(&mut word)));
            }
            if stands_alone {
                clause.joined.extend(is_cjk(before).then_some(clause.tokens.len()));
                clause.tokens.push(c.to_string());
            }
            let inside_word = before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric();
            // "Rs. 149"
            let ends_currency = chars.get(at + 2).is_some_and(char::is_ascii_digit)
                && clause.tokens.last().is_some_and(|last| last == "rs" || last == "kr");
            let ends_sentence =
                matches!(c, '?' | '؟' | '!' | '。' | '\n') || (c == '.' && !inside_word && !ends_currency);
            let ends_clause = match c {
                ',' | ':' => !(before.is_ascii_digit() && after.is_ascii_digit()),
                '-' => before == ' ' && after == ' ',
                _ => ";()[]|/&+·•–—、【】،؛".contains(c),
            };
            if ends_sentence || ends_clause {
                let sentence = clause.sentence + usize::from(ends_sentence);
                clause.asks = matches!(c, '?' | '؟');
                clauses.push(std::mem::replace(&mut clause, Tokens { sentence, ..Tokens::default() }));
            }
        }
    }
    clauses.retain(|clause| clause.asks || !clause.tokens.is_empty());
    clauses
}

/// How a listed phrase is looked up: each token with a space after it, but for a stem (`delet*`).
pub fn key(phrase: &str, is_filler: impl Fn(&str) -> bool) -> String {
    let tokens = cut(phrase).into_iter().flat_map(|clause| clause.tokens);
    let mut key: String = tokens.filter(|token| !is_filler(token)).map(|token| token + " ").collect();
    if phrase.ends_with('*') {
        key.pop();
    }
    key
}

fn is_symbol(c: char) -> bool {
    matches!(c, '$' | '£' | '¥' | '×' | '\u{20a0}'..='\u{20bf}' | '\u{2190}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}

/// Vietnamese ă, ơ and ư are letters of their own: "gửi" (send) is not "GUI". Folding would drop their marks, so each
/// gets a "w", as on a Vietnamese keyboard.
fn with_vowel_marks(line: &str) -> Cow<'_, str> {
    if !line.contains(|c| matches!(c, 'Ă' | 'ă' | 'Ơ' | 'ơ' | 'Ư' | 'ư' | '\u{306}' | '\u{31b}' | 'Ắ'..='ự'))
    {
        return line.into();
    }
    let mut base = ' ';
    let marked = line.nfd().map(|c| match (base, c) {
        ('a' | 'A', '\u{306}') | ('o' | 'O' | 'u' | 'U', '\u{31b}') => 'w',
        (_, '\u{300}'..='\u{36f}') => c,
        _ => {
            base = c;
            c
        }
    });
    marked.collect::<String>().into()
}

/// Evens out what folding leaves: Turkish and Polish letters, and the ways to write one Arabic or Persian word.
fn plainly_spelled(word: String) -> String {
    if word.is_ascii() {
        return word;
    }
    let without_article = word.strip_prefix("ال").filter(|rest| rest.chars().nth(1).is_some()).unwrap_or(&word);
    let plain = without_article.chars().filter_map(|c| match c {
        'ı' => Some('i'),
        'ł' => Some('l'),
        'أ' | 'إ' | 'آ' => Some('ا'),
        'ى' | 'ی' => Some('ي'),
        'ک' => Some('ك'),
        'ة' | 'ۀ' => Some('ه'),
        '\u{640}' | '\u{64b}'..='\u{655}' => None,
        _ => Some(c),
    });
    Some(in_one_script(plain.collect())).filter(|plain| !plain.is_empty()).unwrap_or(word)
}

/// A word that mixes Latin and Cyrillic letters is read by how its letters look, so that look-alikes hide nothing.
fn in_one_script(word: String) -> String {
    const TWINS: [(char, char); 13] = [
        ('a', 'а'),
        ('b', 'в'),
        ('c', 'с'),
        ('e', 'е'),
        ('i', 'і'),
        ('k', 'к'),
        ('m', 'м'),
        ('o', 'о'),
        ('p', 'р'),
        ('s', 'ѕ'),
        ('t', 'т'),
        ('x', 'х'),
        ('y', 'у'),
    ];
    if word.is_ascii() || !word.contains(|c: char| c.is_ascii_alphabetic()) {
        return word;
    }
    let latin: String = word.chars().map(|c| TWINS.iter().find(|twin| twin.1 == c).map_or(c, |twin| twin.0)).collect();
    if latin.is_ascii() {
        return latin;
    }
    word.chars().map(|c| TWINS.iter().find(|twin| twin.0 == c).map_or(c, |twin| twin.1)).collect()
}
