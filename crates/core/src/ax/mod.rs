//! Accessibility text, as Codex prints it for macOS, Windows and Linux apps and for browser tabs.

mod diff;
mod element;
mod line;
mod parse;
mod roles;
mod screen;

use std::borrow::Cow;

use line::{Attribute, Parts};
use parse::{Entry, Form, Printed};
use roles::Kind;

use crate::screen::MASK;
use crate::text::{clip, tidy};
use crate::{Error, limits};

const CONTEXT_CHARS: usize = 1_500;
const CONTEXT_LINE_CHARS: usize = 200;

/// One element, as it was printed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Node {
    pub index: u32,
    /// As written, in the system's language. Empty for menu titles and options.
    pub role: String,
    /// Everything after the role except the secondary actions.
    pub label: String,
    /// The width of its indentation: 4 for a tab.
    pub depth: u32,
    /// Its text from the index on, with the lines that continue it.
    pub raw: String,
    parts: Parts,
    /// A position in the tree's nodes.
    parent: Option<usize>,
    contested: bool,
}

impl Node {
    fn read(entry: &Entry, parent: Option<usize>, in_menu: bool, spaced: bool) -> Self {
        let Entry { index, depth, raw, contested } = *entry;
        let start = raw.len() - parse::split_index(raw).map_or(0, |(_, rest)| rest.len());
        let (mut raw, mut parts) = (raw.to_owned(), Parts::read(raw, start, in_menu, spaced));
        // A host should hide what a secure field holds. In case one does not, it goes no further than here.
        if let Some(value) = parts.range(Attribute::Value).filter(|v| parts.kind == Kind::Secure && v.len() > 1) {
            raw.replace_range(value, &format!(" {MASK}"));
            parts = Parts::read(&raw, start, in_menu, spaced);
        }
        let (role, label) = (raw[parts.role.clone()].to_owned(), parts.label(&raw));
        Self { index, role, label, depth, raw, parts, parent, contested }
    }

    fn entry(&self) -> Entry<'_> {
        Entry { index: self.index, depth: self.depth, raw: &self.raw, contested: self.contested }
    }

    fn kind(&self) -> Kind {
        self.parts.kind
    }

    fn name(&self) -> &str {
        self.raw[self.parts.name.clone()].trim_ascii()
    }

    /// Empty when the attribute is missing.
    fn get(&self, attribute: Attribute) -> &str {
        self.parts.range(attribute).map_or("", |range| self.raw[range].trim_ascii())
    }
}

/// The current state of one window or tab.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree {
    /// In printed order.
    pub nodes: Vec<Node>,
    header: Vec<String>,
    trailers: String,
}

