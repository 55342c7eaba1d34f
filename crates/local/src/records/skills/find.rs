//! Finding as a search. Every way onward is a candidate, the best is taken, and a dead end leads back.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::{fields::Wish, navigate, own_pages, paging, pickers, search, within};
use crate::{
    effect::PATIENCE,
    language::{Shape, Text},
    progress::hash,
    records::{
        address::{is_address, page_of, path_of},
        intent::{Aim, Record},
        name::{Name, has_word, is_plural},
        rows::{Naming, Row},
        scene::{Scene, is_pressable, leaves_site, only_unfolds},
        score::{Move, Proposal},
    },
    view::{Control, place_of},
    work::{aimed, plain, quoted},
};

/// How many steps one record may take to find.
pub const BUDGET: usize = 20;

/// The control that leads from a row to its record.
pub fn door<'a>(scene: &Scene, row: &Row<'a>, record: &Record) -> Option<&'a Control<'a>> {
    // The record's page is the goal itself, even if the search has passed through it.
    let is_goal = scene.intent.aim == Aim::Open && scene.intent.object.is_empty();
    let renames = Wish::open(scene).iter().any(|wish| wish.setting.is_title || wish.field.means("name"));
    let is_open = |control: &Control| {
        is_pressable(control)
            && !(is_goal && only_unfolds(control) && control.el.states.popup)
            && (is_goal || !scene.has_tried(control))
            && !control.is_missing()
            && (renames || !control.name.only_means("renames"))
            && (is_goal || !leaves_site(scene.view, control))
            && !control.el.hints.href.starts_with("mailto:")
    };
    let members = || row.members.iter().copied().filter(|control| is_open(control));
    let saying = |concept: &str| {
        members().find(|control| {
            let leads = control.name.words.first().is_some_and(|word| word.means(concept));
            let is_bare = control.name.words.iter().all(|word| {
                word.means(concept)
                    || word.is_mark()
                    || word.means("generic")
                    || !is_plural(word) && scene.goes_without_saying(word)
            });
            leads && (is_bare || record.name.stands_in(&control.name) && !record.name.equals(&control.name))
                || control.name.is_empty() && control.means(concept)
        })
    };
    let is_title = scene.found[0].1 == Naming::Title;
    let is_own = |link: &Control| {
        link.el.context.column.is_empty() && row.title().is_some_and(|title| std::ptr::eq(title, link))
    };
    // In a list of other records, a person's name leads to that person, and the row's title does not.
    let is_author = scene.intent.kind.means("persons") && !scene.is_of_kind() && !is_title && scene.pursuit.looks == 0;
    let named = row.link_named(record).filter(|link| is_open(link) && (is_title || is_own(link) || is_author));
    if is_author && named.is_none() {
        return None;
    }
    // A table's plain cell may only tick its row.
    let is_cell = |it: &&Control| it.el.role == Role::Cell || it.el.role == Role::Item && it.el.table_row.is_some();
    let (named, cell) = (named.filter(|it| !is_cell(it)), named);

    // A row that is named by a cell may link to another record under that name.
    let first = || {
        members().find(|control| {
            control.el.role == Role::Link
                && !control.is_command()
                && !control.el.states.icon
                && (!is_title
                    || control.name.words.iter().all(|word| word.shape == Shape::Number) && row.has_early(control))
                && (control.el.table_row.is_none() || members().all(|it| it.el.role != Role::Row))
        })
    };
    // A record that is called by its number is opened by its title.
    let titled = || {
        let heads_titles = |it: &Control| {
            Some(Text::new(&it.el.context.column)).is_some_and(|it| it.only_means("title") || it.only_means("name"))
        };
        members().find(|it| it.el.role == Role::Link && !it.el.states.icon && heads_titles(it))
    };
    // The other links of a card whose title leads to another site are its tags and its actions.
    let is_outward = row.title().is_some_and(|title| leaves_site(scene.view, title));
    // Once the title's own link has been tried, the row's figures lead to other lists.
    let is_spent =
        is_title && row.link_named(record).is_some_and(|it| is_address(&it.el.hints.href) && scene.has_tried(it));
    let first = || first().or_else(titled).filter(|_| !is_outward && !is_spent);
    let whole = || {
        members().find(|it| {
            matches!(it.el.role, Role::Row | Role::Listitem) && scene.pursuit.unopened != Some(scene.text_key())
        })
    };
    if scene.intent.aim == Aim::Set || scene.intent.verb.means("edit") {
        return saying("edit").or(named).or_else(|| saying("open")).or_else(first).or_else(whole).or(cell);
    }
    named.or_else(|| saying("open")).or_else(first).or_else(whole).or_else(|| saying("edit")).or(cell)
}

