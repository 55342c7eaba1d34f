//! Assigns texts to fields as a whole, and enters them.

use jev_cu_core::{
    decision::{Decision, Fill, KnownKind, Operation, TextChoice},
    role::Role,
    screen::Ability,
    text::fold,
};

use super::{
    calendar, choose, slider,
    slots::{self, Slot},
};
use crate::{
    ground::{self, Picked, Wanted, semantic},
    language::{Act, Cue, Date, Kind, Link, Text, clock_time, likeness, number, overlap},
    progress::{Expect, Offer, Planned},
    view::Control,
    work::{Next, Work, aimed, hundredths, sure},
};

/// A text, its field, and the goal's words that the pair accounts for.
pub struct Pair<'a> {
    pub slot: Slot,
    pub field: &'a Control<'a>,
    pub words: Vec<usize>,
    pub confidence: f32,
}

/// The caller's named values, where this screen (or this one form) has their fields.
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
    if let Some(next) = slots.iter().find_map(|slot| choose::known(work, slot)) {
        return Some(next);
    }
    let mut pairs = assign(work, slots);
    pairs.retain(|pair| {
        (form.is_none() || pair.field.el.form == form) && (!pair.field.is_search() || pair.confidence > 0.9)
    });
    enter(work, pairs)
}

/// The clause's texts, into the fields that it names.
pub fn by_name(work: &mut Work) -> Option<Next> {
    let pairs = assign(work, slots::stated(work));
    enter(work, pairs)
}

/// Texts whose field the clause does not name: the one field that is left for them.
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
    if slots.is_empty() && clause.act == Act::Search {
        slots = implied;
    }
    // Of "hotels in Lisbon", the name is what is typed.
    if slots.len() > 1 && slots.iter().all(|slot| slot.loose) {
        slots.retain(|slot| slot.words.iter().any(|&id| work.word(id).is_specific()));
    }
    let [slot] = slots.as_slice() else { return None };
    fields.retain(|field| {
        takes(work, slot, field)
            && (searches || !field.is_search() || matches!(clause.act, Act::Type | Act::Enter | Act::Paste))
    });
    let names_another = slot.cues.iter().any(|&id| {
        !work.word(id).is_kind()
            && (work.word(id).is_specific() || !work.view.is_scenery(id))
            && !work.progress.excused.contains(&id)
    });
    match clause.act {
        _ if slot.known.as_ref().is_some_and(|(kind, _)| *kind != KnownKind::File) => return None,
        Act::Search | Act::Find => {}
        Act::Do | Act::Open => fields.retain(|field| belongs_to_verb(work, slot, field)),
        Act::Choose | Act::On | Act::Off | Act::Sort => {
            fields.retain(|field| field.is_slider() || calendar::is_date_field(field))
        }
        _ if names_another && slot.link != Link::Prefix => {
            fields.retain(|field| field.name.is_empty() && field.el.hints.placeholder.is_empty())
        }
        _ => {}
    }
    let narrowings: [&dyn Fn(&Control) -> bool; 6] = [
        &|field| searches && field.is_search() && slot.link == Link::Object,
        &|field| field.fresh,
        &|field| field.el.value.is_empty(),
        &|field| !field.is_search(),
        &|field| field.el.states.required,
        &|field| field.el.states.multiline && clause.act == Act::Do,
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
    let kinds = slot.cues.iter().copied().filter(|&id| {
        work.word(id).is_kind() || matches!(clause.act, Act::Type | Act::Enter | Act::Paste | Act::Choose)
    });
    let words = slot.words.iter().copied().chain(placed).chain(kinds).collect();
    enter(work, vec![Pair { slot: slot.clone(), field, words, confidence: sure::REMAINING }])
}

/// A field for the text of "reply with …" or "add …": the verb has led to it, or it stands beside the verb's button.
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
    (says_verb(field)
        || composes && (beside || verb_is_done)
        || matches!(slot.link, Link::As | Link::Named) && !could_open_form)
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

/// A text whose field has another name for the same thing.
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

