//! A simulated interface: it carries out decisions on a `Screen` and keeps the history as a run would.

use jev_cu_core::{
    decision::{Decider, Decision, Known, KnownKind, Operation, Past, TextChoice, Turn},
    role::Role,
    screen::{Ability, Element, Screen, SelectOption},
};
use jev_cu_local::Local;

pub fn control(role: Role, label: &str) -> Element {
    Element { role, label: label.into(), abilities: vec![Ability::Click], ..Element::default() }
}

pub fn button(label: &str) -> Element {
    control(Role::Button, label)
}

pub fn link(label: &str) -> Element {
    control(Role::Link, label)
}

pub fn submit(label: &str) -> Element {
    with(button(label), |el| (el.states.submits, el.form) = (true, Some(1)))
}

pub fn field(label: &str) -> Element {
    with(control(Role::Textbox, label), |el| (el.abilities, el.form) = (vec![Ability::Click, Ability::Type], Some(1)))
}

pub fn checkbox(label: &str, checked: bool) -> Element {
    with(control(Role::Checkbox, label), |el| (el.states.checked, el.form) = (Some(checked), Some(1)))
}

pub fn select(label: &str, options: &[&str]) -> Element {
    let option = |label: &&str| SelectOption {
        label: (*label).into(),
        selected: *label == options[0],
        ..SelectOption::default()
    };
    let (options, value) = (options.iter().map(option).collect(), options[0].into());
    Element { abilities: vec![Ability::Select], options, value, form: Some(1), ..control(Role::Combobox, label) }
}

pub fn in_row(row: &str, element: Element) -> Element {
    with(element, |el| el.context.row = row.into())
}

pub fn with(mut element: Element, change: impl FnOnce(&mut Element)) -> Element {
    change(&mut element);
    element
}

type Reaction = Box<dyn Fn(&mut Screen)>;

pub struct Stage {
    pub screen: Screen,
    pub history: Vec<Past>,
    pub decider: Local,
    known: Vec<Known>,
    reactions: Vec<(String, Reaction)>,
}

/// Appends controls as a page would, each with a new index.
pub fn add(screen: &mut Screen, elements: impl IntoIterator<Item = Element>) {
    for element in elements {
        let index = screen.elements.iter().map(|el| el.index + 1).max().unwrap_or(1);
        screen.elements.push(Element { index, ..element });
    }
}

impl Stage {
    pub fn new(text: &str, elements: impl IntoIterator<Item = Element>) -> Self {
        let mut screen = Screen { place: "https://example.test/".into(), text: text.into(), ..Screen::default() };
        add(&mut screen, elements);
        Self { screen, history: Vec::new(), decider: Local::new(), known: Vec::new(), reactions: Vec::new() }
    }

    pub fn knowing(mut self, kind: KnownKind, name: &str, text: &str) -> Self {
        self.known.push(Known { kind, name: name.into(), text: text.into() });
        self
    }

    /// What happens after a move. A click with no reaction just adds a line of text.
    pub fn on(mut self, step: &str, reaction: impl Fn(&mut Screen) + 'static) -> Self {
        self.reactions.push((step.into(), Box::new(reaction)));
        self
    }

    pub fn decide(&mut self, goal: &str) -> Decision {
        self.decider.decide(&Turn {
            goal,
            known: &self.known,
            screen: &self.screen,
            history: &self.history,
            open: None,
            today: 0,
        })
    }

    /// The moves, without waits, and how the run ended: `done` or `abstain`.
    pub fn run(&mut self, goal: &str) -> String {
        let mut moves = Vec::new();
        for _ in 0..40 {
            let decision = self.decide(goal);
            match decision.operation {
                Some(Operation::Done) => return [moves, vec!["done".into()]].concat().join("; "),
                Some(Operation::Blocked) => return [moves, vec!["abstain".into()]].concat().join("; "),
                _ => moves.extend(self.carry_out(&decision)),
            }
        }
        panic!("{goal} never ended: {moves:?}");
    }

    pub fn carry_out(&mut self, decision: &Decision) -> Vec<String> {
        let step = self.history.last().map_or(1, |past| past.step + 1);
        let further = decision.also_fill.iter().map(|fill| (Some(fill.target), Some(fill.text.clone())));
        let all: Vec<_> = [(decision.target, decision.text.clone())].into_iter().chain(further).collect();
        let moves = all.into_iter().map(|(target, text)| self.one(step, decision, target, text));
        moves.filter(|said| said != "wait").collect()
    }

    fn one(&mut self, step: u32, decision: &Decision, target: Option<u32>, text: Option<TextChoice>) -> String {
        let kind = decision.operation.expect("an operation");
        let before = self.screen.clone();
        let identity = target.map(|index| before.element(index).expect("a target on the screen").identity());
        let known = |name: &str| self.known.iter().find(|known| known.name == name).expect("a known text");
        let mut text = text.map(|text| match text {
            TextChoice::Known(name) if known(&name).kind == KnownKind::Secret => format!("<{name}>"),
            TextChoice::Known(name) => known(&name).text.clone(),
            TextChoice::Literal(text) => text,
        });
        if let Some(el) = self.screen.elements.iter_mut().find(|el| Some(el.index) == target) {
            self.screen.focus = target;
            match (kind, decision.option) {
                (Operation::TypeText, _) => el.value = text.clone().unwrap_or_default(),
                (Operation::Click, _) => el.states.checked = el.states.checked.map(|checked| !checked),
                (_, Some(at)) => {
                    el.options.iter_mut().zip(0..).for_each(|(option, place)| option.selected = place == at);
                    el.value = el.options[at as usize].label.clone();
                    text = Some(el.value.clone());
                }
                _ => {}
            }
        }
        let drop = decision.drop.and_then(|index| before.element(index)).map(|el| el.label.clone());
        let text = text.or(decision.key.clone()).or(drop);
        let name = identity.as_ref().map(|it| {
            if it.context.row.is_empty() {
                format!(" {}", it.label)
            } else {
                format!(" {} ({})", it.label, it.context.row)
            }
        });
        let verb = format!("{kind:?}").to_lowercase().replace("text", "").replace("key", "");
        let said = format!(
            "{verb}{}{}",
            name.unwrap_or_default(),
            text.as_ref().map_or(String::new(), |text| format!("={text}"))
        );
        match self.reactions.iter().find(|(step, _)| *step == said) {
            Some((_, reaction)) => reaction(&mut self.screen),
            None if kind != Operation::Wait => self.screen.text.push_str("\n~"),
            None => {}
        }
        let (page_changed, memo) = (self.screen != before, decision.memo.clone());
        self.history.push(Past {
            step,
            kind,
            target: identity,
            text,
            page_changed,
            memo,
            place: before.place,
            ..Past::default()
        });
        said
    }
}

/// Runs each goal on a stage of its own, and reports every one that went otherwise.
#[track_caller]
pub fn expect(stage: impl Fn() -> Stage, cases: &[(&str, &str)]) {
    let faults = cases.iter().filter_map(|(goal, wanted)| {
        let mut stage = stage();
        let got = stage.run(goal);
        (got != *wanted).then(|| {
            format!("{goal}\n  wanted {wanted}\n  got    {got} {}", stage.decide(goal).note.unwrap_or_default())
        })
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
