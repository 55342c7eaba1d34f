//! Where to look next when a page does not have the answer.

use std::cmp::Reverse;

use super::{Question, Span};
use crate::{
    address::is_address,
    data::{
        List, fields,
        words::{self, split, stem},
    },
    role::Role,
    screen::{Ability, Element, Screen},
    text::fold,
};

/// How many pages are tried on a guess.
const MOST_GUESSES: usize = 7;

/// A control that may lead to the answer.
pub struct Way {
    pub label: String,
    pub link: String,
    /// The question's words that following it accounts for.
    pub span: Span,
    /// Nothing in the question names it, so its page must have the answer by itself.
    pub is_guess: bool,
}

impl Way {
    fn new(link: &Element, span: Span) -> Self {
        Self { label: link.label.clone(), link: link.hints.href.clone(), span, is_guess: false }
    }

    /// The number in a label such as "3 Branches", if that is all that the question asks. `kinds` says what the page is
    /// of. A number after a label often counts only what is new, so there only a 0 in brackets is believed.
    pub fn stated_count(&self, question: &Question, settled: &[bool], kinds: &[String]) -> Option<String> {
        let is_covered = |at: &usize| {
            self.span.contains(at)
                || ["many", "number", "count"].contains(&question.words[*at].as_str())
                || (kinds.contains(&question.stems[*at]) && !question.is_name(*at))
        };
        let leading = split(&self.label).into_iter().next().filter(|first| first.parse::<u32>().is_ok());
        let count = leading.filter(|count| !question.words.contains(count));
        let is_asked = question.counts() && question.left(settled).iter().all(is_covered);
        count.or(self.label.ends_with("(0)").then(|| "0".into())).filter(|_| is_asked)
    }
}

fn leads_somewhere(element: &&Element) -> bool {
    (element.is_link() || matches!(element.role, Role::Tab | Role::Treeitem | Role::Menuitem))
        && element.can(Ability::Click)
        && (!element.states.popup || !(element.hints.href.is_empty() || element.hints.href.contains('#')))
}

/// Whether the label begins with a verb that changes a record, as "Pause checks" does.
fn is_action(label: &str) -> bool {
    split(&label.to_lowercase()).first().is_some_and(|verb| words::is_word("changes", verb))
}

/// Whether a link in that column may lead to its row's record. Among a row's actions, only View and Edit do.
pub fn may_open(link: &Element, column: &str) -> bool {
    let has_actions =
        column.is_empty() && link.table_row.is_some() || words::means("row.actions", &words::stems(column));
    let shows =
        split(&link.label).first().is_none_or(|first| words::is_word("opens", first) || words::is_word("edits", first));
    !is_action(&link.label) && (shows || !has_actions)
}

/// A label without the count that it may carry, as in "Closed (3)".
fn uncounted(label: &str) -> Vec<String> {
    split(label).into_iter().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect()
}

