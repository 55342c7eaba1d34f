//! Which field holds a record's own name, for a goal that gives a name and no field.

use jev_cu_core::role::Role;

use crate::{
    language::{Text, Word, likeness},
    records::{intent::Aim, name::Name, scene::Scene},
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
    let is_partial = |line: &Control| line.means("firstname") || line.means("lastname");
    let is_called =
        |line: &&Control| ["name", "title", "username", "renames"].iter().any(|it| line.means(it)) && !is_partial(line);
    // What is renamed must stand in the field already.
    let is_renamed = |line: &&Control| {
        scene.intent.aim == Aim::Create
            || scene.record().map_or_else(
                || Name::implied(&line.el.value).fit(&scene.topic).is_full(),
                |record| record.name.fit(&Text::new(&line.el.value)).is_full(),
            )
    };
    let is_code = |line: &&Control| line.means("code") && scene.intent.aim == Aim::Create;
    let first = || {
        lines()
            .find(is_code)
            .or_else(|| lines().find(|line| !line.el.states.multiline))
            .or_else(|| lines().next())
            .filter(is_renamed)
            .filter(|line| !is_partial(line) && !line.means("email") && field.el.form.is_some())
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
}
