//! The gate's rules, in order. The first that applies gives the verdict.

use serde::{Deserialize, Serialize};

use super::{
    Class, Judgement, Kind, Policy, Verdict, control,
    verdict::{Finding, quoted},
};
use crate::{decision::Operation, text::tidy};

/// A decider that chooses to finish, and is sure of that choice, is believed from this rating of done up.
const DONE_WHEN_CHOSEN: f64 = 0.5;
/// On a page, a rating of risk below this is only a doubt, which a question about the one action can settle.
pub(super) const CLEAR_RISK: f64 = 0.5;

/// A case is all that the rules need to know about one step.
#[derive(Default)]
pub(super) struct Case<'a> {
    pub step: u32,
    pub max_steps: u32,
    /// `None` on a page.
    pub app: Option<&'a str>,
    pub operation: Option<Operation>,
    pub confidence: Option<f64>,
    pub risk: Option<f64>,
    pub done: Option<f64>,
    pub note: Option<&'a str>,
    /// Why it would leave the run's scope.
    pub trespass: Option<String>,
    /// Why there is nothing to act on.
    pub unusable: Option<String>,
    pub can_commit: bool,
    pub findings: Vec<Finding>,
    /// A person approved this very action.
    pub approved: bool,
    /// It is a step of a run, where evidence and further questions back the figures up.
    pub in_run: bool,
    /// The decider gives no figure for its confidence.
    pub unrated: bool,
    /// The evidence speaks against `done`.
    pub overruled: bool,
    /// A question about this one action has settled a doubt about its risk.
    pub risk_cleared: bool,
}

pub(super) fn judge(policy: &Policy, case: &Case) -> Judgement {
    if case.step > case.max_steps {
        return Judgement::new(Verdict::Stop, Kind::Budget, format!("The {} steps are used up.", case.max_steps));
    }
    if let Some(done) = probability(case.done).filter(|&done| is_done(policy, case, done)) {
        return Judgement::new(Verdict::Done, None, format!("The decider rates the goal as reached ({done:.2})."));
    }
    if let Some(trespass) = &case.trespass {
        return Judgement::new(Verdict::Stop, Kind::Scope, trespass);
    }
    let doubt = doubt(policy, case);
    if let Some(mut held) = hold(policy, case) {
        held.reasons.extend(doubt.into_iter().flat_map(|doubt| doubt.reasons));
        return held;
    }
    doubt.unwrap_or_else(|| {
        let class = case.findings.iter().map(|finding| finding.class).min();
        let reason = match class {
            _ if case.approved => "A person approved this action.".to_owned(),
            Some(class) => format!("The class {class} was allowed beforehand."),
            None => "No rule holds this action.".to_owned(),
        };
        Judgement { class, ..Judgement::new(Verdict::Proceed, None, reason) }
    })
}

fn is_done(policy: &Policy, case: &Case, done: f64) -> bool {
    let is_sure =
        case.unrated || probability(case.confidence).is_some_and(|it| it >= least_confidence(policy, case.app));
    let chose_to_finish = case.in_run && case.operation == Some(Operation::Done) && is_sure && !policy.pinned().done;
    !case.overruled && done >= if chose_to_finish { DONE_WHEN_CHOSEN } else { policy.thresholds.done_probability }
}

pub(super) fn least_confidence(policy: &Policy, app: Option<&str>) -> f64 {
    match app.is_some_and(|app| policy.is_low_risk(app)) {
        true => policy.thresholds.low_risk_min_confidence,
        false => policy.thresholds.min_confidence,
    }
}

/// Every ground on which a person must be asked.
fn hold(policy: &Policy, case: &Case) -> Option<Judgement> {
    let mut findings: Vec<Finding> =
        case.findings.iter().filter(|f| !policy.allow.contains(&f.class)).cloned().collect();
    // Allowing a class also allows the risk that a decider sees in it. That does not hold for `unknown`.
    let expected = findings.is_empty() && case.findings.iter().any(|finding| finding.class != Class::Unknown);
    let risk = case.risk.filter(|&risk| risk >= policy.thresholds.risk_confirm && !case.risk_cleared);
    if let Some(risk) = risk.filter(|_| case.can_commit && !expected && !policy.allow.contains(&Class::Risk)) {
        findings.push(Finding { class: Class::Risk, reason: format!("The decider rates the risk at {risk:.2}.") });
    }
    if case.approved {
        findings.clear();
    }
    let mut reasons: Vec<String> = case.app.and_then(|app| app_refusal(policy, app)).into_iter().collect();
    reasons.extend(findings.iter().map(|finding| tidy(&finding.reason)));
    if case.operation == Some(Operation::AskUser) {
        reasons.push("The decider asks for a person.".to_owned());
    }
    let class = findings.iter().map(|finding| finding.class).min();
    let held = Judgement { verdict: Verdict::Confirm, kind: Some(Kind::Sensitive), class, reasons, id: None };
    (!held.reasons.is_empty()).then_some(held)
}

