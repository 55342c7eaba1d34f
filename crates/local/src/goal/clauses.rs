//! Finds a goal's clauses and puts them in the order in which they are carried out.

use std::ops::Range;

use super::{Clause, phrases};
use crate::language::{Act, Cue, Kind, Relation, Shape, Tag, Text, Word};

/// What stands between a stretch of words and the one before. A stretch is what may become a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// A full stop, or the goal's start.
    Sentence,
    Then,
    And,
    /// "… to delete it"
    Purpose,
    /// "… by clicking X"
    Means,
    /// "… after ticking X"
    Earlier,
}

/// A clause before it is divided into parts.
#[derive(Debug, Clone)]
struct Draft {
    joint: Joint,
    span: Range<usize>,
    verb: Option<(Act, Range<usize>)>,
    /// Words from another clause that say where this one applies.
    subject: Vec<usize>,
    asides: Vec<usize>,
    hunts: bool,
}

impl Draft {
    fn act(&self) -> Option<Act> {
        self.verb.as_ref().map(|(act, _)| *act)
    }

    fn objects(&self) -> impl Iterator<Item = usize> {
        self.span.clone().filter(|id| self.verb.as_ref().is_none_or(|(_, verb)| !verb.contains(id)))
    }
}

/// The words in `gaps` belong to no clause.
pub fn split(text: &mut Text, gaps: &[Range<usize>]) -> Vec<Clause> {
    let drafts = relate(text, gather(text, stretches(text, gaps)));
    drafts.into_iter().map(|draft| finish(text, draft)).collect()
}

/// Verbs that name a gesture are seldom nouns, so they are trusted in the middle of a stretch.
fn is_gesture(act: Act) -> bool {
    use Act::*;
    matches!(act, Click | Open | Choose | On | Off | Type | Enter | Fill | Set | Hover | Drag | Paste | Expand | Upload)
}

/// Cuts the goal wherever a clause could begin.
fn stretches(text: &Text, gaps: &[Range<usize>]) -> Vec<(Joint, Range<usize>)> {
    let words = &text.words;
    let mut stretches = Vec::new();
    let (mut joint, mut start, mut at) = (Joint::Sentence, 0, 0);
    while let Some(word) = words.get(at) {
        let after = word.unit.end.max(at + 1);
        let gap = gaps.iter().find(|gap| gap.start == at);
        let cut = match word.shape {
            _ if gap.is_some() => gap.map(|gap| (Joint::Then, at, gap.end)),
            Shape::Stop if !abbreviates(words, at) => Some((Joint::Sentence, at, after)),
            _ if at > 0
                && word.quote.is_none()
                && text.source[words[at - 1].at.end..word.at.start].contains('\n')
                && start < at =>
            {
                Some((Joint::Sentence, at, at))
            }
            _ if word.has(Cue::Then) => Some((Joint::Then, at, after)),
            _ if word.shape == Shape::Pause || word.has(Cue::And) => Some((Joint::And, at, after)),
            _ if ends_japanese_clause(words, at) => Some((Joint::Then, after, after)),
            _ => subordinates(words, at)
                .map(|joint| (joint, at, after))
                .or_else(|| runs_on(words, start, at).then_some((Joint::And, at, at))),
        };
        let Some((next, end, resume)) = cut else {
            at = after;
            continue;
        };
        if words[start..end].iter().any(|word| {
            word.weight() > 0.0
                || word.link().is_some()
                || word.has(Cue::Condition)
                || word.has(Cue::Not)
                || word.has(Cue::All)
                || word.has(Cue::Path)
        }) && !numbers_a_step(words, start..end, joint)
        {
            stretches.push((joint, start..end));
            joint = next;
        } else if next != Joint::And && !(joint == Joint::Sentence && next == Joint::Then) {
            joint = next;
        }
        (start, at) = (resume, if resume == at { after } else { resume });
    }
    if words[start..].iter().any(|word| word.weight() > 0.0 || word.has(Cue::Condition) || word.has(Cue::Not)) {
        stretches.push((joint, start..words.len()));
    }
    stretches
}

