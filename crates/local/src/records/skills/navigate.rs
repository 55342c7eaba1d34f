//! The ways to another page: toward the intent's list, its place or the settings, and back from a dead end.

use jev_cu_core::{decision::Operation, role::Role};

use super::{
    fields::Wish,
    find, send,
    settings::{seeks_a_setting, to_settings},
};
use crate::{
    language::{Act, Shape, Text, Word, likeness},
    progress::hash,
    records::{
        address::{is_address, last_part, page_of, path_of},
        intent::Aim,
        lost::has_lost,
        name::{Name, has_word, is_plural},
        oneself::is_account_menu,
        scene::{Scene, ends_path, only_unfolds},
        score::Proposal,
    },
    skills::unfolds,
    view::Control,
    work::plain,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let is_open = |link: &&Control| {
        !scene.has_tried(link) && !link.name.is_empty() && link.name.words.len() <= 5 && scene.is_safe(link)
    };
    let links = || scene.links().filter(is_open);
    let mut proposals: Vec<Proposal> = links().filter_map(|link| onward(scene, link)).collect();
    if seeks_a_setting(scene) {
        proposals.extend(scene.pressable().filter(is_open).filter_map(|link| to_settings(scene, link)));
    }
    proposals.extend(scene.pressable().filter(is_open).filter_map(|menu| into_menu(scene, menu)));
    if (is_lost(scene) || seeks_a_list(scene)) && !scene.pursuit.has_entered {
        proposals.extend(scene.pressable().filter(is_open).filter_map(|control| to_hub(scene, control)));
    }
    proposals.extend(unfold_navigation(scene).or_else(|| into_folder(scene)));
    proposals.extend(back(scene));
    proposals
}

/// The intent needs a list, and this page is about something else.
fn is_lost(scene: &Scene) -> bool {
    let needs_list = match scene.intent.aim {
        Aim::Create => !scene.is_inside,
        Aim::Filter | Aim::Sort => !scene.has_no_kind(),
        _ => scene.record().is_some() && !scene.is_inside,
    };
    needs_list && !scene.is_of_kind()
}

/// "Open the list of users" on a page that has no link to it.
fn seeks_a_list(scene: &Scene) -> bool {
    let intent = scene.intent;
    intent.aim == Aim::Open
        && intent.records.is_empty()
        && (intent.kind.means("record") || scene.view.is_site())
        && intent.kind.head().is_some_and(is_plural)
        && !scene.is_of_kind()
}

/// In a narrow window, the site's whole menu is behind one icon.
pub fn folded_menu<'a>(scene: &Scene<'a>) -> Option<&'a Control<'a>> {
    let is_icon = |it: &&Control| {
        let is_menu = it.el.states.icon && ["menu", "bars"].contains(&it.el.label.as_str());
        let is_toggle =
            it.name.means("navigation") && it.name.words.len() <= 3 && !it.means("close") && !it.means("collapse");
        (is_menu || is_toggle)
            && it.el.states.expanded != Some(true)
            && !is_address(&it.el.hints.href)
            && it.el.table_row.is_none()
            && !it.el.states.heading
    };

    let is_folded = scene.links().filter(|link| link.el.states.navigation).count() < 2;
    scene.pressable().find(is_icon).filter(|it| is_folded && !scene.has_tried(it))
}

fn unfold_navigation(scene: &Scene) -> Option<Proposal> {
    // The site's own name may have the noun, so a page with no table is not taken for the list.
    let lacks_list =
        scene.rows_key().is_none() && (!scene.is_inside || matches!(scene.intent.aim, Aim::Sort | Aim::Filter));
    let needs_it = is_lost(scene)
        || lacks_list
        || scene.intent.aim == Aim::Open && scene.record().is_none()
        || seeks_a_setting(scene);
    Some(scene.visit("hub", folded_menu(scene).filter(|_| needs_it)?).with("hub.folded", true).guess())
}

/// A place that is an item of a list. If a click has only selected it, Enter opens it.
fn into_folder(scene: &Scene) -> Option<Proposal> {
    let has_clicked = scene.last_action().is_some_and(|past| past.kind == Operation::Click);
    if scene.pursuit.unopened == Some(scene.text_key()) && has_clicked && scene.view.screen.focus.is_some() {
        return Some(scene.look("follow", send::enter()).then(|after| after.unopened = None));
    }
    let is_place =
        |item: &&Control| scene.intent.places.iter().any(|place| !scene.is_at(place) && place.equals(&item.name));
    let item = scene
        .pressable()
        .filter(|item| item.el.role == Role::Item && item.has_row() && !scene.has_tried(item))
        .find(is_place)?;
    Some(scene.visit("go", item).with("go.place", true).then(|after| after.unopened = Some(scene.text_key())).guess())
}

