//! The literal step as one more candidate, beside those of the skills.

use jev_cu_core::{
    decision::{Operation, last_action},
    role::Role,
};

use super::{
    address,
    intent::{Aim, Intent},
    name::{self, Name},
    scene,
    score::Features,
    skills::adds_another_kind,
};
use crate::{
    ground::is_selector,
    language::{Act, Text, Word, likeness},
    view::Control,
    work::{Next, Work, sure},
};

/// What speaks for and against the literal step, or `None` if there is none.
pub fn features(work: &Work, intents: &[Intent], step: &Next, has_looked: bool, is_located: bool) -> Option<Features> {
    let view = work.view;
    let decision = match step {
        Next::Act(decision) => Some(decision),
        Next::Again | Next::Finished => None,
        Next::Stuck(_) => return None,
    };
    let confidence = decision.map_or(sure::CUSTOMARY, |it| it.confidence.unwrap_or_default() as f32);
    let target = decision.and_then(|it| view.control(it.target?));
    let texts =
        || view.read().iter().chain([view.frame()]).chain(view.controls.iter().flat_map(|it| [&it.name, it.row()]));
    let lacks_a_word = |name: &Name| name.telling().any(|word| !texts().any(|text| name::has_word(text, word)));
    let names = || intents.iter().map(|intent| intent.records.first().map(|record| &record.name));
    let is_unseen = names().all(|name| name.is_some_and(|name| name.is_specific() && lacks_a_word(name)))
        || view.is_site() && names().flatten().any(|name| name.is_quoted() && lacks_a_word(name));
    let shares_a_word = |control: &Control| {
        work.clause().span.clone().any(|id| {
            work.word(id).weight() > 0.0
                && work.word(id).quote.is_none()
                && !work.word(id).is_slight()
                && name::has_word(&control.name, work.word(id))
        })
    };
    let is_guess = decision.is_some_and(|it| it.looks_only || it.operation.is_some_and(Operation::only_looks))
        || target.is_some_and(|it| scene::only_unfolds(it) && (is_unseen || !it.has_row() && !shares_a_word(it)));
    let is_partial = |name: &Name| target.is_some_and(|it| name.fit(&it.name).recall > 0.0) && lacks_a_word(name);
    let ticks =
        !matches!(work.clause().act, Act::On | Act::Off) && target.is_some_and(|it| it.is_toggle() && it.has_row());
    let around = |field: &Control, word: &Word| {
        [&field.name, field.area(), field.row(), view.frame()].into_iter().any(|text| name::has_word(text, word))
    };
    let field = target.filter(|it| it.is_field() && !it.is_search());
    let is_other_form = field.is_some_and(|field| {
        intents.iter().all(|it| it.aim == Aim::Create && it.kind.head().is_some_and(|noun| !around(field, noun)))
    });
    let is_other_field = field.is_some_and(|field| {
        let ways = || intents.iter().flat_map(|it| &it.settings).flat_map(|it| &it.ways).map(|way| &way.field);
        let is_named = |name: &&Name| name.fit(&field.name).recall > 0.0;
        let names_another =
            |name: &Name| view.controls.iter().any(|it| !it.el.value.is_empty() && name.fit(&it.name).is_exact());
        ways().any(|name| is_named(&name) || names_another(name))
            && !ways().filter(is_named).any(|name| name.telling().all(|it| around(field, it)))
    });
    let renames = intents.iter().any(|it| it.verb.means("renames"));
    let is_other_field = is_other_field
        || renames && field.is_some_and(|it| it.el.value.is_empty() && !it.means("name") && !it.means("title"));
    let is_no_opener = target.is_some_and(|link| {
        let is_other = |it: &Intent| it.aim == Aim::Create && it.kind.fit(&link.name).recall == 0.0;
        // A bare "Add" belongs to the list that its address names, or that the search came to.
        let address = Text::code(address::path_of(&link.el.hints.href));
        let is_first_page = work.progress.here.pursuit.looks == 0 && !address.means("record");
        let is_there = |it: &Intent| {
            it.kind.head().is_none_or(|noun| name::has_word(view.frame(), noun) || name::has_word(&address, noun))
        };
        let may_open = link.name.means("add") && (is_first_page || intents.iter().any(is_there));
        let lacks_it = |it: &Intent| {
            link.lacks_entry(|entry| it.kind.fit(entry).recall > 0.0) || adds_another_kind(&it.kind, link)
        };
        (address::is_address(&link.el.hints.href) && !may_open || intents.iter().all(lacks_it))
            && intents.iter().all(is_other)
    });
    let is_said = |word: &Word| work.clause().span.clone().any(|id| likeness(work.word(id), word) > 0.0);
    // "Add shelf group" makes no user group.
    let adds_other_sort = target.filter(|it| it.name.means("add")).is_some_and(|opener| {
        let is_other =
            |word: &Word| word.weight() > 0.0 && !word.means("add") && !word.means("nested") && !is_said(word);
        let fits_partly = |kind: &Name| Some(kind.fit(&opener.name)).is_some_and(|it| it.recall > 0.0 && !it.is_full());
        opener.name.words.iter().any(is_other)
            && intents.iter().any(|it| it.aim == Aim::Create && fits_partly(&it.kind))
    });
    let is_noun_for_verb = target.is_some_and(|control| {
        let says = |it: &Intent, plural: bool| {
            control.name.words.iter().any(|word| {
                name::is_plural(word) == plural && it.verb.words.iter().any(|verb| likeness(verb, word) > 0.0)
            })
        };
        intents.iter().any(|it| it.aim == Aim::Invoke && says(it, true) && !says(it, false))
    });
    let bears_name = |control: &Control| {
        names().flatten().any(|name| name.fit(&control.name).is_full() || name.fit(control.row()).is_full())
    };
    let is_astray = has_looked && !is_located && names().all(|name| name.is_some()) && !target.is_some_and(bears_name);
    // The search has used the words for the record and its place already.
    let retraces = has_looked
        && target.is_some_and(|control| {
            let says = |name: &Name| name.fit(&control.name).recall > 0.0;
            let is_left = |it: &Intent| {
                let ways = || it.settings.iter().flat_map(|it| &it.ways);
                it.aim == Aim::Open && it.object.is_empty()
                    || says(&it.object)
                    || says(&it.verb)
                    || ways().any(|way| says(&way.field) || says(&way.value))
            };
            let is_used = |it: &Intent| it.records.iter().map(|it| &it.name).chain(&it.places).any(says);
            intents.iter().any(is_used) && !intents.iter().any(is_left)
        });
    let last = last_action(work.turn.history).and_then(|past| past.target.as_ref());
    let repeats = work.progress.here.pursuit.inside.is_some()
        && target.zip(last).is_some_and(|(it, last)| it.el.label == last.label && !it.fresh);
    // "Notebook" in a menu is not the analysis notebook.
    let is_only_kind = target.zip(intents.first()).is_some_and(|(control, it)| {
        let is_unnamed = it.records.iter().any(|record| record.name.fit(&control.name).recall == 0.0);
        it.aim == Aim::Open
            && is_unnamed
            && it.kind.fit(&control.name).is_exact()
            && control.el.role == Role::Menuitem
            && !control.is_popup()
    });
    let is_other_place = target.is_some_and(|it| it.means("add"))
        && intents.iter().all(|it| {
            it.aim == Aim::Create && it.places.iter().any(|place| it.is_only_place(place) && lacks_a_word(place))
        });
    let is_site = view.is_site();
    let says_more = target.filter(|it| is_site && address::is_address(&it.el.hints.href)).is_some_and(|link| {
        let ends_otherwise = link.name.words.last().is_some_and(|last| name::is_plural(last) && !is_said(last));
        ends_otherwise && intents.iter().all(|it| it.aim == Aim::Open && it.records.is_empty())
    });
    // "Open the next unread feed" is no filter for what is unread.
    let says_more = says_more
        || target.filter(|it| it.el.role == Role::Link).is_some_and(|link| {
            let is_other = |word: &&Word| {
                word.weight() > 0.0 && word.number().is_none() && !word.means("narrows") && !is_said(word)
            };
            intents.iter().all(|it| it.aim == Aim::Filter) && link.name.words.iter().filter(is_other).count() > 1
        });
    let is_plain = |name: &Name| !name.words.iter().any(is_selector);
    let deletes_another = target.is_some_and(|it| {
        let deletes = it.name.only_means("delete") || it.name.is_empty() && it.means("delete");
        deletes && !bears_name(it) && (!is_located || it.has_row()) && names().all(|name| name.is_some_and(is_plain))
    });
    let is_other_page = intents.iter().all(|it| it.kind.head().is_some_and(|noun| !name::has_word(view.frame(), noun)));
    let features = Features::of("literal")
        .with("literal.astray", is_astray)
        .with("literal.says_more", says_more)
        .with("literal.deletes_another", deletes_another)
        .with("literal.repeats", repeats)
        .with("literal.only_kind", is_only_kind)
        .with("literal.other_place", is_other_place)
        .with("literal.retraces", retraces)
        .with("literal.guess_on_site", is_guess && is_site && (is_unseen || is_other_page))
        .with("literal.noun_for_verb", is_noun_for_verb)
        .with("literal.other_form", is_other_form)
        .with("literal.other_field", is_other_field)
        .with("literal.guess", is_guess)
        .with("literal.named", !is_guess && confidence >= 0.9)
        .with("literal.customary", !is_guess && (0.8..0.9).contains(&confidence))
        .with("literal.remaining", !is_guess && (0.7..0.8).contains(&confidence))
        .with("literal.after_search", has_looked)
        .with("literal.record_unseen", is_unseen && !is_guess)
        .with("literal.to_missing", target.is_some_and(Control::is_missing))
        .with("literal.other_row", is_unseen && target.is_some_and(|it| it.has_row() && !it.el.states.navigation))
        .with("literal.part_of_name", confidence < 0.9 && names().flatten().any(is_partial))
        .with("literal.idle", has_looked && decision.is_none() && intents.iter().all(|it| it.aim != Aim::Open))
        .with(
            "literal.types_a_search",
            target.is_some_and(|it| it.is_search())
                && intents.iter().all(|it| matches!(it.aim, Aim::Set | Aim::Create) && it.records.is_empty())
                && work.clause().words().iter().all(|&id| !work.word(id).means("search")),
        )
        .with("literal.ticks_row", ticks)
        .with(
            "literal.ticks_to_open",
            target.is_some_and(Control::is_toggle) && intents.iter().any(|it| it.aim == Aim::Open),
        )
        .with("literal.no_opener", is_no_opener || adds_other_sort);
    Some(features)
}
