//! Narrows a list: by a link, by a field, or with a builder.

use jev_cu_core::role::Role;

use super::{
    builder,
    fields::{self, Wish, gives},
    search, send,
};
use crate::{
    language::{Text, Word, likeness},
    records::{
        address::{is_address, last_part, page_of, path_of, query_of, says_order},
        columns,
        intent::{Change, Intent, Way},
        name::{has_word, is_plural},
        oneself::is_me,
        pursuit::Stage,
        scene::Scene,
        score::{Move, Proposal},
    },
    view::Control,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    if is_in_address(scene) {
        return vec![scene.propose("follow", Move::Met)];
    }
    let kind = &scene.intent.kind;
    let is_other_list = scene.is_elsewhere() || kind.words.len() > 1 && !kind.fit(&scene.topic).is_full();
    // On the list of test cases, "test" is no value.
    let is_longer = |other: &Intent| {
        other.kind.words.len() > kind.words.len()
            && other.kind.fit(&scene.topic).is_full()
            && other.aim == scene.intent.aim
            && scene.intent.settings.len() > other.settings.len()
    };
    // On the list of layers, a layer's annotations are behind its link.
    let leads_to_them = |link: &Control| {
        link.el.table_row.is_some()
            && kind.fit(&last_part(&link.el.hints.href)).is_exact()
            && scene.intents.iter().flat_map(|it| &it.places).any(|place| place.equals(&link.name))
    };
    if scene.pursuit.reading.is_none() && (scene.intents.iter().any(is_longer) || scene.links().any(leads_to_them)) {
        return Vec::new();
    }
    if is_other_list && scene.pursuit.reading.is_none() {
        let to_list = |wish| {
            scene
                .links()
                .filter(move |it| as_list(scene, wish, it).is_some())
                .filter_map(move |it| link(scene, wish, it))
        };
        return Wish::open(scene).into_iter().flat_map(to_list).collect();
    }
    // A form that is posted with a Save button edits records.
    let edits = |control: &Control| {
        let in_form =
            || scene.pressable().filter(|button| button.el.form == control.el.form && control.el.form.is_some());
        let stores = |button: &Control| {
            button.means("save")
                || button.el.states.submits && button.name.only_means("edit") && !control.el.context.dialog.is_empty()
        };
        let adds = scene.view.is_posted(control)
            && control.area().words.first().is_some_and(|word| word.means("add"))
            && !control.area().means("filter");
        let saves = adds || in_form().any(stores) && !in_form().any(|button| button.means("narrows"));
        saves
            || scene.view.saves_at_once(control)
            || scene.view.is_for_new_record(control)
            || fields::only_offers(control) && !control.means("filter")
            || control.means("action")
    };
    let ticks_a_row = |control: &Control| {
        control.is_toggle()
            && scene
                .rows
                .iter()
                .any(|row| row.members.len() > 2 && std::ptr::eq(row.members[0], control) && row.title().is_some())
    };
    // A list of comparisons may also have whole states, such as "closed".
    let offers_a_state = |list: &Control| {
        let is_offered = |wish: &Wish| list.el.options.iter().any(|it| wish.value.equals(&Text::new(&it.label)));
        Wish::open(scene).iter().any(|wish| wish.field.is_empty() && is_offered(wish))
    };
    let is_filter = |control: &&Control| {
        (scene.listed_row(control).is_none() || scene.view.is_criterion(control))
            && !ticks_a_row(control)
            && !edits(control)
            && (!builder::compares(control) || offers_a_state(control))
            && !has_ticked_rival(scene, control)
    };
    let controls: Vec<&Control> = scene.view.controls.iter().filter(is_filter).collect();
    let wishes = Wish::open(scene);
    let compares = wishes.iter().any(|wish| wish.setting.comparison.is_some());
    let mut proposals: Vec<Proposal> = wishes.iter().filter_map(|&wish| builder::propose(scene, wish)).collect();
    let only_contains = wishes.iter().all(|wish| wish.setting.comparison == Some("contains")) && proposals.is_empty();
    if !compares {
        proposals.extend(fields::among(scene, &controls));
    } else if only_contains {
        // A search form's text fields look for a part of their column, and so does its one box.
        let criteria: Vec<&Control> = controls
            .iter()
            .copied()
            .filter(|it| {
                it.is_field()
                    && (scene.view.is_criterion(it)
                        || it.area().means("filter")
                        || Text::code(&it.el.hints.code).means("filter"))
            })
            .collect();
        proposals.extend(fields::among(scene, &criteria));
        if let ([], [setting]) = (&proposals[..], &scene.intent.settings[..]) {
            proposals.extend(
                search::querying(scene, &setting.ways[0].value)
                    .into_iter()
                    .map(|it| it.with("search.for_filter", true)),
            );
        }
    }
    for wish in wishes {
        proposals.extend(scene.pressable().filter(|_| !compares).filter_map(|control| link(scene, wish, control)));
        proposals.extend(controls.iter().filter_map(|control| reveal(scene, wish, control)));
    }
    // A builder may offer its next row only once the filled one is applied.
    if let Some(changed) = scene.pursuit.changed.filter(|_| proposals.is_empty() && builder::was_used(scene)) {
        let apply = |it: Proposal| it.stage(Stage::Free).then(|after| after.changed = None);
        return send::buttons(scene, changed).into_iter().map(apply).collect();
    }
    let is_of_list = |link: &Control| kind.fit(&Text::code(path_of(page_of(&link.el.hints.href)))).is_full();
    let opens_filters = |control: &&Control| {
        (control.name.only_means("filter")
            || control.name.only_means("search") && (!control.el.states.navigation || is_of_list(control))
            || control.means("advanced") && (control.means("search") || control.means("filter"))
            || control.means("filter")
                && (control.means("add") || control.means("open") && !is_address(&control.el.hints.href)))
            && !control.el.states.submits
            && control.el.table_row.is_none()
            && control.el.states.expanded != Some(true)
            && !scene.has_tried(control)
    };
    let open =
        |it: &Control| scene.visit("menu", it).with("menu.actions", !is_address(&it.el.hints.href) || is_of_list(it));
    proposals.extend(scene.pressable().filter(opens_filters).map(open));
    // With no filter for a column, the list's search may do. The rows have to show afterwards that it did.
    if let ([], [setting], false) = (&proposals[..], &scene.intent.settings[..], compares)
        && scene.rows.iter().any(|row| columns::shows(setting, row))
        && scene.pursuit.reading.is_none()
    {
        let searches = search::querying(scene, &setting.ways[0].value);
        proposals.extend(searches.into_iter().map(|it| it.with("search.for_filter", true)));
    }
    proposals
}

