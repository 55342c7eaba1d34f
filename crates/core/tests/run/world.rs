//! A host for tests: a screen that actions change, stand-ins for the services, and a clock that jumps.

use std::collections::{HashMap, HashSet};

use jev_cu_core::{
    action::Action,
    decision::{Decider, Decision, Operation, Turn},
    driver::{Acted, Place},
    effect::{Command, Effect, Reply},
    http::{HttpRequest, HttpResponse},
    role::Role,
    run::{DeciderKind, Outcome, Run, Task},
    screen::{Ability, Element, Screen},
    systemone::Service,
    trace::Record,
};
use serde_json::{Value, json};

pub const KEY: &str = "test-key-0123456789abcdef";
pub const START: f64 = 1_800_000_000_000.0;
pub const LATENCY_MS: f64 = 100.0;

pub fn button(index: u32, label: &str) -> Element {
    Element { index, role: Role::Button, label: label.into(), abilities: vec![Ability::Click], ..Element::default() }
}

pub fn field(index: u32, label: &str) -> Element {
    Element { role: Role::Textbox, abilities: vec![Ability::Type], ..button(index, label) }
}

pub fn page(elements: Vec<Element>) -> Screen {
    Screen {
        place: "https://shop.test/".into(),
        title: "Shop".into(),
        text: "Welcome".into(),
        elements,
        ..Screen::default()
    }
}

pub fn task(goal: &str) -> Task {
    Task {
        goal: goal.into(),
        place: Place::Url("https://shop.test/".into()),
        dry_run: false,
        decider: DeciderKind::Jev,
        jev: Service { api_key: KEY.into(), ..Service::default() },
        ..Task::default()
    }
}

pub fn http(status: u16, body: impl ToString) -> Reply {
    Reply::Http(HttpResponse { status, body: body.to_string(), ..HttpResponse::default() })
}

/// Answers every question of a request: with `picks` where it names the question, and else with `none` or 0.
/// A pick is an option's key, a number for a yes-or-no question, or a whole answer.
pub fn answer(request: &Value, picks: &Value) -> Reply {
    let answers = request["questions"].as_object().unwrap().iter().map(|(name, question)| {
        let answer = match (&picks[name], question["type"].as_str().unwrap()) {
            (whole @ Value::Object(_), _) => whole.clone(),
            (pick, "noul") => json!({ "noul": pick.as_f64().unwrap_or(0.0) }),
            (pick, _) => {
                let key = pick.as_str().unwrap_or("none");
                json!({ "choice": key, "confidence": 0.95, "probabilities": { key: 0.97 } })
            }
        };
        (name.clone(), answer)
    });
    let answers: Value = answers.collect();
    http(
        200,
        json!({ "model": "jev-1.14.0", "answers": answers, "usage": { "input_tokens": 1000, "output_tokens": 7 } }),
    )
}

pub fn click(index: u32) -> Value {
    json!({ "operation": "CLICK", "click_target": format!("i{index}") })
}

pub fn done() -> Value {
    json!({ "operation": "DONE", "done": 0.97 })
}

type Server = Box<dyn FnMut(usize, &Value) -> Reply>;
type App = Box<dyn FnMut(&mut Screen, &Action) -> Acted>;

/// Answers by how many actions the request says were carried out, and with done after the last of `picks`.
pub fn by_history(picks: Vec<Value>) -> Server {
    Box::new(move |_, request| {
        let actions = request["state"]["recent_actions"].as_array().unwrap();
        answer(request, picks.get(actions.iter().filter(|action| action["kind"] != "wait").count()).unwrap_or(&done()))
    })
}

pub struct World {
    pub screen: Screen,
    /// If set, looks give these in turn, the last for good, instead of `screen`.
    pub texts: Vec<Result<String, String>>,
    /// Is given the number of the request, from 0, and its body.
    pub server: Server,
    pub app: App,
    pub person: Box<dyn FnMut(&mut Screen) -> bool>,
    pub embedded: fn(&Turn) -> Decision,
    /// What the caller's own decider answers in turn, the last for good.
    pub callback: Vec<Value>,
    pub memory: HashMap<String, String>,
    /// Cancels the run at this time after the start.
    pub cancel_at: Option<f64>,
    pub now: f64,
    pub opened: bool,
    pub looks: usize,
    pub pauses: usize,
    pub actions: Vec<Action>,
    pub requests: Vec<(f64, HttpRequest)>,
    pub records: Vec<Record>,
    pub spent: HashSet<String>,
}

pub struct Embedded(pub fn(&Turn) -> Decision);

impl Decider for Embedded {
    fn name(&self) -> &'static str {
        "local"
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        self.0(turn)
    }
}