/// Whether the words are only the "2." of a numbered list.
fn numbers_a_step(words: &[Word], span: Range<usize>, joint: Joint) -> bool {
    let verb_follows = words.get(span.end + 1).is_some_and(|next| next.verb().is_some());
    joint == Joint::Sentence && span.len() == 1 && words[span.start].shape == Shape::Number && verb_follows
}

/// Whether a dot ends an abbreviation, as in "Dr. Lee".
fn abbreviates(words: &[Word], at: usize) -> bool {
    let short = at > 0 && words[at - 1].proper && words[at - 1].quote.is_none() && words[at - 1].text.len() <= 3;
    short && words[at].text == "." && words.get(at + 1).is_some_and(|next| next.verb().is_none() && next.weight() > 0.0)
}

/// A Japanese clause ends with its verb, unless a particle shows that the verb is part of a name.
fn ends_japanese_clause(words: &[Word], at: usize) -> bool {
    let word = &words[at];
    let continues =
        |next: &Word| next.has(Cue::Ending) || next.has(Cue::Postposition) || next.is_kind() || next.has(Cue::Not);
    let follows_verb = at > 0 && (words[at - 1].verb().is_some() || words[at - 1].link() == Some(Relation::To));
    let is_sure = follows_verb
        || word.unit.len() > 2
        || (word.unit.len() == 2 && (!is_hiragana(word) || at == 0 || !is_hiragana(&words[at - 1])));
    word.has(Cue::Ending) && is_sure && !words.get(word.unit.end).is_some_and(continues)
}

fn is_hiragana(word: &Word) -> bool {
    word.quote.is_none() && word.text.starts_with(|c| ('ぁ'..='ん').contains(&c))
}

fn subordinates(words: &[Word], at: usize) -> Option<Joint> {
    let next = words.get(words[at].unit.end).filter(|next| next.shape == Shape::Letters)?;
    let object = words.get(next.unit.end).filter(|object| !object.is_mark() || object.quote.is_some());
    // In "sort by publishing date", nothing is published.
    let sorts = words[..at].iter().rev().find_map(Word::verb) == Some(Act::Sort)
        && next.gerund().is_some_and(|it| !is_gesture(it));
    match words[at].link()? {
        Relation::By if sorts => None,
        Relation::By if next.gerund().is_some() => Some(Joint::Means),
        Relation::After if next.gerund().is_some() => Some(Joint::Earlier),
        Relation::Before if next.gerund().is_some() && at > 0 => Some(Joint::Then),
        Relation::To => {
            let has_object = |w: &Word| w.has(Cue::The) || w.has(Cue::It) || w.has(Cue::Any) || w.is_specific();
            let is_sure = |act| matches!(act, Act::Find | Act::Search | Act::Choose | Act::Enter | Act::Submit);
            // "To order 17" names a record.
            let is_record = next.means("record")
                && object.is_some_and(|it| {
                    let rest = &words[it.unit.end..];
                    let is_code =
                        it.proper && rest.iter().take_while(|it| it.glued).any(|it| it.shape == Shape::Number);
                    is_code || it.shape == Shape::Number && rest.first().is_none_or(|after| after.weight() == 0.0)
                });
            next.verb()
                .filter(|&act| !is_record && object.is_some_and(|o| has_object(o) || is_sure(act)))
                .map(|_| Joint::Purpose)
        }
        _ => None,
    }
}

/// Whether a new clause begins with no "and", as at "press" in "tick the box press Save".
fn runs_on(words: &[Word], start: usize, at: usize) -> bool {
    let has_verb = words[start..at].iter().any(|word| word.verb().is_some());
    let after_noun = at > start && words[at - 1].weight() > 0.0 && words[at - 1].verb().is_none();
    let names_next =
        words.get(words[at].unit.end).is_some_and(|next| next.is_specific() || next.verb() == Some(Act::Submit));
    words[at].verb() == Some(Act::Click) && words[at].shape == Shape::Letters && has_verb && after_noun && names_next
}

