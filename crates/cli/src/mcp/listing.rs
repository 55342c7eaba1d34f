//! Lists a screen for the caller, and remembers what the caller has been told.

use std::collections::{BTreeSet, HashMap, HashSet};

use jev_cu_core::{
    candidates::Candidates,
    limits,
    questions::describe_in_full,
    screen::{Ability, Context, Element, Identity, Screen},
    text::{fold, tidy},
};

use super::{
    calls::{Observe, Show},
    numbers::Numbers,
    report::Report,
    sought::Sought,
};

const ELEMENTS: usize = 60;
const OPTIONS: usize = 30;
const TEXT_CHARS: usize = 2_000;

/// A control as the caller last read it.
struct Told {
    identity: Identity,
    /// Its line, without the mark of the focus.
    line: String,
}

#[derive(Default)]
pub struct Listing {
    numbers: Numbers,
    /// By number.
    told: HashMap<u32, Told>,
    /// The numbers of the controls on the screen that was last listed, and its lines of text.
    present: BTreeSet<u32>,
    lines: HashSet<String>,
    place: Option<String>,
    title: String,
}

impl Listing {
    pub fn has_listed(&self) -> bool {
        self.place.is_some()
    }

    /// Keeps the numbers up to date with a screen that is not listed.
    pub fn follow(&mut self, screen: &Screen) {
        self.numbers.follow(screen);
    }

    /// What the caller takes a number to mean, and the driver's index for it if the control is still there.
    pub fn meaning(&self, number: u32) -> Option<(Identity, Option<u32>)> {
        Some((self.told.get(&number)?.identity.clone(), self.numbers.index(number)))
    }

    /// Adds the screen to the report, in the form that the call asked for.
    pub fn list(&mut self, mut report: Report, screen: &Screen, wanted: &Observe) -> Report {
        self.follow(screen);
        let find = wanted.find.as_deref().unwrap_or_default();
        let sought = Sought::new(find);
        let (listed, unlisted) = self.choose(screen, wanted, &sought);
        let is_same_place = self.place.as_ref() == Some(&screen.place);

        let text = match wanted.show {
            Show::All => screen.text.clone(),
            Show::Changes => lines_of(screen, &listed, |line| !self.lines.contains(line)),
            Show::Matches => lines_of(screen, &listed, |line| sought.is_in(line) && !repeats_a_row(line, &listed)),
        };
        report = report.with_text(screen, &text, wanted.max_text.unwrap_or(TEXT_CHARS));
        let entry = |(at, element): (usize, &&Element)| {
            let line = match wanted.show {
                Show::All => line(screen, element),
                _ => line(screen, &with_needed_context(screen, element, &listed[..at])),
            };
            format!("{} {line}", self.numbers.of(element))
        };
        report.elements = Some(listed.iter().enumerate().map(entry).collect());
        let present: BTreeSet<u32> = screen.elements.iter().map(|element| self.numbers.of(element)).collect();
        // What a modal dialog covers comes back when it closes, so it counts as neither gone now nor new then.
        let is_covered = screen.dialog.as_ref().is_some_and(|dialog| dialog.modal) && is_same_place;
        if wanted.show == Show::Changes && !is_covered {
            report.gone = ranges(self.present.difference(&present).copied().filter(|n| self.told.contains_key(n)));
        }
        if wanted.show != Show::All {
            report.place.take_if(|_| is_same_place);
            report.title.take_if(|title| *title == self.title);
            report.text.take_if(|text| text.is_empty());
        } else {
            report.text.get_or_insert_default();
        }
        let is_in_a_message = screen.messages.iter().any(|message| sought.is_in(&message.text));
        let found_nothing = !sought.is_empty() && listed.is_empty() && text.is_empty() && !is_in_a_message;
        if wanted.show == Show::Matches && found_nothing {
            report.notes.push("Nothing fits `find`. Try other words, or show: \"all\".".into());
        }
        if unlisted > 0 {
            report.notes.push(format!("{unlisted} more controls are not listed. `observe` with find brings them up."));
        }
        if wanted.show == Show::All || found_nothing || (wanted.show == Show::Changes && !is_same_place) {
            report.notes.extend(screen.scroll.down.then(|| "There is more below: scroll_down.".into()));
            report.notes.extend(screen.left_out.iter().cloned());
        }

        for element in listed {
            let told = Told { identity: element.identity(), line: line(&Screen::default(), element) };
            self.told.insert(self.numbers.of(element), told);
        }
        if !is_covered {
            self.present.clear();
            self.lines.clear();
        }
        self.present.extend(present);
        self.lines.extend(screen.text.lines().map(str::to_owned));
        (self.place, self.title) = (Some(screen.place.clone()), screen.title.clone());
        report
    }