/// A closed menu that has the list or the place, or other lists when nothing says which is meant.
fn into_menu(scene: &Scene, menu: &Control) -> Option<Proposal> {
    let intent = scene.intent;
    let has =
        |name: &Name| menu.entries().iter().any(|entry| name.fit_beside(entry, &|it| it.text == "page").is_exact());
    let is_place = intent.places.iter().any(|place| !scene.is_at(place) && has(place));
    let is_page = intent.aim == Aim::Open && intent.records.is_empty() && has(&intent.kind);
    let is_list = scene.holds_list(menu) && scene.is_elsewhere();
    let is_new = |entry: &&Text| !scene.pursuit.tried.contains(&entry_key(&entry.source));
    let lists = || menu.entries().iter().filter(|entry| names_a_list(entry)).filter(is_new);
    let is_blind = !(is_place || is_page || is_list);
    // A menu with "Add alias" is likely to have the list of aliases, under whatever name.
    let is_of_kind = menu.entries().iter().any(|entry| intent.kind.fit(entry).is_full());
    let has_people = scene.seeks_person() && lists().any(|entry| entry.means("persons"));
    let may_guess = is_lost(scene)
        && (has_people || !is_account_menu(menu))
        && (scene.has_no_kind() || is_of_kind)
        && !scene.pursuit.has_entered
        && lists().next().is_some();
    // A form's list of choices leads nowhere.
    let is_field = menu.el.role == Role::Combobox && scene.view.is_posted(menu);
    if menu.has_row() || is_field || is_blind && !may_guess {
        return None;
    }
    let proposal = scene
        .unfold("go", menu)
        .with("go.place", is_place)
        .with("go.kind", (is_page || is_list) && !is_place)
        .with("go.people", is_blind && has_people)
        .with("go.goods", is_blind && scene.seeks_goods() && lists().any(|entry| entry.means("goods")))
        .with("go.upkeep", is_blind && !has_people && lists().all(is_upkeep))
        .with("go.through_menu", true);
    Some(if is_blind { proposal.guess() } else { proposal })
}

fn entry_key(label: &str) -> u32 {
    hash(["entry", label])
}

/// A list that the application keeps about itself, such as its roles or logs.
fn is_upkeep(label: &Text) -> bool {
    label.means("upkeep")
}

fn names_a_list(label: &Text) -> bool {
    let is_list = matches!(&label.words[..], [_, last] if ["list", "management"].contains(&last.text.as_str()));
    is_list || label.words.len() <= 2 && label.words.iter().any(|word| is_plural(word) && !word.means("settings"))
}

/// "Administration" or a folded "Settings" menu, behind which many applications keep their further lists.
fn to_hub(scene: &Scene, control: &Control) -> Option<Proposal> {
    let is_menu = unfolds(control)
        && (control.el.states.navigation
            || control.area().means("hub")
            || control.is_popup()
                && !control.is_in_menu_bar()
                && !control.has_row()
                && control.el.form.is_none()
                && !control.means("more"));
    let leads = is_menu || is_address(&control.el.hints.href) && !control.el.states.selected;
    // The menu is the same on every page.
    let key = hash(["hub", &control.el.label, &control.el.hints.href]);
    let is_new = !scene.pursuit.tried.contains(&key);
    (control.name.only_means("hub") && leads && is_new && scene.listed_row(control).is_none()).then(|| {
        let is_person = scene.intent.kind.means("persons") || scene.seeks_person();
        scene.visit("hub", control).with("go.people", is_person).then(|after| _ = after.tried.insert(key)).guess()
    })
}

