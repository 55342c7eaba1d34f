//! Joins the readings of a page's frames into one screen, and remembers where each of its elements lives.

use std::{collections::HashMap, rc::Rc};

use jev_cu_core::{
    evidence::Message,
    screen::{Context, Dialog, Element, Form, Rect, Screen, Scroll},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    link::Halt,
    state::{Chooser, World},
};

/// One frame's answer to `look`. See page/src/screen.ts.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Reading {
    pub url: String,
    pub title: String,
    pub lines: Vec<String>,
    pub language: String,
    pub messages: Vec<Message>,
    pub edited: Vec<u32>,
    pub elements: Vec<Element>,
    pub focus: Option<u32>,
    pub dialog: Option<Dialog>,
    pub forms: Vec<Form>,
    pub scroll: Scroll,
    pub busy: bool,
    pub slots: Vec<Slot>,
    pub left_out: Vec<String>,
    pub viewport: Option<Rect>,
    pub suspects: u32,
    pub needs_pdf_library: bool,
    pub downloads: bool,
    pub read_ms: f64,
    pub changed_at: f64,
}

/// A frame's place in its parent.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Slot {
    pub id: u32,
    pub src: String,
    pub x: f64,
    pub y: f64,
    pub scale: f64,
    pub view: Value,
    pub element: usize,
    pub line: usize,
    pub context: Context,
    pub form: Option<u32>,
    pub focused: bool,
    /// The last action brought the frame up.
    pub fresh: bool,
}

/// A frame that was read, with what became of each of its slots.
pub struct Page {
    pub world: World,
    pub reading: Reading,
    pub children: Vec<Child>,
}

pub struct Child {
    pub url: String,
    /// What was read, or why nothing was.
    pub page: Result<Page, &'static str>,
}

/// The chain of parent frames that leads to a frame.
#[derive(Clone)]
pub struct Path {
    pub world: World,
    /// The parent, and the id that the parent's reader has for this frame.
    pub parent: Option<(Rc<Path>, u32)>,
}

impl Path {
    /// The frame's own world, then those around it.
    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        [&self.world].into_iter().chain(self.hops().map(|(world, _)| world))
    }
    /// Each enclosing frame's world with the id of the frame inside it, innermost first.
    pub fn hops(&self) -> impl Iterator<Item = (&World, u32)> {
        std::iter::successors(self.parent.as_ref(), |(path, _)| path.parent.as_ref())
            .map(|(path, id)| (&path.world, *id))
    }
}

#[derive(Clone)]
pub struct Target {
    pub path: Rc<Path>,
    /// The reader's id for it.
    pub id: u32,
    pub label: String,
    pub multiline: bool,
}

/// Gives each node of a tab one index, for as long as the top document lives.
#[derive(Default)]
pub struct Numbering {
    document: String,
    indexes: HashMap<(String, u32), u32>,
    forms: HashMap<(String, u32), u32>,
}

fn number(known: &mut HashMap<(String, u32), u32>, space: &str, id: u32) -> u32 {
    let next = known.len() as u32 + 1;
    *known.entry((space.to_owned(), id)).or_insert(next)
}

impl Numbering {
    pub fn index(&mut self, space: &str, id: u32) -> u32 {
        number(&mut self.indexes, space, id)
    }
}

/// What the indexes of the last screen stand for.
#[derive(Default)]
pub struct View {
    pub tab: String,
    pub title: String,
    pub targets: HashMap<u32, Target>,
    /// The top frame first.
    pub worlds: Vec<World>,
    /// The frame that has the keyboard.
    pub focused: Option<Rc<Path>>,
    pub dialog: Option<crate::dialog::Shown>,
    pub chooser: Option<(u32, Chooser)>,
    /// The name of what was clicked last, which names a file chooser that it opened.
    pub clicked: String,
    /// `Screen::edited`, for a native dialog, behind which the page cannot be read.
    pub edited: Vec<u32>,
    /// Counts actions, so that every frame can tell what the last one brought up.
    pub actions: u32,
}

impl View {
    pub fn target(&self, index: u32) -> Result<Target, Halt> {
        self.targets.get(&index).cloned().ok_or_else(|| Halt::Stale("it was not on the last screen".into()))
    }

    pub fn top(&self) -> Result<World, Halt> {
        self.worlds.first().cloned().ok_or(Halt::Moved)
    }
}

