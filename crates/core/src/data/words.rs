//! The words of questions, field names and column headings. words.txt has the lists.

use std::sync::LazyLock;

use crate::text::{fold, is_cjk};

/// The words of a text, folded. A number keeps its separators, and each CJK character is a word.
pub fn split(text: &str) -> Vec<String> {
    spans(text).into_iter().map(|span| fold(&text[span])).filter(|word| !word.is_empty()).collect()
}

/// Where the words of a text stand.
pub fn spans(text: &str) -> Vec<std::ops::Range<usize>> {
    let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
    let mut before = ' ';
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let in_number =
            matches!(c, '.' | ',') && before.is_ascii_digit() && text[end..].starts_with(|c: char| c.is_ascii_digit());
        if c.is_alphanumeric() || in_number || ('\u{300}'..='\u{36f}').contains(&c) {
            match spans.last_mut().filter(|last| last.end == at && !is_cjk(c) && !is_cjk(before)) {
                Some(last) => last.end = end,
                None => spans.push(at..end),
            }
        }
        before = c;
    }
    spans
}

pub fn singular(word: &str) -> String {
    match word {
        "people" => "person".into(),
        "children" => "child".into(),
        _ if word.len() <= 2 || ["ss", "us", "is"].iter().any(|ending| word.ends_with(ending)) => word.into(),
        _ if word.len() > 4 && word.ends_with("ies") => format!("{}y", &word[..word.len() - 3]),
        _ if ["sses", "ches", "shes", "xes", "uses"].iter().any(|ending| word.ends_with(ending)) => {
            word[..word.len() - 2].into()
        }
        _ => word.strip_suffix('s').unwrap_or(word).into(),
    }
}

/// The form that "opens", "opened" and "opening" share.
pub fn stem(word: &str) -> String {
    let mut stem = singular(word);
    if !stem.is_ascii() || stem.contains(|c: char| c.is_ascii_digit()) {
        return stem;
    }
    if let Some(ending) = ["ed", "ing"].iter().find(|ending| stem.len() >= ending.len() + 3 && stem.ends_with(**ending))
    {
        stem.truncate(stem.len() - ending.len());
        if let [.., a, b] = stem.as_bytes()
            && a == b
            && !b"lsd".contains(b)
        {
            stem.pop();
        }
    }
    if stem.len() > 4 && stem.ends_with('e') {
        stem.pop();
    }
    stem
}

/// The stem that a noun or an adverb is made from, so that "delivery" meets "delivered" and "remotely" meets "remote".
pub fn root(stem: &str) -> &str {
    let without = |ending: &&str| stem.strip_suffix(*ending).filter(|rest| rest.len() > 3);
    let endings: &[&str] = if stem.ends_with("ery") || stem.ends_with("iry") {
        &["y"]
    } else {
        &["ation", "ion", "ment", "al", "ely", "ly"]
    };
    endings.iter().find_map(without).unwrap_or(stem)
}

/// The stems of a name, which may be written as `unitPrice` or `unit_price`.
pub fn stems(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c == '#' && name.trim() == "#" { '№' } else { c });
    }
    split(&spaced.replace('№', "number")).iter().map(|word| stem(word)).collect()
}

/// A line of words.txt.
pub struct Group {
    pub name: &'static str,
    pub phrases: Vec<Vec<String>>,
    stemmed: Vec<Vec<String>>,
}

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let mut groups: Vec<Group> = Vec::new();
    for line in include_str!("words.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut listed = line;
        if let Some((name, rest)) = line.split_once(':').filter(|_| !line.starts_with(' ')) {
            groups.push(Group { name, phrases: Vec::new(), stemmed: Vec::new() });
            listed = rest;
        }
        let Some(group) = groups.last_mut() else { continue };
        for phrase in listed.split(',').map(split).filter(|phrase| !phrase.is_empty()) {
            group.stemmed.push(phrase.iter().map(|word| stem(word)).collect());
            group.phrases.push(phrase);
        }
    }
    groups
});

/// The groups whose names start with `prefix`.
pub fn groups(prefix: &str) -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().filter(move |group| group.name.starts_with(prefix))
}

fn named(name: &str) -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().filter(move |group| group.name == name)
}

/// Whether the words, as they are written, are a phrase of the group.
pub fn is(name: &str, words: &[String]) -> bool {
    named(name).any(|group| group.phrases.iter().any(|phrase| phrase == words))
}

/// The same for stems.
pub fn means(name: &str, stems: &[String]) -> bool {
    named(name).any(|group| group.stemmed.iter().any(|phrase| phrase == stems))
}

/// The length of the group's longest phrase that the words start with.
pub fn starts(name: &str, words: &[String]) -> Option<usize> {
    named(name).flat_map(|group| &group.phrases).filter(|phrase| words.starts_with(phrase)).map(Vec::len).max()
}

pub fn is_word(name: &str, word: &String) -> bool {
    is(name, std::slice::from_ref(word))
}

/// The phrases, as stems, that name the same thing as these.
pub fn synonyms(stems: &[String]) -> impl Iterator<Item = &'static Vec<String>> {
    groups("same.")
        .filter(move |group| group.stemmed.iter().any(|phrase| phrase == stems))
        .flat_map(|group| &group.stemmed)
}

pub fn holds(whole: &[String], part: &[String]) -> bool {
    !part.is_empty() && whole.windows(part.len()).any(|window| window == part)
}
