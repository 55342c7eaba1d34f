//! Gives a setting's value to the field, list or box that the setting names.

use jev_cu_core::{
    decision::{Decision, KnownKind, Operation, Past, TextChoice},
    role::Role,
    screen::{Ability, SelectOption},
};

use super::{
    dates::{is_next_date, pattern_of},
    find::is_written_new,
    labels::{is_called_by_column, named, naming},
    own_name::{self, names_another_kind, names_the_record},
    pickers, rewrite, toggles,
};
use crate::{
    language::{Date, Text, clock_time, number},
    records::{
        intent::{Aim, Change, Setting, Way},
        name::Name,
        pursuit::{Changed, Stage},
        scene::Scene,
        score::{Move, Proposal},
        side_forms::is_for_another_kind,
    },
    view::Control,
    work::{aimed, quoted},
};

/// One way of one setting.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub at: usize,
    pub way_at: usize,
    pub setting: &'a Setting,
    pub field: &'a Name,
    pub value: &'a Name,
}

impl<'a> Wish<'a> {
    pub fn at(scene: &Scene<'a>, at: usize, way_at: usize) -> Option<Self> {
        let setting = scene.intent.settings.get(at)?;
        let Way { field, value } = setting.ways.get(way_at)?;
        Some(Self { at, way_at, setting, field, value })
    }

    /// The ways of the settings that do not hold yet.
    pub fn open(scene: &Scene<'a>) -> Vec<Self> {
        let settings = scene.intent.settings.iter().enumerate().filter(|(at, _)| !scene.pursuit.settled.contains(at));
        settings.flat_map(|(at, it)| (0..it.ways.len()).filter_map(move |way| Self::at(scene, at, way))).collect()
    }

    /// Whether the label has its field or its value.
    pub fn fits(&self, label: &Text) -> bool {
        self.field.fit(label).is_full() || self.value.fit(label).is_full()
    }

    fn is_guess(&self) -> bool {
        self.way_at + self.setting.guesses >= self.setting.ways.len()
    }

    /// "Active users" may be those for which "Active" is "Yes". The goal has no word for such a value.
    pub fn is_flag(&self) -> bool {
        self.value.ids.is_empty() && (self.value.means("yes") || self.value.means("no"))
    }

    pub fn is_removal(&self) -> bool {
        self.setting.change == Change::Remove
    }

    /// Notes that the control now gives the setting its value.
    pub fn settle(&self, proposal: Proposal, control: &Control) -> Proposal {
        touching(proposal, control).then(|after| _ = after.settled.insert(self.at))
    }

    /// The setting holds as it is.
    pub fn held(&self, scene: &Scene, skill: &'static str) -> Proposal {
        scene.propose(skill, Move::Note).then(|after| {
            after.settled.insert(self.at);
            after.reading = Some(scene.reading);
        })
    }
}

pub fn touching(proposal: Proposal, control: &Control) -> Proposal {
    proposal.then(|after| after.changed = Some(Changed { control: control.el.index, form: control.el.form }))
}

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let controls: Vec<&Control> = match scene.row() {
        Some(row) if !scene.is_inside => row.members.clone(),
        _ if scene.is_inside && !scene.is_elsewhere() || scene.pursuit.reading.is_some() => {
            scene.view.controls.iter().filter(|control| is_own(scene, control)).collect()
        }
        _ => Vec::new(),
    };
    let proposals = among(scene, &controls);
    match another_name(scene, &controls).filter(|_| proposals.iter().any(|it| it.decision().is_some())) {
        Some(name) => vec![scene.fail(format!("came to the form of {}, which is another record", quoted(name)))],
        None => proposals,
    }
}

/// The name in the form of the record that was opened, if that form has nothing of the record that was sought.
fn another_name<'a>(scene: &Scene, controls: &[&'a Control]) -> Option<&'a str> {
    let record = scene.record().filter(|it| scene.is_inside && scene.pursuit.changed.is_none() && !it.described)?;
    let is_title = |it: &&&Control| it.is_field() && (it.name.only_means("title") || it.name.only_means("name"));
    let title = controls.iter().find(is_title).filter(|it| !it.el.value.is_empty())?;
    let values: Vec<&str> = scene.view.controls.iter().map(|it| it.el.value.as_str()).collect();
    let shown = Text::new(&format!("{} ; {}", values.join(" ; "), scene.topic.source));
    let is_number = record.name.text.contains(char::is_numeric);
    (!is_number && record.name.fit(&shown).recall < 0.5).then_some(&title.el.value)
}

