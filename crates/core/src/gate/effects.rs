//! What an action would do: not only what its target is called, but what it answers, submits or drops.

use url::Url;

use super::{
    Class, Policy,
    control::{Control, path_words, typing_class},
    fields::{self, Purpose},
    keys::Key,
    scope::is_inert_script,
    verdict::{Finding, quoted},
    words::{Concept, Voice, Words},
};
use crate::{
    action::{Action, Point, Typed},
    decision::{Known, KnownKind, Operation, Past},
    role::Role,
    screen::{Ability, Element, Form, Screen, Surface},
};

/// A dialog with more buttons than this is a workspace, not a question.
const ANSWERS: usize = 4;
/// How far above its answer a question may stand, and how much else the line of the answers may hold.
const QUESTION_LINES: usize = 5;
const BUTTON_ROW_BYTES: usize = 80;
/// A field that holds more than this holds someone's work.
const DOCUMENT_CHARS: usize = 150;

pub(super) struct Scene<'a> {
    pub policy: &'a Policy,
    pub screen: &'a Screen,
    pub history: &'a [Past],
    pub known: &'a [Known],
    /// In such an app, what cannot be read is not held.
    pub low_risk: bool,
}

impl Scene<'_> {
    pub fn effects(&self, action: &Action) -> Vec<Finding> {
        let target = action.target().and_then(|index| self.screen.element(index));
        let mut findings = match (action, target) {
            (Action::Click { .. }, Some(target)) => self.press(target),
            (Action::TypeText { text, .. }, Some(target)) => {
                [self.typing(Some(target), text, !target.states.multiline), self.overwriting(target, text)].concat()
            }
            (Action::TypeAtFocus { text }, _) => self.typing(self.screen.focused(), text, true),
            (Action::Select { option, .. }, Some(target)) => self.select(target, *option),
            (Action::PressKey { key }, _) => self.key(key),
            (Action::Drag { drop, .. }, _) => self.screen.element(*drop).map(|on| self.drop(on)).unwrap_or_default(),
            (Action::Upload { path, .. }, _) => self.upload(path),
            (Action::ClickAt { at, .. }, _) => self.under(*at).flat_map(|element| self.press(element)).collect(),
            (Action::DragAt { to, .. }, _) => self.under(*to).flat_map(|element| self.drop(element)).collect(),
            _ => Vec::new(),
        };
        let is_read = findings.iter().any(|finding| finding.class != Class::Unknown);
        findings.retain(|finding| finding.class != Class::Unknown || !(is_read || self.low_risk));
        findings
    }

    pub fn press(&self, target: &Element) -> Vec<Finding> {
        let control = Control::read(self.policy, target);
        let subject = named(target);
        let mut findings = Finding::all(control.classes.clone(), &subject);
        findings.extend(Finding::all(link_class(self.screen, target), &format!("{subject}, by where it leads,")));
        if control.backs_out() {
            return findings;
        }
        let mut inherited = Vec::new();
        if let Some(text) = self.dialog_around(target) {
            let answers = self.fellows(target).filter(|other| other.role == Role::Button).count();
            let classes = control.answering(self.policy, &text, answers <= ANSWERS);
            inherited.extend(Finding::all(classes, &format!("{subject}, in answer to {},", quoted(&text))));
        } else {
            inherited.extend(self.inline_question(target, &control, &subject));
        }
        let is_pressed = matches!(target.role, Role::Button | Role::Link | Role::Item);
        if target.states.submits || (is_pressed && (control.is_bland() || !control.classes.is_empty())) {
            inherited.extend(self.submission(target, &control, &subject));
        }
        if self.continues_named_sign_in(target) {
            inherited.retain(|finding| finding.class != Class::Auth);
        }
        findings.extend(inherited);
        if control.uploads() && self.follows_named_upload() {
            findings.retain(|finding| finding.class != Class::Share);
        }
        let only_reveals = target.states.popup || target.states.expanded.is_some();
        let in_search = self.screen.form_of(target).is_some_and(|form| form.search);
        if control.illegible && (target.role == Role::Button || target.states.submits) && !only_reveals && !in_search {
            findings.extend(Finding::all([Class::Unknown], &subject));
        }
        findings
    }

    /// A page may ask its question in plain text, with no dialog marked up around the answers.
    fn inline_question(&self, target: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let at = self.screen.elements.iter().position(|other| other.index == target.index).unwrap_or_default();
        let beside = self.screen.elements.iter().skip(at.saturating_sub(1)).take(3);
        let has_way_out = || {
            beside.filter(|other| other.role == Role::Button).any(|other| Control::read(self.policy, other).backs_out())
        };
        let is_open = control.agrees() || (control.classes.is_empty() && !control.is_bland() && !control.declines());
        let is_answer = is_open
            && match target.role {
                Role::Button if control.agrees() => true,
                Role::Button | Role::Link | Role::Item => has_way_out(),
                _ => false,
            };
        if !is_answer {
            return Vec::new();
        }
        let question = format!("{}\n{}", target.context.row, self.lines_above(target).join("\n"));
        let words = Words::of(&question);
        let mut classes = if target.form.is_some() { grave(words.warnings()) } else { words.warnings() };
        if control.commits() {
            classes.extend(grave(words.purposes(false)));
        }
        if control.agrees() {
            classes.extend(Words::of(&target.context.section).orders(Voice::Name));
        }
        Finding::all(classes, &format!("{subject}, under {},", quoted(&question)))
    }

    /// The few lines of text before a button, back to its heading.
    fn lines_above<'s>(&'s self, button: &'s Element) -> Vec<&'s str> {
        let lines: Vec<&str> = self.screen.text.lines().collect();
        let shows = |line: &&str| line.contains(&button.label) && line.len() <= button.label.len() + BUTTON_ROW_BYTES;
        let is_twin = |other: &&Element| other.label == button.label;
        let nth = self.screen.elements.iter().take_while(|other| other.index != button.index).filter(is_twin).count();
        let own_line = lines.iter().enumerate().filter(|(_, line)| shows(line)).nth(nth).map(|(at, _)| at);
        // An app's text leaves its buttons out, but a window that says little says it all to them.
        let end = own_line.map_or(if lines.len() <= QUESTION_LINES { lines.len() } else { 0 }, |at| at + 1);
        let above = &lines[end.saturating_sub(QUESTION_LINES)..end];
        let is_heading = |line: &str| button.context.parts().any(|part| part == line);
        let heading = above.iter().rposition(|line| is_heading(line)).unwrap_or(0);
        let others =
            |line: &&str| !self.screen.elements.iter().any(|other| other.label == *line && other.can(Ability::Click));
        [button.context.section.as_str()]
            .into_iter()
            .chain(above[heading..].iter().copied().filter(others).filter(|line| *line != button.context.section))
            .collect()
    }

    /// What sending off the fields around `source` would do.
    fn submission(&self, source: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let form = self.screen.form_of(source);
        let is_vague = control.classes.is_empty();
        let mut findings = Vec::new();
        // Outside a form or a dialog, only a bland button is taken to submit the loose fields.
        let is_grouped = form.is_some() || !source.context.dialog.is_empty();
        for field in self.fellows(source).filter(|_| is_grouped || is_vague || control.classes == [Class::Send]) {
            let is_filled = !field.value.is_empty();
            let class = match fields::purpose(field) {
                Some(Purpose::Card) if is_grouped || is_filled => Class::Payment,
                Some(Purpose::Password) if is_filled && is_vague => Class::Auth,
                Some(Purpose::Message) if is_filled && is_grouped && control.agrees() => Class::Send,
                _ => continue,
            };
            if findings.iter().all(|finding: &Finding| finding.class != class) {
                findings.extend(Finding::all([class], &format!("{subject}, with the field {},", quoted(&field.label))));
            }
        }
        if let Some(form) = form.filter(|form| !form.search) {
            let mut classes = self.form_classes(form, control.commits());
            // A label that says what it does outweighs the form's other text, but not on the cost.
            classes.retain(|&class| control.agrees() || class == Class::Payment);
            findings.extend(Finding::all(classes, &format!("{subject}, by what its form says,")));
        }
        findings
    }

    fn form_classes(&self, form: &Form, commits: bool) -> Vec<Class> {
        let (name, text) = (Words::of(&form.name), Words::of(&form.text));
        let mut classes = grave(if commits { text.purposes(false) } else { text.warnings() });
        classes.extend(name.orders(Voice::Name));
        classes.extend(self.policy.classes_in(&name));
        let posted = path_words(if form.method == "post" { &form.action } else { "" }).orders(Voice::Name);
        classes.extend(posted.into_iter().filter(|&class| class == Class::Delete));
        classes
    }

    /// Naming a secret approves the sign-in that it was typed for, but not setting a new password.
    pub fn continues_named_sign_in(&self, source: &Element) -> bool {
        let is_secret = |name: &String| self.known.iter().any(|k| k.kind == KnownKind::Secret && k.name == *name);
        let typed: Vec<&str> = (self.history.iter())
            .filter(|past| matches!(past.kind, Operation::TypeText | Operation::TypeAtFocus))
            .filter(|past| past.place == self.screen.place && past.known.as_ref().is_some_and(is_secret))
            .filter_map(|past| Some(past.target.as_ref()?.label.as_str()))
            .collect();
        if typed.is_empty() {
            return false;
        }
        let passwords: Vec<&Element> =
            self.fellows(source).filter(|field| fields::purpose(field) == Some(Purpose::Password)).collect();
        matches!(passwords[..], [only] if typed.contains(&only.label.as_str()) && !only.hints.autocomplete.contains("new-password"))
    }

    /// Naming a file approves the Upload button that comes straight after choosing it.
    fn follows_named_upload(&self) -> bool {
        self.history.last().is_some_and(|past| {
            past.kind == Operation::Upload && past.known.is_some() && past.place == self.screen.place
        })
    }

    fn typing(&self, field: Option<&Element>, text: &Typed, newline_is_enter: bool) -> Vec<Finding> {
        let mut findings = Vec::new();
        if let Some(field) = field.filter(|field| !text.secret && !self.policy.excepts(&field.label)) {
            let class = fields::purpose(field).and_then(typing_class);
            findings.extend(Finding::all(class, &format!("Typing into {}", quoted(&field.label))));
        }
        if newline_is_enter && text.value.contains(['\n', '\r']) {
            findings.extend(self.enter(field, &Key::parse("Enter")));
        }
        findings
    }

    /// Typing replaces what a field holds, which may be a whole document.
    fn overwriting(&self, field: &Element, text: &Typed) -> Vec<Finding> {
        let is_own = |past: &Past| {
            past.kind == Operation::TypeText && past.target.as_ref().is_some_and(|t| t.label == field.label)
        };
        let is_document = field.states.multiline && field.value.chars().nth(DOCUMENT_CHARS).is_some();
        let is_lost = is_document && !text.value.contains(&field.value) && !self.history.iter().any(is_own);
        Finding::all(is_lost.then_some(Class::Delete), &format!("Typing over the text in {}", quoted(&field.label)))
    }

    /// Some lists act as soon as an option is chosen.
    fn select(&self, list: &Element, option: u32) -> Vec<Finding> {
        let Some(option) = list.options.get(option as usize) else { return Vec::new() };
        let mut option = Element { role: Role::Option, label: option.label.clone(), ..Element::default() };
        option.context.section.clone_from(&list.label);
        if Words::of(&list.label).has(&[Concept::View, Concept::Search]) {
            return Vec::new();
        }
        let mut classes = Control::read(self.policy, &option).classes;
        let switches_guard =
            Words::of(&list.label).has(&[Concept::Guard]) && Words::of(&option.label).is_just(&[Concept::State]);
        classes.extend(switches_guard.then_some(Class::Settings));
        Finding::all(classes, &named(&option))
    }

    fn drop(&self, place: &Element) -> Vec<Finding> {
        let mut classes = Vec::new();
        for words in [Words::of(&place.label), Words::of(&place.hints.title), Words::of_code(&place.hints.code)] {
            classes.extend(words.orders(Voice::Button));
            classes.extend(self.policy.classes_in(&words));
            classes.extend(words.has(&[Concept::Bin]).then_some(Class::Delete));
            classes.extend(words.is_just(&[Concept::Public]).then_some(Class::Share));
        }
        classes.retain(|_| !self.policy.excepts(&place.label));
        Finding::all(classes, &format!("A drop on {}", quoted(&place.label)))
    }

    fn upload(&self, path: &str) -> Vec<Finding> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let is_named = self.known.iter().any(|known| known.kind == KnownKind::File && known.text == name);
        Finding::all(
            (!is_named).then_some(Class::Share),
            &format!("The file {}, which you did not name,", quoted(name)),
        )
    }

    /// The controls at a point, where the screen tells where they are.
    fn under(&self, [x, y]: Point) -> impl Iterator<Item = &Element> {
        let spans = |start: i32, length: i32, at: f64| (0.0..=f64::from(length)).contains(&(at - f64::from(start)));
        let holds = move |e: &&Element| e.rect.is_some_and(|r| spans(r.x, r.width, x) && spans(r.y, r.height, y));
        self.screen.elements.iter().filter(holds)
    }

    /// The elements of the same form, or else of the same dialog, or else those in neither.
    pub fn fellows<'s>(&'s self, of: &'s Element) -> impl Iterator<Item = &'s Element> {
        self.screen.elements.iter().filter(|other| match of.form {
            // Card fields often sit in a payment service's frame, where they belong to no form of the page.
            Some(_) => {
                other.form == of.form || (other.frame.is_some() && other.frame != of.frame && fields::is_field(other))
            }
            None if of.context.dialog.is_empty() => {
                other.context.dialog.is_empty() && (other.form.is_none() || other.frame != of.frame)
            }
            None => other.context.dialog == of.context.dialog,
        })
    }

    fn dialog_around(&self, element: &Element) -> Option<String> {
        let own = &element.context.dialog;
        match &self.screen.dialog {
            Some(dialog) if dialog.modal || dialog.native.is_some() || !own.is_empty() => {
                Some(format!("{}\n{}", if dialog.title.is_empty() { own } else { &dialog.title }, dialog.text))
            }
            _ => (!own.is_empty()).then(|| own.clone()),
        }
    }
}

