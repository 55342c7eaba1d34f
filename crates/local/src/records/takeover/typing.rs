//! The literal steps that would type a text where the clause does not put it.

use jev_cu_core::{
    decision::{Decision, TextChoice},
    role::Role,
};

use crate::{
    language::{Act, Relation, Text, Word},
    records::{
        address::page_of,
        intent::{Aim, Intent, Setting},
        name::{Name, has_word},
        scene::is_users_own,
    },
    view::Control,
    work::Work,
};

/// A longer label is no other word for the goal's field.
const LONGEST_SYNONYM: usize = 3;

pub fn is_stray(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    decision
        .target
        .and_then(|index| work.view.control(index))
        .is_some_and(|field| is_anothers_form(work, intents, field))
        || is_misplaced(work, intents, decision)
        || types_the_sentence(work, decision)
        || names_no_field(work, decision)
        || signs_in_unasked(work, decision)
        || types_a_name(work, intents, decision)
        || takes_no_text(work, intents, decision)
        || types_a_state(work, intents, decision)
}

/// "Make this plant a perennial" names no field, whichever label has the word "plant".
fn types_a_state(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let Some(field) = decision.target.and_then(|index| work.view.control(index)) else { return false };
    let mut ways = intents.iter().flat_map(|it| &it.settings).flat_map(|it| &it.ways);
    work.view.is_site()
        && intents.iter().any(|it| it.verb.means("makes") && it.aim == Aim::Set && !it.kind.is_empty())
        && !ways.any(|way| way.field.fit(&field.name).is_full())
}

pub fn text_of<'a>(work: &'a Work, text: &'a TextChoice) -> Option<&'a String> {
    match text {
        TextChoice::Literal(text) => Some(text),
        TextChoice::Known(name) => work.turn.known.iter().find(|it| it.name == *name).map(|it| &it.text),
    }
}

/// "My website" is no field of a project that the run came across, and "the site title" is no post's.
fn is_anothers_form(work: &Work, intents: &[Intent], field: &Control) -> bool {
    let screen = work.view.screen;
    let topic = || Text::new(&format!("{} {}", screen.title, Text::code(&screen.place).source));
    let is_unsaid = |word: &Word| word.means("site") && !has_word(&field.name, word) && !has_word(field.area(), word);
    let is_of_site = |it: &Intent| {
        let mut fields = it.settings.iter().flat_map(|it| &it.ways).map(|way| &way.field.words);
        it.aim == Aim::Set && it.records.is_empty() && fields.any(|words| words.len() > 1 && is_unsaid(&words[0]))
    };
    if work.view.is_site() && intents.iter().any(is_of_site) && !topic().means("settings") {
        return true;
    }
    let is_own_field = |it: &Intent| it.is_mine && it.aim == Aim::Set && it.records.is_empty() && it.kind.is_empty();
    let has_left = work.turn.history.first().is_some_and(|first| page_of(&first.place) != page_of(&screen.place));

    has_left
        && work.view.is_site()
        && !intents.is_empty()
        && intents.iter().all(is_own_field)
        && !is_users_own(&topic())
}