/// A control in a list's row belongs to that row's record, unless the run itself brought it up.
fn is_own(scene: &Scene, control: &Control) -> bool {
    let is_in_form = |changed: Changed| {
        changed.form.is_none() || control.el.form.is_none() || changed.form == control.el.form || control.fresh
    };
    let is_twin =
        |other: &&Control| other.el.label == control.el.label && other.has_row() && other.el.role == control.el.role;
    // A form may be a table with a row for each field.
    let is_property = || {
        Wish::open(scene)
            .iter()
            .any(|wish| wish.field.fit(control.row()).is_full() && (control.is_field() || control.is_toggle()))
    };
    let is_listed = control.has_row()
        && !control.el.label.is_empty()
        && scene.view.controls.iter().filter(is_twin).count() > 2
        && !((is_called_by_column(control) || control.is_toggle() && control.el.table_row.is_none()) && is_property());
    let is_about_unseen = scene.record().is_some() && !scene.is_inside;
    let narrows_list = scene.record().is_some() && control.name.words.first().is_some_and(|word| word.means("filter"));
    // "My website" is no field of a project that the search came across.
    let is_anothers =
        scene.intent.is_mine && scene.record().is_none() && scene.pursuit.has_left && !scene.is_users_own();
    let replaces = scene.intent.settings.iter().all(|it| it.change == Change::Put) || scene.intent.verb.means("assign");
    let is_put = replaces && !is_written_new(scene);
    (!is_listed || scene.is_recent(control))
        && !is_anothers
        && !scene.view.is_criterion(control)
        && !narrows_list
        && scene.pursuit.changed.is_none_or(is_in_form)
        && !is_about_unseen
        && !(is_put && !scene.is_adding && is_for_another_kind(scene.view, scene.turn.goal, control))
}

pub fn among(scene: &Scene, controls: &[&Control]) -> Vec<Proposal> {
    let (mut proposals, mut placed) = (Vec::new(), None);
    for wish in Wish::open(scene) {
        if wish.is_guess() && placed == Some(wish.at) {
            continue;
        }
        for &control in
            controls.iter().filter(|it| !wish.setting.is_label || it.is_toggle() || it.el.can(Ability::Select))
        {
            let proposal = if wish.setting.change == Change::Append {
                rewrite::propose(scene, wish, control)
            } else if matches!(wish.setting.change, Change::Raise | Change::Lower) {
                rewrite::shift(scene, wish, control)
            } else if rewrite::holds_a_list(wish, control) {
                rewrite::listed(scene, wish, control)
            } else if control.el.can(Ability::Select) {
                option(scene, wish, control)
            } else if control.is_toggle() {
                toggles::propose(scene, wish, control)
            } else if control.is_field() && (!scene.is_search(control) || is_own_filter(scene, wish, control)) {
                let suggests = control.el.role == Role::Combobox && wish.field.is_empty();
                own_name::in_parts(scene, wish, control)
                    .or_else(|| text(scene, wish, control))
                    .or_else(|| rewrite::propose(scene, wish, control))
                    .or_else(|| pickers::open(scene, wish, control).filter(|_| suggests))
            } else {
                pickers::open(scene, wish, control)
            };
            placed = proposal.as_ref().map(|_| wish.at).or(placed);
            proposals.extend(proposal.map(|proposal| {
                proposal
                    .with("field.spare_row", wish.setting.change == Change::Put && is_spare(scene, control))
                    .with("field.blank_twin", is_blank_twin(scene, control))
                    .with("field.later", wish.at as f32)
                    .with("field.fresh", scene.is_recent(control) || !control.el.context.dialog.is_empty())
            }));
        }
    }
    proposals
}

/// A search form's only field may be named after the column that it filters.
fn is_own_filter(scene: &Scene, wish: Wish, field: &Control) -> bool {
    scene.intent.aim == Aim::Filter && !field.is_search() && wish.field.fit(&field.name).is_exact()
}

