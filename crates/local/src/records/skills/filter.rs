//! Narrows a list: by a link, by a field, or with a builder of column, comparison and value.

use jev_cu_core::{role::Role, screen::Ability};

use super::fields::{self, Wish, best_option, gives, selecting, touching};
use crate::{
    language::Text,
    records::{
        address::{is_address, page_of, path_of, query_of, says_order},
        name::{has_word, is_plural},
        pursuit::Stage,
        scene::Scene,
        score::{Move, Proposal},
    },
    skills::unfolds,
    view::Control,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let kind = &scene.intent.kind;
    let is_other_list = scene.is_elsewhere() || kind.words.len() > 1 && !kind.fit(&scene.topic).is_full();
    if is_other_list && scene.pursuit.reading.is_none() {
        return Vec::new();
    }
    // A form that is posted with a Save button edits records.
    let edits = |control: &Control| {
        let in_form =
            || scene.pressable().filter(|button| button.el.form == control.el.form && control.el.form.is_some());
        in_form().any(|button| button.means("save")) && !in_form().any(|button| button.means("narrows"))
    };
    let ticks_a_row = |control: &Control| {
        control.is_toggle()
            && scene
                .rows
                .iter()
                .any(|row| row.members.len() > 2 && std::ptr::eq(row.members[0], control) && row.title().is_some())
    };
    let is_filter = |control: &&Control| {
        scene.listed_row(control).is_none()
            && !ticks_a_row(control)
            && !edits(control)
            && !has_ticked_rival(scene, control)
    };
    let controls: Vec<&Control> = scene.view.controls.iter().filter(is_filter).collect();
    let compares = scene.intent.settings.iter().any(|setting| setting.comparison.is_some());
    let mut proposals = if compares { Vec::new() } else { fields::among(scene, &controls) };
    for wish in Wish::open(scene) {
        proposals.extend(scene.pressable().filter(|_| !compares).filter_map(|control| link(scene, wish, control)));
        proposals.extend(builder(scene, wish).or_else(|| ready_row(scene, wish)));
        proposals.extend(controls.iter().filter_map(|control| reveal(scene, wish, control)));
    }
    let opens_filters = |control: &&Control| {
        (control.name.only_means("filter")
            || control.name.only_means("search")
            || control.means("filter") && (control.means("add") || control.means("open") && unfolds(control)))
            && !control.el.states.submits
            && control.el.states.expanded != Some(true)
            && !scene.has_tried(control)
    };
    let open = |it: &Control| scene.visit("menu", it).with("menu.actions", !is_address(&it.el.hints.href));
    proposals.extend(scene.pressable().filter(opens_filters).map(open));
    proposals
}

/// "Only" this box would mean clearing the others, which is a literal step.
fn has_ticked_rival(scene: &Scene, control: &Control) -> bool {
    let is_rival = |other: &Control| {
        other.el.role == Role::Checkbox
            && other.el.index != control.el.index
            && other.el.context.section == control.el.context.section
    };
    control.el.role == Role::Checkbox && scene.view.controls.iter().any(|other| is_rival(other) && other.is_on())
}

fn link(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    let el = control.el;
    let closeness = gives(wish.value, &control.name).filter(|&closeness| closeness > 0.75 && !control.is_command())?;
    let (here, there) = (path_of(&scene.view.screen.place), path_of(&el.hints.href));
    let stays = !is_address(&el.hints.href) || page_of(here) == page_of(there);
    let address = Text::code(query_of(there));
    let around = Text::new(&format!("{} {}", el.context.section, el.context.column));
    let is_named =
        !wish.field.is_empty() && wish.field.telling().all(|word| has_word(&around, word) || has_word(&address, word));
    let is_listed = scene.listed_row(control).is_some() || el.role == Role::Cell;
    let is_other_list = !stays && control.name.words.iter().any(is_plural) && !wish.value.words.iter().any(is_plural);
    if is_listed && matches!(el.role, Role::Cell | Role::Item)
        || is_other_list
        || !stays && (is_listed || control.has_row() && !is_named || !scene.has_no_kind() && !scene.is_of_kind())
        || el.states.popup
        || el.role == Role::Option
    {
        return None;
    }
    if says_order(&address) && !says_order(&Text::code(query_of(here))) {
        return None;
    }
    let is_only = scene.pursuit.settled.len() + 1 == scene.intent.settings.len();
    let proposal = if el.states.selected {
        wish.held(scene, "narrow")
    } else {
        let stage = if is_only { Stage::Followed } else { Stage::Free };
        scene.press("narrow", control).stage(stage).then(|after| _ = after.settled.insert(wish.at))
    };
    Some(
        proposal
            .with("value.closeness", closeness)
            .with("narrow.same_page", stays)
            .with("narrow.field_named", is_named)
            .with("narrow.field_unseen", !wish.field.is_empty() && !is_named)
            .with("narrow.in_row", is_listed),
    )
}

