//! Boxes, switches, radio buttons and the options of lists, wherever a clause mentions them.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
    screen::Ability,
    text::fold,
};

use super::sets;
use crate::{
    goal::{Part, Phrase},
    ground::{self, semantic},
    language::{Act, Cue, Overlap, Relation, Text, likeness, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, quoted, sure},
};

/// A toggle or an option that the goal mentions.
struct Mention<'a> {
    control: &'a Control<'a>,
    /// A position in a native select.
    option: Option<usize>,
    words: Vec<usize>,
    score: f32,
    confidence: f32,
}

pub fn is_choice(control: &Control) -> bool {
    control.el.can(Ability::Click) && (control.is_toggle() || control.el.role == Role::Option)
}

/// Whether it is the box that selects a table's row. Ticking it neither opens nor changes the row's record.
pub fn selects_row(control: &Control) -> bool {
    let says_select = control.name.words.first().is_some_and(|word| word.means("ticks"));
    control.el.role == Role::Checkbox && control.has_row() && (says_select || !control.el.context.column.is_empty())
}

pub fn option(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    // Ticking a row is no way to carry out "delete" on a screen that has no such button.
    let has_verb =
        || work.view.controls.iter().any(|control| !ground::named(work, &clause.verb, control).0.covered.is_empty());
    if clause.act == Act::Do
        && !work.open(&clause.verb).is_empty()
        && !work.word(clause.verb[0]).means("composes")
        && !has_verb()
        && !ticks_off(work)
        && !lowers(work)
    {
        return None;
    }
    clause
        .parts
        .iter()
        .filter(|part| !part.leads_on)
        .find_map(|part| sets::as_a_whole(work, part).or_else(|| mentioned(work, part)))
        .or_else(|| sets::clear_the_rest(work))
        .or_else(|| sets::clear_other_options(work))
}

fn mentioned(work: &mut Work, part: &Part) -> Option<Next> {
    let act = work.clause().act;
    let is_typed = |id: &usize| {
        work.word(*id).quote.is_some()
            && matches!(act, Act::Type | Act::Search | Act::Enter)
            && work.view.controls.iter().any(Control::is_field)
    };
    let words: Vec<usize> = work.open(&part.words()).into_iter().filter(|id| !is_typed(id)).collect();
    if words.is_empty() || act == Act::Type {
        return None;
    }
    let mut mentions: Vec<Mention> = Vec::new();
    for control in &work.view.controls {
        if is_choice(control) {
            mentions.extend(weigh(work, part, &words, control, None, ground::named(work, &words, control).0));
        } else if control.el.can(Ability::Select) {
            for (at, option) in control.el.options.iter().enumerate().filter(|(_, option)| !option.disabled) {
                mentions.extend(weigh(
                    work,
                    part,
                    &words,
                    control,
                    Some(at),
                    overlap(&work.goal.text, &words, &Text::new(&option.label)),
                ));
            }
        }
    }
    mentions.sort_by(|a, b| b.score.total_cmp(&a.score));
    let unexcused: Vec<usize> = words.iter().copied().filter(|id| !work.progress.excused.contains(id)).collect();
    // A button that matches more of the words wins: "next month" means "Next month", not the option "Month".
    let is_outdone = |mention: &Mention| {
        work.view
            .able(Ability::Click)
            .filter(|control| {
                !is_choice(control) && !control.is_field() && !control.is_popup() && !control.el.states.submits
            })
            .any(|control| {
                let name = overlap(&work.goal.text, &unexcused, &control.name);
                let (theirs, ours): (Vec<usize>, Vec<usize>) =
                    name.covered.iter().partition(|id| !mention.words.contains(id));
                name.precision > 0.99
                    && !ours.is_empty()
                    && (!theirs.is_empty()
                        || control.name.words.len() > mention.control.name.words.len()
                            && mention.option.is_none()
                            && mention.confidence < 0.9)
            })
    };
    let best = mentions.first().filter(|best| !is_outdone(best))?;
    let label = |mention: &Mention| {
        mention.option.map_or(mention.control.el.label.clone(), |at| mention.control.el.options[at].label.clone())
    };
    let is_rival = |other: &&Mention| {
        best.score - other.score < 0.03
            && other.words.iter().filter(|id| best.words.contains(id)).count() == best.words.len()
            && !(other.option.is_some()
                && other.control.el.index == best.control.el.index
                && label(other) == label(best))
    };
    if let Some(rival) = mentions[1..].iter().find(is_rival) {
        let is_counted = words.iter().any(|&id| ground::is_selector(work.word(id)));
        return (!is_counted && (best.confidence > 0.9 || best.words.len() == words.len())).then(|| {
            Next::Stuck(format!(
                "cannot tell whether {} means {} or {}",
                work.cite(&best.words),
                quoted(&label(best)),
                quoted(&label(rival))
            ))
        });
    }
    let states: Vec<usize> =
        words.iter().copied().filter(|&id| !best.words.contains(&id) && is_state(work, id)).collect();
    let phrase = part.phrases.iter().find(|phrase| phrase.words.contains(&best.words[0]));
    let is_denied = states.iter().any(|&id| work.word(id).means("off") || work.word(id).means("no"))
        || phrase.is_some_and(|phrase| matches!(phrase.link, Relation::Without | Relation::Except))
        || part.words().iter().any(|&id| work.word(id).has(Cue::Not) && !best.words.contains(&id));
    let wanted = is_denied == (matches!(act, Act::Off | Act::Clear) || lowers(work));
    // Unticking a row's box only deselects the row, and does not hide it.
    if lowers(work) && (best.control.has_row() && best.control.el.role != Role::Switch || best.option.is_some()) {
        return None;
    }
    if best.option.is_some()
        && !best.control.el.states.multiple
        && work.progress.here.tried.contains(&best.control.key())
    {
        return Some(Next::Stuck(format!("can choose only one option in {}", quoted(&best.control.el.label))));
    }
    let verb = if ticks_off(work) || lowers(work) { work.clause().verb.clone() } else { Vec::new() };
    work.spend(&[best.words.clone(), states, verb].concat());
    work.progress.here.tried.insert(best.control.key());
    Some(match best.option {
        Some(at) => select(work, best.control, at, wanted, best.confidence),
        None => toggle(work, best.control, wanted, best.confidence),
    })
}

