//! Finds the listed phrases in a text.

use super::{
    concept::{Concept, Language},
    tokens::{self, Tokens},
};
use crate::{gate::Class, text::is_cjk};

struct Entry(&'static str, Language, Concept);

// `FILLERS`, `PHRASES` and `ENDINGS` (the last parts of compounds), each sorted.
include!(concat!(env!("OUT_DIR"), "/words.rs"));

/// A hit is a listed phrase that was found, on the tokens `from..to`.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub concept: Concept,
    pub language: Language,
    pub from: usize,
    pub to: usize,
    /// In bytes. When two stems match one word, the longer one wins.
    length: usize,
}

/// The words between two marks of punctuation, with the listed phrases in them.
#[derive(Debug)]
pub struct Clause {
    /// Without articles and possessives.
    pub tokens: Vec<String>,
    pub hits: Vec<Hit>,
    pub sentence: usize,
    pub asks: bool,
}

pub fn clauses(text: &str) -> Vec<Clause> {
    tokens::cut(text).into_iter().map(Clause::new).collect()
}

fn is_filler(token: &str) -> bool {
    FILLERS.binary_search(&token).is_ok()
}

/// A user's phrase in the form that `Clause::holds` takes.
pub fn key(phrase: &str) -> String {
    tokens::key(phrase.trim(), is_filler)
}

impl Clause {
    fn new(Tokens { tokens, joined, sentence, asks }: Tokens) -> Self {
        let kept = tokens.into_iter().enumerate().filter(|(_, token)| !is_filler(token));
        let (joined, tokens): (Vec<bool>, Vec<String>) =
            kept.map(|(at, token)| (joined.binary_search(&at).is_ok(), token)).unzip();
        let line = tokens.join(" ") + " ";
        let mut hits = Vec::new();
        let mut rest = line.as_str();
        for (from, token) in tokens.iter().enumerate() {
            let word = &rest[..=token.len()];
            let endings = ENDINGS.iter().filter(|entry| word.len() > entry.0.len() + 1 && word.ends_with(entry.0));
            for &Entry(key, language, concept) in phrases_starting(rest).into_iter().chain(endings) {
                let to = from + key.trim_end().split(' ').count();
                hits.push(Hit { concept, language, from, to, length: key.trim_end().len() });
            }
            rest = &rest[word.len()..];
        }
        // A Korean phrase may not start inside one word and run into the next: "이전 달" holds no "전달".
        hits.retain(|hit| {
            hit.language != Language::Ko || !joined[hit.from] || !joined[hit.from..hit.to].contains(&false)
        });
        // Kana show that the Han characters beside them are Japanese.
        if line.contains(|c| ('ぁ'..='ヺ').contains(&c)) {
            hits.retain(|hit| hit.language != Language::Zh);
        }
        let mut clause = Self { tokens, hits: Vec::new(), sentence, asks };
        clause.hits = hits.iter().filter(|hit| clause.stands(hit, &hits)).copied().collect();
        clause
    }

    fn stands(&self, hit: &Hit, all: &[Hit]) -> bool {
        let hides = |other: &Hit| {
            other.from <= hit.from
                && hit.to <= other.to
                && other.length > hit.length
                && other.concept.hides(hit.concept)
        };
        let beside_number = || self.is_number(hit.to) || hit.from.checked_sub(1).is_some_and(|at| self.is_number(at));
        !all.iter().any(hides) && (hit.concept != Concept::Price || beside_number())
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.starts_with(|c: char| c.is_ascii_digit()))
    }

    pub fn find(&self, concept: Concept) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(move |hit| hit.concept == concept)
    }

    pub fn has(&self, concepts: &[Concept]) -> bool {
        self.hits.iter().any(|hit| concepts.contains(&hit.concept))
    }

    pub fn starts_with(&self, concept: Concept) -> bool {
        self.find(concept).any(|hit| hit.from == 0)
    }

    pub fn ends_with(&self, concept: Concept) -> bool {
        self.find(concept).any(|hit| hit.to == self.tokens.len())
    }

    /// How many tokens belong to a phrase of the language. CJK text always counts.
    pub fn known_in(&self, language: Language) -> usize {
        let is_listed =
            |at: &usize| self.hits.iter().any(|hit| hit.language == language && (hit.from..hit.to).contains(at));
        (0..self.tokens.len()).filter(|at| is_listed(at) || self.tokens[*at].starts_with(is_cjk)).count()
    }

    /// Whether the token is a number, a pictogram, a lone letter, or part of a phrase of one of the concepts.
    pub fn is_only(&self, at: usize, concepts: &[Concept]) -> bool {
        let token = &self.tokens[at];
        token.len() == 1
            || !token.starts_with(char::is_alphabetic)
            || self.hits.iter().any(|hit| (hit.from..hit.to).contains(&at) && concepts.contains(&hit.concept))
    }

    pub fn is_all(&self, concepts: &[Concept]) -> bool {
        (0..self.tokens.len()).all(|at| self.is_only(at, concepts))
    }

    pub fn holds(&self, key: &str) -> bool {
        format!(" {} ", self.tokens.join(" ")).contains(&format!(" {key}"))
    }
}

/// The entries that `text` starts with. Each search lands on one, or shortens what is left to search for.
fn phrases_starting(text: &str) -> Vec<&'static Entry> {
    let mut found = Vec::new();
    let (mut text, mut entries) = (text.as_bytes(), PHRASES);
    while !text.is_empty() {
        let Some((last, before)) = entries[..entries.partition_point(|entry| entry.0.as_bytes() <= text)].split_last()
        else {
            break;
        };
        let shared = last.0.bytes().zip(text).take_while(|(a, b)| a == *b).count();
        if shared == last.0.len() {
            found.push(last);
        }
        (text, entries) = (&text[..shared], before);
    }
    found
}