/// Fields keep what is typed, and a click leaves a line of text.
pub fn plain_app(screen: &mut Screen, action: &Action) -> Acted {
    let target = screen.elements.iter_mut().find(|element| Some(element.index) == action.target());
    match (action, target) {
        (Action::TypeText { text, .. }, Some(field)) => field.value.clone_from(&text.value),
        (Action::Click { .. }, Some(button)) => screen.text += &format!("\nPressed {}", button.label),
        _ => {}
    }
    Acted::Done { reshaped: false }
}

impl World {
    /// Jev answers with each of `picks` in turn, and keeps to the last.
    pub fn new(screen: Screen, picks: Vec<Value>) -> Self {
        Self {
            screen,
            texts: Vec::new(),
            server: Box::new(move |n, request| answer(request, &picks[n.min(picks.len() - 1)])),
            app: Box::new(plain_app),
            person: Box::new(|_| false),
            embedded: |_| Decision { operation: Some(Operation::Blocked), ..Decision::default() },
            callback: Vec::new(),
            memory: HashMap::new(),
            cancel_at: None,
            now: START,
            opened: false,
            looks: 0,
            pauses: 0,
            actions: Vec::new(),
            requests: Vec::new(),
            records: Vec::new(),
            spent: HashSet::new(),
        }
    }

    pub fn body(&self, request: usize) -> Value {
        serde_json::from_str(&self.requests[request].1.body).unwrap()
    }

    pub fn trace(&self) -> String {
        self.records.iter().map(|record| serde_json::to_string(record).unwrap() + "\n").collect()
    }

    pub fn run(&mut self, task: Task) -> Outcome {
        let mut run = Run::new(task, Box::new(Embedded(self.embedded)), self.now).unwrap();
        let mut due: Vec<(f64, u32, Reply)> = Vec::new();
        loop {
            while let Some(Command { id, effect }) = run.poll() {
                match effect {
                    Effect::Finish { outcome } => return *outcome,
                    Effect::Record { record, .. } => self.records.push(*record),
                    Effect::Cancel { target } => due.retain(|(_, id, _)| *id != target),
                    effect => {
                        let (ms, reply) = self.answer(effect);
                        due.push((self.now + ms, id, reply));
                    }
                }
            }
            due.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (time, id, reply) = due.pop().expect("the run waits for nothing");
            if let Some(at) = self.cancel_at.take_if(|at| START + *at < time) {
                self.now = START + at;
                run.cancel("Stopped by the test.", self.now);
            } else {
                self.now = time;
                run.feed(id, reply, time);
            }
        }
    }

    fn answer(&mut self, effect: Effect) -> (f64, Reply) {
        match effect {
            Effect::Open { .. } => {
                self.opened = true;
                (0.0, Reply::Done)
            }
            Effect::Observe { .. } => {
                self.looks += 1;
                let text = self.texts.get(self.looks - 1).or(self.texts.last()).cloned();
                let reply = text.map(|text| text.map_or_else(Reply::Failed, Reply::Text));
                let screen = self.screen.clone();
                // A driver reports each request once.
                (self.screen.report.writes, self.screen.report.arrival) = (Vec::new(), None);
                (10.0, reply.unwrap_or_else(|| Reply::Screen(Box::new(screen))))
            }
            Effect::Act { action } => {
                let acted = (self.app)(&mut self.screen, action.action());
                if !matches!(acted, Acted::Stale { .. }) {
                    self.actions.push(action.action().clone());
                }
                (10.0, Reply::Acted(acted))
            }
            Effect::Http { request } => {
                let reply = (self.server)(self.requests.len(), &serde_json::from_str(&request.body).unwrap());
                self.requests.push((self.now, request));
                (LATENCY_MS, reply)
            }
            Effect::Verify { text } => (0.0, Reply::Flag(text.contains("Pressed Finish"))),
            Effect::Confirm { .. } => (60_000.0, Reply::Flag((self.person)(&mut self.screen))),
            Effect::Spend { approval } => (0.0, Reply::Flag(self.spent.insert(approval))),
            Effect::Pause { .. } => {
                self.pauses += 1;
                (60_000.0, Reply::Done)
            }
            Effect::Decide { .. } if self.callback.len() > 1 => (0.0, Reply::Decided(self.callback.remove(0))),
            Effect::Decide { .. } => (0.0, Reply::Decided(self.callback[0].clone())),
            Effect::Recall { key, .. } => (0.0, self.memory.get(&key).cloned().map_or(Reply::Done, Reply::Text)),
            Effect::Remember { key, entry, .. } => {
                self.memory.insert(key, entry);
                (0.0, Reply::Done)
            }
            Effect::Guard { .. } => (0.0, Reply::Done),
            Effect::Sleep { ms } => (ms, Reply::Done),
            other => panic!("no test expects {other:?}"),
        }
    }
}
