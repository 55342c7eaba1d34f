//! What an action would do: not only what its target is called, but what it answers, submits or drops.

use url::Url;

use super::{
    Class, Policy,
    control::{Control, typing_class},
    fields,
    keys::Key,
    language,
    scope::is_inert_script,
    surroundings::acts,
    verdict::{Finding, quoted},
    words::{Concept, Voice, Words},
};
use crate::{
    action::{Action, Point, Typed},
    decision::{Known, KnownKind, Operation, Past, last_action},
    role::Role,
    screen::{Element, Screen, Surface},
};

/// A dialog with more buttons than this is a place to work in, and its text is not a question to them.
const ANSWERS: usize = 4;
/// A field that holds more than this holds someone's work.
const DOCUMENT_CHARS: usize = 150;

/// All that an action is judged against: the policy, the screen and the run so far.
pub(super) struct Scene<'a> {
    pub policy: &'a Policy,
    pub screen: &'a Screen,
    pub history: &'a [Past],
    pub known: &'a [Known],
    /// The policy lists the app as low-risk, so what cannot be read is not held.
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
        findings.dedup_by(|a, b| a.reason == b.reason);
        findings
    }

    pub fn press(&self, target: &Element) -> Vec<Finding> {
        let control = Control::read(self.policy, target);
        let subject = named(target);
        let dialog = self.dialog_around(target);
        let ordered = control.classes.iter().copied().filter(|&class| !self.excuses(target, &control, class));
        let mut findings = Finding::all(ordered, &subject);
        findings.extend(Finding::all(link_class(self.screen, target), &format!("{subject}, by where it leads,")));
        if target.hints.method == "delete" {
            findings.extend(Finding::all([Class::Delete], &format!("{subject}, by the request that it sends,")));
        }
        // "Download" backs out of a dialog, but beside a price and a card it may buy.
        if control.backs_out() && control.words().is_just(&[Concept::Get]) {
            findings.extend(self.stakes(target, &control, &subject));
        }
        if control.backs_out() {
            // "Pause" backs out of a task, but in a danger zone it switches something off.
            findings.extend(if control.words().has(&[Concept::Off]) { self.danger_zone(target) } else { Vec::new() });
            // "End it now" closes no dialog.
            if dialog.is_none() && control.words().starts_with(Concept::Close) && control.words().count() > 1 {
                findings.extend(self.stated_consequences(target, &control, &subject));
            }
            return findings;
        }
        findings.extend(self.set_at_once(target));
        findings.extend(Finding::all(self.inherited_from_menu(target, &control), &format!("{subject}, by its menu,")));
        let mut said = match &dialog {
            Some(text) => {
                let answers = self.fellows(target).filter(|other| other.role == Role::Button).count();
                let mut classes = control.answering(self.policy, text, answers <= ANSWERS);
                if classes == [Class::Unknown] && Words::of(text).asks_only_whether_sure() {
                    classes = self.last_ordered().unwrap_or(classes);
                }
                Finding::all(classes, &format!("{subject}, in answer to {},", quoted(text)))
            }
            None => self.inline_question(target, &control, &subject),
        };
        if said.is_empty() {
            said = self.stakes(target, &control, &subject);
        }
        if said.is_empty() {
            said = self.stated_consequences(target, &control, &subject);
        }
        let question = dialog.as_ref().unwrap_or(&target.hints.nearby);
        if self.answers_cookie_notice(target, &control, question) {
            said.clear();
            findings.retain(|finding| !matches!(finding.class, Class::Auth | Class::Send));
        } else if self.drops_own_edits(&control, question) {
            said.clear();
            findings.retain(|finding| finding.class != Class::Delete);
        }
        let is_pressed = matches!(target.role, Role::Button | Role::Link | Role::Item);
        if target.states.submits || (is_pressed && (control.is_bland() || !control.classes.is_empty())) {
            said.extend(self.submission(target, &control, &subject));
        }
        if self.continues_named_sign_in(target) {
            said.retain(|finding| finding.class != Class::Auth);
        }
        findings.extend(said);
        if target.states.submits || (acts(target) && control.may_submit()) {
            findings.extend(self.contents(target, &control, &subject));
        }
        if control.uploads() && self.follows_named_upload() {
            findings.retain(|finding| finding.class != Class::Share);
        }
        findings.extend(self.unreadable(target, &control, &subject));
        findings
    }

    /// Why the gate cannot tell what a control would commit.
    fn unreadable(&self, target: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let form = self.screen.form_of(target);
        if form.is_some_and(|form| form.search) || self.policy.excepts(&target.label) {
            return Vec::new();
        }
        let only_reveals = target.states.popup || target.states.expanded.is_some();
        if control.illegible && (target.role == Role::Button || target.states.submits) && !only_reveals {
            return Finding::all([Class::Unknown], subject);
        }
        let commits = acts(target) || target.role == Role::Switch;
        let only_asks = target.states.submits && form.is_some_and(|form| form.method == "get");
        let has_words = target.label.contains(char::is_alphabetic) && !target.states.icon;
        if commits && has_words && !only_asks && language::is_unread(self.screen, target) {
            return Finding::all([Class::Unknown], &format!("{subject}, in a language that has no word list,"));
        }
        let is_toggle =
            matches!(target.role, Role::Checkbox | Role::Radio | Role::Switch) || target.states.checked.is_some();
        // A dialog that a button opens is no longer in the zone, so its opener is held.
        let is_button =
            commits || target.states.popup || (target.hints.href.contains('#') && !target.states.navigation);
        if is_toggle || (is_button && !control.only_looks()) { self.danger_zone(target) } else { Vec::new() }
    }

    /// What the label of the last click ordered, if anything. A bare "Are you sure?" that follows asks about that.
    fn last_ordered(&self) -> Option<Vec<Class>> {
        let last = last_action(self.history)?;
        let is_open = last.kind == Operation::Click && last.refused.is_none() && last.evidence.writes.is_empty();
        let label = &last.target.as_ref().filter(|_| is_open && last.place == self.screen.place)?.label;
        Some(Words::of_label(label).orders(Voice::Button)).filter(|classes| !classes.is_empty())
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

    /// An element's fellows are those that are submitted with it: the elements of its form, or else of its dialog,
    /// or else all that are in neither.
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

pub(super) fn named(element: &Element) -> String {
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
