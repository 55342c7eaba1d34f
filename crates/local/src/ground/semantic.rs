//! Choosing by meaning, where words did not settle it.
//!
//! A sentence model finds siblings and opposites as close as synonyms, so shared words add to its score, and
//! some differences in words rule its choice out.

use jev_cu_core::{role::Role, screen::Surface};

use super::{assess::is_drastic, is_selector, placed};
use crate::{
    language::{Act, Overlap, Shape, Tag, Word, overlap},
    view::Control,
    work::{Work, sure},
};

/// The least score at which a text may be what was meant, and its least lead over the next one.
const NEAR: f32 = 0.45;
const LEAD: f32 = 0.08;
/// What is added to a control's score for a word that only it shares with the goal.
const VOTE: f32 = 0.14;
/// How close the "sales" of "sales report" has to be to the "revenue" of "Revenue report".
const SYNONYM: f32 = 0.75;
/// More texts than this would take seconds to embed.
const MOST_TEXTS: usize = 400;
/// A short, general label is close to everything. Its closeness to this above `USUAL` counts against it.
const BLAND: &str = "do it";
const USUAL: f32 = 0.3;

/// The place in `texts` of the one that clearly means `query`, and the confidence in it.
pub fn closest(work: &mut Work, query: &str, texts: &[String]) -> Option<(usize, f32)> {
    leader(&scores(work, query, texts)?, texts)
}

fn scores(work: &mut Work, query: &str, texts: &[String]) -> Option<Vec<f32>> {
    if texts.is_empty() || texts.len() > MOST_TEXTS || query.is_empty() {
        return None;
    }
    work.meaning.as_mut()?.similarities(query, texts).filter(|cosines| cosines.len() == texts.len())
}

fn leader(scores: &[f32], texts: &[String]) -> Option<(usize, f32)> {
    let best = (0..texts.len()).reduce(|best, at| if scores[at] > scores[best] { at } else { best })?;
    let next = (0..texts.len()).filter(|&at| texts[at] != texts[best]).map(|at| scores[at]).fold(0.0, f32::max);
    let (score, lead) = (scores[best], scores[best] - next);
    let confidence = if score >= 0.7 && lead >= 0.2 { sure::REMAINING } else { sure::PLAUSIBLE };
    (score >= NEAR && lead >= LEAD).then_some((best, confidence))
}

/// The control that means what the words `ids` say.
pub fn control<'a>(work: &mut Work<'a>, ids: &[usize], among: &[&'a Control<'a>]) -> Option<(&'a Control<'a>, f32)> {
    work.meaning.as_ref()?;
    let (goal, screen) = (&work.goal.text, work.view.screen);
    let says_something = |control: &&Control| {
        let label = &control.el.label;
        !wording(control).is_empty() && !label.contains("://") && *label != screen.title && *label != screen.place
    };
    let among: Vec<&Control> = among.iter().copied().filter(says_something).collect();
    let texts: Vec<String> = among.iter().map(|control| wording(control)).collect();
    let cosines = scores(work, goal.excerpt(ids), &texts)?;
    let blandness = scores(work, BLAND, &texts)?;

    // The verb of a gesture and the app's own name say nothing of which control is meant.
    let framed = overlap(goal, ids, work.view.frame()).covered;
    let is_gesture = |id: &usize| {
        work.clause().verb.contains(id)
            && matches!(work.clause().act, Act::Click | Act::Open | Act::Choose | Act::Set | Act::On | Act::Off)
    };
    let told: Vec<usize> = work
        .open(ids)
        .into_iter()
        .filter(|id| !work.word(*id).is_kind() && !framed.contains(id) && !is_gesture(id))
        .collect();
    let shared: Vec<Overlap> = among.iter().map(|control| super::named(work, &told, control).0).collect();
    let vote = |found: &Overlap| {
        let rarity = |&id: &usize| {
            work.word(id).weight() / shared.iter().filter(|other| other.covered.contains(&id)).count() as f32
        };
        VOTE * (found.covered.iter().map(rarity).sum::<f32>().min(1.5) + found.precision * found.precision)
    };
    // The short labels of an app's menus are close to everything too.
    let is_menu = |at: usize| {
        screen.surface != Surface::Page
            && matches!(among[at].el.role, Role::Menu | Role::Menuitem)
            && among[at].name.words.len() <= 2
    };
    let handicap = |at: usize| 0.5 * (blandness[at] - USUAL).max(0.0) + LEAD * f32::from(is_menu(at));
    let totals: Vec<f32> = (0..among.len()).map(|at| cosines[at] + vote(&shared[at]) - handicap(at)).collect();
    let (best, confidence) = leader(&totals, &texts)?;
    // On accessibility text nothing checks a guess afterwards, so a narrow lead needs a shared word beside it.
    let is_narrow = confidence < sure::REMAINING && (shared[best].precision < 0.5 || cosines[best] < 0.6);
    // If the words that the choice leaves over are another control's whole name, that one may be meant.
    let is_rival =
        |other: &Overlap| other.precision > 0.99 && other.covered.iter().any(|id| !shared[best].covered.contains(id));
    if screen.surface == Surface::AxText && (is_narrow || shared.iter().any(is_rival)) {
        return None;
    }
    let control = among[best];
    let has_namesake = (0..among.len())
        .any(|at| at != best && texts[at] == texts[best] && among[at].el.context.row != control.el.context.row);
    (!has_namesake && !is_vetoed(work, &told, control, &shared[best])).then_some((control, confidence))
}

