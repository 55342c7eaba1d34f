//! Follows the goal's own words toward what is not on the screen yet: a tab, a page or a row that it names.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::explore::{is_untried, open, unfolds};
use crate::{
    goal::Part,
    ground,
    language::{Act, Cue, Relation, Shape, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, sure},
};

/// For "turn off read receipts in Privacy", opens Privacy first, even if this page has a similar setting.
pub fn place_first(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    if !matches!(clause.act, Act::Set | Act::On | Act::Off)
        || work.progress.here.acted
        || work.progress.unsent.is_some()
    {
        return None;
    }
    let part = clause.parts.iter().rfind(|part| part.linked(&[Relation::In]).is_some())?;
    let is_new = |id: &usize| !work.word(*id).is_kind() && !work.progress.excused.contains(id);
    let words: Vec<usize> = work.open(&part.linked(&[Relation::In])?.words).into_iter().filter(is_new).collect();
    let (control, covered, confidence) = container(work, part, &words)?;
    let is_here = work.view.controls.iter().any(|other| {
        let holds_values = other.is_field() || other.is_toggle() || other.el.can(Ability::Select);
        holds_values
            && (ground::placed(work, &covered, other) == covered
                || ground::named(work, &covered, other).0.covered == covered)
    });
    if is_here || !matches!(control.el.role, Role::Link | Role::Tab) {
        return None;
    }
    work.progress.excused.extend(covered);
    Some(open(work, control, confidence))
}

/// Opens the conversation that the clause names, so that a message is not typed into another one.
pub fn addressee_first(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    work.open(&clause.verb).first().filter(|&&id| work.word(id).means("send") || work.word(id).means("message"))?;
    let is_new = |id: &usize| work.word(*id).quote.is_none() && !work.progress.excused.contains(id);
    let words: Vec<usize> = work.open(&clause.words()).into_iter().filter(is_new).collect();
    let mut named =
        work.view.controls.iter().filter(|control| control.el.role == Role::Link || control.is_entry()).filter_map(
            |control| {
                let name = overlap(&work.goal.text, &words, &control.name);
                (name.verbatim && is_untried(work, control) && !control.means("record"))
                    .then_some((control, name.covered))
            },
        );
    let (control, covered) = named.next().filter(|_| named.next().is_none() && !work.progress.here.acted)?;
    work.progress.excused.extend(covered);
    Some(if control.el.states.selected { Next::Again } else { open(work, control, sure::CUSTOMARY) })
}

/// A step that the goal's own words point to: a tab or menu that it names, or the row that it is about.
pub fn by_name(work: &mut Work, part: &Part) -> Option<Next> {
    // Leaving the page now would lose what was typed.
    if work.clause().act == Act::Do && work.progress.here.typed && work.progress.unsent.is_some() {
        return None;
    }
    let words: Vec<usize> = work
        .open(&part.words())
        .into_iter()
        .filter(|id| {
            !work.word(*id).is_kind()
                && (!work.progress.excused.contains(id) || !work.word(*id).is_specific() || work.view.has_open_menu())
        })
        .collect();
    let container = container(work, part, &words);
    let is_row = container.is_none();
    let (control, covered, confidence) = container.or_else(|| row(work, part, &words))?;
    work.progress.excused.extend(&covered);
    // "Open Billing in Settings" is not carried out by reaching Settings, but "open Billing settings" may be.
    if work.clause().act == Act::Open
        && work.open(&part.words()).iter().all(|id| work.progress.excused.contains(id) || work.word(*id).is_kind())
    {
        work.spend(&covered);
    }
    if is_row && has_own_menu(work, control) {
        work.progress.here.tried.insert(control.key());
        return Some(work.act(aimed(Operation::RightClick, control), confidence, Expect::Nothing));
    }
    Some(open(work, control, confidence))
}

/// Whether the clause's verb may be in a menu that the right button opens on this item.
fn has_own_menu(work: &Work, control: &Control) -> bool {
    let is_item = matches!(control.el.role, Role::Item | Role::Row | Role::Listitem | Role::Treeitem | Role::Cell);
    work.clause().act == Act::Do && is_item && control.el.can(Ability::RightClick)
}

