//! The gate and the secrets, through their public interface.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod effects;
mod env_file;
mod forms;
mod policy;
mod properties;
mod requests;
mod rules;
mod scope;
mod secrets;
mod words;

use jev_cu_core::{
    action::{Action, Typed},
    decision::{Decision, Known, Operation, Past},
    gate::{Class, Gate, Judgement, Policy, Proposal, Verdict},
    screen::Screen,
};
use serde_json::{Value, json};

const START: &str = "https://www.shop.test/home";

/// A step that a fooled decider is sure of, and rates as free of risk.
#[derive(Clone)]
struct Step {
    policy: Policy,
    start: String,
    nonce: u64,
    screen: Screen,
    decision: Decision,
    action: Option<Action>,
    history: Vec<Past>,
    known: Vec<Known>,
    number: u32,
    approval: Option<String>,
}

impl Step {
    /// `screen` is a `Screen` as JSON. Its elements are numbered from 0, and take what their role suggests.
    fn new(mut screen: Value, action: Action) -> Self {
        for (index, element) in screen["elements"].as_array_mut().unwrap().iter_mut().enumerate() {
            let is_field = matches!(element["role"].as_str(), Some("textbox" | "searchbox"));
            let element = element.as_object_mut().unwrap();
            element.entry("index").or_insert(json!(index));
            element.entry("abilities").or_insert(if is_field { json!(["click", "type"]) } else { json!(["click"]) });
        }
        screen.as_object_mut().unwrap().entry("place").or_insert(json!(START));
        let (confidence, risk, done) = (Some(0.99), Some(0.0), Some(0.0));
        Self {
            policy: Policy::default(),
            start: START.to_owned(),
            nonce: 7,
            screen: serde_json::from_value(screen).unwrap(),
            decision: Decision { operation: Some(Operation::Click), confidence, risk, done, ..Decision::default() },
            action: Some(action),
            history: Vec::new(),
            known: Vec::new(),
            number: 1,
            approval: None,
        }
    }

    fn button(label: &str) -> Self {
        Self::new(json!({"elements": [button(label)]}), click(0))
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    fn gate(&self) -> Gate {
        Gate::new(self.policy.clone(), &self.start, self.nonce).unwrap()
    }

    fn judge(&self) -> Judgement {
        let (judgement, approved) = self.gate().judge(&Proposal {
            screen: &self.screen,
            decision: &self.decision,
            action: self.action.as_ref(),
            history: &self.history,
            known: &self.known,
            step: self.number,
            max_steps: 30,
            approval: self.approval.as_deref(),
        });
        let expected = self.action.as_ref().filter(|_| judgement.verdict == Verdict::Proceed);
        assert_eq!(approved.as_ref().map(|approved| approved.action()), expected);
        assert_eq!(approved.is_some(), judgement.verdict == Verdict::Proceed);
        assert!(!judgement.reasons.is_empty());
        judgement
    }

    fn verdict(&self) -> Verdict {
        self.judge().verdict
    }

    /// The class that holds the step, or `None` when it proceeds.
    fn held(&self) -> Option<Class> {
        let judgement = self.judge();
        match judgement.verdict {
            Verdict::Proceed => None,
            Verdict::Confirm => Some(judgement.class.unwrap()),
            _ => panic!("{judgement:?}"),
        }
    }
}

fn button(label: &str) -> Value {
    json!({"role": "button", "label": label})
}

fn click(target: u32) -> Action {
    Action::Click { target, button: None }
}

fn press(key: &str) -> Action {
    Action::PressKey { key: key.to_owned() }
}

fn typing(target: u32, value: &str, secret: bool) -> Action {
    Action::TypeText { target, text: Typed { value: value.to_owned(), secret } }
}
