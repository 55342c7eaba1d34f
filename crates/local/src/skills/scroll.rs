//! Scrolls the page or a region: once, to its end, or until something shows.

use jev_cu_core::{
    decision::{Decision, Operation},
    screen::Ability,
};

use crate::{
    ground::{self, Picked, Wanted},
    language::{Relation, overlap},
    progress::Expect,
    work::{Next, Work, plain, sure},
};

pub fn step(work: &mut Work) -> Next {
    let clause = work.clause();
    let says = |concept: &str| clause.words().iter().any(|&id| work.word(id).means(concept));
    let is_way = |id: &usize| ["up", "down", "top", "bottom"].iter().any(|way| work.word(*id).means(way));
    let told = |links: &[Relation]| -> Vec<usize> {
        clause
            .phrases()
            .filter(|phrase| links.contains(&phrase.link))
            .flat_map(|phrase| work.open(&phrase.words))
            .filter(|id| !is_way(id))
            .collect()
    };
    let region = Some(told(&[Relation::Object, Relation::In]))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| told(&[Relation::Of]));
    let sought: Vec<usize> = told(&[Relation::To]).into_iter().filter(|&id| !work.word(id).is_kind()).collect();
    let (screen, regions) = (work.view.screen, work.view.able(Ability::Scroll).collect::<Vec<_>>());
    let page_scrolls = screen.scroll.up || screen.scroll.down;
    let names_one = region.iter().any(|&id| !work.word(id).is_kind());
    let scroller = match ground::pick(work, &Wanted::bare(work, &region), &|control| control.el.can(Ability::Scroll)) {
        Picked::One(found) => Some(found.control),
        _ if regions.len() == 1 && (!page_scrolls || names_one) => Some(regions[0]),
        _ if names_one && (!regions.is_empty() || region.iter().any(|&id| work.word(id).is_specific())) => {
            return work.not_found(&region);
        }
        _ => None,
    };
    let (scroll, upward) = (scroller.map_or(screen.scroll, |control| control.el.scroll), says("up") || says("top"));
    let has_room = if upward { scroll.up } else { scroll.down };
    let is_reached = if !sought.is_empty() {
        work.view.read().iter().any(|line| overlap(&work.goal.text, &sought, line).covered.len() >= sought.len())
    } else {
        !has_room || work.progress.here.acted && !says("top") && !says("bottom")
    };
    if is_reached {
        return Next::Finished;
    }
    if !has_room {
        return work.not_found(&sought);
    }
    work.spend(&[]);
    let operation = if upward { Operation::ScrollUp } else { Operation::ScrollDown };
    work.act(
        Decision { target: scroller.map(|control| control.el.index), ..plain(operation) },
        sure::NAMED,
        Expect::Nothing,
    )
}
