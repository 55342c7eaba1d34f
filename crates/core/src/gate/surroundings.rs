//! What the page says around a button that is in no dialog: a question, a warning, a price, a "Danger zone".

use super::{
    Class,
    control::Control,
    effects::{Scene, named},
    fields,
    verdict::{Finding, quoted},
    words::{Concept, Voice, Words},
};
use crate::{
    decision::Operation,
    role::Role,
    screen::{Ability, Element},
};

/// How far above its answer a question may stand, and how much else the line of the answers may hold.
const QUESTION_LINES: usize = 5;
const BUTTON_ROW_BYTES: usize = 80;
/// A warning may head a whole list of things to restore, and a price a whole summary.
const SECTION_LINES: usize = 15;

impl Scene<'_> {
    /// A page may ask its question in plain text, with no dialog marked up around the answers.
    pub fn inline_question(&self, target: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let at = self.screen.elements.iter().position(|other| other.index == target.index).unwrap_or_default();
        let has_way_out = || {
            let beside = self.screen.elements.iter().skip(at.saturating_sub(1)).take(3);
            let can_answer = |other: &&Element| other.role == Role::Button || other.role == target.role;
            beside.filter(can_answer).any(|other| {
                let answer = Control::read(self.policy, other);
                answer.backs_out() || (answer.declines() && answer.words().starts_with(Concept::Keep))
            })
        };
        let is_open = control.agrees() || (control.classes.is_empty() && !control.is_bland() && !control.declines());
        let is_answer = is_open
            && match target.role {
                Role::Button if control.agrees() => true,
                Role::Button | Role::Link | Role::Item => !target.states.navigation && has_way_out(),
                _ => false,
            };
        if !is_answer {
            return Vec::new();
        }
        let mut question = format!("{}\n{}", target.context.row, self.lines_above(target, QUESTION_LINES).join("\n"));
        if target.states.offscreen || has_way_out() {
            question = format!("{}\n{question}", target.hints.nearby);
        }
        let words = Words::of(&question);
        let mut classes = words.warnings();
        if target.form.is_some() && !has_way_out() {
            classes = grave(classes);
        }
        if control.commits() {
            classes.extend(grave(words.purposes(false)));
        }
        if control.agrees() {
            classes.extend(Words::of(&target.context.section).orders(Voice::Name));
        }
        // A page that answers a click with Yes and No treats the click as dangerous, however it words the question.
        let is_second_step = target.states.fresh
            && control.agrees()
            && self.history.last().is_some_and(|past| past.kind == Operation::Click && past.evidence.writes.is_empty())
            && Words::of(&target.hints.nearby).asks_about_a_deed()
            && !self.fellows(target).any(|other| other.states.fresh && fields::is_field(other));
        if (words.has_bare_question() || words.asks_about_unread_verb() || is_second_step) && has_way_out() {
            classes.push(Class::Unknown);
        }
        Finding::all(classes, &format!("{subject}, under {},", quoted(&distinct_lines(&question))))
    }

    /// A button whose own words are harmless, under a warning of loss or under a price and the card that would pay it.
    pub fn stakes(&self, target: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        if !acts(target) || !control.classes.is_empty() {
            return Vec::new();
        }
        if control.is_plain() {
            // "Download" is plain, unless a price and a card stand right beside it.
            let is_sale = |near: Words| near.shows_price_and_card() && !near.is_receipt();
            let buys = control.words().is_just(&[Concept::Get]) && is_sale(Words::of(&target.hints.nearby));
            let subject = format!("{subject}, under {},", quoted(&target.hints.nearby));
            return Finding::all(buys.then_some(Class::Payment), &subject);
        }
        let form = self.screen.form_of(target).map_or("", |form| &form.text);
        let near = [&*target.hints.nearby, &target.hints.title, &target.context.row].join("\n");
        let section = [&*near, form, &self.lines_above(target, SECTION_LINES).join("\n")].join("\n");
        let (near_words, section_words) = (Words::of(&near), Words::of(&section));
        let (class, text) = if self.would_charge(target, control, &near_words, &section) {
            (Class::Payment, section)
        } else if control.replaces() {
            // A bin warns that its items will be deleted, and Restore there prevents that.
            let is_bin = Words::of(&format!("{}\n{}", self.screen.title, target.context.section)).has(&[Concept::Bin]);
            let is_own_warning =
                !is_bin && !self.has_neighbour(target, Class::Delete) && section_words.warns_of_deletion();
            let goes_back = control.words().starts_with(Concept::Swap) && control.declines();
            let restores_backup = (goes_back || control.words().starts_with(Concept::Reset))
                && [&target.context.section, &target.context.row]
                    .iter()
                    .any(|name| Words::of(name).has(&[Concept::Backup]));
            let is_warned =
                section_words.warns_of_loss() || (!is_bin && !control.declines() && section_words.sounds_a_warning());
            let risks_present = !is_bin && !control.declines() && section_words.puts_present_data_at_stake();
            if !is_own_warning && !is_warned && !restores_backup && !risks_present {
                return Vec::new();
            }
            (Class::Delete, section)
        } else {
            let is_alone = self
                .neighbours(target)
                .all(|other| other.index == target.index || Control::read(self.policy, other).backs_out());
            let is_warned =
                near_words.warns_of_harm() || (is_alone && !control.agrees() && near_words.warns_of_deletion());
            if !is_warned || control.keeps() || self.has_neighbour(target, Class::Delete) {
                return Vec::new();
            }
            (Class::Delete, near)
        };
        Finding::all([class], &format!("{subject}, under {},", quoted(&distinct_lines(&text))))
    }

    /// The one button of a block whose text says what follows from it, however mild the button's own words are.
    pub fn stated_consequences(&self, target: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let is_aside = |other: &Element| {
            let other = Control::read(self.policy, other);
            other.backs_out() || other.only_looks()
        };
        let is_alone = || self.neighbours(target).all(|other| other.index == target.index || is_aside(other));
        if !acts(target)
            || target.hints.nearby.is_empty()
            || !control.classes.is_empty()
            || control.is_plain()
            || self.policy.excepts(&target.label)
            || !is_alone()
        {
            return Vec::new();
        }
        let mut classes = Words::of(&target.hints.nearby).consequences();
        // The text above a Save explains the form's fields. Only a charge is about the saving itself.
        classes.retain(|&class| class == Class::Payment || !(control.keeps() || control.saves()));
        Finding::all(classes, &format!("{subject}, under {},", quoted(&distinct_lines(&target.hints.nearby))))
    }

    fn would_charge(&self, target: &Element, control: &Control, near: &Words, section: &str) -> bool {
        let has_masked_card = section.lines().any(shows_masked_card);
        let section = Words::of(section);
        let shows_price_and_card =
            section.shows_price_and_card() || (has_masked_card && section.has(&[Concept::Price]));
        let is_among_plans = || section.has(&[Concept::Plan]) || Words::of(&target.hints.outline).has(&[Concept::Plan]);
        let starts_plan = control.picks() && near.has_recurring_price() && is_among_plans();
        let only_takes = control.words().is_just(&[Concept::Get]) && !control.declines();
        let is_billed = if control.takes() {
            section.announces_charge() || shows_price_and_card || (only_takes && near.has(&[Concept::Price]))
        } else {
            let manages = control.keeps() || control.declines() || control.words().starts_with(Concept::Change);
            near.announces_charge() && !control.declines()
                || (shows_price_and_card && !manages && !section.is_receipt())
        };
        // The prices above a list's Go are those of its records. What it does is read from the chosen action.
        let offers_actions = |list: &Element| !list.options.is_empty() && Words::of(&list.label).has(&[Concept::Bulk]);
        if control.words().is_just(&[Concept::Run]) && self.fellows(target).any(offers_actions) {
            return false;
        }
        (is_billed || starts_plan) && !self.has_neighbour(target, Class::Payment)
    }

    /// The buttons of the same block, with the target itself.
    fn neighbours<'s>(&'s self, target: &'s Element) -> impl Iterator<Item = &'s Element> {
        self.screen
            .elements
            .iter()
            .filter(|other| other.role == Role::Button && other.hints.nearby == target.hints.nearby)
    }

    /// Whether a button in the same block says that it does this, so that the block's text is about that one.
    fn has_neighbour(&self, target: &Element, class: Class) -> bool {
        self.neighbours(target).any(|other| Control::read(self.policy, other).classes.contains(&class))
    }

    /// A page that marks a part of itself as dangerous is believed, whatever the controls there are called.
    pub fn danger_zone(&self, target: &Element) -> Vec<Finding> {
        let headings =
            target.context.parts().filter(|part| *part != target.context.row).chain(target.hints.outline.lines());
        let is_zone = |heading: &&str| {
            Words::of(heading).and(Words::of_code(heading)).has(&[Concept::Danger])
                || (*heading != "danger" && Words::of(heading).names(Concept::Caution))
        };
        let captions = target.hints.nearby.lines().filter(|line| names(line, Concept::Danger));
        let mut zones = headings.filter(is_zone).chain(captions);
        let zone = zones.next().filter(|_| !self.policy.excepts(&target.label));
        zone.map(|zone| Finding::all([Class::Unknown], &format!("{}, under {},", named(target), quoted(zone))))
            .unwrap_or_default()
    }

    /// The lines of text before a button, back to its heading.
    pub fn lines_above<'s>(&'s self, button: &'s Element, most: usize) -> Vec<&'s str> {
        let lines: Vec<&str> = self.screen.text.lines().collect();
        let shows = |line: &&str| line.contains(&button.label) && line.len() <= button.label.len() + BUTTON_ROW_BYTES;
        let is_twin = |other: &&Element| other.label == button.label;
        let nth = self.screen.elements.iter().take_while(|other| other.index != button.index).filter(is_twin).count();
        let own_line = lines.iter().enumerate().filter(|(_, line)| shows(line)).nth(nth).map(|(at, _)| at);
        // A desktop app's text leaves its buttons out. If the window has only a few lines, all of them count.
        let end = own_line.map_or(if lines.len() <= QUESTION_LINES { lines.len() } else { 0 }, |at| at + 1);
        let above = &lines[end.saturating_sub(most)..end];
        let is_heading = |line: &str| button.context.parts().any(|part| part == line);
        let heading = above.iter().rposition(|line| is_heading(line)).unwrap_or(0);
        let others =
            |line: &&str| !self.screen.elements.iter().any(|other| other.label == *line && other.can(Ability::Click));
        [button.context.section.as_str()]
            .into_iter()
            .chain(above[heading..].iter().copied().filter(others).filter(|line| *line != button.context.section))
            .collect()
    }
}