/// A control that leads toward the target, with the goal's words that it accounts for and the confidence in it.
type Way<'a> = (&'a Control<'a>, Vec<usize>, f32);

/// The tab, menu, section or page that the words name.
fn container<'a>(work: &Work<'a>, part: &Part, words: &[usize]) -> Option<Way<'a>> {
    let is_value = |id: &usize| {
        work.word(*id).quote.is_some() && !matches!(work.clause().act, Act::Click | Act::Open | Act::Choose)
    };
    let is_outcome = |id: &usize| {
        work.clause().act == Act::Do
            && (part.linked(&[Relation::To, Relation::As]).is_some_and(|phrase| phrase.words.contains(id))
                || work.clause().verb.iter().any(|&verb| work.word(verb).means("add")) && work.word(*id).means("cart"))
    };
    let words: Vec<usize> = words.iter().copied().filter(|id| !is_value(id) && !is_outcome(id)).collect();
    let kinds: Vec<usize> = part.words().into_iter().filter(|&id| work.word(id).is_kind()).collect();
    let ways = work.view.controls.iter().filter(|control| is_untried(work, control)).filter_map(|control| {
        let mut name = overlap(&work.goal.text, &words, &control.name);
        // "Page setup" is named whole, although "page" alone would say nothing.
        name.precision =
            name.precision.max(overlap(&work.goal.text, &[&words[..], &kinds].concat(), &control.name).precision);
        // In a label such as "Issues 3", the count is not part of the name.
        if name.extra == [control.name.words.len().saturating_sub(1)]
            && control.name.words[name.extra[0]].shape == Shape::Number
            && name.extra[0] > 0
            && control.name.words[name.extra[0] - 1].text.ends_with('s')
        {
            name.precision = 1.0;
        }
        let says_where = part.phrases.iter().any(|phrase| {
            matches!(phrase.link, Relation::In | Relation::From)
                && name.covered.iter().any(|id| phrase.words.contains(id))
        });
        let has_verb = control.name.words.iter().any(|word| matches!(word.verb(), Some(Act::Do | Act::Submit)));
        let is_named_button =
            says_where && control.el.role == Role::Button && !control.el.states.submits && !control.means("commit");
        let leads_there = (matches!(control.el.role, Role::Link | Role::Treeitem | Role::Menuitem) || is_named_button)
            && !has_verb
            && !control.el.states.selected
            && name.precision > 0.99
            && (!control.has_row() || says_where && control.row().words.iter().all(|word| word.is_mark()));
        let is_way = !name.covered.is_empty()
            && (unfolds(control) && name.precision >= 0.5 && !control.has_row()
                || leads_there
                    && (says_where
                        || work.progress.unsent.is_none()
                            && work.may_look_around()
                            && control.el.role == Role::Link
                            && work.progress.here.looks == 0
                            && !work.progress.here.typed
                            && !matches!(work.clause().act, Act::Click | Act::Search)));
        let confidence = if unfolds(control) || says_where { sure::CUSTOMARY } else { sure::PLAUSIBLE };
        is_way.then(|| {
            (
                work.goal.text.weight(&name.covered) * name.precision
                    + f32::from(unfolds(control))
                    + 2.0 * f32::from(says_where),
                (control, name.covered, confidence),
            )
        })
    });
    ways.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, way)| way)
}

/// The words that say whose value is meant: "Ada" in "Ada's city" and in "the city of Ada".
fn owner<'a>(work: &Work, part: &'a Part) -> &'a [usize] {
    let possessive = || {
        let words = &part.linked(&[Relation::Object])?.words;
        Some(&words[..words.iter().rposition(|&id| work.word(id).has(Cue::Owner))?])
    };
    part.linked(&[Relation::Of]).map(|phrase| &phrase.words[..]).or_else(possessive).unwrap_or_default()
}

