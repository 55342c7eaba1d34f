//! Turns the pages of a list.

use jev_cu_core::role::Role;

use super::{find, open};
use crate::{
    language::{Shape, Text, Word},
    records::{
        address::{is_address, query_of},
        pursuit::Stage,
        scene::{Scene, is_pressable},
        score::{Move, Proposal},
    },
    view::Control,
};

/// The pager's link to the page of that number, or to the next or the previous one.
pub fn turn(scene: &Scene) -> Vec<Proposal> {
    let turning = |link| open::follow(scene, link).with("open.title", true).with("go.nearby", true);
    if let Some(way) = ["next", "previous"].into_iter().find(|way| scene.intent.object.means(way)) {
        return steppers(scene, way).take(1).map(turning).collect();
    }
    let number = scene.intent.object.words.first().and_then(|word| word.ordinal().map(f64::from).or(word.number()));
    if number == Some(-1.0) {
        return to_last_page(scene).into_iter().collect();
    }
    let is_it = |link: &&Control| {
        let mut words =
            link.name.words.iter().filter(|word| word.weight() > 0.0 && !word.is_kind() && word.verb().is_none());
        words.next().is_some_and(|word| number.is_some() && word.number() == number)
            && words.next().is_none()
            && link.el.context.column.is_empty()
    };

    let link = scene.pressable().filter(is_it).find(|link| is_pager(link));
    link.map(turning).into_iter().collect()
}

fn is_pager(link: &Control) -> bool {
    has_page_number(link) || link.area().means("paging") || link.name.means("paging")
}

/// A pager may show only the nearest pages, so it is followed until it leads no further.
fn to_last_page(scene: &Scene) -> Option<Proposal> {
    let pages = || scene.pressable().filter(|link| is_pager(link) && link.el.context.column.is_empty());
    if let Some(link) = pages().find(|link| link.name.words.iter().any(|word| word.ordinal() == Some(-1))) {
        return Some(scene.visit("follow", link).stage(Stage::Followed));
    }
    let number = |label: &Text| label.words.last()?.number().map(|it| it as usize);
    let reached = scene.turn.history.iter().filter_map(|past| number(&Text::new(&past.target.as_ref()?.label))).max();
    let highest = pages()
        .max_by_key(|link| number(&link.name))
        .filter(|link| number(&link.name) > reached.max(Some(1)) && !link.el.states.selected);
    let next = || steppers(scene, "next").find(|_| !scene.pursuit.tried.contains(&scene.view.print()));
    match highest.or_else(next) {
        Some(link) => (scene.pursuit.looks < find::BUDGET).then(|| turn_page(scene, "follow", link)),
        None => (scene.pursuit.looks > 0).then(|| scene.propose("follow", Move::Met)),
    }
}

/// Notes the page that is left, since a script's "Next" is the same control on every page.
pub fn turn_page(scene: &Scene, skill: &'static str, pager: &Control) -> Proposal {
    scene.visit(skill, pager).then(|after| _ = after.tried.insert(scene.view.print()))
}

pub fn pager<'a>(scene: &Scene<'a>) -> Option<&'a Control<'a>> {
    let is_new = |control: &&Control| {
        let is_tried = scene.pursuit.tried.contains(&scene.view.print())
            || is_address(&control.el.hints.href) && scene.has_tried(control);
        !(control.el.states.selected || is_tried)
    };
    let is_numbered = |link: &&Control| {
        // A screen reader may be told "Show rows 26 to 50" where the link shows "2".
        let is_explained = link.area().means("paging") && !query_of(&link.el.hints.href).ends_with("=1");
        (is_explained || matches!(link.name.words.as_slice(), [word] if word.number().is_some_and(|page| page > 1.0)))
            && link.el.context.column.is_empty()
            && has_page_number(link)
            && is_address(&link.el.hints.href)
    };
    let mut onward = steppers(scene, "next").chain(steppers(scene, "loadmore"));
    onward
        .find(is_new)
        .or_else(|| scene.pressable().filter(|it| !it.el.states.submits).filter(is_numbered).find(is_new))
}

/// The controls that turn a list's pages one way. A button that sends fields belongs to a wizard.
pub fn steppers<'a>(scene: &Scene<'a>, way: &'static str) -> impl Iterator<Item = &'a Control<'a>> {
    let holds_value = |other: &Control| !is_pressable(other) && other.el.form.is_some();
    scene.pressable().filter(move |control| {
        let sends = || scene.view.controls.iter().any(|other| holds_value(other) && other.el.form == control.el.form);
        let is_plain = |word: &Word| {
            word.means(way)
                || word.is_kind()
                || word.weight() == 0.0
                || word.means("open")
                || word.shape != Shape::Letters && has_page_number(control)
        };
        // In a form, an arrow may move an entry between two lists.
        let is_arrow = control.el.role == Role::Button && control.name.words.iter().any(Word::is_mark);
        let says_so = control.means(way) && control.name.words.iter().all(is_plain);
        says_so
            && !(control.el.states.icon && control.el.table_row.is_some())
            && ![">>", "<<"].contains(&control.el.label.as_str())
            && !((control.el.states.submits || is_arrow) && sends())
    })
}

fn has_page_number(link: &Control) -> bool {
    let is_number = |key: Text| {
        key.words.iter().any(|word| ["p", "page", "paged", "offset", "start"].contains(&word.text.as_str()))
            && !key.words.iter().any(|word| ["per", "size"].contains(&word.text.as_str()))
    };
    query_of(&link.el.hints.href).split('&').filter_map(|pair| pair.split('=').next()).map(Text::code).any(is_number)
}
