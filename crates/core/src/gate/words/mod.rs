//! Reads labels and sentences with the word lists in `crates/core/words`.

mod clause;
mod concept;
mod grammar;
mod prose;
mod tokens;

use clause::{Clause, Hit};
use concept::Concept::*;
pub use concept::{Concept, Language};
pub use grammar::Voice;

use super::Class;
use crate::text::{fold, is_cjk};

/// Of a longer text, the gate reads this many characters at each end.
const READ_CHARS: usize = 2_000;

/// The name of a state, such as "Refunded in full", has no more words than this.
const STATE_WORDS: usize = 4;

/// A row that describes one setting has no more words than this.
const SETTING_WORDS: usize = 10;
const CAPTION_WORDS: usize = 5;

/// A text in which the listed phrases have been found.
pub struct Words(Vec<Clause>);

impl Words {
    pub fn of(text: &str) -> Self {
        let head = text.char_indices().nth(READ_CHARS).map_or(text.len(), |(at, _)| at);
        let tail = text.char_indices().nth_back(READ_CHARS).map_or(0, |(at, _)| at);
        if head >= tail {
            return Self(clause::clauses(text));
        }
        Self(clause::clauses(&format!("{}\n{}", &text[..head], &text[tail..])))
    }

    /// A label may carry a menu's mnemonic: `De&lete`, `Se_nd`.
    pub fn of_label(label: &str) -> Self {
        let mut marks = label.match_indices(['&', '_', '~']).map(|(at, _)| at);
        let (Some(at), None) = (marks.next(), marks.next()) else { return Self::of(label) };
        let (joined, apart) = (Self::of(&format!("{}{}", &label[..at], &label[at + 1..])), Self::of(label));
        let is_mnemonic = label[at + 1..].starts_with(char::is_alphanumeric) && joined.unread() <= apart.unread();
        if is_mnemonic && !(joined.orders(Voice::Button).is_empty() && joined.unread() == apart.unread()) {
            joined
        } else {
            apart
        }
    }

