//! Opens a row of the page's main list by its place.

use jev_cu_core::role::Role;

use super::paging;
use crate::{
    records::{
        address::{is_address, page_of},
        pursuit::Stage,
        rows::Row,
        scene::{Scene, is_pressable},
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene, nth: i32) -> Option<Proposal> {
    let doors = doors(scene);
    (!doors.is_empty() && !scene.is_elsewhere()).then_some(())?;
    if let Some(pager) = paging::pager(scene).filter(|_| nth < 0) {
        return Some(paging::turn_page(scene, "follow", pager));
    }
    let is_cut = scene.view.is_cut_short();
    let door = if nth < 0 { doors.last().filter(|_| !is_cut) } else { doors.get(usize::try_from(nth - 1).ok()?) };
    Some(scene.visit("follow", door?).stage(Stage::Followed))
}

/// What opens each row of the page's one table or grid, or else of a list whose links lead below the page's own address.
fn doors<'a>(scene: &Scene<'a>) -> Vec<&'a Control<'a>> {
    let rows = || scene.rows.iter().filter(|row| !row.members[0].el.states.navigation);
    let headings = |row: &'a Row| row.cells().iter().map(|cell| cell.heading.source.as_str()).collect::<Vec<_>>();
    let table: Vec<&Row> = rows().filter(|row| row.cells().len() > 1).collect();
    if let Some(first) = table.first() {
        let doors: Option<Vec<_>> =
            table.iter().map(|row| door(row).filter(|_| headings(row) == headings(first))).collect();
        return doors.unwrap_or_default();
    }
    let marked: Vec<&Row> = rows().filter(|row| row.members[0].el.role == Role::Row).collect();
    if !marked.is_empty() {
        let is_link = |it: &&Control| it.el.role == Role::Link && !it.is_command();
        let is_one_list =
            marked.iter().all(|row| row.members[0].el.context.section == marked[0].members[0].el.context.section);
        let doors: Option<Vec<_>> = marked.iter().map(|row| row.members.iter().copied().find(is_link)).collect();
        return doors.filter(|_| is_one_list).unwrap_or_default();
    }
    let folder = format!("{}/", page_of(&scene.view.screen.place).trim_end_matches('/'));
    let is_below = |link: &&Control| {
        !link.el.states.navigation
            && link.el.hints.href.strip_prefix(&folder).is_some_and(|it| it.starts_with(char::is_numeric))
    };
    let mut doors: Vec<&Control> = scene.links().filter(is_below).collect();
    doors.dedup_by_key(|link| link.el.hints.href.split('#').next());
    doors
}

fn door<'a>(row: &Row<'a>) -> Option<&'a Control<'a>> {
    let members = || row.members.iter().copied().filter(|it| is_pressable(it));

    let link = members()
        .find(|it| is_address(&it.el.hints.href) && !it.is_command() && !it.el.states.icon && row.has_early(it));
    let saying = |concept: &str| members().find(|it| it.name.only_means(concept));
    saying("open").or_else(|| members().find(|it| it.el.role == Role::Row)).or(link).or_else(|| saying("edit"))
}