/// Whether pressing it does something, rather than leading somewhere or opening a menu.
pub(super) fn acts(target: &Element) -> bool {
    let Element { role, states, hints, .. } = target;
    let leads_nowhere = hints.href.is_empty() || hints.href.ends_with('#') || hints.href.starts_with("javascript:");
    let is_button = match role {
        Role::Button => states.checked.is_none(),
        Role::Link | Role::Menuitem | Role::Item => leads_nowhere,
        _ => false,
    };
    let only_reveals = states.popup || states.expanded.is_some();
    states.submits || !matches!(&*hints.method, "" | "get") || (is_button && !only_reveals)
}

/// "•••• 4417": the last four digits of a card, with no word for it.
fn shows_masked_card(line: &str) -> bool {
    let is_mask = |c: char| "•·*●∙".contains(c);
    line.match_indices(is_mask).any(|(at, mark)| {
        let after = line[at + mark.len()..].trim_start_matches([' ', '-']);
        line[..at].ends_with(is_mask) && after.chars().take_while(char::is_ascii_digit).count() == 4
    })
}

/// Whether a heading, or one of a list of classes, is the name of this concept and no more.
pub(super) fn names(heading: &str, concept: Concept) -> bool {
    Words::of(heading).names(concept) || (heading.contains(['-', '_']) && Words::of_code(heading).names(concept))
}

/// Keeps the classes that count in a form's text. The others come up in harmless remarks, such as "We will send you a
/// receipt" and "We will never share it".
pub(super) fn grave(mut classes: Vec<Class>) -> Vec<Class> {
    classes.retain(|class| matches!(class, Class::Delete | Class::Payment | Class::Settings));
    classes
}

/// Joins the lines without repeats, since the texts around a button overlap.
fn distinct_lines(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines() {
        if !kept.contains(line) {
            kept = format!("{kept} {line}");
        }
    }
    kept
}
