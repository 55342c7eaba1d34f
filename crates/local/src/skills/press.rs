//! Clicks, hovers over or opens the control that a part describes.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability, text::fold};

use super::{choose, each, explore, fill, keys};
use crate::{
    goal::Part,
    ground::{self, Match, Picked, Wanted, semantic},
    language::{Act, Cue, Kind, Relation, Tag, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, plain, quoted, sure},
};

/// What came of looking for a part's control.
pub enum Sought {
    Moved(Next),
    /// It holds the reason, unless that is only that no control fits.
    Missed(Option<Next>),
}

pub fn each_part(work: &mut Work) -> Next {
    let clause = work.clause();
    let Some(part) = clause.parts.iter().find(|part| !work.open(&part.words()).is_empty()) else {
        return if work.progress.here.acted { Next::Finished } else { by_function_word(work) };
    };
    let reason = match seek(work, part) {
        Sought::Moved(next) => return next,
        Sought::Missed(reason) => reason,
    };
    let words = work.open(&part.words());
    let other_way = |work: &mut Work| {
        let choice = if clause.act == Act::Click { choose::option(work).or_else(|| keys::keypad(work)) } else { None };
        choice.or_else(|| super::way::by_name(work, part)).or_else(|| by_meaning(work, part))
    };
    reason.or_else(|| other_way(work)).or_else(|| explore::blindly(work)).unwrap_or_else(|| work.not_found(&words))
}

pub fn is_usable(act: Act, control: &Control) -> bool {
    let el = control.el;
    let is_whole_window = matches!(el.role, Role::Window | Role::Dialog);
    match act {
        Act::Hover => el.can(Ability::Hover) || el.can(Ability::Click),
        Act::RightClick => el.can(Ability::RightClick) || el.can(Ability::Click),
        // "Move it to Done" may be a command, but a link called "Done" only leads there.
        Act::Drag => el.can(Ability::Click) && matches!(el.role, Role::Button | Role::Menuitem),
        Act::Click | Act::Focus => (el.can(Ability::Click) || el.can(Ability::Type)) && !is_whole_window,
        Act::Open | Act::Find | Act::Do if choose::selects_row(control) => false,
        _ => el.can(Ability::Click) && !control.is_field() && !el.can(Ability::Select) && !is_whole_window,
    }
}

pub fn seek(work: &mut Work, part: &Part) -> Sought {
    let clause = work.clause();
    let mut wanted = Wanted::of(work, clause, part);
    let repeat = repetitions(work, part);
    if let Some((_, words)) = &repeat {
        wanted = wanted.without(words);
    }
    if wanted.kind.is_none() && matches!(clause.act, Act::Expand | Act::Collapse) {
        wanted.kind = Some(Kind::Section);
    }
    let switches =
        matches!(clause.act, Act::On | Act::Off) && clause.verb.iter().any(|&id| work.word(id).means("setting"));
    let goal = &work.goal.text;
    // A tab or a link only leads to the setting of its name. A plain button shows no state, so it turns nothing off.
    let can_switch = |control: &Control| {
        let el = control.el;
        control.is_toggle()
            || !overlap(goal, &clause.verb, &control.name).covered.is_empty()
            || clause.act == Act::On && !matches!(el.role, Role::Tab | Role::Link) && el.states.expanded.is_none()
    };
    // "Tick A-17" means the box in that row, and not its link.
    let ticks = clause.verb.iter().any(|&id| work.word(id).means("ticking")) && !part.leads_on;
    let among = |control: &Control| {
        !(ticks && control.el.role == Role::Link && control.has_row())
            && is_usable(clause.act, control)
            && (!switches || part.leads_on || can_switch(control))
    };
    if part.words().iter().any(|&id| work.word(id).has(Cue::All))
        && let Some(next) = each::step(work, part, &wanted)
    {
        return Sought::Moved(next);
    }
    match ground::pick(work, &wanted, &among) {
        Picked::One(found) => {
            let is_quoted = found.named.iter().any(|&id| work.word(id).quote.is_some());
            // When the goal says to look for it, a loose match waits until other tabs were searched for the exact name.
            let is_loose =
                if is_quoted { !found.exact } else { found.precision < 0.5 && wanted.kind == Some(Kind::Link) };
            let elsewhere = if clause.hunts && is_loose { explore::blindly(work) } else { None };
            Sought::Moved(elsewhere.unwrap_or_else(|| apply(work, part, &found, repeat.map_or(1, |(times, _)| times))))
        }
        Picked::Several(tied) => {
            // Controls with the same name differ only in their rows.
            let name = |found: &Match| quoted(&format!("{} {}", found.control.el.label, found.control.el.context.row));
            let names: Vec<String> = tied.iter().take(3).map(name).collect();
            let reason =
                format!("found {} controls that fit {} equally: {}", tied.len(), work.cite_clause(), names.join(", "));
            Sought::Missed(Some(Next::Stuck(reason)))
        }
        Picked::Beyond(count) => {
            work.progress.here.passed += count;
            let reason = Next::Stuck(format!("found too short a list for {}", work.cite_clause()));
            explore::next_page(work, sure::CUSTOMARY).map_or(Sought::Missed(Some(reason)), Sought::Moved)
        }
        Picked::Nothing => Sought::Missed(None),
    }
}

