//! Which field holds a record's own name, for a goal that gives a name and no field.

use jev_cu_core::role::Role;

use super::{
    fields::{Wish, touching, typing},
    labels::named,
};
use crate::{
    language::{Kind, Text, Word, likeness},
    records::{
        intent::Aim,
        name::{Fit, Name},
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

/// The field for a record's own name: the first of its form's lines that is called a name or a title, or else
/// the first of them.
pub fn names_the_record(scene: &Scene, field: &Control) -> bool {
    // A nameless box that was there before the form for a new record opened belongs to the page behind it.
    let is_left_over = |line: &Control| {
        let was_there = !line.fresh && line.el.context.dialog.is_empty() && scene.pursuit.depth > 0;
        line.name.is_empty() && scene.intent.aim == Aim::Create && was_there
    };
    let lines = || {
        let is_line = |other: &&Control| {
            other.is_field()
                && other.el.form == field.el.form
                && !scene.is_search(other)
                && (other.el.role == Role::Textbox || other.el.role == Role::Combobox && scene.intent.aim == Aim::Set)
        };
        scene.view.controls.iter().filter(is_line).filter(|line| !line.name.only_means("id") && !is_left_over(line))
    };

    let is_called =
        |line: &&Control| ["name", "title", "username", "renames"].iter().any(|it| line.means(it)) && !is_partial(line);
    // What is renamed must stand in the field already.
    let is_renamed = |line: &&Control| {
        scene.intent.aim == Aim::Create
            || scene.record().map_or_else(
                || Name::implied(&line.el.value).fit(&scene.topic).is_full(),
                |record| {
                    Some(record.name.fit(&Text::new(&line.el.value)))
                        .is_some_and(|it| it.is_full() && (it.precision > 0.49 || !line.el.states.multiline))
                },
            )
    };
    let is_code = |line: &&Control| {
        line.means("code")
            && scene.intent.aim == Aim::Create
            && !line.name.means("url")
            && line.name.words.iter().all(|word| word.kind().is_none_or(|it| it != Kind::Link))
    };
    let first = || {
        lines()
            .find(is_code)
            .or_else(|| lines().find(|line| !line.el.states.multiline))
            .or_else(|| lines().next())
            .filter(is_renamed)
            .filter(|line| {
                !is_partial(line)
                    && !line.name.only_means("email")
                    && !line.name.words.last().is_some_and(|it| it.means("email"))
                    && (field.el.form.is_some() || scene.view.is_frozen())
            })
    };
    lines().find(is_called).or_else(first).is_some_and(|line| std::ptr::eq(line, field))
}

/// "Database name" takes no dish's name, on a page that says nothing of dishes.
pub fn names_another_kind(scene: &Scene, field: &Control) -> bool {
    let kind = &scene.intent.kind;
    let is_other = |word: &Word| {
        word.means("record")
            && kind.words.iter().all(|own| likeness(own, word) == 0.0)
            && !(word.means("persons") && kind.means("persons"))
    };
    !scene.has_no_kind()
        && !scene.is_of_kind()
        && field.name.words.len() > 1
        && field.name.words.iter().any(is_other)
        && kind.fit(&field.name).recall == 0.0
        && kind.fit(&Text::new(&field.el.hints.placeholder)).recall == 0.0
}

fn is_partial(line: &Control) -> bool {
    line.means("firstname") || line.means("lastname")
}

fn is_whole_name(wish: Wish) -> bool {
    let is_partial = wish.field.means("firstname") || wish.field.means("lastname") || wish.field.means("username");
    wish.setting.is_title || !is_partial && wish.field.head().is_some_and(|it| it.means("name"))
}

fn in_same_form<'a>(scene: &Scene<'a>, field: &Control, is_it: impl Fn(&Control) -> bool) -> Option<&'a Control<'a>> {
    scene.view.controls.iter().find(|other| other.is_field() && other.el.form == field.el.form && is_it(other))
}

/// "First name" takes no whole name. One word goes there only if the form has no other place for a name.
pub fn is_only_a_part(scene: &Scene, wish: Wish, field: &Control) -> bool {
    let has_other = || in_same_form(scene, field, |other| names_the_record(scene, other)).is_some();
    is_whole_name(wish)
        && is_partial(field)
        && (wish.value.text.contains(' ') || field.means("lastname") || has_other())
}

/// Puts "Ada King" into "First name" and then "Last name".
pub fn in_parts(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let (given, family) = wish.value.text.split_once(' ').filter(|_| is_whole_name(wish) && is_partial(field))?;
    let first = in_same_form(scene, field, |other| other.means("firstname"))?;
    let last = in_same_form(scene, field, |other| other.means("lastname"))?;
    let takes_it_whole = |other: &Control| !is_partial(other) && wish.field.fit(&other.name).is_exact();
    // With three words, nothing says where the family name begins.
    (!family.contains(' ') && in_same_form(scene, field, takes_it_whole).is_none()).then_some(())?;
    let proposal = if first.el.value == given {
        std::ptr::eq(field, last).then(|| wish.settle(scene.change("type", typing(scene, last, family.into())), last))
    } else {
        std::ptr::eq(field, first).then(|| touching(scene.change("type", typing(scene, first, given.into())), first))
    };
    Some(named(proposal?, wish.field, field, Some((Fit { recall: 1.0, precision: 1.0 }, true))))
}
