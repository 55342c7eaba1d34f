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
/// An address with fewer words at its end may name an operation, such as `delete-account`.
const TITLE_WORDS: usize = 3;
/// A list's own buttons stand within this many controls of it.
const LIST_REACH: usize = 2;

impl Scene<'_> {
    /// Whether the place of a control shows that it does not do what its label seems to order.
    pub fn excuses(&self, target: &Element, control: &Control, class: Class) -> bool {
        if self.policy.classes_in(control.words()).contains(&class) {
            return false;
        }
        let is_excused = match class {
            Class::Send => self.submits_search(target, control) || self.submits_edit(target, control),
            Class::Delete => {
                self.clears_filters(target, control)
                    || self.removes_chip(target, control)
                    || self.empties_basket(target, control)
                    || self.moves_between_lists(target, control)
            }
            Class::Settings => self.clears_filters(target, control),
            Class::Payment => control.is_price() && (self.filters(target) || target.states.checked.is_some()),
            Class::Share => {
                opens_menu(target) || (target.states.checked == Some(true) && control.words().has(&[Public]))
            }
            Class::Install => {
                opens_menu(target)
                    || self.updates_edit(target, control)
                    || (is_plain_link(target) && (target.states.navigation || self.is_in_link_list(target)))
            }
            _ => false,
        };
        let is_chapter_title = matches!(class, Class::Send | Class::Share | Class::Install | Class::Settings)
            || (class == Class::Payment && target.states.navigation && path_words(&target.hints.href).has(&[Manual]));
        is_excused
            || (is_chapter_title && self.opens_chapter(target))
            || opens_article(target)
            || (matches!(class, Class::Send | Class::Share) && self.screen.report.watched && opens_empty_form(target))
            || self.ticks_task(target, class)
            || self.is_record_title(target)
    }

    /// A Share button that only opens a menu is free, so its class passes to the menu's entries: "Everyone at work".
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
        // A form with neither a method nor an address is sent by a script.
        let is_get = form.method == "get" || (form.method.is_empty() && !form.action.is_empty());
        let only_asks = is_get && !typed.is_empty() && !self.fellows(target).any(is_letter);
        let is_lookup = |name: Words| name.has(&[Lookup]) || name.ends_with(Search);
        let looks_up = [Words::of(&form.name), Words::of(&target.context.section)].into_iter().any(is_lookup)
            && !typed.is_empty()
            && !self.fellows(target).any(is_letter);
        let is_search = only_searches
            || only_asks
            || is_named_search
            || posts_to_search
            || looks_up
            || (self.signs_of_search(target, &form.action) >= 2 && !self.fellows(target).any(is_letter))
            || self.is_among_filters(target);
        is_search && target.context.dialog.is_empty() && control.words().is_just(&[Submit, Search])
    }

    /// Counts what hints at a search: the form's address, its heading, a field's name, and a list that starts with "All".
    fn signs_of_search(&self, target: &Element, address: &str) -> usize {
        let hints = |words: Words| words.has(&[Search, Lookup, Results]);
        let is_query = |field: &Element| {
            fields::is_field(field) && (hints(Words::of_code(&field.hints.code)) || hints(Words::of(&field.label)))
        };
        let narrows =
            |list: &Element| list.options.first().is_some_and(|first| Words::of(&first.label).starts_with(Any));
        // A form that enters results says so in its address and its heading alike, so these two count as one.
        let is_named = hints(path_words(address)) || hints(Words::of(&target.context.section));
        let signs = [is_named, self.fellows(target).any(is_query), self.fellows(target).any(narrows)];
        signs.into_iter().filter(|&sign| sign).count()
    }

    /// Whether a link to a page stands among other plain links, as in a menu that is not marked up as one.
    fn is_in_link_list(&self, link: &Element) -> bool {
        let at = self.screen.elements.iter().position(|other| other.index == link.index).unwrap_or_default();
        let around = self.screen.elements.iter().skip(at.saturating_sub(LIST_REACH)).take(2 * LIST_REACH + 1);
        let is_peer = |other: &&Element| {
            is_plain_link(other) && other.label != link.label && other.context.section == link.context.section
        };
        let ending = link.hints.href.rsplit('/').next().and_then(|name| name.rsplit_once('.'));
        let is_file = ending.is_some_and(|(_, ending)| !ending.starts_with("htm"));
        let is_alone_in_row = link.context.row.is_empty() || link.context.row == link.label;
        !is_file && is_alone_in_row && around.filter(is_peer).count() > LIST_REACH
    }

    /// Whether the page counts its results, as in "128 results".
    fn shows_results(&self) -> bool {
        let is_count = |line: &&str| line.chars().count() <= CHIP_CHARS && line.contains(|c: char| c.is_ascii_digit());
        self.screen.text.lines().filter(is_count).any(|line| Words::of(line).ends_with(Results))
    }

    /// "Clear all" under Filters, or the Remove of one filter's chip.
    fn clears_filters(&self, target: &Element, control: &Control) -> bool {
        let words = control.words();
        let only_clears =
            control.is_icon() || words.has(&[Clear, Remove]) || words.is_just(&[Reset, Command(Class::Settings)]);
        let is_cross = Words::of(&target.hints.shown).is_just(&[Decline]);
        let is_brief = target.context.column.is_empty() && target.context.row.chars().count() <= CHIP_CHARS;
        let in_search = self.screen.form_of(target).is_some_and(|form| form.search);
        (is_cross || (only_clears && !words.has(&[Command(Class::Delete)])))
            && is_brief
            && target.hints.method != "delete"
            && !words.has(&[Precious, Account])
            && (in_search || self.is_among_filters(target) || self.is_in_filter_bar(target))
    }

    /// The cross of a chip, or the "Clear all" after a row of chips. A chip is a small removable token, such as a
    /// filter or a label. It may also stand for a record, so this holds only where the second look sees what is sent.
    fn removes_chip(&self, target: &Element, control: &Control) -> bool {
        let words = control.words();
        let around = Words::of(&target.context.parts().collect::<Vec<_>>().join("\n"));
        let is_grave =
            |words: &Words| words.has(&[Precious, Account, People, Credential, Card, Admin]) || words.names_access();
        if !self.screen.report.watched || !target.hints.method.is_empty() || is_grave(words) || is_grave(&around) {
            return false;
        }
        let before = self.screen.elements.iter().take_while(|other| other.index != target.index).last();
        let clears_chips = words.is_just(&[Clear, Remove]) && before.is_some_and(is_chip);
        // Above search results, a bare icon that removes a few words is a chip, whatever its markup.
        let is_brief = target.context.column.is_empty() && target.context.row.chars().count() <= CHIP_CHARS;
        let shows_no_text =
            !target.hints.shown.contains(char::is_alphabetic) && !self.screen.text.contains(&target.label);
        let narrows_results = words.starts_with(Remove)
            && target.role == Kind::Button
            && !target.states.submits
            && is_brief
            && shows_no_text
            && self.shows_results();
        clears_chips || narrows_results || is_chip(target) || (words.has(&[Remove]) && self.shortens_query(target))
    }

    /// A link to this same page with fewer conditions in its query.
    fn shortens_query(&self, link: &Element) -> bool {
        let (Ok(here), Ok(there)) = (Url::parse(&self.screen.place), Url::parse(&link.hints.href)) else {
            return false;
        };
        (here.origin(), here.path(), None) == (there.origin(), there.path(), there.fragment())
            && there.query_pairs().count() < here.query_pairs().count()
            && there.query_pairs().all(|pair| here.query_pairs().any(|own| own == pair))
    }

    /// The Remove between a form's two lists, "Available" and "Chosen". Nothing changes until the form is saved.
    fn moves_between_lists(&self, target: &Element, control: &Control) -> bool {
        let lists = self.fellows(target).filter(|other| other.states.multiple).count();
        let at = self.screen.elements.iter().position(|other| other.index == target.index).unwrap_or_default();
        let mut beside = self.screen.elements.iter().skip(at.saturating_sub(LIST_REACH)).take(2 * LIST_REACH + 1);
        self.screen.report.watched
            && control.words().starts_with(Remove)
            && !target.states.submits
            && lists >= 2
            && beside.any(|other| other.states.multiple && other.form == target.form)
    }

    /// The Remove of an item in a shopping basket.
    fn empties_basket(&self, target: &Element, control: &Control) -> bool {
        let words = control.words();
        words.starts_with(Remove)
            && !words.has(&[Precious, Account, Card, Wallet])
            && !Words::of(&target.context.row).has(&[Card, Wallet])
            && Words::of(&target.context.section).names(Basket)
    }

    /// A box in a list of things to do, such as "Pay the rent". Ticking it only records that.
    pub fn ticks_task(&self, target: &Element, class: Class) -> bool {
        target.role == Kind::Checkbox
            && self.screen.report.watched
            && matches!(class, Class::Payment | Class::Send)
            && !Words::of(&target.label).has(&[Price])
            && [&self.screen.title, &target.context.section].iter().any(|name| Words::of(name).has(&[Tasks]))
    }

    /// A line that starts with "Filtered by", or chips that end in "Clear filters".
    fn is_in_filter_bar(&self, target: &Element) -> bool {
        let from_target = self.screen.elements.iter().skip_while(|other| other.index != target.index).skip(1);
        let removes = |other: &&Element| other.role == target.role && Words::of(&other.label).starts_with(Remove);
        let after_chips = from_target.into_iter().find(|other| !removes(other)).map(|other| Words::of(&other.label));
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
        let agrees = words.is_just(&[Yes, Commit, Grant, Save, Submit, Alone(Class::Auth), Consent, Harmless, Setup]);
        (agrees || control.classes.is_empty())
            && target.hints.method != "delete"
            && Words::of(notice).is_cookie_notice()
    }

    /// Agreeing to leave a page when all that it would lose is what the run itself put there.
    pub fn drops_own_edits(&self, control: &Control, question: &str) -> bool {
        let set_by_run = |index: &u32| {
            let sets = |past: &Past| past.target.as_ref().is_some_and(|target| target.index == *index);
            self.history.iter().rev().take_while(|past| past.place == self.screen.place).any(sets)
        };
        let is_browsers =
            self.screen.dialog.as_ref().is_some_and(|dialog| dialog.native.as_deref() == Some("beforeunload"));
        let leaves = control.agrees() || control.words().is_just(&[Leave, Abandon, Edits, Yes, Topic]);
        let edited = &self.screen.edited;
        leaves
            && !edited.is_empty()
            && edited.iter().all(set_by_run)
            && (is_browsers || Words::of(question).asks_only_to_leave())
    }
}

