//! Narrows a list with a builder of column, comparison and value.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::fields::{self, Wish, best_option, selecting, touching};
use super::labels;
use crate::{
    language::Text,
    records::{
        pursuit::Stage,
        scene::Scene,
        score::{Move, Proposal},
    },
    view::Control,
    work::{plain, quoted},
};

pub fn propose(scene: &Scene, wish: Wish) -> Option<Proposal> {
    column(scene, wish).or_else(|| ready_row(scene, wish))
}

/// Whether the field that was changed last follows a list of comparisons.
pub fn was_used(scene: &Scene) -> bool {
    let field = scene.pursuit.changed.and_then(|changed| scene.view.control(changed.control));
    field.and_then(|field| scene.view.controls[..field.order].last()).is_some_and(compares)
}

/// Perhaps a list of comparisons, and the control for the value. They follow the list of columns, or came up with its
/// choice.
fn rest_of<'a>(
    scene: &Scene<'a>,
    column: u32,
    newest: Option<u32>,
) -> Option<(Option<&'a Control<'a>>, &'a Control<'a>)> {
    let parts = || scene.view.controls.iter().filter(|control| !is_clutter(control));
    let pair = |parts: &mut dyn Iterator<Item = &'a Control<'a>>| match (parts.next()?, parts.next()) {
        (field, _) if field.is_field() => Some((None, field)),
        (list, Some(value)) if is_list(list) && value.is_field() => Some((Some(list), value)),
        (list, Some(value)) if compares(list) && value.el.role != Role::Button && !value.el.options.is_empty() => {
            Some((Some(list), value))
        }
        _ => None,
    };
    let is_new = |it: &&Control| newest.is_some_and(|newest| it.el.index > newest) && (is_list(it) || it.is_field());
    let adds_rows = scene.view.control(column).is_none_or(|list| list.el.options.first().is_some_and(|it| it.selected));
    let following = || pair(&mut parts().skip_while(|control| control.el.index != column).skip(1));
    let added = || pair(&mut parts().filter(is_new));
    if adds_rows { added().or_else(following) } else { following().or_else(added) }
}

pub fn compares(list: &Control) -> bool {
    let is_comparison = |label: &str| {
        let label = Text::new(label);
        let signs = ["equal", "contains", "greater", "smaller", "begins"];
        signs.iter().any(|it| label.means(it))
            && label.words.iter().filter(|word| word.weight() > 0.0 && !word.is_mark()).count() <= 1
    };
    is_list(list)
        && (is_comparison(&list.el.value) || list.el.options.iter().take(4).any(|it| is_comparison(&it.label)))
}

/// Whether it offers the table's columns in order to filter by one, and not to group or to sort by it.
fn offers_columns(list: &Control) -> bool {
    let says_filter = list.means("filter") || list.aliases().iter().any(|it| it.text.means("filter"));
    says_filter && list.el.options.first().is_some_and(|it| it.selected)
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
    let row = controls
        .windows(3)
        .find(|row| compares(row[1]) && row[2].is_field() && labels::naming(scene, wish.field, row[2]).is_some())?;
    let stage = Stage::Building { setting: wish.at, way: wish.way_at, column: row[0].el.index, newest: None };
    Some(scene.propose("build", Move::Note).stage(stage).with("value.closeness", 1.0).with("build.compares", true))
}

fn column(scene: &Scene, wish: Wish) -> Option<Proposal> {
    scene.view.able(Ability::Select).find_map(|list| {
        let (at, closeness) = best_option(wish.field, list).filter(|_| !wish.value.is_empty() && !wish.is_flag())?;
        let rest = rest_of(scene, list.el.index, None).filter(|(_, field)| field.el.value.is_empty());
        (rest.is_some() || offers_columns(list)).then_some(())?;
        let stage =
            Stage::Building { setting: wish.at, way: wish.way_at, column: list.el.index, newest: Some(scene.newest()) };
        let proposal = touching(scene.change("build", selecting(list, at)), list).stage(stage);
        Some(
            proposal
                .with("value.closeness", closeness)
                .with("build.compares", rest.is_some_and(|(list, _)| list.is_some())),
        )
    })
}

pub fn go_on(scene: &Scene, setting: usize, way: usize, column: u32, newest: Option<u32>) -> Vec<Proposal> {
    let Some(wish) = Wish::at(scene, setting, way) else { return Vec::new() };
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
    let entry = scene.pressable().find(|entry| entry.el.role == Role::Option && is_wanted(&entry.el.label));
    let Some((comparisons, field)) = rest_of(scene, column, newest) else {
        // The open list of comparisons may cover the rest of its row.
        let choice = entry.map(|entry| scene.visit("follow", entry));
        // Or the row is still being fetched.
        let wait = || (scene.before.waits == 0).then(|| scene.propose("follow", Move::Look(plain(Operation::Wait))));
        return choice.or_else(wait).map(|it| it.stage(scene.pursuit.stage)).into_iter().collect();
    };
    if let Some(list) = comparisons.filter(|list| list.is_popup() && !is_wanted(&list.el.value)) {
        return vec![match entry.or(Some(list).filter(|list| !scene.has_tried(list))) {
            Some(control) => scene.visit("follow", control).stage(scene.pursuit.stage),
            None => scene.fail("found no such comparison in the filter".into()),
        }];
    }
    let is_set = comparisons.is_some_and(Control::is_popup);
    // A plain LIKE looks for the whole text, and "LIKE %…%" for a part of it.
    let place_in = |list: &Control| {
        let wanted = || list.el.options.iter().enumerate().filter(|(_, option)| is_wanted(&option.label));
        wanted()
            .find(|(_, option)| concept == "contains" && option.label.contains('%'))
            .or(wanted().next())
            .map(|(at, _)| at)
    };
    match comparisons.map(|list| (list, place_in(list))) {
        Some((list, Some(at))) if !list.el.options[at].selected => {
            vec![scene.change("follow", selecting(list, at)).stage(scene.pursuit.stage)]
        }
        None | Some((_, None)) if wish.setting.comparison.is_some() && !is_set => {
            vec![scene.fail("found no such comparison in the filter".into())]
        }
        _ if field.el.can(Ability::Select) => vec![match best_option(wish.value, field) {
            Some((at, _)) => wish.settle(scene.change("follow", selecting(field, at)), field),
            None => scene.fail(format!("found no {} among the filter's choices", quoted(&wish.value.text))),
        }],
        _ => vec![wish.settle(scene.change("follow", fields::typing(scene, field, wish.value.text.clone())), field)],
    }
}
