//! Sorts a table by its column heading, and reads the column to see which way that went.

use std::cmp::Ordering;

use jev_cu_core::{screen::Ability, text::fold};

use crate::{
    ground,
    language::{Date, Relation, Tag, Text},
    progress::Expect,
    view::Control,
    work::{Next, Work, sure},
};

pub fn by_column(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let words =
        work.open(&clause.parts[0].linked(&[Relation::By]).map_or(clause.words(), |phrase| phrase.words.clone()));
    let is_named = |control: &&Control| ground::named(work, &words, control).0.precision > 0.99;
    let (control, rows) = work.view.able(Ability::Click).filter(is_named).find_map(|control| {
        let label = &control.el.label;
        Some((control, work.view.column(|cell| cell.starts_with(label) || label.contains(cell))?))
    })?;
    let cells: Vec<&str> = rows.iter().filter_map(|row| row.last().copied()).collect();
    let said = || clause.words().into_iter().map(|id| work.word(id));
    let falling = said().any(|word| {
        word.means("descending")
            || word.means("newest")
            || word.means("falling")
            || word.tags.iter().any(|tag| matches!(tag, Tag::Most(_)))
    });
    let wrong_way = if falling { Ordering::Less } else { Ordering::Greater };
    if cells.len() > 1 && cells.windows(2).all(|two| compare(two[0], two[1]) != wrong_way) {
        work.spend(&clause.words());
        return Some(Next::Finished);
    }
    work.progress.here.count += 1;
    Some(if work.progress.here.count <= 2 {
        work.click(control, sure::CUSTOMARY, Expect::Change)
    } else {
        Next::Stuck(format!("could not see the order asked for in {}", work.cite_clause()))
    })
}

fn compare(a: &str, b: &str) -> Ordering {
    let (first, second) = (Text::new(a), Text::new(b));
    let figure = |text: &Text| text.words.iter().find(|word| !word.is_mark()).and_then(|word| word.number());
    match (Date::within(&first).zip(Date::within(&second)), figure(&first).zip(figure(&second))) {
        (Some((a, b)), _) => a.cmp(&b),
        (_, Some((a, b))) => a.total_cmp(&b),
        _ => fold(a).cmp(&fold(b)),
    }
}
