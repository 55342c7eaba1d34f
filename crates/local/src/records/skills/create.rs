//! Opens the form for a new record, and fills it in.

use jev_cu_core::role::Role;

use super::{
    fields::{self, Wish},
    search,
};
use crate::{
    language::{Text, Word, likeness},
    records::{
        address::{is_address, page_of, path_of},
        intent::Record,
        name::{Name, has_word},
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    if scene.pursuit.reading.is_some() || (scene.is_inside || is_new_form(scene)) && is_whole_kind(scene) {
        let in_dialog = scene.view.screen.dialog.is_some();
        let is_own = |control: &&Control| {
            let form = scene.pursuit.changed.and_then(|changed| changed.form);
            (!in_dialog || !control.el.context.dialog.is_empty() || control.fresh)
                && !scene.view.is_criterion(control)
                && (form.is_none() || control.el.form.is_none_or(|own| Some(own) == form))
        };
        let mut proposals = fields::among(scene, &scene.view.controls.iter().filter(is_own).collect::<Vec<_>>());
        // "In the website repository" holds already on that repository's page.
        let is_here =
            |wish: &Wish| scene.intent.places.iter().any(|place| place.ids == wish.value.ids && scene.is_at(place));
        proposals.extend(Wish::open(scene).into_iter().filter(is_here).map(|wish| wish.held(scene, "follow")));
        if !proposals.is_empty() || scene.pursuit.reading.is_some() {
            return proposals;
        }
    }
    let openers =
        scene.pressable().filter(|control| !scene.has_tried(control)).filter_map(|control| opener(scene, control));
    // A second press would make a second record, while the first one's editor is still on its way.
    let last = scene.last_action().and_then(|past| past.target.as_ref());
    let label = |it: &Proposal| Some(&scene.view.control(it.decision()?.target?)?.el.label);
    let is_repeat =
        |it: &Proposal| scene.is_inside && scene.pursuit.opened.is_some() && label(it) == last.map(|last| &last.label);
    let openers: Vec<Proposal> = openers.filter(|it| !is_repeat(it)).collect();
    if openers.is_empty() { by_title(scene) } else { openers }
}

/// `Add "Dune" to Classics` makes nothing new on a site that has shown a Dune.
pub fn exists_already(scene: &Scene) -> bool {
    let is_unnamed = scene.intent.kind.ids.is_empty() && scene.intent.kind.means("generic");
    let title = Wish::open(scene)
        .into_iter()
        .find(|wish| wish.setting.is_title)
        .filter(|_| is_unnamed && scene.pursuit.reading.is_none());
    let has_seen = scene.pursuit.has_entered && scene.pursuit.inside != Some(scene.reading);
    title.is_some_and(|wish| {
        has_seen
            || !scene.is_in_place() && !scene.rows_of(&Record { name: wish.value.clone(), described: false }).is_empty()
    })
}

/// Whether the form, or the way to it, has each word of a kind such as "purchase order".
fn is_whole_kind(scene: &Scene) -> bool {
    let way: Vec<&str> =
        scene.turn.history.iter().filter_map(|past| Some(past.target.as_ref()?.label.as_str())).collect();
    let way = Text::new(&way.join(" ; "));
    let buttons =
        || scene.pressable().filter(|button| button.el.states.submits).flat_map(|button| [&button.name, button.area()]);
    let is_seen = |word: &Word| [&scene.topic, &way].into_iter().chain(buttons()).any(|text| has_word(text, word));
    scene.intent.kind.words.iter().rev().skip(1).all(|word| word.weight() == 0.0 || word.is_slight() || is_seen(word))
}

/// A wiki has no button for a new page. It offers to make the one that a search does not find.
fn by_title(scene: &Scene) -> Vec<Proposal> {
    let title = Wish::open(scene).into_iter().find(|wish| wish.setting.is_title);
    let Some(title) = title.filter(|_| scene.intent.kind.means("article") && !scene.is_inside) else {
        return Vec::new();
    };
    let offers =
        |link: &&Control| title.value.equals(&link.name) && (scene.offers_to_make(link) || link.row().means("add"));
    match scene.links().find(offers) {
        Some(link) => vec![scene.visit("follow", link).then(|after| {
            after.inside = Some(scene.reading);
            after.settled.insert(title.at);
        })],
        None if scene.pursuit.looks == 0 => search::for_record(scene, title.value),
        None => Vec::new(),
    }
}

/// The page is the form for a new record of this kind, or holds that form beside its list.
fn is_new_form(scene: &Scene) -> bool {
    let noun = scene.intent.kind.telling().last();
    let adds_it = |text: &Text| text.means("add") && noun.is_some_and(|noun| has_word(text, noun));
    let has_fields = |button: &Control| {
        scene
            .view
            .controls
            .iter()
            .any(|field| field.is_field() && field.el.form == button.el.form && !scene.is_search(field))
    };
    let is_its_button = |button: &Control| {
        let names_it = |field: &Control| {
            field.el.form == button.el.form
                && field.means("name")
                && noun.is_some_and(|noun| has_word(&field.name, noun))
        };
        let is_bare = button.name.only_means("add");
        let says_it =
            adds_it(&button.name) || is_bare && (adds_it(button.area()) || scene.view.controls.iter().any(names_it));
        button.el.states.submits && says_it && !button.means("save") && has_fields(button)
    };
    // An empty form whose button names the kind, as "Save draft" does.
    let is_blank = |button: &Control| {
        let mut fields = scene.view.controls.iter().filter(|field| field.is_field() && field.el.form == button.el.form);
        button.el.states.submits
            && button.means("save")
            && noun.is_some_and(|noun| has_word(&button.name, noun) && has_word(button.area(), noun))
            && fields.all(|field| field.el.value.is_empty())
    };
    // A list's own form may have another word for its records than its fields do.
    let is_headed = |field: &Control| {
        let says_kind = noun.is_some_and(|noun| field.aliases().iter().any(|it| !it.noisy && has_word(&it.text, noun)));
        field.is_field()
            && field.means("name")
            && says_kind
            && field.area().words.first().is_some_and(|word| word.means("add"))
    };
    scene.pressable().any(is_blank)
        || scene.view.controls.iter().any(is_headed)
        || adds_it(scene.view.frame())
        || adds_it(&scene.heading) && scene.heading.words.len() <= 4 && scene.pursuit.looks == 0
        || scene.pressable().any(is_its_button)
}

/// Whether the control's label or tooltip says that it makes some other record, as "Compose" does to a contact.
pub fn adds_another_kind(kind: &Name, control: &Control) -> bool {
    let title = Text::new(&control.el.hints.title);
    let is_own = |word: &Word| {
        kind.words.iter().any(|own| likeness(own, word) > 0.0 || own.means("letter") && word.means("letter"))
    };
    let nouns = || title.words.iter().filter(|word| word.means("record"));
    kind.means("record")
        && !control.name.words.iter().any(is_own)
        && title.means("add")
        && nouns().next().is_some()
        && !nouns().any(is_own)
}

fn leaves_page(scene: &Scene, link: &Control) -> bool {
    is_address(&link.el.hints.href) && !link.el.hints.href.starts_with(page_of(&scene.view.screen.place))
}

fn opener(scene: &Scene, control: &Control) -> Option<Proposal> {
    let (kind, el) = (&scene.intent.kind, control.el);
    let last = scene.last_action().and_then(|past| past.target.as_ref());
    // A page may ask which type of record to make, as a menu does.
    let is_in_menu = (control.fresh || scene.is_inside && !el.states.navigation)
        && last.is_some_and(|menu| Text::new(&menu.label).means("add"));
    // "File a ticket" and "Report a bug" have the goal's own verb.
    let is_verb = |word: &Word| scene.intent.verb.words.first().is_some_and(|verb| verb.text == word.text);
    let adds = control.means("add")
        || control.name.words.first().is_some_and(is_verb) && kind.fit(&control.name).is_full() && !el.states.submits
        || el.states.icon && control.name.only_means("plus")
        || control.name.only_means("insert")
        || is_in_menu && kind.fit(&control.name).is_exact();
    // "Folder options" may hold "New folder".
    let is_its_menu = !adds
        && control.is_popup()
        && !control.has_row()
        && (control.means("action")
            || control.means("tools")
            || control.el.role == Role::Button
                && !el.states.navigation
                && kind.fit(&control.name).is_exact()
                && control.entries().is_empty())
        && kind.head().is_some_and(|noun| has_word(&control.name, noun));
    let makes_it = |entry: &Text| {
        let words = entry.words.iter().filter(|word| !word.means("add")).cloned().collect();
        entry.means("add") && kind.fit(&Text { source: String::new(), words }).is_exact()
    };
    if !control.has_row()
        && control.entries().iter().any(makes_it)
        && !scene.intent.places.iter().any(|it| scene.intent.is_only_place(it) && !scene.is_at(it))
    {
        return Some(
            scene
                .unfold("create", control)
                .with("create.says_kind", true)
                .with("create.extra_words", if adds { 0.3 } else { 0.5 }),
        );
    }
    if is_its_menu {
        return Some(scene.unfold("create", control).guess().with("create.menu", true).with("create.its_menu", true));
    }
    let is_lacking = |field: &Control| {
        field.el.form == el.form && field.el.states.required && field.is_field() && field.el.value.is_empty()
    };
    let sends =
        el.states.submits && el.form.is_some() && (control.means("save") || scene.view.controls.iter().any(is_lacking));
    if !adds || adds_another_kind(kind, control) || sends {
        return None;
    }
    let noun = kind.telling().last()?;
    // With no kind to go by, only the list's own button will do.
    let is_unnamed = kind.ids.is_empty() && kind.means("generic");
    if is_unnamed
        && (!scene.is_in_place() || el.states.navigation || scene.rows_key().is_none() || leaves_page(scene, control))
    {
        return None;
    }
    let in_label = has_word(&control.name, noun) || noun.means("letter") && control.means("writes");
    let is_extra = |word: &&Word| {
        word.weight() > 0.0
            && !word.means("add")
            && !word.means("generic")
            && !word.means("insert")
            && !word.means("plus")
            && !word.means("another")
            && !is_verb(word)
            && !(is_unnamed && word.means("record"))
            && !(in_label && word.means("record") && has_word(scene.view.frame(), word))
            && !kind.words.iter().any(|own| likeness(own, word) > 0.0)
    };
    let extra = control.name.words.iter().filter(is_extra).count();
    let address = Text::code(if is_address(&el.hints.href) { path_of(&el.hints.href) } else { "" });
    let is_beside =
        el.context.row.len() < 40 && kind.fit(control.row()).is_full() || has_word(&Text::new(&el.hints.title), noun);
    // A menu and a toolbar may both have the link, and a row's own would lead to that row.
    let is_repeat = |other: &Control| {
        is_address(&el.hints.href) && other.el.hints.href == el.hints.href && other.el.index != el.index
    };
    let is_for_other = !is_beside && scene.listed_row(control).is_some() && !scene.pressable().any(is_repeat);
    // Each column of a board has the same button, and literal steps tell them apart by their place.
    let has_twin = scene.pressable().any(|other| {
        other.el.label == el.label && other.el.context.section != el.context.section && other.el.hints.href.is_empty()
    });
    if extra > 0 && is_other_sort(scene, noun, control)
        || extra > usize::from(in_label)
        || is_for_other
        || has_twin && el.hints.href.is_empty()
    {
        return None;
    }
    let is_menu = el.states.popup || el.role == Role::Menu || control.name.source == "+" && !control.has_row();
    let is_beside = is_beside || has_word(&address, noun);
    let is_on_list = !control.has_row()
        && (scene.is_of_kind()
            || scene.has_no_kind()
                && !scene.is_elsewhere()
                && (scene.pursuit.looks == 0 || is_unnamed || !kind.means("record")));
    let is_closed = |place: &Name| {
        let is_listed = scene.rows.iter().flat_map(|row| &row.members).any(|it| place.equals(&it.name));
        !scene.is_at(place) && (is_listed || !scene.view.read().iter().any(|line| place.fit(line).is_full()))
    };

    if scene.intent.places.iter().filter(|place| scene.intent.is_only_place(place)).any(is_closed) {
        return None;
    }
    if !(in_label || is_beside || is_on_list || is_menu) || control.lacks_entry(|entry| has_word(entry, noun)) {
        return None;
    }
    let here = Text::code(path_of(&scene.view.screen.place));
    let shared = here.words.iter().filter(|word| has_word(&address, word)).count() as f32;
    let proposal = scene.unfold("create", control).then(|after| after.inside = (!is_menu).then_some(scene.reading));
    Some(
        proposal
            .with("create.says_kind", in_label)
            .with("create.beside_kind", !in_label && is_beside)
            .with("create.on_its_list", !in_label && is_on_list)
            .with("create.menu", is_menu && !in_label)
            .with("create.extra_words", extra as f32)
            .with("create.inside_form", el.form.is_some() && control.has_row())
            .with("create.nearby", shared / here.words.len().max(1) as f32)
            .with("create.other_place", !scene.is_in_place() && scene.is_elsewhere()),
    )
}

/// "Add shelf group" makes no user group. Where "user" may only describe the group, the site has to name that sort.
fn is_other_sort(scene: &Scene, noun: &Word, opener: &Control) -> bool {
    let is_named_here = |sort: &Name| {
        let mut labels = scene.pressable().flat_map(|it| it.entries().iter().chain([&it.name]));
        sort.head().is_some_and(|head| head.stem == noun.stem) && labels.any(|label| sort.fit(label).is_exact())
    };
    let kind = &scene.intent.kind;
    !opener.name.means("nested")
        && (kind.words.len() > 1 && !kind.fit(&opener.name).is_full()
            || scene.intents.iter().any(|it| it.kind.words.len() > 1 && is_named_here(&it.kind)))
}
