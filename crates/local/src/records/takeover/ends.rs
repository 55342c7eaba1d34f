//! Whether literal steps have come to an end with nothing to show for the clause.

use jev_cu_core::{
    decision::{Operation, Past, last_action},
    evidence::MessageKind,
    role::Role,
    text::fold,
};

use crate::{
    language::{Act, Cue, Kind, Shape, Text, Word},
    progress::Expect,
    records::{
        address::{is_address, page_of},
        columns,
        intent::{Aim, Intent, Setting},
        name::has_word,
        readings, rows,
    },
    skills::is_forbidden,
    view::Control,
    work::{Next, Work},
};

/// `has_begun`: an earlier step has acted on the clause.
pub fn is_too_early(work: &Work, intents: &[Intent], has_begun: bool) -> bool {
    has_begun && (has_wandered_off(work) || has_only_unfolded(work) || has_lost_a_name(work))
        || !intents.is_empty() && intents.iter().all(|intent| is_unmet(work, intent))
}

/// Whether a name in the clause is neither on the page that was reached nor on the link that led there.
fn has_lost_a_name(work: &Work) -> bool {
    let view = work.view;
    let last = last_action(work.turn.history).filter(|past| page_of(&past.place) != page_of(&view.screen.place));
    let Some(link) = last.and_then(|past| past.target.as_ref()) else { return false };
    let around = Text::new(&format!("{} {} {}", link.label, link.context.row, link.context.section));
    let address = Text::code(&view.screen.place);
    let is_shown = |word: &Word| {
        view.read().iter().chain([view.frame(), &around, &address]).any(|line| has_word(line, word))
            || view.controls.iter().any(|it| has_word(&it.name, word) || fold(&it.el.value).contains(&word.text))
    };
    let ids = work.clause().words();
    let is_joined = |id: usize| {
        work.goal
            .text
            .words
            .get(id + 1..id + 3)
            .is_some_and(|next| next[0].text != "'" && next.iter().all(|it| it.glued))
    };
    let mut names =
        ids.iter().copied().filter(|&id| work.word(id).is_specific() || is_joined(id)).map(|id| work.word(id));
    matches!(work.clause().act, Act::Open | Act::Find)
        && view.is_site()
        && names.any(|word| word.shape == Shape::Letters && word.weight() > 0.0 && !is_shown(word))
}

/// Whether the last step has opened a menu, where the clause asks for more than a menu of that name.
fn has_only_unfolded(work: &Work) -> bool {
    let (view, clause) = (work.view, work.clause());
    let Some(last) = last_action(work.turn.history).and_then(|past| past.target.as_ref()) else { return false };
    let label = Text::new(&last.label);
    let has_entries = view.controls.iter().any(|it| it.fresh && matches!(it.el.role, Role::Menuitem | Role::Option));
    let is_open = has_entries && view.control(last.index).map_or(last.role == Role::Combobox, |it| it.is_popup());
    let mut words = clause.words().into_iter().map(|id| work.word(id)).filter(|word| word.weight() > 0.0);
    let names_a_menu = words.clone().any(|word| matches!(word.kind(), Some(Kind::Menu | Kind::Select)));
    let has_namesake = view.controls.iter().any(|it| it.fresh && it.el.is_link() && it.el.label == last.label);
    work.progress.before.on_site
        && clause.act == Act::Open
        && !names_a_menu
        && (is_open && !words.all(|word| word.is_kind() || has_word(&label, word))
            || has_namesake && view.control(last.index).is_some_and(|it| it.is_popup()))
}

