//! Tells a record's own fields from those of a blank form beside them, such as "New reminder: Subject, Owner, Due".

use super::name::has_word;
use crate::{
    language::{Shape, Text, Word},
    view::{Control, View},
};

/// Whether the field's form makes a record of a kind that neither the goal nor the page is about.
pub fn is_for_another_kind(view: &View, goal: &str, field: &Control) -> bool {
    let fellows = || view.controls.iter().filter(|it| it.el.form == field.el.form);
    let boxes = || fellows().filter(|it| it.is_field() && !it.is_popup());
    let is_blank = || boxes().count() > 1 && boxes().all(|it| it.el.value.is_empty() || it.el.states.changed);
    if field.el.form.is_none() || field.el.states.multiline || !is_blank() {
        return false;
    }
    let goal = Text::new(goal);
    let is_other = |noun: &Word| {
        let is_known = |text: &Text| has_word(text, noun);
        noun.shape == Shape::Letters
            && noun.weight() > 0.0
            && !is_known(&goal)
            && !is_known(view.frame())
            && !fellows().any(|it| it.is_field() && is_known(&it.name))
    };
    let adds_other = |text: &Text| matches!(&text.words[..], [add, noun, ..] if add.means("add") && is_other(noun));
    let caption = |button: &Control| Text::new(button.el.hints.nearby.lines().next().unwrap_or_default());
    adds_other(field.area())
        || boxes().all(|it| adds_other(&Text::code(&it.el.hints.code)))
        || fellows().filter(|it| it.el.states.submits).any(|it| adds_other(&it.name) || adds_other(&caption(it)))
}
