//! A call's `find`: phrases with commas between them. A text fits if it holds every word of one phrase.

use jev_cu_core::{
    screen::Element,
    text::{fold, terms},
};

pub struct Sought {
    phrases: Vec<Vec<String>>,
}

impl Sought {
    pub fn new(find: &str) -> Self {
        let words = |phrase: &str| fold(phrase).split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        Self { phrases: find.split(',').map(words).filter(|words| !words.is_empty()).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty()
    }

    /// What a driver's look should keep when it must leave controls out.
    pub fn terms(&self) -> Vec<String> {
        self.phrases.iter().flatten().flat_map(|word| terms(word)).map(str::to_owned).collect()
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.is_empty() && {
            let text = fold(text);
            self.phrases.iter().any(|words| words.iter().all(|word| starts_a_word(word, &text)))
        }
    }

    pub fn fits(&self, element: &Element) -> bool {
        let Element { role, label, value, hints, context, .. } = element;
        let parts: [&str; 6] = [&role.word(), label, value, &hints.title, &hints.placeholder, &context.row];
        self.is_in(&parts.join(" "))
    }
}

/// So "save" finds "Saved", but "go" does not find "logout". Only Latin letters and digits are held to this, since
/// some scripts put no spaces between words.
fn starts_a_word(word: &str, text: &str) -> bool {
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    text.match_indices(word).any(|(at, _)| !word.starts_with(is_latin) || !text[..at].ends_with(is_latin))
}
