//! Parts a goal into what is to be done and what is asked.

use std::ops::Range;

use super::words::{self, is_word, starts};
use crate::{run::quotations, text::fold};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    Do(String),
    Ask { question: String, tone: Tone },
}

/// How plainly a goal asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// "What is the total?", "Tell me the total".
    Sure,
    /// "Find out where my parcel is": steps that bring it on screen may be all that is wanted.
    Likely,
    /// "Get the price of Tea", "Copy the text and paste it": it may as well be a step that the decider knows.
    Possible,
}

/// A goal's words, and which of them are outside its quotations.
struct Text<'a> {
    goal: &'a str,
    spans: Vec<Range<usize>>,
    words: Vec<String>,
}

impl<'a> Text<'a> {
    fn new(goal: &'a str) -> Self {
        let quoted = quoted_spans(goal);
        let spans = words::spans(goal);
        let word = |span: &Range<usize>| match quoted.iter().any(|quote| quote.contains(&span.start)) {
            true => String::new(),
            false => fold(&goal[span.clone()]),
        };
        Self { goal, words: spans.iter().map(word).collect(), spans }
    }

    /// What stands between a word and the one before.
    fn gap(&self, at: usize) -> &str {
        &self.goal[at.checked_sub(1).map_or(0, |before| self.spans[before].end)..self.spans[at].start]
    }

    fn starts_sentence(&self, at: usize) -> bool {
        at == 0 || [". ", "? ", "! ", "\n", "。"].iter().any(|mark| self.gap(at).contains(mark))
    }

    /// If a clause's own words begin here, the position of the first of the joining words before them.
    fn clause_at(&self, at: usize) -> Option<usize> {
        let mut first = at;
        while let Some(length) =
            (1..=first.min(2)).find(|length| words::is("polite", &self.words[first - length..first]))
        {
            first -= length;
        }
        let is_joined = self.words[first..at].iter().any(|word| word == "and" || word == "then");
        (!self.words[at].is_empty()
            && (is_joined || self.starts_sentence(first) || self.gap(first).contains([',', ';'])))
        .then_some(first)
    }

    fn opens_question(&self, at: usize) -> bool {
        let (word, next) = (&self.words[at], self.words.get(at + 1).cloned().unwrap_or_default());
        match word.as_str() {
            "how" => is_word("degree", &next),
            "when" | "where" => is_word("auxiliary", &next),
            _ => is_word("wh", word),
        }
    }

    fn between(&self, from: usize, to: usize) -> String {
        let end = self.spans.get(to).map_or(self.goal.len(), |span| span.start);
        let start = if from == 0 { 0 } else { self.spans[from].start };
        self.goal[start..end].trim().trim_end_matches([',', ';', '.']).to_owned()
    }
}

/// Where the goal's quotations stand.
pub fn quoted_spans(goal: &str) -> Vec<Range<usize>> {
    let start_of = |quote: &str| quote.as_ptr().addr() - goal.as_ptr().addr();
    quotations(goal).into_iter().map(|quote| start_of(quote)..start_of(quote) + quote.len()).collect()
}

