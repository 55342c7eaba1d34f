//! Keys of the keyboard, and keypads on the screen.

use jev_cu_core::screen::Ability;

use crate::{
    ground,
    language::{Act, Kind, Shape, Text, Word, key_named, likeness},
    progress::Expect,
    view::Control,
    work::{Next, Work, sure},
};

const MODIFIERS: [&str; 4] = ["Control", "Shift", "Alt", "Meta"];

/// Carries out "press Enter" or "hit Ctrl+S".
pub fn press(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let part = clause.parts.iter().find(|part| {
        part.words().iter().any(|id| {
            !work.progress.spent.contains(id) && (work.word(*id).weight() > 0.0 || key_named(work.word(*id)).is_some())
        })
    })?;
    let ids = &part.phrases.first()?.words;
    let says_key = ids.iter().any(|&id| work.word(id).kind() == Some(Kind::Key));
    let (times, repeats) = super::press::repetitions(work, part).unwrap_or((1, Vec::new()));
    let told = ids.iter().map(|&id| (id, work.word(id))).filter(|(id, word)| {
        word.unit.start == *id
            && !word.is_mark()
            && !repeats.contains(id)
            && word.kind() != Some(Kind::Key)
            && (word.weight() > 0.0 || word.glued)
    });
    let letter = |word: &Word| (word.text.chars().count() == 1).then(|| word.text.clone());
    let keys: Vec<String> =
        told.map(|(_, word)| key_named(word).map(str::to_owned).or_else(|| letter(word))).collect::<Option<_>>()?;
    let (key, held) = keys.split_last()?;
    let is_chord = !held.is_empty() && held.iter().all(|key| MODIFIERS.contains(&key.as_str()));
    let is_on_screen = work
        .view
        .able(Ability::Click)
        .any(|control| !control.is_field() && ground::named(work, ids, control).0.precision > 0.99);
    let is_pressed =
        says_key || clause.verb.is_empty() || clause.verb.iter().any(|&id| work.word(id).means("keystroke"));
    let is_single = held.is_empty()
        && key.len() > 1
        && is_pressed
        && (!is_on_screen || says_key && key != "Delete" && key != "Backspace")
        && (says_key || !["Delete", "Home", "End"].contains(&key.as_str()));
    if !(is_chord || is_single) || MODIFIERS.contains(&key.as_str()) {
        return None;
    }
    // The key goes to whatever has the focus, so "in the search box" has to describe that.
    let place = work.open(&part.words()[ids.len()..]);
    let focused = work.view.screen.focus.and_then(|index| work.view.control(index));
    let named = focused.map_or(Vec::new(), |control| ground::named(work, &place, control).0.covered);
    if !place.iter().all(|id| named.contains(id) || work.word(*id).is_kind()) {
        return None;
    }
    work.progress.here.count += 1;
    if work.progress.here.count >= times {
        work.progress.here.count = 0;
        work.spend(&part.words());
    }
    let expect = match key.as_str() {
        "Enter" if work.progress.unsent.take().is_some() => Expect::Acceptance,
        "Enter" | "Escape" => Expect::Change,
        _ => Expect::Nothing,
    };
    Some(work.press(&keys.join("+"), sure::NAMED, expect))
}

/// Spells a number or a sum on the screen's own buttons.
pub fn keypad(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let part = clause.parts.iter().find(|part| !work.open(&part.words()).is_empty())?;
    let ids: Vec<usize> = part
        .words()
        .into_iter()
        .filter(|&id| {
            work.word(id).unit.start == id
                && (!work.word(id).is_kind()
                    && work.word(id).weight() > 0.0
                    && !work
                        .view
                        .frame()
                        .words
                        .iter()
                        .any(|word| word.text == work.word(id).text && word.shape == Shape::Letters)
                    || work.word(id).shape == Shape::Symbol)
        })
        .collect();
    let mut symbols: Vec<Word> = Vec::new();
    for word in ids.iter().map(|&id| work.word(id)) {
        match word.shape {
            Shape::Number => {
                symbols.extend(word.text.chars().filter(|c| *c != ',').flat_map(|c| Text::new(&c.to_string()).words))
            }
            _ if word.text == "x" => symbols.extend(Text::new("×").words),
            _ => symbols.push(word.clone()),
        }
    }
    if clause.act == Act::Calculate && !symbols.last()?.means("equals") {
        symbols.extend(Text::new("=").words);
    }
    let key = |symbol: &Word| {
        let fit = |control: &Control| {
            let lead = control.name.words.first().filter(|word| word.unit.len() == control.name.words.len());
            lead.map_or(0.0, |word| likeness(symbol, word))
                .max(if control.name.words.len() == 1 && control.el.hints.shown == symbol.text { 1.0 } else { 0.0 })
        };
        work.view
            .able(Ability::Click)
            .filter(|control| !control.is_field() && fit(control) > 0.0)
            .max_by(|a, b| fit(a).total_cmp(&fit(b)))
    };
    let has_digits = ["0", "5", "9"].iter().all(|digit| key(&Text::new(digit).words[0]).is_some());
    let keys: Vec<&Control> = symbols.iter().map(key).collect::<Option<_>>().filter(|_| has_digits)?;
    let next = keys.get(work.progress.here.count)?;
    work.progress.here.count += 1;
    if work.progress.here.count == keys.len() {
        work.progress.here.count = 0;
        work.spend(&[part.words(), clause.verb.clone()].concat());
    }
    Some(work.click(next, sure::CUSTOMARY, Expect::Change))
}
