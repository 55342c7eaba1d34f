//! Titles that read like grammar, such as "Map does not zoom". Once the screen shows one, it counts as quoted.

use jev_cu_core::{
    role::Role,
    run::quotations,
    screen::{Screen, Surface},
};

use crate::language::{Cue, Shape, Text, Word};

/// The goal with each of the titles in quotation marks.
pub fn quoted(goal: &str, titles: &[String]) -> String {
    titles.iter().fold(goal.to_owned(), |goal, title| match place_in(&goal, title) {
        Some(at) => format!("{}\"{title}\"{}", &goal[..at], &goal[at + title.len()..]),
        None => goal,
    })
}

/// The longest title of a link or a cell that the goal has word for word, and would otherwise divide.
pub fn shown(goal: &str, screen: &Screen) -> Option<String> {
    let links = screen.elements.iter().filter(|el| el.role == Role::Link).map(|el| bare(&el.label));
    let cells = screen.elements.iter().flat_map(|el| el.hints.cells.lines()).filter_map(|it| it.split('\t').nth(1));
    let is_said =
        |text: &&str| text.starts_with(char::is_uppercase) && text.contains(' ') && place_in(goal, text).is_some();
    let in_rows = screen
        .elements
        .iter()
        .filter(|el| el.role == Role::Link && !el.context.row.is_empty() && !el.states.navigation);
    let listed = in_rows.map(|el| bare(&el.label)).chain(cells.clone()).filter(is_said).filter(|it| has_known_word(it));
    let titles = links.chain(cells).filter(is_said).filter(|it| has_grammar(it)).chain(listed);
    let titles = titles.filter(|_| screen.surface == Surface::Page);
    titles.max_by_key(|title| title.len()).map(str::to_owned)
}

/// A label without the number before it and the remark after it: "#7: Fix the roof (open)".
fn bare(label: &str) -> &str {
    let is_numbered = label.split(' ').next().is_some_and(|first| first.contains(char::is_numeric));
    let rest =
        label.rsplit_once(": ").or(label.split_once(' ')).filter(|_| is_numbered).map_or(label, |(_, rest)| rest);
    rest.rsplit_once(" (").filter(|_| is_numbered).map_or(rest, |(title, _)| title)
}

/// Where the title stands as words of its own, outside quotations, and where no clause begins.
fn place_in(goal: &str, title: &str) -> Option<usize> {
    let at = goal.find(title).filter(|_| !title.contains(['"', '“', '”']))?;
    let (before, after) = (&goal[..at], &goal[at + title.len()..]);
    let begins_clause = |word: &Word| word.is_mark() || word.has(Cue::Then) || word.has(Cue::Filler);
    let overlaps = |quotation: &str| {
        let start = quotation.as_ptr().addr() - goal.as_ptr().addr();
        start < at + title.len() && at < start + quotation.len()
    };
    let is_quoted = quotations(goal).into_iter().any(overlaps);
    let is_whole = before.ends_with(' ') && !after.starts_with(char::is_alphanumeric);
    (is_whole && !is_quoted && !Text::new(before).words.last().is_none_or(begins_clause)).then_some(at)
}

fn has_grammar(title: &str) -> bool {
    let is_grammar = |word: &Word| {
        word.shape == Shape::Pause
            || word.shape == Shape::Letters
                && !word.proper
                && (word.weight() == 0.0 || word.ordinal().is_some() || word.is_kind())
    };
    let words = Text::new(title).words;
    words[0].verb().is_none() && words[1..].iter().any(is_grammar)
}

/// In a list's row, "Fix login" and "Garden book" are titles, though the grammar knows their words.
fn has_known_word(title: &str) -> bool {
    Text::new(title).words[1..].iter().any(|word| word.shape == Shape::Letters && !word.proper && !word.tags.is_empty())
}
