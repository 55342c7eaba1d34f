//! The literal steps that only resemble what the clause asks for.

use jev_cu_core::{
    decision::{Decision, Operation, TextChoice},
    role::Role,
};

use super::typing;
use crate::{
    language::{Act, Word},
    records::{
        address::{is_address, is_signed, page_of},
        columns::is_column_of_its_name,
        intent::{Aim, Intent},
        lost::has_lost,
        scene::{is_pressable, leaves_site},
        side_forms::is_for_another_kind,
        skills::names_a_part,
    },
    view::Control,
    work::{Work, sure},
};

/// `has_begun`: an earlier step has acted on the clause.
pub fn is_stray(work: &Work, intents: &[Intent], decision: &Decision, has_begun: bool) -> bool {
    if is_aimless(work, intents, decision)
        || changes_another(work, intents, decision)
        || fills_a_side_form(work, decision)
        || !has_begun && is_loose_change(work, decision)
        || searches_to_change(work, intents, decision)
    {
        return true;
    }
    if decision.operation != Some(Operation::TypeText) {
        return is_unasked(work, decision)
            || acts_on_a_part(work, intents, decision)
            || picks_another_value(work, intents, decision)
            || takes_column_for_table(work, intents, decision)
            || saves_to_filter(work, intents, decision)
            || work.clause().act == Act::Sort && leaves_the_list(work, decision);
    }
    typing::is_stray(work, intents, decision)
}

/// Whether a guess would look around a site for a statement, turn a list's pages in vain, or follow a link that acts.
fn is_aimless(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    let is_statement = intents.is_empty() && work.clause().verb.is_empty() && work.clause().words().len() > 4;
    // A list's further pages have further records, and no further features.
    let names_nothing = !work.clause().hunts && !work.clause().words().iter().any(|&id| work.word(id).is_specific());
    let turns_page =
        control.is_some_and(|it| it.name.only_means("next")) && (names_nothing || intents.iter().any(|it| it.is_mine));
    decision.looks_only
        && work.view.is_site()
        && (is_statement || turns_page || control.is_some_and(|it| is_signed(&it.el.hints.href)))
}

/// The record was found, and the search has since come to a page about something else.
fn changes_another(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let changes = |it: &&Intent| matches!(it.aim, Aim::Set | Aim::Invoke);
    let mut records = intents.iter().filter(changes).filter_map(|it| it.records.first()).peekable();
    work.progress.here.pursuit.has_entered
        && !decision.looks_only
        && records.peek().is_some()
        && records.all(|record| has_lost(record, work.view, work.turn))
}

fn fills_a_side_form(work: &Work, decision: &Decision) -> bool {
    let field = decision.target.and_then(|index| work.view.control(index)).filter(|it| !it.el.states.submits);
    (work.clause().act == Act::Set || work.clause().verb.iter().any(|&id| work.word(id).means("assign")))
        && work.view.is_site()
        && !work.progress.owes_submit
        && field.is_some_and(|it| is_for_another_kind(work.view, work.turn.goal, it))
}

/// Whether a verb such as "compare" would type or switch something on a site, for want of a control that has it.
fn is_loose_change(work: &Work, decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    let changes = control.is_some_and(|it| it.is_field() || it.el.role == Role::Switch);
    let is_loose = decision.confidence.is_some_and(|it| it < f64::from(sure::CUSTOMARY) - 0.01);
    let is_nameless = control.is_some_and(|it| it.name.is_empty() && !it.fresh && !it.el.states.multiline);
    changes
        && is_loose
        && (work.clause().act == Act::Do || work.clause().act == Act::Set && is_nameless)
        && work.view.is_site()
}

/// A search form has the fields of its records, and changes none of them.
fn searches_to_change(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let changes = |it: &Intent| it.aim == Aim::Create || it.aim == Aim::Set && !it.records.is_empty();
    // A search box may still be given the name of the record to find.
    let is_name = |text: &TextChoice| {
        let text = typing::text_of(work, text).map_or("", String::as_str);
        intents.iter().flat_map(|it| &it.records).any(|it| it.name.text == text)
    };
    let finds =
        |it: &Control| it.is_search() && it.el.role != Role::Combobox && decision.text.as_ref().is_none_or(is_name);
    let holds_value = |it: &&Control| (!is_pressable(it) || it.el.role == Role::Combobox) && !finds(it);
    let field = decision.target.and_then(|index| work.view.control(index)).filter(holds_value);
    work.view.is_site()
        && !intents.is_empty()
        && intents.iter().all(changes)
        && field.is_some_and(|it| work.view.is_criterion(it))
}

