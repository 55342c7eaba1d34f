//! Drags one thing onto another, or to a place in its list.

use jev_cu_core::{
    decision::{Decision, Operation},
    screen::{Ability, Rect},
};

use super::form;
use crate::{
    goal::Part,
    ground::{self, Picked, Wanted},
    language::{Kind, Relation, Word},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, sure},
};

pub fn step(work: &mut Work) -> Next {
    let clause = work.clause();
    let Some(part) = clause.parts.iter().find(|part| !work.open(&part.words()).is_empty()) else {
        return if work.progress.here.acted { Next::Finished } else { work.not_found(&[]) };
    };
    let is_way = |id: &usize| {
        ["up", "down", "left", "right"].iter().any(|way| work.word(*id).means(way)) && !work.word(*id).is_specific()
    };
    let object: Vec<usize> = part
        .linked(&[Relation::Object])
        .map_or(Vec::new(), |phrase| phrase.words.iter().copied().take_while(|id| !is_way(id)).collect());
    // A card's name may hold a preposition, so the longest name that the goal repeats comes first.
    let repeated = work
        .view
        .able(Ability::Drag)
        .map(|control| (control, ground::named(work, &object, control).0))
        .filter(|(_, name)| name.verbatim)
        .max_by_key(|(_, name)| name.covered.len());
    let named = repeated.map_or(object.clone(), |(_, name)| [name.covered, object.clone()].concat());
    let Picked::One(source) = ground::pick(work, &Wanted { kind: None, ..Wanted::bare(work, &object) }, &|control| {
        control.el.can(Ability::Drag)
    }) else {
        return if work.view.controls.iter().any(Control::is_slider) {
            form::step(work)
        } else {
            super::press::each_part(work)
        };
    };
    // In "move A and B to C", the place for A stands in a later part.
    let ends = |part: &Part| {
        part.phrases.iter().any(|phrase| phrase.link != Relation::Object) || part.words().iter().any(is_way)
    };
    let tail =
        clause.parts.iter().skip_while(|other| !std::ptr::eq(*other, part)).find(|part| ends(part)).unwrap_or(part);
    let is_place = |link: Relation| link != Relation::From && (link != Relation::Object || std::ptr::eq(tail, part));
    let place: Vec<usize> = tail
        .phrases
        .iter()
        .filter(|phrase| is_place(phrase.link))
        .flat_map(|phrase| phrase.words.clone())
        .filter(|id| !named.contains(id))
        .collect();
    let others = |control: &Control| control.el.index != source.control.el.index;
    let onto = |ability| match ground::pick(work, &Wanted { kind: None, ..Wanted::bare(work, &place) }, &|control| {
        control.el.can(ability) && others(control)
    }) {
        Picked::One(found) => Some(found.control),
        _ => None,
    };
    let drop = if tail.linked(&[Relation::Before, Relation::After]).is_some() {
        onto(Ability::Drag)
            .and_then(|anchor| beside(work, source.control, anchor, tail.linked(&[Relation::After]).is_some()))
    } else {
        by_position(work, source.control, &place).or_else(|| onto(Ability::Drop)).or_else(|| onto(Ability::Drag))
    };
    let Some(drop) = drop else { return work.not_found(&place) };
    work.spend(&part.words());
    if drop.el.index == source.control.el.index {
        return Next::Again;
    }
    work.act(
        Decision { drop: Some(drop.el.index), ..aimed(Operation::Drag, source.control) },
        source.confidence.min(sure::CUSTOMARY),
        Expect::Change,
    )
}

/// The things that can be dragged in the same list, and the place of `source` among them.
fn list<'a>(work: &Work<'a>, source: &Control) -> Option<(Vec<&'a Control<'a>>, usize)> {
    let is_sibling = |control: &&Control| {
        control.el.role == source.el.role && control.el.context.section == source.el.context.section
    };
    let list: Vec<&Control> = work.view.able(Ability::Drag).filter(is_sibling).collect();
    let from = list.iter().position(|control| control.el.index == source.el.index)?;
    Some((list, from))
}

fn beside<'a>(work: &Work<'a>, source: &Control, anchor: &Control, after: bool) -> Option<&'a Control<'a>> {
    let (list, from) = list(work, source)?;
    let at = list.iter().position(|control| control.el.index == anchor.el.index)?;
    list.get(at + usize::from(after) - usize::from(from < at)).copied()
}

/// The item to drop on, for a place such as "to the top", "down by two" or "to the third place".
fn by_position<'a>(work: &Work<'a>, source: &Control, place: &[usize]) -> Option<&'a Control<'a>> {
    let (list, from) = list(work, source)?;
    let words = || place.iter().map(|&id| work.word(id)).filter(|word| !word.proper && word.quote.is_none());
    let says = |concept: &str| words().any(|word| word.means(concept));
    let ways = ["up", "down", "left", "right", "top", "bottom"];
    let is_understood = |word: &Word| {
        let is_place = word.number().is_some() || word.ordinal().is_some() || ways.iter().any(|way| word.means(way));
        is_place || word.is_kind() || word.weight() == 0.0 || word.is_slight()
    };
    // In a grid, a step down is more than one place in reading order.
    let lines_up = |axis: fn(Rect) -> (i32, i32)| {
        let spans = || list.iter().filter_map(|control| control.el.rect).map(axis);
        spans().map(|span| span.0).max() <= spans().map(|span| span.1).min()
    };
    let (is_column, is_line) = (lines_up(|it| (it.x, it.x + it.width)), lines_up(|it| (it.y, it.y + it.height)));
    let fits_layout =
        if says("left") || says("right") { is_line } else { is_column || !ways.iter().any(|way| says(way)) };
    let is_scenery = |id: usize| work.view.is_scenery(id) && !work.word(id).is_specific();
    if !fits_layout || !place.iter().all(|&id| is_understood(work.word(id)) || is_scenery(id)) {
        return None;
    }
    let count = words().find_map(|word| word.number()).map(|count| count as usize);
    let to = match words().find_map(|word| word.ordinal()) {
        _ if words().any(|word| word.kind() == Some(Kind::Section)) => return None,
        _ if says("up") || says("left") => from.checked_sub(count.unwrap_or(1))?,
        _ if says("down") || says("right") => from.checked_add(count.unwrap_or(1))?,
        _ if says("top") => 0,
        _ if says("bottom") => list.len() - 1,
        Some(place @ 1..) => place as usize - 1,
        Some(place) => list.len().checked_sub(place.unsigned_abs() as usize)?,
        None => count.filter(|_| words().any(|word| word.is_kind()))?.checked_sub(1)?,
    };
    list.get(to).copied()
}
