//! The site's own search, as the intent itself and as a way to a record.

use jev_cu_core::{decision::Operation, role::Role};

use super::{fields::typing, send::enter, verify};
use crate::{
    language::{Text, Word},
    progress::hash,
    records::{
        intent::Aim,
        name::{Name, has_word},
        pursuit::Stage,
        scene::{Scene, is_pressable},
        score::{Move, Proposal},
        search_box::filters_a_menu,
    },
    view::Control,
    work::{aimed, plain},
};

const RESULT_WAITS: u32 = 2;

fn boxes<'a>(scene: &Scene<'a>, query: &Name) -> impl Iterator<Item = &'a Control<'a>> {
    let plain = scene
        .view
        .controls
        .iter()
        .filter(|field| scene.is_search(field) && !filters_a_menu(field) && !is_picker(field));
    plain.chain(criterion(scene, query))
}

/// A list of choices such as "Owner" has a box that searches only those choices.
fn is_picker(field: &Control) -> bool {
    let invites = field.name.means("search") || Text::new(&field.el.hints.placeholder).means("search");
    field.el.role == Role::Combobox && !field.name.is_empty() && !invites
}

/// In a search form with a field for each column, the one that takes such a query.
fn criterion<'a>(scene: &Scene<'a>, query: &Name) -> Option<&'a Control<'a>> {
    let concepts: &[&str] = match &query.text {
        text if text.contains('@') => &["email"],
        text if text.contains(char::is_numeric) && !text.contains(' ') => &["count", "id", "name", "title"],
        _ => &["name", "title", "username", "headline"],
    };
    let fields = || scene.view.controls.iter().filter(|it| it.is_field() && scene.view.is_criterion(it));
    // "Job title" is not the record's title.
    let is_own = |word: &Word| word.means("title") || word.is_mark() || scene.goes_without_saying(word);
    let takes = |field: &Control, concept: &str| {
        field.name.means(concept) && (concept != "title" || field.name.words.iter().all(is_own))
    };
    let field = concepts.iter().find_map(|concept| fields().find(|field| takes(field, concept)))?;
    fields().filter(|other| other.el.form == field.el.form).all(|other| !scene.is_search(other)).then_some(field)
}

/// Some pages show their search box only after a click on "Search".
fn reveal(scene: &Scene, query: &Name) -> Option<Proposal> {
    let shows_it = |control: &&Control| {
        let el = control.el;
        // "Search (Ctrl+K)"
        let has_shortcut = control.name.words.first().is_some_and(|word| word.means("search"))
            && ["ctrl", "alt", "cmd", "⌘"].iter().any(|key| control.name.words.iter().any(|word| word.text == *key));
        let is_bare =
            control.name.only_means("search") || has_shortcut || control.name.is_empty() && control.means("search");
        is_bare
            && control.entries().is_empty()
            && !el.states.submits
            && el.states.expanded != Some(true)
            && !scene.has_tried(control)
    };
    let opener = scene.pressable().find(shows_it).filter(|_| boxes(scene, query).next().is_none())?;
    Some(scene.visit("reveal", opener).guess())
}

fn weigh(scene: &Scene, proposal: Proposal, field: &Control) -> Proposal {
    let says = |word| has_word(&field.name, word) || has_word(&Text::new(&field.el.hints.placeholder), word);
    let says_kind = scene.intent.kind.telling().any(says);
    proposal
        .then(|after| after.unsearched = scene.rows_key())
        .with("search.in_form", field.el.form.is_some())
        .with("search.beside_list", is_beside_list(scene, field))
        .with("search.says_kind", says_kind)
        .with("search.side_bar", field.el.states.navigation || field.name.means("navigation"))
}

/// Of several boxes above a table, the last is the table's own and the others search the whole site.
fn is_beside_list(scene: &Scene, field: &Control) -> bool {
    let (before, after) = scene.view.controls.split_at(field.order);
    let next = after[1..].iter().find(|it| it.el.table_row.is_some() || it.is_search());
    before.iter().any(Control::is_search) && next.is_some_and(|it| it.el.table_row.is_some())
}

pub fn asked(scene: &Scene) -> Vec<Proposal> {
    if scene.is_elsewhere() {
        return Vec::new();
    }
    querying(scene, &scene.intent.object)
}

