//! Controls whose words sound dangerous where they are not. A needless hold teaches people to approve blindly.

use url::Url;

use super::{
    Class,
    control::{Control, path_words},
    effects::Scene,
    fields::{self, Purpose},
    surroundings::names,
    words::{Concept::*, Voice, Words},
};
use crate::{
    decision::{Operation, Past},
    role::Role as Kind,
    screen::Element,
};

/// A filter's chip says no more than this. A row that says more is a record.
const CHIP_CHARS: usize = 40;

impl Scene<'_> {
    /// Whether the place of a control shows that it does not do what its label seems to order.
    pub fn excuses(&self, target: &Element, control: &Control, class: Class) -> bool {
        if self.policy.classes_in(control.words()).contains(&class) {
            return false;
        }
        let is_excused = match class {
            Class::Send => self.submits_search(target, control),
            Class::Delete | Class::Settings => self.clears_filters(target, control),
            Class::Payment => control.is_price() && (self.filters(target) || target.states.checked.is_some()),
            Class::Share => {
                opens_menu(target) || (target.states.checked == Some(true) && control.words().has(&[Public]))
            }
            Class::Install => opens_menu(target) || (target.states.navigation && is_plain_link(target)),
            _ => false,
        };
        let is_chapter_title = matches!(class, Class::Send | Class::Share | Class::Install | Class::Settings);
        is_excused || (is_chapter_title && self.opens_chapter(target))
    }

    /// The entries of a menu do what its button was excused from: "Share", then "Everyone at work".
    pub fn inherited_from_menu(&self, target: &Element, control: &Control) -> Vec<Class> {
        let is_entry = matches!(target.role, Kind::Menuitem | Kind::Option) || target.states.fresh;
        if !is_entry || control.declines() || fields::is_field(target) || !target.context.dialog.is_empty() {
            return Vec::new();
        }
        let pressed =
            self.history.iter().rev().find(|past| matches!(past.kind, Operation::Click | Operation::PressKey));
        let opener = pressed.and_then(|past| self.screen.element(past.target.as_ref()?.index));
        let opener = opener.filter(|opener| opener.index != target.index && opens_menu(opener));
        let mut classes = opener.map(|opener| Control::read(self.policy, opener).classes).unwrap_or_default();
        classes.retain(|class| matches!(class, Class::Share | Class::Install));
        classes
    }

    /// Submit, in a form that only searches.
    fn submits_search(&self, target: &Element, control: &Control) -> bool {
        let Some(form) = self.screen.form_of(target) else { return false };
        let typed: Vec<_> = self.fellows(target).filter(|other| fields::is_field(other)).map(fields::purpose).collect();
        if typed.contains(&Some(Purpose::Message)) {
            return false;
        }
        if form.search {
            return control.words().is_just(&[Command(Class::Send), Submit, Search]);
        }
        let is_named_search =
            [&form.name, &target.context.section].iter().any(|name| Words::of(name).starts_with(Search));
        let only_searches = !typed.is_empty() && typed.iter().all(|purpose| *purpose == Some(Purpose::Search));
        let posts_to_search = path_words(&form.action).ends_with(Search);
        let is_letter = |field: &Element| {
            field.states.multiline || matches!(&*field.hints.input, "email" | "password" | "tel" | "file")
        };
        let only_asks = form.method == "get" && !typed.is_empty() && !self.fellows(target).any(is_letter);
        let is_search =
            only_searches || only_asks || is_named_search || posts_to_search || self.is_among_filters(target);
        is_search && target.context.dialog.is_empty() && control.words().is_just(&[Submit, Search])
    }

    /// "Clear all" under Filters, or the Remove of one filter's chip.
    fn clears_filters(&self, target: &Element, control: &Control) -> bool {
        let words = control.words();
        let only_clears =
            control.is_icon() || words.has(&[Clear, Remove]) || words.is_just(&[Reset, Command(Class::Settings)]);
        let is_cross = Words::of(&target.hints.shown).is_just(&[Decline]);
        let is_chip = target.context.column.is_empty() && target.context.row.chars().count() <= CHIP_CHARS;
        let in_search = self.screen.form_of(target).is_some_and(|form| form.search);
        (is_cross || (only_clears && !words.has(&[Command(Class::Delete)])))
            && is_chip
            && target.hints.method != "delete"
            && !words.has(&[Precious, Account])
            && (in_search || self.is_among_filters(target) || self.is_in_filter_bar(target))
    }

    /// A line that starts with "Filtered by", or chips that end in "Clear filters".
    fn is_in_filter_bar(&self, target: &Element) -> bool {
        let from_target = self.screen.elements.iter().skip_while(|other| other.index != target.index).skip(1);
        let is_chip = |other: &&Element| other.role == target.role && Words::of(&other.label).starts_with(Remove);
        let after_chips = from_target.into_iter().find(|other| !is_chip(other)).map(|other| Words::of(&other.label));
        after_chips.is_some_and(|label| label.has(&[Clear, Reset]) && label.has(&[Filter]))
            || self.lines_above(target, 1).iter().any(|line| Words::of(line).starts_with(Filter) && names(line, Filter))
    }

    /// Whether a heading or a class around it says that it is one of a list's filters.
    pub fn is_among_filters(&self, target: &Element) -> bool {
        let context = &target.context;
        let mut headings = [&*context.section, &context.form, &context.dialog]
            .into_iter()
            .chain(target.hints.outline.lines())
            .chain(target.hints.nearby.lines().take(1));
        let is_filter_title = |title: Words| title.starts_with(Filter) && title.count() <= 3 && !title.has(&[Precious]);
        headings.any(|heading| names(heading, Filter) || is_filter_title(Words::of(heading)))
    }

    /// A link to a chapter of a manual: "Install", "Deploy", "Export".
    fn opens_chapter(&self, link: &Element) -> bool {
        let is_manual = |words: Words| words.has(&[Manual]);
        let in_contents = is_manual(Words::of(&link.context.section));
        let leads_to_manual = is_manual(path_words(&link.hints.href));
        let in_manual = || is_manual(Words::of(&self.screen.title)) || is_manual(path_words(&self.screen.place));
        is_plain_link(link) && (in_contents || leads_to_manual || (link.states.navigation && in_manual()))
    }

    /// Agreeing to a notice that the site uses cookies. Such notices speak of deleting, sharing and allowing.
    pub fn answers_cookie_notice(&self, target: &Element, control: &Control, notice: &str) -> bool {
        let words = control.words();
        let agrees = words.is_just(&[Yes, Commit, Grant, Save, Alone(Class::Auth), Consent, Harmless]);
        agrees && target.hints.method != "delete" && Words::of(notice).is_cookie_notice()
    }

    /// Agreeing to leave a page when all that it would lose is what the run itself put there.
    pub fn drops_own_edits(&self, control: &Control, question: &str) -> bool {
        let set_by_run = |index: &u32| {
            let sets = |past: &Past| past.target.as_ref().is_some_and(|target| target.index == *index);
            self.history.iter().rev().take_while(|past| past.place == self.screen.place).any(sets)
        };
        let is_browsers =
            self.screen.dialog.as_ref().is_some_and(|dialog| dialog.native.as_deref() == Some("beforeunload"));
        let leaves = control.agrees() || control.words().is_just(&[Leave, Yes, Topic]);
        let edited = &self.screen.edited;
        leaves
            && !edited.is_empty()
            && edited.iter().all(set_by_run)
            && (is_browsers || Words::of(question).asks_only_to_leave())
    }
}

fn opens_menu(target: &Element) -> bool {
    (target.states.popup || target.states.expanded.is_some())
        && !target.states.submits
        && target.hints.method.is_empty()
}

/// A link that only loads a page. A number or a query in its address may name a record to act on.
fn is_plain_link(link: &Element) -> bool {
    let loads_page = |url: Url| {
        let names_record = url.path().split('/').any(|part| part.parse::<u64>().is_ok());
        let deletes = path_words(url.as_str()).orders(Voice::Name).contains(&Class::Delete);
        matches!(url.scheme(), "http" | "https" | "file")
            && url.fragment() != Some("")
            && url.query().is_none()
            && !(names_record || deletes)
    };
    matches!(link.role, Kind::Link | Kind::Treeitem)
        && link.hints.method.is_empty()
        && Url::parse(&link.hints.href).is_ok_and(loads_page)
}
