//! Opens the form that a clause is to fill in.

use jev_cu_core::{role::Role, screen::Ability};

use super::choose::{is_choice, option_named};
use crate::{
    goal::Part,
    ground::{self, Picked, Wanted},
    language::{Act, Relation, Shape, Word, overlap},
    progress::Expect,
    view::Control,
    work::{Next, Work, sure},
};

/// Opens the form for something new, when the clause gives texts and nothing on the screen can take one yet.
pub fn first(work: &mut Work) -> Option<Next> {
    let (clause, goal) = (work.clause(), &work.goal.text);
    let verb =
        *work.open(&clause.verb).first().filter(|&&id| clause.act == Act::Do && work.word(id).means("composes"))?;
    // "Reply" and "Share" act on whatever is open, which may not be what the clause names.
    ["add", "send", "invite"].iter().find(|sense| work.word(verb).means(sense))?;
    let is_text = |id: &usize| work.word(*id).quote.is_some() || work.word(*id).text == "@";
    let quoted: Vec<usize> = clause.words().into_iter().filter(|&id| work.word(id).quote.is_some()).collect();
    let has_text = clause.words().iter().any(is_text) || clause.phrases().any(|phrase| phrase.link == Relation::Named);
    let could_take_it = |control: &Control| {
        control.is_field() && !control.is_search()
            || is_choice(control) && overlap(goal, &quoted, &control.name).precision > 0.99
            || option_named(control, goal.excerpt(&quoted)).is_some()
    };
    // "Add a note to order 17" has to begin in that order's row, not with the page's own Add.
    let names_a_row =
        |id: &usize| work.word(*id).is_specific() && !is_in_address(work, *id) && work.view.tells_rows_apart(*id);
    let mut places = clause
        .phrases()
        .filter(|phrase| matches!(phrase.link, Relation::To | Relation::In | Relation::For | Relation::From));
    if !has_text
        || work.view.controls.iter().any(could_take_it)
        || places.any(|place| place.words.iter().any(names_a_row))
    {
        return None;
    }
    let object = clause.parts[0].linked(&[Relation::Object]).map_or(Vec::new(), |phrase| work.open(&phrase.words));
    // In Chinese, the noun for what is created ends the clause.
    let last = clause
        .words()
        .into_iter()
        .rev()
        .take_while(|&id| work.word(id).shape == Shape::Cjk && work.word(id).means("record"));
    let nouns: Vec<usize> = object.into_iter().chain(last).filter(|&id| !work.word(id).is_specific()).collect();
    let opens = |control: &&Control| {
        let (name, adds) = (&control.name, work.word(verb).means("add"));
        let found = overlap(goal, &[clause.verb.as_slice(), &nouns].concat(), name);
        let is_own_verb = found.covered.contains(&verb) && (!adds || found.precision > 0.99 && !nouns.is_empty());
        let writes = |word: &Word| ["add", "message", "email"].iter().any(|sense| word.means(sense));
        let starts_message = work.word(verb).means("send") && name.means("add") && name.words.iter().all(writes);
        matches!(control.el.role, Role::Button | Role::Link)
            && !control.has_row()
            && !control.el.states.submits
            && (is_own_verb && !work.word(verb).means("send") && name.weight(&name.ids()) <= 3.0 || starts_message)
    };
    let mut openers = work.view.able(Ability::Click).filter(opens);
    let opener = openers.next().filter(|_| openers.next().is_none())?;
    let named = overlap(goal, &nouns, &opener.name).covered;
    work.progress.excused.extend(nouns.iter().filter(|id| named.contains(id) || work.goal.word(**id).means("record")));
    work.spend(&clause.verb);
    Some(work.click(opener, sure::CUSTOMARY, Expect::Change))
}

fn is_in_address(work: &Work, id: usize) -> bool {
    let words = &work.goal.text.words;
    let after = words[id + 1..].iter().take_while(|word| word.glued);
    let start = words[..=id].iter().rposition(|word| !word.glued).unwrap_or(0);
    words[start..=id].iter().chain(after).any(|word| word.text == "@")
}

