//! Finding as a search. Every way onward is a candidate, the best is taken, and a dead end leads back.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::{fields::Wish, search};
use crate::{
    language::{Shape, Text, Word},
    progress::hash,
    records::{
        intent::{Aim, Record},
        name::{Name, has_word},
        pursuit::Stage,
        rows::{Naming, Row},
        scene::{Scene, is_address, is_pressable, origin_of, path_of},
        score::{Move, Proposal},
    },
    skills::unfolds,
    view::Control,
    work::{aimed, plain},
};

/// How many steps one record may take to find.
const BUDGET: usize = 20;

/// The intent to open: its last step, or the sight of what it asked for.
pub fn open(scene: &Scene) -> Vec<Proposal> {
    let Some(record) = scene.record() else {
        let kind = &scene.intent.kind;
        let links =
            scene.links().filter(|link| kind.fit(&link.name).is_exact() && !unfolds(link) && is_safe(scene, link));
        return links.map(|link| scene.visit("open", link).stage(Stage::Followed).with("open.title", true)).collect();
    };
    if scene.is_inside {
        return (scene.pursuit.looks > 0).then(|| scene.propose("follow", Move::Met)).into_iter().collect();
    }
    let Some(row) = scene.row() else { return Vec::new() };
    let is_title = scene.found[0].1 == Naming::Title;
    let propose = |control| scene.visit("open", control).stage(Stage::Followed).with("open.title", is_title);
    door(scene, row, record).map(propose).into_iter().collect()
}

/// Sorting is a literal step, once the list is reached.
pub fn arrive(scene: &Scene) -> Vec<Proposal> {
    let release = || scene.propose("follow", Move::Note).then(|after| after.released = true);
    (!scene.is_elsewhere()).then(release).into_iter().collect()
}

/// The control that leads from a row to its record.
fn door<'a>(scene: &Scene, row: &Row<'a>, record: &Record) -> Option<&'a Control<'a>> {
    let members = || row.members.iter().copied().filter(|control| is_pressable(control) && !scene.has_tried(control));
    let saying = |concept: &str| {
        members().find(|control| {
            let leads = control.name.words.first().is_some_and(|word| word.means(concept));
            leads && (control.name.words.len() == 1 || record.name.stands_in(&control.name))
                || control.name.is_empty() && control.means(concept)
        })
    };
    let is_title = scene.found[0].1 == Naming::Title;
    let named = row.link_named(record).filter(|_| is_title).filter(|link| !scene.has_tried(link));
    // A row that is named by a cell may link to another record under that name.
    let first = || {
        members().find(|control| {
            control.el.role == Role::Link
                && !control.is_command()
                && !control.el.states.icon
                && (!is_title || control.name.words.iter().all(|word| word.shape == Shape::Number))
        })
    };
    let whole = || members().find(|control| matches!(control.el.role, Role::Row | Role::Listitem));
    match scene.intent.aim {
        Aim::Set => saying("edit").or(named).or_else(|| saying("open")).or_else(first).or_else(whole),
        _ => named.or_else(|| saying("open")).or_else(first).or_else(whole).or_else(|| saying("edit")),
    }
}

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let pursuit = scene.pursuit;
    if pursuit.looks >= BUDGET || pursuit.ticked {
        return Vec::new();
    }
    let mut proposals = Vec::new();
    if scene.is_inside && !scene.is_elsewhere() || pursuit.changed.is_some() {
        proposals.extend(within(scene));
    }
    if pursuit.changed.is_some() {
        return proposals;
    }
    match scene.record().filter(|_| !scene.is_inside) {
        Some(record) => match scene.row() {
            Some(row) => proposals.extend(from_row(scene, row, record)),
            // Two rows with the same name leave the choice to a person.
            None if scene.found.len() > 1
                && scene.found[0].1 > Naming::Partly
                && (scene.is_of_kind() || pursuit.looks == 0) =>
            {
                return proposals;
            }
            None => proposals.extend(along_list(scene, record)),
        },
        None if scene.record().is_some() && pursuit.depth == 0 => return proposals,
        None => {}
    }
    proposals.extend(scene.links().filter_map(|link| onward(scene, link)));
    if pursuit.depth > 0
        && scene.view.screen.can_go_back
        && scene.record().is_some()
        && (scene.intent.kind.is_empty() || !scene.is_of_kind())
    {
        let back = scene.look("back", plain(Operation::GoBack));
        proposals.push(back.then(|after| (after.depth, after.inside) = (after.depth - 1, None)));
    }
    proposals
}

/// A link that only leads to another page of this site.
fn is_safe(scene: &Scene, link: &Control) -> bool {
    let href = &link.el.hints.href;
    let acts =
        ["delete", "logout", "buy", "download", "export", "add", "send"].iter().any(|concept| link.means(concept));
    !acts
        && link.el.hints.method.is_empty()
        && (!is_address(href) || origin_of(href) == origin_of(&scene.view.screen.place))
}

