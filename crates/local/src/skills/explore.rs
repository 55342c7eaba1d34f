//! Looks for what is not on the screen yet, by steps that commit nothing.

use jev_cu_core::{
    decision::Operation,
    role::Role,
    screen::{Ability, Surface},
};

use crate::{
    goal::Part,
    language::{Act, Link, Shape, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, plain, sure},
};

/// How many steps one clause may spend on looking around.
const LOOKS: usize = 40;

/// Opens a menu, tab or section. A page's menu is hovered over first, since a click may follow its link.
pub fn open(work: &mut Work, control: &Control, confidence: f32) -> Next {
    let el = control.el;
    work.progress.here.tried.insert(control.key());
    if el.states.expanded == Some(true) || el.states.selected && el.role == Role::Tab {
        return Next::Again;
    }
    let unfolds = el.can(Ability::Hover)
        && work.view.screen.surface == Surface::Page
        && (el.role == Role::Menuitem
            || !el.can(Ability::Click)
            || el.states.popup && el.role == Role::Link
            || matches!(el.role, Role::Listitem));
    if unfolds {
        return work.act(aimed(Operation::Hover, control), confidence, Expect::Opening(el.index));
    }
    work.click(control, confidence, Expect::Nothing)
}

fn is_untried(work: &Work, control: &Control) -> bool {
    (control.el.can(Ability::Click) || control.el.can(Ability::Hover))
        && !control.is_field()
        && !control.is_toggle()
        && !control.el.can(Ability::Select)
        && !work.progress.here.tried.contains(&control.key())
}

/// It shows more of the same screen.
fn unfolds(control: &Control) -> bool {
    let el = control.el;
    match el.states.expanded {
        Some(expanded) => !expanded,
        None => el.states.popup || el.role == Role::Menu || el.role == Role::Tab && !el.states.selected,
    }
}

/// A step that the goal's own words point to: a tab or menu that it names, or the row that it is about.
pub fn by_name(work: &mut Work, part: &Part) -> Option<Next> {
    let words: Vec<usize> = work
        .open(&part.words())
        .into_iter()
        .filter(|id| {
            !work.word(*id).is_kind() && (!work.progress.excused.contains(id) || !work.word(*id).is_specific())
        })
        .collect();
    let (control, covered, confidence) = container(work, part, &words).or_else(|| row(work, part, &words))?;
    work.progress.excused.extend(&covered);
    // "Open Billing in Settings" is not carried out by reaching Settings, but "open Billing settings" may be.
    if work.clause().act == Act::Open
        && work.open(&part.words()).iter().all(|id| work.progress.excused.contains(id) || work.word(*id).is_kind())
    {
        work.spend(&covered);
    }
    Some(open(work, control, confidence))
}

type Way<'a> = (&'a Control<'a>, Vec<usize>, f32);

fn container<'a>(work: &Work<'a>, part: &Part, words: &[usize]) -> Option<Way<'a>> {
    let is_value = |id: &usize| {
        work.word(*id).quote.is_some() && !matches!(work.clause().act, Act::Click | Act::Open | Act::Choose)
    };
    let is_outcome = |id: &usize| {
        work.clause().act == Act::Do
            && (part.linked(&[Link::To, Link::As]).is_some_and(|phrase| phrase.words.contains(id))
                || work.clause().verb.iter().any(|&verb| work.word(verb).means("add")) && work.word(*id).means("cart"))
    };
    let words: Vec<usize> = words.iter().copied().filter(|id| !is_value(id) && !is_outcome(id)).collect();
    let ways = work.view.controls.iter().filter(|control| is_untried(work, control)).filter_map(|control| {
        let name = overlap(&work.goal.text, &words, &control.name);
        let says_where = part.phrases.iter().any(|phrase| {
            matches!(phrase.link, Link::In | Link::From) && name.covered.iter().any(|id| phrase.words.contains(id))
        });
        let has_verb = control.name.words.iter().any(|word| matches!(word.verb(), Some(Act::Do | Act::Submit)));
        let leads_there = matches!(control.el.role, Role::Link | Role::Treeitem | Role::Menuitem)
            && !has_verb
            && !control.el.states.selected
            && name.precision > 0.99
            && !control.has_row();
        let is_way = !name.covered.is_empty()
            && (unfolds(control) && name.precision >= 0.5 && !control.has_row()
                || leads_there
                    && (says_where
                        || work.progress.unsent.is_none()
                            && work.may_look_around()
                            && control.el.role == Role::Link
                            && work.progress.here.looks == 0
                            && !work.progress.here.typed
                            && !matches!(work.clause().act, Act::Click | Act::Search)));
        let confidence = if unfolds(control) || says_where { sure::CUSTOMARY } else { sure::PLAUSIBLE };
        is_way.then(|| {
            (
                work.goal.text.weight(&name.covered) * name.precision
                    + f32::from(unfolds(control))
                    + 2.0 * f32::from(says_where),
                (control, name.covered, confidence),
            )
        })
    });
    ways.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, way)| way)
}

