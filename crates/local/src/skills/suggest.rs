//! Picks from the suggestions that a field offers once it has been typed into.

use jev_cu_core::{role::Role, screen::Ability, text::fold};

use crate::{
    ground::{self, Picked, Wanted},
    language::{Act, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, quoted, sure},
};

pub fn take(work: &mut Work) -> Option<Next> {
    let offer = work.progress.offer.take().filter(|offer| !offer.typed.is_empty())?;
    let (clause, field) = (work.clause(), work.view.control(offer.field)?);
    let suggests =
        field.el.role == Role::Combobox || field.el.states.popup || field.el.hints.code.contains("autocomplete");
    let is_offered = |control: &&Control| {
        let is_listed = control.el.role == Role::Option
            || control.fresh && matches!(control.el.role, Role::Item | Role::Listitem | Role::Menuitem);
        is_listed && fold(&control.el.label).contains(&offer.typed)
    };
    let mut offered: Vec<&Control> = work.view.able(Ability::Click).filter(is_offered).collect();
    offered.dedup_by_key(|control| &control.el.label);
    if offered.is_empty() && suggests && work.progress.before.waits == 0 && work.may_look_around() {
        work.progress.offer = Some(offer);
        return Some(work.wait());
    }
    let is_among = |control: &Control| offered.iter().any(|other| other.el.index == control.el.index);
    let is_left_to_next = work.later().next().is_some_and(|next| {
        matches!(next.act, Act::Click | Act::Choose | Act::Open)
            && !matches!(ground::pick(work, &Wanted::of(work, next, &next.parts[0]), &is_among), Picked::Nothing)
    });
    if offered.is_empty() || is_left_to_next {
        return None;
    }
    let told = |control: &Control| overlap(&work.goal.text, &offer.spare, &control.name).covered;
    let most = offered.iter().map(|control| told(control).len()).max()?;
    let is_exact = |control: &&Control| fold(&control.el.label) == offer.typed;
    // A search or a plain "type …" needs no suggestion, unless other words of the goal point at one.
    if most == 0
        && (field.is_search() && matches!(clause.act, Act::Search | Act::Find)
            || clause.act == Act::Type && !offered.iter().any(is_exact)
            || !suggests)
    {
        return None;
    }
    offered.retain(|control| told(control).len() == most);
    let Some(control) =
        offered.iter().copied().find(is_exact).or(offered.first().copied().filter(|_| offered.len() == 1))
    else {
        return Some(Next::Stuck(format!(
            "cannot tell which of the {} suggestions in {} is meant",
            offered.len(),
            quoted(&field.el.label)
        )));
    };
    let words = told(control);
    work.spend(&words);
    Some(work.click(control, sure::CUSTOMARY, Expect::Change))
}
