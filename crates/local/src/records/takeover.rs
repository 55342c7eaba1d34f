//! Holds literal steps to what the clause's intents ask, since they have no postcondition of their own.

use jev_cu_core::{
    decision::{Decision, Operation, TextChoice, last_action},
    role::Role,
    screen::Surface,
};

use super::{
    address::{is_address, page_of},
    columns,
    intent::{Aim, Intent, Setting},
    name::{Name, has_word},
    readings, rows,
    scene::{is_users_own, leaves_site},
};
use crate::{
    language::{Act, Cue, Text, Word},
    progress::Expect,
    view::Control,
    work::{Next, Work, sure},
};

/// A longer label is no other word for the goal's field.
const LONGEST_SYNONYM: usize = 3;

/// The literal step, or a stop where it would stray or would end the clause with nothing to show.
pub fn checked(work: &mut Work, literal: impl Fn(&mut Work) -> Next) -> Next {
    let has_begun = work.progress.here.acted;
    let step = literal(work);
    let work = &*work;
    let intents = || readings::of(work.goal, work.clause());
    let is_wrong = work.view.screen.surface == Surface::Page
        && match &step {
            Next::Act(decision) if decision.operation == Some(Operation::TypeText) => {
                let intents = intents();
                is_anothers_form(work, &intents)
                    || is_misplaced(work, &intents, decision)
                    || types_the_sentence(work, decision)
                    || !has_begun && is_loose_change(work, decision)
            }
            Next::Act(decision) => {
                work.clause().act == Act::Sort && leaves_the_list(work, decision)
                    || is_unasked(work, decision)
                    || !has_begun && is_loose_change(work, decision)
            }
            Next::Finished if has_begun && has_wandered_off(work) => true,
            Next::Finished => {
                let intents = intents();
                !intents.is_empty() && intents.iter().all(|intent| is_unmet(work, intent))
            }
            _ => false,
        };
    if is_wrong { work.not_found(&[]) } else { step }
}

/// Whether it would type words that the grammar has failed to divide, such as "orders that have no date".
fn types_the_sentence(work: &Work, decision: &Decision) -> bool {
    let Some(TextChoice::Literal(text)) = &decision.text else { return false };
    let span = work.clause().span.clone();
    let ends = |first: usize| (first + 1..=span.end).find(|&end| work.goal.written(first..end) == text);
    let name = span.clone().find_map(|first| Some(Name::of(work.goal, &[first, ends(first)? - 1])));
    !matches!(work.clause().act, Act::Type | Act::Enter) && name.is_some_and(|name| name.is_undivided(work.goal))
}

/// Whether a click that the goal did not spell out would leave the site, or begin a new record.
fn is_unasked(work: &Work, decision: &Decision) -> bool {
    let clause = work.clause();
    let says_add =
        work.goal.text.words.iter().any(|word| word.means("add") || word.means("composes") || word.means("founds"));
    decision.target.and_then(|index| work.view.control(index)).is_some_and(|control| {
        let begins_one = control.name.words.first().is_some_and(|word| word.means("add"))
            && control.is_popup()
            && control.el.role == Role::Button
            && !says_add
            && !decision.looks_only;
        let is_spelt_out = matches!(clause.act, Act::Click | Act::Open | Act::Hover | Act::RightClick | Act::Choose);
        begins_one && clause.act != Act::Click
            || leaves_site(work.view, control) && !is_spelt_out && work.view.is_site()
    })
}

/// Whether a verb such as "compare" would type or switch something on a site, for want of a control that has it.
fn is_loose_change(work: &Work, decision: &Decision) -> bool {
    let control = decision.target.and_then(|index| work.view.control(index));
    let changes = control.is_some_and(|it| it.is_field() || it.el.role == Role::Switch);
    let is_loose = decision.confidence.is_some_and(|it| it < f64::from(sure::CUSTOMARY) - 0.01);
    changes && is_loose && work.clause().act == Act::Do && work.view.is_site()
}