/// The one row that holds the goal's names: its edit button, its menu, or the row itself.
fn row<'a>(work: &Work<'a>, part: &Part, words: &[usize]) -> Option<Way<'a>> {
    let act = work.clause().act;
    let composes = work.clause().verb.iter().any(|&id| work.word(id).means("composes") && !work.word(id).means("edit"));
    let is_value = |id: &usize| {
        part.phrases.iter().any(|phrase| {
            phrase.words.contains(id)
                && ((matches!(phrase.link, Link::To | Link::With | Link::As) && act != Act::Open
                    || phrase.link == Link::Named && composes)
                    || phrase.link == Link::Object && matches!(act, Act::Type | Act::Enter))
        })
    };
    let is_target = |id: &usize| {
        act == Act::Click
            && part.phrases.len() > 1
            && part.linked(&[Link::Object]).is_some_and(|object| object.words.contains(id))
    };
    let about: Vec<usize> = words.iter().copied().filter(|id| !is_value(id) && !is_target(id)).collect();
    let mut names: Vec<usize> = about.iter().copied().filter(|&id| work.word(id).is_specific()).collect();
    if names.is_empty() && act == Act::Do {
        names = about.iter().copied().filter(|&id| !work.view.is_scenery(id)).collect();
    }
    if names.is_empty() || matches!(act, Act::Search | Act::Find | Act::Open) && part.phrases.len() == 1 {
        return None;
    }
    let holds = |control: &Control| {
        let found = [
            overlap(&work.goal.text, &about, &control.name).covered,
            overlap(&work.goal.text, &about, control.row()).covered,
        ]
        .concat();
        names.iter().all(|id| found.contains(id)).then_some(found)
    };
    let in_row: Vec<(&Control, Vec<usize>)> = work
        .view
        .controls
        .iter()
        .filter(|control| is_untried(work, control))
        .filter_map(|control| Some((control, holds(control)?)))
        .collect();
    let is_itself = |control: &Control| {
        let is_named = !overlap(&work.goal.text, &names, &control.name).covered.is_empty();
        let acts = control.name.words.first().is_some_and(|word| {
            matches!(word.verb(), Some(Act::Do | Act::Submit)) && !control.name.words[0].means("open")
        });
        (is_named && !acts && control.el.role != Role::Button || control.name.only_means("open")) && act != Act::Click
    };
    let ways: [&dyn Fn(&Control) -> bool; 3] = [
        &|control| {
            control.means("edit")
                && matches!(act, Act::Set | Act::Type | Act::Enter | Act::Fill | Act::Choose | Act::On | Act::Off)
        },
        &|control| control.means("more") && control.name.words.len() <= 4 + names.len() || unfolds(control),
        &is_itself,
    ];
    ways.iter().find_map(|is_way| {
        let fitting: Vec<_> = in_row.iter().filter(|(control, _)| is_way(control)).collect();
        let [(control, covered)] = fitting.as_slice() else { return None };
        Some((*control, covered.clone(), sure::REMAINING))
    })
}

