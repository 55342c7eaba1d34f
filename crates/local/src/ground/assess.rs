//! Weighs what speaks for and against one control.

use jev_cu_core::role::Role;

use super::{Wanted, fits_bound, has_affixes, is_selector};
use crate::{
    language::{Act, Cue, Kind, Overlap, Relation, Shape, Text, Word, likeness, overlap},
    records::Features,
    view::Control,
    work::Work,
};

/// Concepts that change what a control does. "Cancel subscription" is no match for "open my subscription".
const DRASTIC: [&str; 13] = [
    "delete", "close", "cancel", "buy", "send", "logout", "reject", "clear", "hide", "archive", "refusal", "save",
    "submit",
];

/// A control that accounts for every word of a description.
#[derive(Clone)]
pub struct Match<'a> {
    pub control: &'a Control<'a>,
    /// The goal's words in its name.
    pub named: Vec<usize>,
    /// The goal's words in its row, section or dialog.
    pub placed: Vec<usize>,
    /// The share of its name that the goal accounts for.
    pub precision: f32,
    /// Its name is the goal's words to the letter.
    pub exact: bool,
    pub score: f32,
    pub confidence: f32,
}

/// The overlap with the best of a control's names, and how far that name is trusted.
pub fn named(work: &Work, ids: &[usize], control: &Control) -> (Overlap, f32) {
    let goal = &work.goal.text;
    let worth = |(found, trust): &(Overlap, f32)| goal.weight(&found.covered) * trust * (0.5 + 0.5 * found.precision);
    let mut best = (overlap(goal, ids, &control.name), 1.0);
    for alias in control.aliases() {
        let mut other = (overlap(goal, ids, &alias.text), alias.trust);
        if alias.noisy {
            other.0.covered.retain(|&id| !work.word(id).is_kind());
            other.0.precision =
                if alias.trust > 0.9 { 0.9 + 0.1 * other.0.precision } else { other.0.precision.max(0.5) };
        }
        other.0.extra.clear();
        if worth(&other) > worth(&best) {
            best = other;
        }
    }
    best
}

/// Those of `ids` that stand in a control's row, section, form or dialog.
pub fn placed(work: &Work, ids: &[usize], control: &Control) -> Vec<usize> {
    let within = |text: &Text| overlap(&work.goal.text, ids, text).covered;
    let found = [within(control.row()), within(control.area())].concat();
    ids.iter().copied().filter(|id| found.contains(id)).collect()
}