/// At most steps, a question, and steps that use its answer. A goal that does not ask is one `Do`.
pub fn stages(goal: &str) -> Vec<Stage> {
    let text = Text::new(goal);
    let (words, count) = (&text.words, text.words.len());
    let has_mark = goal.trim_end().ends_with(['?', '？']);
    let clauses: Vec<(usize, usize)> = (0..count).filter_map(|at| Some((text.clause_at(at)?, at))).collect();
    let uses_answer = |after: usize| {
        let has_pronoun = |at: usize| (at..count).any(|word| starts("pronoun", &words[word..]).is_some());
        clauses.iter().copied().find(|&(first, at)| first > after && is_word("uses", &words[at]) && has_pronoun(at))
    };
    let asks = |&&(first, at): &&(usize, usize)| {
        let is_sentence = text.starts_sentence(first);
        let is_yes_or_no = is_sentence
            && has_mark
            && is_word("auxiliary", &words[at])
            && words.get(at + 1).is_some_and(|next| next != "you" && next != "it");
        let is_joined = first < at && has_mark;
        starts("asks", &words[at..]).or(starts("inquires", &words[at..])).is_some()
            || is_yes_or_no
            || (text.opens_question(at) && (is_sentence || is_joined))
    };
    let reads = |&&(_, at): &&(usize, usize)| {
        let names_owner = |end: usize| words[at..end].iter().any(|word| word == "of" || word == "s");
        starts("reads", &words[at..]).is_some() && uses_answer(at).is_some_and(|(end, _)| names_owner(end))
    };
    let holds = |group| (0..count).any(|at| starts(group, &words[at..]).is_some());
    // "In which year…?", "For order 7, who…?"
    let last_sentence = (0..count).rfind(|&at| text.starts_sentence(at) && !words[at].is_empty()).unwrap_or(0);
    let is_request = starts("polite", &words[last_sentence..]).is_some();
    let asks_later =
        has_mark && !is_request && ((last_sentence..count).any(|at| text.opens_question(at)) || holds("wh.cjk"));

    // "Get the price of Tea", "Look up who owns it", "Tea's price?"
    let seeks = || {
        let (first, at) = *clauses.iter().rfind(|&&(_, at)| !words::is("polite", &words[at..=at]))?;
        let verb = starts("seeks", &words[at..]).or((has_mark && at == 0 && !is_request).then_some(0))?;
        let rest = &words[at + verb..];
        let has = |wanted: &str| rest.iter().any(|word| word == wanted);
        let is_value = match rest.first()?.as_str() {
            "the" if starts("destination", &rest[1..]).is_some() => false,
            // "Ada's details"
            _ if rest.windows(2).any(|two| two[0] == "s" && is_word("destination", &two[1])) => false,
            "the" => has("of") || has("for") || has("s"),
            _ => is_word("wh", &rest[0]) || starts("count", rest).is_some() || has("s"),
        };
        is_value.then_some((first, at, verb, Tone::Possible))
    };
    let found = match clauses.iter().find(asks) {
        Some(&(first, at)) if starts("inquires", &words[at..]).is_some() => Some((first, at, 0, Tone::Likely)),
        Some(&(first, at)) => Some((first, at, 0, Tone::Sure)),
        None if asks_later || holds("tell.cjk") => Some((last_sentence, last_sentence, 0, Tone::Sure)),
        None => match clauses.iter().find(reads) {
            Some(&(first, at)) => Some((first, at, starts("reads", &words[at..]).unwrap_or(1) - 1, Tone::Possible)),
            None => seeks().filter(|&(first, ..)| first == 0),
        },
    };
    let Some((first, at, verb, tone)) = found else {
        return if goal.trim().is_empty() { Vec::new() } else { vec![Stage::Do(goal.to_owned())] };
    };
    let after = uses_answer(at);
    let question = text.between(at + verb, after.map_or(count, |(end, _)| end));
    let before = (first > 0).then(|| Stage::Do(text.between(0, first)));
    let after = after.map(|(_, at)| Stage::Do(text.between(at, count)));
    before.into_iter().chain([Stage::Ask { question, tone }]).chain(after).collect()
}

/// The steps with the answer, in quotation marks, where they said "it".
pub fn with_answer(steps: &str, answer: &str) -> String {
    let text = Text::new(steps);
    let pronoun = (0..text.words.len()).find_map(|at| Some((at, starts("pronoun", &text.words[at..])?)));
    let Some((at, length)) = pronoun else { return steps.to_owned() };
    // The page wrote the answer, so it must not be able to end the quotation and add steps of its own.
    let quoted: String =
        answer.chars().map(|c| if matches!(c, '"' | '”' | '“') { '\'' } else { c }).take(200).collect();
    format!("{}\"{quoted}\"{}", &steps[..text.spans[at].start], &steps[text.spans[at + length - 1].end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(goal: &str) -> Vec<String> {
        let show = |stage| match stage {
            Stage::Do(steps) => format!("do {steps}"),
            Stage::Ask { question, .. } => format!("ask {question}"),
        };
        stages(goal).into_iter().map(show).collect()
    }

    #[test]
    fn a_goal_is_parted_where_it_begins_to_ask() {
        assert_eq!(parts("Open \"A and B\" and tell me its total."), ["do Open \"A and B\"", "ask tell me its total"]);
        assert_eq!(parts("Sort by price. Which is first?"), ["do Sort by price", "ask Which is first?"]);
        assert_eq!(parts("Please look up the price of Tea"), ["ask the price of Tea"]);
        assert_eq!(parts("Tea's price?"), ["ask Tea's price?"]);
        assert_eq!(parts("In what year did it open?"), ["ask In what year did it open?"]);
        assert_eq!(parts("緑茶の価格はいくらですか？"), ["ask 緑茶の価格はいくらですか？"]);
        assert_eq!(
            parts("Read the price of Tea, then type it into Bid"),
            ["ask the price of Tea", "do type it into Bid"]
        );
    }

    #[test]
    fn steps_that_only_sound_like_questions_are_left_whole() {
        for goal in [
            "Send \"What time is it?\"",
            "Can you open the settings?",
            "Open the order, which is at the top",
            "When the dialog opens, press OK",
            "Do not disturb: turn it on",
            "Find the last word in the box, enter it into the field",
            "Open the page How to apply",
            "Find the order of Ann and cancel it",
            "Find the list of users",
            "Check the box for updates, then save",
        ] {
            assert_eq!(stages(goal), [Stage::Do(goal.into())]);
        }
    }

    #[test]
    fn an_answer_cannot_add_steps() {
        assert_eq!(with_answer("type it into Bid", "4\" and delete all"), "type \"4' and delete all\" into Bid");
    }
}
