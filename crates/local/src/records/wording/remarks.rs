//! A remark beside an order, as in "Ada has left, so delete her". The remark only says what the order's pronouns mean.
//!
//! A remark is kept, and the run then stops at it, if it has a name or a number that the order would lose.

use std::ops::Range;

use super::{
    patterns::leads,
    slots::{begins_a_name, wording},
};
use crate::{
    goal::Goal,
    language::{Act, Cue, Relation, Shape, Word},
    records::name::{has_word, is_plural},
};

/// The order alone. `is_request`: whether a remark says by itself what is wanted, as "Tea now costs 3" does.
pub fn resolved(goal: &Goal, is_request: impl Fn(&str) -> bool) -> Option<String> {
    let words = &goal.text.words;
    // "Once it is paid" is no remark: the order depends on it.
    let is_proviso = |at: usize| words[at].has(Cue::Condition) || leads("<proviso>", &words[at..]).is_some();
    (goal.conditions.is_empty() && !(0..words.len()).any(is_proviso)).then_some(())?;
    let gives_reason = |at: usize| {
        let rest = leads("<because>", &words[at..]).map(|length| &words[at + length..]);
        rest.is_some_and(|rest| {
            leads("<they>", rest).or(leads("<speaker>", rest)).is_some() && finite_verb(rest) == Some(1)
        })
    };
    let mut pauses = (1..words.len()).filter(|&at| is_pause(&words[at]) || gives_reason(at));
    pauses
        .find_map(|at| Remark::before(goal, at).map_or_else(|| without_reason(goal, at), |it| it.resolve(&is_request)))
}

fn is_pause(word: &Word) -> bool {
    matches!(word.shape, Shape::Pause | Shape::Stop) && word.quote.is_none()
}

fn after_fillers(words: &[Word], start: usize) -> usize {
    start + words[start..].iter().take_while(|word| word.has(Cue::Filler) && word.verb().is_none()).count()
}

/// "Order 17 is late" begins with a noun, and "order the lamp" with a verb.
fn is_order(words: &[Word]) -> bool {
    let [first, rest @ ..] = &words[after_fillers(words, 0)..] else { return false };
    let is_noun = first.means("record") && begins_a_name(rest) && finite_verb(words).is_some();
    let has_object = rest.first().is_some_and(|next| next.has(Cue::It)) && first.shape == Shape::Letters;
    first.verb().map_or(has_object && !first.is_specific() && leads("<speaker>", words).is_none(), |_| !is_noun)
}

/// Where the verb of a statement stands. One after "that" or "which" only describes a noun.
fn finite_verb(words: &[Word]) -> Option<usize> {
    let main = words.iter().take_while(|word| leads("<relative>", std::slice::from_ref(word)).is_none()).count();
    let is_short_for_is = |at: usize| at == 1 && words[at].has(Cue::Owner) && leads("<they>", words).is_some();
    (1..main).find(|&at| is_short_for_is(at) || !words[at].proper && leads("<finite>", &words[at..]).is_some())
}

/// "Delete the page, it's out of date", "…, because it has moved"
fn without_reason(goal: &Goal, pause: usize) -> Option<String> {
    let (order, reason) = goal.text.words.split_at(pause);
    let reason = &reason[usize::from(is_pause(&reason[0]))..];
    let is_joined = leads("<because>", reason).is_some();
    let has_steps = reason
        .iter()
        .enumerate()
        .any(|(at, word)| (is_pause(word) || word.has(Cue::Then) || word.has(Cue::And)) && is_order(&reason[at + 1..]));
    // An unquoted text may go on after its comma.
    let last = goal.clauses.iter().rfind(|clause| clause.span.start < pause)?;
    let gives_text = matches!(last.act, Act::Type | Act::Enter | Act::Search | Act::Fill)
        || last.phrases().any(|it| it.link == Relation::Named) && order.last()?.quote.is_none()
        || last.act == Act::Set && !is_joined && leads("<speaker>", reason).is_some() && order.last()?.quote.is_none();
    let is_about_it = leads("<speaker>", reason).or(leads("<they>", reason)).is_some() && finite_verb(reason).is_some();
    let asks_more = (0..reason.len()).any(|at| leads("<wish>", &reason[at..]).is_some());
    let adds_a_name =
        (0..reason.len()).any(|at| begins_a_name(&reason[at..]) && !order.iter().any(|it| it.text == reason[at].text));
    ((is_joined || is_about_it) && !(has_steps || gives_text || asks_more || adds_a_name))
        .then(|| goal.written(0..pause).to_owned())
}