/// Carries out "run the backup" with a button that bears only the name of what is run.
pub fn start(work: &mut Work, part: &Part) -> Option<Next> {
    work.open(&work.clause().verb).first().filter(|&&id| work.word(id).means("starts"))?;
    let is_plain =
        |control: &Control| control.el.role == Role::Button && control.el.can(Ability::Click) && !control.is_command();
    let Picked::One(found) = ground::pick(work, &Wanted::bare(work, &part.words()), &is_plain) else { return None };
    (found.precision > 0.99).then(|| apply(work, part, &Match { confidence: sure::REMAINING, ..found }, 1))
}

/// Carries out "add it to my favourites" with a row's button that is named after that place alone.
pub fn by_outcome(work: &mut Work, part: &Part) -> Option<Next> {
    work.open(&work.clause().verb).first().filter(|&&id| work.word(id).means("add"))?;
    let wanted = Wanted { head: work.open(&part.linked(&[Relation::To])?.words), ..Wanted::bare(work, &part.words()) };
    let is_in_row =
        |control: &Control| control.el.role == Role::Button && control.el.can(Ability::Click) && control.has_row();
    let Picked::One(found) = ground::pick(work, &wanted, &is_in_row) else { return None };
    (found.precision > 0.99 && !found.placed.is_empty()).then(|| apply(work, part, &found, 1))
}

/// Presses a button whose name is the whole clause, such as "Complete registration", though the verb suggests typing.
pub fn namesake(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let words = work.open(&[clause.verb.clone(), clause.words()].concat());
    let says_it_all = |control: &&Control| {
        let name = overlap(&work.goal.text, &words, &control.name);
        control.el.role == Role::Button && name.precision > 0.99 && words.iter().all(|id| name.covered.contains(id))
    };
    let mut buttons = work.view.able(Ability::Click).filter(says_it_all);
    let button = buttons.next().filter(|_| buttons.next().is_none() && !work.progress.here.acted)?;
    work.spend(&words);
    Some(activate(work, button, Act::Click, sure::CUSTOMARY))
}

/// How often to press, and the words that say so: "twice" or "3 times".
pub fn repetitions(work: &Work, part: &Part) -> Option<(usize, Vec<usize>)> {
    part.words().into_iter().find_map(|id| {
        let word = work.word(id);
        let said = word.find(|tag| if let Tag::Repeat(times) = tag { Some((times as usize, vec![id])) } else { None });
        said.or_else(|| {
            Some((work.word(id.checked_sub(1).filter(|_| word.has(Cue::Times))?).number()? as usize, vec![id - 1, id]))
        })
    })
}

fn apply(work: &mut Work, part: &Part, found: &Match, times: usize) -> Next {
    let (control, act) = (found.control, work.clause().act);
    if control.el.states.submits
        && let Some(next) = fill::known(work, control.el.form)
    {
        return next;
    }
    let has_object = work.open(&part.words()).iter().any(|id| !found.named.contains(id) && !found.placed.contains(id));
    let is_named_whole = |id: &usize| found.named.contains(id) || work.word(*id).kind() == Some(Kind::Menu);
    // The menu "New" is the way to a new notebook, and "Settings" to the settings editor.
    let leads_on = (control.is_in_menu_bar() || control.fresh && control.is_popup())
        && matches!(act, Act::Do | Act::Open)
        && work.may_look_around()
        && !work.open(&part.words()).iter().all(is_named_whole);
    if (leads_on
        || act == Act::Do && control.el.states.popup && control.el.states.expanded == Some(false) && has_object)
        && !work.progress.here.tried.contains(&control.key())
        && !control.has_row()
    {
        return explore::open(work, control, found.confidence);
    }
    work.progress.here.count += 1;
    if work.progress.here.count >= times {
        work.progress.here.count = 0;
        work.spend(
            &[part.words(), rest_of_name(work, part, control), work.clause().verb.clone(), found.named.clone()]
                .concat(),
        );
    }
    if part.leads_on {
        return explore::open(work, control, found.confidence);
    }
    activate(work, control, act, found.confidence)
}

