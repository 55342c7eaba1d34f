//! The word lists in data/, and the tags that they give to words.
//!
//! A line is `class.name: phrase, phrase, …`. Phrases are matched longest first.

use std::{collections::HashMap, sync::OnceLock};

use serde::{
    Deserialize,
    de::value::{Error, StrDeserializer},
};

use super::{
    literal::Date,
    text::{Word, split},
};

/// Each file, with the one language that it applies to. Japanese and Chinese words are mistaken for no others.
const FILES: [(Option<Language>, &str); 12] = [
    (Some(Language::English), include_str!("../../data/grammar-en.txt")),
    (Some(Language::German), include_str!("../../data/grammar-de.txt")),
    (Some(Language::Spanish), include_str!("../../data/grammar-es.txt")),
    (Some(Language::French), include_str!("../../data/grammar-fr.txt")),
    (None, include_str!("../../data/grammar-ja.txt")),
    (None, include_str!("../../data/grammar-zh.txt")),
    (None, include_str!("../../data/vocabulary-en.txt")),
    (None, include_str!("../../data/vocabulary-de.txt")),
    (None, include_str!("../../data/vocabulary-es.txt")),
    (None, include_str!("../../data/vocabulary-fr.txt")),
    (None, include_str!("../../data/vocabulary-ja.txt")),
    (None, include_str!("../../data/vocabulary-zh.txt")),
];

/// The languages whose function words clash, as "die" and "a" do. Only a goal is read in another than English.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    German,
    Spanish,
    French,
}

impl Language {
    /// The language whose grammar knows most of the words. A verb that opens the goal counts most.
    pub fn of(words: &[Word]) -> Self {
        let votes = |language: Self| {
            let vote = |at: usize| {
                let is_here = |entry: &&Entry| {
                    let said = words[at..].iter().map(|word| &word.text).take(entry.words.len());
                    entry.language == Some(language) && said.eq(entry.words.iter().map(|word| &word.text))
                };
                let known = entries().get(&words[at].stem).into_iter().flatten().filter(is_here);
                // A verb may be spelled alike in two languages, as "retire" is. "The" is English alone.
                let is_sure = |entry: &Entry| at == 0 && matches!(entry.tag, Tag::Verb(_)) || words[at].text == "the";
                known.map(|entry| if is_sure(entry) { 3 } else { 1 }).max()
            };
            (0..words.len()).filter(|&at| words[at].quote.is_none() && !words[at].proper).filter_map(vote).sum::<u32>()
        };
        [Self::French, Self::Spanish, Self::German, Self::English]
            .into_iter()
            .max_by_key(|&it| votes(it))
            .unwrap_or(Self::English)
    }
}

/// What a verb asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    Click,
    RightClick,
    Open,
    Choose,
    On,
    Off,
    Type,
    /// Like `Type`, but it also submits a form that asks for nothing else.
    Enter,
    Fill,
    Set,
    Clear,
    Search,
    Find,
    Sort,
    Hover,
    Drag,
    Scroll,
    Upload,
    Expand,
    Collapse,
    Focus,
    Copy,
    Paste,
    Back,
    Wait,
    Leave,
    Submit,
    Use,
    Calculate,
    /// A verb of the application, such as "archive": a control must bear its name.
    Do,
}

/// How a phrase relates to the rest of its clause, as its preposition or particle says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    Object,
    In,
    To,
    From,
    For,
    Of,
    By,
    With,
    As,
    Named,
    Without,
    Except,
    Before,
    After,
    Prefix,
    Suffix,
    Containing,
    Like,
    /// "Under 50" and "at least 3".
    Most,
    Least,
}

/// A noun for a kind of control.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Button,
    Link,
    Checkbox,
    Radio,
    Field,
    Line,
    Area,
    Select,
    Option,
    Tab,
    Menu,
    Slider,
    Section,
    Dialog,
    Key,
    /// A member of a list.
    Row,
    /// A noun that fits anything.
    Thing,
}

/// A function word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cue {
    Filler,
    The,
    Any,
    It,
    And,
    Then,
    Not,
    All,
    Nothing,
    Only,
    /// The "'s" of "Ada's".
    Owner,
    Times,
    /// "If", "or" and other words that make a step depend on something.
    Condition,
    /// What follows a Japanese verb.
    Ending,
    /// Marks a particle that follows its phrase.
    Postposition,
    /// Stands between the levels of a menu.
    Path,
}

