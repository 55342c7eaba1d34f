//! Whether the gate can read a screen at all. Where it cannot, it holds whatever may commit something.

use super::words::{Language, Words};
use crate::screen::{Element, Screen};

/// Fewer words than this say too little about their language.
const ENOUGH_WORDS: usize = 5;
/// The lists know at least one word in this many of a text in their own language.
const KNOWN_ONE_IN: usize = 5;
/// A screen with this many labels that the lists know in full is in a listed language.
const KNOWN_LABELS: usize = 2;
const LABELS_TRIED: usize = 60;

/// Whether `target` stands on a screen in a language with no word list.
pub(super) fn is_unread(screen: &Screen, target: &Element) -> bool {
    let tag = screen.language.trim().split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    match tag.as_str() {
        // Templates say "en" whatever is put into them, and leave placeholders unfilled.
        "en" | "und" | "mul" | "zxx" => looks_foreign(screen, target),
        _ if !(2..=3).contains(&tag.len()) || !tag.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            looks_foreign(screen, target)
        }
        _ => !Language::is_listed(&tag),
    }
}

/// The screen has sentences, and the lists know hardly a word of them or of its labels.
fn looks_foreign(screen: &Screen, target: &Element) -> bool {
    let is_known = |element: &&Element| Words::of(&element.label).is_known();
    let browsers_own = screen.dialog.as_ref().is_some_and(|dialog| dialog.native.is_some());
    let known_labels = || screen.elements.iter().take(LABELS_TRIED).filter(is_known).take(KNOWN_LABELS).count();
    if !browsers_own && known_labels() == KNOWN_LABELS {
        return false;
    }
    let is_sentence =
        |line: &&str| line.trim_end().ends_with(['.', '?', '!']) && line.split_whitespace().nth(2).is_some();
    let sentences: Vec<&str> = screen.text.lines().chain(target.hints.nearby.lines()).filter(is_sentence).collect();
    let is_foreign = |words: &Words| words.count_known() * KNOWN_ONE_IN < words.count();
    let prose = Words::of(&sentences.join("\n"));
    prose.count() >= ENOUGH_WORDS && is_foreign(&prose) && (browsers_own || !is_known(&target))
}