/// The next part's words, if the control's row shows that "Salt and Pepper" is one name.
fn rest_of_name(work: &Work, part: &Part, control: &Control) -> Vec<usize> {
    let next = work
        .clause()
        .parts
        .iter()
        .skip_while(|other| !std::ptr::eq(*other, part))
        .nth(1)
        .map_or(Vec::new(), Part::words);
    let (Some(&last), Some(&first)) = (part.words().last(), next.first()) else { return Vec::new() };
    let is_one = fold(&control.el.context.row).contains(&fold(work.goal.text.excerpt(&[last, first])));
    if is_one { next } else { Vec::new() }
}

/// Does to a control what the verb asks, unless it is that way already.
pub fn activate(work: &mut Work, control: &Control, act: Act, confidence: f32) -> Next {
    let el = control.el;
    work.progress.here.tried.insert(control.key());
    if act == Act::Hover {
        return work.act(aimed(Operation::Hover, control), confidence, Expect::Nothing);
    }
    if act == Act::RightClick {
        return work.act(aimed(Operation::RightClick, control), confidence, Expect::Change);
    }
    if control.is_toggle() {
        let wanted = match act {
            Act::Click if el.role != Role::Radio => !control.is_on(),
            Act::Off | Act::Clear => false,
            _ => true,
        };
        return choose::toggle(work, control, wanted, confidence);
    }
    let is_so = match act {
        Act::Expand => el.states.expanded == Some(true),
        Act::Open => el.states.expanded == Some(true) || (el.states.selected && el.role == Role::Tab),
        Act::Collapse => el.states.expanded == Some(false),
        _ => false,
    };
    if is_so && work.may_look_around() {
        return Next::Again;
    }
    let submits = el.states.submits || (work.progress.unsent.is_some() && control.means("commit"));
    if submits {
        (work.progress.unsent, work.progress.here.submitted) = (None, true);
    } else if matches!(act, Act::Set | Act::On | Act::Off | Act::Choose) && !control.means("commit") {
        work.touch(control);
    }
    let shows_nothing = control.is_field() || el.can(Ability::Select) || el.states.selected || act == Act::Focus;
    let expect = if shows_nothing {
        Expect::Nothing
    } else if submits || act == Act::Do {
        Expect::Acceptance
    } else {
        Expect::Change
    };
    work.click(control, confidence, expect)
}

/// Presses the control that the sentence model finds closest to the words.
pub fn by_meaning(work: &mut Work, part: &Part) -> Option<Next> {
    let clause = work.clause();
    let is_whole = clause.parts.len() == 1 && !work.progress.here.acted || !work.may_look_around();
    let ids: Vec<usize> =
        if is_whole && clause.act != Act::Click { clause.span.clone().collect() } else { work.open(&part.words()) };
    let among: Vec<&Control> = work.view.controls.iter().filter(|control| is_usable(clause.act, control)).collect();
    let (control, confidence) = semantic::control(work, &ids, &among)?;
    work.spend(&[ids, clause.verb.clone()].concat());
    Some(activate(work, control, clause.act, confidence))
}

/// Presses a control whose name is usually grammar, as in "click all".
fn by_function_word(work: &mut Work) -> Next {
    let clause = work.clause();
    let said: Vec<usize> =
        clause.span.clone().filter(|id| !clause.verb.contains(id) && !work.word(*id).has(Cue::The)).collect();
    let name = work.goal.text.excerpt(&said).trim_end_matches('.');
    let mut fitting = work
        .view
        .able(Ability::Click)
        .filter(|control| !name.is_empty() && control.el.label.eq_ignore_ascii_case(name));
    match (fitting.next(), fitting.next()) {
        (Some(control), None) => {
            work.spend(&said);
            activate(work, control, clause.act, sure::CUSTOMARY)
        }
        _ => work.not_found(&[]),
    }
}

pub fn go_back(work: &mut Work) -> Next {
    if work.progress.here.acted {
        return Next::Finished;
    }
    let words = work.open(&work.clause().words());
    if words.iter().any(|&id| !work.word(id).is_kind() && !work.word(id).means("previous")) {
        return each_part(work);
    }
    work.spend(&words);
    let own = work
        .view
        .able(Ability::Click)
        .find(|control| control.name.only_means("back") || control.name.only_means("previous"));
    match own {
        Some(control) if control.means("back") || !work.view.screen.can_go_back => {
            work.click(control, sure::CUSTOMARY, Expect::Change)
        }
        _ if work.view.screen.can_go_back => work.act(plain(Operation::GoBack), sure::NAMED, Expect::Change),
        _ => Next::Stuck("found no way back from this screen".into()),
    }
}
