//! Opens a record, a part of one, or a page by its name.

use jev_cu_core::{role::Role, screen::Identity};

use super::{find, navigate};
use crate::{
    language::{Text, Word},
    records::{
        address::{last_part, page_of, path_of},
        columns,
        intent::Record,
        name::{Name, has_word, is_plural},
        pursuit::Stage,
        rows::Naming,
        scene::{Scene, only_unfolds},
        score::{Move, Proposal},
    },
    view::Control,
};

/// The intent's last step, or the sight of what it asked for.
pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let intent = scene.intent;
    let Some(record) = scene.record() else {
        // The link to a page may have fewer words than its heading.
        let has_arrived =
            scene.last_action().is_some_and(|past| page_of(&past.place) != page_of(&scene.view.screen.place));
        let is_titled = has_arrived
            && scene.rows_key().is_some()
            && intent.kind.head().is_some_and(is_plural)
            && !scene.view.frame().means("search")
            && intent.kind.without(|it| it.means("all")).stands_in(scene.view.frame());
        let is_there = scene.last_action().is_some()
            && intent.kind.words.len() > 1
            && (intent.kind.fit(&scene.heading).is_exact() || is_titled);
        let is_by_place = |it: &Identity| intent.places.iter().any(|place| place.equals(&Text::new(&it.label)));
        let is_places_list = has_arrived
            && scene.last_action().and_then(|past| past.target.as_ref()).is_some_and(is_by_place)
            && intent.kind.fit(&last_part(&scene.view.screen.place)).is_exact();
        if is_there && scene.is_in_place() || is_places_list {
            return vec![scene.propose("follow", Move::Met)];
        }
        return scene.links().filter(|_| scene.is_in_place()).filter_map(|link| page(scene, link)).collect();
    };
    if !intent.object.is_empty() {
        return match scene.row() {
            Some(row) => row.members.iter().filter_map(|link| part(scene, &intent.object, link)).collect(),
            None if scene.is_inside => {
                let own = scene.links().filter(|link| scene.listed_row(link).is_none());
                own.filter_map(|link| part(scene, &intent.object, link)).collect()
            }
            None => Vec::new(),
        };
    }
    if scene.is_inside || was_just_opened(scene, record) {
        let is_editor = |it: &&Control| {
            it.name.only_means("edit")
                && !it.el.states.submits
                && scene.listed_row(it).is_none()
                && !it.is_in_menu_bar()
        };
        if let Some(editor) = scene
            .pressable()
            .find(is_editor)
            .filter(|it| intent.verb.means("edit") && scene.pursuit.looks > 0 && !it.el.states.selected)
        {
            return vec![follow(scene, editor).with("open.title", true)];
        }
        let has_arrived = scene.pursuit.looks > 0 && !intent.verb.means("edit");
        return has_arrived.then(|| scene.propose("follow", Move::Met)).into_iter().collect();
    }
    let Some(row) = scene.row() else {
        // A folder or a section is in the navigation, where there are no rows.
        let is_it = |link: &&Control| {
            (link.el.states.navigation || link.el.role == Role::Treeitem)
                && record.name.equals(&link.name)
                && !link.is_missing()
                && !only_unfolds(link)
        };
        let links = scene.links().filter(|link| is_it(link) && scene.is_safe(link));
        return links.take(1).map(|link| follow(scene, link)).collect();
    };
    let is_title = scene.found[0].1 == Naming::Title;
    let open = |door: &Control| {
        let unopened = matches!(door.el.role, Role::Item | Role::Row).then(|| scene.text_key());
        follow(scene, door).with("open.title", is_title).then(|after| after.unopened = unopened)
    };
    // A row with no link of its own may have "View" in its menu.
    let is_menu = |it: &&&Control| it.is_popup() && it.el.role == Role::Button && !scene.has_tried(it);
    let menu = || row.members.iter().find(is_menu).map(|menu| scene.unfold("row_menu", menu));
    find::door(scene, row, record).map(open).or_else(menu).into_iter().collect()
}