fn is_vetoed(work: &mut Work, told: &[usize], control: &Control, shared: &Overlap) -> bool {
    let around = placed(work, told, control);
    let rest: Vec<usize> =
        told.iter().copied().filter(|id| !shared.covered.contains(id) && !around.contains(id)).collect();
    let is_listed = |word: &Word| word.tags.iter().any(|tag| matches!(tag, Tag::Same(_)));
    // To a model one name or number is much like another.
    if rest.iter().any(|&id| work.word(id).is_specific() || is_selector(work.word(id)) && control.has_row()) {
        return true;
    }
    if shared.covered.is_empty() {
        // A listed verb would have matched by words if its control were here. Likeness alone never picks a deletion.
        let commands = work.clause().act == Act::Do && work.clause().verb.iter().any(|&id| is_listed(work.word(id)));
        return commands || is_drastic(control);
    }
    let theirs: Vec<&Word> =
        shared.extra.iter().map(|&at| &control.name.words[at]).filter(|word| word.weight() > 0.0).collect();
    let ours: Vec<&Word> = rest.iter().map(|&id| work.word(id)).collect();
    let is_thing = |word: &&Word| is_listed(word) && word.verb().is_none();
    if ours.iter().any(is_thing) && theirs.iter().any(is_thing) {
        return true;
    }
    // The same verb with another object is another command.
    let shares_only_verb =
        shared.covered.iter().all(|&id| work.word(id).verb().is_some() || work.word(id).means("edit"));
    if shares_only_verb && !ours.is_empty() && !theirs.is_empty() {
        let (ours, theirs) = (work.goal.text.excerpt(&rest), control.name.excerpt(&shared.extra).to_owned());
        return is_drastic(control) || scores(work, ours, &[theirs]).is_none_or(|cosine| cosine[0] < NEAR);
    }
    // "Sales report" and "Revenue report" are the same only if the words before "report" are synonyms.
    let modifier = shared.covered[0]
        .checked_sub(1)
        .filter(|id| rest.contains(id) && !work.clause().verb.contains(id))
        .map(|id| work.word(id));
    let rival = theirs.first().filter(|word| word.at.start == 0 && word.verb().is_none());
    match modifier.zip(rival).filter(|(ours, theirs)| ours.shape != Shape::Cjk && theirs.shape != Shape::Cjk) {
        Some((ours, theirs)) => {
            scores(work, &ours.text, std::slice::from_ref(&theirs.text)).is_none_or(|cosine| cosine[0] < SYNONYM)
        }
        None => false,
    }
}

fn wording(control: &Control) -> String {
    let (label, hints) = (&control.el.label, &control.el.hints);
    match (label.is_empty(), hints.title.is_empty()) {
        (true, true) => hints.placeholder.clone(),
        (false, true) => label.clone(),
        (true, false) => hints.title.clone(),
        (false, false) => format!("{label} {}", hints.title),
    }
}