/// Whether blind looks have followed the step that the clause asked for, and so may have undone it.
fn has_wandered_off(work: &Work) -> bool {
    let is_blind = last_action(work.turn.history).is_some_and(|past| past.looked_only && past.kind == Operation::Click);
    is_blind && work.clause().act == Act::Open && !work.clause().hunts
}

fn is_unmet(work: &Work, intent: &Intent) -> bool {
    let (view, history) = (work.view, work.turn.history);
    let is_shown = |word: &Word| view.read().iter().chain([view.frame()]).any(|line| has_word(line, word));
    let is_held = |word: &Word| view.controls.iter().any(|it| it.el.value.to_lowercase().contains(&word.text));
    match intent.aim {
        // A control called "Update" resembles the verb, but only typing gives a new name.
        Aim::Set if intent.verb.means("renames") => history.iter().all(|past| past.kind != Operation::TypeText),
        Aim::Open if view.is_site() && intent.object.is_empty() => {
            intent.records.iter().any(|record| !record.name.telling().all(|word| is_shown(word) || is_held(word)))
        }
        Aim::Filter => {
            let rows = rows::of(view);
            let mut intents = [intent.clone()];
            columns::name_fields(&mut intents, &rows, &mut work.progress.here.pursuit.clone());
            let is_last = work.later().next().is_none();
            let is_covered = view.screen.dialog.as_ref().is_some_and(|dialog| dialog.modal);
            let is_shown = |setting| is_in_force(work, setting) || columns::all_show(setting, &rows) == Some(true);
            let is_unapplied = view.is_site() && (is_covered || !intents[0].settings.iter().all(is_shown));
            is_last
                && (is_unapplied
                    || intents[0].settings.iter().any(|setting| columns::all_show(setting, &rows) == Some(false)))
        }
        _ => false,
    }
}

/// Whether the address, the title, a control's state or the control used last has a filter's value and little else.
fn is_in_force(work: &Work, setting: &Setting) -> bool {
    let (view, last) = (work.view, last_action(work.turn.history).and_then(|past| past.target.as_ref()));
    let chosen = view.controls.iter().filter(|it| it.is_on()).map(|it| it.el.label.as_str());
    let values = view.controls.iter().map(|it| it.el.value.as_str()).filter(|value| !value.is_empty());
    let labels: Vec<Text> = chosen.chain(values).chain(last.map(|it| it.label.as_str())).map(Text::new).collect();
    let address = Text::code(&view.screen.place);
    setting.ways.iter().map(|way| &way.value).filter(|value| !value.ids.is_empty()).any(|value| {
        let has_it = |label: &Text| Some(value.fit(label)).is_some_and(|fit| fit.is_full() && fit.precision > 0.24);
        value.fit(&address).is_full() || value.fit(view.frame()).is_full() || labels.iter().any(has_it)
    })
}