/// The controls with the same label in other rows of a form.
fn twins<'a>(scene: &Scene<'a>, control: &'a Control) -> impl Iterator<Item = &'a Control<'a>> {
    scene.view.controls.iter().filter(|other| {
        other.el.table_row.is_some() && other.el.table_row != control.el.table_row && other.el.label == control.el.label
    })
}

/// Whether it stands in the blank row that a form keeps below its filled ones.
fn is_spare(scene: &Scene, control: &Control) -> bool {
    let is_blank = |it: &Control| !it.el.value.contains(char::is_alphanumeric);
    scene.intent.aim == Aim::Set && is_blank(control) && twins(scene, control).any(|twin| !is_blank(twin))
}

/// Whether an empty field has the name of one that is likelier meant: the one with the record's value, or the first of
/// a form that takes several new records.
fn is_blank_twin(scene: &Scene, field: &Control) -> bool {
    let is_twin = |other: &&Control| {
        other.is_field()
            && other.order != field.order
            && other.el.label.trim_end_matches(':') == field.el.label.trim_end_matches(':')
    };
    let is_likelier = |other: &Control| match scene.intent.aim {
        Aim::Set => !other.el.value.is_empty() && other.el.form != field.el.form,
        _ => {
            other.order < field.order
                && other.has_row()
                && other.el.context.row == field.el.context.row
                && !other.el.states.changed
        }
    };
    field.is_field() && field.el.value.is_empty() && scene.view.controls.iter().filter(is_twin).any(is_likelier)
}

/// A list called "New status", or one under "Move topic", shows what would be, and not what is.
pub fn only_offers(control: &Control) -> bool {
    let is_for_action = control
        .area()
        .words
        .first()
        .is_some_and(|word| word.means("moves") || word.means("assign") && word.text == word.stem);
    is_for_action || control.name.words.len() > 1 && ["add", "edit"].iter().any(|it| control.name.words[0].means(it))
}

fn text(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let naming = naming(scene, wish.field, field);
    let input = field.el.hints.input.as_str();
    let value = Text::new(&wish.value.text);
    let date = Date::within(&value).or_else(|| Date::from_today(&wish.value.words));
    let has_shape = wish.field.is_empty()
        && (wish.value.text.contains('@') && field.means("email")
            || wish.value.text.contains("://") && (input == "url" || field.means("url"))
            || date.is_some() && is_next_date(scene, field));
    // An empty field of a form that was there already belongs to some new record, and renames none.
    let is_blank = field.el.value.is_empty() && !scene.is_recent(field) && field.el.context.dialog.is_empty();
    if wish.setting.is_title && scene.intent.aim == Aim::Set && is_blank && !field.means("add") {
        return None;
    }
    let is_title = wish.setting.is_title && names_the_record(scene, field);
    let is_body = wish.field.means("body")
        && field.el.states.multiline
        && (field.el.value.is_empty() || !wish.field.means("comment"))
        && may_be_body(scene, wish, field);
    let suggests = field.el.role == Role::Combobox || field.el.states.popup;
    let is_new_value = scene.intent.aim != Aim::Create || !is_filled_by_run(scene, field);
    if naming.is_none() && !has_shape && !is_title && !is_body
        || wish.is_removal()
        || wish.is_flag()
        || wish.setting.is_title && names_another_kind(scene, field)
        || own_name::is_only_a_part(scene, wish, field)
        || scene.intent.verb.means("delete")
            && (field.el.value.is_empty() || !naming.is_some_and(|(fit, _)| fit.is_exact()))
        || !is_new_value
        || input == "password" && naming.is_none()
        || input == "number" && !wish.value.is_empty() && figure(wish.value).is_none()
        || wish
            .value
            .words
            .first()
            .is_some_and(|word| (word.means("mine") || word.means("oneself")) && !word.is_specific())
        || wish.setting.change == Change::Add && !suggests && !field.el.value.is_empty()
    {
        return None;
    }
    let written = match date {
        _ if input == "number" || wish.value.means("currency") && field.el.value.parse::<f64>().is_ok() => {
            figure(wish.value)
        }
        _ if has_own_unit(wish.value, field) => figure(wish.value),
        _ if input == "time" => clock_time(&value.words).map(|(time, _)| time),
        Some(date)
            if !date.ambiguous && (!wish.value.is_quoted() || input == "date") && !wish.value.text.contains(':') =>
        {
            let pattern = if input == "date" { "" } else { &field.el.hints.placeholder };
            let as_before = pattern_of(&field.el.value).unwrap_or("yyyy-mm-dd");
            date.written_as(pattern).or_else(|| date.written_as(as_before).filter(|_| !is_title))
        }
        _ => None,
    };
    let written = written.unwrap_or_else(|| wish.value.text.clone());
    let proposal = if field.el.value == written {
        wish.held(scene, "type")
    } else {
        let stage = Stage::Typed { setting: wish.at, way: wish.way_at, field: field.el.index };
        wish.settle(scene.change("type", typing(scene, field, written)), field).stage(stage)
    };
    let is_backward =
        wish.field.ids.first() > wish.value.ids.first() && !wish.value.is_specific() && !wish.value.is_empty();
    Some(
        named(proposal, wish.field, field, naming)
            .with("type.shape", has_shape)
            .with("type.title", is_title)
            .with("type.renames", is_title && field.means("renames"))
            .with("type.body", is_body && naming.is_none())
            .with("type.loose_words", is_backward || wish.setting.is_loose() || is_title && wish.field.is_empty()),
    )
}

