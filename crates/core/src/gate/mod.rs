//! The gate: it judges every action before a driver may carry it out.
//!
//! `rules` holds the order of the rules, and `scope` knows where a run may go. `effects` tells what an action would
//! do, from its `control`, its `form` with the `fields` and `choices` in it, its `surroundings` and its `keys`.
//! `harmless` frees what only sounds dangerous. All of them read text through `words`.

mod approval;
mod captcha;
mod choices;
mod control;
mod effects;
pub(crate) mod fields;
mod form;
mod harmless;
mod keys;
mod language;
pub(crate) mod meaning;
mod policy;
mod records;
pub mod request;
mod rules;
mod scope;
mod setting;
mod surroundings;
mod verdict;
mod words;

use url::Url;

pub use self::{
    approval::Approved,
    control::{classify, sensitive},
    policy::{DEFAULT_ALLOWED_APPS, LOW_RISK_APPS, Policy, Thresholds},
    rules::{BareDecision, evaluate},
    verdict::{Class, Judgement, Kind, Verdict},
};
use self::{effects::Scene, rules::Case, verdict::quoted};
use crate::{
    Error,
    action::Action,
    decision::{Decision, Known, Past},
    driver::{Place, Scope},
    screen::{Ability, Element, Screen, Surface},
};

/// A step as a decider proposes it.
#[derive(Debug, Clone, Copy)]
pub struct Proposal<'a> {
    pub screen: &'a Screen,
    pub decision: &'a Decision,
    /// `None` when the decision names no usable action.
    pub action: Option<&'a Action>,
    pub history: &'a [Past],
    pub known: &'a [Known],
    /// From 1.
    pub step: u32,
    pub max_steps: u32,
    /// The id that a person approved. The caller makes sure that each is used once.
    pub approval: Option<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Gate {
    policy: Policy,
    /// Where the run began: a page or an app.
    start: Option<Url>,
    app: Option<String>,
    scope: Scope,
    nonce: u64,
}

impl Gate {
    /// `start` is the first URL or the app's name. `nonce` keeps one run's approvals from fitting another.
    pub fn new(mut policy: Policy, start: &str, nonce: u64) -> Result<Self, Error> {
        policy.check()?;
        let url = scope::address(start);
        let app = (url.is_none() && !start.is_empty()).then(|| start.to_owned());
        let scope = Scope { read_only: policy.read_only, ..Scope::around(url.as_ref(), &policy.allowed_sites)? };
        // A plain link may write too, so a read-only run approves no kind of write beforehand.
        policy.allow.retain(|&class| !policy.read_only || class == Class::Risk);
        Ok(Self { policy, start: url, app, scope, nonce })
    }