fn verb_in(text: &Text, joint: Joint, span: Range<usize>) -> Option<(Act, Range<usize>)> {
    let words = &text.words;
    let at = |id: usize| words[id].verb().map(|act| (act, words[id].unit.clone()));
    let cjk: Vec<_> = span.clone().filter(|&id| words[id].shape == Shape::Cjk).filter_map(at).collect();
    let is_final =
        |verb: &Range<usize>| words[verb.end.min(span.end)..span.end].iter().all(|word| word.weight() == 0.0);
    if words[span.clone()].iter().any(is_hiragana) {
        // The Japanese "do" alone is a verb only after "to", where it means "set".
        let stands = |verb: &Range<usize>| {
            !is_hiragana(&words[verb.start]) || (verb.start > 0 && words[verb.start - 1].link() == Some(Relation::To))
        };
        return cjk.into_iter().find(|(_, verb)| is_final(verb) && stands(verb));
    }
    if !cjk.is_empty() {
        let is_noun = |verb: &Range<usize>| {
            words.get(verb.end).is_some_and(|next| next.kind().is_some_and(|_| next.unit.len() == 1))
        };
        let verbs = || cjk.iter().filter(|(_, verb)| !is_noun(verb));
        let strong = verbs().find(|(act, verb)| is_gesture(*act) && (!is_final(verb) || verb.start == span.start));
        return strong.or(verbs().next()).cloned();
    }
    let first = span.clone().find(|&id| {
        let word = &words[id];
        word.verb().is_some()
            || word.link().is_some()
            || word.has(Cue::The)
            || (word.weight() > 0.0 && !word.is_mark() && !word.means("sequence"))
    })?;
    let gerund = words[first].gerund().filter(|_| matches!(joint, Joint::Means | Joint::Earlier | Joint::Then));
    // Before "the" or "it", a word that the lists lack is a verb of the application: "refund the order".
    let follows_place =
        words[0].link() == Some(Relation::In) && words[..first].iter().all(|word| word.verb().is_none());
    let takes_object = |next: &Word| {
        next.has(Cue::The)
            || next.has(Cue::Any)
            || next.has(Cue::It)
            || joint == Joint::Sentence
                && next.link() == Some(Relation::By)
                && !words[first].means("record")
                && words[first].text == words[first].stem
            || joint == Joint::Sentence
                && next.means("record")
                && words.get(next.unit.end).is_some_and(Word::is_specific)
            || (joint == Joint::Sentence || follows_place && words[first].means("composes")) && next.is_specific()
    };
    let is_plain = words[first].weight() > 0.0
        && words[first].shape == Shape::Letters
        && !words[first].is_specific()
        && !words[first].is_kind();
    let end = words[first].unit.end;
    // "Ada King has moved" states something, and "Ada" is no verb.
    let states = |word: &Word| word.quote.is_none() && (word.means("auxiliary") || word.text == "is");
    let is_plain =
        is_plain && !(words.get(end).is_some_and(|next| next.proper) && words[span.clone()].iter().any(states));
    let unlisted = (is_plain && end < span.end && takes_object(&words[end])).then_some((Act::Do, first..end));
    at(first).or(gerund.map(|act| (act, first..first + 1))).or(unlisted).or_else(|| {
        // The verb may follow a place, as in "under Display choose …".
        words[first].link()?;
        let follows_noun = |id: usize| words[id - 1].weight() > 0.0 || words[id - 1].has(Cue::It);
        (first + 2..span.end.saturating_sub(1))
            .filter(|&id| follows_noun(id))
            .filter_map(at)
            .find(|(act, _)| is_gesture(*act))
    })
}