/// A link that may lead to the list or the page that the intent is about.
fn onward(scene: &Scene, link: &Control) -> Option<Proposal> {
    let intent = scene.intent;
    if link.el.states.popup && !link.entries().is_empty() && !is_address(&link.el.hints.href) {
        return None;
    }
    // "Manage users", "User list" and "User manager" list users.
    let is_listing = |word: &Word| {
        (word.text == "list" || word.text == "search")
            && link.name.words.len() > 1
            && !intent.kind.words.iter().any(|own| own.stem == word.stem)
    };
    let words = link.name.words.iter().filter(|word| {
        !(word.means("manage") || is_listing(word) || word.means("administers") && link.name.words.len() > 1)
            || intent.kind.means("manage")
    });
    let label = Text { source: String::new(), words: words.cloned().collect() };
    let full = |name: &Name| Some(name.fit(&label)).filter(|fit| fit.is_full()).map_or(0.0, |fit| fit.precision);
    let seeks_record = scene.record().is_some() && !scene.is_inside;
    let by_address =
        |name: &Name| 0.6 * f32::from(link.el.states.navigation && name.fit(&last_part(&link.el.hints.href)).is_full());
    let open_places = intent.places.iter().filter(|place| !scene.is_at(place));
    let by_label = |place: &Name| if ends_path(place, link) { 1.0 } else { full(place) };
    let place =
        open_places.map(|it| if by_label(it) > 0.6 { by_label(it) } else { by_address(it) }).fold(0.0, f32::max);
    let needs_list = seeks_record
        || intent.aim == Aim::Create
        || matches!(intent.aim, Aim::Filter | Aim::Sort) && scene.pursuit.reading.is_none()
        || !scene.is_of_kind() && (intent.is_for_all || !matches!(intent.aim, Aim::Set | Aim::Invoke));
    let needs_list = needs_list || intent.verb.means("exports") && !scene.is_of_kind() && !scene.has_no_kind();
    let is_here = link.el.states.selected && page_of(&link.el.hints.href) == page_of(&scene.view.screen.place);
    // The place's own page may keep its lists under tabs.
    let is_at_place = !intent.places.is_empty() && scene.is_in_place();
    let is_own_tab = is_at_place && link.el.role == Role::Tab && !link.el.states.selected;
    let is_plain =
        is_own_tab || !is_here && (link.el.states.navigation || !only_unfolds(link)) && !scene.only_refines(link);
    let is_list = needs_list
        && is_plain
        && scene.may_list_kind(link)
        && !link.name.words.iter().all(|word| word.verb() == Some(Act::Search))
        && !(seeks_record && link.name.means("mine"))
        && (!link.is_command() || link.name.words.iter().any(is_plural));
    // "Work queues" lists queues.
    let lists_noun =
        |noun: &Word| link.name.words.last().is_some_and(|last| is_plural(last) && likeness(noun, last) > 0.0);
    let least = if link.name.words.iter().filter(|word| word.shape == Shape::Letters).count() == 2
        && intent.kind.head().is_some_and(lists_noun)
    {
        0.55
    } else {
        0.0
    };
    let kind = if is_list && full(&intent.kind) > 0.0 { full(&intent.kind).max(least) } else { 0.0 };
    let is_there = link.el.states.navigation
        && names_a_list(&link.name)
        && intent.kind.fit(&last_part(&link.el.hints.href)).is_exact();
    let is_other_page = page_of(&link.el.hints.href) != page_of(&scene.view.screen.place);
    let kind = if is_list && is_there && is_other_page { kind.max(0.7) } else { kind };
    // A record's page has its kind in the title too, and its list is one level up.
    let there = page_of(&link.el.hints.href).trim_end_matches('/');
    let is_above = page_of(&scene.view.screen.place)
        .strip_prefix(there)
        .is_some_and(|rest| rest.len() > 1 && rest.starts_with('/') && rest.contains(char::is_numeric));
    let is_part = is_list && kind == 0.0 && intent.kind.fit(&link.name).precision > 0.99;

    let lists = needs_list && leads_to_rows(scene, link);
    let lists_places = is_plain
        && !scene.is_in_place()
        && link.name.words.iter().any(is_plural)
        && intent.place_kinds.iter().any(|noun| full(noun) > 0.6 && !noun.fit(&scene.heading).is_exact());
    let is_blind = place == 0.0 && kind <= 0.5 && !lists && !is_part && !lists_places;
    if is_blind
        && !(is_lost(scene)
            && is_plain
            && !link.el.states.selected
            && !scene.pursuit.has_entered
            && may_hold_a_list(scene, link))
    {
        return None;
    }
    let proposal = scene
        .visit("go", link)
        .then(|after| {
            after.inside = None;
            after.tried.insert(entry_key(&link.el.label));
        })
        .with("go.place", place)
        .with("go.kind", if is_blind { 0.0 } else { kind })
        .with("go.part_of_kind", is_part)
        .with("go.lists", lists)
        .with("go.lists_places", lists_places)
        .with("go.nearby", !is_blind && find::is_nearby(scene, link))
        .with("go.upkeep", is_blind && is_upkeep(&link.name) && !scene.seeks_person())
        .with("go.blind_with_kind", is_blind && !scene.has_no_kind())
        .with("go.people", is_blind && link.means("persons") && scene.seeks_person())
        .with("go.goods", is_blind && scene.seeks_goods() && link.means("goods"))
        .with("go.says_field", is_blind && has_field_in_address(scene, link))
        .with("go.in_data_row", !link.el.states.navigation && link.has_row() && !link.el.context.column.is_empty())
        .with("go.there_already", scene.is_of_kind() && place == 0.0 && !lists && !(is_above && seeks_record))
        .with("go.blind_nearby", is_blind && find::is_nearby(scene, link));
    Some(if is_blind { proposal.guess() } else { proposal })
}