/// What a superlative compares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Number,
    Price,
    Duration,
    Date,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Verb(Act),
    Relation(Relation),
    Kind(Kind),
    Cue(Cue),
    /// From 1, or from -1 for the last.
    Ordinal(i32),
    Number(i32),
    Repeat(i32),
    Month(i32),
    /// From 1 for Monday.
    Weekday(i32),
    /// So many days after today, as "tomorrow" is 1.
    Ahead(i32),
    /// Part of a date that was counted from today. No word list gives this tag.
    Day(Date),
    Most(Measure),
    Least(Measure),
    /// A key's DOM name.
    Key(&'static str),
    /// Words that name the same thing, in any language.
    Same(&'static str),
    /// Words of one class that are not synonyms, such as all those that submit a form.
    Sign(&'static str),
}

impl Tag {
    fn parse(heading: &'static str) -> Option<Self> {
        fn named<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
            T::deserialize(StrDeserializer::<Error>::new(name)).ok()
        }
        let (class, name) = heading.split_once('.')?;
        Some(match class {
            "verb" => Self::Verb(named(name)?),
            "relation" => Self::Relation(named(name)?),
            "kind" => Self::Kind(named(name)?),
            "cue" => Self::Cue(named(name)?),
            "ordinal" => Self::Ordinal(name.parse().ok()?),
            "number" => Self::Number(name.parse().ok()?),
            "repeat" => Self::Repeat(name.parse().ok()?),
            "month" => Self::Month(name.parse().ok()?),
            "weekday" => Self::Weekday(name.parse().ok()?),
            "ahead" => Self::Ahead(name.parse().ok()?),
            "most" => Self::Most(named(name)?),
            "least" => Self::Least(named(name)?),
            "key" => Self::Key(name),
            "same" => Self::Same(name),
            "sign" => Self::Sign(name),
            _ => return None,
        })
    }

    /// Whether the listed words match in any form. Verbs do not, because "opened" and "selected" are no commands.
    fn inflects(self) -> bool {
        matches!(self, Self::Kind(_) | Self::Same(_) | Self::Sign("record" | "persons"))
    }
}

struct Entry {
    words: Vec<Word>,
    tag: Tag,
    language: Option<Language>,
}

fn lines(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": "))
}

/// Entries by the stem of their first word.
fn entries() -> &'static HashMap<String, Vec<Entry>> {
    static ENTRIES: OnceLock<HashMap<String, Vec<Entry>>> = OnceLock::new();
    ENTRIES.get_or_init(|| {
        let mut entries: HashMap<String, Vec<Entry>> = HashMap::new();
        let all = FILES.iter().flat_map(|&(language, file)| lines(file).map(move |line| (language, line)));
        for (language, tag, phrases) in
            all.filter_map(|(it, (heading, phrases))| Some((it, Tag::parse(heading)?, phrases)))
        {
            for words in phrases.split(", ").map(split) {
                if let Some(first) = words.first() {
                    entries.entry(first.stem.clone()).or_default().push(Entry { words, tag, language });
                }
            }
        }
        entries
    })
}

/// The length and the tags of the longest phrase that `words` begin with, and the signs that begin there.
/// A sign does not hide the tags of shorter phrases: "please enter" is a complaint, and still holds a verb.
pub(super) fn longest(words: &[Word], language: Language) -> (usize, Vec<Tag>, Vec<(usize, Tag)>) {
    let (mut length, mut tags, mut signs) = (1, Vec::new(), Vec::new());
    let listed = words.first().and_then(|first| entries().get(&first.stem)).into_iter().flatten();
    for entry in listed.filter(|entry| entry.language.is_none_or(|own| own == language)) {
        let same = |(a, b): (&Word, &Word)| if entry.tag.inflects() { a.stem == b.stem } else { a.text == b.text };
        // "Order by" is a command, and "orders by" is not.
        let is_command = entry.words.len() > 1 && entry.words.last().is_some_and(|last| last.text == "by");
        let fits = entry.words.iter().zip(words).all(same) && (!is_command || entry.words[0].text == words[0].text);
        if (length..=words.len()).contains(&entry.words.len()) && fits {
            if matches!(entry.tag, Tag::Sign(_)) {
                signs.push((entry.words.len(), entry.tag));
                continue;
            }
            if entry.words.len() > length {
                length = entry.words.len();
                tags.clear();
            }
            tags.push(entry.tag);
        }
    }
    signs.retain(|(reach, _)| *reach >= length);
    (length, tags, signs)
}

/// The tags of the listed phrase that is exactly these words.
pub fn tags_of(words: &[Word], language: Language) -> Option<Vec<Tag>> {
    let (length, tags, signs) = longest(words, language);
    (length == words.len()).then(|| tags.into_iter().chain(signs.into_iter().map(|(_, sign)| sign)).collect())
}

/// The verb of which a word such as "clicking" is a form.
pub(super) fn verb_of(word: &Word) -> Option<(Act, &'static str)> {
    entries().get(&word.stem)?.iter().find_map(|entry| match entry.tag {
        Tag::Verb(act) if entry.words.len() == 1 && entry.language == Some(Language::English) => {
            Some((act, entry.words[0].text.as_str()))
        }
        _ => None,
    })
}

/// The DOM name of the key that a word names.
pub fn key_named(word: &Word) -> Option<&'static str> {
    word.find(|tag| if let Tag::Key(name) = tag { Some(name) } else { None })
}

/// Whether an ending such as "-er" makes one word from another.
pub(super) fn derives(ending: &str) -> bool {
    static ENDINGS: OnceLock<Vec<&str>> = OnceLock::new();
    let listed = || {
        lines(FILES[0].1).filter(|(heading, _)| *heading == "endings").flat_map(|(_, all)| all.split(", ")).collect()
    };
    ENDINGS.get_or_init(listed).contains(&ending)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_word_lists_is_understood() {
        for line in FILES.iter().flat_map(|(_, file)| file.lines()).filter(|l| !l.is_empty() && !l.starts_with('#')) {
            let (heading, phrases) = line.split_once(": ").expect(line);
            assert!(heading == "endings" || Tag::parse(heading).is_some(), "{line}");
            assert!(phrases.split(", ").all(|phrase| !split(phrase).is_empty()), "{line}");
        }
    }
}
