//! "The second result" and "the cheapest flight": a member of a list, by its place or by a measure.

use std::collections::BTreeMap;

use jev_cu_core::role::Role;

use super::{Match, Picked, Wanted, all, measure::extreme, placed};
use crate::{
    language::{Act, Kind, Measure, Relation, Shape, Tag, Word, overlap},
    view::Control,
    work::{Work, sure},
};

/// Whether the word picks a member of a list, as "second" and "cheapest" do.
pub fn is_selector(word: &Word) -> bool {
    word.quote.is_none() && word.tags.iter().any(|tag| matches!(tag, Tag::Ordinal(_) | Tag::Most(_) | Tag::Least(_)))
}

/// The member of a list that the words of `selector` pick.
pub fn select<'a>(
    work: &Work<'a>,
    wanted: &Wanted,
    selector: &[usize],
    among: &dyn Fn(&Control) -> bool,
) -> Picked<'a> {
    let word = work.word(selector[0]);
    if selector.len() > word.unit.len() {
        return Picked::Nothing;
    }
    // The words after it say what the list is of, or what is measured. The screen need not use them.
    let is_noun = |id: &usize| {
        wanted.words.contains(id)
            && !work.word(*id).is_specific()
            && (!work.word(*id).is_kind() || word.ordinal().is_none())
    };
    let after = (word.unit.end..work.goal.text.words.len())
        .skip_while(|&id| work.word(id).shape == Shape::Cjk && work.word(id).weight() == 0.0);
    let mut nouns: Vec<usize> = after.take_while(is_noun).collect();
    if word.ordinal().is_none() && word.shape == Shape::Cjk {
        // Japanese and Chinese name the measure before the superlative.
        nouns.extend((0..word.unit.start).rev().take_while(is_noun));
    } else if word.ordinal().is_none() && nouns.len() < 2 {
        // In "the plan with the lowest price", the noun for the list stands in the phrase before.
        nouns.extend(
            wanted
                .phrases
                .first()
                .filter(|phrase| !phrase.contains(&selector[0]))
                .and_then(|phrase| phrase.last().copied())
                .filter(is_noun),
        );
    }
    let narrow = wanted.without(selector);
    // Only the last noun may be missing from the screen. The "unread" of "the first unread message" may not.
    let names_the_measure =
        word.tags.iter().any(|tag| matches!(tag, Tag::Most(Measure::Number) | Tag::Least(Measure::Number)));
    let is_last = |id: usize| nouns.last() == Some(&id) && !wanted.kinds.contains(&(id + 1));
    let may_be_missing = |id: &usize| {
        names_the_measure
            || is_last(*id)
            || work.word(*id).shape == Shape::Cjk
            || work.view.is_scenery(*id)
            || *id < selector[0]
    };
    let lone: Vec<usize> = nouns.iter().copied().filter(may_be_missing).collect();
    let broad = narrow.without(&lone);
    let says_more = |wanted: &Wanted| {
        wanted.words.iter().any(|&id| !work.word(id).is_kind()) || wanted.kind.is_some_and(|kind| kind != Kind::Row)
    };
    // For "the first article in Science", links called "Science" or "Articles" lead to the list and are not in it.
    let is_place = |found: &Match| {
        let mut places = work.clause().phrases().filter(|phrase| matches!(phrase.link, Relation::In | Relation::From));
        let name = &found.control.name;
        let is_plural = found.control.el.role == Role::Link
            && nouns.last().zip(name.words.last()).is_some_and(|(&id, word)| {
                word.stem == work.word(id).stem && word.text.len() > work.word(id).text.len()
            });
        let is_named = !found.named.is_empty() && found.precision > 0.99;
        !found.control.has_row()
            && (is_plural || is_named && places.any(|place| found.named.iter().all(|id| place.words.contains(id))))
    };
    let described = |wanted: &Wanted| {
        let found = if says_more(wanted) { all(work, wanted, among, 0.2) } else { Vec::new() };
        found.into_iter().filter(|found| !is_place(found)).collect::<Vec<_>>()
    };
    let mut pool = described(&narrow);
    if pool.len() < 2 {
        pool = Some(described(&broad))
            .filter(|pool| !pool.is_empty())
            .unwrap_or_else(|| members(work, &broad, &nouns, among));
        pool.retain(|found| !is_place(found));
    }
    if let Some(kind) = wanted.kind.filter(|&kind| pool.iter().any(|found| found.control.suits(kind) == 1.0)) {
        let kind = if kind == Kind::Line { Kind::Field } else { kind };
        pool.retain(|found| found.control.suits(kind) == 1.0);
    }
    if pool.is_empty() {
        return Picked::Nothing;
    }
    let has_more_pages = work.view.controls.iter().any(|control| {
        control.name.only_means("next") && !control.el.abilities.is_empty() && !control.el.states.submits
    });
    let place = match word.ordinal() {
        Some(place @ 1..) => (place as usize - 1).checked_sub(work.progress.here.passed),
        _ if has_more_pages => None,
        Some(place) => pool.len().checked_sub(place.unsigned_abs() as usize),
        None => extreme(work, word, &nouns, &pool),
    };
    match place {
        Some(place) if place < pool.len() => {
            let found = pool.swap_remove(place);
            Picked::One(Match { confidence: found.confidence.clamp(sure::REMAINING, sure::CUSTOMARY), ..found })
        }
        Some(_) => Picked::Beyond(pool.len()),
        None => Picked::Nothing,
    }
}