/// The list at /rate-limits is a likely place for a record with a limit.
fn has_field_in_address(scene: &Scene, link: &Control) -> bool {
    let list = last_part(&link.el.hints.href);
    let is_it = |noun: &Word| list.words.last().is_some_and(|last| is_plural(last) && last.stem == noun.stem);
    Wish::open(scene).iter().any(|wish| wish.field.head().is_some_and(is_it))
}

/// "All posts" and "Select data" lead to the list from a page beside it.
pub fn leads_to_rows(scene: &Scene, link: &Control) -> bool {
    let (intent, href) = (scene.intent, &link.el.hints.href);
    let subject = if scene.has_no_kind() { intent.places.last() } else { Some(&intent.kind) };
    let is_beside_kind = link.el.label.eq_ignore_ascii_case("list")
        && scene.rows_key().is_none()
        && intent.kind.fit(&scene.topic).recall > 0.0;
    link.name.means("lists")
        && !link.el.states.selected
        && (link.el.context.column.is_empty()
            || subject.is_some_and(|name| name.fit(link.row()).is_full() && !scene.is_at(name)))
        && link.name.words.iter().all(|word| word.means("lists") || word.weight() == 0.0 || word.number().is_some())
        && (subject.and_then(Name::head).is_some_and(|noun| has_word(&Text::code(path_of(href)), noun))
            || is_beside_kind)
        && (page_of(href) != page_of(&scene.view.screen.place) || !link.name.means("all"))
}

/// A short plural, such as "Customers", that is no filter of the list at hand.
fn may_hold_a_list(scene: &Scene, link: &Control) -> bool {
    let (href, words) = (&link.el.hints.href, &link.name.words);
    let is_in_address = || {
        let address = Text::code(path_of(href));
        words.iter().all(|word| has_word(&address, word))
    };
    let is_other = || {
        if page_of(href) == page_of(&scene.view.screen.place) {
            is_in_address() && !scene.shows_results()
        } else {
            link.el.states.navigation || !link.has_row() || is_in_address()
        }
    };
    // Some menus name each list by its record: "Student".
    let is_noun = link.el.states.navigation
        && words.len() == 1
        && is_in_address()
        && (words[0].means("record") || words[0].tags.is_empty() && has_no_plurals(scene));
    let is_tag = !link.el.states.navigation && link.has_row() && link.el.context.row == link.el.context.section;
    // Others leave the noun out: "Concurrency" for /concurrency-limits.
    let is_short = link.el.states.navigation && words.len() == 1 && is_in_address() && names_a_list(&last_part(href));
    // A link that every row has belongs to its row, and may well be an action.
    let is_of_rows = link.el.table_row.is_some() && scene.links().filter(|it| it.el.label == link.el.label).count() > 1;
    (names_a_list(&link.name) || is_noun || is_short)
        && !is_of_rows
        && !is_tag
        && (is_address(href) && is_other() || unfolds(link) && link.el.states.navigation && link.entries().is_empty())
}

/// Whether the site's menu names none of its lists in the plural.
fn has_no_plurals(scene: &Scene) -> bool {
    !scene.links().any(|link| link.el.states.navigation && names_a_list(&link.name))
}

fn back(scene: &Scene) -> Option<Proposal> {
    let pursuit = scene.pursuit;
    let last = scene.last_action();
    // Where the navigation is on every page, the pages further back offer nothing new.
    let is_retracing = last.is_some_and(|past| past.kind == Operation::GoBack)
        && (pursuit.has_entered
            || scene.view.controls.iter().filter(|control| control.el.states.navigation).count() > 2);
    let is_dead_end = scene.record().is_some() && (!scene.is_of_kind() || scene.shows_results() || scene.is_inside)
        || scene.record().is_some_and(|it| pursuit.inside.is_some() && has_lost(it, scene.view, scene.turn))
        || scene.record().is_none() && is_lost(scene)
        || scene.intent.aim == Aim::Create && !scene.is_inside;
    // Going back to the answer to a form sends that form again.
    let mut writes = scene.turn.history.iter().flat_map(|past| &past.evidence.writes);
    let may_resend = writes.any(|write| write.document && !write.reads && write.redirect.is_none());
    // A dialog that has just opened may still be drawing its fields.
    let is_drawing = scene.view.screen.dialog.is_some() && pursuit.opened.is_some() && scene.before.waits == 0;
    (pursuit.depth > 0 && !is_drawing && !may_resend && scene.view.screen.can_go_back && is_dead_end && !is_retracing)
        .then(|| {
            scene
                .look("back", plain(Operation::GoBack))
                .then(|after| (after.depth, after.inside) = (after.depth - 1, None))
        })
}