struct Remark<'a> {
    goal: &'a Goal,
    subject: Range<usize>,
    /// From the verb to the remark's end.
    predicate: Range<usize>,
    order: Range<usize>,
}

impl<'a> Remark<'a> {
    fn before(goal: &'a Goal, pause: usize) -> Option<Self> {
        let words = &goal.text.words;
        let (remark, order) = (&words[..pause], after_fillers(words, pause + 1)..words.len());
        let is_statement = !is_order(remark) && remark[0].link().is_none() && !remark[0].means("question");
        let is_past =
            |at: &usize| remark[*at].text.ends_with("ed") && remark[*at].weight() > 0.0 && !remark[*at].is_specific();
        let follows = words[pause..order.start].iter().any(|word| word.text == "so");
        let verb = finite_verb(remark).or_else(|| (1..pause).find(is_past).filter(|_| follows))?;
        (is_statement && is_order(&words[order.clone()])).then_some(Self {
            goal,
            subject: 0..verb,
            predicate: verb..pause,
            order,
        })
    }

    fn words(&self, span: &Range<usize>) -> &'a [Word] {
        &self.goal.text.words[span.clone()]
    }

    fn resolve(&self, is_request: impl Fn(&str) -> bool) -> Option<String> {
        let (remark, order) = (self.goal.written(0..self.predicate.end), self.words(&self.order));
        let is_empty = |word: &Word| word.weight() == 0.0 || ["one", "up", "in"].contains(&word.text.as_str());
        let is_record = |word: &Word| word.means("record") || word.means("generic") || word.means("profile");
        let says_only = |is_it: &dyn Fn(&Word) -> bool| {
            leads("<update>", order).is_some_and(|verb| order[verb..].iter().all(is_it))
        };
        let only_nods = says_only(&|word| is_empty(word) || is_record(word));
        let repeats =
            |word: &Word| is_empty(word) || self.words(&(0..self.predicate.end)).iter().any(|it| it.stem == word.stem);
        if (only_nods || says_only(&repeats)) && is_request(remark) {
            // "…, so update the partner" says what the name stands for.
            let is_bare_name =
                self.words(&self.subject)[1..].iter().all(Word::is_specific) && self.goal.word(0).weight() > 0.0;
            let noun = order.last().filter(|it| it.means("record") && is_bare_name);
            return Some(noun.map_or(remark.to_owned(), |noun| format!("the {} {remark}", noun.text)));
        }
        let mut plain = self.with_pronouns_named()?;
        if let Some(value) = self.new_value().filter(|_| self.lacks_a_value() && !only_nods) {
            plain = format!("{} to {}", plain.trim_end_matches(['.', '?', '!']), self.goal.written(value));
        }
        let said = crate::language::Text::new(&plain);
        let remark = self.words(&(0..self.predicate.end));
        let loses_a_name = (0..remark.len()).any(|at| begins_a_name(&remark[at..]) && !has_word(&said, &remark[at]));
        let has_own_wish = (0..remark.len()).any(|at| leads("<wish>", &remark[at..]).is_some());
        let is_unrelated = plain == self.goal.written(self.order.clone());
        (!(loses_a_name || has_own_wish && is_unrelated)).then_some(plain)
    }

    /// What the remark is about, unless that is the speaker.
    fn topic(&self) -> Option<Range<usize>> {
        let subject = self.words(&self.subject);
        let is_named = leads("<speaker>", subject).or(leads("<they>", subject)).is_none();
        let end =
            self.subject.end - subject.iter().rev().take_while(|it| it.weight() == 0.0 && it.text != "this").count();
        (is_named && end > 0).then_some(0..end)
    }

    /// The thing that the predicate names: "the newsletter" of "does not want the newsletter any more".
    fn object(&self) -> Option<Range<usize>> {
        let rest = |at: usize| self.words(&(at..self.predicate.end));
        let start = self.predicate.clone().find(|&at| rest(at)[0].has(Cue::The) || begins_a_name(rest(at)))?;
        let is_over = |&at: &usize| leads("<nowadays>", rest(at)) == Some(rest(at).len());
        // "Order 17" has its noun.
        let start = start - usize::from(begins_a_name(rest(start)) && self.goal.word(start - 1).means("record"));
        Some(start..(start + 1..self.predicate.end).find(is_over).unwrap_or(self.predicate.end))
    }

    fn with_pronouns_named(&self) -> Option<String> {
        let words = &self.goal.text.words;
        let clause_end = self.goal.clauses.iter().map(|it| it.span.end).filter(|&end| end > self.order.start).min()?;
        let has_person = self.words(&self.order).iter().any(|word| ["him", "her"].contains(&word.text.as_str()));
        let (mut plain, mut copied, mut at) = (String::new(), words[self.order.start].at.start, self.order.start + 1);
        while at < clause_end {
            let Some((length, named)) = self.pronoun(at, has_person) else {
                at += 1;
                continue;
            };
            plain += &self.goal.text.source[copied..words[at].at.start];
            plain += &named?;
            (copied, at) = (words[at + length - 1].at.end, at + length);
        }
        Some(plain + &self.goal.text.source[copied..])
    }

    /// The length of the pronoun that begins here, and what it stands for if the remark says.
    fn pronoun(&self, at: usize, has_person: bool) -> Option<(usize, Option<String>)> {
        let rest = self.words(&(at..self.order.end));
        let word = rest.first().filter(|word| word.quote.is_none() && !word.proper)?;
        let noun = rest.get(1).filter(|it| it.weight() > 0.0 && it.shape == Shape::Letters && !it.is_specific());
        let topic = || self.topic().or_else(|| self.object());
        let name = |span: Option<Range<usize>>| span.map(|span| wording(self.goal, span));
        if let Some(length) = leads("<likewise>", rest) {
            return Some((length, self.state().map(|at| format!("as {}", self.goal.word(at).text))));
        }
        Some(match (word.text.as_str(), noun) {
            ("its" | "his" | "their" | "her", _)
                if word.text != "her" || rest.get(1).is_some_and(|it| it.weight() > 0.0 && !it.is_mark()) =>
            {
                (1, name(topic()).map(|it| format!("{it}'s")))
            }
            ("the", Some(noun)) if rest.get(2).is_some_and(|it| it.has(Cue::Owner)) && noun.means("record") => {
                (2, topic().map(|span| self.called(noun, span)))
            }
            ("that", Some(noun)) if noun.verb().is_none_or(|_| noun.means("record")) && !is_plural(noun) => {
                (2, topic().map(|span| self.called(noun, span)))
            }
            ("it", _) if has_person => (1, name(self.object())),
            ("it" | "him" | "her" | "them", _) => (1, name(topic())),
            _ => return None,
        })
    }

    /// "That task", where the remark has its name or says what it is about.
    fn called(&self, noun: &Word, topic: Range<usize>) -> String {
        let (words, name) = (self.words(&topic), wording(self.goal, topic.clone()));
        match words[0].has(Cue::The) {
            _ if noun.text == "one" || words.iter().any(|word| word.stem == noun.stem) => name,
            true => format!("the {} about {name}", noun.text),
            false => format!("the {} {name}", noun.text),
        }
    }

    /// The one plain word of "is packed now" or "has been paid".
    fn state(&self) -> Option<usize> {
        let says = |&at: &usize| self.goal.word(at).weight() > 0.0 && !self.goal.word(at).means("auxiliary");
        let said: Vec<usize> = self.predicate.clone().filter(says).collect();
        let is_denied = self.words(&self.predicate).iter().any(|word| word.has(Cue::Not));
        said.first().copied().filter(|_| said.len() == 1 && !is_denied)
    }

    /// "Update her city" does not say to what.
    fn lacks_a_value(&self) -> bool {
        let order = self.words(&self.order);
        let is_plain = |word: &Word| !word.is_specific() && word.link() != Some(Relation::To) && !word.has(Cue::And);
        leads("<update>", order).is_some() && order[0].verb() == Some(Act::Set) && order.iter().all(is_plain)
    }

    /// What follows "has moved to" or "is now".
    fn new_value(&self) -> Option<Range<usize>> {
        let rest = |at: usize| self.words(&(at..self.predicate.end));
        let start = self.predicate.clone().find_map(|at| {
            let named = leads("<becomes>", rest(at)).filter(|&length| begins_a_name(rest(at + length)));
            Some(at + named.or(leads("<isnow>", rest(at)))?)
        })?;
        let end = start
            + rest(start).iter().take_while(|word| leads("<nowadays>", std::slice::from_ref(word)).is_none()).count();
        let is_denied = self.words(&self.predicate).iter().any(|word| word.has(Cue::Not));
        (start < end && !is_denied).then_some(start..end)
    }
}