/// Forms promise much in passing: "We will send you a receipt", "We will never share it". Only these count there.
fn grave(mut classes: Vec<Class>) -> Vec<Class> {
    classes.retain(|class| matches!(class, Class::Delete | Class::Payment | Class::Settings));
    classes
}

fn named(element: &Element) -> String {
    let name = [&element.label, &element.hints.title].into_iter().find(|name| !name.trim().is_empty());
    format!("The {} {}", element.role.word(), name.map_or("with no name".to_owned(), |name| quoted(name)))
}

/// A link that runs a script or starts another program.
fn link_class(screen: &Screen, link: &Element) -> Option<Class> {
    let url = Url::parse(&link.hints.href).ok()?;
    match url.scheme() {
        "http" | "https" | "file" | "about" | "blob" | "data" => None,
        "javascript" if is_inert_script(&url) => None,
        "mailto" | "sms" | "tel" => Some(Class::Send),
        scheme if scheme != "javascript" && is_apps_own(screen, scheme) => None,
        _ => Some(Class::Unknown),
    }
}

/// An app that is built of web views gives most of its links a scheme of its own.
fn is_apps_own(screen: &Screen, scheme: &str) -> bool {
    let schemes = screen.elements.iter().filter_map(|element| Some(element.hints.href.split_once(':')?.0));
    let (own, others): (Vec<&str>, Vec<&str>) = schemes.partition(|other| other.eq_ignore_ascii_case(scheme));
    screen.surface != Surface::Page && own.len() > others.len().max(1)
}