/// A control that shows a cross, and that its own text or a class around it shows to be a chip.
fn is_chip(control: &Element) -> bool {
    let shown = if control.hints.shown.is_empty() { &control.label } else { &control.hints.shown };
    let text = shown.trim_end_matches(['×', '✕', '✖', '⨯', ' ']);
    let mut classes = control.hints.outline.lines().filter(|line| !line.contains(' '));
    let is_marked = classes.any(|class| Words::of_code(class).has(&[Chip]));
    let is_brief = control.context.column.is_empty() && control.context.row.chars().count() <= CHIP_CHARS;
    let shows_cross = text.len() < shown.len() && Words::of(text).orders(Voice::Button).is_empty();
    // The second look does not see a link that deletes.
    let is_get = path_words(&control.hints.href).mentions().contains(&Class::Delete);
    is_brief && !is_get && if text.is_empty() || control.states.icon { is_marked } else { shows_cross }
}

/// A link to a page of a manual or a help centre whose address spells out a title: `/help/reset-your-password`.
fn opens_article(link: &Element) -> bool {
    let Ok(url) = Url::parse(&link.hints.href) else { return false };
    let (folder, title) = url.path().trim_end_matches('/').rsplit_once('/').unwrap_or_default();
    link.role == Kind::Link
        && link.hints.method.is_empty()
        && link.label.trim().contains(' ')
        && url.query().is_none()
        && url.fragment() != Some("")
        && title.split('-').filter(|word| word.contains(char::is_alphabetic)).count() >= TITLE_WORDS
        && Words::of_code(folder).has(&[Manual])
}

/// A link to an address such as `/users/add`. The form there is judged when it is sent.
fn opens_empty_form(link: &Element) -> bool {
    let name = link.hints.href.trim_end_matches('/').trim_end_matches(".php").rsplit(['/', '-', '_']).next();
    is_plain_link(link) && matches!(name, Some("add" | "new" | "create"))
}

fn opens_menu(target: &Element) -> bool {
    let shows_caret = [&target.label, &target.hints.shown].iter().any(|text| text.ends_with(['▾', '▼', '⌄', '▿', '⏷']));
    (target.states.popup || target.states.expanded.is_some() || shows_caret)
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