pub fn is_state(work: &Work, id: usize) -> bool {
    ["on", "off", "yes", "no"].iter().any(|state| work.word(id).means(state))
        || work.word(id).means("finish") && ticks_off(work)
}

/// Whether the verb turns a box off, as in "hide the holidays".
fn lowers(work: &Work) -> bool {
    // In a form that is being filled in, "remove the onion" unticks it. Elsewhere it would delete something.
    let is_filling = work.progress.unsent.is_some_and(|unsent| unsent.form.is_some());
    work.clause().verb.iter().any(|&id| work.word(id).means("lowers") || is_filling && work.word(id).means("omits"))
}

/// Carries out "unpin it" by releasing a pressed button called "Pin".
pub fn undo(work: &mut Work, part: &Part) -> Option<Next> {
    let verb = *work.open(&work.clause().verb).first().filter(|&&id| work.word(id).means("undoing"))?;
    let name = work.word(verb).text.strip_prefix("un")?;
    let tells =
        |id: &usize| work.word(*id).is_specific() || !work.word(*id).is_kind() && !work.word(*id).means("record");
    let words: Vec<usize> = work.open(&part.words()).into_iter().filter(tells).collect();
    let mut fitting = work.view.controls.iter().filter(|control| {
        is_choice(control) && fold(&control.el.label) == name && ground::placed(work, &words, control) == words
    });
    let control = fitting.next().filter(|_| fitting.next().is_none())?;
    work.spend(&[part.words(), vec![verb]].concat());
    Some(toggle(work, control, false, sure::CUSTOMARY))
}

/// Carries out "tick A-17" with the box of the one row that has that name.
pub fn row_box(work: &mut Work, part: &Part) -> Option<Next> {
    let clause = work.clause();
    clause.verb.iter().find(|&&id| work.word(id).means("ticking") || work.word(id).means("ticks"))?;
    let name = fold(work.goal.text.excerpt(&part.words()));
    let has_it = |line: &str| line.split('\t').nth(1).is_some_and(|cell| !name.is_empty() && fold(cell) == name);
    let mut boxes = work.view.controls.iter().filter(|it| selects_row(it) && it.el.hints.cells.lines().any(has_it));
    let control = boxes.next().filter(|_| boxes.next().is_none())?;
    work.spend(&part.words());
    Some(toggle(work, control, clause.act != Act::Off, sure::CUSTOMARY))
}

/// Whether the clause is like "mark it as done", which ticks a box.
fn ticks_off(work: &Work) -> bool {
    let clause = work.clause();
    clause.verb.iter().any(|&id| work.word(id).means("marks"))
        && clause.words().last().is_some_and(|&id| work.word(id).means("finish"))
}

