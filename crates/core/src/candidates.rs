//! Which of a screen's controls a model is offered.

use std::collections::HashMap;

use crate::{
    role::Role,
    screen::{Ability, Element, Screen, Surface},
    text::{fold, terms},
};

/// The default cap for accessibility text, whose descriptions are long.
pub const AX_CAP: usize = 40;
/// About as many short options as Jev tells apart reliably.
pub const PAGE_CAP: usize = 240;
/// Further controls out of view are reached by scrolling.
const OFFSCREEN_CAP: usize = 24;

/// How well each `(label, context)` matches the goal. A word counts for more the fewer entries hold it.
pub fn relevance(goal: &str, entries: &[(&str, String)]) -> Vec<f64> {
    let goal = fold(goal);
    let wanted: HashMap<&str, usize> = terms(&goal).into_iter().map(singular).zip(0..).collect();
    let mut holders = vec![0u32; wanted.values().max().map_or(0, |last| last + 1)];
    let mut matches = Vec::with_capacity(entries.len());
    for (label, context) in entries {
        let label = fold(label);
        let label_terms = terms(&label);
        let ids = |found: &[&str]| found.iter().filter_map(|term| wanted.get(singular(term)).copied()).collect();
        let mut in_label: Vec<usize> = ids(&label_terms);
        let mut in_context: Vec<usize> = ids(&terms(&fold(context)));
        // A lone CJK character is no term of the goal, yet the goal may hold it.
        let whole = !label_terms.is_empty() && !label.is_ascii() && goal.contains(&label);
        let coverage = if whole { 1.0 } else { in_label.len() as f64 / label_terms.len().max(1) as f64 };
        in_context.retain(|id| !in_label.contains(id));
        for list in [&mut in_label, &mut in_context] {
            list.sort_unstable();
            list.dedup();
            list.iter().for_each(|&id| holders[id] += 1);
        }
        matches.push((in_label, in_context, coverage));
    }
    let weight = |ids: &[usize]| -> f64 {
        ids.iter().map(|&id| (1.0 + entries.len() as f64 / f64::from(holders[id])).ln()).sum()
    };
    // Rounded, because logarithms differ in their last bits between engines.
    let round = |score: f64| (score * 100.0).round() / 100.0;
    matches
        .iter()
        .map(|(label, context, coverage)| round(weight(label) + 0.5 * weight(context) + 3.0 * coverage))
        .collect()
}

fn singular(term: &str) -> &str {
    term.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(term)
}

fn role_weight(role: Role) -> f64 {
    match role {
        Role::Button | Role::Textbox | Role::Searchbox | Role::Combobox | Role::File => 2.0,
        Role::Checkbox | Role::Radio | Role::Switch | Role::Tab | Role::Slider | Role::Spinbutton => 1.75,
        Role::Menuitem | Role::Option | Role::Treeitem | Role::Listbox | Role::Region => 1.5,
        Role::Link => 1.0,
        _ => 0.5,
    }
}

/// A disabled control cannot be used, but knowing that it is there stops a model from guessing.
pub(crate) fn is_control(element: &Element) -> bool {
    !element.abilities.is_empty() || (element.states.disabled && role_weight(element.role) >= 1.0)
}

/// Candidates as positions in a screen's elements, so that a run can keep them beside the screen.
pub(crate) struct Ranking {
    best: Vec<(usize, f64)>,
    total: usize,
}

impl Ranking {
    pub fn of(screen: &Screen, goal: &str, cap: usize) -> Self {
        let controls: Vec<(usize, &Element)> =
            screen.elements.iter().enumerate().filter(|(_, e)| is_control(e)).collect();
        let entries: Vec<(&str, String)> = controls.iter().map(|(_, e)| (e.label.as_str(), surroundings(e))).collect();
        let mut best: Vec<(usize, f64)> = controls
            .iter()
            .zip(relevance(goal, &entries))
            .filter(|((_, element), relevance)| {
                !element.states.offscreen || element.states.fresh || element.role != Role::Link || *relevance > 0.0
            })
            .map(|(&(position, element), relevance)| (position, relevance + standing(screen, element)))
            .collect();
        best.sort_by(|a, b| b.1.total_cmp(&a.1));
        // What the last action brought up comes first, yet a long list must leave room for the button beside it.
        let mut room = 0..cap - cap / 4;
        let (mut best, mut rest): (Vec<_>, Vec<_>) = best
            .into_iter()
            .partition(|&(position, _)| screen.elements[position].states.fresh && room.next().is_some());
        let mut offscreen = 0..OFFSCREEN_CAP;
        rest.retain(|&(position, _)| !screen.elements[position].states.offscreen || offscreen.next().is_some());
        best.append(&mut rest);
        best.truncate(cap);
        Self { best, total: controls.len() }
    }

