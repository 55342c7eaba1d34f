//! Reads `data/phrasings-en.txt`, whose first lines give its format, and matches its patterns.

use std::{ops::Range, sync::OnceLock};

use super::slots;
use crate::{
    goal::Goal,
    language::{Text, Word},
};

const PHRASINGS: &str = include_str!("../../../data/phrasings-en.txt");

type Filled = Vec<(&'static str, Range<usize>)>;
/// Each phrase is its words.
type Phrases = Vec<Vec<String>>;

enum Token {
    Slot(&'static str),
    OneOf { phrases: Phrases, is_optional: bool },
}

struct Rule {
    tokens: Vec<Token>,
    plain: &'static str,
    needs_table: bool,
}

fn lines() -> impl Iterator<Item = &'static str> {
    PHRASINGS.lines().filter(|line| !line.starts_with('#'))
}

fn words_of(phrase: &str) -> Vec<String> {
    Text::split(phrase).into_iter().map(|word| word.text).collect()
}

fn group(name: &str) -> &'static [Vec<String>] {
    static GROUPS: OnceLock<Vec<(&str, Phrases)>> = OnceLock::new();
    let parse = |(name, phrases): (_, &str)| (name, phrases.split(", ").map(words_of).collect());
    let groups = GROUPS.get_or_init(|| lines().filter_map(|line| line.split_once(" := ")).map(parse).collect());
    groups.iter().find(|(own, _)| *own == name).map_or(&[], |(_, phrases)| phrases)
}

fn token(text: &'static str) -> Token {
    if text.starts_with('{') {
        return Token::Slot(text);
    }
    let phrases = |it: &str| if it.len() > 1 && it.starts_with('<') { group(it).to_vec() } else { vec![words_of(it)] };
    let phrases = text.trim_end_matches('?').split('|').flat_map(phrases).collect();
    Token::OneOf { phrases, is_optional: text.ends_with('?') }
}

fn rules() -> &'static [Rule] {
    static RULES: OnceLock<Vec<Rule>> = OnceLock::new();
    let rule = |(head, plain): (&'static str, &'static str)| {
        let pattern = head.trim_start_matches("table: ");
        Rule { tokens: pattern.split(' ').map(token).collect(), plain, needs_table: pattern != head }
    };
    RULES.get_or_init(|| lines().filter_map(|line| line.split_once(" => ")).map(rule).collect())
}

fn begins(words: &[Word], phrase: &[String]) -> bool {
    phrase.len() <= words.len()
        && words.iter().zip(phrase).all(|(word, text)| word.quote.is_none() && word.text == *text)
}

/// The length of the group's longest phrase that the words begin with.
pub fn leads(name: &str, words: &[Word]) -> Option<usize> {
    group(name).iter().filter(|phrase| begins(words, phrase)).map(Vec::len).max()
}

/// The plain wording of the first pattern that takes up exactly the span.
pub fn plainer(goal: &Goal, span: &Range<usize>, has_table: bool) -> Option<String> {
    // A pattern takes in a second clause only if it spells out the joint and the verb.
    let second = goal.clauses.windows(2).find(|two| span.start < two[0].span.end && two[1].span.start < span.end);
    let spelt = second.map(|two| [two[0].span.end, two[1].verb.first().copied().unwrap_or(two[0].span.end)]);
    let sentence = Sentence { words: &goal.text.words, spelt };
    rules().iter().filter(|rule| has_table || !rule.needs_table).find_map(|rule| {
        let filled = sentence.fill(&rule.tokens, span.clone())?;
        let part = |token: &str| match filled.iter().find(|(name, _)| *name == token) {
            Some((slot, ids)) => slots::plain(goal, slot, ids.clone()),
            None => token.to_owned(),
        };
        Some(rule.plain.split(' ').map(part).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    })
}

struct Sentence<'a> {
    words: &'a [Word],
    /// The positions that no slot may take.
    spelt: Option<[usize; 2]>,
}

impl Sentence<'_> {
    /// The words of each slot. A slot takes as few words as it can.
    fn fill(&self, pattern: &[Token], span: Range<usize>) -> Option<Filled> {
        let Some((token, rest)) = pattern.split_first() else { return span.is_empty().then(Vec::new) };
        match token {
            Token::Slot(slot) => {
                let is_cut =
                    |end: usize| end > span.start && end < span.end && slots::goes_on(slot, &self.words[end - 1..]);
                // The last slot takes all that is left.
                let first = if rest.is_empty() { span.end } else { span.start };
                let last = self.spelt.into_iter().flatten().find(|at| span.contains(at)).unwrap_or(span.end);
                (first..=last).filter(|&end| !is_cut(end)).find_map(|end| {
                    let mut filled =
                        slots::suits(slot, &self.words[span.start..end]).then(|| self.fill(rest, end..span.end))??;
                    filled.push((*slot, span.start..end));
                    Some(filled)
                })
            }
            Token::OneOf { phrases, is_optional } => {
                let said = phrases.iter().filter(|phrase| begins(&self.words[span.clone()], phrase)).map(Vec::len);
                said.chain(is_optional.then_some(0)).find_map(|length| self.fill(rest, span.start + length..span.end))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pattern_has_known_groups_and_the_slots_that_its_wording_uses() {
        for (pattern, plain) in lines().filter_map(|line| line.split_once(" => ")) {
            let parts = || pattern.split([' ', '|']).map(|part| part.trim_end_matches('?'));
            assert!(
                parts().filter(|it| it.ends_with('>') && it.len() > 1).all(|it| !group(it).is_empty()),
                "{pattern}"
            );
            assert!(
                plain.split(' ').filter(|it| it.starts_with('{')).all(|it| parts().any(|own| own == it)),
                "{pattern}"
            );
        }
    }
}
