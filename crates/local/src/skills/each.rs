//! "Delete every order over $100": does one thing to each row that fits, one row a step.

use jev_cu_core::screen::Ability;

use super::{dialog, explore, press};
use crate::{
    goal::{Comparison, Part},
    ground::{self, Wanted},
    language::{Cue, Relation},
    progress::hash,
    view::Control,
    work::{Next, Work, quoted, sure},
};

/// The comparison that a part asks of each row: "over $100", "whose status is Late", "where stock is under 5".
pub fn comparison(work: &Work, part: &Part) -> Option<Comparison> {
    let is_such = |id: &usize| work.word(*id).means("such") && work.word(*id).quote.is_none();
    let after_such = part.words().into_iter().rfind(is_such).map(|id| id + 1);
    let start = part.linked(&[Relation::With]).map(|phrase| phrase.words[0]).or(after_such);
    let limit = part.linked(&[Relation::Most, Relation::Least, Relation::Before, Relation::After]);
    let start = start.into_iter().chain(limit.and_then(|phrase| phrase.marker.first().copied())).min()?;
    let last = limit.or_else(|| part.phrases.iter().find(|phrase| phrase.words.contains(&start)))?.words.last()?;
    Comparison::read(&work.goal.text, start..last + 1)
}

/// The controls whose rows satisfy the comparison. One row that cannot be read makes the whole list doubtful.
pub fn satisfying<'a>(
    work: &Work,
    comparison: Option<&Comparison>,
    controls: Vec<&'a Control<'a>>,
) -> Result<Vec<&'a Control<'a>>, Next> {
    let Some(comparison) = comparison else { return Ok(controls) };
    let (goal, mut kept) = (&work.goal.text, Vec::new());
    let (subject, is_price) =
        (work.open(&comparison.subject), comparison.value.clone().any(|id| goal.words[id].means("currency")));
    let column = ground::column(work, &subject);
    for control in controls.into_iter().filter(|control| control.has_row()) {
        let shown = ground::cell(&column, control).map(str::to_owned);
        let shown = shown.or_else(|| ground::figure_in_row(work, &subject, is_price, control));
        match shown.and_then(|shown| comparison.holds(goal, &shown, !column.is_empty())) {
            Some(holds) => kept.extend(holds.then_some(control)),
            None => {
                let (wording, row) = (work.goal.written(comparison.span.clone()), &control.el.context.row);
                return Err(Next::Stuck(format!("cannot tell whether {} holds for {}", quoted(wording), quoted(row))));
            }
        }
    }
    Ok(kept)
}

pub fn step(work: &mut Work, part: &Part, wanted: &Wanted) -> Option<Next> {
    let (act, screen) = (work.clause().act, work.view.screen);
    let has_begun = work.progress.here.count > 0;
    if has_begun && dialog::is_new(work) {
        let unanswered = Next::Stuck(format!("was not told how to answer the dialog in {}", work.cite_clause()));
        return Some(dialog::confirm(work, false).unwrap_or(unanswered));
    }
    // An empty list and another page look alike, so the rows count as finished only on the list's own page.
    let page = hash(screen.place.split(['?', '#']).next());
    if has_begun && work.progress.here.list.is_some_and(|list| list != page) {
        return Some(Next::Stuck(format!("was led away from the list before it finished {}", work.cite_clause())));
    }
    let comparison = comparison(work, part);
    let wanted = wanted.without(&comparison.iter().flat_map(|it| it.span.clone()).collect::<Vec<_>>());
    let among = |control: &Control| press::is_usable(act, control) && (comparison.is_none() || control.has_row());
    let fitting = ground::all(work, &wanted, &among, 0.1);
    // "Delete all" may be one button.
    if fitting.iter().any(|found| found.control.name.words.iter().any(|word| word.has(Cue::All))) {
        return None;
    }
    let controls = fitting.iter().map(|found| found.control).collect();
    let controls = match satisfying(work, comparison.as_ref(), controls) {
        Ok(controls) => controls,
        Err(stuck) => return Some(stuck),
    };
    if let Some(control) = controls.iter().find(|control| !work.progress.here.tried.contains(&control.key())) {
        if controls.iter().filter(|other| other.key() == control.key()).count() > 1 {
            return Some(Next::Stuck(format!("cannot tell the rows of {} apart", work.cite_clause())));
        }
        work.progress.here.count += 1;
        work.progress.here.list = Some(page);
        return Some(press::activate(work, control, act, fitting[0].confidence.min(sure::CUSTOMARY)));
    }
    if fitting.is_empty() && !has_begun {
        return None;
    }
    if let Some(next) = explore::next_page(work, sure::REMAINING) {
        work.progress.here.list = None;
        return Some(work.remember(next));
    }
    let has_unseen_rows = work.view.is_cut_short()
        || work.view.able(Ability::Scroll).any(|region| region.el.scroll.down && !region.is_field());
    Some(if has_unseen_rows {
        Next::Stuck(format!("cannot see the whole list for {}", work.cite_clause()))
    } else if has_begun {
        work.progress.here.count = 0;
        work.spend(&[part.words(), wanted.words].concat());
        Next::Again
    } else {
        Next::Stuck(format!("found no row that fits {}", work.cite_clause()))
    })
}
