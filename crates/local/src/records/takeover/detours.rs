//! The literal clicks on a site that have a word of the clause, and lead somewhere else than it asks.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
};

use crate::{
    language::{Act, Cue, Kind, Relation, Tag, Word},
    records::{
        address::{is_address, page_of, path_of},
        intent::{Aim, Intent},
        name::{Name, has_word, is_plural},
    },
    view::Control,
    work::Work,
};

/// `has_begun`: an earlier step has acted on the clause.
pub fn is_detour(work: &Work, intents: &[Intent], decision: &Decision, has_begun: bool) -> bool {
    let clicks = decision.operation == Some(Operation::Click) && work.view.is_site();
    decision.target.and_then(|index| work.view.control(index)).filter(|_| clicks).is_some_and(|control| {
        has_only_the_verb(work, control)
            || counts_another_list(work, control)
            || is_one_for_many(work, control, has_begun)
            || goes_either_way(intents, control)
            || acts_on_no_rows(work, control)
            || leaves_this_record(work, intents, control)
            || deletes_the_whole(work, intents, control)
            || takes_away_to_add(work, control)
            || deletes_the_holder(work, control)
            || opens_all_for_one(intents, control)
            || has_lost_its_place(work, intents, control)
            || names_the_page_too(work, control)
            || !has_begun && ends_on_a_place(work, control)
    })
}

fn object_words<'a>(work: &Work<'a>) -> Vec<&'a Word> {
    work.clause().words().into_iter().map(|id| work.word(id)).filter(|word| word.weight() > 0.0).collect()
}

/// "Read" and "View site" open something, but not the list of users.
fn has_only_the_verb(work: &Work, link: &Control) -> bool {
    let words = object_words(work);
    matches!(work.clause().act, Act::Open | Act::Find)
        && link.el.role == Role::Link
        && !link.has_row()
        && link.name.words.first().is_some_and(|word| word.means("open"))
        && !words.is_empty()
        && !words.iter().any(|word| has_word(&link.name, word) || has_word(link.area(), word))
}

/// "The last employee" is a row of the page's table, and no entry of its filters.
fn counts_another_list(work: &Work, control: &Control) -> bool {
    let words = object_words(work);
    let counts_records = words.windows(2).any(|two| {
        two[0].ordinal().is_some()
            && !two[1].means("paging")
            && (two[1].means("record") || two[1].text == "one" || two[1].kind() == Some(Kind::Row))
    });
    let has_table = work.view.controls.iter().any(|it| it.el.table_row.is_some() && !it.el.states.navigation);
    let is_pager =
        control.means("next") || control.means("loadmore") || control.name.words.iter().all(|it| it.number().is_some());
    let is_outside = control.el.states.navigation
        || has_table && control.el.table_row.is_none()
        || !control.has_row() && control.el.role != Role::Link;
    let is_list = control.name.words.iter().any(is_plural) && !work.progress.here.acted;
    work.clause().act == Act::Open && counts_records && is_outside && !is_pager && !is_list
}

/// "Quick draft" does not show the drafts, and no one link shows the five dearest products.
fn is_one_for_many(work: &Work, control: &Control, has_begun: bool) -> bool {
    let words = object_words(work);
    let Some(noun) =
        words.last().filter(|it| is_plural(it) && !it.is_specific() && work.clause().phrases().count() == 1)
    else {
        return false;
    };
    let is_ranked = words.iter().any(|word| word.tags.iter().any(|tag| matches!(tag, Tag::Most(_) | Tag::Least(_))));
    let is_singular = |word: &Word| word.stem == noun.stem && !is_plural(word);
    let is_counted = control.name.words.iter().any(|word| word.number().is_some());
    let is_list = control.el.states.navigation || is_address(&control.el.hints.href);
    let is_one = words.len() == 1 && control.name.words.iter().any(is_singular) && !is_counted && !is_list;
    work.clause().act == Act::Open
        && !has_begun
        && work.progress.here.acted
        && (is_one || is_ranked && control.has_row())
}

/// An action for ticked rows does not reach "all the orders" while none is ticked.
fn acts_on_no_rows(work: &Work, control: &Control) -> bool {
    let clause = work.clause();
    let is_for_all = clause.words().iter().any(|&id| work.word(id).has(Cue::All)) && !control.name.means("all");
    let has_verb = clause.verb.iter().any(|&id| has_word(&control.name, work.word(id)));
    let boxes = || work.view.controls.iter().filter(|it| it.is_toggle() && it.el.table_row.is_some());
    let is_idle = boxes().next().is_some() && !boxes().any(Control::is_on);
    clause.act == Act::Do && is_for_all && has_verb && is_idle && !control.has_row() && !control.is_popup()
}

fn goes_either_way(intents: &[Intent], control: &Control) -> bool {
    control.goes_either_way() && intents.iter().any(|it| it.verb.means("puts"))
}