/// A link that was followed in search of the list has narrowed it, and to just this: `?tag=roses`.
fn is_in_address(scene: &Scene) -> bool {
    let pair = query_of(&scene.view.screen.place).split_once('=').filter(|(_, value)| !value.contains('&'));
    let ([setting], Some((field, value))) = (&scene.intent.settings[..], pair) else { return false };
    let is_it = |way: &Way| way.field.fit(&Text::code(field)).is_exact() && way.value.equals(&Text::code(value));
    scene.pursuit.reading.is_none()
        && scene.pursuit.has_left
        && !scene.intent.is_for_all
        && !scene.is_elsewhere()
        && setting.comparison.is_none()
        && setting.change == Change::Put
        && setting.ways.iter().any(is_it)
}

/// "Only" this box would mean clearing the others, which is a literal step.
fn has_ticked_rival(scene: &Scene, control: &Control) -> bool {
    let is_rival = |other: &Control| {
        other.el.role == Role::Checkbox && other.el.index != control.el.index && control.is_grouped_with(other)
    };
    control.el.role == Role::Checkbox && scene.view.controls.iter().any(|other| is_rival(other) && other.is_on())
}

/// How well a link names the narrowed list itself: "Read books", "My tasks", or an author's name that leads to `/author/4`.
fn as_list(scene: &Scene, wish: Wish, link: &Control) -> Option<f32> {
    (link.el.is_link() && scene.intent.settings.len() == 1 && !wish.is_flag()).then_some(())?;
    let is_kind = |word: &Word| is_plural(word) && scene.intent.kind.words.iter().any(|own| likeness(own, word) > 0.0);
    let Some(quality) = link.name.words.split_last().filter(|(last, _)| is_kind(last)).map(|(_, rest)| rest) else {
        let index = Text::code(path_of(&link.el.hints.href));
        let is_index = index.means("grouping") || index.means("author") || wish.field.fit(&index).is_full();
        let is_listed = link.el.table_row.is_some() || index.means("edit");
        let leaves = page_of(&link.el.hints.href) != page_of(&scene.view.screen.place);
        return (leaves
            && wish.value.is_specific()
            && wish.value.equals(&link.name)
            && is_index
            && !is_listed
            && scene.is_of_kind())
        .then_some(0.6);
    };
    let is_said = |(at, word): &(usize, &Word)| !(*at == 0 && quality.len() > 1 && word.means("open"));
    let words = quality.iter().enumerate().filter(is_said).map(|(_, word)| word.clone()).collect();
    let quality = Text { source: String::new(), words };
    let is_own = is_me(wish.value) && matches!(&quality.words[..], [word] if word.means("mine"));
    (is_own || wish.field.is_empty() && wish.value.fit(&quality).is_exact()).then_some(1.0)
}