/// The leading control of each member of the screen's main list.
pub fn members<'a>(
    work: &Work<'a>,
    wanted: &Wanted,
    nouns: &[usize],
    among: &dyn Fn(&Control) -> bool,
) -> Vec<Match<'a>> {
    let goal = &work.goal.text;
    let mut groups: BTreeMap<(u8, bool, &str), Vec<&Control>> = BTreeMap::new();
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    work.view.controls.iter().for_each(|control| *uses.entry(&control.el.label).or_default() += 1);
    for control in
        work.view.controls.iter().filter(|control| among(control) && !control.name.is_empty() && !control.is_field())
    {
        let el = control.el;
        let is_beside_the_point = match work.clause().act {
            Act::On | Act::Off => !control.is_toggle(),
            Act::Open => control.is_toggle(),
            _ => false,
        };
        if is_beside_the_point {
            continue;
        }
        let is_row = control.has_row() || matches!(el.role, Role::Row | Role::Listitem | Role::Option | Role::Radio);
        if matches!(el.role, Role::Columnheader | Role::Tab)
            || el.states.submits
            || control.name.words.iter().all(Word::is_mark)
        {
            continue;
        }
        let is_in_every_row = is_row
            && uses[el.label.as_str()] > 1
            && control.name.words.iter().any(|word| word.verb().is_some() || word.means("more"));
        let family = if is_in_every_row {
            &el.label
        } else if is_row {
            ""
        } else {
            &el.context.section
        };
        let group = groups.entry((el.role as u8, is_row, family)).or_default();
        let shares_row = group
            .last()
            .is_some_and(|last| last.el.context.row.contains(&el.label) && el.context.row.contains(&last.el.label));
        if !shares_row {
            group.push(control);
        }
    }
    let words = [nouns, &wanted.words].concat();
    let worth = |is_row: bool, group: &[&Control]| {
        let titled = !overlap(goal, &words, group[0].area()).covered.is_empty();
        let repeated = group.len() > 1 && group[0].el.label == group[1].el.label;
        let acts = repeated
            && !(group[0].name.only_means("open")
                || group[0].name.words.iter().any(|word| word.verb() == Some(work.clause().act)));
        let numbered =
            group.iter().all(|control| control.name.words.len() == 1 && control.name.words[0].shape == Shape::Number);
        let is_paging = numbered && !wanted.words.iter().any(|&id| work.word(id).kind() == Some(Kind::Thing));
        // With no results on the screen, "the first result" is not the site's first link.
        let is_short_link =
            |control: &&Control| control.el.role == Role::Link && control.name.weight(&control.name.ids()) <= 2.0;
        let is_navigation = wanted.is_record
            && !is_row
            && !titled
            && group.iter().all(is_short_link)
            && group.iter().any(|control| !control.fresh || control.el.states.selected);
        4 * i32::from(is_row)
            + 3 * i32::from(titled)
            + 3 * i32::from(group.iter().all(|control| control.fresh))
            + i32::from(group.len() > 2)
            - i32::from(repeated)
            - 20 * i32::from(acts || is_paging || is_navigation)
    };
    let mut ranked: Vec<(i32, Vec<&Control>)> =
        groups.into_iter().map(|((_, is_row, _), group)| (worth(is_row, &group), group)).collect();
    ranked.sort_by_key(|(worth, _)| -worth);
    let runner_up = ranked.get(1).map_or(-1, |(worth, _)| *worth);
    let Some((_, group)) = ranked
        .into_iter()
        .next()
        .filter(|(worth, _)| *worth > runner_up && (*worth >= 3 || runner_up <= 0) && *worth > 0)
    else {
        return Vec::new();
    };
    let member = |control: &'a Control<'a>| {
        let (named, placed) =
            (overlap(goal, &wanted.words, &control.name).covered, placed(work, &wanted.words, control));
        let is_met = |id: &usize| {
            named.contains(id)
                || placed.contains(id)
                || work.word(*id).is_kind()
                || work.progress.excused.contains(id)
                || (!work.word(*id).is_specific() && !wanted.head.contains(id) && work.view.is_scenery(*id))
        };
        wanted.words.iter().all(is_met).then_some(Match {
            control,
            named,
            placed,
            precision: 1.0,
            exact: false,
            score: 1.0,
            confidence: sure::REMAINING,
        })
    };
    group.into_iter().filter_map(member).collect()
}