/// Joins each stretch without a verb to the clause that it belongs to.
fn gather(text: &Text, stretches: Vec<(Joint, Range<usize>)>) -> Vec<Draft> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut lead: Option<(Joint, usize)> = None;
    let count = stretches.len();
    for (place, (joint, span)) in stretches.into_iter().enumerate() {
        let verb = verb_in(text, joint, span.clone());
        let first = &text.words[span.start];
        let verb_is_to_come =
            !text.words[span.end - 1].has(Cue::Ending) && text.words[span.end..].iter().any(is_hiragana);
        let fronted = (first.link().is_some() || first.has(Cue::Condition)) && (joint != Joint::And || lead.is_some());
        if verb.is_none() && place + 1 < count && (fronted || verb_is_to_come) {
            lead = lead.or(Some((joint, span.start)));
            continue;
        }
        let (joint, start) = lead.take().unwrap_or((joint, span.start));
        let mut draft =
            Draft { joint, span: start..span.end, verb, subject: Vec::new(), asides: Vec::new(), hunts: false };
        match drafts.last_mut() {
            Some(last) if draft.verb.is_none() && joint == Joint::And && !first.has(Cue::Not) => {
                last.span.end = span.end
            }
            // In "press 7, then 8", the verb applies again.
            Some(last)
                if draft.verb.is_none()
                    && joint == Joint::Then
                    && last.act().is_some_and(|act| carries_over(act, &text.words[span.clone()])) =>
            {
                draft.verb = last.act().map(|act| (act, span.start..span.start));
                drafts.push(draft);
            }
            _ => drafts.push(draft),
        }
    }
    drafts
}

/// Whether words with no known verb go on with the gesture before. Only a name or a number is typed on that guess.
fn carries_over(act: Act, words: &[Word]) -> bool {
    let has_own_verb = words.last().is_some_and(|word| word.has(Cue::Ending));
    let types = matches!(act, Act::Type | Act::Enter);
    is_gesture(act)
        && !has_own_verb
        && (!types || words.iter().any(|word| word.is_specific() || word.is_mark() || word.link().is_some()))
}

/// Merges a clause that only says where, why or how into the clause that it serves, as in "find Ada and call her".
fn relate(text: &Text, drafts: Vec<Draft>) -> Vec<Draft> {
    let mut related: Vec<Draft> = Vec::new();
    let mut drafts = drafts.into_iter().peekable();
    while let Some(mut draft) = drafts.next() {
        let Some(mut last) = related.pop() else {
            related.push(draft);
            continue;
        };
        let words = |draft: &Draft| draft.objects().map(|id| &text.words[id]).collect::<Vec<_>>();
        let names_nothing = |draft: &Draft| words(draft).iter().all(|word| word.weight() == 0.0 || word.is_kind());
        let purpose = drafts.peek().filter(|next| next.joint == Joint::Purpose);
        let refers_back = [&draft].into_iter().chain(purpose).flat_map(words).any(|word| word.has(Cue::It))
            || words(&draft).iter().all(|word| word.weight() == 0.0);
        let seeks = draft.act() == Some(Act::Find);
        if draft.joint == Joint::Earlier && last.joint != Joint::Earlier {
            related.extend([draft, last]);
            continue;
        }
        if last.act() == Some(Act::Find)
            && (refers_back || words(&last).iter().all(|word| word.weight() == 0.0))
            && draft.act() != Some(Act::Submit)
        {
            draft.subject = last.objects().chain(last.subject.clone()).collect();
            (draft.asides, draft.hunts) = (last.asides, true);
        } else if draft.joint == Joint::Purpose && last.act() == Some(Act::Use) {
            // In "use the search to find …", the search is no part of what is sought.
            let is_means =
                |word: &&Word| word.weight() == 0.0 || word.is_kind() || word.means("search") || word.means("advanced");
            draft.subject = last
                .objects()
                .filter(|_| !(draft.act() == Some(Act::Search) && words(&last).iter().all(is_means)))
                .collect();
        } else if draft.joint == Joint::Means || (draft.joint == Joint::Purpose && seeks && names_nothing(&last)) {
            draft.asides.extend(last.span);
            draft.hunts = seeks;
        } else if draft.joint == Joint::Purpose
            && !seeks
            && matches!(last.act(), Some(Act::Click | Act::Hover | Act::Drag))
            && !words(&draft).iter().any(|word| word.quote.is_some())
        {
            last.asides.extend(draft.span);
            draft = last;
        } else {
            related.push(last);
        }
        related.push(draft);
    }
    related
}

