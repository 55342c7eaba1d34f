//! What a driver is told before each action, so that it can rule on that action's requests without asking.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Request, harm::Harm, parts::Parts};
use crate::{
    decision::{Operation, Past},
    gate::{Class, Judgement, Policy, Verdict, sensitive},
    role::Role,
    screen::{Ability, Element, Screen},
};

const MOST_SHOWN: usize = 200;

/// All that is needed to rule on the requests of one action.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Watch {
    /// The whole run may not write.
    pub read_only: bool,
    /// This step only looks around, so it may not write.
    pub looks_only: bool,
    /// A person approved the action, or one of its requests.
    pub approved: bool,
    /// The classes that go on.
    pub allowed: Vec<Class>,
    /// The policy's own phrases.
    pub words: BTreeMap<Class, Vec<String>>,
    /// The run has typed something on this page and not yet sent it.
    pub typed: bool,
    /// What it typed there, with a placeholder for each secret. Only the question to a person needs it.
    #[serde(skip)]
    pub typed_texts: Vec<String>,
    /// The names of the controls that the run has ticked or chosen from on this page.
    pub chosen: Vec<String>,
    /// The names of the controls on the screen that hold a value.
    pub shown: Vec<String>,
    /// The address of the search form that the target belongs to.
    pub search_form: Option<String>,
}

/// What set a request off, as far as a driver can tell from when it came.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// It came between an action and the end of the look after it.
    Action,
    /// It came later, or from the page that the action led to.
    Aftermath,
    /// The page also sends it when nobody acts.
    Routine,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    /// It goes on, and only fetches.
    Read,
    /// It goes on, and is an ordinary or an approved write.
    Write,
    /// It goes on, and says nothing of what the action did.
    Noise,
    /// It is failed, and the run goes on.
    Fail,
    /// It waits for the run's answer.
    Hold,
}

impl Watch {
    /// `action` is about to be carried out on `screen`. `unaided` is the gate's judgement of it without an approval.
    pub fn over(policy: &Policy, screen: &Screen, history: &[Past], action: &Past, unaided: &Judgement) -> Self {
        let element = |past: &Past| {
            let target = past.target.as_ref()?;
            screen.elements.iter().find(|element| element.index == target.index && element.role == target.role)
        };
        let is_unsent = |past: &&Past| {
            let is_sent = past.evidence.writes.iter().any(|write| write.is_accepted() && write.document);
            past.place == action.place && !is_sent
        };
        let on_this_page: Vec<&Past> = [action].into_iter().chain(history.iter().rev().take_while(is_unsent)).collect();
        let is_typing = |past: &Past| past.kind == Operation::TypeText;
        let sets = |past: &Past| {
            past.kind == Operation::Select || past.target.as_ref().is_some_and(|target| holds_a_choice(target.role))
        };
        let chosen = on_this_page.iter().filter(|past| !is_typing(past) && sets(past)).map(|past| {
            let label = past.target.as_ref().map_or("", |target| &target.label);
            let code = element(past).map_or("", |element| &element.hints.code);
            format!("{label} {code} {}", past.text.as_deref().unwrap_or_default())
        });
        let has_value = |element: &&Element| holds_a_choice(element.role) || element.can(Ability::Type);
        let shown = screen.elements.iter().filter(has_value).take(MOST_SHOWN);
        let form = element(action).and_then(|target| screen.form_of(target));
        let mut watch = Self {
            read_only: policy.read_only,
            allowed: policy.allow.clone(),
            words: policy.words.clone(),
            typed: on_this_page.iter().any(|past| is_typing(past)),
            typed_texts: on_this_page
                .iter()
                .filter(|past| is_typing(past))
                .filter_map(|past| past.text.clone())
                .collect(),
            chosen: chosen.collect(),
            shown: shown.map(|element| format!("{} {}", element.label, element.hints.code)).collect(),
            search_form: form.filter(|form| form.search).map(|form| form.action.clone()),
            ..Self::default()
        };
        // If the policy excepts a label such as "Delete draft", requests of that label's class are allowed too.
        let label = action.target.as_ref().map(|target| &target.label).filter(|label| policy.excepts(label));
        let class = unaided.class.or_else(|| sensitive(&Policy::default(), label?));
        if unaided.verdict == Verdict::Confirm {
            watch.approve(class);
        } else if let Some(class) = class {
            watch.allowed.push(class);
            // Signing out, uninstalling and cancelling a plan are often sent as deletions.
            watch.allowed.extend((!matches!(class, Class::Send | Class::Risk)).then_some(Class::Delete));
        }
        watch
    }

    /// Nobody is asked twice about one action, unless it turns out to spend money that the question did not mention.
    pub fn approve(&mut self, class: Option<Class>) {
        let was_open = matches!(class, Some(Class::Payment | Class::Unknown | Class::Risk));
        self.approved = true;
        self.allowed.extend(Class::ALL.into_iter().filter(|&other| other != Class::Payment || was_open));
    }

    /// Rules on a request whose method could write.
    pub fn rule_on(&self, request: &Request, source: Source) -> Ruling {
        let parts = Parts::of(request);
        let is_grave = !self.harms_of_address(&parts).is_empty();
        if !is_grave && parts.reads(self.search_form.as_deref().filter(|_| source == Source::Action)) {
            return Ruling::Read;
        }
        let is_noise = source == Source::Routine || (!is_grave && parts.is_analytics());
        if is_noise {
            return if self.read_only { Ruling::Fail } else { Ruling::Noise };
        }
        let is_harmful = !self.unapproved_harms(&parts).is_empty();
        // A beacon is no evidence: the page will never learn how it ended.
        let is_awaited = source == Source::Action && !request.beacon;
        match (is_harmful, is_awaited) {
            (false, true) if (self.read_only || self.looks_only) && !self.approved => Ruling::Hold,
            (false, false) if self.read_only || self.looks_only => Ruling::Fail,
            (false, _) if request.beacon => Ruling::Noise,
            (false, _) => Ruling::Write,
            (true, _) => Ruling::Hold,
        }
    }

    pub(super) fn unapproved_harms(&self, parts: &Parts) -> Vec<Harm> {
        let mut harms = self.harms_of_address(parts);
        harms.extend(self.harms_of_fields(parts));
        harms.retain(|harm| !self.allowed.contains(&harm.class));
        harms
    }
}

fn holds_a_choice(role: Role) -> bool {
    use Role::*;
    matches!(role, Checkbox | Radio | Switch | Combobox | Listbox | Option | Menuitem)
}
