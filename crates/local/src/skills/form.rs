//! A clause that states what should be, and leaves the steps to us: fill in, choose, look further, submit.

use super::{
    choose, commit, dialog, explore, fill, keys, opener, popup,
    press::{self, Sought},
    way, wizard,
};
use crate::{
    goal::Part,
    ground,
    language::{Act, Link},
    work::{Next, Work},
};

pub fn step(work: &mut Work) -> Next {
    let clause = work.clause();
    let names_a_control =
        matches!(clause.act, Act::Open | Act::Do | Act::Use | Act::Clear | Act::Copy | Act::Calculate)
            || clause.parts[0].leads_on;
    if clause.act != Act::Open
        && let Some(next) = fill::known(work, None)
    {
        return next;
    }
    if let Some(next) = way::place_first(work) {
        return next;
    }
    let mut reason = None;
    if let Some(part) = unanswered(work).filter(|_| names_a_control) {
        match press::seek(work, part) {
            Sought::Moved(next) => return next,
            Sought::Missed(why) => reason = why,
        }
    }
    let set = way::addressee_first(work)
        .or_else(|| opener::first(work))
        .or_else(|| opener::search(work))
        .or_else(|| fill::by_name(work))
        .or_else(|| choose::option(work))
        .or_else(|| popup::open_list(work))
        .or_else(|| super::stepper::step(work))
        .or_else(|| fill::by_elimination(work));
    if let Some(next) = set {
        return next;
    }
    let left = leftovers(work);
    if left.is_empty() && work.progress.here.acted {
        return commit::implied(work);
    }
    let part = clause
        .parts
        .iter()
        .find(|part| part.words().iter().any(|id| left.contains(id)))
        .or(unanswered(work))
        .unwrap_or(&clause.parts[0]);
    let types = matches!(clause.act, Act::Type | Act::Enter | Act::Paste | Act::Fill | Act::Upload);
    let pressable = !types && !matches!(clause.act, Act::Search);
    if !names_a_control && (pressable || !work.progress.here.acted && clause.act == Act::Upload) {
        match press::seek(work, part) {
            Sought::Moved(next) => return next,
            Sought::Missed(why) => reason = why,
        }
    }
    let typed_by_keys =
        if types { press::namesake(work).or_else(|| keys::keypad(work)).or_else(|| fill::compose(work)) } else { None };
    let next = typed_by_keys
        .or(reason)
        .or_else(|| fill::lacks_value(work))
        .or_else(|| dialog::escape(work))
        .or_else(|| choose::undo(work, part))
        .or_else(|| press::start(work, part))
        .or_else(|| press::by_outcome(work, part))
        .or_else(|| opener::by_verb(work, part))
        .or_else(|| work.view.has_open_menu().then(|| opener::editor(work))?)
        .or_else(|| way::by_name(work, part))
        .or_else(|| opener::editor(work));
    let next = next.or_else(|| fill::by_meaning(work)).or_else(|| choose::by_meaning(work));
    if let Some(next) = next.or_else(|| wizard::onward(work)) {
        return next;
    }
    if is_there_already(work) || (work.progress.here.acted && are_slight(work, &left)) {
        work.spend(&left);
        return commit::implied(work);
    }
    let guess = if pressable && !work.progress.here.typed { press::by_meaning(work, part) } else { None };
    let verb = if clause.act == Act::Do { work.open(&clause.verb) } else { Vec::new() };
    let missing = [verb, if left.is_empty() { work.open(&part.words()) } else { left }].concat();
    guess.or_else(|| explore::blindly(work)).unwrap_or_else(|| work.not_found(&missing))
}

/// The first part that still calls for a control.
fn unanswered<'a>(work: &Work<'a>) -> Option<&'a Part> {
    let clause = work.clause();
    let verb_is_open = matches!(clause.act, Act::Do | Act::Clear | Act::Copy) && !work.open(&clause.verb).is_empty();
    let asks = |part: &&Part| {
        let is_new = !part.words().iter().any(|id| work.progress.spent.contains(id));
        let names = |link: Link| link == Link::Object || clause.act != Act::Do || clause.verb.is_empty();
        part.phrases.iter().any(|phrase| names(phrase.link) && !work.open(&phrase.words).is_empty())
            && (is_new || clause.act != Act::Do && !work.progress.here.typed)
    };
    clause.parts.iter().find(asks).or(clause.parts.first().filter(|_| verb_is_open))
}