/// Whether the link stays within the part of the site that is open, as a project's own "Issues" does.
pub fn is_nearby(scene: &Scene, link: &Control) -> bool {
    let here: Vec<&str> = path_of(page_of(&scene.view.screen.place)).split('/').filter(|it| !it.is_empty()).collect();
    let there = path_of(page_of(&link.el.hints.href)).split('/');
    there.zip(&here).take_while(|(a, b)| a == *b).count() >= 2
}

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let pursuit = scene.pursuit;
    if pursuit.looks >= BUDGET || pursuit.ticked {
        return Vec::new();
    }
    let mut proposals: Vec<Proposal> = close_menu(scene).into_iter().collect();
    if scene.is_inside && !scene.is_elsewhere() || pursuit.changed.is_some() {
        proposals.extend(within::propose(scene));
    }
    if pursuit.changed.is_some() {
        return proposals;
    }
    proposals.extend(own_pages::propose(scene).into_iter().chain(past_menu(scene)));
    match scene.record().filter(|_| !scene.is_inside) {
        Some(record) => match scene.row() {
            // A long list may show a row's box and leave out its link.
            Some(row)
                if scene.view.is_cut_short()
                    && row.members.iter().all(|it| it.is_toggle())
                    && scene.intent.aim != Aim::Invoke =>
            {
                proposals.extend(search::for_record(scene, &record.name))
            }
            Some(row) => proposals.extend(from_row(scene, row, record)),
            // Two rows with the same name leave the choice to a person.
            None if scene.found.len() > 1
                && scene.found[0].1 > Naming::Partly
                && (scene.is_of_kind() || pursuit.looks == 0) =>
            {
                let reason = format!("found {} records called {}", scene.found.len(), quoted(&record.name.text));
                // Outside a table, two rows may be parts of one card.
                let are_records = scene.found.iter().all(|(row, _)| !row.cells().is_empty());
                proposals.extend(are_records.then(|| scene.propose("tie", Move::Fail(reason))));
                return proposals;
            }
            None => proposals.extend(
                along_list(scene, record).into_iter().chain(in_side_bar(scene, record)).chain(behind_tab(scene)),
            ),
        },
        None if scene.record().is_some() && pursuit.depth == 0 => return proposals,
        None => {}
    }
    proposals.extend(navigate::propose(scene));
    proposals
}

/// The row's menu has been looked into, and the record's own page is still to be tried.
fn past_menu(scene: &Scene) -> Option<Proposal> {
    let is_on_list = scene.pursuit.opened.is_some_and(|(place, _)| place == place_of(scene.view.screen));
    let record = scene.record().filter(|_| scene.is_inside && is_on_list && scene.view.screen.dialog.is_none())?;
    let [(row, _)] = scene.rows_of(record)[..] else { return None };
    let link =
        row.link_named(record).filter(|it| is_address(&it.el.hints.href) && !it.fresh && !scene.has_tried(it))?;
    Some(scene.unfold("enter", link).with("enter.after_menu", true))
}

/// An open menu that has nothing for the intent may cover the page, or put it out of reach.
fn close_menu(scene: &Scene) -> Option<Proposal> {
    let last = scene.last_action()?;
    let is_open = scene.pursuit.opened.is_some() && scene.view.has_open_menu() && last.kind != Operation::PressKey;
    let is_stray_dialog = scene.view.screen.dialog.is_some() && scene.before.dialog.is_none() && last.looked_only;
    // A dialog may still be drawing its fields.
    let is_bare = scene.view.screen.dialog.is_some() && scene.view.controls.iter().all(|it| it.means("close"));
    if is_bare && last.kind == Operation::Click && scene.before.waits < PATIENCE && !scene.view.is_frozen() {
        return Some(scene.propose("follow", Move::Look(plain(Operation::Wait))));
    }
    if is_stray_dialog && last.kind == Operation::Click && scene.before.waits > 0 {
        return Some(scene.look("close_menu", pickers::escape()));
    }
    let was_of_row = last.target.as_ref().is_some_and(|opener| !opener.context.row.is_empty());
    (is_open && scene.view.screen.dialog.is_none()).then(|| {
        scene.look("close_menu", pickers::escape()).then(|after| after.inside = after.inside.filter(|_| !was_of_row))
    })
}