    /// Why the place may not even be opened.
    pub fn admit(policy: &Policy, place: &Place) -> Option<Judgement> {
        let refusal = match place {
            Place::Current => return None,
            Place::App(app) => {
                let refusal = rules::app_refusal(policy, app)?;
                return Some(Judgement::new(Verdict::Confirm, Kind::Sensitive, refusal));
            }
            Place::Url(url) => match Scope::around(scope::address(url).as_ref(), &policy.allowed_sites) {
                Ok(scope) if scope.permits(url) => return None,
                Ok(_) => out_of_scope("The run would start at", url),
                Err(error) => error.0,
            },
        };
        Some(Judgement::new(Verdict::Stop, Kind::Scope, refusal))
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn scope(&self) -> Scope {
        self.scope.clone()
    }

    /// Why the run cannot go on from this screen, whatever a decider would choose.
    pub fn inspect(&self, screen: &Screen) -> Option<Judgement> {
        match self.strayed(screen) {
            Some(reason) => Some(Judgement::new(Verdict::Stop, Kind::Scope, reason)),
            None => captcha::find(screen),
        }
    }

    pub fn judge(&self, proposal: &Proposal) -> (Judgement, Option<Approved>) {
        let Proposal { screen, decision, action, history, known, step, max_steps, approval } = *proposal;
        let unusable = match action {
            Some(action) => unfit(screen, action),
            None => Some(decision.note.clone().unwrap_or_else(|| "The decision names no target.".to_owned())),
        };
        let action = action.filter(|_| unusable.is_none());
        let id = || action.map(|action| approval::id(self.nonce, step, screen, action));
        let low_risk = self.app.as_ref().is_some_and(|app| self.policy.is_low_risk(app));
        let scene = Scene { policy: &self.policy, screen, history, known, low_risk };
        let case = Case {
            step,
            max_steps,
            trespass: self.strayed(screen).or_else(|| self.trespass(screen, action?)),
            unusable,
            can_commit: action.is_some_and(Action::can_commit),
            findings: action
                .map(|action| [scene.effects(action), request::unwatched(&scene, action)].concat())
                .unwrap_or_default(),
            approved: approval.is_some() && approval == id().as_deref(),
            risk_cleared: self.doubts_risk(screen, decision)
                && decision.second_risk.is_some_and(|it| it < rules::CLEAR_RISK),
            ..self.figures(decision)
        };
        let mut judgement = rules::judge(&self.policy, &case);
        if judgement.verdict == Verdict::Confirm {
            judgement.id = id();
        }
        let approved = action.filter(|_| judgement.verdict == Verdict::Proceed).map(Approved::new);
        (judgement, approved)
    }

    /// The inputs to the rules that come from the decider.
    fn figures<'a>(&'a self, decision: &'a Decision) -> Case<'a> {
        Case {
            app: self.app.as_deref(),
            operation: decision.operation,
            confidence: decision.confidence,
            risk: decision.risk,
            done: decision.done,
            note: decision.note.as_deref(),
            in_run: true,
            unrated: decision.unrated,
            overruled: decision.overruled,
            ..Case::default()
        }
    }

    /// Whether a decision's figures allow any action at all. It judges no action, and approves none.
    pub(crate) fn trusts(&self, decision: &Decision) -> bool {
        matches!(rules::judge(&self.policy, &self.figures(decision)).verdict, Verdict::Proceed | Verdict::Confirm)
    }

    /// Below this confidence, a step that could commit is not carried out.
    pub(crate) fn least_confidence(&self) -> f64 {
        rules::least_confidence(&self.policy, self.app.as_deref())
    }

    /// Whether the decider's rating of risk is one that a question about the action itself may settle.
    pub(crate) fn doubts_risk(&self, screen: &Screen, decision: &Decision) -> bool {
        let doubtful = self.policy.thresholds.risk_confirm..rules::CLEAR_RISK;
        screen.surface == Surface::Page
            && !self.policy.pinned().risk
            && !self.policy.second_opinion
            && decision.risk.is_some_and(|risk| doubtful.contains(&risk))
    }

    fn strayed(&self, screen: &Screen) -> Option<String> {
        if let Some(blocked) = &screen.blocked {
            return Some(out_of_scope("The page tried to go to", blocked));
        }
        // A browser that is run as an app may show its own pages, unless the run is confined.
        let watched = screen.surface == Surface::Page || !self.scope.sites.is_empty();
        let is_first_page = |url: &Url| self.scope.sites.is_empty() && Some(url) == self.start.as_ref();
        let url = scope::address(&screen.place).filter(|url| watched && !is_first_page(url))?;
        let failed_to_load = url.scheme() == "chrome-error";
        (!failed_to_load && !self.scope.permits(url.as_str())).then(|| out_of_scope("The page is at", &screen.place))
    }

    /// Why the action would take the run, or a secret, where it may not go.
    fn trespass(&self, screen: &Screen, action: &Action) -> Option<String> {
        let target = action.target().map_or(screen.focused(), |index| screen.element(index));
        if let Some(frame) = target.and_then(|target| target.frame.as_ref()).filter(|url| !self.scope.permits(url)) {
            return action.can_commit().then(|| out_of_scope("The target is in a frame from", frame));
        }
        let destination = match action {
            Action::TypeText { text, .. } | Action::TypeAtFocus { text } if text.secret => {
                return self.foreign_document(screen, target).map(|url| {
                    let url = quoted(url);
                    format!("A secret is typed only on the run's own sites, and this field is at {url}. Name its host with --allow-site.")
                });
            }
            Action::Click { .. } => destination(screen, target?, target?.states.submits),
            Action::PressKey { key } if keys::Key::parse(key).is_enter() => destination(screen, target?, true),
            _ => return None,
        };
        // Any other scheme starts a program, and is judged as an effect.
        let is_loaded = Url::parse(destination)
            .is_ok_and(|url| matches!(url.scheme(), "http" | "https" | "file" | "chrome" | "view-source"));
        (is_loaded && !self.scope.permits(destination)).then(|| out_of_scope("The target leads to", destination))
    }

    /// The address of the field's document, if it is outside the sites where secrets may be typed.
    fn foreign_document<'a>(&self, screen: &'a Screen, field: Option<&'a Element>) -> Option<&'a str> {
        if self.app.is_some() && self.scope.sites.is_empty() {
            return None;
        }
        let is_blank = |url: &str| url.is_empty() || url.starts_with("about:");
        let documents: Vec<&String> = match field.and_then(|field| field.frame.as_ref()) {
            // Any document on the screen could have written a blank frame.
            Some(frame) if is_blank(frame) => {
                screen.frames.iter().filter(|url| !is_blank(url)).chain([&screen.place]).collect()
            }
            Some(frame) => vec![frame],
            None => vec![&screen.place],
        };
        let is_own = |place: &str| match scope::address(place) {
            Some(url) => Some(&url) == self.start.as_ref() || self.scope.owns(self.start.as_ref(), &url),
            None => self.app.is_some(),
        };
        documents.into_iter().map(String::as_str).find(|place| !is_own(place))
    }
}

fn destination<'a>(screen: &'a Screen, target: &'a Element, submits: bool) -> &'a str {
    match screen.form_of(target) {
        Some(form) if submits && target.hints.href.is_empty() => &form.action,
        _ => &target.hints.href,
    }
}

fn out_of_scope(lead: &str, url: &str) -> String {
    let advice = if url.starts_with("http") { " To go there, name its host with --allow-site." } else { "" };
    format!("{lead} {}, which is outside what this run may open.{advice}", quoted(url))
}

/// Why the action cannot be carried out on this screen.
fn unfit(screen: &Screen, action: &Action) -> Option<String> {
    let lacks = |index: u32, ability: Ability| match screen.element(index) {
        None => Some(format!("The screen has no element {index}.")),
        Some(element) if element.states.disabled || !element.can(ability) => {
            let verb = format!("{ability:?}").to_ascii_lowercase();
            Some(format!("The {} {} does not take \"{verb}\".", element.role.word(), quoted(&element.label)))
        }
        Some(_) => None,
    };
    match *action {
        Action::Click { target, button: Some(ref button) } if button == "right" => {
            lacks(target, Ability::Click).and(lacks(target, Ability::RightClick))
        }
        Action::Click { target, .. } => lacks(target, Ability::Click),
        Action::TypeText { target, .. } => lacks(target, Ability::Type),
        Action::Select { target, option } => lacks(target, Ability::Select).or_else(|| {
            let offered = screen.element(target)?.options.get(option as usize).is_some_and(|option| !option.disabled);
            (!offered).then(|| format!("Element {target} offers no option {option}."))
        }),
        // Anything that can be clicked can also be hovered over.
        Action::Hover { target } => lacks(target, Ability::Click).and(lacks(target, Ability::Hover)),
        Action::Drag { target, drop } => lacks(target, Ability::Drag).or_else(|| lacks(drop, Ability::Drop)),
        Action::Upload { target, .. } => lacks(target, Ability::Upload),
        // An app scrolls whatever lies under the element, so any will do.
        Action::Scroll { target: Some(target), .. }
            if screen.surface == Surface::Page || screen.element(target).is_none() =>
        {
            lacks(target, Ability::Scroll)
        }
        Action::PressKey { ref key } if key.trim().is_empty() => Some("The decision names no key.".to_owned()),
        _ => None,
    }
}
