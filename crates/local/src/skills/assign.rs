//! Pairs the texts of a clause with fields, all at once, so that no field takes a text that fits another better.

use jev_cu_core::{decision::KnownKind, role::Role, screen::Ability, text::fold};

use super::{calendar, choose, slots::Slot};
use crate::{
    ground::{self, Picked, Wanted},
    language::{Act, Cue, Kind, Relation, Shape, Text, clock_time, likeness, overlap},
    view::Control,
    work::{Work, sure},
};

/// A text, its field, and the goal's words that the pair accounts for.
pub struct Pair<'a> {
    pub slot: Slot,
    pub field: &'a Control<'a>,
    pub words: Vec<usize>,
    pub confidence: f32,
}

/// Whatever can hold a value and has not been given one by this clause.
pub fn vacant<'a>(work: &Work<'a>) -> Vec<&'a Control<'a>> {
    let holds = |control: &&Control| {
        control.is_field() || control.is_slider() || calendar::is_date_field(control) || control.el.can(Ability::Upload)
    };
    work.view
        .controls
        .iter()
        .filter(holds)
        .filter(|control| !work.progress.here.tried.contains(&control.el.index))
        .collect()
}

/// Whether the field can hold such a text at all.
pub fn takes(work: &Work, slot: &Slot, field: &Control) -> bool {
    let kind = slot.known.as_ref().map(|(kind, _)| *kind);
    if field.el.can(Ability::Upload) || kind == Some(KnownKind::File) {
        return field.el.can(Ability::Upload) && kind == Some(KnownKind::File);
    }
    if field.el.can(Ability::Select) {
        return choose::option_named(field, &slot.text).is_some();
    }
    // "Set the week's start to Monday" means an option called Monday, if there is one.
    let offers_it = |other: &Control| {
        choose::option_named(other, &slot.text).is_some()
            || choose::is_choice(other) && fold(&other.el.label) == fold(&slot.text)
    };
    if !ground::fits_bound(slot.link, &[&field.name])
        || slot.is_from_today() && work.view.controls.iter().any(offers_it)
    {
        return false;
    }
    let (text, searches) = (Text::new(&slot.text), matches!(work.clause().act, Act::Search | Act::Find));
    match field.el.hints.input.as_str() {
        _ if kind == Some(KnownKind::Secret) => field.is_field(),
        _ if field.is_slider() => figure(&text).is_some(),
        _ if calendar::is_date_field(field) => slot.date.is_some(),
        _ if slot.loose && slot.is_from_today() => field.is_field() && calendar::asks_for_date(field),
        "number" => figure(&text).is_some(),
        _ if field.el.states.multiline && slot.loose && slot.text.contains('@') => false,
        "email" => slot.text.contains('@') || !slot.loose && !searches,
        "password" if searches => false,
        "time" => clock_time(&text.words).is_some(),
        _ => {
            field.is_field()
                && (work.clause().act != Act::Choose || field.el.role != Role::Textbox || !slot.cues.is_empty())
        }
    }
}

/// The one number in a short text such as "40%".
pub fn figure(text: &Text) -> Option<f64> {
    let mut numbers = text.words.iter().filter_map(|word| word.number());
    numbers.next().filter(|_| numbers.next().is_none() && text.words.len() <= 3)
}