/// Presses the icon that reveals a hidden search box.
pub fn search(work: &mut Work) -> Option<Next> {
    let could_search = |field: &Control| {
        field.is_field() && !["email", "password"].contains(&&*field.el.hints.input) || field.el.can(Ability::Select)
    };
    let has_box = work.view.controls.iter().any(Control::is_search);
    let reveals = |button: &&Control| {
        button.name.only_means("search")
            && !button.el.states.submits
            && !button.is_field()
            && (button.el.states.expanded == Some(false) || !work.view.controls.iter().any(could_search))
            && !work.progress.here.tried.contains(&button.key())
    };
    let is_due =
        work.clause().act == Act::Search && !has_box && work.progress.unsent.is_none() && !work.progress.here.acted;
    let button = work.view.able(Ability::Click).find(reveals).filter(|_| is_due && work.may_look_around())?;
    work.progress.here.tried.insert(button.key());
    Some(work.click(button, sure::CUSTOMARY, Expect::Change))
}

/// Presses the only Edit button of a screen that shows its values without fields.
pub fn editor(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    if !matches!(clause.act, Act::Set | Act::Fill) || work.progress.unsent.is_some() {
        return None;
    }
    let edits = |control: &&Control| {
        let found = overlap(&work.goal.text, &clause.words(), &control.name);
        let words = &control.name.words;
        let is_said = |at: usize| !found.covered.is_empty() && !found.extra.contains(&at);
        let is_bare = (1..words.len()).all(|at| {
            ["profile", "account", "open", "settings"].iter().any(|whole| words[at].means(whole)) || is_said(at)
        });
        words.first().is_some_and(|word| word.means("edit"))
            && is_bare
            && (control.fresh || !control.has_row())
            && !control.means("commit")
            && !control.is_field()
            && !control.el.states.submits
            && control.el.role != Role::Menu
            && !work.progress.here.tried.contains(&control.key())
    };
    let mut editors = work.view.able(Ability::Click).filter(edits);
    let editor = editors.next().filter(|_| editors.next().is_none() && work.may_look_around())?;
    work.progress.here.tried.insert(editor.key());
    Some(work.click(editor, if editor.fresh { sure::REMAINING } else { sure::PLAUSIBLE }, Expect::Change))
}

/// For "add a contact named Ada", presses the verb's control, which leads to the form for the other words.
pub fn by_verb(work: &mut Work, part: &Part) -> Option<Next> {
    let clause = work.clause();
    let verb = work.open(&clause.verb);
    if clause.act != Act::Do || verb.is_empty() || !work.word(verb[0]).means("composes") {
        return None;
    }
    let is_value = |link: Relation| {
        matches!(link, Relation::With | Relation::Named | Relation::As | Relation::To)
            || link == Relation::For && work.word(verb[0]).means("add")
    };
    let later = part
        .phrases
        .iter()
        .skip_while(|phrase| !is_value(phrase.link))
        .take_while(|phrase| phrase.link != Relation::In)
        .flat_map(|phrase| phrase.words.clone());
    let adds = work.word(verb[0]).means("add") || work.word(verb[0]).means("reply");
    let texts: Vec<usize> = part.words().into_iter().filter(|&id| adds && work.word(id).quote.is_some()).collect();
    let has_text = !texts.is_empty() || part.linked(&[Relation::Named, Relation::With]).is_some();
    let is_opener = |control: &Control| {
        // A tooltip such as "Add this page to your watchlist" does not make "Watch" a way to add a page.
        let says_verb = control.name.words.iter().all(Word::is_mark)
            || !overlap(&work.goal.text, &verb, &control.name).covered.is_empty();
        says_verb && control.el.can(Ability::Click) && !control.is_field() && !control.el.states.submits
    };
    // "To Done" may say which of several openers is meant, and otherwise is a value for the form.
    let (wanted, found) = [texts.clone(), later.chain(texts).collect()].iter().find_map(|values| {
        let wanted = Wanted::of(work, clause, part).without(values);
        match ground::pick(work, &wanted, &is_opener) {
            // With no text to enter, the whole name has to match: "New contact" does not add anyone to favourites.
            Picked::One(found) if found.precision > 0.99 || has_text || !adds => Some((wanted, found)),
            _ => None,
        }
    })?;
    work.spend(&wanted.words);
    Some(work.click(found.control, found.confidence.min(sure::CUSTOMARY), Expect::Change))
}