/// The folder "Junk" marks nothing as junk, and the tab "Terminals" makes no terminal.
fn ends_on_a_place(work: &Work, control: &Control) -> bool {
    let has_verb = work.clause().verb.iter().any(|&id| has_word(&control.name, work.word(id)));
    let is_place = matches!(control.el.role, Role::Tab | Role::Treeitem) && !control.fresh;
    work.clause().act == Act::Do && !work.clause().verb.is_empty() && work.progress.here.acted && is_place && !has_verb
}

/// "See all" stands beside a list that has the record's name.
fn opens_all_for_one(intents: &[Intent], link: &Control) -> bool {
    let is_for_one = |it: &Intent| {
        it.aim == Aim::Open && it.object.is_empty() && it.records.iter().any(|it| it.name.fit(&link.name).recall == 0.0)
    };
    link.name.means("all") && !intents.is_empty() && intents.iter().all(is_for_one)
}

/// The site's own "Books" leads away from the books of the publisher whose page is open.
fn has_lost_its_place(work: &Work, intents: &[Intent], link: &Control) -> bool {
    let (here, there) = (path_of(&work.view.screen.place), path_of(&link.el.hints.href));
    let is_at_place = |it: &Intent| {
        let is_here = |place: &Name| place.is_specific() && place.fit(work.view.frame()).is_full();
        it.aim == Aim::Open
            && it.records.is_empty()
            && it.places.iter().any(is_here)
            && it.kind.fit(&link.name).is_full()
    };
    link.el.states.navigation
        && is_address(&link.el.hints.href)
        && page_of(here).contains(char::is_numeric)
        && !there.contains(char::is_numeric)
        && intents.iter().any(is_at_place)
}

/// "The aliases of this domain" are under "Aliases", where there is also "Domain aliases".
fn names_the_page_too(work: &Work, link: &Control) -> bool {
    let follows_this = |id: &usize| *id > 0 && work.word(id - 1).text == "this";
    let Some(noun) = work.clause().span.clone().find(follows_this).map(|id| work.word(id)) else { return false };
    let rest = |it: &Control| {
        let words = it.name.words.iter().filter(|word| !word.is_mark() && word.stem != noun.stem);
        words.map(|word| word.stem.clone()).collect::<Vec<_>>()
    };
    let is_plainer = |other: &Control| {
        other.el.context.section == link.el.context.section && !has_word(&other.name, noun) && rest(other) == rest(link)
    };
    work.clause().act == Act::Open
        && has_word(&link.name, noun)
        && !rest(link).is_empty()
        && work.view.controls.iter().any(is_plainer)
}

/// To remove a book from a shelf is not to "Delete this shelf".
fn deletes_the_holder(work: &Work, control: &Control) -> bool {
    let clause = work.clause();
    let Some(holder) = clause.parts[0].linked(&[Relation::From]).and_then(|it| it.words.last()) else { return false };
    let words = &control.name.words;
    clause.verb.iter().any(|&id| work.word(id).means("delete"))
        && words.first().is_some_and(|word| word.means("delete"))
        && words.last().is_some_and(|word| word.stem == work.word(*holder).stem)
        && words.iter().all(|word| word.link().is_none())
}

/// "Remove from shelf" has the noun of "add it to the shelf".
fn takes_away_to_add(work: &Work, control: &Control) -> bool {
    let says = |concept: &str| work.clause().span.clone().any(|id| work.word(id).means(concept));
    says("add") && !says("delete") && control.name.words.first().is_some_and(|word| word.means("delete"))
}

/// "This order" is the one that is open, and is lost on the list of orders.
fn leaves_this_record(work: &Work, intents: &[Intent], link: &Control) -> bool {
    let says_this = work.clause().span.clone().any(|id| work.word(id).text == "this");
    let lists_its_kind = |intent: &Intent| {
        matches!(intent.aim, Aim::Invoke | Aim::Set)
            && intent.records.is_empty()
            && intent.kind.fit(&link.name).is_exact()
    };
    says_this
        && is_address(&link.el.hints.href)
        && link.name.words.iter().any(is_plural)
        && intents.iter().any(lists_its_kind)
}

/// To remove a genre from a book is not to delete it on a page that says nothing of the book.
fn deletes_the_whole(work: &Work, intents: &[Intent], control: &Control) -> bool {
    let is_shown =
        |name: &Name| work.view.read().iter().chain([work.view.frame()]).any(|line| name.fit(line).is_full());
    let lacks_owner = |intent: &Intent| {
        let owners = intent.places.iter().chain(intent.records.iter().map(|it| &it.name));
        intent.verb.means("omits") && owners.filter(|it| it.is_specific()).any(|it| !is_shown(it))
    };
    control.name.only_means("delete") && !control.has_row() && !intents.is_empty() && intents.iter().all(lacks_owner)
}