/// How well the words mention a box or an option. `found` is their overlap with its label.
fn weigh<'a>(
    work: &Work<'a>,
    part: &Part,
    words: &[usize],
    control: &'a Control<'a>,
    option: Option<usize>,
    found: Overlap,
) -> Option<Mention<'a>> {
    let (goal, act) = (&work.goal.text, work.clause().act);
    let is_whole = found.precision > 0.99;
    found.covered.iter().find(|&&id| is_whole || !work.word(id).is_kind())?;
    // Once one thing is set, a word left over from the same sentence is too little to choose another by.
    let is_set = act == Act::Set && work.progress.here.acted && work.clause().parts.len() == 1;
    (is_whole || !is_set).then_some(())?;
    let rest: Vec<usize> = words.iter().copied().filter(|id| !found.covered.contains(id)).collect();
    let mut cues = ground::placed(work, &rest, control);
    if let Some(at) = option {
        cues.extend(ground::named(work, &rest, control).0.covered);
        cues.extend(overlap(goal, &rest, &Text::new(&control.el.options[at].group)).covered);
    }
    let phrase: &Phrase = part
        .phrases
        .iter()
        .find(|phrase| found.covered.iter().any(|id| phrase.words.contains(id) && work.word(*id).weight() > 0.0))?;
    let is_loose = |id: &usize| {
        !found.covered.contains(id)
            && !cues.contains(id)
            && !work.word(*id).is_kind()
            && !is_state(work, *id)
            && !work.progress.excused.contains(id)
    };
    let loose: Vec<usize> = work.open(&phrase.words).into_iter().filter(is_loose).collect();
    let picks =
        matches!(act, Act::Choose | Act::On | Act::Off | Act::Set | Act::Sort | Act::Click | Act::Clear | Act::Use);
    let adjoins = |id: &usize| {
        found.covered.iter().any(|other| other.abs_diff(*id) == 1)
            && work.word(*id).quote == work.word(found.covered[0]).quote
    };
    // A goal that says "Red Sea" does not mean the option "Red", and "2 May" does not mean the option "2".
    let is_longer_name =
        loose.iter().any(|id| adjoins(id) && (work.word(*id).is_specific() || ground::is_selector(work.word(*id))));
    let is_described = loose.iter().all(|&id| !work.word(id).is_specific() && work.view.is_scenery(id));
    let is_sound = if is_whole {
        !is_longer_name && (is_described || !picks || loose.len() <= found.covered.len())
    } else {
        is_described
            && (picks
                || phrase.link != Relation::Object
                || !std::ptr::eq(part, &work.clause().parts[0])
                || act == Act::Do && control.is_toggle() && work.progress.here.acted
                || found.precision >= 0.5 && found.covered.len() > 1)
            && found.precision >= 0.2
    };
    // If the part holds a name that this box's row lacks, another row's box is meant.
    let is_anothers = |id: &usize| {
        work.word(*id).is_specific()
            && is_loose(id)
            && picks
            && (control.has_row() || act == Act::Set && option.is_some())
            && !overlap(goal, &[*id], work.view.frame()).covered.contains(id)
    };
    let denies = option.is_none() && found.extra.iter().any(|&at| control.name.words[at].means("refusal"));
    let is_foreign = matches!(act, Act::Search) && !is_whole && control.el.form.is_none();
    let is_old_value = act == Act::Set
        && (phrase.link == Relation::From
            || phrase.link == Relation::Object
                && part.linked(&[Relation::To]).is_some_and(|to| {
                    option.is_some()
                        || !to.words.iter().any(|&id| is_state(work, id))
                            && (!found.verbatim
                                || found.covered.iter().any(|id| !to.words.contains(id))
                                    && !to.marker.iter().any(|id| found.covered.contains(id)))
                }));
    let says_where = picks
        && act != Act::Sort
        && matches!(phrase.link, Relation::In | Relation::From)
        && part
            .linked(&[Relation::Object])
            .is_some_and(|object| work.open(&object.words).iter().any(|id| option.is_none() || !cues.contains(id)));
    if !is_sound
        || rest.iter().any(is_anothers)
        || denies
        || is_foreign
        || is_old_value
        || says_where
        || selects_row(control) && !picks && !ticks_off(work)
        || phrase.link == Relation::Like
        || (act == Act::Open && !is_whole)
    {
        return None;
    }
    let label = option.map_or(&control.el.label, |at| &control.el.options[at].label);
    if !ground::fits_bound(phrase.link, &[&control.name, &Text::new(label)]) {
        return None;
    }
    let exact = goal.excerpt(&found.covered) == label.trim();
    // "From" and "to" tell two lists with the same options apart.
    let is_marked =
        phrase.marker.iter().any(|&id| control.name.words.iter().any(|word| likeness(work.word(id), word) > 0.0));
    let score = goal.weight(&found.covered) * found.closeness * (0.5 + 0.5 * found.precision)
        + 0.3 * goal.weight(&cues)
        + 0.2 * f32::from(is_marked && option.is_some())
        + 0.05 * f32::from(exact)
        + 0.1 * f32::from(control.fresh);
    let confidence = (0.72 + 0.23 * found.precision) * (0.6 + 0.4 * found.closeness);
    let kinds =
        phrase.words.iter().copied().filter(|&id| work.word(id).is_kind() && (loose.is_empty() || act == Act::Click));
    Some(Mention {
        control,
        option,
        words: found.covered.iter().copied().chain(cues).chain(kinds).collect(),
        score,
        confidence,
    })
}