/// The link to the record's own page of that name, or the menu that holds it.
pub fn part_of_this(scene: &Scene) -> Vec<Proposal> {
    let name = &scene.intent.kind;
    let is_own = |link: &&Control| {
        link.fresh || find::is_nearby(scene, link) || page_of(&link.el.hints.href) == page_of(&scene.view.screen.place)
    };
    let holds_it = |menu: &&Control| {
        !scene.has_tried(menu)
            && scene.listed_row(menu).is_none()
            && menu
                .entries()
                .iter()
                .any(|it| name.fit(it).is_exact() && menu.entries().iter().any(|it| it.means("edit")))
    };
    let links = scene.links().filter(|link| {
        is_own(link)
            && scene.listed_row(link).is_none()
            && name.fit(&link.name).is_exact()
            && scene.is_safe(link)
            && !link.is_popup()
    });
    let menus = scene.pressable().filter(holds_it).map(|menu| scene.unfold("menu", menu).with("menu.holds_it", true));
    links.take(1).map(|link| follow(scene, link).with("open.title", true)).chain(menus).collect()
}

/// Whether the last step, which another reading took, has followed the link with the record's name.
fn was_just_opened(scene: &Scene, record: &Record) -> bool {
    let last = scene.last_action().filter(|past| past.place != scene.view.screen.place);
    let link = last.and_then(|past| past.target.as_ref()).filter(|it| it.role == Role::Link);
    link.is_some_and(|it| record.name.equals(&Text::new(&it.label)) && !it.context.row.is_empty())
        && scene.is_of_kind()
        && scene.is_in_place()
}

pub fn follow(scene: &Scene, link: &Control) -> Proposal {
    scene.visit("open", link).stage(Stage::Followed)
}

/// The link for "the discussion settings" may say only "Discussion", once the settings are open.
fn page(scene: &Scene, link: &Control) -> Option<Proposal> {
    let name = &scene.intent.kind;
    let is_head = |word: &Word| name.head().is_some_and(|head| std::ptr::eq(head, word));
    let known = |word: &Word| {
        is_head(word) && (word.is_kind() && !is_plural(word) || word.means("settings") && scene.is_in_settings())
    };
    let is_said = |word: &&Word| {
        !(word.means("listing") || word.means("all") || link.fresh && word.text == "search")
            || name.words.iter().any(|own| own.stem == word.stem)
    };
    let label = Text { source: String::new(), words: link.name.words.iter().filter(is_said).cloned().collect() };
    let is_narrower =
        link.name.means("mine") && !scene.intent.is_mine && name.head().is_some_and(is_plural) && scene.is_of_kind();
    let shows_rows = scene.has_no_kind() && !scene.intent.places.is_empty() && navigate::leads_to_rows(scene, link);
    let fits = name.fit_beside(&label, &known).is_exact() || shows_rows;
    // A menu may have another word for a list than its address has.
    let is_there = || {
        link.el.states.navigation
            && name.head().is_some_and(is_plural)
            && name.fit(&last_part(&link.el.hints.href)).is_exact()
    };
    // On an order's page, "Customer: Ada" leads to its customer.
    let is_its_value = link.has_row()
        && link.el.table_row.is_none()
        && !link.is_command()
        && name.head().is_some_and(|noun| !is_plural(noun))
        && link.row().words.len() <= 3
        && name.fit(link.row()).is_exact()
        && name.fit(&Text::code(path_of(&link.el.hints.href))).is_full();
    // A link that several rows have belongs to its row.
    let is_twin = |other: &&Control| other.el.label == link.el.label && other.el.table_row.is_some();
    ((fits && !is_narrower || is_there() || is_its_value)
        && scene.links().filter(is_twin).count() < 2
        && !only_unfolds(link)
        && !columns::is_column_of_its_name(scene.intent, scene.view, link)
        && scene.is_safe(link)
        && !scene.only_refines(link))
    .then(|| follow(scene, link).with("open.title", fits).with("go.nearby", find::is_nearby(scene, link)))
}

/// "View history" is the link for "the edit history".
fn part(scene: &Scene, part: &Name, link: &Control) -> Option<Proposal> {
    let is_slight =
        |word: &Word| word.means("paging") || word.verb().is_some() || word.weight() == 0.0 || word.is_mark();
    let is_said = |word: &Word| part.words.iter().any(|own| own.stem == word.stem);
    let fits = part.fit_beside(&link.name, &is_slight).is_full()
        && link.name.words.iter().all(|word| is_said(word) || is_slight(word) || word.number().is_some());
    let fits = fits || part.fit(&Text::new(&link.el.hints.title)).is_exact();
    let address = Text::code(path_of(&link.el.hints.href));
    let is_its_own = scene.record().is_some_and(|record| record.name.telling().any(|word| has_word(&address, word)));
    if fits && link.el.states.selected && scene.is_inside {
        return Some(scene.propose("follow", Move::Met));
    }
    (fits && scene.is_safe(link)).then(|| follow(scene, link).with("open.title", true).with("go.nearby", is_its_own))
}