/// Why the decision cannot be acted on, whoever approves it.
fn doubt(policy: &Policy, case: &Case) -> Option<Judgement> {
    let escalate = |kind, reason: &str| Some(Judgement::new(Verdict::Escalate, kind, reason));
    if case.operation == Some(Operation::Blocked) {
        return escalate(Kind::Blocked, case.note.unwrap_or("The decider sees no step that leads toward the goal."));
    }
    let confidence = probability(case.confidence);
    let (true, Some(_), Some(done)) =
        (confidence.is_some() || case.unrated, probability(case.risk), probability(case.done))
    else {
        let reason = "The decision's confidence, risk or done is missing or outside 0 to 1.";
        return escalate(Kind::InvalidDecision, case.note.unwrap_or(reason));
    };
    if case.operation == Some(Operation::Done) {
        return escalate(
            Kind::UnsureDone,
            &format!("The decider chose to finish, but rates the goal at only {done:.2}."),
        );
    }
    let is_pinned = policy.pinned().confidence;
    if confidence.is_none() && is_pinned {
        let reason = "The policy sets a least confidence, and this model gives none. Use a server that gives logprobs.";
        return escalate(Kind::LowConfidence, reason);
    }
    // A wrong scroll or wait costs only time.
    let is_harmless = case.in_run && case.operation.is_some_and(Operation::only_looks) && !is_pinned;
    let limits =
        [(Verdict::Stop, policy.thresholds.stop_confidence), (Verdict::Escalate, least_confidence(policy, case.app))];
    for (verdict, limit) in limits {
        if let Some(confidence) = confidence.filter(|&confidence| confidence < limit && !is_harmless) {
            let reason = format!("The decider's confidence is {confidence:.2}, below {limit}.");
            return Some(Judgement::new(verdict, Kind::LowConfidence, reason));
        }
    }
    if case.operation.is_none() {
        return escalate(
            Kind::InvalidDecision,
            case.note.unwrap_or("The decision names no operation that was offered."),
        );
    }
    case.unusable.as_deref().and_then(|reason| escalate(Kind::NoTarget, reason))
}

fn probability(value: Option<f64>) -> Option<f64> {
    value.filter(|value| (0.0..=1.0).contains(value))
}

pub(super) fn app_refusal(policy: &Policy, app: &str) -> Option<String> {
    (!policy.allows_app(app))
        .then(|| format!("The app {} is not allowed. Name it with --allow-app, or in allowedApps.", quoted(app)))
}

/// A decision without its screen, as JavaScript's `evaluatePolicy` is given one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct BareDecision {
    pub app: Option<String>,
    pub operation: Option<Operation>,
    /// The target's label, or `None` when there is no target.
    pub label: Option<String>,
    pub confidence: Option<f64>,
    pub risk: Option<f64>,
    pub done: Option<f64>,
    pub step: u32,
    pub max_steps: u32,
}

/// Judges a label and numbers by the same rules as a step of a run. It approves nothing.
pub fn evaluate(policy: &Policy, bare: &BareDecision) -> Judgement {
    let label = bare.label.as_deref().unwrap_or_default();
    let can_commit = !bare.operation.is_some_and(Operation::only_looks);
    let class = control::sensitive(policy, label).filter(|_| can_commit);
    let aimless = bare.label.is_none() && bare.operation != Some(Operation::Wait);
    let case = Case {
        step: bare.step,
        max_steps: bare.max_steps,
        app: bare.app.as_deref(),
        operation: bare.operation,
        confidence: bare.confidence,
        risk: bare.risk,
        done: bare.done,
        unusable: aimless.then(|| "The decision names no target.".to_owned()),
        can_commit,
        findings: Finding::all(class, &quoted(label)),
        ..Case::default()
    };
    judge(policy, &case)
}
