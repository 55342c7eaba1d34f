//! Choosing by meaning, where words did not settle it.

use crate::{
    language::{Shape, Text, overlap},
    view::Control,
    work::{Work, sure},
};

/// The least cosine at which a text may be what was meant, and its least lead over the next one.
const NEAR: f32 = 0.4;
const LEAD: f32 = 0.08;
/// Two names that share a word are close whatever else they say, so the rest has to be this close too.
const REST_NEAR: f32 = 0.5;
/// More texts than this would take seconds to embed.
const MOST_TEXTS: usize = 400;

/// The place in `texts` of the one that clearly means `query`, and the confidence in it.
pub fn closest(work: &mut Work, query: &str, texts: &[String]) -> Option<(usize, f32)> {
    if texts.is_empty() || texts.len() > MOST_TEXTS || query.is_empty() {
        return None;
    }
    let cosines = work.meaning.as_mut()?.similarities(query, texts).filter(|cosines| cosines.len() == texts.len())?;
    let best = (0..texts.len()).reduce(|best, at| if cosines[at] > cosines[best] { at } else { best })?;
    let next = (0..texts.len()).filter(|&at| texts[at] != texts[best]).map(|at| cosines[at]).fold(0.0, f32::max);
    let lead = cosines[best] - next;
    (cosines[best] >= NEAR && lead >= LEAD)
        .then_some((best, if cosines[best] >= 0.7 && lead >= 0.2 { sure::REMAINING } else { sure::PLAUSIBLE }))
}

/// The control that means what the words `ids` say.
pub fn control<'a>(work: &mut Work<'a>, ids: &[usize], among: &[&'a Control<'a>]) -> Option<(&'a Control<'a>, f32)> {
    work.meaning.as_ref()?;
    let goal = &work.goal.text;
    let among: Vec<&Control> = among
        .iter()
        .copied()
        .filter(|control| !wording(control).is_empty() && !control.el.label.contains("://"))
        .collect();
    let texts: Vec<String> = among.iter().map(|control| wording(control)).collect();
    let (best, confidence) = closest(work, goal.excerpt(ids), &texts)?;
    let has_namesake = (0..among.len())
        .any(|at| at != best && texts[at] == texts[best] && among[at].el.context.row != among[best].el.context.row);
    let name = Text::new(&texts[best]);
    let shared = overlap(goal, ids, &name);
    let placed = super::placed(work, ids, among[best]);
    let rest: Vec<usize> = work
        .open(ids)
        .into_iter()
        .filter(|id| !shared.covered.contains(id) && !placed.contains(id) && !work.word(*id).is_kind())
        .collect();
    // To a model one name or number is much like another.
    if has_namesake
        || rest
            .iter()
            .any(|&id| work.word(id).is_specific() || super::is_selector(work.word(id)) && among[best].has_row())
    {
        return None;
    }
    let spaced = |text: &Text, ids: &[usize]| {
        let words = ids.iter().map(|&id| &text.words[id]).filter(|word| word.weight() > 0.0 && word.verb().is_none());
        words
            .map(|word| if word.shape == Shape::Cjk { word.text.clone() } else { format!("{} ", word.text) })
            .collect::<String>()
    };
    let (ours, theirs) = (spaced(goal, &rest), spaced(&name, &shared.extra));
    if !shared.covered.is_empty() && !ours.is_empty() && !theirs.is_empty() && among[best].el.hints.title.is_empty() {
        let cosines = work.meaning.as_mut()?.similarities(ours.trim(), &[theirs.trim().to_owned()])?;
        cosines.first().filter(|&&cosine| cosine >= REST_NEAR)?;
    }
    Some((among[best], confidence))
}

fn wording(control: &Control) -> String {
    let (label, hints) = (&control.el.label, &control.el.hints);
    match (label.is_empty(), hints.title.is_empty()) {
        (true, true) => hints.placeholder.clone(),
        (false, true) => label.clone(),
        (true, false) => hints.title.clone(),
        (false, false) => format!("{label}: {}", hints.title),
    }
}
