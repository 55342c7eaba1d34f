//! Chooses among the controls that fit a description.

use super::{Match, Wanted, assess, is_selector, lists};
use crate::{
    language::Kind,
    view::Control,
    work::{Work, sure},
};

/// Scores closer than this do not tell two controls apart.
const TIE: f32 = 0.045;

pub enum Picked<'a> {
    One(Match<'a>),
    /// They fit equally well.
    Several(Vec<Match<'a>>),
    /// The list on this page has only so many members.
    Beyond(usize),
    Nothing,
}

/// Every control that fits about as well as the best one, in reading order.
pub fn all<'a>(work: &Work<'a>, wanted: &Wanted, among: &dyn Fn(&Control) -> bool, spread: f32) -> Vec<Match<'a>> {
    let assessed =
        work.view.controls.iter().filter(|control| among(control)).filter_map(|control| assess(work, wanted, control));
    let mut matches: Vec<Match> = assessed.collect();
    let best = matches.iter().map(|found| found.score).fold(0.0, f32::max);
    matches.retain(|found| found.score >= best - spread);
    matches
}

pub fn pick<'a>(work: &Work<'a>, wanted: &Wanted, among: &dyn Fn(&Control) -> bool) -> Picked<'a> {
    let mut tied = all(work, wanted, among, TIE);
    if tied.is_empty() {
        let selector: Vec<usize> = wanted.words.iter().copied().filter(|&id| is_selector(work.word(id))).collect();
        if !selector.is_empty() {
            return lists::select(work, wanted, &selector, among);
        }
        // "The result" needs no name if the list has only one member.
        if wanted.kind == Some(Kind::Row) && wanted.words == wanted.kinds {
            let mut members = lists::members(work, wanted, &[], among);
            return members
                .pop()
                .filter(|last| members.is_empty() && last.control.is_entry())
                .map_or(Picked::Nothing, Picked::One);
        }
        return Picked::Nothing;
    }
    if tied.len() > 1 {
        if !wanted.any && !tied.iter().all(|found| are_twins(found.control, tied[0].control)) {
            return Picked::Several(tied);
        }
        tied.sort_by_key(|found| (found.control.el.states.offscreen, !found.control.fresh));
        tied[0].confidence = tied[0].confidence.min(sure::REMAINING);
    }
    Picked::One(tied.swap_remove(0))
}

/// Two controls that nothing on the screen tells apart, or that lead to the same place.
fn are_twins(a: &Control, b: &Control) -> bool {
    let (href, label) = (&a.el.hints.href, &a.el.label);
    let same_link = !href.is_empty()
        && *href == b.el.hints.href
        && (!href.ends_with('#') && !href.starts_with("javascript:"))
        && (!href.contains('#') || *label == b.el.label && a.el.context.row == b.el.context.row);
    let alike = !label.is_empty()
        && *label == b.el.label
        && a.el.context == b.el.context
        && *href == b.el.hints.href
        && a.el.form == b.el.form;
    let holds = |outer: &Control, inner: &Control| {
        let (Some(o), Some(i)) = (outer.el.rect, inner.el.rect) else { return false };
        o.x <= i.x && o.y <= i.y && o.x + o.width >= i.x + i.width && o.y + o.height >= i.y + i.height
    };
    a.el.index == b.el.index
        || same_link
        || (alike && !a.is_toggle() && !a.is_field())
        || (*label == b.el.label && (holds(a, b) || holds(b, a)))
}