pub fn toggle(work: &mut Work, control: &Control, wanted: bool, confidence: f32) -> Next {
    let el = control.el;
    // An open list closes only when one of its options is picked.
    if control.is_on() == wanted && !(el.role == Role::Option && control.fresh && wanted) && work.may_look_around() {
        return Next::Again;
    }
    if !wanted && el.role == Role::Radio {
        return Next::Stuck(format!(
            "cannot switch off the radio button {}; name the one to choose",
            quoted(&el.label)
        ));
    }
    work.touch(control);
    work.click(
        control,
        confidence,
        if el.states.checked.is_some() {
            Expect::Checked(el.index, wanted)
        } else if control.is_on() {
            Expect::Nothing
        } else {
            Expect::Change
        },
    )
}

pub fn select(work: &mut Work, control: &Control, option: usize, wanted: bool, confidence: f32) -> Next {
    if control.el.options[option].selected == wanted {
        return Next::Again;
    }
    if !wanted && !control.el.states.multiple {
        return Next::Stuck(format!("was not told what to choose in {} instead", quoted(&control.el.label)));
    }
    work.touch(control);
    work.act(Decision { option: Some(option as u32), ..aimed(Operation::Select, control) }, confidence, Expect::Nothing)
}

/// The one option of a native select that a text names.
pub fn option_named(control: &Control, text: &str) -> Option<usize> {
    let options = || control.el.options.iter().enumerate().filter(|(_, option)| !option.disabled && !text.is_empty());
    let (folded, words) = (fold(text), Text::new(text));
    options().find(|(_, option)| fold(&option.label) == folded).map(|(at, _)| at).or_else(|| {
        let holds_all = |label: &str| {
            (words.weight(&overlap(&words, &words.ids(), &Text::new(label)).covered) - words.weight(&words.ids())).abs()
                < 0.01
        };
        let mut fitting = options().filter(|(_, option)| words.weight(&words.ids()) > 0.0 && holds_all(&option.label));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(at, _)| at)
    })
}

/// Sets the box or option that the sentence model finds closest to a part.
pub fn by_meaning(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    work.meaning.as_ref()?;
    if !matches!(clause.act, Act::Choose | Act::On | Act::Off) || clause.parts.len() == 1 {
        return None;
    }
    let told =
        |part: &Part| work.open(&part.words()).into_iter().filter(|&id| !work.word(id).is_kind()).collect::<Vec<_>>();
    let parts: Vec<(&Part, Vec<usize>)> = clause
        .parts
        .iter()
        .map(|part| (part, told(part)))
        .filter(|(_, words)| !words.is_empty() && !words.iter().any(|&id| work.word(id).is_specific()))
        .collect();
    let boxes: Vec<&Control> = work
        .view
        .controls
        .iter()
        .filter(|control| is_choice(control) && !work.progress.here.tried.contains(&control.key()))
        .collect();
    let labels: Vec<String> = boxes.iter().map(|control| control.el.label.clone()).collect();
    parts.into_iter().find_map(|(part, words)| {
        let (at, confidence) = semantic::closest(work, work.goal.text.excerpt(&words), &labels)?;
        work.spend(&part.words());
        work.progress.here.tried.insert(boxes[at].key());
        Some(toggle(work, boxes[at], clause.act != Act::Off, confidence))
    })
}