    /// The controls to list, in order, and how many more there were to list.
    fn choose<'a>(&self, screen: &'a Screen, wanted: &Observe, sought: &Sought) -> (Vec<&'a Element>, usize) {
        let ranked = Candidates::select(screen, wanted.find.as_deref().unwrap_or_default(), usize::MAX).ranked;
        let ranks: HashMap<u32, usize> = ranked.iter().map(|candidate| candidate.element.index).zip(0..).collect();
        let is_new = |element: &Element| !self.present.contains(&self.numbers.of(element));
        // New controls are listed first, but not on a new page: nearly all are new there, so reading order is kept.
        let came_up = |element: &Element| self.place.as_ref() == Some(&screen.place) && is_new(element);
        let has_changed = |element: &Element| {
            self.told.get(&self.numbers.of(element)).is_some_and(|told| told.line != line(&Screen::default(), element))
        };
        let is_asked_for = |element: &Element| match wanted.show {
            Show::All => true,
            Show::Changes => is_new(element) || has_changed(element) || sought.fits(element),
            Show::Matches => sought.fits(element) || (!element.context.dialog.is_empty() && is_new(element)),
        };
        let is_control = |element: &Element| !element.abilities.is_empty() || ranks.contains_key(&element.index);
        let mut chosen: Vec<(usize, &Element)> =
            screen.elements.iter().enumerate().filter(|(_, e)| is_control(e) && is_asked_for(e)).collect();
        let total = chosen.len();
        // Ranking leaves out most of what is out of view.
        chosen.retain(|(_, e)| ranks.contains_key(&e.index) || sought.fits(e) || came_up(e) || has_changed(e));
        chosen.sort_by_cached_key(|(_, e)| (!sought.fits(e), !came_up(e), *ranks.get(&e.index).unwrap_or(&usize::MAX)));
        chosen.truncate(wanted.max_elements.unwrap_or(ELEMENTS).clamp(1, limits::OPTIONS));
        chosen.sort_by_key(|(position, element)| (!came_up(element), *position));
        let unlisted = total - chosen.len();
        (chosen.into_iter().map(|(_, element)| element).collect(), unlisted)
    }
}

/// Shortens a control's context. A row is given once, with the first control that is listed from it. A control that
/// shares its role and name with no other needs nothing else.
fn with_needed_context(screen: &Screen, element: &Element, listed_before: &[&Element]) -> Element {
    let namesakes = screen.elements.iter().filter(|other| other.role == element.role && other.label == element.label);
    let follows_its_row = listed_before.last().is_some_and(|before| share_a_row(before, element));
    let context = match (namesakes.count() > 1, follows_its_row) {
        (true, false) => element.context.clone(),
        (true, true) => Context { row: "same row".into(), ..Context::default() },
        (false, false) => Context { row: element.context.row.clone(), ..Context::default() },
        (false, true) => Context::default(),
    };
    Element { context, ..element.clone() }
}

/// A control's `row` is its row's text without the control's own. A box or an icon has no text, so its `row` is whole.
fn share_a_row(first: &Element, second: &Element) -> bool {
    fn sorted_words<'a>(label: &'a str, row: &'a str) -> Vec<&'a str> {
        let mut words: Vec<&str> = label.split_whitespace().chain(row.split_whitespace()).collect();
        words.sort_unstable();
        words
    }
    let whole = sorted_words(&second.label, &second.context.row);
    let is_same_text = ["", first.label.as_str()].iter().any(|label| sorted_words(label, &first.context.row) == whole);
    !second.context.row.is_empty() && first.label != second.label && is_same_text
}

/// The lines of the screen's text that pass `keep`, less those that only repeat a listed control's name or a message.
fn lines_of(screen: &Screen, listed: &[&Element], keep: impl Fn(&str) -> bool) -> String {
    let told = listed.iter().map(|element| &element.label).chain(screen.messages.iter().map(|message| &message.text));
    let told: HashSet<String> = told.map(|text| fold(text)).collect();
    screen.text.lines().filter(|line| keep(line) && !told.contains(&fold(line))).collect::<Vec<_>>().join("\n")
}

/// Whether a listed control's line already holds each cell of this line.
fn repeats_a_row(text: &str, listed: &[&Element]) -> bool {
    let holds_cells = |line: String| text.split('\t').all(|cell| line.contains(cell.trim()));
    listed.iter().map(|element| line(&Screen::default(), element)).any(holds_cells)
}

fn line(screen: &Screen, element: &Element) -> String {
    let mut line = describe_in_full(screen, element);
    let verb = |ability: &Ability| match ability {
        Ability::Click => None,
        Ability::Hover if element.can(Ability::Click) => None,
        Ability::RightClick => Some("right_click".into()),
        other => Some(format!("{other:?}").to_ascii_lowercase()),
    };
    let verbs: Vec<String> = element.abilities.iter().filter_map(verb).collect();
    if !verbs.is_empty() {
        line += &format!(" [{}]", verbs.join(", "));
    }
    if !element.options.is_empty() {
        let labels: Vec<String> = element.options.iter().take(OPTIONS).map(|option| tidy(&option.label)).collect();
        line +=
            &format!(" options: {}{}", labels.join(" | "), if element.options.len() > OPTIONS { " | …" } else { "" });
    }
    line
}

/// Rising numbers, written as `3-7, 9`.
fn ranges(numbers: impl Iterator<Item = u32>) -> String {
    let numbers: Vec<u32> = numbers.collect();
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}
