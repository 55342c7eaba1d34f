//! Splits a goal or a label into tagged words. Each CJK character is a word of its own, so that names
//! can be matched without a dictionary.

use std::ops::Range;

use jev_cu_core::text::{fold, is_cjk, is_invisible};

use super::{
    lexicon::{self, Act, Cue, Kind, Language, Relation, Tag},
    literal,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Letters,
    Cjk,
    Number,
    Symbol,
    /// A comma.
    Pause,
    /// The end of a sentence.
    Stop,
}

#[derive(Debug, Clone)]
pub struct Word {
    /// In lower case and without accents.
    pub text: String,
    pub stem: String,
    /// Its bytes in the source.
    pub at: Range<usize>,
    pub shape: Shape,
    /// No space comes before it.
    pub glued: bool,
    /// Written with a capital where no sentence begins.
    pub proper: bool,
    /// The bytes of the quotation that holds it, without the marks.
    pub quote: Option<Range<usize>>,
    /// The words of the listed phrase that it belongs to. They all have the same tags.
    pub unit: Range<usize>,
    pub tags: Vec<Tag>,
}

impl Word {
    pub fn find<T>(&self, pick: impl Fn(Tag) -> Option<T>) -> Option<T> {
        self.tags.iter().copied().find_map(pick)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.tags.contains(&Tag::Cue(cue))
    }

    /// Whether it is listed as `same.NAME` or `sign.NAME`.
    pub fn means(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| matches!(tag, Tag::Same(listed) | Tag::Sign(listed) if *listed == name))
    }

    pub fn verb(&self) -> Option<Act> {
        self.find(|tag| if let Tag::Verb(act) = tag { Some(act) } else { None })
    }

    /// The verb of a form such as "clicking".
    pub fn gerund(&self) -> Option<Act> {
        (self.text.ends_with("ing") && self.quote.is_none() && !self.proper).then(|| Some(lexicon::verb_of(self)?.0))?
    }

    /// The "delete" of "deleted" or "deleting".
    pub fn base_verb(&self) -> Option<&'static str> {
        let is_inflected = ["ed", "ing"].iter().any(|it| self.text.ends_with(it));
        (is_inflected && self.quote.is_none() && !self.proper).then(|| Some(lexicon::verb_of(self)?.1))?
    }

    pub fn link(&self) -> Option<Relation> {
        self.find(|tag| if let Tag::Relation(link) = tag { Some(link) } else { None })
    }

    pub fn kind(&self) -> Option<Kind> {
        self.find(|tag| if let Tag::Kind(kind) = tag { Some(kind) } else { None })
    }

    pub fn month(&self) -> Option<i32> {
        self.find(|tag| if let Tag::Month(month) = tag { Some(month) } else { None })
    }

    pub fn weekday(&self) -> Option<i32> {
        self.find(|tag| if let Tag::Weekday(day) = tag { Some(day) } else { None })
    }

    /// The date that it helps to say, if that was counted from today.
    pub fn day(&self) -> Option<literal::Date> {
        self.find(|tag| if let Tag::Day(date) = tag { Some(date) } else { None })
    }

    pub fn ordinal(&self) -> Option<i32> {
        self.find(|tag| if let Tag::Ordinal(place) = tag { Some(place) } else { None })
    }

    pub fn number(&self) -> Option<f64> {
        match self.shape {
            Shape::Number => literal::number(&self.text),
            _ => self.find(|tag| if let Tag::Number(value) = tag { Some(value.into()) } else { None }),
        }
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.shape, Shape::Symbol | Shape::Pause | Shape::Stop)
    }

    /// Whether it only says what sort of control is meant, as "button" does.
    pub fn is_kind(&self) -> bool {
        self.quote.is_none() && !self.proper && self.kind().is_some()
    }

    /// Whether it is a name, a number or a quotation, for which no other word can stand in.
    pub fn is_specific(&self) -> bool {
        let named = self.proper
            || self.quote.is_some()
            || self.shape != Shape::Cjk && self.number().is_some()
            || self.shape == Shape::Number
            || self.month().is_some();
        named && !self.is_kind() && self.weight() > 0.0
    }

    /// Whether a goal means the same without it, as with the "new" of "my new address".
    pub fn is_slight(&self) -> bool {
        self.means("slight") && !self.is_specific()
    }

    /// How much it says. Function words say nothing.
    pub fn weight(&self) -> f32 {
        let names_a_thing = self.tags.iter().any(|tag| matches!(tag, Tag::Same(_)));
        let grammar = self.tags.iter().any(|tag| match tag {
            Tag::Cue(Cue::Times | Cue::Ending) => !names_a_thing,
            Tag::Cue(_) | Tag::Relation(_) | Tag::Repeat(_) => true,
            _ => false,
        });
        let whole = match self.shape {
            _ if grammar => 0.0,
            _ if self.is_mark() => f32::from(names_a_thing || (self.quote.is_some() && !self.glued)),
            _ if self.is_kind() => 0.3,
            Shape::Cjk if self.tags.is_empty() => 0.5,
            _ => 1.0,
        };
        whole / self.unit.len().max(1) as f32
    }
}

