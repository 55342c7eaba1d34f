//! Takes an answer out of running text, where a sentence states it in the question's own words.

use super::Question;
use crate::data::{
    Answer, Document, Source, date,
    words::{self, is_word},
};

const LONGEST_VALUE: usize = 60;

pub fn sentences(document: &Document) -> impl Iterator<Item = Source> {
    let passages =
        document.sections.iter().flat_map(|section| section.passages.iter().map(move |passage| (section, passage)));
    passages.filter(|(_, passage)| !passage.aside).flat_map(|(section, passage)| {
        split_sentences(&passage.text).into_iter().map(|text| Source {
            place: section.place.clone(),
            path: passage.path.clone(),
            text: text.to_owned(),
        })
    })
}

/// A full stop ends a sentence if a capital follows, and no initial or short title stands before it.
fn split_sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (at, mark) in text.match_indices(['.', '!', '?', '。']) {
        let end = at + mark.len();
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        let is_short = word.len() <= 2 && word.starts_with(char::is_uppercase);
        if mark == "。"
            || (!is_short && text[end..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase)))
        {
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.extend(Some(text[start..].trim()).filter(|rest| !rest.is_empty()));
    sentences
}

/// `taken` has the words that name the page's subject, and `kinds` says what kind of thing that is.
pub fn answer(question: &Question, taken: &[bool], document: &Document, kinds: &[String]) -> Option<Answer> {
    let is_form = |at: &usize| question.ends_with("when", at + 1) || question.words[*at] == "many";
    let left: Vec<usize> = question.left(taken).into_iter().filter(|at| !is_form(at)).collect();
    let (names, keys): (Vec<usize>, Vec<usize>) = left.into_iter().partition(|&at| question.is_name(at));
    if keys.is_empty() || question.wants_yes_or_no() {
        return None;
    }
    let subject =
        (0..question.len()).filter(|&at| taken[at] || names.contains(&at)).map(|at| question.stems[at].clone());
    // "The park" is the subject if the text begins by calling it a park.
    let definition = sentences(document).find(|first| first.text.contains(" is a") || first.text.contains(" was a"));
    let defined = definition.map(|first| words::stems(&first.text)).unwrap_or_default();
    let subject: Vec<String> = subject.chain(kinds.iter().cloned()).chain(defined.into_iter().take(14)).collect();
    let mut found = sentences(document).filter_map(|source| {
        let sentence = Question::new(&source.text);
        let has_names = names.iter().all(|&at| sentence.words.contains(&question.words[at]));
        let text = has_names.then(|| value_in(&sentence, question, &keys, &subject))??;
        Some(Answer { text, sources: vec![source] })
    });
    let first = found.next()?;
    found.all(|other| other.text == first.text).then_some(first)
}