/// The links that the words left over name. Those for the kind of record come first, since they undo filters.
pub fn ways(question: &Question, left: &[usize], screen: &Screen) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    let labels: Vec<_> = screen
        .elements
        .iter()
        .filter(leads_somewhere)
        .map(|link| (link, split(&link.label), uncounted(&link.label)))
        .collect();
    for span in
        question.spans(&vec![false; question.len()]).into_iter().filter(|span| left.iter().any(|at| span.contains(at)))
    {
        // A link for "Fantasy" does not lead to what is not fantasy, or to more than fantasy.
        let is_name = span.clone().any(|at| question.is_name(at));
        if (question.has("not") || question.words.contains(&"or".into())) && !question.is_plural(span.end - 1) {
            continue;
        }
        let (said, stems) = (&question.words[span.clone()], &question.stems[span.clone()]);
        for (link, whole, plain) in &labels {
            let own: Vec<String> = plain.iter().map(|word| stem(word)).collect();
            let bare = own.strip_prefix(&["all".to_owned()]).unwrap_or(&own);
            let is_counted = link.label.ends_with(')') && plain == said;
            // "Account" is no list of users.
            let are_plural =
                question.is_plural(span.end - 1) && plain.iter().any(|word| words::singular(word) != *word);
            let fits = whole == said
                || is_counted
                || (!is_name && (bare == stems || words::synonyms(stems).any(|same| same == bare && are_plural)));
            let href = &link.hints.href;
            let is_known = ways.iter().any(|way| way.link == *href && (way.label == link.label || !href.is_empty()));
            // A link to a place on this page brings nothing new.
            let is_anchor = href
                .split_once('#')
                .is_some_and(|(page, part)| page == screen.place && !part.is_empty() && !part.contains('/'));
            if fits && !is_known && !is_anchor && (is_name || !words::is("action", plain)) {
                ways.push(Way::new(link, with_its_kind(question, &span, link, screen)));
            }
        }
    }
    ways.sort_by_key(|way| (Reverse(left.iter().filter(|at| way.span.contains(at)).count()), way.link.contains('?')));
    // What is asked about the site itself, or about the asker, is mostly among the settings.
    if question.has("own.site")
        && !question.counts()
        && !left.is_empty()
        && left.iter().all(|&at| !question.is_name(at))
    {
        let own = labels.iter().filter(|(.., plain)| words::is("own.page", plain));
        ways.extend(own.map(|(link, ..)| Way::new(link, 0..0)));
    }
    ways
}

/// In "the Poetry genre", a filter for Poetry accounts for "genre" too, if its heading or its address has that word.
fn with_its_kind(question: &Question, span: &Span, link: &Element, screen: &Screen) -> Span {
    let query = link.hints.href.split_once('?').filter(|(page, _)| screen.place.starts_with(page));
    let Some((_, query)) = query else { return span.clone() };
    let added = query.split('&').filter(|part| !screen.place.contains(part));
    let told: Vec<String> = added.chain([link.context.section.as_str()]).flat_map(words::stems).collect();
    let is_kind = |at: &usize| !question.is_name(*at) && told.contains(&question.stems[*at]);
    let before = (0..span.start).rfind(|&at| !question.filler[at]).filter(is_kind);
    let after = Some(span.end).filter(|&at| at < question.len() && !question.filler[at]).filter(is_kind);
    before.unwrap_or(span.start)..after.map_or(span.end, |at| at + 1)
}

/// A closed menu with an entry for a list that the words left over name.
pub fn menu_with_list(question: &Question, left: &[usize], screen: &Screen) -> Option<u32> {
    let stems: Vec<String> =
        left.iter().filter(|&&at| !question.is_name(at)).map(|&at| question.stems[at].clone()).collect();
    let is_named = |entry: &str| {
        let name = uncounted(entry);
        name.len() <= 2 && name.last().is_some_and(|last| words::singular(last) != *last && stems.contains(&stem(last)))
    };
    let menus = screen
        .elements
        .iter()
        .filter(|menu| menu.states.navigation && !is_address(&menu.hints.href) || menu.role == Role::Button);
    menus
        .filter(|menu| menu.context.row.is_empty())
        .find(|menu| menu.hints.entries.lines().any(is_named))
        .map(|menu| menu.index)
}

/// The links from a page about a list, such as a table's structure or a few recent rows, to its records.
pub fn to_records(screen: &Screen) -> Vec<Way> {
    let links = screen.elements.iter().filter(leads_somewhere).filter(|link| link.hints.href != screen.place);
    links.filter(|link| words::is("browses", &split(&link.label))).take(1).map(|link| Way::new(link, 0..0)).collect()
}