/// Looks into whatever is closed, then further down and on further pages.
pub fn blindly(work: &mut Work) -> Option<Next> {
    if !work.may_look_around() || work.progress.here.looks >= LOOKS || work.progress.here.submitted {
        return None;
    }
    work.progress.here.looks += 1;
    let confidence = if work.clause().hunts
        || work.progress.here.tried.iter().next().is_some() && !work.progress.excused.is_empty()
    {
        sure::REMAINING
    } else {
        sure::PLAUSIBLE
    };
    let seen = work.view.controls.iter().filter(|control| {
        control.el.states.expanded == Some(true) || control.el.role == Role::Tab && control.el.states.selected
    });
    work.progress.here.tried.extend(seen.map(Control::key));
    let closed: Vec<&Control> = work
        .view
        .controls
        .iter()
        .filter(|control| {
            is_untried(work, control)
                && unfolds(control)
                && !(control.is_popup() && control.has_row() && control.el.role != Role::Combobox)
        })
        .collect();
    let holds_options = matches!(work.clause().act, Act::Choose | Act::Set | Act::Sort);
    let rank = |control: &&Control| match control.el.role {
        _ if control.is_popup() && control.el.role == Role::Combobox => holds_options.then_some(3),
        _ if control.is_popup() || control.el.role == Role::Menu => {
            (!matches!(work.clause().act, Act::Type | Act::Enter | Act::Fill)).then_some(if control.fresh {
                0
            } else {
                4
            })
        }
        Role::Tab if control.el.states.expanded.is_none() => Some(2),
        _ => Some(i32::from(!control.fresh)),
    };
    let scroller = work.view.able(Ability::Scroll).find(|control| control.el.scroll.down && !control.is_field());
    if let Some(control) = closed
        .into_iter()
        .filter(|control| rank(control).is_some())
        .min_by_key(rank)
        .filter(|control| scroller.is_none() || !control.is_popup())
    {
        return Some(open(work, control, confidence));
    }
    if let Some(scroller) = scroller {
        return Some(work.act(aimed(Operation::ScrollDown, scroller), confidence, Expect::Nothing));
    }
    next_page(work, confidence).or_else(|| {
        let screen = work.view.screen;
        (screen.scroll.down && screen.dialog.is_none() && work.progress.here.looks <= 8)
            .then(|| work.act(plain(Operation::ScrollDown), confidence, Expect::Nothing))
    })
}

/// An app keeps its commands in its menus.
pub fn menus(work: &mut Work) -> Option<Next> {
    (work.view.screen.surface == Surface::App).then(|| blindly(work))?
}

pub fn next_page(work: &mut Work, confidence: f32) -> Option<Next> {
    let is_pager = |control: &&Control| {
        !control.el.states.submits
            && !control.is_field()
            && !control.is_toggle()
            && (control.el.role == Role::Link
                || work.progress.unsent.is_none()
                    && !work.view.controls.iter().any(|field| {
                        field.is_field()
                            && !field.is_search()
                            && field.el.form.is_some()
                            && field.el.form == control.el.form
                    }))
    };
    let pagers = || work.view.able(Ability::Click).filter(is_pager);
    let figure = |control: &Control| {
        control
            .name
            .words
            .last()
            .filter(|word| word.shape == Shape::Number && control.name.words.len() <= 2)
            .and_then(|word| word.number())
    };
    let current = work.view.controls.iter().filter(|control| control.el.states.selected).find_map(figure);
    let is_next = |control: &&Control| {
        control.name.only_means("next")
            || control.name.is_empty() && control.means("next")
            || control.name.only_means("loadmore")
    };
    let pager = pagers()
        .find(is_next)
        .or_else(|| pagers().find(|control| current.is_some() && figure(control) == current.map(|page| page + 1.0)))?;
    // The last page may keep its button.
    work.progress.here.tried.insert(work.view.print()).then(|| work.click(pager, confidence, Expect::Nothing))
}