fn from_row(scene: &Scene, row: &Row, record: &Record) -> Vec<Proposal> {
    let enter = |proposal: Proposal| proposal.then(|after| after.inside = Some(scene.reading));
    let is_title = scene.found[0].1 == Naming::Title;
    let mut proposals = Vec::new();
    if scene.intent.aim != Aim::Open {
        proposals.extend(
            door(scene, row, record).map(|door| enter(scene.visit("enter", door)).with("enter.title", is_title)),
        );
        let is_menu = |control: &&&Control| {
            is_pressable(control)
                && !scene.has_tried(control)
                && (control.means("more")
                    || control.means("action")
                    || control.is_popup() && control.el.role == Role::Button)
        };
        proposals.extend(row.members.iter().find(is_menu).map(|menu| enter(scene.visit("row_menu", menu))));
    }
    // Some rows show their actions only under the pointer.
    let key = hash(["hover", &row.members[0].el.context.row]);
    let hovers = row.members.iter().find(|control| {
        control.el.can(Ability::Hover)
            && matches!(control.el.role, Role::Row | Role::Listitem | Role::Item | Role::Cell)
    });
    if let Some(control) = hovers.filter(|_| scene.intent.aim == Aim::Invoke && !scene.pursuit.tried.contains(&key)) {
        proposals
            .push(scene.look("row_menu", aimed(Operation::Hover, control)).then(|after| _ = after.tried.insert(key)));
    }
    proposals
}

/// The record is not in sight: the list's search, its further pages, or what lies further down.
fn along_list(scene: &Scene, record: &Record) -> Vec<Proposal> {
    if scene.is_elsewhere() {
        return Vec::new();
    }
    let mut proposals = Vec::new();
    let is_unseen = |(row, _): &(&Row, Naming)| {
        row.members[0].el.states.offscreen && row.members[0].el.rect.is_none_or(|rect| rect.y > 0)
    };
    let screen = scene.view.screen;
    let is_cut = screen.left_out.iter().any(|line| line.contains("out of view")) && scene.is_of_kind();
    if screen.scroll.down && (scene.found.iter().any(is_unseen) || is_cut && scene.pursuit.looks < 4) {
        proposals
            .push(scene.look("scroll", plain(Operation::ScrollDown)).with("scroll.to_row", !scene.found.is_empty()));
    }
    let pager = pager(scene);
    let is_list = scene
        .rows
        .iter()
        .filter(|row| scene.listed_row(row.members[0]).is_some() && !row.members[0].el.states.navigation)
        .count()
        > 2;
    let weigh = |proposal: Proposal| {
        proposal
            .with("find.its_list", scene.is_of_kind())
            .with("find.other_list", !scene.intent.kind.is_empty() && !scene.is_of_kind())
    };
    let lookups = search::for_record(scene, &record.name).into_iter();
    proposals.extend(lookups.map(|it| {
        weigh(it)
            .with("lookup.all_in_sight", is_list && pager.is_none() && !is_cut)
            .with("lookup.described", record.described)
    }));
    proposals.extend(pager.map(|pager| {
        let key = scene.view.print();
        weigh(scene.visit("page", pager)).then(|after| _ = after.tried.insert(key)).guess()
    }));
    proposals
}

fn pager<'a>(scene: &Scene<'a>) -> Option<&'a Control<'a>> {
    let is_new = |control: &&Control| {
        let is_tried = scene.pursuit.tried.contains(&scene.view.print())
            || is_address(&control.el.hints.href) && scene.has_tried(control);
        !(control.el.states.submits || control.el.states.selected || is_tried)
    };
    let is_next = |control: &&Control| {
        control.name.only_means("next")
            || control.name.only_means("loadmore")
            || control.name.is_empty() && control.means("next")
    };
    // A page's number is also in its address.
    let is_numbered = |link: &&Control| {
        let query = Text::code(link.el.hints.href.split_once('?').map_or("", |(_, query)| query));
        let is_number = matches!(link.name.words.as_slice(), [word] if word.number().is_some_and(|page| page > 1.0));
        is_number
            && query.words.iter().any(|word| ["p", "page", "paged", "offset", "start"].contains(&word.text.as_str()))
    };
    let candidates = || scene.pressable().filter(|control| control.el.role == Role::Link || !control.el.states.submits);
    candidates().filter(is_next).find(is_new).or_else(|| candidates().filter(is_numbered).find(is_new))
}