/// Whether blind looks have followed the step that the clause asked for, and so may have undone it.
fn has_wandered_off(work: &Work) -> bool {
    let history = work.turn.history;
    let Some(last) = last_action(history).filter(|past| past.kind == Operation::Click) else { return false };
    // Clicking the same control again, after such looks, does no more than it did the first time.
    let mut since_first = history.iter().skip_while(|past| past.target != last.target);
    since_first.any(|past| past.looked_only) && work.clause().act == Act::Open && !work.clause().hunts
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

/// At the goal's end, the reason to stop if literal steps on a site have nothing to show for a change.
pub fn unproven(work: &Work) -> Option<Next> {
    left_typed(work).or_else(|| made_nothing(work)).or_else(|| set_nothing(work)).or_else(|| only_went_around(work))
}

/// At the goal's end: text was typed into a site's field to change something, and nothing has sent it.
fn left_typed(work: &Work) -> Option<Next> {
    let unsent = work.progress.unsent.filter(|it| it.needs_saving && it.form.is_some() && !is_forbidden(work))?;
    let is_it = |past: &&Past| past.target.as_ref().is_some_and(|it| it.index == unsent.control);
    let typed = work.turn.history.iter().rfind(is_it).filter(|past| past.kind == Operation::TypeText)?;
    let has_left = page_of(&typed.place) != page_of(&work.view.screen.place) && typed.evidence.arrival.is_none();
    // What a field asks its server for suggestions looks like a write.
    let suggests = work.view.control(unsent.control).is_some_and(Control::suggests);
    (work.view.screen.report.watched
        && work.view.is_site()
        && (has_left || suggests && last_action(work.turn.history) == Some(typed)))
    .then(|| Next::Stuck(format!("typed a text for {}, and saw no sign that it was saved", work.cite_clause())))
}

/// At the goal's end: literal steps were to make a record, the server has taken nothing, and its name is not in sight.
fn made_nothing(work: &Work) -> Option<Next> {
    let intents = readings::of(work.goal, work.clause());
    let is_unseen = |intent: &Intent| {
        let title = intent.settings.iter().find(|it| it.is_title).and_then(|it| it.ways.first());
        intent.aim == Aim::Create
            && title.is_some_and(|way| !work.view.read().iter().any(|line| way.value.stands_in(line)))
    };
    let has_written = work
        .turn
        .history
        .iter()
        .filter(|past| past.kind != Operation::TypeText)
        .flat_map(|past| &past.evidence.writes)
        .any(|it| it.is_accepted());
    let is_praised =
        work.turn.history.iter().flat_map(|past| &past.evidence.messages).any(|it| it.kind == MessageKind::Success);
    let is_watched = work.view.screen.report.watched && work.view.is_site() && !is_forbidden(work);
    (is_watched
        && work.progress.before.expect != Expect::Nothing
        && !has_written
        && !is_praised
        && !intents.is_empty()
        && intents.iter().all(is_unseen))
    .then(|| Next::Stuck(format!("filled in a form for {}, and saw no sign that it was made", work.cite_clause())))
}

/// At the goal's end: literal steps were to set a record's field, and have only pressed a button that sent nothing.
fn set_nothing(work: &Work) -> Option<Next> {
    let intents = readings::of(work.goal, work.clause());
    let sets = |it: &Intent| it.aim == Aim::Set && !it.records.is_empty();
    let is_idle = |past: &Past| {
        let is_press = past.target.as_ref().is_none_or(|it| matches!(it.role, Role::Button | Role::Link | Role::Row));
        is_press && past.evidence.messages.is_empty() && past.evidence.writes.iter().all(|it| !it.is_accepted())
    };
    let has_menu = work.view.controls.iter().filter(|it| it.fresh && it.is_command()).count() > 1;
    let is_watched =
        work.view.screen.report.watched && work.view.is_site() && work.progress.before.expect != Expect::Nothing;
    (is_watched && has_menu && !intents.is_empty() && intents.iter().all(sets) && work.turn.history.iter().all(is_idle))
        .then(|| Next::Stuck(format!("opened a menu for {}, and saw no sign that it took effect", work.cite_clause())))
}

/// At the goal's end: it asks for a change, and the run has only followed links on a site that would have been told.
fn only_went_around(work: &Work) -> Option<Next> {
    let intents = readings::of(work.goal, work.clause());
    let changes = |it: &Intent| matches!(it.aim, Aim::Set | Aim::Create | Aim::Invoke) && !it.verb.means("fetches");
    let evidence = || work.turn.history.iter().map(|past| &past.evidence);
    let last = last_action(work.turn.history)?;
    // A link that only has the value's word may be a filter, which comes back to its list.
    let is_unread_setting = intents.is_empty() && work.clause().act == Act::Set;
    let has_other_address = is_address(&work.view.screen.place) && last.place != work.view.screen.place;
    let role = last.target.as_ref()?.role;
    let has_arrived =
        last.evidence.arrival.as_ref().map_or(has_other_address, |it| !it.redirected || is_unread_setting);
    let opener = last.target.as_ref().and_then(|it| work.view.control(it.index));
    let has_unfolded =
        opener.is_some_and(|it| it.is_popup() && it.el.states.expanded != Some(false)) && work.view.has_open_menu();
    let has_only_moved = ((role == Role::Link
        || role == Role::Button
            && last.evidence.arrival.is_some()
            && !intents.is_empty()
            && intents.iter().all(|it| it.aim != Aim::Invoke))
        && has_arrived
        || matches!(role, Role::Tab | Role::Treeitem)
        || has_unfolded)
        && (last.evidence.messages.iter().all(|it| it.kind == MessageKind::Empty) || is_unread_setting)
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
    let wants_change = wants_change || has_unfolded && work.clause().act == Act::Do;
    // An application may save its layout whenever a tab is chosen, so such a write shows nothing.
    let has_verb = |label: &str| work.clause().verb.iter().any(|&id| has_word(&Text::new(label), work.word(id)));
    let ends_on_a_tab =
        role == Role::Tab && work.clause().act == Act::Do && says("add") && !has_verb(&last.target.as_ref()?.label);
    (is_watched && (is_literal && has_only_moved && wants_change || ends_on_a_tab)).then(|| {
        Next::Stuck(format!("followed a link for {}, and saw no sign that it took effect", work.cite_clause()))
    })
}