pub fn querying(scene: &Scene, query: &Name) -> Vec<Proposal> {
    let has_other_fields = |field: &Control| {
        scene.view.controls.iter().any(|other| {
            let offers = |label: &str| query.fit(&Text::new(label)).recall > 0.0;
            let takes_a_word =
                other.is_toggle() && offers(&other.el.label) || other.el.options.iter().any(|it| offers(&it.label));
            (other.is_field() && !other.is_search() || takes_a_word)
                && other.el.form.is_some()
                && other.el.form == field.el.form
                && !std::ptr::eq(other, field)
        })
    };
    let propose = |field: &Control| {
        let proposal = scene.change("search", typing(scene, field, query.text.clone()));
        weigh(scene, proposal.stage(Stage::Querying { field: field.el.index }), field)
            .with("search.plain_words", !query.is_specific() && has_other_fields(field))
            .with("search.unknown_kind", !scene.has_no_kind() && !scene.is_of_kind())
    };
    // Boxes with one name are rows of one filter, and any of them will do.
    let mut boxes: Vec<&Control> = boxes(scene, query).collect();
    boxes.dedup_by_key(|field| (field.el.form, field.el.label.clone()));
    boxes.into_iter().map(propose).chain(reveal(scene, query)).collect()
}

/// Looks a record up by its name, once in each box.
pub fn for_record(scene: &Scene, name: &Name) -> Vec<Proposal> {
    // The box that searches the whole site is the same on every page.
    let site_key = |field: &Control| {
        let action = scene.view.screen.form_of(field.el).map(|form| form.action.as_str()).filter(|it| !it.is_empty());
        action.map(|action| hash([field.el.label.as_str(), action]))
    };
    let is_new = |field: &&Control| {
        site_key(field).is_none_or(|key| !scene.pursuit.tried.contains(&key))
            && !scene.has_tried(field)
            && field.el.value != name.text
            && !field.el.states.multiline
    };
    let propose = |field: &Control| {
        let visit = scene.visit("lookup", field);
        let proposal = scene.look("lookup", typing(scene, field, name.text.clone())).then(|after| {
            *after = visit.after;
            after.tried.extend(site_key(field));
        });
        weigh(scene, proposal.stage(Stage::Querying { field: field.el.index }), field)
    };
    boxes(scene, name).filter(is_new).take(2).map(propose).chain(reveal(scene, name)).collect()
}

/// A list that is searched by a script may show its old rows for a moment longer.
pub fn await_results(scene: &Scene) -> Option<Proposal> {
    let has_just_sent =
        scene.last_action().is_some_and(|past| past.evidence.arrival.is_none() && past.kind != Operation::GoBack);
    let is_stale =
        scene.pursuit.unsearched.is_some() && scene.pursuit.unsearched == scene.rows_key() && scene.row().is_none();
    (is_stale && has_just_sent && scene.view.screen.report.watched && scene.before.waits < RESULT_WAITS)
        .then(|| scene.propose("follow", Move::Look(plain(Operation::Wait))))
}

/// Sends the query that was just typed.
pub fn send(scene: &Scene, field: u32) -> Vec<Proposal> {
    let Some(field) = scene.view.control(field) else { return Vec::new() };
    let is_asked = scene.pursuit.reading.is_some() && matches!(scene.intent.aim, Aim::Search | Aim::Filter);
    let is_its_button = |button: &&Control| {
        field.el.form.is_some()
            && button.el.form == field.el.form
            && button.el.role == Role::Button
            && (button.means("search") || button.name.only_means("narrows"))
            && !button.means("clear")
            && (button.el.states.submits || button.name.words.len() <= 4)
    };
    let is_focused = scene.view.screen.focus == Some(field.el.index);
    let after = scene.view.controls.iter().skip_while(|control| !std::ptr::eq(*control, field));
    let button = after.filter(|control| is_pressable(control)).take(4).find(is_its_button);
    // A list that follows the typing needs no Enter, and may take the focus away as it is drawn anew.
    let has_followed = scene.last_action().is_some_and(|past| past.place != scene.view.screen.place);
    if button.is_none() && (has_followed || scene.view.screen.focus.is_none()) && scene.shows_query(&field.el.value) {
        return vec![if is_asked { verify::met(scene) } else { scene.propose("follow", Move::Note) }];
    }
    let decision = match button {
        Some(button) if !is_focused || field.el.states.expanded != Some(true) => aimed(Operation::Click, button),
        _ => enter(),
    };
    vec![if is_asked {
        scene.change("follow", decision).stage(Stage::Sent { presses: 1 })
    } else {
        scene.look("follow", decision).then(|after| after.depth += usize::from(field.el.form.is_some()))
    }]
}
