//! How well a goal's words for a field name a control: by its label, or by what stands around it.

use jev_cu_core::role::Role;

use super::dates::takes_a_date;
use crate::{
    language::{Text, Word},
    records::{
        name::{Fit, Name, has_word},
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

pub fn is_called_by_column(control: &Control) -> bool {
    control.el.label == control.el.context.column && control.name.means("value")
}

/// How well the wish's field words name the control, and whether that is by its own label.
pub fn naming(scene: &Scene, field: &Name, control: &Control) -> Option<(Fit, bool)> {
    if field.is_empty() || field.is_displaced_in(&control.name) {
        return None;
    }
    let known = |word: &Word| {
        scene.goes_without_saying(word) || has_word(control.area(), word) || word.means("date") && takes_a_date(control)
    };
    let own = field.fit_beside(&control.name, &known);
    if own.is_full() {
        return Some((own, true));
    }
    let is_page_size = || control.name.words.iter().any(|it| it.number().is_some()) && control.name.means("generic");
    if field.means("pagesize") && control.is_popup() && is_page_size() {
        return Some((Fit { recall: 1.0, precision: 1.0 }, true));
    }
    let context = &control.el.context;
    // In "(•) Reassign to [ ]", the radio button has the field's name.
    let before = scene.view.controls[..control.order].last().filter(|it| it.el.role == Role::Radio && it.is_on());
    let choice =
        before.filter(|_| control.name.words.iter().all(|word| word.weight() == 0.0)).map_or("", |it| &it.el.label);
    let is_unlabelled = control.name.words.iter().all(Word::is_mark)
        || control.el.label == control.el.value
        || is_called_by_column(control);
    let caption =
        if context.row.len() <= 40 && context.column.is_empty() || is_unlabelled { context.row.as_str() } else { "" };
    // An editor may take its label from its toolbar.
    let is_sole_text = control.el.states.multiline && field.fit(&Text::new(&context.section)).is_exact();
    // The one field that "Manage topics" has brought up is for topics.
    let is_only_new = control.fresh
        && control.is_field()
        && scene.view.controls.iter().filter(|it| it.fresh && it.is_field()).count() == 1;
    let opener = scene
        .last_action()
        .filter(|_| is_only_new && scene.pursuit.opened.is_some())
        .and_then(|past| past.target.as_ref());
    let opener = opener.map_or("", |it| &it.label);
    let around = [
        context.column.as_str(),
        caption,
        choice,
        opener,
        if is_unlabelled || is_sole_text { &context.section } else { "" },
    ]
    .map(Text::new);
    let others = control
        .aliases()
        .iter()
        .filter(|alias| !alias.noisy || is_unlabelled || !control.is_popup())
        .map(|alias| (&alias.text, alias.noisy))
        .chain(around.iter().map(|text| (text, false)));
    let fits = others.map(|(text, noisy)| {
        let fit = field.fit_beside(text, &|word| scene.goes_without_saying(word));
        Fit { precision: if noisy { fit.precision.min(0.5) } else { fit.precision }, ..fit }
    });
    fits.filter(|fit| fit.is_full()).max_by(|a, b| a.precision.total_cmp(&b.precision)).map(|fit| (fit, false))
}

/// Adds what the control's name says for it.
pub fn named(proposal: Proposal, field: &Name, control: &Control, naming: Option<(Fit, bool)>) -> Proposal {
    let Some((fit, is_own)) = naming else { return proposal };
    let is_said = |word: &Word| control.name.words.iter().any(|own| own.stem == word.stem);
    proposal
        .with("name.found", true)
        .with("name.precision", fit.precision)
        .with("name.indirect", !is_own)
        .with("name.same_words", field.telling().all(is_said))
        .with("name.interrupted", is_own && field.is_interrupted_in(&control.name))
}
