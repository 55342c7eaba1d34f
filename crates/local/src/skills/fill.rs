//! Finds the fields for a clause's texts: by name, by elimination, and by meaning.

use jev_cu_core::{
    decision::{Decision, KnownKind, Operation, TextChoice},
    screen::Ability,
};

use super::{
    assign::{Pair, assign, takes, vacant},
    calendar,
    enter::enter,
    popup,
    slots::{self, Slot},
};
use crate::{
    ground::{self, Picked, Wanted, semantic},
    language::{Act, Cue, Relation, Text, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, aimed, quoted, sure},
};

/// Enters the caller's named values into their fields, on this screen or only in `form`.
pub fn known(work: &mut Work, form: Option<u32>) -> Option<Next> {
    let is_spoken_of = |known: &&_| {
        work.goal
            .clauses
            .iter()
            .skip(work.progress.clause)
            .any(|clause| slots::mention(work, &clause.words(), known).is_some())
    };
    let slots: Vec<Slot> = slots::unused(work)
        .into_iter()
        .filter(|known| form.is_some() || !is_spoken_of(known))
        .map(Slot::named)
        .collect();
    if let Some(next) = slots.iter().find_map(|slot| popup::known(work, slot)) {
        return Some(next);
    }
    let mut pairs = assign(work, slots);
    pairs.retain(|pair| {
        (form.is_none() || pair.field.el.form == form) && (!pair.field.is_search() || pair.confidence > 0.9)
    });
    enter(work, pairs)
}

/// Enters the clause's texts into the fields that it names.
pub fn by_name(work: &mut Work) -> Option<Next> {
    let pairs = assign(work, slots::stated(work));
    enter(work, pairs)
}

/// Enters unmarked values by their shape or preposition, or else a lone text into the only field that can be meant.
pub fn by_elimination(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let searches = matches!(clause.act, Act::Search | Act::Find);
    let mut slots = slots::stated(work);
    let mut fields = vacant(work);
    if searches
        && slots.is_empty()
        && !work.progress.here.typed
        && let Some(field) = search_box(work, &fields)
    {
        let slot = slots::query(work).filter(|_| clause.act == Act::Search)?;
        return enter(work, vec![Pair { words: slot.words.clone(), slot, field, confidence: sure::CUSTOMARY }]);
    }
    let is_taken =
        |slot: &Slot, slots: &[Slot]| slots.iter().any(|other| other.words.iter().any(|id| slot.words.contains(id)));
    let implied: Vec<Slot> = slots::implied(work).into_iter().filter(|slot| !is_taken(slot, &slots)).collect();
    let pairs = assign(work, implied.clone());
    if !pairs.is_empty() {
        return enter(work, pairs);
    }
    if slots.is_empty() {
        slots = implied
            .into_iter()
            .filter(|slot| {
                clause.act == Act::Search
                    || clause.act == Act::Do && (slot.link == Relation::Named || slot.text.contains('@'))
            })
            .collect();
    }
    // `Add "A" and "B"` fills the same form once for each.
    if clause.act == Act::Do
        && clause.parts.len() > 1
        && !slots.is_empty()
        && slots.iter().all(|slot| {
            slot.link == Relation::Object
                && slot.cues.iter().all(|&id| work.word(id).is_kind() || work.view.is_scenery(id))
        })
    {
        if let Some(next) = super::commit::one_of_several(work) {
            return Some(next);
        }
        slots.truncate(1);
    }
    // In "hotels in Lisbon", only "Lisbon" is typed.
    if slots.len() > 1 && slots.iter().all(|slot| slot.loose) {
        slots.retain(|slot| slot.words.iter().any(|&id| work.word(id).is_specific()));
    }
    let [slot] = slots.as_slice() else { return None };
    fields.retain(|field| {
        takes(work, slot, field)
            && (searches
                || !field.is_search()
                || matches!(clause.act, Act::Type | Act::Enter | Act::Paste)
                    && !slot.cues.iter().any(|id| work.progress.excused.contains(id)))
    });
    let names_another = slot.cues.iter().any(|&id| {
        !work.word(id).is_kind()
            && (work.word(id).is_specific() || !work.view.is_scenery(id))
            && !work.progress.excused.contains(&id)
    });
    let is_unlabelled = |field: &&Control| field.name.is_empty() && field.el.hints.placeholder.is_empty();
    match clause.act {
        _ if slot.known.as_ref().is_some_and(|(kind, _)| *kind != KnownKind::File) => return None,
        // Once a search has one text, only what is searched for may still go into a field that it does not name.
        Act::Search | Act::Find => fields.retain(|_| {
            !(work.progress.here.typed && slot.loose && slot.date.is_none())
                || matches!(slot.link, Relation::Object | Relation::For)
        }),
        Act::Do | Act::Open => fields.retain(|field| belongs_to_verb(work, slot, field)),
        Act::Choose | Act::On | Act::Off | Act::Sort => {
            fields.retain(|field| field.is_slider() || calendar::is_date_field(field))
        }
        // Once a row has been opened for editing, only a field that this brought up can be meant.
        Act::Set
            if slot.cues.iter().any(|id| work.word(*id).is_specific() && work.progress.excused.contains(id))
                && !names_another =>
        {
            fields.retain(|field| {
                field.fresh
                    || !field.el.context.dialog.is_empty()
                    || !overlap(&work.goal.text, &slot.cues, &Text::new(&field.el.value)).covered.is_empty()
            });
        }
        _ if names_another => fields.retain(is_unlabelled),
        // "Assign this issue to tom" names no field, however much the page talks of the issue.
        Act::Set | Act::Fill => fields.retain(|field| {
            let is_around = !overlap(&work.goal.text, &slot.cues, field.row()).covered.is_empty();
            let is_only_kind = slot.cues.iter().all(|&id| work.word(id).is_kind());
            (is_unlabelled(field) || is_around || is_only_kind) && !field.el.states.multiline || field.is_slider()
        }),
        _ => {}
    }
    let narrowings: [&dyn Fn(&Control) -> bool; 6] = [
        &|field| searches && field.is_search() && slot.link == Relation::Object,
        &|field| field.fresh,
        &|field| field.el.value.is_empty(),
        &|field| !field.is_search(),
        &|field| field.el.states.required,
        &|field| field.el.states.multiline == (slot.link != Relation::Named) && clause.act == Act::Do,
    ];
    for narrow in narrowings {
        if fields.iter().any(|field| narrow(field)) {
            fields.retain(|field| narrow(field));
        }
    }
    let focused = fields.iter().find(|field| {
        Some(field.el.index) == work.view.screen.focus && !work.turn.history.is_empty() && !names_another
    });
    let field = *focused.or(fields.first().filter(|_| fields.len() == 1))?;
    let placed = ground::placed(work, &slot.cues, field);
    // The noun in `type the code "X"` only says what the text is. Any other word may change what is to be typed.
    let is_its_noun = |id: usize| slot.words.first() == Some(&(id + 1)) && !ground::is_selector(work.word(id));
    let kinds = slot.cues.iter().copied().filter(|&id| {
        work.word(id).is_kind()
            || matches!(clause.act, Act::Type | Act::Enter | Act::Paste | Act::Choose)
                && (is_its_noun(id) || work.view.is_scenery(id) || work.word(id).means("date") && slot.date.is_some())
    });
    let words = slot.words.iter().copied().chain(placed).chain(kinds).collect();
    enter(work, vec![Pair { slot: slot.clone(), field, words, confidence: sure::REMAINING }])
}

