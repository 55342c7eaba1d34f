//! Looks for what is not on the screen yet, by steps that commit nothing.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
    screen::{Ability, Surface},
};

use crate::{
    language::{Act, Shape, Text, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, plain, sure},
};

/// How many steps one clause may spend on looking around.
const LOOKS: usize = 40;
/// On a page with more closed menus than this, opening each would be wandering, so only a named one is opened.
const FEW_MENUS: usize = 4;

/// Opens a menu, tab or section. A page's menu is hovered over first, since a click may follow its link.
pub fn open(work: &mut Work, control: &Control, confidence: f32) -> Next {
    let el = control.el;
    work.progress.here.tried.insert(control.key());
    let verb = overlap(&work.goal.text, &work.clause().verb, &control.name);
    if verb.precision > 0.99 {
        work.progress.excused.extend(verb.covered);
    }
    if el.states.expanded == Some(true) || el.states.selected && el.role == Role::Tab {
        return Next::Again;
    }
    if let Some(unsent) =
        work.progress.unsent.filter(|unsent| unsent.needs_saving && matches!(el.role, Role::Tab | Role::Link))
    {
        let saves =
            |button: &&Control| button.el.states.submits && button.el.form == unsent.form && button.means("commit");
        work.progress.left_unsaved.extend(work.view.controls.iter().find(saves).map(|button| button.el.index));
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

pub fn is_untried(work: &Work, control: &Control) -> bool {
    [Ability::Click, Ability::Hover, Ability::RightClick].iter().any(|&ability| control.el.can(ability))
        && !control.is_field()
        && !control.is_toggle()
        && !control.el.can(Ability::Select)
        && !work.progress.here.tried.contains(&control.key())
}

/// Whether it shows more of the same screen, as a closed menu, tab or section does.
pub fn unfolds(control: &Control) -> bool {
    let el = control.el;
    match el.states.expanded {
        Some(expanded) => !expanded,
        None => el.states.popup || el.role == Role::Menu || el.role == Role::Tab && !el.states.selected,
    }
}

/// Looks where the goal does not point. Any write that such a look sets off is held.
pub fn blindly(work: &mut Work) -> Option<Next> {
    Some(match look(work)? {
        Next::Act(decision) => Next::Act(Box::new(Decision { looks_only: true, ..*decision })),
        other => other,
    })
}

/// Whether opening it may do more than show something, as with a link to another page or "Set new password".
fn does_more(control: &Control) -> bool {
    let (href, words) = (&control.el.hints.href, &control.name.words);
    let is_order = words.len() > 1
        && words[0].shape == Shape::Letters
        && matches!(words[0].verb(), Some(Act::Do | Act::Submit | Act::Set));
    is_order || control.el.role == Role::Link && href.starts_with("http") && !href.contains('#')
}

/// A menu that belongs to one record of a list.
fn is_row_menu(work: &Work, control: &Control) -> bool {
    let is_twin = |other: &Control| other.has_row() && other.el.label == control.el.label;
    let is_menu = control.means("action") || control.means("more");
    control.is_popup() && control.has_row() && control.el.role != Role::Combobox
        || is_menu && work.view.controls.iter().any(is_twin)
}

/// Looks into whatever is closed, then further down and on further pages.
fn look(work: &mut Work) -> Option<Next> {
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
    let words: Vec<usize> = work.clause().span.clone().collect();
    let is_named = |entry: &Text| !overlap(&work.goal.text, &words, entry).covered.is_empty();
    let is_only_one = |menu: &Control| work.view.controls.iter().filter(|it| it.el.label == menu.el.label).count() == 1;
    let closed: Vec<&Control> = work
        .view
        .controls
        .iter()
        .filter(|control| {
            let is_empty = control.is_popup() && control.el.role != Role::Combobox && control.lacks_entry(is_named);
            // A menu called "Select" ticks rows, and hides none.
            let only_selects = work.clause().act == Act::Open && control.is_popup() && control.name.only_means("ticks");
            is_untried(work, control)
                && unfolds(control)
                && !does_more(control)
                && !only_selects
                && (!is_row_menu(work, control) || is_only_one(control) && control.entries().iter().any(is_named))
                && !is_empty
        })
        .collect();
    let holds_options = matches!(work.clause().act, Act::Choose | Act::Set | Act::Sort | Act::Search | Act::Find);
    let is_menu =
        |control: &Control| control.el.role == Role::Menu || control.is_popup() && control.el.role != Role::Menuitem;
    let has_many_menus = work.view.screen.surface == Surface::Page
        && work.view.controls.iter().filter(|control| is_menu(control) && !control.has_row()).count() > FEW_MENUS;
    let has_menu_bar = work.view.has_menu_bar();
    let changes_a_setting = matches!(work.clause().act, Act::Set | Act::On | Act::Off)
        || words.iter().any(|&id| work.word(id).means("preference"));
    let changes_the_view =
        work.clause().verb.iter().any(|&id| work.word(id).means("listing") || work.word(id).means("lowers"));
    let rank = |control: &&Control| match control.el.role {
        _ if control.entries().iter().any(is_named) => Some(-1),
        _ if control.is_in_menu_bar() && control.means("settings") && changes_a_setting => Some(0),
        _ if control.is_in_menu_bar() && control.name.only_means("open") && changes_the_view => Some(0),
        // An application with a menu bar keeps its commands there, and its tabs are side panels.
        Role::Tab if has_menu_bar => Some(5),
        _ if is_menu(control) && has_many_menus && !control.fresh => None,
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
    if let Some(page) = sister_page(work) {
        return Some(open(work, page, confidence));
    }
    if let Some(scroller) = scroller {
        return Some(work.act(aimed(Operation::ScrollDown, scroller), confidence, Expect::Nothing));
    }
    // A further page has the same headings as this one.
    (work.clause().act != Act::Sort).then(|| next_page(work, confidence)).flatten().or_else(|| {
        let screen = work.view.screen;
        (screen.scroll.down && screen.dialog.is_none() && work.progress.here.looks <= 8)
            .then(|| work.act(plain(Operation::ScrollDown), confidence, Expect::Nothing))
    })
}

/// A further page of the settings. Its link stands beside the one that is marked as current.
fn sister_page<'a>(work: &mut Work<'a>) -> Option<&'a Control<'a>> {
    let (clause, view) = (work.clause(), work.view);
    let is_link = |control: &&Control| control.el.role == Role::Link && !control.has_row();
    let current =
        view.controls.iter().filter(is_link).find(|link| {
            link.el.states.selected && (link.area().means("settings") || view.frame().means("settings"))
        })?;
    if !matches!(clause.act, Act::Set | Act::On | Act::Off)
        || work.progress.unsent.is_some_and(|unsent| unsent.form.is_some())
    {
        return None;
    }
    work.progress.here.tried.insert(current.key());
    let at = view.controls.iter().position(|control| std::ptr::eq(control, current))?;
    let is_sister = |link: &&Control| is_link(link) && link.el.context.section == current.el.context.section;
    let before = view.controls[..at].iter().rev().take_while(is_sister);
    let sisters = view.controls[at..].iter().take_while(is_sister).chain(before);
    let untried = sisters.filter(|link| is_untried(work, link) && !link.is_command() && !link.means("back"));
    untried.min_by_key(|link| overlap(&work.goal.text, &clause.words(), &link.name).covered.is_empty())
}

/// Looks through a desktop app's menus, where most of its commands are.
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
    // The last page may still show Next, so each screen is turned only once.
    work.progress.here.tried.insert(work.view.print()).then(|| work.click(pager, confidence, Expect::Nothing))
}
