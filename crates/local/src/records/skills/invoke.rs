//! Applies a verb to records: by the row's own button, on the record's page, or to ticked rows.

use jev_cu_core::{
    role::Role,
    screen::{Ability, SelectOption},
};

use super::{
    every_row,
    fields::selecting,
    ticked::{on_ticked, tick},
    verify,
};
use crate::{
    language::{Shape, Text, Word, likeness},
    records::{
        address::is_address,
        intent::{Intent, Record},
        name::{Name, has_word, is_plural},
        pursuit::Stage,
        rows::Row,
        scene::{Scene, is_pressable},
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    if scene.intent.is_for_all {
        return every_row::propose(scene);
    }
    // "Select A and B, and archive them"
    let are_ticked = || {
        scene
            .rows
            .iter()
            .filter(|row| row.members.len() > 1)
            .filter_map(Row::tick_box)
            .any(|it| it.is_on() && it.el.states.changed)
    };
    if scene.pursuit.ticked || scene.record().is_none() && scene.intent.kind.is_empty() && are_ticked() {
        return on_ticked(scene);
    }
    // Removing Ada from the Sales team must not delete her from the list of all users.
    let is_shown =
        |place: &Name| scene.is_at(place) || scene.row().is_some_and(|row| place.fit(row.members[0].area()).is_full());
    let mut places = scene
        .intent
        .places
        .iter()
        .filter(|place| place.is_specific() || scene.intent.is_mine && scene.intent.verb.means("omits"));
    if scene.intent.verb.means("destroys") && !places.all(is_shown) {
        return Vec::new();
    }
    let mut proposals = Vec::new();
    if let Some(row) = scene.row() {
        let own = row.members.iter().filter(|control| is_pressable(control));
        proposals.extend(own.filter_map(|control| button(scene, control)).map(|it| it.with("invoke.in_row", true)));
        proposals.extend(tick(scene, row));
    } else if scene.is_inside && !scene.is_elsewhere() {
        let own = scene.pressable().filter(|control| control.fresh || scene.listed_row(control).is_none());
        // An icon in a row deletes that row, such as one of the record's tags.
        let own =
            own.filter(|it| !(it.el.states.icon && it.has_row() && it.means("delete")) || is_in_own_row(scene, it));
        proposals.extend(own.filter_map(|control| button(scene, control)));
        proposals.extend(qualified(scene).or_else(|| is_so_already(scene).then(|| verify::met(scene))));
    } else if let Some(record) = scene.record().filter(|_| scene.found.is_empty() && !scene.is_elsewhere()) {
        // "Add Gull Bay to my walks" needs no row to say which record it is for.
        let figures = |words: &[Word]| words.iter().filter(|word| word.shape == Shape::Number).count();
        let names_it = |control: &&Control| {
            record.name.stands_in(&control.name)
                && surplus(scene, &control.name) == Some(0)
                && figures(&control.name.words) == figures(&record.name.words)
        };
        proposals.extend(scene.pressable().filter(names_it).filter_map(|control| button(scene, control)));
    }
    proposals
}

/// A page that offers only "Unwatch" is watched already.
fn is_so_already(scene: &Scene) -> bool {
    let ([verb], true) = (&scene.intent.verb.words[..], scene.intent.object.is_empty()) else { return false };
    let offers = |word: &str| {
        let is_own = |control: &&Control| scene.listed_row(control).is_none() && !control.el.states.navigation;
        scene
            .view
            .controls
            .iter()
            .filter(is_own)
            .flat_map(|it| it.entries().iter().chain([&it.name]))
            .any(|label| label.words.first().is_some_and(|first| first.text == word))
    };
    let is_its_page = scene.record().is_some() || scene.is_of_kind() || scene.pursuit.looks == 0;
    is_its_page && offers(&format!("un{}", verb.text)) && !offers(&verb.text)
}

fn is_in_own_row(scene: &Scene, control: &Control) -> bool {
    scene.record().is_none_or(|record| record.name.fit(control.row()).is_full())
}

pub fn has_verb(scene: &Scene, label: &Text) -> bool {
    let verb = &scene.intent.verb;
    let is_kin = |concept: &str| verb.means(concept) && label.words.first().is_some_and(|word| word.means(concept));
    // A plural is a noun: "Posts" publishes nothing.
    let first = label.words.iter().find(|word| word.weight() > 0.0 && !word.is_mark());
    let says = |verb: &Word| {
        first.is_some_and(|word| likeness(verb, word) > 0.0 && !is_plural(word))
            || label.words.iter().any(|word| likeness(verb, word) > 0.0 && !is_plural(word) && !label.means("search"))
    };
    verb.telling().next().is_some_and(says) || is_kin("exports") || is_kin("destroys")
}

/// "Mark topics read", on a list whose rows cannot be ticked.
pub fn is_for_the_list(scene: &Scene, control: &Control) -> bool {
    let is_kind = |word: &Word| is_plural(word) && scene.intent.kind.words.iter().any(|own| own.stem == word.stem);
    scene.intent.settings.is_empty()
        && !scene.intent.verb.means("destroys")
        && scene.rows.iter().all(|row| row.tick_box().is_none())
        && control.name.words.iter().any(is_kind)
        && has_verb(scene, &control.name)
        && surplus(scene, &control.name) == Some(0)
}

/// "Export" opens the choice of which "CSV" is one.
pub fn offers_choices(scene: &Scene, control: &Control) -> bool {
    let is_said =
        |word: &&Word| word.shape == Shape::Letters && word.weight() > 0.0 && !(control.fresh && word.means("record"));
    let is_bare = control.name.words.iter().filter(is_said).count() == 1;
    let opens = control.el.states.popup
        || control.el.states.expanded == Some(false)
        || control.el.role == Role::Menuitem
            && control.el.can(Ability::Hover)
            && !control.fresh
            && !scene.intent.object.is_empty()
        || control.fresh && scene.intent.verb.means("puts");
    is_bare && has_verb(scene, &control.name) && (opens || scene.intent.verb.means("exports"))
}

/// Whether the label is the intent's object and no more, where the verb is understood.
fn is_only_object(scene: &Scene, control: &Control) -> bool {
    let last = scene.last_action();
    let follows_verb =
        last.and_then(|past| past.target.as_ref()).is_some_and(|it| has_verb(scene, &Text::new(&it.label)));
    let object = &scene.intent.object;
    // "The Receipts folder" is listed as "Receipts".
    let is_noun = |word: &Word| object.is_specific() && !word.is_specific() && (word.means("record") || word.is_kind());
    object.fit_beside(&control.name, &is_noun).is_exact()
        && (control.fresh && follows_verb || scene.intent.verb.means("exports") && scene.listed_row(control).is_none())
}

/// A row's star may be named after its state, so "Not starred" is what stars it.
fn shows_the_opposite(scene: &Scene, control: &Control) -> bool {
    let intent = scene.intent;
    let wanted = if intent.object.is_empty() { &intent.verb } else { &intent.object };
    let is_wanted =
        |state: &Word| state.text.ends_with("ed") && matches!(&wanted.words[..], [it] if likeness(it, state) > 0.0);
    control.has_row() && matches!(&control.name.words[..], [not, state] if not.means("lacking") && is_wanted(state))
}

/// A list that has the object, before a button that has the verb.
fn qualified(scene: &Scene) -> Option<Proposal> {
    let controls = &scene.view.controls;
    scene.view.able(Ability::Select).find_map(|list| {
        let is_it = |option: &SelectOption| scene.intent.object.equals(&Text::new(&option.label));
        let at = list.el.options.iter().position(is_it)?;
        let is_button =
            |it: &&Control| it.el.states.submits && has_verb(scene, &it.name) && !scene.intent.verb.means("puts");
        let is_near = |it: &&Control| it.order < list.order + 4 || it.el.form.is_some() && it.el.form == list.el.form;
        let button = controls[list.order..].iter().filter(is_near).find(is_button)?;
        Some(if list.el.options[at].selected {
            scene.press("invoke", button).stage(Stage::Sent { presses: 1 })
        } else {
            scene.change("invoke", selecting(list, at))
        })
    })
}

/// How many of a label's words the intent does not account for, if the label has its verb.
pub fn surplus(scene: &Scene, label: &Text) -> Option<usize> {
    let intent = scene.intent;
    // The button for "on hold" may say only "Hold".
    let says = |name: &Name| {
        name.telling()
            .enumerate()
            .all(|(at, word)| has_word(label, word) || at == 0 && word.text == "on" && name.words.len() > 1)
    };
    let is_plain_verb = intent.verb.means("puts") && !intent.object.is_empty();
    if !(has_verb(scene, label) || is_plain_verb)
        || !says(&intent.object)
        || label.means("refusal") != intent.object.means("refusal")
    {
        return None;
    }
    let names =
        [&intent.verb, &intent.object, &intent.kind].into_iter().chain(intent.records.iter().map(|it| &it.name));
    let is_said = |word: &Word| names.clone().flat_map(|name| &name.words).any(|own| likeness(own, word) > 0.0);
    let is_extra = |word: &&Word| {
        word.weight() > 0.0
            && !word.is_mark()
            && !is_said(word)
            && !word.means("ticks")
            && !word.means("puts")
            && !word.means("this")
            && !["exports", "destroys"].iter().any(|it| word.means(it) && intent.verb.means(it))
            && word.number().is_none()
            && !word.is_kind()
    };
    let is_sweeping = label.means("all") && !label.words.iter().any(|word| word.means("all") && is_said(word));
    let is_another =
        |word: &&Word| word.means("record") && !intent.kind.is_empty() && !has_word(scene.view.frame(), word);
    let extra: Vec<&Word> = label.words.iter().filter(is_extra).collect();
    (!is_sweeping).then_some(extra.len() + 2 * extra.into_iter().filter(is_another).count())
}

/// "Enable device logging" enables no device.
pub fn names_a_part(intent: &Intent, goal: &str, label: &Text) -> bool {
    let [_, .., noun, last] = &label.words[..] else { return false };
    let is_part = last.shape == Shape::Letters
        && last.weight() > 0.0
        && !["record", "generic", "account", "profile"].iter().any(|it| last.means(it))
        && !["ly", "ed"].iter().any(|ending| last.text.ends_with(ending));
    is_part && intent.kind.head().is_some_and(|kind| kind.stem == noun.stem) && !has_word(&Text::new(goal), last)
}

pub fn button(scene: &Scene, control: &Control) -> Option<Proposal> {
    let is_wordless = control.name.words.iter().all(Word::is_mark);
    // A tooltip counts if it says all of the goal, as "Add this page to your watchlist" does for "Watch".
    let is_whole =
        |text: &Text| !scene.intent.object.is_empty() && !scene.intent.verb.means("puts") && has_verb(scene, text);
    let aliases = || control.aliases().iter().filter(|alias| is_wordless || !alias.noisy && is_whole(&alias.text));
    let by_alias = || aliases().find_map(|alias| surplus(scene, &alias.text)).map(|_| 0);
    let is_implied = is_only_object(scene, control) || shows_the_opposite(scene, control);
    let extra = surplus(scene, &control.name).or_else(by_alias).or(is_implied.then_some(0))?;
    if control.el.states.popup && control.el.states.expanded.is_some() || control.el.states.expanded == Some(true) {
        return None;
    }
    // The pointer may have brought up the actions of another row.
    let is_of_row = |record: &Record| record.name.fit(control.row()).is_full() || record.name.stands_in(&control.name);
    let is_in_table = control.fresh && !control.el.context.column.is_empty();
    if is_in_table && (scene.pursuit.ticked || !scene.record().is_some_and(is_of_row)) {
        return None;
    }
    // Each item of a list has the same icon, and "this" is none of them.
    let is_twin = |other: &&Control| other.el.label == control.el.label && other.el.hints.code == control.el.hints.code;
    let is_icon = control.el.label.is_empty() || control.el.states.icon;
    if is_icon && !control.fresh && scene.row().is_none() && scene.view.controls.iter().filter(is_twin).count() > 1 {
        return None;
    }
    // A bare Cancel or Close leaves a form or a dialog, and does nothing to its record.
    let leaves = (control.name.only_means("cancel") || control.name.only_means("close"))
        && scene.listed_row(control).is_none()
        && (!control.el.context.dialog.is_empty()
            || control.el.form.is_some()
            || control.el.states.icon
            || control.el.role == Role::Link);
    // "Closed" and "Trash (2)" list records, where "Close" acts on one.
    let is_listing = control.el.role == Role::Link
        && control.name.words.iter().any(|word| {
            word.number().is_some()
                || word.text.ends_with("ed") && scene.intent.object.is_empty() && !word.means("ticks")
        })
        && scene.record().is_none_or(|record| !record.name.stands_in(&control.name));
    let is_filter = !has_verb(scene, &control.name)
        && scene.intent.verb.means("puts")
        && !control.fresh
        && (!control.has_row() || control.el.states.navigation)
        && is_address(&control.el.hints.href);
    let is_either_way = control.goes_either_way() && scene.intent.verb.means("puts");
    // To remove a book from a shelf is not to "Delete this shelf".
    let is_for_place = scene.intent.verb.means("destroys")
        && control.name.words.iter().all(|word| word.link().is_none())
        && scene
            .intent
            .place_kinds
            .iter()
            .any(|noun| noun.fit(&control.name).is_full() && scene.intent.kind.fit(&control.name).recall == 0.0);
    if leaves
        || is_for_place
        || is_either_way
        || is_listing
        || is_filter
        || control.el.role == Role::Treeitem && !control.fresh
        || control.el.states.navigation && !control.fresh && control.el.role == Role::Tab
    {
        return None;
    }
    let says_kind = scene.intent.kind.telling().any(|word| has_word(&control.name, word));
    if extra > 0 && names_a_part(scene.intent, scene.turn.goal, &control.name) {
        return None;
    }
    let proposal = scene.press("invoke", control).stage(Stage::Sent { presses: 1 });
    Some(
        proposal
            .with("invoke.extra_words", extra.min(4) as f32)
            .with("invoke.says_kind", says_kind)
            .with(
                "invoke.same_word",
                scene.intent.verb.words.iter().any(|verb| control.name.words.iter().any(|word| word.text == verb.text)),
            )
            .with("invoke.button", control.el.role == Role::Button)
            .with("invoke.fresh", control.fresh)
            .with("invoke.only_object", !has_verb(scene, &control.name))
            .with("invoke.opens_menu", control.el.states.popup),
    )
}