fn from_row(scene: &Scene, row: &Row, record: &Record) -> Vec<Proposal> {
    let enter =
        |proposal: Proposal| proposal.then(|after| (after.inside, after.has_entered) = (Some(scene.reading), true));
    let is_title = scene.found[0].1 == Naming::Title;
    let mut proposals = Vec::new();
    // In a list of orders, a row that mentions Ada does not lead to "the orders of Ada".
    let lists_the_part =
        !is_title && scene.intent.object.head().is_some_and(|noun| is_plural(noun) && has_word(&scene.topic, noun));
    if scene.intent.aim != Aim::Open || !scene.intent.object.is_empty() && !lists_the_part {
        let edits = scene.intent.aim == Aim::Set && !is_written_new(scene);
        let door = door(scene, row, record).filter(|door| edits || scene.intent.aim != Aim::Set || !door.means("edit"));
        proposals.extend(door.map(|door| {
            enter(scene.unfold("enter", door))
                .with("enter.title", is_title)
                .with("enter.edits", edits && door.means("edit"))
        }));
        // An editor in the row itself is the shorter way.
        let is_inline = |control: &&&Control| {
            is_pressable(control) && control.means("edit") && control.means("inline") && !scene.has_tried(control)
        };
        let inline = row.members.iter().find(is_inline).filter(|_| edits && !Wish::open(scene).iter().any(is_body));
        proposals.extend(inline.map(|editor| enter(scene.unfold("enter", editor)).with("enter.inline", true)));
        let answers = row.members.iter().filter(|control| opens_an_answer(scene, control) && !scene.has_tried(control));
        proposals.extend(answers.take(1).map(|opener| enter(scene.unfold("enter", opener)).with("enter.inline", true)));
        let is_menu = |control: &&&Control| {
            is_pressable(control)
                && !is_written_new(scene)
                && scene.intent.aim != Aim::Open
                && !scene.has_tried(control)
                && (control.means("more")
                    || control.means("action")
                    || control.is_popup() && control.el.role == Role::Button)
        };
        let sets = edits || scene.intent.verb.means("puts") || scene.intent.verb.means("grouping");
        let has_page = sets && door.is_some_and(|door| is_address(&door.el.hints.href));
        let open = |menu: &&Control| enter(scene.unfold("row_menu", menu)).with("row_menu.beside_page", has_page);
        proposals.extend(row.members.iter().find(is_menu).map(open));
    }
    let own_menu = hash(["menu", &record.name.text]);
    // A row that shows its own Edit link has no need of a hidden menu to set a state.
    let has_editor = scene.intent.verb.means("puts") && row.members.iter().any(|it| it.name.only_means("edit"));
    let is_wanted = scene.intent.aim == Aim::Invoke
        || Wish::open(scene).iter().any(|wish| wish.setting.is_title || wish.field.means("name"));
    if let Some(item) = row.members.iter().find(|it| {
        it.el.can(Ability::RightClick) && is_wanted && !has_editor && !scene.pursuit.tried.contains(&own_menu)
    }) {
        let menu = enter(scene.look("row_menu", aimed(Operation::RightClick, item)));
        proposals.push(menu.then(|after| _ = after.tried.insert(own_menu)));
    }
    // Some rows show their actions only under the pointer.
    let key = hash(["hover", &row.members[0].el.context.row]);
    let is_named = |concept: &&str| {
        row.members[0].row().means(concept)
            && !row.members.iter().any(|it| it.name.words.first().is_some_and(|word| word.means(concept)))
    };
    let hides_actions = ["edit", "delete"].iter().any(is_named);
    let hovers = row.members.iter().find(|control| {
        let is_whole = matches!(control.el.role, Role::Row | Role::Listitem | Role::Item | Role::Cell);
        let is_whole = is_whole && (control.el.role != Role::Item || control.el.context.column.is_empty());
        control.el.can(Ability::Hover) && (hides_actions || is_whole && control.el.hints.title.is_empty())
    });
    let wants_them = scene.intent.aim == Aim::Invoke || scene.intent.aim == Aim::Set && hides_actions;
    if let Some(control) = hovers.filter(|_| wants_them && !scene.pursuit.tried.contains(&key)) {
        let hover =
            scene.look("row_menu", aimed(Operation::Hover, control)).with("row_menu.hides_actions", hides_actions);
        proposals.push(hover.then(|after| _ = after.tried.insert(key)));
    }
    proposals
}