pub fn compose(page: Page, numbers: &mut Numbering) -> (Screen, View) {
    if numbers.document != page.world.unique {
        *numbers = Numbering { document: page.world.unique.clone(), ..Numbering::default() };
    }
    let Reading { url, title, language, scroll, viewport, .. } = &page.reading;
    let screen = Screen {
        place: url.clone(),
        title: title.clone(),
        language: language.clone(),
        scroll: *scroll,
        viewport: *viewport,
        ..Screen::default()
    };
    let view = View { title: title.clone(), ..View::default() };
    let mut composer = Composer { screen, view, numbers, lines: Vec::new() };
    composer.add(page, None, &Slot { scale: 1.0, focused: true, ..Slot::default() });
    composer.screen.text = composer.lines.join("\n");
    composer.view.edited.clone_from(&composer.screen.edited);
    (composer.screen, composer.view)
}

struct Composer<'a> {
    screen: Screen,
    view: View,
    numbers: &'a mut Numbering,
    lines: Vec<String>,
}

/// What a frame's elements take over from the place where the frame stands.
fn inherit(context: &mut Context, outer: &Context) {
    let Context { row, section, form, dialog, .. } = context;
    for (own, outer) in [(row, &outer.row), (section, &outer.section), (form, &outer.form), (dialog, &outer.dialog)] {
        if own.is_empty() {
            own.clone_from(outer);
        }
    }
}

impl Composer<'_> {
    /// `at` is the frame's slot, in the top frame's terms.
    fn add(&mut self, Page { world, reading, children }: Page, parent: Option<(Rc<Path>, u32)>, at: &Slot) {
        let space = world.unique.clone();
        let frame = parent.is_some().then(|| reading.url.clone());
        let path = Rc::new(Path { world: world.clone(), parent });
        self.view.worlds.push(world);
        if at.focused {
            self.view.focused = Some(path.clone());
            self.screen.focus = reading.focus.map(|id| self.numbers.index(&space, id));
        }
        self.screen.busy |= reading.busy;
        self.screen.left_out.extend(reading.left_out);
        self.screen.messages.extend(reading.messages);
        self.screen.edited.extend(reading.edited.into_iter().map(|id| self.numbers.index(&space, id)));
        if self.screen.dialog.is_none() {
            self.screen.dialog = reading.dialog;
        }
        for form in reading.forms {
            self.screen.forms.push(Form { id: number(&mut self.numbers.forms, &space, form.id), ..form });
        }

        let (mut elements, mut lines) = (reading.elements.into_iter(), reading.lines.into_iter());
        let (mut elements_done, mut lines_done) = (0, 0);
        for (mut slot, child) in reading.slots.into_iter().zip(children) {
            for element in elements.by_ref().take(slot.element.saturating_sub(elements_done)) {
                self.add_element(element, &path, frame.as_deref(), at);
            }
            self.lines.extend(lines.by_ref().take(slot.line.saturating_sub(lines_done)));
            (elements_done, lines_done) = (slot.element, slot.line.max(lines_done));
            (slot.x, slot.y, slot.scale) = (at.x + slot.x * at.scale, at.y + slot.y * at.scale, at.scale * slot.scale);
            slot.focused &= at.focused;
            slot.fresh |= at.fresh;
            slot.form = slot.form.map(|id| number(&mut self.numbers.forms, &space, id)).or(at.form);
            inherit(&mut slot.context, &at.context);
            self.screen.frames.push(child.url.clone());
            match child.page {
                Ok(page) => self.add(page, Some((path.clone(), slot.id)), &slot),
                Err(why) => {
                    let site = url::Url::parse(&child.url).ok().and_then(|url| url.host_str().map(str::to_owned));
                    let from = site.map(|site| format!(" from {site}")).unwrap_or_default();
                    self.screen.left_out.push(format!("A frame{from} was not read: {why}."));
                    // Keys would go to a frame that was not read.
                    self.view.focused.take_if(|_| slot.focused);
                }
            }
        }
        elements.for_each(|element| self.add_element(element, &path, frame.as_deref(), at));
        self.lines.extend(lines);
    }

    fn add_element(&mut self, mut element: Element, path: &Rc<Path>, frame: Option<&str>, at: &Slot) {
        let (space, id) = (&path.world.unique, element.index);
        element.index = self.numbers.index(space, id);
        element.form = element.form.map(|id| number(&mut self.numbers.forms, space, id)).or(at.form);
        element.frame = frame.map(str::to_owned);
        element.states.fresh |= at.fresh;
        inherit(&mut element.context, &at.context);
        let scaled = |length: i32, from: f64| (from + f64::from(length) * at.scale).round() as i32;
        element.rect = element.rect.map(|Rect { x, y, width, height }| Rect {
            x: scaled(x, at.x),
            y: scaled(y, at.y),
            width: scaled(width, 0.0),
            height: scaled(height, 0.0),
        });
        let (label, multiline) = (element.label.clone(), element.states.multiline);
        self.view.targets.insert(element.index, Target { path: path.clone(), id, label, multiline });
        self.screen.elements.push(element);
    }
}