/// Whether a click that the goal did not spell out would leave the site, or begin a new record.
fn is_unasked(work: &Work, decision: &Decision) -> bool {
    let clause = work.clause();
    let says_add =
        work.goal.text.words.iter().any(|word| word.means("add") || word.means("composes") || word.means("founds"));
    let only_looks = matches!(clause.act, Act::Open | Act::Find) && work.view.is_site();
    let is_said = |control: &Control| clause.span.clone().any(|id| work.word(id).text == control.name.words[0].text);
    decision.target.and_then(|index| work.view.control(index)).is_some_and(|control| {
        let begins_one = control.name.words.first().is_some_and(|word| word.means("add"))
            && (control.is_popup() && control.el.role == Role::Button || only_looks && !is_said(control))
            && !says_add
            && !decision.looks_only;
        let is_spelt_out = matches!(clause.act, Act::Click | Act::Open | Act::Hover | Act::RightClick | Act::Choose);
        begins_one && clause.act != Act::Click
            || leaves_site(work.view, control) && !is_spelt_out && work.view.is_site()
    })
}

fn acts_on_a_part(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let button = decision.target.and_then(|index| work.view.control(index)).filter(|_| work.view.is_site());
    let mut orders = intents.iter().filter(|it| it.aim == Aim::Invoke);
    button.is_some_and(|button| orders.any(|it| names_a_part(it, work.turn.goal, &button.name)))
}

/// Whether it would choose an option that is neither the record nor its value. The site may keep such a choice.
fn picks_another_value(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    control.filter(|it| it.el.role == Role::Option && work.view.is_site()).is_some_and(|option| {
        let is_foreign = |intent: &Intent| {
            let values = intent.settings.iter().flat_map(|it| &it.ways).map(|way| &way.value);
            let mut names = values.chain(intent.records.iter().map(|it| &it.name));
            !intent.records.is_empty() && names.all(|it| it.fit(&option.name).recall == 0.0)
        };
        intents.iter().find(|it| it.aim == Aim::Set).is_some_and(is_foreign)
    })
}

/// A record's own box "Read" is no filter for what was read, and nor is a row's button.
fn saves_to_filter(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    let only_narrows = intents.iter().all(|it| matches!(it.aim, Aim::Filter | Aim::Search));
    let acts_on_row =
        |it: &Control| only_narrows && it.el.table_row.is_some() && (it.is_command() || it.el.role == Role::Button);
    intents.iter().any(|it| it.aim == Aim::Filter)
        && work.view.is_site()
        && control.is_some_and(|it| work.view.saves_at_once(it) || work.view.is_for_new_record(it) || acts_on_row(it))
}

fn takes_column_for_table(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    control.is_some_and(|it| intents.iter().any(|intent| is_column_of_its_name(intent, work.view, it)))
}

/// Whether a step for a sort follows a link that only resembles the order, as "Recent changes" does "last modified".
fn leaves_the_list(work: &Work, decision: &Decision) -> bool {
    let is_link = |link: &&Control| link.el.role == Role::Link && !link.fresh;
    decision.target.and_then(|index| work.view.control(index)).filter(is_link).is_some_and(|link| {
        let href = &link.el.hints.href;
        let is_said = |word: &Word| work.clause().span.clone().any(|id| work.word(id).stem == word.stem);
        let is_direction = ["newest", "oldest", "ascending", "descending"].iter().any(|it| link.name.only_means(it));
        let sorts = is_direction || link.area().means("sort") || link.row().means("sort");
        let is_away =
            link.el.states.navigation && is_address(href) && page_of(href) != page_of(&work.view.screen.place);
        let is_released = work.progress.here.pursuit.released;
        !sorts && (is_away && is_released || work.progress.here.acted && !link.name.words.iter().any(is_said))
    })
}