/// The words that were not acted on, and are more than a description of the screen.
pub fn leftovers(work: &mut Work) -> Vec<usize> {
    let clause = work.clause();
    let framed = crate::language::overlap(&work.goal.text, &clause.words(), work.view.frame()).covered;
    let is_inside_a_row =
        clause.words().iter().any(|id| work.word(*id).is_specific() && work.progress.excused.contains(id));
    let is_made = work.progress.here.typed && clause.verb.iter().any(|&id| work.word(id).means("add"));
    let mut left = Vec::new();
    for part in &clause.parts {
        let is_untouched = !part.words().iter().any(|id| work.progress.spent.contains(id));
        for phrase in &part.phrases {
            // What is to be chosen or typed is never mere description.
            let is_demand = match clause.act {
                Act::Set | Act::Sort => {
                    matches!(phrase.link, Link::To | Link::By) || is_untouched && clause.parts.len() > 1
                }
                Act::Choose | Act::On | Act::Off | Act::Type | Act::Enter | Act::Paste | Act::Open => {
                    phrase.link == Link::Object && is_untouched
                }
                _ => matches!(phrase.link, Link::Named | Link::Without | Link::Except),
            } && !phrase.words.iter().any(|id| work.progress.spent.contains(id));
            for id in work.open(&phrase.words) {
                let word = work.word(id);
                let is_around = work.progress.excused.contains(&id)
                    || (is_inside_a_row || is_made && phrase.link == Link::Object && !is_untouched)
                        && word.means("record")
                    || if word.is_specific() {
                        framed.contains(&id) && word.quote.is_none()
                    } else {
                        work.view.is_scenery(id)
                    };
                if is_demand && !word.is_kind() || !(is_around || word.is_kind()) {
                    left.push(id);
                } else {
                    work.progress.excused.insert(id);
                }
            }
        }
    }
    left
}

/// Loose words beside ones that were acted on, like the "new" of "my new address".
fn are_slight(work: &Work, left: &[usize]) -> bool {
    let clause = work.clause();

    let is_accounted = |id: &usize| work.progress.spent.contains(id) || work.progress.excused.contains(id);
    // While a field is empty, a loose word may be meant for it.
    let form = work.progress.unsent.and_then(|unsent| unsent.form);
    let has_room = work
        .view
        .controls
        .iter()
        .any(|control| control.is_field() && control.el.value.is_empty() && control.el.form == form);
    // A form filled from named values needs no word of the goal to name it.
    let names_the_form = |link: Link| {
        link == Link::Object
            && (clause.act == Act::Fill || matches!(clause.act, Act::Search | Act::Find))
            && work.progress.here.typed
    };
    let names_a_box = |id: usize| {
        let mut boxes = work
            .view
            .controls
            .iter()
            .filter(|control| control.is_toggle() && !control.is_on() && control.el.form == form);
        boxes.any(|control| {
            !ground::named(work, &[id], control).0.covered.is_empty() && !work.word(id).text.ends_with('s')
        })
    };
    !left.iter().any(|&id| ground::is_decisive(work.word(id)) || clause.act == Act::Do && names_a_box(id))
        && clause.phrases().all(|phrase| {
            let lost: Vec<usize> = phrase.words.iter().copied().filter(|id| left.contains(id)).collect();
            let kept: Vec<usize> = phrase.words.iter().copied().filter(is_accounted).collect();
            let is_form_name = names_the_form(phrase.link)
                && (clause.act == Act::Fill
                    || !lost.iter().any(|&id| id < phrase.words[phrase.words.len() - 1] && has_room));
            lost.is_empty()
                || is_form_name
                || (!(has_room && clause.act == Act::Search)
                    && work.goal.text.weight(&lost) <= 1.0
                    && work.goal.text.weight(&kept) >= 1.0)
        })
}

/// "Go to Settings" on the page that has that title.
fn is_there_already(work: &Work) -> bool {
    let clause = work.clause();
    let words: Vec<usize> = work.open(&clause.words()).into_iter().filter(|&id| !work.word(id).is_kind()).collect();
    let framed = crate::language::overlap(&work.goal.text, &words, work.view.frame()).covered;
    clause.act == Act::Open
        && work.later().next().is_some()
        && !words.is_empty()
        && words.iter().all(|id| framed.contains(id))
}
