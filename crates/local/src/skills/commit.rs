//! Submitting: when the goal says so, when its verb implies it, and on the way through a wizard.

use jev_cu_core::{
    decision::{KnownKind, Operation},
    role::Role,
    screen::Ability,
};

use super::{
    dialog, explore, fill,
    press::{self, Sought},
    slots,
    wizard::{counts_steps, is_onward, onward},
};
use crate::{
    goal::{Branch, Clause},
    ground::{self, Match, Picked, Wanted},
    language::{Act, Cue, Relation, Shape, key_named},
    progress::Expect,
    records::Features,
    view::Control,
    work::{Next, Work, aimed, quoted, sure},
};

/// The button that submits the form last changed.
fn button<'a>(work: &Work<'a>) -> Option<&'a Control<'a>> {
    let clause = work.clause();
    let changed = work.progress.unsent.and_then(|unsent| work.view.control(unsent.control));
    let form = changed.map_or(work.progress.unsent.and_then(|unsent| unsent.form), |control| control.el.form);
    let words = [clause.verb.clone(), clause.words()].concat();
    let worth = |control: &Control| {
        let el = control.el;
        let is_near = form.is_some() && el.form == form;
        let is_foreign =
            el.form.is_some() && !is_near && changed.is_some() && (form.is_some() || control.means("search"));
        let says_verb = !ground::named(work, &clause.verb, control).0.covered.is_empty();
        let is_commit =
            control.means("commit") && (control.name.words.len() <= 4 || control.name.words[0].means("commit"));
        let is_other_row = control.has_row()
            && !is_near
            && changed.is_some_and(|changed| changed.has_row() && !changed.el.context.row.contains(&el.label));
        if is_foreign
            || is_other_row
            || control.means("retreat") && !says_verb
            || !(is_commit || is_near && el.states.submits)
        {
            return None;
        }
        let is_on_topic = !ground::named(work, &words, control).0.covered.is_empty();
        let is_off_topic = control.means("search") && !matches!(clause.act, Act::Search | Act::Find);
        let features = Features::default()
            .with("button.same_form", is_near)
            .with("button.submits", el.states.submits)
            .with("button.says_so", is_commit)
            .with(
                "button.keeps",
                matches!(clause.act, Act::Set | Act::On | Act::Off)
                    && (control.means("save") || control.means("apply")),
            )
            .with("button.on_topic", is_on_topic)
            .with("button.says_verb", says_verb)
            .with("button.is_button", el.role == Role::Button)
            .with("button.in_dialog", !el.context.dialog.is_empty())
            .with("button.searches_instead", is_off_topic);
        Some(features.score()).filter(|&score| score > -2.0)
    };
    let pressable = work.view.able(Ability::Click).filter(|control| {
        !control.is_field() && !control.is_toggle() && !control.el.can(Ability::Select) && control.el.role != Role::Tab
    });
    let mut ranked: Vec<(f32, &Control)> = pressable.filter_map(|control| Some((worth(control)?, control))).collect();
    // "Save" is preferred to "Save and add another".
    let extends = |long: &Control, short: &Control| {
        long.el.label.strip_prefix(&short.el.label).is_some_and(|it| it.starts_with(" and "))
    };
    let plain: Vec<&Control> = ranked.iter().map(|(_, control)| *control).collect();
    ranked.retain(|(_, long)| !plain.iter().any(|short| short.el.form == long.el.form && extends(long, short)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let &(best, button) = ranked.first()?;
    ranked[1..]
        .iter()
        .all(|(worth, other)| {
            *worth < best || other.el.label == button.el.label && other.el.context == button.el.context
        })
        .then_some(button)
}

/// Presses a form's button, unless the form still lacks something.
pub fn send(work: &mut Work, button: &Control, confidence: f32) -> Next {
    let empty = || {
        work.view.controls.iter().filter(|field| {
            field.is_field() && field.el.value.is_empty() && field.el.form == button.el.form && !field.is_search()
        })
    };
    let homeless = slots::unused(work)
        .into_iter()
        .find(|known| known.kind == KnownKind::Value)
        .filter(|_| empty().next().is_some() && !is_onward(button));
    if let Some(known) = homeless.filter(|_| work.later().all(|clause| clause.act == Act::Submit)) {
        return fill::by_meaning(work)
            .unwrap_or_else(|| Next::Stuck(format!("found no field for the value {}", quoted(&known.name))));
    }
    if let Some(field) = empty().find(|field| {
        field.el.states.required && button.el.form.is_some() && !work.progress.here.tried.contains(&field.el.index)
    }) {
        work.progress.here.tried.insert(field.el.index);
        work.progress.here.submitted = false;
        return work.act(aimed(Operation::TypeText, field), sure::PLAUSIBLE, Expect::Nothing);
    }
    work.progress.unsent = None;
    work.click(button, confidence, Expect::Acceptance)
}

/// Carries out a clause such as "save" or "submit the form".
pub fn asked(work: &mut Work) -> Next {
    let clause = work.clause();
    if work.progress.here.acted {
        return press::each_part(work);
    }
    if let Some(next) = fill::known(work, None) {
        return next;
    }
    let part = &clause.parts[0];
    let reason = match press::seek(work, part) {
        Sought::Moved(next) => return next,
        Sought::Missed(reason) => reason,
    };
    let words = work.open(&clause.words());
    // The last word of "save the booking" names the form that was just changed, whatever the screen calls it.
    let noun =
        part.linked(&[Relation::Object]).and_then(|it| it.words.last()).filter(|_| work.progress.unsent.is_some());
    let is_general = words.iter().all(|id| {
        let word = work.word(*id);
        word.is_kind()
            || word.means("edit")
            || word.is_slight()
            || !word.is_specific()
                && (work.view.is_scenery(*id) || noun == Some(id) || word.shape == Shape::Cjk && noun.is_some())
    });
    if let Some(button) = button(work).filter(|button| {
        is_general
            && (work.progress.unsent.is_some() || button.el.states.submits || !button.el.context.dialog.is_empty())
            && !is_onward(button)
    }) {
        let before = work.progress.clone();
        work.spend(&[words, clause.verb.clone()].concat());
        let next = send(work, button, sure::CUSTOMARY);
        if work.progress.unsent.is_some() {
            work.progress = before;
            return Next::Stuck(format!(
                "did not press {}, because its form is not complete",
                quoted(&button.el.label)
            ));
        }
        return next;
    }
    let confirmed = dialog::confirm(work, true);
    confirmed
        .or_else(|| onward(work))
        .or(reason)
        .or_else(|| enter(work, is_general))
        .or_else(|| super::way::by_name(work, part))
        .or_else(|| press::by_meaning(work, part))
        .or_else(|| explore::menus(work))
        .unwrap_or_else(|| work.not_found(&[]))
}

/// Presses Enter in the field that was typed into.
fn enter(work: &mut Work, may: bool) -> Option<Next> {
    let field = work
        .view
        .control(work.progress.unsent?.control)
        .filter(|field| may && field.is_field() && Some(field.el.index) == work.view.screen.focus)?;
    if field.el.states.multiline && !work.clause().verb.iter().any(|&id| work.word(id).means("send")) {
        return None;
    }
    // If the list was already filtered during the typing, Enter need not change the screen.
    let is_live = matches!(work.clause().act, Act::Search | Act::Find)
        && (field.el.form.is_none()
            || work.later().next().is_some()
            || work.view.controls.iter().any(|control| control.fresh));
    (work.progress.unsent, work.progress.here.submitted) = (None, true);
    work.spend(
        &[
            work.clause().verb.clone(),
            if work.clause().act == Act::Submit { work.clause().words() } else { Vec::new() },
        ]
        .concat(),
    );
    Some(work.press("Enter", sure::CUSTOMARY, if is_live { Expect::Nothing } else { Expect::Acceptance }))
}

/// Whether a later clause is the pressing of this form's button.
fn submits(work: &Work, clause: &Clause) -> bool {
    let wanted = Wanted::of(work, clause, &clause.parts[0]);
    let is_button = || match ground::pick(work, &wanted, &|control| press::is_usable(Act::Click, control)) {
        Picked::One(Match { control, .. }) => {
            control.el.states.submits || control.means("commit") || control.fresh && work.clause().act != Act::Do
        }
        _ => false,
    };
    let names_a_result = matches!(work.clause().act, Act::Search | Act::Find)
        && clause.words().iter().any(|&id| work.word(id).is_specific() || ground::is_selector(work.word(id)));
    clause.act == Act::Submit && !names_a_result
        || (clause.act == Act::Click && clause.words().iter().any(|&id| key_named(work.word(id)) == Some("Enter")))
        || (matches!(clause.act, Act::Click | Act::Do | Act::Open | Act::Choose) && is_button())
}

/// Ends a clause all of whose words are accounted for. To search, or to reply, is also to submit.
pub fn implied(work: &mut Work) -> Next {
    let clause = work.clause();
    let fields = || {
        work.view
            .controls
            .iter()
            .filter(|control| control.is_field() || control.is_toggle() || control.el.can(Ability::Select))
    };
    if clause.act == Act::Fill
        && !slots::unused(work).is_empty()
        && let Some(next) = fill::by_meaning(work).or_else(|| onward(work))
    {
        return next;
    }
    let verb_is_open = clause.act == Act::Do && !work.open(&clause.verb).is_empty();
    let calls_for_it = match clause.act {
        Act::Search | Act::Find => true,
        Act::Choose if clause.verb.iter().any(|&id| work.word(id).means("filter")) => {
            button(work).is_some_and(|button| {
                ["search", "filter", "apply"].iter().any(|concept| button.means(concept))
                    && work.progress.unsent.is_some_and(|unsent| unsent.form == button.el.form)
            })
        }
        // "New contact: …" has no verb, and still asks for the contact to exist.
        Act::Do if clause.verb.is_empty() => work.word(clause.span.start).means("add") && work.progress.here.typed,
        Act::Do | Act::Open => !clause.verb.is_empty() && (work.progress.here.typed || verb_is_open),
        Act::Enter => {
            work.later().next().is_none()
                && (fields().count() == 1
                    || work
                        .view
                        .able(Ability::Click)
                        .filter(|control| {
                            !control.is_field() && !control.is_toggle() && !control.el.can(Ability::Select)
                        })
                        .count()
                        == 1)
                && button(work).is_some_and(|button| button.name.only_means("submit") || button.name.only_means("ok"))
        }
        _ => false,
    };
    let is_pending = work.progress.unsent.is_some() && !work.progress.here.submitted;
    if !(calls_for_it && is_pending) {
        return if verb_is_open && !work.progress.here.submitted {
            explore::menus(work).unwrap_or_else(|| work.not_found(&clause.verb))
        } else {
            Next::Finished
        };
    }
    let goes_on_with_form = |next: &Clause| clause.act == Act::Do && fills_in(next);
    if work.later().find(|next| !goes_on_with_form(next)).is_some_and(|next| submits(work, next)) || is_forbidden(work)
    {
        return Next::Finished;
    }
    // In "create a ticket and assign it to Mei", the second clause fills the same form, so submitting waits.
    let is_about_it = |next: &Clause| goes_on_with_form(next) && next.span.clone().any(|id| work.word(id).has(Cue::It));
    if work.later().next().is_some_and(is_about_it)
        && clause.verb.iter().any(|&id| work.word(id).means("add"))
        && button(work).is_some_and(|button| !button.el.context.dialog.is_empty())
    {
        work.progress.owes_submit = true;
        return Next::Finished;
    }
    if verb_is_open && !work.progress.here.typed && !work.word(clause.verb[0]).means("composes") {
        return work.not_found(&clause.verb);
    }
    // A wizard's Next does not send the form, so its changes still count as unsent.
    let unsent = work.progress.unsent;
    if button(work).is_none_or(|button| is_onward(button) && (button.means("next") || counts_steps(work)))
        && work.later().next().is_none()
        && let Some(next) = onward(work)
    {
        work.progress.unsent = unsent;
        return work.remember(next);
    }
    if let Some(button) = button(work) {
        // Pressing Search does not carry out "book" or "buy", so that verb stays open.
        if !(verb_is_open && button.means("search") && ground::named(work, &clause.verb, button).0.covered.is_empty()) {
            work.progress.here.submitted = true;
            work.progress.spent.extend(&clause.verb);
        }
        return send(work, button, sure::CUSTOMARY);
    }
    // Filters without a button apply at once.
    let changed = work.progress.unsent.and_then(|unsent| work.view.control(unsent.control));
    let is_under_verb = changed.is_some_and(|control| !ground::placed(work, &clause.verb, control).is_empty());
    let applies_at_once =
        !work.progress.here.typed && (clause.act != Act::Do || is_under_verb || work.later().next().is_some());
    enter(work, true).unwrap_or_else(|| {
        if applies_at_once {
            Next::Finished
        } else {
            Next::Stuck(format!("found no way to submit {}", work.cite_clause()))
        }
    })
}

fn fills_in(clause: &Clause) -> bool {
    use Act::*;
    matches!(clause.act, Type | Enter | Set | Choose | On | Off | Fill | Upload)
}

/// Submits a form that was kept open for further clauses, once they are carried out.
pub fn owed(work: &mut Work) -> Option<Next> {
    let next = work.goal.clauses.get(work.progress.clause);
    if !work.progress.owes_submit || next.is_some_and(fills_in) {
        return None;
    }
    work.progress.owes_submit = false;
    if next.is_some_and(|next| submits(work, next)) {
        return None;
    }
    Some(match button(work) {
        Some(button) => send(work, button, sure::CUSTOMARY),
        None => Next::Stuck("found no way to submit the form that it filled in".into()),
    })
}

/// Submits what was typed, so that the form can take the clause's next text.
pub fn one_of_several(work: &mut Work) -> Option<Next> {
    let unsent = work.progress.unsent.filter(|_| work.progress.here.typed && !is_forbidden(work))?;
    let Some(button) = button(work) else {
        work.view.control(unsent.control).filter(|field| Some(field.el.index) == work.view.screen.focus)?;
        work.progress.here.tried.remove(&unsent.control);
        work.progress.unsent = None;
        return Some(work.press("Enter", sure::REMAINING, Expect::Acceptance));
    };
    ground::named(work, &work.clause().verb, button).0.covered.first()?;
    work.progress.here.tried.remove(&unsent.control);
    Some(send(work, button, sure::REMAINING))
}

/// Whether the goal says not to submit, or says to submit only on a condition that is not known to hold.
pub fn is_forbidden(work: &Work) -> bool {
    let forbids = |clause: &Clause| {
        // "Don't add it" forbids submitting. "Don't add a phone number" forbids only that number.
        let has_object = clause.words().iter().any(|&id| work.word(id).weight() > 0.0 && !work.word(id).is_kind());
        let is_about_object =
            |id: usize| has_object && ["add", "edit", "send", "search"].iter().any(|it| work.word(id).means(it));
        clause.span.clone().any(|id| work.word(id).means("commit") && !is_about_object(id))
    };
    let is_barred = |clause: &Clause| {
        let verdict = |branch: Branch| work.progress.verdicts.get(&branch.condition) == Some(&branch.when);
        clause.negated || clause.branch.is_some_and(|branch| !verdict(branch))
    };
    work.goal.text.words.iter().any(|word| word.means("unsaved") && word.quote.is_none())
        || work.goal.clauses.iter().any(|clause| is_barred(clause) && forbids(clause))
}

/// At the goal's end, saves a changed setting if the screen has a button for that.
pub fn save(work: &mut Work) -> Option<Next> {
    work.progress.unsent.filter(|unsent| unsent.needs_saving && !is_forbidden(work))?;
    let button = button(work).filter(|button| {
        ["save", "apply", "edit", "submit", "ok"].iter().any(|concept| button.means(concept))
            || button.name.only_means("finish")
            || button.name.only_means("confirm")
    })?;
    Some(send(work, button, sure::REMAINING))
}

/// The run has overruled a claim of done. An unsent form is sent, and anything else ends the attempt.
pub fn overruled(work: &mut Work) -> Option<Next> {
    let reason = work.turn.open?;
    let button =
        button(work).filter(|button| work.progress.unsent.is_some() && !is_forbidden(work) && button.means("saves"));
    Some(match button {
        Some(button) => send(work, button, sure::REMAINING),
        None => Next::Stuck(format!("could not finish. {}", reason.trim_end_matches('.'))),
    })
}

/// Stops if changes were left on another tab, since this tab's button may not have saved them.
pub fn lost(work: &Work) -> Option<Next> {
    let pressed = |index: u32| {
        work.turn.history.iter().any(|past| {
            past.kind == Operation::Click && past.target.as_ref().is_some_and(|target| target.index == index)
        })
    };
    let is_lost = !is_forbidden(work) && work.progress.left_unsaved.iter().any(|&index| !pressed(index));
    is_lost.then(|| Next::Stuck("left a form with changes, and cannot tell whether they were saved".into()))
}
