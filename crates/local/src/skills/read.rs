//! Reads a value from the screen: a field's text, "Key: value", or a cell of a table.

use jev_cu_core::screen::MASK;

use super::form;
use crate::{
    effect::PATIENCE,
    ground::{self, Picked, Wanted},
    language::{Kind, Text, overlap},
    view::pair,
    work::{Next, Work},
};

/// The text that the words describe.
pub fn value(work: &Work, ids: &[usize]) -> Option<String> {
    let words = work.open(ids);
    from_lines(work, &words).or_else(|| from_field(work, &words)).filter(|text| text != MASK)
}

fn from_field(work: &Work, words: &[usize]) -> Option<String> {
    let mut wanted = Wanted::bare(work, words);
    // A bare "the text" may be in any field, with one line or several.
    if wanted.kind == Some(Kind::Line) && words.len() == 1 {
        wanted.kind = Some(Kind::Field);
    }
    let counted = words.iter().position(|&id| ground::is_selector(work.word(id)));
    let is_counted = counted.is_some();
    // "The second field" is a whole field, but "the second word in the field" is not.
    let is_field = |id: &usize| matches!(work.word(*id).kind(), Some(Kind::Field | Kind::Line | Kind::Area));
    if counted.is_some_and(|at| !words.get(at + 1).is_some_and(is_field)) {
        return None;
    }
    match ground::pick(work, &wanted, &|control| {
        control.suits(Kind::Field) == 1.0 && (is_counted || !control.el.value.is_empty())
    }) {
        Picked::One(found) => Some(found.control.el.value.clone()).filter(|value| !value.is_empty()),
        _ => None,
    }
}

fn from_lines(work: &Work, words: &[usize]) -> Option<String> {
    let goal = &work.goal.text;
    let told: Vec<usize> = words.iter().copied().filter(|&id| !work.word(id).is_kind()).collect();
    let covers = |text: &str| overlap(goal, words, &Text::new(text));
    let mut found: Vec<(f32, &str)> = Vec::new();
    for (key, value) in work.view.lines.iter().filter_map(|line| pair(line)) {
        let name = covers(key);
        if !name.covered.is_empty() && told.iter().all(|id| name.covered.contains(id)) && name.precision >= 0.5 {
            found.push((name.precision + name.closeness, value));
        }
    }
    let is_named = |title: &&str| covers(title).precision >= 0.5;
    // Every row also comes as a heading of the rows below it, so only the first line that names a column counts.
    if let Some((heading, rows)) =
        ground::tables(work).find(|(heading, rows)| !rows.is_empty() && heading.iter().any(is_named))
    {
        for cells in rows {
            let in_row: Vec<usize> = cells.iter().flat_map(|cell| covers(cell).covered).collect();
            for (cell, title) in cells.iter().zip(&heading).filter(|(_, title)| !in_row.is_empty() && is_named(title)) {
                let name = covers(title);
                if told.iter().all(|id| name.covered.contains(id) || in_row.contains(id))
                    && covers(cell).covered.is_empty()
                {
                    found.push((name.precision + name.closeness, cell));
                }
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let &(best, value) = found.first()?;
    found.iter().all(|&(score, other)| other == value || score < best).then(|| value.to_owned())
}

/// Keeps a value for a later "paste". With no such clause, "copy" is a control's name.
pub fn copy(work: &mut Work) -> Next {
    let clause = work.clause();
    let is_pasted = work.later().any(|later| later.act == crate::language::Act::Paste);
    let quoted = clause
        .words()
        .into_iter()
        .find_map(|id| work.word(id).quote.clone())
        .map(|quote| work.goal.text.source[quote].to_owned());
    match value(work, &clause.words()).or(quoted).filter(|_| is_pasted) {
        Some(text) => {
            work.progress.copied = Some(text);
            Next::Finished
        }
        None if is_pasted => Next::Stuck(format!("could not read what to copy in {}", work.cite_clause())),
        None => form::step(work),
    }
}

/// Waits until the screen shows the names that the clause gives or, if it gives none, until the screen is idle.
pub fn wait_for(work: &mut Work) -> Next {
    let is_duration =
        |id: usize| work.word(id).number().is_some() && !work.word(id).is_kind() && work.word(id).quote.is_none();
    if work.clause().words().into_iter().any(is_duration) {
        return Next::Stuck(format!("cannot time {}. Say what to wait for instead", work.cite_clause()));
    }
    let names: Vec<usize> = work
        .open(&work.clause().words())
        .into_iter()
        .filter(|&id| work.word(id).is_specific() && work.word(id).number().is_none())
        .collect();
    let shows = |line: &Text| overlap(&work.goal.text, &names, line).covered.len() >= names.len();
    let is_met = if names.is_empty() {
        work.progress.before.waits > 0 && !work.view.screen.busy
    } else {
        work.view.read().iter().any(shows)
    };
    match (is_met, work.progress.before.waits < PATIENCE) {
        (true, _) => Next::Finished,
        (false, true) => work.wait(),
        (false, false) => Next::Stuck(format!("waited in vain for {}", work.cite_clause())),
    }
}