    /// A programmer's names or an address, such as `btnDelete icon-trash` or `/items/4/delete`.
    pub fn of_code(code: &str) -> Self {
        let mut spaced = String::new();
        let mut after_lower = false;
        for c in code.chars() {
            if after_lower && c.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if c == ' ' { ',' } else { c });
            after_lower = c.is_lowercase();
        }
        Self::of(&spaced)
    }

    /// How many tokens are in no listed phrase.
    fn unread(&self) -> usize {
        let unread = |clause: &Clause| {
            (0..clause.tokens.len()).filter(|at| !clause.hits.iter().any(|hit| (hit.from..hit.to).contains(at))).count()
        };
        self.0.iter().map(unread).sum()
    }

    /// This text, and then another.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// About how many words it has, without articles.
    pub fn count(&self) -> usize {
        self.0.iter().map(Clause::words).sum()
    }

    /// How many of its words are listed, in the one language that lists most of them.
    pub fn count_known(&self) -> usize {
        let known_in = |language| self.0.iter().map(|clause| clause.known_in(language)).sum();
        Language::ALL.into_iter().map(known_in).max().unwrap_or(0)
    }

    /// Whether it has words, and one language lists them all.
    pub fn is_known(&self) -> bool {
        self.count() > 0 && self.count_known() >= self.count()
    }

    pub fn is_ascii(&self) -> bool {
        self.0.iter().flat_map(|clause| &clause.tokens).all(|token| token.is_ascii())
    }

    pub fn has(&self, concepts: &[Concept]) -> bool {
        self.0.iter().any(|clause| clause.has(concepts))
    }

    /// Whether it says one of these things and no more.
    pub fn is_just(&self, concepts: &[Concept]) -> bool {
        let padded = [concepts, &[Glue, Tail, And]].concat();
        self.has(concepts) && self.0.iter().all(|clause| clause.is_all(&padded))
    }

    /// Whether a clause of it is a name for the concept: "Filters", "Active filters (2)", "Danger zone".
    pub fn names(&self, concept: Concept) -> bool {
        self.0.iter().any(|clause| clause.has(&[concept]) && clause.is_all(&[concept, Glue, Tail, Topic]))
    }

    /// Whether it starts or ends with the concept, which is where languages put the main word of a name.
    pub fn is_about(&self, concept: Concept) -> bool {
        self.starts_with(concept) || self.0.first().is_some_and(|clause| clause.ends_with(concept))
    }

    /// Whether it speaks of rights. "Location" is a right only when it is granted, and otherwise a field.
    pub fn names_access(&self) -> bool {
        self.0
            .iter()
            .any(|clause| clause.find(Access).any(|hit| !clause.find(Field).any(|field| field.from == hit.from)))
    }

    /// "$2.99", "Plus, £5 a month": a price by itself, or one that recurs. Two prices are a range.
    pub fn is_price(&self) -> bool {
        let mut prices: Vec<(usize, usize)> = Vec::new();
        for (at, clause) in self.0.iter().enumerate() {
            prices.extend(clause.find(Price).map(|hit| (at, hit.to)));
        }
        // "US$" is found twice, with one end.
        prices.dedup();
        let recurs = self.has(&[Delay]) && self.count() <= 2 * STATE_WORDS && !self.has(&[Harmless, View]);
        prices.len() == 1 && (self.is_just(&[Price, Unit]) || recurs)
    }

    /// The class of a state that a record is put in: "Refunded", "Suspended".
    pub fn outcome(&self) -> Option<Class> {
        let is_short = self.count() <= STATE_WORDS && !self.has(&[Not, View, Field]);
        Class::ALL.into_iter().find(|&class| is_short && self.is_about(Becomes(class)))
    }

    /// Whether it holds a phrase from a user's policy.
    pub fn holds(&self, phrase: &str) -> bool {
        let key = clause::key(phrase);
        !key.is_empty() && self.0.iter().any(|clause| clause.holds(&key))
    }

    /// The classes of what a label orders.
    pub fn orders(&self, voice: Voice) -> Vec<Class> {
        let mut classes: Vec<Class> = self.0.iter().flat_map(|clause| clause.orders(voice)).collect();
        for (concept, class) in self.0.iter().filter_map(Clause::lone_order) {
            // Signing in or out counts on a link too, since "Entrar" and "Esci" are often links.
            if (voice == Voice::Button || class == Class::Auth) && self.is_just(&[concept, Price, Yes]) {
                classes.push(class);
            }
        }
        if self.is_about(Mark) {
            classes.extend(Class::ALL.into_iter().filter(|&class| self.has(&[Becomes(class)])));
        }
        if self.has(&[Price]) && self.has(&[Yes, Commit, Get]) && self.is_just(&[Yes, Commit, Get, Price]) {
            classes.push(Class::Payment);
        }
        classes
    }

    /// What a bare verb does to the thing that it stands beside: "Turn off" in the row "Firewall".
    pub fn applied_to(&self, thing: &str) -> Vec<Class> {
        let verbs = [Add, Change, Connect, Get, Grant, Leave, Off, Reset, Restart, Switch, Update];
        let verbs: Vec<Concept> = verbs.into_iter().filter(|&verb| self.is_just(&[verb])).collect();
        if verbs.is_empty() {
            return Vec::new();
        }
        let thing = Self::of(thing);
        // A long row is a form, and its "Update" saves all of it. The form's fields are judged by what they contain.
        if self.has(&[Save]) && thing.count() > SETTING_WORDS {
            return Vec::new();
        }
        // "Edit" beside a title of several words edits that title, whatever it speaks of.
        if self.has(&[Decline]) && self.has(&[Change]) && thing.count() > CAPTION_WORDS {
            return Vec::new();
        }
        // German has "Version" for software, and an English "Create" beside "New version" installs none.
        let spoken = |object: &&Hit| {
            self.0.iter().flat_map(|clause| &clause.hits).any(|verb| verb.language.borrows_from(object.language))
        };
        let hits = || thing.0.iter().flat_map(|clause| &clause.hits);
        // An "Application toolbar" is no application.
        let qualifies = |object: &Hit| hits().any(|head| head.concept == Topic && head.from == object.to);
        let objects = hits().filter(|it| it.concept != Software || spoken(it) && !qualifies(it));
        objects.flat_map(|object| verbs.iter().filter_map(|verb| verb.with(object.concept))).collect()
    }

    /// The classes that a programmer's names hint at. They have no grammar, so any mention counts.
    pub fn mentions(&self) -> Vec<Class> {
        let mut classes: Vec<Class> = self.0.iter().flat_map(|clause| clause.orders(Voice::Button)).collect();
        for hit in self.0.iter().filter(|clause| !clause.has(&[Trivial])).flat_map(|clause| &clause.hits) {
            match hit.concept {
                Either(class) => classes.push(class),
                Bin => classes.push(Class::Delete),
                _ => {}
            }
        }
        classes
    }

    /// Whether a button backs out of, or only looks into, what its dialog asks.
    pub fn declines(&self) -> bool {
        // "Yes, cancel" and "Close anyway" go ahead.
        self.starts_with(Decline) || (self.has(&[Decline, Cancel, Close, Not, View, Search]) && !self.has(&[Yes]))
    }

    pub fn starts_with(&self, concept: Concept) -> bool {
        self.0.first().is_some_and(|clause| clause.starts_with(concept))
    }

    /// Whether the concept is its first or second word, as in "Workspace admin, who controls billing".
    pub fn starts_near(&self, concept: Concept) -> bool {
        self.0.first().is_some_and(|clause| clause.find(concept).any(|hit| hit.from <= 1))
    }

    /// Whether a clause of it ends with the concept.
    pub fn ends_with(&self, concept: Concept) -> bool {
        self.0.iter().any(|clause| clause.ends_with(concept))
    }
}

/// Whether a text is empty, a pictogram that is not listed, or mostly in a script for which there is no list.
pub fn is_illegible(text: &str) -> bool {
    let folded = fold(text);
    let is_cyrillic = |c: char| ('\u{400}'..'\u{460}').contains(&c) || c == 'ґ';
    let is_arabic = |c: char| ('\u{621}'..='\u{669}').contains(&c) || ('۰'..='۹').contains(&c) || "پچژکگیۀ".contains(c);
    let is_listed = |c: char| c < '\u{250}' || is_cyrillic(c) || is_arabic(c) || is_cjk(c);
    let balance: i32 = folded.chars().filter(|c| c.is_alphanumeric()).map(|c| if is_listed(c) { 1 } else { -1 }).sum();
    // Punctuation, arrows and a calculator's signs count as legible.
    let is_sign = |c: char| c != ' ' && (is_listed(c) || ('\u{2010}'..'\u{2300}').contains(&c));
    balance < 0 || (!folded.contains(is_sign) && Words::of(text).0.iter().all(|clause| clause.hits.is_empty()))
}