/// Whether the field is for the text of "reply with …" or "add …": the verb led to it, or names the button beside it.
fn belongs_to_verb(work: &Work, slot: &Slot, field: &Control) -> bool {
    let clause = work.clause();
    let says_verb = |control: &Control| !ground::named(work, &clause.verb, control).0.covered.is_empty();
    let beside = work
        .view
        .able(Ability::Click)
        .any(|control| control.el.form == field.el.form && !control.has_row() && says_verb(control));
    let composes = clause.verb.iter().any(|&id| work.word(id).means("composes"));
    let verb_is_done = !clause.verb.is_empty() && work.open(&clause.verb).is_empty();
    let could_open_form = work
        .view
        .able(Ability::Click)
        .any(|control| !control.is_field() && says_verb(control) && control.el.form != field.el.form);
    // A to-do list may have one field and no button, and add an entry on Enter.
    let takes_entries = clause.verb.iter().any(|&id| work.word(id).means("add"))
        && !could_open_form
        && clause.words().iter().all(|&id| !work.word(id).means("cart"))
        && !work.view.controls.iter().any(|other| {
            other.el.index != field.el.index
                && (other.is_field() && !other.is_search() || other.el.states.submits && other.el.form == field.el.form)
        });
    (says_verb(field)
        || takes_entries
        || composes && (beside || verb_is_done)
        || matches!(slot.link, Relation::As | Relation::Named) && !could_open_form)
        && !field.el.hints.input.eq("password")
}

