//! A comparison in a goal, such as "the total is over €50", and whether a text on the screen satisfies it.

use std::{cmp::Ordering, ops::Range};

use crate::language::{Cue, Date, Relation, Shape, Text, Word, likeness};

#[derive(Debug, Clone)]
pub struct Comparison {
    /// All of its words.
    pub span: Range<usize>,
    /// The words that name what is compared. There are none in "orders over $100".
    pub subject: Vec<usize>,
    pub value: Range<usize>,
    /// How the subject has to stand to the value.
    order: Ordering,
    /// "At least 5" takes in 5, and "over 5" does not.
    is_inclusive: bool,
    is_denied: bool,
}

fn order_of(word: &Word) -> Option<Ordering> {
    match word.link()? {
        Relation::Most | Relation::Before => Some(Ordering::Less),
        Relation::Least | Relation::After => Some(Ordering::Greater),
        _ => None,
    }
}

impl Comparison {
    /// Reads the words of `span` as one comparison and nothing else.
    pub fn read(goal: &Text, span: Range<usize>) -> Option<Self> {
        let words = &goal.words;
        let is_copula = |id: &usize| words[*id].means("equal") && words[*id].quote.is_none();
        let is_grammar = |id: &usize| is_copula(id) || words[*id].has(Cue::Not);
        let marker = span.clone().find(|&id| order_of(&words[id]).is_some()).or(span.clone().find(is_copula))?;
        let start = (words[marker].unit.end..span.end).find(|id| !is_grammar(id))?;
        let mut end = (start..span.end).rfind(|id| !is_grammar(id))? + 1;
        let order = order_of(&words[marker]).unwrap_or(Ordering::Equal);
        let mut subject: Vec<usize> = (span.start..marker).filter(|id| !is_grammar(id)).collect();
        // In "more than 5 items", what is counted comes after the number.
        if order.is_ne() && Date::at(&words[start..end]).is_none() {
            let number_end = (start..end).rfind(|&id| words[id].number().is_some() || words[id].is_mark())? + 1;
            subject.extend(number_end..end);
            end = number_end;
        }
        let is_pronoun = |word: &Word| word.has(Cue::It) && !word.has(Cue::The);
        let says_more = |id: usize| {
            words[id].has(Cue::And) || is_pronoun(&words[id]) || id >= start && order_of(&words[id]).is_some()
        };
        (!span.clone().any(says_more)).then(|| Self {
            is_inclusive: words[marker].means("inclusive"),
            is_denied: span.clone().any(|id| words[id].has(Cue::Not)),
            value: start..end,
            span,
            subject,
            order,
        })
    }

    /// Whether `shown` satisfies it, or `None` if that is not certain. A text `is_state` if it is one of a fixed
    /// set, as a status is. Only then do other words mean another value: "Ada" does not say that a name is not "long".
    pub fn holds(&self, goal: &Text, shown: &str, is_state: bool) -> Option<bool> {
        let (value, shown) = (&goal.words[self.value.clone()], Text::new(shown));
        let is_sure = |date: &Date| date.year.is_some() && !date.ambiguous;
        let is_figure = value.iter().all(|word| word.number().is_some() || word.is_mark() || word.means("currency"));
        let order = match (Date::at(value), amount(value).filter(|_| is_figure)) {
            (Some((date, length)), _) => {
                let date = Some(date).filter(|date| is_sure(date) && length == value.len())?;
                Date::within(&shown).filter(is_sure)?.cmp(&date)
            }
            (_, Some(limit)) if same_currency(value, &shown.words) => amount(&shown.words)?.total_cmp(&limit),
            (_, None) if self.order.is_eq() => {
                return same_words(value, &shown.words, is_state).map(|same| same != self.is_denied);
            }
            _ => return None,
        };
        Some((order == self.order || order.is_eq() && self.is_inclusive) != self.is_denied)
    }
}

/// The one number that the words give. A dash or a bracket may be an accountant's minus, so it gives none.
fn amount(words: &[Word]) -> Option<f64> {
    let mut numbers = words.iter().filter_map(Word::number);
    let is_doubtful = words.iter().any(|word| ["-", "("].contains(&word.text.as_str()));
    numbers.next().filter(|_| numbers.next().is_none() && !is_doubtful)
}

fn same_currency(a: &[Word], b: &[Word]) -> bool {
    let sign = |words: &[Word]| words.iter().find(|word| word.means("currency")).map(|word| word.text.clone());
    sign(a).zip(sign(b)).is_none_or(|(a, b)| a == b)
}

fn same_words(value: &[Word], shown: &[Word], is_state: bool) -> Option<bool> {
    let found = |words: &[Word], among: &[Word]| -> Vec<bool> {
        let is_there = |word: &Word| among.iter().any(|other| likeness(word, other) > 0.0);
        words.iter().filter(|word| !word.is_mark()).map(is_there).collect()
    };
    let (ours, theirs) = (found(value, shown), found(shown, value));
    if !ours.contains(&false) && !theirs.contains(&false) {
        return Some(true);
    }
    let is_name = value.iter().any(|word| word.is_specific() && word.shape != Shape::Cjk);
    (is_state || is_name && !ours.contains(&true)).then_some(false)
}