/// A slot's pull on a field is how strongly it points at that field. It comes with the goal's words that say so.
fn pull(work: &Work, slot: &Slot, field: &Control) -> Option<(f32, Vec<usize>)> {
    let is_told = |id: &usize| !work.word(*id).is_kind();
    let (name, trust) = ground::named(work, &slot.cues, field);
    let placed = ground::placed(work, &slot.cues, field);
    // "The last field" is not "Last name".
    let is_named =
        name.covered.iter().any(|id| is_told(id) && !ground::is_selector(work.word(*id))) || name.precision > 0.99;
    let lost: Vec<usize> = slot
        .cues
        .iter()
        .copied()
        .filter(|id| is_told(id) && !name.covered.contains(id) && !placed.contains(id))
        .collect();
    let framed = overlap(&work.goal.text, &lost, work.view.frame()).covered;
    let is_behind_us =
        |id: &usize| framed.contains(id) || work.progress.excused.contains(id) && (!field.has_row() || field.fresh);
    let is_elsewhere = |id: &usize| {
        work.word(*id).is_specific() && !is_behind_us(id) && !matches!(work.clause().act, Act::Search | Act::Find)
    };
    let adjoins = |id: &usize| name.covered.iter().any(|other| other.abs_diff(*id) == 1) && !is_behind_us(id);
    let is_rival = |id: &usize| {
        ground::is_selector(work.word(*id))
            || adjoins(id) && name.precision < 0.99 && (work.word(*id).shape != Shape::Cjk || name.closeness < 0.9)
    };
    let is_outdone = name.precision < 0.99
        && is_named
        && work
            .view
            .controls
            .iter()
            .any(|other| other.is_popup() && overlap(&work.goal.text, &slot.cues, &other.name).precision > 0.99);
    // A search box would take any text, so it gets one only if the clause searches or names it.
    let only_searches = field.is_search()
        && name.precision < 0.99
        && slot.known.is_none()
        && !slot.cues.iter().any(|&id| work.word(id).means("search"))
        && !matches!(work.clause().act, Act::Search | Act::Find | Act::Type | Act::Enter | Act::Paste);
    if is_outdone || only_searches || lost.iter().any(is_elsewhere) || lost.iter().any(is_rival) {
        return None;
    }
    let mut score = 0.0;
    if is_named {
        score += trust * name.closeness.max(0.9) * (0.5 + 0.5 * name.precision)
            + 0.1 * work.goal.text.weight(&name.covered)
            + 0.15 * work.goal.text.weight(&placed);
    }
    if let Some((kind, known)) = &slot.known {
        let names = std::iter::once((&field.name, 1.0, false))
            .chain(field.aliases().iter().map(|alias| (&alias.text, alias.trust, alias.noisy)));
        let agreement = names.map(|(text, trust, noisy)| {
            let found = overlap(known, &known.ids(), text);
            let recall = known.weight(&found.covered) / known.weight(&known.ids()).max(0.1);
            let is_sound = recall > 0.99
                || found.precision > 0.99
                || *kind == KnownKind::Secret && text.means("password") && known.means("password");
            if is_sound && !found.covered.is_empty() {
                trust * (0.3 + 0.35 * recall + 0.35 * if noisy { 0.8 } else { found.precision })
            } else {
                0.0
            }
        });
        score += agreement.fold(0.0, f32::max);
    }
    let is_marked = |id: &usize| {
        field
            .name
            .words
            .iter()
            .chain(
                field
                    .aliases()
                    .iter()
                    .filter(|alias| !alias.noisy || field.name.is_empty())
                    .flat_map(|alias| &alias.text.words),
            )
            .any(|word| likeness(work.word(*id), word) > 0.0)
    };
    let is_loose_verb = matches!(work.clause().act, Act::Search | Act::Find | Act::Do | Act::Open);
    if is_loose_verb
        && matches!(slot.link, Relation::From | Relation::To | Relation::Named | Relation::By)
        && slot.marker.iter().any(is_marked)
    {
        score += 0.55;
    }
    let fits_by_nature = match slot.link {
        Relation::In if is_loose_verb && field.name.means("where") => {
            slot.date.is_none() && clock_time(&Text::new(&slot.text).words).is_none()
        }
        Relation::As if is_loose_verb && (field.name.means("username") || field.name.means("name")) => true,
        Relation::Named => field.name.means("title"),
        Relation::For if work.clause().verb.iter().any(|&id| work.word(id).means("add")) => {
            field.name.only_means("name") && slot.words.iter().all(|&id| work.word(id).proper)
        }
        Relation::Object if slot.loose && work.clause().act == Act::Do && figure(&Text::new(&slot.text)).is_some() => {
            field.name.only_means("amount")
        }
        Relation::Most => field.name.means("most"),
        Relation::Least => field.name.means("least"),
        Relation::Object | Relation::For if matches!(work.clause().act, Act::Search | Act::Find) => {
            !slot.loose && field.name.means("subject")
        }
        // In `create an event "Standup"`, the quotation is the title once the form for an event is open.
        Relation::Object if work.clause().act == Act::Do && !slot.loose && slot.cues.iter().all(is_behind_us) => {
            let registers = work.clause().verb.iter().any(|&id| work.word(id).means("register"));
            field.name.means("title") && work.clause().words().iter().any(|id| work.progress.excused.contains(id))
                || registers && field.name.means("name")
        }
        _ => false,
    };
    let has_its_shape = slot.text.contains('@') && field.means("email")
        || field.el.hints.input == "time"
        || slot.date.is_some() && calendar::asks_for_date(field);
    score += if score == 0.0 && lost.iter().any(|&id| !work.view.is_scenery(id)) && !is_loose_verb {
        0.0
    } else {
        0.5 * f32::from(fits_by_nature) + 0.5 * f32::from(has_its_shape)
    };
    // Of a form's two dates, the first is "from" and the second "to".
    let dates =
        || work.view.controls.iter().filter(|other| calendar::is_date_field(other) && other.el.form == field.el.form);
    let place = [Relation::From, Relation::To]
        .iter()
        .position(|link| *link == slot.link)
        .filter(|_| has_its_shape && dates().count() == 2);
    score +=
        0.2 * f32::from(place.and_then(|place| dates().nth(place)).is_some_and(|date| date.el.index == field.el.index));
    let kinds = slot.cues.iter().copied().filter(|id| !is_told(id));
    (score >= 0.5).then(|| (score, [slot.words.clone(), name.covered, placed, kinds.collect()].concat()))
}

