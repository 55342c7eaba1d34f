//! Works a field's new value out from its old one, and types the whole of it anew.

use jev_cu_core::text::fold;

use super::fields::{self, Wish};
use super::labels;
use crate::{
    records::{
        intent::Change,
        name::{Name, is_plural},
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let old = &field.el.value;
    // What was cut short or holds a secret's placeholder cannot be typed back, and a framed editor has formatting.
    let is_whole = !old.ends_with('…') && !old.contains("[secret:") && field.el.frame.is_none();
    (field.el.states.multiline && scene.view.is_posted(field) && is_whole && !old.is_empty()).then_some(())?;
    let naming = labels::naming(scene, wish.field, field);
    let new = match wish.setting.change {
        Change::Append if naming.is_some() || wish.field.is_empty() => {
            format!("{}\n{}", old.trim_end(), wish.value.text)
        }
        Change::Put if naming.is_none() => replaced(old, wish.field, wish.value)?,
        _ => return None,
    };
    let proposal = wish.settle(scene.change("rewrite", fields::typing(scene, field, new)), field);
    Some(labels::named(proposal, wish.field, field, naming))
}

/// Whether the wish adds to or takes from a field whose own text is its entries, which typing would replace.
pub fn holds_a_list(wish: Wish, field: &Control) -> bool {
    let is_text = field.is_field() && !field.el.states.chips && !field.el.states.multiline;
    matches!(wish.setting.change, Change::Add | Change::Remove) && is_text && !field.el.value.trim().is_empty()
}

/// Adds a word to a field such as "Tags", or takes one out.
pub fn listed(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let is_plural_field = field.name.words.iter().any(is_plural) && !scene.is_search(field) && !wish.value.is_empty();
    let naming = labels::naming(scene, wish.field, field).filter(|_| is_plural_field)?;
    let (old, entry) = (field.el.value.as_str(), wish.value.text.as_str());
    let hints = format!("{} {} {}", field.el.label, field.el.hints.placeholder, field.el.hints.title).to_lowercase();
    let has_commas = old.contains(',') || hints.contains("comma") || !old.contains(' ') && !hints.contains("space");
    let mut entries: Vec<&str> =
        old.split(if has_commas { ',' } else { ' ' }).map(str::trim).filter(|it| !it.is_empty()).collect();
    let at = entries.iter().position(|it| fold(it) == fold(entry));
    match (at, wish.is_removal()) {
        (Some(at), true) => _ = entries.remove(at),
        (None, false) if has_commas || !entry.contains(' ') => entries.push(entry),
        (Some(_), false) => return Some(labels::named(wish.held(scene, "type"), wish.field, field, Some(naming))),
        _ => return None,
    }
    let typing = fields::typing(scene, field, entries.join(if has_commas { ", " } else { " " }));
    Some(labels::named(wish.settle(scene.change("type", typing), field), wish.field, field, Some(naming)))
}

/// "Increase the stock by 5"
pub fn shift(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let naming = labels::naming(scene, wish.field, field).filter(|_| field.is_field() && !scene.is_search(field))?;
    // "By 5%" and "by 2 days" are no plain sums.
    let amount = wish.value.without(|word| word.means("currency"));
    let [amount] = amount.words.as_slice() else { return None };
    let (old, amount) = (field.el.value.as_str(), amount.text.as_str());
    let sign = if wish.setting.change == Change::Raise { 1.0 } else { -1.0 };
    let new =
        old.parse::<f64>().ok()? + sign * amount.parse::<f64>().ok().filter(|_| !wish.value.text.contains('%'))?;
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let new = format!("{new:.*}", decimals(old).max(decimals(amount)));
    let proposal = wish.settle(scene.change("type", fields::typing(scene, field, new)), field);
    Some(labels::named(proposal, wish.field, field, Some(naming)))
}

/// "Change 7am to 8am", if the text has 7am just once and as words of its own.
fn replaced(text: &str, old: &Name, new: &Name) -> Option<String> {
    (old.is_quoted() || old.text.contains(char::is_numeric)).then_some(())?;
    let is_whole = |(at, found): &(usize, &str)| {
        !text[..*at].ends_with(char::is_alphanumeric) && !text[at + found.len()..].starts_with(char::is_alphanumeric)
    };
    let mut places = text.match_indices(&old.text).filter(is_whole);
    let (at, found) = places.next().filter(|_| places.next().is_none())?;
    Some(format!("{}{}{}", &text[..at], new.text, &text[at + found.len()..]))
}
