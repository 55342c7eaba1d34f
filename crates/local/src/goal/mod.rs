//! A goal as clauses, each with its verb, its parts and their phrases.
//!
//! In `Type "Ada" into Name and "Leeds" into Town, then save`, each verb has a clause. The first clause has two
//! parts, divided by "and". Its first part has two phrases, `"Ada"` and `into Name`.
//!
//! The grammar is shallow on purpose. It only divides the goal, and the screen decides which words are names.

mod bounds;
mod clauses;
mod comparison;
mod conditions;
mod days;
mod particles;
mod phrases;
mod quotes;

use std::ops::Range;

pub use self::comparison::Comparison;
use crate::language::{Act, Cue, Language, Relation, Shape, Tag, Text, Word};

#[derive(Debug, Clone, Default)]
pub struct Goal {
    pub text: Text,
    pub clauses: Vec<Clause>,
    pub conditions: Vec<conditions::Condition>,
    /// The day from which its dates were counted, in days since 1970.
    pub today: i64,
}

/// Makes a clause depend on a condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    /// A position in the goal's conditions.
    pub condition: usize,
    /// Whether the clause is carried out when the condition holds, or when it does not.
    pub when: bool,
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub act: Act,
    /// Empty when the clause has no verb that the word lists know.
    pub verb: Vec<usize>,
    pub span: Range<usize>,
    /// What "and" and commas set apart.
    pub parts: Vec<Part>,
    /// Words that say why or by what means. They help to find the control, and ask for no step.
    pub asides: Vec<usize>,
    /// It says what not to do.
    pub negated: bool,
    /// The goal says that its target has to be looked for.
    pub hunts: bool,
    pub branch: Option<Branch>,
}

#[derive(Debug, Clone, Default)]
pub struct Part {
    pub phrases: Vec<Phrase>,
    /// It names a menu that holds the next part.
    pub leads_on: bool,
}

#[derive(Debug, Clone)]
pub struct Phrase {
    pub link: Relation,
    /// The preposition or particle.
    pub marker: Vec<usize>,
    pub words: Vec<usize>,
}

impl Goal {
    pub fn parse(goal: &str, today: i64) -> Self {
        let words = quotes::words_of(goal);
        let language = Language::of(&words);
        let mut text = Text::tagged(goal, words, language);
        if language == Language::German {
            lower_common_nouns(&mut text);
        }
        take_names_literally(&mut text);
        if language == Language::German {
            particles::join(&mut text);
        }
        bounds::mark(&mut text);
        days::mark(&mut text, today);
        let conditions = conditions::find(&text);
        let gaps: Vec<_> = conditions.iter().flat_map(|condition| condition.gaps(&text)).collect();
        let mut clauses = clauses::split(&mut text, &gaps);
        conditions::attach(&mut text, &conditions, &mut clauses);
        Self { text, clauses, conditions, today }
    }

    pub fn word(&self, id: usize) -> &Word {
        &self.text.words[id]
    }

    pub fn is_question(&self, clause: &Clause) -> bool {
        let asks = |id: usize| self.word(id).means("question") && self.word(id).quote.is_none();
        let is_verbless = clause.verb.is_empty() && clause.act == Act::Do;
        asks(clause.span.start) && (is_verbless || clause.verb.contains(&clause.span.start))
            || is_verbless && clause.span.clone().any(|id| asks(id) && self.word(id).shape == Shape::Cjk)
    }

    /// The clause as it was written.
    pub fn wording(&self, clause: &Clause) -> &str {
        self.written(clause.span.clone()).trim_end_matches(['.', '。'])
    }

    /// Some words as they were written, with their quotation marks.
    pub fn written(&self, span: Range<usize>) -> &str {
        let (source, words) = (&self.text.source, &self.text.words[span]);
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return "" };
        let opening = first.quote.as_ref().and_then(|quote| source[..quote.start].char_indices().next_back());
        let closing =
            last.quote.as_ref().and_then(|quote| Some(quote.end + source[quote.end..].chars().next()?.len_utf8()));
        &source[opening.map_or(first.at.start, |(at, _)| at)..closing.unwrap_or(last.at.end)]
    }
}

impl Clause {
    pub fn words(&self) -> Vec<usize> {
        self.parts.iter().flat_map(Part::words).collect()
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.parts.iter().flat_map(|part| &part.phrases)
    }
}

impl Part {
    pub fn words(&self) -> Vec<usize> {
        self.phrases.iter().flat_map(|phrase| phrase.words.iter().copied()).collect()
    }

    pub fn linked(&self, links: &[Relation]) -> Option<&Phrase> {
        self.phrases.iter().find(|phrase| links.contains(&phrase.link))
    }
}

/// German writes every noun with a capital. One that is listed, or follows an article, is no name.
fn lower_common_nouns(text: &mut Text) {
    for at in 1..text.words.len() {
        let before = &text.words[at - 1];
        let follows_article = before.has(Cue::The) || before.has(Cue::Any);
        let word = &mut text.words[at];
        word.proper &= word.quote.is_some() || word.month().is_some() || !follows_article && word.tags.is_empty();
    }
}

/// In a quotation, with a capital, or inside a compound, "In", "No" and "drop-off" are names, not grammar.
fn take_names_literally(text: &mut Text) {
    let letters = || text.words.iter().skip(1).filter(|word| word.shape == Shape::Letters && word.quote.is_none());
    let shouts = letters().count() > 3 && letters().all(|word| word.proper);
    for at in 0..text.words.len() {
        let unit = text.words[at].unit.clone();
        let is_joined_by = |marks: &[&str]| {
            let is_joint = |id: usize| {
                text.words.get(id).is_some_and(|m| m.glued && marks.contains(&&*m.text) && m.shape == Shape::Symbol)
            };
            text.words[at].shape == Shape::Letters
                && (is_joint(unit.end) || text.words[unit.start].glued && unit.start > 0 && is_joint(unit.start - 1))
        };
        // A file's name, an address and a handle count as names, although they have no capital.
        let is_handle = at > 0 && text.words[at].glued && text.words[at - 1].text == "@";
        let is_identifier = is_handle || is_joined_by(&["@", "_", "."]);
        let compound = is_identifier || is_joined_by(&["-"]);
        let after_joiner =
            unit.start > 0 && [Cue::And, Cue::Then].iter().any(|&cue| text.words[unit.start - 1].has(cue));
        let word = &mut text.words[at];
        word.proper &= !shouts && (word.text != "i" || word.quote.is_some());
        word.proper |= is_identifier;
        if word.quote.is_some() || word.proper || compound {
            let stays_verb = after_joiner && word.quote.is_none() && !compound;
            word.tags.retain(|tag| match tag {
                Tag::Relation(_) | Tag::Cue(_) | Tag::Repeat(_) => false,
                Tag::Verb(_) => stays_verb,
                _ => true,
            });
        }
    }
    // "Click Through" and "select Out of office" hold a name, though they begin like a listed verb.
    for at in 1..text.words.len() {
        let unit = text.words[at].unit.clone();
        if text.words[at].proper && unit.start < at && text.words[unit.start].verb().is_some_and(|act| act != Act::Do) {
            text.words[unit.start..at].iter_mut().for_each(|word| word.unit = unit.start..at);
            text.words[at..unit.end].iter_mut().for_each(|word| word.unit = at..unit.end);
        }
    }
}