/// How well the control fits the description, if it or the screen around it accounts for every word.
pub fn assess<'a>(work: &Work<'a>, wanted: &Wanted, control: &'a Control<'a>) -> Option<Match<'a>> {
    let goal = &work.goal.text;
    let suits = wanted.kind.map_or(1.0, |kind| control.suits(kind));
    let (name, trust) = named(work, &[wanted.words.as_slice(), &wanted.hints].concat(), control);
    let named: Vec<usize> = name.covered.iter().copied().filter(|id| !wanted.hints.contains(id)).collect();
    let is_whole = name.precision > 0.99;
    let by_name = if wanted.head.is_empty() {
        named.iter().any(|&id| is_whole && !wanted.any || !work.word(id).is_kind())
    } else {
        named.iter().any(|id| wanted.head.contains(id) && (is_whole || !work.word(*id).is_kind()))
    };
    let by_kind = wanted.kind.is_some()
        && suits == 1.0
        && (wanted.head.is_empty() || control.name.is_empty() || control.is_toggle());
    let is_bare_choice = || {
        control.name.words.first().is_some_and(|word| word.verb() == Some(Act::Choose))
            && control.name.words[1..].iter().all(|word| word.is_kind() || word.weight() == 0.0)
    };
    let by_row = wanted.opens
        && (control.name.only_means("open")
            || work.view.opens_its_row(control)
            || work.clause().act == Act::Choose && is_bare_choice());
    let is_identified = wanted.is_record && identifies(work, wanted, control);
    let by_entry = wanted.opens && is_identified && control.is_entry();
    let by_condition = wanted.head.is_empty() && wanted.conditions.iter().any(|phrase| phrase.link != Relation::Except);
    if !(by_name || by_kind || by_row || by_entry || by_condition)
        || (suits == 0.0 && !name.verbatim)
        || !meets_conditions(work, wanted, control)
    {
        return None;
    }
    let turns_it = |&at: &usize| {
        (at == 0 || control.name.words.len() <= 8 && !by_entry)
            && DRASTIC.iter().any(|c| control.name.words[at].means(c))
    };
    // "Delete all" does more than a goal without "all" asks for.
    let is_sweeping = |&at: &usize| {
        at > 0
            && control.name.words[at].has(Cue::All)
            && control.name.words[0].verb().is_some_and(|act| act != Act::Open)
    };
    let makes_another =
        |&at: &usize| at == 0 && wanted.opens && control.el.role == Role::Button && control.name.words[0].means("add");
    let is_subject = !control.is_toggle() && overlap(goal, &wanted.subject, &control.name).precision > 0.99;
    if is_subject || by_name && name.extra.iter().any(|at| turns_it(at) || is_sweeping(at) || makes_another(at)) {
        return None;
    }

    let rest: Vec<usize> = wanted.words.iter().copied().filter(|id| !named.contains(id)).collect();
    let mut placed = placed(work, &rest, control);
    for text in control.aliases().iter().map(|alias| &alias.text).chain([&control.name]) {
        placed.extend(overlap(goal, &rest, text).covered);
    }
    placed.sort_unstable();
    placed.dedup();
    let in_dialog = !control.el.context.dialog.is_empty();
    let framed = overlap(goal, &rest, work.view.frame()).covered;
    // In "the email from Ada", the name finds the row, so the word "email" need not be on the screen.
    let is_singled_out = is_identified
        || control.fresh && work.clause().verb.iter().any(|id| work.progress.excused.contains(id))
        || wanted.hints.iter().any(|&id| work.word(id).has(Cue::All))
        || placed.iter().chain(&named).any(|&id| work.word(id).is_specific() && !wanted.head.contains(&id))
        || wanted.words.iter().any(|id| work.word(*id).is_specific() && work.progress.excused.contains(id));
    // "This video" is whatever the page shows. So is "the video", unless a mistake would be costly.
    let points_at_page = |article: &Word| {
        article.means("this")
            || article.has(Cue::The)
                && !article.means("mine")
                && is_whole
                && work.clause().act == Act::Do
                && !is_drastic(control)
    };
    let is_record = |id: usize| {
        (is_singled_out
            || is_whole
                && matches!(work.clause().act, Act::Do | Act::Clear)
                && named.len() > 1
                && named.contains(&id.wrapping_sub(1))
            || id > 0 && (placed.contains(&(id - 1)) || !control.has_row() && points_at_page(work.word(id - 1))))
            && work.word(id).means("record")
            && !work.word(id).is_specific()
            && !work.view.tells_rows_apart(id)
    };
    let is_order = |word: &Word| word.means("ascending") || word.means("descending");
    let introduces_name = |id: usize| goal.words.get(id + 1).is_some_and(|next| next.link() == Some(Relation::By));
    let mut credit = goal.weight(&named).min(goal.weight(&wanted.words));
    for &id in &rest {
        let word = work.word(id);
        // While a row's menu is open, only its items are about that row.
        let stands_apart = control.fresh || !control.has_row() && !work.view.has_open_menu();
        // A page that mentions "marketing" makes neither "Sales report" nor "Report" the marketing report.
        let qualifies = word.shape == Shape::Letters && named.first().is_some_and(|&first| id < first);
        let may_be_scenery = !word.is_specific() && (!wanted.head.contains(&id) || is_whole && by_name && !qualifies);
        let is_behind_us = work.progress.excused.contains(&id) && (stands_apart || !word.is_specific());
        credit += word.weight()
            * match word.kind() {
                Some(Kind::Dialog) if word.is_kind() => f32::from(in_dialog),
                _ if word.is_kind() => 1.0,
                _ if placed.contains(&id) => 0.9,
                _ if is_behind_us || (framed.contains(&id) && (stands_apart || !word.is_specific())) => 0.7,
                _ if is_record(id) => 0.6,
                _ if word.is_slight() || word.means("sort") && control.name.words.iter().any(is_order) => 0.6,
                // In "the book written by Ada", the name finds the row, and the participle only introduces it.
                _ if by_entry && !word.is_specific() && introduces_name(id) => 0.6,
                _ if may_be_scenery
                    && work.view.is_scenery(id)
                    && (!is_selector(word) || wanted.words.last() == Some(&id)) =>
                {
                    0.6
                }
                _ => return None,
            };
    }
    let holds_head =
        wanted.head.is_empty() || wanted.head.iter().any(|id| placed.contains(id) && !work.word(*id).is_kind());
    if !(by_name || by_entry || by_row && is_identified || holds_head) {
        return None;
    }
    // If little of the control's name is in the goal, its section may not supply the rest of the name.
    let in_row = overlap(goal, &rest, control.row()).covered;
    if by_name
        && !by_entry
        && name.precision < 0.5
        && wanted
            .head
            .iter()
            .any(|id| rest.contains(id) && !in_row.contains(id) && !work.word(*id).is_kind() && placed.contains(id))
        && !named.iter().any(|&id| work.word(id).proper || work.word(id).quote.is_some())
    {
        return None;
    }
    let total = goal.weight(&wanted.words);
    let recall = if total > 0.0 { credit / total } else { 1.0 };
    let precision = if by_name {
        name.precision
    } else if named.is_empty() {
        0.55
    } else {
        0.75
    };
    let closeness = if by_name { name.closeness * trust } else { 0.9 };
    // In "Ada's ticket", a link that says just "Ada" leads to the person.
    let is_owner = wanted.is_record
        && wanted.opens
        && is_whole
        && named.last().and_then(|id| goal.words.get(id + 1)).is_some_and(|next| next.has(Cue::Owner));
    if is_owner
        && work.view.controls.iter().any(|other| {
            other.is_entry()
                && !control.el.label.is_empty()
                && other.el.context.row.contains(&control.el.label)
                && control.el.context.row.contains(&other.el.label)
        })
    {
        return None;
    }
    let exact = by_name && is_written(work, &named, control.el.label.trim());
    // In Japanese and Chinese, an unlisted verb usually ends the clause, so a button named by those words is likely.
    let last = wanted.words.last().filter(|&&id| work.clause().verb.is_empty() && work.word(id).shape == Shape::Cjk);
    let ends_in_its_name = is_whole && control.el.role == Role::Button && last.is_some_and(|id| named.contains(id));
    let is_beyond_clause =
        |id: &usize| *id >= work.clause().span.end && work.word(*id).weight() > 0.0 && !wanted.words.contains(id);
    let bonus = Features::default()
        .with("match.to_the_letter", exact)
        .with("match.word_for_word", name.verbatim && trust == 1.0)
        .with("match.reaches_next_clause", named.iter().any(is_beyond_clause))
        .with("match.says_all", name.covered.iter().any(|&id| work.word(id).has(Cue::All)))
        .with("match.chooses_row", by_row && is_bare_choice())
        .with("match.whole_row_name", stands_alone(work, &in_row, control))
        .with("match.final_verb", ends_in_its_name)
        .with("match.in_dialog", in_dialog)
        .with("match.fresh", control.fresh)
        // A click on a grid's cell may only give it the focus, so the row's own button comes first.
        .with("match.plain_cell", wanted.opens && control.el.role == Role::Cell);
    let score = recall * (0.55 + 0.45 * precision) * (0.6 + 0.4 * closeness) * suits.max(0.7) + bonus.score();
    let confidence = (0.68 + 0.29 * precision) * (0.6 + 0.4 * closeness);
    (!contradicts(work, wanted, &in_row, control)).then_some(Match {
        control,
        named,
        placed,
        precision,
        exact,
        score,
        confidence,
    })
}