/// The one row that holds the goal's names: its edit button, its menu, or the row itself.
fn row<'a>(work: &Work<'a>, part: &Part, words: &[usize]) -> Option<Way<'a>> {
    let act = work.clause().act;
    let composes = work.clause().verb.iter().any(|&id| work.word(id).means("composes") && !work.word(id).means("edit"));
    // After "reply", "to …" names the row. After "forward", it names a value for the form.
    let answers = work.clause().verb.iter().any(|&id| work.word(id).means("reply") || work.word(id).means("comment"));
    let is_value = |id: &usize| {
        part.phrases.iter().filter(|phrase| phrase.words.contains(id)).any(|phrase| match phrase.link {
            Relation::To if answers => false,
            Relation::To | Relation::With | Relation::As => act != Act::Open,
            Relation::Named => composes,
            Relation::Object => matches!(act, Act::Type | Act::Enter) || answers && part.phrases.len() > 1,
            _ => false,
        })
    };
    let is_target = |id: &usize| {
        act == Act::Click
            && part.phrases.len() > 1
            && part.linked(&[Relation::Object]).is_some_and(|object| object.words.contains(id))
    };
    let about: Vec<usize> = words.iter().copied().filter(|id| !is_value(id) && !is_target(id)).collect();
    let mut names: Vec<usize> = about.iter().copied().filter(|&id| work.word(id).is_specific()).collect();
    let is_noun = |id: &usize| work.word(*id).means("record") && !work.word(*id).is_specific();
    if names.is_empty() {
        let owner = if act == Act::Set { owner(work, part) } else { &[] };
        let tells = |id: &usize| (act == Act::Do || owner.contains(id)) && !work.view.is_scenery(*id) && !is_noun(id);
        names = about.iter().copied().filter(tells).collect();
    }
    if names.is_empty() || matches!(act, Act::Search | Act::Find | Act::Open) && part.phrases.len() == 1 {
        return None;
    }
    let holds = |control: &Control| {
        let found = [
            overlap(&work.goal.text, &about, &control.name).covered,
            overlap(&work.goal.text, &about, control.row()).covered,
        ]
        .concat();
        names.iter().all(|id| found.contains(id)).then_some(found)
    };
    let in_row: Vec<(&Control, Vec<usize>)> = work
        .view
        .controls
        .iter()
        .filter(|control| is_untried(work, control))
        .filter_map(|control| Some((control, holds(control)?)))
        .collect();
    let is_itself = |control: &Control| {
        let name = overlap(&work.goal.text, &names, &control.name);
        let is_named = name.closeness > 0.9;
        // A button may be an entry too, as a calendar's events are, if the goal speaks of one.
        let is_plain = control.el.role != Role::Button
            || about.iter().any(is_noun)
                && name.covered.len() == names.len()
                && control.name.words.iter().all(|word| word.verb().is_none() && !word.means("commit"))
                && !control.el.states.submits;
        let leads_the_row = control.is_entry() && about.iter().any(is_noun);
        ((is_named && (control.is_entry() || !control.has_row() || control.el.role != Role::Link) || leads_the_row)
            && !control.is_command()
            && is_plain
            || control.name.only_means("open"))
            && act != Act::Click
    };
    let ways: [&dyn Fn(&Control) -> bool; 4] = [
        &|control| {
            control.means("edit")
                && matches!(act, Act::Set | Act::Type | Act::Enter | Act::Fill | Act::Choose | Act::On | Act::Off)
        },
        &|control| control.means("more") && control.name.words.len() <= 4 + names.len() || unfolds(control),
        &|control| has_own_menu(work, control) && is_itself(control),
        &|control| control.el.can(Ability::Click) && is_itself(control),
    ];
    ways.iter().find_map(|is_way| {
        let fitting: Vec<_> = in_row.iter().filter(|(control, _)| is_way(control)).collect();
        let [(control, covered)] = fitting.as_slice() else { return None };
        Some((
            *control,
            covered.iter().copied().chain(about.iter().copied().filter(is_noun)).collect(),
            sure::REMAINING,
        ))
    })
}