/// A link that may lead to the list or the page that the intent is about.
fn onward(scene: &Scene, link: &Control) -> Option<Proposal> {
    let intent = scene.intent;
    if scene.has_tried(link) || link.name.is_empty() || link.name.words.len() > 5 || !is_safe(scene, link) {
        return None;
    }
    let full = |name: &Name| Some(name.fit(&link.name)).filter(|fit| fit.is_full()).map_or(0.0, |fit| fit.precision);
    let seeks_record = scene.record().is_some() && !scene.is_inside;
    let place = intent.places.iter().filter(|place| !scene.is_at(place)).map(full).fold(0.0, f32::max);
    let needs_list = seeks_record
        || matches!(intent.aim, Aim::Create)
        || !scene.is_of_kind() && intent.aim != Aim::Set && intent.aim != Aim::Invoke;
    let is_searched = scene.is_of_kind() && scene.pursuit.looks > 0 && seeks_record && link.el.states.selected;
    let kind = if needs_list && !is_searched && !link.is_command() { full(&intent.kind) } else { 0.0 };
    let address = Text::code(path_of(&link.el.hints.href));
    let noun = intent.kind.telling().last();
    let lists = needs_list
        && link.name.words.iter().any(|word| word.means("lists"))
        && link.name.words.len() <= 3
        && noun.is_some_and(|noun| has_word(&address, noun));
    let is_plural = |word: &Word| {
        word.shape == Shape::Letters && word.text.ends_with('s') && word.text != word.stem && !word.means("settings")
    };
    let is_listing = seeks_record
        && !scene.is_of_kind()
        && link.name.words.len() <= 2
        && link.name.words.iter().any(is_plural)
        && !link.is_command()
        && !link.el.states.selected;
    let is_blind = place == 0.0 && kind < 0.5 && !lists;
    if is_blind && !(is_listing && is_address(&link.el.hints.href)) {
        return None;
    }
    let is_person = |record: &Record| {
        record.name.words.len() == 2 && record.name.words.iter().all(|word| word.proper && word.shape == Shape::Letters)
            || record.name.text.contains('@')
    };
    let proposal = scene
        .visit("go", link)
        .then(|after| after.inside = None)
        .with("go.place", place)
        .with("go.kind", kind)
        .with("go.lists", lists)
        .with("go.blind_with_kind", is_blind && !intent.kind.is_empty())
        .with("go.people", is_blind && link.means("persons") && scene.record().is_some_and(is_person))
        .with("go.in_data_row", !link.el.context.column.is_empty() && is_blind)
        .with("go.there_already", scene.is_of_kind() && place == 0.0 && !lists);
    Some(if is_blind { proposal.guess() } else { proposal })
}

/// The record is open, and the field or the action is not in sight: its editor, its tabs and its menus.
fn within(scene: &Scene) -> Vec<Proposal> {
    let intent = scene.intent;
    if !matches!(intent.aim, Aim::Set | Aim::Create | Aim::Invoke) {
        return Vec::new();
    }
    let wishes = Wish::open(scene);
    let is_ours = scene.record().is_some() || !intent.kind.is_empty();
    let propose = |control: &Control| {
        let el = control.el;
        let leaves = is_address(&el.hints.href);
        if scene.has_tried(control)
            || el.states.submits
            || el.states.selected
            || leaves && (scene.pursuit.changed.is_some() || !is_safe(scene, control))
            || scene.listed_row(control).is_some() && !control.fresh
        {
            return None;
        }
        let says_field = wishes.iter().any(|wish| !wish.setting.is_title && wish.field.fit(&control.name).is_full());
        let is_plain = |word: &Word| {
            word.weight() == 0.0 || word.means("edit") || word.means("generic") || scene.goes_without_saying(word)
        };
        let edits = intent.aim == Aim::Set
            && control.name.words.first().is_some_and(|word| word.means("edit"))
            && (control.name.words.iter().all(is_plain) || says_field)
            && scene.pursuit.changed.is_none();
        let has_actions = intent.aim == Aim::Invoke
            && (control.name.only_means("more") || control.means("action") || control.means("tools"))
            && !leaves;
        let is_settings = is_ours
            && intent.aim != Aim::Create
            && control.name.only_means("settings")
            && leaves
            && path_of(&el.hints.href).starts_with(path_of(&scene.view.screen.place));
        let is_fold = is_ours
            && unfolds(control)
            && !control.is_popup()
            && el.role != Role::Menu
            && !el.states.navigation
            && !leaves;
        let leads = says_field && !control.is_command() && (unfolds(control) || leaves && scene.record().is_none());
        if !(edits || has_actions || is_settings || is_fold || leads) {
            return None;
        }
        let proposal = scene
            .visit("menu", control)
            .then(|after| after.inside = after.inside.or(scene.record().map(|_| scene.reading)))
            .with("menu.edits", edits)
            .with("menu.actions", has_actions)
            .with("menu.settings", is_settings)
            .with("menu.says_field", says_field)
            .with("menu.renames", edits && control.means("renames") == wishes.iter().any(|wish| wish.setting.is_title));
        Some(if edits { proposal } else { proposal.guess() })
    };
    scene.pressable().filter_map(propose).collect()
}