fn finish(text: &mut Text, draft: Draft) -> Clause {
    let (mut act, verb) = draft.verb.clone().unwrap_or((Act::Do, 0..0));
    let verb: Vec<usize> = verb.collect();
    let mut ids: Vec<usize> = draft.span.clone().collect();
    // A final "please" is no part of the value before it.
    while ids.last().is_some_and(|&id| text.words[id].means("trailing") && text.words[id].has(Cue::Filler)) {
        ids.pop();
    }
    // The "on" that ends "turn it on" is a state, not a preposition.
    if let Some(word) =
        ids.last().map(|&id| &mut text.words[id]).filter(|word| word.shape == Shape::Letters && word.link().is_some())
    {
        word.tags.retain(|tag| !matches!(tag, Tag::Relation(_)));
    }
    let word = |id: usize| &text.words[id];
    let beside_verb = |id: usize| {
        // German puts its "not" just after the verb, or at the clause's end.
        let is_last = ids.iter().all(|&other| other <= id || word(other).weight() == 0.0);
        let follows = word(id).means("negates") && (is_last || verb.last().is_some_and(|&verb| verb + 1 == id));
        follows || verb.first().is_none_or(|&verb| id < verb || word(id).shape == Shape::Cjk)
    };
    let says_state = ids.iter().any(|&id| word(id).means("on") || word(id).means("off"));
    let negated = ids.iter().any(|&id| word(id).has(Cue::Not) && beside_verb(id))
        || (act == Act::Leave && !says_state && ids.iter().any(|&id| word(id).means("unchanged")));
    // "Put" and "insert" mean typing only with a text or a field. "Put it in the basket" has neither.
    if act == Act::Type
        && verb.iter().any(|&id| word(id).means("add") || word(id).means("insert"))
        && (ids.iter().any(|&id| word(id).means("cart") && word(id).quote.is_none())
            || !ids.iter().any(|&id| {
                word(id).quote.is_some()
                    || word(id).shape == Shape::Number
                    || matches!(word(id).kind(), Some(Kind::Field | Kind::Line | Kind::Area))
            }))
    {
        act = Act::Do;
    }
    // "Apply the code "X"" gives a text to enter first.
    let is_quoting = ids.iter().any(|&id| word(id).quote.is_some());
    if act == Act::Submit && is_quoting && verb.iter().any(|&id| word(id).means("apply")) {
        act = Act::Do;
    }
    // "Save it to my list" means the same as adding it there.
    if ids.iter().any(|&id| word(id).link() == Some(Relation::To) && word(id).shape == Shape::Letters)
        && let Some(&saves) = verb.iter().find(|&&id| word(id).means("save"))
    {
        text.words[saves].tags.push(Tag::Same("add"));
    }
    if act == Act::Leave {
        act = if says_state { Act::Set } else { Act::Do };
    }
    let mut parts = phrases::parts(text, &ids, &verb, act);
    // A verb with nothing after it, such as "Open" or "Search", is a control's name.
    let is_bare = draft.subject.is_empty() && parts.is_empty();
    if is_bare && !verb.is_empty() && !matches!(act, Act::Back | Act::Wait | Act::Submit | Act::Scroll | Act::Paste) {
        act = Act::Do;
    }
    if parts.is_empty() {
        parts.push(super::Part::default());
    }
    for mut phrase in phrases::parts(text, &draft.subject, &[], Act::Sort).into_iter().flat_map(|part| part.phrases) {
        let points_at_it = parts[0].words().iter().all(|&id| text.words[id].weight() == 0.0) && act != Act::Do;
        if phrase.link == Relation::Object && !points_at_it {
            phrase.link = Relation::In;
        }
        parts[0].phrases.push(phrase);
    }
    Clause { act, verb, span: draft.span, parts, asides: draft.asides, negated, hunts: draft.hunts, branch: None }
}