/// Whether it would type a record's name as a value, or a value into a box with no name or over the record's name.
fn is_misplaced(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let text = match &decision.text {
        Some(TextChoice::Literal(text)) => Some(text),
        Some(TextChoice::Known(name)) => work.turn.known.iter().find(|it| it.name == *name).map(|it| &it.text),
        None => None,
    };
    let Some((field, text)) = decision.target.and_then(|index| work.view.control(index)).zip(text) else {
        return false;
    };
    // A new record's name goes into no field that holds another's.
    let takes_anothers = field.means("renames")
        || !field.el.value.is_empty() && work.turn.history.last().is_some_and(|it| it.looked_only);
    if takes_anothers && !intents.is_empty() && intents.iter().all(|it| it.aim == Aim::Create) {
        return true;
    }
    let is_nameless = field.name.is_empty() && !field.fresh && !field.el.states.multiline && field.el.value.is_empty();
    let value = Text::new(&field.el.value);
    let holds_name = intents.iter().flat_map(|it| &it.records).any(|record| record.name.equals(&value));
    let is_wrong = |intent: &Intent| {
        let is_value = intent.settings.iter().flat_map(|it| &it.ways).any(|way| way.value.text == *text);
        let is_record = intent.records.iter().any(|record| record.name.text == *text);
        let has_no_field = |it: &Setting| !it.is_title && it.ways.iter().all(|way| way.field.is_empty());
        let says = |name: &Name| {
            let texts =
                [&field.name, field.row(), field.area()].into_iter().chain(field.aliases().iter().map(|it| &it.text));
            name.is_empty() || texts.into_iter().any(|text| name.fit(text).recall > 0.0)
        };
        let is_named = intent.settings.iter().any(|it| it.is_title || it.ways.iter().any(|way| says(&way.field)));
        let renames_unasked = holds_name && intent.settings.iter().all(has_no_field);
        intent.aim == Aim::Set
            && !intent.records.is_empty()
            && if is_value {
                is_nameless || renames_unasked || !is_named && field.name.words.len() > LONGEST_SYNONYM
            } else {
                is_record && !field.is_search()
            }
    };
    let was_opened = work
        .turn
        .history
        .iter()
        .flat_map(|past| &past.target)
        .any(|it| it.role == Role::Link && it.label.contains(text));
    (holds_name || was_opened || work.view.is_site()) && !intents.is_empty() && intents.iter().all(is_wrong)
}

/// "My website" is no field of a project that the run came across.
fn is_anothers_form(work: &Work, intents: &[Intent]) -> bool {
    let screen = work.view.screen;
    let is_own_field = |it: &Intent| it.is_mine && it.aim == Aim::Set && it.records.is_empty() && it.kind.is_empty();
    let has_left = work.turn.history.first().is_some_and(|first| page_of(&first.place) != page_of(&screen.place));
    let topic = || Text::new(&format!("{} {}", screen.title, Text::code(&screen.place).source));
    has_left
        && work.view.is_site()
        && !intents.is_empty()
        && intents.iter().all(is_own_field)
        && !is_users_own(&topic())
}

/// At the goal's end: it asks for a change, and the run has only followed links on a site that would have been told.
pub fn only_went_around(work: &Work) -> Option<Next> {
    let intents = readings::of(work.goal, work.clause());
    let changes = |it: &Intent| matches!(it.aim, Aim::Set | Aim::Create | Aim::Invoke) && !it.verb.means("fetches");
    let evidence = || work.turn.history.iter().map(|past| &past.evidence);
    let last = last_action(work.turn.history)?;
    // A link that only has the value's word may be a filter, which comes back to its list.
    let is_unread_setting = intents.is_empty() && work.clause().act == Act::Set;
    let has_only_moved = last.target.as_ref().is_some_and(|it| it.role == Role::Link)
        && (last.evidence.messages.is_empty() || is_unread_setting)
        && last.evidence.arrival.as_ref().is_some_and(|arrival| !arrival.redirected || is_unread_setting)
        && evidence().flat_map(|it| &it.writes).all(|write| !write.is_accepted());
    let is_literal = work.progress.before.expect != Expect::Nothing;
    let is_watched = work.view.screen.report.watched && work.view.is_site();
    // "Add the keyword" needs a change, where "add a post" may be met by its empty form.
    let says = |concept: &str| work.clause().verb.iter().any(|&id| work.word(id).means(concept));
    let has_article = work.clause().words().first().is_some_and(|&id| work.word(id).has(Cue::The));
    let wants_change = if intents.is_empty() {
        is_unread_setting || says("delete") || says("add") && has_article
    } else {
        intents.iter().all(changes)
    };
    (is_literal && is_watched && has_only_moved && wants_change).then(|| {
        Next::Stuck(format!("followed a link for {}, and saw no sign that it took effect", work.cite_clause()))
    })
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