/// Whether only one of the goal and the control says "not" or "without", as with "paid" and a row that is "Not paid".
fn contradicts(work: &Work, wanted: &Wanted, in_row: &[usize], control: &Control) -> bool {
    let is_shown =
        |id: &usize| control.name.words.iter().chain(&control.row().words).any(|word| word.text == work.word(*id).text);
    let is_denied = |two: &[Word]| {
        two[0].has(Cue::Not)
            && in_row
                .iter()
                .any(|&id| work.word(id).stem == two[1].stem && (id == 0 || work.word(id - 1).text != two[0].text))
    };
    !wanted.reversals.iter().all(is_shown) || control.row().words.windows(2).any(is_denied)
}

/// Whether the control's row holds a word that says which record is meant.
fn identifies(work: &Work, wanted: &Wanted, control: &Control) -> bool {
    let tells = |id: &usize| {
        let word = work.word(*id);
        !word.is_kind() && (word.is_specific() || !word.means("record")) && !work.clause().verb.contains(id)
    };
    let holds = |text: &Text| overlap(&work.goal.text, &wanted.words, text).covered.iter().any(tells);
    holds(control.row()) || control.is_entry() && holds(&control.name)
}

/// Whether the words are all of a name in the control's row, as "apples" is of "Apples £2" and not of "Apple juice £3".
fn stands_alone(work: &Work, ids: &[usize], control: &Control) -> bool {
    let is_said = |word: &Word| ids.iter().any(|&id| likeness(work.word(id), word) > 0.9);
    !ids.is_empty()
        && control
            .row()
            .words
            .split(|word| word.shape != Shape::Letters)
            .any(|name| name.len() == ids.len() && name.iter().all(is_said))
}

