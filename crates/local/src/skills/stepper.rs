//! Brings a count to its value with the minus and plus buttons beside it.

use jev_cu_core::screen::Ability;

use crate::{
    ground,
    language::{Act, Shape, Text},
    progress::Expect,
    view::Control,
    work::{Next, Work, sure},
};

pub fn step(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    if !matches!(clause.act, Act::Set | Act::Choose | Act::Search | Act::Find | Act::Do) {
        return None;
    }
    // "Set adults to 3" names the count in another phrase, and "for 3 adults" in the same.
    let whole = clause.parts.iter().filter(|_| clause.act == Act::Set).map(|part| part.words());
    let stretches: Vec<Vec<usize>> = whole.chain(clause.phrases().map(|phrase| phrase.words.clone())).collect();
    stretches.iter().find_map(|ids| {
        let (figures, names): (Vec<usize>, Vec<usize>) =
            work.open(ids).into_iter().partition(|&id| work.word(id).number().is_some());
        let [figure] = figures[..] else { return None };
        let (plus, minus) = (button(work, &names, "increase")?, button(work, &names, "decrease"));
        let (wanted, count) = (work.word(figure).number()?, count(work, plus, &names)?);
        if count == wanted {
            work.spend(ids);
            return Some(Next::Again);
        }
        let button = Some(if count < wanted { plus } else { minus? }).filter(|button| button.el.can(Ability::Click))?;
        work.touch(button);
        Some(work.click(button, sure::CUSTOMARY, Expect::Change))
    })
}

/// The one button of that direction that all the names describe.
fn button<'a>(work: &Work<'a>, names: &[usize], direction: &str) -> Option<&'a Control<'a>> {
    let is_described = |control: &&Control| {
        let found = [ground::named(work, names, control).0.covered, ground::placed(work, names, control)].concat();
        !found.is_empty()
            && names.iter().all(|id| {
                found.contains(id)
                    || work.word(*id).is_kind()
                    || !work.word(*id).is_specific() && work.view.is_scenery(*id) && !work.view.tells_rows_apart(*id)
            })
    };
    let mut buttons = work
        .view
        .controls
        .iter()
        .filter(|control| control.means(direction) && !control.is_field())
        .filter(is_described);
    buttons.next().filter(|_| buttons.next().is_none())
}

/// The only number in the button's row, or in the line that names the count.
fn count(work: &Work, plus: &Control, names: &[usize]) -> Option<f64> {
    let only = |text: &Text| {
        let mut figures = text.words.iter().filter(|word| word.shape == Shape::Number);
        figures.next().filter(|_| figures.next().is_none())?.number()
    };
    let is_named = |line: &&Text| !crate::language::overlap(&work.goal.text, names, line).covered.is_empty();
    let holds_it = |field: &&Control| {
        field.el.states.readonly
            && ground::named(work, names, field).0.precision > 0.99
            && field.el.form == plus.el.form
    };
    let shown = work.view.controls.iter().find(holds_it).and_then(|field| only(&Text::new(&field.el.value)));
    shown.or_else(|| only(plus.row())).or_else(|| work.view.read().iter().filter(is_named).find_map(only))
}
