//! Whether literal steps have come to an end with nothing to show for the clause.

use jev_cu_core::{
    decision::{Operation, last_action},
    role::Role,
    text::fold,
};

use crate::{
    language::{Act, Kind, Shape, Text, Word},
    records::{
        address::page_of,
        columns,
        intent::{Aim, Intent, Setting},
        name::has_word,
        rows,
    },
    work::Work,
};

/// `has_begun`: an earlier step has acted on the clause.
pub fn is_too_early(work: &Work, intents: &[Intent], has_begun: bool) -> bool {
    has_begun && (has_wandered_off(work) || has_only_unfolded(work) || has_lost_a_name(work))
        || !intents.is_empty() && intents.iter().all(|intent| is_unmet(work, intent))
}

/// Whether a name in the clause is neither on the page that was reached nor on the link that led there.
fn has_lost_a_name(work: &Work) -> bool {
    let view = work.view;
    let Some((last, link)) = last_action(work.turn.history).and_then(|past| Some((past, past.target.as_ref()?))) else {
        return false;
    };
    // A link that has only loaded the same page again has opened nothing that stands on it.
    let is_reloaded = last.place == view.screen.place && last.evidence.arrival.is_some() && link.role == Role::Link;
    if page_of(&last.place) == page_of(&view.screen.place) && !is_reloaded {
        return false;
    }
    let around = Text::new(&format!("{} {} {}", link.label, link.context.row, link.context.section));
    let address = Text::code(&view.screen.place);
    let is_shown = |word: &Word| {
        if is_reloaded {
            return has_word(view.frame(), word) || has_word(&around, word);
        }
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
            let is_unapplied = view.is_site()
                && (is_covered || has_left_by_a_row(work, intent) || !intents[0].settings.iter().all(is_shown));
            is_last
                && (is_unapplied
                    || intents[0].settings.iter().any(|setting| columns::all_show(setting, &rows) == Some(false)))
        }
        _ => false,
    }
}

/// A value in a list's row may be a link to that value's own record, and no filter.
fn has_left_by_a_row(work: &Work, intent: &Intent) -> bool {
    let place = &work.view.screen.place;
    let last = last_action(work.turn.history).filter(|past| page_of(&past.place) != page_of(place));
    let is_of_kind = |noun: &Word| has_word(work.view.frame(), noun) || has_word(&Text::code(place), noun);
    last.and_then(|past| past.target.as_ref()).is_some_and(|link| !link.context.column.is_empty())
        && !intent.kind.head().is_some_and(is_of_kind)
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