/// Whatever can hold a value and has not been given one by this clause.
fn vacant<'a>(work: &Work<'a>) -> Vec<&'a Control<'a>> {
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
fn takes(work: &Work, slot: &Slot, field: &Control) -> bool {
    let kind = slot.known.as_ref().map(|(kind, _)| *kind);
    if field.el.can(Ability::Upload) || kind == Some(KnownKind::File) {
        return field.el.can(Ability::Upload) && kind == Some(KnownKind::File);
    }
    if field.el.can(Ability::Select) {
        return choose::option_named(field, &slot.text).is_some();
    }
    let text = Text::new(&slot.text);
    match field.el.hints.input.as_str() {
        _ if kind == Some(KnownKind::Secret) => field.is_field(),
        _ if field.is_slider() => figure(&text).is_some(),
        _ if calendar::is_date_field(field) => Date::within(&text).is_some(),
        "number" => figure(&text).is_some(),
        "email" => slot.text.contains('@') || !slot.loose,
        "time" => clock_time(&text.words).is_some(),
        _ => {
            field.is_field()
                && (work.clause().act != Act::Choose || field.el.role != Role::Textbox || !slot.cues.is_empty())
        }
    }
}

/// The one number in a short text such as "40%".
fn figure(text: &Text) -> Option<f64> {
    let mut numbers = text.words.iter().filter_map(|word| word.number());
    numbers.next().filter(|_| numbers.next().is_none() && text.words.len() <= 3)
}

/// How strongly a slot points at a field, and the words that say so.
fn pull(work: &Work, slot: &Slot, field: &Control) -> Option<(f32, Vec<usize>)> {
    let is_told = |id: &usize| !work.word(*id).is_kind();
    let (name, trust) = ground::named(work, &slot.cues, field);
    let placed = ground::placed(work, &slot.cues, field);
    let is_named = name.covered.iter().any(is_told) || name.precision > 0.99;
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
            || adjoins(id) && name.precision < 0.99 && work.word(*id).shape != crate::language::Shape::Cjk
    };
    let is_outdone = name.precision < 0.99
        && is_named
        && work
            .view
            .controls
            .iter()
            .any(|other| other.is_popup() && overlap(&work.goal.text, &slot.cues, &other.name).precision > 0.99);
    if is_outdone || lost.iter().any(is_elsewhere) || lost.iter().any(is_rival) {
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
        && matches!(slot.link, Link::From | Link::To | Link::Named | Link::By)
        && slot.marker.iter().any(is_marked)
    {
        score += 0.55;
    }
    let fits_by_nature = match slot.link {
        Link::In if is_loose_verb && field.name.means("where") => true,
        Link::As if is_loose_verb && (field.name.means("username") || field.name.means("name")) => true,
        Link::Named => field.name.means("title"),
        _ => false,
    };
    let has_its_shape = slot.text.contains('@') && field.means("email")
        || Date::within(&Text::new(&slot.text)).is_some() && (calendar::is_date_field(field) || field.means("date"));
    score += if score == 0.0 && lost.iter().any(|&id| !work.view.is_scenery(id)) && !is_loose_verb {
        0.0
    } else {
        0.5 * f32::from(fits_by_nature) + 0.5 * f32::from(has_its_shape)
    };
    let kinds = slot.cues.iter().copied().filter(|id| !is_told(id));
    (score >= 0.5).then(|| (score, [slot.words.clone(), name.covered, placed, kinds.collect()].concat()))
}

/// Pairs slots with fields, the strongest pull first. A slot that two free fields pull equally stays out.
fn assign<'a>(work: &Work<'a>, slots: Vec<Slot>) -> Vec<Pair<'a>> {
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
    let wants_each = work.clause().words().iter().any(|&id| work.word(id).has(Cue::All));
    let mut settled: Vec<usize> = Vec::new();
    for (score, at, field, words) in &pulls {
        let is_free = |field: &Control| pairs.iter().all(|pair| pair.field.el.index != field.el.index);
        // A form that asks for something twice gets it twice.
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

/// The fields that the cues point at by kind, place or row: "the second box", "both fields".
fn described<'a>(work: &Work<'a>, slot: &Slot, able: &[&'a Control<'a>]) -> Vec<&'a Control<'a>> {
    let wanted = Wanted::bare(work, &slot.cues);
    if !wanted.kind.is_some_and(|kind| matches!(kind, Kind::Field | Kind::Line | Kind::Area | Kind::Slider))
        || slot.link == Link::Named
    {
        return Vec::new();
    }
    // "The second field" counts the ones that are filled already.
    let is_counted = slot.cues.iter().any(|&id| work.word(id).ordinal().is_some());
    let is_able = |control: &Control| able.iter().any(|field| field.el.index == control.el.index);
    let among = |control: &Control| is_able(control) || is_counted && control.is_field();
    match ground::pick(work, &wanted, &among) {
        Picked::One(found) if found.missing.is_empty() && is_able(found.control) => vec![found.control],
        Picked::Several(tied) => tied.iter().map(|found| found.control).collect(),
        _ => Vec::new(),
    }
}