/// Whether it would type a record's name as a value, or a value into a box with no name or over the record's name.
fn is_misplaced(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let text = decision.text.as_ref().and_then(|text| text_of(work, text));
    let Some((field, text)) = decision.target.and_then(|index| work.view.control(index)).zip(text) else {
        return false;
    };
    // A new record's name goes into no field that holds another's.
    let takes_anothers = field.means("renames")
        || !field.el.value.is_empty() && work.turn.history.last().is_some_and(|it| it.looked_only);
    let mut fields = intents.iter().flat_map(|it| &it.settings).flat_map(|it| &it.ways).map(|way| &way.field);
    if work.view.is_site()
        && fields.any(|name| name.is_interrupted_in(&field.name) || name.is_displaced_in(&field.name))
    {
        return true;
    }
    if takes_anothers && !intents.is_empty() && intents.iter().all(|it| it.aim == Aim::Create) {
        return true;
    }
    let is_nameless = field.name.is_empty() && !field.fresh && !field.el.states.multiline && field.el.value.is_empty();
    let value = Text::new(&field.el.value);
    let holds_name = intents.iter().flat_map(|it| &it.records).any(|record| record.name.equals(&value));
    let is_wrong = |intent: &Intent| {
        let is_value = intent.settings.iter().flat_map(|it| &it.ways).any(|way| way.value.text == *text);
        let is_record = intent.records.iter().any(|record| record.name.text == *text);
        let is_field_word =
            intent.settings.iter().flat_map(|it| it.ways.first()).any(|way| way.field.text.contains(text));
        let has_no_field = |it: &Setting| !it.is_title && it.ways.iter().all(|way| way.field.is_empty());
        let says = |name: &Name| {
            let texts =
                [&field.name, field.row(), field.area()].into_iter().chain(field.aliases().iter().map(|it| &it.text));
            name.is_empty() || texts.into_iter().any(|text| name.fit(text).recall > 0.0)
        };
        let is_named = intent.settings.iter().any(|it| it.is_title || it.ways.iter().any(|way| says(&way.field)));
        let renames_unasked = holds_name && intent.settings.iter().all(has_no_field);
        intent.aim == Aim::Set
            && (!intent.records.is_empty() || !intent.kind.is_empty() && work.view.is_site())
            && if is_value {
                // Only the sentence model knows synonyms that the word lists lack.
                let may_be_synonym = work.meaning.is_some() && field.name.words.len() <= LONGEST_SYNONYM;
                let has_come_up = field.fresh && field.el.context.dialog.is_empty();
                is_nameless
                    || renames_unasked
                    || !(is_named
                        || may_be_synonym
                        || has_come_up
                        || !work.view.is_site() && field.name.words.len() <= LONGEST_SYNONYM)
            } else {
                (is_record || is_field_word) && !field.is_search()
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

/// The name of a record that is to be opened or acted on goes into a search box, or nowhere.
fn types_a_name(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let has_no_value =
        |it: &Intent| matches!(it.aim, Aim::Open | Aim::Invoke) && !it.records.is_empty() && it.object.is_empty();
    let field = decision.target.and_then(|index| work.view.control(index));
    work.view.is_site()
        && !intents.is_empty()
        && intents.iter().all(has_no_value)
        && field.is_some_and(|it| !it.is_search() && !it.fresh)
}

/// In "set this to book 3 of the series", only the value has a word of the field "Series".
fn names_no_field(work: &Work, decision: &Decision) -> bool {
    let subject = work.clause().parts[0].linked(&[Relation::Object]);
    let is_pronoun = subject.is_some_and(|it| it.words.iter().all(|&id| work.word(id).text == "this"));
    let is_prose = matches!(&decision.text, Some(TextChoice::Literal(text)) if text.contains(' '));
    work.clause().act == Act::Set && work.view.is_site() && is_pronoun && is_prose
}

/// A form that is posted and has no Search takes no query, and "check" and "turn on" give no field a text.
fn takes_no_text(work: &Work, intents: &[Intent], decision: &Decision) -> bool {
    let view = work.view;
    let Some(field) = decision.target.and_then(|index| view.control(index)).filter(|_| view.is_site()) else {
        return false;
    };
    let searches = !intents.is_empty() && intents.iter().all(|it| it.aim == Aim::Search);
    let has_search = || view.controls.iter().any(|it| it.el.form == field.el.form && it.means("narrows"));
    view.is_posted(field)
        && !field.is_search()
        && (searches && !has_search() || matches!(work.clause().act, Act::On | Act::Off))
}

/// A run may find itself signed out. What it was to search for or to create is no user's name.
fn signs_in_unasked(work: &Work, decision: &Decision) -> bool {
    let words = &work.goal.text.words;
    let is_asked = ["login", "username", "email", "password", "account", "register"]
        .iter()
        .any(|it| words.iter().any(|word| word.means(it)));
    let signs_in = |field: &Control| {
        let has =
            |is_it: fn(&Control) -> bool| work.view.controls.iter().any(|it| it.el.form == field.el.form && is_it(it));
        field.el.form.is_some()
            && has(|it| it.el.hints.input == "password")
            && has(|it| it.el.states.submits && it.means("login"))
    };
    let is_loose =
        matches!(work.clause().act, Act::Search | Act::Find | Act::Do | Act::Open) && !work.clause().verb.is_empty();
    is_loose && !is_asked && decision.target.and_then(|index| work.view.control(index)).is_some_and(signs_in)
}

/// Whether it would type words that the grammar has failed to divide, such as "orders that have no date".
fn types_the_sentence(work: &Work, decision: &Decision) -> bool {
    let Some(TextChoice::Literal(text)) = &decision.text else { return false };
    let span = work.clause().span.clone();
    let ends = |first: usize| (first + 1..=span.end).find(|&end| work.goal.written(first..end) == text);
    let name = span.clone().find_map(|first| Some(Name::of(work.goal, &[first, ends(first)? - 1])));
    !matches!(work.clause().act, Act::Type | Act::Enter) && name.is_some_and(|name| name.is_undivided(work.goal))
}
