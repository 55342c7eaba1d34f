//! Where to look next when a page does not have the answer.

use super::{Question, Span};
use crate::{
    data::words::{self, split, stem},
    role::Role,
    screen::{Ability, Element, Screen},
    text::fold,
};

/// A control whose label is some of the question's words.
pub struct Way {
    pub label: String,
    pub link: String,
    pub span: Span,
}

fn leads_somewhere(element: &&Element) -> bool {
    matches!(element.role, Role::Link | Role::Tab | Role::Treeitem | Role::Menuitem)
        && element.can(Ability::Click)
        && !element.states.popup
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
            let fits = whole == said
                || is_counted
                || (!is_name
                    && (bare == stems
                        || words::synonyms(stems).any(|same| same == bare && question.is_plural(span.end - 1))));
            let href = &link.hints.href;
            let is_known = ways.iter().any(|way| way.link == *href && (way.label == link.label || !href.is_empty()));
            // A link to a place on this page brings nothing new.
            let is_anchor = href
                .split_once('#')
                .is_some_and(|(page, part)| page == screen.place && !part.is_empty() && !part.contains('/'));
            if fits && !is_known && !is_anchor && (is_name || !words::is("action", plain)) {
                ways.push(Way { label: link.label.clone(), link: link.hints.href.clone(), span: span.clone() });
            }
        }
    }
    ways.sort_by_key(|way| way.link.contains('?'));
    // What is asked about the site itself, or about the asker, is mostly among the settings.
    if question.has("own.site")
        && !question.has("count")
        && !left.is_empty()
        && left.iter().all(|&at| !question.is_name(at))
    {
        let own = labels.iter().filter(|(.., plain)| words::is("own.page", plain));
        ways.extend(own.map(|(link, ..)| Way { label: link.label.clone(), link: link.hints.href.clone(), span: 0..0 }));
    }
    ways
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
        field.can(Ability::Type)
            && !field.states.multiline
            && (is_marked || ["search", "検索", "搜索"].iter().any(|word| said.contains(word)))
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