/// Enters the first pair, and with it the plain fields that follow.
fn enter(work: &mut Work, pairs: Vec<Pair>) -> Option<Next> {
    let first = pairs.first()?;
    let name_of = |pair: &Pair| {
        if let (TextChoice::Known(name), Some(_)) = (&pair.slot.choice, &pair.slot.known) {
            Some(name.clone())
        } else {
            None
        }
    };
    let (field, slot) = (first.field, &first.slot);
    work.touch(field);
    if field.is_slider() && !field.el.can(Ability::Type) {
        return Some(slider::step(work, first, figure(&Text::new(&slot.text))?));
    }
    if calendar::is_date_field(field) && !field.el.can(Ability::Type) {
        return Some(calendar::step(work, first, Date::within(&Text::new(&slot.text))?));
    }
    let holds_it =
        !slot.text.is_empty() && field.el.value == slot.text && slot.link != Link::Prefix && work.may_look_around();
    if holds_it || !field.el.can(Ability::Type) {
        work.spend(&first.words);
        work.progress.used.extend(name_of(first));
        work.progress.here.tried.insert(field.el.index);
        work.progress.here.typed |= holds_it && field.is_field();
        return Some(match choose::option_named(field, &slot.text) {
            _ if holds_it => Next::Again,
            Some(option) => choose::select(work, field, option, true, first.confidence),
            None => work.act(
                Decision { text: Some(slot.choice.clone()), ..aimed(Operation::Upload, field) },
                first.confidence,
                Expect::Nothing,
            ),
        });
    }
    let is_plain =
        |pair: &&Pair| pair.field.is_field() && pair.field.el.role != Role::Combobox && !pair.field.el.states.popup;
    let batch: Vec<&Pair> = if is_plain(&first) { pairs.iter().take_while(is_plain).collect() } else { vec![first] };
    for pair in &batch {
        work.progress.fills.push(Planned {
            target: pair.field.el.index,
            words: pair.words.clone(),
            known: name_of(pair),
        });
    }
    let last = batch[batch.len() - 1];
    let phrase =
        work.clause().phrases().find(|phrase| last.slot.words.first().is_some_and(|id| phrase.words.contains(id)));
    let spare = work
        .open(phrase.map_or(&[][..], |phrase| &phrase.words))
        .into_iter()
        .filter(|id| !last.words.contains(id))
        .collect();
    work.progress.offer = Some(Offer {
        field: last.field.el.index,
        typed: fold(&last.slot.text),
        spare,
        required: last.slot.link == Link::Prefix,
    });
    (work.progress.here.acted, work.progress.here.typed) = (true, true);
    let fill = |pair: &&Pair| Fill {
        target: pair.field.el.index,
        text: written(pair),
        confidence: hundredths(pair.confidence),
    };
    let decision = Decision {
        text: Some(written(first)),
        also_fill: batch[1..].iter().map(fill).collect(),
        ..aimed(Operation::TypeText, field)
    };
    Some(work.act(decision, first.confidence, Expect::Nothing))
}

/// The text in the form that its field takes.
fn written(pair: &Pair) -> TextChoice {
    let (text, hints) = (Text::new(&pair.slot.text), &pair.field.el.hints);
    let reformed = match hints.input.as_str() {
        "date" => Date::within(&text).and_then(|date| date.written_as("yyyy-mm-dd")),
        "time" => clock_time(&text.words).map(|(time, _)| time),
        "number" | "range" if number(&pair.slot.text).is_none() => figure(&text).map(|figure| figure.to_string()),
        _ => Date::within(&text).filter(|date| !date.ambiguous).and_then(|date| date.written_as(&hints.placeholder)),
    };
    reformed.filter(|text| *text != pair.slot.text).map_or(pair.slot.choice.clone(), TextChoice::Literal)
}

/// "Write a short reply": the text is the text model's to write.
pub fn compose(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let object = clause.parts[0]
        .linked(&[Link::Object])
        .filter(|phrase| work.word(phrase.words[0]).has(Cue::Any) && !work.progress.here.acted)?;
    let fields: Vec<&Control> =
        vacant(work).into_iter().filter(|field| field.is_field() && !field.is_search()).collect();
    let words = work.open(&clause.words());
    if words.iter().any(|&id| work.word(id).quote.is_some()) {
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

pub fn clear(work: &mut Work) -> Option<Next> {
    let part = work.clause().parts.iter().find(|part| !work.open(&part.words()).is_empty())?;
    let wanted = Wanted::of(work, work.clause(), part);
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