impl Tree {
    /// Reads a whole tree. Of a diff it reads the added and changed elements.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(Self::from_printed(&parse::read(&normalize(text)?)?))
    }

    /// A tree of `(role, label, depth)`, such as a caller kept from an earlier parse. They are numbered from 0.
    pub fn of<'a>(elements: impl IntoIterator<Item = (&'a str, &'a str, u32)>) -> Result<Self, Error> {
        let line = |((role, label, depth), index)| (index, depth, format!("{index} {role} {label}"));
        let lines: Vec<(u32, u32, String)> = elements.into_iter().zip(0..).map(line).collect();
        if lines.len() > limits::AX_ELEMENTS {
            return Err(too_many_elements());
        }
        let entries = lines.iter().map(|&(index, depth, ref raw)| Entry { index, depth, raw, contested: false });
        Ok(Self::from_printed(&Printed { entries: entries.collect(), ..Printed::default() }))
    }

    /// Takes the host's next output: a whole tree, a diff, or word that nothing changed.
    /// After an error the tree is as it was.
    pub fn update(&mut self, text: &str) -> Result<(), Error> {
        let text = normalize(text)?;
        let mut printed = parse::read(&text)?;
        if printed.form == Form::Full {
            *self = Self::from_printed(&printed);
            return Ok(());
        }
        if self.nodes.is_empty() {
            return Err(Error::new(
                "The accessibility text is a diff, and there is no earlier tree to apply it to. \
                 Read the whole tree first, with disableDiffing: true.",
            ));
        }
        let retitled = printed.window.and_then(|title| {
            let app = self.header.iter().find_map(|line| screen::window_header(line))?.1;
            Some(format!("Window: \"{title}\", App: {app}."))
        });
        if printed.header.is_empty() {
            printed.header = retitled.as_deref().map_or(self.header.iter().map(String::as_str).collect(), |h| vec![h]);
        }
        if printed.form == Form::Unchanged && printed.trailers.is_empty() {
            printed.trailers = &self.trailers;
        }
        printed.entries = diff::apply(&self.nodes, &printed.removed, printed.entries);
        if printed.entries.len() > limits::AX_ELEMENTS {
            return Err(too_many_elements());
        }
        *self = Self::from_printed(&printed);
        Ok(())
    }

    fn from_printed(printed: &Printed) -> Self {
        let spaced = is_spaced(printed);
        let mut nodes: Vec<Node> = Vec::with_capacity(printed.entries.len());
        for entry in &printed.entries {
            let mut parent = nodes.len().checked_sub(1);
            while let Some(node) = parent.map(|at| &nodes[at]).filter(|node| node.depth >= entry.depth) {
                parent = node.parent;
            }
            let in_menu = parent.is_some_and(|at| nodes[at].kind().is_menu());
            nodes.push(Node::read(entry, parent, in_menu, spaced));
        }
        let trailers = printed.trailers.trim_ascii_end().trim_end_matches("</app_state>").trim_ascii_end().to_owned();
        let mut tree = Self { nodes, header: printed.header.iter().map(|&line| line.to_owned()).collect(), trailers };
        if let Some(field) = tree.focused().filter(|node| node.kind() == Kind::Secure) {
            tree.trailers = format!("{}{}", parse::FOCUS, field.raw);
        }
        tree
    }

    /// The whole tree as the host would print it, with every diff applied.
    pub fn text(&self) -> String {
        let tabs = self.nodes.iter().all(|node| node.depth % 4 == 0);
        let mut text: String = self.header.iter().flat_map(|line| [line, "\n"]).collect();
        for node in &self.nodes {
            let (unit, count) = if tabs { ('\t', node.depth / 4) } else { (' ', node.depth) };
            text.extend(std::iter::repeat_n(unit, count as usize));
            text.extend([&node.raw, "\n"]);
        }
        if !self.trailers.is_empty() {
            text.extend(["\n", &self.trailers, "\n"]);
        }
        text
    }

    /// What a decider is told besides the candidates: two leading lines, some text elements and the focus.
    pub fn context(&self, max_text_lines: usize) -> String {
        let line = |text: &str| clip(&tidy(text), CONTEXT_LINE_CHARS);
        let roots = 2usize.saturating_sub(self.header.len()).min(self.nodes.len());
        let (roots, rest) = self.nodes.split_at(roots);
        let texts = rest.iter().filter(|node| node.kind() == Kind::Text && !node.label.is_empty()).take(max_text_lines);
        let header = self.header.iter().take(2).map(|text| line(text));
        let lines: Vec<String> = header.chain(roots.iter().chain(texts).map(|node| line(&node.raw))).collect();
        let focus = match (self.focused(), self.focus_line()) {
            (Some(node), _) => format!("\n{}{}", parse::FOCUS, line(&node.raw)),
            (None, Some(text)) => format!("\n{}{}", parse::FOCUS, line(text)),
            (None, None) => String::new(),
        };
        let context = clip(&lines.join("\n"), CONTEXT_CHARS - focus.chars().count()) + &focus;
        context.trim_start().to_owned()
    }

    /// What follows the words that announce the focus. A fenced block is the screen's text, and says nothing.
    fn focus_line(&self) -> Option<&str> {
        let (before, fenced) = self.trailers.split_once("```").unwrap_or((&self.trailers, ""));
        let after = fenced.rsplit_once("```").map_or("", |(_, after)| after);
        before.lines().chain(after.lines()).find_map(|line| line.strip_prefix(parse::FOCUS))
    }

    fn focused(&self) -> Option<&Node> {
        let (index, _) = parse::split_index(self.focus_line()?.trim_end_matches('.'))?;
        self.nodes.iter().find(|node| node.index == index)
    }
}

/// Windows sets attributes apart with spaces alone, and indents its root.
fn is_spaced(printed: &Printed) -> bool {
    let is_exe = |line: &&str| screen::window_header(line).is_some_and(|(_, app)| app.to_lowercase().ends_with(".exe"));
    let is_spaced_root = |root: &Entry| {
        root.depth > 0 || Node::read(root, None, false, true).name() != Node::read(root, None, false, false).name()
    };
    printed.header.iter().any(is_exe)
        || (printed.form == Form::Full && printed.entries.first().is_some_and(is_spaced_root))
        || (printed.form != Form::Full && printed.entries.first().is_some_and(|root| root.index == 0 && root.depth > 0))
}

fn normalize(text: &str) -> Result<Cow<'_, str>, Error> {
    if text.len() > limits::AX_BYTES {
        let limit = limits::AX_BYTES >> 20;
        return Err(Error::new(format!(
            "The accessibility text is over the limit of {limit} MB. Read a smaller window."
        )));
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() })
}

fn too_many_elements() -> Error {
    let limit = limits::AX_ELEMENTS;
    Error::new(format!("The accessibility text is over the limit of {limit} elements. Read a smaller window."))
}

/// A label fit for a question: no addresses, single spaces and at most `max` characters.
pub fn sanitize_label(text: &str, max: usize) -> String {
    let tidied = tidy(text);
    let mut words: Vec<&str> = Vec::new();
    for word in tidied.split(' ') {
        let Some(slashes) = word.find("://") else {
            words.push(word);
            continue;
        };
        let kept = word[..slashes].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "+.-".contains(c));
        if !kept.is_empty() {
            words.push(kept);
        } else if matches!(words.last(), Some(&("Value:" | "URL:"))) {
            words.pop();
        }
    }
    clip(words.join(" ").trim_end_matches([',', ' ']), max)
}