#[derive(Debug, Clone, Default)]
pub struct Text {
    pub source: String,
    pub words: Vec<Word>,
}

impl Text {
    pub fn new(source: &str) -> Self {
        Self::tagged(source, split(source), Language::English)
    }

    /// A programmer's name, such as `closeButton` or `icon_trash2`.
    pub fn code(source: &str) -> Self {
        let mut spaced = String::with_capacity(source.len() + 8);
        let mut before = ' ';
        // In an address, `%20` and the like stand between words.
        let unescaped = source.split('%').enumerate().map(|(at, part)| match part.get(..2) {
            Some(code) if at > 0 && code.bytes().all(|byte| byte.is_ascii_hexdigit()) => &part[2..],
            _ => part,
        });
        for c in unescaped.collect::<Vec<_>>().join(" ").chars() {
            if (c.is_uppercase() && before.is_lowercase()) || c.is_numeric() != before.is_numeric() {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphanumeric() { c } else { ' ' });
            before = c;
        }
        Self::new(&spaced)
    }

    /// Tags the words. No listed phrase reaches into or out of a quotation.
    pub fn tagged(source: &str, mut words: Vec<Word>, language: Language) -> Self {
        let mut at = 0;
        while at < words.len() {
            let reach = words[at..].iter().take(8).take_while(|word| word.quote == words[at].quote).count();
            let (length, mut tags, signs) = lexicon::longest(&words[at..at + reach], language);
            if length == 1 && is_joint(&words, at) {
                tags.retain(|tag| *tag == Tag::Cue(Cue::Path));
            }
            tags.extend(literal::ordinal(&words[at].text).map(Tag::Ordinal));
            for word in &mut words[at..at + length] {
                word.unit = at..at + length;
                word.tags.extend(&tags);
            }
            for (reach, sign) in signs {
                words[at..at + reach].iter_mut().for_each(|word| word.tags.push(sign));
            }
            at += length;
        }
        Self { source: source.to_owned(), words }
    }

    pub fn split(source: &str) -> Vec<Word> {
        split(source)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn means(&self, name: &str) -> bool {
        self.words.iter().any(|word| word.means(name))
    }

    /// Whether it says nothing but `name`, as "Next" and "Next page" do and "Next day delivery" does not.
    pub fn only_means(&self, name: &str) -> bool {
        self.means(name) && self.words.iter().all(|w| w.means(name) || w.is_mark() || w.is_kind() || w.weight() == 0.0)
    }

    pub fn weight(&self, ids: &[usize]) -> f32 {
        ids.iter().map(|&id| self.words[id].weight()).sum()
    }

    /// Every word's position.
    pub fn ids(&self) -> Vec<usize> {
        (0..self.words.len()).collect()
    }

    /// The source from the first of `ids` to the last, as it was written.
    pub fn excerpt(&self, ids: &[usize]) -> &str {
        match (ids.iter().min(), ids.iter().max()) {
            (Some(&first), Some(&last)) => &self.source[self.words[first].at.start..self.words[last].at.end],
            _ => "",
        }
    }
}

/// Whether a mark joins letters, like the hyphen in "e-mail", and so does not mean "minus".
fn is_joint(words: &[Word], at: usize) -> bool {
    let touches_before = words[at].glued && at > 0 && words[at - 1].shape == Shape::Letters;
    let touches_after = words.get(at + 1).is_some_and(|next| next.glued && next.shape == Shape::Letters);
    words[at].is_mark() && words[at].quote.is_none() && (touches_before || touches_after)
}

pub(super) fn split(source: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut at, mut glued) = (0, false);
    while let Some(first) = source[at..].chars().next() {
        if first.is_whitespace() || is_invisible(first) {
            glued &= !first.is_whitespace();
            at += first.len_utf8();
            continue;
        }
        let (length, shape) = measure(&source[at..], first, glued);
        let raw = &source[at..at + length];
        let text = if raw.is_ascii() { raw.to_ascii_lowercase() } else { fold(raw).replace('−', "-") };
        let opens_sentence = words.last().is_none_or(|last| last.shape == Shape::Stop);
        let proper = !opens_sentence && shape == Shape::Letters && raw.chars().any(char::is_uppercase);
        let (stem, unit) = (stem(&text), words.len()..words.len() + 1);
        words.push(Word { text, stem, at: at..at + length, shape, glued, proper, quote: None, unit, tags: Vec::new() });
        (at, glued) = (at + length, true);
    }
    words
}

