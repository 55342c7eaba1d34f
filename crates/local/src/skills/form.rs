//! Carries out a clause that says what should be, but not how: it fills in, chooses, looks further and submits.

use std::cell::RefCell;

use super::{
    choose, commit, dialog, explore, fill, keys, opener, popup,
    press::{self, Sought},
    proposal, stepper, way, wizard,
};
use crate::{
    goal::{Part, Phrase},
    ground,
    language::{Act, Relation, overlap},
    work::{Next, Work},
};

pub fn step<'a>(work: &mut Work<'a>) -> Next {
    let clause = work.clause();
    let names_a_control =
        matches!(clause.act, Act::Open | Act::Do | Act::Use | Act::Clear | Act::Copy | Act::Calculate)
            || clause.parts[0].leads_on;
    // Set when pressing failed for a reason worth telling, such as two controls that fit equally.
    let reason = RefCell::new(None);
    let seek = |work: &mut Work<'a>, part: &Part| match press::seek(work, part) {
        Sought::Moved(next) => Some(next),
        Sought::Missed(why) => {
            reason.replace(why);
            None
        }
    };
    let given = proposal::best(
        work,
        &[
            ("step.caller_values", &|work| (clause.act != Act::Open).then(|| fill::known(work, None))?),
            ("step.named_page", &way::place_first),
            ("step.command", &|work| unanswered(work).filter(|_| names_a_control).and_then(|part| seek(work, part))),
            ("step.addressee", &way::addressee_first),
            ("step.new_record", &opener::first),
            ("step.search_icon", &opener::search),
            ("step.named_field", &fill::by_name),
            ("step.choice", &choose::option),
            ("step.named_list", &popup::open_list),
            ("step.counter", &stepper::step),
            ("step.remaining_field", &fill::by_elimination),
        ],
    );
    if let Some(next) = given {
        return next;
    }
    let left = leftovers(work);
    if left.is_empty() && work.progress.here.acted {
        return commit::implied(work);
    }
    let holds_leftovers = |part: &&Part| part.words().iter().any(|id| left.contains(id));
    let part = clause.parts.iter().find(holds_leftovers).or(unanswered(work)).unwrap_or(&clause.parts[0]);
    let types = matches!(clause.act, Act::Type | Act::Enter | Act::Paste | Act::Fill | Act::Upload);
    let pressable = !types && clause.act != Act::Search;
    let may_press = !names_a_control && (pressable || !work.progress.here.acted && clause.act == Act::Upload);
    let further = proposal::best(
        work,
        &[
            ("step.control", &|work| may_press.then(|| seek(work, part))?),
            ("step.whole_name", &|work| types.then(|| press::namesake(work))?),
            ("step.keypad", &|work| types.then(|| keys::keypad(work))?),
            ("step.compose", &|work| types.then(|| fill::compose(work))?),
            ("step.tie", &|_| reason.take()),
            ("step.no_value", &fill::lacks_value),
            ("step.escape", &dialog::escape),
            ("step.row_box", &|work| choose::row_box(work, part)),
            ("step.undo", &|work| choose::undo(work, part)),
            ("step.start", &|work| press::start(work, part)),
            ("step.outcome", &|work| press::by_outcome(work, part)),
            ("step.verb_form", &|work| opener::by_verb(work, part)),
            ("step.menu_editor", &|work| work.view.has_open_menu().then(|| opener::editor(work))?),
            ("step.container", &|work| way::by_name(work, part)),
            ("step.editor", &opener::editor),
            ("step.field_by_meaning", &fill::by_meaning),
            ("step.choice_by_meaning", &choose::by_meaning),
            ("step.wizard", &wizard::onward),
        ],
    );
    if let Some(next) = further {
        return next;
    }
    if is_there_already(work) || (work.progress.here.acted && only_name_the_form(work, &left)) {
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
        let names = |link: Relation| link == Relation::Object || clause.act != Act::Do || clause.verb.is_empty();
        part.phrases.iter().any(|phrase| names(phrase.link) && !work.open(&phrase.words).is_empty())
            && (is_new || clause.act != Act::Do && !work.progress.here.typed)
    };
    clause.parts.iter().find(asks).or(clause.parts.first().filter(|_| verb_is_open))
}

/// The words that were not acted on, and are more than a description of the screen.
fn leftovers(work: &mut Work) -> Vec<usize> {
    let clause = work.clause();
    let framed = overlap(&work.goal.text, &clause.words(), work.view.frame()).covered;
    let is_inside_a_row =
        clause.words().iter().any(|id| work.word(*id).is_specific() && work.progress.excused.contains(id));
    let is_made = work.progress.here.typed && clause.verb.iter().any(|&id| work.word(id).means("add"));
    let mut left = Vec::new();
    for part in &clause.parts {
        let is_untouched = !part.words().iter().any(|id| work.progress.spent.contains(id));
        for phrase in &part.phrases {
            // A word for what is to be chosen or typed is not excused by standing somewhere on the screen.
            let is_demand = match clause.act {
                Act::Set | Act::Sort => {
                    matches!(phrase.link, Relation::To | Relation::By) || is_untouched && clause.parts.len() > 1
                }
                Act::Choose | Act::On | Act::Off | Act::Type | Act::Enter | Act::Paste | Act::Open => {
                    phrase.link == Relation::Object && is_untouched
                }
                _ => matches!(phrase.link, Relation::Named | Relation::Without | Relation::Except),
            } && !phrase.words.iter().any(|id| work.progress.spent.contains(id));
            for id in work.open(&phrase.words) {
                let word = work.word(id);
                let is_around = work.progress.excused.contains(&id)
                    || word.is_slight()
                    || (is_inside_a_row
                        || is_beside_name(work, phrase, id)
                        || is_made && phrase.link == Relation::Object && !is_untouched)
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

/// Whether it stands beside a name that was used, as "channel" does in "the design channel".
fn is_beside_name(work: &Work, phrase: &Phrase, id: usize) -> bool {
    let is_used = |other: &usize| work.progress.excused.contains(other) || work.progress.spent.contains(other);
    phrase.words.iter().any(|other| other.abs_diff(id) == 1 && is_used(other) && !work.word(*other).is_kind())
}

/// Whether the words left over only say what the filled-in form is for, as in "fill in my address" and in "find
/// rooms in Oslo". Of what is searched for, that holds for the noun alone: "cheap" in "cheap rooms" asks for more.
fn only_name_the_form(work: &Work, left: &[usize]) -> bool {
    let clause = work.clause();
    let is_name = |id: &usize, phrase: &Phrase| match clause.act {
        Act::Fill => phrase.words.contains(id) && !work.progress.used.is_empty(),
        Act::Search | Act::Find => phrase.words.last() == Some(id),
        _ => false,
    };
    let is_plain = |id: &usize| {
        let word = work.word(*id);
        !word.is_specific() && !ground::is_selector(word) && !word.means("when") && word.day().is_none()
    };
    let object = clause.parts[0].linked(&[Relation::Object]).filter(|_| work.progress.here.typed);
    object.is_some_and(|object| left.iter().all(|id| is_plain(id) && is_name(id, object)))
}

/// Whether the page's title is what "go to Settings" asks for, so that the next clause can begin.
fn is_there_already(work: &Work) -> bool {
    let clause = work.clause();
    let words: Vec<usize> = work.open(&clause.words()).into_iter().filter(|&id| !work.word(id).is_kind()).collect();
    let framed = overlap(&work.goal.text, &words, work.view.frame()).covered;
    clause.act == Act::Open
        && work.later().next().is_some()
        && !words.is_empty()
        && words.iter().all(|id| framed.contains(id))
}