/// A folded group, or an entry under "Add filter", that brings up the control for the field.
fn reveal(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    (!scene.has_tried(control)).then_some(())?;
    let look = if control.el.can(Ability::Select) {
        let (at, _) = best_option(wish.field, control).filter(|_| control.means("filter") && control.means("add"))?;
        Proposal { what: Move::Look(selecting(control, at)), ..scene.visit("menu", control) }
    } else {
        let opens = control.el.states.expanded == Some(false) && !control.is_popup()
            || control.fresh && control.el.role == Role::Menuitem;
        (opens && wish.field.fit(&control.name).is_exact()).then(|| scene.visit("menu", control))?
    };
    Some(look.with("menu.says_field", true).with("menu.actions", true))
}

/// What follows a builder's list of columns: perhaps a list of comparisons, and the field for the value.
fn rest_of<'a>(scene: &Scene<'a>, column: u32) -> Option<(Option<&'a Control<'a>>, &'a Control<'a>)> {
    let after = scene.view.controls.iter().skip_while(|control| control.el.index != column).skip(1);
    let mut after = after.filter(|control| !is_clutter(control));
    match (after.next()?, after.next()) {
        (field, _) if field.is_field() => Some((None, field)),
        (list, Some(field)) if is_list(list) && field.is_field() => Some((Some(list), field)),
        _ => None,
    }
}

fn is_list(control: &Control) -> bool {
    control.el.can(Ability::Select) || control.is_popup() && control.el.role == Role::Combobox
}

/// The cross that empties a list, and the entries of an open one.
fn is_clutter(control: &Control) -> bool {
    matches!(control.el.role, Role::Item | Role::Option)
}

/// A row that is already about the field, so that only its comparison and its value are left.
fn ready_row(scene: &Scene, wish: Wish) -> Option<Proposal> {
    wish.setting.comparison?;
    let controls: Vec<&Control> = scene.view.controls.iter().filter(|control| !is_clutter(control)).collect();
    let compares = |list: &Control| {
        ["equal", "contains", "greater", "smaller"].iter().any(|it| Text::new(&list.el.value).means(it))
    };
    let row = controls.windows(3).find(|row| {
        is_list(row[1]) && compares(row[1]) && row[2].is_field() && fields::naming(scene, wish.field, row[2]).is_some()
    })?;
    let stage = Stage::Building { setting: wish.at, way: wish.way_at, column: row[0].el.index };
    Some(scene.propose("build", Move::Note).stage(stage).with("value.closeness", 1.0).with("build.compares", true))
}

fn builder(scene: &Scene, wish: Wish) -> Option<Proposal> {
    scene.view.able(Ability::Select).find_map(|list| {
        let (comparisons, _) = rest_of(scene, list.el.index).filter(|(_, field)| field.el.value.is_empty())?;
        let (at, closeness) = best_option(wish.field, list).filter(|_| !wish.value.is_empty())?;
        let stage = Stage::Building { setting: wish.at, way: wish.way_at, column: list.el.index };
        let proposal = touching(scene.change("build", selecting(list, at)), list).stage(stage);
        Some(proposal.with("value.closeness", closeness).with("build.compares", comparisons.is_some()))
    })
}

pub fn go_on(scene: &Scene, setting: usize, way: usize, column: u32) -> Vec<Proposal> {
    let Some((wish, (comparisons, field))) = Wish::at(scene, setting, way).zip(rest_of(scene, column)) else {
        return Vec::new();
    };
    let concept = wish.setting.comparison.unwrap_or("equal");
    let is_wanted = |label: &str| {
        let (label, is_inclusive) = (Text::new(label), wish.setting.is_inclusive);
        let says_equal =
            label.source.contains(['=', '≥', '≤']) || label.words.iter().any(|word| word.text.starts_with("equal"));
        let is_denied = label.means("refusal") || label.source.contains(['!', '≠']) || label.source.contains("<>");
        let orders = label.means("greater") || label.means("smaller");
        label.means(concept)
            && !is_denied
            && if concept == "equal" { !orders } else { !orders || says_equal == is_inclusive }
    };
    if let Some(list) = comparisons.filter(|list| list.is_popup() && !is_wanted(&list.el.value)) {
        let entry = scene.pressable().find(|entry| entry.el.role == Role::Option && is_wanted(&entry.el.label));
        return vec![match entry.or(Some(list).filter(|list| !scene.has_tried(list))) {
            Some(control) => scene.visit("follow", control).stage(scene.pursuit.stage),
            None => scene.fail("found no such comparison in the filter".into()),
        }];
    }
    let is_set = comparisons.is_some_and(Control::is_popup);
    match comparisons.map(|list| (list, list.el.options.iter().position(|option| is_wanted(&option.label)))) {
        Some((list, Some(at))) if !list.el.options[at].selected => {
            vec![scene.change("follow", selecting(list, at)).stage(scene.pursuit.stage)]
        }
        None | Some((_, None)) if wish.setting.comparison.is_some() && !is_set => {
            vec![scene.fail("found no such comparison in the filter".into())]
        }
        _ => vec![wish.settle(scene.change("follow", fields::typing(scene, field, wish.value.text.clone())), field)],
    }
}