/// A form's text is its first large field. On a record that exists, the box for a new comment is not its description.
fn may_be_body(scene: &Scene, wish: Wish, field: &Control) -> bool {
    let is_earlier = |other: &Control| {
        other.is_field() && other.el.states.multiline && other.el.form == field.el.form && other.el.value.is_empty()
    };
    let is_comment =
        field.means("comment") && field.el.value.is_empty() && scene.intent.aim == Aim::Set && !scene.is_adding;
    // A comment is no field of the record's own form.
    let holds_record = |other: &Control| {
        other.is_field() && !other.el.value.is_empty() && !scene.is_search(other) && !other.el.states.changed
    };
    let is_own_field = is_written_new(scene)
        && !scene.is_recent(field)
        && !field.means("answers")
        && (field.name.words.iter().any(|word| word.means("remark"))
            || field.means("description")
            || field.name.is_empty())
        && scene.view.controls.iter().any(holds_record);
    !(is_own_field
        || is_comment && wish.field.means("description")
        || field.el.form.is_some()
            && scene.view.controls[..field.order].iter().any(is_earlier)
            && wish.field.text == "text")
}

pub fn is_filled_by_run(scene: &Scene, field: &Control) -> bool {
    let is_it = |past: &&Past| {
        past.place == scene.view.screen.place
            && past.target.as_ref().is_some_and(|target| target.index == field.el.index)
    };
    !field.el.value.is_empty() && scene.turn.history.iter().filter(is_it).any(|past| past.kind == Operation::TypeText)
}

/// A field that is "in minutes" takes the 5 of "5 minutes".
fn has_own_unit(value: &Name, field: &Control) -> bool {
    let [figure, unit] = &value.words[..] else { return false };
    let is_said = |text: &Text| text.words.iter().any(|word| word.text == unit.text);
    figure.number().is_some()
        && !value.is_quoted()
        && (is_said(&field.name) || is_said(&Text::new(&field.el.hints.title)))
}

/// The number alone, without its currency or unit.
fn figure(value: &Name) -> Option<String> {
    let mut numbers = value.words.iter().filter(|word| word.number().is_some());
    let word = numbers.next().filter(|_| numbers.next().is_none() && value.words.len() <= 3)?;
    Some(if number(&word.text).is_some() && !word.text.contains(',') {
        word.text.clone()
    } else {
        word.number()?.to_string()
    })
}

/// A quotation is typed by its name, so that a replay can put another text in its place.
pub fn typing(scene: &Scene, field: &Control, text: String) -> Decision {
    let known = scene.turn.known.iter().find(|known| known.kind == KnownKind::Quote && known.text == text);
    let text = known.map_or(TextChoice::Literal(text), |known| TextChoice::Known(known.name.clone()));
    Decision { text: Some(text), ..aimed(Operation::TypeText, field) }
}