    /// `screen` is the one that was ranked.
    pub fn on<'a>(&self, screen: &'a Screen) -> Candidates<'a> {
        let candidate = |&(position, score): &(usize, f64)| {
            Some(Candidate { element: screen.elements.get(position)?, score, position })
        };
        Candidates { ranked: self.best.iter().filter_map(candidate).collect(), total: self.total }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate<'a> {
    pub element: &'a Element,
    pub score: f64,
    /// Its place in reading order.
    pub position: usize,
}

#[derive(Debug, Clone)]
pub struct Candidates<'a> {
    /// Best first.
    pub ranked: Vec<Candidate<'a>>,
    /// How many controls there were before the cap.
    pub total: usize,
}

impl<'a> Candidates<'a> {
    pub fn select(screen: &'a Screen, goal: &str, cap: usize) -> Self {
        Ranking::of(screen, goal, cap).on(screen)
    }

    pub fn clipped(&self) -> usize {
        self.total - self.ranked.len()
    }

    pub fn contains(&self, index: u32) -> bool {
        self.ranked.iter().any(|candidate| candidate.element.index == index)
    }

    /// The best `cap` of those that pass `keep`: what the last action brought up, then the rest, in reading order.
    pub fn best(&self, cap: usize, keep: impl Fn(&Element) -> bool) -> Vec<&'a Element> {
        let mut best: Vec<&Candidate> = self.ranked.iter().filter(|c| keep(c.element)).take(cap).collect();
        best.sort_by_key(|candidate| (!candidate.element.states.fresh, candidate.position));
        best.into_iter().map(|candidate| candidate.element).collect()
    }
}

fn surroundings(element: &Element) -> String {
    let hints = &element.hints;
    let context = &element.context;
    [&context.row, &context.column, &context.section, &hints.title, &hints.placeholder].map(String::as_str).join(" ")
}

/// What an element is worth whatever the goal.
fn standing(screen: &Screen, element: &Element) -> f64 {
    let bonus = |applies: bool, amount: f64| if applies { amount } else { 0.0 };
    let is_passive = |ability: &Ability| matches!(ability, Ability::Drop | Ability::Hover);
    role_weight(element.role) - bonus(!element.abilities.is_empty() && element.abilities.iter().all(is_passive), 1.25)
        + bonus(!element.context.dialog.is_empty(), 3.0)
        + bonus(screen.focus == Some(element.index), 2.0)
        + bonus(screen.surface != Surface::AxText && !element.states.offscreen, 1.5)
        - bonus(element.label.is_empty(), 0.75)
        - bonus(element.states.disabled, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::States;

    #[test]
    fn what_the_last_action_brought_up_is_offered_first_and_leaves_room_for_the_rest() {
        let control = |index, role, label: &str, fresh| Element {
            index,
            role,
            label: label.into(),
            abilities: vec![Ability::Click],
            states: States { fresh, offscreen: fresh, ..States::default() },
            ..Element::default()
        };
        let offered = |links: u32| {
            let buttons = (0..300).map(|index| control(index, Role::Button, "Save", false));
            let list = (300..300 + links).map(|index| control(index, Role::Link, "Oslo", true));
            let screen = Screen { elements: buttons.chain(list).collect(), ..Screen::default() };
            let best = Candidates::select(&screen, "Save", PAGE_CAP).best(usize::MAX, |_| true);
            (best.iter().take_while(|element| element.states.fresh).count(), best.len())
        };
        assert_eq!(offered(30), (30, PAGE_CAP));
        assert_eq!(offered(500), (180, PAGE_CAP));
    }
}