/// The form on which the run began may keep its rows under another tab.
fn behind_tab(scene: &Scene) -> Option<Proposal> {
    let is_closed = |tab: &&Control| {
        tab.el.role == Role::Tab && only_unfolds(tab) && scene.view.is_posted(tab) && !scene.has_tried(tab)
    };
    let tab = scene.pressable().find(is_closed).filter(|_| !scene.pursuit.has_left && !scene.is_elsewhere())?;
    Some(scene.visit("menu", tab).with("menu.tab", true).guess())
}

/// A page, a folder or a project may be listed in the navigation, where there are no rows.
fn in_side_bar(scene: &Scene, record: &Record) -> Option<Proposal> {
    let is_it = |link: &&Control| {
        link.el.states.navigation
            && record.name.equals_counted(&link.name)
            && scene.is_safe(link)
            && !scene.has_tried(link)
    };
    let link = scene.links().filter(|link| is_address(&link.el.hints.href) && !link.is_missing()).find(is_it)?;
    (!scene.is_elsewhere()).then(|| scene.visit("enter", link))
}

/// A comment or a reply is added to a record, and is no field of its editor.
pub fn is_written_new(scene: &Scene) -> bool {
    scene.intent.verb.means("answers")
}

pub fn opens_an_answer(scene: &Scene, control: &Control) -> bool {
    is_written_new(scene)
        && is_pressable(control)
        && !control.el.states.submits
        && !control.means("all")
        && control
            .name
            .words
            .first()
            .is_some_and(|word| scene.intent.verb.words.iter().any(|verb| verb.text == word.text))
}

fn is_body(wish: &Wish) -> bool {
    wish.field.means("body")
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
    if screen.scroll.down && scene.found.iter().any(is_unseen) {
        proposals.push(scene.look("scroll", plain(Operation::ScrollDown)));
    }
    let pager = paging::pager(scene);
    let is_in_table = |control: &&Control| !control.el.states.navigation && scene.listed_row(control).is_some();
    let searches_kind =
        scene.view.controls.iter().any(|it| it.is_search() && scene.intent.kind.fit(&it.name).is_full());
    // The tables of a first page, such as a dashboard, are not the list.
    let is_a_list = scene.view.controls.iter().filter(is_in_table).count() > 1
        && (scene.is_of_kind() || scene.pursuit.looks > 0 || !scene.found.is_empty() || searches_kind);
    let is_guessed = !scene.is_of_kind() && scene.turn.history.last().is_some_and(|past| past.looked_only);
    let is_whole = pager.is_none() && screen.left_out.is_empty() && !screen.scroll.down && (is_a_list || is_guessed);
    let is_unreached = |place: &Name| {
        let is_named = place.is_specific() || place.text.contains(['-', '_']);
        is_named && !scene.is_at(place) && !scene.view.read().iter().any(|line| place.stands_in(line))
    };
    let weigh = |proposal: Proposal| {
        proposal
            .with("find.its_list", scene.is_of_kind())
            .with("find.other_place", scene.intent.places.iter().any(is_unreached))
            .with("find.other_list", !scene.has_no_kind() && !scene.is_of_kind())
    };
    let lookups = search::for_record(scene, &record.name).into_iter().filter(|_| !scene.shows_results());
    proposals.extend(
        lookups.map(|it| weigh(it).with("lookup.all_in_sight", is_whole).with("lookup.described", record.described)),
    );
    proposals.extend(pager.map(|pager| weigh(paging::turn_page(scene, "page", pager)).guess()));
    proposals
}