/// Whether it destroys, spends or sends something.
pub fn is_drastic(control: &Control) -> bool {
    ["delete", "buy", "send", "post", "logout", "reject", "archive"].iter().any(|concept| control.means(concept))
}

fn is_written(work: &Work, named: &[usize], label: &str) -> bool {
    let quote = named.iter().find_map(|&id| work.word(id).quote.clone());
    quote.map_or(work.goal.text.excerpt(named), |quote| &work.goal.text.source[quote]) == label
}

fn meets_conditions(work: &Work, wanted: &Wanted, control: &Control) -> bool {
    let goal = &work.goal.text;
    let is_excepted = wanted.conditions.iter().filter(|phrase| phrase.link == Relation::Except).any(|phrase| {
        let words: Vec<usize> = work.open(&phrase.words).into_iter().filter(|&id| !work.word(id).is_kind()).collect();
        let found = [overlap(goal, &words, &control.name).covered, placed(work, &words, control)].concat();
        let has_closer = || work.view.controls.iter().any(|other| stands_alone(work, &words, other));
        words.iter().all(|id| found.contains(id))
            && (!control.has_row() || control.is_entry() || stands_alone(work, &words, control) || !has_closer())
    });
    let is_forbidden = work.goal.clauses.iter().filter(|clause| clause.negated).any(|clause| {
        let words = [clause.words(), clause.verb.clone()].concat();
        let found = overlap(goal, &words, &control.name);
        let is_all_said = clause.words().iter().all(|id| {
            !work.word(*id).is_specific() || found.covered.contains(id) || !placed(work, &[*id], control).is_empty()
        });
        found.precision > 0.99 && is_all_said
    });
    let mut said = work.clause().phrases().filter(|phrase| phrase.words.iter().any(|id| wanted.words.contains(id)));
    let is_within =
        work.clause().act == Act::Drag || said.all(|phrase| fits_bound(phrase.link, &[&control.name, control.row()]));
    is_within && !is_excepted && !is_forbidden && has_affixes(work, &wanted.conditions, &control.el.label)
}
