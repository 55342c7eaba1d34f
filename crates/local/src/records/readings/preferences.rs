//! The reading of a clause as the label of a box in the settings, such as "Anyone can register".

use crate::{
    goal::{Clause, Goal},
    ground::is_selector,
    language::{Act, Cue, Word},
    records::{
        intent::{Aim, Change, Intent, Setting},
        name::Name,
    },
};

/// With an unknown verb, fewer words are likelier a command than a setting.
const LEAST_SENTENCE: usize = 4;

/// "Allow anyone to register", "turn off comments on new posts", "stop emailing me about replies".
pub fn as_label(goal: &Goal, clause: &Clause) -> Option<Intent> {
    let start = clause.span.clone().find(|&id| !goal.word(id).has(Cue::Filler))?;
    let lead = goal.word(start);
    let forbids = clause.act == Act::Off || lead.means("forbids");
    let has_own_verb = forbids || lead.means("permits") || matches!(clause.act, Act::On | Act::Set);
    let first = if has_own_verb { lead.unit.end } else { start };
    let label = Name::of(goal, &(first..clause.span.end).collect::<Vec<_>>()).without(|word| word.has(Cue::All));
    let is_sentence = label.telling().count() >= LEAST_SENTENCE;
    let fits = match clause.act {
        Act::On | Act::Off => !lead.means("ticking"),
        Act::Set => label.means("default"),
        Act::Do => has_own_verb && lead.verb().is_none() || is_sentence && (has_own_verb || lead.verb().is_none()),
        _ => false,
    };
    let points = |word: &Word| word.is_specific() || is_selector(word) || word.means("this");
    // "We have renewed it" tells of something, and asks for nothing.
    let is_report = ["i", "we"].contains(&goal.word(clause.span.start).text.as_str()) && !has_own_verb;
    let is_general = !label.is_empty() && !is_report && !label.words.iter().any(points) && clause.parts.len() == 1;
    let change = if forbids { Change::Remove } else { Change::Put };
    let settings = vec![Setting { change, is_label: true, ..Setting::of(Name::default(), label) }];
    let is_mine = clause.span.clone().any(|id| goal.word(id).means("oneself"));
    (fits && is_general).then(|| Intent { aim: Aim::Set, settings, is_mine, ..Intent::default() })
}