/// Pairs slots with fields, the strongest pull first. A slot that two free fields pull equally stays out.
pub fn assign<'a>(work: &Work<'a>, slots: Vec<Slot>) -> Vec<Pair<'a>> {
    let mut fields = vacant(work);
    fields.extend(work.view.able(Ability::Select).filter(|control| !control.is_field()));
    let mut pairs: Vec<Pair> = Vec::new();
    let mut pulls: Vec<(f32, usize, &Control, Vec<usize>)> = Vec::new();
    for (at, slot) in slots.iter().enumerate() {
        let able: Vec<&Control> = fields.iter().copied().filter(|field| takes(work, slot, field)).collect();
        let before = pulls.len();
        pulls.extend(
            able.iter().filter_map(|field| pull(work, slot, field).map(|(score, words)| (score, at, *field, words))),
        );
        if pulls.len() == before {
            let words = [slot.words.clone(), slot.cues.clone()].concat();
            pulls.extend(described(work, slot, &able).into_iter().map(|field| (0.8, at, field, words.clone())));
        }
    }
    pulls.sort_by(|a, b| b.0.total_cmp(&a.0));
    let wants_each =
        work.clause().words().iter().any(|id| work.word(*id).has(Cue::All) && !work.progress.spent.contains(id))
            && work.clause().act != Act::Do;
    let mut settled: Vec<usize> = Vec::new();
    for (score, at, field, words) in &pulls {
        let is_free = |field: &Control| pairs.iter().all(|pair| pair.field.el.index != field.el.index);
        // A field such as "Repeat password" takes the same text as the field before it.
        let repeats = field.name.means("again")
            && pairs.iter().any(|pair| pair.slot.choice == slots[*at].choice && pair.field.el.form == field.el.form);
        if !is_free(field) || (settled.contains(at) && !wants_each && !repeats) {
            continue;
        }
        settled.push(*at);
        let is_tied = pulls.iter().any(|(other, slot, rival, _)| {
            slot == at
                && rival.el.index != field.el.index
                && is_free(rival)
                && score - other < 0.04
                && !rival.name.means("again")
        });
        if !is_tied || wants_each || repeats {
            let confidence = (0.62 + 0.33 * score).clamp(sure::REMAINING, sure::NAMED);
            pairs.push(Pair { slot: slots[*at].clone(), field, words: words.clone(), confidence });
        }
    }
    pairs.sort_by_key(|pair| work.view.controls.iter().position(|control| control.el.index == pair.field.el.index));
    pairs
}

/// The fields that the cues describe without a name, as "the second box" and "both fields" do.
fn described<'a>(work: &Work<'a>, slot: &Slot, able: &[&'a Control<'a>]) -> Vec<&'a Control<'a>> {
    let wanted = Wanted::bare(work, &slot.cues);
    if !wanted.kind.is_some_and(|kind| matches!(kind, Kind::Field | Kind::Line | Kind::Area | Kind::Slider))
        || slot.link == Relation::Named
    {
        return Vec::new();
    }
    // "The second field" counts the ones that are filled already.
    let is_counted = slot.cues.iter().any(|&id| work.word(id).ordinal().is_some());
    // "Replace the text with …" does not mean the search box, though that may be the only field.
    let may_search = matches!(work.clause().act, Act::Type | Act::Enter | Act::Paste | Act::Search | Act::Find);
    let is_able = |control: &Control| {
        able.iter().any(|field| field.el.index == control.el.index) && (may_search || !control.is_search())
    };
    let among = |control: &Control| is_able(control) || is_counted && control.is_field();
    match ground::pick(work, &wanted, &among) {
        Picked::One(found) if is_able(found.control) => vec![found.control],
        Picked::Several(tied) => tied.iter().map(|found| found.control).collect(),
        _ => Vec::new(),
    }
}