fn link(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    let el = control.el;
    let whole_list = as_list(scene, wish, control);
    let own = gives(wish.value, &control.name).filter(|&closeness| closeness > 0.75 && !control.is_command());
    let closeness = whole_list.or(own)?;
    let (here, there) = (path_of(&scene.view.screen.place), path_of(&el.hints.href));
    let stays = !is_address(&el.hints.href) || page_of(here) == page_of(there);
    let address = Text::code(query_of(there));
    let around = Text::new(&format!("{} {}", el.context.section, el.context.column));
    let is_named = whole_list.is_some()
        || !wish.field.is_empty()
            && wish.field.telling().all(|word| has_word(&around, word) || has_word(&address, word));
    let is_listed = scene.listed_row(control).is_some() || el.role == Role::Cell;
    let is_other_list = !stays && control.name.words.iter().any(is_plural) && !wish.value.words.iter().any(is_plural);
    let leaves_list = is_listed || control.has_row() && !is_named || !scene.has_no_kind() && !scene.is_of_kind();
    if is_listed && (matches!(el.role, Role::Cell | Role::Item) || el.states.expanded.is_some())
        || el.states.heading
        || wish.is_flag() && !is_named
        || whole_list.is_none() && (is_other_list || !stays && leaves_list)
        || el.states.popup
        || el.role == Role::Option
    {
        return None;
    }
    let has_value = |pair: Text| !says_order(&pair) && wish.value.fit(&pair).recall > 0.0;
    if says_order(&address)
        && !says_order(&Text::code(query_of(here)))
        && !query_of(there).split('&').map(Text::code).any(has_value)
    {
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
    let is_entry = !control.means("close")
        && control.fresh
        && !control.is_on()
        && (control.el.role == Role::Menuitem
            || control.el.role == Role::Link
                && !is_address(&control.el.hints.href)
                && scene.listed_row(control).is_none());
    let opens = control.el.states.expanded == Some(false) && !control.is_popup() || is_entry;
    let is_offered = |entry: &Text| {
        let is_kind = |word: &&Word| scene.intent.kind.words.iter().any(|own| own.stem == word.stem);
        let words = entry.words.iter().filter(|word| !is_kind(word)).cloned().collect();
        gives(wish.value, &Text { source: String::new(), words }) > Some(0.75)
    };
    if control.is_popup() && control.means("filter") && control.entries().iter().any(is_offered) {
        let menu = scene.unfold("menu", control).with("menu.actions", true).with("menu.holds_it", true);
        return (!scene.has_tried(control)).then_some(menu);
    }
    // A value with no field, such as "failed", is likeliest a state.
    let holds_states =
        is_entry && wish.field.is_empty() && !wish.value.is_specific() && control.name.only_means("state");
    let is_named = wish.field.fit(&control.name).is_exact();
    (opens && (is_named || holds_states) && !scene.has_tried(control))
        .then(|| scene.visit("menu", control).with("menu.says_field", is_named).with("menu.actions", true))
}