/// The search box, when the screen has no other field to search by.
fn search_box<'a>(work: &Work<'a>, fields: &[&'a Control<'a>]) -> Option<&'a Control<'a>> {
    let is_lone = |field: &&&Control| {
        let mut others = work
            .view
            .controls
            .iter()
            .filter(|other| other.el.form == field.el.form && other.el.index != field.el.index);
        field.el.form.is_none() && field.is_search()
            || !others.any(|other| {
                other.is_field() || !field.is_search() && (other.is_toggle() || other.el.can(Ability::Select))
            })
    };
    let boxes: Vec<_> = fields.iter().filter(|field| field.is_search()).collect();
    match (boxes.as_slice(), fields) {
        ([field], _) => Some(*field).filter(is_lone).copied(),
        ([], [field]) if field.is_field() => Some(field).filter(is_lone).copied(),
        _ => None,
    }
}

/// Enters a text into the field whose label the sentence model finds closest to its cues.
pub fn by_meaning(work: &mut Work) -> Option<Next> {
    work.meaning.as_ref()?;
    let unnamed = slots::unused(work).into_iter().filter(|known| known.kind == KnownKind::Value).map(Slot::named);
    slots::stated(work).into_iter().chain(unnamed).collect::<Vec<_>>().into_iter().find_map(|slot| {
        let cues: Vec<usize> = slot.cues.iter().copied().filter(|&id| !work.word(id).is_kind()).collect();
        let query = slot.known.as_ref().map_or(work.goal.text.excerpt(&cues), |(_, name)| &name.source).to_owned();
        let fields: Vec<&Control> = vacant(work)
            .into_iter()
            .filter(|field| takes(work, &slot, field) && !field.name.is_empty() && !field.is_search())
            .collect();
        let is_secret = slot.known.as_ref().is_some_and(|(kind, _)| *kind == KnownKind::Secret);
        if is_secret || cues.iter().any(|&id| work.word(id).is_specific()) {
            return None;
        }
        let (at, confidence) =
            semantic::closest(work, &query, &fields.iter().map(|field| field.el.label.clone()).collect::<Vec<_>>())?;
        // "First name" is not "Last name", however close they are.
        overlap(&Text::new(&query), &Text::new(&query).ids(), &fields[at].name).covered.is_empty().then_some(())?;
        enter(
            work,
            vec![Pair { words: [slot.words.clone(), slot.cues.clone()].concat(), slot, field: fields[at], confidence }],
        )
    })
}

/// For "write a short reply", picks the field and leaves the text to the text model.
pub fn compose(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let object = clause.parts[0]
        .linked(&[Relation::Object])
        .filter(|phrase| work.word(phrase.words[0]).has(Cue::Any) && !work.progress.here.acted)?;
    let fields: Vec<&Control> =
        vacant(work).into_iter().filter(|field| field.is_field() && !field.is_search()).collect();
    let words = work.open(&clause.words());
    if words.iter().any(|&id| work.word(id).quote.is_some() || work.word(id).number().is_some()) {
        return None;
    }
    let mut named: Vec<&Control> =
        fields.iter().copied().filter(|field| ground::named(work, &words, field).0.precision > 0.99).collect();
    if named.is_empty() {
        named.extend(fields.iter().filter(|field| field.el.states.multiline));
    }
    let (([field], _) | ([], [field])) = (named.as_slice(), fields.as_slice()) else { return None };
    work.spend(&[words, object.words.clone()].concat());
    work.touch(field);
    Some(work.act(aimed(Operation::TypeText, field), sure::PLAUSIBLE, Expect::Nothing))
}

/// Stops at a clause such as "fill in the Nickname", which names a field and gives nothing to put in it.
pub fn lacks_value(work: &mut Work) -> Option<Next> {
    let words = work.open(&work.clause().words());
    let is_named = |field: &&Control| {
        let name = ground::named(work, &words, field).0;
        field.is_field()
            && name.precision > 0.99
            && words.iter().all(|id| name.covered.contains(id) || work.word(*id).is_kind())
    };
    let gives_text = matches!(work.clause().act, Act::Fill | Act::Type | Act::Enter | Act::Set);
    let field = work.view.controls.iter().find(is_named).filter(|_| gives_text && slots::unused(work).is_empty())?;
    Some(Next::Stuck(format!(
        "was given no value for {}. Quote the value in the goal, or pass it with --value",
        quoted(&field.el.label)
    )))
}

pub fn clear(work: &mut Work) -> Option<Next> {
    let part = work.clause().parts.iter().find(|part| !work.open(&part.words()).is_empty())?;
    let wanted = Wanted::bare(work, &part.words());
    let Picked::One(found) = ground::pick(work, &wanted, &|control| control.is_field()) else { return None };
    work.spend(&part.words());
    work.touch(found.control);
    let decision =
        Decision { text: Some(TextChoice::Literal(String::new())), ..aimed(Operation::TypeText, found.control) };
    Some(if found.control.el.value.is_empty() {
        Next::Again
    } else {
        work.act(decision, found.confidence, Expect::Change)
    })
}