/// The length in bytes and the shape of the word that `rest` begins with.
fn measure(rest: &str, first: char, glued: bool) -> (usize, Shape) {
    let is_letter = |c: char| (c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c)) && !is_cjk(c);
    let second = rest.chars().nth(1);
    let negative = matches!(first, '-' | '−') && !glued && second.is_some_and(|c| c.is_ascii_digit());
    if is_cjk(first) {
        return (first.len_utf8(), Shape::Cjk);
    }
    if !is_letter(first) && !negative {
        let ends = second.is_none_or(|c| c.is_whitespace() || is_cjk(c));
        let shape = match first {
            '、' | '，' => Shape::Pause,
            '。' | '；' | '！' | '？' => Shape::Stop,
            ',' if ends || second.is_some_and(char::is_alphabetic) => Shape::Pause,
            '.' | ';' | '!' | '?' if ends && glued => Shape::Stop,
            _ => Shape::Symbol,
        };
        return (first.len_utf8(), shape);
    }
    let (mut end, mut numeric) = (first.len_utf8(), negative || first.is_numeric());
    while let Some(c) = rest[end..].chars().next() {
        let groups = numeric && matches!(c, '.' | ',') && rest[end + 1..].starts_with(|c: char| c.is_ascii_digit());
        if !is_letter(c) && !groups {
            break;
        }
        numeric &= groups || c.is_numeric();
        end += c.len_utf8();
    }
    (end, if numeric { Shape::Number } else { Shape::Letters })
}

/// Takes the English endings of number and tense off a word.
fn stem(word: &str) -> String {
    if word.len() < 4 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) || word == "news" {
        return word.to_owned();
    }
    if let Some(root) =
        ["ies", "ied", "ie"].iter().find_map(|ending| word.strip_suffix(ending)).filter(|root| root.len() > 1)
    {
        return format!("{root}y");
    }
    let mut root = word.strip_suffix('s').filter(|root| !root.ends_with(['s', 'u', 'i'])).unwrap_or(word);
    let has_vowel = |root: &&str| root.len() > 2 && root.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    if let Some(bare) = root.strip_suffix("ing").or(root.strip_suffix("ed")).filter(has_vowel) {
        let doubled = matches!(bare.as_bytes(), [_, _, _, .., a, b] if a == b && !b"ls".contains(a));
        // British spelling doubles the "l" of "cancel" and "label".
        let is_british = bare.len() > 5 && bare.ends_with("ell") && !bare.ends_with("spell");
        root = &bare[..bare.len() - usize::from(doubled || is_british)];
        return if root.len() == 3 && root.ends_with(['v', 'z', 'k', 'p', 'c']) {
            format!("{root}e")
        } else {
            root.into()
        };
    }
    // A short word keeps its "e", or "note" would be "not".
    root.strip_suffix('e').filter(|bare| bare.len() > 3 || bare.ends_with('x')).unwrap_or(root).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_sign_and_their_decimals() {
        let words: Vec<String> = split("Set C-42 to -1,200.5, 30分").into_iter().map(|word| word.text).collect();
        assert_eq!(words, ["set", "c", "-", "42", "to", "-1,200.5", ",", "30", "分"]);
    }

    #[test]
    fn forms_of_a_word_share_a_stem() {
        for (a, b) in
            [("entries", "entry"), ("saved", "save"), ("starred", "star"), ("cancelled", "cancel"), ("boxes", "box")]
        {
            assert_eq!(stem(a), stem(b));
        }
        for (a, b) in [("settings", "set"), ("news", "new"), ("notes", "not")] {
            assert_ne!(stem(a), stem(b));
        }
    }
}