/// The site's other lists, which are known by a plural such as "Customers". Those that the question or one of the
/// `headings` names come first, and the rest only if `all` are wanted.
pub fn other_lists(question: &Question, screen: &Screen, start: &str, headings: &[Vec<String>], all: bool) -> Vec<Way> {
    let site = |place: &str| place.split('/').nth(2).map(str::to_owned);
    let mut ways: Vec<(bool, Way)> = Vec::new();
    for link in screen.elements.iter().filter(leads_somewhere) {
        let (name, href) = (uncounted(&link.label), &link.hints.href);
        let is_list = name.last().is_some_and(|last| words::singular(last) != *last && !words::is_word("upkeep", last))
            && name.len() <= 1 + usize::from(link.states.navigation)
            && !words::is_word("action", &name[0])
            && !is_action(&link.label);
        let stems: Vec<String> = name.iter().map(|word| stem(word)).collect();
        let is_named = words::holds(&question.stems, &stems) || headings.contains(&stems);
        let is_new =
            href != start && (href.is_empty() || is_address(href)) && ways.iter().all(|(_, way)| way.link != *href);
        let is_filter = href.split_once('?').is_some_and(|(page, _)| start.split('?').next() == Some(page));
        if is_list && is_new && (is_named || (all && !is_filter)) && site(href) == site(start) {
            ways.push((!is_named, Way { is_guess: true, ..Way::new(link, 0..0) }));
        }
    }
    ways.sort_by_key(|(is_unnamed, _)| *is_unnamed);
    ways.into_iter().map(|(_, way)| way).take(MOST_GUESSES).collect()
}

/// The first results of a search that show the words which were sought.
pub fn results(list: &List, sought: &[String]) -> Vec<Way> {
    let Some(column) = fields::link_column(&list.columns) else { return Vec::new() };
    let shows =
        |row: &usize| list.columns.iter().any(|column| words::holds(&words::stems(column.cell(*row).text), sought));
    let way = |row: usize| {
        let cell = list.columns[column].cell(row);
        (!cell.link.is_empty()).then(|| Way { label: cell.shown(), link: cell.link.into(), span: 0..0, is_guess: true })
    };
    (0..list.rows.len()).filter(shows).filter_map(way).take(2).collect()
}

/// The link to the closed records of a list that shows its open ones, unless the question says which it means.
pub fn closed_view<'a>(question: &Question, screen: &'a Screen) -> Option<&'a Element> {
    let view =
        |group| screen.elements.iter().filter(leads_somewhere).find(|link| words::is(group, &uncounted(&link.label)));
    let is_said = question.has("view.open") || question.has("view.closed");
    view("view.open").and(view("view.closed")).filter(|closed| !is_said && !split(&closed.label).contains(&"0".into()))
}

/// The field that searches. One inside the page's content is preferred to the site's own at the top.
pub fn search_field(screen: &Screen) -> Option<&Element> {
    let searches = |field: &&Element| {
        let said = fold(&format!("{} {} {}", field.label, field.hints.placeholder, field.hints.code));
        let is_marked = field.role == Role::Searchbox || screen.form_of(field).is_some_and(|form| form.search);
        // A long label is that of a setting about searching.
        let is_brief = split(&field.label).len() <= 8;
        field.can(Ability::Type)
            && !field.states.multiline
            && !["navigation", "menu"].iter().any(|word| fold(&field.label).contains(word))
            && (is_marked || is_brief && ["search", "検索", "搜索"].iter().any(|word| said.contains(word)))
    };
    let sends_here = |field: &&Element| {
        screen.form_of(field).is_some_and(|form| form.action.split('?').next() == screen.place.split('?').next())
    };
    screen.elements.iter().filter(searches).find(sends_here).or_else(|| screen.elements.iter().find(searches))
}

/// What a step added to the address. As long as later addresses keep it, the step is still in force.
pub fn marks_of(before: &str, after: &str) -> Vec<String> {
    let parts = |place: &str| place.split(['?', '&']).map(str::to_owned).collect::<Vec<_>>();
    let before = parts(before);
    parts(after).into_iter().filter(|part| !before.contains(part) && !part.ends_with('=')).collect()
}

pub fn keeps(place: &str, marks: &[String]) -> bool {
    let has = |mark: &String| {
        place.split(['?', '&']).any(|part| {
            part.strip_prefix(mark.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']) || mark.ends_with('/'))
        })
    };
    marks.iter().all(has)
}