/// How well a choice's label gives the value: 1 to the letter, less in another form or with more words.
pub fn gives(value: &Name, label: &Text) -> Option<f32> {
    if value.equals(label) {
        return Some(1.0);
    }
    let fit = value.fit(label);
    let is_refusal = label.means("refusal") != value.means("refusal");
    let is_whole = !value.is_specific() || value.stands_in(label) || fit.is_exact();
    (fit.is_full() && !is_refusal && is_whole).then_some(0.8 * fit.precision)
}

/// The option of a native select that gives the value best, unless two do equally.
pub fn best_option(value: &Name, list: &Control) -> Option<(usize, f32)> {
    let options = list.el.options.iter().enumerate().filter(|(_, option)| !option.disabled);
    let mut fitting: Vec<(usize, f32)> =
        options.filter_map(|(at, option)| Some((at, gives(value, &Text::new(&option.label))?))).collect();
    fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
    fitting.first().copied().filter(|best| best.1 > 0.99 || fitting.get(1).is_none_or(|next| next.1 < best.1 - 0.3))
}

pub fn selecting(list: &Control, option: usize) -> Decision {
    Decision { option: Some(option as u32), ..aimed(Operation::Select, list) }
}

/// In a list that takes several options, one that has to go because the goal sets the whole field.
fn displaced(scene: &Scene, wish: Wish, list: &Control, wanted: usize) -> Option<usize> {
    let replaces = scene.intent.verb.means("sets") || scene.intent.verb.means("replaces");
    let is_whole = replaces && wish.setting.change == Change::Put && !wish.field.is_empty();
    let is_other = |(at, option): (usize, &SelectOption)| option.selected && at != wanted;
    list.el.options.iter().enumerate().position(is_other).filter(|_| is_whole && list.el.states.multiple)
}

fn option(scene: &Scene, wish: Wish, list: &Control) -> Option<Proposal> {
    if let Some(proposal) = toggles::in_list(scene, wish, list) {
        return Some(proposal);
    }
    let naming = naming(scene, wish.field, list);
    if naming.is_none() && !wish.field.is_empty() && !wish.field.words.iter().all(|word| word.verb().is_some()) {
        return None;
    }
    let Some((at, closeness)) = best_option(wish.value, list) else {
        let is_meant = naming.is_some_and(|(fit, is_own)| is_own && fit.is_exact()) && wish.setting.ways.len() == 1;
        let reason = format!("found no {} among the choices for {}", quoted(&wish.value.text), quoted(&list.el.label));
        let is_whole = list.el.options.len() > 1 && !list.el.states.multiple && scene.intent.aim == Aim::Set;
        return (is_meant && is_whole && scene.record().is_some()).then(|| scene.propose("lack", Move::Fail(reason)));
    };
    let option = &list.el.options[at];
    // A list of actions or of further filters sets no field, and a state is no entry among several.
    let is_no_field = list.means("action")
        || list.means("filter") && list.means("add")
        || list.el.states.multiple && wish.value.ids == scene.intent.verb.ids;
    if naming.is_none() && (is_no_field || closeness < 0.75) {
        return None;
    }
    // Each row of such a list is a member, and a further member needs a row of its own.
    let is_taken = list.el.table_row.is_some() && list.el.value.contains(char::is_alphanumeric) && !option.selected;
    if wish.is_flag() && naming.is_none() || wish.setting.change == Change::Add && is_taken && !list.el.states.multiple
    {
        return None;
    }
    let proposal = match pickers::side_of(scene, list) {
        Some(is_chosen) if is_chosen != wish.is_removal() => wish.held(scene, "choose"),
        Some(_) => {
            let stage = Stage::Marked { setting: wish.at, list: list.el.index };
            touching(scene.change("choose", selecting(list, at)), list).stage(stage)
        }
        None if wish.is_removal() && !list.el.states.multiple => return None,
        None if let Some(other) = displaced(scene, wish, list, at) => {
            touching(scene.change("choose", selecting(list, other)), list)
        }
        None if option.selected && only_offers(list) => touching(wish.held(scene, "choose"), list),
        None if option.selected != wish.is_removal() => wish.held(scene, "choose"),
        None => wish.settle(scene.change("choose", selecting(list, at)), list),
    };
    Some(named(proposal, wish.field, list, naming).with("value.closeness", closeness))
}