fn value_in(sentence: &Question, question: &Question, keys: &[usize], subject: &[String]) -> Option<String> {
    let position = |key: &usize| {
        let stem = &question.stems[*key..=*key];
        (0..sentence.len()).find(|&at| {
            sentence.stems[at..=at] == *stem
                || words::synonyms(stem).any(|same| same[0].len() > 3 && *same == sentence.stems[at..=at])
        })
    };
    let places: Vec<usize> = keys.iter().map(position).collect::<Option<_>>()?;
    let (first, last) = (*places.iter().min()?, *places.iter().max()?);
    let gap = |at: usize| &sentence.text[sentence.places[at - 1].end..sentence.places[at].start];
    let breaks = |at: usize| {
        (gap(at).contains([',', ';', '(']) && !sentence.is_name(at))
            || ["and", "but", "while", "which", "when", "after", "before"].contains(&sentence.words[at].as_str())
    };
    // In "the gate opens at 7 and closes at dusk", the second verb has the subject of the first.
    let shares_subject =
        |at: &usize| sentence.words[*at] == "and" && places.iter().all(|place| *place < 3 || place > at);
    let start = (first + 1..last).rfind(shares_subject).or((1..=first).rfind(|&at| breaks(at))).unwrap_or(0);
    let end = (last + 1..sentence.len()).find(|&at| breaks(at)).unwrap_or(sentence.len());
    // Whatever stands before the key words must be the subject, or the sentence is about something else.
    let is_subject = |at: usize| {
        sentence.filler[at]
            || subject.contains(&sentence.stems[at])
            || is_word("subject", &sentence.words[at])
            || places.contains(&at)
            || sentence.words[at].starts_with(|c: char| c.is_ascii_digit())
            || is_word("roughly", &sentence.words[at])
    };
    let opening =
        (0..first).take_while(|&at| !is_word("auxiliary", &sentence.words[at]) && (at == 0 || !breaks(at))).take(3);
    // "Tom waters the beds" says who does.
    let is_doer = |at: usize| !is_subject(at) && sentence.written(&(at..at + 1)).starts_with(char::is_uppercase);
    let is_verb =
        question.ends_with("who", keys[0]) && places[0] == first && sentence.words[first] == question.words[keys[0]];
    if is_verb
        && (1..=3).contains(&first)
        && (0..first).all(is_doer)
        && (first..last).all(is_subject)
        && !sentence.has("not")
        && sentence.words.get(first + 1).is_some_and(|next| next != "by")
    {
        return Some(sentence.written(&(0..first)).to_owned());
    }
    if sentence.has("not") || !(start..last).chain(opening).all(is_subject) {
        return None;
    }
    let is_number = |at: &usize| {
        let word = &sentence.words[*at];
        (word.starts_with(|c: char| c.is_ascii_digit()) || is_word("numeral", word))
            && !question.words.contains(&sentence.words[*at])
    };
    let only = |found: Vec<usize>| if let [at] = found[..] { Some(at) } else { None };
    let rest = || {
        (last + 1..end)
            .skip_while(|&at| sentence.filler[at] || subject.contains(&sentence.stems[at]) && !is_number(&at))
    };
    if question.has("when") {
        let is_half =
            |at: usize| sentence.words.get(at).is_some_and(|word| word.ends_with("am") || word.ends_with("pm"));
        if let Some(at) = rest().next().filter(|at| is_number(at) && sentence.words[at - 1] == "at") {
            let minutes = usize::from(at + 1 < sentence.len() && gap(at + 1) == ":");
            let to = at + minutes + 1 + usize::from(!is_half(at + minutes) && is_half(at + minutes + 1));
            // "At 7am on weekdays" is not the whole answer.
            return (to >= end && (minutes > 0 || is_half(to - 1))).then(|| sentence.written(&(at..to)).to_owned());
        }
        let is_moment = |&at: &usize| {
            words::means("moment", &sentence.stems[at..=at])
                || (sentence.named[at] && date::month_named(&sentence.words[at]).is_some())
        };
        if !(start..end).any(|at| is_number(&at)) {
            let at = (last + 2..end).take(3).find(is_moment).filter(|&at| sentence.filler[at - 1])?;
            let goes_on = (end..sentence.len()).take(3).any(|at| is_moment(&at));
            return Some(sentence.written(&(at - 1..end)).to_owned())
                .filter(|text| !goes_on && text.len() <= LONGEST_VALUE);
        }
        let year = only((start..end).filter(is_number).filter(|&at| sentence.words[at].len() == 4).collect())?;
        let from = (year.saturating_sub(2)..year)
            .find(|&from| date::parse(sentence.written(&(from..year + 1)), None).is_some())
            .unwrap_or(year);
        let text = sentence.written(&(from..year + 1));
        let is_direct = (last + 1..from).all(is_subject)
            || sentence.words.get(last + 1).is_some_and(|next| next == "by" || next == "to");
        return is_direct.then(|| question.dated(text, date::parse(text, None)));
    }
    if question.counts() || (question.words.contains(&"how".into()) && !question.has("who")) {
        let before = (first.saturating_sub(2)..first).rfind(is_number).filter(|&at| at >= start);
        let at = before.or_else(|| rest().find(|&at| !is_word("roughly", &sentence.words[at])).filter(is_number))?;
        only((start..end).filter(is_number).collect())?;
        let has_unit = !question.counts() || sentence.words.get(at + 1).is_some_and(|next| is_word("rounded", next));
        return Some(sentence.written(&(at..(at + 1 + usize::from(has_unit)).min(end))).to_owned());
    }
    // "Opened 2 days ago by tom", as a line under a title has it.
    let by =
        (last + 1..end.saturating_sub(1)).find(|&at| sentence.words[at] == "by" && sentence.words[at - 1] == "ago");
    if let Some(by) = by.filter(|by| question.has("who") && (by + 2 == sentence.len() || gap(by + 2).contains('·'))) {
        return Some(sentence.written(&(by + 1..by + 2)).to_owned());
    }
    // "Designed by X", "its capital is X"
    let from = rest().next()?;
    let link = sentence.words[last + 1..from].last()?;
    let is_stated = if question.has("who") {
        link == "by" || is_word("auxiliary", link)
    } else {
        sentence.words[last + 1..from].iter().any(|word| ["is", "was", "are"].contains(&word.as_str()))
            || (question.has("where") && link == "in")
    };
    let to = if sentence.named[from] {
        (from..end).rfind(|&at| {
            (from..=at).all(|word| sentence.named[word] || sentence.words[word] == "of") && sentence.named[at]
        })? + 1
    } else {
        end
    };
    let goes_on = to == end
        && sentence.words.get(end).is_some_and(|next| next == "and")
        && sentence.named.get(end + 1) == Some(&true);
    let text = sentence.written(&(from..to));
    (is_stated && !goes_on && text.len() <= LONGEST_VALUE && (sentence.named[from] || !question.has("who")))
        .then(|| text.to_owned())
}
